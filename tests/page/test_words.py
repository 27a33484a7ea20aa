from playwright.sync_api import expect


def submit(screen, form, text):
    field = screen(f"#{form}-form input").first
    field.fill(text)
    field.press("Enter")


def test_checks_anagrams_and_patterns(phone):
    phone.open("words")
    submit(phone, "lookup", "zebras")
    expect(phone("#lookup-result")).to_contain_text("ZEBRAS is a word, worth 17 points.")
    expect(phone("#lookup-result .senses")).to_contain_text("striped")
    submit(phone, "anagram", "cmal")
    phone("#anagram-result button").first.click()
    expect(phone("#lookup-result")).to_contain_text("CALM is a word")
    submit(phone, "pattern", "c?t*")
    expect(phone("#pattern-result li")).to_have_count(200)
    phone.button("Show more").click()
    expect(phone("#pattern-result li")).to_have_count(400)
    assert phone.fits()


def test_a_hostile_word_and_definition_stay_text(desktop):
    markup = "<img src=x onerror=alert(1)>"
    sense = {"word": markup, "part_of_speech": markup, "text": markup}
    entry = {"word": markup, "valid": True, "score": 1, "definitions": [sense], "anagrams": [markup]}
    desktop.page.route("**/v1/words/*", lambda route: route.fulfill(json=entry))
    desktop.open("words")
    submit(desktop, "lookup", markup)
    expect(desktop("#lookup-result li")).to_have_text([f"{markup} {markup}", markup])
    expect(desktop("main img")).to_have_count(0)


def test_the_theme_follows_the_system_until_it_is_chosen(desktop):
    desktop.page.emulate_media(color_scheme="dark")
    desktop.open("words")
    expect(desktop("body")).to_have_css("background-color", "rgb(18, 25, 23)")
    desktop.button("Dark theme").click()
    desktop.reload()
    expect(desktop("body")).to_have_css("background-color", "rgb(245, 241, 232)")

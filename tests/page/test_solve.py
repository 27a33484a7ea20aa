from playwright.sync_api import expect

CGP = "15/15/15/15/15/15/15/6CaT6/15/15/15/15/15/15/15 EINRST?/ 0/8 0"


def paste(screen, text):
    screen.button("Paste board").click()
    screen("#paste-form textarea").fill(text)
    screen.button("Load").click()


def test_a_typed_position_lists_moves_and_previews_them(desktop, api):
    desktop.open("solve")
    desktop.type_at("G8", "ca?t")
    desktop("#solve-form [name=rack]").fill("einrst?")
    desktop.button("Find moves").click()
    moves = api.post("/v1/moves", cgp=CGP)["moves"]
    second = desktop("#solve-moves button").nth(1)
    expect(second).to_contain_text(f"{moves[1]['at']} {moves[1]['word']}{moves[1]['score']}")
    second.click()
    expect(desktop(".tile.preview .letter")).to_have_text([tile["letter"] for tile in moves[1]["tiles"]])
    desktop.button("Keep move").click()
    desktop.reload()
    expect(desktop("#solve-board .tile:not(.preview)")).to_have_count(3 + len(moves[1]["tiles"]))


def test_pasting_rows_or_cgp(phone):
    phone.open("solve")
    phone.expect_failure(phone.page.url.replace("#solve", "v1/score"))
    paste(phone, "CAT\nDOG")
    expect(phone("#paste-form [role=alert]")).to_contain_text("15")
    phone.button("Cancel").click()
    paste(phone, "\n".join(["." * 15] * 14 + ["ZOO" + "." * 12]))
    expect(phone.square("A15")).to_have_accessible_name("A15, Z, 10 points")
    paste(phone, CGP)
    expect(phone.square("H8")).to_have_accessible_name("H8, blank as A")
    expect(phone("#solve-form [name=rack]")).to_have_value("EINRST?")
    assert phone.fits()


def test_tiles_of_several_letters(desktop, add_lexicon):
    lexicon = add_lexicon("page_spanish", ["CHAL", "CHALES"], "spanish")
    desktop.open("solve")
    desktop("#solve-form [name=lexicon]").select_option(lexicon)
    expect(desktop("#solve-form [name=rules] option")).to_have_count(1)
    desktop.type_at("G8", "chal")
    expect(desktop("#solve-board .letter")).to_have_text(["CH", "A", "L"])
    desktop("#solve-form [name=rack]").fill("es")
    desktop.button("Find moves").click()
    expect(desktop("#solve-moves li")).to_contain_text(["8G [CH]ALES"])

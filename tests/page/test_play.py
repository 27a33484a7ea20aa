import pytest
from playwright.sync_api import expect

SEED = 576
FIRST_RACK, SECOND_RACK = "ADELRT?", "EFFIRSZ"
HOSTILE = '<img src=x onerror="alert(1)">'


def start(screen):
    screen.fix("games", seed=SEED)
    screen.open("play")
    return screen


@pytest.fixture
def play(desktop):
    return start(desktop)


def rack(screen):
    return "".join(screen("#rack .tile").evaluate_all("tiles => tiles.map(tile => tile.dataset.letter)"))


def new_game(screen, **choices):
    screen.button("New game").click()
    expect(screen("#setup-dialog")).to_be_visible()
    for name, value in choices.items():
        field = screen(f"#setup-form [name={name}]")
        (field.fill if name.startswith("name") else field.select_option)(value)
    screen.button("Start").click()
    expect(screen("#setup-dialog")).to_be_hidden()


def pass_turn(screen):
    screen("#pass").click()
    screen("#pass-dialog .primary").click()


def test_a_whole_game_against_the_computer_and_its_review(play, api):
    new_game(play, kind2="equity")
    while play("#review").is_hidden():
        turns = play("#history li").count()
        game = play.page.evaluate("JSON.parse(localStorage['wordrack.match']).game")
        position = {key: game[key] for key in ("board", "board_blanks")} | {"rack": game["players"][0]["rack"]}
        move = api.post("/v1/moves/best", **position)["move"]
        if move["type"] == "play":
            # Typing passes over the tiles that are down already.
            first = move["tiles"][0]
            play.square(f"{chr(65 + first['col'])}{first['row'] + 1}").click()
            if move["at"][0].isalpha() != ("down" in play("#play-board .board").get_attribute("class")):
                play.page.keyboard.press("Space")
            play.page.keyboard.type("".join(tile["letter"] for tile in move["tiles"]))
            play.page.keyboard.press("Enter")
        else:
            pass_turn(play)
        expect(play("#history li")).not_to_have_count(turns)
        expect(play("#pass:enabled, #review:visible")).to_have_count(1)

    scores = dict(
        zip(play("#scores span").all_inner_texts(), map(int, play("#scores strong").all_inner_texts()), strict=True)
    )
    assert min(scores.values()) > 200
    expect(play("#play-status")).to_contain_text(f"The winner is {max(scores, key=scores.get)}")
    expect(play("#bag")).to_have_text("0 tiles in the bag")
    play.button("Review the game").click()
    play("#review-turns button").first.click()
    expect(play("#play-board .tile.preview").first).to_be_visible()
    expect(play("#play-board .tile:not(.preview)")).to_have_count(0)
    with play.page.expect_download() as saved:
        play.button("Save as GCG").click()
    assert "#player1 You You" in saved.value.path().read_text("utf-8")


def test_dragging_by_mouse_scores_live(play):
    play.drag(play.rack_tile("A"), play.square("A1"))
    play.drag(play.rack_tile("T"), play.square("B1"))
    expect(play("#play-status")).to_contain_text("The first word must cover the centre star")
    play.drag(play.square("A1"), play.square("H8"))
    play.drag(play.square("B1"), play.square("I8"))
    expect(play("#play-status")).to_have_text("4 points: AT 4")
    play.button("Submit for 4").click()
    expect(play("#history li")).to_have_count(2)
    expect(play("#scores strong").first).to_have_text("4")


def test_dragging_and_tapping_on_a_phone(phone):
    start(phone)
    phone.swipe(phone.rack_tile("A"), phone.square("H12"), phone.square("H8"))
    expect(phone.square("H8")).to_have_accessible_name("H8, A, 1 point, pending")
    phone.rack_tile("T").tap()
    phone.square("I8").tap()
    expect(phone("#play-status")).to_have_text("4 points: AT 4")
    assert phone.fits()


def test_a_tile_dropped_off_the_board_or_on_a_taken_square_goes_back(play):
    play.drag(play.rack_tile("A"), play.square("H8"))
    play.drag(play.rack_tile("T"), play.square("H8"))
    expect(play("#play-board .tile .letter")).to_have_text(["A"])
    play.drag(play.square("H8"), play("h1"))
    assert rack(play) == FIRST_RACK

    play.type_at("H8", "at\n")
    expect(play("#history li")).to_have_count(2)
    play.drag(play.rack_tile("E"), play.square("H8"))
    expect(play(".tile.pending")).to_have_count(0)
    expect(play("#rack .tile")).to_have_count(7)


def test_a_blank_asks_for_its_letter(play):
    play.drag(play.rack_tile("?"), play.square("G8"))
    play.button("Cancel").click()
    assert rack(play) == FIRST_RACK
    play.drag(play.rack_tile("?"), play.square("G8"))
    play.button("blank as C").click()
    expect(play.square("G8")).to_have_accessible_name("G8, blank as C, pending")
    play.type_at("H8", "at\n")
    expect(play("#history li").last).to_contain_text("8G cAT+4")


def test_a_play_by_keyboard_alone(play):
    play.square("H8").focus()
    for key in ["ArrowUp", "Space", "t", "Escape", "ArrowUp", "e", "t", "Backspace", "a", "t"]:
        play.page.keyboard.press(key)
    expect(play("#play-status")).to_have_text("6 points: EAT 6")
    play.page.keyboard.press("Enter")
    expect(play("#history li").last).to_contain_text("H7 EAT")


def test_a_reload_keeps_the_game_and_the_pending_tiles(play):
    pass_turn(play)
    expect(play("#history li")).to_have_count(2)
    play.button("Shuffle").click()
    play.type_at("A1", "at")
    before = rack(play), play("#history").inner_text(), play("#play-board .letter").all_inner_texts()
    play.reload()
    assert (rack(play), play("#history").inner_text(), play("#play-board .letter").all_inner_texts()) == before
    expect(play(".tile.pending .letter")).to_have_text(["A", "T"])


def test_a_hint_gives_the_square_then_the_length_then_the_word(play, api):
    best = api.post("/v1/moves/best", rack=FIRST_RACK)["move"]
    play.button("Hint").click()
    expect(play(".hinted")).to_have_count(1)
    play.button("Hint: length").click()
    expect(play(".hinted")).to_have_count(len(best["word"]))
    expect(play("#play-status")).not_to_contain_text(best["word"])
    play.button("Hint: word").click()
    expect(play("#play-status")).to_contain_text(best["word"])
    play.button("Place it").click()
    expect(play("#submit")).to_have_text(f"Submit for {best['score']}")


def test_checking_a_word_and_exchanging(play):
    play.button("Check word").click()
    play.page.keyboard.type("qzx\n")
    expect(play("#check-result")).to_contain_text("QZX is not a word")
    play.button("Close").click()
    play.button("Exchange").click()
    play('#exchange-tiles [data-letter="?"]').click()
    play("#exchange-confirm").click()
    expect(play("#history li").last).to_contain_text("Exchange 1 tile")


def test_racks_are_hidden_at_the_handover(play):
    new_game(play, name1="Ada", kind2="person", name2="Bo")
    assert rack(play) == ""
    play.button("Show the rack for Ada").click()
    assert rack(play) == FIRST_RACK
    pass_turn(play)
    expect(play("#play-status")).to_have_text("Pass the screen to Bo.")
    assert rack(play) == ""
    play.reload()
    assert rack(play) == ""
    play.button("Show the rack for Bo").click()
    assert rack(play) == SECOND_RACK


def test_four_seats_on_a_large_board_with_a_computer_first(phone):
    new_game(start(phone), kind1="score", kind2="beginner", kind3="person", kind4="casual", rules="super_scrabble")
    expect(phone("#history li")).to_have_count(2)
    expect(phone("#play-board .square")).to_have_count(21 * 21)
    expect(phone("#scores [aria-current]")).to_contain_text("You")
    phone.button("Zoom in").tap()
    assert phone.square("K11").bounding_box()["width"] > 28
    assert phone.fits()


def test_a_hostile_name_stays_text(play):
    new_game(play, name1=HOSTILE)
    pass_turn(play)
    expect(play("#history li").last).to_contain_text(HOSTILE)
    expect(play("#scores span").first).to_have_text(HOSTILE)
    expect(play("main img")).to_have_count(0)


def test_a_failed_turn_keeps_the_game_and_can_be_retried(play):
    play.page.route("**/v1/games/turn", lambda route: play.refuse(route, 503, "Too busy."))
    play.type_at("H8", "at\n")
    expect(play("#notice")).to_contain_text("Too busy.")
    expect(play(".tile.pending")).to_have_count(2)

    play.page.route("**/v1/games/turn", lambda r: r.continue_() if "move" in r.request.post_data_json else r.abort())
    play.button("Try again").click()
    expect(play("#notice")).to_contain_text("could not be reached")
    expect(play("#history li")).to_have_count(1)

    play.page.unroute("**/v1/games/turn")
    play("#resume").click()
    expect(play("#history li")).to_have_count(2)
    expect(play("#notice")).to_be_hidden()


def test_an_api_key_is_asked_for_once(desktop):
    def guard(route):
        if route.request.headers.get("authorization") == "Bearer sesame":
            route.continue_()
        else:
            desktop.refuse(route, 401, "A key is needed.")

    desktop.page.route("**/v1/**", guard)
    desktop.page.goto("/")
    desktop("#key").fill("wrong")
    desktop.button("Use this key").click()
    expect(desktop("#key-reason")).to_contain_text("refused")
    desktop("#key").fill(" sesame ")
    desktop.button("Use this key").click()
    expect(desktop("#rack .tile")).to_have_count(7)
    desktop.reload()
    expect(desktop("#rack .tile")).to_have_count(7)

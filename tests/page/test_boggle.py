from playwright.sync_api import expect

BOARD = ["RNWF", "YNRE", "PVHE", "TECO"]
CHEF = [(3, 2), (2, 2), (1, 3), (0, 3)]
ECHO = [(2, 3), (3, 2), (2, 2), (3, 3)]


def start(screen):
    screen.fix("boggle/generate", seed=1)
    screen.open("boggle")
    screen.button("Start a round").click()
    expect(screen(".die")).to_have_text(list("".join(BOARD)))
    return screen


def dice(screen, path):
    return [screen(f'.die[data-row="{row}"][data-col="{col}"]') for row, col in path]


def test_a_round_from_the_first_word_to_the_bell(own_desktop):
    desktop = own_desktop
    desktop.page.clock.set_fixed_time("2030-01-01T12:00:00Z")
    start(desktop)
    status, entry, lit = desktop("#boggle-status"), desktop("#boggle-entry input"), desktop(".die[aria-pressed=true]")
    desktop.drag(*dice(desktop, CHEF))
    expect(status).to_have_text("CHEF: 1 point.")

    for die in dice(desktop, [*ECHO[:3], (1, 2)]):
        die.click()
    desktop.button("Undo").click()
    expect(entry).to_have_value("ECH")
    dice(desktop, ECHO)[-1].press("Enter")
    desktop.button("Enter").click()
    expect(status).to_have_text("ECHO: 1 point.")

    entry.fill("chef")
    expect(lit).to_have_count(4)
    entry.press("Enter")
    expect(status).to_have_text("CHEF was already found.")

    desktop.page.clock.set_fixed_time("2030-01-01T12:01:10Z")
    desktop.reload()
    expect(desktop("#clock")).to_have_text("1:50")
    expect(desktop("#boggle-score")).to_have_text("2")

    desktop.page.clock.set_fixed_time("2030-01-01T12:03:00Z")
    expect(desktop("#boggle-lists h2")).to_contain_text(
        ["Your words: 2 words", "The casual computer", "Missed: 68 words"]
    )
    desktop.page.get_by_role("region", name="Missed").get_by_role("button", name="FERN, 1 point").click()
    expect(lit).to_have_text(["N", "F", "R", "E"])


def test_tracing_with_a_finger_and_then_a_larger_round(phone):
    start(phone).swipe(*dice(phone, CHEF))
    expect(phone("#boggle-score")).to_have_text("1")
    phone.button("Finish now").click()
    phone("#boggle-setup [name=size]").select_option("5")
    phone.button("Start a round").click()
    expect(phone(".die")).to_have_count(25)
    expect(phone("#boggle-score")).to_have_text("0")
    assert phone.fits()

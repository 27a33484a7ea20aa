"""Rolling boards, their statistics, and designed dice."""

import pytest

GENERATE, STATS, DICE = "/v1/boggle/generate", "/v1/boggle/stats", "/v1/boggle/dice"


def assert_true_totals(api, rolled, **options):
    answer = api.boggle(rolled["board"], detail="totals", **options)
    assert (rolled["count"], rolled["score"]) == (answer["count"], answer["score"])


@pytest.mark.parametrize(("dice", "side"), [("new", 4), ("classic", 4), ("big", 5), ("super_big", 6)])
def test_real_dice(api, dice, side):
    rolled = api.post(GENERATE, dice=dice)
    assert list(map(len, rolled["board"])) == [side] * side
    assert_true_totals(api, rolled)
    assert api.post(GENERATE, dice=dice, seed=rolled["seed"]) == rolled
    assert api.post(GENERATE, dice=dice, seed=1)["board"] != api.post(GENERATE, dice=dice, seed=2)["board"]


def test_each_die_is_used_once_and_every_face_comes_up(api):
    dice = ["ab", "TH, IN", ["#"], "Q"]
    boards = [api.post(GENERATE, dice=dice, seed=seed)["board"] for seed in range(30)]
    shown = {frozenset(top + bottom) for top, bottom in boards}
    assert shown == {frozenset([first, second, "#", "QU"]) for first in "AB" for second in ("TH", "IN")}


@pytest.mark.parametrize(("fewest", "most"), [(0, 0), (100, 100), (300, 320), (800, 2000)])
def test_range_of_word_counts(api, fewest, most):
    rolled = api.post(GENERATE, seed=1, min_words=fewest, max_words=most)
    assert fewest <= rolled["count"] <= most
    assert_true_totals(api, rolled)


def test_counts_follow_the_options(api):
    options = {"vocabulary": "common", "rules": "big", "exclude": ["late"]}
    assert_true_totals(api, api.post(GENERATE, seed=1, min_words=50, **options), **options)


@pytest.mark.parametrize("fields", [{"min_words": 10**6}, {"min_words": 2, "max_words": 1}])
def test_impossible_range(api, fields):
    problem = api.refused_post(GENERATE, seed=1, **fields)
    assert (problem["code"], problem["field"]) == ("impossible_range", "min_words")


@pytest.mark.parametrize("dice", ["old", [], ["A"] * 5, [*"ABC", ""], [*"ABC", "A1"], [*"ABC", ["THE"]], ["A"] * 121])
def test_bad_dice(api, dice):
    assert api.refused_post(GENERATE, dice=dice)["field"] == "dice"


def test_statistics(api):
    answer = api.post(STATS, boards=500, seed=3)
    bars = answer["histogram"]
    assert sum(bar["boards"] for bar in bars) == answer["boards"] == 500
    low, high = (sum(bar["boards"] * bar[edge] for bar in bars) / 500 for edge in ("min_words", "max_words"))
    assert low <= answer["mean_count"] <= high
    assert answer["best"]["score"] > answer["mean_score"] > answer["mean_count"]
    assert_true_totals(api, answer["best"])
    assert api.post(STATS, boards=500, seed=3) == answer


def test_designed_dice_beat_uniform_letters(api):
    design = api.get(DICE)
    assert list(map(len, design["dice"])) == [6] * 16
    assert design["mean_words"].keys() == {"designed", "uniform", "new", "classic"}
    assert api.post(STATS, dice=design["dice"], seed=9)["mean_count"] > 2 * design["mean_words"]["uniform"]


@pytest.mark.parametrize("words", [["CAT"], ["BCD", "CDF", "XYZ"], ["AAA", "EEE"], ["QUIT", "QUA", "AT"]], ids=str)
@pytest.mark.parametrize("size", [3, 4, 10])
def test_dice_for_a_tiny_lexicon(api, add_lexicon, words, size):
    lexicon = add_lexicon("tiny_" + words[0].lower(), words)
    design = api.get(DICE, lexicon=lexicon, size=size)
    assert design["mean_words"]["designed"] > design["mean_words"]["uniform"]
    assert len(api.post(GENERATE, dice=design["dice"], lexicon=lexicon)["board"]) == size

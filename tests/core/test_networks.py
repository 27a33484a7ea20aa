"""The learned models that ship, on fresh games from the scripts that train them."""

import importlib
import weakref

import numpy as np
import pytest

from tests.support import ROOT
from wordrack.core.crossword import networks

SOURCE, SEED = ("english", "scrabble"), 987_654  # no training job has this seed


@pytest.fixture
def script(home, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "data" / "networks")
    return importlib.import_module


def won(leads):
    return (1 + np.sign(leads)) / 2


def outlook_of(weights, examples):
    """The chances of winning, by a plain twin of the kernel."""
    points, log_doubt = weights[-2:] @ np.maximum(examples["inputs"] @ weights[:-2], 0).T
    return (1 + np.tanh((examples["lead"] / 10 + points) / np.exp(log_doubt.clip(-3, 1.5)) / 2)) / 2


def shipped_outlook():
    return np.load(ROOT / "data" / "networks" / "outlook.npy") / 2**14


def test_outlook_knows_better_than_the_rollout_who_wins(script, monkeypatch):
    derive = script("derive_outlook")
    monkeypatch.setattr(derive, "ITERATIONS", 8)
    monkeypatch.setattr(script("fit_outlook"), "STEPS", 200)
    examples = derive.examples(SEED, SOURCE)
    guesses = [
        won(examples["lead"]),
        *(outlook_of(each, examples) for each in (shipped_outlook(), derive.fit(examples))),
    ]
    rollout, shipped, refitted = (np.mean((guess - won(examples["result"])) ** 2) for guess in guesses)
    assert len(examples) > 300
    assert max(shipped, refitted) < 0.8 * rollout


def test_kernel_gives_the_outlook_that_was_trained(script):
    derive = script("derive_outlook")
    terms = derive.match_of(*SOURCE, SEED)
    reader, thinker, turns = derive.reader_for(terms), derive.DeepEngine(terms.lexicon), []
    for number in range(8):
        game = derive.LateGame(terms, reader, thinker, number)
        game.play(number, terms.players)
        turns += [turn for turn in game.turns if turn.position.bag <= derive.LATE]
    assert len(turns) > 15
    for turn in turns:
        example = np.array([derive.example_of(reader, terms, turn, 1)], derive.EXAMPLE)
        kept = derive.simulation.set_up(thinker, turn.position, 160, 96, 0)
        chosen = np.flatnonzero(thinker.simulation[0]["candidates"]["code"][:kept] == turn.code)
        chance = thinker.roll_out(terms.leaves, chosen, turn.deal[None], range(1))[0, 0, 0]
        side = example["result"][0]
        assert 0.5 + side * (chance - 0.5) == pytest.approx(outlook_of(shipped_outlook(), example)[0], abs=0.02)


def test_upsets_are_fitted_to_the_surprises(script):
    """With one sign, half the turns go wrong by 10 points, and none go right."""
    derive = script("derive_upsets")
    turns = np.array([[1, 0, 0], [1, 0, 0], [1, 1, 0], [1, 1, -10]])
    weights = derive.fit(turns)
    easy, hard = (1 / (1 + np.exp(-weights @ [1, sign, 1])) for sign in (0, 1))
    assert max(*easy, hard[1]) < 0.1 < 0.25 < hard[0] < 0.6


def test_an_engine_keeps_its_weights_alive(script):
    """Two threads that start together each load a copy, and the cache keeps only one."""
    derive = script("derive_outlook")
    terms = derive.match_of(*SOURCE, SEED)
    networks.weights.cache_clear()
    engine = derive.DeepEngine(terms.lexicon)
    engine.use(terms.rules, leaves=terms.leaves)
    linked = [weakref.ref(networks.weights(each)) for each in (networks.BOARD_VALUE, networks.OUTLOOK)]
    networks.weights.cache_clear()
    assert all(weights() is not None for weights in linked)

"""Train the board value that ships: `python data/networks/derive_board_value.py`.

In each position of some games played by equity, a few good moves are rolled out on the same deals. The network learns
by how much each does better than the others, beyond what equity says. Shared deals cancel most of the luck.
"""

from collections.abc import Iterator
from itertools import count, cycle, islice

import numpy as np
from fit_board_value import MOVES, POSITION, fit
from sources import GAMES, match_of

from wordrack.core.codes import CENT, EXCHANGE
from wordrack.core.crossword import networks, simulation
from wordrack.core.crossword.deals import AT_RANDOM
from wordrack.core.crossword.engine import DeepEngine
from wordrack.core.kernels import jit
from wordrack.core.kernels.crossword import network
from wordrack.core.kernels.crossword.features import FEATURES, describe
from wordrack.core.kernels.crossword.ranking import kind_of, subset_of
from wordrack.core.kernels.crossword.simulation import LEAD

POSITIONS, DEALS = 400_000, 4
CONSIDERED, ALWAYS = 24, 3  # the best moves by equity that may be chosen, and those that always are
UNTRAINED = np.zeros(network.WEIGHTS, np.int16)


@jit.kernel
def describe_candidates(box, simulation_box, chosen, features):
    work, simulation = box[0], simulation_box[0]
    for row, place in enumerate(chosen):
        candidate = simulation.candidates[place]
        work.board = candidate.board
        describe(work, subset_of(candidate.code), simulation.bag, kind_of(candidate.code) == EXCHANGE)
        features[row] = work.features


def examples(name: str, preset: str, seed: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The features of some moves of each position, and their targets."""
    match, rng = match_of(name, preset, seed), np.random.default_rng(seed)
    engine, features = DeepEngine(match.lexicon), np.zeros(MOVES, FEATURES)
    engine.use(match.rules, leaves=match.leaves)
    engine.record["weights"] = jit.link(UNTRAINED)
    for position in (position for number in count() for position in match.positions(number) if position.bag):
        if simulation.set_up(engine, position, CONSIDERED, CONSIDERED, int(rng.integers(2**32))) == CONSIDERED:
            chosen = np.r_[:ALWAYS, ALWAYS + rng.permutation(CONSIDERED - ALWAYS)[: MOVES - ALWAYS]]
            describe_candidates(engine.box, engine.simulation, chosen, features)
            leads = engine.roll_out(match.leaves, chosen, AT_RANDOM.known, range(DEALS))[LEAD].mean(axis=1)
            if features["count"].max() <= POSITION["moves"].base["anchors"].shape[0]:
                yield features, leads - engine.simulation[0]["candidates"]["equity"][chosen] / CENT


def gather() -> np.ndarray:
    sources = [(examples(*game, seed), share) for seed, (game, share) in enumerate(GAMES.items())]
    positions, short = np.zeros(POSITIONS, POSITION), POSITION["moves"].base
    mixed = (example for source, share in cycle(sources) for example in islice(source, 100 * share))
    for position, (features, targets) in zip(positions, mixed, strict=False):
        position["targets"] = targets
        for field in short.names:
            position["moves"][field] = features[field][(..., *map(slice, short[field].shape))]
    return positions


if __name__ == "__main__":
    np.save(networks.BOARD_VALUE, (fit(gather()) * network.SCALE).round().astype(np.int16))

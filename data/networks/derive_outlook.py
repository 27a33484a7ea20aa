"""Train the outlook that ships: `python data/networks/derive_outlook.py`.

`deep` plays the last turns of many close games against itself, by the weights that are there. Each of its moves is then
rolled out on the deal that really lay there, and the network learns how the game ended from how that rollout did.
"""

from concurrent.futures import ProcessPoolExecutor
from itertools import cycle
from typing import NamedTuple

import numpy as np
from fit_outlook import EXAMPLE, fit
from sources import TURNS, match_of

from wordrack.core.codes import CENT, RACK_SIZE
from wordrack.core.crossword import networks, simulation
from wordrack.core.crossword.clock import Clock
from wordrack.core.crossword.deep import DeepSearch
from wordrack.core.crossword.engine import DeepEngine, Engine
from wordrack.core.crossword.position import Position
from wordrack.core.crossword.selfplay import Match, Runner
from wordrack.core.kernels import jit
from wordrack.core.kernels.crossword import outlook
from wordrack.core.kernels.crossword.simulation import LATE, LEAD

JOBS, GAMES_A_JOB = 500, 100
ITERATIONS, ENDGAME_ITERATIONS = 30, 12
FIRST_LEAD, FIRST_SWING = 20, 38  # the scores are set so that the mover will lead by about this, give or take that
STRAYING, RUNNERS_UP = 0.4, 5  # so that it also learns of moves that `deep` turns down, the first may be one of those
UNTRAINED = np.zeros((outlook.INPUTS + 2, outlook.WIDTH), np.int32)


class Turn(NamedTuple):
    player: int
    position: Position
    deal: np.ndarray  # the opponent's tiles, and then the bag's
    code: int


class LateGame(Runner):
    """Played by equity until so many tiles are left in the bag."""

    def __init__(self, terms: Match, engine: Engine, thinker: DeepEngine, number: int) -> None:
        super().__init__(terms, engine)
        self.thinker, self.rng = thinker, np.random.default_rng([terms.seed, number])
        self.start, self.turns = self.rng.integers(4, LATE + 3), []

    def deep_move(self, number: int, turn: int) -> tuple[int, int]:
        position, game = self.position(), self.match["game"]
        if position.bag > self.start:
            return self.equity_move(position)
        if not position.bag:
            return DeepSearch(self.thinker, position, None, turn, Clock(iterations=ENDGAME_ITERATIONS)).choice()
        if not self.turns:
            self.equity_move(position)
            spread = int(self.rng.normal(FIRST_LEAD, FIRST_SWING) - self.engine.moves[0, 0] / CENT)
            game["hands"][turn % 2]["score"] += spread - position.spread
            position.spread = spread
        score, code = self.think(position)
        deal = np.r_[game["hands"][1 - turn % 2]["tiles"][:RACK_SIZE], game["bag"][: position.bag][::-1]]
        self.turns.append(Turn(turn % 2, position, deal, code))
        return score, code

    def think(self, position: Position) -> tuple[int, int]:
        seed, clock = int(self.rng.integers(2**32)), Clock(iterations=ITERATIONS)
        verdicts = DeepSearch(self.thinker, position, self.terms.leaves, seed, clock).search()
        strays = not self.turns and self.rng.random() < STRAYING
        verdict = verdicts[self.rng.integers(min(len(verdicts), 1 + RUNNERS_UP)) * strays]
        candidate = self.thinker.simulation[0]["candidates"][verdict.place]
        return int(candidate["score"]), int(candidate["code"])


def example_of(engine: DeepEngine, terms: Match, turn: Turn, result: int) -> tuple | None:
    """`result` is the mover's final lead. There is nothing to learn from a move that the outlook does not judge."""
    stage, notes = simulation.stage_of(turn.position), engine.simulation[0]["outlook"]
    kept = simulation.set_up(engine, turn.position, stage.considered, stage.candidates, 0)
    chosen, notes["inputs"] = np.flatnonzero(engine.simulation[0]["candidates"]["code"][:kept] == turn.code), 0
    leads = engine.roll_out(terms.leaves, chosen, turn.deal[None], range(1))[LEAD]
    # The first fact of a turn is that it was taken.
    stop = notes["inputs"][: outlook.BEFORE * outlook.FACTS : outlook.FACTS].sum()
    side = (-1) ** stop
    return (notes["inputs"].copy(), side * leads[0, 0], side * result) if stop else None


def reader_for(terms: Match) -> DeepEngine:
    """One whose outlook adds nothing to a lead."""
    engine = DeepEngine(terms.lexicon)
    engine.use(terms.rules, leaves=terms.leaves)
    engine.simulation[0]["outlook"]["weights"] = jit.link(UNTRAINED)
    return engine


def examples(seed: int, source: tuple[str, str]) -> np.ndarray:
    terms, found = match_of(*source, seed), []
    thinker, reader = DeepEngine(terms.lexicon), reader_for(terms)
    for number in range(GAMES_A_JOB):
        game = LateGame(terms, reader, thinker, number)
        _, first, second = game.play(number, terms.players)
        found += [example_of(reader, terms, turn, (first - second) * (-1) ** turn.player) for turn in game.turns]
    return np.array([*filter(None, found)], EXAMPLE)


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        gathered = np.concatenate([*pool.map(examples, range(JOBS), cycle(TURNS))])
    np.save(networks.OUTLOOK, (fit(gathered) * outlook.SCALE).round().astype(np.int32))

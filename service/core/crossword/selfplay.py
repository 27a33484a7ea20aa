"""Games between two computer players."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import sqrt
from typing import Any

import msgspec

from wordrack.core import seeds, threads
from wordrack.core.crossword.board import Board
from wordrack.core.crossword.clock import Clock
from wordrack.core.crossword.deep import DeepSearch
from wordrack.core.crossword.engine import DeepEngine, Engine
from wordrack.core.crossword.leaves import Leaves
from wordrack.core.crossword.position import Position
from wordrack.core.crossword.rack import check_dealable
from wordrack.core.crossword.rules import Rules
from wordrack.core.crossword.stall import Stall
from wordrack.core.crossword.strategies import STRATEGIES, Strategy
from wordrack.core.kernels import jit
from wordrack.core.kernels.crossword import selfplay as kernels
from wordrack.core.lexicon.lexicon import Lexicon

Result = tuple[int, int, int]  # the turns taken, and the scores of the two players
_GAMES_A_JOB = 50
_Z = 1.96  # for 95%


class Summary(msgspec.Struct):
    """`win_rate` is the first player's, with a tie as half; `confidence_interval` is Wilson's, at 95%.

    `cut_short` counts the moves that were only the best found so far, in a position with too many plays to search.
    """

    games: int
    turns: int
    wins: tuple[int, int]
    ties: int
    mean_scores: tuple[float, float]
    win_rate: float
    confidence_interval: tuple[float, float]
    players: tuple[str, str]
    seed: int
    lexicon: str
    games_per_second: float
    cut_short: int = 0


class Runner:
    """One thread's board and bag."""

    def __init__(self, terms: "Match", engine: Engine) -> None:
        self.terms, self.engine = terms, engine
        self.box = jit.new(kernels.MATCH)
        self.match: Any = self.box[0]

    def play(self, number: int, players: tuple[Strategy, Strategy]) -> Result:
        box = self.engine.box
        kernels.begin(box, self.box, self.terms.seed, number, STRATEGIES[players[0]].code, STRATEGIES[players[1]].code)
        over, turns, first, second = kernels.play_on(box, self.box, 0, -1)
        while not over:
            over, turns, first, second = kernels.play_on(box, self.box, *self.deep_move(number, turns))
        return turns, first, second

    def position(self) -> Position:
        """What the mover can see."""
        terms, game = self.terms, self.match["game"]
        mine, theirs = game["hands"][game["turn"]], game["hands"][1 - game["turn"]]
        board, rack = Board(terms.rules, self.engine.cells()), bytes(mine["tiles"][: mine["size"]])
        stall, exchanges = Stall(*game["stall"].tolist()), game["exchanges"].tolist()
        made = exchanges[game["turn"]], exchanges[1 - game["turn"]]
        position = Position(terms.lexicon, board, rack, int(game["bag_size"]), stall=stall, exchanges=made)
        position.spread = int(mine["score"] - theirs["score"])
        return position

    def equity_move(self, position: Position) -> tuple[int, int]:
        """The score and code of the best move by equity."""
        self.engine.rank(position, "equity", 1, prune=True)
        _, code, score = self.engine.moves[0].tolist()
        return score, code

    def deep_move(self, number: int, turn: int) -> tuple[int, int]:
        """The score and code of the deep player's move."""
        terms, position = self.terms, self.position()
        seed, clock = seeds.derived(terms.seed, number, turn), Clock(terms.time_ms, terms.iterations)
        with terms.lexicon.lend(DeepEngine) as engine:
            return DeepSearch(engine, position, terms.leaves, seed, clock).choice()


class _Watcher(Runner):
    """Makes the best move by equity for a deep player, and keeps the position."""

    def __init__(self, terms: "Match", engine: Engine) -> None:
        super().__init__(terms, engine)
        self.seen: list[Position] = []

    def deep_move(self, number: int, turn: int) -> tuple[int, int]:
        self.seen.append(self.position())
        return self.equity_move(self.seen[-1])


@dataclass
class Match:
    """Each game has its own stream of the seed, so results do not depend on how many cores play them."""

    lexicon: Lexicon
    rules: Rules
    leaves: Leaves | None
    players: tuple[Strategy, Strategy]
    seed: int
    time_ms: int | None = None  # for each deep move
    iterations: int | None = None
    _cut_short: list[int] = field(default_factory=list, init=False)  # from each job

    def __post_init__(self) -> None:
        check_dealable(self.rules, len(self.players))

    @contextmanager
    def runner(self) -> Iterator[Runner]:
        with self.lexicon.lend(Engine) as engine:
            engine.use(self.rules, leaves=self.leaves)
            yield Runner(self, engine)

    def _play(self, numbers: range) -> list[Result]:
        results = []
        with self.runner() as runner:
            for number in numbers:
                if number % 2:  # the players take turns to start
                    turns, second, first = runner.play(number, self.players[::-1])
                else:
                    turns, first, second = runner.play(number, self.players)
                results.append((turns, first, second))
            self._cut_short.append(int(runner.match["cut_short"]))
        return results

    def positions(self, number: int) -> list[Position]:
        """Those of a game played by equity, as each mover saw them."""
        with self.runner() as runner:
            watcher = _Watcher(self, runner.engine)
            watcher.play(number, ("deep", "deep"))
        return watcher.seen

    def play(self, games: int, jobs: int) -> Iterator[Result]:
        self._cut_short.clear()
        parts = threads.pieces(
            range(games), 1 if any(STRATEGIES[player].looks_ahead for player in self.players) else _GAMES_A_JOB
        )
        for results in threads.in_order(self._play, parts, jobs):
            yield from results

    def sum_up(self, results: Iterable[Result]) -> Summary:
        games = turns = 0
        wins, points, start = [0, 0], [0, 0], jit.working_time()
        for length, first, second in results:
            games, turns = games + 1, turns + length
            wins = [wins[0] + (first > second), wins[1] + (second > first)]
            points = [points[0] + first, points[1] + second]
        ties, pace = games - sum(wins), round(games / (jit.working_time() - start), 1)
        rate = (wins[0] + ties / 2) / games
        means = round(points[0] / games, 2), round(points[1] / games, 2)
        tally = games, turns, (wins[0], wins[1]), ties, means
        terms = self.players, self.seed, self.lexicon.name
        return Summary(*tally, round(rate, 4), _wilson(rate, games), *terms, pace, sum(self._cut_short))


def _wilson(rate: float, games: int) -> tuple[float, float]:
    middle = (rate + _Z**2 / (2 * games)) / (1 + _Z**2 / games)
    reach = _Z * sqrt(rate * (1 - rate) / games + (_Z / (2 * games)) ** 2) / (1 + _Z**2 / games)
    return round(max(middle - reach, 0), 4), round(middle + reach, 4)

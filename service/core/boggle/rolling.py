"""Boards rolled from dice: one with the wanted number of words, statistics over many, and the best to be found."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordrack.core import budget, limits, threads
from wordrack.core.boggle import dice as dice_sets
from wordrack.core.boggle import grid
from wordrack.core.boggle.answers import Bar, Design, Generated, RolledBoard, Statistics
from wordrack.core.boggle.dice import Dice
from wordrack.core.boggle.rules import Rules, shipped
from wordrack.core.boggle.solver import Solver
from wordrack.core.errors import InputError
from wordrack.core.kernels.boggle import rolling as kernels
from wordrack.core.kernels.jit import working_time
from wordrack.core.lexicon.lexicon import Hidden, Lexicon

_NO_BUDGET = 2**62
_BOARDS_A_JOB = 20_000
_HISTOGRAM_BARS = 20
_CLIMB_STEPS = 6_000_000_000
_RUN_STEPS = 25_000_000  # at 4x4
_CLIMB_HEAT = 0.035
_SEEK_HEAT = 0.02
_TRIAL_BOARDS = 2000


@dataclass
class Roller:
    """Dice, and the rules by which their boards are solved."""

    lexicon: Lexicon
    dice: Dice
    rules: Rules
    hidden: Hidden

    @contextmanager
    def _solver(self) -> Iterator[Solver]:
        budget.not_quick()
        with self.lexicon.lend(Solver) as solver:
            solver.use(self.rules, self.hidden)
            loaded, spell = solver.record["dice"], self.lexicon.language.letters.spell
            loaded["side"], loaded["sides"][: len(self.dice)] = isqrt(len(self.dice)), list(map(len, self.dice))
            for die, faces in enumerate(self.dice):
                spelled = b"".join([spell(face.strip("#")).ljust(2, b"\0") for face in faces])
                loaded["faces"][die, : len(faces)] = np.frombuffer(spelled, np.uint8).reshape(-1, 2)
            yield solver

    def _shown(self, solver: Solver) -> RolledBoard:
        solver.check()
        faces = grid.faces(solver.grid, self.lexicon.language)
        return RolledBoard(faces, int(solver.record["count"]), int(solver.record["score"]))

    def _roll(self, solver: Solver, seed: int, boards: range, steps: int) -> tuple[NDArray[Any], NDArray[Any], int]:
        """The counts and scores of as many of the seed's boards as so many steps allow, and the steps that are left."""
        budget.check()
        counts, scores = np.empty((2, len(boards)), np.int64)
        done, left = kernels.roll(solver.box, seed, boards.start, steps, counts, scores)
        solver.check()
        return counts[:done], scores[:done], left

    def board(self, seed: int, number: int) -> RolledBoard:
        with self._solver() as solver:
            self._roll(solver, seed, range(number, number + 1), _NO_BUDGET)
            return self._shown(solver)

    def generate(self, seed: int, min_words: int = 0, max_words: int | None = None) -> Generated:
        """The seed's first board within the range. If fair rolls do not get there soon, the dice are turned by hand."""
        most = _NO_BUDGET if max_words is None else max_words
        if min_words > most:
            raise InputError("impossible_range", f"min_words ({min_words}) is above max_words ({most}).", "min_words")
        number = self._first_within(seed, min_words, most)
        found = self._seek(seed, min_words, most) if number is None else self.board(seed, number)
        return Generated(found.board, found.count, found.score, seed, self.lexicon.name)

    def _first_within(self, seed: int, fewest: int, most: int) -> int | None:
        boards, steps = range(1), limits.GENERATE_WORK // 8
        with self._solver() as solver:
            while steps > 0:
                counts, _, steps = self._roll(solver, seed, boards, steps)
                if len(within := np.flatnonzero((fewest <= counts) & (counts <= most))):
                    return boards.start + int(within[0])
                boards = range(boards.stop, boards.stop * 4)
        return None

    def _seek(self, seed: int, fewest: int, most: int) -> RolledBoard:
        with self._solver() as solver:
            merit = kernels.anneal(solver.box, seed, 0, fewest, most, limits.GENERATE_WORK, _SEEK_HEAT)
            nearest = self._shown(solver)
        if merit < 0:
            field = "min_words" if nearest.count < fewest else "max_words"
            detail = f"No board within that range was found with these dice; the nearest had {nearest.count:,} words."
            raise InputError("impossible_range", detail, field)
        return nearest

    def statistics(self, boards: int, seed: int, jobs: int = 1, steps: int = _NO_BUDGET) -> Statistics:
        """Results do not depend on `jobs`. The steps are shared out evenly among the boards."""

        def play(numbers: range) -> tuple[NDArray[Any], int, tuple[int, int]]:
            with self._solver() as solver:
                counts, scores, _ = self._roll(solver, seed, numbers, steps // boards * len(numbers))
            if len(counts) < len(numbers):
                raise InputError(
                    "too_complex", "That is too much work for one request. Ask for fewer boards.", "boards"
                )
            return np.bincount(counts), int(scores.sum()), (int(scores.max()), -numbers[int(scores.argmax())])

        parts = threads.pieces(range(boards), _BOARDS_A_JOB)
        by_count, total, best = np.zeros(1, np.int64), 0, (-1, 0)
        for counts, score, its_best in threads.in_order(play, parts, jobs):
            by_count = np.pad(by_count, (0, max(len(counts) - len(by_count), 0)))
            by_count[: len(counts)] += counts
            total, best = total + score, max(best, its_best)
        words = int(by_count @ np.arange(len(by_count)))
        means = round(words / boards, 2), round(total / boards, 2)
        return Statistics(boards, *means, _histogram(by_count), self.board(seed, -best[1]), seed, self.lexicon.name)

    def timed_statistics(self, boards: int, seed: int, jobs: int) -> Statistics:
        start = working_time()
        statistics = self.statistics(boards, seed, jobs)
        statistics.boards_per_second = round(boards / (working_time() - start))
        return statistics

    def climb_runs(self, steps: int = _CLIMB_STEPS) -> int:
        """How many runs fit in that much work."""
        return max(steps // self._run_steps(), 1)

    def _run_steps(self) -> int:
        """Many short runs find the best 4x4 board more often than a few long ones. Larger grids need longer."""
        return _RUN_STEPS * len(self.dice) ** 4 // 16**4

    def climbs(self, seed: int, runs: int, jobs: int = 1, most_steps: int = _CLIMB_STEPS) -> Iterator[RolledBoard]:
        """The best board of each run of simulated annealing, over any letters on a grid the size of these dice."""
        free = replace(self, dice=dice_sets.weighted(self.lexicon, isqrt(len(self.dice))))
        steps = min(self._run_steps(), most_steps)

        def climb(run: int) -> RolledBoard:
            budget.check()
            with free._solver() as solver:
                kernels.anneal(solver.box, seed, run, 0, -1, steps, _CLIMB_HEAT)
                return free._shown(solver)

        return threads.in_order(climb, range(runs), jobs)

    def brief_climb(self, seed: int) -> RolledBoard:
        """The best of what one request has time for."""
        climbs = self.climbs(seed, self.climb_runs(limits.STATISTICS_WORK), 1, limits.STATISTICS_WORK)
        return max(climbs, key=lambda board: board.score)


def _histogram(by_count: NDArray[Any]) -> list[Bar]:
    widths = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    width = next(width for width in widths if width * _HISTOGRAM_BARS >= len(by_count))
    starts = range(0, len(by_count), width)
    return [Bar(start, start + width - 1, int(by_count[start : start + width].sum())) for start in starts]


def design(lexicon: Lexicon, size: int, rules: Rules, hidden: Hidden) -> Design:
    language, designed = lexicon.language, dice_sets.design(lexicon, size)
    rivals = {"designed": designed, "uniform": dice_sets.uniform(language, size)}
    for name, real in shipped().dice.items():
        if len(real) == size**2 and set("".join(real)) <= {*language.letters.code, *" #"}:
            rivals[name] = dice_sets.read(name, language)
    boards = _TRIAL_BOARDS * 16 // max(size**2, 16)
    try:
        means = {
            name: Roller(lexicon, dice, rules, hidden).statistics(boards, 1, steps=limits.STATISTICS_WORK).mean_count
            for name, dice in rivals.items()
        }
    except InputError as error:  # the caller chose no boards, so the usual advice does not help
        detail = f"Boards of {size}x{size} from this lexicon's letters have too many words or paths to search."
        raise InputError(error.code, detail, "size") from error
    return Design(designed, means, lexicon.name)

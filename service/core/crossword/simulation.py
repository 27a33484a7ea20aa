"""Rank the best moves by equity and board value again, by how often they go on to win."""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from wordrack.core import codes
from wordrack.core.crossword import deals as dealing
from wordrack.core.crossword import networks
from wordrack.core.crossword.clock import Clock
from wordrack.core.crossword.endgame import EFFORT_AN_ITERATION, pass_ends_game
from wordrack.core.crossword.engine import DeepEngine, subset_of
from wordrack.core.crossword.leaves import Leaves
from wordrack.core.crossword.move import Attempt, Move
from wordrack.core.crossword.position import Position
from wordrack.core.crossword.pre_endgame import PreEndgame
from wordrack.core.crossword.race import Floats, Race, affordable_field
from wordrack.core.crossword.rack import unseen
from wordrack.core.kernels.crossword import simulation as kernels
from wordrack.core.kernels.jit import working_time

_UNLIMITED = 1 << 30


class Stage(NamedTuple):
    """How to search at a stage of the game. Towards the end, equity knows less and more moves need a look."""

    bag: int  # at most
    considered: int  # the best moves by equity
    candidates: int  # the best of those with their board values
    trust: int  # how many rollouts that first opinion counts as
    deals: int = _UNLIMITED  # at most. The time after them goes to solving endgames
    ample: int = _UNLIMITED  # rollouts; given time for more, the field thins out early for the solver's sake


_STAGES = (
    Stage(dealing.EVERY_DRAW, 160, kernels.CANDIDATES, 3, ample=600),
    Stage(codes.RACK_SIZE, 120, 64, 15, deals=600, ample=1000),
    Stage(kernels.LATE, 80, 32, 35),
    Stage(_UNLIMITED, 48, 20, 45),
)
_LAST_FIELD = 4  # candidates that get all the `iterations`
_ROLLOUTS_A_ROUND = 256  # at most
_ENOUGH_ALONE = 1000  # deals for the only move
_USUAL_MOVE = 35  # points; being on turn is worth half of it


@dataclass
class Verdict:
    place: int  # among the candidates
    win_probability: float
    equity: float
    rollouts: int
    is_rated: bool
    is_chosen: bool  # whether it would have been weighed, rated or not


def stage_of(position: Position) -> Stage:
    return next(stage for stage in _STAGES if position.bag <= stage.bag)


def set_up(engine: DeepEngine, position: Position, considered: int, wanted: int, seed: int) -> int:
    """Choose the candidates, and return how many there are."""
    _, kept = engine.rank(position, "equity", considered, prune=True)
    engine.sort(kept)
    simulation, counts = engine.simulation[0], unseen(position.board, position.rack)
    simulation["spread"], simulation["unseen"][: len(counts)] = position.spread, counts
    simulation["stall"], simulation["exchanges"] = position.stall, position.exchanges
    simulation["bag"], simulation["seed"] = position.bag, seed
    simulation["outlook"]["unit"] = networks.unit_of(position.board.rules)
    return kernels.take_candidates(engine.box, engine.simulation, wanted)


def move_at(engine: DeepEngine, position: Position, place: int) -> Move:
    candidate = engine.simulation[0]["candidates"][place]
    return engine.move(position.board, position.rack, int(candidate["code"]), int(candidate["score"]))


def _enter(engine: DeepEngine, position: Position, attempt: Attempt, kept: int) -> int:
    """The place of a move among the candidates, to which it is added if need be."""
    alike = np.flatnonzero(engine.simulation[0]["candidates"]["score"][:kept] == attempt.score).tolist()
    place: int = next((place for place in alike if attempt.is_same(move_at(engine, position, place))), kept)
    if place == kept:
        kind = codes.PLAY if attempt.move.type == "play" else codes.EXCHANGE
        made = subset_of(position, attempt), attempt.score, kind
        kernels.add_candidate(engine.box, engine.simulation, place, attempt.after.cells, *made)
    return place


def _priors(values: Floats, position: Position, leaves: Leaves) -> Floats:
    """Each candidate's chance of winning, and its equity, by its value alone. The chances lie on a straight line."""
    swing = NormalDist(_USUAL_MOVE / 2, leaves.swings[min(position.bag, len(leaves.swings) - 1), 1])
    lead = position.spread + values[0]
    return np.column_stack([swing.cdf(lead) + swing.pdf(lead) * (values - values[0]), values])


class Simulation:
    """`attempt` is a move to weigh beside the candidates, and to the end."""

    def __init__(
        self, engine: DeepEngine, position: Position, leaves: Leaves, seed: int, clock: Clock, attempt: Attempt | None
    ) -> None:
        self.engine, self.leaves, self.clock = engine, leaves, clock
        self.stage = stage = stage_of(position)
        self.chosen = kept = set_up(engine, position, stage.considered, stage.candidates, seed)
        stopping, values = [], engine.simulation[0]["candidates"]["value"]
        if not position.wanted and pass_ends_game(engine, position):  # equity knows nothing of that
            stopping = [_enter(engine, position, Attempt(Move("pass"), 0, b"", position.board), kept)]
            self.chosen = kept = kept + (kept in stopping)
            values[stopping] = values[0]
        self.rated = [_enter(engine, position, attempt, kept)] if attempt else []
        priors = _priors(values[: kept + (kept in self.rated)] / codes.CENT, position, leaves)
        self.race = Race(priors, stage.trust, self.rated + stopping)
        self.deals = dealing.deal(engine, position, seed, clock)
        self.all_deals = len(self.deals.known) if self.deals.is_complete else stage.deals

    def verdicts(self) -> list[Verdict]:
        """Best first."""
        done, estimates = self._run_race(), self.race.estimates()
        if done == self.all_deals:
            effort = (self.clock.iterations - done) * EFFORT_AN_ITERATION if self.clock.iterations else np.inf
            pre_endgame = PreEndgame(self.engine, self.leaves, self.deals, estimates, self.clock)
            estimates = pre_endgame.solve(effort, self.rated)
        chances, equities = estimates[:, 0].clip(0, 1).round(4).tolist(), estimates[:, 1].round(2).tolist()
        rows = enumerate(zip(chances, equities, self.race.rollouts.tolist(), strict=True))
        verdicts = [Verdict(place, *row, place in self.rated, place < self.chosen) for place, row in rows]
        return sorted(verdicts, key=lambda verdict: (-verdict.win_probability, -verdict.equity))

    def _run_race(self) -> int:
        """Returns how many deals were played. Rounds start small, so that even a slow lexicon keeps to the time."""
        race, clock, began = self.race, self.clock, working_time()
        enough = _UNLIMITED if len(race.priors) > 1 else _ENOUGH_ALONE
        most = min(self.all_deals, clock.iterations or _UNLIMITED, enough)
        done, size = 0, 1
        while size > 0:
            self._play(range(done, done + size))
            done, played, seconds = done + size, int(race.rollouts.sum()), clock.seconds_left()
            if clock.iterations:
                left, field = _UNLIMITED, _LAST_FIELD * clock.iterations // done
            else:
                left = max(int(seconds * played / (working_time() - began)), 0)
                planned = min(left, sqrt((played + left) * self.stage.ample) - played)
                field = affordable_field(len(race.running), done, most, planned)
            race.thin_out(field)
            size = min(done // 2 or 1, most - done, min(_ROLLOUTS_A_ROUND, left) // len(race.running))
        return done

    def _play(self, numbers: range) -> None:
        race, deals = self.race, self.deals
        self.engine.keep_to(self.clock, searches=len(race.running) * kernels.PLIES)
        results = self.engine.roll_out(self.leaves, race.running, deals.known, numbers)
        race.add(results[[kernels.CHANCE, kernels.GAIN]], deals.weights_of(numbers))
        if deals.is_complete:  # with every draw tried, nothing is left to guess
            race.trust = self.stage.trust * (1 - numbers.stop / self.all_deals)

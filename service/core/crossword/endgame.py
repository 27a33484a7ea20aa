"""With the bag empty the opponent's rack is known, so the rest of the game can be solved."""

import numpy as np
from msgspec.structs import replace

from wordrack.core import codes
from wordrack.core.crossword.answers import Endgame
from wordrack.core.crossword.clock import Clock
from wordrack.core.crossword.engine import DeepEngine, too_many_plays
from wordrack.core.crossword.move import Attempt, Move
from wordrack.core.crossword.play import read_tiles
from wordrack.core.crossword.position import Position
from wordrack.core.crossword.rack import lacking
from wordrack.core.crossword.stall import Stall
from wordrack.core.crossword.turns import as_hand
from wordrack.core.errors import InputError
from wordrack.core.kernels.crossword import endgame as kernels
from wordrack.core.kernels.crossword import moves

_EFFORT_A_TURN = 10_000  # about a millisecond, between looks at the clock
EFFORT_AN_ITERATION = 5000
_TURNS_TO_PROVE = 100  # with fewer, a good guess comes before a proof


def search_on(
    engine: DeepEngine,
    clock: Clock,
    effort: float,
    passed: bool = False,
    filtered: bool = False,
    bar: int | None = None,
) -> bool:
    """From the search's board, and the hands and stall of the first frame. Returns whether there is no more to do."""
    solved = engine.endgame[0]
    solved["frames"][0]["passed"], solved["filtered"] = passed, filtered
    solved["counting"], solved["bar"] = bar is not None, bar or 0
    solved["hurried"] = effort < _TURNS_TO_PROVE * _EFFORT_A_TURN or clock.seconds_left() < _TURNS_TO_PROVE / 1000
    kernels.begin(engine.box, engine.endgame)
    while not kernels.search(engine.box, engine.endgame, int(min(effort, _EFFORT_A_TURN))):
        if (effort := effort - _EFFORT_A_TURN) <= 0 or clock.seconds_left() <= 0:
            return False
        engine.keep_to(clock)
    return True


def _search(engine: DeepEngine, position: Position, clock: Clock, passed: bool = False, bar: int | None = None) -> None:
    """The search has the position's board."""
    root = engine.endgame[0]["frames"][0]
    root["stall"] = position.stall
    for seat, rack in enumerate([position.rack, position.unseen_tiles()]):
        root["hands"][seat] = as_hand(bytes(sorted(rack)), 0)
    effort = max(clock.iterations * EFFORT_AN_ITERATION, _EFFORT_A_TURN) if clock.iterations else np.inf
    search_on(engine, clock, effort, passed, position.wanted is not None, bar)


def solve(engine: DeepEngine, position: Position, clock: Clock, passed: bool = False) -> None:
    """Leave the best line found in `engine.endgame`. `passed` says that the last move of the search was a pass."""
    if not position.unseen_tiles():
        raise InputError("game_over", "Every tile is on the board or the rack, so the opponent has gone out.", "board")
    engine.rank(position, "score", 1, prune=True)  # which loads the board
    _, code, score = engine.moves[0].tolist()
    solved = engine.endgame[0]
    if position.wanted and moves.unpack(code)[0] != codes.PLAY:
        _solve_pass(engine, replace(position, wanted=None), clock, code)
        return
    _search(engine, position, clock, passed)
    if not (line := solved["line"])["length"]:  # not even the first position could be listed
        if clock.iterations:
            raise too_many_plays()
        line["length"], line["codes"][0], line["scores"][0] = 1, code, score
        goes_out = engine.move(position.board, position.rack, code, score).leave == ""
        solved["value"] = score + 2 * position.others_value() * goes_out


def pass_ends_game(engine: DeepEngine, position: Position) -> bool:
    engine.endgame[0]["frames"][0]["stall"] = position.stall
    return kernels.count_in(engine.box, engine.endgame, False, True)


def is_certain(engine: DeepEngine, position: Position, solved: Endgame) -> bool:
    """Whether the value is known to be that of the first move, even if a better move may have been missed."""
    move = solved.line[0]
    return solved.exact or (move.leave == "" if move.tiles else pass_ends_game(engine, position))


def _solve_pass(engine: DeepEngine, position: Position, clock: Clock, code: int) -> None:
    solved, line = engine.endgame[0], engine.endgame[0]["line"]
    line["length"] = solved["depth"] = 0
    solved["value"], solved["exact"] = value_of(engine, position, Attempt(Move("pass"), 0, b"", position.board), clock)
    line["codes"], line["scores"] = [code, *line["codes"][:-1]], [0, *line["scores"][:-1]]
    line["length"] += 1


def value_of(engine: DeepEngine, position: Position, attempt: Attempt, clock: Clock) -> tuple[int, bool]:
    """The change in spread from a move on, and whether that is proven."""
    kept, solved, passing = lacking(attempt.used, position.rack), engine.endgame[0], not attempt.used
    if not kept:
        return attempt.score + 2 * position.others_value(), True
    solved["frames"][0]["stall"] = position.stall
    ends = kernels.count_in(engine.box, engine.endgame, attempt.score != 0, passing)
    stall = Stall(*solved["frames"][0]["stall"].tolist())
    theirs = Position(position.lexicon, attempt.after, position.unseen_tiles(), 0, position.hidden, stall=stall)
    if ends:
        return position.others_value() - theirs.others_value(), True
    solve(engine, theirs, clock, passing)
    return attempt.score - int(solved["value"]), bool(solved["exact"])


def count_better(engine: DeepEngine, position: Position, value: int, clock: Clock) -> tuple[int, bool]:
    """How many moves are worth more than a value, and whether that is proven."""
    engine.rank(position, "score", 1, prune=True)
    _search(engine, position, clock, bar=value)
    return int(engine.endgame[0]["better"]), bool(engine.endgame[0]["exact"])


def describe(engine: DeepEngine, position: Position) -> Endgame:
    solved, board, racks = engine.endgame[0], position.board, [position.rack, position.unseen_tiles()]
    best, line = solved["line"], []
    for ply in range(best["length"]):
        line.append(move := engine.move(board, racks[ply % 2], int(best["codes"][ply]), int(best["scores"][ply])))
        if move.tiles:
            placed = read_tiles(move.tiles, board.rules.language).marks
            board = board.with_tiles({mark.row * board.rules.size + mark.col: mark.tile() for mark in placed})
            racks[ply % 2] = board.rules.language.sort_out(move.leave or "")[0]
    return Endgame(int(solved["value"]), bool(solved["exact"]), line, int(solved["depth"]))

"""Requests about a crossword position."""

from typing import Annotated

import msgspec
from msgspec import UNSET, Meta, UnsetType

from wordrack.core import codes, limits
from wordrack.core.crossword.board import BoardInput
from wordrack.core.crossword.document import Game
from wordrack.core.crossword.filters import Filter
from wordrack.core.crossword.move import Move
from wordrack.core.crossword.play import Tile
from wordrack.core.crossword.rules import Overrides
from wordrack.core.crossword.strategies import Strategy, Yardstick
from wordrack.core.lexicon.rack import RackInput
from wordrack.core.lexicon.requests import Asking, Encoding, HouseWords, Judging, Limit, Offering, Offset, Seed

BoardField = Annotated[
    BoardInput,
    Meta(description="Row strings, rows of cells, or text. Small letters are blanks. Empty if left out."),
]
Squares = Annotated[list[str], Meta(description="The squares that hold blanks, such as H8. It overrides letter case.")]
Rack = Annotated[
    RackInput,
    Meta(description="A string or a list, in either case; `?`, `.`, `_` or `*` is a blank; `[CH]` is one tile."),
]
RulesField = Annotated[
    str | Overrides, Meta(description="The name of a preset (by default, scrabble), or changes to one.")
]
CgpField = Annotated[str, Meta(description="A position in CGP, in place of board and rack.")]
GameField = Annotated[Game, Meta(description="A game document, for the position of its player to move.")]
At = Annotated[str, Meta(description="`8D` runs across from row 8, column D; `D8` runs down.")]
Spread = Annotated[
    int, Meta(ge=-100_000, le=100_000, description="The mover's lead, for `deep`; else from `cgp` or `game`, or 0.")
]
BagCount = Annotated[int, Meta(ge=0, le=10_000, description="By default, the unseen tiles less one rack.")]
SoFar = Annotated[int, Meta(ge=0, le=codes.MAX_SCORELESS, description="In a row up to now, for `deep`.")]
ExchangesSoFar = Annotated[int, Meta(ge=0, le=limits.GAME_TURNS, description="How many the mover has made.")]
LastPlayField = Annotated[
    list[str] | str, Meta(description="For `deep`: the squares that the opponent has just put tiles on, such as H8,I8.")
]
StrategyField = Annotated[Strategy, Meta(description="What kind of player chooses.")]
YardstickField = Annotated[Yardstick, Meta(description="What moves are compared by.")]
TimeMs = Annotated[int, Meta(ge=1, le=limits.DEEP_MS)]
Iterations = Annotated[
    int, Meta(ge=1, le=limits.DEEP_ITERATIONS, description="In place of `time_ms`, for a repeatable answer.")
]


class Choosing(Offering, kw_only=True):
    seed: Seed | None = None
    time_ms: Annotated[TimeMs, Meta(description="For `deep`; 500 by default.")] | None = None
    iterations: Iterations | None = None


class ScoreRequest(Judging, kw_only=True):
    """Give the play as `at` and `word`, as `tiles`, or as `move`."""

    board: BoardField = None
    board_blanks: Squares | None = None
    cgp: CgpField | None = None
    game: GameField | None = None
    rules: RulesField | None = None
    rack: Rack | None = None
    bag_count: BagCount | None = None
    exchanges_so_far: ExchangesSoFar | None = None
    at: At | UnsetType = UNSET
    word: str | UnsetType = UNSET
    tiles: list[Tile] | UnsetType = UNSET
    move: Move | None = None
    blanks: Squares | None = None


class Positioned(Asking, kw_only=True):
    """A position: a `board` and perhaps a `rack`, or a `cgp`, or a `game`."""

    board: BoardField = None
    board_blanks: Squares | None = None
    cgp: CgpField | None = None
    game: GameField | None = None
    rules: RulesField | None = None
    rack: Rack | None = None
    bag_count: BagCount | None = None


class PositionRequest(Positioned, kw_only=True):
    """Give a `board` and perhaps a `rack`, or a `cgp`, or a `game`."""

    spread: Spread | None = None
    scoreless_so_far: SoFar | None = None
    allow: HouseWords = []


class ToMove(Choosing, kw_only=True):
    """A position with a rack, and what a player needs to know of the game so far."""

    board: BoardField = None
    board_blanks: Squares | None = None
    cgp: CgpField | None = None
    game: GameField | None = None
    rules: RulesField | None = None
    rack: Rack | None = None
    bag_count: BagCount | None = None
    spread: Spread | None = None
    scoreless_so_far: SoFar | None = None
    passes_so_far: SoFar | None = None
    last_play: LastPlayField | None = None
    exchanges_so_far: ExchangesSoFar | None = None


class BestMoveRequest(ToMove, kw_only=True):
    """Give a `rack`, or a `cgp` that has one, or a `game`."""

    strategy: StrategyField = "score"
    filter: Filter | None = None


class MovesRequest(BestMoveRequest, kw_only=True):
    """Give a `rack`, or a `cgp` that has one, or a `game`."""

    distinct: Annotated[bool, Meta(description="Only the first play of each main word, blanks aside.")] = False
    limit: Limit | None = 10
    offset: Offset = 0


class RateRequest(ToMove, kw_only=True):
    """Give a position with a rack, and the move as `at` and `word`, as `tiles`, or as `move`."""

    strategy: YardstickField = "score"
    at: At | UnsetType = UNSET
    word: str | UnsetType = UNSET
    tiles: list[Tile] | UnsetType = UNSET
    move: Move | None = None
    blanks: Squares | None = None
    allow: HouseWords = []


class PositionLine(BestMoveRequest, kw_only=True):
    id: msgspec.Raw | UnsetType = UNSET


class MovesBatchQuery(msgspec.Struct, forbid_unknown_fields=True):
    lexicon: Annotated[str, Meta(description="For the lines that name none.")] | None = None
    encoding: Encoding | None = None

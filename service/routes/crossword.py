"""Scoring plays and finding moves."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from service.core.crossword import hints
from service.core.crossword.board import Board, BoardInput, read_board
from service.core.crossword.move import Move, Score, report, rule_on
from service.core.crossword.play import Tile
from service.core.crossword.rack import bag_size, read_rack
from service.core.crossword.rules import Overrides, resolve
from service.core.errors import InputError
from service.core.lexicon.lexicon import Lexicon
from service.routes.endpoint import Resource, Shelf
from service.routes.fields import Judging, Limit, Offering, Offset

resource = Resource("crossword")

BoardField = Annotated[
    BoardInput,
    Meta(
        description="Row strings, one string of lines, or rows of cells. Small letters are blanks. Empty if left out."
    ),
]
Squares = Annotated[list[str], Meta(description="The squares that hold blanks, such as H8. It overrides letter case.")]
Rack = Annotated[str, Meta(description="Letters in either case; `?`, `_` or `*` is a blank; `[CH]` is one tile.")]
RulesField = Annotated[str | Overrides, Meta(description="The name of a preset, or changes to one.")]
BagCount = Annotated[int, Meta(ge=0, le=10_000, description="By default, the unseen tiles less one rack.")]


class ScoreRequest(Judging, kw_only=True):
    """Give the play as `at` and `word`, as `tiles`, or as `move`."""

    board: BoardField = None
    board_blanks: Squares | None = None
    rules: RulesField = "scrabble"
    rack: Rack | None = None
    bag_count: BagCount | None = None
    at: Annotated[str, Meta(description="`8D` runs across from row 8, column D; `D8` runs down.")] | UnsetType = UNSET
    word: str | UnsetType = UNSET
    tiles: list[Tile] | UnsetType = UNSET
    move: Move | None = None
    blanks: Squares | None = None


class BestMoveRequest(Offering, kw_only=True):
    board: BoardField = None
    board_blanks: Squares | None = None
    rules: RulesField = "scrabble"
    rack: Rack
    bag_count: BagCount | None = None
    strategy: Literal["score"] = "score"


class MovesRequest(BestMoveRequest, kw_only=True):
    limit: Limit | None = 10
    offset: Offset = 0


def _board(asked: ScoreRequest | BestMoveRequest, lexicon: Lexicon) -> Board:
    return read_board(asked.board, resolve(asked.rules, lexicon.language), asked.board_blanks)


def _position(shelf: Shelf, asked: BestMoveRequest) -> hints.Position:
    lexicon = shelf.lexicon(asked.lexicon)
    board, rack = _board(asked, lexicon), read_rack(asked.rack, lexicon.language)
    bag = bag_size(board, len(rack)) if asked.bag_count is None else asked.bag_count
    return hints.Position(lexicon, board, rack, bag, asked.hidden(lexicon))


def _move(asked: ScoreRequest) -> Move:
    forms = {
        "word": asked.at is not UNSET or asked.word is not UNSET,
        "tiles": asked.tiles is not UNSET,
        "move": asked.move,
    }
    if len(given := [name for name, present in forms.items() if present]) > 1:
        raise InputError("bad_play", f"Give the play in one form, not as both {given[0]} and {given[1]}.", given[1])
    return asked.move or Move("play", at=asked.at, word=asked.word, tiles=asked.tiles)


@resource.route("POST /v1/score", example={"at": "8D", "word": "ZEBRA"})
def score_play(shelf: Shelf, body: ScoreRequest) -> Score:
    """Score a play. An illegal one is an answer too, with a `problem`."""
    lexicon = shelf.lexicon(body.lexicon)
    board = _board(body, lexicon)
    rack = None if body.rack is None else read_rack(body.rack, lexicon.language, may_be_empty=True)
    outcome = rule_on(_move(body), board, body.judge(lexicon), rack, body.blanks, body.bag_count)
    return report(outcome, board, lexicon.name)


@resource.route("POST /v1/moves", example={"rack": "ZEBRA?T", "limit": 3})
def list_moves(shelf: Shelf, body: MovesRequest) -> hints.Moves:
    """List the legal plays, best first."""
    return hints.list_moves(_position(shelf, body), body.limit, body.offset)


@resource.route("POST /v1/moves/best", example={"rack": "ZEBRA?T"})
def best_move(shelf: Shelf, body: BestMoveRequest) -> hints.BestMove:
    """Find the best move. With no legal play, it is an exchange or a pass."""
    return hints.best_move(_position(shelf, body))

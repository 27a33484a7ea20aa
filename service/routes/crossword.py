"""Scoring plays and finding moves."""

from typing import Annotated, Literal, NamedTuple

from msgspec import UNSET, Meta, UnsetType

from service.core.crossword import hints
from service.core.crossword.board import Board, BoardInput, read_board
from service.core.crossword.cgp import Cgp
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
RulesField = Annotated[
    str | Overrides, Meta(description="The name of a preset (by default, scrabble), or changes to one.")
]
CgpField = Annotated[str, Meta(description="A position in CGP, in place of board and rack.")]
BagCount = Annotated[int, Meta(ge=0, le=10_000, description="By default, the unseen tiles less one rack.")]


class ScoreRequest(Judging, kw_only=True):
    """Give the play as `at` and `word`, as `tiles`, or as `move`."""

    board: BoardField = None
    board_blanks: Squares | None = None
    cgp: CgpField | None = None
    rules: RulesField | None = None
    rack: Rack | None = None
    bag_count: BagCount | None = None
    at: Annotated[str, Meta(description="`8D` runs across from row 8, column D; `D8` runs down.")] | UnsetType = UNSET
    word: str | UnsetType = UNSET
    tiles: list[Tile] | UnsetType = UNSET
    move: Move | None = None
    blanks: Squares | None = None


class BestMoveRequest(Offering, kw_only=True):
    """Give a `rack`, or a `cgp` that has one."""

    board: BoardField = None
    board_blanks: Squares | None = None
    cgp: CgpField | None = None
    rules: RulesField | None = None
    rack: Rack | None = None
    bag_count: BagCount | None = None
    strategy: Literal["score"] = "score"


class MovesRequest(BestMoveRequest, kw_only=True):
    limit: Limit | None = 10
    offset: Offset = 0


class _Given(NamedTuple):
    lexicon: Lexicon
    board: Board
    rack: bytes | None
    warnings: list[str]


def _given(shelf: Shelf, asked: ScoreRequest | BestMoveRequest) -> _Given:
    """The position in either form. The request's own lexicon, rules and rack win over those in a CGP."""
    warnings: list[str] = []
    if asked.cgp is None:
        lexicon, rack = shelf.lexicon(asked.lexicon), None
        rules = resolve("scrabble" if asked.rules is None else asked.rules, lexicon.language)
        board = read_board(asked.board, rules, asked.board_blanks)
    elif asked.board is not None or asked.board_blanks:
        raise InputError("bad_board", "Give the position as cgp or as board, not both.", "cgp")
    else:
        cgp = Cgp.read(asked.cgp)
        lexicon, warnings = shelf.library.wished(cgp.operations.get("lex"), asked.lexicon, shelf.settings.lexicon)
        board = cgp.board(resolve(cgp.rules() if asked.rules is None else asked.rules, lexicon.language))
        rack, warnings = cgp.rack(lexicon.language) or None, warnings + cgp.warnings()
    if asked.rack is not None:
        rack = read_rack(asked.rack, lexicon.language, may_be_empty=isinstance(asked, ScoreRequest))
    return _Given(lexicon, board, rack, warnings)


def _position(shelf: Shelf, asked: BestMoveRequest) -> hints.Position:
    lexicon, board, rack, warnings = _given(shelf, asked)
    if rack is None:
        raise InputError("missing_field", "The field rack is required, unless a cgp has one.", "rack")
    bag = bag_size(board, len(rack)) if asked.bag_count is None else asked.bag_count
    return hints.Position(lexicon, board, rack, bag, asked.hidden(lexicon), warnings)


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
    lexicon, board, rack, warnings = _given(shelf, body)
    outcome = rule_on(_move(body), board, body.judge(lexicon), rack, body.blanks, body.bag_count)
    return report(outcome, board, lexicon.name, warnings)


@resource.route("POST /v1/moves", example={"rack": "ZEBRA?T", "limit": 3})
def list_moves(shelf: Shelf, body: MovesRequest) -> hints.Moves:
    """List the legal plays, best first."""
    return hints.list_moves(_position(shelf, body), body.limit, body.offset)


@resource.route("POST /v1/moves/best", example={"rack": "ZEBRA?T"})
def best_move(shelf: Shelf, body: BestMoveRequest) -> hints.BestMove:
    """Find the best move. With no legal play, it is an exchange or a pass."""
    return hints.best_move(_position(shelf, body))

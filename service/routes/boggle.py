"""Boggle."""

from typing import Annotated

from msgspec import Meta

from service.core import limits
from service.core.boggle import grid, rules, solver
from service.routes.endpoint import Resource, Shelf
from service.routes.fields import Length, Offering

resource = Resource("boggle")

BoardField = Annotated[
    grid.Board,
    Meta(description="A square on one line, rows split by `/`, row strings, or rows of faces. `#` blocks a cell."),
]
Points = Annotated[int, Meta(ge=0, le=limits.BOGGLE_SCORE)]


class SolveRequest(Offering, kw_only=True):
    board: BoardField
    detail: solver.Detail = "paths"
    rules: Annotated[str, Meta(description="boggle, big or super_big.")] = "boggle"
    min_length: Length | None = None
    scores: Annotated[dict[str, Points], Meta(description="Points for words of each length and up.")] | None = None
    plain_q: Annotated[bool, Meta(description="Q is a face of its own, and not Qu.")] = False


@resource.route("POST /v1/boggle/solve", example={"board": "perslatgsineters"})
def solve_board(shelf: Shelf, body: SolveRequest) -> solver.Solution:
    """Find every word on a board."""
    lexicon = shelf.lexicon(body.lexicon)
    scoring = rules.resolve(body.rules, body.min_length, body.scores)
    return solver.solve(
        lexicon, body.board, scoring, detail=body.detail, plain_q=body.plain_q, hidden=body.hidden(lexicon)
    )

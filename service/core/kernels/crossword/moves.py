"""The kernels that answer a request about one position."""

from service.core.kernels.crossword import ranking
from service.core.kernels.crossword.board import set_up
from service.core.kernels.crossword.notation import MOVE_ROOM, put_move
from service.core.kernels.crossword.rack import FIRST, hold, list_subsets
from service.core.kernels.crossword.search import all_lines, find_plays
from service.core.kernels.jit import Box, Row, kernel
from service.core.kernels.machine import put


@kernel
def rank(box: Box, cells: bytes, rack: bytes, wanted: int, prune: bool, budget: int) -> int:
    """Keep the best `wanted` plays, unsorted. Returns how many plays were met, or -1 if the budget ran out."""
    work = box[0]
    work.budget = budget
    set_up(work, cells)
    hold(work.rack, rack)
    list_subsets(work)
    ranking.begin(work.ranking, wanted)
    find_plays(work, all_lines(work), prune)
    return work.ranking.plays if work.budget >= 0 else -1


@kernel
def fall_back(box: Box, may_exchange: bool) -> None:
    """With no play to make, exchange the whole rack, or else pass."""
    work = box[0]
    ranking.offer(work.ranking, 0, ranking.swap_code(FIRST[work.rack.size] if may_exchange else 0))


@kernel
def sort(box: Box) -> int:
    """Put the best move first, and return how many were kept."""
    ranking.sort(box[0].ranking)
    return box[0].ranking.kept


@kernel
def write(box: Box, first: int, stop: int, out: Row) -> tuple[int, int]:
    """Write the moves `first:stop` as JSON objects, each after a comma, while they fit: (next move, bytes written)."""
    work, at = box[0], 0
    while first < stop and at + MOVE_ROOM < len(out):
        value, code = ranking.move_at(work.ranking, first)
        at = put(out, put_move(work, out, put(out, at, ","), value, code), "}")
        first += 1
    return first, at

"""The kernels that answer a request about one position."""

from wordrack.core.codes import EQUITY, POSITIONAL
from wordrack.core.kernels.crossword import ranking
from wordrack.core.kernels.crossword.board import DOWN, set_up
from wordrack.core.kernels.crossword.notation import MOVE_ROOM, put_move, row_and_col
from wordrack.core.kernels.crossword.rack import SUBSETS, hold
from wordrack.core.kernels.crossword.strategy import rank_moves
from wordrack.core.kernels.jit import Box, Row, i64, kernel
from wordrack.core.kernels.machine import put
from wordrack.core.kernels.rng import reseed
from wordrack.core.kernels.text import put_cents


@kernel
def rank(
    box: Box,
    cells: bytes,
    rack: bytes,
    strategy: int,
    bag: int,
    others: int,
    exchanges: int,
    seed: int,
    wanted: int,
    prune: bool,
) -> tuple[int, int]:
    """Keep the best `wanted` moves, unsorted. Returns the plays met (-1 if there were too many), and the moves kept.

    Any filter, or wish for distinct words, holds for this search alone.
    """
    work = box[0]
    work.budget, work.strategy = work.allowance, strategy
    reseed(work, seed, 0)
    set_up(work, cells)
    hold(work.rack, rack)
    rank_moves(work, strategy, bag, others, exchanges, wanted, prune)
    work.filter.active = work.distinct.wanted = False
    return work.ranking.plays if work.budget >= 0 else -1, work.ranking.kept


@kernel
def sort(box: Box) -> None:
    ranking.sort(box[0].ranking)


@kernel
def write(box: Box, first: int, stop: int, out: Row) -> tuple[int, int]:
    """Write the moves `first:stop` as JSON objects, each after a comma, while they fit: (next move, bytes written)."""
    work, at = box[0], 0
    while first < stop and at + MOVE_ROOM < len(out):
        value, code, score = ranking.move_at(work.ranking, first)
        at = put_move(work, out, put(out, at, ","), score, code)
        if work.strategy in (EQUITY, POSITIONAL):
            at = put_cents(out, put(out, at, ',"equity":'), value)
        at = put(out, at, "}")
        first += 1
    return first, at


@kernel
def unpack(code: int) -> tuple[int, int, int, int, int, int, bool]:
    """A move's kind and a bit for each tile that it uses; then a play's word, blanks, row, column and direction."""
    word, first, blanks = ranking.unpack_play(code)
    row, col = row_and_col(first)
    return ranking.kind_of(code), i64(SUBSETS[ranking.subset_of(code)]), word, blanks, row, col, first >= DOWN

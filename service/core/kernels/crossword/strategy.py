"""How each kind of player ranks the moves of a surveyed board and a rack."""

from service.core.codes import RACK_SIZE
from service.core.kernels.crossword import ranking
from service.core.kernels.crossword.human import weigh_plays
from service.core.kernels.crossword.leaves import value_leaves
from service.core.kernels.crossword.rack import FIRST, list_subsets
from service.core.kernels.crossword.search import find_plays
from service.core.kernels.jit import Record, inline, step, u
from service.core.kernels.machine import int64s, lowest

SCORE, EQUITY, BEGINNER, CASUAL, DEEP = range(5)


@inline
def _offer_swap(work: Record, subset: int) -> None:
    ranking.offer(work.ranking, work.rack.worth[u(subset)], ranking.swap_code(subset))


@inline
def _offer_exchanges(work: Record, bag: int) -> None:
    for size in range(1, min(bag, RACK_SIZE) + 1):
        subsets = work.rack.distinct[size]
        while subsets:
            _offer_swap(work, FIRST[size] + lowest(subsets))
            subsets &= subsets - 1


@step
def rank_moves(work: Record, strategy: int, bag: int, others: int, wanted: int, prune: bool) -> None:
    """Fill the ranking with the best `wanted` moves, unsorted, and at least one.

    `bag` is its size, and `others` the value of the other racks if it is empty. A human player needs every play.
    """
    human, may_exchange = strategy in (BEGINNER, CASUAL), bag >= work.rules.exchange_min_bag
    list_subsets(work)
    ranking.begin(work.ranking, work.ranking.moves.length // 2 if human else wanted)
    if strategy == EQUITY:
        value_leaves(work, bag, others)
        if may_exchange:
            _offer_exchanges(work, bag)
    find_plays(work, prune and not human)
    may_swap_all = may_exchange and bag >= work.rack.size
    if work.ranking.kept == 0 or (human and may_swap_all):
        _offer_swap(work, FIRST[u(work.rack.size)] if may_swap_all else 0)
    if human:
        weigh_plays(work, strategy - BEGINNER)


@step
def choose(work: Record, strategy: int, bag: int, others: int) -> tuple[int, int]:
    """The value and code of the move that a player makes."""
    rank_moves(work, strategy, bag, others, 1, True)
    best, reluctance = 0, int64s(work.reluctance)
    for place in range(1, work.ranking.kept):  # only a human player's ranking has more than one
        best = place if reluctance[place] < reluctance[best] else best
    return ranking.move_at(work.ranking, best)

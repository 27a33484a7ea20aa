"""How each kind of player ranks the moves of a board with its cross-sets, and a rack."""

from wordrack.core.codes import BEGINNER, CASUAL, CENT, EQUITY, POSITIONAL, RACK_SIZE
from wordrack.core.kernels.crossword import ranking
from wordrack.core.kernels.crossword.filters import lowest_value, restrict_rack
from wordrack.core.kernels.crossword.human import weigh_plays
from wordrack.core.kernels.crossword.leaves import value_leaves
from wordrack.core.kernels.crossword.network import add_board_values
from wordrack.core.kernels.crossword.rack import FIRST, list_subsets
from wordrack.core.kernels.crossword.search import find_plays
from wordrack.core.kernels.crossword.stalemate import may_exchange
from wordrack.core.kernels.jit import inline, step, u
from wordrack.core.kernels.machine import lowest
from wordrack.core.kernels.records import Search

# The moves whose board value `positional` weighs: the best few by equity, if they are this close to the very best.
_SHORTLIST, _MARGIN = 4, 5 * CENT


@inline
def _offer_exchanges(work: Search, bag: int) -> None:
    for size in range(1, min(bag, RACK_SIZE) + 1):
        subsets = work.rack.distinct[size]
        while subsets:
            subset = FIRST[size] + lowest(subsets)
            ranking.offer(work.ranking, work.rack.exchange_value[u(subset)], ranking.swap_code(subset), 0)
            subsets &= subsets - 1


@inline
def _offer_swap(work: Search, size: int) -> None:
    """Offer to exchange so many tiles: those of most value, which are the hardest to play. With none, it is a pass."""
    rack, best, subsets = work.rack, FIRST[u(size)], work.rack.distinct[u(size)]
    while subsets:
        subset = FIRST[u(size)] + lowest(subsets)
        best = subset if rack.face[u(subset)] > rack.face[u(best)] else best
        subsets &= subsets - 1
    ranking.offer(work.ranking, rack.leave_value[u(best)], ranking.swap_code(best), 0)


@inline
def _find_wanted_plays(work: Search, prune: bool, human: bool) -> None:
    """Which play of a word a human player likes best is known only once they are weighed."""
    work.distinct.active, work.distinct.count = work.distinct.wanted and not human, 0
    if work.filter.active:
        restrict_rack(work)
        work.ranking.floor = lowest_value(work)
    find_plays(work, prune)
    work.distinct.active = False
    if work.ranking.kept == 0:
        work.ranking.floor = ranking.NO_FLOOR


@step
def _weigh_shortlist(work: Search, bag: int, wanted: int) -> None:
    ranking.sort(work.ranking)
    count, least = 1, ranking.move_at(work.ranking, 0)[0] - _MARGIN
    while count < min(work.ranking.kept, _SHORTLIST) and ranking.move_at(work.ranking, count)[0] >= least:
        count += 1
    if count > 1:
        add_board_values(work, bag, count)
        ranking.sort(work.ranking)
    work.ranking.kept = min(work.ranking.kept, wanted)


@step
def rank_moves(work: Search, strategy: int, bag: int, others: int, exchanges: int, wanted: int, prune: bool) -> None:
    """Fill the ranking with the best `wanted` moves, unsorted, and at least one. A human player needs every play.

    `bag` is its size, `others` the value of the other racks if it is empty, and `exchanges` the mover's so far.
    """
    human, positional = strategy in (BEGINNER, CASUAL), strategy == POSITIONAL and bag > 0
    kept = max(wanted, _SHORTLIST) if positional else wanted
    can_exchange = may_exchange(work.rules.turns, bag, exchanges) and not work.filter.active
    list_subsets(work)
    ranking.begin(work.ranking, ranking.room(work.ranking) if human else kept)
    if strategy in (EQUITY, POSITIONAL):
        value_leaves(work, bag, others)
        if can_exchange:
            _offer_exchanges(work, bag)
    _find_wanted_plays(work, prune and not human, human)
    if work.ranking.kept + work.distinct.count == 0 or (human and can_exchange):
        _offer_swap(work, min(bag, work.rack.size) if can_exchange else 0)
    if human:
        weigh_plays(work, strategy - BEGINNER)
    if human or work.distinct.wanted:
        ranking.rank_again(work.ranking, work.distinct, kept)
    if positional:
        _weigh_shortlist(work, bag, wanted)


@step
def choose(work: Search, strategy: int, bag: int, others: int, exchanges: int, wanted: int) -> tuple[int, int, int]:
    """The value, code and score of the move that a player makes. The ranking has the best `wanted`, sorted."""
    rank_moves(work, strategy, bag, others, exchanges, wanted, True)
    if wanted > 1:
        ranking.sort(work.ranking)
    return ranking.move_at(work.ranking, 0)

"""How a move compares with the others that the position offers."""

from msgspec.structs import replace

from wordrack.core import budget, codes, limits
from wordrack.core.crossword import players
from wordrack.core.crossword.answers import Rating
from wordrack.core.crossword.deep import Comparison
from wordrack.core.crossword.engine import Engine
from wordrack.core.crossword.given import read_position
from wordrack.core.crossword.move import Attempt, as_returned, rule_on, tiles_used
from wordrack.core.crossword.players import Player
from wordrack.core.crossword.position import Position
from wordrack.core.crossword.requests import RateRequest
from wordrack.core.crossword.score import move_in
from wordrack.core.crossword.strategies import STRATEGIES
from wordrack.core.lexicon.context import Context
from wordrack.core.lexicon.lexicon import Judge

_MOST_EXCHANGES = 1 << codes.RACK_SIZE


def rate(context: Context, asked: RateRequest) -> Rating:
    position, player = read_position(context, asked, asked.strategy), Player.asked_for(context, asked, asked.strategy)
    board, rack, move = position.board, position.rack, move_in(asked)
    judge = Judge(position.lexicon, asked.exclude, asked.allow)
    outcome = rule_on(move, board, judge, rack, asked.blanks, position.bag, position.exchanges[0])
    if outcome.problem:
        best = players.best_move(position, player)
        count = players.list_moves(position, Player(context), 0, 0, Engine.ranked).count
        return Rating(None, best.move, count, None, None, outcome.problem, best.lexicon, warnings=best.warnings)
    used, after = tiles_used(move, outcome, board.rules.language), board.with_tiles(outcome.tiles)
    attempt = Attempt(as_returned(move, outcome, board, rack), outcome.score, used, after)
    if STRATEGIES[player.strategy].looks_ahead:
        return _rate_deeply(position, player, attempt)
    count, better = _count(position, player, attempt)
    return _rating(position, player, compare(position, player, attempt)._replace(better=better), count)


def compare(position: Position, player: Player, attempt: Attempt) -> Comparison:
    """By score or equity, without counting the better moves. A move with a word that is not offered may be the best."""
    with position.lexicon.lend(Engine) as engine:
        best, move = players.choose(engine, position, player, Engine.best).move, attempt.move
        value, highest = engine.value_of(position, player.strategy, attempt), engine.moves[0, 0]
    if STRATEGIES[player.strategy].needs_leaves:
        move = replace(move, equity=value / codes.CENT)
    return Comparison(move, move if value > highest else best, 0)


def _count(position: Position, player: Player, attempt: Attempt) -> tuple[int, int]:
    """How many plays there are, and how many moves are better by score or equity."""
    with position.lexicon.lend(Engine) as engine:
        players.prepare(engine, position, player)
        count, kept = engine.rank(position, player.strategy, limits.ITEMS_LISTED, prune=False)
        if kept == limits.ITEMS_LISTED:
            budget.not_quick()
            count, kept = engine.rank(position, player.strategy, count + _MOST_EXCHANGES, prune=False)
        return count, int((engine.moves[:kept, 0] > engine.value_of(position, player.strategy, attempt)).sum())


def _rate_deeply(position: Position, player: Player, attempt: Attempt) -> Rating:
    """If a simulation would not have weighed the move, the others that it leaves out count as better by equity."""
    with players.looking_ahead(position, player) as search:
        compared = search.compare(attempt, ranking=True)
    count, ahead = _count(position, Player(player.context, "equity" if position.bag else "score"), attempt)
    if compared.place is not None and compared.better:
        compared = compared._replace(better=compared.better + max(ahead - compared.place, 0))
    rating = _rating(position, player, compared, count)
    rating.win_probability_lost, rating.seed = compared.lost("win_probability"), search.seed if position.bag else None
    return rating


def _rating(position: Position, player: Player, compared: Comparison, count: int) -> Rating:
    move, best = compared.move, compared.best
    points, name = (best.score or 0) - (move.score or 0), position.lexicon.name
    lost = compared.lost("equity") if STRATEGIES[player.strategy].needs_leaves else None
    rank = 1 + compared.better
    return Rating(move, best, count, rank, points, None, name, lost, exact=compared.exact, warnings=position.warnings)

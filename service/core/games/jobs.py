"""Answer requests about whole games. The caller holds the document, so any replica can take the next turn."""

from typing import IO

from wordrack.core import budget, seeds
from wordrack.core.crossword import players
from wordrack.core.crossword.answers import BestMove
from wordrack.core.crossword.audit import State
from wordrack.core.crossword.given import Given, read_game
from wordrack.core.crossword.players import Player
from wordrack.core.crossword.rules import record_warnings, resolve
from wordrack.core.crossword.scoring import Problem
from wordrack.core.crossword.strategies import check_players
from wordrack.core.errors import InputError
from wordrack.core.games import gcg, gcg_export, referee, views
from wordrack.core.games.answers import Moved, Review, Started, View
from wordrack.core.games.critic import Critic
from wordrack.core.games.requests import Entrant, ExportRequest, ReviewQuery, StartRequest, TurnRequest, ViewRequest
from wordrack.core.games.review import Reviewer
from wordrack.core.lexicon.context import Context
from wordrack.core.lexicon.lexicon import Judge


def start(context: Context, asked: StartRequest) -> Started:
    lexicon, seed = context.lexicon(asked.lexicon), seeds.given_or_drawn(asked.seed)
    entrants = [Entrant(player) if isinstance(player, str) else player for player in asked.players]
    return Started(referee.start(lexicon, asked.rules, entrants, seed), lexicon.name)


def turn(context: Context, asked: TurnRequest) -> Moved:
    state = read_game(context, asked.game, asked.lexicon)
    if asked.move and asked.strategy:
        raise InputError("invalid_field", "Give a move or a strategy, not both.", "strategy")
    if state.game.over:
        return referee.refusal(state, Problem("game_over", "The game is over."))
    judge = Judge(state.lexicon, asked.exclude, asked.allow)
    if asked.move:
        return referee.take_turn(state, asked.move, judge, asked.blanks)
    best = _computer_move(context, asked, state)
    moved = referee.take_turn(state, best.move, judge, asked.blanks)
    moved.move, moved.warnings = moved.move and best.move, best.warnings  # it has the computer's opinion
    return moved


def _computer_move(context: Context, asked: TurnRequest, state: State) -> BestMove:
    game = state.game
    if (strategy := asked.strategy or game.players[game.turn].strategy) is None:
        raise InputError("missing_field", "Give a move, or a strategy for the computer to move by.", "move")
    check_players(strategy, len(game.players))
    position = Given.in_game(state).position(asked.hidden(state.lexicon), strategy)
    player = Player.asked_for(context, asked, strategy)
    if asked.seed is None:
        player.seed = seeds.derived(game.seed, len(game.history))
    return players.best_move(position, player)


def export(context: Context, asked: ExportRequest) -> str:
    return gcg_export.export(read_game(context, asked.game, asked.lexicon))


def view(context: Context, asked: ViewRequest) -> View:
    return views.seen_by(read_game(context, asked.game, asked.lexicon), asked.player)


def review(context: Context, query: ReviewQuery, file: IO[bytes]) -> Review:
    budget.not_quick()
    record = gcg.read(file.read(), query.encoding)
    lexicon, warnings = context.wished(record.pragmas.get("lexicon"), query.lexicon)
    warnings += record_warnings(
        lexicon.language, record.pragmas.get("tile-distribution"), record.pragmas.get("game-type")
    )
    rules, judge = query.rules or record.rules(), Judge(lexicon, query.exclude, query.allow)
    reviewer = Reviewer(record, resolve(rules, lexicon.language), judge, query.hidden(lexicon))
    reviewer.replay()
    return reviewer.review(Critic(context, query, reviewer.choices), rules, warnings)

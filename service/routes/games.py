"""Whole games. The caller holds the document, so any replica can take the next turn."""

from typing import Annotated

import msgspec
from msgspec import Meta

from service.core import limits, seeds
from service.core.answers import as_objects
from service.core.crossword import hints, leaves
from service.core.crossword.engine import NEED_LEAVES
from service.core.crossword.move import Move
from service.core.crossword.rules import record_warnings, resolve
from service.core.crossword.scoring import Problem
from service.core.errors import InputError, quote
from service.core.games import document, gcg, gcg_export, referee, review
from service.core.games.document import Game, Name, Seats
from service.core.games.referee import Entrant
from service.core.lexicon.lexicon import Judge
from service.routes.crossword import RulesField, Squares
from service.routes.endpoint import Resource, Shelf
from service.routes.fields import Encoding, HouseWords, LexiconName, Offering, Seed
from service.routes.thinking import Choosing, StrategyField, think
from service.routes.workload import aside

resource = Resource("games")
TEXT = "text/plain; charset=utf-8"


class StartRequest(msgspec.Struct, forbid_unknown_fields=True):
    players: Annotated[list[Entrant | Name], Seats]
    lexicon: LexiconName | None = None
    rules: RulesField = "scrabble"
    seed: Seed | None = None


class TurnRequest(Choosing, kw_only=True):
    """Give a `move`, or a `strategy` for the computer to move by; or neither, if the mover's seat has a strategy."""

    game: Game
    move: Move | None = None
    blanks: Squares | None = None
    strategy: StrategyField | None = None
    allow: HouseWords = []


class ExportRequest(msgspec.Struct, forbid_unknown_fields=True):
    game: Game
    lexicon: LexiconName | None = None


class ReviewQuery(Offering, kw_only=True):
    rules: Annotated[str, Meta(description="A preset's name. By default, the file says, or it is scrabble.")] | None = (
        None
    )
    encoding: Encoding | None = None
    allow: HouseWords = []


def _state(shelf: Shelf, asked: TurnRequest | ExportRequest) -> document.State:
    lexicon = shelf.lexicon(asked.game.lexicon)
    if asked.lexicon is not None and asked.lexicon.lower() != lexicon.name.lower():
        raise InputError("invalid_field", f"The game is in {lexicon.name}, and not {quote(asked.lexicon)}.", "lexicon")
    return document.audit(asked.game, lexicon)


@resource.route("POST /v1/games", example={"players": [{"name": "A"}, {"name": "B", "strategy": "casual"}], "seed": 1})
def start_game(shelf: Shelf, body: StartRequest) -> referee.Started:
    """Start a game for two to four players."""
    lexicon, seed = shelf.lexicon(body.lexicon), seeds.given_or_drawn(body.seed)
    entrants = [Entrant(player) if isinstance(player, str) else player for player in body.players]
    if any(entrant.strategy in NEED_LEAVES for entrant in entrants):  # or the game would stop at that seat
        leaves.find(resolve(body.rules, lexicon.language), shelf.library.home)
    return referee.Started(referee.start(lexicon, body.rules, entrants, seed), lexicon.name)


@resource.route("POST /v1/games/turn")
def take_turn(shelf: Shelf, body: TurnRequest) -> referee.Moved:
    """Take the next turn. An illegal move is an answer, with a `problem` and the game unchanged."""
    state = _state(shelf, body)
    if body.move and body.strategy:
        raise InputError("invalid_field", "Give a move or a strategy, not both.", "strategy")
    if state.game.over:
        return referee.refusal(state, Problem("game_over", "The game is over."))
    move = body.move or _computer_move(shelf, body, state)
    moved = referee.take_turn(state, move, Judge(state.lexicon, body.exclude, body.allow), body.blanks)
    if moved.move and not body.move:
        moved.move = move  # which has the computer's opinion of it
    return moved


def _computer_move(shelf: Shelf, asked: TurnRequest, state: document.State) -> Move:
    game = state.game
    if (strategy := asked.strategy or game.players[game.turn].strategy) is None:
        raise InputError("missing_field", "Give a move, or a strategy for the computer to move by.", "move")
    referee.check_strategy(strategy, len(game.players))
    if asked.seed is None:
        asked.seed = seeds.derived(game.seed, len(game.history))
    return as_objects(
        think(shelf, asked, strategy, *referee.view(state, asked.hidden(state.lexicon)), hints.best_move)
    ).move


@resource.route("POST /v1/games/gcg", produces=TEXT)
def export_game(shelf: Shelf, body: ExportRequest) -> bytes:
    """Export a game as GCG."""
    return gcg_export.export(_state(shelf, body)).encode()


@resource.route(
    "POST /v1/games/review",
    upload="#player1 A A\n#player2 B B\n>A: ABEIRTZ 8D ZEBRA +52 52\n",
    body_bytes=limits.GCG_BYTES,
)
def review_game(shelf: Shelf, query: ReviewQuery, body: bytes) -> review.Review:
    """Review a GCG file: each turn's score, the best move, and the equity lost."""
    return aside(_review, shelf, query, body)


def _review(shelf: Shelf, query: ReviewQuery, data: bytes) -> review.Review:
    record = gcg.read(data, query.encoding)
    lexicon, warnings = shelf.library.wished(record.pragmas.get("lexicon"), query.lexicon, shelf.settings.lexicon)
    warnings += record_warnings(
        lexicon.language, record.pragmas.get("tile-distribution"), record.pragmas.get("game-type")
    )
    rules, judge = resolve(query.rules or record.rules(), lexicon.language), Judge(lexicon, query.exclude, query.allow)
    return review.Reviewer(record, rules, judge, query.hidden(lexicon), shelf.library.home).review(warnings)

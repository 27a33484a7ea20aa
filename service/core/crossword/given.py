"""How a request gives a position: as a board and a rack, in CGP, or as a game."""

from collections.abc import Collection
from typing import TYPE_CHECKING

import msgspec

from wordrack.core import codes
from wordrack.core.crossword.board import Board, read_board
from wordrack.core.crossword.cgp import Cgp
from wordrack.core.crossword.document import Game
from wordrack.core.crossword.last_play import LastPlay
from wordrack.core.crossword.position import Position
from wordrack.core.crossword.rack import bag_size, rack_warnings, read_rack
from wordrack.core.crossword.requests import Positioned, ScoreRequest, ToMove
from wordrack.core.crossword.rules import Overrides, resolve
from wordrack.core.crossword.stall import Stall
from wordrack.core.crossword.strategies import STRATEGIES, Strategy, check_players
from wordrack.core.errors import InputError, quote
from wordrack.core.lexicon.context import Context
from wordrack.core.lexicon.lexicon import Hidden, Lexicon

if TYPE_CHECKING:
    from wordrack.core.crossword.audit import State


class Given(msgspec.Struct):
    """The last four are known only from a game."""

    lexicon: Lexicon
    rules: str | Overrides  # as asked for
    board: Board
    rack: bytes | None = None
    scores: tuple[int, ...] = (0, 0)  # the mover's first
    scoreless: int = 0
    warnings: list[str] = []
    bag: int | None = None
    stall: Stall | None = None
    exchanges: tuple[int, int] = (0, 0)
    last_squares: Collection[int] = ()  # of the last play, if its player gives thought to leaves

    @classmethod
    def in_game(cls, state: "State") -> "Given":
        """What the mover can see. A computer player is given nothing else."""
        game, stall = state.game, state.replay.stall
        order = [*range(game.turn, len(game.players)), *range(game.turn)]
        scores, exchanges = tuple(game.players[seat].score for seat in order), state.replay.exchanges
        seen = state.board, state.racks[game.turn], scores, stall.scoreless, list[str](), len(state.bag), stall
        last = game.players[order[-1]].strategy
        squares = state.last_squares if last is None or STRATEGIES[last].needs_leaves else ()
        return cls(state.lexicon, game.rules, *seen, (exchanges[order[0]], exchanges[order[1]]), squares)

    def bag_count(self) -> int:
        return bag_size(self.board, len(self.rack or b"") or codes.RACK_SIZE) if self.bag is None else self.bag

    def position(self, hidden: Hidden, strategy: Strategy) -> Position:
        if self.rack is None:
            raise InputError("missing_field", "The field rack is required, unless a cgp or a game has one.", "rack")
        seen = self.lexicon, self.board, self.rack, self.bag_count(), hidden, self.warnings
        position = Position(*seen, self.scores[0] - max(self.scores[1:]), self.stall or _NO_STALL, self.exchanges)
        if STRATEGIES[strategy].looks_ahead:
            position.last_play = LastPlay.on_record(self.board, self.last_squares, self.lexicon)
        return position


_NO_STALL = Stall()


def read_game(context: Context, game: Game, named: str | None) -> "State":
    from wordrack.core.crossword.audit import audit  # it loads kernels, which scoring a play does without

    lexicon = context.lexicon(game.lexicon)
    if named is not None and named.lower() != lexicon.name.lower():
        raise InputError("invalid_field", f"The game is in {lexicon.name}, and not {quote(named)}.", "lexicon")
    return audit(game, lexicon)


def read_given(context: Context, asked: ScoreRequest | Positioned | ToMove) -> Given:
    """The request's own rack and bag count win over those in a CGP or a game."""
    if asked.game is not None:
        for name in ("board", "board_blanks", "cgp", "rules"):
            if getattr(asked, name):
                raise InputError("invalid_field", f"A game has its own board and rules. Leave out {name}.", name)
        given = Given.in_game(read_game(context, asked.game, asked.lexicon))
    elif asked.cgp is not None:
        given = _in_cgp(context, asked, asked.cgp)
    else:
        lexicon, rules = context.lexicon(asked.lexicon), "scrabble" if asked.rules is None else asked.rules
        given = Given(lexicon, rules, read_board(asked.board, resolve(rules, lexicon.language), asked.board_blanks))
    if asked.rack is not None:
        given.rack = read_rack(asked.rack, given.lexicon.language, may_be_empty=not isinstance(asked, ToMove))
        given.warnings += rack_warnings(asked.rack, given.lexicon.language)
    if asked.bag_count is not None:
        given.bag = asked.bag_count
    return given


def _in_cgp(context: Context, asked: ScoreRequest | Positioned | ToMove, text: str) -> Given:
    """The request's own lexicon and rules win."""
    if asked.board is not None or asked.board_blanks:
        raise InputError("bad_board", "Give the position as cgp or as board, not both.", "cgp")
    cgp = Cgp.read(text)
    lexicon, warnings = context.wished(cgp.operations.get("lex"), asked.lexicon)
    rules, language = cgp.rules() if asked.rules is None else asked.rules, lexicon.language
    board, rack = cgp.board(resolve(rules, language)), cgp.rack(language) or None
    warnings += cgp.warnings(language) + (rack_warnings(cgp.racks[0], language) if asked.rack is None else [])
    return Given(lexicon, rules, board, rack, (cgp.scores[0], *(cgp.scores[1:] or [0])), cgp.scoreless, warnings)


def read_position(context: Context, asked: ToMove, strategy: Strategy) -> Position:
    given = read_given(context, asked)
    if asked.game is not None:
        check_players(strategy, len(asked.game.players))
        if asked.game.over:
            raise InputError("game_over", "The game is over, so nobody is to move.", "game")
    position = given.position(asked.hidden(given.lexicon), strategy)
    if asked.exchanges_so_far is not None:
        position.exchanges = asked.exchanges_so_far, position.exchanges[1]
    if STRATEGIES[strategy].looks_ahead:
        if given.stall is None or (asked.scoreless_so_far, asked.passes_so_far) != (None, None):
            scoreless = given.scoreless if asked.scoreless_so_far is None else asked.scoreless_so_far
            position.stall = Stall.reckon(given.board, position.bag, scoreless, asked.passes_so_far)
        position.spread = position.spread if asked.spread is None else asked.spread
        if asked.last_play is not None:
            position.last_play = LastPlay.named(given.board, asked.last_play, given.lexicon)
    return position

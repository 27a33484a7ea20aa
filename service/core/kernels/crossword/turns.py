"""A computer player's turn in a game, on the search's board."""

from wordrack.core.codes import EXCHANGE, PLAY
from wordrack.core.kernels.crossword import strategy
from wordrack.core.kernels.crossword.board import make_play
from wordrack.core.kernels.crossword.game import others_value, take_turn
from wordrack.core.kernels.crossword.rack import SUBSETS
from wordrack.core.kernels.crossword.ranking import kind_of, subset_of
from wordrack.core.kernels.jit import inline, step, u
from wordrack.core.kernels.records import Game, Hand, Search


@inline
def pick_up(work: Search, hand: Hand) -> None:
    """Make a hand the rack to search with."""
    work.rack.size = hand.size
    for place in range(hand.size):
        work.rack.tiles[place] = hand.tiles[place]


@step
def choose_move(work: Search, game: Game, player: int, wanted: int) -> tuple[int, int, int]:
    """`strategy.choose` for the mover. Of the hidden tiles it uses only what a player can count."""
    pick_up(work, game.hands[u(game.turn)])
    work.budget = work.allowance
    others = 0 if game.bag_size else others_value(work.rules, game)
    return strategy.choose(work, player, game.bag_size, others, game.exchanges[u(game.turn)], wanted)


@step
def make_move(work: Search, game: Game, score: int, code: int, on_board: bool) -> None:
    """Leaving a play off the board saves time when no other will follow it."""
    if on_board and kind_of(code) == PLAY:
        make_play(work, code)
    take_turn(work.rules, game, SUBSETS[subset_of(code)], score, kind_of(code) == EXCHANGE)

"""Get everything ready that a first request would otherwise wait for."""

import logging
from collections.abc import Callable

from service.core import paths
from service.core.boggle import rules as boggle_rules
from service.core.boggle import solver
from service.core.boggle.batch import Batch
from service.core.boggle.checking import Referee
from service.core.boggle.rolling import Table
from service.core.crossword import hints, rules
from service.core.crossword.board import Board
from service.core.crossword.budget import Budget
from service.core.crossword.engine import Position
from service.core.crossword.move import Move
from service.core.errors import WordrackError
from service.core.games import referee
from service.core.games.document import audit
from service.core.lexicon import entry, search
from service.core.lexicon.lexicon import NOTHING_HIDDEN, Judge, Lexicon
from service.core.lexicon.source import SHIPPED
from service.core.lexicon.store import Library

log = logging.getLogger("wordrack")


def _words(lexicon: Lexicon) -> None:
    search.anagrams(lexicon, "AT", search.Wanted())
    search.matches(lexicon, search.Wanted(pattern="Q?I*T*"))
    for word in ("CAT", "CATT"):
        entry.look_up(Judge(lexicon, [], []), word, ["definitions", "suggestions"])


def _moves(lexicon: Lexicon) -> None:
    scrabble, rack = rules.resolve("scrabble", lexicon.language), lexicon.language.tiles.spell("AT")
    deep = hints.Player(paths.home(), "deep", budget=Budget(time_ms=1))
    hints.list_moves(Position(lexicon, Board.empty(scrabble), rack, scrabble.tile_total - 9), deep)
    tiny = rules.resolve(
        rules.Overrides(counts=dict.fromkeys([*lexicon.language.tiles.code, "?"], 0) | {"A": 2, "T": 2}),
        lexicon.language,
    )
    hints.best_move(Position(lexicon, Board.empty(tiny), rack, 0), deep)


def _games(lexicon: Lexicon) -> None:
    game = referee.start(lexicon, "scrabble", [referee.Entrant()] * 2, 0)
    referee.take_turn(audit(game, lexicon), Move("pass"), Judge(lexicon, [], []))


def _boggle(lexicon: Lexicon) -> None:
    scoring = boggle_rules.resolve()
    solver.solve(lexicon, "CAT/DOG", scoring)
    Referee(Judge(lexicon, [], []), "CAT/DOG", scoring).check_words(["CAT"])
    batch = Batch(lexicon, scoring, NOTHING_HIDDEN)
    for job in filter(None, batch.jobs(iter(["CAT/DOG\n"]))):
        list(batch.answers(job))
    table = Table(lexicon, [["A"]] * 4, scoring, NOTHING_HIDDEN)
    table.board(0, 0)
    list(table.climbs(0, 1, most_steps=1))


# A small job for each family of kernels: running it compiles them, or loads them from the cache.
_JOBS: list[Callable[[Lexicon], object]] = [
    _words,
    _moves,
    _games,
    _boggle,
]


def prepare(library: Library) -> None:
    """Open every lexicon and load every kernel. A damaged lexicon is reported, and the others still serve."""
    english = library.get(SHIPPED)
    for name in library.names():
        try:
            library.get(name)
        except WordrackError as error:
            log.warning("%s", error)
    for job in _JOBS:
        job(english)

"""Get everything ready that a first request would otherwise wait for."""

import logging
import os
import subprocess
import sys
from contextlib import AbstractContextManager, nullcontext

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
from service.core.kernels import cache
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
    # Only the shipped leave values, so that a damaged file in the home cannot stop start-up.
    deep = hints.Player(paths.DATA, "deep", budget=Budget(time_ms=1))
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


# A small job for each family of kernels: running it compiles them, or loads them from the cache. The move search
# takes longest, so it has a core to itself.
_FIRST_HALF, _SECOND_HALF = (_moves,), (_boggle, _words, _games)


def _second_half_elsewhere() -> AbstractContextManager[object]:
    """On a first start, compile half of the kernels on another core. Leaving the context waits for that."""
    if cache.folder().exists() or os.cpu_count() == 1:
        return nullcontext()
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    return subprocess.Popen([sys.executable, "-P", "-m", __name__], env=env, stderr=subprocess.DEVNULL)


def prepare(library: Library) -> None:
    """Open every lexicon and load every kernel. A damaged lexicon is reported, and the others still serve."""
    with _second_half_elsewhere():
        english = library.get(SHIPPED)
        for name in library.names():
            try:
                library.get(name)
            except WordrackError as error:
                log.warning("%s", error)
        for job in _FIRST_HALF:
            job(english)
    for job in _SECOND_HALF:
        job(english)


if __name__ == "__main__":
    for _job in _SECOND_HALF:
        _job(Library(paths.home()).get(SHIPPED))

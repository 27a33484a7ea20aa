"""Get everything ready that a first request would otherwise wait for."""

import gc
import io
import logging
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from wordrack.core.boggle import jobs as boggle_jobs
from wordrack.core.boggle import totals
from wordrack.core.boggle.requests import BatchQuery, BoggleCheckRequest, Rolling, SolveRequest, TotalsRequest
from wordrack.core.crossword import jobs as crossword_jobs
from wordrack.core.crossword import players, training
from wordrack.core.crossword.clock import Clock
from wordrack.core.crossword.deals import AT_RANDOM
from wordrack.core.crossword.given import read_position
from wordrack.core.crossword.move import Attempt, Move
from wordrack.core.crossword.players import Player
from wordrack.core.crossword.requests import BestMoveRequest, MovesRequest
from wordrack.core.crossword.rules import Overrides, resolve
from wordrack.core.errors import WordrackError
from wordrack.core.games import jobs as game_jobs
from wordrack.core.games.requests import ExportRequest, StartRequest, TurnRequest
from wordrack.core.kernels import cache, target
from wordrack.core.lexicon import jobs as word_jobs
from wordrack.core.lexicon import search
from wordrack.core.lexicon.context import Context
from wordrack.core.lexicon.requests import AnagramQuery, PatternQuery, WordQuery
from wordrack.core.lexicon.source import SHIPPED
from wordrack.core.lexicon.store import Store
from wordrack.core.storage import paths

log = logging.getLogger("wordrack")


def _words(context: Context) -> None:
    search.anagrams_json(context, AnagramQuery("AT"))
    search.matches_json(context, PatternQuery("Q?I*T*", contains="TT", sort="random"))
    search.matches_json(context, PatternQuery("QI", sort="probability"))
    for word in ("CAT", "CATT"):
        word_jobs.check(context, WordQuery(word, ["definitions", "suggestions"]))


def _moves(context: Context) -> None:
    crossword_jobs.moves_json(context, MovesRequest(rack="AT"))
    _deep(context)


def _deep(context: Context) -> None:
    """Infer a leave, simulate, and solve an endgame."""
    lexicon = context.lexicon(SHIPPED)
    tiny = Overrides(counts=dict.fromkeys([*lexicon.language.tiles.code, "?"], 0) | {"A": 2, "T": 2})
    reply = BestMoveRequest(cgp="15/" * 7 + "7AT6" + "/15" * 7, last_play=["H8", "I8"], rack="Q", lexicon=SHIPPED)
    for asked in (reply, BestMoveRequest(rack="AT", rules=tiny, lexicon=SHIPPED)):
        position = read_position(context, asked, "deep")
        # Only the shipped leave values, so that a damaged file in the home cannot stop start-up.
        with players.looking_ahead(position, Player(Context(paths.DATA), "deep", clock=Clock(iterations=1))) as deep:
            deep.compare(Attempt(Move("pass"), 0, b"", position.board), ranking=False)
            if position.bag:
                deep.engine.reach_endgame(0, AT_RANDOM.known, 0)


def _games(context: Context) -> None:
    game = game_jobs.start(context, StartRequest(["A", "B"], rules=Overrides(scoreless_turns=1))).game
    game_jobs.export(context, ExportRequest(game_jobs.turn(context, TurnRequest(game, Move("pass"))).game))


def _training(context: Context) -> None:
    lexicon = context.lexicon(None)
    training.learn(lexicon, resolve("scrabble", lexicon.language), [1], largest=1)


def _boggle(context: Context) -> None:
    boggle_jobs.solve_json(context, SolveRequest("CAT/DOG"))
    boggle_jobs.check(context, BoggleCheckRequest("CAT/DOG", ["CAT"]))
    list(boggle_jobs.batch_text(context, BatchQuery(), io.BytesIO(b"CAT/DOG")))
    roller = boggle_jobs.new_roller(context, Rolling(dice=[["A"]] * 4))
    roller.board(0, 0)
    list(roller.climbs(0, 1, most_steps=1))


def _unserved(context: Context) -> None:
    """What only the commands and the library use."""
    boggle_jobs.solve(context, SolveRequest("CAT/DOG"))
    totals.totals(context, TotalsRequest(), ["CAT/DOG"])


# A small job for each family of kernels: running it compiles them, or loads them from the cache. The move search
# takes longest, so it has a core to itself.
_FIRST_HALF, _SECOND_HALF = (_moves, _training), (_boggle, _words, _games)


def _second_half_elsewhere() -> AbstractContextManager[object]:
    """On a first start, compile half of the kernels on another core. Leaving the context waits for that."""
    if cache.folder().exists() or os.cpu_count() == 1:
        return nullcontext()
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    return subprocess.Popen([sys.executable, "-P", "-m", __name__], env=env, stderr=subprocess.DEVNULL)


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """The compiler makes millions of objects, and Python would look through them for cycles again and again."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@_seldom_collecting()
def prepare(store: Store, serving: bool) -> None:
    """Open every lexicon but those on demand, and load every kernel or those that a server uses.

    A lexicon that cannot be opened is reported, and the others still serve.
    """
    context = Context(store.home)
    context.store = store
    with _second_half_elsewhere():
        store.get(SHIPPED)
        for name in store.installed():
            try:
                store.get(name)
            except WordrackError as error:
                log.warning("%s", error)
        for job in _FIRST_HALF:
            job(context)
    for job in _SECOND_HALF if serving else (*_SECOND_HALF, _unserved):
        job(context)


def prepare_other_processors() -> None:
    """Compile for each level of the instruction set that this processor can run."""
    for level in target.RUNNABLE:
        env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), target.VARIABLE: level}
        subprocess.run([sys.executable, "-P", "-m", "wordrack", "prepare"], env=env, check=True)
        target.mark_of(level).touch()


if __name__ == "__main__":
    with _seldom_collecting():
        for _job in (*_SECOND_HALF, _unserved):
            _job(Context(paths.home()))

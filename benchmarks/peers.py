"""Time MAGPIE and hybrid-boggle, each given the path of a built checkout.

Every call returns the wall-clock seconds of one thread's work, without start-up or lexicon loading, and results
to compare with ours. Run them on an idle machine.
"""

import ctypes
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from ctypes import c_char_p, c_int, c_uint64, c_void_p
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from typing import IO, Any, Generic, Literal, NamedTuple, TypeVar

import numpy as np

Result = TypeVar("Result")
# `board` (rows; "." is empty, lower case is a blank), `rack` and, in an endgame, `opponent_rack`.
Position = Mapping[str, Any]

# The numbers and memory layouts below are those of this revision, with the default 15x15 board and 7-tile rack.
MAGPIE_REVISION = "183bebc"
GAME_SLOT = 39  # Config.game, counted in pointers
RECORD_BEST, RECORD_ALL_SMALL = 1, 3
SORT_BY = {"equity": 0, "score": 1}
NO_TARGET_EQUITY = 2**31 - 3
MOVE_CAPACITY = 250_000
MAX_ENDGAME_PLIES = 25
MOVE = np.dtype({"names": ["millipoints"], "formats": ["i4"], "itemsize": 32})
SMALL_MOVE = np.dtype({"names": ["points"], "formats": ["u2"], "offsets": [8], "itemsize": 16})


class PeerError(RuntimeError):
    """A peer refused a job, or did another one than it was given."""


@dataclass(frozen=True)
class Timed(Generic[Result]):
    """The seconds that a whole job took, and what it found."""

    seconds: float
    result: Result


class MoveTotals(NamedTuple):
    """The tile placements of one position, summed up."""

    moves: int
    score_sum: int
    best_score: int


class _MoveList(ctypes.Structure):
    """MAGPIE's MoveList. It points into arrays that Python owns, so that nothing is allocated on the clock."""

    _fields_ = (
        *((name, c_int) for name in ("count", "capacity", "moves_size")),
        *((name, c_void_p) for name in ("spare_move", "moves", "spare_small_move", "small_moves")),
        ("rack", ctypes.c_uint16 * 52),
    )

    def __init__(self, record: np.dtype[np.void], capacity: int) -> None:
        self._records = np.zeros(capacity + 2, record)
        self._pointers = self._records.ctypes.data + record.itemsize * np.arange(capacity + 2)
        spare, first = int(self._pointers[-1]), self._pointers.ctypes.data
        super().__init__(0, capacity, capacity + 1, spare, first, spare, first)

    def recorded(self) -> Any:
        """The records of the last generation, which MAGPIE reorders by swapping pointers."""
        return self._records[(self._pointers[: self.count] - self._records.ctypes.data) // self._records.itemsize]


class _MoveGenArgs(ctypes.Structure):
    _fields_ = (
        ("game", c_void_p),
        ("record", c_int),
        ("sort", c_int),
        ("override_kwg", c_void_p),
        ("equity_margin", c_int),
        ("target_equity", c_int),
        ("target_leave_size", c_int),
        ("move_list", ctypes.POINTER(_MoveList)),
        ("unused", c_uint64 * 2),
    )


class Magpie:
    """MAGPIE, through the `bin/libmagpie.so` (not stripped) and `data/` of its checkout.

    The lexicon needs its .kwg, .wmp and .klv2 files. Make one instance and keep it: its memory is never freed.
    """

    def __init__(self, path: str | Path, lexicon: str = "NWLENABLE") -> None:
        root = Path(path).resolve()
        revision = _output_of("git", "rev-parse", "HEAD", cwd=root).strip()
        if not revision.startswith(MAGPIE_REVISION):
            raise PeerError(f"MAGPIE is at {revision}, but the memory layouts used here are those of {MAGPIE_REVISION}")
        self._library_path = root / "bin" / "libmagpie.so"
        self._library = ctypes.CDLL(str(self._library_path))
        self._library.magpie_create.restype = c_void_p
        self._library.magpie_get_last_command_output.restype = c_char_p
        self._library.magpie_get_and_clear_error.restype = c_char_p
        self._handle = c_void_p(self._library.magpie_create(bytes(root / "data")))
        self._run(f"set -lex {lexicon} -wmp true -rit false -threads 1 -savesettings false -shwithmoves false")

    def all_moves(self, positions: Sequence[Position]) -> Timed[list[MoveTotals]]:
        """Load each position, then generate and score every move.

        This uses MAGPIE's fastest way to list moves: its endgame solver's unsorted "small" records, which need
        neither leave values nor the word map.
        """

        def totals(moves: Any) -> MoveTotals:
            points = moves["points"]
            return MoveTotals(len(points) - 1, int(points.sum()), int(points.max()))  # one record is the pass

        return self._generate(positions, RECORD_ALL_SMALL, "score", _MoveList(SMALL_MOVE, MOVE_CAPACITY), totals)

    def best_moves(self, positions: Sequence[Position], by: Literal["score", "equity"] = "score") -> Timed[list[int]]:
        """Load each position and find its best move with the word map; the result is each move's points.

        By score, MAGPIE's pruning misses the best move of some positions: check ours against `all_moves` instead.
        """
        move_list = _MoveList(MOVE, 1)
        return self._generate(positions, RECORD_BEST, by, move_list, lambda moves: int(moves["millipoints"][0]) // 1000)

    def self_play(self, games: int, seed: int = 1) -> Timed[tuple[float, float]]:
        """Play games by equity, less the time of a run of no games; the result is each player's mean score."""
        autoplay = f"autoplay games {{}} -pl1 0 -pl2 0 -seed {seed}"  # `rollouts` leaves the players simulating
        self._run(autoplay.format(10))  # warms the caches
        overhead = self._run(autoplay.format(0)).seconds
        run = self._run(autoplay.format(games))
        means = _find(rf"autoplay games {games} (?:\d+ ){{4}}(\S+) \S+ (\S+)", run.result)
        return Timed(run.seconds - overhead, (float(means[1]), float(means[2])))

    def rollouts(
        self, positions: Sequence[Position], candidates: int = 10, iterations: int = 100, seed: int = 1
    ) -> Timed[int]:
        """Roll out each position's best `candidates` by equity, `iterations` times each; the result is how many ran.

        A rollout is the candidate and two more plies, so give positions with tiles in the bag. No candidate is dropped
        early. Set-up and printing cancel out: a run of one rollout each is subtracted from a run of `iterations` + 1.
        """
        self._run(f"set -plies 2 -sr rr -scondition none -threshold none -cutoff 0 -tlim 0 -seed {seed}")
        seconds, count = 0.0, 0
        for position in positions:
            self._run(f"cgp {_cgp(position)}")
            found = int(_find(r"of (\d+) plays", self._run(f"generate -numplays {candidates}").result)[1])
            self._simulate(found, 1)  # warms the caches and loads the win table
            short, long = self._simulate(found, 1), self._simulate(found, iterations + 1)
            seconds += long.seconds - short.seconds
            count += long.result - short.result
        return Timed(seconds, count)

    def endgames(self, cases: Sequence[Position]) -> Timed[list[int]]:
        """Solve each endgame to full depth, from a fresh transposition table; the result is each value.

        MAGPIE keeps deepening after a proof, so it gets no more plies than the longest line can have: every tile but
        one played singly, each after a pass. Each solve allocates two huge move lists, starts a thread and prints, so
        the time of a one-ply solve of the smallest case is taken off it. That errs in MAGPIE's favour, and leaves
        nothing of the very quickest cases.
        """

        def tiles(case: Position) -> int:
            return len(case["rack"] + case["opponent_rack"])

        self._run(f"cgp {_cgp(min(cases, key=tiles))}")
        for share_of_memory in (0, 0.02):  # only a change of size empties the table
            self._run(f"endgame -eplies 1 -seed 1 -ttfraction {share_of_memory}")
        overhead = min(self._run("endgame").seconds for _ in range(3))
        seconds, values = 0.0, []
        for case in cases:
            self._run(f"cgp {_cgp(case)}")
            run = self._run(f"endgame -eplies {min(2 * (tiles(case) - 1), MAX_ENDGAME_PLIES)}")
            seconds += max(run.seconds - overhead, 0)
            # The line's row shows the value, then the final spread, which is the same from a score of 0-0.
            values.append(int(_find(r"finished\)\nPlay.*\n.*(?<= )(-?\d+) +\1\s", run.result)[1]))
        return Timed(seconds, values)

    def _generate(
        self, positions: Sequence[Position], record: int, by: str, moves: _MoveList, read: Callable[[Any], Result]
    ) -> Timed[list[Result]]:
        """Time `game_load_cgp` and `generate_moves` alone, after an untimed pass that reads the results.

        The commands would overcharge MAGPIE: `cgp` loads the board twice, and `generate` sorts and formats the
        moves. The two foreign calls add about 1 µs a position.
        """
        load = self._internal("game_load_cgp", c_void_p, c_char_p, c_void_p)
        generate = self._internal("generate_moves", c_void_p)
        cgps = [_cgp(position).encode() for position in positions]
        self._run(f"cgp {_cgp(positions[0])}")  # creates the game
        config, errors = (c_void_p * 2).from_address(self._handle.value or 0)
        game = c_void_p.from_address((config or 0) + GAME_SLOT * ctypes.sizeof(c_void_p))
        args = ctypes.byref(
            _MoveGenArgs(game, record, SORT_BY[by], None, 0, NO_TARGET_EQUITY, -1, ctypes.pointer(moves))
        )
        results = []
        for cgp in cgps:
            load(game, cgp, errors)
            self._raise_any_error(f"cgp {cgp.decode()}")
            generate(args)
            results.append(read(moves.recorded()))
        start = perf_counter()
        for cgp in cgps:
            load(game, cgp, errors)
            generate(args)
        return Timed(perf_counter() - start, results)

    def _internal(self, name: str, *argument_types: Any) -> Callable[..., None]:
        """A function that the library does not export, found by its distance from one that it does."""
        symbols = _output_of("nm", self._library_path)
        target, anchor = (int(_find(rf"(?m)^(\w+) [tT] {each}$", symbols)[1], 16) for each in (name, "magpie_create"))
        anchor_address = ctypes.cast(self._library.magpie_create, c_void_p).value or 0
        return ctypes.CFUNCTYPE(None, *argument_types)(anchor_address + target - anchor)

    def _simulate(self, candidates: int, each: int) -> Timed[int]:
        run = self._run(f"simulate -iterations {candidates * each} -minplayiterations {each}")
        return Timed(run.seconds, int(_find(r"Iters:\s+(\d+)", run.result)[1]))

    def _run(self, command: str) -> Timed[str]:
        """Run a command; the result is what it printed and returned."""
        with _captured_stdout() as printed:
            start = perf_counter()
            self._library.magpie_run_sync(self._handle, command.encode())
            seconds = perf_counter() - start
            printed.seek(0)
            output = printed.read() + self._library.magpie_get_last_command_output(self._handle)
        self._raise_any_error(command)
        return Timed(seconds, output.decode())

    def _raise_any_error(self, command: str) -> None:
        if error := self._library.magpie_get_and_clear_error(self._handle):
            raise PeerError(f"MAGPIE failed on `{command}`: {error.decode().strip()}")


class HybridBoggle:
    """hybrid-boggle, whose `cpp_boggle` extension must be built for `python`. Its own word list is ENABLE2K."""

    def __init__(self, path: str | Path, python: str | Path = sys.executable) -> None:
        self._root = Path(path)
        self._python = python

    def totals(self, boards: Sequence[str]) -> Timed[int]:
        """Score boards of one size in the peer's own timed loop; the result is the sum of their scores.

        A board is its letters row by row, with `q` for the Qu face. An oblong one has its longer side across.
        The loop runs once, from cold caches, so give it tens of thousands of boards.
        """
        sizes = {rows * columns: f"{rows}{columns}" for rows in range(2, 6) for columns in (rows, min(rows + 1, 5))}
        cells = len(boards[0])
        for board in boards:  # the peer would score a bad board as -1 and carry on
            if cells not in sizes or not re.fullmatch(rf"[A-Za-z]{{{cells}}}", board):
                raise PeerError(f"boards must be letters a-z, all of one length in {list(sizes)}: {board!r}")
        with tempfile.NamedTemporaryFile("w") as file:
            print(*(board.lower() for board in boards), sep="\n", file=file, flush=True)
            options = ("--size", sizes[cells], "--input_file", file.name)
            output = _output_of(self._python, "-m", "boggle.perf", *options, cwd=self._root)
        # It prints the seconds to two places only; the rate is more precise.
        figures = _find(r"total_score=(\d+)\n.*s, (\S+) bds/sec", output)
        return Timed(len(boards) / float(figures[2]), int(figures[1]))


def _cgp(position: Position) -> str:
    board = re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(position["board"]))
    return f"{board} {position['rack']}/{position.get('opponent_rack', '')} 0/0 0"


def _find(pattern: str, output: str) -> re.Match[str]:
    if match := re.search(pattern, output):
        return match
    raise PeerError(f"expected {pattern!r} in the peer's output, which ends: {output[-500:]}")


def _output_of(*command: str | Path, cwd: Path | None = None) -> str:
    run = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    if run.returncode:
        raise PeerError(f"{command[0]} failed: {run.stderr.strip()}")
    return run.stdout


@contextmanager
def _captured_stdout() -> Iterator[IO[bytes]]:
    """Send descriptor 1 to a file: C code prints past `contextlib.redirect_stdout`."""
    saved = os.dup(1)
    with tempfile.TemporaryFile() as file:
        os.dup2(file.fileno(), 1)
        try:
            yield file
        finally:
            os.dup2(saved, 1)
            os.close(saved)

"""Solve a stream of boards. `POST /v1/boggle/batch` and `wordrack boggle solve` both run this."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any, Literal

import msgspec
import numpy as np
from msgspec import UNSET, UnsetType

from service.core import batches, decoding, limits
from service.core.boggle import grid
from service.core.boggle.rules import Rules
from service.core.boggle.solver import DETAILS, Detail, FoundWord, Solver
from service.core.errors import InputError
from service.core.kernels.boggle import batch as kernels
from service.core.lexicon.lexicon import Hidden, Lexicon

Layout = Literal["auto", "grids"]
_BOARDS_A_JOB = {"totals": 2048, "words": 256, "paths": 128}  # so that a job's output stays small


class BoardLine(msgspec.Struct, forbid_unknown_fields=True):
    board: grid.Board
    id: msgspec.Raw | UnsetType = UNSET


class AnswerLine(msgspec.Struct, kw_only=True):
    """`line` is the board's first line in the input. A bad board has an `error` in place of the rest."""

    line: int
    id: Any = UNSET
    count: int | UnsetType = UNSET
    score: int | UnsetType = UNSET
    words: list[FoundWord] | UnsetType = UNSET
    error: batches.Failure | UnsetType = UNSET


_read_line = decoding.body_reader(BoardLine, "line")
_ID = b',"id":'
_BOM = "\ufeff"
_JSON_OBJECT = re.compile(r'\ufeff?\s*\{[^":]*[":]')
_OVERSIZED = "#" * (limits.GRID_SIDE + 1) ** 2  # a bad board by itself, to stand in for a line past the limit


def _is_json(text: str) -> bool:
    """The first few lines vote, so that a damaged first line does not spoil the rest."""
    lines = list(islice(filter(str.strip, text.split("\n")), 3))
    return 2 * sum(bool(_JSON_OBJECT.match(line)) for line in lines) >= len(lines)


def _without_long_line(block: str, line: int) -> tuple[str, dict[int, InputError]]:
    """A block that starts at this line, and its errors by line."""
    first, end, rest = block.partition("\n")
    try:
        batches.check_line(first)
    except InputError as error:
        return _OVERSIZED + end + rest, {line: error}
    return block, {}


@dataclass
class Job:
    """Some boards, and the text that they lie in."""

    text: str
    codes: bytes
    boards: np.ndarray[Any, np.dtype[np.void]]
    echoes: bytes = b""
    errors: dict[int, InputError] = field(default_factory=dict)  # by line; such a board has no text


@dataclass
class Batch:
    lexicon: Lexicon
    rules: Rules
    hidden: Hidden
    detail: Detail = "words"
    plain_q: bool = False
    layout: Layout = "auto"
    failures: int = 0

    def jobs(self, blocks: Iterator[str | None]) -> Iterator[Job | None]:
        """Cut the input into jobs, passing on its pauses."""
        line, size = 1, _BOARDS_A_JOB[self.detail]
        for block in filter(None, blocks):
            if content := block.lstrip("\ufeff \t\n"):
                cut = self._json_jobs if _is_json(content) else self._text_jobs
                for job in cut(chain([block], blocks), line):
                    if job is None:
                        yield None
                        continue
                    for start in range(0, len(job.boards), size):
                        yield Job(job.text, job.codes, job.boards[start : start + size], job.echoes, job.errors)
                return
            line += block.count("\n")

    def counts(self, blocks: Iterator[str | None]) -> Iterator[int]:
        """How many boards each part of the input has, found without decoding any JSON."""
        first = next((block for block in blocks if block and block.strip("\ufeff \t\n")), "\n")
        texts = chain([first], filter(None, blocks))
        if _is_json(first.lstrip("\ufeff \t\n")):
            return (sum(map(bool, map(str.strip, text.split("\n")))) for text in texts)
        return (len(job.boards) for job in self._text_jobs(texts, 1) if job)

    def _text_jobs(self, blocks: Iterable[str | None], line: int) -> Iterator[Job | None]:
        waiting = ""  # the rows of a grid that may go on in the next block
        with self.lexicon.lend(Solver) as solver:
            solver.record["reader"]["plain_q"] = self.plain_q
            solver.record["after_board"] = solver.record["in_long_run"] = False
            for block in chain(blocks, [""]):
                if block is None:
                    yield None
                    continue
                kept, errors = _without_long_line(block, line + waiting.count("\n"))
                text = waiting + self.lexicon.language.fold(kept)
                codes, boards = solver.encode(text), np.empty(text.count("\n"), kernels.BOARD)
                count, used, line = kernels.cut(solver.box, codes, line, self.layout == "grids", not block, boards)
                waiting = text[used:]
                yield Job(text, codes, boards[:count], errors=errors)

    def _json_jobs(self, blocks: Iterable[str | None], line: int) -> Iterator[Job | None]:
        for block in blocks:
            yield None if block is None else self._json_job(block.split("\n"), line)
            line += (block or "").count("\n")

    def _json_job(self, lines: list[str], first: int) -> Job:
        language, texts, echoes, errors = self.lexicon.language, [], [], {}
        numbers = [number for number, line in enumerate(lines, first) if line.removeprefix(_BOM).strip()]
        for number in numbers:
            line = lines[number - first].removeprefix(_BOM)  # joined files have one each
            try:
                batches.check_line(lines[number - first])
                asked = _read_line(line)
                text, echoed = grid.as_text(asked.board, language), asked.id
            except InputError as error:
                text, echoed, errors[number] = "", batches.id_in(line), error
            texts.append(text)
            echoes.append(b"" if echoed is UNSET else _ID + echoed)
        boards = np.empty(len(numbers), kernels.BOARD)
        boards["line"] = numbers
        for prefix, parts in [("", texts), ("echo_", echoes)]:
            sizes = np.fromiter(map(len, parts), np.int64, len(numbers))  # type: ignore[call-overload]
            boards[prefix + "end"] = sizes.cumsum()
            boards[prefix + "start"] = boards[prefix + "end"] - sizes
        text = "".join(texts)
        with self.lexicon.lend(Solver) as solver:
            return Job(text, solver.encode(text), boards, b"".join(echoes), errors)

    def answers(self, job: Job) -> Iterator[bytes]:
        """A job's JSON Lines, in pieces that each take a short time."""
        with self.lexicon.lend(Solver) as solver:
            solver.use(self.rules, self.hidden)
            solver.record["reader"]["plain_q"] = self.plain_q
            done, out, detail = 0, solver.out, DETAILS[self.detail]
            while done < len(job.boards):
                reached, size = kernels.answer(solver.box, job.codes, job.echoes, job.boards, done, detail, out)
                piece = out.data[:size].tobytes()
                if solver.grid["problem"]:
                    piece += self._failure(job, reached, solver)
                    reached += 1
                elif reached == done:
                    out = np.empty(len(out) * 8, np.uint8)
                done = reached
                yield piece

    def _failure(self, job: Job, index: int, solver: Solver) -> bytes:
        self.failures += 1
        line, _, _, echo_start, echo_end = job.boards[index].item()
        echoed = job.echoes[echo_start:echo_end].removeprefix(_ID)
        error = job.errors.get(line) or grid.problem(solver.grid, job.text)
        return batches.failed(line, error, msgspec.Raw(echoed) if echoed else UNSET)

"""Batches over HTTP."""

import shutil
import tempfile
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from typing import IO

from flask import Response, request

from service.core import batches, limits
from service.core.errors import StorageError
from service.routes.workload import Caller

JSON_LINES = "application/x-ndjson"
# Output is sent once there is this much, or it has waited this long.
_PIECE_BYTES = 1 << 17
_PIECE_SECONDS = 0.05


def might_pass(body: IO[bytes], records: int) -> bool:
    """Whether the body has lines enough for more than that many records."""
    feeds = returns = 0
    while block := body.read(1 << 20):
        feeds, returns = feeds + block.count(b"\n"), returns + block.count(b"\r")
    return feeds + returns >= records


def _gather(pieces: Iterator[bytes]) -> bytes:
    gathered, deadline = bytearray(), time.monotonic() + _PIECE_SECONDS
    for piece in pieces:
        gathered += piece
        if len(gathered) >= _PIECE_BYTES or (gathered and time.monotonic() > deadline):
            break
    return bytes(gathered)


def _spool(body: IO[bytes]) -> None:
    """Take the whole body before answering, as most clients read nothing until they have written it all."""
    request.max_content_length = limits.BATCH_BYTES
    try:
        shutil.copyfileobj(request.stream, body, batches.BLOCK_BYTES)
        body.seek(0)
    except OSError as error:
        raise StorageError("cannot_write", f"The batch cannot be held on disk: {error.strerror}.") from error


def lines(answer: Callable[[IO[bytes], Caller], Generator[bytes, None, None]], lexicon: str | None = None) -> Response:
    """Stream what `answer` makes of the body."""
    caller = Caller()

    def stream() -> Generator[bytes, None, None]:
        with tempfile.SpooledTemporaryFile(1 << 20) as body:
            _spool(body)
            with caller.admitted(), closing(answer(body, caller)) as pieces:
                piece = caller.wait_for(_gather, pieces)
                yield b""
                while piece:
                    yield piece
                    piece = caller.wait_for(_gather, pieces)

    pieces = stream()
    next(pieces)  # up to the first piece, so that a fault in the request as a whole still gets its status
    return Response(pieces, content_type=JSON_LINES, headers={"Wordrack-Lexicon": lexicon} if lexicon else None)

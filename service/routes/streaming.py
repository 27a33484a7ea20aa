"""Batches over HTTP, and keeping long work off the event loop."""

import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from typing import IO, Any, TypeVar

import gevent
from flask import Response, request

from service.core import batches, limits

Result = TypeVar("Result")
JSON_LINES = "application/x-ndjson"
# Output is sent once there is this much, or it has waited this long.
_PIECE_BYTES = 1 << 17
_PIECE_SECONDS = 0.05


def aside(work: Callable[..., Result], *arguments: Any) -> Result:
    """Do long work on another thread, while this worker goes on answering others."""

    def attempt() -> tuple[Any, Exception | None]:  # gevent would log an exception as a crash
        try:
            return work(*arguments), None
        except Exception as error:
            return None, error

    result, error = gevent.get_hub().threadpool.apply(attempt)
    if error:
        raise error
    return result  # type: ignore[no-any-return]


def spool() -> IO[bytes]:
    """The whole body, on disk if it is large. Most clients read nothing until they have written it all."""
    request.max_content_length = limits.BATCH_BYTES
    body = tempfile.SpooledTemporaryFile(1 << 20)  # noqa: SIM115 - the response closes it
    shutil.copyfileobj(request.stream, body, batches.BLOCK_BYTES)
    body.seek(0)
    return body


def might_pass(body: IO[bytes], records: int) -> bool:
    """Whether the body has lines enough for more than that many records."""
    feeds = returns = 0
    while block := body.read(1 << 20):
        feeds, returns = feeds + block.count(b"\n"), returns + block.count(b"\r")
    body.seek(0)
    return feeds + returns >= records


def lines(pieces: Iterator[bytes], body: IO[bytes], lexicon: str | None = None) -> Response:
    """Stream the pieces. The first is made now, so that a fault in the request as a whole still gets its status."""

    def gather() -> bytes:
        gathered, deadline = b"", time.monotonic() + _PIECE_SECONDS
        for piece in pieces:
            gathered += piece
            if len(gathered) >= _PIECE_BYTES or (gathered and time.monotonic() > deadline):
                break
        return gathered

    def stream(piece: bytes) -> Iterator[bytes]:
        while piece:
            yield piece
            piece = aside(gather)

    response = Response(stream(aside(gather)), content_type=JSON_LINES)
    response.call_on_close(body.close)
    if lexicon:
        response.headers["Wordrack-Lexicon"] = lexicon
    return response

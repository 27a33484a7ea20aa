"""Batches over HTTP."""

import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from typing import IO, Any, NamedTuple

from flask import Request, Response

from wordrack.core import limits
from wordrack.core.budget import Budget
from wordrack.web import bodies, compression, responses, workload

JSON_LINES = "application/x-ndjson"
TEXT = "text/plain; charset=utf-8"
CSV = "text/csv; charset=utf-8"
Pieces = Generator[bytes, None, None]
# Output is sent once there is this much, or it has waited this long.
_GATHER_BYTES = 1 << 17
_GATHER_SECONDS = 0.05


def wants_text(environ: dict[str, Any]) -> bool:
    """Generated clients know no other type for an answer that is not JSON."""
    return environ.get("HTTP_ACCEPT") == "text/plain"


def _gather(pieces: Iterator[bytes]) -> bytes:
    gathered, size, deadline = [], 0, time.monotonic() + _GATHER_SECONDS
    for piece in pieces:
        gathered.append(piece)
        size += len(piece)
        if size >= _GATHER_BYTES or (size and time.monotonic() > deadline):
            break
    return b"".join(gathered)


class Batch(NamedTuple):
    """What a handler returns to have a long body answered in pieces."""

    answer: Callable[[IO[bytes]], Pieces]
    lexicon: str | None = None
    content_type: str = JSON_LINES


def respond(batch: Batch, request: Request) -> Response:
    """Work goes on only as fast as the client reads."""
    environ, allowed = request.environ, Budget()
    packer = compression.Gzip() if compression.wants_gzip(environ) else None
    is_local = compression.is_local(environ)

    def produce(pieces: Pieces, stored: bool) -> tuple[bytes, bool]:
        piece = _gather(pieces)
        return packer.pack(piece, last=not piece, stored=stored) if packer else piece, not piece

    def stream() -> Pieces:
        spool = bodies.spooled(request, limits.BATCH_BYTES)
        with spool as body, workload.BATCHES.share(1), closing(batch.answer(body)) as pieces:
            began, sending = time.monotonic(), 0.0
            piece, last = workload.wait_for(partial(produce, pieces, False), environ, allowed)
            yield b""
            while not last:
                made = time.monotonic()
                yield from responses.in_pieces(piece)
                sending += time.monotonic() - made
                # On one machine, compressing only costs time. A client at the far end of a tunnel falls behind.
                stored = is_local and sending < (time.monotonic() - began) / 2
                piece, last = workload.wait_for(partial(produce, pieces, stored), environ, allowed)
            yield piece

    headers = [responses.VARY, *([("Wordrack-Lexicon", batch.lexicon)] if batch.lexicon else [])]
    headers += [("Content-Encoding", "gzip")] if packer else []
    as_text = batch.content_type == JSON_LINES and wants_text(environ)
    return Response(responses.primed(stream()), 200, headers, content_type=TEXT if as_text else batch.content_type)

"""Turn encoded answers into responses: cached, compressed, and sent in pieces if they are large."""

from collections.abc import Generator, Iterator
from typing import Any

import xxhash
from flask import Response
from werkzeug.http import parse_etags

from wordrack.settings import Settings
from wordrack.web.application import Answer
from wordrack.web.compression import Gzip, wants_gzip
from wordrack.web.connection import CLIENT
from wordrack.web.waiting import PIECE, give_way
from wordrack.web.workload import ANSWERS

Headers = list[tuple[str, str]]
JSON = "application/json"
VARY = "Vary", "Accept-Encoding, Origin"
_WORTH_COMPRESSING = 2048


def in_pieces(data: bytes) -> Iterator[bytes]:
    return (data[start : start + PIECE] for start in range(0, len(data), PIECE))


def primed(pieces: Generator[bytes, None, None]) -> Generator[bytes, None, None]:
    """Run a stream up to its first piece, which is empty, so that a fault before that still gets its status."""
    next(pieces)
    return pieces


def _send(body: bytes, packer: Gzip | None, on_loop: bool) -> Generator[bytes, None, None]:
    with ANSWERS.share() as take:
        take(len(body))
        yield b""
        for piece in in_pieces(body):
            yield packer.pack(piece, last=False) if packer else piece
            if on_loop:
                give_way()  # a fast reader never makes a write wait
        if packer:
            yield packer.pack(b"", last=True)


def tag_of(body: bytes, version: str) -> str:
    """It changes with the lexicon's version, and with the answer."""
    return f"{version}-{xxhash.xxh3_64_hexdigest(body)}"


def cache_control(settings: Settings) -> tuple[str, str]:
    audience = "private" if settings.api_keys else "public"
    return "Cache-Control", f"{audience}, max-age={settings.cache_seconds}, must-revalidate"


def respond(environ: dict[str, Any], body: bytes, headers: Headers, tag: str | None = None) -> Response:
    if tag:
        headers = [*headers, ("ETag", f'W/"{tag}"')]
        if "HTTP_IF_NONE_MATCH" in environ and parse_etags(environ["HTTP_IF_NONE_MATCH"]).contains_weak(tag):
            return Response(None, 304, headers)
    packer = Gzip() if len(body) >= _WORTH_COMPRESSING and wants_gzip(environ) else None
    headers = [*headers, ("Content-Encoding", "gzip")] if packer else headers
    if len(body) <= PIECE:
        return Answer(packer.pack(body, last=True) if packer else body, headers)
    return Response(
        primed(_send(body, packer, CLIENT in environ)),
        200,
        headers if packer else [*headers, ("Content-Length", str(len(body)))],
    )

"""gzip, for the clients that accept it."""

import struct
from functools import lru_cache
from typing import Any

from isal import isal_zlib
from werkzeug.http import parse_accept_header

_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"  # deflate, with no name, date or system
_STORED_BYTES = 0xFFFF  # the most in one block
_FROM_A_PROXY = ("HTTP_FORWARDED", "HTTP_VIA", "HTTP_X_FORWARDED_FOR", "HTTP_X_REAL_IP", "HTTP_X_REQUEST_ID")


def wants_gzip(environ: dict[str, Any]) -> bool:
    return _accepts_gzip(environ.get("HTTP_ACCEPT_ENCODING", "")[:200])


@lru_cache(maxsize=64)
def _accepts_gzip(header: str) -> bool:
    return parse_accept_header(header)["gzip"] > 0


def is_local(environ: dict[str, Any]) -> bool:
    """Whether the client seems to be on this machine. An nginx that adds no header shows itself by HTTP/1.0."""
    is_direct = environ.get("SERVER_PROTOCOL") == "HTTP/1.1" and environ.keys().isdisjoint(_FROM_A_PROXY)
    return is_direct and environ.get("REMOTE_ADDR") in ("127.0.0.1", "::1", "::ffff:127.0.0.1")


class Gzip:
    """One stream, in pieces. Each is flushed, so that the client can read all that it has been sent."""

    def __init__(self) -> None:
        self._header, self._checksum, self._size = _HEADER, 0, 0
        self._deflater: Any = None

    def pack(self, piece: bytes, *, last: bool, stored: bool = False) -> bytes:
        """A `stored` piece goes as it is, in blocks that say so."""
        blocks = self._stored(piece) if stored and not last else self._deflated(piece, last)
        self._checksum, self._size = isal_zlib.crc32(piece, self._checksum), self._size + len(piece)
        header, self._header = self._header, b""
        return b"".join([header, *blocks, struct.pack("<II", self._checksum, self._size % 2**32) * last])

    def _deflated(self, piece: bytes, last: bool) -> list[Any]:
        """By ISA-L, which is several times as quick as zlib."""
        deflater = self._deflater = self._deflater or isal_zlib.compressobj(1, wbits=-15)
        return [deflater.compress(piece), deflater.flush(isal_zlib.Z_FINISH if last else isal_zlib.Z_SYNC_FLUSH)]

    def _stored(self, piece: bytes) -> list[Any]:
        self._deflater = None  # it would point back to text that is no longer the last sent
        blocks = (memoryview(piece)[start : start + _STORED_BYTES] for start in range(0, len(piece), _STORED_BYTES))
        return [part for block in blocks for part in (struct.pack("<xHH", len(block), len(block) ^ 0xFFFF), block)]

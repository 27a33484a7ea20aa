"""What all batches share: reading a stream as lines in bounded memory, and the line that reports a bad record."""

import codecs
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate

import msgspec

from service.core import files, limits
from service.core.errors import InputError, WordrackError, quote

Read = Callable[[int], bytes]  # up to that many bytes; none at the end
BLOCK_BYTES = 1 << 16
_SURROGATE = re.compile("[\ud800-\udfff]")  # some encodings can spell these, and JSON cannot hold them


class Failure(msgspec.Struct):
    code: str
    detail: str
    field: str | None


class FailedLine(msgspec.Struct, kw_only=True):
    line: int
    id: msgspec.Raw | msgspec.UnsetType = msgspec.UNSET
    error: Failure


def failed(line: int, error: WordrackError, echoed: msgspec.Raw | msgspec.UnsetType = msgspec.UNSET) -> bytes:
    failure = Failure(error.code, error.detail, error.field)
    return msgspec.json.encode(FailedLine(line=line, id=echoed, error=failure)) + b"\n"


class _Identified(msgspec.Struct):
    id: msgspec.Raw | msgspec.UnsetType = msgspec.UNSET


def id_in(line: str) -> msgspec.Raw | msgspec.UnsetType:
    """The id of a JSON line that is faulty in some other way, if it can be had."""
    try:
        return msgspec.json.decode(line, type=_Identified).id
    except (msgspec.MsgspecError, RecursionError):
        return msgspec.UNSET


def check_line(line: str) -> None:
    if len(line) > limits.LINE_CHARACTERS:
        raise InputError("over_limit", f"The line is longer than the limit of {limits.LINE_CHARACTERS:,} characters.")


def check_count(counts: Iterable[int], limit: int, noun: str) -> None:
    """Refuse a batch as soon as its parts add up to more than the limit."""
    if any(total > limit for total in accumulate(counts)):
        raise InputError("over_limit", f"The batch has more than {limit:,} {noun}, which is the limit. Split it up.")


def _decoder(head: bytes, encoding: str | None) -> Callable[[bytes], str]:
    """Decodes a stream piece by piece; an empty piece is its end."""
    name = encoding or json.detect_encoding(head)
    try:
        files.check_encoding(name)
        decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(name)("replace"), translate=True)
    except (LookupError, ValueError) as error:
        raise InputError("bad_encoding", f"There is no encoding {quote(name)}.", "encoding") from error

    def decode(data: bytes) -> str:
        try:
            text = decoder.decode(data, final=not data)
        except UnicodeError as error:  # such as utf-16 with no byte-order mark
            detail = f"The text cannot be read as {quote(name)}: {error}."
            raise InputError("bad_encoding", detail, "encoding") from error
        return text if text.isascii() else _SURROGATE.sub("\ufffd", text)

    return decode


def blocks(read: Read, encoding: str | None = None, ready: Callable[[], bool] = lambda: True) -> Iterator[str | None]:
    """Text in blocks of whole lines, each ending in a line feed. None means that `ready` said the next read will wait.

    Of a line past the limit only enough is kept for `check_line` to refuse it. Such a line is the first of its block.
    """
    data = read(BLOCK_BYTES)
    decode, rest = _decoder(data, encoding), ""
    while data:
        lines, end, rest = (rest + decode(data)).rpartition("\n")
        rest = rest[: limits.LINE_CHARACTERS + 1]
        if end:
            yield lines + end
        if not ready():
            yield None
        data = read(BLOCK_BYTES)
    if rest := rest + decode(b""):
        yield rest.removesuffix("\n") + "\n"

"""Files that are replaced whole or not at all, and text as people save it."""

import codecs
import gzip
import math
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from service.core.errors import InputError, StorageError, quote

_WITH_NULS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be"]  # UTF-16 may come without its byte-order mark
_NOT_FOR_FILES = ("idna", "punycode", "raw-unicode-escape", "unicode-escape")  # some take quadratic time


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write a file that takes the place of `path` only once it is whole and on disk. Hold a lock around this."""
    draft = path.with_name(f".{path.name}.draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise StorageError("cannot_write", f"Cannot write {path.name}: {error.strerror}.") from error
    finally:
        if draft.exists():
            draft.unlink()


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other processes and threads out of the work that the lock file at `path` stands for."""
    import filelock  # slow to import, and only builds need it

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(path).acquire()
    except OSError as error:
        raise StorageError("cannot_write", f"Cannot write to WORDRACK_HOME: {error.strerror}.") from error
    with lock:
        yield


def check_encoding(name: str) -> None:
    """Raise LookupError or ValueError unless it is one that text files are saved in."""
    "a".encode(name)
    if codecs.lookup(name).name in _NOT_FOR_FILES:
        raise LookupError("it is not an encoding that files are saved in")


def _decode_as(data: bytes, encoding: str) -> str:
    check_encoding(encoding)
    text = data.decode(encoding)
    text.encode()  # UTF-7 can spell half of a surrogate pair, which nothing else can hold
    return text.removeprefix("\ufeff")


def decode(data: bytes, code_page: str, encoding: str | None = None) -> tuple[str, str]:
    """A saved file's text, and the encoding that it was read in. It may be compressed with gzip."""
    import charset_normalizer

    try:
        data = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
        if encoding:
            return _decode_as(data, encoding), encoding
    except (OSError, EOFError, zlib.error) as error:
        raise InputError("bad_file", f"The gzip file is damaged: {error}.") from error
    except (LookupError, ValueError) as error:
        raise InputError("bad_encoding", f"The file cannot be read as {quote(encoding or '')}: {error}.") from error
    # The library favours what looks like prose, which no word list does: it reads a short French one as Czech, or as
    # Chinese in UTF-16. Shown a one-byte sample, it takes the first candidate that can decode the whole file.
    candidates, sample = (_WITH_NULS, 512) if b"\0" in data else (["utf_8", "utf_16", code_page], 1)
    best = charset_normalizer.from_bytes(data, 1, sample, threshold=math.inf, cp_isolation=candidates).best()
    if best is None:
        raise InputError("bad_encoding", f"The file is not UTF-8, UTF-16 or {code_page} text. Name its encoding.")
    return str(best), best.encoding.replace("_", "-")

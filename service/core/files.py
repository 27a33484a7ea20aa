"""Files that are replaced whole or not at all, and text as people save it."""

import gzip
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from service.core.errors import InputError, StorageError, quote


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


def decode(data: bytes, code_page: str, encoding: str | None = None) -> tuple[str, str]:
    """A saved file's text, and the encoding that it was read in. It may be compressed with gzip."""
    import charset_normalizer

    try:
        data = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
        if encoding:
            return data.decode(encoding).removeprefix("\ufeff"), encoding
    except (OSError, EOFError, zlib.error) as error:
        raise InputError("bad_file", f"The gzip file is damaged: {error}.") from error
    except (LookupError, UnicodeError) as error:
        raise InputError("bad_encoding", f"The file cannot be read as {quote(encoding or '')}: {error}.") from error
    # Left to guess freely, the library reads a short French list as Czech; and no word list looks like prose to it.
    candidates = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", code_page]
    best = charset_normalizer.from_bytes(data, cp_isolation=candidates, threshold=1.0).best()
    if best is None:
        raise InputError("bad_encoding", f"The file is not UTF-8, UTF-16 or {code_page} text. Name its encoding.")
    return str(best), best.encoding.replace("_", "-")

"""The lexicons in a home folder: opening them, adding them, and rebuilding their tables when need be.

`lexicons/NAME.json.gz` is the user's data. `tables/NAME.VERSION.tables` is derived from it, and VERSION is a hash
of everything that went in. A build writes the tables first and then replaces the source in one step, so a
reader finds the old lexicon or the new one, whole, whenever the build is stopped. A shipped lexicon's
source is its word list in `data/`.
"""

import logging
import os
import re
import threading
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
import xxhash

from wordrack.core import budget, codes
from wordrack.core.errors import InputError, StorageError, WordrackError, quote
from wordrack.core.lexicon import builder
from wordrack.core.lexicon import language as languages
from wordrack.core.lexicon import source as sources
from wordrack.core.lexicon.build import build
from wordrack.core.lexicon.language import Language
from wordrack.core.lexicon.lexicon import Lexicon
from wordrack.core.lexicon.source import ON_DEMAND, SHIPPED, About, Source
from wordrack.core.storage import files, paths, tablefile

TABLES_FORMAT = 7  # raise it with any change to what `build` makes that is not a change in `codes`
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}")
_SUFFIX = ".json.gz"
_AS_SHIPPED = "shipped"  # the stamp of a word list in data/, which never changes
log = logging.getLogger("wordrack")


class _Open(NamedTuple):
    lexicon: Lexicon
    source: object  # its stamp
    tables: str
    tables_stamp: object

    def is_sound(self) -> bool:
        """Reading a mapped file that has been cut short kills the process. One that has been deleted does no harm."""
        return paths.stamp(self.tables) in (self.tables_stamp, None)


class Summary(NamedTuple):
    words: int
    version: str


class Store:
    """Names match in either case. `failing` has the lexicons that could not be opened when they were last asked for."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self._folder = str(home / "lexicons")
        self._open: dict[str, _Open] = {}
        self.failing: set[str] = set()
        self._summaries: dict[str, Summary] = {}
        self._opening: dict[str, Future[_Open]] = {}
        self._opening_lock = threading.Lock()

    def names(self) -> list[str]:
        installed = self.installed()
        return installed + [name for name in ON_DEMAND if name not in installed]

    def installed(self) -> list[str]:
        """The lexicons that a server opens as it starts: all but those on demand."""
        stored = (path.name.removesuffix(_SUFFIX) for path in Path(self._folder).glob(f"*{_SUFFIX}"))
        return [SHIPPED, *sorted(name for name in stored if _NAME.fullmatch(name) and name == name.lower() != SHIPPED)]

    def is_on_demand(self, key: str) -> bool:
        return key in ON_DEMAND and self._stamp(key) == _AS_SHIPPED

    def summary(self, key: str) -> Summary:
        """Of a lexicon on demand, without building it. It is an error if that is needed and cannot be done."""
        if key not in self._summaries:
            with budget.uncounted():
                stored = _read(key, ON_DEMAND[key])
                self._summaries[key] = Summary(sources.count_shipped(ON_DEMAND[key], stored), _version(stored))
        summary = self._summaries[key]
        if not self._tables(key, f"{summary.version}.tables").exists():
            self._check_writable(key)
        return summary

    def _check_writable(self, key: str) -> None:
        nearest = next(filter(os.path.exists, self._tables(key, "lock").parents))
        if not os.access(nearest, os.W_OK):
            detail = (
                f"Lexicon {key} is built at its first use, but WORDRACK_HOME is read-only. "
                f"Run `wordrack prepare {key}` while it can be written."
            )
            raise StorageError("cannot_write", detail, "lexicon")

    def version(self, name: str) -> str:
        """Of a lexicon that was just used, without another look at the disk."""
        known = self._open.get(name.lower())
        return known.lexicon.version if known else ""

    def get(self, name: str) -> Lexicon:
        """The lexicon as it now stands on disk."""
        key = name.lower()
        stamp = self._stamp(key)
        if stamp is None:
            self._forget(key)
            raise self._unknown(name)
        known = self._open.get(key)
        if known is None or known.source != stamp or not known.is_sound():
            if budget.is_request() and self.is_on_demand(key):
                return budget.result_of(self._open_aside(key)).lexicon
            with budget.uncounted():
                known = self._reopen(key, stamp)
        return known.lexicon

    def _open_aside(self, key: str) -> Future[_Open]:
        """Open a lexicon on a thread of its own, once for all the requests that want it."""
        with self._opening_lock:
            if (opening := self._opening.get(key)) is None:
                pool = ThreadPoolExecutor(1)
                opening = self._opening[key] = pool.submit(self._reopen, key, _AS_SHIPPED, in_subprocess=True)
                opening.add_done_callback(lambda _: self._opening.pop(key))
                pool.shutdown(wait=False)
            return opening

    def _forget(self, key: str) -> None:
        self._open.pop(key, None)
        self.failing.discard(key)

    def _reopen(self, key: str, stamp: object, in_subprocess: bool = False) -> _Open:
        self._forget(key)
        try:
            lexicon = self._load(key, in_subprocess)
        except WordrackError:
            if not self.is_on_demand(key):  # a health check tries the failing ones again, and must start no build
                self.failing.add(key)
            raise
        tables = str(self._tables(key, f"{lexicon.version}.tables"))
        known = self._open[key] = _Open(lexicon, stamp, tables, paths.stamp(tables))
        return known

    def tidy(self) -> None:
        """Give back the memory of idle searches, and of lexicons that have been replaced or removed."""
        for key, known in [*self._open.items()]:
            known.lexicon.drop_scratch()
            if known.source != self._stamp(key):
                self._forget(key)

    def add(
        self,
        name: str,
        words: Iterable[str],
        language: str | Language = "english",
        definitions: dict[str, str] | None = None,
    ) -> Lexicon:
        """Build a lexicon, replacing any of that name. What tiles cannot spell is left out."""
        check_name(name)
        if isinstance(language, str):
            language = languages.load(language, self.home)
        source = sources.gather(name, words, language, definitions or {})
        key, stored = name.lower(), sources.encode(source)
        with files.locked(self._tables(key, "lock")):
            version = self._compile(key, source, _version(stored))
            with files.replacing(self._own_source(key)) as file:
                file.write(stored)
            self._sweep(key, version)
        return self.get(name)

    def remove(self, name: str) -> None:
        """Delete a lexicon, even a damaged one, and its tables. Any shipped one that it hid is back."""
        key = name.lower()
        if self._stamp(key) == _AS_SHIPPED:
            raise InputError("bad_name", f"{key} ships with wordrack, and cannot be removed.", "name")
        if self._stamp(key) is None:
            raise self._unknown(name)
        with files.locked(self._tables(key, "lock")):
            self._own_source(key).unlink(missing_ok=True)
            self._sweep(key, version=None)
            self._tables(key, "lock").unlink(missing_ok=True)

    def _unknown(self, name: str) -> InputError:
        detail = f"There is no lexicon {quote(name)}. Known: {', '.join(self.names())}."
        return InputError("unknown_lexicon", detail, "lexicon")

    def source(self, name: str) -> Source:
        key = self.get(name).name.lower()
        path = self._source(key)
        return sources.decode(key, path, _read(key, path))

    def _own_source(self, key: str) -> Path:
        return Path(self._folder, key + _SUFFIX)

    def _source(self, key: str) -> Path:
        if self._stamp(key) == _AS_SHIPPED:
            return ON_DEMAND.get(key, sources.SHIPPED_WORDS)
        return self._own_source(key)

    def _tables(self, key: str, ending: str) -> Path:
        return self.home / "tables" / f"{key}.{ending}"

    def _stamp(self, key: str) -> object:
        """Something that changes when the lexicon is rebuilt, or None if there is no such lexicon."""
        if key == SHIPPED:
            return _AS_SHIPPED
        own = paths.stamp(f"{self._folder}/{key}{_SUFFIX}") if _NAME.fullmatch(key) else None
        return own or (_AS_SHIPPED if key in ON_DEMAND else None)

    def _load(self, key: str, in_subprocess: bool) -> Lexicon:
        if lexicon := self._mapped(key):
            return lexicon
        if self.is_on_demand(key):
            self._check_writable(key)
        if in_subprocess:
            return self._load_from_builder(key)
        with files.locked(self._tables(key, "lock")):
            path = self._source(key)  # again, as the lock's last holder may have replaced it
            stored = _read(key, path)
            version = _version(stored)
            while (lexicon := self._map(key, version)) is None:
                self._sweep(key, self._compile(key, sources.decode(key, path, stored), version))
            return lexicon

    def _load_from_builder(self, key: str) -> Lexicon:
        with files.locked(self.home / "tables" / ".builder.lock"):  # one at a time, for the memory that each takes
            if lexicon := self._mapped(key):
                return lexicon
            log.info("Building the tables of lexicon %s", key)
            builder.run(self.home, key)
        if lexicon := self._mapped(key):
            return lexicon
        detail = f"The new tables of lexicon {key} are not for this server. If wordrack was upgraded, restart it."
        raise StorageError("cannot_build", detail, "lexicon")

    def _mapped(self, key: str) -> Lexicon | None:
        return self._map(key, _version(_read(key, self._source(key))))

    def _map(self, key: str, version: str) -> Lexicon | None:
        tables = tablefile.read(self._tables(key, f"{version}.tables"), version)
        if tables is None:
            return None
        about = msgspec.json.decode(tables["about"].data, type=About)
        return Lexicon(about.name, self._language(about), tables, version)

    def _language(self, about: About) -> Language:
        if about.own_language:
            return Language(about.language, about.own_language)
        return languages.load(about.language)

    def _compile(self, key: str, source: Source, version: str) -> str:
        log.info("Building the tables of lexicon %s (%s words)", source.about.name, f"{len(source.words):,}")
        about = {"about": np.frombuffer(msgspec.json.encode(source.about), np.uint8)}
        tables = about | build(source, self._language(source.about))
        tablefile.write(self._tables(key, f"{version}.tables"), version, tables)
        return version

    def _sweep(self, key: str, version: str | None) -> None:
        """Delete the tables of other versions. Processes that have them mapped keep them until they let go."""
        current = self._tables(key, f"{version}.tables")
        for path in [*current.parent.glob(f"{key}.*.tables"), *current.parent.glob(f".{key}.*.draft")]:
            if path != current:
                path.unlink(missing_ok=True)


def unstored(words: Iterable[str], language: Language) -> Lexicon:
    """A lexicon that lives only in this process."""
    return Lexicon("", language, build(sources.gather("", words, language, {}), language), "")


def check_name(name: str) -> None:
    if name.lower() == SHIPPED:
        detail = f"{SHIPPED} ships with wordrack. Choose another name, and set WORDRACK_LEXICON to make it the default."
        raise InputError("bad_name", detail, "name")
    if not _NAME.fullmatch(name):
        detail = f"{quote(name)} cannot name a lexicon. Use up to 64 letters, digits, hyphens and underscores."
        raise InputError("bad_name", detail, "name")


def _read(key: str, path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        detail = f"The file of lexicon {key} cannot be read: {error.strerror}."
        raise StorageError("damaged_lexicon", detail, "lexicon") from error


def _version(stored: bytes) -> str:
    digest = xxhash.xxh3_64(f"{TABLES_FORMAT} {codes.constants()}".encode())
    for path in [*sorted(languages.shipped().values()), *sources.vocabularies("english").values()]:
        digest.update(path.read_bytes())
    digest.update(stored)
    return digest.hexdigest()

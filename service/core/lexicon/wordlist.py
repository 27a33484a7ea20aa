"""Read a word list as people really have them, and report what became of each entry."""

import re
from collections.abc import Iterator
from typing import Literal

import msgspec

from service.core import files
from service.core.errors import InputError, quote
from service.core.lexicon.language import Language

Format = Literal["words", "definitions"]
SEVERAL_WORDS = "a line of several words"

_LINE_END = re.compile(r"\r\n|[\r\n]")
_COMMENT = ("#", "//", ";;")
_COMMAS = re.compile(r"[,;|\t]")
_QUOTES = {'""', "''", "“”", "‘’", "«»", "„“"}
_QUOTED_CELL = re.compile(r'(?<=[\t,;])"(?:[^"\t]|""){0,2000}+"(?=\r?$)', re.MULTILINE)  # last on its line
_HEADING = re.compile(r"\W*words?\W+(definition|meaning)s?\W*", re.IGNORECASE)


class Tally(msgspec.Struct):
    count: int = 0
    example: str | None = None  # the first
    line: int | None = None

    def add(self, example: str, line: int) -> None:
        if not self.count:
            self.example, self.line = example[:80], line
        self.count += 1


class Report(msgspec.Struct):
    encoding: str
    kept: Tally = msgspec.field(default_factory=Tally)
    skipped: Tally = msgspec.field(default_factory=Tally)
    repeated: Tally = msgspec.field(default_factory=Tally)
    reasons: dict[str, Tally] = {}  # for skipping


class WordList:
    """`words` are folded and in the file's order; `repeats` names each word that came again, once."""

    def __init__(self, language: Language, encoding: str) -> None:
        self.language = language
        self.words: dict[str, None] = {}
        self.definitions: dict[str, str] = {}
        self.repeats: dict[str, None] = {}
        self.report = Report(encoding)

    def add(self, entry: str, line: int, definition: str = "") -> None:
        word = self.language.fold(_unquote(entry))
        if fault := self.language.fault(word):
            self.skip(entry, line, fault)
            return
        (self.report.repeated if word in self.words else self.report.kept).add(entry, line)
        (self.repeats if word in self.words else self.words)[word] = None
        if any(map(str.isalpha, definition)):  # a column of numbers defines nothing
            senses = self.definitions.get(word, "").splitlines()
            self.definitions[word] = "\n".join(dict.fromkeys([*senses, definition]))

    def skip(self, entry: str, line: int, reason: str) -> None:
        self.report.skipped.add(entry, line)
        self.report.reasons.setdefault(reason, Tally()).add(entry, line)


def read(data: bytes, language: Language, encoding: str | None = None, layout: Format | None = None) -> WordList:
    text, encoding = files.decode(data, language.definition.code_page, encoding)
    if text.lstrip()[:2] in ('["', "['", "[\n", "[\r", "[ "):  # a JSON array
        text = text.replace("[", " ", 1).rstrip().removesuffix("]")
    lines = _LINE_END.split(_QUOTED_CELL.sub(_on_one_line, text))
    layout = layout or _tell_layout(lines)
    found = WordList(language, encoding)
    for number, line in _content(lines):
        if line.isalpha():
            found.add(line, number)
        elif layout == "definitions" or (layout is None and "\t" in line):
            _add_defined(found, line, number)
        elif layout is None and _has_phrase(line):
            found.skip(line, number, SEVERAL_WORDS)
        else:
            for entry in _entries(line):
                found.add(entry, number)
    return found


def _on_one_line(cell: re.Match[str]) -> str:
    """A spreadsheet's cell may hold line ends. They move to after it, so that later lines keep their numbers."""
    return _LINE_END.sub(" ", cell[0]) + "\n" * len(_LINE_END.findall(cell[0]))


def explain_emptiness(found: WordList) -> str:
    why = "".join(
        f" Line {tally.line}, {quote(tally.example or '')}, is {reason}."
        for reason, tally in found.report.reasons.items()
    )
    return f"The file, read as {found.report.encoding}, has no words that {found.language.name} tiles can spell.{why}"


def _content(lines: list[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(map(str.strip, lines), 1):
        if line.isalpha() or (
            line.strip(',;|" \t\x1a') and not line.startswith(_COMMENT) and not _HEADING.fullmatch(line)
        ):
            yield number, line


def _unquote(entry: str) -> str:
    return entry[1:-1].strip() if entry[:1] + entry[-1:] in _QUOTES and len(entry) > 1 else entry


def _has_phrase(line: str) -> bool:
    return any(len(_unquote(cell.strip()).split()) > 1 for cell in _COMMAS.split(line))


def _entries(line: str) -> Iterator[str]:
    """A quoted phrase is one entry, so that it is skipped whole."""
    return (match[0] for match in re.finditer(r'"[^"]*"(?![^\s,;|])|[^\s,;|]+', line))


def _tell_layout(lines: list[str]) -> Format | None:
    """`words` for a list that is all on one line. None if each line can speak for itself."""
    total, several, example = 0, 0, (0, "")
    for number, line in _content(lines):
        total += 1
        if not line.isalpha() and _has_phrase(line.partition("\t")[0]):
            several, example = several + 1, example if several else (number, line)
    if total == 1:
        [(_, line)] = _content(lines)
        is_defined = line.count("\t") == 1 and not several
        return None if is_defined or (_COMMAS.search(line) and "\t" not in line) else "words"
    if several * 2 > total:
        detail = (
            f"Most lines hold several words, as line {example[0]} does: {quote(example[1])}. "
            "Add --format words if they are all words, or --format definitions if the first is defined by the rest."
        )
        raise InputError("ambiguous_format", detail, "format")
    return None


def _add_defined(found: WordList, line: str, number: int) -> None:
    if "\t" in line:
        entry, definition = line.split("\t", 1)
    else:
        entry = next(_entries(line))
        definition = line[line.index(entry) + len(entry) :].lstrip(" ,;|:-=")
    if _has_phrase(entry):
        found.skip(line, number, SEVERAL_WORDS)
    else:
        found.add(entry.strip().removesuffix(":"), number, _unquote(" ".join(definition.split())).replace('""', '"'))

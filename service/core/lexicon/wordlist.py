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
_HEADING = re.compile(r"\W*words?\W+(definition|meaning)s?\W*", re.IGNORECASE)
_COMMAS = re.compile(r"[,;|\t]")
_QUOTES = {'""', "''", "“”", "‘’", "«»", "„“"}
_ENTRY = re.compile(r'"[^"]*"(?![^\s,;|])|[^\s,;|]+')  # a quoted phrase is one, so that it is skipped whole
_QUOTED_CELL = re.compile(r'(?<=[\t,;])"(?:[^"\t]|""){0,2000}+"(?=\r?$)', re.MULTILINE)  # last on its line
_JSON_ARRAY = re.compile(r"""\s*\[["'\s]""")
_JSON_ESCAPE = re.compile(r"\\u([0-9a-c][0-9a-f]{3})", re.IGNORECASE)

# Where no format is given: is a word a line the rule, or several between commas?
_Layout = Format | Literal["lines", "commas"]
_Line = tuple[int, str]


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
        tally, seen = (self.report.repeated, self.repeats) if word in self.words else (self.report.kept, self.words)
        tally.add(entry, line)
        seen[word] = None
        if any(map(str.isalpha, definition)):  # a column of numbers defines nothing
            senses = self.definitions.get(word, "").splitlines()
            self.definitions[word] = "\n".join(dict.fromkeys([*senses, definition]))

    def skip(self, entry: str, line: int, reason: str) -> None:
        self.report.skipped.add(entry, line)
        self.report.reasons.setdefault(reason, Tally()).add(entry, line)


def read(data: bytes, language: Language, encoding: str | None = None, layout: Format | None = None) -> WordList:
    text, encoding = files.decode(data, language.definition.code_page, encoding)
    lines = _lines(text)
    told = layout or _tell_layout(lines)
    found = WordList(language, encoding)
    for number, line in _content(lines):
        if line.isalpha():
            found.add(line, number)
        elif told == "definitions" or (told != "words" and "\t" in line):
            _add_defined(found, line, number)
        elif told == "words":
            for entry in _ENTRY.findall(line):
                found.add(entry, number)
        else:
            _add_cells(found, line, number, told)
    return found


def explain_emptiness(found: WordList) -> str:
    why = "".join(
        f" Line {tally.line}, {quote(tally.example or '')}, is {reason}."
        for reason, tally in found.report.reasons.items()
    )
    advice = " Check --language, --encoding and --format." if why else ""
    read_as, language = found.report.encoding, found.language.name
    return f"The file, read as {read_as}, has no words that {language} tiles can spell.{why}{advice}"


def _lines(text: str) -> list[str]:
    text = text.replace("\ufeff", "")  # files that were joined keep their byte-order marks
    if _JSON_ARRAY.match(text):
        text = _JSON_ESCAPE.sub(lambda code: chr(int(code[1], 16)), text.replace("[", " ", 1).rstrip().rstrip("]"))
    return _LINE_END.split(_QUOTED_CELL.sub(_on_one_line, text))


def _on_one_line(cell: re.Match[str]) -> str:
    """A spreadsheet's cell may hold line ends. They move to after it, so that later lines keep their numbers."""
    return _LINE_END.sub(" ", cell[0]) + "\n" * len(_LINE_END.findall(cell[0]))


def _content(lines: list[str]) -> Iterator[_Line]:
    """The numbered lines that are not empty, a comment or the heading of two columns."""
    for number, line in enumerate(map(str.strip, lines), 1):
        if line.isalpha() or (
            line.strip(',;|" \t\x1a') and not line.startswith(_COMMENT) and not _HEADING.fullmatch(line)
        ):
            yield number, line


def _unquote(entry: str) -> str:
    return entry[1:-1].strip() if entry[:1] + entry[-1:] in _QUOTES and len(entry) > 1 else entry


def _cells(line: str) -> list[str]:
    return [cell for cell in map(str.strip, _COMMAS.split(line)) if cell]


def _is_phrase(cell: str) -> bool:
    return len(_unquote(cell).split()) > 1


def _has_several(line: str) -> bool:
    """Whether a line could as well be several words as a word with its definition."""
    columns = line.split("\t")
    is_row_of_words = len(columns) > 2 and all(_unquote(column.strip()).isalpha() for column in columns)
    return is_row_of_words or any(map(_is_phrase, _cells(columns[0])))


def _tell_layout(lines: list[str]) -> _Layout:
    total, odd = 0, []
    for number, line in _content(lines):
        total += 1
        if not line.isalpha():
            odd.append((number, line))
    several = [(number, line) for number, line in odd if _has_several(line)]
    with_commas = sum("\t" not in line and len(_cells(line)) > 1 for _, line in odd)
    if total == 1 and not with_commas and (several or any(line.count("\t") > 1 for _, line in odd)):
        return "words"  # all on one line
    if total > 1 and len(several) * 2 > total:
        number, line = several[0]
        detail = (
            f"Most lines hold several words, as line {number} does: {quote(line)}. "
            "Add --format words if they are all words, or --format definitions if the first is defined by the rest."
        )
        raise InputError("ambiguous_format", detail, "format")
    return "commas" if with_commas * 2 > total else "lines"


def _add_cells(found: WordList, line: str, number: int, layout: _Layout) -> None:
    """A title may have commas too, so a phrase spoils its line unless that is mostly words, in a list of such lines."""
    cells = _cells(line)
    if not any(map(_is_phrase, cells)):
        cells = _ENTRY.findall(line)
    elif layout != "commas" or sum(_unquote(cell).isalpha() for cell in cells) * 2 <= len(cells):
        found.skip(line, number, SEVERAL_WORDS)
        return
    for cell in cells:
        if _is_phrase(cell):
            found.skip(cell, number, SEVERAL_WORDS)
        else:
            found.add(cell, number)


def _add_defined(found: WordList, line: str, number: int) -> None:
    entry, tab, definition = line.partition("\t")
    if not tab and (first := _ENTRY.search(line)):
        entry, definition = first[0], line[first.end() :].lstrip(" ,;|:-=")
    if any(map(_is_phrase, _cells(entry))):
        found.skip(line, number, SEVERAL_WORDS)
    else:
        found.add(entry.strip().removesuffix(":"), number, _unquote(" ".join(definition.split())).replace('""', '"'))

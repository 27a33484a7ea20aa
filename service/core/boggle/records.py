"""Boggle boards that come with other fields: in the rows of a table, in JSON Lines, or in a JSON document."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from typing import Annotated, Any

import msgspec

from wordrack.core import limits
from wordrack.core.boggle import grid
from wordrack.core.boggle.headings import Errors
from wordrack.core.boggle.requests import Board
from wordrack.core.errors import InputError, quote
from wordrack.core.formats import batches, decoding, tables
from wordrack.core.formats.tables import Header, Row
from wordrack.core.formats.text import without_comments
from wordrack.core.lexicon.language import Language

BOARD_NAMES = ("board", "boards", "grid", "letters", "boggle", "boggle board", "board string", "tiles", "puzzle")
_OPTIONS = frozenset(["lexicon", "rules", "min_length", "plain_q", "exclude", "vocabulary", "clean"])
_JSON_LINE = re.compile(r'\s*(\{[^":]*[":]|\[\s*["\[])').match
_JSON_DOCUMENT = re.compile(r'\s*(\[\s*["\[\]{]|\[\s*$|\{ *\n)').match
_ONE_VALUE_A_LINE = re.compile(r"\s*\[.*\] *\n\s*[\[{]").match
_SMALLEST_BOARD = 9  # characters, where no header names the column
_COLUMNS = 100  # that are searched for boards
_ITEMS_A_BLOCK = 2048

_Fields = dict[str, msgspec.Raw]
_decode_fields = msgspec.json.Decoder(_Fields).decode
_decode_board = msgspec.json.Decoder(Board).decode


class BoardLine(msgspec.Struct):
    board: Board


class _UsualLine(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    board: Annotated[str, msgspec.Meta(max_length=limits.GRID_CHARACTERS)]
    id: msgspec.Raw | msgspec.UnsetType = msgspec.UNSET


_decode_usual = msgspec.json.Decoder(_UsualLine).decode
_read_line = decoding.body_reader(BoardLine, "line")


@dataclass
class Records:
    """A bad record has an empty board, and an error."""

    lines: Sequence[int]
    boards: list[str]  # folded
    errors: Errors

    def names(self) -> Row:
        """Of all the fields, the board's too."""
        raise NotImplementedError

    def objects(self) -> list[dict[str, Any]]:
        """Each record's fields but the board, for JSON."""
        raise NotImplementedError

    def columns(self, names: Row) -> Sequence[Sequence[str]]:
        """These fields as text, for CSV."""
        raise NotImplementedError


@dataclass
class TableRecords(Records):
    table: "Table"
    cells: Sequence[Sequence[str]]  # by column

    def names(self) -> Row:
        return _distinct(self.table.header.names)

    def objects(self) -> list[dict[str, Any]]:
        names, others = [*self.names()], [*self.cells]
        del names[self.table.column], others[self.table.column]
        if not names:
            return [{}] * len(self.lines)
        return [dict(zip(names, row, strict=True)) for row in zip(*others, strict=True)]

    def columns(self, names: Row) -> Sequence[Sequence[str]]:
        return self.cells


@dataclass
class Table:
    header: Header
    column: int  # that holds the boards

    def records(self, blocks: Iterable[str | None], language: Language) -> Iterator[Records | None]:
        for rows in tables.read(blocks, self.header.delimiter, self.header.first_line):
            yield None if rows is None else self._records(rows, language)

    def _records(self, rows: tables.Rows, language: Language) -> Records:
        errors: Errors = {}
        width = len(self.header.names)
        columns = rows.columns(width)
        if not (columns and self._is_ordinary(columns)):
            rows = self._evened(rows, errors)
            columns = rows.columns(width) or []
        boards = language.fold_all(columns[self.column]) if rows.lines else []
        if errors:
            boards = ["" if line in errors else board for line, board in zip(rows.lines, boards, strict=True)]
        return TableRecords(rows.lines, boards, errors, self, columns)

    def _is_ordinary(self, columns: list[list[str]]) -> bool:
        """Whether no row needs a look of its own, found without a loop in Python."""
        texts, boards = [*map("".join, columns)], columns[self.column]
        is_odd = (
            "#" in texts[0]
            or "--" in texts[self.column]
            or any("\ufffd" in text or len(text) > limits.LINE_CHARACTERS for text in texts)
        )
        return not is_odd and all(boards) and self.header.names[self.column] not in boards

    def _evened(self, rows: tables.Rows, errors: Errors) -> tables.Rows:
        """Without empty rows, comments and repeated headers, and each as wide as the header."""
        width, lines, cells = len(self.header.names), [], []
        for line, row in rows.numbered():
            if tables.is_blank(row) or self.header.is_repeated_in(row) or self._is_comment(row):
                continue
            if error := _row_error(row, width):
                errors[line] = error
            lines.append(line)
            cells.append([*row[:width], *[""] * (width - len(row))])
        return tables.Rows.of(lines, cells)

    def _is_comment(self, row: Row) -> bool:
        """`#` also blocks a cell, and may start an id."""
        board = "".join(row[self.column : self.column + 1])
        has_board = _is_long_enough(board) and not row[0].startswith(("# ", "//")) and " " not in board
        return self.header.is_comment(row) and not has_board


def _is_long_enough(cell: str) -> bool:
    """To be taken for a board where no header says so."""
    return len(cell) >= (len("cat/dog") if "/" in cell else _SMALLEST_BOARD)


def _row_error(row: Row, width: int) -> InputError | None:
    if max(map(len, row)) > limits.LINE_CHARACTERS:
        return batches.long_line()
    if tables.filled(row[width:]):
        detail = (
            f"The row has {len(row)} cells, but the table has {width} columns. Put quotes round a cell with commas."
        )
        return InputError("bad_row", detail, "board")
    return grid.undecodable("The row") if "\ufffd" in "".join(row) else None


def find_table(text: str, is_board: Callable[[str], bool]) -> Table | None:
    """The table that a batch starts with, if it is one. A header need not name the column, or be there at all."""
    present = "".join(filter(text.__contains__, tables.DELIMITERS))  # most batches have none, and are spared the search
    if header := tables.find_header(text, BOARD_NAMES, present) or _lone_header(text):
        rows = header.first_rows(text)
        boards = _boards_by_column(rows, is_board)
        is_title = rows and not boards and len(header.names) > 1 and all(len(row) == 1 for row in rows)
        if not is_title:
            return Table(header, _named_column(header, boards))
    for delimiter in filter(text.__contains__, present + ": "):
        head = [(line, row) for line, row in tables.head(text, delimiter) if not row[0].startswith("# ")]
        wide = [(line, row) for line, row in head if tables.filled(row[1:])]
        if not wide:
            continue
        lines = [[delimiter.join(row)] for _, row in head if not _has_board_name(row)]
        boards_alone = len(_boards_by_column(lines, is_board)[0])
        height = len(head) - head.index(wide[0])  # without the titles above
        column = _unnamed_column(_boards_by_column([row for _, row in wide], is_board), boards_alone, height)
        if column is not None:
            return _unnamed_table(wide, delimiter, column, is_board)
    return None


def _has_board_name(row: Row) -> bool:
    return any(tables.plain_name(cell) in BOARD_NAMES for cell in row)


def _boards_by_column(rows: list[Row], is_board: Callable[[str], bool]) -> defaultdict[int, Row]:
    boards = defaultdict(list)
    for row in rows:
        for column, cell in enumerate(row[:_COLUMNS]):
            if _is_long_enough(cell) and is_board(cell):
                boards[column].append(cell)
    return boards


def _named_column(header: Header, boards: defaultdict[int, Row]) -> int:
    """A column called `puzzle` or `letters` may only number or count what another one holds."""
    named = header.columns(BOARD_NAMES)
    best = max(named, key=lambda column: len(boards[column]))
    if boards[best] or header.columns(("board", "grid")):
        return best
    return max([best, *range(len(header.names))], key=lambda column: sum(map(len, boards[column])))


def _unnamed_column(boards: defaultdict[int, Row], boards_alone: int, rows: int) -> int | None:
    """The one that is mostly boards, if whole lines are not. A name of nine letters is a shorter board."""
    sizes = {
        column: sum(map(len, cells))
        for column, cells in boards.items()
        if len(cells) > boards_alone and 2 * len(cells) >= rows
    }
    longest = [column for column, size in sizes.items() if size == max(sizes.values())]
    return longest[0] if len(longest) == 1 else None


def _lone_header(text: str) -> Header | None:
    """A single column matters only where quotes hold each grid's rows together."""
    name, _, rest = text.partition("\n")
    header = Header(",", [name.strip('" ')], 2)
    return header if header.columns(BOARD_NAMES) and rest.startswith('"') else None


def _unnamed_table(rows: list[tuple[int, Row]], delimiter: str, column: int, is_board: Callable[[str], bool]) -> Table:
    """The last row above the boards may be a header, if it is as wide as they are."""
    first = next(at for at, (_, row) in enumerate(rows) if len(row) > column and is_board(row[column]))
    width = max(len(row) for _, row in rows[first:] if len(row) > column and is_board(row[column]))
    above = [(line, row) for line, row in rows[:first] if len(row) == width]
    if above and _names_columns(above[-1][1]):
        line, row = above[-1]
        return Table(Header(delimiter, [*map(str.strip, row)], line + 1), column)
    names = ["board" if place == column else "" if place else "id" for place in range(width)]
    return Table(Header(delimiter, names, (above or rows[first:])[0][0]), column)


def _names_columns(row: Row) -> bool:
    """A row with a number or an id is no header, but one whose board is bad."""
    has_numbers = any(map(str.isdigit, row[0])) or any(cell.strip()[:1].isdigit() for cell in row)
    return _has_board_name(row) or not has_numbers


def _distinct(names: Row) -> Row:
    """A column with no name of its own is called by its place."""
    return [name if name and name not in names[:place] else f"column_{place + 1}" for place, name in enumerate(names)]


@dataclass
class JsonRecords(Records):
    fields: list[_Fields]
    given: list[msgspec.Raw | str | None]  # the boards

    def names(self) -> Row:
        return [*dict.fromkeys(chain.from_iterable(self.fields)), "board"]

    def objects(self) -> list[dict[str, Any]]:
        return self.fields

    def columns(self, names: Row) -> Sequence[Sequence[str]]:
        others = [[_as_cell(fields.get(name)) for fields in self.fields] for name in names[:-1]]
        return [*others, [*map(_as_cell, self.given)]]


def _as_cell(value: msgspec.Raw | str | None) -> str:
    if isinstance(value, str):
        return value
    with suppress(msgspec.MsgspecError):
        return msgspec.json.decode(value or b"null", type=str | None) or ""
    return bytes(value or b"").decode()


def is_json_lines(text: str) -> bool:
    """The first few lines vote, so that a damaged first line does not spoil the rest."""
    lines = list(islice(filter(str.strip, without_comments(text).lstrip().split("\n", 100)), 3))
    return bool(lines) and 2 * sum(bool(_JSON_LINE(line)) for line in lines) >= len(lines)


def is_json_document(text: str) -> bool:
    text = without_comments(text)
    first, _, rest = text.strip().partition("\n")
    wraps_boards = first.startswith("{") and '"boards"' in first and not (first.endswith("}") and rest)
    return wraps_boards or (bool(_JSON_DOCUMENT(text)) and not _ONE_VALUE_A_LINE(text))


def json_lines(blocks: Iterable[str | None], language: Language) -> Iterator[Records | None]:
    line = 1
    for block in blocks:
        if block is None:
            yield None
            continue
        lines = without_comments(block).split("\n")[:-1]
        records = _usual_json_records(lines, line) or _json_records(lines, line)
        records.boards = language.fold_all(records.boards) if records.boards else []
        yield records
        line += len(lines)


def _usual_json_records(lines: list[str], first: int) -> Records | None:
    """If every line is just a board in a string and its id, they are read several times as fast."""
    try:
        usual = [*map(_decode_usual, lines)]
    except (msgspec.MsgspecError, RecursionError):
        return None
    if len(lines[0]) > limits.LINE_CHARACTERS or any("\r" in each.board for each in usual):
        return None
    fields = [{} if each.id is msgspec.UNSET else {"id": each.id} for each in usual]
    boards = [each.board for each in usual]
    return JsonRecords(range(first, first + len(lines)), boards, {}, fields, [*boards])


def _json_records(lines: list[str], first: int) -> Records:
    numbers = [number for number, line in enumerate(lines, first) if line.strip()]
    records = JsonRecords(numbers, [], {}, [], [])
    for number in numbers:
        line = lines[number - first]
        fields, given = _json_fields(line)
        try:
            board = grid.as_typed(_json_board(line, fields, given))
        except InputError as error:
            board, records.errors[number] = "", error
        records.boards.append(board)
        records.fields.append(fields)
        records.given.append(given)
    return records


def _json_fields(line: str) -> tuple[_Fields, msgspec.Raw | None]:
    """A record's other fields, and its board. A string or a list is a board by itself."""
    try:
        fields = _decode_fields(line)
    except (msgspec.MsgspecError, RecursionError):
        return {}, msgspec.Raw(line.encode()) if line.lstrip().startswith(("[", '"')) else None
    if "board" in fields:
        return fields, fields.pop("board")
    name = next((name for name in fields if tables.plain_name(name) in BOARD_NAMES), None)
    return fields, fields.pop(name) if name else None


def _json_board(line: str, fields: _Fields, given: msgspec.Raw | None) -> Board:
    if len(line) > limits.LINE_CHARACTERS:
        raise batches.long_line()
    _refuse_options(fields, "is an option for the whole batch, and not for one board.")
    try:
        return _decode_board(given or b"")
    except (msgspec.MsgspecError, RecursionError):
        return _read_line(f'{{"board":{bytes(given).decode()}}}' if given else line).board  # type: ignore[no-any-return]


def _refuse_options(fields: _Fields, why: str) -> None:
    """Passing one over would leave the user believing that it was obeyed."""
    if not _OPTIONS.isdisjoint(fields):
        name = min(_OPTIONS.intersection(fields))
        raise InputError("unknown_field", f"{quote(name)} {why}", name)


class _Document(msgspec.Struct):
    boards: list[msgspec.Raw]


def document_items(text: str) -> list[msgspec.Raw]:
    """The records of a JSON array, which may be under `boards`; or the document itself, if it is one board."""
    try:
        compact = msgspec.json.format(without_comments(text), indent=-1)
        if compact.startswith("[") and not _is_one_grid(compact):
            return msgspec.json.decode(compact, type=list[msgspec.Raw])
        if compact.startswith("{") and "boards" in (fields := _decode_fields(compact)):
            _refuse_options(fields, "is an option: give it in the query or on the command line.")
            return msgspec.json.decode(compact, type=_Document).boards
    except (msgspec.MsgspecError, RecursionError) as error:
        raise decoding.BrokenJsonError("bad_json", f"The batch is not a JSON array of boards: {error}.") from error
    return [msgspec.Raw(compact.encode())]


def as_json_lines(items: list[msgspec.Raw]) -> Iterator[str]:
    return (b"\n".join([*items[at : at + _ITEMS_A_BLOCK], b""]).decode() for at in range(0, len(items), _ITEMS_A_BLOCK))


def _is_one_grid(array: str) -> bool:
    """Whether its items are rows, and not boards: `["cat","dog"]`, or `[["c","a"],["t","s"]]`."""
    try:
        rows = msgspec.json.decode(array[: limits.GRID_CHARACTERS], type=list[str | list[str]])
    except msgspec.MsgspecError:
        return False
    are_faces = all(isinstance(row, list) and min(map(len, row), default=0) == 1 for row in rows)
    return bool(rows) and (are_faces or all(map(_is_row, rows)))


def _is_row(item: str | list[str]) -> bool:
    pieces = item.replace(",", " ").split() if isinstance(item, str) else item
    letters = "".join(pieces)
    holds_rows = "/" in letters or (len(pieces) > 1 and len(pieces[0]) > 2)
    return len(letters) < _SMALLEST_BOARD and not holds_rows

"""A crossword board: read from any of the forms that people send, and written back as rows."""

import re
from collections.abc import Sequence
from functools import lru_cache

import msgspec

from wordrack.core import budget, codes, limits
from wordrack.core.crossword.diagram import read_diagram
from wordrack.core.crossword.rules import Rules, read_square
from wordrack.core.errors import InputError, check_limit, quote
from wordrack.core.lexicon.language import Codes, Language, tidy

EMPTY_MARKS = ".-_ ·\xa0"
_CELL_SEPARATOR = re.compile(r"[,;|\t]")
_COMMENTS = "#", "```"
_TITLE_LINES = 40
_FRAME = " \t|"
_CAPITAL, _SMALL = 1, 2
_CASES = bytes([codes.EMPTY, *[_CAPITAL] * codes.LETTER]).ljust(256, bytes([_SMALL]))
_PLAIN = bytes(code & codes.LETTER for code in range(256))


class Cell(msgspec.Struct, forbid_unknown_fields=True):
    """A square. If `blank` is left out, a small letter is a blank."""

    letter: str | None = None
    blank: bool | None = None


Row = str | list[str | Cell | None]
BoardInput = str | list[Row] | None
Rows = Sequence[Row | list[str]]


class Board(msgspec.Struct, frozen=True):
    rules: Rules
    cells: bytes  # tile codes, row by row

    @classmethod
    def empty(cls, rules: Rules) -> "Board":
        return cls(rules, bytes(rules.size**2))

    def tile_count(self) -> int:
        return len(self.cells) - self.cells.count(codes.EMPTY)

    def with_tiles(self, tiles: dict[int, int]) -> "Board":
        cells = bytearray(self.cells)
        for square, tile in tiles.items():
            cells[square] = tile
        return Board(self.rules, bytes(cells))

    def rows(self) -> list[str]:
        size, shown, text = self.rules.size, self.rules.language.written, self.cells.decode("latin-1")
        return [text[start : start + size].translate(shown).replace("\0", ".") for start in range(0, len(text), size)]

    def blanks(self) -> list[str]:
        return [self.rules.square_name(match.start()) for match in re.finditer(b"[@-\x7f]", self.cells)]


def tile_of(cell: str, language: Language) -> int:
    """The tile that a cell shows, as a blank if it is in small letters; NO_TILE if there is none."""
    code = language.tiles.code.get(language.fold(cell.removeprefix("[").removesuffix("]")))
    return codes.NO_TILE if code is None else code + codes.BLANKED * cell.islower()


def read_board(given: BoardInput, rules: Rules, blanks: list[str] | None = None, literal: bool = False) -> Board:
    """`blanks` names the blank squares, overriding case. With `literal`, small letters are blanks beyond doubt."""
    cells, flags = _read_squares(given, rules)
    if blanks is not None:
        flags = dict.fromkeys(_blank_squares(blanks, cells, rules), True) | flags
    if blanks is not None or (not literal and _is_plain(cells, flags, rules)):
        cells = cells.translate(_PLAIN)
    board = Board(rules, cells)
    if flags:
        return board.with_tiles({at: cells[at] & codes.LETTER | codes.BLANKED * flag for at, flag in flags.items()})
    return board


def _blank_squares(names: list[str], cells: bytes, rules: Rules) -> list[int]:
    check_limit(len(names), len(cells), "squares in board_blanks", "board_blanks")
    squares = [read_square(name, rules.size, "board_blanks") for name in names]
    if bare := [square for square in squares if not cells[square]]:
        raise InputError(
            "bad_board", f"There is no tile on {rules.square_name(bare[0])} to be a blank.", "board_blanks"
        )
    return squares


def _is_plain(cells: bytes, flags: dict[int, bool], rules: Rules) -> bool:
    """Whether the board's small letters are ordinary tiles. If nobody can tell, that is an error."""
    cases = cells.translate(_CASES)
    if _SMALL not in cases:
        return False
    small = cases.count(_SMALL) - [cases[square] for square in flags].count(_SMALL)
    if not small:
        return False
    capitals, too_many = _CAPITAL in cases, small > rules.counts[codes.BLANK]
    if capitals != too_many:
        return too_many
    cause = (
        f"there are {small} and the set has {rules.counts[codes.BLANK]}" if capitals else "this board has no capital"
    )
    detail = f"Small letters on a board are blanks, but {cause}. Use capitals, or name the blanks in board_blanks."
    raise InputError("ambiguous_case", detail, "board")


def _read_squares(given: BoardInput, rules: Rules) -> tuple[bytes, dict[int, bool]]:
    """The cells, and the squares whose `blank` was given."""
    if given is None:
        return bytes(rules.size**2), {}
    rows: Rows = _lines(given) if isinstance(given, str) else given
    if cells := _usual_form(rows, rules):
        return cells, {}
    lines = [row for row in rows if isinstance(row, str)]
    if len(lines) == len(rows):
        check_limit(len(lines), limits.BOARD_CHARACTERS, "rows in the board", "board")
        check_limit(sum(map(len, lines)), limits.BOARD_CHARACTERS, "characters in the board", "board")
        rows = _text_rows(list(map(tidy, lines)), rules, listed=not isinstance(given, str))
    return _read_rows(rows, rules)


def _usual_form(rows: Rows, rules: Rules) -> bytes | None:
    """A string for each row and a character for each square, read in one pass."""
    size = rules.size
    try:
        text = "\n".join(rows)  # type: ignore[arg-type]
    except TypeError:
        return None
    if len(rows) != size or len(text) != size * size + size - 1 or text[size :: size + 1] != "\n" * (size - 1):
        return None
    if text.isascii():
        cells = text.encode().translate(_ascii_codes(rules.language), b"\n")
    else:
        cells = text.replace("\n", "").translate(_square_codes(rules.language)).encode("latin-1")
    return None if codes.NO_TILE in cells or len(cells) != size * size else cells


def _lines(text: str) -> list[str]:
    check_limit(len(text), limits.BOARD_CHARACTERS, "characters in the board", "board")
    text = tidy(text)
    return (text if text.count("\n") > 1 else text.replace("/", "\n")).splitlines()


def _text_rows(lines: list[str], rules: Rules, listed: bool) -> Rows:
    """The rows in lines of text. If they were `listed` one by one, none is taken for a title."""
    size = rules.size
    if diagram := read_diagram(lines, rules):
        return diagram
    if listed and len(lines) == size**2:
        return _in_rows(lines, size)
    rows = lines if listed else _without_margins(lines, rules)
    drawn = [row for row in rows if row.strip() and not row.lstrip().startswith(_COMMENTS)]
    if not drawn and not (len(rows) == size and all(len(row) >= size - 1 for row in rows)):
        detail = "The board has no squares. For an empty board, give rows of dots; over HTTP, board can be left out."
        raise InputError("bad_board", detail, "board")
    return _unrolled(drawn[0], rules) if len(drawn) == 1 and len(rows) < size else rows


def _unrolled(line: str, rules: Rules) -> Rows:
    """The rows of a board that is all on one line."""
    squares = rules.size**2
    readings = _readings(line, squares, rules.language, pad=False)
    if (cells := next((cells for cells in readings if len(cells) == squares), None)) is None:
        detail = (
            f"The board is one line of {len(readings[0])} squares; {rules.name} needs {squares}, or {rules.size} rows."
        )
        raise InputError("bad_board", detail, "board")
    return _in_rows(cells, rules.size)


def _in_rows(cells: list[str], size: int) -> list[list[str]]:
    return [cells[start : start + size] for start in range(0, len(cells), size)]


def _without_margins(lines: list[str], rules: Rules) -> list[str]:
    """Without the empty lines, comments, title or column letters around the rows."""
    if len(lines) != rules.size:
        lines = [line for line in lines if line and not line.startswith(_COMMENTS)]
    if len(lines) > rules.size:  # a full row of spaces is a row
        lines = [line for line in lines if line.strip() or len(line) == rules.size]
    titled = False
    while rules.size < len(lines) <= rules.size + _TITLE_LINES and (
        _is_heading(lines[0], rules) or (titled and not lines[0].strip(",;\t "))
    ):
        budget.check()
        titled = True
        lines = lines[1:]
    return lines


def _is_heading(line: str, rules: Rules) -> bool:
    if "".join(filter(str.isalpha, line)).upper() == "".join(chr(ord("A") + col) for col in range(rules.size)):
        return True
    cells = _split_row(line, 1, rules, pad=False)
    return len(cells) != rules.size or codes.NO_TILE in [_code(cell, rules.language) for cell in cells]


@lru_cache(maxsize=32)
def _square_codes(language: Language) -> Codes:
    """In a script with no small letters, a letter is the real tile."""
    singles = {ord(text): code for code, text in reversed(language.written.items()) if len(text) == 1}
    return Codes(singles | dict.fromkeys(map(ord, EMPTY_MARKS), codes.EMPTY))


@lru_cache(maxsize=32)
def _ascii_codes(language: Language) -> bytes:
    """The same for `bytes.translate`, which is several times as quick."""
    return bytes(map(_square_codes(language).__getitem__, range(256)))


def _read_rows(rows: Rows, rules: Rules) -> tuple[bytes, dict[int, bool]]:
    size = rules.size
    if len(rows) != size:
        raise InputError("bad_board", f"The board has {len(rows)} rows; {rules.name} needs {size}.", "board")
    # Where spaces are the only empty squares, an editor may have trimmed them from the ends of rows.
    pad = not any(mark in row for row in rows if isinstance(row, str) for mark in ".-_")
    read, flags = bytearray(), {}
    for number, row in enumerate(rows, 1):
        for cell in _checked_row(row, number, rules, pad):
            read.append(_checked_code(cell, number, rules.language))
            if isinstance(cell, Cell) and cell.blank is not None and read[-1]:
                flags[len(read) - 1] = cell.blank
    return bytes(read), flags


def _checked_row(row: Row | list[str], number: int, rules: Rules, pad: bool) -> list[str] | list[str | Cell | None]:
    check_limit(len(row), limits.BOARD_CHARACTERS, f"characters in row {number}", "board")
    cells = _split_row(row, number, rules, pad) if isinstance(row, str) else row
    if len(cells) != rules.size:
        raise InputError("bad_board", f"Row {number} has {len(cells)} squares; it needs {rules.size}.", "board")
    return cells


def _split_row(row: str, number: int, rules: Rules, pad: bool) -> list[str]:
    """The cells of a row that may start with its number: the first reading of the right width, if there is one."""
    row = re.sub(rf"^\s*{number}(?![0-9])[ |:,;\t]?", "", row)
    readings = _readings(row, rules.size, rules.language, pad)
    return next((cells for cells in readings if len(cells) == rules.size), readings[0])


def _readings(row: str, width: int, language: Language, pad: bool) -> list[list[str]]:
    return _separated(row) if _is_separated(row, width) else _unseparated(row, width, language, pad)


def _is_separated(row: str, width: int) -> bool:
    """Bars or tabs at the ends are a frame or an indent, unless there are enough of them to part all the cells."""
    return bool(_CELL_SEPARATOR.search(row.strip(_FRAME))) or len(_CELL_SEPARATOR.findall(row)) >= width - 1


def _separated(row: str) -> list[list[str]]:
    """As a spreadsheet or a table has it: as it is, without a frame of bars, or without a last separator."""
    cells = _CELL_SEPARATOR.split(row)
    unframed = _CELL_SEPARATOR.split(row.strip().removeprefix("|").removesuffix("|"))
    return [cells, unframed, cells if cells[-1].strip() else cells[:-1]]


def _unseparated(row: str, width: int, language: Language, pad: bool) -> list[list[str]]:
    """As it is, with spaces after it, indented or framed, spaced out, or with its last spaces trimmed."""
    split = language.cells
    trimmed = split(row.rstrip())
    padded = trimmed + [" "] * (width - len(trimmed)) * pad
    return [split(row), trimmed, split(row.strip(_FRAME + '"')), row.strip(_FRAME).split(), padded]


def _code(cell: str | Cell | None, language: Language) -> int:
    text = tidy((cell.letter if isinstance(cell, Cell) else cell) or "").strip()
    text = text[1:-1].strip() if len(text) > 1 and text[0] == text[-1] == '"' else text
    return codes.EMPTY if len(text) < 2 and text in EMPTY_MARKS else tile_of(text, language)


def _checked_code(cell: str | Cell | None, number: int, language: Language) -> int:
    code = _code(cell, language)
    text = (cell.letter if isinstance(cell, Cell) else cell) or ""
    if code == codes.NO_TILE:
        raise InputError(
            "bad_board", f"Row {number} has {quote(text)}, which is not a tile in {language.name}.", "board"
        )
    if isinstance(cell, Cell) and cell.blank and not code:
        raise InputError("bad_board", f"Row {number} has a blank with no letter.", "board")
    return code

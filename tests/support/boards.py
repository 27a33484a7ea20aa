"""Crossword boards and tiles, as tests draw them and as the API and the oracle hold them."""

import re

from tests.oracles.crossword import ACROSS, DOWN, Tile, step

SIZE = 15


def square_name(square):
    return f"{chr(ord('A') + square[1])}{square[0] + 1}"


def square_of(name):
    """(row, col) for H8 or 8H."""
    return int(re.search(r"\d+", name)[0]) - 1, ord(re.search("[A-Z]", name)[0]) - ord("A")


def at_name(square, direction):
    return square_name(square) if direction == DOWN else f"{square[0] + 1}{chr(ord('A') + square[1])}"


def bracketed(letters):
    return letters if len(letters) == 1 else f"[{letters}]"


def written(tile):
    return bracketed(tile.letter.lower() if tile.blank else tile.letter)


def rows_of(board, size=SIZE):
    """An oracle board as row strings."""
    return ["".join(written(board.get((row, col), Tile("."))) for col in range(size)) for row in range(size)]


def board_of(rows, corner=(0, 0)):
    """Row strings as an oracle board. Lower case is a blank."""
    return {
        (row, col): Tile(letter.upper(), letter.islower())
        for row, line in enumerate(rows, corner[0])
        for col, letter in enumerate(line, corner[1])
        if letter != "."
    }


def draw(corner, picture):
    """The row strings of a board that is empty but for the picture, whose top left square is `corner`."""
    return rows_of(board_of(picture.split(), square_of(corner)))


def transposed(board):
    return {(col, row): tile for (row, col), tile in board.items()}


def tiles_of(placed):
    """Oracle tiles as the API's."""
    return [{"row": row, "col": col, **tile._asdict()} for (row, col), tile in sorted(placed.items())]


def placed_by(move):
    """A returned move's tiles as the oracle's."""
    return {(tile["row"], tile["col"]): Tile(tile["letter"], tile["blank"]) for tile in move["tiles"]}


def tiles(at, letters):
    """The API's tiles for letters laid from `at`. A dot skips a square, and lower case is a blank."""
    direction = ACROSS if at[0].isdigit() else DOWN
    return tiles_of(
        {
            step(square_of(at), direction, distance): Tile(letter.upper(), letter.islower())
            for distance, letter in enumerate(letters)
            if letter != "."
        }
    )


def blank_squares(board):
    return [square_name(square) for square, tile in sorted(board.items()) if tile.blank]


EMPTY = rows_of({})
CAT = draw("G8", "CAT")
MIDGAME = draw(
    "D4",
    """
    ....Q
    ....U
    ....O
    ....T
    ZEbRA
    O.I..
    O.NET
    """,
)

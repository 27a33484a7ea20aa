"""The opponent's last play, from the squares that it filled."""

from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from wordrack.core import codes
from wordrack.core.crossword.board import Board
from wordrack.core.crossword.play import Tile, read_tiles
from wordrack.core.crossword.rack import as_held
from wordrack.core.crossword.rules import read_square
from wordrack.core.crossword.scoring import score_play
from wordrack.core.errors import InputError, check_limit, quote
from wordrack.core.lexicon.lexicon import Judge, Lexicon


class LastPlay(NamedTuple):
    before: Board
    tiles: bytes  # as they were on the rack
    score: int

    @classmethod
    def read(cls, board: Board, squares: Collection[int], lexicon: Lexicon) -> "LastPlay":
        """Its words need not be valid."""
        rules, cells, tiles = board.rules, board.cells, []
        for square in sorted({*squares}):
            if not (tile := cells[square]):
                raise _impossible(f"There is no tile on {rules.square_name(square)}.")
            tiles.append(Tile(*divmod(square, rules.size), rules.language.plain[tile], tile >= codes.BLANKED))
        before = board.with_tiles(dict.fromkeys(squares, codes.EMPTY))
        outcome = score_play(before, read_tiles(tiles, rules.language), Judge(lexicon, [], []))
        if outcome.problem and not outcome.tiles:
            raise _impossible(outcome.problem.message)
        return cls(before, as_held(outcome.tiles.values()), outcome.score)

    @classmethod
    def named(cls, board: Board, given: str | list[str], lexicon: Lexicon) -> "LastPlay | None":
        names = (given if isinstance(given, str) else " ".join(given)).replace(",", " ").split()
        check_limit(len(names), codes.MAX_SIDE, "squares in last_play", "last_play")
        squares = [_square(name, board.rules.size) for name in names]
        last = cls.read(board, squares, lexicon) if squares else None
        if last and _is_joined(board) and not _is_joined(last.before):
            raise _impossible("Without them, some tiles would touch no others. Give every square that it filled.")
        return last

    @classmethod
    def on_record(cls, board: Board, squares: Collection[int], lexicon: Lexicon) -> "LastPlay | None":
        """A game's record is taken as it is, even with a play that was misplaced."""
        with suppress(InputError):
            return cls.read(board, squares, lexicon) if squares else None
        return None


def _square(name: str, size: int) -> int:
    try:
        return read_square(name, size, "last_play")
    except InputError as error:
        detail = f"{quote(name)} is not a square of the board. Give each one that the play filled, such as H8,I8,J8."
        raise InputError(error.code, detail, "last_play") from error


def _is_joined(board: Board) -> bool:
    """Whether its tiles are all in one piece."""
    apart = {divmod(square, board.rules.size) for square, tile in enumerate(board.cells) if tile}
    reached = [apart.pop()] if apart else []
    for row, col in reached:
        beside = apart & {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)}
        apart -= beside
        reached += beside
    return not apart


def _impossible(why: str) -> InputError:
    return InputError("invalid_field", f"The squares of last_play are not those of one play. {why}", "last_play")

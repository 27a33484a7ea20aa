"""A crossword rack, as tile codes."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from wordrack.core import codes, limits
from wordrack.core.crossword.board import Board
from wordrack.core.crossword.rules import Rules
from wordrack.core.errors import InputError, check_limit, quote
from wordrack.core.lexicon import rack as typed
from wordrack.core.lexicon.language import Language
from wordrack.core.lexicon.rack import RackInput

_AS_HELD = bytes(codes.BLANK if tile & codes.BLANKED else tile for tile in range(256))


def read_rack(
    given: RackInput, language: Language, field: str = "rack", may_be_empty: bool = False, joining: bool = False
) -> bytes:
    """With `joining`, as in game records, a rack that is too long without brackets has its longest tiles."""
    if isinstance(given, str) and 0 < len(given) <= limits.RACK_TILES and given.isascii():
        tiles = given.encode().translate(_plain_tiles(language))
        if codes.NO_TILE not in tiles and tiles.count(codes.BLANK) <= limits.RACK_BLANKS:
            return tiles
    tiles, others, _ = typed.read(given, language, limits.RACK_TILES, field, joining)
    if odd := [other for other in others if other.strip().strip(",")]:
        raise InputError("bad_rack", f"The {field} has {quote(odd[0])}, which is not a tile in {language.name}.", field)
    if not tiles and not may_be_empty:
        raise InputError("bad_rack", f"The {field} is empty.", field)
    if others and isinstance(given, str):
        typed.check_spaces(given, len(tiles), field)
    check_limit(len(tiles), limits.RACK_TILES, f"tiles in the {field}", field)
    check_limit(tiles.count(codes.BLANK), limits.RACK_BLANKS, f"blanks in the {field}", field)
    return tiles


@lru_cache(maxsize=32)
def _plain_tiles(language: Language) -> bytes:
    """For `bytes.translate`: the characters that are one tile wherever they stand, which spare the full reading."""
    readings = [] if language.tiles.has_joined else [language.sort_out(chr(point))[0] for point in range(128)]
    return bytes([tiles[0] if len(tiles) == 1 else codes.NO_TILE for tiles in readings]).ljust(
        256, bytes([codes.NO_TILE])
    )


def rack_warnings(given: RackInput, language: Language) -> list[str]:
    """For a rack that `read_rack` takes, but that may have been meant otherwise."""
    return typed.read(given, language, limits.RACK_TILES, joining=True).warnings if language.tiles.has_joined else []


def as_held(tiles: Iterable[int]) -> bytes:
    """Board tiles as they were on the rack, where a blank has no letter."""
    return bytes(tiles).translate(_AS_HELD)


def lacking(rack: bytes, tiles: Iterable[int]) -> bytes:
    """Those of the tiles that the rack does not hold."""
    return bytes((Counter(as_held(tiles)) - Counter(rack)).elements())


def places_of(rack: bytes, tiles: bytes) -> int:
    """A bit for the place of each of the tiles on a rack that holds them, taking the first of like tiles."""
    left, places = bytearray(rack), 0
    for tile in tiles:
        place = left.index(tile)
        left[place], places = codes.NO_TILE, places | 1 << place
    return places


def check_dealable(rules: Rules, players: int) -> None:
    """Whether the set fills every rack, and only with racks that the search can take."""
    if rules.tile_total < codes.RACK_SIZE * players:
        raise InputError("bad_rules", f"{rules.tile_total} tiles are too few for {players} racks.", "rules.counts")
    check_limit(rules.counts[codes.BLANK], limits.RACK_BLANKS, "blanks in the set", "rules.counts")


def bag_size(board: Board, held: int) -> int:
    """The unseen tiles, less one opponent's rack."""
    return max(board.rules.tile_total - board.tile_count() - held - codes.RACK_SIZE, 0)


def unseen(board: Board, rack: bytes) -> NDArray[np.int64]:
    """How many of each tile the set has beyond the board and the rack; negative where those hold too many."""
    counts, on_board = board.rules.counts, board.cells.translate(_AS_HELD, bytes([codes.EMPTY]))
    return np.frombuffer(counts, np.uint8) - np.bincount(
        np.frombuffer(on_board + rack, np.uint8), minlength=len(counts)
    )

"""A crossword rack, as tile codes."""

from collections import Counter
from collections.abc import Iterable

from service.core import codes, limits
from service.core.crossword.board import Board
from service.core.errors import InputError, check_limit, quote
from service.core.lexicon.language import Language


def read_rack(text: str, language: Language, field: str = "rack", may_be_empty: bool = False) -> bytes:
    check_limit(len(text), limits.RACK_CHARACTERS, f"characters in the {field}", field)
    tiles, others = language.sort_out(text)
    if odd := [other for other in others if other.strip().strip(",")]:
        raise InputError("bad_rack", f"The {field} has {quote(odd[0])}, which is not a tile in {language.name}.", field)
    if not tiles and not may_be_empty:
        raise InputError("bad_rack", f"The {field} is empty.", field)
    check_limit(len(tiles), limits.RACK_TILES, f"tiles in the {field}", field)
    check_limit(tiles.count(codes.BLANK), limits.RACK_BLANKS, f"blanks in the {field}", field)
    return tiles


def as_held(tiles: Iterable[int]) -> bytes:
    """Board tiles as they were on the rack, where a blank has no letter."""
    return bytes(codes.BLANK if tile & codes.BLANKED else tile for tile in tiles)


def lacking(rack: bytes, tiles: Iterable[int]) -> bytes:
    """Those of the tiles that the rack does not hold."""
    return bytes((Counter(as_held(tiles)) - Counter(rack)).elements())


def bag_size(board: Board, held: int) -> int:
    """The unseen tiles, less one opponent's rack."""
    return max(board.rules.tile_total - board.tile_count() - held - codes.RACK_SIZE, 0)

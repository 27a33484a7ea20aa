"""Write a game as GCG."""

import re
from collections.abc import Iterator

import msgspec

from service.core.crossword.rack import read_rack
from service.core.games.document import Game, State, Turn, squares_of
from service.core.games.gcg import RULES_PRAGMA


def export(state: State) -> str:
    return "".join(f"{line}\n" for line in _lines(state))


def _lines(state: State) -> Iterator[str]:
    game, language = state.game, state.lexicon.language
    names = [_on_one_line(seat.name) or f"Player {number}" for number, seat in enumerate(game.players, 1)]
    nicks = _nicks(names)
    yield "#character-encoding UTF-8"
    yield from (
        f"#player{number} {nick} {name}" for number, (nick, name) in enumerate(zip(nicks, names, strict=True), 1)
    )
    yield f"#lexicon {state.lexicon.name}"
    if language.name != "english":
        yield f"#tile-distribution {_on_one_line(language.name)}"
    if game.rules != "scrabble":
        yield f"#{RULES_PRAGMA} {_as_one_word(msgspec.json.encode(game.rules).decode())}"
    covered: set[int] = set()
    for turn in game.history:
        rack = _tiles(state, turn.rack)
        yield f">{nicks[turn.player]}: {rack} {_move(state, turn, covered)} {turn.score:+} {turn.total}"
    racks = list(map(language.write_rack, state.racks))
    yield from _ending(game, nicks, racks) if game.over else [f"#rack{game.turn + 1} {racks[game.turn]}"]


def _on_one_line(text: str) -> str:
    """Without anything that some reader takes for the end of a line."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())


def _as_one_word(json: str) -> str:
    """Compact JSON, with its spaces escaped: readers run them together, and a layout may be drawn with them."""
    return re.sub(r"[\s\x7f-\x9f]", lambda space: f"\\u{ord(space[0]):04x}", json)


def _nicks(names: list[str]) -> list[str]:
    nicks = [re.sub(r"\W+", "_", name).strip("_") or "player" for name in names]
    return nicks if len(set(nicks)) == len(nicks) else [f"{nick}_{number}" for number, nick in enumerate(nicks, 1)]


def _tiles(state: State, text: str) -> str:
    """Text from the document is read as tiles before it is written, so that it can hold nothing else."""
    return state.lexicon.language.write_rack(read_rack(text, state.lexicon.language, "game"))


def _move(state: State, turn: Turn, covered: set[int]) -> str:
    """Tiles that were on the board already are dots."""
    if turn.type != "play":
        return "-" + (_tiles(state, turn.exchange or "") if turn.type == "exchange" else "")
    rules, squares = state.board.rules, squares_of(turn, state.board.rules)
    word = "".join(
        "." if square in covered else rules.language.written[state.board.cells[square]] for square in squares
    )
    covered.update(squares)
    return f"{rules.at(squares.start, squares.step > 1)} {word}"


def _ending(game: Game, nicks: list[str], racks: list[str]) -> Iterator[str]:
    adjustments = game.ending.adjustments if game.ending else []
    for player in sorted(range(len(racks)), key=lambda player: bool(racks[player])):  # whoever went out comes first
        rack, change, total = racks[player], adjustments[player], game.players[player].score
        if not rack:
            yield f">{nicks[player]}: ({''.join(racks)}) {change:+} {total}"
        elif change or all(racks):
            yield f">{nicks[player]}: {rack} ({rack}) -{-change} {total}"

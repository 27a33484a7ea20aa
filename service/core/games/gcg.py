"""Read a GCG game record, as real programs write them, into its pragmas and events."""

import re
from dataclasses import dataclass, field
from typing import Literal

import msgspec

from service.core import codes, files, limits
from service.core.crossword.rules import Overrides
from service.core.errors import InputError, check_limit, quote
from service.core.lexicon.language import composed

RULES_PRAGMA = "wordrack-rules"
Kind = Literal["play", "exchange", "pass", "withdrawal", "challenge_bonus", "time_penalty", "end_rack"]

_LINE_END = re.compile(r"\r\n|[\r\n]")  # splitlines would also break at a Latin-1 0x85
_PLAYER = re.compile(rf"player([1-{codes.MAX_PLAYERS}])")
_EVENT = re.compile(r">\s*(\S+):(?:\s+(.*))?")
_CHANGE = re.compile(r"(?:\+|\+?(-))([0-9]{1,13})")
_TOTAL = re.compile(r"-?[0-9]{1,13}")
_AT = re.compile(r"[0-9]{1,2}[A-Za-z]|[A-Za-z][0-9]{1,2}")
_MARKS: dict[str, Kind] = {
    "--": "withdrawal",
    "(challenge)": "challenge_bonus",
    "(time)": "time_penalty",
    "-": "pass",
    "-0": "pass",
}


@dataclass
class Event:
    line: int
    player: int
    kind: Kind
    rack: str
    change: int | None  # a play may be recorded with no score
    total: int | None
    at: str = ""
    tiles: str = ""  # a play's word, an exchange's tiles or their number, or the tiles counted at the end


@dataclass
class Record:
    nicks: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    pragmas: dict[str, str] = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)

    def rules(self) -> str | Overrides:
        if RULES_PRAGMA in self.pragmas:
            try:
                return msgspec.json.decode(self.pragmas[RULES_PRAGMA], type=str | Overrides)
            except (msgspec.MsgspecError, RecursionError) as error:
                raise InputError("bad_gcg", f"The #{RULES_PRAGMA} line is not usable: {error}.", "body") from error
        is_super = re.search("super|21", self.pragmas.get("board-layout", ""), re.IGNORECASE)
        return "super_scrabble" if is_super else "scrabble"


def fault(line: int, detail: str) -> InputError:
    return InputError("bad_gcg", f"Line {line}: {detail}", "body")


def read(data: bytes, encoding: str | None = None) -> Record:
    """A file that is not UTF-8 or UTF-16 is Latin-1, whatever it declares."""
    if data.startswith(b"\x1f\x8b"):
        raise InputError("bad_gcg", "The file is compressed. Send it as plain text.", "body")
    lines, record = _LINE_END.split(files.decode(data, "latin_1", encoding)[0]), Record()
    for number, line in enumerate(lines, 1):
        if line.startswith("#"):
            name, _, text = " ".join(line[1:].split()).partition(" ")
            _read_pragma(record, name, text, number)
        elif line.startswith(">"):
            check_limit(len(record.events) + 1, limits.GAME_TURNS + 2 * codes.MAX_PLAYERS, "events in the file", "body")
            record.events.append(_read_event(record, line.strip(), number))
    if not record.nicks:
        raise InputError("bad_gcg", "This is not a GCG file: it has no #player1 line and no move.", "body")
    return record


def _nick(text: str) -> str:
    """Its accents may be typed in two ways. Composing them is slow on absurdly long text, which stays as it is."""
    return composed(text)


def _read_pragma(record: Record, name: str, text: str, line: int) -> None:
    if not (player := _PLAYER.fullmatch(name.lower())):
        record.pragmas.setdefault(name.lower(), text)
        return
    if not text:
        raise fault(line, f"#{name} needs a nickname.")
    first, *rest = text.split(maxsplit=1)
    nick = _nick(first)
    if nick in record.nicks[: int(player[1]) - 1] + record.nicks[int(player[1]) :]:
        raise fault(line, f"two players have the nickname {quote(nick)}, so their moves cannot be told apart.")
    for column, value in [(record.nicks, nick), (record.names, rest[0] if rest else nick)]:
        column.extend([""] * (int(player[1]) - len(column)))
        column[int(player[1]) - 1] = value


def _player(record: Record, nick: str, line: int) -> int:
    """Where a file does not name its players, they are those who move."""
    if nick not in record.nicks:
        if len(record.nicks) >= 2 and all(record.nicks):
            raise fault(line, f"{quote(nick)} is not one of the players.")
        seat = [*record.nicks, ""].index("")
        record.nicks[seat : seat + 1] = record.names[seat : seat + 1] = [nick]
    return record.nicks.index(nick)


def _read_event(record: Record, line: str, number: int) -> Event:
    if not (match := _EVENT.fullmatch(line)) or not match[2]:
        raise fault(number, f"{quote(line)} is not a move, which looks like >NICK: RACK 8D WORD +24 24")
    words, change, total = _split_scores(match[2].split())
    event = Event(number, _player(record, _nick(match[1]), number), "pass", "", change, total)
    last = words.pop() if words else ""
    if words and _AT.fullmatch(words[-1]):
        event.kind, event.at, event.tiles = "play", words.pop(), last
    elif last.lower() in _MARKS:
        event.kind = _MARKS[last.lower()]
    elif last.startswith("(") and last.endswith(")"):
        event.kind, event.tiles = "end_rack", last[1:-1]
    elif last.startswith("-"):
        event.kind, event.tiles = "exchange", last[1:]
    else:
        raise fault(number, f"{quote(line)} is not a play, an exchange, a pass or an adjustment.")
    if len(words) > 1 or (change is None and event.kind != "play"):
        raise fault(number, f"{quote(line)} needs one rack, the move, its score and the total.")
    event.rack = "" if words in ([], ["UNKNOWN"]) else words[0]
    return event


def _split_scores(words: list[str]) -> tuple[list[str], int | None, int | None]:
    """What comes before the signed change and the total, and those two. Anything after them is commentary."""
    for place in reversed(range(1, len(words) - 1)):  # from the end, as `-4 +0 10` exchanges four tiles
        if (change := _CHANGE.fullmatch(words[place])) and _TOTAL.fullmatch(words[place + 1]):
            return words[:place], int(change[2]) * (-1 if change[1] else 1), int(words[place + 1])
    return words, None, None

"""The audit that a game document must pass: its tiles, board, scores and ending follow from its history."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from wordrack.core import codes, limits
from wordrack.core.crossword import turns
from wordrack.core.crossword.board import Board, read_board
from wordrack.core.crossword.document import FORMAT, Game, Turn
from wordrack.core.crossword.rack import check_dealable, read_rack, unseen
from wordrack.core.crossword.rules import Overrides, Rules, read_at, resolve
from wordrack.core.errors import InputError, check_limit, quote
from wordrack.core.lexicon.language import Language
from wordrack.core.lexicon.lexicon import Lexicon

# Stored games may follow a plain rule: so many scoreless turns of any kind end a game, and exchanges have no limit.
_PLAIN_RULE = {"scrabble": 6, "super_scrabble": 6, "words_with_friends": 3, "wordfeud": 3}
_BEYOND_THE_PLAIN_RULE = "exchanges_per_player", "passes_to_end", "exchanges_are_scoreless", "ends_at_zero"


@dataclass
class State:
    """A document that adds up, and its tiles as codes."""

    game: Game
    lexicon: Lexicon
    board: Board
    racks: list[bytes]  # each in order of code
    bag: bytes
    replay: turns.Replay
    last_squares: Collection[int] = ()  # those that the last turn filled


def _require(condition: object, detail: str) -> None:
    if not condition:
        raise InputError("bad_game", f"The game does not add up: {detail}.", "game")


def audit(game: Game, lexicon: Lexicon) -> State:
    """Earlier plays are checked against the board, but not scored or looked up again: the lexicon may have changed."""
    if game.format != FORMAT:
        raise InputError("bad_game", f"This wordrack reads game format {FORMAT}, and not {game.format}.", "game")
    check_limit(len(game.history), limits.GAME_TURNS, "turns in the game", "game")
    check_limit(len(game.bag), limits.BAG_CHARACTERS, "characters in the bag", "game")
    try:
        rules = resolve(game.rules, lexicon.language)
        check_dealable(rules, len(game.players))
        board = read_board([*game.board], rules, literal=True)
        racks = [bytes(sorted(read_rack(seat.rack, lexicon.language, may_be_empty=True))) for seat in game.players]
        replay = turns.replay(lexicon, rules, len(racks), [(turn.type, turn.score) for turn in game.history])
        state = State(game, lexicon, board, racks, _read_bag(game.bag, lexicon.language), replay)
        _audit_tiles(state)
        state.last_squares = _audit_board(game, board)
        _audit_scores(game)
        _audit_ending(state)
    except InputError as error:
        raise InputError(error.code, error.detail, "game") from error
    return state


def _read_bag(text: str, language: Language) -> bytes:
    tiles, others = language.sort_out(text)
    _require(not others, f"the bag has {quote(''.join(others[:1]))}, which is not a tile")
    return tiles


def _audit_tiles(state: State) -> None:
    rules, missing = state.board.rules, unseen(state.board, b"".join(state.racks) + state.bag)
    if missing.any():
        tile = int(np.flatnonzero(missing)[0])
        found, name = rules.counts[tile] - missing[tile], rules.language.write_rack([tile])
        _require(
            False, f"the board, racks and bag hold {found} of the tile {name}, and the set has {rules.counts[tile]}"
        )
    for number, rack in enumerate(state.racks, 1):
        _require(
            len(rack) == codes.RACK_SIZE or not state.bag, f"player {number} has {len(rack)} tiles with more to draw"
        )


def _audit_board(game: Game, board: Board) -> set[int]:
    """Returns the squares that the last turn filled."""
    covered, filled, shown = set[int](), set[int](), board.rules.language.written
    for number, turn in enumerate(game.history, 1):
        is_play, filled = turn.type == "play", set()
        fields = turn.at is not None, turn.word is not None, turn.exchange is not None
        _require(fields == (is_play, is_play, turn.type == "exchange"), f"turn {number} is not a whole {turn.type}")
        if is_play:
            squares = squares_of(turn, board.rules)
            tiles, filled = board.cells[squares.start : squares.stop : squares.step], set(squares) - covered
            if codes.EMPTY in tiles or len(tiles) < 2 or tiles.decode("latin-1").translate(shown) != turn.word:
                _require(False, f"the play of turn {number} is not on the board")
            covered |= filled
            if not 0 < len(filled) <= codes.RACK_SIZE:
                _require(False, f"the play of turn {number} puts down {len(filled)} tiles")
    _require(len(covered) == board.tile_count(), "the board has tiles that no turn played")
    _require(game.board_blanks is None or game.board_blanks == board.blanks(), "board_blanks differs from the board")
    return filled


def squares_of(play: Turn, rules: Rules) -> range:
    """Those of its whole main word, as far as the board goes."""
    word, (row, col, down) = play.word or "", read_at(play.at or "", "game")
    length, stride = len(rules.language.cells(word) if "[" in word else word), rules.size if down else 1
    length = min(length, rules.size - (row if down else col)) if 0 <= row < rules.size > col else 0
    return range(row * rules.size + col, row * rules.size + col + length * stride, stride) if length else range(0)


def _audit_scores(game: Game) -> None:
    totals = [0] * len(game.players)
    for index, turn in enumerate(game.history):
        totals[index % len(totals)] += turn.score
        if turn.player != index % len(totals) or turn.total != totals[turn.player]:
            _require(False, f"turn {index + 1} has the wrong player or total")
        _require(turn.score >= 0 if turn.type == "play" else turn.score == 0, "a turn has a score that it cannot have")
    _require(game.turn == len(game.history) % len(totals), f"after {len(game.history)} turns, turn is not {game.turn}")
    adjustments = game.ending.adjustments if game.ending else [0] * len(totals)
    _require(len(adjustments) == len(totals), "the ending needs an adjustment for each player")
    for number, (seat, total, adjustment) in enumerate(zip(game.players, totals, adjustments, strict=True), 1):
        _require(seat.score == total + adjustment, f"player {number} has {seat.score} points from turns worth {total}")


def _plain_rule_turns(game: Game, rules: Rules) -> tuple[int, bool]:
    """How many turns may have been played by the plain rule, and whether the game ended by it.

    Stored documents do not say which rule they were played by, and a game may have changed rules on the way.
    """
    asked = Overrides() if isinstance(game.rules, str) else game.rules
    if asked.scoreless_turns == 0 or any(getattr(asked, name) is not None for name in _BEYOND_THE_PLAIN_RULE):
        return 0, False
    limit = asked.scoreless_turns or _PLAIN_RULE.get(rules.name, 0)
    first = bytes([not turn.score for turn in game.history]).find(b"\1" * limit)
    if first < 0 or (game.over and first + limit == len(game.history)):
        return len(game.history), first >= 0
    return max(first + limit - 1, 0), False


def _audit_stalemate(state: State) -> bool:
    """Returns whether the game has ended with nobody out."""
    game, replay = state.game, state.replay
    plain, ended_plainly = _plain_rule_turns(game, state.board.rules)
    last = len(game.history) - 1
    if early := [index for index in replay.stalemates if plain <= index < last]:
        _require(False, f"it goes on after turn {early[0] + 1}, which ended it")
    if barred := [index for index in replay.barred if index >= plain]:
        _require(False, f"turn {barred[0] + 1} is an exchange more than the rules allow")
    return ended_plainly or (last in replay.stalemates and (game.over or last >= plain))


def _audit_ending(state: State) -> None:
    game, went_out = state.game, not all(state.racks)
    ended = _audit_stalemate(state) or went_out
    _require(game.over == ended == (game.ending is not None), f"it {'has' if ended else 'has not'} ended")
    _require(game.winner == (game.leader() if ended else None), "winner does not follow from the scores")
    if game.ending:
        last = (game.turn - 1) % len(game.players)
        out = [player for player, rack in enumerate(state.racks) if not rack]
        played = bool(game.history) and game.history[-1].type == "play"
        _require((game.ending.reason == "went_out") == went_out, "the ending has the wrong reason")
        _require(not went_out or (out == [last] and played), "only the last play can have emptied a rack")
        owed = turns.adjustments(state.lexicon, state.board.rules, state.racks, last)
        _require(game.ending.adjustments == owed, f"the racks that are left call for adjustments of {owed}")

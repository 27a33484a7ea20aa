"""Replay a GCG record: score each turn again, and note what its player had to choose from."""

from collections import Counter
from itertools import takewhile

from wordrack.core import budget, codes
from wordrack.core.crossword.board import Board
from wordrack.core.crossword.last_play import LastPlay
from wordrack.core.crossword.move import Attempt, Move, as_returned, describe_swap
from wordrack.core.crossword.play import read_word
from wordrack.core.crossword.position import Position
from wordrack.core.crossword.rack import as_held, lacking, read_rack
from wordrack.core.crossword.rules import Overrides, Rules
from wordrack.core.crossword.scoring import score_play
from wordrack.core.crossword.stall import Stall
from wordrack.core.errors import InputError
from wordrack.core.games.answers import Adjustment, Review, ReviewedTurn
from wordrack.core.games.critic import Choice, Critic
from wordrack.core.games.gcg import Record
from wordrack.core.games.gcg_event import Event, fault
from wordrack.core.lexicon.lexicon import Hidden, Judge

_UNKNOWN_TILE = "_"


class Reviewer:
    """Replaying does not depend on the lexicon: a word that nobody challenged stays on the board."""

    def __init__(self, record: Record, rules: Rules, judge: Judge, hidden: Hidden) -> None:
        self.record, self.judge, self.hidden = record, judge, hidden
        self.board = self.board_before = Board.empty(rules)
        self.totals = [0] * max(len(record.nicks), 2)
        self.turns: list[ReviewedTurn] = []
        self.choices: list[Choice] = []
        self.adjustments: list[Adjustment] = []
        self.warnings: list[tuple[int, str]] = []  # by line
        self.held = self.held_before = [codes.RACK_SIZE] * len(self.totals)  # how many tiles each player has

    def replay(self) -> None:
        for event in self.record.events:
            budget.check()
            try:
                self._replay(event)
            except InputError as error:
                raise fault(event.line, error.detail) from error

    def review(self, critic: Critic, rules: str | Overrides, warnings: list[str]) -> Review:
        for choice in self.choices:
            budget.check()
            try:
                critic.judge(choice)
            except InputError as error:  # too many plays to search spoils only this turn
                self.warnings.append((choice.turn.line, error.detail))
        by_line = [f"Line {line}: {detail}" for line, detail in sorted(self.warnings, key=lambda each: each[0])]
        return Review(
            [*self.record.names, ""][: len(self.totals)],
            self.totals,
            self.turns,
            self.adjustments,
            self._sums("equity_lost", 2),
            self._sums("win_probability_lost", 4) if critic.strategy == "deep" else None,
            critic.strategy,
            self.board.rows(),
            self.board.blanks(),
            rules,
            self.judge.lexicon.name,
            [*warnings, *critic.warnings, *by_line],
        )

    def _sums(self, field: str, digits: int) -> list[float]:
        by_player = ([turn for turn in self.turns if turn.player == player] for player in range(len(self.totals)))
        return [round(sum(getattr(turn, field) or 0 for turn in turns), digits) for turns in by_player]

    def _replay(self, event: Event) -> None:
        before = self.totals[event.player]
        if event.kind in ("play", "exchange", "pass"):
            turn = ReviewedTurn(
                line=event.line, player=event.player, type=event.kind, rack="", recorded_score=event.change, total=0
            )
            self._take_turn(event, turn)
            turn.total = self.totals[event.player] = before + _credited(turn) if event.total is None else event.total
            self.turns.append(turn)
            return
        change = -self._withdraw(event) if event.kind == "withdrawal" else event.change or 0
        total = self.totals[event.player] = before + change if event.total is None else event.total
        self.adjustments.append(Adjustment(event.line, event.player, event.kind, total - before, total))

    def _withdraw(self, event: Event) -> int:
        """Lift the last play, and return the points that it was given."""
        last = self.turns[-1] if self.turns else None
        if last is None or last.type != "play" or last.player != event.player or last.withdrawn:
            raise InputError("bad_gcg", "there is no play of that player's to withdraw.")
        self.board, self.held, last.withdrawn = self.board_before, self.held_before, True
        if self.choices and self.choices[-1].turn is last:
            self.choices[-1].attempt = Attempt(Move("pass", score=0), 0, b"", self.board)
        return _credited(last)

    def _take_turn(self, event: Event, turn: ReviewedTurn) -> None:
        attempt = (
            self._play(event, turn) if event.kind == "play" else Attempt(Move("pass", score=0), 0, b"", self.board)
        )
        turn.exchange = event.tiles if event.kind == "exchange" else None
        try:
            self._note_choice(event, turn, attempt)
        except InputError as error:  # a slip in typing a rack spoils only this turn
            self.warnings.append((event.line, error.detail))
        self.held_before, self.held = self.held, [*self.held]
        self.held[turn.player] -= max(len(attempt.used) - self._bag(), 0)
        self.board_before, self.board = self.board, attempt.after

    def _bag(self) -> int:
        """A rack may be recorded in part, so the board tells."""
        return max(self.board.rules.tile_total - self.board.tile_count() - codes.RACK_SIZE * len(self.totals), 0)

    def _note_choice(self, event: Event, turn: ReviewedTurn, attempt: Attempt) -> None:
        """The player chose among the moves of the tiles that are known to have been on the rack."""
        rack, language, is_known = self._known_tiles(event.rack, "rack"), self.board.rules.language, True
        turn.rack = language.write_rack(rack)
        if event.kind == "exchange":
            used = b"" if event.tiles.isdecimal() else self._known_tiles(event.tiles, "exchange")
            if is_known := bool(used) and _UNKNOWN_TILE not in event.tiles:
                attempt = Attempt(describe_swap(used, b"", language), 0, used, self.board)
        if not (rack and all(self.held)):  # some records show a pass after a player has gone out
            return
        revealed = lacking(rack, attempt.used)
        if len(revealed) > min(event.rack.count(_UNKNOWN_TILE), codes.RACK_SIZE - len(rack)):
            raise InputError("bad_rack", "the rack does not hold the tiles of the move.")
        rack += revealed
        turn.rack = language.write_rack(rack)
        if attempt.used:
            attempt.move.leave = language.write_rack(lacking(attempt.used, rack))
        can_look_ahead = is_known and len(self.totals) == 2 and len(rack) == self.held[turn.player]
        self.choices.append(Choice(turn, self._position(turn.player, rack), attempt, is_known, can_look_ahead))

    def _position(self, player: int, rack: bytes) -> Position:
        made = [
            sum(past.type == "exchange" and past.player == each for past in self.turns) for each in (player, 1 - player)
        ]
        scoreless = [*takewhile(lambda past: past.withdrawn or not past.score, reversed(self.turns))]
        passes = sum(1 for _ in takewhile(lambda past: past.withdrawn or past.type == "pass", scoreless))
        position = Position(
            self.judge.lexicon, self.board, rack, self._bag(), self.hidden, exchanges=(made[0], made[1])
        )
        position.stall = Stall.reckon(self.board, position.bag, len(scoreless), passes)
        position.spread = self.totals[player] - self.totals[player - 1]
        if self.turns and self.turns[-1].player != player:
            cells = enumerate(zip(self.board_before.cells, self.board.cells, strict=True))
            filled = [square for square, (before, now) in cells if before != now]
            position.last_play = LastPlay.on_record(self.board, filled, self.judge.lexicon)
        return position

    def _known_tiles(self, text: str, field: str) -> bytes:
        rules = self.board.rules
        tiles = read_rack(text.replace(_UNKNOWN_TILE, ""), rules.language, field, may_be_empty=True, joining=True)
        if extra := [tile for tile, count in Counter(tiles).items() if count > rules.counts[tile]]:
            raise InputError("bad_rack", f"the {field} has more of {rules.language.write_rack(extra)} than the set.")
        return tiles

    def _play(self, event: Event, turn: ReviewedTurn) -> Attempt:
        outcome = score_play(self.board, read_word(event.at, event.tiles, self.board.rules.language), self.judge)
        if outcome.problem and not outcome.tiles:
            raise InputError("bad_gcg", f"{event.at} {event.tiles} cannot be played. {outcome.problem.message}")
        made = as_returned(Move("play"), outcome, self.board, b"")
        turn.at, turn.word, turn.score = made.at or None, made.word or None, outcome.score
        turn.invalid_words = [word.word for word in outcome.words if not word.valid]
        if event.change not in (None, outcome.score):
            self.warnings.append((event.line, f"the play scores {outcome.score}, but {event.change} is recorded."))
        return Attempt(made, outcome.score, as_held(outcome.tiles.values()), self.board.with_tiles(outcome.tiles))


def _credited(turn: ReviewedTurn) -> int:
    return turn.score if turn.recorded_score is None else turn.recorded_score

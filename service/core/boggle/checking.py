"""Rule on the words that players found."""

from collections import Counter
from typing import Literal

import msgspec
from msgspec import UNSET, UnsetType

from service.core import limits
from service.core.boggle import grid
from service.core.boggle.rules import Rules
from service.core.boggle.solver import Path, Solver
from service.core.errors import check_limit
from service.core.lexicon.lexicon import Judge

Fault = Literal["too_short", "not_on_board", "invalid_word", "repeated"]


class Ruling(msgspec.Struct, omit_defaults=True):
    """`path` is there if the word is on the board. A `shared` word is valid, but struck out, and scores 0."""

    word: str
    valid: bool
    score: int
    path: Path | None
    problem: Fault | None
    shared: bool = False


class Sheet(msgspec.Struct):
    """One player's words, in the order given."""

    name: str | None
    score: int
    results: list[Ruling]


class Checked(msgspec.Struct, kw_only=True):
    """`score` and `results` answer `words`. `players` and `winner` (an index; null on a tie) answer `players`."""

    score: int | UnsetType = UNSET
    results: list[Ruling] | UnsetType = UNSET
    players: list[Sheet] | UnsetType = UNSET
    winner: int | UnsetType | None = UNSET
    lexicon: str


class Referee:
    def __init__(self, judge: Judge, board: grid.Board, rules: Rules, plain_q: bool = False) -> None:
        self.judge, self.board, self.rules, self.plain_q = judge, board, rules, plain_q
        self.language = judge.lexicon.language

    def check_words(self, words: list[str]) -> Checked:
        [results] = self._rule([words], "words")
        return Checked(score=sum(r.score for r in results), results=results, lexicon=self.judge.lexicon.name)

    def check_players(self, players: list[tuple[str | None, list[str]]], cancel_shared: bool) -> Checked:
        check_limit(len(players), limits.BOGGLE_PLAYERS, "players", "players")
        rulings = self._rule([words for _, words in players], "players")
        if cancel_shared:
            self._strike_shared([ruling for results in rulings for ruling in results if ruling.valid])
        sheets = [Sheet(name, sum(r.score for r in rs), rs) for (name, _), rs in zip(players, rulings, strict=True)]
        scores = [sheet.score for sheet in sheets]
        winner = scores.index(max(scores)) if scores.count(max(scores, default=0)) == 1 else None
        return Checked(players=sheets, winner=winner, lexicon=self.judge.lexicon.name)

    def _strike_shared(self, valid: list[Ruling]) -> None:
        finders = Counter(self.language.letters_of(ruling.word) for ruling in valid)
        for ruling in valid:
            if finders[self.language.letters_of(ruling.word)] > 1:
                ruling.shared, ruling.score = True, 0

    def _rule(self, lists: list[list[str]], field: str) -> list[list[Ruling]]:
        check_limit(sum(map(len, lists)), limits.BOGGLE_WORDS_CHECKED, "words to check", field)
        with self.judge.lexicon.lend(Solver) as solver:
            solver.use(self.rules)
            solver.read(self.board, self.plain_q)
            solver.begin_tracing()
            rulings = [self._rule_on_list(solver, self.language.fold_all(words)) for words in lists]
            solver.check()
        return rulings

    def _rule_on_list(self, solver: Solver, words: list[str]) -> list[Ruling]:
        rulings, found = [], set()
        for word in words:
            letters = self.language.letters_of(word)
            path = solver.trace(letters)
            problem = self._fault(word, letters, path is not None) or ("repeated" if letters in found else None)
            if not problem:
                found.add(letters)
            rulings.append(Ruling(word, not problem, 0 if problem else self.rules.scores[len(letters)], path, problem))
        return rulings

    def _fault(self, word: str, letters: bytes, on_board: bool) -> Fault | None:
        if len(letters) < self.rules.min_length:
            return "too_short"
        if not on_board:
            return "not_on_board"
        return None if self.judge.accepts(word) else "invalid_word"

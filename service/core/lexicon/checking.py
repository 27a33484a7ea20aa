"""Is it a word?"""

import msgspec

from service.core import limits
from service.core.errors import check_limit
from service.core.lexicon.lexicon import Judge


class Verdict(msgspec.Struct, gc=False):
    word: str
    valid: bool


class Verdicts(msgspec.Struct):
    """In the order asked."""

    all_valid: bool
    results: list[Verdict]
    lexicon: str


class Entry(msgspec.Struct):
    """`prefix` says whether a longer word starts this way. `score` is the face value of the tiles."""

    word: str
    valid: bool
    prefix: bool
    score: int
    lexicon: str


def check_all(judge: Judge, typed: list[str]) -> Verdicts:
    check_limit(len(typed), limits.WORDS_CHECKED, "words to check", "words")
    words = judge.lexicon.language.fold_all(typed)
    verdicts = judge.verdicts(words)
    return Verdicts(all(verdicts), list(map(Verdict, words, verdicts)), judge.lexicon.name)


def look_up(judge: Judge, typed: str) -> Entry:
    lexicon = judge.lexicon
    word = lexicon.language.fold(typed).strip()
    return Entry(word, judge.accepts(word), judge.is_prefix(word), lexicon.face_value(word), lexicon.name)

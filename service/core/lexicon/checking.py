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


def check_all(judge: Judge, typed: list[str]) -> Verdicts:
    check_limit(len(typed), limits.WORDS_CHECKED, "words to check", "words")
    words = judge.lexicon.language.fold_all(typed)
    verdicts = judge.verdicts(words)
    return Verdicts(all(verdicts), list(map(Verdict, words, verdicts)), judge.lexicon.name)

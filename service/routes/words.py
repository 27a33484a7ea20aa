"""Word checks and anagrams."""

from typing import Annotated

from msgspec import Meta

from service.core.lexicon import anagrams, checking
from service.routes.endpoint import Resource, Shelf
from service.routes.fields import Judging, Length, Limit, Offering, Offset

resource = Resource("words")


class WordQuery(Judging, kw_only=True):
    pass


class CheckRequest(Judging, kw_only=True):
    words: list[str]


class AnagramQuery(Offering, kw_only=True):
    rack: Annotated[str, Meta(description="Letters in either case; `?`, `_` or `*` is a blank.", examples=["cmal"])]
    exact: Annotated[bool, Meta(description="Only words that use every tile.")] = False
    min_length: Length = 2
    limit: Limit | None = 1000
    offset: Offset = 0


@resource.route("GET /v1/words/{word}")
def check_word(shelf: Shelf, word: str, query: WordQuery) -> checking.Entry:
    """Check a word. Text that tiles cannot spell is not valid, and is no error."""
    return checking.look_up(query.judge(shelf.lexicon(query.lexicon)), word)


@resource.route("POST /v1/words/check", example={"words": ["quiz", "qwiz"]})
def check_words(shelf: Shelf, body: CheckRequest) -> checking.Verdicts:
    """Check many words."""
    return checking.check_all(body.judge(shelf.lexicon(body.lexicon)), body.words)


@resource.route("GET /v1/anagrams")
def list_anagrams(shelf: Shelf, query: AnagramQuery) -> anagrams.Anagrams:
    """List the words that a rack spells."""
    lexicon = shelf.lexicon(query.lexicon)
    return anagrams.find(
        lexicon,
        query.rack,
        exact=query.exact,
        min_length=query.min_length,
        limit=query.limit,
        offset=query.offset,
        hidden=query.hidden(lexicon),
    )

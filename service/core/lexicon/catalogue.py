"""The list of installed lexicons."""

import msgspec

from service.core.errors import WordrackError
from service.core.lexicon.store import Library


class Listing(msgspec.Struct, omit_defaults=True):
    """`version` changes when the words do. A lexicon that cannot be opened has only a name and an `error`."""

    name: str
    language: str | None = None
    words: int | None = None
    version: str | None = None
    vocabularies: list[str] | None = None
    error: str | None = None


class Catalogue(msgspec.Struct):
    default: str
    lexicons: list[Listing]


def describe(library: Library, default: str) -> Catalogue:
    return Catalogue(default, [_listing(library, name) for name in library.names()])


def _listing(library: Library, name: str) -> Listing:
    try:
        lexicon = library.get(name)
    except WordrackError as error:
        return Listing(name, error=error.detail)
    vocabularies = ["all", "familiar", "common"] if lexicon.has_vocabularies else ["all"]
    return Listing(lexicon.name, lexicon.language.name, len(lexicon), lexicon.version, vocabularies)

"""Commands that manage lexicons."""

from collections.abc import Iterator
from typing import BinaryIO

import click
import msgspec

from service import settings
from service.cli import common
from service.core import paths
from service.core.lexicon import catalogue, store, wordlist
from service.core.lexicon import language as languages


class Built(msgspec.Struct):
    name: str
    language: str
    words: int
    files: dict[str, wordlist.Report]


@click.group()
def lexicon() -> None:
    """Build and list lexicons."""


@lexicon.command()
@click.argument("file", type=click.File("rb"))
@click.option("--name", required=True, help="What requests will call it.")
@click.option("--language", default="english", show_default=True)
@click.option("--encoding", help="The file's encoding, if it is told wrongly.")
@click.option(
    "--format", "layout", type=click.Choice(["words", "definitions"]), help="What a line of several words holds."
)
@common.json_option
def build(
    *, file: BinaryIO, name: str, language: str, encoding: str | None, layout: wordlist.Format | None, as_json: bool
) -> None:
    """Build a lexicon from a word list, replacing any of that name."""
    store.check_name(name)
    spoken = languages.load(language, paths.home())
    found = wordlist.read(file.read(), spoken, encoding, layout)
    built = common.library().add(name, found.words, spoken, found.definitions)
    common.show(Built(built.name, spoken.name, len(built), {file.name: found.report}), as_json, _report)


def _report(built: Built) -> Iterator[str]:
    for path, report in built.files.items():
        yield f"Read {path} as {report.encoding}"
        yield _tally("kept", report.kept)
        yield _tally("repeated", report.repeated)
        yield _tally("skipped", report.skipped)
        yield from (_tally(f"  {reason}", tally) for reason, tally in report.reasons.items())
    yield f"Built lexicon {built.name}: {built.words:,} {built.language} words"


def _tally(label: str, tally: wordlist.Tally) -> str:
    return f"  {label}: {tally.count:,}" + (f" (first: {tally.example!r}, line {tally.line})" if tally.count else "")


@lexicon.command("list")
@common.json_option
def list_lexicons(as_json: bool) -> None:
    """List the lexicons."""
    listed = catalogue.describe(common.library(), settings.from_environment().lexicon)
    common.show(listed, as_json, lambda answer: map(_listing, answer.lexicons))


def _listing(listing: catalogue.Listing) -> str:
    return f"{listing.name:20} " + (listing.error or f"{listing.language:10} {listing.words:9,} words")

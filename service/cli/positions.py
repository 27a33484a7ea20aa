"""How commands take a crossword position: their options, and a file with a board, a CGP or a game document."""

import re
from collections.abc import Callable
from functools import reduce
from typing import Any, BinaryIO, get_args

import click

from wordrack.cli import common
from wordrack.core import codes, limits
from wordrack.core.crossword.filters import Filter
from wordrack.core.crossword.rules import Overrides
from wordrack.core.crossword.strategies import STRATEGIES, Yardstick
from wordrack.core.formats import decoding
from wordrack.local import Local


def _squares(_context: click.Context, _option: click.Parameter, given: str | None) -> list[str] | None:
    return None if given is None else given.replace(",", " ").split()


def _rules(_context: click.Context, _option: click.Parameter, given: str | None) -> str | Overrides | None:
    is_json = given is not None and given.lstrip().startswith("{")
    return decoding.body_reader(Overrides, "--rules option")(given or "") if is_json else given


board_argument = click.argument("board_file", type=click.File("rb"))
rules_option = click.option(
    "--rules", callback=_rules, default="scrabble", show_default=True, help="A preset's name, or JSON that changes one."
)
own_rules_option = click.option(
    "--rules", callback=_rules, help="A preset's name, or JSON that changes one.  [default: scrabble, or the file's]"
)
rack_argument = click.argument("rack", required=False, callback=common.text_argument)
blanks_option = click.option(
    "--blanks", metavar="SQUARES", callback=_squares, help="The play's blank squares; it overrides letter case."
)
_CGP = re.compile(r"\s*(cgp )?(?=\S*[0-9])[^\s/]+(/[^\s/]+){2,}( .*)?\s*")
STRATEGY = click.Choice(list(STRATEGIES))
YARDSTICK = click.Choice(get_args(Yardstick))
Command = Callable[..., None]
_SO_FAR = click.IntRange(0, codes.MAX_SCORELESS)
board_blanks_option = click.option(
    "--board-blanks", metavar="SQUARES", callback=_squares, help="The board's blank squares; it overrides letter case."
)


def clock_options(command: Callable[..., None]) -> Callable[..., None]:
    time = click.option("--time-ms", type=click.IntRange(1, limits.DEEP_MS), help="For a deep move.  [default: 500]")
    iterations = click.option(
        "--iterations", type=click.IntRange(1, limits.DEEP_ITERATIONS), help="In place of time: repeatable with a seed."
    )
    return time(iterations(command))


def options(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    return lambda command: reduce(lambda inner, decorate: decorate(inner), reversed(decorators), command)


position_options = options(
    own_rules_option, board_blanks_option, common.lexicon_option, common.exclude_option, common.json_option
)
choosing_options = options(
    click.option("--spread", type=click.IntRange(-100_000, 100_000), help="Your lead, for deep."),
    click.option("--scoreless-so-far", type=_SO_FAR, help="Scoreless turns in a row up to now, for deep."),
    click.option("--passes-so-far", type=_SO_FAR, help="How many of the last of those were passes."),
    click.option("--last-play", metavar="SQUARES", help="Where the opponent just put tiles, for deep."),
    click.option(
        "--exchanges-so-far",
        type=click.IntRange(0, limits.GAME_TURNS),
        help="How many you have made, where the rules limit them.",
    ),
    clock_options,
    common.seed_option,
    common.vocabulary_option,
)
filter_options = options(
    click.option("--covers", metavar="SQUARES", callback=_squares, help="Only plays whose word lies on these."),
    click.option("--avoids", metavar="SQUARES", callback=_squares, help="Only plays that leave these as they are."),
    click.option("--uses", metavar="TILES", help="Only plays of at least these tiles."),
    click.option("--keeps", metavar="TILES", help="Only plays that leave these tiles."),
    click.option("--pattern", help="Only words that fit: ? is one tile, and * any run."),
    *(click.option(f"--{end}-{what}", type=int) for what in ("length", "score") for end in ("min", "max")),
    click.option("--direction", type=click.Choice(["across", "down"])),
)


def game_in(text: str) -> Any:
    """A game document, alone or in the answer that brought it."""
    document = decoding.body_reader(dict[str, Any], "file")(text)
    return document.get("game", document)


def position_in(file: BinaryIO, local: Local, fields: dict[str, Any]) -> dict[str, Any]:
    """A request's fields, with the file's position and with the options of a filter gathered up."""
    text = common.read_text(file.read(), local.context.lexicon(fields["lexicon"]).language.definition.code_page)
    given = {name: value for name, value in fields.items() if value is not None}
    if wanted := {name: given.pop(name) for name in Filter.__struct_fields__ if name in given}:
        given["filter"] = wanted
    if text.lstrip().startswith("{"):
        return given | {"game": game_in(text)}
    return given | {"cgp" if _CGP.fullmatch(text) else "board": text}

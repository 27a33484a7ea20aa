"""Commands about whole games."""

from collections.abc import Iterator, Sequence
from typing import Any, BinaryIO

import click

from wordrack.cli import common
from wordrack.cli.crossword import describe, seen
from wordrack.cli.positions import YARDSTICK, clock_options, game_in
from wordrack.core.games.answers import Review, ReviewedTurn, View
from wordrack.local import Local


@click.command()
@click.argument("gcg_file", type=click.File("rb"))
@click.option("--strategy", type=YARDSTICK, default="equity", show_default=True, help="What moves are compared by.")
@click.option("--rules", help="A preset's name.  [default: scrabble, or the file's]")
@clock_options
@common.seed_option
@common.lexicon_option
@common.encoding_option
@common.exclude_option
@common.allow_option
@common.vocabulary_option
@common.json_option
def review(gcg_file: BinaryIO, as_json: bool, **options: Any) -> None:
    """Compare each turn of a game in GCG with the best move. Endgames are solved, where time allows."""
    local = Local()
    common.show(local.games.review(gcg_file, **options), as_json, _report)


def _plain(text: str) -> str:
    """A file's text must not steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def _lost(equity: float | None, chance: float | None) -> str:
    return f"{'' if equity is None else format(equity, '.1f'):>6}" + ("" if chance is None else f" {chance:6.1%}")


def _line(turn: ReviewedTurn, name: str) -> str:
    made = (
        f"{turn.at} {turn.word}{'*' * bool(turn.invalid_words)}" if turn.word else f"{turn.type} {turn.exchange or ''}"
    )
    best = describe(turn.best) if turn.best and (turn.equity_lost != 0 or turn.win_probability_lost) else ""
    notes = " ".join(filter(None, ["withdrawn," * turn.withdrawn, "exact" * turn.exact, best]))
    lost = _lost(turn.equity_lost, turn.win_probability_lost)
    return _plain(f"{turn.line:4} {name[:12]:12} {turn.rack:8} {made:20} {turn.score:5} {lost}  {notes}").rstrip()


def _report(answer: Review) -> Iterator[str]:
    common.warn([*map(_plain, answer.warnings)])
    chances: Sequence[float | None] = answer.win_probability_lost or [None] * len(answer.players)
    lost = f"{'Lost':>6}" + (f" {'%Lost':>6}" if answer.win_probability_lost else "")
    yield f"Line {'Player':12} {'Rack':8} {'Move':20} Score {lost}  Better"
    yield from (_line(turn, answer.players[turn.player]) for turn in answer.turns)
    for name, score, equity, chance in zip(answer.players, answer.scores, answer.equity_lost, chances, strict=True):
        yield f"Total {_plain(name)[:41]:41} {score:5} {_lost(equity, chance)}"


@click.command()
@click.argument("game_file", type=click.File("rb"))
@click.argument("player", callback=common.text_argument)
@common.json_option
def view(game_file: BinaryIO, player: str, as_json: bool) -> None:
    """Show what one player may know of a game document. PLAYER is a name, or an index from 0."""
    game = game_in(common.read_text(game_file.read()))
    common.show(Local().games.view(game, int(player) if player.isdecimal() else player), as_json, _table)


def _table(answer: View) -> Iterator[str]:
    yield from seen(answer.board, answer.rack, answer.unseen, answer.bag_count)
    for index, seat in enumerate(answer.players):
        yield f"{_plain(seat.name)}: {seat.score}" + " (to move)" * (index == answer.turn and not answer.over)

"""Commands about a crossword position in a file."""

import re
from collections.abc import Collection, Iterator
from typing import Any, BinaryIO

import click
from msgspec import UNSET

from wordrack.cli import common
from wordrack.cli.positions import (
    STRATEGY,
    YARDSTICK,
    blanks_option,
    board_argument,
    choosing_options,
    filter_options,
    options,
    position_in,
    position_options,
    rack_argument,
)
from wordrack.core.crossword.answers import BestMove, Rating, Score, Survey
from wordrack.core.crossword.move import Move
from wordrack.core.crossword.requests import Positioned
from wordrack.local import Local


def _cells(rows: list[str]) -> list[list[str]]:
    return [re.findall(r"\[.*?\]|.", row) for row in rows]


def draw(rows: list[list[str]], new: Collection[tuple[int, int]] = ()) -> Iterator[str]:
    """The board as lines that can be saved and read back. On a terminal, the new tiles stand out."""
    width = max(len(cell) for row in rows for cell in row)
    yield "   " + " ".join(chr(ord("A") + col).ljust(width) for col in range(len(rows)))
    for row, cells in enumerate(rows):
        padded = [cell.ljust(width) for cell in cells]
        shown = [click.style(cell, reverse=True) if (row, col) in new else cell for col, cell in enumerate(padded)]
        yield f"{row + 1:2} " + " ".join(shown)


def describe(move: Move) -> str:
    return _action(move) + ("" if move.equity is UNSET else f" (equity {move.equity:.2f})")


def _action(move: Move) -> str:
    if move.type == "play":
        return f"{move.at} {move.word} for {move.score}" + (f", leaving {move.leave}" if move.leave else "")
    return f"Exchange {move.exchange}" if move.type == "exchange" else "Pass"


def _table(moves: list[Move]) -> Iterator[str]:
    """With the columns that the strategy fills."""
    forms = {"win_probability": ("Win", "8.1%"), "equity": ("Equity", "8.1f"), "rollouts": ("Rollouts", "8,")}
    shown = {name: form for name, form in forms.items() if moves and getattr(moves[0], name) is not UNSET}
    yield f"{'Move':24} {'Score':>5}  {'Leave':8}" + "".join(f" {title:>8}" for title, _ in shown.values())
    for move in moves:
        name = f"{move.at} {move.word}" if move.type == "play" else _action(move)
        figures = "".join(f" {getattr(move, field):{form}}" for field, (_, form) in shown.items())
        yield f"{name:24} {move.score:5}  {move.leave or '':8}{figures}"


def _analysis(answer: BestMove) -> Iterator[str]:
    if answer.candidates:
        yield from ["", *_table(answer.candidates)]
    if answer.endgame:
        yield f"\nChange in spread: {answer.endgame.value:+} ({'proven' if answer.endgame.exact else 'an estimate'})"
        for ply, move in enumerate(answer.endgame.line):
            yield f"  {'Opponent' if ply % 2 else 'You':9} {_action(move)}"


_searching = options(
    board_argument,
    rack_argument,
    click.option("--strategy", type=STRATEGY, default="score", show_default=True),
    filter_options,
    choosing_options,
    position_options,
)


@click.command()
@_searching
def move(board_file: BinaryIO, as_json: bool, **fields: Any) -> None:
    """Find the best move for RACK, and draw the board with it.

    BOARD_FILE has a row a line, or else a CGP or a game document, which need no RACK; - is standard input.
    """
    local = Local()
    fields = position_in(board_file, local, fields)

    def lines(answer: BestMove) -> list[str]:
        common.warn(answer.warnings)
        position = {name: fields[name] for name in Positioned.__struct_fields__ if name in fields}
        after = _cells(local.score(move=answer.move, **position).board)
        new = {(tile.row, tile.col) for tile in answer.move.tiles or ()}
        return [describe(answer.move), *draw(after, new), *_analysis(answer)]

    common.show(local.best_move(**fields), as_json, lines)


@click.command()
@_searching
@click.option("--distinct", is_flag=True, help="Only the first play of each word.")
@click.option("--limit", type=click.IntRange(0), default=10, show_default=True)
def moves(board_file: BinaryIO, as_json: bool, **fields: Any) -> None:
    """List the moves for RACK, best first. BOARD_FILE is as for `move`."""
    local = Local()
    fields = position_in(board_file, local, fields)
    answer = local.moves(**fields)
    common.warn(answer.warnings)
    tally = common.tally(len(answer.moves), answer.count, "word" if fields["distinct"] else "play")
    common.show(answer, as_json, lambda _: [*_table(answer.moves), tally])


_play_arguments = options(board_argument, click.argument("at"), click.argument("word", callback=common.text_argument))


@click.command()
@_play_arguments
@click.option("--rack", help="Needed unless the file has one.")
@click.option("--strategy", type=YARDSTICK, default="score", show_default=True)
@blanks_option
@common.allow_option
@choosing_options
@position_options
def rate(board_file: BinaryIO, as_json: bool, **fields: Any) -> None:
    """Compare WORD played AT a square with the best move. The exit status is 1 if the play is illegal."""
    local = Local()
    answer = local.rate_move(**position_in(board_file, local, fields))
    common.show(answer, as_json, _verdict)
    raise SystemExit(answer.problem is not None)


def _verdict(answer: Rating) -> Iterator[str]:
    common.warn(answer.warnings)
    yield f"Yours: {describe(answer.move)}" if answer.move else answer.problem.message if answer.problem else ""
    yield f"Best:  {describe(answer.best)}"
    if answer.move:
        lost = [f"{answer.points_lost} points"]
        lost += [] if answer.equity_lost is None else [f"{answer.equity_lost:.2f} of equity"]
        lost += (
            [] if answer.win_probability_lost is None else [f"{answer.win_probability_lost:.1%} of the chance to win"]
        )
        yield f"Rank {answer.rank:,}, with {answer.count:,} plays to choose from. Lost: {', '.join(lost)}"


@click.command()
@board_argument
@rack_argument
@common.allow_option
@position_options
def position(board_file: BinaryIO, as_json: bool, **fields: Any) -> None:
    """Show a position's CGP, its unseen tiles and any invalid words. BOARD_FILE is as for `move`."""
    local = Local()
    common.show(local.position(**position_in(board_file, local, fields)), as_json, _survey)


def seen(board: list[str], rack: str, unseen: dict[str, int], bag_count: int) -> Iterator[str]:
    yield from draw(_cells(board))
    yield f"Rack: {rack}"
    yield f"Unseen, with {bag_count} in the bag: " + " ".join(f"{tile}{count}" for tile, count in unseen.items())


def _survey(answer: Survey) -> Iterator[str]:
    common.warn(answer.warnings)
    yield from seen(answer.board, answer.rack, answer.unseen, answer.bag_count)
    yield f"CGP: {answer.cgp}"
    for word in answer.invalid_words:
        yield f"Not in {answer.lexicon}: {word.at} {word.word}"


@click.command()
@_play_arguments
@click.option("--rack", help="Check the play against this rack.")
@blanks_option
@common.allow_option
@position_options
def score(board_file: BinaryIO, as_json: bool, **fields: Any) -> None:
    """Score WORD played AT a square: 8D across, D8 down. The exit status is 1 if the play is illegal."""
    local = Local()
    answer = local.score(**position_in(board_file, local, fields))
    common.show(answer, as_json, _arithmetic)
    raise SystemExit(not answer.valid)


def _arithmetic(answer: Score) -> Iterator[str]:
    common.warn(answer.warnings)
    for word in answer.words:
        yield f"{word.at} {word.word}: {word.arithmetic}"
    if answer.bonus:
        yield f"Bingo: {answer.bonus}"
    if answer.words:
        yield f"Total: {answer.score}"
    if answer.problem:
        yield answer.problem.message

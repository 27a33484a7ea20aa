"""Commands in which the computer plays itself."""

import signal
import threading
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from wordrack.cli import common
from wordrack.cli.positions import STRATEGY, clock_options, rules_option
from wordrack.core import seeds
from wordrack.core.crossword.rules import Overrides, resolve
from wordrack.core.crossword.strategies import STRATEGIES
from wordrack.core.storage import paths
from wordrack.local import Local

if TYPE_CHECKING:
    from wordrack.core.crossword.selfplay import Summary


@click.command()
@click.option("--games", type=click.IntRange(1), default=1000, show_default=True)
@click.option("--players", type=(STRATEGY, STRATEGY), default=("equity", "score"), show_default=True)
@clock_options
@common.seed_option
@common.jobs_option
@rules_option
@common.lexicon_option
@common.json_option
def selfplay(
    *,
    games: int,
    players: Any,
    time_ms: int | None,
    iterations: int | None,
    seed: str | None,
    jobs: int,
    rules: str | Overrides,
    lexicon: str | None,
    as_json: bool,
) -> None:
    """Play two strategies against each other, each starting in turn."""
    from wordrack.core.crossword import derived
    from wordrack.core.crossword.selfplay import Match

    opened = Local().context.lexicon(lexicon)
    resolved = resolve(rules, opened.language)
    values = None
    if any(STRATEGIES[each].needs_leaves for each in players):
        values, warnings = derived.find(opened, resolved, paths.home())
        common.warn(warnings)
    match = Match(opened, resolved, values, players, seeds.given_or_drawn(seed), time_ms, iterations)
    with common.progress(match.play(games, jobs), games, "Playing") as results:
        summary = match.sum_up(results)
    common.show(summary, as_json, _summary)


def _summary(summary: "Summary") -> Iterator[str]:
    yield f"{summary.games:,} games ({summary.games_per_second:,} a second), seed {summary.seed}"
    for player, wins, mean in zip(summary.players, summary.wins, summary.mean_scores, strict=True):
        yield f"{player:9} {wins:9,} wins, {mean:.1f} points a game"
    yield f"{'':9} {summary.ties:9,} ties"
    low, high = summary.confidence_interval
    yield f"{summary.players[0]} wins {summary.win_rate:.1%} (95% confidence: {low:.1%} to {high:.1%})"
    if summary.cut_short:
        yield f"{summary.cut_short:,} moves may not have been the best: there were too many plays to search."


@click.command()
@click.option("--games", type=click.IntRange(1), default=100_000, show_default=True)
@click.option("--seed", default="1", show_default=True, help="Any number or text.")
@common.jobs_option
@rules_option
@common.lexicon_option
@common.json_option
def train(*, games: int, seed: str, jobs: int, rules: str | Overrides, lexicon: str | None, as_json: bool) -> None:
    """Learn leave values for a tile set from self-play. If it is stopped, the same command goes on from there."""
    from wordrack.core.crossword.training import Training

    opened = Local().context.lexicon(lexicon)
    training = Training(opened, resolve(rules, opened.language), paths.home(), games, seeds.given_or_drawn(seed))
    stopped = threading.Event()
    handlers = {number: signal.signal(number, lambda *_: stopped.set()) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        with common.progress(range(games), games, "Training") as bar:
            bar.update(training.progress.played)  # type: ignore[attr-defined]
            for played in training.run(jobs, stopped.is_set):
                bar.update(played)  # type: ignore[attr-defined]
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
    if training.unfinished():
        click.echo(f"Stopped after {training.progress.played:,} games. Run the same command to go on.", err=True)
        raise SystemExit(130)
    common.show(training.report(), as_json, _trained)


def _trained(report: Any) -> Iterator[str]:
    yield f"Learned from {report.games:,} games, and saved {report.file}"
    yield "Kept alone: " + ", ".join(f"{tile} {worth:+.1f}" for tile, worth in report.tiles.items())
    if not report.in_use:
        yield "The values that ship with wordrack come from more games, and stay in use."

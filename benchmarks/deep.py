"""Endgames and rollouts beside MAGPIE, on one core; and how many endgames from self-play are proven in time."""

from functools import partial
from pathlib import Path

import click
import numpy as np

from benchmarks import common, peers
from wordrack.core.crossword import leaves, players, rules, simulation
from wordrack.core.crossword.answers import Endgame
from wordrack.core.crossword.clock import Clock
from wordrack.core.crossword.deals import AT_RANDOM
from wordrack.core.crossword.engine import DeepEngine
from wordrack.core.crossword.position import Position
from wordrack.core.crossword.selfplay import Match
from wordrack.core.lexicon.context import Context
from wordrack.core.storage import paths

CANDIDATES, DEALS = 10, 100


def self_played_endgames(count: int, seed: int) -> list[Position]:
    """The first position with an empty bag of each game."""
    lexicon = common.enable2k()
    scrabble = rules.resolve("scrabble", lexicon.language)
    match = Match(lexicon, scrabble, leaves.stored(scrabble, paths.home()), ("equity", "equity"), seed)
    return [each for number in range(count) for each in [seen for seen in match.positions(number) if not seen.bag][:1]]


def solve(position: Position, time_ms: int = 10_000) -> tuple[Endgame, float]:
    clock = Clock(time_ms)
    solved = players.best_move(position, players.Player(Context(paths.home()), "deep", clock=clock)).endgame
    return solved, time_ms / 1000 - clock.seconds_left()


def compare_endgames(peer: peers.Magpie, cases: list[dict]) -> None:
    positions = list(map(common.position, cases))
    solve(positions[0])
    theirs, ours = peer.endgames(cases), list(map(solve, positions))
    agreed = sum(solved.exact and solved.value == value for (solved, _), value in zip(ours, theirs.result, strict=True))
    seconds = [time for _, time in ours]
    print(f"endgames: {agreed} of {len(cases)} proven and equal to MAGPIE's; the slowest took {max(seconds):.1f} s")
    print(f"  ours {sum(seconds):.1f} s, MAGPIE {theirs.seconds:.1f} s: {theirs.seconds / sum(seconds):.1f}x")


def compare_rollouts(peer: peers.Magpie, cases: list[dict]) -> None:
    """MAGPIE stops after two plies, so only positions where ours do too are used: those with a well-filled bag."""
    cases = [case for case in cases if common.position(case).bag > 21][::25]
    positions = list(map(common.position, cases))
    engine, values = DeepEngine(positions[0].lexicon), leaves.stored(positions[0].board.rules, paths.home())
    engine.use(positions[0].board.rules, leaves=values)

    def roll_out() -> int:
        counts = (simulation.set_up(engine, position, CANDIDATES, CANDIDATES, 1) for position in positions)
        return sum(engine.roll_out(values, np.arange(count), AT_RANDOM.known, range(DEALS))[0].size for count in counts)

    def theirs() -> float:
        timed = peer.rollouts(cases, CANDIDATES, DEALS)
        return timed.seconds / timed.result * rollouts

    rollouts = roll_out()
    common.compare("two-ply rollouts", *common.best_of(3, partial(common.seconds, roll_out), theirs), rollouts)


@click.command(help=__doc__)
@common.magpie_option
@common.positions_option
@click.option("--endgames", type=common.EXISTING, required=True, help="JSON Lines with board, rack and opponent_rack.")
@click.option("--self-played", default=400, help="How many endgames from self-play to try.")
def main(magpie: Path, positions: Path, endgames: Path, self_played: int) -> None:
    peer = peers.Magpie(magpie)
    compare_rollouts(peer, common.records(positions))
    compare_endgames(peer, common.records(endgames))
    results = [solve(position, 500) for position in self_played_endgames(self_played, seed=77)]
    for limit in (0.1, 0.5):
        proven = sum(solved.exact and seconds <= limit for solved, seconds in results)
        print(f"of {len(results)} endgames from self-play, proven within {limit} s: {proven / len(results):.1%}")


if __name__ == "__main__":
    main()

"""Whether the `win_probability` of `deep` comes true in games against itself, tenth by tenth.

Few endgames are both close and unproven. But `deep` plays an endgame the same whatever the score, so each is also
counted with every lead up to 30 points either way.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import click
import numpy as np
from msgspec.structs import replace

from benchmarks import common
from benchmarks.duel import Turn, play, result_of
from data.networks.endgames import unproven_turns
from wordrack.core.crossword import leaves, rules
from wordrack.core.crossword.selfplay import Match
from wordrack.core.crossword.upsets import win_probability
from wordrack.core.storage import paths

LEADS = range(-30, 31)


def endgame_rows(terms: Match, numbers: range) -> list[tuple[float, float]]:
    return [
        (win_probability(replace(position, spread=lead), solved, 0, False), (1 + np.sign(lead + surprise)) / 2)
        for position, solved, surprise in unproven_turns(terms, numbers)
        for lead in LEADS
    ]


def game_rows(lead: int, turns: list[Turn]) -> list[list[float]]:
    return [
        [turn.bag, turn.chance, *result_of(turn.player, lead, turns[at + 1 :])[::2]] for at, turn in enumerate(turns)
    ]


def report(label: str, rows: np.ndarray) -> None:
    """The first column is the chance reported."""
    print(f"{label}: turns, reported, won" + ", won without luck" * (rows.shape[1] > 2))
    for tenth in range(10):
        if len(some := rows[np.minimum(rows[:, 0] * 10 // 1, 9) == tenth]):
            print(f"  {len(some):7}", *(f"{mean:7.1%}" for mean in some.mean(axis=0)))


@click.command(help=__doc__)
@click.option("--games", default=3000)
@click.option("--endgames", default=3000)
@click.option("--time-ms", default=20)
@click.option("--seed", default=1, help="Of the first game.")
@click.option("--jobs", default=2, help="Games at once; no more than there are cores.")
def main(games: int, endgames: int, time_ms: int, seed: int, jobs: int) -> None:
    lexicon = common.enable2k()
    scrabble = rules.resolve("scrabble", lexicon.language)
    terms = Match(lexicon, scrabble, leaves.stored(scrabble, paths.home()), ("deep", "deep"), seed, time_ms)
    with common.server(WORDRACK_DEEP_SEARCHES=str(jobs)) as (url, _), ThreadPoolExecutor(jobs) as pool:
        played = pool.map(partial(play, (url, url), time_ms), range(seed, seed + games))
        bags, rows = np.hsplit(np.array([row for game in played for row in game_rows(*game)]).reshape(-1, 4), [1])
        report("all turns", rows)
        report("1 to 7 in the bag", rows[(bags[:, 0] > 0) & (bags[:, 0] <= 7)])
        ended = pool.map(partial(endgame_rows, terms), (range(job, endgames, jobs) for job in range(jobs)))
        report("unproven endgames", np.array([row for some in ended for row in some]).reshape(-1, 2))


if __name__ == "__main__":
    main()

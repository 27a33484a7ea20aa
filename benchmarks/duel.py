"""`deep` against another release's over HTTP, in pairs of games with the same bag.

Luck is also taken out of each result. A draw's luck is what the best move by equity is worth with the rack that it
gave, less the mean over other draws that were as likely. That is 0 on average, whoever plays.
"""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import NormalDist
from typing import NamedTuple

import click
import numpy as np
import requests

from benchmarks import common
from wordrack.core.codes import CENT
from wordrack.core.crossword import leaves
from wordrack.core.crossword.engine import Engine
from wordrack.core.crossword.rack import read_rack
from wordrack.core.storage import paths

OTHER_DRAWS = 32


class Turn(NamedTuple):
    """From the side of the player who moves."""

    player: int
    chance: float  # as reported
    bag: int
    seconds: float
    luck: float  # of the draw that filled the rack, as a chance of winning
    lucky_points: float


def luck_of(game: dict, kept: str) -> tuple[float, float]:
    """The mover drew the tiles that they had not kept, and could as well have drawn any that are still in the bag."""
    mover, other = game["players"][game["turn"]], game["players"][1 - game["turn"]]
    position = common.position({"board": game["board"], "rack": mover["rack"]})
    values, pool = leaves.stored(position.board.rules, paths.home()), [*mover["rack"], *game["bag"]]
    for tile in kept:
        pool.remove(tile)
    chance = random.Random(game["bag"])
    racks = [kept + "".join(chance.sample(pool, len(mover["rack"]) - len(kept))) for _ in range(OTHER_DRAWS)]
    equities = []
    with position.lexicon.lend(Engine) as engine:
        engine.use(position.board.rules, leaves=values)
        for rack in [mover["rack"], *racks]:
            position.rack = read_rack(rack, position.lexicon.language)
            engine.rank(position, "equity", 1, prune=True)
            equities.append(engine.moves[0, 0] / CENT)
    ending = NormalDist(*values.swings[max(position.bag - 4, 0)])
    chances = [ending.cdf(mover["score"] - other["score"] + equity) for equity in equities]
    return chances[0] - np.mean(chances[1:]), equities[0] - np.mean(equities[1:])


def play(urls: tuple[str, str], time_ms: int, seed: int) -> tuple[int, list[Turn]]:
    """The first player's final lead, and the turns."""
    turns, kept = [], ["", ""]
    with requests.Session() as session:
        session.trust_env = False
        start = {"players": ["A", "B"], "lexicon": common.LEXICON, "seed": seed}
        game = session.post(f"{urls[0]}/v1/games", json=start).json()["game"]
        while not game["over"]:
            player, bag = game["turn"], len(game["bag"])
            luck, began = luck_of(game, kept[player]) if bag else (0, 0), time.perf_counter()
            asked = {"game": game, "strategy": "deep", "time_ms": time_ms}
            answer = session.post(f"{urls[player]}/v1/games/turn", json=asked).json()
            turns.append(Turn(player, answer["move"]["win_probability"], bag, time.perf_counter() - began, *luck))
            kept[player], game = answer["move"].get("leave", game["players"][player]["rack"]), answer["game"]
    return game["players"][0]["score"] - game["players"][1]["score"], turns


def result_of(player: int, lead: int, turns: list[Turn]) -> np.ndarray:
    """A player's share of the win and final lead; then both without the luck of these turns."""
    side = 1 - 2 * player
    raw = np.array([0.5 + 0.5 * np.sign(side * lead), side * lead])
    luck = sum((np.array(turn[-2:]) * (1 if turn.player == player else -1) for turn in turns), np.zeros(2))
    return np.r_[raw, raw - luck]


def duel(ours: str, theirs: str, time_ms: int, seed: int) -> np.ndarray:
    """Our mean result over a pair of games, and then the seconds that each side took."""
    games = [play((ours, theirs), time_ms, seed), play((theirs, ours), time_ms, seed)]
    turns = [(turn.player != seat, turn.seconds) for seat, (_, turns) in enumerate(games) for turn in turns]
    seconds = [np.mean([spent for whose, spent in turns if whose == side]) for side in range(2)]
    return np.r_[np.mean([result_of(seat, *game) for seat, game in enumerate(games)], axis=0), seconds]


def report_duels(pairs: np.ndarray) -> None:
    means, reach = pairs.mean(axis=0), 1.96 * pairs.std(axis=0) / len(pairs) ** 0.5
    print(f"{2 * len(pairs)} games; a turn took us {means[4] * 1000:.1f} ms, and them {means[5] * 1000:.1f}")
    for label, at in [("as played", 0), ("without luck", 2)]:
        print(f"  {label}: won {means[at]:.1%} ±{reach[at]:.1%}, by {means[at + 1]:.1f} ±{reach[at + 1]:.1f} points")


@click.command(help=__doc__)
@click.option("--rival", type=common.EXISTING, required=True, help="The other release's `wordrack` command.")
@click.option("--rival-home", type=common.EXISTING, required=True, help="Its home, with the lexicon enable2k.")
@click.option("--games", default=3000)
@click.option("--time-ms", default=30)
@click.option("--seed", default=1, help="Of the first game.")
@click.option("--jobs", default=2, help="Games at once; no more than there are cores.")
def main(rival: Path, rival_home: Path, games: int, time_ms: int, seed: int, jobs: int) -> None:
    with ExitStack() as stack, ThreadPoolExecutor(jobs) as pool:
        serve = partial(common.server, WORDRACK_DEEP_SEARCHES=str(jobs))
        ours, _ = stack.enter_context(serve())
        theirs, _ = stack.enter_context(serve([str(rival), "serve"], WORDRACK_HOME=str(rival_home)))
        report_duels(np.array([*pool.map(partial(duel, ours, theirs, time_ms), range(seed, seed + games // 2))]))


if __name__ == "__main__":
    main()

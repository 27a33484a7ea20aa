"""Move search and self-play beside MAGPIE, on one core. Both sides load each position from its text."""

from functools import partial
from pathlib import Path

import click
import numpy as np

from benchmarks import common, peers
from wordrack.core import limits
from wordrack.core.crossword import leaves
from wordrack.core.crossword.engine import Engine
from wordrack.core.crossword.selfplay import Match
from wordrack.core.storage import paths

GAMES = 2000


@click.command(help=__doc__)
@common.magpie_option
@common.positions_option
def main(magpie: Path, positions: Path) -> None:
    cases, peer = common.records(positions), peers.Magpie(magpie)
    first = common.position(cases[0])
    engine, values = Engine(first.lexicon), leaves.stored(first.board.rules, paths.home())
    engine.use(first.board.rules, leaves=values)

    def all_moves() -> list[int]:
        return [engine.rank(common.position(case), "score", limits.ITEMS_LISTED, prune=False)[0] for case in cases]

    def best_move(case: dict, by: str) -> None:
        engine.rank(common.position(case), by, 1, prune=True)

    def best_moves(by: str) -> float:
        return common.seconds(lambda: [best_move(case, by) for case in cases])

    if all_moves() != [totals.moves for totals in peer.all_moves(cases).result]:
        raise click.ClickException("The move counts differ from MAGPIE's.")
    times = common.best_of(5, partial(common.seconds, all_moves), lambda: peer.all_moves(cases).seconds)
    common.compare("every move, scored", *times, len(cases))
    for by in ("score", "equity"):
        times = common.best_of(5, partial(best_moves, by), lambda by=by: peer.best_moves(cases, by).seconds)
        common.compare(f"best move by {by}", *times, len(cases))
        each = [common.seconds(partial(best_move, case, by)) for case in cases]
        print(f"  p99 {np.percentile(each, 99) * 1e6:.0f} µs")
    times = common.best_of(5, partial(best_moves, "positional"), partial(best_moves, "equity"))
    common.compare("best move by positional, beside our equity", *times, len(cases))
    match = Match(first.lexicon, first.board.rules, values, ("equity", "equity"), seed=1)
    times = common.best_of(
        3, partial(common.seconds, lambda: list(match.play(GAMES, 1))), lambda: peer.self_play(GAMES).seconds
    )
    common.compare("games of self-play by equity", *times, GAMES)


if __name__ == "__main__":
    main()

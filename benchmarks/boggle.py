"""Boggle scoring beside hybrid-boggle's C++ loop, on one core."""

from pathlib import Path

import click

from benchmarks import common, peers
from service.core.boggle import rules
from service.core.boggle.solver import Solver


@click.command(help=__doc__)
@click.option("--hybrid-boggle", type=common.EXISTING, required=True, help="A built checkout of hybrid-boggle.")
def main(hybrid_boggle: Path) -> None:
    peer, solver, boards = (
        peers.HybridBoggle(hybrid_boggle),
        Solver(common.enable2k()),
        common.dice_boards("new", 50_000),
    )
    solver.use(rules.resolve())

    def total() -> int:
        return sum(solver.read(board, False) or solver.solve("totals")[1] for board in boards)

    if total() != peer.totals(boards).result:
        raise click.ClickException("The scores differ from hybrid-boggle's.")
    times = common.best_of(3, lambda: common.seconds(total), lambda: peer.totals(boards).seconds)
    common.compare("4x4 dice, a call from Python for each board", *times, len(boards))


if __name__ == "__main__":
    main()

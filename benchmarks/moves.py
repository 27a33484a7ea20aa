"""Move search beside MAGPIE, on one core. Both sides load each board from scratch."""

from pathlib import Path

import click

from benchmarks import common, peers
from service.core import limits
from service.core.crossword import rules
from service.core.crossword.board import read_board
from service.core.crossword.engine import Engine
from service.core.crossword.rack import read_rack


@click.command(help=__doc__)
@common.magpie_option
@common.positions_option
def main(magpie: Path, positions: Path) -> None:
    lexicon, cases, peer = common.enable2k(), common.records(positions), peers.Magpie(magpie)
    scrabble = rules.resolve("scrabble", lexicon.language)
    engine = Engine(lexicon)
    engine.use(scrabble)

    def load(case: dict) -> tuple[bytes, bytes]:
        return read_board(case["board"], scrabble).cells, read_rack(case["rack"], lexicon.language)

    def all_moves() -> list[int]:
        return [engine.rank(*load(case), limits.ITEMS_LISTED, prune=False) for case in cases]

    if all_moves() != [totals.moves for totals in peer.all_moves(cases).result]:
        raise click.ClickException("The move counts differ from MAGPIE's.")
    times = common.best_of(3, lambda: common.seconds(all_moves), lambda: peer.all_moves(cases).seconds)
    common.compare("every move, scored", *times, len(cases))


if __name__ == "__main__":
    main()

"""Endgames that `deep` plays against itself, after games by equity."""

from collections.abc import Iterator

from wordrack.core.crossword import endgame
from wordrack.core.crossword.answers import Endgame
from wordrack.core.crossword.clock import Clock
from wordrack.core.crossword.engine import DeepEngine, Engine
from wordrack.core.crossword.position import Position
from wordrack.core.crossword.selfplay import Match, Runner


class Ending(Runner):
    def __init__(self, terms: Match, engine: Engine) -> None:
        super().__init__(terms, engine)
        self.solver, self.unproven = DeepEngine(terms.lexicon), []
        self.solver.use(terms.rules)

    def deep_move(self, number: int, turn: int) -> tuple[int, int]:
        if (position := self.position()).bag:
            return self.equity_move(position)
        endgame.solve(self.solver, position, Clock(self.terms.time_ms, self.terms.iterations))
        if not endgame.is_certain(self.solver, position, solved := endgame.describe(self.solver, position)):
            self.unproven.append((turn % 2, position, solved))
        line = self.solver.endgame[0]["line"]
        return int(line["scores"][0]), int(line["codes"][0])


def unproven_turns(terms: Match, numbers: range) -> Iterator[tuple[Position, Endgame, int]]:
    """Each with what the search said, and by how much the mover then did better than that."""
    with terms.runner() as runner:
        ending = Ending(terms, runner.engine)
        for number in numbers:
            ending.unproven.clear()
            _, first, second = ending.play(number, terms.players)
            for player, position, solved in ending.unproven:
                yield position, solved, (first - second) * (-1) ** player - position.spread - solved.value

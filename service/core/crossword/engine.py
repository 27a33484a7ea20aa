"""Scratch memory for the move search, loaded with a lexicon, rules and leave values."""

from itertools import compress
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from wordrack.core import budget, codes, limits
from wordrack.core.crossword import leaves as leave_tables
from wordrack.core.crossword import networks
from wordrack.core.crossword.board import Board
from wordrack.core.crossword.clock import Clock
from wordrack.core.crossword.leaves import Leaves
from wordrack.core.crossword.move import Attempt, Move, describe_play, describe_swap
from wordrack.core.crossword.position import Position
from wordrack.core.crossword.rack import places_of
from wordrack.core.crossword.rules import Rules
from wordrack.core.crossword.strategies import STRATEGIES, Strategy
from wordrack.core.kernels import jit
from wordrack.core.kernels.crossword import board, endgame, moves, rack, ranking, search, simulation
from wordrack.core.lexicon.lexicon import NOTHING_HIDDEN, Hidden, Lexicon
from wordrack.core.lexicon.scratch import Scratch

_KEPT = [[~used >> place & 1 for place in range(codes.RACK_SIZE)] for used in range(1 << codes.RACK_SIZE)]
_STEPS_A_SECOND = 300_000_000  # on a slow machine
_FEWEST_STEPS = 2_000_000  # more than a search with two blanks takes


class Engine(Scratch):
    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__(lexicon, search.SEARCH)
        self._rules: Rules | None = None
        self._leaves: Leaves | None = None
        self._in_haste = False
        self._words: list[NDArray[Any]] = []
        self.make_room(limits.ITEMS_LISTED)

    def make_room(self, wanted: int) -> None:
        self.moves = np.empty((wanted, ranking.FIELDS), np.int64)  # the ranking: values, codes and scores
        self.record["ranking"]["moves"] = jit.link(self.moves)

    def use(self, rules: Rules, hidden: Hidden = NOTHING_HIDDEN, leaves: Leaves | None = None) -> None:
        self.hide(hidden)
        self._in_haste = False
        self.record["allowance"] = budget.allowance(limits.MOVE_WORK, limits.QUICK_MOVE_WORK)
        if len(self.moves) > limits.ITEMS_LISTED:  # human players fill all the room, so it must not vary
            self.make_room(limits.ITEMS_LISTED)
        if rules is not self._rules:
            self._load_rules(rules)
        if leaves and leaves is not self._leaves:
            self._leaves, self._board_value = leaves, networks.weights(networks.BOARD_VALUE)
            self.record["leaves"]["values"] = jit.link(leaves.values)
            self.record["weights"] = jit.link(self._board_value)

    def keep_to(self, clock: Clock, searches: int = 1) -> None:
        """Hold so many searches to the time that is left. One that runs out gives the best moves that it has found."""
        if clock.iterations is None:
            steps = int(clock.seconds_left() * _STEPS_A_SECOND / searches)
            self._in_haste = steps < limits.MOVE_WORK
            self.record["allowance"] = min(max(steps, _FEWEST_STEPS), limits.MOVE_WORK)

    def _load_rules(self, rules: Rules) -> None:
        self._rules, loaded, size = rules, self.record["rules"], rules.size
        row, col = divmod(rules.start, size)
        loaded["size"], loaded["start"] = size, (row + 1) * board.STRIDE + col + 1
        loaded["symmetric"] = rules.is_symmetric
        for name, value in msgspec.structs.asdict(rules.turns).items():
            loaded["turns"][name] = value
        loaded["bingo_bonus"], loaded["tournament"] = rules.bingo_bonus, rules.ending == "tournament"
        loaded["values"][: len(rules.values)] = [*rules.values]
        loaded["counts"][: len(rules.counts)] = [*rules.counts]
        for name, premiums in [("letter_premium", rules.letter_premiums), ("word_premium", rules.word_premiums)]:
            across = np.frombuffer(premiums, np.uint8).reshape(size, size)
            loaded[name].reshape(2, board.LINES, board.STRIDE)[:, 1 : size + 1, 1 : size + 1] = across, across.T
        self.record["leaves"]["starts"] = leave_tables.starts(len(rules.counts))

    def cells(self) -> bytes:
        """The board as it stands, row by row."""
        size = int(self.record["rules"]["size"])
        tiles = self.record["board"]["tiles"].reshape(2, board.LINES, board.STRIDE)
        return bytes(tiles[0, 1 : size + 1, 1 : size + 1])

    def rank(self, position: Position, player: Strategy, wanted: int, prune: bool, seed: int = 0) -> tuple[int, int]:
        """Keep the best `wanted` moves, unsorted. Returns how many plays there are (unless pruning), and were kept."""
        if wanted > len(self.moves):
            self.make_room(wanted)
        if position.wanted:
            position.wanted.load(self.record["filter"])
        if position.distinct:
            self._want_distinct()
        others = position.others_value() if STRATEGIES[player].needs_leaves else 0
        cells, code, exchanges = position.board.cells, STRATEGIES[player].code, position.exchanges[0]
        plays, kept = moves.rank(
            self.box, cells, position.rack, code, position.bag, others, exchanges, seed, wanted, prune
        )
        if plays < 0 and not self._in_haste:
            raise too_many_plays()
        return plays, kept

    def _want_distinct(self) -> None:
        distinct = self.record["distinct"]
        if not self._words:  # only the pages that a search touches cost anything
            self._words = [
                np.zeros(len(self.lexicon), np.int32),
                np.empty((len(self.lexicon), ranking.FIELDS), np.int64),
            ]
            distinct["places"], distinct["moves"] = map(jit.link, self._words)
        distinct["wanted"] = True

    def sort(self, kept: int) -> None:
        """Put the moves kept in the player's order."""
        if kept > 1:
            moves.sort(self.box)

    def value_of(self, position: Position, player: Strategy, attempt: Attempt) -> int:
        """What a move is worth in cents, by score or equity. The position has just been ranked that way."""
        # An exchange leaves the bag as it was.
        exchanged = STRATEGIES[player].needs_leaves and attempt.move.type == "exchange"
        kept = self.record["rack"]["exchange_value" if exchanged else "leave_value"][subset_of(position, attempt)]
        return attempt.score * codes.CENT + int(kept)

    def ranked(self, position: Position, player: Strategy, first: int, stop: int) -> list[Move]:
        """These moves of the ranking."""
        found = []
        for value, code, score in self.moves[first:stop].tolist():
            found.append(move := self.move(position.board, position.rack, code, score))
            if STRATEGIES[player].needs_leaves:
                move.equity = value / codes.CENT
        return found

    def ranked_json(self, _position: Position, _player: Strategy, first: int, stop: int) -> msgspec.Raw:
        return self.json_list(moves.write, first, stop)

    def best(self, position: Position, player: Strategy) -> Move:
        return self.ranked(position, player, 0, 1)[0]

    def best_json(self, _position: Position, _player: Strategy) -> msgspec.Raw:
        _, size = moves.write(self.box, 0, 1, self.out)
        return msgspec.Raw(self.out.data[1:size].tobytes())

    def move(self, before: Board, rack: bytes, code: int, score: int) -> Move:
        """The move that a code stands for."""
        kind, used, word, blanks, row, col, down = moves.unpack(code)
        held = sorted(rack)
        kept = compress(held, _KEPT[used])
        if kind != codes.PLAY:
            return describe_swap([*compress(held, _KEPT[~used])], kept, before.rules.language)
        letters, size = self.lexicon.spelling(word), before.rules.size
        stride, start = size if down else 1, row * size + col
        main, tiles = range(start, start + stride * len(letters), stride), {}
        for square, letter in zip(main, letters, strict=True):
            if not before.cells[square]:
                tiles[square], blanks = letter + (blanks & 1) * codes.BLANKED, blanks >> 1
        return describe_play(before, main, tiles, score, kept)


def subset_of(position: Position, attempt: Attempt) -> int:
    """The number by which the search knows the tiles of a move."""
    return int(np.flatnonzero(places_of(bytes(sorted(position.rack)), attempt.used) == rack.SUBSETS)[0])


def too_many_plays() -> Exception:
    return budget.too_complex("This position has too many plays to search.", "rack")


class DeepEngine(Engine):
    """Lent apart from the rest, so that only as many endgame tables exist as deep searches run at once."""

    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__(lexicon)
        self.simulation = jit.new(simulation.SIMULATION)
        self._outlook = networks.weights(networks.OUTLOOK)
        self.simulation[0]["outlook"]["weights"] = jit.link(self._outlook)
        self.endgame = jit.new(endgame.ENDGAME)

    def roll_out(self, leaves: Leaves, chosen: NDArray[Any], known: NDArray[np.uint8], deals: range) -> NDArray[Any]:
        """By result, chosen candidate and deal, as `simulation.roll_out` has them."""
        results = np.empty((simulation.RESULTS, len(chosen), len(deals)))
        simulation.roll_out(self.box, self.simulation, chosen, known, deals.start, leaves.swings, results)
        return results

    def reach_endgame(self, place: int, known: NDArray[np.uint8], deal: int) -> bool:
        return simulation.reach_endgame(self.box, self.simulation, self.endgame, place, known, deal)

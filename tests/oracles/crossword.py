"""Crossword plays by brute force: lay every word on every square, and keep what the rule book allows.

A board, like the tiles of a play, is a dict from (row, col) to Tile.
"""

from collections import Counter
from itertools import combinations
from typing import NamedTuple

ACROSS, DOWN = (0, 1), (1, 0)
LETTER_PREMIUMS = {"d": 2, "t": 3, "q": 4}
WORD_PREMIUMS = {"D": 2, "T": 3, "Q": 4}


class Rules(NamedTuple):
    values: dict
    layout: tuple  # row strings, in the letters of the two premium tables
    bingo_bonus: int
    rack_size: int = 7

    @property
    def start(self):
        return len(self.layout) // 2, len(self.layout[0]) // 2

    @property
    def squares(self):
        return {(row, col) for row, line in enumerate(self.layout) for col in range(len(line))}


class Tile(NamedTuple):
    letter: str
    blank: bool = False


class Play(NamedTuple):
    tiles: frozenset  # of ((row, col), Tile)
    start: tuple
    direction: tuple
    word: tuple  # of Tile, with those already on the board
    score: int


def step(square, direction, distance=1):
    return square[0] + direction[0] * distance, square[1] + direction[1] * distance


def run_through(board, square, direction):
    """The squares of the unbroken run of tiles that holds `square`."""
    while step(square, direction, -1) in board:
        square = step(square, direction, -1)
    run = []
    while square in board:
        run.append(square)
        square = step(square, direction)
    return run


def runs_made(board, placed):
    """Every run of two or more tiles that holds a placed tile."""
    after = board | placed
    runs = {tuple(run_through(after, square, direction)) for square in placed for direction in (ACROSS, DOWN)}
    return sorted(run for run in runs if len(run) > 1)


def scored_words(rules, board, placed):
    """(word, points) for each word that the placed tiles make."""
    after = board | placed
    words = []
    for run in runs_made(board, placed):
        points, multiplier = 0, 1
        for row, col in run:
            tile = after[row, col]
            premium = rules.layout[row][col] if (row, col) in placed else "."
            points += (0 if tile.blank else rules.values[tile.letter]) * LETTER_PREMIUMS.get(premium, 1)
            multiplier *= WORD_PREMIUMS.get(premium, 1)
        words.append((tuple(after[square].letter for square in run), points * multiplier))
    return words


def bonus(rules, placed):
    return rules.bingo_bonus if len(placed) == rules.rack_size else 0


def score(rules, board, placed):
    return sum(points for _, points in scored_words(rules, board, placed)) + bonus(rules, placed)


def touches(board, placed):
    return any(step(square, way, by) in board for square in placed for way in (ACROSS, DOWN) for by in (-1, 1))


def placement_faults(rules, board, placed):
    """The code of every rule of placement that the tiles break."""
    rows, cols = {row for row, _ in placed}, {col for _, col in placed}
    in_line = len(rows) == 1 or len(cols) == 1
    run = run_through(board | placed, min(placed), ACROSS if len(rows) == 1 else DOWN)
    broken = {
        "off_board": not placed.keys() <= rules.squares,
        "occupied": any(square in board for square in placed),
        "not_in_line": not in_line,
        "gap": in_line and not placed.keys() <= set(run),
        "misses_start": not board and rules.start not in placed,
        "not_connected": bool(board) and not touches(board, placed),
        "too_short": not runs_made(board, placed),
    }
    return {code for code, is_broken in broken.items() if is_broken}


def ways_to_draw(letters, rack):
    """Each way to take {square: letter} from the rack, as {square: Tile}. A blank may stand in for a held letter."""
    held = Counter(rack)
    for blank_count in range(held["?"] + 1):
        for blanks in combinations(letters, blank_count):
            if Counter(letter for square, letter in letters.items() if square not in blanks) <= held:
                yield {square: Tile(letter, square in blanks) for square, letter in letters.items()}


def letters_to_lay(board, word, squares):
    """{square: letter} for the empty squares under the word; nothing if it clashes with a tile."""
    letters = {}
    for square, letter in zip(squares, word, strict=True):
        if square not in board:
            letters[square] = letter
        elif board[square].letter != letter:
            return {}
    return letters


def spans(rules, board, line, direction, most_tiles):
    """The stretches of a line that a whole word could fill with 1 to `most_tiles` well-placed tiles."""
    for first, last in combinations(range(len(line)), 2):
        squares = line[first : last + 1]
        empty = [square for square in squares if square not in board]
        whole = step(squares[0], direction, -1) not in board and step(squares[-1], direction) not in board
        anchored = touches(board, empty) if board else rules.start in empty
        if whole and anchored and 1 <= len(empty) <= most_tiles:
            yield squares


def lines(rules, board):
    """(squares, direction) for each row and then each column, less the columns where they mirror the rows."""
    height, width = len(rules.layout), len(rules.layout[0])
    for row in range(height):
        yield [(row, col) for col in range(width)], ACROSS
    symmetric = list(rules.layout) == ["".join(column) for column in zip(*rules.layout, strict=True)]
    if board or not symmetric:
        for col in range(width):
            yield [(row, col) for row in range(height)], DOWN


def placements(rules, words, board, rack):
    """(squares, direction, {square: letter}) wherever a word fits. Cross-words and the exact rack are yet to check."""
    held = Counter(rack)
    shortfalls = {word: list((Counter(word) - held).elements()) for word in words}
    for line, direction in lines(rules, board):
        on_line = {board[square].letter for square in line if square in board}
        within_reach = [
            word for word, short in shortfalls.items() if len([x for x in short if x not in on_line]) <= held["?"]
        ]
        for squares in spans(rules, board, line, direction, len(rack)):
            for word in within_reach:
                if len(word) == len(squares) and (letters := letters_to_lay(board, word, squares)):
                    yield squares, direction, letters


def legal_plays(rules, words, board, rack):
    """Every distinct legal placement. Rows come first, so one tile that makes two words counts as across."""
    plays = {}
    for squares, direction, letters in placements(rules, words, board, rack):
        for placed in ways_to_draw(letters, rack):
            if not all(word in words for word, _ in scored_words(rules, board, placed)):
                break
            tiles = frozenset(placed.items())
            word = tuple(placed.get(square) or board[square] for square in squares)
            plays.setdefault(tiles, Play(tiles, squares[0], direction, word, score(rules, board, placed)))
    return list(plays.values())


def leave(rack, placed):
    """The tiles left on the rack, sorted."""
    used = Counter("?" if tile.blank else tile.letter for tile in placed.values())
    return sorted((Counter(rack) - used).elements())

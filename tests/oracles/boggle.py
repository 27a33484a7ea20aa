"""Boggle word by word: try to trace each word of the list on the grid.

A grid is a list of rows of upper-case faces, such as "A", "QU" or the blocker "#". Words are spelled by letters,
whatever their tiles.
"""

from itertools import pairwise

SCORES = {3: 1, 4: 1, 5: 2, 6: 3, 7: 5, 8: 11}


def adjacent(cell, other):
    return max(abs(cell[0] - other[0]), abs(cell[1] - other[1])) == 1


def can_trace(faces, text, path=()):
    """Whether `text` can be read on from the end of `path`, given {cell: face}."""
    if not text:
        return True
    return any(
        can_trace(faces, text.removeprefix(face), (*path, cell))
        for cell, face in faces.items()
        if text.startswith(face) and cell not in path and (not path or adjacent(path[-1], cell))
    )


def solve(grid, words, scores=SCORES, min_length=3):
    """{spelling: points} for the words on the grid. The last of `scores` also holds for longer words."""
    faces = {(row, col): face for row, line in enumerate(grid) for col, face in enumerate(line)}
    letters = set("".join(faces.values()))
    return {
        text: scores[min(len(text), max(scores))]
        for text in map("".join, words)
        if len(text) >= min_length and letters.issuperset(text) and can_trace(faces, text)
    }


def read_path(grid, path):
    """The text along a path of [row, col], or None if it jumps, repeats a cell or leaves the grid."""
    cells = [tuple(cell) for cell in path]
    on_grid = all(0 <= row < len(grid) and 0 <= col < len(grid[0]) for row, col in cells)
    if not on_grid or len(set(cells)) < len(cells) or not all(adjacent(*pair) for pair in pairwise(cells)):
        return None
    return "".join(grid[row][col] for row, col in cells)

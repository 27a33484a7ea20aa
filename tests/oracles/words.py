"""Patterns, hooks and near words, by trying every word. Words and patterns are tuples of tiles."""

import re


def matches(words, pattern):
    wild = {"?": r"\w+ ", "*": r"(?:\w+ )*"}
    regex = re.compile("".join(wild.get(part, f"{part} ") for part in pattern))
    return {word for word in words if regex.fullmatch(" ".join(word) + " ")}


def hooks(words, word):
    """The tiles that go in front, and those that go at the back."""
    return {other[0] for other in words if other[1:] == word}, {other[-1] for other in words if other[:-1] == word}


def edits(one, other):
    """The fewest additions, drops, changes and swaps of neighbours, with no tile edited twice."""
    table = [[row + col for col in range(len(other) + 1)] for row in range(len(one) + 1)]
    for row, mine in enumerate(one, 1):
        for col, theirs in enumerate(other, 1):
            ways = [table[row - 1][col] + 1, table[row][col - 1] + 1, table[row - 1][col - 1] + (mine != theirs)]
            if row > 1 and col > 1 and (one[row - 2], mine) == (theirs, other[col - 2]):
                ways.append(table[row - 2][col - 2] + 1)
            table[row][col] = min(ways)
    return table[-1][-1]


def near(words, text, most=2):
    """{word: edits} for the words within `most` edits."""
    alike = (word for word in words if abs(len(word) - len(text)) <= most and len(set(word) - set(text)) <= most)
    return {word: count for word in alike if (count := edits(word, text)) <= most}

"""The English tiles and the standard board, written out apart from data/ so that a slip in either shows."""

from tests.oracles.crossword import Rules

LETTERS_BY_VALUE = {1: "AEILNORSTU", 2: "DG", 3: "BCMP", 4: "FHVWY", 5: "K", 8: "JX", 10: "QZ"}
LETTERS_BY_COUNT = {12: "E", 9: "AI", 8: "O", 6: "NRT", 4: "DLSU", 3: "G", 2: "BCFHMPVWY?", 1: "JKQXZ"}

VALUES = {letter: value for value, letters in LETTERS_BY_VALUE.items() for letter in letters}
BAG = tuple(sorted(letter for count, letters in LETTERS_BY_COUNT.items() for letter in letters * count))

LAYOUT = (
    "T..d...T...d..T",
    ".D...t...t...D.",
    "..D...d.d...D..",
    "d..D...d...D..d",
    "....D.....D....",
    ".t...t...t...t.",
    "..d...d.d...d..",
    "T..d...D...d..T",
    "..d...d.d...d..",
    ".t...t...t...t.",
    "....D.....D....",
    "d..D...d...D..d",
    "..D...d.d...D..",
    ".D...t...t...D.",
    "T..d...T...d..T",
)

SCRABBLE = Rules(values=VALUES, layout=LAYOUT, bingo_bonus=50)

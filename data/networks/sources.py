"""The games that the networks learn from. None is on the benchmarks' word list."""

from wordrack.core.crossword import leaves
from wordrack.core.crossword.rules import resolve
from wordrack.core.crossword.selfplay import Match
from wordrack.core.storage import paths
from wordrack.local import Local

GAMES = {  # how often each has its turn
    ("english", "scrabble"): 6,
    ("english", "wordfeud"): 1,
    ("english", "words_with_friends"): 1,
    ("french", "scrabble"): 1,
    ("dutch", "scrabble"): 1,
}
TURNS = [game for game, share in GAMES.items() for _ in range(share)]


def match_of(name: str, preset: str, seed: int) -> Match:
    lexicon = Local().context.lexicon(name)
    rules = resolve(preset, lexicon.language)
    return Match(lexicon, rules, leaves.stored(rules, paths.DATA), ("deep", "deep"), seed)

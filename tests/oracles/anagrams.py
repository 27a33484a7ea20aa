"""Anagrams by counting the tiles of every word."""

from collections import Counter


def anagrams(values, words, rack):
    """{word: (score, sorted letters that blanks stand for)}. Real tiles go first, since they score."""
    held = Counter(rack)
    found = {}
    for word in words:
        needed = Counter(word)
        blanks = sorted((needed - held).elements())
        if len(blanks) <= held["?"]:
            found[word] = sum(values[tile] for tile in (needed & held).elements()), blanks
    return found

"""Anagrams and word look-up against the oracle."""

import random

import pytest

from tests.oracles.anagrams import anagrams
from tests.oracles.english import BAG, VALUES
from tests.support import wordlists


@pytest.mark.parametrize("kind", wordlists.KINDS)
@pytest.mark.parametrize("blanks", [0, 1, 2])
def test_anagrams_are_the_oracles(api, lexicons, kind, blanks):
    chance, words = random.Random(f"{kind} {blanks}"), wordlists.words(kind)
    pool = [tile for tile in BAG if tile != "?"] if kind == "sample" else wordlists.DENSE_LETTERS
    racks = [chance.choices(pool, k=size) for size in (1, 2, 3, 5, 7, 7, 10, 13)]
    racks += [list(word[blanks:]) for word in chance.sample(sorted(words), 4)]
    for letters in racks:
        rack = "".join(letters) + "?" * blanks
        right = [("".join(word), *found) for word, found in anagrams(VALUES, words, rack).items()]
        right.sort(key=lambda found: (-found[1], found[0]))
        answer = api.get("/v1/anagrams", rack=rack, limit=10_000, lexicon=lexicons[kind])
        assert [(found["word"], found["score"], sorted(found["blanks"])) for found in answer["words"]] == right, rack
        assert answer["count"] == len(right)


@pytest.mark.parametrize("kind", wordlists.KINDS)
def test_look_up_agrees_with_the_list(api, lexicons, kind):
    words = {"".join(word) for word in wordlists.words(kind)}
    prefixes = {word[:length] for word in words for length in range(1, len(word))}
    for word in random.Random(kind).sample(sorted(words), 40):
        for text in (word, word[:-1], word[1:], word + "E"):
            answer = api.get(f"/v1/words/{text}", lexicon=lexicons[kind])
            assert (answer["valid"], answer["prefix"]) == (text in words, text in prefixes), text
            if text in words:
                assert answer["score"] == sum(VALUES[letter] for letter in text)

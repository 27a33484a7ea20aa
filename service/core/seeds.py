"""Seeds for whatever involves chance."""

import secrets

import xxhash

LIMIT = 2**53  # JavaScript reads anything below this exactly


def given_or_drawn(seed: int | None) -> int:
    return secrets.randbelow(LIMIT) if seed is None else seed


def derived(*numbers: int) -> int:
    """A seed for one part of a seeded whole, such as a turn of a game."""
    return xxhash.xxh3_64_intdigest(repr(numbers).encode()) % LIMIT

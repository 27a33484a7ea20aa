"""Seeds for whatever involves chance."""

import secrets

LIMIT = 2**53  # JavaScript reads anything below this exactly


def given_or_drawn(seed: int | None) -> int:
    return secrets.randbelow(LIMIT) if seed is None else seed

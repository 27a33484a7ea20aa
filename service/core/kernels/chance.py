"""Seeded random numbers (Steele, Lea and Flood's SplitMix64). The state is the `chance` field of any record.

The sequence is ours rather than NumPy's, so that a seed gives the same boards and games in every release.
"""

from service.core.kernels.jit import Record, i64, inline, u

_GOLDEN = 0x9E3779B97F4A7C15 - 2**64


@inline
def scramble(value: int) -> int:
    bits = u(value)
    bits = (bits ^ bits >> u(30)) * u(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> u(27)) * u(0x94D049BB133111EB)
    return i64(bits ^ bits >> u(31))


@inline
def reseed(holder: Record, seed: int, stream: int) -> None:
    """Each stream of a seed is a sequence of its own, so that work can be split up without changing its results."""
    holder.chance = scramble(i64(u(scramble(seed)) + u(stream)))


@inline
def _draw(holder: Record) -> int:
    holder.chance = i64(u(holder.chance) + u(_GOLDEN))
    return scramble(holder.chance) & 0xFFFFFFFF


@inline
def below(holder: Record, limit: int) -> int:
    return _draw(holder) * limit >> 32


@inline
def fraction(holder: Record) -> float:
    """Above 0 and up to 1."""
    return (_draw(holder) + 1) / 2**32

"""How long a deep search may go on."""

from dataclasses import dataclass, field

from wordrack.core import budget, limits
from wordrack.core.errors import InputError
from wordrack.core.kernels.jit import working_time

DEFAULT_MS = 500
_NO_TIME = 0.001


@dataclass
class Clock:
    """Either time, counted from when it is made, or `iterations`, which give the same result on any machine."""

    time_ms: float | None = None
    iterations: int | None = None
    started: float = field(default_factory=working_time)

    def __post_init__(self) -> None:
        if self.time_ms is not None and self.iterations is not None:
            raise InputError("invalid_field", "Give time_ms or iterations, not both.", "iterations")

    def part(self, share: float) -> "Clock":
        """A clock for a share of the time that is left."""
        return self if self.iterations else Clock(max(self.seconds_left() * share * 1000, _NO_TIME))

    def seconds_left(self) -> float:
        budget.check()
        allowed = limits.DEEP_MS if self.iterations else self.time_ms or DEFAULT_MS
        left = self.started + allowed / 1000 - working_time()
        if self.iterations and left <= 0:
            detail = f"That many iterations take more than the limit of {limits.DEEP_MS:,} ms here."
            raise InputError("too_complex", detail, "iterations")
        return left

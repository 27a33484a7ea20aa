"""Answers whose long lists were written by kernels."""

from typing import Any, TypeVar

import msgspec

from service.core import limits
from service.core.errors import InputError

Answer = TypeVar("Answer")


def as_objects(answer: Answer) -> Answer:
    """The answer, with the JSON that kernels wrote into it decoded."""
    return msgspec.json.decode(msgspec.json.encode(answer), type=type(answer))


def written(json: bytes) -> Any:
    """JSON from a kernel, to stand in an answer for the objects that it describes. Encoding copies it as it is."""
    return msgspec.Raw(json)


def page(count: int, offset: int, limit: int | None) -> tuple[int, int]:
    """Where the listed part of `count` items starts and stops."""
    stop = count if limit is None else min(count, offset + limit)
    if stop - offset > limits.ITEMS_LISTED:
        detail = (
            f"There are {count:,} results, and one answer lists up to {limits.ITEMS_LISTED:,}. Use limit and offset."
        )
        raise InputError("over_limit", detail, "limit")
    return min(offset, stop), stop

"""What an operator can set. Each field comes from the variable WORDRACK_<FIELD>."""

import os
from typing import Annotated

import msgspec

from service.core.errors import InputError, quote
from service.core.lexicon.source import SHIPPED

PREFIX = "WORDRACK_"


class Settings(msgspec.Struct, frozen=True):
    host: Annotated[str, msgspec.Meta(min_length=1)] = "127.0.0.1"
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)] = 8000
    workers: Annotated[int, msgspec.Meta(ge=1, le=256)] | None = None  # by default, one for each core
    lexicon: str = SHIPPED  # for requests that name none
    deep_searches: Annotated[int, msgspec.Meta(ge=0, le=1024)] | None = None  # at once; by default, one for each core


def from_environment() -> Settings:
    """An empty variable counts as unset. WORDRACK_HOME is read by `core.paths`."""
    values = {}
    for field in msgspec.structs.fields(Settings):
        variable = PREFIX + field.name.upper()
        if text := os.environ.get(variable, "").strip():
            try:
                values[field.name] = msgspec.convert(text, field.type, strict=False)
            except msgspec.ValidationError as error:
                raise InputError("bad_setting", f"{variable} cannot be {quote(text)}: {error}.", variable) from error
    return Settings(**values)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

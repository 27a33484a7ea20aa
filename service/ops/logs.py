"""Logs, as a line of JSON for each event, on standard error."""

import logging
import os
import select
from typing import Any

import msgspec
import structlog

_STDERR = 2
_encode = msgspec.json.Encoder(enc_hook=str).encode
_STAMP = structlog.processors.TimeStamper("iso", key="time")


class _Lossy:
    """Drops a line rather than wait or fail: a stalled log reader or a full disk must not stop the service."""

    def info(self, line: bytes) -> None:
        try:
            if select.select((), (_STDERR,), (), 0)[1]:
                os.write(_STDERR, line + b"\n")
        except OSError:
            pass


def access_logger() -> Any:
    """It goes round the `logging` module, which would cost a tenth of a quick request."""
    processors: Any = [_STAMP, lambda _logger, _level, event: _encode(event)]
    return structlog.wrap_logger(_Lossy(), processors, structlog.make_filtering_bound_logger("info")).bind(level="info")


def formatter() -> logging.Formatter:
    render = structlog.processors.JSONRenderer()
    stdlib = structlog.stdlib
    return stdlib.ProcessorFormatter(
        processors=[stdlib.ProcessorFormatter.remove_processors_meta, structlog.processors.format_exc_info, render],
        foreign_pre_chain=[stdlib.add_log_level, stdlib.ExtraAdder(["request_id"]), _STAMP],
    )


def install() -> None:
    """Have everything that uses `logging` write JSON."""
    handler = logging.StreamHandler()
    handler.setFormatter(formatter())
    logging.basicConfig(handlers=[handler], force=True)
    logging.captureWarnings(True)

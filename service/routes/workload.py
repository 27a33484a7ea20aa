"""Keep long work off the event loop, and refuse it when there is too much.

A worker answers quick requests on its event loop. Anything slower goes to a thread, where kernels run without the
interpreter's lock. There is no queue: beyond the limits the answer is a 503.
"""

import fcntl
import select
import socket
import tempfile
import weakref
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from typing import Any, TypeVar

import gevent
from flask import request

from service.core import limits
from service.core.errors import BusyError

Result = TypeVar("Result")
_WATCH_SECONDS = 0.05


class Seats:
    """A limit that all workers share, if it is made before they fork.

    A seat is a lock on one byte of a file, so the system frees the seats of a worker that dies.
    """

    def __init__(self, count: int, what: str) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 - it lasts as long as the application
        weakref.finalize(self, self._file.close)
        self._free = list(range(count))  # of those that this process does not hold
        self._detail = f"The service is running its limit of {count} {what}. Try again shortly."

    def _take(self) -> int:
        for seat in list(self._free):
            with suppress(ValueError):  # another thread has just taken it
                self._free.remove(seat)
                with suppress(OSError):
                    fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, seat)
                    return seat
                self._free.append(seat)
        raise BusyError("too_busy", self._detail)

    @contextmanager
    def one(self) -> Iterator[None]:
        seat = self._take()
        try:
            yield
        finally:
            fcntl.lockf(self._file, fcntl.LOCK_UN, 1, seat)
            self._free.append(seat)


class Allowance:
    """A limit on something that one worker holds for its clients. Only the event loop's thread uses it."""

    def __init__(self, limit: int, what: str) -> None:
        self._left, self._what = limit, what

    @contextmanager
    def share(self, amount: int = 0) -> Iterator[Callable[[int], None]]:
        """Take an amount, and get a function that takes more. All of it is given back at the end."""
        taken = 0

        def take(more: int) -> None:
            nonlocal taken
            if more > self._left:
                raise BusyError("too_busy", f"The service has its limit of {self._what} in hand. Try again shortly.")
            self._left, taken = self._left - more, taken + more

        try:
            take(amount)
            yield take
        finally:
            self._left += taken


_SLOW_REQUESTS = Allowance(limits.SLOW_REQUESTS, "slow requests")
_BATCHES = Allowance(limits.BATCHES, "batches")
_WAITING: ContextVar["Caller | None"] = ContextVar("waiting", default=None)  # on a thread, whose work it is doing


class Caller:
    """The client of the request in hand. It can wait for work on another thread, and notices if the client leaves."""

    def __init__(self) -> None:
        self._socket = request.environ.get("gunicorn.socket")
        self._gone = False

    @classmethod
    def current(cls) -> "Caller":
        """For code that may be on a thread already, where there is no request."""
        return _WAITING.get() or cls()

    def has_gone(self) -> bool:
        return self._gone

    def in_batch(self) -> AbstractContextManager[object]:
        """Batches have their own limit, so that those whose clients do not read cannot shut out other requests."""
        return _BATCHES.share(1)

    def wait_for(self, work: Callable[..., Result], *arguments: Any) -> Result:
        def attempt() -> tuple[Any, Exception | None]:  # gevent would log an exception as a crash
            before = _WAITING.set(self)
            try:
                return work(*arguments), None
            except Exception as error:
                return None, error
            finally:
                _WAITING.reset(before)

        pool = gevent.get_hub().threadpool
        pool.maxsize = 2 * (limits.SLOW_REQUESTS + limits.BATCHES)
        running: Any = pool.spawn(attempt)
        while not (running.wait(_WATCH_SECONDS) or running.ready()):
            self._gone = self._gone or self._has_hung_up()
        result, error = running.get()
        try:
            if error:
                raise error
            return result  # type: ignore[no-any-return]
        finally:
            del running, error  # or its traceback would keep a refused body in memory until a full collection

    def _has_hung_up(self) -> bool:
        if self._socket is None:
            return False
        readable = select.poll()
        readable.register(self._socket, select.POLLIN)
        try:
            return bool(readable.poll(0)) and not self._socket.recv(1, socket.MSG_PEEK)
        except OSError:
            return True

    def run(self, work: Callable[..., Result], *arguments: Any) -> Result:
        if _WAITING.get():
            return work(*arguments)
        with _SLOW_REQUESTS.share(1):
            return self.wait_for(work, *arguments)


def aside(work: Callable[..., Result], *arguments: Any) -> Result:
    return Caller.current().run(work, *arguments)


def aside_if(slow: bool, work: Callable[..., Result], *arguments: Any) -> Result:
    """The trip to a thread costs more than a usual request does."""
    return aside(work, *arguments) if slow else work(*arguments)

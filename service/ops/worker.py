"""gunicorn's gevent worker, made fair and impatient.

With threads, each idle or half-sent connection holds one until there are none. Here it holds only a greenlet.
"""

import socket
import sys
from contextlib import suppress
from typing import Any

import gevent
import gevent.socket
import msgspec
from gunicorn.http.errors import LimitRequestHeaders, LimitRequestLine, ParseException
from gunicorn.workers.ggevent import GeventWorker

from service import settings
from service.routes import problems

_REFUSALS = {
    LimitRequestLine: (414, "too_large", "The URL is too long. Long lists can go in the body of a POST."),
    LimitRequestHeaders: (431, "too_large", "The headers are too large."),
}
_NOT_HTTP = 400, "bad_request", "The request is not valid HTTP."


class Worker(GeventWorker):
    def patch(self) -> None:
        """Only the listeners need to be gevent's. Patching the standard library would turn our threads' locks too."""
        bound: Any = self.sockets
        self.sockets = [gevent.socket.socket(each.FAMILY, fileno=each.sock.detach()) for each in bound]

    def run(self) -> None:
        self.stall_seconds = settings.from_environment().stall_seconds
        sys.setswitchinterval(0.001)  # how long the event loop may wait for a thread that is running Python
        super().run()

    def handle_request(self, listener_name: Any, req: Any, sock: Any, addr: Any) -> Any:
        sock.settimeout(self.stall_seconds)
        try:
            super().handle_request(listener_name, req, sock, addr)
        except TimeoutError:  # the client has stopped reading
            raise StopIteration from None
        if req.body.failed:
            raise StopIteration
        # A busy connection would otherwise keep the loop to itself. A sleep of 0 does not poll the others.
        gevent.sleep(1e-6)

    def handle_error(self, req: Any, client: socket.socket, addr: Any, exc: BaseException) -> None:
        """gunicorn would answer in HTML, and log the faulty header, which may hold a key."""
        if not isinstance(exc, ParseException):
            super().handle_error(req, client, addr, exc)
            return
        problem = problems.describe(*_REFUSALS.get(type(exc), _NOT_HTTP))
        body = msgspec.json.encode(problem)
        head = f"HTTP/1.1 {problem.status} {problem.title}\r\nConnection: close\r\n"
        head += f"Content-Type: {problems.PROBLEM_JSON}\r\nContent-Length: {len(body)}\r\n\r\n"
        with suppress(OSError):
            client.settimeout(1)
            client.sendall(head.encode() + body)

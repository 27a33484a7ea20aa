"""Turn a typed function into a route. Its annotations decode the request, and describe it in OpenAPI."""

import os
import typing
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec
from flask import Blueprint, Response, has_request_context, request
from werkzeug.routing import BaseConverter

from service.core import decoding, limits
from service.core.lexicon.lexicon import Lexicon
from service.core.lexicon.store import Library
from service.ops.observer import ROUTE
from service.routes import access, bodies, responses
from service.routes.responses import JSON
from service.routes.workload import Caller, Seats, aside_if
from service.settings import Settings

Handler = TypeVar("Handler", bound=Callable[..., Any])
_encode = msgspec.json.Encoder().encode


class ServingLibrary(Library):
    """Opening a lexicon may mean building its tables, which must not hold up the event loop."""

    def get(self, name: str) -> Lexicon:
        if (lexicon := self.if_open(name)) is not None:
            return lexicon
        return Caller().wait_for(super().get, name) if has_request_context() else super().get(name)


@dataclass(frozen=True)
class Shelf:
    """What every handler is given."""

    library: ServingLibrary
    settings: Settings
    deep_seats: Seats

    def lexicon(self, name: str | None) -> Lexicon:
        return self.library.get(self.settings.lexicon if name is None else name)


class AnyText(BaseConverter):
    """The rest of the path, slashes and line ends too."""

    regex = r"[\s\S]+"
    part_isolating = False


class NoQuery(msgspec.Struct, forbid_unknown_fields=True):
    pass


@dataclass(frozen=True)
class Endpoint:
    """A handler takes the shelf, and any of `query`, `body` and the path's parts.

    It returns a struct, or bytes of the type that it `produces`. A `body` of type bytes is a file. A handler that reads
    the body for itself returns a Response.
    """

    method: str
    path: str
    handler: Callable[..., Any]
    produces: str = JSON
    example: Any = None  # a JSON body for the docs
    upload: str | None = None  # the same for a body that is a file
    lines: Any = None  # the type of each line, for an answer in JSON Lines
    body_bytes: int = limits.BODY_BYTES
    public: bool = False  # it needs no API key

    @property
    def types(self) -> dict[str, Any]:
        return typing.get_type_hints(self.handler, include_extras=True)


def _encoded(answer: Any) -> bytes:
    return answer if isinstance(answer, bytes) else _encode(answer)


class View:
    """An endpoint as Flask calls it."""

    def __init__(self, endpoint: Endpoint, shelf: Shelf) -> None:
        types, keys = endpoint.types, shelf.settings.api_keys
        self._endpoint, self._shelf, self._route = endpoint, shelf, f"{endpoint.method} {endpoint.path}"
        self._check_key = access.key_check(keys) if keys and not endpoint.public else None
        self._read_query = decoding.query_reader(types.get("query", NoQuery))
        self._takes_query, self._takes_body = "query" in types, "body" in types
        self._decode = bytes if types.get("body", bytes) is bytes else decoding.body_reader(types["body"])
        self._is_look_up = endpoint.method == "GET" and self._takes_query

    def respond(self, **arguments: Any) -> Response:
        environ = request.environ
        environ[ROUTE] = self._route
        if self._check_key:
            self._check_key(environ)
        if self._takes_query or environ["QUERY_STRING"]:
            query = self._read_query(environ["QUERY_STRING"].encode("latin-1"))
            arguments |= {"query": query} if self._takes_query else {}
        if self._takes_body:
            return responses.respond(environ, self._answer_request(environ, arguments), [], self._endpoint.produces)
        answer = self._endpoint.handler(self._shelf, **arguments)
        if isinstance(answer, Response):
            return answer
        body, caching = _encoded(answer), []
        if self._is_look_up:
            caching = responses.cache_headers(body, self._shelf.library.version(answer.lexicon), self._shelf.settings)
        return responses.respond(environ, body, caching, self._endpoint.produces)

    def _answer_request(self, environ: dict[str, Any], arguments: dict[str, Any]) -> bytes:
        """All that is done with a large body takes time in proportion, so all of it goes to a thread."""
        size, seconds = bodies.declared_size(environ), self._shelf.settings.stall_seconds
        if size is not None and size <= bodies.SMALL:
            return self._answer(bodies.read_block(environ, size, seconds), arguments)
        with bodies.spooled(environ, self._endpoint.body_bytes, seconds) as body:
            is_large = body.seek(0, os.SEEK_END) > bodies.SMALL
            body.seek(0)
            return aside_if(is_large, lambda: self._answer(body.read(), arguments))

    def _answer(self, body: bytes, arguments: dict[str, Any]) -> bytes:
        return _encoded(self._endpoint.handler(self._shelf, body=self._decode(body), **arguments))


class Resource:
    """A group of endpoints."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.endpoints: list[Endpoint] = []

    def route(self, line: str, **about: Any) -> Callable[[Handler], Handler]:
        """`line` is a method and a path. `about` has the other fields of the Endpoint."""
        method, path = line.split()

        def register(handler: Handler) -> Handler:
            self.endpoints.append(Endpoint(method, path, handler, **about))
            return handler

        return register

    def blueprint(self, shelf: Shelf) -> Blueprint:
        blueprint = Blueprint(self.name, __name__)
        for endpoint in self.endpoints:
            rule, view = endpoint.path.replace("{", "<text:").replace("}", ">"), View(endpoint, shelf).respond
            blueprint.add_url_rule(rule, endpoint.handler.__name__, view, methods=[endpoint.method])
        return blueprint

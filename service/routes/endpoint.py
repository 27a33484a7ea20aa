"""Turn a typed function into a route. Its annotations decode the request, and describe it in OpenAPI."""

import typing
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec
from flask import Blueprint, Request, Response, request
from werkzeug.routing import BaseConverter

from service.core import decoding
from service.core.lexicon.lexicon import Lexicon
from service.core.lexicon.store import Library
from service.routes.workload import Seats
from service.settings import Settings

Handler = TypeVar("Handler", bound=Callable[..., Any])
JSON = "application/json"


@dataclass(frozen=True)
class Shelf:
    """What every handler is given."""

    library: Library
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
    """A handler takes the shelf, and any of `query`, `body` and the path's parts. It returns a struct or a Response."""

    method: str
    path: str
    handler: Callable[..., Any]
    produces: str = JSON
    example: Any = None  # a JSON body for the docs
    upload: str | None = None  # the same for a body that is a file
    lines: Any = None  # the type of each line, for an answer in JSON Lines

    @property
    def types(self) -> dict[str, Any]:
        return typing.get_type_hints(self.handler, include_extras=True)

    def view(self, shelf: Shelf) -> Callable[..., Response]:
        handler, types, encode = self.handler, self.types, msgspec.json.Encoder().encode
        read_query = decoding.query_reader(types.get("query", NoQuery))
        read_body = decoding.body_reader(types["body"]) if "body" in types else None
        takes_query = "query" in types

        def respond(**arguments: Any) -> Response:
            asked: Request = request._get_current_object()  # type: ignore[attr-defined]
            query = read_query(asked.query_string)
            if takes_query:
                arguments["query"] = query
            if read_body:
                arguments["body"] = read_body(asked.get_data(cache=False))
            answer = handler(shelf, **arguments)
            return answer if isinstance(answer, Response) else Response(encode(answer), content_type=JSON)

        return respond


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
            rule = endpoint.path.replace("{", "<text:").replace("}", ">")
            blueprint.add_url_rule(rule, endpoint.handler.__name__, endpoint.view(shelf), methods=[endpoint.method])
        return blueprint

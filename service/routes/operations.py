"""What the service says about itself."""

from typing import Literal

import msgspec
from flask import Blueprint, Response
from flask_swagger_ui import get_swaggerui_blueprint

from service.core import paths, rulebook
from service.core.lexicon import catalogue
from service.routes.endpoint import Resource, Shelf

resource = Resource("operations")
YAML = "application/yaml"


class Health(msgspec.Struct):
    status: Literal["ok"]


class RulesQuery(msgspec.Struct, forbid_unknown_fields=True):
    lexicon: str | None = None


@resource.route("GET /healthz")
def health(_: Shelf) -> Health:
    """Say that the service is ready. It does not listen until it is."""
    return Health("ok")


@resource.route("GET /v1/lexicons")
def list_lexicons(shelf: Shelf) -> catalogue.Catalogue:
    """List the lexicons."""
    return catalogue.describe(shelf.library, shelf.settings.lexicon)


@resource.route("GET /v1/rules")
def list_rules(shelf: Shelf, query: RulesQuery) -> rulebook.Rulebook:
    """Get the boards, tiles, dice and scores of every preset, for a lexicon's language."""
    return rulebook.describe(shelf.lexicon(query.lexicon))


@resource.route("GET /openapi.yaml", produces=YAML)
def openapi_document(_: Shelf) -> Response:
    """Get this document."""
    return Response((paths.BUNDLE / "openapi.yaml").read_bytes(), content_type=YAML)


def docs() -> Blueprint:
    """Swagger UI, from local files. Its online validator is off, so the page calls no other host."""
    config = {"app_name": "wordrack", "validatorUrl": None, "layout": "BaseLayout", "tryItOutEnabled": True}
    blueprint: Blueprint = get_swaggerui_blueprint("/docs", "/openapi.yaml", config=config)
    return blueprint

"""What the service says about itself."""

from typing import Literal

import msgspec
from flask import Blueprint
from flask_swagger_ui import get_swaggerui_blueprint

from service.core import paths, rulebook
from service.core.lexicon import catalogue
from service.ops import metrics
from service.routes.endpoint import Resource, Shelf
from service.routes.workload import Caller

resource = Resource("operations")
YAML = "application/yaml"


class Health(msgspec.Struct):
    status: Literal["ok"]


class RulesQuery(msgspec.Struct, forbid_unknown_fields=True):
    lexicon: str | None = None


@resource.route("GET /healthz", public=True)
def health(_: Shelf) -> Health:
    """Say that the service is ready. It does not listen until it is."""
    return Health("ok")


@resource.route("GET /v1/lexicons")
def list_lexicons(shelf: Shelf) -> catalogue.Catalogue:
    """List the lexicons."""
    return Caller().wait_for(catalogue.describe, shelf.library, shelf.settings.lexicon)


@resource.route("GET /v1/rules")
def list_rules(shelf: Shelf, query: RulesQuery) -> rulebook.Rulebook:
    """Get the boards, tiles, dice and scores of every preset, for a lexicon's language."""
    return rulebook.describe(shelf.lexicon(query.lexicon))


@resource.route("GET /metrics", produces=metrics.CONTENT_TYPE)
def get_metrics(_: Shelf) -> bytes:
    """Get Prometheus metrics, summed over the workers."""
    return metrics.exposition()


@resource.route("GET /openapi.yaml", produces=YAML, public=True)
def openapi_document(_: Shelf) -> bytes:
    """Get this document."""
    return (paths.BUNDLE / "openapi.yaml").read_bytes()


def docs() -> Blueprint:
    """Swagger UI, from local files. Its online validator is off, so the page calls no other host."""
    config = {"app_name": "wordrack", "validatorUrl": None, "layout": "BaseLayout", "tryItOutEnabled": True}
    blueprint: Blueprint = get_swaggerui_blueprint("/docs", "/openapi.yaml", config=config)
    return blueprint

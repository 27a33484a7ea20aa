"""The Flask application."""

from flask import Flask

from service import settings
from service.core import limits, paths, warmup
from service.core.lexicon.store import Library
from service.routes import boggle, crossword, games, operations, page, problems, words
from service.routes.endpoint import AnyText, Resource, Shelf
from service.routes.workload import Seats

RESOURCES: list[Resource] = [words.resource, crossword.resource, boggle.resource, games.resource, operations.resource]


def create_app() -> Flask:
    """An application that is ready to answer: lexicons open and kernels loaded."""
    chosen = settings.from_environment()
    searches = max(settings.cores(), 2) if chosen.deep_searches is None else chosen.deep_searches
    shelf = Shelf(Library(paths.home()), chosen, Seats(searches, "deep searches"))
    warmup.prepare(shelf.library)
    shelf.lexicon(None)  # a default that does not exist stops start-up

    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = limits.BODY_BYTES
    app.url_map.converters["text"] = AnyText
    app.url_map.merge_slashes = False
    problems.install(app)
    for resource in RESOURCES:
        app.register_blueprint(resource.blueprint(shelf))
    app.register_blueprint(operations.docs())
    app.register_blueprint(page.blueprint())
    return app

"""The Flask application."""

from flask import Flask

from service import settings
from service.core import limits, paths, warmup
from service.core.lexicon.store import Library
from service.routes import boggle, crossword, operations, problems, words
from service.routes.endpoint import AnyText, Resource, Shelf

RESOURCES: list[Resource] = [words.resource, crossword.resource, boggle.resource, operations.resource]


def create_app() -> Flask:
    """An application that is ready to answer: lexicons open and kernels loaded."""
    shelf = Shelf(Library(paths.home()), settings.from_environment())
    warmup.prepare(shelf.library)
    shelf.lexicon(None)  # a default that does not exist stops start-up

    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = limits.BODY_BYTES
    app.url_map.converters["text"] = AnyText
    app.url_map.merge_slashes = False
    problems.install(app)
    for resource in RESOURCES:
        app.register_blueprint(resource.blueprint(shelf))
    app.register_blueprint(operations.docs())
    return app

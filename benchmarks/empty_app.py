"""An empty Flask route under wordrack's own gunicorn set-up: the floor for `benchmarks.endpoints`."""

from flask import Flask

from service import settings
from service.ops.server import Server

if __name__ == "__main__":
    app = Flask(__name__)
    app.add_url_rule("/healthz", "health", lambda: "")
    Server(app, settings.from_environment()).run()

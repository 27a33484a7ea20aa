"""Run the application under gunicorn."""

import gc
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication

from service.settings import Settings, cores


class Server(BaseApplication):
    """The application is ready before the workers fork, so they share its tables and compiled code."""

    def __init__(self, app: Flask, settings: Settings) -> None:
        self._app = app
        self._settings = settings
        super().__init__()

    def load_config(self) -> None:
        host = self._settings.host
        options: dict[str, Any] = {
            "bind": f"[{host}]:{self._settings.port}" if ":" in host else f"{host}:{self._settings.port}",
            "workers": self._settings.workers or cores(),
            # An idle or half-sent connection holds a whole thread of the default workers, but only a greenlet here.
            "worker_class": "gevent",
            "preload_app": True,
            "control_socket_disable": True,
            "limit_request_line": 8190,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        gc.freeze()  # a collection would otherwise touch, and so copy, every shared object in every worker
        return self._app

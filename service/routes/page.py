"""The page at `/`."""

from pathlib import Path

from flask import Blueprint, Response

# Nothing but the service's own files may load or run, so no text that a user typed can become code.
POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; object-src 'none'"


def blueprint() -> Blueprint:
    page = Blueprint("page", __name__, static_folder=Path(__file__).parent.parent / "static", static_url_path="/static")
    page.add_url_rule("/", "index", lambda: page.send_static_file("index.html"))

    @page.after_request
    def guard(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = POLICY
        return response

    return page

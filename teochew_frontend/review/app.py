"""The page as a Flask application."""

import mimetypes

from flask import Flask
from werkzeug.exceptions import HTTPException

from teochew_frontend.errors import TeochewError
from teochew_frontend.review.asked import Json
from teochew_frontend.review.decisions import Decisions
from teochew_frontend.review.guards import guard
from teochew_frontend.review.refusal import RefusalError, StaleError
from teochew_frontend.review.views import api
from teochew_frontend.review.worklist import Worklist


def create_app(decisions: Decisions, worklist: Worklist | None, port: int) -> Flask:
    """The page for pasted text and, given a worklist, for a manifest."""
    # Windows may have .js registered as plain text, which browsers refuse to run as a module.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__)
    app.config.update(DECISIONS=decisions, WORKLIST=worklist)
    guard(app, port)
    app.add_url_rule("/", "page", lambda: app.send_static_file("index.html"))
    app.register_blueprint(api)
    app.register_error_handler(TeochewError, _refused)
    app.register_error_handler(HTTPException, _failed)
    return app


def _refused(error: TeochewError) -> tuple[Json, int]:
    code = error.code if isinstance(error, RefusalError) else None
    return {"error": str(error), "code": code}, 409 if isinstance(error, StaleError) else 400


def _failed(error: HTTPException) -> tuple[Json, int]:
    return {"error": error.description, "code": "long" if error.code == 413 else None}, error.code or 500

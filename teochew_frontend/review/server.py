"""Serving the page, to this computer alone."""

import gc
import mimetypes
import socket
import sys
import threading
from contextlib import suppress
from typing import Any

from flask import Flask
from werkzeug.exceptions import HTTPException
from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server

from teochew_frontend.errors import OptionError, TeochewError
from teochew_frontend.review.guards import HOST, guard
from teochew_frontend.review.refusal import Json, cause_of
from teochew_frontend.review.store import Store
from teochew_frontend.review.views import Views
from teochew_frontend.review.worklist import MOST_CHARACTERS, Worklist

USUAL_PORT = 8768
"""Tried first, so that a tab left open carries on when the command is run again."""

SWITCH_SECONDS = 0.0005
"""While rows are being ranked, a request waits this long for its turn after every system call."""


class _QuietHandler(WSGIRequestHandler):
    def log(self, type: str, message: str, *args: Any) -> None:
        """Requests are of no interest to a reviewer. Flask still logs a crash."""


def create_app(store: Store, worklist: Worklist | None, port: int) -> Flask:
    """The page for pasted text and, given a worklist, for a manifest."""
    # Windows may have .js registered as plain text, which browsers refuse to run as a module.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__)
    guard(app, port)
    app.add_url_rule("/", "page", lambda: app.send_static_file("index.html"))
    app.register_blueprint(Views(store, worklist).blueprint)

    @app.errorhandler(TeochewError)
    def refused(error: TeochewError) -> tuple[Json, int]:
        return cause_of(error, store.frontend.language), 400

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> tuple[Json, int]:
        cause = {"code": "too-long", "most": MOST_CHARACTERS} if error.code == 413 else {"code": None}
        return {**cause, "message": error.description}, error.code or 500

    return app


def open_server(store: Store, worklist: Worklist | None, port: int | None = None) -> BaseWSGIServer:
    """A server that is listening already, and answers once it is served."""
    with _listen(port) as listener:
        port = listener.getsockname()[1]
        app = create_app(store, worklist, port)
        return make_server(HOST, port, app, threaded=True, request_handler=_QuietHandler, fd=listener.fileno())


def serve(server: BaseWSGIServer, worklist: Worklist | None) -> None:
    """Answer until the process is interrupted. The process is tuned so that no decision has to wait."""
    sys.setswitchinterval(SWITCH_SECONDS)
    if worklist:
        threading.Thread(target=_freeze_when_ranked, args=(worklist,), daemon=True).start()
    server.serve_forever()


def _freeze_when_ranked(worklist: Worklist) -> None:
    """The rows and the words that they load last to the end, and searching them for garbage is a noticeable pause."""
    gc.freeze()
    worklist.ranking.wait()
    gc.freeze()


def _listen(port: int | None) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((HOST, USUAL_PORT))
    try:
        return socket.create_server((HOST, port or 0))
    except OSError as error:
        raise OptionError(f"port {port} cannot be used: {error.strerror}: name another") from error

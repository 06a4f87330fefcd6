"""Serving the page, to this computer alone."""

import socket
import sys
from contextlib import suppress
from typing import Any

from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server

from teochew_frontend.errors import OptionError
from teochew_frontend.review.app import create_app
from teochew_frontend.review.decisions import Decisions
from teochew_frontend.review.guards import HOST
from teochew_frontend.review.worklist import Worklist

USUAL_PORT = 8768
"""Tried first, so that a tab left open carries on when the command is run again."""

SWITCH_SECONDS = 0.0005
"""While rows are being ranked, a request waits this long for its turn after every system call."""


class _QuietHandler(WSGIRequestHandler):
    def log(self, type: str, message: str, *args: Any) -> None:
        """Requests are of no interest to a reviewer. Flask still logs a crash."""


def open_server(decisions: Decisions, worklist: Worklist | None, port: int | None = None) -> BaseWSGIServer:
    """A server that is listening already, and answers once `serve_forever` is called."""
    sys.setswitchinterval(SWITCH_SECONDS)
    with _listen(port) as listener:
        port = listener.getsockname()[1]
        app = create_app(decisions, worklist, port)
        return make_server(HOST, port, app, threaded=True, request_handler=_QuietHandler, fd=listener.fileno())


def _listen(port: int | None) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((HOST, USUAL_PORT))
    try:
        return socket.create_server((HOST, port or 0))
    except OSError as error:
        raise OptionError(f"port {port} cannot be used: {error.strerror}: name another") from error

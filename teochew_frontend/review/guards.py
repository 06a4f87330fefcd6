"""What keeps other web sites, open in the same browser, away from the reviewer's files."""

from flask import Flask, Response, abort, request

HOST = "127.0.0.1"
MOST_REQUEST_BYTES = 1_000_000

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def guard(app: Flask, port: int) -> None:
    """Make the app answer only its own page, on this port."""
    app.config["MAX_CONTENT_LENGTH"] = MOST_REQUEST_BYTES
    # Browsers and Werkzeug both leave out the default port.
    hosts = {f"{name}:{port}".removesuffix(":80") for name in (HOST, "localhost")}

    @app.before_request
    def refuse_strangers() -> None:
        # A site that points its own name at 127.0.0.1 passes for the same origin, but not for this host.
        if request.host not in hosts:
            abort(403, f"this page is served only as http://{HOST}:{port}/")
        if request.origin not in (None, f"http://{request.host}"):
            abort(403, "requests from other sites are refused")

    @app.after_request
    def restrict_browser(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

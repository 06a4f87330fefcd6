"""`tcfe review`."""

from importlib.util import find_spec
from typing import Any

import click

from teochew_frontend.cli.corpus_options import (
    OUTPUT,
    accent_options,
    choice_option,
    chosen_settings,
    manifest_options,
    pop_frontend,
    reading_column_option,
    reading_options,
)
from teochew_frontend.cli.corpus_reports import tell
from teochew_frontend.cli.options import FILE
from teochew_frontend.corpus.manifests import READINGS


@click.command()
@click.argument("file", type=FILE, required=False)
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="The port.  [default: a free one]")
@click.option("--browser/--no-browser", default=True, help="Open the page in a browser, or only print its address.")
@manifest_options
@reading_column_option
@choice_option("--readings", READINGS, "Which tones the manifest's own readings have, or ignore them.")
@accent_options
@click.option("--corrections", type=OUTPUT, help="Where corrected labels go.  [default: FILE.corrections.jsonl]")
@click.option("--review-lexicon", type=OUTPUT, help="Where words go.  [default: FILE.lexicon.tsv, or lexicon.tsv]")
@reading_options
def review(file: str | None, port: int | None, browser: bool, **values: Any) -> None:
    """Open a local page to read pasted text, or to check a manifest's readings, least confident first.

    Decisions are saved at once beside the manifest, where `tcfe corpus label` finds them.

    \b
    Examples:
      tcfe review
      tcfe review clips.csv --accent shantou
    """
    if find_spec("flask") is None:
        raise click.ClickException('the review page needs Flask: run pip install flask, or install the "review" extra')
    import threading
    import webbrowser

    from teochew_frontend.review.opening import open_review
    from teochew_frontend.review.server import open_server

    settings = pop_frontend(values).settings
    decisions, worklist = open_review(file, settings, chosen=chosen_settings(), **values)
    if worklist:
        for row in worklist.broken[:5]:
            tell(f"{worklist.manifest.name}:{row.line}: left out: {row.reason}")
    server = open_server(decisions, worklist, port)
    address = f"http://{server.host}:{server.port}/"
    click.echo(address)
    tell("Open that address to review. Press Ctrl-C here to stop; every decision is saved at once.")
    if browser:  # in a thread, because some browsers do not return until they are closed
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    server.serve_forever()

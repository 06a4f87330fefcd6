"""`tcfe review`."""

from typing import Any

import click

from teochew_frontend.cli.corpus_options import (
    OUTPUT,
    accent_options,
    brackets_option,
    choice_option,
    chosen_settings,
    manifest_options,
    pop_frontend,
    reading_column_option,
)
from teochew_frontend.cli.corpus_reports import tell
from teochew_frontend.cli.options import FILE, frontend_options
from teochew_frontend.corpus.manifests import READINGS, Corpus
from teochew_frontend.errors import needing_extra

MOST_BROKEN_NAMED = 5


@click.command()
@click.argument("file", type=FILE, required=False)
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="The port.  [default: a free one]")
@click.option("--browser/--no-browser", default=True, help="Open the page in a browser, or only print its address.")
@manifest_options
@reading_column_option
@choice_option("--readings", READINGS, "Which tones the manifest's own readings have, or ignore them.")
@brackets_option
@accent_options
@click.option("--corrections", type=OUTPUT, help="Where decisions about rows go.  [default: FILE.corrections.jsonl]")
@click.option("--review-lexicon", type=OUTPUT, help="Where words go.  [default: FILE.lexicon.tsv, or lexicon.tsv]")
@frontend_options(without=("style", "sandhi", "superscript", "hyphens", "errors", "encoding"))
def review(file: str | None, port: int | None, browser: bool, **values: Any) -> None:
    """Correct a manifest or pasted text in a local page.

    Decisions are saved at once beside the manifest, where the corpus commands find them.

    \b
    Examples:
      tcfe review
      tcfe review clips.csv --accent shantou
    """
    import threading
    import webbrowser

    from teochew_frontend.maintenance.editing import DEFAULT_LEXICON
    from teochew_frontend.review.store import Store
    from teochew_frontend.review.worklist import Worklist

    with needing_extra("review", "the review page"):
        from teochew_frontend.review.server import open_server, serve

    frontend = pop_frontend(values)
    worklist = Worklist(Corpus(file, frontend, held=True, chosen=chosen_settings(), **values)) if file else None
    store = worklist.store if worklist else Store(frontend, values["review_lexicon"] or DEFAULT_LEXICON)
    for row in worklist.broken[:MOST_BROKEN_NAMED] if worklist else ():
        tell(f"{file}:{row.line}: left out: {row.reason}")
    if waiting := len(store.history.accepted):
        tell(f"{store.history.path}: kept {waiting:,} earlier acceptances that fit another accent, or no row now.")
    server = open_server(store, worklist, port)
    address = f"http://{server.host}:{server.port}/"
    click.echo(address)
    tell("Open that address to review. Press Ctrl-C here to stop; every decision is saved at once.")
    if browser:  # in a thread, because some browsers do not return until they are closed
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    serve(server, worklist)

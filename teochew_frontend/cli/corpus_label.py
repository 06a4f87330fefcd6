"""`tcfe corpus label`."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from teochew_frontend.cli.options import FILE, frontend_options, to_options
from teochew_frontend.corpus.labelling import ERROR_POLICIES, LabelSummary, label_manifest
from teochew_frontend.corpus.layouts import FORMATS
from teochew_frontend.corpus.parallel import usable_cores
from teochew_frontend.files import display_name
from teochew_frontend.files.lines import is_compressed
from teochew_frontend.frontend import Frontend
from teochew_frontend.settings import Settings

SOME_ROWS_REJECTED = 3
"""The exit status when the output is written but lacks some rows. Failure is 1, and wrong usage 2."""

MOST_DEFAULT_JOBS = 8

_MOST_NAMED = 5


@click.command()
@click.argument("manifest", type=click.Path(exists=True, dir_okay=False, allow_dash=True))
@click.option("--output", "-o", required=True, type=click.Path(dir_okay=False), help="The labelled manifest.")
@click.option("--format", type=click.Choice(FORMATS, case_sensitive=False), help="The format, if it is misdetected.")
@click.option("--encoding", metavar="NAME", help="The manifest's encoding, if it is misdetected.")
@click.option("--text-column", metavar="COLUMN", help="The column of the text: a name, or a position from 1.")
@click.option("--id-column", metavar="COLUMN", help="The column that corrections know a row by.")
@click.option("--speaker-column", metavar="COLUMN", help="The column to look up in --speakers.")
@click.option("--accent-column", metavar="COLUMN", help="A column that gives each row's accent.")
@click.option("--speakers", type=FILE, help="A table of accents: columns speaker and accent.")
@click.option("--output-column", metavar="COLUMN", help="The column to add or replace.  [default: the style's name]")
@click.option("--confidence", is_flag=True, help="Add each row's lowest confidence. This is slower.")
@click.option(
    "--errors",
    type=click.Choice(ERROR_POLICIES, case_sensitive=False),
    default=ERROR_POLICIES[0],
    show_default=True,
    help="What to do with a row that has unreadable text.",
)
@click.option("--rejects", type=click.Path(dir_okay=False), help="[default: OUTPUT.rejects.jsonl]")
@click.option("--corrections", type=FILE, help="Corrected labels.  [default: MANIFEST.corrections.jsonl]")
@click.option("--review-lexicon", type=FILE, help="Reviewed words.  [default: MANIFEST.lexicon.tsv]")
@click.option("--review/--no-review", default=True, help="Use those two files if they are beside the manifest.")
@click.option(
    "--jobs",
    "-j",
    type=click.IntRange(0, 1024),
    default=lambda: min(usable_cores(), MOST_DEFAULT_JOBS),
    metavar="N",
    help=f"Processes to use, or 0 for every core.  [default: every core, up to {MOST_DEFAULT_JOBS}]",
)
@frontend_options(without=("errors", "encoding"))
def label(manifest: str, output: str, **values: Any) -> None:
    """Add readings to a manifest: CSV, TSV, JSON Lines, a pipe list, Kaldi's text or plain lines.

    Rows that are broken or have unreadable text go to a rejects file, and the exit status is then 3.

    \b
    Examples:
      tcfe corpus label clips.csv -o labelled.csv
      tcfe corpus label train.jsonl -o ipa.jsonl --style ipa --sandhi --speakers speakers.csv
    """
    own = {name: values.pop(name) for name in ("errors", "encoding")}
    reading = {name: values.pop(name) for name in (*Settings._fields, "both_tones") if name in values}
    frontend = Frontend(**to_options(reading))
    with _unwinding_on_termination(), _progress(manifest) as on_read:
        summary = label_manifest(manifest, output, frontend, on_read=on_read, **own, **values)
    for line in _report(summary, display_name(manifest), output):
        click.echo(line, err=True)
    if summary.rejected:
        sys.exit(SOME_ROWS_REJECTED)


@contextmanager
def _unwinding_on_termination() -> Iterator[None]:
    """Let a scheduler's SIGTERM remove the temporary files, as Ctrl-C does."""
    earlier = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, earlier)


@contextmanager
def _progress(path: str) -> Iterator[Callable[[int], None]]:
    size = os.path.getsize(path) if os.path.isfile(path) and not is_compressed(path) else None
    # An iterator has no length, so where the size is unknown the bar shows a count alone.
    with click.progressbar(
        iter(int, 1), size, "Bytes read", hidden=not sys.stderr.isatty(), show_pos=not size, file=sys.stderr
    ) as bar:
        yield bar.update


def _report(summary: LabelSummary, manifest: str, output: str) -> Iterator[str]:
    yield f"Read {manifest} as {summary.format}, with the text in column {summary.columns.text}."
    if summary.title:
        yield f"Left out {_count(len(summary.title), 'line')} above the header, from {summary.title[0][:40]!r}."
    if summary.review_lexicon:
        yield f"Used the reviewed words in {summary.review_lexicon}."
    if summary.corrections:
        yield f"Corrected {_count(summary.corrected, 'row')} from {summary.corrections}."
    if stale := summary.stale_corrections:
        names = ", ".join(id_ or text for id_, text in stale[:_MOST_NAMED])
        yield f"Warning: corrections are unused for {_count(len(stale), 'row')}, now changed or gone, such as {names}."
    if summary.unlisted_speakers:
        rows = _count(summary.unlisted_speakers, "row")
        yield f"Warning: {summary.speakers} lacks the speaker of {rows}, read in the default accent."
    for row in summary.examples:
        yield f"{manifest}:{row.line}: {row.reason}"
    if summary.incomplete:
        yield f"Warning: the output has {_count(summary.incomplete, 'row')} with unreadable text."
    yield f"Labelled {_count(summary.labelled, 'row')} in {output}."
    if summary.rejected:
        yield f"Rejected {_count(summary.rejected, 'row')}: see {summary.rejects}."


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"

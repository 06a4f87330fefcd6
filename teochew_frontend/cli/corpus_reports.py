"""What the corpus and lexicon commands share while they run, and in saying what they did."""

import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from functools import cache

import click

from teochew_frontend.corpus import BrokenRow, Manifest
from teochew_frontend.corpus.preparation import Account
from teochew_frontend.corpus.wording import MOST_NAMED, counted, some_of
from teochew_frontend.files import atomic_write
from teochew_frontend.files.lines import is_compressed

SOME_ROWS_REJECTED = 3
"""The exit status when the output is written but lacks some rows. Failure is 1, and wrong usage 2."""


@contextmanager
def unwinding_on_termination() -> Iterator[None]:
    """Let a scheduler's SIGTERM remove the temporary files, as Ctrl-C does."""
    earlier = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, earlier)


@contextmanager
def progress(path: str) -> Iterator[Callable[[int], None]]:
    """A bar on a terminal, and the function to tell of each block of the file that is read."""
    size = os.path.getsize(path) if os.path.isfile(path) and not is_compressed(path) else None
    # An iterator has no length, so where the size is unknown the bar shows a count alone.
    with click.progressbar(
        iter(int, 1), size, "Bytes read", hidden=not sys.stderr.isatty(), show_pos=not size, file=sys.stderr
    ) as bar:
        yield bar.update


@contextmanager
def cutting_progress() -> Iterator[Callable[[int, int], None]]:
    """A bar that appears on a terminal once audio is cut, and the function to tell of how many more clips, of all."""
    with ExitStack() as shown:

        @cache
        def bar_for(total: int) -> Callable[[int], None]:
            bar = click.progressbar(length=total, label="Clips cut", hidden=not sys.stderr.isatty(), file=sys.stderr)
            return shown.enter_context(bar).update

        yield lambda count, total: bar_for(total)(count)


def write(lines: Iterable[str], output: str | None = None) -> None:
    """Write results to a file, or else to standard output."""
    with atomic_write(output) if output else nullcontext(sys.stdout) as stream:
        stream.writelines(f"{line}\n" for line in lines)
        stream.flush()


def tell(message: str) -> None:
    """Say something that is not a result."""
    click.echo(message, err=True)


def tell_account(account: Account, reading_column: str | None = None) -> None:
    manifest, files = account.manifest, account.files
    tell(f"Read {manifest.name} as {manifest.format}, with the text in column {manifest.columns.text}.")
    if manifest.title:
        tell(f"Left out {counted(len(manifest.title), 'line')} above the header, from {manifest.title[0][:40]!r}.")
    if reading_column:
        tell(f"Used the readings in column {reading_column}.")
    if files.review_lexicon:
        tell(f"Used the reviewed words in {files.review_lexicon}.")
    if files.corrections:
        tell(f"Corrected {counted(account.corrected, 'row')} from {files.corrections}.")
    if stale := account.stale_corrections:
        names = some_of([id_ or text for id_, text in stale])
        tell(f"Warning: corrections are unused for {counted(len(stale), 'row')}, now changed or gone: {names}.")
    if account.unlisted_speakers:
        rows = counted(account.unlisted_speakers, "row")
        tell(f"Warning: {files.speakers} lacks the speaker of {rows}, read in the default accent.")


def tell_examples(manifest: Manifest, rows: Sequence[BrokenRow], verdict: str = "") -> None:
    for row in rows[:MOST_NAMED]:
        tell(f"{manifest.name}:{row.line}: {verdict}{row.reason}")
    if any(row.reason.startswith("no reading for") for row in rows):
        tell("If that text looks garbled, pass --encoding. With utf-8, the first line in any other encoding is named.")


def tell_rejected(count: int, noun: str, rejects: str) -> None:
    tell(f"Rejected {counted(count, noun)}: see {rejects}.")


def tell_missing(ids: Sequence[str], path: str) -> None:
    if ids:
        tell(f"Warning: {counted(len(ids), 'id')} missing from {path}: {some_of(ids)}.")

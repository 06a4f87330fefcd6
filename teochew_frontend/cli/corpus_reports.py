"""What the corpus and lexicon commands share while they run, and in saying what they did."""

import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from functools import cache

import click

from teochew_frontend.corpus.manifests import BrokenRow, Corpus
from teochew_frontend.corpus.wording import MOST_NAMED, counted, some_of
from teochew_frontend.files import FilePath, write_output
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


def write(
    lines: Iterable[str], output: str | None = None, inputs: Iterable[FilePath | None] = (), force: bool = False
) -> None:
    """Write results to a file, or else to standard output."""
    with write_output(output, inputs=inputs, force=force) if output else nullcontext(sys.stdout) as stream:
        stream.writelines(f"{line}\n" for line in lines)
        stream.flush()


def tell(message: str) -> None:
    """Say something that is not a result."""
    click.echo(message, err=True)


def tell_account(corpus: Corpus, examples: Sequence[BrokenRow] = ()) -> None:
    """Say how a corpus was read, and what is wrong with the first few faulty rows."""
    for note in corpus.notes():
        tell(note)
    for row in examples[:MOST_NAMED]:
        tell(f"{corpus.manifest.name}:{row.line}: {row.reason}")


def tell_rejected(count: int, noun: str, rejects: str) -> None:
    tell(f"Rejected {counted(count, noun)}: see {rejects}.")


def tell_missing(ids: Sequence[str], path: str) -> None:
    if ids:
        tell(f"Warning: {counted(len(ids), 'id')} missing from {path}: {some_of(ids)}.")

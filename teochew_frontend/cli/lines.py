"""Line-for-line commands: text comes from arguments, a file or standard input, and one line goes out for each."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

import click

from teochew_frontend.cli.options import FILE, Command
from teochew_frontend.errors import TeochewError
from teochew_frontend.frontend import Frontend
from teochew_frontend.results import Unknown

MOST_ANALYZED_CHARACTERS = 2_000_000


def text_input(command: Command) -> Command:
    """Give a command the parameters `texts` and `file`."""
    command = click.option("--file", "-f", type=FILE, help="Read this file, not the arguments or standard input.")(
        command
    )
    return click.argument("texts", metavar="[TEXT]...", nargs=-1)(command)


def from_argument(text: str) -> str:
    """An argument as text. Under an ASCII locale, Python hands its UTF-8 bytes over undecoded."""
    return text.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def write_lines(
    texts: Sequence[str], file: str | None, encoding: str | None, convert: Callable[[str, str], str | Iterable[str]]
) -> None:
    """Print `convert(line, place)` for each line, whole or in pieces. An error names the place."""
    if texts and file:
        raise click.UsageError("give the text as arguments or with --file, not both")
    # A program that feeds us through a pipe may wait for each answer.
    flush = not texts and not file
    for line, place in _lines(texts, file, encoding):
        try:
            written = convert(line, place)
            sys.stdout.writelines([written + "\n"] if isinstance(written, str) else chain(written, "\n"))
        except TeochewError as error:
            raise click.ClickException(f"{place}: {error}") from error
        if flush:
            sys.stdout.flush()


def json_line(value: object) -> str:
    """A value as one line of JSON. Plain output does not pay for importing that."""
    from teochew_frontend.files import json_lines

    return json_lines.json_line(value)


def analysis_json(frontend: Frontend, line: str) -> tuple[Iterator[str], list[Unknown]]:
    """A line's analysis as pieces of JSON, and its unknown text."""
    from teochew_frontend.files.json_lines import json_pieces

    if len(line) > MOST_ANALYZED_CHARACTERS:
        raise TeochewError(f"--json takes lines of up to {MOST_ANALYZED_CHARACTERS:,} characters: break the line")
    utterance = frontend.analyze(line)
    return json_pieces(utterance.fields()), utterance.unknown


def _lines(texts: Sequence[str], file: str | None, encoding: str | None) -> Iterator[tuple[str, str]]:
    if texts:
        for number, text in enumerate(texts, 1):
            for line in from_argument(text).split("\n"):
                yield line, f"argument {number}"
        return
    from teochew_frontend.files import read_lines

    for number, line in enumerate(read_lines(file or "-", encoding), 1):
        yield line, f"{file or '<stdin>'}:{number}"

"""`tcfe prepare`."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any

import click

from teochew_frontend.cli.lines import from_argument, json_line, text_input
from teochew_frontend.cli.options import frontend_options, to_options
from teochew_frontend.files import STANDARD_INPUT, read_lines
from teochew_frontend.frontend import MOST_SYLLABLES, Frontend


@click.command()
@text_input
@click.option(
    "--max-syllables",
    type=click.IntRange(1),
    default=MOST_SYLLABLES,
    show_default=True,
    help="Cut longer sentences at their best pause.",
)
@frontend_options(without=("errors",))
def prepare(texts: Sequence[str], file: str | None, max_syllables: int, **values: Any) -> None:
    """Turn any text into sentences for a voice, as JSON Lines. Markup is off unless you ask for it.

    Each argument is a text of its own. A file or standard input is one text, whose line ends count as one character.

    \b
    Examples:
      tcfe prepare --sandhi "用WeChat付款😂。好！"
      tcfe prepare --file answer.md
    """
    if texts and file:
        raise click.UsageError("give the text as arguments or with --file, not both")
    frontend = Frontend(**to_options(values))
    lines = (f"{line}\n" for line in read_lines(file or STANDARD_INPUT, frontend.settings.encoding))
    sources: list[Iterable[str]] = [*map(from_argument, texts)] or [lines]
    for source in sources:
        for sentence in frontend.prepare(source, max_syllables=max_syllables):
            sys.stdout.write(json_line(sentence.to_dict()) + "\n")
            if not texts and not file:
                sys.stdout.flush()

"""`tcfe lexicon`, and its commands that edit a user's lexicon."""

import os
from collections.abc import Sequence
from typing import Any

import click

from teochew_frontend.cli import LazyGroup
from teochew_frontend.cli.corpus_options import OUTPUT, choice_option
from teochew_frontend.cli.corpus_reports import tell
from teochew_frontend.cli.lines import from_argument
from teochew_frontend.cli.options import frontend_options
from teochew_frontend.language import load_language
from teochew_frontend.maintenance import editing
from teochew_frontend.maintenance.problems import WARNING
from teochew_frontend.pipeline.read.user_rows import ALONE, EVERYWHERE, SCOPES

_lexicon_option = click.option(
    "--lexicon", "--file", "path", type=OUTPUT, default=editing.DEFAULT_LEXICON, show_default=True, help="Your lexicon."
)


@click.group(cls=LazyGroup, modules={"build": "lexicon_build", "check": "lexicon_check"})
def lexicon() -> None:
    """Check, edit, compare and import lexicons.

    \b
    Examples:
      tcfe lexicon add 底块 "di5 go3"
      tcfe lexicon check mine.tsv
    """


@lexicon.command()
@click.argument("word")
@click.argument("reading", nargs=-1, required=True)
@_lexicon_option
@click.option("--pos", default="", help="The part of speech, such as n or v, which steers tone sandhi.")
@choice_option("--scope", SCOPES, "For one character: whether the reading holds inside listed words too.")
@click.option("--accent", metavar="NAME|FILE", help="The accent that you type in, if it is not the lexicon's.")
@frontend_options("language", "encoding")
def add(word: str, reading: Sequence[str], path: str, **values: Any) -> None:
    """Give a word a reading, in citation tones, in your own lexicon. The file is started if need be.

    \b
    Examples:
      tcfe lexicon add 行情 "hang5 cêng5"
      tcfe lexicon add 潮阳 "dio5 ion5" --accent shantou
      tcfe lexicon add 行 gian5 --scope alone --lexicon mine.tsv
    """
    row, old = editing.add_word(from_argument(word), from_argument(" ".join(reading)), path, **values)
    for warning in editing.unlisted_readings(row.word, row.pengim, load_language(values["language"])):
        tell(f"{WARNING}: {warning}")
    if len(row.word) == 1 and row.scope == EVERYWHERE:
        tell(f"{row.word} is now {row.pengim} inside listed words too; --scope {ALONE} leaves those as they are.")
    if values["accent"]:
        tell(f"A lexicon is kept in one accent. Read with --accent {values['accent']} to get what you typed.")
    replaced = f", in place of {old['pengim']}" if old and old["pengim"] != row.pengim else ""
    tell(
        f"Wrote {row.word} {row.pengim} to {os.path.abspath(path)}{replaced}. Name that file with --lexicon to use it."
    )


@lexicon.command()
@click.argument("word")
@_lexicon_option
@frontend_options("language", "encoding")
def remove(word: str, path: str, **values: Any) -> None:
    """Take a word out of your own lexicon, so that it has its bundled reading again.

    \b
    Example:
      tcfe lexicon remove 行情
    """
    word = from_argument(word).strip()
    old = editing.remove_word(word, path, **values)
    if old is None:
        cause = f"has no row for {word} in that spelling" if os.path.exists(path) else "does not exist"
        raise click.ClickException(f"{path}: {cause}")
    tell(f"Removed {old['word']} {old['pengim']} from {os.path.abspath(path)}.")

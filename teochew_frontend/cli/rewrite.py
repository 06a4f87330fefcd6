"""`tcfe normalize` and `tcfe translate`, which give text for text."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from teochew_frontend import Frontend
from teochew_frontend.cli.lines import json_line, text_input, write_lines
from teochew_frontend.cli.options import frontend_options, json_option, to_options


def _line_writer(rewrite: Callable[[str], str], json_key: str | None) -> Callable[[str, str], str]:
    return lambda line, _: json_line({"text": line, json_key: rewrite(line)}) if json_key else rewrite(line)


@click.command()
@text_input
@frontend_options("language", "markup", "spoken_digits", "lexicons", "encoding")
@json_option
def normalize(texts: Sequence[str], file: str | None, as_json: bool, **values: Any) -> None:
    """Spell out numbers, dates, units and signs.

    \b
    Example:
      tcfe normalize "第2日买2个"             第二日买两个
    """
    frontend = Frontend(**to_options(values))
    write_lines(texts, file, values["encoding"], _line_writer(frontend.normalize, "normalized" if as_json else None))


@click.command()
@text_input
@click.option(
    "--to",
    "target",
    type=click.Choice(("teochew", "mandarin"), case_sensitive=False),
    default="teochew",
    show_default=True,
    help="The language to write.",
)
@frontend_options("mappings", "orthography", "encoding")
@json_option
def translate(texts: Sequence[str], file: str | None, target: str, as_json: bool, **values: Any) -> None:
    """Put Mandarin text into Teochew words, or back.

    \b
    Examples:
      tcfe translate "他们在哪里"                  伊人在底块
      tcfe translate --to mandarin "伊人在底块"    他们在哪里
    """
    frontend = Frontend(**to_options(values))
    rewrite = frontend.to_teochew if target == "teochew" else frontend.to_mandarin
    write_lines(texts, file, values["encoding"], _line_writer(rewrite, target if as_json else None))

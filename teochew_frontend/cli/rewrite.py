"""`tcfe normalize`, `tcfe translate` and `tcfe standardize`, which give text for text."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import click

from teochew_frontend import Frontend
from teochew_frontend.cli.lines import json_line, text_input, write_lines
from teochew_frontend.cli.options import frontend_options, json_option, script_option, to_options
from teochew_frontend.language import language_names

MANDARIN = "mandarin"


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
    type=click.Choice([*language_names(), MANDARIN], case_sensitive=False),
    help="The language to write. The default is that of --language.",
)
@frontend_options("language", "mappings", "orthography", "encoding")
@json_option
def translate(texts: Sequence[str], file: str | None, target: str | None, as_json: bool, **values: Any) -> None:
    """Put Mandarin text into Teochew or Hokkien words, or back.

    \b
    Examples:
      tcfe translate "他们在哪里"                  伊人在底块
      tcfe translate --to mandarin "伊人在底块"    他们在哪里
      tcfe translate --to hokkien "他們在哪裡"     𪜶佇佗位
    """
    options = to_options(values)
    language_source = click.get_current_context().get_parameter_source("language")
    if target and target != MANDARIN and language_source is click.core.ParameterSource.DEFAULT:
        options["language"] = target
    frontend = Frontend(**options)
    if target not in (None, MANDARIN, frontend.language.name):
        raise click.UsageError(f"--to {target} contradicts --language, which is {frontend.language.name}")
    rewrite = frontend.to_mandarin if target == MANDARIN else frontend.from_mandarin
    json_key = (target or frontend.language.name) if as_json else None
    write_lines(texts, file, values["encoding"], _line_writer(rewrite, json_key))


@click.command()
@text_input
@frontend_options("language", "orthography", "accent", "lexicons", "model", "markup", "encoding")
@script_option
@json_option
def standardize(texts: Sequence[str], file: str | None, script: str | None, as_json: bool, **values: Any) -> None:
    """Spell each word in one way. No word or reading changes, and each line keeps its script.

    \b
    Examples:
      tcfe standardize "你介书在地块"                         汝个书在底块
      tcfe standardize --script traditional "你介书在地块"    汝個書在底塊
    """
    rewrite = partial(Frontend(**to_options(values)).standardize, script=script)
    write_lines(texts, file, values["encoding"], _line_writer(rewrite, "standardized" if as_json else None))

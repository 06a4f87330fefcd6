"""`tcfe pengim`, `tcfe phonemes` and `tcfe ipa`."""

from collections.abc import Iterable, Sequence
from typing import Any

import click

from teochew_frontend import Frontend
from teochew_frontend.cli.lines import analysis_json, text_input, write_lines
from teochew_frontend.cli.options import frontend_options, json_option, to_options


def _read(texts: Sequence[str], file: str | None, as_json: bool, **values: Any) -> None:
    if values["mappings"] and values["source"] != "mandarin":
        raise click.UsageError("--mapping applies only to Mandarin text: add --source mandarin")
    frontend = Frontend(**to_options(values))

    def convert(line: str, place: str) -> str | Iterable[str]:
        written, unknown = analysis_json(frontend, line) if as_json else frontend.read(line)
        for span in unknown if frontend.settings.errors == "keep" else ():
            click.echo(f"{place}: no reading for {span.text!r} at offset {span.start}", err=True)
        return written

    write_lines(texts, file, frontend.settings.encoding, convert)


@click.command()
@text_input
@frontend_options()
@json_option
def pengim(**values: Any) -> None:
    """Write text in Peng'im, Tâi-lô or another romanization.

    \b
    Examples:
      tcfe pengim "伊人底块"                  i1 nang5 di7 go3
      tcfe pengim --sandhi "食茶"             ziah4 dê5
      tcfe pengim --style puj --file in.txt
    """
    _read(**values)


@click.command()
@text_input
@frontend_options(without=("style",))
@json_option
def phonemes(**values: Any) -> None:
    """Write text as initials and toned finals.

    \b
    Examples:
      tcfe phonemes "伊人底块"                i1 n ang5 d i7 g o3
      tcfe phonemes < in.txt > out.txt
    """
    _read(style="phonemes", **values)


@click.command()
@text_input
@frontend_options(without=("style",))
@json_option
def ipa(**values: Any) -> None:
    """Write text in IPA.

    \b
    Examples:
      tcfe ipa "伊人底块"                     i˧˧ naŋ˥˥ ti˩˩ ko˨˩˧
      tcfe ipa --source mandarin "他们在哪里"
    """
    _read(style="ipa", **values)

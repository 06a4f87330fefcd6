"""`tcfe convert`, which respells romanized text, or writes it in characters."""

from collections.abc import Callable, Sequence
from typing import Any

import click
from click.core import ParameterSource

from teochew_frontend import Frontend
from teochew_frontend.cli.lines import text_input, write_lines
from teochew_frontend.cli.options import frontend_options, script_option, to_options
from teochew_frontend.options import TONES
from teochew_frontend.phonology import STORED, Converter

CHARACTERS = "characters"
FOR_CHARACTERS = {"tones", "script", "orthography", "lexicons", "model", "errors"}


@click.command()
@text_input
@click.option(
    "--from",
    "--scheme",
    "scheme",
    default=STORED,
    metavar="SCHEME",
    help="The text's romanization, if not the default.",
)
@click.option("--to", "target", required=True, metavar="STYLE", help="A romanization, phonemes, ipa or characters.")
@frontend_options("language", "accent", "superscript", "encoding")
@click.option(
    "--tones", type=click.Choice(TONES, case_sensitive=False), help="The tones that the text has, if not citation."
)
@script_option
@frontend_options("orthography", "lexicons", "model", "errors")
def convert(texts: Sequence[str], file: str | None, scheme: str, target: str, **values: Any) -> None:
    """Respell romanized text, or write it in IPA or in characters.

    Punctuation, layout and capitals are kept. A faulty syllable stops the command. The accent gives IPA its
    pitches, and changes no syllable.

    With --to characters, the accent is the text's, and what has no character passes through and is reported. The
    options from --tones on are for characters alone.

    Teochew has pengim, puj, tielo, gaginang and ascii. Hokkien has tailo-digits, tailo, poj and poj-digits.

    \b
    Examples:
      tcfe convert --from pengim --to puj "Diê5ziu1 uê7"    Tiê-tsiu ūe
      tcfe convert --from puj --to ipa "chia̍h tê"           tsiaʔ˥ te˥˥
      tcfe convert --to characters "i1 nang5 di7 go3"       伊人底块
    """
    if target.lower() == CHARACTERS:
        write_lines(texts, file, values["encoding"], _to_characters(scheme.lower(), **values))
        return
    context = click.get_current_context()
    for option in context.command.params:
        if option.name in FOR_CHARACTERS and context.get_parameter_source(option.name) is not ParameterSource.DEFAULT:
            raise click.UsageError(f"{option.opts[0]} goes with --to {CHARACTERS}")
    options = {name: values[name] for name in ("accent", "superscript", "language")}
    converter = Converter(scheme.lower(), target.lower(), **options)
    write_lines(texts, file, values["encoding"], lambda line, _: converter.convert(line))


def _to_characters(scheme: str, tones: str | None, script: str | None, **values: Any) -> Callable[[str, str], str]:
    frontend = Frontend(**to_options(values))
    frontend.write("", scheme=scheme, tones=tones, script=script)  # a wrong option is no fault of the first line

    def write(line: str, place: str) -> str:
        written, unknown = frontend.write(line, scheme=scheme, tones=tones, script=script)
        for span in unknown if frontend.settings.errors == "keep" else ():
            click.echo(f"{place}: no character for {span.text!r} at offset {span.start}", err=True)
        return written

    return write

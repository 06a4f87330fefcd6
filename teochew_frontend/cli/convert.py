"""`tcfe convert`, which respells romanized text."""

from collections.abc import Sequence

import click

from teochew_frontend.cli.lines import text_input, write_lines
from teochew_frontend.cli.options import frontend_options
from teochew_frontend.phonology import STORED, Converter


@click.command()
@text_input
@click.option("--from", "source", default=STORED, metavar="SCHEME", help="The text's romanization, if not the default.")
@click.option("--to", "target", required=True, metavar="STYLE", help="A romanization, phonemes or ipa.")
@frontend_options("language", "accent", "superscript", "encoding")
def convert(
    texts: Sequence[str],
    file: str | None,
    source: str,
    target: str,
    language: str,
    accent: str | None,
    superscript: bool,
    encoding: str | None,
) -> None:
    """Respell romanized text in another romanization, as phonemes or in IPA.

    Punctuation, layout and capitals are kept. A faulty syllable stops the command. The accent gives IPA its
    pitches, and changes no syllable.

    Teochew has pengim, puj, tielo, gaginang and ascii. Hokkien has tailo-digits, tailo, poj and poj-digits.

    \b
    Examples:
      tcfe convert --from pengim --to puj "Diê5ziu1 uê7"    Tiê-tsiu ūe
      tcfe convert --from puj --to ipa "chia̍h tê"           tsiaʔ˥ te˥˥
    """
    converter = Converter(source.lower(), target.lower(), accent=accent, superscript=superscript, language=language)
    write_lines(texts, file, encoding, lambda line, _: converter.convert(line))

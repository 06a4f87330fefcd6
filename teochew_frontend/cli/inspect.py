"""`tcfe explain` and `tcfe lookup`, which show the grounds for readings."""

import os
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

import click

from teochew_frontend import Frontend, Pause, Unknown, Utterance
from teochew_frontend.cli.lines import from_argument, json_line, text_input, write_lines
from teochew_frontend.cli.options import frontend_options, json_option, to_options
from teochew_frontend.phonology import Phonology
from teochew_frontend.pipeline.render.renderer import Voice
from teochew_frontend.results import Reading


@click.command()
@text_input
@frontend_options(without=("style", "sandhi", "superscript", "hyphens"))
@json_option
def explain(texts: Sequence[str], file: str | None, as_json: bool, **values: Any) -> None:
    """Show why each reading won, how sure it is, and its rivals.

    \b
    Example:
      tcfe explain "我去银行"
    """
    frontend = Frontend(**to_options(values))

    def convert(line: str, _: str) -> str:
        utterance = frontend.analyze(line)
        return json_line(utterance.to_dict()) if as_json else _table(list(_explanation(utterance)))

    write_lines(texts, file, frontend.settings.encoding, convert)


def _explanation(utterance: Utterance) -> Iterator[Sequence[str]]:
    yield "text", "pengim", "spoken", "sure", "others", "why"
    for token in utterance.tokens:
        if isinstance(token, Pause):
            yield token.text, token.token, "", "", "", "pause"
        elif isinstance(token, Unknown):
            yield token.text, "", "", "", "", "unknown text"
        else:
            also = f"; or translate as {', '.join(token.alternatives)}" if token.alternatives else ""
            for s in token.syllables:
                why = f"{s.reason}: {s.detail}" if s.detail else s.reason
                yield s.text, s.pengim, s.surface, f"{s.confidence:.2f}", " ".join(s.candidates[1:]), why + also


@click.command()
@click.argument("word")
@frontend_options("language", "accent", "lexicons", "model", "encoding")
@json_option
def lookup(word: str, as_json: bool, **values: Any) -> None:
    """Show a word's readings, or the words that have a sound.

    Each reading comes with its register, examples, and its form in each accent.
    The characters or words for a sound come commonest first.

    \b
    Examples:
      tcfe lookup 生
      tcfe lookup ziah8
    """
    word = from_argument(word).strip()
    frontend = Frontend(**to_options(values))
    readings = frontend.lookup(word)
    if not readings:
        raise click.ClickException(f"the lexicon has no reading for {word!r}")
    phonology, asked = frontend.language.part(Phonology), frontend.stages.renderer.voice
    voices = {name: Voice(frontend.language, phonology.accent(name)) for name in phonology.accent_names}
    if os.path.isabs(frontend.settings.accent):
        voices[os.path.basename(frontend.settings.accent)] = asked
    for reading in readings:
        forms = {name: voice.readings[reading.text, reading.pengim] for name, voice in voices.items()}
        click.echo(json_line({**reading._asdict(), "accents": forms}) if as_json else _entry(reading, forms))


def _entry(reading: Reading, forms: dict[str, str]) -> str:
    accents: dict[str, list[str]] = {}
    for accent, form in forms.items():
        accents.setdefault(form, []).append(accent)
    rows = [("  examples", " ".join(reading.examples))] if reading.examples else []
    rows += [(f"  {form}", ", ".join(names) if len(accents) > 1 else "every accent") for form, names in accents.items()]
    rows.append(("  source", reading.source))
    return f"{reading.text} {reading.pengim} {reading.register}".rstrip() + "\n" + _table(rows)


def _table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    padded = ((cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)) for row in rows)
    return "\n".join("  ".join(cells).rstrip() for cells in padded)


def _width(text: str) -> int:
    """The columns that a terminal gives to the text."""
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)

"""`tcfe lexicon`, and its commands that edit a user's lexicon."""

import os
from collections.abc import Sequence
from typing import Any

import click

from teochew_frontend.cli import LazyGroup
from teochew_frontend.cli.corpus_options import OUTPUT, choice_option, force_option, output_option
from teochew_frontend.cli.corpus_reports import tell, write
from teochew_frontend.cli.lines import from_argument
from teochew_frontend.cli.options import FILE, frontend_options
from teochew_frontend.corpus.wording import counted
from teochew_frontend.language import load_language
from teochew_frontend.maintenance import editing, importing, merging
from teochew_frontend.maintenance.problems import WARNING, tally
from teochew_frontend.pipeline.read.user_rows import ALONE, EVERYWHERE, SCOPES

_lexicon_option = click.option(
    "--lexicon", "--file", "path", type=OUTPUT, default=editing.DEFAULT_LEXICON, show_default=True, help="Your lexicon."
)


@click.group(
    cls=LazyGroup,
    modules={
        "check": "lexicon_check",
        **dict.fromkeys(("diff", "suggest"), "lexicon_corpus"),
        "build": "lexicon_build",
    },
)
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
    """Give a word a reading in your own lexicon.

    Type citation tones. The file is started if need be.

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
    """Take a word out of your own lexicon.

    It then has its bundled reading again.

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


@lexicon.command("import")
@click.argument("sources", metavar="FILE|FOLDER...", nargs=-1, required=True, type=click.Path(exists=True))
@output_option
@force_option
@click.option("--format", type=click.Choice(importing.FORMATS, False), help="If the file's name does not tell it.")
@click.option("--scheme", type=str.lower, metavar="NAME", help="A Rime dictionary's spelling, if it is misdetected.")
@click.option("--override-characters", is_flag=True, help="Also replace the readings of one-character words.")
@frontend_options("language", "encoding")
def import_(sources: Sequence[str], output: str | None, force: bool, **values: Any) -> None:
    """Turn a pyPengIm, pujbase or Rime dictionary into a lexicon.

    Each faulty row is reported and left out.

    \b
    Examples:
      tcfe lexicon import teochew-g2p/ -o pypengim.tsv
      tcfe lexicon import teochew.dict.yaml --scheme puj -o rime.tsv
    """
    editing.check_output(output, sources, force)
    imported = importing.import_dictionary(sources, **values)
    for problem in imported.problems:
        tell(str(problem))
    if not imported.rows and not imported.left_to_bundled:
        raise click.ClickException(f"{', '.join(sources)}: no row could be imported")
    write(imported.lines(), output, imported.files, force)
    rows, files = counted(len(imported.rows), "row"), counted(len(imported.files), "file")
    tell(f"Imported {rows} from {files}: {tally(imported.problems)}.")
    if imported.left_to_bundled:
        tell(f"Left {counted(imported.left_to_bundled, 'word')} to the bundled lexicon, which reads them in context.")


@lexicon.command()
@click.argument("path", metavar="LEXICON", type=FILE)
@click.argument("folder", type=click.Path(exists=True, file_okay=False))
@click.option(
    "--source",
    default=merging.OWN_SPEECH,
    show_default=True,
    metavar="KEY",
    help="What attests the rows: a key of the sources in the folder's manifest.json.",
)
@frontend_options("encoding")
def merge(path: str, folder: str, **values: Any) -> None:
    """Move your lexicon's rows into a language's source tables.

    Words go to words.tsv, in place of any other reading, and characters' new readings to characters.tsv.

    \b
    Example:
      tcfe lexicon merge lexicon.tsv data/teochew
    """
    merged = merging.merge_lexicon(path, folder, **values)
    for problem in merged.warnings:
        tell(str(problem))
    words, readings = counted(merged.words, "word"), counted(merged.readings, "new reading")
    tell(f"Merged {words}, with {readings} of characters, into {folder}. `tcfe lexicon diff` shows the effect.")

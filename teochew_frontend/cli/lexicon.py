"""`tcfe lexicon check`, `add` and `import`."""

import os
import sys
from collections.abc import Sequence
from typing import Any

import click

from teochew_frontend.cli import LazyGroup
from teochew_frontend.cli.corpus_options import (
    OUTPUT,
    choice_option,
    output_option,
)
from teochew_frontend.cli.corpus_reports import (
    tell,
    write,
)
from teochew_frontend.cli.lines import from_argument
from teochew_frontend.cli.options import frontend_options, json_option
from teochew_frontend.corpus.wording import counted
from teochew_frontend.files.json_lines import json_line
from teochew_frontend.language import load_language
from teochew_frontend.language.lexicon import Lexicon
from teochew_frontend.maintenance import checks, editing, importing
from teochew_frontend.maintenance.checks.user_files import lexicon_warnings
from teochew_frontend.maintenance.problems import ERROR, WARNING, Problem
from teochew_frontend.phonology import load_phonology
from teochew_frontend.pipeline.read.user_rows import SCOPES


@click.group(cls=LazyGroup, modules={"build": "lexicon_build", "diff": "lexicon_corpus", "suggest": "lexicon_corpus"})
def lexicon() -> None:
    """Check, edit, compare and import lexicons.

    \b
    Examples:
      tcfe lexicon add 底块 "di5 go3"
      tcfe lexicon check mine.tsv
    """


@lexicon.command()
@click.argument("files", metavar="[FILE]...", nargs=-1, type=click.Path())
@click.option("--fix", is_flag=True, help="First sort and normalize lexicons and data tables, in place.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@frontend_options("encoding")
@json_option
def check(files: Sequence[str], fix: bool, strict: bool, encoding: str | None, as_json: bool) -> None:
    """List every problem in your lexicons, mapping files, accent files or data folder, or else in the bundled data.

    The exit status is 1 if there is an error.

    \b
    Examples:
      tcfe lexicon check mine.tsv
      tcfe lexicon check --fix
    """
    report = checks.check(files, fix=fix, encoding=encoding)
    write(json_line(problem._asdict()) if as_json else str(problem) for problem in report.problems)
    for path in report.fixed:
        tell(f"Fixed {path}.")
    rows = counted(sum(report.rows.values()), "row")
    tell(f"Checked {rows} in {counted(len(report.rows), 'file')}: {_tally(report.problems)}.")
    if report.problems if strict else report.errors:
        sys.exit(1)


@lexicon.command()
@click.argument("word")
@click.argument("reading", nargs=-1, required=True)
@click.option(
    "--lexicon",
    "--file",
    "path",
    type=OUTPUT,
    default=editing.DEFAULT_LEXICON,
    show_default=True,
    help="Your lexicon. It is started if need be.",
)
@click.option("--pos", default="", help="The part of speech, such as n or v, which steers tone sandhi.")
@choice_option("--scope", SCOPES, "For one character: whether the reading holds inside listed words too.")
@frontend_options("encoding")
def add(word: str, reading: Sequence[str], path: str, **values: Any) -> None:
    """Give a word a reading in your own lexicon, in the Chaozhou accent and citation tones.

    \b
    Examples:
      tcfe lexicon add 行情 "hang5 cêng5"
      tcfe lexicon add 行 gian5 --scope alone --lexicon mine.tsv
    """
    row, old = editing.add_word(from_argument(word), from_argument(" ".join(reading)), path, **values)
    for warning in lexicon_warnings(row, load_language().part(Lexicon)):
        tell(f"{WARNING}: {warning}")
    if len(row.word) == 1 and row.scope == editing.EVERYWHERE:
        tell(
            f"{row.word} is now {row.pengim} inside listed words too; --scope {editing.ALONE} leaves those as they are."
        )
    replaced = f", in place of {old['pengim']}" if old and old["pengim"] != row.pengim else ""
    tell(
        f"Wrote {row.word} {row.pengim} to {os.path.abspath(path)}{replaced}. Name that file with --lexicon to use it."
    )


@lexicon.command("import")
@click.argument("sources", metavar="FILE|FOLDER...", nargs=-1, required=True, type=click.Path(exists=True))
@output_option
@click.option("--format", type=click.Choice(importing.FORMATS, False), help="If the file's name does not tell it.")
@click.option(
    "--scheme",
    type=click.Choice(load_phonology().schemes, False),
    help="A Rime dictionary's spelling, if it is misdetected.",
)
@click.option("--override-characters", is_flag=True, help="Also replace the readings of one-character words.")
@frontend_options("encoding")
def import_(sources: Sequence[str], output: str | None, **values: Any) -> None:
    """Turn your copy of pyPengIm's or pujbase's dictionaries, or a Rime dictionary, into a lexicon.

    Each faulty row is reported and left out.

    \b
    Examples:
      tcfe lexicon import teochew-g2p/ -o pypengim.tsv
      tcfe lexicon import teochew.dict.yaml --scheme puj -o rime.tsv
    """
    imported = importing.import_dictionary(sources, **values)
    editing.check_output(output, imported.files)
    for problem in imported.problems:
        tell(str(problem))
    if not imported.rows and not imported.left_to_bundled:
        raise click.ClickException(f"{', '.join(sources)}: no row could be imported")
    write(imported.lines(), output)
    rows, files = counted(len(imported.rows), "row"), counted(len(imported.files), "file")
    tell(f"Imported {rows} from {files}: {_tally(imported.problems)}.")
    if imported.left_to_bundled:
        tell(f"Left {counted(imported.left_to_bundled, 'word')} to the bundled lexicon, which reads them in context.")


def _tally(problems: Sequence[Problem]) -> str:
    return ", ".join(counted(sum(p.severity == kind for p in problems), kind) for kind in (ERROR, WARNING))

"""`tcfe lexicon check`, `add`, `diff`, `suggest` and `import`."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from typing import Any

import click

from teochew_frontend.cli.lines import from_argument, json_line
from teochew_frontend.cli.options import Command, frontend_options, json_option, to_options
from teochew_frontend.corpus import FORMATS, Manifest
from teochew_frontend.files import atomic_write
from teochew_frontend.lexicon.facts import Facts
from teochew_frontend.lexicon.user import SCOPES
from teochew_frontend.maintenance import checks, diffing, editing, importing, suggesting
from teochew_frontend.maintenance.checks.user_files import lexicon_warnings
from teochew_frontend.maintenance.diffing.report import DEFAULT_LIMIT
from teochew_frontend.maintenance.problems import ERROR, WARNING, Problem, counted
from teochew_frontend.phonology import SCHEMES

MOST_SKIPPED_SHOWN = 10

_CORPUS = click.Path(exists=True, dir_okay=False, allow_dash=True)
_output_option = click.option("--output", "-o", type=click.Path(dir_okay=False), help="Write to this file.")


def _limit_option(default: int) -> Callable[[Command], Command]:
    return click.option(
        "--limit", type=click.IntRange(0), default=default, show_default=True, help="How many to list; 0 lists all."
    )


def _corpus_options(command: Command) -> Command:
    """Give a command the parameters that `_manifest` takes."""
    for option in (
        click.option("--reading-column", metavar="COLUMN", help="The corpus's column of Peng'im labels."),
        click.option("--text-column", metavar="COLUMN", help="The corpus's column of text: a name or a position."),
        click.option("--corpus-format", type=click.Choice(FORMATS, False), help="If it is misdetected."),
    ):
        command = option(command)
    return command


def _manifest(path: str | None, values: dict[str, Any]) -> Manifest | None:
    """Open the corpus, taking its options out of `values`."""
    format, text, reading = (values.pop(name) for name in ("corpus_format", "text_column", "reading_column"))
    if path is None:
        return None
    return Manifest(path, format=format, encoding=values["encoding"], text_column=text, reading_column=reading)


@click.group()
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
    _write(json_line(problem._asdict()) if as_json else str(problem) for problem in report.problems)
    for path in report.fixed:
        _tell(f"Fixed {path}.")
    rows = counted(sum(report.rows.values()), "row")
    _tell(f"Checked {rows} in {counted(len(report.rows), 'file')}: {_tally(report.problems)}.")
    if report.problems if strict else report.errors:
        sys.exit(1)


@lexicon.command()
@click.argument("word")
@click.argument("reading", nargs=-1, required=True)
@click.option(
    "--lexicon",
    "--file",
    "path",
    type=click.Path(dir_okay=False),
    default=editing.DEFAULT_LEXICON,
    show_default=True,
    help="Your lexicon. It is started if need be.",
)
@click.option("--pos", default="", help="The part of speech, such as n or v, which steers tone sandhi.")
@click.option(
    "--scope",
    type=click.Choice(SCOPES, case_sensitive=False),
    default=SCOPES[0],
    show_default=True,
    help="For one character: whether the reading holds inside listed words too.",
)
@frontend_options("encoding")
def add(word: str, reading: Sequence[str], path: str, **values: Any) -> None:
    """Give a word a reading in your own lexicon, in the Chaozhou accent and citation tones.

    \b
    Examples:
      tcfe lexicon add 行情 "hang5 cêng5"
      tcfe lexicon add 行 gian5 --scope alone --lexicon mine.tsv
    """
    row, old = editing.add_word(from_argument(word), from_argument(" ".join(reading)), path, **values)
    for warning in lexicon_warnings(row, Facts(None)):
        _tell(f"{WARNING}: {warning}")
    if len(row.word) == 1 and row.scope == SCOPES[0]:
        _tell(f"{row.word} is now {row.pengim} inside listed words too; --scope {SCOPES[1]} leaves those as they are.")
    replaced = f", in place of {old['pengim']}" if old and old["pengim"] != row.pengim else ""
    _tell(
        f"Wrote {row.word} {row.pengim} to {os.path.abspath(path)}{replaced}. Name that file with --lexicon to use it."
    )


@lexicon.command()
@click.argument("old")
@click.argument("new")
@click.option("--corpus", type=_CORPUS, help="Sentences, or a manifest, to read with both. It may have labels.")
@click.option("--markdown", is_flag=True, help="Write Markdown for a pull request.")
@_limit_option(DEFAULT_LIMIT)
@_corpus_options
@frontend_options(without=("errors",))
@json_option
def diff(old: str, new: str, corpus: str | None, markdown: bool, limit: int, as_json: bool, **values: Any) -> None:
    """Show the rows that changed from OLD to NEW, and the sentences whose reading changes.

    Each is a data folder, a lexicon, a git revision (its data folder), REVISION:PATH, or the word "bundled".

    \b
    Examples:
      tcfe lexicon diff HEAD data --corpus sentences.txt --markdown
      tcfe lexicon diff bundled mine.tsv --corpus labelled.csv
    """
    if markdown and as_json:
        raise click.UsageError("choose --markdown or --json, not both")
    result = diffing.diff(old, new, _manifest(corpus, values), **to_options(values))
    _tell_skipped(result.skipped)
    if as_json:
        _write(map(json_line, result.records()))
    else:
        sys.stdout.write((result.as_markdown if markdown else result.as_text)(limit or None))


@lexicon.command()
@click.argument("corpus", type=_CORPUS)
@_output_option
@_limit_option(suggesting.DEFAULT_LIMIT)
@click.option(
    "--min-gain",
    type=click.IntRange(1),
    default=1,
    show_default=True,
    help="Propose a row only if it fixes this many syllables more than it breaks.",
)
@_corpus_options
@frontend_options("accent", "source", "lexicons", "mappings", "spoken_digits", "encoding")
@json_option
def suggest(corpus: str, output: str | None, limit: int, min_gain: int, as_json: bool, **values: Any) -> None:
    """Rank the unknown characters and uncertain words most worth a decision.

    If the corpus has labels, the output is a lexicon of the rows that bring our readings closer to them, with the
    ranking as comments below.

    \b
    Examples:
      tcfe lexicon suggest sentences.txt
      tcfe lexicon suggest labelled.csv -o proposed.tsv
    """
    _check_output(output, [corpus, *values["lexicons"], *values["mappings"]])
    found = suggesting.suggest(_manifest(corpus, values) or corpus, min_gain=min_gain, **to_options(values))
    _write(map(json_line, found.records(limit or None)) if as_json else found.lines(limit or None), output)
    _tell_skipped(found.skipped)
    _tell(f"Read {counted(found.corpus_rows, 'row')} and found {counted(len(found.doubts), 'doubtful word')}.")
    if found.labelled_syllables:
        _tell(
            f"Proposed {counted(len(found.proposals), 'row')}. Labelled syllables: {found.labelled_syllables:,}; "
            f"read otherwise now: {found.wrong_before:,}; with these rows: {found.wrong_after:,}."
        )


@lexicon.command("import")
@click.argument("sources", metavar="FILE|FOLDER...", nargs=-1, required=True, type=click.Path(exists=True))
@_output_option
@click.option("--format", type=click.Choice(importing.FORMATS, False), help="If the file's name does not tell it.")
@click.option("--scheme", type=click.Choice(SCHEMES, False), help="A Rime dictionary's spelling, if it is misdetected.")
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
    _check_output(output, imported.files)
    for problem in imported.problems:
        _tell(str(problem))
    if not imported.rows and not imported.left_to_bundled:
        raise click.ClickException(f"{', '.join(sources)}: no row could be imported")
    _write(imported.lines(), output)
    rows, files = counted(len(imported.rows), "row"), counted(len(imported.files), "file")
    _tell(f"Imported {rows} from {files}: {_tally(imported.problems)}.")
    if imported.left_to_bundled:
        _tell(f"Left {counted(imported.left_to_bundled, 'word')} to the bundled lexicon, which reads them in context.")


def _check_output(output: str | None, inputs: Iterable[str]) -> None:
    if output:
        editing.refuse_installed(output)
        if os.path.realpath(output) in map(os.path.realpath, inputs):
            raise click.UsageError(f"{output} is read by this command: write to another file")


def _write(lines: Iterable[str], output: str | None = None) -> None:
    with atomic_write(output) if output else nullcontext(sys.stdout) as stream:
        stream.writelines(f"{line}\n" for line in lines)
        stream.flush()


def _tell(message: str) -> None:
    click.echo(message, err=True)


def _tell_skipped(problems: Sequence[Problem]) -> None:
    for problem in problems[:MOST_SKIPPED_SHOWN]:
        _tell(str(problem))
    if len(problems) > MOST_SKIPPED_SHOWN:
        _tell(f"… and {len(problems) - MOST_SKIPPED_SHOWN:,} more.")


def _tally(problems: Sequence[Problem]) -> str:
    return ", ".join(counted(sum(p.severity == kind for p in problems), kind) for kind in (ERROR, WARNING))

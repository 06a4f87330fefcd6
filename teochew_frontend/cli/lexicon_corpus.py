"""`tcfe lexicon diff` and `suggest`, which judge a lexicon by reading a corpus with it."""

import sys
from collections.abc import Sequence
from typing import Any

import click

from teochew_frontend.cli.corpus_options import MANIFEST, chosen_settings, clip_options, force_option, output_option
from teochew_frontend.cli.corpus_reports import tell, write
from teochew_frontend.cli.options import frontend_options, json_option, to_options
from teochew_frontend.corpus.wording import counted
from teochew_frontend.files.json_lines import json_line
from teochew_frontend.maintenance import editing, suggesting
from teochew_frontend.maintenance.problems import Finding

MOST_SKIPPED_SHOWN = 10

_limit_option = click.option(
    "--limit",
    type=click.IntRange(0),
    default=suggesting.DEFAULT_LIMIT,
    show_default=True,
    help="How many to list; 0 lists all.",
)


@click.command()
@click.argument("old")
@click.argument("new")
@click.option("--corpus", type=MANIFEST, help="Sentences, or a manifest, to read with both. It may have labels.")
@click.option("--markdown", is_flag=True, help="Write Markdown for a pull request.")
@_limit_option
@json_option
@clip_options
@frontend_options("style", "sandhi", "superscript", "hyphens")
def diff(old: str, new: str, corpus: str | None, markdown: bool, limit: int, as_json: bool, **values: Any) -> None:
    """Show the rows and readings that change from OLD to NEW.

    Each is a data folder, a lexicon, a git revision (its data folder), REVISION:PATH, or the word "bundled".

    \b
    Examples:
      tcfe lexicon diff HEAD data --corpus sentences.txt --markdown
      tcfe lexicon diff bundled mine.tsv --corpus labelled.csv
    """
    from teochew_frontend.maintenance import diffing

    if markdown and as_json:
        raise click.UsageError("choose --markdown or --json, not both")
    result = diffing.diff(old, new, corpus, chosen=chosen_settings(), **to_options(values))
    _tell_skipped(result.skipped)
    if as_json:
        write(map(json_line, result.records()))
    else:
        sys.stdout.write((result.as_markdown if markdown else result.as_text)(limit or None))


@click.command()
@click.argument("corpus", type=MANIFEST)
@output_option
@force_option
@_limit_option
@click.option(
    "--min-gain",
    type=click.IntRange(1),
    default=1,
    show_default=True,
    help="Propose a row only if it fixes this many syllables more than it breaks.",
)
@json_option
@clip_options
def suggest(corpus: str, output: str | None, force: bool, limit: int, as_json: bool, **values: Any) -> None:
    """Rank the unknown text and uncertain words worth a decision.

    If the corpus has labels, or was listened to, the output is a lexicon of the rows that bring our readings closer to
    them, with the ranking as comments below.

    \b
    Examples:
      tcfe lexicon suggest sentences.txt
      tcfe lexicon suggest labelled.csv -o proposed.tsv
    """
    editing.check_output(output, [corpus, *values["lexicons"], *values["mappings"]], force)
    found = suggesting.suggest(corpus, chosen=chosen_settings(), **values)
    lines = map(json_line, found.records(limit or None)) if as_json else found.lines(limit or None)
    write(lines, output, found.inputs, force)
    for note in found.notes:
        tell(note)
    _tell_skipped(found.skipped)
    tell(f"Read {counted(found.corpus_rows, 'row')} and found {counted(len(found.doubts), 'doubtful word')}.")
    if found.labelled_syllables:
        tell(
            f"Proposed {counted(len(found.proposals), 'row')}. Labelled syllables: {found.labelled_syllables:,}; "
            f"read otherwise now: {found.wrong_before:,}; with these rows: {found.wrong_after:,}."
        )


def _tell_skipped(problems: Sequence[Finding]) -> None:
    for problem in problems[:MOST_SKIPPED_SHOWN]:
        tell(str(problem))
    if len(problems) > MOST_SKIPPED_SHOWN:
        tell(f"… and {len(problems) - MOST_SKIPPED_SHOWN:,} more.")

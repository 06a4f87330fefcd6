"""`tcfe corpus score`."""

import sys
from collections.abc import Iterator
from typing import Any

import click

from teochew_frontend.cli.corpus_options import (
    MANIFEST,
    OUTPUT,
    asides_option,
    choice_option,
    chosen_settings,
    force_option,
    jobs_option,
    manifest_options,
    one_json_option,
    pop_frontend,
    reading_column_option,
)
from teochew_frontend.cli.corpus_reports import SOME_ROWS_REJECTED, tell, tell_missing, write
from teochew_frontend.cli.options import frontend_options
from teochew_frontend.corpus.measuring.score import (
    DEFAULT_TOP,
    MISSING_POLICIES,
    ClipScore,
    Errors,
    OwnReadings,
    Score,
    score_manifests,
)
from teochew_frontend.corpus.wording import counted
from teochew_frontend.files import Outputs, table_line
from teochew_frontend.files.json_lines import json_line
from teochew_frontend.files.lines import suffix_of


@click.command()
@click.argument("reference", type=MANIFEST)
@click.argument("hypothesis", type=MANIFEST)
@click.option("--ignore-script", is_flag=True, help="Take traditional and simplified characters as the same.")
@click.option("--ignore-variants", is_flag=True, help="Take spellings of one word as the same, in either script.")
@click.option("--ignore-tones", is_flag=True, help="Compare syllables without their tones.")
@choice_option("--missing", MISSING_POLICIES, "Leave out a clip that the hypothesis lacks, or count it as deleted.")
@click.option("--top", type=click.IntRange(0), default=DEFAULT_TOP, show_default=True, help="Confusions to list.")
@one_json_option
@click.option("--clips", type=OUTPUT, help="Also write a table with the errors of each clip: *.csv, *.tsv or *.jsonl.")
@force_option
@asides_option
@jobs_option
@manifest_options
@click.option("--hypothesis-column", metavar="COLUMN", help="The hypothesis's text column, if it differs.")
@reading_column_option
@frontend_options("language", "accent", "lexicons", "model", "register", "spoken_digits")
@click.option("--sandhi", is_flag=True, help="Read characters in spoken tones, to match labels that have them.")
def score(
    reference: str, hypothesis: str, top: int, as_json: bool, clips: str | None, force: bool, **values: Any
) -> None:
    """Measure character and syllable error rates between manifests.

    If the hypothesis lacks some clips and they are left out, the exit status is 3.

    \b
    Examples:
      tcfe corpus score test.csv whisper.jsonl --ignore-variants
      tcfe corpus score out.jsonl out.jsonl --hypothesis-column pred_text
    """
    frontend = pop_frontend(values)
    inputs = [reference, hypothesis, *frontend.settings.files]
    table = Outputs(clips, inputs=inputs, force=force) if clips else None
    result = score_manifests(reference, hypothesis, frontend, chosen=chosen_settings(), **values)
    if table and clips:
        with table:
            table.open(clips).writelines(f"{line}\n" for line in _table(result.clips, suffix_of(clips)))
    for note in result.notes:
        tell(note)
    write([json_line(result.to_dict(top))] if as_json else _report(result, top))
    tell_missing(result.missing, hypothesis)
    tell_missing(result.extra, reference)
    if result.missing and values["missing"] == "skip":
        sys.exit(SOME_ROWS_REJECTED)


def _table(clips: list[ClipScore], suffix: str) -> Iterator[str]:
    if suffix == ".jsonl":
        return (json_line(clip._asdict()) for clip in clips)
    return (table_line(cells, "," if suffix == ".csv" else "\t") for cells in (ClipScore._fields, *clips))


def _report(result: Score, top: int) -> Iterator[str]:
    yield f"Scored {counted(result.scored, 'clip')}; {len(result.missing):,} missing, {len(result.extra):,} extra."
    yield from _errors("Character", result.characters, top)
    yield from _errors("Syllable", result.syllables, top)
    yield _origin("reference", result.reference_readings, result.scored)
    yield _origin("hypothesis", result.hypothesis_readings, result.scored)


def _origin(side: str, own: OwnReadings, scored: int) -> str:
    origin = f"column {own.column}" if own.clips else "its text"
    rest = f", or from the text in {counted(scored - own.clips, 'clip')}" if 0 < own.clips < scored else ""
    return f"The {side}'s syllables are from {origin}{rest}."


def _errors(unit: str, errors: Errors, top: int) -> Iterator[str]:
    if errors.rate is None:
        yield f"{unit} error rate: none, as there is no {unit.lower()} to compare"
        return
    yield (
        f"{unit} error rate: {errors.rate:.2%} ({errors.substitutions:,} substituted, {errors.deletions:,} deleted "
        f"and {errors.insertions:,} inserted, of {errors.length:,})"
    )
    for (said, heard), count in errors.confusions.most_common(top):
        yield f"  {count:>7,}  {said or '∅'} > {heard or '∅'}"

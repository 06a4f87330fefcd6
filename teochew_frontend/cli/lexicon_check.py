"""`tcfe lexicon check`."""

import sys
from collections.abc import Sequence
from typing import Any

import click

from teochew_frontend.cli.corpus_reports import tell, write
from teochew_frontend.cli.options import frontend_options, json_option
from teochew_frontend.corpus.wording import counted
from teochew_frontend.files.json_lines import json_line
from teochew_frontend.maintenance import checking
from teochew_frontend.maintenance.problems import tally


@click.command()
@click.argument("files", metavar="[FILE|FOLDER]...", nargs=-1, type=click.Path())
@click.option("--fix", is_flag=True, help="First sort tables, respell readings and drop repeated rows.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--language", metavar="NAME|FOLDER", help="The language of your files.  [default: teochew]")
@frontend_options("encoding")
@json_option
def check(files: Sequence[str], strict: bool, as_json: bool, **values: Any) -> None:
    """List every problem in your files, or in the bundled data.

    It takes lexicons, models, mapping and accent files, and data folders.
    The exit status is 1 if there is an error.

    \b
    Examples:
      tcfe lexicon check mine.tsv
      tcfe lexicon check --fix data
    """
    report = checking.check(files, **values)
    write(json_line(problem._asdict()) if as_json else str(problem) for problem in report.problems)
    for path in report.fixed:
        tell(f"Fixed {path}.")
    rows = counted(sum(report.rows.values()), "row")
    tell(f"Checked {rows} in {counted(len(report.rows), 'file')}: {tally(report.problems)}.")
    if report.problems if strict else report.errors:
        sys.exit(1)

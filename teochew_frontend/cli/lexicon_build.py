"""`tcfe lexicon build`."""

import os
import sys

import click

from teochew_frontend.cli.options import FILE
from teochew_frontend.errors import check_option
from teochew_frontend.language import load_language
from teochew_frontend.language.folder import DEFAULT_LANGUAGE
from teochew_frontend.maintenance import build as building


@click.command()
@click.argument("folder", default=DEFAULT_LANGUAGE)
@click.option("--check", is_flag=True, help="Write nothing, and fail if a table is out of date.")
@click.option("--only", metavar="TABLE", multiple=True, help="Remake only this table, such as model.tsv.")
@click.option(
    "--reference",
    type=FILE,
    help="First refit source/reference_model.tsv on this table of text and pengim, which stays out of the folder.",
)
@click.option(
    "--count",
    type=FILE,
    help="First remake source/writing/reference_counts.tsv from this table of text and pengim, which is not copied.",
)
def build(folder: str, check: bool, only: tuple[str, ...], reference: str | None, count: str | None) -> None:
    """Remake a language's generated/ tables from its source/.

    FOLDER is a language's data folder, or the name of a bundled language. The same source always gives the same tables.

    \b
    Examples:
      tcfe lexicon build data/teochew
      tcfe lexicon build hokkien --check
    """
    if check and (reference or count):
        raise click.UsageError("--reference and --count write a table, so they cannot go with --check")
    language = load_language(folder)
    steps = {os.path.basename(step.table): step for step in building.STEPS}
    for name in only:
        check_option("table", name, steps)
    tables = [building.fit_reference(language, reference)] if reference else []
    tables += [building.count_reference(language, count)] if count else []
    tables += building.build(
        language, write=not check, steps=[steps[name] for name in steps if name in (only or steps)]
    )
    for table, rows, changed in tables:
        state = "unchanged" if not changed else "out of date" if check else "written" if rows else "removed"
        if rows or changed:
            click.echo(f"{table}: {rows:,} rows, {state}")
    if check and any(table.changed for table in tables):
        sys.exit(1)

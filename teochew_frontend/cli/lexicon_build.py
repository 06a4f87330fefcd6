"""`tcfe lexicon build`."""

import sys

import click

from teochew_frontend.language import load_language
from teochew_frontend.language.folder import DEFAULT_LANGUAGE
from teochew_frontend.maintenance import build as building


@click.command()
@click.argument("folder", default=DEFAULT_LANGUAGE)
@click.option("--check", is_flag=True, help="Write nothing, and fail if a table is out of date.")
def build(folder: str, check: bool) -> None:
    """Remake the tables in a language's generated/ from those in its source/.

    FOLDER is a language's data folder, or the name of a bundled language. The same source always gives the same tables.

    \b
    Examples:
      tcfe lexicon build data/teochew
      tcfe lexicon build hokkien --check
    """
    tables = building.build(load_language(folder), write=not check)
    for table, rows, changed in tables:
        state = "unchanged" if not changed else "out of date" if check else "written" if rows else "removed"
        if rows or changed:
            click.echo(f"{table}: {rows:,} rows, {state}")
    if check and any(table.changed for table in tables):
        sys.exit(1)

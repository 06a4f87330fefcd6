"""Checking a whole data folder, in a process that has it as its data."""

from collections.abc import Collection
from pathlib import Path

from teochew_frontend.errors import TeochewError
from teochew_frontend.maintenance.checks.findings import Findings
from teochew_frontend.maintenance.checks.lexicon_tables import COLUMNS, check_lexicon_tables
from teochew_frontend.maintenance.checks.tables import Table, tidy_table
from teochew_frontend.maintenance.checks.user_files import accent_faults
from teochew_frontend.maintenance.folders import MANIFEST, read_manifest, table_names
from teochew_frontend.phonology import accent_names, load_accent
from teochew_frontend.pipeline.translate import mappings

# No check loads these through `bundled`, so a damaged row in one does not hide the other problems.
_READ_ONLY_HERE = ("characters.tsv", "inferred_words.tsv", "rules.tsv", "words.tsv")


def check_data_folder(folder: Path, only: Collection[str] | None, fix: bool) -> list[Findings]:
    """The findings for each table, or for the named ones and any that keep them from being checked."""
    sources = read_manifest(folder, str(folder / MANIFEST))["sources"]
    names = sorted({*table_names(folder), *COLUMNS})
    if absent := [name for name in names if not (folder / name).is_file()]:
        raise TeochewError(f"{folder}: has no table {', '.join(absent)}")
    wanted = only or names
    fixed = {name for name in wanted if fix and tidy_table(folder / name, respell=False)}
    tables = {name: _read(folder, name) for name in names}
    blocking = [name for name in names if _blocks_checking(tables[name])]
    for name in blocking:
        tables[name].warn(0, "readings and rules are not checked until this table can be loaded")
    if not blocking:
        # Respelling needs the tables of sounds, so it waits until they are known to load.
        for name in wanted if fix else ():
            if tidy_table(folder / name, respell=True):
                fixed.add(name)
                tables[name] = _read(folder, name)
        _check_content(tables)
    for name, table in tables.items():
        table.check_sources(sources)
        table.fixed = name in fixed
        table.rows.clear()  # the caller has no use for them, and they would all be pickled
    return [tables[name] for name in names if name in wanted or name in blocking]


def _read(folder: Path, name: str) -> Table:
    table = Table(folder, name)
    if table.header and (missing := [column for column in COLUMNS.get(name, ()) if column not in table.header]):
        table.damage(1, f"the header lacks {', '.join(missing)}")
        table.rows.clear()
    return table


def _blocks_checking(table: Table) -> bool:
    return not table.loadable and (table.name not in _READ_ONLY_HERE or not table.rows)


def _check_content(tables: dict[str, Table]) -> None:
    for table in tables.values():
        table.check_readings()
    check_lexicon_tables(tables)
    if table_of_mappings := tables.get(mappings.TABLE):
        table_of_mappings.take(mappings.check_mappings(table_of_mappings.path))
    for accent in accent_names():
        _check_accent(accent, tables)


def _check_accent(name: str, tables: dict[str, Table]) -> None:
    table = tables.get(f"accents/{name}.tsv")
    if table is None:
        tables["accents/names.tsv"].error(0, f"the accent {name} has no table")
        return
    table.take(accent_faults(table.path, table.rows.items()))
    try:
        load_accent(name)
    except TeochewError as error:
        # An accent fails with its base too, whose own table shows the fault.
        if str(error).startswith(table.name):
            table.take([table.path + str(error).removeprefix(table.name)])

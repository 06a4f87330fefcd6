"""Checking a language's folder, or the common one: every table against its schema, and then against the others."""

import json
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from teochew_frontend.errors import FileError
from teochew_frontend.language import Language, language_names, load_language
from teochew_frontend.language.conditions import CLASSES, SURNAMES
from teochew_frontend.language.folder import COMMON, MANIFEST
from teochew_frontend.language.schemas import (
    FACTS,
    FORMAT_VERSION,
    REQUIRED_FACTS,
    SCHEMAS,
    Cell,
    CellForm,
    schema_name,
)
from teochew_frontend.maintenance.checking.content import check_content
from teochew_frontend.maintenance.checking.tables import NEED_LANGUAGE, DataTable, Judge, unknown
from teochew_frontend.maintenance.problems import WARNING, Finding
from teochew_frontend.phonology import Phonology
from teochew_frontend.phonology.schemes import SCHEMES
from teochew_frontend.phonology.sounds import TONES

PARTS = ("source", "generated")
FOLDER_IN_CHECKOUT = "data"
FACTS_TABLE = "source/language.tsv"

_SOUNDS = (FACTS_TABLE, "source/phonology/")
_WORD_CLASSES = (CLASSES, SURNAMES, "source/variants.tsv", "source/punctuation.tsv")


def is_data_folder(path: Path) -> bool:
    """Whether a folder is a language's, or the one that languages share."""
    return (path / PARTS[0]).is_dir() and ((path / MANIFEST).is_file() or path.resolve().name == COMMON)


def data_folders(path: Path, name: str) -> list[Path]:
    """The folder itself, or those that it holds as a data folder or a checkout. Messages call it `name`."""
    for root in path, path / FOLDER_IN_CHECKOUT:
        if is_data_folder(root):
            return [root]
        if (root / MANIFEST).is_file() and (root / "characters.tsv").is_file():
            raise FileError(
                "the data is in the layout of the first release, which only that release reads: "
                "a language now has a folder of its own, with source/ and generated/ in it",
                name,
            )
        if root.is_dir() and (found := sorted(filter(is_data_folder, root.iterdir()))):
            return found
    raise FileError(f"is not a data folder, which has {MANIFEST} and source/, or holds folders that do", name)


def table_names(folder: Path) -> list[str]:
    """Every file that lies where a folder's tables do."""
    files = (path.relative_to(folder) for part in PARTS for path in (folder / part).rglob("*") if path.is_file())
    return sorted(file.as_posix() for file in files if file.suffix != ".md" and "/." not in file.as_posix())


def read_manifest(folder: Path, name: str) -> dict[str, Any]:
    """A language's manifest, unless it is damaged or of another format."""
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_text("utf-8"))
        version = manifest["format_version"]
        complete = isinstance(manifest["data_version"], str) and isinstance(manifest["sources"], dict)
    except (KeyError, TypeError):
        complete = False
    except ValueError as error:
        raise FileError(f"the manifest is not JSON in UTF-8: {error}", name) from None
    if not complete:
        raise FileError("the manifest needs a data_version, a format_version and sources", name)
    if version != FORMAT_VERSION:
        raise FileError(f"the data is in format {version}, and this version reads format {FORMAT_VERSION}", name)
    return manifest


class FolderCheck:
    """The tables of one folder with their problems, and the problems that belong to no table."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.problems: list[Finding] = []
        self.tables: dict[str, DataTable] = {}
        self.language = Language(folder)
        self._is_common = not (folder / MANIFEST).is_file()
        self._judge = Judge(self.language, self._sources(), self._column)
        names = table_names(folder)
        # These two say which columns the others have.
        for name in sorted(names, key=lambda name: name not in (FACTS_TABLE, SCHEMES)):
            self._read(name)
        required = [] if self._is_common else [name for name, schema in SCHEMAS.items() if schema.is_required]
        missing = [name for name in required if name not in names]
        self.problems += [
            Finding(str(folder / name), 0, "the table is missing: every language has one") for name in missing
        ]
        self._is_complete = not missing
        for table in self.tables.values():
            table.check_cells(self._judge, set(CellForm).difference(NEED_LANGUAGE))
        self._check_facts()
        self.blocking = [table for name, table in self.tables.items() if _blocks(name, table)]
        """The tables that keep the readings and rules of the others from being checked."""

    @property
    def phonology(self) -> Phonology | None:
        """None if the folder has none that loads."""
        return None if self.blocking or self._is_common or not self._is_complete else self.language.part(Phonology)

    def check_content(self) -> None:
        """Go on to the readings and rules."""
        for table in self.blocking:
            table.report(0, "readings and rules are not checked until this table is mended", WARNING)
        if self._is_complete and not self.blocking:
            for table in self.tables.values():
                table.check_cells(self._judge, NEED_LANGUAGE)
            self.problems += check_content(self.language, self.tables, self._is_common)

    def _read(self, name: str) -> None:
        path = str(self.folder / name)
        if (entry := schema_name(name)) is None:
            self.problems.append(Finding(path, 0, f"nothing reads this file: {unknown('table', name, SCHEMAS)}"))
            return
        schema, facts = SCHEMAS[entry], self._mapping(FACTS_TABLE, "fact", "value")
        further: dict[str, Cell] = {}
        if schema.per_scheme:
            tones = self._mapping(SCHEMES, "scheme", "tones")
            spelled = (
                each for each in tones if (tones[each] == "marks" if name == TONES else each != facts.get("scheme"))
            )
            further = dict.fromkeys(spelled, schema.per_scheme)
        self.tables[name] = DataTable(path, schema, further, facts.get("name", ""))

    def _mapping(self, name: str, key: str, value: str) -> dict[str, str]:
        columns = self.tables[name].columns if name in self.tables else {key: (), value: ()}
        return dict(zip(columns[key], columns[value], strict=True))

    def _column(self, name: str, column: str) -> set[str] | None:
        try:
            values = set(self.language.columns(name, column)[0])
        except FileError:
            return None
        stored = self._mapping(FACTS_TABLE, "fact", "value").get("scheme")
        return values | {stored} if name == SCHEMES and stored else values

    def _sources(self) -> Collection[str]:
        """The common folder has no manifest, and cites the sources of the bundled languages."""
        if not self._is_common:
            return [*read_manifest(self.folder, str(self.folder / MANIFEST))["sources"]]
        bundled = (Path(load_language(name).folder) for name in language_names())
        return {key for folder in bundled for key in read_manifest(folder, str(folder / MANIFEST))["sources"]}

    def _check_facts(self) -> None:
        table = self.tables.get(FACTS_TABLE)
        if table and table.loadable:
            for line, (fact, value) in table.rows("fact", "value"):
                for _, cause in self._judge.faults(fact, FACTS[fact], [value]):
                    table.report(line, cause)
            if missing := [fact for fact in REQUIRED_FACTS if fact not in table.columns["fact"]]:
                table.report(0, f"every language has the fact {', '.join(missing)}")


def _blocks(name: str, table: DataTable) -> bool:
    return bool(table.faulty_lines) if name.startswith(_SOUNDS) else name in _WORD_CLASSES and not table.loadable


def check_folder(
    folder: Path, within: Collection[Path], fix: bool, encoding: str | None
) -> tuple[list[Finding], dict[str, int], list[str]]:
    """The problems, row counts and mended files of the tables that are among, or under, the paths `within`."""

    def is_wanted(path: str) -> bool:
        return any(map(Path(path).is_relative_to, within))

    def wanted(check: FolderCheck) -> Iterator[DataTable]:
        return (table for table in check.tables.values() if is_wanted(table.path))

    check, failures = FolderCheck(folder), {}
    fixed: list[str] = []
    # Respelling needs the tables of sounds, which may themselves need a first round.
    for _ in range(2 if fix else 0):
        phonology, earlier = check.phonology, len(fixed)
        for table in wanted(check):
            try:
                fixed += [table.path] * table.tidy(phonology, encoding)
            except FileError as error:
                failures[table.path] = Finding(table.path, 0, f"the file was not fixed: {error.cause}")
        if len(fixed) > earlier:
            check = FolderCheck(folder)
        if phonology:
            break
    check.check_content()
    tables = [*dict.fromkeys([*wanted(check), *check.blocking])]
    problems = [*failures.values(), *(problem for table in tables for problem in table.problems)]
    problems += [each for each in check.problems if not check.phonology or is_wanted(each.path)]
    return problems, {table.path: table.row_count for table in tables}, [*dict.fromkeys(fixed)]

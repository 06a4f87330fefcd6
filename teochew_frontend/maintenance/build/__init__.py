"""Remaking a language's generated tables from its source tables."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from teochew_frontend.files import FilePath
from teochew_frontend.files.outputs import atomic_write
from teochew_frontend.language import Language
from teochew_frontend.language.folder import COMMON
from teochew_frontend.language.lexicon import INFERRED_WORDS, SHARES, WEIGHTS
from teochew_frontend.maintenance.build import counts, inference, reading_model, word_statistics
from teochew_frontend.pipeline.read.model import FITTED_TABLE, REFERENCE_TABLE, ModelRow
from teochew_frontend.pipeline.read.names import NAME_WEIGHTS
from teochew_frontend.writing.search import PAIR_COLUMNS, SOUND_COLUMNS, WORD_PAIRS, WORDS_BY_SOUND

Rows = Iterable[Sequence[object]]


class BuildStep(NamedTuple):
    """How one generated table is made. A step that gives no rows leaves no table."""

    table: str
    header: Sequence[str]
    rows: Callable[[Language], Rows]
    """It is handed a language that has the source tables, and the tables of the steps before it."""


STEPS = [
    BuildStep(SHARES, ("character", "pengim", "share"), counts.share_rows),
    BuildStep(WEIGHTS, ("word", "weight"), counts.weight_rows),
    BuildStep(NAME_WEIGHTS, ("character", "place", "weight"), counts.name_rows),
    BuildStep(INFERRED_WORDS, ("word", "pengim", "pos", "weight", "confidence"), inference.inferred_rows),
    BuildStep(FITTED_TABLE, ModelRow._fields, reading_model.model_rows),
    BuildStep(WORDS_BY_SOUND, SOUND_COLUMNS, word_statistics.sound_rows),
    BuildStep(WORD_PAIRS, PAIR_COLUMNS, word_statistics.pair_rows),
]


class Built(NamedTuple):
    """A generated table, and how it compares with the one in the folder."""

    table: str
    rows: int
    changed: bool


def build(
    language: Language, *, write: bool = True, steps: Sequence[BuildStep] = STEPS, without: Sequence[str] = ()
) -> list[Built]:
    """Run the steps, and replace the tables that differ. If a step fails, the folder stays as it was."""
    texts = dict(_generate(language, steps, [*without, *(step.table for step in steps)]))
    changed = {table: text for table, text in texts.items() if text != _text_of(language.path(table))}
    if write:
        _replace(language, changed)
    return [Built(table, max(text.count("\n") - 1, 0), table in changed) for table, text in texts.items()]


def fit_reference(language: Language, labelled: FilePath) -> Built:
    """Refit the source table of the weights that come from other people's labelled text, which we may not copy."""
    path = os.path.abspath(labelled)
    step = BuildStep(REFERENCE_TABLE, ModelRow._fields, lambda bare: reading_model.reference_rows(bare, path))
    return build(language, steps=[step], without=[FITTED_TABLE])[0]


def count_reference(language: Language, sentences: FilePath) -> Built:
    """Remake the source table of the word counts that come from other people's text, which we may not copy."""
    path, table = os.path.abspath(sentences), word_statistics.REFERENCE_COUNTS
    step = BuildStep(
        table, ("word", "pengim", "before", "count"), lambda bare: word_statistics.reference_rows(bare, path)
    )
    return build(language, steps=[step])[0]


def _generate(language: Language, steps: Sequence[BuildStep], without: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each table's text. The steps work in a copy of the folder without some tables, which then have no say."""
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "language")
        shutil.copytree(language.common_folder, Path(scratch, COMMON))
        shutil.copytree(language.folder, folder)
        _replace(Language(folder), dict.fromkeys(without, ""))
        for step in steps:
            lines = sorted("\t".join(map(str, row)) + "\n" for row in step.rows(Language(folder)))
            text = "".join(chain("\t".join(step.header), "\n", lines)) if lines else ""
            _replace(Language(folder), {step.table: text})
            yield step.table, text


def _text_of(path: str) -> str:
    return Path(path).read_bytes().decode(errors="replace") if os.path.exists(path) else ""


def _replace(language: Language, texts: Mapping[str, str]) -> None:
    for table, text in texts.items():
        path = Path(language.path(table))
        if text:
            path.parent.mkdir(parents=True, exist_ok=True)
            with atomic_write(path) as stream:
                stream.write(text)
        else:
            path.unlink(missing_ok=True)

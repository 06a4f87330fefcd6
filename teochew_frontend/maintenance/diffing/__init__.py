"""`diff`: what an edit of the lexicons does to their rows, and to the reading of a corpus."""

from __future__ import annotations

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from teochew_frontend import Frontend
from teochew_frontend.lexicon.script import is_han
from teochew_frontend.maintenance.diffing.readings import changed_sentences
from teochew_frontend.maintenance.diffing.report import Diff, Version
from teochew_frontend.maintenance.diffing.rows import USER_LEXICON, RowChange, changed_rows
from teochew_frontend.maintenance.diffing.sides import open_side
from teochew_frontend.maintenance.sentences import Corpus, Sentence, holds_any, open_corpus, read_sentences

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from teochew_frontend.corpus import Manifest
    from teochew_frontend.files import FilePath
    from teochew_frontend.options import Options


def diff(old: FilePath, new: FilePath, corpus: FilePath | Manifest | None = None, **options: Unpack[Options]) -> Diff:
    """Compare two data folders, user lexicons or git revisions. The options are those of `Frontend`, for both sides.

    A side is a path, a revision such as `HEAD~1` (its `data` folder), `REVISION:PATH`, or `bundled`.
    """
    frontend = Frontend(**options).with_options(errors="keep")
    content = (
        Corpus([], [], False, frontend) if corpus is None else read_sentences(open_corpus(corpus, frontend), frontend)
    )
    sentences, skipped, spoken, labelled = content
    # A lexicon that labelling used may be one of the two sides, and would hide the difference if both had it.
    frontend = labelled.with_options(lexicons=frontend.settings.lexicons)
    labelled_rows = sum(sentence.rows for sentence in sentences if sentence.label)
    settings = frontend.settings._replace(sandhi=frontend.settings.sandhi or spoken)
    if not labelled_rows:
        spoken = settings.sandhi is True
    with TemporaryDirectory(prefix="tcfe-diff-") as scratch:
        before, after = open_side(os.fspath(old), Path(scratch, "old")), open_side(os.fspath(new), Path(scratch, "new"))
        rows = list(changed_rows(before, after, settings.encoding))
        changes, words = changed_sentences(before, after, _at_risk(sentences, rows, frontend), settings, spoken)
    return Diff(
        Version(before.name, before.data_version),
        Version(after.name, after.data_version),
        rows,
        changes,
        dict(words.most_common()),
        None if corpus is None else sum(sentence.rows for sentence in sentences),
        labelled_rows,
        skipped,
    )


def _at_risk(sentences: list[Sentence], rows: list[RowChange], frontend: Frontend) -> list[Sentence]:
    """The sentences that need reading. A user's Han word acts only where it is written, or where rewriting puts it."""
    words = [cells[0] for row in rows for cells in (row.before, row.after) if cells]
    only_users_words = all(row.table == USER_LEXICON for row in rows) and all(map(is_han, words))
    if not only_users_words or frontend.settings.source == "mandarin":
        return sentences
    concerned = holds_any(words)
    return [each for each in sentences if concerned(each.text) or frontend.normalize(each.text) != each.text]

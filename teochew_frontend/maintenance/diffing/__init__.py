"""`diff`: what an edit of the lexicons does to their rows, and to the reading of a corpus."""

from __future__ import annotations

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from teochew_frontend import Frontend
from teochew_frontend.maintenance.diffing.readings import changed_sentences
from teochew_frontend.maintenance.diffing.report import Diff, Version
from teochew_frontend.maintenance.diffing.rows import changed_rows
from teochew_frontend.maintenance.diffing.sides import open_side
from teochew_frontend.maintenance.sentences import open_corpus, read_sentences

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from teochew_frontend.corpus import Manifest
    from teochew_frontend.files import FilePath
    from teochew_frontend.settings import Options


def diff(old: FilePath, new: FilePath, corpus: FilePath | Manifest | None = None, **options: Unpack[Options]) -> Diff:
    """Compare two data folders, user lexicons or git revisions. The options are those of `Frontend`, for both sides.

    A side is a path, a revision such as `HEAD~1` (its `data` folder), `REVISION:PATH`, or `bundled`.
    """
    frontend = Frontend(**options)
    settings = frontend.settings._replace(errors="keep")
    sentences, skipped = ([], []) if corpus is None else read_sentences(open_corpus(corpus, frontend), frontend)
    with TemporaryDirectory(prefix="tcfe-diff-") as scratch:
        before, after = open_side(os.fspath(old), Path(scratch, "old")), open_side(os.fspath(new), Path(scratch, "new"))
        rows = list(changed_rows(before, after, settings.encoding))
        changes, words = changed_sentences(before, after, sentences, settings)
    return Diff(
        Version(before.name, before.data_version),
        Version(after.name, after.data_version),
        rows,
        changes,
        dict(words.most_common()),
        None if corpus is None else sum(sentence.rows for sentence in sentences),
        sum(sentence.rows for sentence in sentences if sentence.label),
        skipped,
    )

"""`diff`: what an edit of the lexicons does to their rows, and to the reading of a corpus."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from teochew_frontend.files import FilePath
from teochew_frontend.frontend import Frontend
from teochew_frontend.language import Language, language_names
from teochew_frontend.language.folder import MANIFEST
from teochew_frontend.maintenance.clips import SpokenClips, split_options
from teochew_frontend.maintenance.diffing.readings import Comparison
from teochew_frontend.maintenance.diffing.report import Diff, Version
from teochew_frontend.maintenance.diffing.sides import changed_rows, open_side

__all__ = ["Diff", "diff"]


def diff(old: FilePath, new: FilePath, corpus: FilePath | None = None, **options: Any) -> Diff:
    """Compare two data folders, user lexicons or git revisions. The options are those of `Frontend` and `Corpus`.

    A side is a path, a revision such as `HEAD~1` (its `data` folder), `REVISION:PATH`, or `bundled`.
    """
    own, of_corpus = split_options(options)
    names = os.fspath(old), os.fspath(new)
    if "language" not in of_corpus["chosen"]:
        own |= _language_of(names)
    frontend = Frontend(**own)
    with TemporaryDirectory(prefix="tcfe-diff-") as scratch:
        before, after = (
            open_side(name, frontend.language, Path(scratch, str(at)), frontend.settings.encoding)
            for at, name in enumerate(names)
        )
        versions = Version(before.name, before.data_version), Version(after.name, after.data_version)
        rows = list(changed_rows(before, after))
        if corpus is None:
            return Diff(*versions, rows, [], {}, None, 0, [])
        clips = SpokenClips(corpus, frontend, of_corpus)
        found = Comparison(before, after, clips, frontend.settings)
    return Diff(*versions, rows, found.sentences, found.words, found.rows, found.labelled_rows, clips.skipped)


def _language_of(names: tuple[str, ...]) -> dict[str, str]:
    """The option that a side implies if it is one language's folder."""
    for name in names:
        if name and Path(name, MANIFEST).is_file() and (own := Language(name).facts.get("name")):
            return {"language": own if own in language_names() else os.path.abspath(name)}
    return {}

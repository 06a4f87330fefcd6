"""A corpus as `diff` and `suggest` read it: every row that has speech, whether or not it is fit for training."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from teochew_frontend.corpus.manifests import BrokenRow, Clip, Corpus, CorpusOptions
from teochew_frontend.files import FilePath
from teochew_frontend.frontend import Frontend
from teochew_frontend.maintenance.problems import WARNING, Finding
from teochew_frontend.options import Settings

_NO_SPEECH = ("empty", "silent", "excluded")
_LABEL_HOLDS = ("unreadable", "label-strange", "tag", "aside")
"""Text with no reading, and a reading that we lack, are just what a lexicon is for."""


def split_options(options: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Those of `Frontend`, and those of the corpus. The encoding is both's."""
    of_corpus = {name: value for name, value in options.items() if name in CorpusOptions.__annotations__}
    own = {name: value for name, value in options.items() if name not in of_corpus or name == "encoding"}
    return own, {"chosen": [name for name in Settings._fields if name in own]} | of_corpus


class SpokenClips:
    """Iterating gives the clips, and notes a warning for each row or label that is left out."""

    def __init__(self, path: FilePath, frontend: Frontend, options: Mapping[str, Any], *, held: bool = False) -> None:
        self.corpus = Corpus(path, frontend, held=held, **options)
        self.skipped: list[Finding] = []

    def __iter__(self) -> Iterator[Clip]:
        for clip in self.corpus.clips():
            if isinstance(clip, BrokenRow):
                self.leave_out("row", clip)
            elif not clip.problem or clip.usable or clip.problem.code in _LABEL_HOLDS:
                yield clip
            elif clip.problem.code.startswith("label-"):
                self.leave_out("label", clip.rejection)
                yield clip
            elif clip.problem.code not in _NO_SPEECH:
                self.leave_out("row", clip.rejection)

    def leave_out(self, what: str, row: BrokenRow) -> None:
        cause = f"the {what} is left out: {self.corpus.rejected(row).reason}"
        self.skipped.append(Finding(self.corpus.manifest.name, row.line, cause, WARNING))


def excerpt(text: str, offset: int, reach: int = 8) -> str:
    """The part of a sentence around an offset."""
    return text[max(offset - reach, 0) : offset + 2 * reach]

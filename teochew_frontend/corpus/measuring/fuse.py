"""`fuse_manifests`: several recognizers' manifests in, and one manifest of voted transcripts out."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import chain
from operator import attrgetter
from typing import TYPE_CHECKING

from teochew_frontend.corpus.labelling.writers import writer_for
from teochew_frontend.corpus.manifests import Manifest, ManifestOptions, Row
from teochew_frontend.corpus.manifests.layouts import format_of_name
from teochew_frontend.corpus.manifests.reader import check_length
from teochew_frontend.corpus.manifests.records import rejects_path
from teochew_frontend.corpus.manifests.rows import Columns, Layout
from teochew_frontend.corpus.manifests.tags import Tags
from teochew_frontend.corpus.measuring.transcripts import BLANK, Numbers, Romanization, cut, join
from teochew_frontend.corpus.parallel import batches, ordered_map
from teochew_frontend.corpus.voting import Vote, check_weights, vote
from teochew_frontend.errors import FileError, OptionError, TeochewError, check_option
from teochew_frontend.files import FilePath, Outputs
from teochew_frontend.files.json_lines import json_line
from teochew_frontend.frontend import Frontend
from teochew_frontend.language import DEFAULT_LANGUAGE

if TYPE_CHECKING:
    from typing_extensions import Unpack

DEFAULT_THRESHOLD = 0.55


@dataclass
class FuseSummary:
    """What a run did. Every id of any manifest is either `kept` or `rejected`."""

    rejects: str
    """The rejects file, which exists only if a clip was rejected."""
    missing: list[list[str]]
    """For each manifest, the ids that it lacks."""
    kept: int = 0
    rejected: int = 0


def fuse_manifests(
    paths: Sequence[FilePath],
    output: FilePath,
    *,
    weights: Sequence[float] | None = None,
    threshold: float = DEFAULT_THRESHOLD,
    brackets: str | None = None,
    language: FilePath = DEFAULT_LANGUAGE,
    force: bool = False,
    jobs: int = 1,
    **options: Unpack[ManifestOptions],
) -> FuseSummary:
    """Write each clip's voted text and its confidence, if that is above the threshold, and the rest to a rejects file.

    The options are those of `tcfe corpus fuse`. If anything is raised, no file has changed.
    """
    if isinstance(paths, str) or len(paths) < 2:
        raise OptionError("voting needs at least two manifests")
    if not 0 <= threshold < 1:
        raise OptionError(f"the threshold must be at least 0 and below 1, not {threshold}")
    check_option("brackets", brackets := brackets or "silent", ("silent", "spoken"))
    work = _Fuser(Frontend(language=language), check_weights(weights, len(paths)), threshold, brackets)
    rejects = rejects_path(output)
    outputs = Outputs(output, rejects, inputs=paths, force=force)
    manifests = [Manifest(path, language=language, **options) for path in paths]
    tables = join(manifests)
    ids = dict.fromkeys(chain(*tables))
    summary = FuseSummary(rejects, [[id_ for id_ in ids if id_ not in table] for table in tables])

    carried = [role for role in ("audio", "speaker") if any(getattr(m.columns, role) for m in manifests)]
    format = format_of_name(output) or "tsv"
    added = ["text"] if format == "kaldi" else ["text", "confidence"]
    writer = writer_for(Layout("kaldi", ("id", *carried), Columns(id="id")), format, added, replace=False)
    clips = ([row and row.text for row in (table.get(id_) for table in tables)] for id_ in ids)
    results = ordered_map(work, batches(clips, lambda texts: sum(map(len, filter(None, texts)))), jobs)
    with outputs, closing(results):
        kept = outputs.open(output)
        kept.write("" if writer.header is None else writer.header + "\n")
        for id_, (result, problem) in zip(ids, chain.from_iterable(results), strict=True):
            if problem:
                outputs.open(rejects).write(json_line({"id": id_, "reason": problem, **result._asdict()}) + "\n")
                summary.rejected += 1
            else:
                kept.write(writer.spell(_row(id_, tables, carried), "", result[: len(added)]) + "\n")
                summary.kept += 1
        if not summary.kept and os.path.exists(output) and os.path.getsize(output):
            raise FileError("no clip could be kept, so the file stays as it was: try a lower --threshold", output)
    return summary


@dataclass(frozen=True)
class _Fuser:
    frontend: Frontend
    weights: Sequence[float]
    threshold: float
    brackets: str

    def __call__(self, clips: list[list[str | None]]) -> list[tuple[Vote, str]]:
        return [*map(self._fused, clips)]

    def _fused(self, texts: list[str | None]) -> tuple[Vote, str]:
        """The vote on one clip, and why it is not kept, if it is not."""
        language = self.frontend.language
        try:
            written = {text: language.part(Tags).spoken(check_length(text), self.brackets) for text in texts if text}
            spoken = {text: self._spoken(own, [*written.values()]) for text, own in written.items()}
            result = vote([text and spoken[text] for text in texts], self.weights, language=language)
        except TeochewError as error:
            return Vote("", 0.0), str(error)
        if not cut(result.text)[0]:
            return result, "the vote is for no speech"
        return result, "" if result.confidence > self.threshold else f"the confidence is not above {self.threshold}"

    def _spoken(self, text: str, every: list[str]) -> str:
        language = self.frontend.language
        if not language.part(Romanization).is_romanized(text):
            others = [other for other in every if other != text]
            text = language.part(Numbers).as_said(text, self.frontend.normalize(text), others)
        return " ".join(text.split())


def _row(id_: str, tables: Sequence[dict[str, Row]], carried: Sequence[str]) -> Row:
    """A clip, with the audio path and the speaker of the first manifest that gives them."""
    rows = [table[id_] for table in tables if id_ in table]
    fields = {role: next(filter(None, map(attrgetter(role), rows)), "") for role in carried}
    return BLANK._replace(id=id_, fields={"id": id_, **fields})

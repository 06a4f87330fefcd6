"""`fuse_manifests`: several recognizers' manifests in, and one manifest of voted transcripts out."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from operator import attrgetter
from typing import TYPE_CHECKING

from teochew_frontend.corpus.detection import format_of_name
from teochew_frontend.corpus.layouts import Layout
from teochew_frontend.corpus.limits import check_length
from teochew_frontend.corpus.manifest import Manifest, ManifestOptions
from teochew_frontend.corpus.outputs import output_files, rejects_path
from teochew_frontend.corpus.parallel import ordered_map
from teochew_frontend.corpus.rows import Columns, Row
from teochew_frontend.corpus.transcripts import Transcript, as_spoken, cut, join_by_id
from teochew_frontend.corpus.voting import Vote, check_weights, vote
from teochew_frontend.corpus.writers import writer_for
from teochew_frontend.errors import OptionError, TeochewError
from teochew_frontend.files import FilePath, check_targets
from teochew_frontend.files.json_lines import json_line
from teochew_frontend.frontend import Frontend

if TYPE_CHECKING:
    from typing_extensions import Unpack

DEFAULT_THRESHOLD = 0.55

_BATCH_CLIPS = 1000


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
    weights = check_weights(weights, len(paths))
    rejects = rejects_path(output)
    check_targets([output, rejects], paths)
    manifests = [Manifest(path, **options) for path in paths]
    tables = join_by_id(manifests)
    ids = dict.fromkeys(chain(*tables))
    summary = FuseSummary(rejects, [[id_ for id_ in ids if id_ not in table] for table in tables])

    carried = [role for role in ("audio", "speaker") if any(getattr(m.columns, role) for m in manifests)]
    format = format_of_name(output) or "tsv"
    added = ["text"] if format == "kaldi" else ["text", "confidence"]
    writer = writer_for(Layout("kaldi", ("id", *carried), Columns(id="id")), format, added, replace=False)
    clips = ([row and row.text for row in (table.get(id_) for table in tables)] for id_ in ids)
    batches = iter(lambda: list(islice(clips, _BATCH_CLIPS)), [])
    results = ordered_map(partial(_fuse_batch, weights, threshold), batches, jobs)
    with output_files(output, writer.header, rejects) as (kept, beside), closing(results):
        for id_, (result, problem) in zip(ids, chain.from_iterable(results), strict=True):
            if problem:
                beside.add(rejects, json_line({"id": id_, "reason": problem, **result._asdict()}))
                summary.rejected += 1
            else:
                kept.write(writer.spell(_row(id_, tables, carried), result[: len(added)]) + "\n")
                summary.kept += 1
    return summary


def _fuse_batch(weights: Sequence[float], threshold: float, clips: list[list[str | None]]) -> list[tuple[Vote, str]]:
    frontend = Frontend()
    return [_fused(texts, weights, threshold, frontend) for texts in clips]


def _fused(texts: list[str | None], weights: Sequence[float], threshold: float, frontend: Frontend) -> tuple[Vote, str]:
    """The vote on one clip, and why it is not kept, if it is not."""
    try:
        for text in filter(None, texts):
            check_length(text)
        result = vote([text and " ".join(as_spoken(text, frontend).split()) for text in texts], weights)
    except TeochewError as error:
        return Vote("", 0.0), str(error)
    if not cut(result.text)[0]:
        return result, "the vote is for no speech"
    return result, "" if result.confidence > threshold else f"the confidence is not above {threshold}"


def _row(id_: str, tables: Sequence[dict[str, Transcript]], carried: Sequence[str]) -> Row:
    """A clip, with the audio path and the speaker of the first manifest that gives them."""
    transcripts = [table[id_] for table in tables if id_ in table]
    fields = {role: next(filter(None, map(attrgetter(role), transcripts)), "") for role in carried}
    return Row(0, id_, "", "", "", "", "", {"id": id_, **fields}, "")

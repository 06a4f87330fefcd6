"""Finding and loading the files of a review."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from teochew_frontend.corpus import ManifestOptions
from teochew_frontend.corpus.clips import Clips
from teochew_frontend.corpus.corrections import corrections_path, review_lexicon_path
from teochew_frontend.corpus.speakers import Accents
from teochew_frontend.errors import FileError
from teochew_frontend.frontend import Frontend
from teochew_frontend.maintenance.editing import DEFAULT_LEXICON
from teochew_frontend.options import Settings
from teochew_frontend.review.decisions import Decisions, Files
from teochew_frontend.review.worklist import Worklist

if TYPE_CHECKING:
    from typing_extensions import Unpack


def open_review(
    path: str | None,
    settings: Settings,
    *,
    review_lexicon: str | None = None,
    corrections: str | None = None,
    speakers: str | None = None,
    readings: str = "auto",
    chosen: Collection[str] = (),
    **options: Unpack[ManifestOptions],
) -> tuple[Decisions, Worklist | None]:
    """The decisions so far and, given a manifest, its rows. The options are those of `tcfe review`."""
    if path is None:
        lexicon = review_lexicon or DEFAULT_LEXICON
        return Decisions(Files(lexicon, _history_path(lexicon)), settings), None
    # Opened as export opens it, so that the labels have the accent, source and tones that they have there.
    clips = Clips(
        path,
        Frontend(**settings._asdict()),
        held=True,
        readings=readings,
        chosen=chosen,
        speakers=speakers,
        review=False,
        **options,
    )
    manifest, labelled = clips.manifest, clips.frontend.settings
    tones = clips.reading_column and ("spoken" if labelled.sandhi else "citation")
    files = Files(
        review_lexicon or review_lexicon_path(path), _history_path(path), corrections or corrections_path(path)
    )
    decisions = Decisions(files, labelled._replace(sandhi=False, errors=settings.errors))
    worklist = Worklist(manifest, decisions, Accents(manifest, clips.account.files.speakers), tones)
    if not worklist.rows:
        cause = f": line {worklist.broken[0].line}: {worklist.broken[0].reason}" if worklist.broken else ""
        raise FileError(f"{manifest.name}: there is no row to review{cause}")
    return decisions, worklist


def _history_path(reviewed: str) -> str:
    return f"{reviewed}.review.jsonl"

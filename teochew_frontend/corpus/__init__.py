"""Tools for speech corpora: reading manifests, and labelling, exporting, measuring, scoring and fusing them.

A tool's module is imported when its name is first used, so that none waits for another's libraries.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from teochew_frontend.corpus.corrections import (
    Correction,
    Corrections,
    apply_corrections,
    corrections_path,
    review_lexicon_path,
    row_key,
)
from teochew_frontend.corpus.labeller import Labeller
from teochew_frontend.corpus.layouts import FORMATS
from teochew_frontend.corpus.manifest import Manifest, ManifestOptions
from teochew_frontend.corpus.rows import BrokenRow, Row

if TYPE_CHECKING:
    from teochew_frontend.corpus.export import export_corpus
    from teochew_frontend.corpus.fuse import fuse_manifests
    from teochew_frontend.corpus.importing import import_corpus
    from teochew_frontend.corpus.labelling import label_manifest
    from teochew_frontend.corpus.score import score_manifests
    from teochew_frontend.corpus.selection import select_sentences
    from teochew_frontend.corpus.stats import corpus_stats

__all__ = [
    "FORMATS",
    "BrokenRow",
    "Correction",
    "Corrections",
    "Labeller",
    "Manifest",
    "ManifestOptions",
    "Row",
    "apply_corrections",
    "corpus_stats",
    "corrections_path",
    "export_corpus",
    "fuse_manifests",
    "import_corpus",
    "label_manifest",
    "review_lexicon_path",
    "row_key",
    "score_manifests",
    "select_sentences",
]

_MODULE_OF_TOOL = {
    "corpus_stats": "stats",
    "export_corpus": "export",
    "fuse_manifests": "fuse",
    "import_corpus": "importing",
    "label_manifest": "labelling",
    "score_manifests": "score",
    "select_sentences": "selection",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF_TOOL:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULE_OF_TOOL[name]}"), name)

"""Tools for speech corpora: reading manifests, and labelling, exporting, measuring, scoring and fusing them.

A tool's module is imported when its name is first used, so that none waits for another's libraries.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from teochew_frontend.corpus.manifests import FORMATS, BrokenRow, Clip, Corpus, Manifest, ManifestOptions, Row

if TYPE_CHECKING:
    from teochew_frontend.corpus.export import export_corpus
    from teochew_frontend.corpus.importing import import_corpus
    from teochew_frontend.corpus.labelling import Labeller, label_manifest
    from teochew_frontend.corpus.learning.corpora import evaluate_corpus, learn_corpus
    from teochew_frontend.corpus.listening import listen_to_corpus
    from teochew_frontend.corpus.measuring.fuse import fuse_manifests
    from teochew_frontend.corpus.measuring.score import score_manifests
    from teochew_frontend.corpus.measuring.selection import select_sentences
    from teochew_frontend.corpus.measuring.stats import corpus_stats

__all__ = [
    "FORMATS",
    "BrokenRow",
    "Clip",
    "Corpus",
    "Labeller",
    "Manifest",
    "ManifestOptions",
    "Row",
    "corpus_stats",
    "evaluate_corpus",
    "export_corpus",
    "fuse_manifests",
    "import_corpus",
    "label_manifest",
    "learn_corpus",
    "listen_to_corpus",
    "score_manifests",
    "select_sentences",
]

_MODULE_OF_TOOL = {
    "Labeller": "labelling",
    "corpus_stats": "measuring.stats",
    "evaluate_corpus": "learning.corpora",
    "export_corpus": "export",
    "fuse_manifests": "measuring.fuse",
    "import_corpus": "importing",
    "label_manifest": "labelling",
    "learn_corpus": "learning.corpora",
    "listen_to_corpus": "listening",
    "score_manifests": "measuring.score",
    "select_sentences": "measuring.selection",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF_TOOL:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULE_OF_TOOL[name]}"), name)

"""Tools for speech corpora: reading manifests, labelling them, and what follows from that."""

from teochew_frontend.corpus.corrections import (
    Correction,
    Corrections,
    apply_corrections,
    corrections_path,
    review_lexicon_path,
    row_key,
)
from teochew_frontend.corpus.labeller import Labeller
from teochew_frontend.corpus.labelling import LabelSummary, label_manifest
from teochew_frontend.corpus.layouts import FORMATS
from teochew_frontend.corpus.manifest import Manifest, ManifestOptions
from teochew_frontend.corpus.rows import BrokenRow, Row

__all__ = [
    "FORMATS",
    "BrokenRow",
    "Correction",
    "Corrections",
    "LabelSummary",
    "Labeller",
    "Manifest",
    "ManifestOptions",
    "Row",
    "apply_corrections",
    "corrections_path",
    "label_manifest",
    "review_lexicon_path",
    "row_key",
]

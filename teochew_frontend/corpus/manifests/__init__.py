"""The one reader of corpora.

A `Manifest` gives a file's rows. A `Corpus` adds its labels, label record, speakers and decisions, and gives each row
as a `Clip` with its final reading, or with the `Problem` that keeps it out of training.
"""

from teochew_frontend.corpus.manifests.clips import UNCERTAIN_BELOW, Clip
from teochew_frontend.corpus.manifests.corpus import Corpus
from teochew_frontend.corpus.manifests.decisions import Decision, Decisions, RowKey, recording_key, row_key
from teochew_frontend.corpus.manifests.labels import LABEL, unknown_pieces
from teochew_frontend.corpus.manifests.layouts import FORMATS
from teochew_frontend.corpus.manifests.manifest import Manifest, ManifestOptions
from teochew_frontend.corpus.manifests.opening import ERROR_POLICIES, READINGS, CorpusOptions, ReviewFiles
from teochew_frontend.corpus.manifests.problems import Problem, RowError
from teochew_frontend.corpus.manifests.rows import BrokenRow, Row
from teochew_frontend.corpus.manifests.tags import BRACKETS
from teochew_frontend.corpus.manifests.times import Times

__all__ = [
    "BRACKETS",
    "ERROR_POLICIES",
    "FORMATS",
    "LABEL",
    "READINGS",
    "UNCERTAIN_BELOW",
    "BrokenRow",
    "Clip",
    "Corpus",
    "CorpusOptions",
    "Decision",
    "Decisions",
    "Manifest",
    "ManifestOptions",
    "Problem",
    "ReviewFiles",
    "Row",
    "RowError",
    "RowKey",
    "Times",
    "recording_key",
    "row_key",
    "unknown_pieces",
]

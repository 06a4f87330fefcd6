"""Adding readings to a manifest, or to the rows of a dataset."""

from teochew_frontend.corpus.labelling.labeller import Labeller
from teochew_frontend.corpus.labelling.manifest import LabelSummary, label_manifest

__all__ = ["LabelSummary", "Labeller", "label_manifest"]

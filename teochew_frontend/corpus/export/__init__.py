"""Training files for aligners, recognizers and synthesizers."""

from teochew_frontend.corpus.export.exporting import ExportSummary, export_corpus
from teochew_frontend.corpus.export.speech import bert_vits2_input, diamoe_input
from teochew_frontend.corpus.export.targets import TARGETS

__all__ = ["TARGETS", "ExportSummary", "bert_vits2_input", "diamoe_input", "export_corpus"]

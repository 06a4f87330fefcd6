"""Training files for aligners, recognizers and synthesizers."""

from teochew_frontend.corpus.export.exporting import TARGETS, ExportSummary, export_corpus

__all__ = ["TARGETS", "ExportSummary", "export_corpus"]

"""From subtitles, annotation files and folders of recordings to a manifest."""

from teochew_frontend.corpus.importing.importer import ImportSummary, import_corpus

__all__ = ["ImportSummary", "import_corpus"]

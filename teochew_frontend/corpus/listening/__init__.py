"""Letting the recordings choose among a text's readings, with acoustic models trained on the corpus itself."""

from teochew_frontend.corpus.listening.listener import ListenSummary, listen_to_corpus

__all__ = ["ListenSummary", "listen_to_corpus"]

"""Measuring corpora: their statistics, a recording script, error rates, and votes among recognizers."""

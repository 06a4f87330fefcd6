"""Punctuation, and the pause token that each mark becomes."""

from functools import cache

from teochew_frontend import bundled

PAUSES = (",", ".", "!", "?")
"""Every pause token. Of a run of marks, the one that comes last here is kept."""


@cache
def pause_of_mark() -> dict[str, str]:
    """The pause token of each mark. It is empty for a silent one, such as a quotation mark."""
    return bundled.mapping("punctuation.tsv", "mark", "pause")

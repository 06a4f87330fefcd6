"""Punctuation, and the pause token that each mark becomes."""

from functools import cache

from teochew_frontend import bundled

PAUSES = (",", ".", "!", "?")
"""Every pause token. Of a run of marks, the one that comes last here is kept."""
LAST_SPACE = "\u3000"


@cache
def pause_of_mark() -> dict[str, str]:
    """The pause token of each mark. It is empty for a silent one, such as a quotation mark, and for a space."""
    spaces = filter(str.isspace, map(chr, range(ord(LAST_SPACE) + 1)))
    return dict.fromkeys(spaces, "") | bundled.mapping("punctuation.tsv", "mark", "pause")

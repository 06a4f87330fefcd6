"""Punctuation, and the pause token that each mark becomes."""

from teochew_frontend.language.folder import Language

PAUSES = (",", ".", "!", "?")
"""Every pause token. Of a run of marks, the one that comes last here is kept."""
LAST_SPACE = "\u3000"


def pause_of_mark(language: Language) -> dict[str, str]:
    """The pause token of each mark. It is empty for a silent one, such as a quotation mark, and for a space."""
    spaces = filter(str.isspace, map(chr, range(ord(LAST_SPACE) + 1)))
    return dict.fromkeys(spaces, "") | language.mapping("source/punctuation.tsv", "mark", "pause")

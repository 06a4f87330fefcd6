"""Characters that would split a word or hide it from the lexicon."""

import re
import unicodedata

from teochew_frontend.pipeline.passage import Edit, Passage

_INVISIBLE = (
    "\u00ad\u034f\u061c\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufeff"  # zero-width and direction marks
    "\ufe00-\ufe0f\U000e0000-\U000e01ef\u20e3"  # variation selectors, tags and the keycap
)
_LOOKALIKES = "\u2e80-\u2fd5\u3038-\u303a\uf900-\ufaff\U0002f800-\U0002fa1f"  # radicals, compatibility ideographs

MESSY = _INVISIBLE + _LOOKALIKES
"""The inside of a character class."""


def clean(passage: Passage) -> Passage:
    """Remove invisible characters, and write radicals and compatibility ideographs as ordinary characters."""
    edits: list[Edit] = [
        (*found.span(), unicodedata.normalize("NFKC", found[1] or ""), None)
        for found in re.finditer(f"[{_INVISIBLE}]+|([{_LOOKALIKES}])", passage.text)
    ]
    return passage.edited(edits)

"""The first stage: clean messy text, then apply SSML and inline readings.

Typed readings become pins with the reason `inline`. `<say-as>` becomes a pin without a reading, whose reason is
`SAY_AS` and whose detail is the way to read it; normalization acts on those.
"""

import re
import unicodedata

from teochew_frontend.language import Language
from teochew_frontend.pipeline.passage import Edit, Passage

SAY_AS = "say-as"
BREAK = "break"
"""The reason of the pin on a `<break>` that has a length. Its detail is the seconds."""
GROUP_MARKS = "|｜"

# Every text is searched for these, and importing `regex` for their properties would slow the first answer by a fifth.
_INVISIBLE = (
    "\u00ad\u034f\u061c\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufeff"  # zero-width and direction marks
    "\ufe00-\ufe0f\U000e0000-\U000e01ef\u20e3"  # variation selectors, tags and the keycap
)
_LOOKALIKES = "\u2e80-\u2fd5\u3038-\u303a\uf900-\ufaff\U0002f800-\U0002fa1f"  # radicals, compatibility ideographs
_find_work = re.compile(f"[@＠<{GROUP_MARKS}{_INVISIBLE}{_LOOKALIKES}]").search


def read_markup(passage: Passage, language: Language, markup: bool = True) -> Passage:
    """The passage without markup or invisible characters. Faulty markup raises `MarkupError`.

    >>> from teochew_frontend.language import load_language
    >>> passage = read_markup(Passage("行@hang5情"), load_language())
    >>> passage.text, passage.pins[0][2].pengim
    ('行情', 'hang5')
    """
    if not _find_work(passage.text):
        return passage
    passage = clean(passage)
    if not markup:
        return passage.edited([(*mark.span(), " ", None) for mark in re.finditer(f"[{GROUP_MARKS}]", passage.text)])
    if "<" in passage.text:
        from teochew_frontend.pipeline.text.ssml import read_ssml

        # Character references can bring in more of what `clean` removes.
        passage = clean(read_ssml(passage, language))
    if "@" in passage.text or "＠" in passage.text:
        from teochew_frontend.pipeline.text.inline import read_inline

        passage = read_inline(passage, language)
    return passage


def clean(passage: Passage) -> Passage:
    """Remove invisible characters, and write radicals and compatibility ideographs as ordinary characters."""
    edits: list[Edit] = [
        (*found.span(), unicodedata.normalize("NFKC", found[1] or ""), None)
        for found in re.finditer(f"[{_INVISIBLE}]+|([{_LOOKALIKES}])", passage.text)
    ]
    return passage.edited(edits)

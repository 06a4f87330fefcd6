"""The first stage: clean messy text, then apply SSML and inline readings.

Typed readings become pins with the reason `inline`. `<say-as>` becomes a pin without a reading, whose reason is
`SAY_AS` and whose detail is the way to read it; normalization acts on those.
"""

import re

from teochew_frontend.pipeline.passage import Passage
from teochew_frontend.pipeline.text.cleaning import MESSY, clean

__all__ = ["SAY_AS", "read_markup"]

SAY_AS = "say-as"

_find_work = re.compile(f"[@＠<{MESSY}]").search


def read_markup(passage: Passage) -> Passage:
    """The passage without markup or invisible characters. Faulty markup raises `MarkupError`.

    >>> passage = read_markup(Passage("行@hang5情"))
    >>> passage.text, passage.pins[0][2].pengim
    ('行情', 'hang5')
    """
    if not _find_work(passage.text):
        return passage
    passage = clean(passage)
    if "<" in passage.text:
        from teochew_frontend.pipeline.text.ssml import read_ssml

        # Character references can bring in more of what `clean` removes.
        passage = clean(read_ssml(passage))
    if "@" in passage.text or "＠" in passage.text:
        from teochew_frontend.pipeline.text.inline import read_inline

        passage = read_inline(passage)
    return passage

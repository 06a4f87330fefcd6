"""Numbers, signs and abbreviations as the words that a Teochew speaker says.

It takes what `markup.read_markup` gives, which is already clean. Each number and each letter becomes a pin with its
reading; units and currencies become pins without one, which the lexicon reads.

`finder` spots the runs of text that may need work, `scanner` gathers the `cues` beside each, and `runs` tries the
`rules` on it. A run is worked out once for each set of cues, and the rules are loaded only when a text needs them.
"""

from collections.abc import Callable
from functools import cache

from teochew_frontend.pipeline.normalize.finder import run_pattern
from teochew_frontend.pipeline.passage import Passage

__all__ = ["normalize_passage"]


def normalize_passage(passage: Passage, spoken_digits: bool = False) -> Passage:
    """The passage with no digit left outside its pins. `spoken_digits` says 幺 and 空 in phone numbers and codes.

    >>> normalize_passage(Passage("第2日买2个")).text
    '第二日买两个'
    """
    if passage.pins:
        return _scanner()(passage, 0, spoken_digits)
    first = run_pattern().search(passage.text)
    return _scanner()(passage, first.start(), spoken_digits) if first else passage


@cache
def _scanner() -> Callable[[Passage, int, bool], Passage]:
    from teochew_frontend.pipeline.normalize.scanner import scan

    return scan

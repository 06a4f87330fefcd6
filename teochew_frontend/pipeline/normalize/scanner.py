"""Walking a text: gather the cues beside each run, then look up or work out its edits."""

import re
from collections.abc import Iterable

from teochew_frontend.lexicon.script import fold, is_han
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.normalize.cues import LASTING, NO_ROLES, Roles, cue_after, roles_before
from teochew_frontend.pipeline.normalize.finder import run_pattern
from teochew_frontend.pipeline.normalize.han_numerals import read_numerals
from teochew_frontend.pipeline.normalize.spans import Rewrite, rewrite_of
from teochew_frontend.pipeline.passage import Edit, Passage, Pin
from teochew_frontend.pipeline.text import SAY_AS

LONGEST_REMEMBERED_RUN = 40
MOST_REMEMBERED_RUNS = 50_000

_MASK = "\ufffc"
_NUMBER: Roles = frozenset({"number"})
_RATE: Roles = frozenset({"number", "rate"})
_DATE: Roles = frozenset({"date"})
_LOOK_FURTHER: Roles = frozenset({"connector", "magnitude", "year"})
_skip_number = re.compile(r" ?\d[\d.]{0,11} ?").match

_Site = tuple[bool, Roles, str, str, Roles, bool]
"""All that a rewrite depends on: whether the run is in characters, then the arguments of `read_run`."""


def _rewrite(site: _Site) -> Rewrite:
    in_characters, before, run, tail, after, spoken_digits = site
    if in_characters:
        return rewrite_of(read_numerals(before, run, after))
    from teochew_frontend.pipeline.normalize.runs import read_run

    return rewrite_of(read_run(before, run, tail, after, spoken_digits))


_REWRITES = Memo(_rewrite, MOST_REMEMBERED_RUNS)


def scan(passage: Passage, offset: int, spoken_digits: bool) -> Passage:
    """Rewrite the runs from an offset on."""
    if passage.pins:
        passage = _as_asked(passage, spoken_digits)
    text = _masked(passage.text, passage.pins) if passage.pins else passage.text
    edits: list[Edit] = []
    traditional = None
    handed_at, handed = -1, NO_ROLES  # what a number and its cue tell a run that starts right after them
    for found in run_pattern().finditer(text, offset):
        start, end = found.span()
        if edits and start < edits[-1][1]:
            continue  # a sum of money has taken in the first of these numerals
        before = roles_before(text, start)
        if start == handed_at:
            before |= handed
        word, after = cue_after(text, end)
        tail = ""
        if word:
            handed_at = end + len(word)
            handed = before & LASTING if "connector" in after else _RATE if "counter" in after else _NUMBER
            if not after.isdisjoint(_LOOK_FURTHER):
                tail, after, handed_at = _further(text, word, after, handed_at)
        site = found.lastindex == 1, before, found[0], tail, after, spoken_digits
        changes, in_traditional = _REWRITES[site] if end - start <= LONGEST_REMEMBERED_RUN else _rewrite(site)
        if in_traditional:
            traditional = _is_traditional(passage.text) if traditional is None else traditional
            changes = in_traditional if traditional else changes
        for first, last, written, note in changes:
            edits.append((start + first, start + last, written, note))
    return passage.edited(edits)


def _further(text: str, word: str, after: Roles, end: int) -> tuple[str, Roles, int]:
    """Look past a cue that ends at `end`. Gives the run's tail, its roles after, and where its cues end."""
    if "magnitude" in after:
        next_word, next_roles = cue_after(text, end)
        return (
            word,
            after | (next_roles & {"currency", "yuan"}),
            end + len(next_word) if "counter" in next_roles else end,
        )
    if number := _skip_number(text, end):
        next_roles = cue_after(text, number.end())[1]
        if "connector" in after:
            return "", next_roles or after, end  # 2至3个 and 1990、1991年 share one cue
        if "month" in next_roles:
            return "", after | _DATE, end
    return "", after, end


def _as_asked(passage: Passage, spoken_digits: bool) -> Passage:
    asked = [pin for pin in passage.pins if pin[2].reason == SAY_AS]
    if not asked:
        return passage
    from teochew_frontend.pipeline.normalize.say_as import read_as

    rewrite = rewrite_of(span for pin in asked for span in read_as(passage.text, pin, spoken_digits))
    edits = rewrite.traditional if rewrite.traditional and _is_traditional(passage.text) else rewrite.simplified
    return passage.unpinned(SAY_AS).edited(edits)


def _masked(text: str, pins: Iterable[Pin]) -> str:
    """Hide the pinned text that a rule might take in. Other pinned characters still serve as cues."""
    characters = list(text)
    for start, end, _ in pins:
        if not is_han(text[start:end]) or "magnitude" in roles_before(text, start + 1):
            characters[start:end] = _MASK * (end - start)
    return "".join(characters)


def _is_traditional(text: str) -> bool:
    """Whether the text has a traditional form, and Big5 holds more of it than the simplified GB 2312 does."""
    return len(text.encode("big5", "ignore")) > len(text.encode("gb2312", "ignore")) and fold(text) != text

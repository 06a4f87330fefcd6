"""Walking a text: find each run, gather the cues beside it, then look up or work out its edits."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from teochew_frontend.language import Language
from teochew_frontend.language.script import Script, is_han
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.normalize.cues import LASTING, NO_ROLES, Cues, Roles, names_a_place
from teochew_frontend.pipeline.normalize.vocabulary import Rewrite, Vocabulary
from teochew_frontend.pipeline.passage import Edit, Passage, Pin
from teochew_frontend.pipeline.text import SAY_AS

if TYPE_CHECKING:
    from teochew_frontend.pipeline.normalize.runs import RunReader

LONGEST_REMEMBERED_RUN = 40
MOST_REMEMBERED_RUNS = 50_000

# The insides of character classes, for `re`: importing `regex` would take longer than all of a first answer.
_OPENING = (
    r"\dA-Za-z$(+\-/<=>~¢-¥°-³µ¹º¼-¾À-ɏμΩ฿‐-―′″⁰-₉₠-₿℃℉№\u2126⅐-↉−√∼≈≠≤-≧①-⒛⓪-⓿❶-➓⩽⩾〜㈠-㈩㉑-㉟㊀-㊉㊱-㊿㎀-㏟"
    "﹢-﹦﹩＄（＋－／＜-＞Ａ-Ｚａ-ｚ～￠￡￥￦"
)
_INNER = " -~\u00a0\u2009\u202f\u3000\u0300-\u036f·’‰‱⁄∶✕✖﹕﹪％＊）．：＠＾＿"

_MASK = "\ufffc"
_NUMBER: Roles = frozenset({"number"})
_RATE: Roles = frozenset({"number", "rate"})
_DATE: Roles = frozenset({"date"})
_LOOK_FURTHER: Roles = frozenset({"connector", "magnitude", "year"})
_skip_number = re.compile(r" ?\d[\d.]{0,11} ?").match

_Site = tuple[bool, Roles, str, str, Roles, bool]
"""All that a rewrite depends on: whether the run is in characters, then the arguments of `RunReader.read`."""


class Normalizer:
    """Spells out the numbers, signs and abbreviations of one language."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._say = language.part(Vocabulary)
        self._cues = language.part(Cues)
        self._script = language.part(Script)
        self._runs = _run_pattern(self._say, self._cues)
        self._rewrites = Memo(self._rewrite, MOST_REMEMBERED_RUNS)

    def normalize(self, passage: Passage, spoken_digits: bool = False) -> Passage:
        """The passage with no digit left outside its pins. `spoken_digits` says 幺 and 空 in phone numbers and codes.

        >>> from teochew_frontend.language import load_language
        >>> load_language().part(Normalizer).normalize(Passage("第2日买2个")).text
        '第二日买两个'
        """
        if passage.pins:
            passage = self._as_asked(passage, spoken_digits)
            return self._scan(passage, self._masked(passage.text, passage.pins), 0, spoken_digits)
        first = self._runs.search(passage.text)
        return self._scan(passage, passage.text, first.start(), spoken_digits) if first else passage

    def _scan(self, passage: Passage, text: str, offset: int, spoken_digits: bool) -> Passage:
        edits: list[Edit] = []
        traditional = None
        handed_at, handed = -1, NO_ROLES  # what a number and its cue tell a run that starts right after them
        for found in self._runs.finditer(text, offset):
            start, end = found.span()
            if edits and start < edits[-1][1]:
                continue  # a sum of money has taken in the first of these numerals
            before = self._cues.before(text, start)
            if start == handed_at:
                before |= handed
            length, after = self._cues.after(text, end)
            tail = ""
            if length:
                handed_at = end + length
                handed = before & LASTING if "connector" in after else _RATE if "counter" in after else _NUMBER
                if not after.isdisjoint(_LOOK_FURTHER):
                    tail, after, handed_at = self._further(text, text[end:handed_at], after, handed_at)
            site = found.lastindex == 1, before, found[0], tail, after, spoken_digits
            rewrite = self._rewrites[site] if end - start <= LONGEST_REMEMBERED_RUN else self._rewrite(site)
            changes = rewrite.simplified
            if changes != rewrite.traditional:
                traditional = self._script.is_traditional(passage.text) if traditional is None else traditional
                changes = rewrite.traditional if traditional else changes
            for first, last, written, note in changes:
                edits.append((start + first, start + last, written, note))
        return passage.edited(edits)

    def _further(self, text: str, word: str, after: Roles, end: int) -> tuple[str, Roles, int]:
        """Look past a cue that ends at `end`. Gives the run's tail, its roles after, and where its cues end."""
        if "magnitude" in after:
            length, next_roles = self._cues.after(text, end)
            return word, after | (next_roles & {"currency", "yuan"}), end + length if "counter" in next_roles else end
        if number := _skip_number(text, end):
            next_roles = self._cues.after(text, number.end())[1]
            if "connector" in after:
                return "", next_roles or after, end  # 2至3个 and 1990、1991年 share one cue
            if "month" in next_roles:
                return "", after | _DATE, end
        return "", after, end

    def _rewrite(self, site: _Site) -> Rewrite:
        in_characters, before, run, tail, after, spoken_digits = site
        if in_characters:
            return self._say.read_numerals(run, names_a_place(before, after), "not-decimal" not in after)
        return self._reader.read(before, run, tail, after, spoken_digits)

    @cached_property
    def _reader(self) -> RunReader:
        from teochew_frontend.pipeline.normalize.runs import RunReader

        return self._language.part(RunReader)

    def _as_asked(self, passage: Passage, spoken_digits: bool) -> Passage:
        asked = [pin for pin in passage.pins if pin[2].reason == SAY_AS]
        if not asked:
            return passage
        from teochew_frontend.pipeline.normalize.say_as import read_as

        rewrite = read_as(self._language, passage.text, asked, spoken_digits)
        edits = rewrite.traditional if self._script.is_traditional(passage.text) else rewrite.simplified
        return passage.unpinned(SAY_AS).edited(edits)

    def _masked(self, text: str, pins: Iterable[Pin]) -> str:
        """Hide the pinned text that a form might take in. Other pinned characters still serve as cues."""
        characters = list(text)
        for start, end, _ in pins:
            if not is_han(text[start:end]) or "magnitude" in self._cues.before(text, start + 1):
                characters[start:end] = _MASK * (end - start)
        return "".join(characters)


def _run_pattern(say: Vocabulary, cues: Cues) -> re.Pattern[str]:
    """A run of digits, letters and signs or, when the one group matches, of numerals in characters.

    A lone numeral counts only after a cue, as in 第一. The pattern opens with a single class of characters, which
    lets `re` skip plain text several times faster.
    """
    numerals, point = "".join(say.values), "".join(say("point")[0][:2])
    in_characters = f"(?<=[{numerals}])((?:[{point}]?[{numerals}])+|(?<=[{cues.ordinal_ends}].))"
    in_digits = (
        rf"(?<![{numerals}])(?:(?<![(（])|(?=[0+０＋]))(?:[{_OPENING}{_INNER}]+|(?<=[０-９])，(?=[０-９]{{3}}(?!\d)))*"
    )
    return re.compile(f"[{_OPENING}{numerals}](?:{in_characters}|{in_digits})")

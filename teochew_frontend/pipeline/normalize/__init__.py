"""Numbers, signs and abbreviations as the words that a speaker says.

It takes what `read_markup` gives, which is already clean. Each number and each letter becomes a pin with its reading;
units and currencies become pins without one, which the lexicon reads.

The `Normalizer` finds the runs of digits, letters and signs, and gathers the `cues` around each. Most runs are
`plain` numbers. On any other, `runs` tries the `forms` of `quantities`, `dates` and `codes`, which are loaded only
when a text needs them. All of them answer in the language's `vocabulary`, once for each run and set of cues.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from teochew_frontend.language import Language
from teochew_frontend.language.script import Script, is_han
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.normalize.cues import DASHES, LASTING, NO_ROLES, WORD, Cues, Roles, names_a_place
from teochew_frontend.pipeline.normalize.plain import SHORTEST_CODE, read_amount, read_integer
from teochew_frontend.pipeline.normalize.vocabulary import CIRCLES, OVALS, NumberVocabulary, Rewrite, Speech, narrow
from teochew_frontend.pipeline.passage import CLASSIFIER, Edit, Passage, Pin
from teochew_frontend.pipeline.text import SAY_AS

if TYPE_CHECKING:
    from teochew_frontend.pipeline.normalize.runs import RunReader

__all__ = ["Normalizer"]

LONGEST_REMEMBERED_RUN = 40
MOST_REMEMBERED_RUNS = 50_000

# The insides of character classes, for `re`: importing `regex` would take as long as all the rest of a first answer.
_OPENING = (
    r"\dA-Za-z#$(*+\-./<=>~¢-¥°-³µ¹º¼-¾À-ɏ˚μΩ฿‐-―′″⁰-₉₠-₿℃℉№\u2126⅐-↉−√∼≈≠≤-≧①-⒛⓪-⓿❶-➓⩽⩾〜㈠-㈩㉑-㉟㊀-㊉㊱-㊿㎀-㏟"
    "﹢-﹦﹩＃＄（＊＋－／＜-＞Ａ-Ｚａ-ｚ～￠￡￥￦"
)
_INNER = " -~\u00a0\u2009\u202f\u3000\u0300-\u036f·’‰‱⁄∶✕✖﹕﹪％）．：＠＾＿"
_DITTOS = "々〻"
_IN_CHARACTERS, _REPEATED = 1, 2
"""The groups of the pattern for runs."""

_MASK = "\ufffc"
_DIGITS = "0123456789０１２３４５６７８９"
_SLASHES = "/／"
_NUMBER: Roles = frozenset({"number"})
_PART_OF_ADDRESS: Roles = frozenset({"label", "either"})
_NO_UNIT: Roles = frozenset({"approximate", "word"})
_LEFT_BY: dict[str, Roles] = {"digit string": frozenset({"code"}), "year": frozenset({"era"})}
_LEFT_BY_ANY: Roles = frozenset({"code", "dated", "era"})
_LEFT_BY_CUE: Roles = frozenset({"currency", "subunit"})
_LOOK_FURTHER: Roles = frozenset({"connector", "either", "magnitude", "year"})
_skip_number = re.compile(r" ?\d[\d./]{0,11} ?").match

_Site = tuple[bool, Roles, str, str, Roles, bool]
"""All that a rewrite depends on: whether the run is in characters, then the arguments of `RunReader.read`."""


class Normalizer:
    """Spells out the numbers, signs and abbreviations of one language."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._say = language.part(NumberVocabulary)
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
        is_traditional = None
        cue_end = -1
        left = before = cue = after = NO_ROLES
        for found in self._runs.finditer(text, offset):
            start, end = found.span()
            run, kind = found[0], found.lastindex
            if edits and start < edits[-1][1]:
                start = edits[-1][1]  # a sum of money has taken in the first of these numerals
                run = text[start:end]
            if kind == _REPEATED:
                edits += _repeated(passage.text, start, end)
                continue
            if start == cue_end:
                before = _handed_on(before, left, cue, after) | self._cues.before(text, start)
            else:
                before = self._cues.before(text, start)
            length, cue = self._cues.after(text, end) if kind else self._cues.after_run(text, end, run)
            tail, after, cue_end = "", cue, end + length if length else -1
            if not cue.isdisjoint(_LOOK_FURTHER):
                tail, after, cue_end = self._further(text, end, cue_end, cue)
            if not (kind or _is_settled(run, after)):
                before, after = self._wider(text, start, end, before, after)
            site = kind == _IN_CHARACTERS, before, run, tail, after, spoken_digits
            rewrite = self._rewrites[site] if end - start <= LONGEST_REMEMBERED_RUN else self._rewrite(site)
            left = rewrite.leaves
            if rewrite.varies and is_traditional is None:
                is_traditional = self._script.is_traditional(passage.text)
            for first, last, simplified, traditional, note in rewrite.edits:
                edits.append((start + first, start + last, traditional if is_traditional else simplified, note))
        return passage.edited(edits)

    def _further(self, text: str, start: int, end: int, after: Roles) -> tuple[str, Roles, int]:
        """Look past the cue at `text[start:end]`. Gives the run's tail, its roles after, and where its cues end."""
        if "magnitude" in after:
            length, roles = self._cues.after(text, end)
            return text[start:end], after | (roles & {"currency", "yuan"}), end + length if "counter" in roles else end
        if number := _skip_number(text, end):
            roles = self._cues.after(text, number.end())[1]
            if "connector" in after:
                return "", roles or after, end  # 2至3个 and 1990、1991年 share one cue
            if "year" not in after:
                return "", _PART_OF_ADDRESS, end  # 2栋501
            if "month" in roles:
                return "", after | {"date"}, end
        return "", after, end

    def _wider(self, text: str, start: int, end: int, before: Roles, after: Roles) -> tuple[Roles, Roles]:
        """Add what the rest of the clause says about a run that its neighbours may not settle."""
        cues, run = self._cues, text[start:end].rstrip()
        if run[0] in DASHES:
            if cues.spans_range(text, start):
                before |= {"range"}
            elif text[start - 1 : start].isalpha():
                before |= {"joined"}
        elif run[0] in _SLASHES and cues.ends_rate(text, start):
            before |= {"rate"}
        if len(run) > 1 and run[-1] in DASHES and cues.spans_range(text, start + len(run) - 1):
            after |= {"range"}
        elif run[-1] in _SLASHES and after is WORD:
            after = cues.from_lexicon(text, end)[1]
        if any(map(str.isdecimal, run)):
            topics, ahead = cues.topics(text, start, end)
            return before | topics, after if "counter" in after or "label" in after else after | ahead
        return before, after

    def _rewrite(self, site: _Site) -> Rewrite:
        in_characters, before, run, tail, after, spoken_digits = site
        if in_characters:
            return self._say.read_numerals(run, names_a_place(before, after), after)
        number = narrow(run)
        if number.isdecimal():
            return _as_a_whole(run, *read_integer(self._say, number, before, after, spoken_digits))
        if amount := read_amount(self._say, number, after):
            return _as_a_whole(run, amount, "percentage" if len(amount) > 1 else "number")
        return self._reader.read(before, run, tail, after, spoken_digits)

    @cached_property
    def _reader(self) -> RunReader:
        from teochew_frontend.pipeline.normalize.runs import RunReader

        return self._language.part(RunReader)

    def _as_asked(self, passage: Passage, spoken_digits: bool) -> Passage:
        asked = [pin for pin in passage.pins if pin[2].reason == SAY_AS]
        if not asked:
            return passage
        rewrite = self._reader.read_as(passage.text, asked, spoken_digits)
        is_traditional = self._script.is_traditional(passage.text)
        edits = [
            (start, end, other if is_traditional else words, note) for start, end, words, other, note in rewrite.edits
        ]
        return passage.unpinned(lambda note: note.reason == SAY_AS).edited(edits)

    def _masked(self, text: str, pins: Iterable[Pin]) -> str:
        """Hide the pinned text that a form might take in. Other pinned characters still serve as cues."""
        characters = list(text)
        for start, end, note in pins:
            if not is_han(text[start:end]) or "magnitude" in self._cues.before(text, start + 1):
                characters[start:end] = _MASK * (end - start)
                if note.pos == CLASSIFIER:
                    characters[start] = self._language.part(_any_counter)
        return "".join(characters)


def _any_counter(language: Language) -> str:
    """A character to stand in for a classifier that is written in letters."""
    cues = language.rows("source/normalization/cues.tsv", "side", "word", "roles")
    return next((word for side, word, roles in cues if (side, len(word), roles) == ("after", 1, "counter")), _MASK)


def _as_a_whole(run: str, speech: Speech, way: str) -> Rewrite:
    rewrite = Rewrite()
    rewrite.add(0, len(run), speech, way)
    rewrite.leaves = _LEFT_BY.get(way, NO_ROLES)
    return rewrite


def _handed_on(before: Roles, left: Roles, cue: Roles, after: Roles) -> Roles:
    """What a run tells one that starts straight after its cue, as in 拨打110或119 and 1米75."""
    if "connector" in cue:
        return (before | left) & LASTING
    return (left & _LEFT_BY_ANY) | _NUMBER | (after & _LEFT_BY_CUE) if cue.isdisjoint(_NO_UNIT) else NO_ROLES


def _is_settled(run: str, after: Roles) -> bool:
    """Whether the words beside a run are all that its reading needs, so that its clause need not be searched."""
    if run.isdecimal():
        return len(run) < SHORTEST_CODE or "counter" in after or "label" in after
    return run.isalpha() or (("counter" in after or run[-1] in "%％") and run.rstrip("%％").strip(_DIGITS) in ".．·")


def _repeated(text: str, start: int, end: int) -> list[Edit]:
    """Ditto marks repeat as many characters as there are marks (欢喜々々), or else the one before them."""
    size = end - start
    earlier = text[max(start - size, 0) : start]
    if len(earlier) < size or not is_han(earlier):
        earlier = earlier[-1:] * size
    return [(start, end, earlier, None)] if is_han(earlier) else []


def _run_pattern(say: NumberVocabulary, cues: Cues) -> re.Pattern[str]:
    """A run of digits, letters and signs or, when a group matches, of numerals in characters or of ditto marks.

    A lone numeral counts only after a cue, as in 第一. The pattern opens with a single class of characters, which
    lets `re` skip plain text several times faster.
    """
    numerals, point = "".join(say.values) + CIRCLES, "".join(say("point")[0][:2])
    ovals = f"[{OVALS}]{{1,3}}(?=[{numerals}{say('year')[0].simplified}])"
    in_characters = f"(?<=[{numerals}])((?:[{point}]?[{numerals}]|{ovals})+|(?<=[{cues.ordinal_ends}].))"
    starts_well = r"(?:(?<![(（.])|(?<=[(（])(?=[0+０＋])|(?<=\.)(?=\d))"
    in_digits = rf"(?<![{numerals}]){starts_well}(?:[{_OPENING}{_INNER}]+|(?<=\d)，(?=\d{{3}}(?!\d)))*"
    return re.compile(f"[{_OPENING}{numerals}{_DITTOS}](?:{in_characters}|(?<=[{_DITTOS}])([{_DITTOS}]*)|{in_digits})")

"""The words around a number that tell how to read it. A cue has roles, such as `counter` or `ordinal`."""

from __future__ import annotations

import re
from functools import cached_property
from typing import Any

from teochew_frontend.language import Language
from teochew_frontend.language.lexicon import Lexicon
from teochew_frontend.language.script import Script
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.normalize.vocabulary import TABLES, NumberVocabulary, narrow

Roles = frozenset[str]
Cue = tuple[int, Roles]
"""A cue's length and its roles."""

ROLES = {
    "before": """
        amount money measured signed magnitude subunit  ordinal month  code dial version address figure key name  score
        era epoch bracket duration  dated time daypart lead  link word
    """,
    "after": """
        counter countable either label noun word of approximate connector  magnitude currency yuan per subunit signed
        temperature discount not-decimal score  year date event duration ago decade generation  calendar month day hour
        minute second occasion since period edge  code room grade type key stem
    """,
    "ahead": "code incident occasion",
    "clause": """
        about-date about-day about-time about-elapsed about-score about-pair about-dial about-physics about-weather word
    """,
}
"""The roles that a row of each side may have. `word` does nothing, and so hides a shorter cue: 所以 hides 以."""

NO_ROLES: Roles = frozenset()
WORD: Roles = frozenset({"word"})
LASTING: Roles = frozenset({"code", "dated", "dial", "epoch", "era", "month", "ordinal", "score"})
"""Roles that hold for every number of a list or a range: 第1-2章, 拨打110或119."""
DASHES = "-~‐‑‒–—―−〜∼﹣－～"

_NO_CUE: Cue = 0, NO_ROLES
_PLAIN_WORD: Cue = 0, WORD
_COUNTER: Roles = frozenset({"counter"})
_LABEL: Roles = frozenset({"label"})
_BY_PART_OF_SPEECH = dict.fromkeys(("n", "nr", "ns", "nz", "vn"), WORD | {"noun"}) | {"v": WORD | {"verb"}}
_DECISIVE: Roles = frozenset({"approximate", "connector", "counter", "label"})
_COUNTABLE: Roles = WORD | {"countable"}
_ACROSS_LINKS: Roles = frozenset({"amount", "code", "dated", "dial", "era", "score", "version"})
_MOST_LINKS = 3
_LONGEST_CUE = 6
_LONGEST_WORD = 3
_REACH = 16
"""How far into its clause a number looks for a topic."""
_CLAUSE_END = "[。！？；，!?;\n]"


def names_a_place(before: Roles, after: Roles) -> bool:
    """Whether a number is a place in an order, even before a counter: 第2日, 3月2日."""
    return "ordinal" in before or ("month" in before and "day" in after)


class Cues:
    """The cues of `cues.tsv`, which match in either script. On each side of a number the longest wins."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._say = language.part(NumberVocabulary)
        script = language.part(Script)
        self._fold, self._standard_form = script.fold, script.standard_forms.get
        self._tables = language.tables(TABLES + "cues.tsv")
        self._roles = Memo(self._roles_on)
        self.ordinal_ends = "".join(script.spellings(word[-1] for word in self._words("before", "ordinal", "month")))
        """The characters after which a lone numeral may be a place in an order."""
        self._in_lexicon = Memo(self._from_lexicon)

    def after(self, text: str, offset: int) -> Cue:
        """The longest cue that starts at the offset. Any other word has the role `word`, and no length."""
        node = self._following
        cue: Cue | None = None
        for character in text[offset : offset + _LONGEST_CUE]:
            if (node := node.get(self._standard_form(character, character))) is None:
                break
            cue = node.get("", cue)
        return cue or (_PLAIN_WORD if text[offset : offset + 1].isalpha() else _NO_CUE)

    def before(self, text: str, offset: int, links: int = _MOST_LINKS) -> Roles:
        """The roles of the longest cue that ends at the offset, or before spaces and links such as the 是 of 电话是."""
        node, start = self._preceding, offset
        cue: Cue | None = None
        while start and (node := node.get(self._standard_form(text[start - 1], text[start - 1]))):
            cue, start = node.get("", cue), start - 1
        if cue is None:
            is_spaced = links and offset and text[offset - 1].isspace()
            return self.before(text, offset - 1, links - 1) if is_spaced else NO_ROLES
        length, roles = cue
        if links and "link" in roles:
            return roles | (self.before(text, offset - length, links - 1) & _ACROSS_LINKS)
        return roles

    def after_run(self, text: str, offset: int, run: str) -> Cue:
        """Like `after`, but the lexicon has its say about the word after a number."""
        cue = self.after(text, offset)
        if cue is _PLAIN_WORD and run[-1].isdecimal():
            cue = self.from_lexicon(text, offset)
        elif cue[0] == 1 and len(run) > 2 and cue[1].isdisjoint(_DECISIVE):
            cue = 1, cue[1] | self.from_lexicon(text, offset)[1] - _COUNTER
        if run in self._say.counting_digits and "label" not in cue[1]:
            return self._after_one_or_two(text, offset, narrow(run), cue)
        return cue

    def from_lexicon(self, text: str, offset: int) -> Cue:
        """What the word at an offset is: a `counter`, a `noun`, a `verb`, something `countable`, or any `word`."""
        return self._in_lexicon[text[offset : offset + _LONGEST_WORD]]

    def _after_one_or_two(self, text: str, offset: int, digit: str, cue: Cue) -> Cue:
        """A word of the lexicon that starts with the numeral, and outreaches the cue, settles it: 2手车, 1线城市."""
        plain = self._say.cardinal(digit)[0]
        ahead = self._fold(text[offset : offset + _LONGEST_WORD])
        for length in range(len(ahead), cue[0], -1):
            if self._lexicon.line(word := plain.simplified + ahead[:length]):
                # The tone may be a spoken one, and a long word is a name however it is read: 2胡, 2锅头.
                is_name = length > 1 and self._lexicon.entries[word].pos in _BY_PART_OF_SPEECH and digit != "1"
                if is_name or self._lexicon.entries[word].reading.startswith(plain.pengim[:-1]):
                    return length, _LABEL
                return cue if cue[0] else (0, _COUNTER)
        return cue

    def topics(self, text: str, start: int, end: int) -> tuple[Roles, Roles]:
        """The roles of the topics anywhere in a run's clause, and of a word that comes shortly after the run."""
        earlier = self._clause_ends.split(text[max(start - _REACH, 0) : start])[-1]
        later = self._fold(self._clause_ends.split(text[end : end + _REACH], 1)[0])
        found = self._find_topics(f"{self._fold(earlier)} {later}")
        ahead = self._find_ahead(later)
        topics = NO_ROLES.union(*map(self._roles["clause"].__getitem__, found))
        return topics, self._roles["ahead"][ahead[1]] if ahead else NO_ROLES

    def spans_range(self, text: str, dash: int) -> bool:
        """Whether a dash stands between two points in time (周一-周五, 3月底-4月初), or two of one unit (三天-五天)."""
        earlier, later = self._fold(text[max(dash - _REACH, 0) : dash]), self._fold(text[dash + 1 : dash + _REACH])
        ends_point, starts_point, same_unit = self._range_patterns
        return bool(
            (ends_point.search(earlier) and starts_point.match(later)) or same_unit.search(f"{earlier}\0{later}")
        )

    def ends_rate(self, text: str, slash: int) -> bool:
        """Whether a slash follows an amount (3000多元/月), and does not part two of one unit (3人/4人)."""
        earlier, later = self._fold(text[max(slash - _REACH, 0) : slash]), self._fold(text[slash + 1 : slash + _REACH])
        amount = self._find_amount(earlier)
        if not amount or self._range_patterns[2].search(f"{earlier}\0{later}"):
            return False
        length, roles = self.after(earlier, amount.start(1))
        if amount[0][0].isdecimal():
            return "counter" in roles or roles == WORD
        return "counter" in roles and length == len(amount[1])

    def _roles_on(self, side: str) -> dict[str, Roles]:
        """The roles of each folded word of one side. A language's own add to the common ones."""
        known: dict[str, Roles] = {}
        shared = Memo[str, Roles](lambda names: frozenset(names.split()))
        for table in self._tables:
            words, roles = table.columns("word", "roles", starting_with=side + "\t")
            for word, names in zip(self._fold("\n".join(words)).splitlines(), roles, strict=True):
                known[word] = known[word] | shared[names] if word in known else shared[names]
        return known

    def _from_lexicon(self, ahead: str) -> Cue:
        entries, folded = self._lexicon.entries, self._fold(ahead)
        word = next(filter(self._lexicon.line, (folded[:length] for length in range(len(folded), 1, -1))), "")
        character, pos = entries[ahead[0]], entries[word].pos
        if "q" in (pos, character.pos):
            return len(word) if pos == "q" else 1, _COUNTER
        if word:
            return 0, _BY_PART_OF_SPEECH.get(pos, WORD)
        # Any noun of one character can measure things: 两锅, 两车.
        return 0, _COUNTABLE if character.pos == "n" else _BY_PART_OF_SPEECH["v"] if character.pos == "v" else WORD

    def _words(self, side: str, *roles: str) -> list[str]:
        return [word for word, own in self._roles[side].items() if not (roles and own.isdisjoint(roles))]

    def _any_of(self, side: str, *roles: str) -> str:
        words = sorted(self._words(side, *roles), key=len, reverse=True)
        return f"(?:{'|'.join(map(re.escape, words)) or '(?!)'})"

    @cached_property
    def _lexicon(self) -> Lexicon:
        return self._language.part(Lexicon)

    @cached_property
    def _following(self) -> Any:
        return _trie(self._roles["after"], 1)

    @cached_property
    def _preceding(self) -> Any:
        return _trie(self._roles["before"], -1)

    @cached_property
    def _clause_ends(self) -> re.Pattern[str]:
        return re.compile(_CLAUSE_END)

    @cached_property
    def _find_topics(self) -> Any:
        return re.compile(self._any_of("clause")).findall

    @cached_property
    def _find_ahead(self) -> Any:
        return re.compile(rf"[^\W\d]{{0,4}}?({self._any_of('ahead')})").match

    @cached_property
    def _find_amount(self) -> Any:
        return re.compile(rf"(?:\d|[{''.join(self._say.values)}]) ?([^\W\d]{{1,5}})(?:/[^\W\d]{{1,3}})? ?$").search

    @cached_property
    def _range_patterns(self) -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
        """What ends with a point in time, what starts with one, and one unit on both sides of a null character."""
        numeral = f"[{''.join(self._say.values)}]"
        number = rf"(?:\d|{numeral})"
        time, lead = self._any_of("before", "time", "daypart"), self._any_of("before", "lead", "ordinal", "epoch")
        unit, edge = self._any_of("after", "period"), self._any_of("after", "edge")
        aside = r"(?: ?[(（][^()（）]{1,8}[)）])? ?"
        ends = rf"(?:{number}{unit}{edge}{{0,2}}|{lead}{number}+|{time}|\d\d){aside}$"
        starts = rf" ?(?:{time}|{lead}{{1,2}}{number}|{numeral}+{unit}|\d)"
        same = rf"{number}([^\W\d]{{1,4}}){aside}\0 ?{lead}?{number}[\d.]*{numeral}*\1|{numeral}\0{numeral}"
        return re.compile(ends), re.compile(starts), re.compile(same)


def _trie(cues: dict[str, Roles], direction: int) -> dict[str, Any]:
    """Nested by character, from the one that touches the number. The key of a cue itself is empty."""
    root: dict[str, Any] = {}
    for word, roles in cues.items():
        node = root
        for character in word[::direction]:
            node = node.setdefault(character, {})
        node[""] = len(word), roles
    return root

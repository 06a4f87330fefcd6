"""What subtitles, transcribers, recognizers and spreadsheets put in a text, but nobody says."""

import re
from typing import NamedTuple

from teochew_frontend.language import Language
from teochew_frontend.language.script import Script

BRACKETS = ("report", "spoken", "silent")
"""What to make of a short aside in brackets."""
TAGS = "source/corpus/tags.tsv"
LONGEST_ASIDE = 20

_NOTHING = "\N{ZERO WIDTH SPACE}"
_OPENING, _CLOSING = r"(（\[［【〔〖〈﹙﹝{｛<＜", r")）\]］】〕〗〉﹚﹞}｝"
_find_opening = re.compile(rf"[{_OPENING}\\]").search
_CANDIDATE = re.compile(
    r"(?P<tag><(?P<element>/?[A-Za-z][A-Za-z0-9_.:-]*)(?:[ /][^<>]*)?>"  # <i>, <unk>
    r"|<\|[^<>|]*\|>"  # <|zh|>
    r"|\{\\[^{}]*\}|\\N"  # {\an8}, and the line break of the same subtitles
    r"|[\[［](?:[A-Za-z][A-Za-z0-9_ /:-]*|[*+])[\]］]"  # [SPK], [*]
    r"|[\[<]\d+:\d\d[\d:.,]*(?: *-+> *[\d:.,]+)?[\]>])"  # [00:12.34]
    r"|[<＜] ?(?P<angled>[^\W\d]{1,8}) ?[>＞]"  # but not 1<x, y>2
    rf"|(?![<＜])[{_OPENING}](?P<aside>[^{_OPENING}{_CLOSING}]{{1,{LONGEST_ASIDE}}})(?:[{_CLOSING}]|$)"
)


class SpokenText(NamedTuple):
    """A text with what is not spoken blanked out, so that offsets into it still hold."""

    text: str
    tags: list[str]
    asides: list[str]
    """Short bracketed text that may or may not be spoken."""


class Tags:
    """Finds tags and asides. SSML stays.

    >>> from teochew_frontend.language import load_language
    >>> speech = load_language().part(Tags).speech("[笑]<i>好</i>（拍手）", "report")
    >>> len(speech.text), speech.tags, speech.asides
    (15, ['[笑]', '<i>', '</i>'], ['（拍手）'])
    """

    def __init__(self, language: Language) -> None:
        rows = list(language.rows(TAGS, "kind", "text"))
        self._events = {text for kind, text in rows if kind == "event"}
        self._missing = {text.casefold() for kind, text in rows if kind == "missing"}
        self._script = language.part(Script)

    def may_have(self, text: str) -> bool:
        """A quick test that most texts fail."""
        return text.isascii() or _find_opening(text) is not None

    def spoken(self, text: str, brackets: str) -> str:
        """The text alone of `speech`, without its blanks."""
        return self.speech(text, brackets).text.replace(_NOTHING, "") if self.may_have(text) else text

    def speech(self, text: str, brackets: str) -> SpokenText:
        """What is spoken of a text, given one of the `BRACKETS`."""
        if text.strip().casefold() in self._missing:
            return SpokenText("", [text.strip()], [])
        tags: list[str] = []
        asides: list[str] = []
        in_ssml = False

        def spoken(match: re.Match[str]) -> str:
            nonlocal in_ssml
            element, words = match["element"], match["angled"] or match["aside"] or ""
            if element in ("speak", "/speak"):
                in_ssml = element == "speak" and not match[0].endswith("/>")
                return match[0]
            is_tag = match["tag"] or (match[0][0] not in "(（" and self._script.fold(words.strip()) in self._events)
            if (element and in_ssml) or (brackets == "spoken" and not is_tag):
                return match[0]
            (tags if is_tag else asides).append(match[0])
            # A space would split a word of characters, but two numbers or Latin words must not run together.
            follows = text[match.end() : match.end() + 1]
            return (" " if follows.isascii() and follows.isalnum() else "").ljust(len(match[0]), _NOTHING)

        return SpokenText(_CANDIDATE.sub(spoken, text), tags, asides)

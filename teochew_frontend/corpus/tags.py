"""What subtitles, transcribers and spreadsheets put in a text, but nobody says."""

import re
from functools import cache

from teochew_frontend import bundled
from teochew_frontend.corpus.wording import some_of
from teochew_frontend.lexicon.script import fold

_find_opening = re.compile(r"[<{\\\[［【]").search
_CANDIDATE = re.compile(
    r"<(?P<element>/?[A-Za-z][A-Za-z0-9_.-]*)(?:[ /][^<>]*)?>"  # <i>, <unk>
    r"|\{\\[^{}]*\}|\\N"  # {\an8}, and the line break of the same subtitles
    r"|[\[［](?:[A-Za-z][A-Za-z0-9_ /:-]*|[*+])[\]］]"  # [SPK], [*]
    r"|[\[［【<] ?(?P<word>\w{1,8}) ?[\]］】>]"  # [笑], if the word names an event
)


def without_tags(text: str) -> tuple[str, list[str]]:
    """The text that is spoken, and the tags that were in it. SSML stays.

    >>> without_tags("[笑]<i>好</i>[食茶]")
    ('好[食茶]', ['[笑]', '<i>', '</i>'])
    """
    if text.isascii() and text.strip().casefold() in _listed("missing"):
        return "", [text.strip()]
    if not _find_opening(text):
        return text, []
    tags: list[str] = []
    in_ssml = False

    def spoken(match: re.Match[str]) -> str:
        nonlocal in_ssml
        element, word = match["element"], match["word"]
        if element in ("speak", "/speak"):
            in_ssml = element == "speak" and not match[0].endswith("/>")
            return match[0]
        if (element and in_ssml) or (word and fold(word) not in _listed("event")):
            return match[0]
        tags.append(match[0])
        # A space would split a word of characters, but two numbers or Latin words must not run together.
        return " " if text[match.end() : match.end() + 1].encode(errors="ignore").isalnum() else ""

    return _CANDIDATE.sub(spoken, text), tags


def tag_problem(tags: list[str]) -> str:
    """Why a text with these tags is not fit for training, if it has any."""
    return f"not speech: {some_of([*dict.fromkeys(map(repr, tags))])}" if tags else ""


@cache
def _listed(kind: str) -> frozenset[str]:
    return frozenset(text.casefold() for each, text in bundled.rows("corpus/tags.tsv", "kind", "text") if each == kind)

"""Cuts a stream of text at its sentence ends, and finds what in it is not speech.

Markdown is matched here and not parsed, because a parser wants the whole document and gives no offsets within a line.
"""

from collections.abc import Iterable, Iterator
from html import unescape
from typing import NamedTuple

import regex

from teochew_frontend.language import Language
from teochew_frontend.language.conditions import Conditions
from teochew_frontend.language.script import HAN

CELL_END = "，"
LONGEST_PENDING = 2500
LONG_WAIT = 2000
"""Past this many characters with no sentence end, the text is searched less often, so that time stays linear."""

_LINE_BREAKS = r"\n\r\v\f\x85\u2028\u2029"
_LINE_START = rf"(?<=[{_LINE_BREAKS}])"
_URL_PARENS = r"\([A-Za-z0-9_%,.-]{1,100}+\)"
_IN_URL = rf"(?:[A-Za-z0-9_\-.~:/?#@!$&+,;=%]|{_URL_PARENS})*(?:[A-Za-z0-9_/=#&%]|{_URL_PARENS})"
_NAME = r"[A-Za-z0-9_-]"
_BLOCK_TAGS = "blockquote|br|dd|div|dt|h[1-6]|hr|li|ol|p|pre|table|td|th|tr|ul"
_IN_TAG = rf"""(?:\s(?:[^<>"'{HAN[1:-1]}]|"[^"<>]*"|'[^'<>]*'){{0,500}}+)?"""
_IN_LINK = r"(?:[^()\n]|\([^()\n]{0,200}+(?:\)|\Z)){0,2000}+"
_TOP_DOMAIN = "(?i:com|net|org|edu|gov|cn|hk|tw|sg|io)(?![A-Za-z0-9@_-]|\\.[A-Za-z])"
_IN_FACE = rf"[^()（）A-Za-z\d{HAN[1:-1]}{_LINE_BREAKS}]"
_SPEAK = r"<speak(?![\w:.-])"

# The group that matches says what takes its place: a sentence's end, a group's end, nothing, a pause or a character.
_NOT_SPEECH = rf"""
    (?P<block>
        {_LINE_START}[ ]{{0,8}}(?P<fence>`{{3,}}+|~{{3,}}+)[^`\n]*\n(?s:.*?)(?:(?<=\n)[ ]*(?P=fence)[`~]*|\Z)
      | {_LINE_START}[ ]{{0,8}}\$\$(?=[ ]*+[\\A-Za-z\r\n])(?s:.*?)(?:\$\$|\Z)
      | <(?P<hidden>(?i:pre|think)){_IN_TAG}>(?s:.*?)(?:</(?i:(?P=hidden))>|\Z)
      | {_LINE_START}[ ]*+(?:[-=*_|:][ ]*+){{3,}}+(?=[{_LINE_BREAKS}]|\Z)
      | {_LINE_START}\[[^\]\n]{{1,60}}\]:[ ]*(?:https?:|/|<)[^\n]*
      | </?(?i:{_BLOCK_TAGS}){_IN_TAG}/?>
    )
  | (?P<gap>
        <!--(?s:.*?)(?:-->|\Z)
      | <(?P<code>(?i:script|style)){_IN_TAG}>(?s:.*?)(?:</(?i:(?P=code))>|\Z)
      | !\[[^\[\]\n]{{0,200}}\]\([^()\n]{{0,2000}}\)
      | <?(?<![A-Za-z])(?i:https?://|ftp://|www\.){_IN_URL}>?
      | (?<!{_NAME}|[.@])[A-Za-z]{_NAME}{{0,62}}+\.(?:{_NAME}{{1,63}}+\.){{0,3}}[a-z]{{2,6}}/(?:{_IN_URL})?
      | (?<!{_NAME}|[.@])(?:{_NAME}{{1,63}}+\.){{1,4}}{_TOP_DOMAIN}(?:[/:]{_IN_URL})?
      | {_LINE_START}\[\^\w{{1,20}}\]:
      | \[(?:(?:{HAN}{{1,4}}|[A-Za-z]{{1,12}})(?!\]\[\d{{1,3}}\])|\^?\d{{1,3}}|[ ])\](?!\()
      | (?<![A-Za-z0-9]):[a-z][a-z_]{{2,30}}:(?![A-Za-z0-9/])
      | [(（](?={_IN_FACE}*?\p{{Symbol}}){_IN_FACE}{{3,12}}+[)）]
      | {_LINE_START}[ ]*+\| | (?<=[ ])\|(?=[ ]*+(?:[{_LINE_BREAKS}]|\Z))
      | (?<![A-Za-z0-9])HANDLE[@＠]
        (?:[A-Za-z0-9_]{{1,30}}(?![A-Za-z0-9]|\.[A-Za-z])|[\w-]{{1,16}}(?=[\s:：]|\Z)|(?={HAN}))
        (?:[:：](?<={_LINE_START}[@＠][\w-]++.))?
      | {_LINE_START}[ \t]*+(?:\#{{1,6}}[ ]|>++|[-*+•][ \t]|\d{{1,3}}[.)](?=[ \t]|{HAN}))(?:[ \t]*+(?:>++|[-*+][ ]))*
      | (?:\p{{Extended_Pictographic}}|\p{{Regional_Indicator}})
        (?:[\p{{Extended_Pictographic}}\p{{Emoji_Modifier}}\p{{Regional_Indicator}}\p{{Default_Ignorable_Code_Point}}])*
    )
  | (?P<styling>
        </?[A-Za-z][A-Za-z0-9:-]{{0,30}}{_IN_TAG}/?> | <[!?][A-Za-z][^<>]{{0,200}}>
      | \]\({_IN_LINK}\) | \[(?=[^\[\]\n]{{1,200}}\]\()
      | (?<!\d[ ]?)\*++ | \*++(?![ ]?\d) | \*\*++ | ~~++ | `++
      | (?<![A-Za-z0-9])_++ | _++(?![A-Za-z0-9]) | \\(?=[!-/:-@\[-`{{-~])
    )
  | (?P<item>(?:(?<=[。！？；：;])|(?<=[^\x00-\x7f])[ ]{{1,4}}+)[1-9]\d?\.(?=[ ]?{HAN}))
  | (?P<cell>(?<=[ ])\|(?=[ ])CELL)
  | (?P<entity>&(?:[A-Za-z]{{2,8}}|\#\d{{1,7}}|\#[xX][0-9A-Fa-f]{{1,6}});)
"""
_SENTENCE_END = rf"""
  | (?P<end>
        (?:[。！？!?｡．](?<!\d．(?=\d))|\.(?!(?<=(?<![A-Za-z])(?:[A-Za-z]|ABBREVIATIONS)\.)|[A-Za-z0-9]))
        [。！？!?.…\p{{Close_Punctuation}}\p{{Final_Punctuation}}]*+(?:["'](?=[\s\p{{Punctuation}}]|\Z))?
    )
  | (?P<quote>(?<=[。！？!?.…])")
  | (?P<line>[{_LINE_BREAKS}])
"""
_INNER_DOT = r"""
    \.(?: (?<=(?:(?<![A-Za-z])(?:ABBREVIATIONS)|\.[A-Za-z])\.)(?=\W*+\w)
        | (?<=(?<![A-Za-z])[A-Z]\.)(?=[ ][A-Z]) | (?<=[A-Za-z]\.)(?=[A-Za-z]) )
"""
"""The dots of Dr. Li, U.S., J. Li and report.pdf, which are no pauses."""
_PENDING = rf"""
    <(?:[A-Za-z/!?][^<>]{{0,2000}}+)?\Z | !?\[[^\[\]\n]{{0,200}}+(?:\](?:\({_IN_LINK})?)?\Z | \]\({_IN_LINK}\Z
  | (?<![!-~])[!-~]++\Z | [@＠][\w-]{{0,30}}+\Z | \|[ ]++\Z | \d\.[ ]\Z | [(（]{_IN_FACE}{{0,12}}+\Z
  | {_LINE_START}(?:[ \t\-=*_|:]*+|[ ]*+(?:```|~~~|\$\$|\[[^\]\n]{{1,60}}+\]:)[^\n]*+)\Z
"""
"""What may yet turn out to start something that is not speech."""

_CANDIDATE = regex.compile(
    rf"[!\"&(*.:<?@\[-`|~。！？（＠｡．{_LINE_BREAKS}\p{{Extended_Pictographic}}\p{{Regional_Indicator}}]"
    rf"|[A-Za-z0-9](?<![A-Za-z].)(?={_NAME}{{0,63}}+[.:])|(?<=[{_LINE_BREAKS}])[ -@|~\t•]|[ ](?=[ ]{{0,3}}\d\d?\.)"
)
"""Where any of that can start. Searching for these is much faster than searching for the whole pattern."""
_OPENS = regex.compile(r"<(?!br|/|!)|[&@＠A-Za-z0-9]|\[[^\[\]\n]{1,200}\]\(")
"""What belongs to the text after it."""
_INSTEAD: dict[str | None, str] = {"styling": "", "cell": CELL_END}


class Silence(NamedTuple):
    """Text that is not speech, by its place in a piece, and what is read in its stead."""

    start: int
    end: int
    instead: str


class Piece(NamedTuple):
    """A sentence, or a line that has none. Joined, a text's pieces give the text."""

    start: int
    text: str
    silences: list[Silence]


class Cutter:
    """Gives the same pieces however a text is divided into chunks."""

    def __init__(self, language: Language, markup: bool, islands: bool) -> None:
        """With `markup`, an inline reading is no handle and a bar no table's. With `islands`, `<speak>` stays whole."""
        abbreviations = "|".join(map(regex.escape, language.part(Conditions).members("abbreviation-with-stop")))
        island = rf"(?P<island>(?:<\?xml[^<>]*>\s*)?{_SPEAK}(?s:.*?)(?:</speak\s*>|\Z)) |" if islands else ""
        pattern = (island + _NOT_SPEECH + _SENTENCE_END).replace("ABBREVIATIONS", abbreviations)
        pattern = pattern.replace("CELL", "(?!)" if markup else "")
        inline = rf"(?!(?<={HAN})[@＠]\p{{Latin}}{{1,8}}\d)" if markup else ""
        self._match = regex.compile(pattern.replace("HANDLE", inline), regex.VERBOSE).match
        self.inner_dots = regex.compile(_INNER_DOT.replace("ABBREVIATIONS", abbreviations), regex.VERBOSE).finditer
        self._find_end = regex.compile(rf"[。！？!?｡．.>{_LINE_BREAKS}]").search
        self._find_pending = regex.compile(_PENDING, regex.VERBOSE).search

    def pieces(self, chunks: Iterable[str]) -> Iterator[Piece]:
        """Each piece, as soon as no more text can change it."""
        # The text is held with the character before it, which tells whether a line starts.
        held, offset, size, searched, has_end, quotes = ["\n"], -1, 0, 0, False, 0
        for chunk in chunks:
            if not isinstance(chunk, str):
                raise TypeError(f"the text must be a str or an iterable of them, not of {type(chunk).__name__}")
            held.append(chunk)
            size += len(chunk)
            has_end = has_end or self._find_end(chunk) is not None
            if not has_end or (size > LONG_WAIT and size - searched < searched // 8):
                continue
            text, done = "".join(held), 1
            for piece in self._cut(text, offset, quotes, is_whole=False):
                done, quotes = done + len(piece.text), _quotes_on_line(quotes, piece.text)
                yield piece
            held, offset, size = [text[done - 1 :]], offset + done - 1, len(text) - done
            searched, has_end = size, self._find_end(text, done) is not None
        yield from self._cut("".join(held), offset, quotes, is_whole=True)

    def whole_pieces(self, text: str) -> Iterator[Piece]:
        """The pieces of a text that is all there."""
        return self._cut("\n" + text, -1, 0, is_whole=True)

    def _cut(self, text: str, offset: int, quotes: int, is_whole: bool) -> Iterator[Piece]:
        """The pieces of `text[1:]`. Unless it is whole, they stop where more text could change them.

        `quotes` counts the straight quotes before it on its line.
        """
        pending = None if is_whole else self._find_pending(text, max(len(text) - LONGEST_PENDING, 1))
        settled = len(text) + 1 if is_whole else pending.start() if pending else len(text)
        start, end = 1, 0
        silences: list[Silence] = []
        for found in self._matches(text):
            at, stop, kind = found.start(), found.end(), found.lastgroup
            # Marks and emoji that directly follow a sentence's end are still its own.
            cuts = [end] if end and end < settled and (at > end or _opens(found, text[start:end], quotes)) else []
            if kind == "item" and max(start, end) < at < settled:
                cuts.append(at)
            for cut in cuts:
                yield Piece(offset + start, text[start:cut], silences)
                start, end, silences, quotes = cut, 0, [], _quotes_on_line(quotes, text[start:cut])
            if at >= settled or (stop == len(text) and kind != "line" and not is_whole):
                return
            if kind not in ("end", "line", "island", "quote"):
                instead = unescape(found[0]) if kind == "entity" else _INSTEAD.get(kind, "|")
                silences.append(Silence(at - start, stop - start, instead))
            end = stop if end or kind in ("end", "block") else 0
            if kind == "line":
                yield Piece(offset + start, text[start:stop], silences)
                start, end, silences, quotes = stop, 0, [], 0
        if end and end < settled:
            yield Piece(offset + start, text[start:end], silences)
            start, silences = end, []
        if is_whole and start < len(text):
            yield Piece(offset + start, text[start:], silences)

    def _matches(self, text: str) -> Iterator[regex.Match[str]]:
        at = 1
        while candidate := _CANDIDATE.search(text, at):
            found = self._match(text, candidate.start())
            at = (found or candidate).end()
            if found:
                yield found


def _quotes_on_line(earlier: int, piece: str) -> int:
    return earlier + piece.count('"') if piece.splitlines() == [piece] else 0


def _opens(found: regex.Match[str], sentence: str, quotes: int) -> bool:
    """Whether what directly follows a sentence belongs to the next one, as emphasis does that closes nothing."""
    if found.lastgroup == "quote":
        return (quotes + sentence.count('"')) % 2 == 0
    if found.lastgroup == "styling" and found[0][0] in "*_~`":
        return sentence.count(found[0]) % 2 == 0
    return found.lastgroup == "item" or _OPENS.match(found.string, found.start()) is not None

"""Islands of SSML in plain text: `<speak>`, with `<phoneme>`, `<say-as>`, `<sub>` and `<break>` inside."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.parsers import expat

from teochew_frontend.errors import MarkupError, TeochewError, check_option
from teochew_frontend.lexicon.script import is_han
from teochew_frontend.phonology import parse_reading
from teochew_frontend.pipeline.passage import Edit, Note, Passage
from teochew_frontend.pipeline.text import SAY_AS
from teochew_frontend.pipeline.text.faults import fault

ELEMENTS = ("break", "phoneme", "say-as", "sub")
INTERPRETATIONS = (
    *("address", "cardinal", "characters", "currency", "date", "digits", "name"),
    *("number", "ordinal", "spell-out", "telephone", "time", "verbatim"),
)
BREAK_MARKS = {"none": "", "x-weak": "，", "weak": "，", "medium": "，", "strong": "，", "x-strong": "。"}

_OPENING = re.compile(r"(?:<\?xml\s[^<>]*>\s*)?<speak(?![\w:.-])(?P<empty>[^<>]*/>)?|(?P<stray></speak\s*>)")
_CLOSING = re.compile(r"</speak\s*>")
_DECLARATION = re.compile("<!(?:DOCTYPE|ENTITY)", re.IGNORECASE)
_DURATION = re.compile(r"(\d+(?:\.\d+)?) ?(?:ms|s)?")


class _Event(NamedTuple):
    """A piece of XML, which runs up to the next one."""

    offset: int
    kind: str
    value: str
    attributes: dict[str, str]


class _Element(NamedTuple):
    """An opening tag, and where its content lies once all tags are gone."""

    tag: _Event
    start: int
    end: int


def read_ssml(passage: Passage) -> Passage:
    """Remove the tags of each island, then do what they ask."""
    stripper = _TagStripper(passage)
    for start, end in _islands(passage):
        events = _events(passage, start, end)
        for event, stop in zip(events, [*(event.offset for event in events[1:]), end], strict=True):
            stripper.take(event, stop)
    plain = passage.edited(stripper.edits)
    edits: list[Edit] = []
    for element in stripper.elements:
        try:
            edits += _edits_for(element, plain.text[element.start : element.end])
        except TeochewError as error:
            raise fault(passage, element.tag.offset, str(error)) from None
    return plain.edited(edits)


def _islands(passage: Passage) -> Iterator[tuple[int, int]]:
    text, end = passage.text, 0
    if "<speak" in text and (declaration := _DECLARATION.search(text)):
        raise fault(passage, declaration.start(), "document type and entity declarations are refused")
    while opening := _OPENING.search(text, end):
        if opening["stray"]:
            raise fault(passage, opening.start(), "</speak> closes nothing")
        closing = opening if opening["empty"] else _CLOSING.search(text, opening.end())
        if not closing:
            raise fault(passage, opening.start(), "<speak> is never closed")
        end = closing.end()
        yield opening.start(), end


def _events(passage: Passage, start: int, end: int) -> list[_Event]:
    xml = passage.text[start:end].encode(errors="surrogatepass")
    parser = expat.ParserCreate("utf-8")
    events: list[_Event] = []
    bytes_done, offset = 0, start

    def offset_of(byte: int) -> int:
        nonlocal bytes_done, offset
        offset += len(xml[bytes_done:byte].decode(errors="ignore"))
        bytes_done = byte
        return offset

    def add(kind: str, value: str, attributes: dict[str, str]) -> None:
        events.append(_Event(offset_of(parser.CurrentByteIndex), kind, value, attributes))

    parser.StartElementHandler = lambda name, attributes: add("open", name, attributes)
    parser.EndElementHandler = lambda name: add("close", name, {})
    parser.CharacterDataHandler = lambda text: add("text", text, {})
    parser.DefaultHandlerExpand = lambda _: add("text", "", {})  # comments and the like
    try:
        parser.Parse(xml, True)
    except expat.ExpatError as error:
        raise fault(passage, offset_of(parser.ErrorByteIndex), expat.errors.messages[error.code]) from None
    return events


class _TagStripper:
    """Gathers the edits that leave only text and pauses, and the elements that say how to read that text."""

    def __init__(self, passage: Passage) -> None:
        self.edits: list[Edit] = []
        self.elements: list[_Element] = []
        self._passage = passage
        self._open: list[_Element] = []
        self._shift = 0

    def take(self, event: _Event, stop: int) -> None:
        here = event.offset + self._shift
        text = ""
        if event.kind == "text":
            text = event.value
        elif event.kind == "open":
            try:
                text = self._opened(event)
            except TeochewError as error:
                raise fault(self._passage, event.offset, str(error)) from None
            self._open.append(_Element(event, here, here))
        elif (element := self._open.pop()).tag.value not in ("speak", "break"):
            self.elements.append(element._replace(end=here))
        self.edits.append((event.offset, stop, text, None))
        self._shift += len(text) - (stop - event.offset)

    def _opened(self, tag: _Event) -> str:
        """Check that a tag may stand here, and give the text that takes its place."""
        if len(self._open) > 1:
            raise MarkupError(f"<{self._open[-1].tag.value}> holds only text, not <{tag.value}>")
        if self._open:
            check_option("element", tag.value, ELEMENTS)
        return _break_mark(tag) if tag.value == "break" else ""


def _break_mark(tag: _Event) -> str:
    strength = tag.attributes.get("strength", "medium")
    check_option("strength", strength, BREAK_MARKS)
    if "time" not in tag.attributes:
        return BREAK_MARKS[strength]
    if not (duration := _DURATION.fullmatch(tag.attributes["time"])):
        raise MarkupError(f"the time of a <break> is like 300ms or 1.5s, not {tag.attributes['time']!r}")
    return BREAK_MARKS[strength] if float(duration[1]) else ""


def _edits_for(element: _Element, content: str) -> list[Edit]:
    tag, start, end = element
    if not content.strip():
        raise MarkupError(f"<{tag.value}> holds no text")
    if tag.value == "sub":
        return [(start, end, _required(tag, "alias"), None)]
    if tag.value == "say-as":
        interpretation = _required(tag, "interpret-as")
        check_option("interpret-as", interpretation, INTERPRETATIONS)
        return [(start, end, content, Note(reason=SAY_AS, detail=interpretation))]
    check_option("alphabet", tag.attributes.get("alphabet", "pengim"), ["pengim"])
    return _pinned(content, start, [str(syllable) for syllable in parse_reading(_required(tag, "ph"))])


def _pinned(content: str, start: int, syllables: list[str]) -> list[Edit]:
    """Han characters take a syllable each. Text with letters, digits or signs takes any number."""
    spoken = [(offset, character) for offset, character in enumerate(content, start) if character.isalnum()]
    is_all_han = is_han("".join(character for _, character in spoken))
    if not syllables or (is_all_han and len(syllables) != len(spoken)):
        raise MarkupError(f"ph has {len(syllables)} syllable(s) for the {len(spoken)} character(s) of {content!r}")
    if is_all_han and len(spoken) < len(content):
        pairs = zip(spoken, syllables, strict=True)
        return [(offset, offset + 1, character, Note(syllable, "inline")) for (offset, character), syllable in pairs]
    return [(start, start + len(content), content, Note(" ".join(syllables), "inline"))]


def _required(tag: _Event, attribute: str) -> str:
    if attribute not in tag.attributes:
        raise MarkupError(f"<{tag.value}> needs the attribute {attribute}")
    return tag.attributes[attribute]

"""Islands of SSML in plain text: `<speak>`, with `<phoneme>`, `<say-as>`, `<sub>` and `<break>` inside."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.parsers import expat

from teochew_frontend.errors import MarkupError, TeochewError, check_option
from teochew_frontend.language import Language
from teochew_frontend.language.script import is_han
from teochew_frontend.phonology import STORED, Phonology
from teochew_frontend.pipeline.passage import TYPED, Edit, Note, Passage
from teochew_frontend.pipeline.text import BREAK, SAY_AS

TEXT_ELEMENTS = ("phoneme", "say-as", "sub")
"""These say how to read their text, and hold nothing else."""
SENTENCE_ELEMENTS = ("p", "s")
UNSPOKEN_ELEMENTS = ("desc", "lexicon", "meta", "metadata")
ELEMENTS = (
    *("audio", "break", "emphasis", "lang", "lookup", "mark", "prosody", "token", "voice", "w"),
    *TEXT_ELEMENTS,
    *SENTENCE_ELEMENTS,
    *UNSPOKEN_ELEMENTS,
)
MOST_DEPTH = 50
BREAK_MARKS = {"none": "", "x-weak": "，", "weak": "，", "medium": "，", "strong": "，", "x-strong": "。"}

_OPENING = re.compile(r"(?:<\?xml\s[^<>]*>\s*)?<speak(?![\w:.-])(?P<empty>[^<>]*/>)?|(?P<stray></speak\s*>)")
_CLOSING = re.compile(r"</speak\s*>")
_DECLARATION = re.compile("<!(?:DOCTYPE|ENTITY)", re.IGNORECASE)
_DURATION = re.compile(r"\+?(\d{1,9}(?:\.\d*)?|\.\d+) ?(ms|s)?")
_ENDS_A_SENTENCE = re.compile(r"[。！？.!?]\W{0,8}$")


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


def read_ssml(passage: Passage, language: Language) -> Passage:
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
            edits += _edits_for(element, plain.text[element.start : element.end], language.part(Phonology))
        except TeochewError as error:
            raise passage.fault(element.tag.offset, str(error)) from None
    return plain.edited(edits)


def _islands(passage: Passage) -> Iterator[tuple[int, int]]:
    text, end = passage.text, 0
    if "<speak" in text and (declaration := _DECLARATION.search(text)):
        raise passage.fault(declaration.start(), "document type and entity declarations are refused")
    while opening := _OPENING.search(text, end):
        if opening["stray"]:
            raise passage.fault(opening.start(), "</speak> closes nothing")
        closing = opening if opening["empty"] else _CLOSING.search(text, opening.end())
        if not closing:
            raise passage.fault(opening.start(), "<speak> is never closed")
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
        raise passage.fault(offset_of(parser.ErrorByteIndex), expat.errors.messages[error.code]) from None
    return events


class _TagStripper:
    """Gathers the edits that leave only text and pauses, and the elements that say how to read that text."""

    def __init__(self, passage: Passage) -> None:
        self.edits: list[Edit] = []
        self.elements: list[_Element] = []
        self._passage = passage
        self._open: list[_Element] = []
        self._shift = 0
        self._is_mid_sentence = False

    def take(self, event: _Event, stop: int) -> None:
        here = event.offset + self._shift
        text, note = "", None
        is_spoken = not any(element.tag.value in UNSPOKEN_ELEMENTS for element in self._open)
        if event.kind == "text":
            # In XML a line break is only white space.
            text = event.value.replace("\n", " ") if is_spoken else ""
        elif event.kind == "open":
            try:
                text, note = self._opened(event) if is_spoken else ("", None)
            except TeochewError as error:
                raise self._passage.fault(event.offset, str(error)) from None
            self._open.append(_Element(event, here, here))
        elif (element := self._open.pop()).tag.value in TEXT_ELEMENTS and is_spoken:
            self.elements.append(element._replace(end=here))
        if event.kind != "text" and event.value in SENTENCE_ELEMENTS and self._is_mid_sentence:
            text = BREAK_MARKS["x-strong"]
        if text.strip():
            self._is_mid_sentence = not _ENDS_A_SENTENCE.search(text)
        self.edits.append((event.offset, stop, text, note))
        self._shift += len(text) - (stop - event.offset)

    def _opened(self, tag: _Event) -> tuple[str, Note | None]:
        """Check that a tag may stand here, and give what takes its place. A vendor's own tag has a prefix."""
        if self._open and self._open[-1].tag.value in (*TEXT_ELEMENTS, "break"):
            raise MarkupError(f"<{self._open[-1].tag.value}> holds only text, not <{tag.value}>")
        if len(self._open) > MOST_DEPTH:
            raise MarkupError(f"elements nest at most {MOST_DEPTH} deep")
        if self._open and ":" not in tag.value:
            check_option("element", tag.value, ELEMENTS)
        return _break(tag) if tag.value == "break" else ("", None)


def _break(tag: _Event) -> tuple[str, Note | None]:
    """Its time outranks its strength."""
    strength = tag.attributes.get("strength", "medium")
    check_option("strength", strength, BREAK_MARKS)
    if "time" not in tag.attributes:
        return BREAK_MARKS[strength], None
    if not (duration := _DURATION.fullmatch(tag.attributes["time"].strip())):
        raise MarkupError(f"the time of a <break> is like 300ms or 1.5s, not {tag.attributes['time']!r}")
    seconds = float(duration[1]) / (1 if duration[2] == "s" else 1000)
    return (BREAK_MARKS["medium"], Note(reason=BREAK, detail=str(seconds))) if seconds else ("", None)


def _edits_for(element: _Element, content: str, phonology: Phonology) -> list[Edit]:
    tag, start, end = element
    if not content.strip():
        raise MarkupError(f"<{tag.value}> holds no text")
    if tag.value == "sub":
        return [(start, end, _required(tag, "alias"), None)]
    if tag.value == "say-as":
        way = f"{_required(tag, 'interpret-as')} {tag.attributes.get('format', '')}"
        return [(start, end, content, Note(reason=SAY_AS, detail=way.strip().lower()))]
    alphabet = tag.attributes.get("alphabet", STORED).removeprefix("x-")
    check_option("alphabet", alphabet, dict.fromkeys([STORED, *phonology.schemes]))
    typed = _required(tag, "ph")
    if alphabet == STORED:
        return _pinned(content, start, phonology.canonical_reading(typed).split())
    return _pinned(
        content, start, [str(phonology.parse_syllable(each, alphabet)) for each in re.findall(r"[^\s-]+", typed)]
    )


def _pinned(content: str, start: int, syllables: list[str]) -> list[Edit]:
    """Han characters take a syllable each. Text with letters, digits or signs takes any number."""
    spoken = [(offset, character) for offset, character in enumerate(content, start) if character.isalnum()]
    is_all_han = is_han("".join(character for _, character in spoken))
    if not syllables or (is_all_han and len(syllables) != len(spoken)):
        raise MarkupError(f"ph has {len(syllables)} syllable(s) for the {len(spoken)} character(s) of {content!r}")
    if is_all_han and len(spoken) < len(content):
        pairs = zip(spoken, syllables, strict=True)
        return [(offset, offset + 1, character, Note(syllable, TYPED)) for (offset, character), syllable in pairs]
    return [(start, start + len(content), content, Note(" ".join(syllables), TYPED))]


def _required(tag: _Event, attribute: str) -> str:
    if attribute not in tag.attributes:
        raise MarkupError(f"<{tag.value}> needs the attribute {attribute}")
    return tag.attributes[attribute]

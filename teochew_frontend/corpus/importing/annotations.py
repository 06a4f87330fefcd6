"""The tiers of Praat's TextGrid and of ELAN's files.

praatio drops the sign of a time and takes a file that is cut short for a whole one. pympi cannot follow a gloss to an
aligned word. Neither names the line of a fault, so both formats are read here.
"""

import re
from typing import NamedTuple
from urllib.parse import unquote
from xml.parsers import expat

from teochew_frontend.corpus.importing.cues import Cue, Transcript
from teochew_frontend.errors import FileError
from teochew_frontend.files import read_lines

MOST_TIER_DEPTH = 50

_PRAAT_VALUE = re.compile(
    r'"(?P<text>[^"]*(?:""[^"]*)*)"'
    r"|(?<![^\s=])(?P<number>[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?)(?![^\s!])"
    r"|!.*"  # a comment
)


class _PraatValues:
    """The numbers and quoted texts of a Praat file. The rest is only for people, so long and short forms read alike."""

    def __init__(self, path: str, encoding: str | None) -> None:
        self.line = 1
        """That of the latest value."""
        self._path, self._offset = path, 0
        self._content = "\n".join(read_lines(path, encoding))
        self._values = (found for found in _PRAAT_VALUE.finditer(self._content) if found.lastgroup)

    def text(self) -> str:
        return self._take("text").replace('""', '"')

    def number(self) -> float:
        return float(self._take("number"))

    def count(self) -> range:
        return range(int(self.number()))

    def check_end(self) -> None:
        if self._next():
            raise FileError("the file goes on past the sizes that it states", self._path, self.line)

    def _take(self, kind: str) -> str:
        if not (found := self._next()):
            raise FileError("is cut short, or is not a TextGrid saved as text", self._path, self.line)
        if found[kind] is None:
            cause = f"a {kind} should come before {found[0][:40]}: one is faulty, or a size is wrong"
            raise FileError(cause, self._path, self.line)
        return found[kind]

    def _next(self) -> re.Match[str] | None:
        if found := next(self._values, None):
            self.line += self._content.count("\n", self._offset, found.start())
            self._offset = found.start()
        return found


def read_textgrid(path: str, encoding: str | None) -> Transcript:
    values, cues = _PraatValues(path, encoding), []
    _file_type, kind = values.text(), values.text()
    if not kind.startswith("TextGrid"):
        raise FileError("is not a TextGrid saved with Praat's 'Save as text file'", path, values.line)
    values.number(), values.number()
    for _ in values.count():
        kind, tier, _start, _end = values.text(), values.text(), values.number(), values.number()
        for _ in values.count():
            if kind == "IntervalTier":
                start, end, text = values.number(), values.number(), values.text()
                cues.append(Cue(text, start, end, tier, tier, values.line))
            else:
                values.number(), values.text()
    values.check_end()
    return Transcript(cues)


class _Annotation(NamedTuple):
    line: int
    tier: str
    attributes: dict[str, str]
    text: list[str]


class _ElanDocument:
    """Keeps, as the XML streams past, the elements that a transcript needs."""

    def __init__(self, path: str) -> None:
        self.media: dict[str, float] = {}
        self.tiers: dict[str, dict[str, str]] = {}
        self.annotations: list[_Annotation] = []
        self._milliseconds: dict[str, int] = {}
        self._by_id: dict[str, dict[str, str]] = {}
        self._path, self._tier = path, ""
        self._parser = parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._opened, self._closed
        parser.EntityDeclHandler = self._refuse_entity
        try:
            with open(path, "rb") as file:
                parser.Parse(file.read(), True)  # in pieces, expat would scan a long tag again for each
        except expat.ExpatError as error:
            cause = f"is damaged, or is not an ELAN file: {expat.errors.messages[error.code]}"
            raise FileError(cause, path, error.lineno) from None
        except KeyError as error:
            raise FileError(f"the element lacks {error}", path, parser.CurrentLineNumber) from None

    def cue(self, annotation: _Annotation) -> Cue:
        """One that refers to another annotation has that one's times."""
        line, tier, attributes, text = annotation
        for _ in range(MOST_TIER_DEPTH):
            if "ANNOTATION_REF" not in attributes:
                break
            attributes = self._by_id.get(attributes["ANNOTATION_REF"], attributes)
        else:
            raise FileError("the annotation refers to none that is aligned to a time", self._path, line)
        start, end = (self._milliseconds.get(attributes.get(f"TIME_SLOT_REF{side}", "")) for side in "12")
        own = self.tiers[tier]
        parent = self.tiers.get(own.get("PARENT_REF", ""), own)
        speaker = own.get("PARTICIPANT") or parent.get("PARTICIPANT") or parent["TIER_ID"]
        fault = "the annotation is not aligned to a time" if None in (start, end) else ""
        return Cue("".join(text), (start or 0) / 1000, (end or 0) / 1000, speaker, tier, line, fault)

    def _opened(self, name: str, attributes: dict[str, str]) -> None:
        if name == "TIME_SLOT" and "TIME_VALUE" in attributes:
            self._milliseconds[attributes["TIME_SLOT_ID"]] = int(attributes["TIME_VALUE"])
        elif name == "TIER":
            self._tier = attributes["TIER_ID"]
            self.tiers[self._tier] = attributes
        elif name in ("ALIGNABLE_ANNOTATION", "REF_ANNOTATION"):
            self._by_id[attributes["ANNOTATION_ID"]] = attributes
            self.annotations.append(_Annotation(self._parser.CurrentLineNumber, self._tier, attributes, []))
        elif name == "ANNOTATION_VALUE":
            self._parser.CharacterDataHandler = self.annotations[-1].text.append
        elif name == "MEDIA_DESCRIPTOR":
            url = attributes.get("RELATIVE_MEDIA_URL") or attributes.get("MEDIA_URL", "").rpartition("/")[2]
            self.media[unquote(url).removeprefix("file:/")] = int(attributes.get("TIME_ORIGIN") or 0) / 1000

    def _closed(self, name: str) -> None:
        if name == "ANNOTATION_VALUE":
            self._parser.CharacterDataHandler = None

    def _refuse_entity(self, *_: object) -> None:
        """ELAN writes none, and a few lines of them can stand for gigabytes."""
        raise FileError("entity declarations are refused", self._path, self._parser.CurrentLineNumber)


def read_elan(path: str, _: str | None) -> Transcript:
    """XML names its own encoding."""
    document = _ElanDocument(path)
    dependent = {tier for tier, attributes in document.tiers.items() if attributes.get("PARENT_REF")}
    return Transcript([*map(document.cue, document.annotations)], dependent, document.media)

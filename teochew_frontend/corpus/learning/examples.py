"""Labelled sentences, as the lexicon would write their readings, character by character."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

from teochew_frontend.errors import FileError
from teochew_frontend.frontend import Frontend
from teochew_frontend.language.punctuation import PAUSES
from teochew_frontend.language.script import is_han
from teochew_frontend.memo import Memo
from teochew_frontend.phonology import Role, Syllable
from teochew_frontend.pipeline.passage import TYPED, Passage
from teochew_frontend.pipeline.read import Decoding

UNLABELLED = "_"
HELD_OUT_SHARE = 5

_LABEL = re.compile(r"_|([^\W_]+?\d)(?:\((\d)\))?|[^\W_]+")


def is_held_out(text: str) -> bool:
    """A fifth of all sentences are. The same one always is, wherever it stands."""
    return crc32(text.encode(errors="surrogatepass")) % HELD_OUT_SHARE == 0


class Example(NamedTuple):
    """A sentence as the stages rewrite it, with its labels by offset."""

    passage: Passage
    readings: dict[int, str]
    """In the lexicon's accent and citation tones."""
    changed: dict[int, bool]
    """Whether a syllable was spoken in another tone, where the labels show that and the tone could have changed."""
    odd_labels: dict[int, str]
    """The labels that are none of our readings and leave their citation tone open. They count, but teach nothing."""

    @property
    def is_held_out(self) -> bool:
        return is_held_out(self.passage.text)


class Label(NamedTuple):
    """One syllable of a label. It has one of its tones, or both."""

    cited: Syllable | None
    spoken: Syllable | None


class Aligner:
    """Pairs labels off with characters, given the accent and the tones of the `Frontend`'s settings."""

    def __init__(self, frontend: Frontend) -> None:
        self._frontend = frontend
        self._voice = frontend.stages.renderer.voice
        self._vocabulary = frontend.stages.decoder.vocabulary
        self._labels = Memo(self._label)
        self._stored = Memo(self._stored_form)

    def example(self, text: str, reading: str = "") -> Example:
        """A text with its reading, its inline readings or both. A reading that does not pair off is a `FileError`."""
        passage, decoding = self._frontend.decode(text)
        places = list(_places(passage, decoding))
        labels: dict[int, Label | None] = {}
        if reading:
            typed = [self._labels[found.group(0, 1, 2)] for found in _LABEL.finditer(reading)]
            labels = _paired(places, typed, text)
        for start, end, note in passage.pins:
            if note.reason == TYPED and len(note.pengim.split()) == end - start:
                labels |= {at: self._labels[each, each, None] for at, each in enumerate(note.pengim.split(), start)}
        ours = dict(places)
        example = Example(passage.unpinned(TYPED), {}, {}, {})
        for at, label in labels.items():
            if label and (found := self._stored[passage.text[at], ours.get(at, ""), label]):
                example.readings[at], changed = found
                if changed is not None:
                    example.changed[at] = changed
            elif label:
                example.odd_labels[at] = f"({label.spoken or label.cited})"
        return example

    def _label(self, key: tuple[str, str | None, str | None]) -> Label | None:
        typed, without_bracket, bracketed = key
        if typed == UNLABELLED:
            return None
        settings = self._frontend.settings
        syllable = self._voice.phonology.parse_syllable(without_bracket or typed)
        if bracketed or settings.sandhi == "both":
            return Label(syllable, syllable._replace(tone=int(bracketed or syllable.tone)))
        return Label(None, syllable) if settings.sandhi else Label(syllable, None)

    def _stored_form(self, key: tuple[str, str, Label]) -> tuple[str, bool | None] | None:
        """The stored reading that a label stands for, ours if it can be, and whether its tone was changed."""
        character, ours, (cited, spoken) = key
        accent = self._voice.accent
        heard = cited or spoken
        assert heard
        known = [ours] if ours else []
        for stored in (*known, *self._vocabulary.candidates(character), *self._new_readings(heard, cited is not None)):
            said = self._voice.syllables[character, stored]
            leaning = accent.spoken(said, Role.SANDHI)
            if said == cited or (not cited and spoken in (said, leaning, accent.spoken(said, Role.NEUTRAL))):
                shows_change = spoken is not None and leaning.tone != said.tone
                return stored, (spoken is not None and spoken.tone == leaning.tone) if shows_change else None
        return None

    def _new_readings(self, heard: Syllable, is_cited: bool) -> Iterator[str]:
        """What a reading that the lexicon lacks might be stored as. A spoken tone leaves its citation tone open."""
        inventory = self._voice.phonology.inventory
        leaning = {
            self._voice.accent.spoken(heard._replace(tone=tone), Role.SANDHI)
            for tone in inventory.tones_of(heard.final)
            if tone != heard.tone
        }
        if is_cited or heard not in leaning:
            yield str(heard)
            yield from (str(each) for each in inventory.syllables if each[::2] == heard[::2])


def tokens_with_labels(example: Example, decoding: Decoding) -> Iterator[tuple[int, int, list[str], list[str]]]:
    """For each labelled token: its index and offset, and our syllables and the label's, with ours for any gap."""
    readings = example.readings
    for index, (start, token) in enumerate(zip(decoding.edges(), decoding.tokens, strict=False)):
        places = range(start, start + len(token))
        if any(at in readings or at in example.odd_labels for at in places):
            ours = decoding.readings[index].split() or [""] * len(token)
            if len(ours) == len(token):
                yield index, start, ours, [readings.get(at, said) for at, said in zip(places, ours, strict=True)]


def _places(passage: Passage, decoding: Decoding) -> Iterator[tuple[int, str]]:
    """The offset and our reading of each syllable. One of a Latin word has the offset -1."""
    for start, token, reading in zip(decoding.edges(), decoding.tokens, decoding.readings, strict=False):
        syllables = [] if reading in PAUSES else reading.split()
        if not syllables:
            yield from ((at, "") for at, character in enumerate(token, start) if is_han(character))
        elif len(syllables) == len(token) and is_han(token):
            yield from enumerate(syllables, start)
        else:
            yield from ((-1, syllable) for syllable in syllables)


def _paired(places: Sequence[tuple[int, str]], labels: Iterable[Label | None], text: str) -> dict[int, Label | None]:
    labels = list(labels)
    if len(labels) != len(places):
        raise FileError(f"{text} has {len(places)} syllables, but its reading has {len(labels)}")
    return {at: label for (at, _), label in zip(places, labels, strict=True) if at >= 0}

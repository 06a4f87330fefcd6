"""Labelled sentences, as the lexicon would write their readings, character by character."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple
from zlib import crc32

from teochew_frontend.errors import FileError
from teochew_frontend.frontend import Frontend
from teochew_frontend.language.punctuation import PAUSES
from teochew_frontend.language.script import is_han
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.passage import TYPED, Passage
from teochew_frontend.pipeline.read import Decoding
from teochew_frontend.pipeline.text.romanized import ROMANIZED

SENTENCES = "source/sentences/*.tsv"
UNLABELLED = "_"
HELD_OUT_SHARE = 5


def labels_in(reading: str) -> list[str]:
    """The syllables of a training sentence, without the hyphens that mark its tone groups."""
    return reading.replace("-", " ").split()


def is_held_out(text: str) -> bool:
    """A fifth of all sentences are. The same one always is, wherever it stands."""
    return _fifth_of(text) == 0


def _fifth_of(text: str) -> int:
    return crc32(text.encode(errors="surrogatepass")) % HELD_OUT_SHARE


class Example(NamedTuple):
    """A sentence as the stages rewrite it, with its labels by offset."""

    passage: Passage
    readings: dict[int, str]
    """In the lexicon's accent and citation tones."""
    changed: dict[int, bool]
    """Whether a syllable was spoken in another tone, where the labels show that and the tone could have changed."""

    @property
    def fifth(self) -> int:
        return _fifth_of(self.passage.text)


class Aligner:
    """Pairs syllables off with characters, and takes them from the accent of a `Frontend` to the lexicon's."""

    def __init__(self, frontend: Frontend) -> None:
        self._frontend = frontend
        self._voice = frontend.stages.renderer.voice
        self._vocabulary = frontend.stages.decoder.vocabulary
        self._stored = Memo(self._stored_form)

    def example(self, text: str, labels: Sequence[str], changed: Sequence[bool | None] = ()) -> Example:
        """`labels` has each syllable in its citation tone, or `_`. If they do not pair off, that is a `FileError`."""
        return self.aligned(text, *self._frontend.decode(text), labels, changed)

    def aligned(
        self,
        text: str,
        passage: Passage,
        decoding: Decoding,
        labels: Sequence[str],
        changed: Sequence[bool | None] = (),
    ) -> Example:
        """Like `example`, for a text that is decoded already."""
        places = list(_places(passage, decoding))
        if len(labels) != len(places):
            raise FileError(f"{text} has {len(places)} syllables, but its reading has {len(labels)}")
        example = Example(passage.unpinned(lambda note: note.reason == TYPED and note.detail != ROMANIZED), {}, {})
        for index, ((at, ours), label) in enumerate(zip(places, labels, strict=True)):
            if at >= 0 and label != UNLABELLED:
                example.readings[at] = self._stored[passage.text[at], ours, label]
                if changed and (is_changed := changed[index]) is not None:
                    example.changed[at] = is_changed
        return example

    def _stored_form(self, key: tuple[str, str, str]) -> str:
        """A listed reading that the accent says so, ours if it can be; or else a syllable that it says so."""
        character, ours, label = key
        phonology = self._voice.phonology
        heard = phonology.parsed[label]
        listed = sorted(self._vocabulary.candidates(character), key=ours.__ne__)
        alike = (str(each) for each in phonology.inventory.syllables if each[::2] == heard[::2])
        return self._voice.stored_form(character, str(heard), chain(listed, filter(None, [ours]), [str(heard)], alike))


def syllables_by_offset(decoding: Decoding) -> list[str]:
    """Our syllable for each Han character of a passage. Any other character, and one with no reading, has none."""
    return [*chain.from_iterable(map(_BY_CHARACTER.__getitem__, zip(decoding.tokens, decoding.readings, strict=True)))]


def _by_character(key: tuple[str, str]) -> Sequence[str]:
    token, reading = key
    syllables = reading.split()
    return syllables if len(syllables) == len(token) and is_han(token) else [""] * len(token)


_BY_CHARACTER = Memo(_by_character)


def tokens_with_labels(example: Example, decoding: Decoding) -> Iterator[tuple[int, int, list[str], list[str]]]:
    """For each labelled token: its index and offset, and our syllables and the label's, with ours for any gap."""
    readings = example.readings
    for index, (start, token) in enumerate(zip(decoding.edges(), decoding.tokens, strict=False)):
        places = range(start, start + len(token))
        if any(at in readings for at in places):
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

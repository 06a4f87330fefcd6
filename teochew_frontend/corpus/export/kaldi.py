"""Kaldi's data and dictionary files, which icefall's recognition recipes and Lhotse read too."""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby

from teochew_frontend.corpus.export.exporter import Exporter, field, phonemes, spelled
from teochew_frontend.corpus.export.items import Item
from teochew_frontend.errors import FileError
from teochew_frontend.symbols import BOUNDARY, PAD, UNKNOWN, symbol_ids

SILENCE, NOISE = "SIL", "SPN"
TO_THE_END = -1
_RENAMED = {PAD: "<eps>", BOUNDARY: SILENCE, UNKNOWN: NOISE}


class Kaldi(Exporter):
    """The text is words, and the lexicon has each way that the corpus says them."""

    takes_segments = True
    _has_segments = False

    @cached_property
    def _words(self) -> set[tuple[str, tuple[str, ...]]]:
        return set()

    def add(self, item: Item) -> None:
        words = [(text, syllables) for text, _, syllables in item.words if syllables]
        self.check(spelled(item.syllables, phonemes))
        audio = self.audio_file(item)
        id_ = _token(item.id)
        # Kaldi takes a clip of no known speaker for a speaker of its own.
        speaker = _token(item.row.speaker) if item.row.speaker else id_
        # It wants the same order by id and by speaker, which holds if a sign that sorts first follows the speaker.
        if item.row.speaker and not id_.startswith(f"{speaker}-"):
            id_ = f"{speaker}-{id_}"
        start, end = item.segment or (0.0, None)
        cells = " ".join([text for text, _ in words]), audio, f"{start} {end or TO_THE_END}", speaker
        self.claim(id_, item, "\t".join(cells), audio + item.suffix)
        self._words.update(words)
        self._has_segments |= bool(item.segment)

    def finish(self) -> None:
        # A recording is named after its first clip, which keeps the names distinct and in order.
        recordings: dict[str, str] = {}
        for id_, text, audio, times, speaker in self._clips():
            self.folder.add("text", f"{id_} {text}")
            self.folder.add("utt2spk", f"{id_} {speaker}")
            if audio not in recordings:
                self.folder.add("wav.scp", f"{id_} {audio}")
            if self._has_segments:
                self.folder.add("segments", f"{id_} {recordings.setdefault(audio, id_)} {times}")
        self.folder.write("spk2utt", self._speakers())
        entries = {(text, *spelled(syllables, phonemes)) for text, syllables in self._words}
        lexicon = sorted(map(" ".join, {("!SIL", SILENCE), ("<UNK>", NOISE), *entries}))
        self.folder.write("lexicon.txt", lexicon)
        self.folder.write("nonsilence_phones.txt", sorted({phone for _, *phones in entries for phone in phones}))
        self.folder.write("silence_phones.txt", [SILENCE, NOISE])
        self.folder.write("optional_silence.txt", [SILENCE])
        self.folder.write(
            "tokens.txt", (f"{_RENAMED.get(symbol, symbol)} {id_}" for symbol, id_ in symbol_ids().items())
        )

    def _clips(self) -> Iterator[list[str]]:
        return ([id_, *payload.split("\t")] for id_, payload in self.claimed())

    def _speakers(self) -> Iterator[str]:
        previous = ""
        for speaker, clips in groupby(self._clips(), key=lambda clip: clip[-1]):
            if speaker < previous:
                raise FileError(f"Kaldi cannot sort the speakers {speaker!r} and {previous!r} as their ids: rename one")
            previous = speaker
            yield " ".join([speaker, *(id_ for id_, *_ in clips)])


def _token(name: str) -> str:
    return "_".join(field(name).split())

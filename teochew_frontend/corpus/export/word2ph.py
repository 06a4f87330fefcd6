"""GPT-SoVITS and Bert-VITS2, which pair each character of the text with its number of phones."""

import os
from collections.abc import Iterable

from teochew_frontend.corpus.export.exporter import Exporter, Speller, field, phonemes, spelled, toneless
from teochew_frontend.corpus.export.items import Item
from teochew_frontend.symbols import PAD, symbol_ids

NO_TONE = 0


class GptSovits(Exporter):
    """Its text step would read Mandarin, so that step's output is written here."""

    def add(self, item: Item) -> None:
        phones = spelled(item.reading, phonemes)
        self.check(phones)
        audio, speaker = self.audio_file(item), field(item.speaker)
        name = os.path.basename(audio)
        self.claim(name, item)
        self.folder.add("train.list", f"{audio}|{speaker}|zh|{item.text}")
        self.folder.add("2-name2text.txt", f"{name}\t{' '.join(phones)}\t{word2ph(item, phonemes)}\t{item.text}")

    def finish(self) -> None:
        self.folder.write("symbols.txt", self.symbols())


class BertVits2(Exporter):
    """The cleaned list: toneless phones, a tone for each, and a pad at both ends."""

    usual_max_length = 384

    def symbols(self) -> Iterable[str]:
        return symbol_ids("toneless")

    def add(self, item: Item) -> None:
        phones = [PAD, *spelled(item.reading, toneless), PAD]
        self.check(phones)
        tones = [NO_TONE]
        for word in item.words:
            tones += [int(syllable[-1]) for syllable in word.syllables for _ in toneless(syllable)] or [NO_TONE]
        columns = phones, [*tones, NO_TONE], [1, *word2ph(item, toneless), 1]
        audio, speaker = self.audio_file(item), field(item.speaker)
        self.claim(audio, item)
        lists = (" ".join(map(str, column)) for column in columns)
        self.folder.add("train.list.cleaned", "|".join([audio, speaker, "ZH", item.text, *lists]))

    def finish(self) -> None:
        self.folder.write("symbols.txt", self.symbols())


def word2ph(item: Item, speller: Speller) -> list[int]:
    """The number of phones for each character of `item.text`. The letters of a foreign word share theirs evenly."""
    counts: list[int] = []
    for text, _, syllables in item.words:
        sizes = [len(speller(syllable)) for syllable in syllables] or [1]
        if len(sizes) != len(text):
            each, spare = divmod(sum(sizes), len(text))
            sizes = [each + (at < spare) for at in range(len(text))]
        counts += sizes
    return counts

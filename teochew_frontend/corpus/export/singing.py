"""Opencpop and DiffSinger: the table from syllables to phones. Singing has no tones."""

from collections.abc import Iterable
from functools import cached_property

from teochew_frontend.corpus.export.exporter import Exporter, field, spelled, toneless
from teochew_frontend.corpus.export.items import Item
from teochew_frontend.symbols import symbol_ids


class DiffSinger(Exporter):
    """The dictionary is cut down to the corpus, since the binarizer stops at a phone that the data lacks."""

    @cached_property
    def _syllables(self) -> set[str]:
        return set()

    def symbols(self) -> Iterable[str]:
        return symbol_ids("toneless")

    def add(self, item: Item) -> None:
        syllables = item.syllables
        phones = spelled(syllables, toneless)
        self.check(phones)
        name = field(item.stem)
        self.claim(name, item)
        self._syllables.update(syllables)
        lyrics = "".join([word.text for word in item.words if word.sounds])
        self.folder.add("phones.txt", "|".join([name, lyrics, " ".join(map(_name, syllables)), " ".join(phones)]))

    def finish(self) -> None:
        entries = {f"{_name(syllable)}\t{' '.join(toneless(syllable))}" for syllable in self._syllables}
        self.folder.write("dictionary.txt", sorted(entries))


def _name(syllable: str) -> str:
    """Peng'im without its tone."""
    return syllable[:-1]

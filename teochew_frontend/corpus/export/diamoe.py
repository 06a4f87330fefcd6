"""DiaMoE-TTS: its training and inference lists, in the tokens that its released vocabulary has."""

from collections.abc import Iterator
from functools import cache

from teochew_frontend.corpus.export.exporter import Exporter, field
from teochew_frontend.corpus.export.items import Item, Sound
from teochew_frontend.language import load_language
from teochew_frontend.memo import Memo
from teochew_frontend.phonology import load_phonology

PEAK = "ˈ"
CHECKED_TONE = 4


def diamoe_phones(sound: Sound) -> list[str]:
    """A syllable's phones. Its peak carries the pitch, or is bare in a neutral tone."""
    table, (initial, final, _) = _table(), sound.syllable
    if CHECKED_TONE in load_phonology().inventory.tones_of(final):
        mark = table["checked pitch"][sound.pitch[0]]
    else:
        mark = table["pitch"].get(sound.pitch) or table["pitch"][sound.pitch[0] + sound.pitch[-1]]
    phones = [table["initial"][initial], *table["final"][final].split()]
    return [_toned(phone, "" if sound.neutral else mark) for phone in phones]


def _toned(phone: str, mark: str) -> str:
    return phone + mark if mark and phone.startswith(PEAK) else phone.removeprefix(PEAK)


def _spelling(sound: Sound) -> tuple[str, list[str]]:
    """A syllable as the training list has it, and as tokens."""
    phones = diamoe_phones(sound)
    return " ".join(phones), [f"[{phone}]" for phone in phones]


_spellings = Memo(_spelling)


class DiaMoe(Exporter):
    """Its preparation script turns the training list into the tokens of the inference list."""

    def symbols(self) -> Iterator[str]:
        table = _table()
        marks = {"", *table["pitch"].values(), *table["checked pitch"].values()}
        phones = " ".join([*table["initial"].values(), *table["final"].values()]).split()
        yield from (f"[{_toned(phone, mark)}]" for phone in set(phones) for mark in marks)
        yield from table["pause"].values()

    def add(self, item: Item) -> None:
        pauses = _table()["pause"]
        text, groups, tokens = "", [], []
        for word, sounds, _ in item.words:
            text += word if sounds else pauses[word]
            for group, bracketed in map(_spellings.__getitem__, sounds) if sounds else [(pauses[word], [pauses[word]])]:
                groups.append(group)
                tokens += bracketed
        self.check(tokens)
        name = field(item.stem)
        self.claim(name, item)
        self.folder.add("train.txt", f"{name}\t{text}\t{' | '.join(groups)}")
        self.folder.add("infer.txt", f"{name}\t{text}\t{' '.join(tokens)}")


@cache
def _table() -> dict[str, dict[str, str]]:
    table: dict[str, dict[str, str]] = {}
    for kind, sound, tokens in load_language().rows("source/export/diamoe.tsv", "kind", "sound", "tokens"):
        table.setdefault(kind, {})[sound] = tokens
    return table

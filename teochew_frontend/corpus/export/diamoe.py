"""DiaMoE-TTS: its training and inference lists, in the tokens that its released vocabulary has."""

from collections.abc import Iterator
from functools import cache

from teochew_frontend import bundled
from teochew_frontend.corpus.export.exporter import Exporter, field, flat
from teochew_frontend.corpus.export.items import Item, Sound
from teochew_frontend.memo import Memo
from teochew_frontend.phonology.syllable import tones_of

PEAK = "ˈ"
CHECKED_TONE = 4


def diamoe_phones(sound: Sound) -> list[str]:
    """A syllable's phones. Its peak carries the pitch, or is bare in a neutral tone."""
    table, (initial, final, _) = _table(), sound.syllable
    if CHECKED_TONE in tones_of(final):
        mark = table["checked pitch"][sound.pitch[0]]
    else:
        mark = table["pitch"].get(sound.pitch) or table["pitch"][sound.pitch[0] + sound.pitch[-1]]
    phones = [table["initial"][initial], *table["final"][final].split()]
    return [_toned(phone, "" if sound.neutral else mark) for phone in phones]


def _toned(phone: str, mark: str) -> str:
    return phone + mark if mark and phone.startswith(PEAK) else phone.removeprefix(PEAK)


_phones = Memo(diamoe_phones)
_tokens = Memo[Sound, list[str]](lambda sound: [f"[{phone}]" for phone in _phones[sound]])


class DiaMoe(Exporter):
    """Its preparation script turns the training list into the tokens of the inference list."""

    def symbols(self) -> Iterator[str]:
        table = _table()
        marks = {"", *table["pitch"].values(), *table["checked pitch"].values()}
        phones = " ".join([*table["initial"].values(), *table["final"].values()]).split()
        yield from (f"[{_toned(phone, mark)}]" for phone in set(phones) for mark in marks)
        yield from table["pause"].values()

    def add(self, item: Item) -> None:
        tokens = flat(_groups(item, _tokens))
        self.check(tokens)
        name = field(item.stem)
        self.claim(name, item)
        pauses = _table()["pause"]
        start = f"{name}\t{''.join([text if sounds else pauses[text] for text, sounds in item.words])}\t"
        self.folder.add("train.txt", start + " | ".join(map(" ".join, _groups(item, _phones))))
        self.folder.add("infer.txt", start + " ".join(tokens))


def _groups(item: Item, spellings: Memo[Sound, list[str]]) -> list[list[str]]:
    """The tokens of each syllable and pause."""
    groups: list[list[str]] = []
    for text, sounds in item.words:
        groups += map(spellings.__getitem__, sounds) if sounds else [[_table()["pause"][text]]]
    return groups


@cache
def _table() -> dict[str, dict[str, str]]:
    table: dict[str, dict[str, str]] = {}
    for kind, sound, tokens in bundled.rows("export/diamoe.tsv", "kind", "sound", "tokens"):
        table.setdefault(kind, {})[sound] = tokens
    return table

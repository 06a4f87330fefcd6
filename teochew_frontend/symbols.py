"""Symbol ids for training. They do not depend on the corpus or the accent, and a release only ever adds new ones."""

from collections.abc import Iterable, Mapping
from functools import cache
from types import MappingProxyType

from teochew_frontend import bundled
from teochew_frontend.errors import SyllableError, check_option
from teochew_frontend.memo import Memo
from teochew_frontend.phonology import Syllable, parse_syllable

INVENTORIES = ("phonemes", "toneless")
PAD, START, END, BOUNDARY, UNKNOWN = "_", "^", "$", "|", "<unk>"


@cache
def symbol_ids(inventory: str = "phonemes") -> Mapping[str, int]:
    """Each symbol's id, in order from 0: the special symbols, pauses, initials, and finals with or without tones."""
    check_option("inventory", inventory, INVENTORIES)
    rows = bundled.rows("export/symbols.tsv", "symbol", "id", starting_with=[f"{inventory}\t"])
    return MappingProxyType({symbol: int(id_) for symbol, id_ in sorted(rows, key=lambda row: int(row[1]))})


def phonemes_of(syllable: Syllable) -> list[str]:
    """A syllable's symbols in the inventory `phonemes`."""
    return [*filter(None, (syllable.initial, f"{syllable.final}{syllable.tone}"))]


def toneless_of(syllable: Syllable) -> list[str]:
    """A syllable's symbols in the inventory `toneless`, where a syllabic nasal is named apart from the initial."""
    return [*filter(None, (syllable.initial, _toneless_finals().get(syllable.final, syllable.final)))]


def encode(reading: str | Iterable[str], *, padded: bool = False) -> list[int]:
    """The ids of a reading in the style `phonemes` or `pengim`. Anything that has no id is an error.

    With `padded`, they run as Piper and icefall want them: start, pad, each symbol followed by pad, and end.

    >>> encode("i1 n ang5 ?") == encode("i1 nang5 ?") == encode(["i1", "n", "ang5", "?"])
    True
    >>> decode(encode("diê5 ziu1", padded=True))
    'd iê5 z iu1'
    """
    tokens = reading.split() if isinstance(reading, str) else reading
    ids = [id_ for token in tokens for id_ in _ids_of_token[token]]
    if not padded:
        return ids
    pad, start, end = map(symbol_ids().__getitem__, (PAD, START, END))
    spaced = [pad] * (2 * len(ids) + 1)
    spaced[1::2] = ids
    return [start, *spaced, end]


def decode(ids: Iterable[int]) -> str:
    """The phonemes that ids stand for, without pad, start and end. An array or a tensor will do."""
    symbols = _symbols()
    found = []
    for id_ in ids:
        if not 0 <= id_ < len(symbols):
            raise SyllableError(f"no symbol has the id {id_}: ids run from 0 to {len(symbols) - 1}")
        found.append(symbols[id_])
    return " ".join(symbol for symbol in found if symbol not in (PAD, START, END))


def _ids(token: str) -> list[int]:
    ids = symbol_ids()
    if token in ids:
        return [ids[token]]
    try:
        return [ids[symbol] for symbol in phonemes_of(parse_syllable(token))]
    except SyllableError as fault:
        raise SyllableError(f"only Peng'im, phonemes and pauses have ids, as `g2p` gives them: {fault}") from None


_ids_of_token = Memo(_ids)


@cache
def _symbols() -> tuple[str, ...]:
    return tuple(symbol_ids())


@cache
def _toneless_finals() -> dict[str, str]:
    return bundled.mapping("export/toneless_finals.tsv", "final", "phone")

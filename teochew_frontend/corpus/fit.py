"""Telling a reading with an unusual syllable from one that belongs to another text."""

from collections.abc import Sequence

from teochew_frontend.language import load_language
from teochew_frontend.language.lexicon import Lexicon
from teochew_frontend.lexicon.script import fold, is_han
from teochew_frontend.memo import Memo
from teochew_frontend.phonology import Role, accent_names, load_accent, parse_syllable
from teochew_frontend.results import Syllable

MOST_STRANGE_SHARE = 2 / 3


def is_of_another_text(pairs: Sequence[tuple[str, Syllable]]) -> bool:
    """Whether clearly most labels, and more than one, are no reading of their characters in any accent."""
    strange = sum(_is_strange(label, own) for label, own in pairs)
    return strange > max(1, MOST_STRANGE_SHARE * len(pairs))


def _is_strange(label: str, own: Syllable) -> bool:
    if not is_han(own.text) or label[:-1] == own.pengim[:-1] or label in own.candidates:
        return False
    # Only the expected reading may have any tone at all: rare ones in every tone would fit too much by chance.
    return not any(
        label in forms or (own.pengim in forms and any(label[:-1] == form[:-1] for form in forms))
        for forms in _forms_of_readings[own.text]
    )


def _forms(character: str) -> list[set[str]]:
    """For each of a character's readings, how it is cited and spoken in every accent."""
    accents = [*map(load_accent, accent_names())]
    readings = (parse_syllable(row.pengim) for row in load_language().part(Lexicon).readings[character])
    return [
        {str(accent.spoken(accent.convert(reading, fold(character)), role)) for accent in accents for role in Role}
        for reading in readings
    ]


_forms_of_readings = Memo(_forms)

"""Tone groups: which syllables keep their citation tone, which change, and which are neutral."""

from teochew_frontend.lexicon.punctuation import PAUSES
from teochew_frontend.lexicon.words import Lexicon
from teochew_frontend.reading import Decoding

__all__ = ["predict_roles"]


def predict_roles(decoding: Decoding, lexicon: Lexicon) -> list[str]:
    """For each token, a letter for each of its syllables: `s` sandhi, `c` citation or `n` neutral."""
    return ["" if not r or r in PAUSES else "s" * r.count(" ") + "c" for r in decoding.readings]

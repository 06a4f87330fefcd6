"""A text front end for Teochew: normalization, readings, tone sandhi, Peng'im, phonemes and IPA."""

from teochew_frontend.errors import FileError, MarkupError, OptionError, SyllableError, TeochewError, UnknownTextError
from teochew_frontend.frontend import Frontend
from teochew_frontend.phonology import convert_text
from teochew_frontend.results import Correction, Pause, Sentence, Syllable, Unknown, Utterance, Word
from teochew_frontend.shortcuts import (
    analyze,
    g2p,
    normalize,
    prepare,
    standardize,
    to_characters,
    to_hokkien,
    to_mandarin,
    to_teochew,
)
from teochew_frontend.symbols import decode, encode
from teochew_frontend.version import __version__

__all__ = [
    "Correction",
    "FileError",
    "Frontend",
    "MarkupError",
    "OptionError",
    "Pause",
    "Sentence",
    "Syllable",
    "SyllableError",
    "TeochewError",
    "Unknown",
    "UnknownTextError",
    "Utterance",
    "Word",
    "__version__",
    "analyze",
    "convert_text",
    "decode",
    "encode",
    "g2p",
    "normalize",
    "prepare",
    "standardize",
    "to_characters",
    "to_hokkien",
    "to_mandarin",
    "to_teochew",
]

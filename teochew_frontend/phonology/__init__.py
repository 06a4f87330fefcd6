"""The sounds of Teochew: syllables, tones, accents and spellings. It imports no stage of the pipeline."""

from teochew_frontend.phonology.accent import Accent
from teochew_frontend.phonology.accent_files import accent_names, load_accent
from teochew_frontend.phonology.conversion import Converter, convert_text
from teochew_frontend.phonology.parsing import canonical_reading, parse_reading, parse_syllable
from teochew_frontend.phonology.roles import Role, refine_roles
from teochew_frontend.phonology.schemes import SCHEMES
from teochew_frontend.phonology.spelling import STYLES, spell
from teochew_frontend.phonology.syllable import Syllable, all_finals, all_initials, all_syllables

__all__ = [
    "SCHEMES",
    "STYLES",
    "Accent",
    "Converter",
    "Role",
    "Syllable",
    "accent_names",
    "all_finals",
    "all_initials",
    "all_syllables",
    "canonical_reading",
    "convert_text",
    "load_accent",
    "parse_reading",
    "parse_syllable",
    "refine_roles",
    "spell",
]

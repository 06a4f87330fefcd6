"""Agreement with parsetc, a separate converter. We read each of its spellings, and write these otherwise:

- Pe̍h-ūe-jī has its tone mark on the main vowel (tiê, kuân), but on the u of open ua and ue. parsetc takes the first.
- Its tone 8 is a vertical line and its [dz] is j, as in the system's own name. parsetc has a dot and z.
- Gaginang's nasal vowel is -n. parsetc writes only the variant with -ñ, which keeps -n for a consonant.
- In Tie-lo mng and nng, we mark the n of the final, and parsetc the first letter.

parsetc has no eo, êi or uêi, and does not read a bare ngh.
"""

import unicodedata

import pytest
from parsetc.parsetc import load_parser_data
from parsetc.Teochew.translit import TRANSFORMER_DICT

from teochew_frontend.phonology import all_syllables, load_accent, parse_syllable, spell

THEIR_NAMES = {"puj": "duffus", "tielo": "tlo", "gaginang": "ggnn"}
# Spelling is part by part, so each final in each tone, and each initial, covers it. parsetc is too slow for all.
SHARED_SYLLABLES = [
    syllable
    for syllable in all_syllables()
    if (syllable.initial == "h" or syllable.final == "a")
    and not syllable.final.startswith("eo")
    and syllable.final not in ("êi", "uêi", "ngh")
]


@pytest.fixture(scope="module")
def trees():
    files = (f"Teochew/{name}" for name in ("shared.lark", "terminals.json", "extends.json"))
    _, parsers = load_parser_data(*files, ["gdpi"])
    return {syllable: parsers["gdpi"].parse(str(syllable)) for syllable in SHARED_SYLLABLES}


def as_ours(scheme, theirs):
    if scheme == "gaginang":
        return theirs.replace("ñ", "n")
    return (
        unicodedata.normalize("NFD", theirs).replace("\u0307", "\u030d").replace("z", "j")
        if scheme == "puj"
        else theirs
    )


def marks_last(text):
    return sorted(unicodedata.normalize("NFD", text), key=unicodedata.combining)


@pytest.mark.parametrize("scheme", THEIR_NAMES)
def test_we_read_what_parsetc_writes(trees, scheme):
    writer = TRANSFORMER_DICT[THEIR_NAMES[scheme]]
    assert [parse_syllable(writer.transform(tree), scheme) for tree in trees.values()] == SHARED_SYLLABLES


@pytest.mark.parametrize("scheme", THEIR_NAMES)
def test_we_write_what_parsetc_writes(trees, scheme):
    writer, accent = TRANSFORMER_DICT[THEIR_NAMES[scheme]], load_accent("chaozhou")
    compared = marks_last if scheme == "puj" else str
    for syllable, tree in trees.items():
        assert compared(spell(syllable, scheme, accent)) == compared(as_ours(scheme, writer.transform(tree)))

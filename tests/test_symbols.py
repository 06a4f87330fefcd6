import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teochew_frontend import SyllableError, decode, encode, g2p
from teochew_frontend.language.punctuation import PAUSES
from teochew_frontend.phonology import all_initials, all_syllables
from teochew_frontend.symbols import phonemes_of, symbol_ids, toneless_of


@pytest.mark.parametrize(
    ("inventory", "released", "checksum"), [("phonemes", 506, 990235199), ("toneless", 140, 1401007738)]
)
def test_released_ids_never_change(inventory, released, checksum):
    """Trained models depend on them. A new symbol takes the next id, and leaves this test as it is."""
    ids = symbol_ids(inventory)
    assert list(ids.values()) == list(range(len(ids)))
    assert zlib.crc32(" ".join(list(ids)[:released]).encode()) == checksum


@pytest.mark.parametrize(("inventory", "speller"), [("phonemes", phonemes_of), ("toneless", toneless_of)])
def test_every_syllable_and_pause_has_ids(inventory, speller):
    needed = {symbol for syllable in all_syllables() for symbol in speller(syllable)}
    assert needed.union(PAUSES) <= symbol_ids(inventory).keys()


def test_no_toneless_final_is_named_like_an_initial():
    assert {toneless_of(syllable)[-1] for syllable in all_syllables()}.isdisjoint(all_initials())


@given(st.lists(st.sampled_from(all_syllables())), st.booleans())
def test_decode_undoes_encode(syllables, padded):
    phonemes = [symbol for syllable in syllables for symbol in phonemes_of(syllable)]
    assert decode(encode(map(str, syllables), padded=padded)) == " ".join(phonemes)


def test_both_styles_of_g2p_give_the_same_ids():
    assert encode(g2p("伊人，底块？")) == encode(g2p("伊人，底块？", style="phonemes"))
    assert encode("i1 nang5") == [126, 19, 69]
    assert encode("i1", padded=True) == [1, 0, 126, 0, 2]
    assert encode("diê5") != encode("de5")


@pytest.mark.parametrize("reading", ["伊人", "i1 hello", "nang", "nang4", "i˧˧"])
def test_what_has_no_id_is_an_error(reading):
    with pytest.raises(SyllableError, match="have ids"):
        encode(reading)


@pytest.mark.parametrize("id_", [-1, 100_000])
def test_an_id_out_of_range_is_an_error(id_):
    with pytest.raises(SyllableError, match=str(id_)):
        decode([id_])

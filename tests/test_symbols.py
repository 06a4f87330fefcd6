import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teochew_frontend import Frontend, SyllableError, decode, encode, g2p
from teochew_frontend.language import language_names, load_language
from teochew_frontend.phonology import Role, load_phonology
from teochew_frontend.symbols import INVENTORIES, Symbols, Tokenizer, edges_of, symbol_ids

each_language = pytest.mark.parametrize("language", language_names())


def tokenized(text, role_tokens=True, **options):
    frontend = Frontend(**options)
    accent = load_phonology(frontend.language).accent(frontend.settings.accent)
    tokenizer = Tokenizer(frontend.language, accent, bool(frontend.settings.sandhi), role_tokens)
    return tokenizer.tokenize(*frontend.analyze(text).spoken())


@pytest.mark.parametrize(
    ("inventory", "released", "checksum"), [("phonemes", 506, 990235199), ("toneless", 140, 1401007738)]
)
def test_released_ids_never_change(inventory, released, checksum):
    """Trained models depend on them. A new symbol takes the next id, and leaves this test as it is."""
    assert zlib.crc32(" ".join(list(symbol_ids(inventory))[:released]).encode()) == checksum


@each_language
@pytest.mark.parametrize("inventory", INVENTORIES)
def test_the_table_fixes_the_id_of_every_sound(language, inventory):
    rows = load_language(language).rows("source/export/symbols.tsv", "inventory", "symbol", "id")
    assert {symbol: int(id_) for name, symbol, id_ in rows if name == inventory} == symbol_ids(
        inventory, language=language
    )


@each_language
def test_no_toneless_final_is_named_like_an_initial(language):
    sounds, toneless = load_phonology(language).inventory, load_language(language).part(Symbols, "toneless")
    assert {toneless.of(syllable)[-1] for syllable in sounds.syllables}.isdisjoint(sounds.initials)


@each_language
def test_equal_tokens_mean_equal_pitch_in_every_accent(language):
    phonology, symbols = load_phonology(language), load_language(language).part(Symbols, "phonemes")
    variants = load_language(language).rows("source/phonology/tone_variants.tsv", "tone", "before", "role", "head_role")
    roles = {(tone, role) for tone in phonology.inventory.tones for role in (Role.CITATION, Role.SANDHI, Role.NEUTRAL)}
    for tone, before, role, head_role in variants:
        roles |= {(int(tone), Role(role))} | ({(int(before), Role(head_role))} if head_role else set())
    syllables = [syllable for syllable in phonology.inventory.syllables if not syllable.initial]
    for accent in map(phonology.accent, phonology.accent_names):
        pitches = {}
        for cited, role in ((each, role) for each in syllables for tone, role in roles if tone == each.tone):
            tokens = (*symbols.of(accent.spoken(cited, role)), *symbols.of_role(role, cited.tone))
            assert pitches.setdefault(tokens, accent.pitch(cited, role)) == accent.pitch(cited, role), (accent, tokens)


def test_a_neutral_tone_has_its_own_ids():
    assert tokenized("后日", sandhi=True).tokens == ["ao6", "r", "ig8", "<neutral>"]
    assert tokenized("后|日", sandhi=True).tokens == ["ao6", "r", "ig8"]
    assert tokenized("后日").tokens == ["ao6", "r", "ig8"]


def test_words_map_to_token_spans():
    tokens, ids, words = tokenized("潮州，“好”", sandhi=True)
    assert tokens == ["d", "iê7", "<sandhi5>", "z", "iu1", ",", "h", "o2"]
    assert (ids, edges_of(words)) == (encode(tokens), [0, 5, 6, 6, 8, 8])
    assert tokenized("") == ([], [], [])


@pytest.mark.parametrize("accent", ["chaozhou", "shantou"])
def test_a_voice_from_before_role_tokens_gets_its_ids(accent):
    text, options = "伊人后日去汕头买12个，好唔好？", {"sandhi": True, "accent": accent}
    earlier = encode(g2p(text, **options))
    assert [id_ for id_ in tokenized(text, **options).ids if id_ < 506] == earlier
    assert tokenized(text, role_tokens=False, **options).ids == earlier


@each_language
@given(data=st.data(), padded=st.booleans())
def test_decode_undoes_encode(language, data, padded):
    syllables = data.draw(st.lists(st.sampled_from(load_phonology(language).inventory.syllables)))
    phonemes = " ".join(f"{initial} {final}{tone}".strip() for initial, final, tone in syllables)
    assert decode(encode(map(str, syllables), padded=padded, language=language), language=language) == phonemes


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

import subprocess
import sys
import warnings
from math import log

import pytest

from teochew_frontend import g2p, to_teochew
from teochew_frontend.language import language_names, load_language
from teochew_frontend.language.orthography import Orthographies
from teochew_frontend.language.script import Script
from teochew_frontend.pipeline.passage import Passage
from teochew_frontend.pipeline.translate import Translator, check_mappings
from teochew_frontend.pipeline.translate.dictionary import WORD_COST, Dictionary
from teochew_frontend.pipeline.translate.mappings import BOTH, TABLE, bundled_rows, from_mandarin

LANGUAGES = [language for language in map(load_language, language_names()) if language.tables(TABLE)]
each_language = pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.name)
ALSO_MANDARIN = {"若是": "na7 si6"}
"""Alone, such a word may be written Mandarin, which has another reading."""


def plain_mappings(language):
    """The rows that hold wherever no condition says otherwise."""
    uses = BOTH, from_mandarin(language)
    return [row for row in bundled_rows(language) if row.use in uses and not any(row.conditions)]


@each_language
def test_the_table_passes_the_checks_of_a_users_file(language):
    assert check_mappings(language.path(TABLE), language=language) == []


def test_there_are_3000_real_mappings_with_readings():
    rows = plain_mappings(load_language())
    assert len({row.mandarin for row in rows if row.pengim and row.local != row.mandarin}) >= 3000


@each_language
def test_every_mapping_can_be_reached(language):
    conditional = {row.mandarin for row in bundled_rows(language) if any(row.conditions)}
    translate = Translator(language).from_mandarin
    rows = [row for row in plain_mappings(language) if row.mandarin not in conditional]
    fold = language.part(Script).fold
    assert [row.mandarin for row in rows if fold(translate(Passage(row.mandarin)).text) != fold(row.local)] == []


@pytest.mark.parametrize("traditional", [False, True])
@pytest.mark.parametrize("orthography", ["standard", "teochew-wild"])
def test_what_is_written_is_read_as_the_mapping_says(orthography, traditional):
    spell = load_language().part(Orthographies)
    written = {}
    for row in plain_mappings(load_language()):
        word = spell.in_orthography(row.local, row.syllables, row.pos, orthography)
        written[spell.in_script(word, row.syllables, traditional)] = row.pengim
    read = {word: g2p(word) for word, pengim in written.items() if pengim and word not in ALSO_MANDARIN}
    assert {word: (written[word], pengim) for word, pengim in read.items() if pengim != written[word]} == {}


@pytest.mark.parametrize(("word", "pengim"), ALSO_MANDARIN.items())
def test_a_word_that_is_also_mandarin_is_read_as_mapped_in_a_teochew_sentence(word, pengim):
    assert pengim in g2p(f"伊{word}唔来")


def test_reading_on_demand_finds_all_of_jiebas_words():
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        import jieba
    with jieba.Tokenizer().get_dict_file() as file:
        cells = file.read().decode().split()
    words = load_language().part(Script).fold(" ".join(cells[::3])).split()
    dictionary = Dictionary(load_language(), {})
    for character in {word[0] for word in words}:
        dictionary.load(character)
    assert dictionary.parts_of_speech.keys() == set(words)
    assert log(sum(map(int, cells[1::3]))) == pytest.approx(WORD_COST)


def test_a_result_does_not_depend_on_what_was_translated_before():
    texts = ["他日重逢，住了一晚", "速度较快的人走了", "他说的话很对"]
    script = f"from teochew_frontend import to_teochew; print(ascii(to_teochew({'。'.join(texts)!a})))"
    script += "; import sys; assert 'jieba' not in sys.modules"
    fresh = subprocess.check_output([sys.executable, "-W", "error", "-c", script], text=True)
    to_teochew("".join(map(chr, range(0x4E00, 0x5E00))))
    assert fresh.strip() == ascii(to_teochew("。".join(texts)))

import json
import multiprocessing
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

from teochew_frontend import (
    FileError,
    Frontend,
    OptionError,
    Pause,
    Unknown,
    UnknownTextError,
    Word,
    analyze,
    g2p,
)

SENTENCES = ["伊人底块？", "我去银行，买12个苹果", "一隻雞，只有一個", "谢先生在汕头食茶", "hello，CCTV"]


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("伊人底块", {}, "i1 nang5 di7 go3"),
        ("伊人底块", {"style": "phonemes"}, "i1 n ang5 d i7 g o3"),
        ("伊人底块", {"style": "ipa"}, "i˧˧ naŋ˥˥ ti˩˩ ko˨˩˧"),
        ("伊人底块", {"style": "ipa", "superscript": True}, "i³³ naŋ⁵⁵ ti¹¹ ko²¹³"),
        ("他们在哪里", {"source": "mandarin"}, "i1 nang5 do6 di7 go3"),
        ("潮州", {"accent": "shantou"}, "dio5 ziu1"),
        ("食茶", {"sandhi": True}, "ziah4 dê5"),
        ("食茶", {"sandhi": "both"}, "ziah8(4) dê5"),
        ("行@hang5情", {}, "hang5 cêng5"),
        ("潮@diê5州", {"accent": "shantou"}, "diê5 ziu1"),
        ("", {}, ""),
    ],
)
def test_g2p(text, options, expected):
    assert g2p(text, **options) == Frontend(**options).g2p(text) == Frontend().g2p(text, **options) == expected


@pytest.mark.parametrize(
    ("options", "listed"),
    [
        ({"accent": "paris"}, "shantou"),
        ({"style": "pinyin"}, "phonemes"),
        ({"errors": "skip"}, "ignore"),
        ({"source": "english"}, "mandarin"),
        ({"sandhi": "no"}, "both"),
        ({"lexicon": ["mine.tsv"]}, "lexicons"),
    ],
)
def test_a_wrong_option_lists_the_right_ones(options, listed):
    with pytest.raises(OptionError, match=listed):
        g2p("伊", **options)


def test_text_must_be_a_string():
    with pytest.raises(TypeError, match="not bytes"):
        g2p("伊".encode())


def test_unknown_text_is_kept_dropped_or_refused():
    text = "我don't知😀😀，好"
    assert g2p(text) == "ua2 don't zai1 😀😀 , ho2"
    assert g2p(text, style="phonemes") == "ua2 don't z ai1 😀😀 , h o2"
    assert g2p(text, errors="ignore") == "ua2 zai1 , ho2"
    assert analyze(text).unknown == [Unknown("don't", 1, 6), Unknown("😀😀", 7, 9)]
    with pytest.raises(UnknownTextError, match='"don\'t" at offset 1'):
        g2p(text, errors="raise")


def test_a_syllable_says_where_it_came_from_and_why():
    walk = analyze("12个银行").syllables[-1]
    assert (walk.text, walk.start, walk.end, walk.pengim, walk.reason) == ("行", 4, 5, "hang5", "word")
    assert (walk.phonemes, walk.ipa, walk.surface) == ("h ang5", "haŋ˥˥", "hang5")
    assert walk.candidates[0] == "hang5"
    assert "gian5" in walk.candidates


def test_a_contested_reading_is_less_sure_than_a_sole_one_and_an_inline_one_is_sure():
    tea, heavy, typed = (s.confidence for s in analyze("茶，重，行@hang5").syllables)
    assert 0 < heavy < tea < typed == 1


def test_digits_do_not_crowd_out_the_real_doubts():
    assert min(syllable.confidence for syllable in analyze("2027年").syllables) > 0.85


def test_syllables_that_share_a_letter_share_its_offsets():
    *letter, tea = analyze("W茶").syllables
    assert len(letter) > 1
    assert {(s.start, s.end) for s in letter} == {(0, 1)}
    assert (tea.text, tea.start, tea.end) == ("茶", 1, 2)


def test_tokens_words_and_groups():
    utterance = analyze("食茶，hello伊人")
    assert [type(token) for token in utterance.tokens] == [Word, Pause, Unknown, Word]
    assert [word.text for word in utterance.words] == ["食茶", "伊人"]
    assert [[s.role for s in group] for group in utterance.groups] == [["sandhi", "citation"], ["citation", "neutral"]]


def test_an_utterance_survives_json_and_pickling():
    utterance = analyze("买12个，hello")
    plain = utterance.to_dict()
    assert json.loads(json.dumps(plain)) == plain
    assert [plain["syllables"][index]["text"] for index in plain["words"][1]["syllables"]] == ["十", "二"]
    assert pickle.loads(pickle.dumps(utterance)) == utterance


def test_lookup_gives_the_word_then_its_characters():
    word, *characters = Frontend().lookup("银行")
    assert (word.text, word.pengim) == ("银行", "ngeng5 hang5")
    walk = next(reading for reading in characters if reading.pengim == "gian5")
    assert walk.register == "vernacular"
    assert all("行" in example for example in walk.examples)
    assert walk.examples


def test_threads_agree():
    frontend = Frontend(accent="jieyang", sandhi=True)
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda text: (frontend.g2p(text), frontend.analyze(text).to_dict()), SENTENCES * 100))
    alone = Frontend(accent="jieyang", sandhi=True)
    assert results == [(alone.g2p(text), alone.analyze(text).to_dict()) for text in SENTENCES] * 100


@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
def test_processes_agree(method):
    frontend = Frontend(accent="shantou", style="ipa")
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map(frontend.g2p, SENTENCES) == list(map(frontend.g2p, SENTENCES))


def test_the_pickle_changes_with_a_lexicon_but_not_with_use(tmp_path):
    lexicon = tmp_path / "mine.tsv"
    lexicon.write_text("word\tpengim\n底块\tdi5 go3\n", "utf-8")
    frontend = Frontend(lexicons=[lexicon])
    before = pickle.dumps(frontend)
    assert pickle.loads(before).g2p("底块") == frontend.g2p("底块") == "di5 go3"
    assert pickle.dumps(frontend) == before
    assert pickle.loads(before).stages is pickle.loads(before).stages

    lexicon.write_text("word\tpengim\n底块\tdi7 go7\n", "utf-8")
    assert pickle.dumps(Frontend(lexicons=[lexicon])) != before
    with pytest.raises(FileError, match="differs"):
        pickle.loads(before).g2p("底块")

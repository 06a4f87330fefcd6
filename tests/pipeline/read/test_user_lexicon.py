import pytest

from teochew_frontend import FileError, Frontend, analyze, g2p


@pytest.fixture
def lexicon(tmp_path):
    def write(*rows, name="mine.tsv", header="word\tpengim\tscope"):
        path = tmp_path / name
        path.write_text("\n".join([header, *rows, ""]), "utf-8")
        return path

    return write


@pytest.mark.parametrize(
    ("rows", "text", "expected"),
    [
        (["底块\tdi5 go3"], "伊人底块", "i1 nang5 di5 go3"),
        (["底块\tDI5GO³"], "底塊", "di5 go3"),
        (["潮州\tdio5 ziu1"], "潮州话", "dio5 ziu1 uê7"),
        (["人底\tring5 doi2"], "伊人底块", "i1 nang5 di7 go3"),
        (["人底\tring5 doi2"], "伊人底", "i1 ring5 doi2"),
        (["人\tring5\talone"], "有三个人来", "u6 san1 gai5 ring5 lai5"),
        (["5\tngou2"], "5、35.5、5%", "ngou2 , san1 zab8 ngou6 diam2 ngou6 , bêh4 hung7 ze1 ngou6"),
        (["行\thêng5"], "银行，行", "ngeng5 hêng5 , hêng5"),
        (["行\thêng5\talone"], "银行，行", "ngeng5 hang5 , hêng5"),
        (["行\thêng5", "银行\tnging5 hang5"], "银行", "nging5 hang5"),
        (["乾\tda1", "幹\tgang3"], "乾，幹", "da1 , gang3"),
        (["乾\tkiêng5"], "乾，幹", "kiêng5 , gang3"),
        (["只\tzia2"], "只，隻", "zia2 , ziah4"),
        (["學\thag4"], "学，學", "hag4 , hag4"),
        (["二\tno6"], "12", "zab8 no6"),
        (["十一\tzab8 zêg8"], "111", "zêg8 bêh4 ig4 zab8 zêg8"),
        (["\ue123\tga1"], "我\ue123", "ua2 ga1"),
        (["\ue123\tga1\talone"], "我\ue123", "ua2 ga1"),
        (["iPhone\tai1 hong2"], "买IPHONE，iphones", "bhoi2 ai1 hong2 , iphones"),
        (["7-11\tsê1 bhung2"], "去7-11", "ke3 sê1 bhung2"),
        (["银行\tngeng5 hêng5"], "银行@hang5", "ngeng5 hang5"),
        (["行\thêng5"], "行@hang5", "hang5"),
        (["行\thêng5\talone"], "行@hang5", "hang5"),
    ],
)
def test_a_users_rows_win_and_inline_readings_win_over_them(lexicon, rows, text, expected):
    frontend = Frontend(lexicons=[lexicon(*rows)])
    assert frontend.g2p(text) == expected
    assert [s.pengim for s in frontend.analyze(text).syllables] == [s for s in expected.split() if s[-1].isdigit()]


def test_a_row_is_given_as_the_reason(lexicon):
    syllable = analyze("底块", lexicons=lexicon("底块\tdi5 go3")).syllables[0]
    assert (syllable.reason, syllable.detail, syllable.confidence) == ("user word", "mine.tsv:2", 1)


def test_rows_are_in_the_chaozhou_accent_and_follow_the_one_asked_for(lexicon):
    assert g2p("茶", lexicons=[lexicon("茶\tdiê5")], accent="shantou") == "dio5"


def test_a_later_file_outranks_an_earlier_one(lexicon):
    files = [lexicon("底块\tdi5 go3"), lexicon("底块\tdi7 go7", name="later.tsv")]
    assert g2p("底块", lexicons=files) == "di7 go7"


def test_a_lexicon_belongs_to_its_frontend(lexicon):
    assert Frontend(lexicons=[lexicon("底块\tdi5 go3")]).g2p("底块") == "di5 go3"
    assert g2p("底块") == "di7 go3"


def test_the_functions_notice_an_edited_file(lexicon):
    assert g2p("茶", lexicons=[lexicon("茶\tca5")]) == "ca5"
    assert g2p("茶", lexicons=[lexicon("茶\tdê7", "")]) == "dê7"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_file_from_excel_loads_like_a_clean_one(tmp_path, encoding):
    path = tmp_path / "mine.csv"
    path.write_bytes("我的词表,\r\n\r\nWord,Pengim\r\n,\r\n底块,Di5 Go3\r\n潮州,diê7 ziu1\r\n".encode(encoding))
    assert g2p("潮州底块", lexicons=[path]) == "diê7 ziu1 di5 go3"


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["底块\tdi7"], r"mine.tsv:2: 底块 has 2 characters but 1 syllable"),
        (["茶\tdê9"], r"mine.tsv:2: .*tone"),
        (["茶\t"], r"mine.tsv:2: 茶 has no reading"),
        (["\tdê5"], r"mine.tsv:2: the word is missing"),
        (["茶\tdê5", "茶\tca5"], r"mine.tsv:3: 茶 is ca5 here but dê5 on line 2"),
        (["茶\tdê5\tsometimes"], r"mine.tsv:2: .*everywhere, alone"),
        (["食，茶\tziah8 dê5"], r"mine.tsv:2: .*punctuation"),
    ],
)
def test_a_faulty_row_is_named(lexicon, rows, cause):
    with pytest.raises(FileError, match=cause):
        Frontend(lexicons=[lexicon(*rows)])


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(FileError, match=r"absent\.tsv"):
        Frontend(lexicons=[tmp_path / "absent.tsv"])

import pytest

from teochew_frontend.errors import FileError, OptionError
from teochew_frontend.language import load_language
from teochew_frontend.phonology import Role, Syllable, accent_names, all_syllables, load_accent, parse_syllable

HEADER = "kind\tfrom\tto\tonly\n"


def said(accent, character, pengim):
    return str(accent.convert(parse_syllable(pengim), character))


@pytest.fixture
def accent_from(tmp_path):
    def load(*rows):
        path = tmp_path / "village.tsv"
        path.write_text(HEADER + "".join(row.replace("|", "\t") + "\n" for row in rows), encoding="utf-8")
        return load_accent(path)

    return load


@pytest.mark.parametrize(
    ("name", "cases"),
    [
        ("shantou", "桥 giê5 gio5, 鸟 ziou2 ziao2, 仙 siêng1 siang1, 法 huab4 huag4, 南 lam5 nam5, 园 hng5 hng5"),
        ("shantou", "勋 hng1 heng1, 谋 mong5 mou5"),
        ("jieyang", "新 sing1 sêng1, 宾 bing1 biang1, 巾 geng1 gêng1, 钢 geng3 geng3, 银 ngeng5 ngêng5"),
        ("jieyang", "方 bung1 beng1, 分 bung1 bung1, 永 iong2 uêng2, 勇 iong2 iong2, 睇 toin2 toin2, 蚕 coin5 cain5"),
        ("chenghai", "桥 giê5 giê5, 心 sim1 sing1, 林 lim5 ning5, 答 dab4 dag4, 仙 siêng1 siang1"),
        ("chaoyang", "汝 le2 lu2, 巾 geng1 ging1, 县 guin7 guain7, 中 dong1 diong1, 东 dong1 dong1, 娱 u5 ngu5"),
        ("puning", "书 ze1 zu1, 镇 ding3 diang3, 漫 bhuêng6 muang6, 娱 u5 u5"),
        ("huilai", "问 mung7 meng7, 漫 bhuêng6 bhuang6, 法 huab4 huab4"),
        ("raoping", "书 ze1 ze1, 森 siam1 som1, 饭 bung7 beng7"),
        ("anbu", "桥 giê5 gio5, 心 sim1 sing1, 新 sing1 sêng1, 买 bhoi2 bhoi2"),
        ("jinshi", "桥 giê5 giê5, 买 bhoi2 bhuê2, 短 do2 do2"),
        ("jinshi-classic", "买 bhoi2 bhuê2, 短 do2 deo2, 倒 do2 do2"),
    ],
)
def test_sound_rules(name, cases):
    for case in cases.split(", "):
        character, chaozhou, expected = case.split()
        assert said(load_accent(name), character, chaozhou) == expected, character


def test_the_stored_accent_changes_nothing():
    assert tuple(map(load_accent("chaozhou").convert, all_syllables())) == all_syllables()


@pytest.mark.parametrize("name", accent_names())
def test_an_accent_gives_syllables_and_every_pitch(name):
    accent, legal = load_accent(name), set(all_syllables())
    assert {accent.convert(syllable) for syllable in legal} <= legal
    assert {accent.spoken(syllable, Role.SANDHI) for syllable in legal} <= legal
    assert all(accent.pitch(Syllable("", "a", tone), role).isdigit() for tone in range(1, 9) for role in Role)


def test_rules_name_characters_in_the_script_that_they_are_given():
    variants = {variant for (variant,) in load_language().rows("source/variants.tsv", "variant")}
    named = {character for (character,) in load_language().rows("source/accents/classes.tsv", "character")}
    named |= {only for name in accent_names() for (only,) in load_language().rows(f"source/accents/{name}.tsv", "only")}
    assert named & variants == set()


@pytest.mark.parametrize(
    ("given", "name"),
    [("Shantou", "shantou"), ("汕头", "shantou"), ("揭陽", "jieyang"), ("th", "chenghai"), ("gz_c", "jinshi-classic")],
)
def test_names(given, name):
    assert load_accent(given).name == name


@pytest.mark.parametrize("given", ["amoy", "", "missing.tsv", "names", "a\0"])
def test_an_unknown_accent_lists_the_right_ones(given):
    with pytest.raises(OptionError, match="chaoyang, chaozhou"):
        load_accent(given)


def test_a_users_accent_changes_what_its_base_says(accent_from):
    accent = accent_from("base||汕头", "final|io|ia", "initial|r|l", "citation|1|44", "tone|3|2")
    assert accent.name == "village"
    assert [said(accent, "", each) for each in ("diê5", "riê7", "diou5")] == ["dia5", "lia7", "diao5"]
    assert (accent.pitch(parse_syllable("a1")), accent.pitch(parse_syllable("a3"), Role.SANDHI)) == ("44", "55")
    assert str(accent.spoken(parse_syllable("a3"), Role.SANDHI)) == "a2"
    assert said(load_accent("shantou"), "", "diê5") == "dio5"


def test_the_narrowest_rule_wins(accent_from):
    rows = ["final|eng|ang", "syllable|geng|gong", "syllable|geng2|gung6", "final|eng|ing|*en", "final|eng|êng|銀斤"]
    cases = [("汤", "teng1"), ("缸", "geng1"), ("卷", "geng2"), ("巾", "geng1"), ("斤", "geng1"), ("银", "ngeng5")]
    for accent in (accent_from(*rows), accent_from(*reversed(rows))):
        assert [said(accent, *case) for case in cases] == ["tang1", "gong1", "gung6", "ging1", "gêng1", "ngêng5"]


def test_a_rule_never_makes_an_impossible_syllable(accent_from):
    accent = accent_from("final|eng|ng")
    assert [said(accent, "", each) for each in ("teng1", "ngeng5")] == ["tng1", "ngeng5"]


def test_a_spreadsheets_file_is_read(tmp_path):
    path = tmp_path / "village.csv"
    path.write_bytes("Our village\r\nKind;From;To;Only\r\n\r\nFinal;OIN;ain;千\r\n".encode("utf-16"))
    assert said(load_accent(path), "千", "coin1") == "cain1"


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("vowel|a|o", "unknown kind 'vowel'"),
        ("final|oin|xyz", "unknown final 'xyz'"),
        ("initial|l|", "unknown initial ''"),
        ("final|ab|am", "ends in a stop"),
        ("syllable|gab4|gam", "ends in a stop"),
        ("syllable|ga1|gah1", "cannot have tone 1"),
        ("final|e|i", "it becomes u at .*:3"),
        ("final|a|o|*nope", "unknown class"),
        ("final|a|o|en", "neither Han characters nor a class"),
        ("citation|9|33", "not a tone"),
        ("sandhi|1|60", "not a pitch"),
        ("sandhi|1|33|人", "every character"),
        ("tone|4|5", "goes with a stop"),
        ("base||jieyang", "one base"),
    ],
)
def test_a_faulty_row_is_named(accent_from, row, cause):
    with pytest.raises(FileError, match=rf"village\.tsv:4: .*{cause}"):
        accent_from("base||shantou", "final|e|u", row)


def test_an_unknown_base_and_an_empty_file_are_errors(accent_from):
    with pytest.raises(FileError, match=":2: unknown accent 'amoy'"):
        accent_from("base||amoy")
    with pytest.raises(FileError, match="at least one row"):
        accent_from()


def test_characters_under_another_heading_are_not_overlooked(tmp_path):
    path = tmp_path / "village.csv"
    path.write_text("kind,from,to,character\nfinal,oin,ain,千\n", encoding="utf-8")
    with pytest.raises(FileError, match="unknown column 'character'"):
        load_accent(path)


def test_a_rule_for_a_word_leaves_other_words_alone(accent_from):
    meat = parse_syllable("nêg8")
    for only in ("猪肉", "豬肉", "[猪肉]"):
        accent = accent_from(f"syllable\tnêg8\tbhah4\t{only}")
        heard = [str(accent.convert(meat, "肉", *place)) for place in [("猪肉", 1), ("牛肉", 1), ("猪肉肉", 2), ()]]
        assert heard == ["bhah4", "nêg8", "nêg8", "nêg8"]


def test_characters_that_spell_no_word_or_all_have_the_sound_are_a_list(accent_from):
    assert said(accent_from("syllable\tnêg8\tbhah4\t肉鬱"), "肉", "nêg8") == "bhah4"
    assert said(accent_from("initial\tg\tk\t国家"), "家", "gê1") == "kê1"

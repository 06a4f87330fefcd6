import csv
import json
import os

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from teochew_frontend import FileError, Frontend, decode
from teochew_frontend.cli import tcfe
from teochew_frontend.corpus.export import TARGETS, export_corpus
from teochew_frontend.corpus.export.diamoe import diamoe_phones
from teochew_frontend.corpus.export.items import Sound
from teochew_frontend.phonology import Role, Syllable, accent_names, all_syllables, load_accent, parse_syllable

ONE_CLIP = "id,audio,speaker,text\nu1,wavs/u1.wav,s1,伊人，底块？\n"


@pytest.fixture
def export(tmp_path):
    """Export a manifest's text, and give a function from a file's name to its lines."""

    def run(text, target, frontend=None, **options):
        (tmp_path / "in.csv").write_text(text, encoding="utf-8")
        run.summary = export_corpus(tmp_path / "in.csv", tmp_path / "out", target, frontend, **options)
        return lambda name: (tmp_path / "out" / name).read_text("utf-8").split("\n")[:-1]

    return run


def reasons(lines):
    return [json.loads(line)["reason"] for line in lines("rejects.jsonl")]


@pytest.mark.parametrize(
    ("target", "name", "expected"),
    [
        ("mfa", "corpus/s1/u1.lab", ["i1 nang5 di7 go3"]),
        ("mfa", "dictionary.txt", ["di7\td i7", "go3\tg o3", "i1\ti1", "nang5\tn ang5"]),
        ("kaldi", "text", ["s1-u1 伊人 底块"]),
        ("kaldi", "wav.scp", ["s1-u1 wavs/u1.wav"]),
        ("icefall", "lexicon.txt", ["!SIL SIL", "<UNK> SPN", "伊人 i1 n ang5", "底块 d i7 g o3"]),
        ("diamoe", "train.txt", ["u1\t伊人，底块？\t∅ ˈɪᴹᴹ | n ˈaᴴᴴ ŋ | ， | t ˈɪᴸᴸ | k ˈɔᴹᴸ | ？"]),
        ("diamoe", "infer.txt", ["u1\t伊人，底块？\t[∅] [ˈɪᴹᴹ] [n] [ˈaᴴᴴ] [ŋ] ， [t] [ˈɪᴸᴸ] [k] [ˈɔᴹᴸ] ？"]),
        ("diffsinger", "dictionary.txt", ["di\td i", "go\tg o", "i\ti", "nang\tn ang"]),
        ("opencpop", "phones.txt", ["u1|伊人底块|i nang di go|i n ang d i g o"]),
        ("gpt-sovits", "2-name2text.txt", ["u1.wav\ti1 n ang5 , d i7 g o3 ?\t[1, 2, 1, 2, 2, 1]\t伊人,底块?"]),
        (
            "bert-vits2",
            "train.list.cleaned",
            ["wavs/u1.wav|s1|ZH|伊人,底块?|_ i n ang , d i g o ? _|0 1 5 5 0 7 7 3 3 0 0|1 1 2 1 2 2 1 1"],
        ),
        ("ljspeech", "metadata.csv", ["u1|伊人，底块？|i1 nang5 , di7 go3 ?"]),
        ("vits", "filelist.txt", ["wavs/u1.wav|0|i1 nang5 , di7 go3 ?"]),
    ],
)
def test_files(export, target, name, expected):
    assert export(ONE_CLIP, target)(name) == expected


def test_piper_ids_follow_its_map_and_its_quoting(export):
    lines = export('id,text\nu1,"""伊人""|食茶"\n', "piper")
    [(audio, text, ids)] = csv.reader(lines("metadata.csv"), delimiter="|")
    id_map = json.loads("".join(lines("phonemes.json")))
    symbols = ["^", "_", *["i1", "_", "n", "_", "ang5", "_", "z", "_", "iah8", "_", "d", "_", "ê5", "_", "$"]]
    assert (audio, text) == ("u1.wav", '"伊人" 食茶')
    assert ids.split() == [str(id_map[symbol][0]) for symbol in symbols]


def test_ctc_has_a_blank_at_0_and_no_pauses(export):
    lines = export('{"audio_filepath": "a.wav", "duration": 1.5, "text": "伊人。"}\n', "ctc")
    entry = json.loads(lines("manifest.jsonl")[0])
    assert (entry["duration"], entry["text"], decode(entry["labels"])) == (1.5, "i1 n ang5", "i1 n ang5")
    assert json.loads("".join(lines("vocab.json")))["<pad>"] == 0


def test_icefall_tts_has_its_four_special_tokens(export):
    assert export(ONE_CLIP, "icefall-tts")("tokens.txt")[:4] == ["_ 0", "^ 1", "$ 2", "  3"]


def test_kaldi_files_are_in_byte_order(export):
    lines = export("id,speaker,text\nb,s10,茶\na 1,s1,茶\nB,s10,茶\ns1-c,s1,茶\n", "kaldi")
    assert lines("utt2spk") == ["s1-a_1 s1", "s1-c s1", "s10-B s10", "s10-b s10"]
    assert lines("spk2utt") == ["s1 s1-a_1 s1-c", "s10 s10-B s10-b"]
    assert lines("tokens.txt")[0] == "<eps> 0"


def test_mfa_links_the_audio_even_if_two_files_share_a_name(export, tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "1.wav").write_text(folder)
    export("id,audio,text\nx,a/1.wav,茶\ny,b/1.wav,茶\nz,gone.wav,茶\n", "mfa")
    assert [(tmp_path / f"out/corpus/speaker/{name}.wav").read_text() for name in "1y"] == ["a", "b"]
    assert (export.summary.exported, export.summary.missing_audio) == (3, 1)


def test_mfa_writes_nothing_outside_its_folder(export):
    lines = export("id,speaker,text\nu1,s1,茶\nu2,../..,茶\n..,s1,茶\n", "mfa")
    assert reasons(lines) == ["'../..' cannot be the name of a file", "'..' cannot be the name of a file"]


def test_a_foreign_word_shares_its_phones_among_its_letters(export, tmp_path):
    (tmp_path / "mine.tsv").write_text("word\tpengim\nKopi\tgo1 bi5 ang5\n", encoding="utf-8")
    lines = export("id,text\nu1,食Kopi\n", "gpt-sovits", Frontend(lexicons=tmp_path / "mine.tsv"))
    assert lines("2-name2text.txt") == ["u1.wav\tz iah8 g o1 b i5 ang5\t[2, 2, 1, 1, 1]\t食Kopi"]


@pytest.mark.parametrize("target", TARGETS)
def test_every_row_is_exported_or_rejected(export, target):
    lines = export("id,text\nu1,食茶\nu2,食ж\nu1,食饭\nu3,。\nu4,茶,茶\nu5,\n", target)
    assert (export.summary.exported, export.summary.rejected) == (1, 5)
    assert [json.loads(line)["line"] for line in lines("rejects.jsonl")] == [3, 4, 5, 6, 7]
    assert reasons(lines)[0] == "no reading for 'ж'"
    assert reasons(lines)[1].startswith("line 2 has the name")


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(sorted(TARGETS)),
    st.lists(st.text('食茶a1|\t\n\r/ ."\u2028\0\ud800', max_size=4), min_size=3, max_size=3),
)
def test_no_field_breaks_a_list(export, target, fields):
    rows = [{"id": "first", "speaker": "s", "text": "茶"}, dict(zip(("id", "speaker", "text"), fields, strict=True))]
    rows[1]["text"] += "茶"
    lines = export("".join(json.dumps(row) + "\n" for row in rows), target)
    assert export.summary.exported + export.summary.rejected == 2
    lists = {"kaldi": "text", "diamoe": "train.txt", "ljspeech": "metadata.csv", "vits": "filelist.txt"}
    for line in lines(lists[target]) if target in lists else ():
        assert line.splitlines() == [line]
        assert line.count("\t") == 2 if target == "diamoe" else line.count("|") in (0, 2)


def test_a_row_that_the_trainer_would_drop_is_rejected(export):
    text = f"id,text\nu1,茶\nu2,{'茶' * 50}\n"
    assert reasons(export(text, "vits")) == ["the phones take 199 characters, but the --max-length is 190"]
    assert len(export(text, "vits", max_length=0)("filelist.txt")) == 2


def test_tokens_are_checked_against_the_users_vocabulary(export, tmp_path):
    (tmp_path / "vocab.txt").write_text(" \n[t]\n[ˈeᴴᴴ]\n", encoding="utf-8")
    lines = export("id,text\nu1,茶\nu2,伊\n", "diamoe", vocab=tmp_path / "vocab.txt")
    assert reasons(lines) == ["the vocabulary file lacks [∅] [ˈɪᴹᴹ]"]


@pytest.mark.parametrize(
    ("pengim", "role", "phones"),
    [
        ("ziah8", Role.CITATION, "t͜s ɪ̯ ˈaᴴ ∅"),
        ("ziah8", Role.SANDHI, "t͜s ɪ̯ ˈaᴹ ∅"),
        ("guain5", Role.CITATION, "k ˜ ʊ̯ ˈaᴴᴴ ɪ̯"),
        ("ghe2", Role.CITATION, "ɡ ˈɤᴴᴹ"),
        ("hng6", Role.CITATION, "h ˈŋ̍ᴹᴴ"),
        ("nang5", Role.NEUTRAL, "n a ŋ"),
    ],
)
def test_diamoe_phones(pengim, role, phones):
    syllable = parse_syllable(pengim)
    pitch = load_accent("chaozhou").pitch(syllable, role)
    assert diamoe_phones(Sound(syllable, pitch, role is Role.NEUTRAL)) == phones.split()


def test_diamoe_has_one_peak_for_every_syllable_and_pitch():
    accents = [*map(load_accent, accent_names())]
    pitches = {
        tone: {accent.pitch(Syllable("", "a", tone), role) for accent in accents for role in Role}
        for tone in range(1, 9)
    }
    for syllable in all_syllables():
        for pitch in pitches[syllable.tone] if not syllable.initial else ["33"]:
            assert sum(phone.startswith("ˈ") for phone in diamoe_phones(Sound(syllable, pitch, False))) == 1


def test_an_earlier_export_is_replaced_whole(export, tmp_path):
    export(ONE_CLIP, "mfa")
    export(ONE_CLIP, "piper")
    assert sorted(os.listdir(tmp_path / "out")) == ["export.json", "metadata.csv", "phonemes.json"]


def test_a_folder_with_the_users_files_is_never_replaced(export, tmp_path):
    export(ONE_CLIP, "mfa")
    (tmp_path / "out/corpus/s1/u1.wav").write_text("audio")
    with pytest.raises(FileError, match="no export wrote"):
        export(ONE_CLIP, "mfa")
    assert (tmp_path / "out/corpus/s1/u1.wav").read_text() == "audio"


def test_a_failure_leaves_the_earlier_export(export, tmp_path):
    lines = export(ONE_CLIP, "kaldi")
    with pytest.raises(FileError, match=r"in\.csv:2: no reading for 'ж'"):
        export("id,text\nu1,ж\n", "kaldi")
    assert lines("text") == ["s1-u1 伊人 底块"]
    assert sorted(os.listdir(tmp_path)) == ["in.csv", "out"]


def test_the_command_reports_rejects(tmp_path):
    arguments = ["corpus", "export", "-", "--to", "mfa", "--sandhi", "--accent", "shantou", "-o", str(tmp_path / "out")]
    result = CliRunner().invoke(tcfe, arguments, input="u1|潮州\nu2|茶ж\n")
    assert (result.exit_code, result.stdout) == (3, "")
    assert "Rejected 1 row" in result.stderr
    assert (tmp_path / "out/corpus/speaker/u1.lab").read_text("utf-8") == "dio7 ziu1\n"

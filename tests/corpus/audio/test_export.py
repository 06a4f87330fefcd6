import csv
import json
import os
import pickle
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from teochew_frontend import FileError, Frontend, OptionError, decode
from teochew_frontend.cli import tcfe
from teochew_frontend.corpus import label_manifest, parallel
from teochew_frontend.corpus.export import TARGETS, bert_vits2_input, diamoe_input, export_corpus, exporting
from teochew_frontend.corpus.export.speech import Spellings
from teochew_frontend.corpus.manifests import Corpus, row_key
from teochew_frontend.language import language_names, load_language
from teochew_frontend.phonology import load_phonology
from teochew_frontend.results import Correction
from teochew_frontend.symbols import Sound

ONE_CLIP = "id,audio,speaker,text\nu1,wavs/u1.wav,s1,伊人，底块？\n"


@pytest.fixture
def export(tmp_path):
    """Export a manifest's text, and give a function from a file's name to its lines."""

    def run(text, target, frontend=None, **options):
        manifest = tmp_path / ("in.jsonl" if text.startswith("{") else "in.csv")
        manifest.write_text(text, encoding="utf-8")
        run.summary = export_corpus(manifest, tmp_path / "out", target, frontend, **options)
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
    export("id,speaker,text\nu1,s1,茶\nu2,../..,茶\n..,s1,茶\n", "mfa")
    assert sorted(map(str, Path().rglob("*.lab"))) == [
        f"out/corpus/{name}.lab" for name in ("_._../u2", "s1/_.", "s1/u1")
    ]


def test_a_latin_word_gets_one_bert_token_for_each_syllable(export):
    frontend = Frontend(lexicons=[{"Kopi": "go1 bi5 ang5"}])
    lines = export("id,text\nu1,食Kopi\n", "gpt-sovits", frontend)
    assert lines("2-name2text.txt") == ["u1.wav\tz iah8 g o1 b i5 ang5\t[2, 2, 2, 1]\t食某某某"]
    text, _, _, word2ph = bert_vits2_input(frontend.analyze("伊去KTV"), frontend)
    assert (text[:3], len(text) + 2) == ("伊去某", len(word2ph))


@pytest.mark.parametrize("target", TARGETS)
def test_every_row_is_exported_or_rejected(export, record, target):
    record("u1.wav", 1)
    lines = export("id,text\nu1,食茶\nu2,食ж\nu1,食饭\nu3,。\nu4,茶,茶\nu5,\n", target)
    assert (export.summary.exported, export.summary.rejected) == (1, 5)
    assert [json.loads(line)["line"] for line in lines("rejects.jsonl")] == [3, 4, 5, 6, 7]
    assert reasons(lines)[0] == "no reading for 'ж'"
    assert reasons(lines)[1].startswith("line 2 has the ")


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(sorted(TARGETS)),
    st.lists(st.text('食茶a1|\t\n\r/ ."\u2028\0\ud800', max_size=4), min_size=3, max_size=3),
)
def test_no_field_breaks_a_list(export, record, target, fields):
    record("first.wav", 0.5)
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


@pytest.mark.parametrize("content", ['{"d": 0, "ê5": 1}', '["d", "ê5"]', '{"phoneme_id_map": {"d": [0], "ê5": [1]}}'])
def test_a_vocabulary_can_be_json(export, content):
    Path("vocab.json").write_text(content, encoding="utf-8")
    assert reasons(export("id,text\nu1,茶\nu2,伊\n", "ctc", vocab="vocab.json")) == ["the vocabulary file lacks i1"]


@pytest.mark.parametrize(
    ("language", "text", "phones"),
    [
        ("teochew", "食@ziah8", "t͜s ɪ̯ ˈaᴴ ∅"),
        ("teochew", "食茶", "t͜s ɪ̯ ˈaᴹ ∅ t ˈeᴴᴴ"),
        ("teochew", "悬@guain5", "k ˜ ʊ̯ ˈaᴴᴴ ɪ̯"),
        ("teochew", "远@hng6", "h ˈŋ̍ᴹᴴ"),
        ("teochew", "伊人", "∅ ˈɪᴹᴹ n a ŋ"),
        ("hokkien", "伊", "∅ ˈɪᴴᴴ"),
        ("hokkien", "行", "k ˜ ɪ̯ ˈaᴹᴴ"),
        ("hokkien", "人", "ⁿd ˈaᴹᴴ ŋ"),
        ("hokkien", "飯", "p ˈŋ̍ᴹᴹ"),
        ("hokkien", "馬", "m ˜ ˈaᴴᴹ"),
        ("hokkien", "名", "m ˜ ɪ̯ ˈaᴹᴴ"),
        ("hokkien", "六", "ⁿd ˈaᴴ k"),
    ],
)
def test_diamoe_phones(language, text, phones):
    frontend = Frontend(language=language, sandhi=True, lexicons=[{"馬": "ma2"}])
    assert diamoe_input(frontend.analyze(text), frontend).split() == [f"[{phone}]" for phone in phones.split()]


@pytest.mark.parametrize("language", language_names())
def test_diamoe_has_one_peak_for_every_syllable(language):
    phonology, spellings = load_phonology(language), Spellings(load_language(language))
    for accent in map(phonology.accent, phonology.accent_names):
        for syllable in phonology.inventory.syllables:
            if accent is phonology.accent() or not syllable.initial:
                phones = spellings.diamoe[Sound(syllable, "", accent.pitch(syllable), False, ())]
                assert phones.count("ˈ") == (syllable.tone > 0)


@pytest.mark.parametrize("target", TARGETS)
def test_every_target_takes_hokkien(export, record, target):
    record("u1.wav", 1)
    export("id,text\nu1,今仔日天氣真好。\n", target, Frontend(language="hokkien", sandhi=True))
    written = "".join(path.read_text("utf-8") for path in Path("out").rglob("*.*") if path.suffix != ".wav")
    assert (export.summary.exported, "ê" in written) == (1, False)


def test_role_tokens_go_to_the_trainers_that_take_tokens(export):
    text, frontend = "id,text\nu1,后日\n", Frontend(sandhi=True)
    ids = export(text, "piper", frontend)("metadata.csv")[0].split("|")[2]
    assert decode(map(int, ids.split())) == "ao6 r ig8 <neutral>"
    assert export(text, "gpt-sovits", frontend)("2-name2text.txt") == ["u1.wav\tao6 r ig8 <neutral>\t[1, 3]\t后日"]
    assert export(text, "bert-vits2", frontend)("train.list.cleaned")[0].endswith("|0 6 0 0 0|1 1 2 1")
    assert "后日 ao6 r ig8" in export(text, "kaldi", frontend)("lexicon.txt")
    assert "<" not in export(text, "icefall-tts", frontend, role_tokens=False)("tokens.jsonl")[0]


TWO_PARTS = "audio,start,end,speaker,text\n{0},3,4,s1,买 12个，好！\n{0},1,2,s1,食茶\n"


@pytest.mark.parametrize(
    ("target", "name", "line"),
    [
        ("cosyvoice", "wav.scp", "s1-ep-00003000 WAV"),
        ("cosyvoice", "text", "s1-ep-00003000 买十二个，好！"),
        ("cosyvoice", "spk2utt", "s1 s1-ep-00001000 s1-ep-00003000"),
        ("cosyvoice", "instruct", "s1-ep-00003000 You are a helpful assistant.<|endofprompt|>"),
        ("f5-tts", "metadata.csv", "audio_file|text"),
        ("f5-tts", "metadata.csv", "WAV|bhoi2 zab8 ri6 gai5 , ho2 !"),
        ("whisper", "train.jsonl", '{"audio": {"path": "WAV"}, "sentence": "买十二个，好！", "duration": 1.0}'),
        ("qwen3-asr", "train.jsonl", '{"audio": "WAV", "text": "language Chinese<asr_text>买十二个，好！"}'),
        (
            "funasr",
            "train.jsonl",
            '{"key": "ep.mp4-00003000", "source": "WAV", "source_len": 100, "target": "买十二个，好！", '
            '"target_len": 7}',
        ),
        (
            "audiofolder",
            "metadata.jsonl",
            '{"file_name": "wavs/ep-00003000.wav", "id": "ep-00003000", "speaker": "s1", "text": "买十二个，好！", '
            '"pengim": "bhoi2 zab8 ri6 gai5 , ho2 !"}',
        ),
        ("kaldi", "wav.scp", "s1-ep-00003000 WAV"),
        ("ljspeech", "metadata.csv", "ep-00003000|买 12个，好！|bhoi2 zab8 ri6 gai5 , ho2 !"),
        ("vits", "filelist.txt", "WAV|0|bhoi2 zab8 ri6 gai5 , ho2 !"),
    ],
)
def test_parts_of_a_video_are_cut_into_the_folder(export, record, heard, target, name, line):
    lines = export(TWO_PARTS.format(record("ep.mp4", 4, 16000)), target)
    clip = os.path.realpath("out/wavs/ep-00003000.wav")
    assert line.replace("WAV", clip) in lines(name)
    assert (heard(clip), export.summary.converted) == ((16000, 1, 3), 2)


def test_kaldi_and_ctc_take_parts_with_real_ends(export, record):
    record("a.wav", 4), record("b.wav", 1)
    text = "id,audio,start,end,text\nu1,a.wav,1,,茶\nu2,b.wav,,,茶\nu3,gone.wav,,,茶\nu4,a.wav,3,9,茶\n"
    lines = export(text, "kaldi")
    assert lines("segments") == ["u1 u1 1.0 4.0", "u2 u2 0.0 1.0"]
    assert lines("wav.scp") == [f"u1 {os.path.abspath('a.wav')}", f"u2 {os.path.abspath('b.wav')}"]
    assert ["lasts 4 s" in reasons(lines)[0], "not found" in reasons(lines)[1]] == [True, True]
    entries = map(json.loads, export(text, "ctc")("manifest.jsonl"))
    assert [(each.get("offset"), each.get("duration")) for each in entries] == [(1, 3), (None, 1), (None, None)]


def test_icefalls_two_exports_join(export, record):
    text = TWO_PARTS.format(record("ep.wav", 4))
    kaldi = [line.split()[0] for line in export(text, "icefall")("text")]
    assert sorted(json.loads(line)["id"] for line in export(text, "icefall-tts")("tokens.jsonl")) == kaldi


@pytest.mark.parametrize(("target", "name"), [("bert-vits2", "train.list.cleaned"), ("vits", "filelist.txt")])
def test_a_trainer_that_would_write_over_other_audio_gets_only_wav(export, record, heard, target, name):
    files = [record("a.mp3", 1), record("b.flac", 1), record("c.WAV", 1), record("d.wav", 1, channels=2), "gone.mp3"]
    lines = export("audio,text\n" + "".join(f"{file},茶\n" for file in [*files, record("long.wav", 12)]), target)
    listed = [line.split("|")[0] for line in lines(name)]
    assert listed == [os.path.realpath(f"out/wavs/{stem}.wav") for stem in "abcd"]
    assert [heard(path) for path in listed] == [pytest.approx((8000, 1, 0), abs=0.1)] * 4
    assert reasons(lines)[1] == "the clip lasts 12 s, but the --max-seconds is 11.6"
    assert len(export("audio,text\nlong.wav,茶\n", target, max_seconds=0)(name)) == 1


def test_diamoe_finds_every_clip_under_one_root(export, record):
    files = record("x/1.mp3", 1), record("y/1.wav", 1), record("z/1.flac", 1)
    lines = export("audio,text\n" + "".join(f"{file},茶\n" for file in files), "diamoe")
    names = [line.split("\t")[0] for line in lines("train.txt")]
    assert sorted(os.listdir("out/wavs")) == sorted(map("".join, zip(names, [".mp3", ".wav", ".wav"], strict=True)))


@pytest.mark.parametrize("target", ["kaldi", "cosyvoice"])
def test_no_path_in_wav_scp_has_a_space(export, record, heard, target):
    record("my clips/a b.wav", 1)
    [(_, path)] = map(str.split, export("audio,text\nmy clips/a b.wav,茶\n", target)("wav.scp"))
    assert heard(path) == (8000, 1, 0)


def test_a_rate_and_a_lhotse_channel_are_followed(export, record, heard):
    record("r.wav", 2, channels=2)
    row = {"recording_id": "r", "start": 1, "duration": 1, "text": "茶"}
    export("".join(json.dumps(row | {"id": f"u{at}", "channel": at}) + "\n" for at in (0, 1)), "piper", rate=22050)
    assert [heard(f"out/wavs/u{at}.wav") for at in (0, 1)] == [(22050, 1, 1), (22050, 1, None)]


def test_a_clip_that_cannot_be_cut_is_in_no_list(export, record):
    record("a.flac", 4)
    os.truncate("a.flac", os.path.getsize("a.flac") - 9000)
    lines = export("id,audio,start,end,text\nu1,a.flac,0,0.5,茶\nu2,a.flac,3,4,茶\n", "cosyvoice")
    assert [lines("text"), lines("spk2utt"), os.listdir("out/wavs")] == [["u1 茶"], ["u1 u1"], ["u1.wav"]]
    assert "stops at" in reasons(lines)[0]


def test_review_and_edits_reach_the_export():
    Path("in.csv").write_text("id,text\nu1,食茶\nu2,行路\nu3,食茶\nu4,食茶\n", encoding="utf-8")
    label_manifest("in.csv", "labelled.csv")
    Path("labelled.csv").write_text(Path("labelled.csv").read_text("utf-8").replace("u1,食茶", "u1,食饭"), "utf-8")
    corpus = Corpus("labelled.csv")
    _, second, third, fourth = corpus
    for clip, decision in (
        (second, second.decision.corrected(Correction(0, 1, "hêng5"))),
        (third, third.decision._replace(excluded="noise")),
        (fourth, fourth.decision.with_text("食茶", "好茶")),
    ):
        corpus.decisions.decide(row_key(clip.row), clip.stamped(decision))
    export_corpus("labelled.csv", "out", "ljspeech")
    lines = Path("out/metadata.csv").read_text("utf-8").splitlines()
    assert lines == ["u1|食饭|ziah8 bung7", "u2|行路|hêng5 lou7", "u4|好茶|ho2 dê5"]


def test_workers_give_the_same_files(export, record, monkeypatch):
    def through_pickle(work, items, jobs):
        return parallel.ordered_map(pickle.loads(pickle.dumps(work)), items, jobs)

    monkeypatch.setattr(parallel, "_BATCH_ITEMS", 2)
    monkeypatch.setattr(exporting, "ordered_map", through_pickle)
    text = "audio,speaker,text\n" + "".join(f"{record(f'{at}/a.WAV', 0.1)},s{at % 3},茶\n" for at in range(12))
    assert export(text, "vits", jobs=2)("filelist.txt") == export(text, "vits")("filelist.txt")
    assert len(os.listdir("out/wavs")) == 12


def test_an_earlier_export_is_replaced_whole(export, tmp_path):
    export(ONE_CLIP, "mfa")
    export(ONE_CLIP, "piper")
    assert sorted(os.listdir(tmp_path / "out")) == ["export.json", "metadata.csv", "phonemes.json"]


@pytest.mark.parametrize("change", ["add", "edit", "swap"])
def test_a_users_work_in_the_folder_is_never_lost(export, change):
    export(ONE_CLIP, "kaldi")
    mine = Path("out/lexicon.txt" if change == "edit" else "out/notes.txt")
    mine.write_text("mine")
    if change == "swap":
        os.remove("out/tokens.txt")
    with pytest.raises(FileError, match=f"holds {mine.name}, .* --force"):
        export(ONE_CLIP, "kaldi")
    assert mine.read_text() == "mine"
    export(ONE_CLIP, "kaldi", force=True)
    assert mine.read_text("utf-8")[:4] == ("!SIL" if change == "edit" else "mine")


@pytest.mark.parametrize("force", [False, True])
def test_the_input_is_never_replaced(export, record, force):
    export(TWO_PARTS.format(record("ep.mp3", 4)), "cosyvoice")
    with pytest.raises(OptionError, match="which this run reads"):
        export_corpus("out/text", "out", "kaldi", force=force)
    with pytest.raises(OptionError, match="which this run reads"):
        export("audio,text\nout/wavs/ep-00001000.wav,茶\n", "piper", force=force)
    assert len(os.listdir("out/wavs")) == 2


def test_an_export_of_the_first_release_is_kept_when_it_is_replaced(export):
    shutil.copytree(Path(__file__).parent / "released_export", "out")
    os.utime("out/export.json", (1, 1))
    with pytest.raises(FileError, match="somebody has changed"):
        export(ONE_CLIP, "vits")
    os.utime("out/export.json", (2**32, 2**32))
    export(ONE_CLIP, "vits")
    assert Path(export.summary.set_aside, "phones.txt").read_text("utf-8").startswith("u1|食茶")
    assert export(ONE_CLIP, "vits")("speakers.json")
    assert export.summary.set_aside is None


def test_a_failure_leaves_the_earlier_export(export, tmp_path):
    lines = export(ONE_CLIP, "kaldi")
    with pytest.raises(FileError, match=r"in\.csv:2: no reading for 'ж'"):
        export("id,text\nu1,ж\n", "kaldi")
    assert lines("text") == ["s1-u1 伊人 底块"]
    assert sorted(os.listdir(tmp_path)) == ["in.csv", "out"]


def test_the_command_reports_rejects(tmp_path):
    arguments = ["corpus", "export", "-", "--to", "mfa", "--sandhi", "--accent", "shantou", "-o", str(tmp_path / "out")]
    result = CliRunner().invoke(tcfe, arguments, input="id,text\nu1,潮州\nu2,茶ж\n")
    assert (result.exit_code, result.stdout) == (3, "")
    assert "Rejected 1 row" in result.stderr
    assert (tmp_path / "out/corpus/speaker/u1.lab").read_text("utf-8") == "dio7 ziu1\n"

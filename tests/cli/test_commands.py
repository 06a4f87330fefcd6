import json
import os
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from teochew_frontend.cli import tcfe

COMMAND = [sys.executable, "-m", "teochew_frontend"]


def run(*arguments, stdin=None):
    return CliRunner().invoke(tcfe, arguments, input=stdin, catch_exceptions=False)


def test_each_argument_gives_a_line():
    assert run("pengim", "伊人", "底块").stdout == "i1 nang5\ndi7 go3\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gb18030"])
def test_a_file_is_read_line_for_line_with_its_blank_lines(tmp_path, encoding):
    path = tmp_path / "in.txt"
    path.write_bytes("伊人底块\r\n\r\n学习潮州话\r\n".encode(encoding))
    assert run("pengim", "--file", str(path)).stdout == "i1 nang5 di7 go3\n\nhag8 sib8 diê5 ziu1 uê7\n"


def test_unknown_text_is_reported_on_standard_error():
    result = run("phonemes", stdin="茶\n茶hello\n")
    assert (result.exit_code, result.stdout) == (0, "d ê5\nd ê5 hello\n")
    assert result.stderr == "<stdin>:2: no reading for 'hello' at offset 1\n"


@pytest.mark.parametrize("options", ["pengim --style", "ipa --source", "translate --orthography", "convert --to"])
def test_a_value_that_the_language_lacks_is_a_wrong_command_line(options):
    result = run(*options.split(), "other", "茶")
    assert result.exit_code == 2
    assert "'other': choose from" in result.stderr


def test_a_data_folder_without_languages_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("TCFE_DATA", str(tmp_path))
    assert "TCFE_DATA must name a folder that has a folder for each language" in run("pengim", "茶").stderr


def test_json_lines():
    row = json.loads(run("ipa", "--json", "2个").stdout)
    assert (row["reading"], row["normalized"], row["syllables"][0]["pengim"]) == ("no˧˥ kai˥˥", "两个", "no6")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["pengim", "--accent", "paris", "茶"], "shantou"),
        (["pengim", "--errors", "raise", "茶", "hello"], "argument 2: no reading for 'hello'"),
        (["pengim", "茶@de9"], "argument 1: "),
        (["pengim", "--file", "absent.txt"], "absent.txt"),
        (["pengim", "--file", __file__, "茶"], "not both"),
        (["pengim", "--lexicon", __file__, "茶"], "header"),
        (["pengim", "--mapping", __file__, "茶"], "--source mandarin"),
        (["lookup", "😀"], "no reading"),
    ],
)
def test_a_mistake_gets_a_message(arguments, cause):
    result = run(*arguments)
    assert result.exit_code != 0
    assert cause in result.stderr


def test_explain_names_the_rule_and_the_rivals():
    surname = run("explain", "谢先生").stdout.splitlines()[1]
    assert re.match(r"谢 +zia7 .* sia7.*rule: surname", surname)


def test_lookup_gives_each_accents_form():
    rows = [json.loads(line) for line in run("lookup", "--json", "潮").stdout.splitlines()]
    assert (rows[0]["pengim"], rows[0]["accents"]["shantou"]) == ("diê5", "dio5")


def test_translate_goes_both_ways():
    assert run("translate", "他们在哪里").stdout == "伊人在底块\n"
    assert run("translate", "--to", "mandarin", "伊人在底块").stdout == "他们在哪里\n"


def test_version_names_the_data():
    assert re.fullmatch(r"tcfe [\d.]+, data [\d.]+\n", run("--version").stdout)


def command_names(group=tcfe, *path):
    yield path
    for name in group.list_commands(None) if hasattr(group, "commands") else ():
        yield from command_names(group.get_command(None, name), *path, name)


@pytest.mark.parametrize("path", list(command_names()), ids=" ".join)
def test_every_command_has_help_with_an_example(path):
    assert re.search(r"^ +tcfe ", run(*path, "--help").stdout, re.MULTILINE)


def test_an_ascii_locale_changes_nothing(tmp_path):
    env = {**os.environ, "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    for arguments, stdin in ((["伊人底块"], None), ([], "伊人底块".encode())):
        result = subprocess.run([*COMMAND, "ipa", *arguments], input=stdin, env=env, cwd=tmp_path, capture_output=True)
        assert (result.stdout.decode(), result.stderr) == ("i˧˧ naŋ˥˥ ti˩˩ ko˨˩˧\n", b"")


def test_a_closed_pipe_is_quiet(tmp_path):
    path = tmp_path / "in.txt"
    path.write_text("伊人底块\n" * 50_000, "utf-8")
    with subprocess.Popen([*COMMAND, "ipa", "-f", path], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_lookup_groups_accents_and_shows_a_users_own(tmp_path):
    path = tmp_path / "shantou.tsv"
    path.write_text("kind\tfrom\tto\tonly\nfinal\te\ti\t猪肉\n", "utf-8")
    forms = json.loads(run("lookup", "--json", "--accent", str(path), "猪肉").stdout.splitlines()[0])["accents"]
    assert [forms[name].split()[0] for name in ("shantou.tsv", "shantou", "puning")] == ["di1", "de1", "du1"]
    assert run("pengim", "--accent", str(path), "猪肉，猪").stdout.split()[::3] == ["di1", "de1"]
    shown = " ".join(run("lookup", "猪").stdout.split())
    assert "du1 chaoyang, huilai, puning" in shown
    assert "zu1 every accent" in shown

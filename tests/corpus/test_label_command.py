import os
import signal
import subprocess
import sys
import time

import pytest
from click.testing import CliRunner

from teochew_frontend.cli import tcfe


def label(*arguments, **options):
    return CliRunner().invoke(tcfe, ["corpus", "label", *map(str, arguments)], **options)


def test_standard_input_and_the_reading_options(tmp_path):
    result = label("-", "-o", tmp_path / "out.txt", "--accent", "shantou", "--both-tones", input="潮州\n")
    assert (result.exit_code, result.stdout) == (0, "")
    assert (tmp_path / "out.txt").read_text("utf-8") == "潮州\tdio5(7) ziu1\n"


def test_rejects_show_in_the_summary_and_the_status(tmp_path):
    (tmp_path / "in.csv").write_text("id,text\nu1,食茶\nu2,ж\n", encoding="utf-8")
    (tmp_path / "in.csv.lexicon.tsv").write_text("word\tpengim\n茶\tca5\n", encoding="utf-8")
    result = label(tmp_path / "in.csv", "-o", tmp_path / "out.csv")
    assert result.exit_code == 3
    for part in "in.csv:3: no reading for 'ж'", "Labelled 1 row in", "Rejected 1 row", "in.csv.lexicon.tsv":
        assert part in result.stderr


def test_a_wrong_column_is_a_short_message(tmp_path):
    result = label("-", "-o", tmp_path / "out.csv", "--text-column", "words", input="id,text\nu1,食茶\n")
    assert (result.exit_code, result.stderr) == (
        1,
        "Error: <stdin>: there is no column 'words': choose from id, text\n",
    )


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_the_earlier_output(tmp_path, number):
    output = tmp_path / "out.txt"
    output.write_text("earlier")
    command = [sys.executable, "-m", "teochew_frontend", "corpus", "label", "-", "-o", output, "-j2", "--force"]
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as process:
        process.stdin.write("食茶\n".encode() * 20_000)
        process.stdin.flush()
        while process.poll() is None and not any(path.stat().st_size for path in tmp_path.glob(".tcfe-*/work/*")):
            time.sleep(0.02)
        process.send_signal(number)
        assert process.wait(30) != 0
        assert b"Traceback" not in process.stderr.read()
    assert (list(tmp_path.iterdir()), output.read_text()) == ([output], "earlier")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX descriptors")
def test_closed_standard_streams_give_no_traceback():
    command = [sys.executable, "-m", "teochew_frontend", "pengim"]
    result = subprocess.run(command, stderr=subprocess.PIPE, preexec_fn=lambda: os.closerange(0, 2), check=False)
    assert (result.returncode, result.stderr) == (0, b"")

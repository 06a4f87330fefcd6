import socket
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

from teochew_frontend.cli import tcfe
from teochew_frontend.review.server import open_server


def run(*arguments):
    return CliRunner().invoke(tcfe, ["review", "--no-browser", *arguments])


def test_without_flask_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "flask", None)
    monkeypatch.delitem(sys.modules, "teochew_frontend.review.server")
    result = run()
    assert result.exit_code == 1
    assert 'pip install ".[review]"' in result.stderr


def test_listing_the_commands_does_not_import_flask():
    code = "import sys, teochew_frontend.cli.review; sys.exit('flask' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_it_listens_on_the_loopback_address_only(reviewer):
    with open_server(reviewer.store, reviewer.worklist, 0) as server:
        assert server.socket.getsockname()[0] == "127.0.0.1"


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("--port", str(port))
    assert result.exit_code == 1
    assert f"port {port} cannot be used" in result.stderr


def test_a_manifest_without_rows_is_refused():
    Path("clips.csv").write_text("audio,text\n")
    result = run("clips.csv")
    assert result.exit_code == 1
    assert "clips.csv" in result.stderr

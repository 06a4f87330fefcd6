import pytest


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty current folder, and a function that writes a file in it."""
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")

    def write(name, text, encoding="utf-8"):
        with open(name, "w", encoding=encoding) as file:
            file.write(text)
        return name

    return write

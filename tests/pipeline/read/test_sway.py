from pathlib import Path

import pytest

from teochew_frontend import Frontend
from teochew_frontend.pipeline.read.vocabulary import Sway


@pytest.mark.parametrize("name", ["teochew", "hokkien"])
def test_a_word_that_nothing_sways_reads_as_if_the_rules_and_the_model_were_asked(name, monkeypatch):
    frontend = Frontend(language=name)
    path = min(Path(frontend.language.path("source/sentences")).glob("*.tsv"))
    texts = [line.split("\t")[0] for line in path.read_text(encoding="utf-8").splitlines()[1:600]]
    texts += [" ".join(text) for text in texts[:200]]
    screened = [frontend.decode(text)[1][:3] for text in texts]
    monkeypatch.setattr(Sway, "is_absent", lambda *_: False)
    assert [frontend.decode(text)[1][:3] for text in texts] == screened

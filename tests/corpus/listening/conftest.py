import pytest
import regex

from teochew_frontend.corpus.listening import listener
from teochew_frontend.phonology import load_phonology
from teochew_frontend.phonology.schemes import IPA, Scheme


@pytest.fixture(autouse=True)
def small_corpora(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(listener, "LEAST_MINUTES", 0.1)
    monkeypatch.setattr(listener, "LEAST_SYLLABLES", 20)


@pytest.fixture(scope="session")
def sounds_of():
    """The aligner's sounds for each syllable of a reading."""

    def sounds(reading, language="teochew"):
        phonology = load_phonology(language)
        ipa = phonology.language.part(Scheme, IPA)
        return [
            [f"I{ipa.initials[initial]}"] * bool(initial) + [f"F{s}" for s in regex.findall(r"\X", ipa.finals[final])]
            for initial, final, _ in phonology.parse_reading(reading)
        ]

    return sounds

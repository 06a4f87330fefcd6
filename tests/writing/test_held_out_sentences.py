"""`to_characters` on the sentences that its counts leave out. Run as a script, this prints the manual's figures."""

from glob import glob

import pytest

from teochew_frontend import Frontend
from teochew_frontend.corpus.learning.examples import is_held_out
from teochew_frontend.language.script import is_han
from teochew_frontend.maintenance.build.counts import SENTENCES
from teochew_frontend.maintenance.build.word_statistics import WordCutter
from teochew_frontend.options import TONES


def character_error(language, tones, every=1):
    """Against the standard spelling. Spoken tones are our own, and a syllable left over spoils its sentence."""
    frontend = Frontend(language=language)
    cutter, tables = WordCutter(frontend.language), sorted(glob(SENTENCES, root_dir=frontend.language.folder))
    rows = [row for table in tables for row in frontend.language.rows(table, "text", "pengim") if is_held_out(row[0])]
    wrong = total = 0
    for text, labels in rows[::every]:
        words = cutter.words(text, labels.replace("-", " ").split())[1:-1]
        standard = "".join(word if reading else "，" for word, reading in words)
        cited = " ".join(reading or "," for _, reading in words)
        said = frontend.g2p(standard, sandhi=True) if tones == "spoken" else cited
        expected, written = ([*filter(is_han, each)] for each in (standard, frontend.to_characters(said, tones=tones)))
        wrong += sum(map(str.__ne__, expected, written)) if len(expected) == len(written) else len(expected)
        total += len(expected)
    return wrong, total


@pytest.mark.parametrize("language", ["teochew", "hokkien"])
def test_few_characters_are_wrong(language):
    wrong, total = character_error(language, "citation", every=5)
    assert total > 500
    assert wrong / total < 0.06


if __name__ == "__main__":
    for language in "teochew", "hokkien":
        for tones in TONES:
            wrong, total = character_error(language, tones)
            print(f"{language}, {tones}: {wrong / total:.1%} ({wrong:,}/{total:,})")

import json
from collections import Counter

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from teochew_frontend import Frontend
from teochew_frontend.cli import tcfe
from teochew_frontend.corpus.measuring.selection import greedy_cover, select_sentences
from teochew_frontend.corpus.measuring.stats import Remark, corpus_stats
from teochew_frontend.corpus.report import html_report, text_report

CORPUS = "id,speaker,duration,text\nu1,a,1800,食茶，食茶\nu2,b,900,伊人\ue123\nu3,b,900,12\nbroken\n"


@pytest.fixture
def manifest(tmp_path):
    def write(text=CORPUS, name="in.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def stats(*arguments):
    return CliRunner().invoke(tcfe, ["corpus", "stats", *map(str, arguments)])


def test_figures(manifest):
    found = corpus_stats(manifest(), top=2)
    assert (found.rows, found.broken_rows, found.speakers, found.hours) == (4, 1, 2, 1.0)
    assert vars(found.lengths) == {"shortest": 2, "median": 3, "mean": 3.0, "longest": 4, "rows": {2: 1, 3: 1, 4: 1}}
    characters = found.characters
    assert (characters.total, characters.distinct, characters.once, characters.rare) == (9, 7, 5, 7)
    assert characters.top == {"食": 2, "茶": 2}
    assert (found.syllables, found.coverage["syllables"].seen) == (8, 6)
    assert (found.unknown_rows, found.unknown) == (1, [Remark("\ue123", 1, 3, {})])


def test_the_top_ten_share(manifest):
    assert (
        corpus_stats(manifest("一一一一一一二三四五六七八九十百千万茶饭\n", "in.txt")).characters.top_ten_share == 0.75
    )


def test_tones_do_not_pair_across_a_pause(manifest):
    assert corpus_stats(manifest()).tone_pairs == {"8-5": 2, "1-5": 1, "8-6": 1}


def test_coverage_is_of_the_accents_own_syllables(manifest):
    missing = corpus_stats(manifest(), Frontend(accent="shantou")).coverage["syllables"].missing
    assert "dio5" in missing
    assert {"diê5", "dê5"}.isdisjoint(missing)


def test_uncertain_polyphones_leave_out_settled_ones(manifest, monkeypatch):
    monkeypatch.setattr("teochew_frontend.corpus.measuring.stats.UNCERTAIN_BELOW", 1.0)
    found = corpus_stats(manifest("行\n行@hang5\n行\n", "in.txt"))
    assert [(finding.text, finding.count, finding.line) for finding in found.uncertain] == [("行", 2, 1)]


def test_reports_keep_the_corpus_as_text(manifest):
    found = corpus_stats(manifest("id,text,place\nu1,茶,<img src=x>\nu2,茶,\n", "a&b.csv"), accent_column="place")
    page = html_report(found)
    assert "&lt;img src=x&gt;" in page
    assert "a&amp;b.csv" in page
    assert page.count("<svg") == 4
    assert not any(part in page for part in ("<img", "<script", "http:", "https:"))


def test_a_corpus_with_nothing_readable_still_has_reports(manifest):
    found = corpus_stats(manifest("id,text\nu1,茶,茶\nu2,\n"))
    assert "Broken rows                 1" in text_report(found)
    assert "<svg" in html_report(found)


def test_the_command_writes_json_and_html(manifest, tmp_path):
    result = stats(manifest(), "--json", "--html", tmp_path / "report.html")
    assert json.loads(result.stdout)["characters"]["distinct"] == 7
    assert (tmp_path / "report.html").read_text("utf-8").startswith("<!doctype html>")


def test_the_command_does_not_write_over_its_input(manifest):
    path = manifest()
    assert stats(path, "--html", path).exit_code == 1
    assert path.read_text("utf-8") == CORPUS


def test_selection_takes_new_sounds_and_passes_over_bad_rows(manifest):
    path = manifest("id,text\na,食茶\nb,食茶食饭\nc,食茶。\nd,伊人\ne,买鱼买肉ж\n")
    assert stats(path, "--select", 2).stdout == "id,text\nb,食茶食饭\nd,伊人\n"
    picked = select_sentences(path, 10, max_syllables=2)
    assert [sentence.id for sentence in picked.sentences] == ["a", "d"]
    assert (picked.passed_over, picked.syllables, picked.tone_pairs) == (3, 4, 2)


@given(st.lists(st.integers(1, 255), max_size=20))
def test_lazy_selection_picks_what_plain_greedy_selection_does(masks):
    sets = [{bit for bit in range(8) if mask >> bit & 1} for mask in masks]
    left, order, times, goal = list(range(len(masks))), [], Counter(), 1
    while left:
        gains = [sum(times[bit] < goal for bit in sets[index]) for index in left]
        if max(gains):
            order.append(left.pop(gains.index(max(gains))))
            times.update(sets[order[-1]])
        else:
            goal *= 2
    assert list(greedy_cover(masks)) == order


def test_workers_give_the_same_figures(manifest):
    path = manifest("id,text\n" + "".join(f"u{n},{'ж' if n % 999 == 0 else '行'}{n % 50}\n" for n in range(4500)))
    assert corpus_stats(path, jobs=2) == corpus_stats(path)

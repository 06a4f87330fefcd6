"""The one syntax of context rules."""

import pytest

from teochew_frontend import TeochewError
from teochew_frontend.language import Language
from teochew_frontend.language.conditions import AFTER, BEFORE, EDGE, Conditions, WordMatcher


@pytest.fixture
def conditions(tmp_path):
    source = tmp_path / "own" / "source"
    source.mkdir(parents=True)
    classes = ["class\tmember", "drink\t茶", "drinkable\t<drink>", "drinkable\t水", "loop\t<loop>", "thing\t/n", ""]
    (source / "classes.tsv").write_text("\n".join(classes), "utf-8")
    (source / "rules.tsv").write_text("word\tpriority\tafter\n食\t10\t茶\n食\t9\t水\n", "utf-8")
    return Language(source.parent).part(Conditions)


def test_a_class_holds_the_classes_that_it_names(conditions):
    assert conditions.members("drink") == ["茶"]
    assert conditions.step("<drinkable> <thing> 酒") == ({"茶", "水", "酒"}, ("n",), False)
    assert conditions.step("<edge>").has_edge


def test_rules_come_in_the_order_of_their_priority(conditions):
    assert conditions.rules("source/rules.tsv", "word", "after") == {"食": [("水",), ("茶",)]}


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ("<drnk>", "unknown class '<drnk>'"),
        ("<loop>", "contains itself"),
        ("茶 +", "empty step"),
        ("tea", "not a Han word"),
        ("... + 茶 + ...", "one gap"),
    ],
)
def test_a_faulty_condition_names_its_cause(conditions, condition, cause):
    with pytest.raises(TeochewError, match=cause):
        conditions.check(condition)


def test_a_gap_stays_inside_its_clause(conditions):
    matcher = WordMatcher(lambda word: "n" if word.isalnum() else "w")
    words = ["茶", "真", "好", "，", "水", "也", "好", EDGE]

    def holds(condition, at, direction):
        return matcher.hold(matcher.compile(conditions.parse(condition), direction), words, at + direction, direction)

    assert holds("茶 + ...", 2, BEFORE)
    assert not holds("茶 + ...", 6, BEFORE)
    assert holds("! 茶 + 好 + <edge>", 4, AFTER)

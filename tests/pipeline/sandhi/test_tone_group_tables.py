import re

from teochew_frontend.lexicon.words import whole_lexicon

from teochew_frontend import bundled
from teochew_frontend.language.punctuation import PAUSES
from teochew_frontend.lexicon.script import fold
from teochew_frontend.pipeline.sandhi.habits import bundled_habits
from teochew_frontend.pipeline.sandhi.rules import PLACES


def test_rules_and_words_name_the_same_classes():
    (given,) = bundled.columns("tone_groups/classes.tsv", "class")
    named = {name for row in bundled.rows("tone_groups/rules.tsv", *PLACES) for name in " ".join(row).split()}
    assert named - {"pause", *PAUSES} == set(given) - {"digit"}


def test_rules_have_a_role_and_a_priority_of_their_own():
    priorities, roles = bundled.columns("tone_groups/rules.tsv", "priority", "role")
    assert len(set(map(int, priorities))) == len(priorities)
    assert set(roles) == {"sandhi", "citation", "neutral"}


def test_shapes_are_whole_groups_that_fit_their_words():
    for word, roles in bundled.rows("tone_groups/shapes.tsv", "word", "roles"):
        assert re.fullmatch("(s*cn*)+", roles), word
        assert "*" in word or len(roles) <= len(word), word


def test_words_are_folded_so_that_every_spelling_finds_them():
    for table in "classes", "shapes":
        (words,) = bundled.columns(f"tone_groups/{table}.tsv", "word")
        assert {word for word in words if fold(word) != word} <= {"隻"}  # a classifier, which 只 need not be


def test_the_quick_way_gives_each_word_the_same_habit():
    habits, lexicon = bundled_habits(), whole_lexicon()
    for word, habit in habits.of_all(lexicon.facts.pos).items():
        assert habit is habits.of(word, lexicon.facts.pos[word], len(lexicon.listed[word].split())), word

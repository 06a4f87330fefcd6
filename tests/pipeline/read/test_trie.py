from hypothesis import given
from hypothesis import strategies as st

from teochew_frontend.pipeline.read.trie import LENGTH, Trie


def path(weights, text, variants=None):
    variants = variants or {}
    trie = Trie([(w, weight, w) for w, weight in weights.items()], dict.fromkeys([*"abcd", *variants]), variants)
    steps, pieces = trie.best_path(text), []
    while (start := sum(map(len, pieces))) < len(text):
        pieces.append(text[start : start + steps[start][LENGTH]])
    return pieces


def heaviest(weights, text):
    words = (weight + heaviest(weights, text[len(w) :]) for w, weight in weights.items() if text.startswith(w))
    return max([heaviest(weights, text[1:]), *words]) if text else 0


def test_the_best_path_beats_the_longest_first_word():
    assert path({"abc": 5, "ab": 4, "cd": 4}, "abcd") == ["ab", "cd"]


def test_a_prefix_is_no_word():
    assert path({"abc": 5}, "abd") == ["a", "b", "d"]


def test_any_code_point_is_a_lone_character():
    assert path({"ab": 5}, "\ufeff\U0010ffffab\ud800\0") == ["\ufeff", "\U0010ffff", "ab", "\ud800", "\0"]


def test_variants_match_in_any_place():
    assert path({"abc": 5}, "AbCd", {"A": "a", "C": "c"}) == ["AbC", "d"]


@given(st.dictionaries(st.text("abc", min_size=2, max_size=4), st.integers(1, 9)), st.text("abcx", max_size=10))
def test_the_path_is_the_heaviest_of_all(weights, text):
    assert sum(weights.get(piece, 0) for piece in path(weights, text)) == heaviest(weights, text)

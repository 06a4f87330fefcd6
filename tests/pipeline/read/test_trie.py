from hypothesis import given
from hypothesis import strategies as st

from teochew_frontend.pipeline.read.trie import Node, best_path


def path(weights, text):
    lone = {character: Node(character, first=character) for character in "abcdx"}
    for first, node in lone.items():
        node.lead_to(tuple(sorted(word + "\t" for word in weights if word[0] == first)))
    steps = best_path([*map(lone.get, text), Node("")], lambda line: Node(line[:-1], weight=weights[line[:-1]]))
    pieces = []
    while (start := sum(map(len, pieces))) < len(text):
        pieces.append(steps[start].word)
    return pieces


def heaviest(weights, text):
    words = (weight + heaviest(weights, text[len(w) :]) for w, weight in weights.items() if text.startswith(w))
    return max([heaviest(weights, text[1:]), *words]) if text else 0


def test_the_best_path_beats_the_longest_first_word():
    assert path({"abc": 5, "ab": 4, "cd": 4}, "abcd") == ["ab", "cd"]


def test_a_prefix_is_no_word():
    assert path({"abc": 5}, "abd") == ["a", "b", "d"]


@given(st.dictionaries(st.text("abc", min_size=2, max_size=4), st.integers(1, 9)), st.text("abcx", max_size=10))
def test_the_path_is_the_heaviest_of_all(weights, text):
    assert sum(weights.get(piece, 0) for piece in path(weights, text)) == heaviest(weights, text)

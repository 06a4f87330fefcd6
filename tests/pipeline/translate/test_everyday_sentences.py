"""The model-labelled pairs. `python tests/pipeline/translate/test_everyday_sentences.py` prints the held-out chrF."""

import zlib
from collections import Counter

from teochew_frontend import to_mandarin, to_teochew
from teochew_frontend.language import load_language
from teochew_frontend.language.script import is_han


def held_out_pairs():
    pairs = load_language().rows("source/translation/sentences.tsv", "mandarin", "teochew")
    return [(mandarin, teochew) for mandarin, teochew in pairs if zlib.crc32(mandarin.encode()) % 5 == 0]


def grams(text, order):
    characters = "".join(filter(is_han, text))
    return Counter(characters[at : at + order] for at in range(len(characters) - order + 1))


def chrf(translate, pairs):
    """Over Han characters, orders 1 to 3."""
    written = [(translate(source), right) for source, right in pairs]
    score = 0
    for order in 1, 2, 3:
        counts = [(grams(ours, order), grams(right, order)) for ours, right in written]
        shared = sum((ours & right).total() for ours, right in counts)
        score += 2 * shared / sum(ours.total() + right.total() for ours, right in counts)
    return 100 * score / 3


def scores():
    pairs = held_out_pairs()
    return chrf(to_teochew, pairs), chrf(to_mandarin, [pair[::-1] for pair in pairs])


def test_mapping_carries_over_to_sentences_that_no_row_was_written_for():
    forward, back = scores()
    assert forward > 81
    assert back > 70


if __name__ == "__main__":
    print("to_teochew {:.1f}, to_mandarin {:.1f}".format(*scores()))

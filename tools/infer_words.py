"""Rebuild the computed data from the attested rows and jieba's word list: inferred words, weights and shares.

python tools/infer_words.py            # rewrite the tables
python tools/infer_words.py --held-out # only report the model's error on a tenth of the words that Wiktionary attests
"""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from importlib.resources import files
from math import log10
from pathlib import Path

import click
from reading_model import STANDARD_SOURCE, Example, ReadingModel

from teochew_frontend import bundled
from teochew_frontend.language import load_language
from teochew_frontend.language.lexicon import Lexicon
from teochew_frontend.lexicon.script import fold
from teochew_frontend.pipeline.normalize import Normalizer
from teochew_frontend.pipeline.passage import Passage
from teochew_frontend.pipeline.read import decode
from teochew_frontend.pipeline.read.rules import word_classes

# Counts are jieba's, out of some 60 million words.
FREQUENT = 150
"""A word this frequent is listed for its boundaries. A rarer one is listed only if it would be misread otherwise."""
RAREST = 3
RAREST_NAME = 30
ATTESTED_COUNT = 300
"""A word in a Teochew dictionary is taken to be at least this frequent, however rare it is in Mandarin."""
GRAMMAR_WORD_COUNT = 150_000
FREE_CHARACTER_COUNT = 3_000
BOUND_CHARACTER_COUNT = 300
LEAST_WEIGHT = 3
"""Below this, an entry of jieba's is more often two words that happen to meet."""
LONGEST = 5
FULL_NAME_LENGTH = 3
MARGIN = 0.1
"""How much likelier a reading must be to replace the one that the character would have without the word."""
MARGIN_OVER_RULE = 0.6

COLUMNS = "word", "pengim", "pos", "weight", "confidence", "source"
KEPT_TAGS = ("nr", "ns", "vn")
COARSE_TAGS = {"l": "i", "j": "n", "z": "a", "b": "a", "g": "n", "x": "n", "k": "n", "h": "a", "s": "f"}


class Frequencies:
    """jieba's counts and parts of speech, and the weights that follow from them."""

    def __init__(self, lexicon: Lexicon) -> None:
        rows = [line.split() for line in files("jieba").joinpath("dict.txt").read_text("utf-8").splitlines()]
        self.counts = {word: int(count) for word, count, _ in rows}
        self.pos = {word: tag[:2] if tag[:2] in KEPT_TAGS else COARSE_TAGS.get(tag[0], tag[0]) for word, _, tag in rows}
        self._total = sum(self.counts.values())
        self._least_counts = dict.fromkeys(lexicon.listed, FREE_CHARACTER_COUNT)
        self._least_counts |= dict.fromkeys(map(fold, word_classes()["<grammar-word>"]), GRAMMAR_WORD_COUNT)

    def weight(self, word: str, least_count: int = 1) -> int:
        """How much likelier the word is than its characters standing alone, in decibels."""
        apart = (max(self.counts.get(c, 0), self._least_counts.get(c, BOUND_CHARACTER_COUNT)) for c in fold(word))
        together = max(self.counts.get(word, 0), least_count)
        return round(10 * (log10(together / self._total) - sum(log10(count / self._total) for count in apart)))


def attested_words() -> dict[str, Example]:
    rows = bundled.rows("words.tsv", "word", "pengim", "pos", "source")
    return {word: Example(pengim.split(), pos, source) for word, pengim, pos, source in rows if len(word) > 1}


def write(name: str, header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    lines = ["\t".join(header), *sorted("\t".join(map(str, row)) for row in rows)]
    Path(bundled.path(name)).write_text("\n".join(lines) + "\n", "utf-8", newline="\n")


def reweigh_attested(frequencies: Frequencies) -> None:
    rows = [
        (word, pengim, pos, max(frequencies.weight(word, ATTESTED_COUNT), 1) if len(word) > 1 else 0, source)
        for word, pengim, pos, _, source in bundled.rows("words.tsv")
    ]
    write("words.tsv", ("word", "pengim", "pos", "weight", "source"), rows)


def recount_shares() -> None:
    """Each source that lists a reading counts as a use of it, and so does each attested word that has it."""
    uses = Counter(
        use for word, example in attested_words().items() for use in zip(word, example.syllables, strict=True)
    )
    rows = list(bundled.rows("characters.tsv"))
    counts = [uses[character, pengim] + len(source.split()) for character, _, pengim, _, _, source in rows]
    totals: Counter[str] = Counter()
    for row, count in zip(rows, counts, strict=True):
        totals[row[0]] += count
    shares = [(*row[:4], round(100 * count / totals[row[0]]), row[5]) for row, count in zip(rows, counts, strict=True)]
    write("characters.tsv", ("character", "rank", "pengim", "register", "share", "source"), shares)


def inferred_rows(length: int, model: ReadingModel, frequencies: Frequencies) -> Iterator[tuple[object, ...]]:
    """The words of one length that are worth a row, given the rows that are already written."""
    lexicon = Lexicon()
    surnames = bundled.mapping("surnames.tsv", "word", "pengim")
    for word, count in frequencies.counts.items():
        if len(word) != length or count < RAREST or not _can_be_inferred(word, frequencies, lexicon):
            continue
        passage = load_language().part(Normalizer).normalize(Passage(word))
        decoding = decode(passage, lexicon)
        otherwise = " ".join(decoding.readings).split()
        if len(otherwise) != length or (passage.pins and frequencies.pos[word] == "m"):
            continue
        # A rule was written for its case, and a rare or long entry is often a phrase that the rule reads well.
        by_rule = any(note.reason == "rule" for note in decoding.notes.values())
        margin = MARGIN_OVER_RULE if by_rule and (count < FREQUENT or length > 2) else MARGIN
        predictions = model.predict(word, frequencies.pos[word])
        syllables = [_choice(chances, usual, margin) for chances, usual in zip(predictions, otherwise, strict=True)]
        if word[0] in surnames and _is_full_name(word, frequencies):
            syllables[0] = surnames[word[0]]
        if syllables != otherwise or count >= FREQUENT:
            percentages = (str(round(100 * p.get(s, 0))) for p, s in zip(predictions, syllables, strict=True))
            pos, weight = frequencies.pos[word], frequencies.weight(word)
            yield word, " ".join(syllables), pos, weight, " ".join(percentages), "inferred"


def _can_be_inferred(word: str, frequencies: Frequencies, lexicon: Lexicon) -> bool:
    """Whether a word is unlisted, in standard characters that have readings, and neither a number nor a phrase."""
    return (
        fold(word) == word
        and not lexicon.entries[word].reading
        and all(character in lexicon.in_compound for character in word)
        and not (frequencies.pos[word] == "m" and set(word) & set(word_classes()["<numeral>"]))
        and not (frequencies.pos[word] == "nr" and len(word) > 2 and frequencies.counts[word] < RAREST_NAME)
        and frequencies.weight(word) >= LEAST_WEIGHT
    )


def _is_full_name(word: str, frequencies: Frequencies) -> bool:
    """jieba also tags as names some compounds of common words, such as 许可证 and 高水平."""
    return (
        len(word) == FULL_NAME_LENGTH
        and frequencies.pos[word] == "nr"
        and all(frequencies.counts.get(part, 0) < FREQUENT for part in (word[:2], word[1:]))
    )


def _choice(chances: dict[str, float], usual: str, margin: float) -> str:
    likeliest = max(chances, key=chances.__getitem__)
    return likeliest if chances[likeliest] - chances.get(usual, 0) > margin else usual


def report_held_out_error() -> None:
    words = attested_words()
    # The other sources, and the project's own labels, list mostly exceptions.
    standard = [word for word, example in words.items() if STANDARD_SOURCE in example.source]
    held_out = {word: words.pop(word) for word in standard if zlib.crc32(word.encode()) % 10 == 0}
    lexicon = Lexicon()
    model = ReadingModel(lexicon, words, Frequencies(lexicon).counts)
    wrong = [
        max(chances, key=chances.__getitem__) != syllable
        for word, example in held_out.items()
        for chances, syllable in zip(model.predict(word, example.pos), example.syllables, strict=True)
    ]
    click.echo(f"{sum(wrong) / len(wrong):.2%} of {len(wrong)} held-out syllables are wrong")


@click.command(help=__doc__)
@click.option("--held-out", is_flag=True)
def main(held_out: bool) -> None:
    if held_out:
        report_held_out_error()
        return
    rows: list[tuple[object, ...]] = []
    write("inferred_words.tsv", COLUMNS, rows)
    lexicon = Lexicon()
    frequencies = Frequencies(lexicon)
    reweigh_attested(frequencies)
    recount_shares()
    model = ReadingModel(lexicon, attested_words(), frequencies.counts)
    for length in range(2, LONGEST + 1):
        rows += inferred_rows(length, model, frequencies)
        write("inferred_words.tsv", COLUMNS, rows)
    click.echo(f"inferred {len(rows)} words")


if __name__ == "__main__":
    main()

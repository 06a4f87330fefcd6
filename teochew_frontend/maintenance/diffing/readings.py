"""The sentences whose reading differs between two sides."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeVar

from teochew_frontend import FileError, Frontend, SyllableError
from teochew_frontend.language import load_language
from teochew_frontend.language.punctuation import pause_of_mark
from teochew_frontend.maintenance.diffing.sides import Side
from teochew_frontend.maintenance.folders import call_with_data
from teochew_frontend.maintenance.sentences import GAP_IN_LABEL, Reading, Sentence, agreements, reading_of
from teochew_frontend.options import Settings

Result = TypeVar("Result")


class WordChange(NamedTuple):
    """A stretch of text that is whole words on both sides, and its Peng'im on each."""

    text: str
    before: str
    after: str


class SentenceChange(NamedTuple):
    """A sentence that is read differently, and how many of the corpus's rows have it."""

    text: str
    before: str
    after: str
    line: int
    rows: int
    words: tuple[WordChange, ...]
    label: str
    fixed: int
    """The labelled syllables that were wrong and are right."""
    broken: int

    @property
    def verdict(self) -> str:
        """`fixed` or `broken` if the sentence comes closer to its label or moves away from it."""
        return "fixed" if self.fixed > self.broken else "broken" if self.broken > self.fixed else ""


def changed_sentences(
    old: Side, new: Side, sentences: Sequence[Sentence], settings: Settings, spoken: bool
) -> tuple[list[SentenceChange], Counter[WordChange]]:
    """The changed sentences, the most frequent first, and how often each word changes: in `spoken` tones, or cited."""
    if not sentences:
        return [], Counter()
    before, after = _on_both_sides(old, new, _read, list(sentences), settings)
    changed = [each for each in zip(sentences, before, after, strict=True) if each[1] != each[2]]
    if not changed:
        return [], Counter()
    # Analysis is several times slower than reading, so only the changed sentences get it.
    analyses = _on_both_sides(old, new, partial(_analyze, spoken), [each[0] for each in changed], settings)
    changes = [_change(*each, *pair) for each, *pair in zip(changed, *analyses, strict=True)]
    counts: Counter[WordChange] = Counter()
    for change in changes:
        for word in change.words:
            counts[word] += change.rows
    changes.sort(key=lambda change: (-change.rows, -max(map(counts.__getitem__, change.words), default=0)))
    return changes, counts


def _on_both_sides(
    old: Side,
    new: Side,
    function: Callable[[Settings, list[Sentence]], Result],
    sentences: list[Sentence],
    settings: Settings,
) -> list[Result]:
    def call(side: Side) -> Result:
        own = settings.updated({"lexicons": [*settings.lexicons, *filter(None, [side.lexicon])]})
        try:
            return call_with_data(side.folder, side.name, function, own, sentences)
        except SyllableError as error:
            raise FileError(f"{side.name}: {error}: `tcfe lexicon check` finds the row") from None

    with ThreadPoolExecutor() as waiting:
        return list(waiting.map(call, (old, new)))


def _read(settings: Settings, sentences: list[Sentence]) -> list[str]:
    frontend = Frontend(**settings._asdict())
    return [frontend.g2p(sentence.text, accent=sentence.accent) for sentence in sentences]


def _analyze(spoken: bool, settings: Settings, sentences: list[Sentence]) -> list[Reading]:
    frontend = Frontend(**settings._asdict())
    return [reading_of(sentence.analyzed_by(frontend), spoken=spoken) for sentence in sentences]


def _change(sentence: Sentence, before: str, after: str, old: Reading, new: Reading) -> SentenceChange:
    text, label, _, line, rows = sentence
    was_right, is_right = (agreements(label, side.syllables) if label else set() for side in (old, new))
    shown = " ".join(syllable or GAP_IN_LABEL for syllable in label)
    words = tuple(_word_changes(text, old, new))
    return SentenceChange(
        text, before, after, line, rows, words, shown, len(is_right - was_right), len(was_right - is_right)
    )


def _word_changes(text: str, old: Reading, new: Reading) -> Iterator[WordChange]:
    """Cut the sentence wherever a word ends on both sides, and compare the pieces."""
    marks = "".join(load_language().part(pause_of_mark)) + " "
    old_done, new_done = (_syllables_before(side, len(text)) for side in (old, new))
    for start, end in pairwise(sorted(old_done.keys() & new_done.keys())):
        before, after = old.syllables[old_done[start] : old_done[end]], new.syllables[new_done[start] : new_done[end]]
        if before != after:
            yield WordChange(text[start:end].strip(marks) or text[start:end], " ".join(before), " ".join(after))


def _syllables_before(reading: Reading, length: int) -> dict[int, int]:
    """For each offset where a word starts or ends, and for the sentence's ends, how many syllables precede it."""
    totals = [*accumulate(reading.sizes, initial=0)]
    # The words that one number or sign becomes share its offsets: it starts with the first and ends with the last.
    starts = zip(reversed(reading.starts), reversed(totals[:-1]), strict=True)
    return dict([*starts, *zip(reading.ends, totals[1:], strict=True), (0, 0), (length, totals[-1])])

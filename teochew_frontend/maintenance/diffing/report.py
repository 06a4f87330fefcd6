"""A comparison, and its wording as plain text or as Markdown for a pull request."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from teochew_frontend.corpus.wording import counted
from teochew_frontend.maintenance.diffing.readings import SentenceChange, WordChange
from teochew_frontend.maintenance.diffing.sides import RowChange
from teochew_frontend.maintenance.problems import Finding

DEFAULT_LIMIT = 50


class Version(NamedTuple):
    """A side as it was named, and the version of its data."""

    name: str
    data_version: str


class Diff(NamedTuple):
    """What `diff` found. Sentences and words come most frequent first."""

    old: Version
    new: Version
    rows: list[RowChange]
    sentences: list[SentenceChange]
    words: dict[WordChange, int]
    corpus_rows: int | None
    """None where no corpus was given."""
    labelled_rows: int
    skipped: list[Finding]

    @property
    def fixed(self) -> int:
        """How many of the corpus's rows come closer to their labels."""
        return sum(sentence.rows for sentence in self.sentences if sentence.verdict == "fixed")

    @property
    def broken(self) -> int:
        """How many move away from their labels."""
        return sum(sentence.rows for sentence in self.sentences if sentence.verdict == "broken")

    def summary(self) -> Iterator[str]:
        """The counts, a line for each kind."""
        kinds = Counter("added" if not row.before else "changed" if row.after else "removed" for row in self.rows)
        yield "Rows: " + ", ".join(f"{kinds[kind]:,} {kind}" for kind in ("added", "removed", "changed"))
        if self.corpus_rows is not None:
            changed = sum(sentence.rows for sentence in self.sentences)
            yield f"Sentences: {changed:,} of {self.corpus_rows:,} read differently"
        if self.labelled_rows:
            fixed = sum(sentence.fixed * sentence.rows for sentence in self.sentences)
            broken = sum(sentence.broken * sentence.rows for sentence in self.sentences)
            yield (
                f"Against the labels of {counted(self.labelled_rows, 'sentence')}: {self.fixed:,} fixed, "
                f"{self.broken:,} broken (syllables: {fixed:,} fixed, {broken:,} broken)"
            )

    def records(self) -> Iterator[dict[str, object]]:
        """Every changed row, word and sentence, ready for JSON."""
        yield from ({"kind": "row", **row._asdict()} for row in self.rows)
        yield from ({"kind": "word", **word._asdict(), "count": count} for word, count in self.words.items())
        for sentence in self.sentences:
            yield {"kind": "sentence", **sentence._asdict(), "words": [word._asdict() for word in sentence.words]}

    def as_text(self, limit: int | None = DEFAULT_LIMIT) -> str:
        """For a terminal, with at most `limit` items in each list."""
        words = (f"{count:>7,}  {word.text}: {word.before} -> {word.after}" for word, count in self.words.items())
        head = [
            f"{mark} {side.name} (data {side.data_version})" for mark, side in (("---", self.old), ("+++", self.new))
        ]
        parts = [
            "\n".join([*head, *self.summary()]),
            *_section("Rows\n", map(_row_as_text, self.rows), len(self.rows), limit),
            *_section("Words\n", words, len(self.words), limit),
            *_section("Sentences\n", map(_sentence_as_text, self.sentences), len(self.sentences), limit),
        ]
        return "\n\n".join(parts) + "\n"

    def as_markdown(self, limit: int | None = DEFAULT_LIMIT) -> str:
        """For a pull request, with at most `limit` rows in each table."""
        old, new = (f"{_code(side.name)} (data {_code(side.data_version)})" for side in (self.old, self.new))
        rows = [(_code(table), *(_code(" · ".join(c or ())) for c in cells)) for table, *cells in self.rows[:limit]]
        words = [(f"{count:,}", *map(_code, word)) for word, count in islice(self.words.items(), limit)]
        sentences = list(map(_sentence_cells, self.sentences[:limit]))
        columns = ("Count", "Sentence", "Before", "After", "Label", "Effect")[: None if self.labelled_rows else -2]
        parts = [
            f"## Readings from {old} to {new}",
            "\n".join(f"- {line}" for line in self.summary()),
            *_table("Rows", ("Table", "Before", "After"), rows, len(self.rows)),
            *_table("Words", ("Count", "Word", "Before", "After"), words, len(self.words)),
            *_table("Sentences", columns, sentences, len(self.sentences)),
        ]
        return "\n\n".join(parts) + "\n"


def _section(heading: str, items: Iterable[str], total: int, limit: int | None) -> Iterator[str]:
    shown = list(islice(items, limit))
    if shown:
        yield heading + "\n".join(shown)
    if total > len(shown):
        yield f"… and {total - len(shown):,} more"


def _row_as_text(row: RowChange) -> str:
    sides = ("-", row.before), ("+", row.after)
    return "\n".join(f"  {sign} {row.table}: {'  '.join(cells)}" for sign, cells in sides if cells)


def _sentence_as_text(sentence: SentenceChange) -> str:
    notes = ", ".join(filter(None, [f"line {sentence.line}", sentence.verdict]))
    readings = ("-", sentence.before), ("+", sentence.after), ("=", sentence.label)
    lines = [f"{sign:>10} {reading}" for sign, reading in readings if reading]
    return "\n".join([f"{sentence.rows:>7,}  {' '.join(sentence.text.split())}  ({notes})", *lines])


def _sentence_cells(sentence: SentenceChange) -> tuple[str, ...]:
    texts = sentence.text, sentence.before, sentence.after, sentence.label
    return f"{sentence.rows:,}", *map(_code, texts), sentence.verdict


def _table(title: str, columns: Sequence[str], rows: Sequence[Sequence[str]], total: int) -> Iterator[str]:
    heading = f"### {title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}\n"
    return _section(heading, (f"| {' | '.join(row[: len(columns)])} |" for row in rows), total, None)


def _code(text: str) -> str:
    """A code span, the one place where GitHub makes no markup, link or mention of a user's text."""
    # A table ends its cell at a bar even in a code span, unless a backslash of its own comes first.
    text = " ".join(text.split()).replace("\\|", "\\ |").replace("|", "\\|")
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " if len(fence) > 1 else ""
    return text and f"{fence}{padding}{text}{padding}{fence}"

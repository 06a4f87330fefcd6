"""The sentences whose reading differs between two sides."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Any, NamedTuple

from rapidfuzz.distance import Levenshtein

from teochew_frontend.corpus.manifests import Clip
from teochew_frontend.corpus.manifests.clips import has_given_readings
from teochew_frontend.corpus.manifests.labels import GAP, Token, unknown_pieces
from teochew_frontend.errors import FileError, OptionError
from teochew_frontend.frontend import Frontend
from teochew_frontend.language.punctuation import pause_of_mark
from teochew_frontend.language.script import is_han
from teochew_frontend.maintenance.clips import SpokenClips
from teochew_frontend.maintenance.diffing.sides import Side
from teochew_frontend.memo import Memo
from teochew_frontend.options import Settings
from teochew_frontend.pipeline.passage import AS_HEARD, Passage
from teochew_frontend.pipeline.text import read_markup
from teochew_frontend.results import Syllable, Unknown, Word

UNREAD = "?"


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


class Comparison:
    """Reads every clip with both sides. Sentences and words come most frequent first."""

    def __init__(self, old: Side, new: Side, clips: SpokenClips, asked: Settings) -> None:
        """`asked` has the user's own options. Those of labelling come with the clips."""
        self._sides, self._asked = (old, new), asked
        self._frontends = Memo(self._frontends_like)
        self._has_spoken_labels = clips.corpus.reader.form.spoken
        self.rows = self.labelled_rows = 0
        found: dict[tuple[str, str, Frontend], SentenceChange] = {}
        for clip in clips:
            text, shown, is_labelled = clip.utterance.text, clip.text, clip.gaps is not None
            if has_given_readings(clip):
                # Inline readings are labels here. In the text they would outrank the lexicon that is being judged.
                text = shown = read_markup(Passage(text), clip.frontend.language).text
                is_labelled = True
            self.rows += 1
            self.labelled_rows += is_labelled
            frontends = self._frontends[clip.frontend]
            before, after = map(_read, self._sides, frontends, (text, text))
            if before != after:
                label = self._label(clip) if is_labelled else []
                key = shown, " ".join(label), clip.frontend
                first = found.get(key) or self._change(text, before, after, clip.row.line, label, frontends)
                found[key] = first._replace(text=shown, rows=first.rows + 1)
        counts: Counter[WordChange] = Counter()
        for change in found.values():
            counts.update(change.words * change.rows)
        self.words = dict(counts.most_common())
        self.sentences = sorted(
            found.values(), key=lambda change: (-change.rows, -max(map(counts.__getitem__, change.words), default=0))
        )

    def _frontends_like(self, labelled: Frontend) -> list[Frontend]:
        """A lexicon of labelling or review may be one of the sides, and would hide the difference if both had it."""
        asked, frontends = self._asked, []
        written = asked._replace(errors="keep", sandhi=asked.sandhi or self._has_spoken_labels)._asdict()
        options = labelled.settings._asdict() | {
            name: written[name] for name in ("style", "sandhi", "superscript", "errors")
        }
        for side in self._sides:
            own: dict[str, Any] = {
                "language": side.language,
                "lexicons": (*asked.lexicons, *filter(None, [side.lexicon_path])),
            }
            with _blamed_on(side):
                frontends.append(Frontend(**options | own))
        return frontends

    def _said(self, syllable: Syllable, is_labelled: bool) -> str:
        """Labels are compared in their own tones."""
        is_spoken = self._has_spoken_labels or (self._asked.sandhi is True and not is_labelled)
        return syllable.surface if is_spoken else syllable.pengim

    def _label(self, clip: Clip) -> list[str]:
        vouched, label = iter(clip.labelled), []
        for token in _spoken(clip.tokens):
            for syllable in token.syllables if isinstance(token, Word) else [None]:
                is_given = syllable and (next(vouched, False) or syllable.reason in AS_HEARD)
                label.append(self._said(syllable, True) if syllable and is_given else GAP)
        return label

    def _change(
        self, text: str, before: str, after: str, line: int, label: list[str], frontends: Sequence[Frontend]
    ) -> SentenceChange:
        said: list[list[str]] = [[], []]
        # For each offset where a word starts or ends, how many syllables precede it.
        done: list[dict[int, int]] = [{0: 0}, {0: 0}]
        for side, frontend, syllables, counts in zip(self._sides, frontends, said, done, strict=True):
            with _blamed_on(side):
                tokens = frontend.analyze(text).tokens
            for token in _spoken(tokens):
                # The words that one number or sign becomes share its offsets.
                counts.setdefault(token.start, len(syllables))
                own = token.syllables if isinstance(token, Word) else ()
                syllables += [self._said(each, bool(label)) for each in own] or [UNREAD]
                counts[token.end] = len(syllables)
            counts[len(text)] = len(syllables)
        marks = "".join(frontends[0].language.part(pause_of_mark))
        words = []
        for start, end in pairwise(sorted(done[0].keys() & done[1].keys())):
            old, new = (" ".join(each[counts[start] : counts[end]]) for each, counts in zip(said, done, strict=True))
            if old != new:
                words.append(WordChange(text[start:end].strip(marks) or text[start:end], old, new))
        was_right, is_right = (_agreements(label, syllables) for syllables in said)
        effect = len(is_right - was_right), len(was_right - is_right)
        return SentenceChange(text, before, after, line, 0, tuple(words), " ".join(label), *effect)


def _read(side: Side, frontend: Frontend, text: str) -> str:
    with _blamed_on(side):
        return frontend.g2p(text)


@contextmanager
def _blamed_on(side: Side) -> Iterator[None]:
    """Reading trusts a language's tables, so a faulty one can fail in any way."""
    try:
        yield
    except (FileError, OptionError) as error:
        raise FileError(str(error), side.name) from None
    except (ValueError, LookupError) as error:
        raise FileError(f"{error}: `tcfe lexicon check` finds the row", side.name) from None


def _spoken(tokens: Sequence[Token]) -> Iterator[Word | Unknown]:
    """The words, and each Han character that has no reading."""
    for token in tokens:
        if isinstance(token, Word):
            yield token
        elif isinstance(token, Unknown):
            yield from (piece for piece in unknown_pieces(token) if is_han(piece.text))


def _agreements(label: Sequence[str], syllables: Sequence[str]) -> set[int]:
    """The positions in a label that a reading gets right."""
    if len(label) == len(syllables):
        return {at for at, syllable in enumerate(syllables) if syllable == label[at]}
    blocks = Levenshtein.editops(label, syllables).as_matching_blocks()
    return {at for block in blocks for at in range(block.a, block.a + block.size)}

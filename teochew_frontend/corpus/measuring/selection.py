"""Picking the sentences that best cover syllables and tone pairs, for a recording script."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from teochew_frontend.corpus.manifests import BrokenRow, Corpus, CorpusOptions
from teochew_frontend.corpus.measuring.coverage import sounds_of
from teochew_frontend.errors import OptionError
from teochew_frontend.files import FilePath
from teochew_frontend.files.lines import OnRead
from teochew_frontend.frontend import Frontend

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Candidate:
    """A row that may be picked."""

    line: int
    id: str
    text: str
    raw: str


@dataclass(frozen=True)
class Selection:
    """The sentences, best first, and how many of the candidates' units they have."""

    sentences: list[Candidate]
    header: str | None
    candidates: int
    passed_over: int
    """Rows that are broken, unreadable, too long, or read just as an earlier one is."""
    syllables: int
    candidate_syllables: int
    tone_pairs: int
    candidate_tone_pairs: int

    def lines(self) -> list[str]:
        """The picked rows as the manifest writes them, under its header."""
        return [*filter(None, [self.header]), *(sentence.raw for sentence in self.sentences)]


def select_sentences(
    path: FilePath,
    count: int,
    frontend: Frontend | None = None,
    *,
    max_syllables: int | None = None,
    on_read: OnRead | None = None,
    **options: Unpack[CorpusOptions],
) -> Selection:
    """Pick up to `count` rows. Each adds the most units that are still wanted; of equals, it is the shortest."""
    return select(Corpus(path, frontend, on_read=on_read, held=True, **options), count, max_syllables)


def select(corpus: Corpus, count: int, max_syllables: int | None = None) -> Selection:
    """`select_sentences` for a corpus that is open."""
    if count < 1:
        raise OptionError(f"select at least 1 sentence, not {count}")
    bits: dict[str, int] = {}
    candidates: dict[str, tuple[int, int, Candidate]] = {}
    rows = 0
    for clip in corpus:
        rows += 1
        if isinstance(clip, BrokenRow):
            continue
        syllables, tone_pairs = sounds_of(clip)
        if syllables and len(syllables) <= (max_syllables or len(syllables)):
            units = {*syllables, *tone_pairs}
            mask = sum([bits.get(unit) or bits.setdefault(unit, 1 << len(bits)) for unit in units])
            sentence = Candidate(clip.row.line, clip.row.name, clip.text, clip.row.raw)
            candidates.setdefault("".join(syllables), (len(syllables), mask, sentence))

    ranked = sorted(candidates.values(), key=lambda candidate: candidate[0])
    picked = [ranked[index] for index in islice(greedy_cover([mask for _, mask, _ in ranked]), count)]
    covered = 0
    for _, mask, _ in picked:
        covered |= mask
    pairs = sum(bit for unit, bit in bits.items() if "-" in unit)
    return Selection(
        sentences=[sentence for _, _, sentence in picked],
        header=corpus.manifest.layout.header,
        candidates=len(ranked),
        passed_over=rows - len(ranked),
        syllables=(covered & ~pairs).bit_count(),
        candidate_syllables=len(bits) - pairs.bit_count(),
        tone_pairs=(covered & pairs).bit_count(),
        candidate_tone_pairs=pairs.bit_count(),
    )


def greedy_cover(masks: Sequence[int]) -> Iterator[int]:
    """The indexes of all non-empty sets, given as bit masks, in the order that covers their members soonest.

    Once every member is covered, each is wanted twice, then four times, and so on.

    >>> list(greedy_cover([0b0011, 0b0111, 0b1000, 0b0110]))
    [1, 2, 0, 3]
    """
    times: Counter[int] = Counter()
    unpicked = {index for index, mask in enumerate(masks) if mask}
    goal = 1
    while unpicked:
        wanted = ~sum(bit for bit, count in times.items() if count >= goal)
        # A set's gain only ever falls, so it waits under its last known gain and is looked at again when that is best.
        waiting: list[list[int]] = [[] for _ in range(max(masks[index].bit_count() for index in unpicked))]
        waiting.append(list(unpicked))
        for best in range(len(waiting) - 1, 0, -1):
            for index in sorted(waiting[best]):
                if (gain := (masks[index] & wanted).bit_count()) < best:
                    waiting[gain].append(index)
                    continue
                yield index
                unpicked.remove(index)
                times.update(members := list(_bits(masks[index])))
                wanted &= ~sum(bit for bit in members if times[bit] >= goal)
        goal *= 2


def _bits(mask: int) -> Iterator[int]:
    while mask:
        yield (bit := mask & -mask)
        mask ^= bit

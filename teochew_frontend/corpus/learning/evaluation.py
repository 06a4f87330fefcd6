"""How well a decoder reads labelled examples, and how well it knows when it is wrong."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from teochew_frontend.corpus.learning.examples import Example, tokens_with_labels
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.passage import Note
from teochew_frontend.pipeline.read import Decoder
from teochew_frontend.pipeline.read.confidence import Confidence, Grounds
from teochew_frontend.pipeline.sandhi import ToneGroups

if TYPE_CHECKING:
    from teochew_frontend.pipeline.read.user_lexicon import UserLexicon

BANDS = (0.0, 0.5, 0.8, 0.9, 0.95, 0.98)
LEAST_SURE = 0.15
MOST_CONFUSIONS = 20


class Verdict(NamedTuple):
    """One labelled syllable, beside ours."""

    character: str
    ours: str
    """Empty for a character that has no reading."""
    label: str
    grounds: Grounds | None
    is_tone_wrong: bool | None
    """Whether we are wrong about its tone changing, where the label shows that."""


class Confusion(NamedTuple):
    character: str
    label: str
    ours: str
    times: int


class Band(NamedTuple):
    """The syllables whose confidence is at least `least`, and below the next band's."""

    least: float
    syllables: int
    confidence: float
    """Their mean confidence, which should be close to the share that is right."""
    right: float


class Evaluation(NamedTuple):
    """Readings are compared, and given, in the lexicon's accent."""

    syllables: int
    errors: int
    tones: int
    """The syllables whose label shows whether their tone changed."""
    tone_errors: int
    confusions: list[Confusion]
    calibration: list[Band]
    errors_in_least_sure: int
    """How many of the errors are among the least sure 15% of syllables."""

    @property
    def syllable_error(self) -> float | None:
        return self.errors / self.syllables if self.syllables else None

    @property
    def sandhi_error(self) -> float | None:
        return self.tone_errors / self.tones if self.tones else None

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        return self._asdict() | {
            "syllable_error": self.syllable_error,
            "sandhi_error": self.sandhi_error,
            "confusions": [each._asdict() for each in self.confusions],
            "calibration": [each._asdict() for each in self.calibration],
        }


def verdicts(
    confidence: Confidence, decoder: Decoder, examples: Iterable[Example], user: UserLexicon | None = None
) -> Iterator[Verdict]:
    """One for each labelled syllable."""
    grounds_of = Memo[tuple[str, int, Note | None, int], list[Grounds]](lambda key: confidence.grounds(*key))
    for example in examples:
        text, decoding = example.passage.text, decoder.decode(example.passage, user)
        chances = confidence.chances(text, decoding)
        roles = decoder.vocabulary.language.part(ToneGroups).roles(decoding) if example.changed else []
        for index, start, ours, _ in tokens_with_labels(example, decoding):
            token, note = text[start : start + len(ours)], decoding.notes.get(index)
            grounds = grounds_of[token, len(ours), note, chances[index]] if ours[0] else None
            for offset, (at, said) in enumerate(enumerate(ours, start)):
                if label := example.readings.get(at):
                    changed = example.changed.get(at)
                    is_tone_wrong = None if changed is None else changed != (roles[index][offset : offset + 1] == "s")
                    yield Verdict(text[at], said, label, grounds[offset] if grounds else None, is_tone_wrong)


def evaluate_examples(decoder: Decoder, examples: Iterable[Example], user: UserLexicon | None = None) -> Evaluation:
    """A character that has no reading counts as an error, with no confidence."""
    confidence = Confidence(decoder)
    confusions: Counter[tuple[str, str, str]] = Counter()
    tones: Counter[bool | None] = Counter()
    seen: Counter[float] = Counter()
    wrong: Counter[float] = Counter()
    for character, ours, label, grounds, is_tone_wrong in verdicts(confidence, decoder, examples, user):
        estimate = confidence.estimate(character, ours, grounds) if grounds else 0.0
        seen[estimate] += 1
        tones[is_tone_wrong] += 1
        if ours != label:
            wrong[estimate] += 1
            confusions[character, label, ours] += 1
    commonest = [Confusion(*key, times) for key, times in confusions.most_common(MOST_CONFUSIONS)]
    toned = tones[True] + tones[False]
    return Evaluation(
        seen.total(), wrong.total(), toned, tones[True], commonest, _bands(seen, wrong), _caught(seen, wrong)
    )


def _bands(seen: Counter[float], wrong: Counter[float]) -> list[Band]:
    estimates: dict[float, list[float]] = {}
    for estimate in sorted(seen):
        estimates.setdefault(BANDS[bisect_right(BANDS, estimate) - 1], []).append(estimate)
    bands = []
    for least, own in estimates.items():
        count, errors = sum(map(seen.__getitem__, own)), sum(map(wrong.__getitem__, own))
        bands.append(Band(least, count, sum(each * seen[each] for each in own) / count, 1 - errors / count))
    return bands


def _caught(seen: Counter[float], wrong: Counter[float]) -> int:
    room, caught = LEAST_SURE * seen.total(), 0.0
    for estimate in sorted(seen):
        taken = min(room, seen[estimate])
        caught += wrong[estimate] * taken / seen[estimate]
        room -= taken
    return round(caught)

"""What to offer the aligner for a syllable, and what its answers show.

It gives only its best path, so a margin is a handicap: sounds that win with a hundredth of the weight have won clearly.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from statistics import median
from typing import NamedTuple

from teochew_frontend.corpus.listening.aligner import LEAST_WEIGHT, AcousticModel, Alignment, Offer
from teochew_frontend.corpus.listening.choices import Option, SoundChoice, Sounds, vague

DOUBTFUL_BELOW = 0.95
"""The confidence under which it is worth saving that the audio bears us out."""
MOST_HOMOPHONE_ODDS = 0.02
"""Above these, hearing our sounds leaves our tone in doubt."""
MOST_MISFIT = 2.5
"""In standard deviations from the clips of the same speaker."""
LEAST_CLIPS_TO_COMPARE = 30
LEAST_ACCENT_VOTES = 20
LEAST_ACCENT_SHARE = 0.2
"""Far under a half, because the models have learned to take a speaker's sounds for those of the accent that is set."""
LEAST_EXAMPLES_TO_VOTE = 50
"""A rarer sound loses to a common one at even odds, whichever was said."""

_DEVIATIONS_IN_MEDIAN = 0.6745
"""The median distance from the middle of a normal distribution."""

Answers = tuple[Sounds | None, ...]
"""A syllable's winners: with the first model, with the second, and with the first under `against_ours`."""


def as_read(choice: SoundChoice) -> Offer:
    """Our reading alone."""
    return ((choice.ours.sounds, 1.0),)


def as_unknown(choice: SoundChoice) -> Offer:
    return ((vague(choice.ours.sounds), 1.0),)


def as_expected(choice: SoundChoice) -> Offer:
    """Each rival at its odds."""
    rivals = [(rival.sounds, min(max(round(rival.odds, 2), LEAST_WEIGHT), 1.0)) for rival in choice.rivals]
    return *as_read(choice), *rivals


def against_ours(choice: SoundChoice) -> Offer:
    """Our reading with the full handicap. Where it loses, it is contested."""
    if not choice.rivals:
        return as_read(choice)
    return (choice.ours.sounds, LEAST_WEIGHT), *((rival.sounds, 1.0) for rival in choice.rivals)


def in_any_accent(choice: SoundChoice) -> Offer:
    """Our reading in every accent, at even odds."""
    return *as_read(choice), *((sounds, 1.0) for sounds in dict.fromkeys(dict(choice.in_accents).values()))


def winners(alignment: Alignment | None, count: int) -> list[Sounds | None]:
    return alignment.winners if alignment else [None] * count


def change(choice: SoundChoice, answers: Answers) -> Option | None:
    """The rival that both models chose."""
    return next((rival for rival in choice.rivals if answers[0] == rival.sounds == answers[1]), None)


def is_confirmed(choice: SoundChoice, answers: Answers, model: AcousticModel, changed: Collection[str]) -> bool:
    """Whether our reading won every time against all its rivals, and that is worth saving.

    It is if we were in doubt, or if the character is among those `changed` elsewhere: else learning would see only the
    times that we were wrong about it.
    """
    return (
        bool(choice.rivals)
        and (choice.confidence < DOUBTFUL_BELOW or choice.character in changed)
        and choice.homophone_odds <= MOST_HOMOPHONE_ODDS
        and all(model.knows(rival.sounds) for rival in choice.rivals if rival.odds >= LEAST_WEIGHT)
        and all(answer == choice.ours.sounds for answer in answers)
    )


def misfits(alignments: Sequence[Alignment], speakers: Sequence[int]) -> Iterator[float]:
    """How much worse each clip fits its text than its speaker's others, or than all if they are few."""
    fits: dict[int, list[float]] = {speaker: [] for speaker in speakers}
    for alignment, speaker in zip(alignments, speakers, strict=True):
        fits[speaker] += [alignment.fit] * math.isfinite(alignment.fit)
    of_all = _middle_and_spread([fit for own in fits.values() for fit in own])
    usual = {speaker: _middle_and_spread(own) or of_all for speaker, own in fits.items()}
    for alignment, speaker in zip(alignments, speakers, strict=True):
        own = usual[speaker]
        yield (own[0] - alignment.fit) / own[1] if own else 0.0


def _middle_and_spread(values: Sequence[float]) -> tuple[float, float] | None:
    """By medians, which the bad clips do not move."""
    if len(values) < LEAST_CLIPS_TO_COMPARE:
        return None
    middle = median(values)
    spread = median(abs(value - middle) for value in values) / _DEVIATIONS_IN_MEDIAN
    return (middle, spread) if spread else None


class AccentDoubt(NamedTuple):
    """Accents that may suit a speaker better, the best first, and how many syllables sound like it or like `accent`."""

    speaker: str
    accent: str
    likelier: list[str]
    for_accent: int
    for_likelier: int


def doubt_accent(
    speaker: str, accent: str, heard: Iterable[tuple[SoundChoice, Sounds | None]], model: AcousticModel
) -> AccentDoubt | None:
    """The accents that enough syllables speak for to doubt the setting, if any."""
    won, lost = Counter[str](), Counter[str]()
    for choice, winner in heard:
        for name, sounds in choice.in_accents:
            if model.knows({*sounds} ^ {*choice.ours.sounds}, LEAST_EXAMPLES_TO_VOTE):
                won[name] += winner == sounds
                lost[name] += winner == choice.ours.sounds
    lead = {name: votes - LEAST_ACCENT_SHARE * (votes + lost[name]) for name, votes in won.items()}
    likely = [name for name, votes in won.items() if votes >= LEAST_ACCENT_VOTES and lead[name] > 0]
    likely.sort(key=lead.__getitem__, reverse=True)
    return AccentDoubt(speaker, accent, likely, lost[likely[0]], won[likely[0]]) if likely else None

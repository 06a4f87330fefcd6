"""Logistic regression by stochastic gradient descent, in plain Python and the same on every run."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from math import sqrt
from random import Random
from typing import Generic, TypeVar

from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.read.model import chances

Feature = TypeVar("Feature", bound=Hashable)

PASSES = 8
RATE = 0.5
NEGLIGIBLE = 0.002
"""An outcome whose chance is this close to the truth teaches nothing."""

Outcome = tuple[float, tuple[tuple[int, float], ...]]
"""The score that an outcome already has, and the number and the value of each of its features."""


class Regression(Generic[Feature]):
    """Finds the weights to add to given scores, so that the outcomes that were seen become likely."""

    def __init__(self, penalty: float) -> None:
        """The `penalty` on the square of each weight keeps what little evidence supports near zero."""
        self._penalty = penalty
        self._numbers: dict[Feature, int] = {}
        # Cases share these pairs, which would otherwise be most of the memory.
        self._numbered = Memo[tuple[Feature, float], tuple[int, float]](self._number).__getitem__
        self._cases: list[tuple[list[Outcome], int]] = []

    def add(self, outcomes: Iterable[tuple[float, Mapping[Feature, float]]], right: int) -> None:
        """One case: the score and the features of each outcome, and which of them was seen."""
        numbered = [(score, (*map(self._numbered, features.items()),)) for score, features in outcomes]
        self._cases.append((numbered, right))

    def _number(self, item: tuple[Feature, float]) -> tuple[int, float]:
        return self._numbers.setdefault(item[0], len(self._numbers)), item[1]

    def weights(self) -> dict[Feature, float]:
        """Each feature has its own step size, which falls as its gradients add up (AdaGrad)."""
        uses = Counter(number for outcomes, _ in self._cases for _, features in outcomes for number, _ in features)
        decay = [self._penalty / uses[number] for number in range(len(uses))]
        weights, squares = [0.0] * len(uses), [0.1] * len(uses)
        cases, shuffler = list(self._cases), Random(0)
        for _ in range(PASSES):
            shuffler.shuffle(cases)
            for outcomes, right in cases:
                scores = [sum([weights[at] * value for at, value in features], score) for score, features in outcomes]
                errors = chances(scores)
                errors[right] -= 1
                for error, (_, features) in zip(errors, outcomes, strict=True):
                    for at, value in features if abs(error) > NEGLIGIBLE else ():
                        gradient = error * value + decay[at] * weights[at]
                        squares[at] += gradient * gradient
                        weights[at] -= RATE * gradient / sqrt(squares[at])
        return dict(zip(self._numbers, weights, strict=True))

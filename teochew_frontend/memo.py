"""A dictionary that computes what it lacks, so that a hot loop pays for one plain look-up."""

from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")

MOST_KEYS = 200_000


class Memo(dict[Key, Value]):
    """`memo[key]` is `compute(key)`, computed once. It starts afresh when full, so memory stays bounded."""

    __slots__ = ("_compute", "_most_keys")

    def __init__(self, compute: Callable[[Key], Value], most_keys: int = MOST_KEYS) -> None:
        self._compute = compute
        self._most_keys = most_keys

    def __missing__(self, key: Key) -> Value:
        if len(self) >= self._most_keys:
            self.clear()
        value = self[key] = self._compute(key)
        return value

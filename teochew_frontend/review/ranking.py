"""The order in which rows deserve a look. It is worked out in the background, so the page never waits for it."""

import heapq
import threading
import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from teochew_frontend.lexicon.script import fold

MOST_ROWS_AT_ONCE = 200
"""Up to this many rows are ranked before the caller goes on."""

Place = tuple[float, int]
"""A row's confidence and index, by which rows are sorted."""


class Standing(NamedTuple):
    """What reading a row showed."""

    confidence: float
    accepted: bool
    normalized: str


class Ranking:
    """The standing of every row, kept up to date as decisions make some of them stale."""

    def __init__(self, texts: Sequence[str], assess: Callable[[int], Standing]) -> None:
        self._texts = texts
        self._assess = assess
        self._searched: list[str | None] = [None] * len(texts)
        self._places: dict[bool, dict[int, Place]] = {False: {}, True: {}}
        """By whether they are accepted, the rows that have been ranked."""
        self._stale: dict[int, object] = {}
        """Each has a new ticket whenever it goes stale, so that a result that was overtaken is dropped."""
        self._lock = threading.Lock()
        self._worker: threading.Thread | None = None

    @property
    def waiting(self) -> int:
        return len(self._stale)

    @property
    def accepted(self) -> int:
        return len(self._places[True])

    def update(self, indexes: Collection[int]) -> None:
        """Rank these rows again."""
        tickets = dict.fromkeys(indexes, object())
        with self._lock:
            self._stale.update(tickets)
            if len(tickets) > MOST_ROWS_AT_ONCE:
                if self._worker is None:
                    self._worker = threading.Thread(target=self._work, daemon=True)
                    self._worker.start()
                return
        self._rank(tickets.items())

    def first(self, count: int, accepted: bool, search: str = "", after: Place = (-1, 0)) -> list[Place]:
        """The least confident rows past a place, among those ranked so far."""
        found = self.holding(search) if search else None
        with self._lock:
            ranked = self._places[accepted]
            places = list(ranked.values()) if found is None else [ranked[at] for at in found if at in ranked]
        return heapq.nsmallest(count, filter(after.__lt__, places))

    def holding(self, word: str) -> list[int]:
        """The rows that have the word in any script, as written or, once they are ranked, as read."""
        key = _searchable(word)
        return [at for at, text in enumerate(self._searched) if key in (text or self._first_searched(at))]

    def _first_searched(self, index: int) -> str:
        text = _searchable(self._texts[index])
        with self._lock:
            self._searched[index] = self._searched[index] or text
        return text

    def _work(self) -> None:
        while True:
            with self._lock:
                tickets = list(self._stale.items())
                if not tickets:
                    self._worker = None
                    return
            self._rank(tickets)

    def _rank(self, tickets: Iterable[tuple[int, object]]) -> None:
        for index, ticket in tickets:
            if self._stale.get(index) is not ticket:
                continue
            confidence, accepted, normalized = self._assess(index)
            text = self._texts[index]
            searched = _searchable(text if normalized in text else f"{text}\n{normalized}")
            with self._lock:
                if self._stale.get(index) is ticket:
                    del self._stale[index]
                    self._places[not accepted].pop(index, None)
                    self._places[accepted][index] = confidence, index
                    self._searched[index] = searched


def _searchable(text: str) -> str:
    return unicodedata.normalize("NFKC", fold(text)).lower()

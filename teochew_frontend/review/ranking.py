"""The order in which rows deserve a look. It is worked out in the background, so the page never waits for it."""

import threading
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

MOST_ROWS_AT_ONCE = 50
"""Up to this many rows are ranked before the caller goes on."""
WAITING = "waiting"


class Standing(NamedTuple):
    """What reading a row showed. The row with the lowest `rank` comes first."""

    state: str
    rank: float
    searched: str
    """Its text as it is written and as it is read, in the form that searches are compared with."""


class Ranking:
    """The standing of every row, kept up to date as decisions make some of them stale."""

    def __init__(self, searched: Iterable[str], assess: Callable[[int], Standing]) -> None:
        self.standings = [Standing(WAITING, 0.0, text) for text in searched]
        self.counts = Counter({WAITING: len(self.standings)})
        """Of the rows in each state."""
        self._assess = assess
        self._stale: dict[int, object] = {}
        """Each has a new ticket whenever it goes stale, so that a result that was overtaken is dropped."""
        self._lock = threading.Lock()
        self._worker: threading.Thread | None = None

    @property
    def waiting(self) -> int:
        return len(self._stale)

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

    def wait(self) -> None:
        """Return once no row is being ranked in the background."""
        if worker := self._worker:
            worker.join()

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
            standing = self._assess(index)
            with self._lock:
                if self._stale.get(index) is ticket:
                    self.counts[self.standings[index].state] -= 1
                    self.counts[standing.state] += 1
                    self.standings[index] = standing
                    del self._stale[index]

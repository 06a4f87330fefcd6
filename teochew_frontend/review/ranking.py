"""The order in which rows deserve a look. It is worked out in the background, so the page never waits for it."""

import threading
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

MOST_ROWS_AT_ONCE = 50
"""Up to this many rows are ranked before the caller goes on."""
WAITING = "waiting"

Item = TypeVar("Item")


class Standing(NamedTuple):
    """What reading a row showed. The row with the lowest `rank` comes first."""

    state: str
    rank: float
    searched: str
    """Its text as it is written and as it is read, in the form that searches are compared with."""


class Precedence:
    """Threads take turns at one interpreter, so long work stands back while the reviewer waits for something."""

    def __init__(self) -> None:
        self._awaited = 0
        self._changed = threading.Condition()

    @contextmanager
    def awaited(self) -> Iterator[None]:
        self._count(1)
        try:
            yield
        finally:
            self._count(-1)

    def giving_way(self, items: Iterable[Item]) -> Iterator[Item]:
        """Each item, once nothing is awaited."""
        for item in items:
            with self._changed:
                self._changed.wait_for(lambda: not self._awaited)
            yield item

    def _count(self, change: int) -> None:
        with self._changed:
            self._awaited += change
            self._changed.notify_all()


class Ranking:
    """The standing of every row, kept up to date as decisions make some of them stale."""

    def __init__(self, searched: Iterable[str], assess: Callable[[int], Standing]) -> None:
        self.standings = [Standing(WAITING, 0.0, text) for text in searched]
        self.counts = Counter({WAITING: len(self.standings)})
        """Of the rows in each state."""
        self.precedence = Precedence()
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
            self._rank(self.precedence.giving_way(tickets))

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

"""Work spread over processes, with results in order and a bounded number of them in memory."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import chain, islice
from multiprocessing import parent_process
from typing import Any, TypeVar

from teochew_frontend.errors import OptionError, TeochewError

Item = TypeVar("Item")
Result = TypeVar("Result")

_BATCH_ITEMS = 1000
_BATCH_CHARACTERS = 250_000
_FEWEST_ITEMS_FOR_WORKERS = 4
_ITEMS_AHEAD_PER_WORKER = 2

_work: Callable[[Any], Any]
"""Set once in each worker, so that it is not sent along with every item."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def batches(items: Iterable[Item], characters_of: Callable[[Item], int]) -> Iterator[list[Item]]:
    """Runs of items that are small in number and in characters."""
    batch: list[Item] = []
    size = 0
    for item in items:
        batch.append(item)
        size += characters_of(item)
        if len(batch) == _BATCH_ITEMS or size > _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def ordered_map(work: Callable[[Item], Result], items: Iterable[Item], jobs: int) -> Generator[Result, None, None]:
    """`map(work, items)` in `jobs` processes, or one a core for 0. `Executor.map` would read every item first."""
    if jobs < 0:
        raise OptionError(f"jobs must be 0, for every core, or more, not {jobs}")
    jobs = jobs or usable_cores()
    rest = iter(items)
    first = list(islice(rest, _FEWEST_ITEMS_FOR_WORKERS))
    if jobs == 1 or len(first) < _FEWEST_ITEMS_FOR_WORKERS:
        yield from map(work, chain(first, rest))
        return
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(work,))
    pending: deque[Future[Result]] = deque()
    try:
        for item in chain(first, rest):
            pending.append(pool.submit(_run, item))
            if len(pending) > _ITEMS_AHEAD_PER_WORKER * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenProcessPool as error:
        raise TeochewError("a worker process died, perhaps for lack of memory: try a lower --jobs") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    # Ctrl-C reaches the whole process group, but it is the parent that winds things up.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A worker whose parent is killed would otherwise wait for ever."""
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _run(item: Any) -> Any:
    return _work(item)

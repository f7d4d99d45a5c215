"""Every thread starts here. None is in a pool, whose threads would keep a cancelled command waiting."""

import asyncio
import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import cache
from typing import Generic, TypeVar

from rankfilter.support.progress import Cancelled, Progress, silent

Value = TypeVar("Value")

_POLL_SECONDS = 0.2


def start(work: Callable[[], Value]) -> Future[Value]:
    """Start the work in a daemon thread, and return a future for its result."""
    future: Future[Value] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, name="rankfilter-worker", daemon=True).start()
    return future


def as_finished(
    tasks: Sequence[Callable[[], Value]], limit: int, meanwhile: Callable[[], None]
) -> Iterator[tuple[int, Value]]:
    """Run up to `limit` tasks at once, and yield each one's position and result as it finishes.

    `meanwhile` is called often. If it raises, no more tasks are started.
    """
    running: dict[Future[Value], int] = {}
    started = 0
    while running or started < len(tasks):
        meanwhile()
        while started < len(tasks) and len(running) < limit:
            running[start(tasks[started])] = started
            started += 1
        for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
            yield running.pop(future), future.result()


def on_every_core(work: Callable[[str], Value], texts: Sequence[str]) -> list[Value]:
    """Apply `work` to the texts on all cores, and return the results in the texts' order.

    The longest go first, so that no core is left alone with a long text at the end.
    """
    waiting = iter(sorted(set(texts), key=len, reverse=True))
    workers = [
        start(lambda: {text: work(text) for text in waiting}) for _ in range(min(_cores(), len(texts)))
    ]
    done = {text: value for worker in workers for text, value in worker.result().items()}
    return [done[text] for text in texts]


@cache
def _cores() -> int:
    from joblib import cpu_count  # unlike os.cpu_count, it respects affinity and a container's quota

    return int(cpu_count())


class BackgroundValue(Generic[Value]):
    """A result that follows its input in the background, so that no page waits for it."""

    def __init__(self, first: Value, basis: object = None) -> None:
        self.value = first
        self.failed = False
        self._done = basis
        self._wanted: tuple[object, Callable[[], Value]] = (basis, lambda: first)
        self._working = threading.Lock()

    def follow(self, basis: object, work: Callable[[], Value]) -> bool:
        """Return True if the value is up to date with `basis`, which stands for its input.

        If it is not, the latest work that was given is done next, in the background.
        """
        self._wanted = (basis, work)
        if basis != self._done and self._working.acquire(blocking=False):
            start(self._catch_up)
        return basis == self._done

    def _catch_up(self) -> None:
        try:
            while (wanted := self._wanted)[0] != self._done:
                try:
                    self.value = wanted[1]()
                    self.failed = False
                except Exception:
                    logging.getLogger("rankfilter").exception("Learning from the labels failed.")
                    self.failed = True
                self._done = wanted[0]
        finally:
            self._working.release()


async def in_thread(work: Callable[[Progress], Value], listener: Progress = silent) -> Value:
    """Do the work in a thread, and return its result.

    If the wait is cancelled, the work stops at its next report of progress.
    """
    abandoned = threading.Event()

    def progress(activity: str, done: int, total: int) -> None:
        if abandoned.is_set():
            raise Cancelled
        listener(activity, done, total)

    try:
        return await asyncio.to_thread(work, progress)
    finally:
        abandoned.set()

"""Places where many tasks run at once, and what to do when one of them takes its worker down."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import Pipe, connection, get_context, parent_process
from typing import Any, Protocol, TypeVar

T = TypeVar("T")
R = TypeVar("R")
MOST_JOBS = 61
"""Windows can wait for no more processes."""
_PULSE_SECONDS = 0.5


class WorkerLost(Exception):
    """The process died before it had answered."""


class Pool(Protocol):
    @property
    def room(self) -> int:
        """How many tasks keep it busy."""

    def submit(self, work: Callable[[T], R], task: T) -> Future[R]: ...

    def result(self, future: Future[R]) -> R:
        """Of a future that is done. Raises `WorkerLost`, or whatever the work raised."""

    def close(self) -> None:
        """Stop at once, abandoning whatever runs."""


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(usable, MOST_JOBS)


class Here:
    """This very process, which is what a profiler or a debugger sees."""

    room = 1

    def submit(self, work: Callable[[T], R], task: T) -> Future[R]:
        future: Future[R] = Future()
        future.set_result(work(task))
        return future

    def result(self, future: Future[R]) -> R:
        return future.result()

    def close(self) -> None:
        pass


class Processes:
    """They start on demand, start again after one has died, and never outlive this process."""

    def __init__(self, jobs: int) -> None:
        self.room = jobs + jobs // 2
        self._jobs = jobs
        self._running: tuple[ProcessPoolExecutor, Any] | None = None

    def submit(self, work: Callable[[T], R], task: T) -> Future[R]:
        if self._running:
            try:
                return self._running[0].submit(work, task)
            except BrokenProcessPool:
                self.close()
        # A fork starts with the engine loaded and the map built, but is safe only on Linux and with no other thread.
        method = "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"
        heard, stop = Pipe(duplex=False)
        executor = ProcessPoolExecutor(self._jobs, get_context(method), _serve_until, (heard,))
        self._running = executor, stop
        return executor.submit(work, task)

    def result(self, future: Future[R]) -> R:
        try:
            return future.result()
        except BrokenProcessPool:
            raise WorkerLost from None

    def close(self) -> None:
        if self._running:
            (executor, stop), self._running = self._running, None
            with stop:
                stop.send(None)
                executor.shutdown()


def _serve_until(stop: Any) -> None:
    """In a worker, which leaves Ctrl-C to its parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = parent_process()
    assert parent

    def watch() -> None:
        connection.wait([stop, parent.sentinel])
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


def local_pool(jobs: int) -> Pool:
    return Processes(jobs) if jobs > 1 else Here()


def results(
    pool: Pool,
    work: Callable[[T], R],
    tasks: Iterable[T],
    fatal: Callable[[T], R],
    pulse: Callable[[], None] = lambda: None,
) -> Iterator[R]:
    """In the order in which they finish. `work` and the tasks must pickle, and `pulse` is called twice a second.

    When a worker dies, each task that was under way is tried again alone. For one that kills a worker then too,
    `fatal` gives the result.
    """
    waiting, suspects = iter(tasks), deque[T]()
    running: dict[Future[R], T] = {}
    alone = False
    while True:
        if not running and (alone := bool(suspects)):
            task = suspects.popleft()
            running[pool.submit(work, task)] = task
        if not (alone or suspects):
            for _, task in zip(range(pool.room - len(running)), waiting, strict=False):
                running[pool.submit(work, task)] = task
        if not running:
            return
        for future in wait(running, _PULSE_SECONDS, FIRST_COMPLETED).done:
            task = running.pop(future)
            try:
                yield pool.result(future)
            except WorkerLost:
                if alone:
                    yield fatal(task)
                else:
                    suspects.append(task)
        pulse()

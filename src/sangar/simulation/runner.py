"""The process that plays a server's simulations, at low priority. `waiting.wake` starts it."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from functools import partial

from sangar.core.atomic import write_atomically
from sangar.core.errors import InputError
from sangar.core.pools import Pool, Processes, results
from sangar.simulation import playing
from sangar.simulation.order import Fixture
from sangar.simulation.report import Report
from sangar.simulation.runs import Run, folder, holding
from sangar.simulation.waiting import Errand, errands, jobs

TURN_SECONDS = 20.0
"""After this a run starts no new game if another waits."""
LONGEST_GAME_SECONDS = 900.0
LINGER_SECONDS = 60.0
"""Its workers take seconds to start, and a replay is often asked for soon after a run."""
_NAP_SECONDS = 0.2
_NICENESS = 10
"""A tenth of a core that the server also wants. At 19, a run on a busy computer would all but stand still."""


class _Dropped(Exception):
    """Nobody wants the errand any more."""


class Runner:
    def __init__(self, pool: Pool, needed: Callable[[], bool]) -> None:
        self._pool, self._needed = pool, needed
        self._progressed = time.monotonic()

    def serve(self) -> None:
        while self._needed() and time.monotonic() - self._progressed < LINGER_SECONDS:
            if not self.take_a_turn():
                time.sleep(_NAP_SECONDS)

    def take_a_turn(self) -> bool:
        """Whether there was anything to do."""
        if not (errand := next(iter(errands()), None)):
            return False
        self._progressed = time.monotonic()
        try:
            (folder() / "under-way").write_text(errand.run.id, "utf-8")
            (self._replay if errand.fixture else self._play)(errand)
        except _Dropped:
            self._pool.close()
        except Exception as error:  # one run's trouble must not hold up the others
            self._pool.close()
            errand.drop(str(error) if isinstance(error, InputError) else _cause(error))
        self._progressed = time.monotonic()
        return True

    def _play(self, errand: Errand) -> None:
        run = errand.run
        with holding(run.folder / "lock") as free:
            report = Report(run.order, run.games())
            if not free:
                time.sleep(_NAP_SECONDS)  # the command line is playing it
            turn = _for_one_turn(run, report.pending()) if free else ()
            work, pulse = partial(playing.play, run.order), partial(self._check, errand)
            for played in results(self._pool, work, turn, playing.fatal, pulse):
                run.add(played)
                report.add(played)
                self._progressed = time.monotonic()
        if report.complete:
            errand.drop()
        else:
            errand.go_last()

    def _replay(self, errand: Errand) -> None:
        assert errand.fixture
        work, games = partial(playing.replay, errand.run.order), [errand.run.game(errand.fixture)]
        [save] = results(self._pool, work, games, lambda _: b"", partial(self._check, errand))
        if not save:
            raise InputError("the process that replayed it died")
        write_atomically(errand.file("sangar"), save)
        errand.drop()

    def _check(self, errand: Errand) -> None:
        if not (errand.wanted and self._needed()):
            raise _Dropped
        if time.monotonic() - self._progressed > LONGEST_GAME_SECONDS:
            minutes = LONGEST_GAME_SECONDS / 60
            raise InputError(f"a game took more than {minutes:.0f} minutes; `sangar simulate` has no such limit")


def _for_one_turn(run: Run, fixtures: Iterable[Fixture]) -> Iterator[Fixture]:
    began = time.monotonic()
    for fixture in fixtures:
        yield fixture
        others = [each for each in errands() if each.fixture or each.run.id != run.id]
        if others and (others[0].fixture or time.monotonic() - began >= TURN_SECONDS):
            return


def _cause(error: Exception) -> str:
    return error.strerror if isinstance(error, OSError) and error.strerror else f"{error!r:.200}"


def main(server: int) -> None:
    """It ends with the server, except on Windows, where it ends with the work."""
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    with suppress(KeyboardInterrupt), holding(folder() / "runner.lock") as alone:
        if alone:
            with closing(Processes(jobs())) as pool:
                Runner(pool, lambda: os.name == "nt" or os.getppid() == server).serve()


if __name__ == "__main__":
    main(int(sys.argv[1]))

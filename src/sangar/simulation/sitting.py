"""Playing what is left of a run, for the command line."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from sangar.core.pools import Pool, results
from sangar.simulation.order import Order, Played
from sangar.simulation.playing import fatal, play
from sangar.simulation.report import Report
from sangar.simulation.runs import Run, folder, holding, runs_of


class Sitting:
    """Games that cannot be kept on disk are still played and counted."""

    def __init__(self, order: Order, run: Run | None, warn: Callable[[str], None]) -> None:
        self.run, self._warn = run, warn
        self.report = Report(order, run.games() if run else ())

    def start_afresh(self) -> None:
        if self.run:
            self.run.forget_games()
        self.report = Report(self.report.order)

    def borrow(self) -> None:
        """Count the games that other runs on the same basis have played."""
        order = self.report.order
        for other in runs_of(order.owner):
            for played in other.games() if other.order.basis == order.basis else ():
                if order.includes(played.fixture) and played.fixture not in self.report.done:
                    self._count(played)

    def play(self, pool: Pool, pulse: Callable[[], None]) -> None:
        for played in results(pool, partial(play, self.report.order), self.report.pending(), fatal, pulse):
            self._count(played)

    def _count(self, played: Played) -> None:
        if self.run:
            try:
                self.run.add(played)
            except OSError as error:
                self.run = None
                self._warn(_not_kept(error))
        self.report.add(played)


def _not_kept(error: OSError) -> str:
    return f"{folder()} cannot be written ({error.strerror or error}), so these games cannot be resumed or replayed."


@contextmanager
def sitting(order: Order, reuse: bool, warn: Callable[[str], None]) -> Iterator[Sitting]:
    """An interrupted run goes on. A finished one is played again unless `reuse`, so that its times are fresh."""
    with ExitStack() as stack:
        try:
            run = Run.of(order)
            if not (free := stack.enter_context(holding(run.folder / "lock"))):
                warn("Another process is playing the same run, so these games are not kept.")
            present = Sitting(order, run if free else None, warn)
            unreported = run.folder / "unreported"
            if reuse:
                present.borrow()
            elif present.report.complete and not unreported.exists():
                present.start_afresh()
            if free:
                unreported.touch()
        except OSError as error:
            warn(_not_kept(error))
            present = Sitting(order, None, warn)
        yield present
        if present.run:
            (present.run.folder / "unreported").unlink(missing_ok=True)

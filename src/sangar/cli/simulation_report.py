"""A simulation in the terminal: its progress, and its report."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic

from sangar.simulation.order import CAVEAT
from sangar.simulation.report import Report

_REDRAW_SECONDS = 0.1
_LOG_SECONDS = 60
_MOST_SHOWN = 5


@contextmanager
def progress(report: Report) -> Iterator[Callable[[], None]]:
    """On standard error: a bar in a terminal, and elsewhere a line each minute. Call what it gives, often."""
    size = report.order.size
    if not sys.stderr.isatty():
        yield _every(_LOG_SECONDS, lambda: print(f"{len(report.done):,} of {size:,} games", file=sys.stderr))
        return
    from rich import progress as bars
    from rich.console import Console

    columns = bars.BarColumn(), bars.MofNCompleteColumn(), "games", bars.TimeElapsedColumn(), "left:"
    # With no thread to refresh it, workers can be forked.
    with bars.Progress(
        *columns,
        bars.TimeRemainingColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        speed_estimate_period=3600,
    ) as bar:
        task = bar.add_task("", total=size, completed=len(report.done))
        yield _every(_REDRAW_SECONDS, lambda: bar.update(task, completed=len(report.done), refresh=True))


def _every(seconds: float, show: Callable[[], None]) -> Callable[[], None]:
    last = monotonic()

    def pulse() -> None:
        nonlocal last
        if monotonic() - last >= seconds:
            last = monotonic()
            show()

    return pulse


def print_report(report: Report, run: str | None, page: Path | None) -> None:
    order, main = report.order, report.main
    print(f"{order.title}: {main.finished:,} of {main.games:,} games finished")
    for line in _figures(report) if main.finished else ():
        print(f"  {line}")
    for side, changes in order.balances.items():
        print(f"\n{order.sides[side]} balance. {changes}\n  {report.effect_words(side)}")
    if unfinished := report.unfinished:
        print(f"\nNot finished, and left out of the figures: {len(unfinished):,}")
        for played in unfinished[:_MOST_SHOWN]:
            number, balance = played.fixture
            which = f", {balance} balance" if balance else ""
            print(f"  Game {number} (seed {report.seed(played)}{which}). {played.reason}")
    print(f"\n{report.verdict()}\n{CAVEAT}")
    if page:
        print(f"Wrote {page}")
    if run:
        print(f"To look at a game (0 to {order.games - 1}) at the table: sangar replay {run} 0")


def _figures(report: Report) -> Iterator[str]:
    from sangar.simulation.subject import subject_of

    order, main = report.order, report.main
    for side, seat in report.seats.items():
        rate = main.rate(side)
        yield f"{seat} won {main.wins[side]:,}, or {rate.value:.0%} (95% interval {rate.low:.0%} to {rate.high:.0%})"
    shortest, longest = min(main.length), max(main.length)
    if shortest < longest:
        yield f"A game lasted {main.mean_length:.1f} {report.period}s, from {shortest} to {longest}"
    else:
        yield f"Every game ended on {report.period} {longest}"
    for side, name in order.sides.items():
        most = ", ".join(f"{counter}: {count:.1f}" for counter, count in main.losses(side)[:3])
        yield f"{name} losses a game: {main.mean(main.points[side]):.1f} {report.measure}" + f" ({most})" * bool(most)
    if worst := main.deadliest()[:_MOST_SHOWN]:
        name_of = subject_of(order.game, order.text, "").hex_name
        yield "Most losses in: " + ", ".join(f"{name_of(hex)} ({count:,})" for hex, count in worst)
    yield f"{main.decisions:,} decisions in {main.cpu_seconds:.1f} s of CPU time"

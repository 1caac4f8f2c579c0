"""`sangar simulate`: games between computer players, and a report on them."""

import json
import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from sangar.cli.writing import check_target, write
from sangar.core.errors import InputError

_MOST_JOBS = 61
_INTERRUPTED = 130


def simulate(
    scenario: Annotated[str, typer.Argument(metavar="ID_OR_FILE", help="A shipped scenario, or a scenario file.")],
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many games to play.")] = 10,
    seed: Annotated[str, typer.Option(help="The same seed gives the same games.")] = "0",
    players: Annotated[
        str | None,
        typer.Option(
            help="Two of standard, greedy, easy (ASL), random and idle, the first side first. One for a mission.",
            show_default="standard",
        ),
    ] = None,
    balance: Annotated[str | None, typer.Option(metavar="SIDE", help="Play with this side's balance.")] = None,
    balances: Annotated[
        bool | None,
        typer.Option(
            help="Play as many games again with each side's balance, to measure its effect.",
            show_default="yes, unless --balance is given, or --json without --report",
        ),
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=_MOST_JOBS, help="How many processes to play in.", show_default="all cores")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on the workers of this Dask scheduler.")
    ] = None,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Also write the report as a page, with maps.")
    ] = None,
    reuse: Annotated[
        bool, typer.Option("--reuse", help="Count games that finished runs have played, and play only the rest.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Answer in JSON.")] = False,
) -> None:
    """Play a scenario many times between computer players. The same command resumes an interrupted run."""
    from sangar.cli.simulation_report import print_report, progress
    from sangar.core.pools import cores, local_pool
    from sangar.simulation.basis import order_for
    from sangar.simulation.cluster import Cluster
    from sangar.simulation.sitting import sitting
    from sangar.simulation.subject import find_subject

    if jobs and scheduler is not None:
        raise InputError("give --jobs or --scheduler, not both: a cluster uses all its workers")
    if report:
        check_target(report, Path(scenario))
    if balances is None:
        balances = not balance and (report is not None or not as_json)
    names = None if players is None else players.split(",")
    order = order_for(find_subject(scenario, balance), names, seed, games, balances)
    pool = local_pool(min(jobs or cores(), order.size)) if scheduler is None else Cluster(scheduler, _say)
    with sitting(order, reuse, _say) as present:
        outcome = present.report
        if (resumed := len(outcome.done)) and not as_json:
            _say(f"{resumed:,} of {order.size:,} games were played before.")
        try:
            with closing(pool), progress(outcome) as pulse:
                present.play(pool, pulse)
        except KeyboardInterrupt:
            advice = " The same command goes on from here." if present.run else ""
            _say(f"Stopped after {len(outcome.done):,} of {order.size:,} games.{advice}")
            raise typer.Exit(_INTERRUPTED) from None
        run = present.run.id if present.run else None
        if report:
            from sangar.web.balance.page import report_file

            write(report, report_file(outcome, run).encode(errors="replace"))
        if as_json:
            print(json.dumps(outcome.as_json() | {"resumed": resumed, "run": run}))
        else:
            print_report(outcome, run, report)


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)

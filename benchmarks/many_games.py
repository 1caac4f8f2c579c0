"""Many games at once through the HTTP API of a club's server: no error, no command lost or doubled, and the latency.

Each table imports a stretch of one game of `first-steps` and plays it on its own connection, signed in, with a random
pause before each command. Every fifth command is sent twice at once, and exactly one of the two must be refused as
stale. At the end each game's stored state, dice and history must equal the script's. Time is wall-clock, on loopback.
"""

import argparse
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import quantiles

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests import postgres
from tests.club import Table, invited, joined, script
from tests.serving import Server

TABLES_EACH = 25
"""A member's uploads are limited."""


def play(table: Table, pause: float, chance: Random) -> list[float]:
    times, twin = [], table.browser.new_tab()
    with ThreadPoolExecutor(1) as other_hand:
        while not table.over:
            time.sleep(chance.uniform(0, 2 * pause))
            again = other_hand.submit(table.send, twin) if table.acknowledged % 5 == 4 else None
            began = time.perf_counter()
            answers = [table.send()]
            times.append(1000 * (time.perf_counter() - began))
            answers += [again.result()] if again else []
            statuses = sorted(answer.status for answer in answers)
            assert statuses == [200, 409][: len(answers)], [(each.status, each.content[:200]) for each in answers]
            table.acknowledged += 1
    return times


def run(server: Server, options: argparse.Namespace) -> str:
    moments = script("club", options.games * options.commands)
    people = [owner := joined(server.port, "owner", server.output())]
    people += [invited(owner, f"member{number}") for number in range((options.games - 1) // TABLES_EACH)]
    length = min(options.commands, len(moments) - 1)
    starts = [number * (len(moments) - 1 - length) // options.games for number in range(options.games)]
    tables = [
        Table(people[number // TABLES_EACH].new_tab(), moments[start : start + length + 1])
        for number, start in enumerate(starts)
    ]
    began = time.perf_counter()
    with ThreadPoolExecutor(len(tables)) as pool:
        plays = [pool.submit(play, table, options.pause, Random(number)) for number, table in enumerate(tables)]
        times = [each for played in plays for each in played.result()]
    rate = len(times) / (time.perf_counter() - began)
    assert [table.stored() for table in tables] == [length] * len(tables), "a command was lost or doubled"
    assert "ERROR" not in server.output(), server.output()
    cuts = quantiles(times, n=100, method="inclusive")
    return (
        f"{len(tables)} games, {len(times):,} commands, none lost or doubled. {rate:.0f} a second: "
        f"median {cuts[49]:.0f} ms, 95th percentile {cuts[94]:.0f} ms, 99th {cuts[98]:.0f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--commands", type=int, default=15, help="in each game; a large number plays whole games")
    parser.add_argument("--pause", type=float, default=2, help="before each command, in seconds on average")
    parser.add_argument("--postgres", action="store_true", help="start a PostgreSQL, and use it in place of SQLite")
    parser.add_argument("--workers", type=int, help="by default 1 on SQLite and 2 on PostgreSQL")
    options = parser.parse_args()
    workers = options.workers or 1 + options.postgres
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "home"
        url = postgres.new_database(stack.enter_context(postgres.running())) if options.postgres else ""
        arguments = ("serve", "--no-browser", f"--workers={workers}")
        server = stack.enter_context(Server(home, arguments, SANGAR_REQUIRE_LOGIN="1", DATABASE_URL=url))
        print(f"{'PostgreSQL' if url else 'SQLite'}, {workers} worker{'s' * (workers > 1)}: {run(server, options)}")
        server.process.terminate()
        server.process.wait()


if __name__ == "__main__":
    main()

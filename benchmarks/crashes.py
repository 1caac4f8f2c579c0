"""Every acknowledged command survives the server's being killed at random moments, and its disk filling up. For Linux.

Four games are played without pause. After each kill, every game's stored state, dice and history must be the
script's at its last acknowledged command, or at the one that was under way. Every tenth server is killed as it starts.
Each is forked from this process, which has imported Sangar already, so that a hundred cost little.
"""

import argparse
import os
import resource
import shutil
import sqlite3
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from random import Random

from sangar.core.saves import read_save

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests import postgres
from tests.club import DROPPED, Browser, Moment, Table, script
from tests.serving import ForkedServer

GAMES = 4
SMALL_DISK = 256 * 2**20


def play_until_dropped(table: Table, progress: threading.Semaphore) -> None:
    try:
        with suppress(*DROPPED):
            while not table.over:
                table.send().expect(200)
                table.acknowledged += 1
                progress.release()
    finally:
        progress.release(100)  # so that nobody waits for a table that has stopped


def kills(server: ForkedServer, moments: list[Moment], count: int) -> str:
    from sangar.web.table import kinds, store

    match = store.open_save(read_save(moments[0].save, "the script"))
    kinds.kind_of(match).table(match, moments[0].side, 0)  # fills the caches that each server inherits
    chance, browser, tables, finished, unanswered = Random(0), Browser(server.port), [], [], 0
    for number in range(1, count + 1):
        if number % 10 == 0:
            server.kill()
            server.start(wait=False)
            time.sleep(chance.uniform(0, 0.1))
            server.kill()
        else:
            finished += [table for table in tables if table.over]
            tables = [table for table in tables if not table.over]
            while len(tables) < GAMES:
                tables.append(Table(browser.new_tab(), moments[chance.randrange(len(moments) // 2) :]))
            with ThreadPoolExecutor(GAMES) as pool:
                progress = threading.Semaphore(0)
                plays = [pool.submit(play_until_dropped, table, progress) for table in tables]
                for _ in range(chance.randint(1, 10)):
                    progress.acquire()
                time.sleep(chance.uniform(0, 0.05))
                server.kill()
            for each in plays:
                each.result()
        server.start()
        for table in tables:
            table.browser = browser.new_tab()
            stored = table.stored()
            assert stored in (table.acknowledged, table.acknowledged + 1), (number, table.acknowledged, stored)
            unanswered += stored - table.acknowledged
            table.acknowledged = stored
    assert "Traceback" not in server.output(), server.output()
    commands = sum(table.acknowledged for table in finished + tables) - unanswered
    return f"{count} kills: all {commands:,} acknowledged commands survived, and {unanswered} more were stored whole"


@contextmanager
def filling(server: ForkedServer, really: bool) -> Iterator[None]:
    """With room for a few more commands."""
    if not really:
        size = (server.home / "sangar.sqlite3-wal").stat().st_size + 100_000
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
        yield
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        return
    with tempfile.TemporaryFile(dir=server.home) as ballast:
        os.posix_fallocate(ballast.fileno(), 0, shutil.disk_usage(server.home).free - 100_000)
        yield
        ballast.truncate(0)  # a server that was forked meanwhile holds it open


def full_disk(server: ForkedServer, moments: list[Moment], really: bool) -> str:
    server.kill()
    with closing(sqlite3.connect(server.home / "sangar.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    server.start()  # with an empty log, which so must grow
    table = Table(Browser(server.port), moments)
    with filling(server, really):
        while (answer := table.send()).status == 200:
            table.acknowledged += 1
        message, before = answer.expect(507).json()["error"], table.acknowledged
        if really:
            server.kill()
            server.start()
            table.browser = table.browser.new_tab()
        table.send().expect(507)
        table.browser.get(f"{table.url}/sides/{moments[0].side}").expect(200)
        assert table.stored() == before
    table.send().expect(200)
    table.acknowledged += 1
    server.kill()
    server.start()
    table.browser = table.browser.new_tab()
    assert table.stored() == before + 1
    assert "Traceback" not in server.output(), server.output()
    return f"A full disk after {before} commands: none lost, and play went on once there was room. It said: {message}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--postgres", action="store_true", help="start a PostgreSQL, whose disk is not filled")
    parser.add_argument("--disk", type=Path, help="a small file system to fill; or else the size of files is limited")
    options = parser.parse_args()
    if options.disk and shutil.disk_usage(options.disk).total > SMALL_DISK:
        parser.error(f"--disk will be filled, so it must be a file system of at most {SMALL_DISK // 2**20} MB")
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=options.disk)))
        url = postgres.new_database(stack.enter_context(postgres.running())) if options.postgres else ""
        server = stack.enter_context(ForkedServer(home, DATABASE_URL=url))
        moments = script("crashes", 100)
        print(kills(server, moments, options.kills), flush=True)
        if not options.postgres:
            print(full_disk(server, moments, really=bool(options.disk)))


if __name__ == "__main__":
    main()

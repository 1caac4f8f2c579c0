"""Work that a server has asked for, as files that any of its workers and the runner can see.

One runner serves a data folder, so that simulations never take more than their share of the computer.
"""

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sangar.core.errors import InputError
from sangar.core.home import home
from sangar.core.pools import MOST_JOBS, cores
from sangar.simulation.order import Fixture
from sangar.simulation.runs import Run, folder, holding, modified

MOST_GAMES = 1000
_RUN = "run"
_CLAIM_SECONDS = 60
_starting = threading.Lock()
_started: subprocess.Popen[bytes] | None = None


class Errand(NamedTuple):
    """A run to be played, or one of its games to be replayed."""

    run: Run
    fixture: Fixture | None = None

    def file(self, suffix: str) -> Path:
        fixture = self.fixture
        name = _RUN if fixture is None else f"{fixture.number}-{self.run.order.variants.index(fixture.balance)}"
        return self.run.folder / f"{name}.{suffix}"

    @property
    def wanted(self) -> bool:
        return self.file("wanted").exists()

    @property
    def problem(self) -> str:
        """Why the runner gave it up."""
        try:
            return self.file("problem").read_text("utf-8")
        except OSError:
            return ""

    @property
    def under_way(self) -> bool:
        try:
            return (folder() / "under-way").read_text("utf-8") == self.run.id
        except OSError:
            return False

    def ask(self) -> None:
        """An owner has one run and one replay in hand at most. A run stops his other, and a replay must ask again."""
        if not jobs():
            raise InputError("simulations are switched off on this server; `sangar simulate` runs them at home")
        own = [each for each in errands() if each.run.order.owner == self.run.order.owner]
        if self.fixture and any(each.fixture for each in own):
            wake()
            return
        for other in own:
            if not (self.fixture or other.fixture) and other.run.id != self.run.id:
                other.drop()
        for unclaimed in self.run.folder.glob("*.sangar"):
            if modified(unclaimed) < time.time() - _CLAIM_SECONDS:
                unclaimed.unlink(missing_ok=True)
        self.file("problem").unlink(missing_ok=True)
        if not self.wanted:
            self.file("wanted").touch()
        wake()

    def drop(self, problem: str = "") -> None:
        if problem:
            with suppress(OSError):
                self.file("problem").write_text(problem, "utf-8", errors="replace")
        self.file("wanted").unlink(missing_ok=True)

    def go_last(self) -> None:
        with suppress(OSError):
            os.utime(self.file("wanted"))


def errands() -> list[Errand]:
    """Replays first, since somebody is watching for them, and then whatever has waited longest."""
    found = []
    for path in sorted(folder().glob("*/*.wanted"), key=lambda path: (path.stem == _RUN, modified(path))):
        with suppress(InputError, ValueError, IndexError):
            run, (number, _, variant) = Run(path.parent.name), path.stem.partition("-")
            variants = run.order.variants
            found.append(Errand(run, None if number == _RUN else Fixture(int(number), variants[int(variant)])))
    return found


def jobs() -> int:
    """How many games the runner plays at once. One core is left to the server."""
    if not (given := os.environ.get("SANGAR_SIMULATION_JOBS", "").strip()):
        return max(1, cores() - 1)
    if not given.isdecimal() or len(given) > 2 or int(given) > MOST_JOBS:
        raise InputError(f"SANGAR_SIMULATION_JOBS should be a number from 0 to {MOST_JOBS}, not {given[:20]!r}")
    return int(given)


def wake() -> None:
    """Start the runner unless it is there. Whoever waits for an errand calls this, so a killed runner is replaced."""
    global _started
    with _starting:
        if not jobs() or (_started and _started.poll() is None):
            return
        with holding(folder() / "runner.lock") as absent:
            if not absent:
                return
        _started = subprocess.Popen(
            [sys.executable, "-P", "-m", "sangar.simulation.runner", str(os.getpid())],
            stdin=subprocess.DEVNULL,
            env=os.environ | {"SANGAR_HOME": str(home())},
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )

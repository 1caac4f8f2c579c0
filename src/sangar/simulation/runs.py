"""Runs on disk: a folder for each, with its order and a line for every game that has been played."""

import json
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Self

from django.core.files import locks

from sangar.core import codec
from sangar.core.atomic import write_atomically
from sangar.core.errors import InputError
from sangar.core.home import home
from sangar.simulation.basis import digest
from sangar.simulation.order import Fixture, Order, Played

MOST_KEPT = 30
"""For each owner."""
_ID = re.compile(r"[0-9a-f]{16}")


def folder() -> Path:
    return home() / "simulations"


@contextmanager
def holding(path: Path) -> Iterator[bool]:
    """Whether this process has got the lock, which the system frees however the process ends."""
    with path.open("ab") as file:
        yield bool(locks.lock(file, locks.LOCK_EX | locks.LOCK_NB))


class Run:
    def __init__(self, id: str) -> None:
        self.id = id
        self.folder = folder() / id
        self._games = self.folder / "games.jsonl"

    @classmethod
    def of(cls, order: Order) -> Self:
        """The same order is always the same run, and a changed one never is. Raises `OSError`."""
        run = cls(digest(order.basis, order.games, order.variants, order.owner))
        write_atomically(run.folder / "order.json", json.dumps(codec.dump(order) | {"version": order.version}).encode())
        for old in runs_of(order.owner)[MOST_KEPT:]:
            old.delete()
        return run

    @classmethod
    def named(cls, id: str) -> Self:
        if not _ID.fullmatch(id := id.strip().lower()) or not (folder() / id).is_dir():
            raise InputError(f"there is no run {id[:40]!r}; the last {MOST_KEPT} are kept")
        return cls(id)

    @cached_property
    def order(self) -> Order:
        path = self.folder / "order.json"
        try:
            order = codec.load(Order, json.loads(path.read_bytes()))
        except (OSError, ValueError, RecursionError, InputError):
            raise InputError("this run is damaged", str(path)) from None
        if order.version > 1:
            raise InputError("this run was made by a later Sangar: please upgrade", str(path))
        if not len(order.sides) == len(order.players) == 2 or not order.balances.keys() <= order.sides.keys():
            raise InputError("this run is damaged", str(path))
        return order

    @property
    def asked(self) -> float:
        """When it was last started."""
        return modified(self.folder / "order.json")

    def games(self) -> Iterator[Played]:
        """Each once. A line that is torn or damaged is passed over, so its game is played again."""
        order, seen = self.order, set[Fixture]()
        with suppress(FileNotFoundError), self._games.open("rb") as lines:
            for line in lines:
                with suppress(ValueError, RecursionError, InputError):
                    played = codec.load(Played, json.loads(line))
                    sound = played.winner is None or played.winner in order.sides.keys() == played.tolls.keys()
                    if sound and order.includes(played.fixture) and played.fixture not in seen:
                        seen.add(played.fixture)
                        yield played

    def rough_count(self) -> int:
        """Of the games played, without reading them."""
        try:
            return min(self.order.size, self._games.read_bytes().count(b"\n"))
        except FileNotFoundError:
            return 0

    def game(self, fixture: Fixture) -> Played:
        if played := next((each for each in self.games() if each.fixture == fixture), None):
            return played
        which = f" with the {fixture.balance[:40]} balance" if fixture.balance else ""
        raise InputError(f"this run has not played a game {fixture.number}{which}")

    def add(self, played: Played) -> None:
        """The line break comes first, so that what follows a torn line is whole."""
        with self._games.open("ab") as lines:
            lines.write(b"\n" + json.dumps(codec.dump(played), separators=(",", ":")).encode())

    def forget_games(self) -> None:
        self._games.unlink(missing_ok=True)

    def delete(self) -> None:
        """Unless it is being played."""
        with suppress(OSError):
            with holding(self.folder / "lock") as free:
                pass
            if free:
                shutil.rmtree(self.folder)


def modified(path: Path) -> float:
    """0 if there is no such file."""
    try:
        return path.stat().st_mtime
    except OSError:
        return 0


def runs_of(owner: str) -> list[Run]:
    """The latest first."""
    found = []
    for path in folder().glob("*/order.json"):
        with suppress(InputError):
            if (run := Run(path.parent.name)).order.owner == owner:
                found.append(run)
    return sorted(found, key=lambda run: -run.asked)

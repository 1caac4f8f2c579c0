"""The statuses that modules give in play. A module's folder lists its own in `statuses.csv`."""

import csv
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from sangar.core.errors import InputError


class ModuleStatus(NamedTuple):
    word: str
    private: bool
    """The enemy does not see it, even on a Known unit."""
    infantry_only: bool
    needs: frozenset[str]
    excludes: frozenset[str]
    otherwise: str
    """What is said of a unit that lacks a status that it needs, or has one that it excludes."""

    def check(self, words: Collection[str]) -> None:
        if self.word in words and not (self.needs.issubset(words) and self.excludes.isdisjoint(words)):
            raise InputError(self.otherwise)


MODULE_STATUSES = tuple(
    ModuleStatus(
        row["word"],
        bool(row["private"]),
        bool(row["infantry_only"]),
        frozenset(row["needs"].split()),
        frozenset(row["excludes"].split()),
        row["otherwise"],
    )
    for file in sorted(Path(__file__).parent.glob("modules/*/statuses.csv"))
    for row in csv.DictReader(file.read_text(encoding="utf-8").splitlines())
)

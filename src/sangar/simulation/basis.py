"""Making an order, with a hash of all that decides how its games go."""

import hashlib
import json
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from sangar.simulation.order import Order
from sangar.simulation.subject import Subject

_PACKAGE = Path(__file__).parents[1]
_NO_PART_IN_PLAY = {"web", "cli", "campaign", "referee", "importing", "scenarios"}
"""A scenario counts by its own text, so that editing one leaves the runs of the others whole."""


def digest(*facts: object) -> str:
    return hashlib.blake2b(json.dumps(facts).encode(), digest_size=8).hexdigest()


@cache
def program() -> str:
    """By its files, since a version number does not change with every edit."""
    files = {
        path.relative_to(_PACKAGE).parts: path for kind in ("py", "csv", "yaml") for path in _PACKAGE.rglob(f"*.{kind}")
    }
    whole = hashlib.blake2b(repr(sys.version_info[:2]).encode())
    for parts, path in sorted(files.items()):
        if _NO_PART_IN_PLAY.isdisjoint(parts) and not parts[-1].startswith("."):
            whole.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return whole.hexdigest()


def basis(subject: Subject, players: Sequence[str], seed: str) -> str:
    return digest(program(), subject.text, subject.surroundings(), players, seed)


def order_for(
    subject: Subject, players: Sequence[str] | None, seed: str, games: int, balances: bool, owner: str = ""
) -> Order:
    seated = subject.seat(players)
    tried = subject.balances if balances else {}
    return Order(
        subject.game,
        subject.title,
        subject.text,
        subject.sides,
        seated,
        seed,
        games,
        tried,
        basis(subject, seated, seed),
        owner,
    )

"""What happened, as recorded facts."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from sangar.core.explain import Figure
from sangar.core.hexes import Location

Fact = str | int | float | bool | None


@dataclass(slots=True)
class Event:
    """One line of the log."""

    kind: str
    text: str
    side: str | None = None
    """Whose doing it is."""
    only: str | None = None
    """The one side that may read it, if it is not public."""
    place: Location | None = None
    origins: tuple[Location, ...] = ()
    """Where a move or a shot came from."""
    dice: tuple[int, ...] = ()
    outcome: str = ""
    rule: str = ""
    figures: tuple[Figure, ...] = ()
    facts: dict[str, Fact] = field(default_factory=dict)
    """The ruling, for programs."""
    veiled: bool = False
    """It is the enemy's version of a deed, which tells only what both sides know."""


def readable(events: Iterable[Event], side: str | None) -> list[Event]:
    """The events that a side may read, or with None the public ones."""
    return [event for event in events if event.only in (None, side) or (side is None and event.veiled)]

"""A pending step of play. State holds a stack of them, and the top one says who decides."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from sangar.core.copying import cloned
from sangar.core.hexes import Location
from sangar.core.procedure import Command, Procedure
from sangar.tactical.units import Unit

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

Consequences = Procedure[None] | None
"""What a rule returns: a generator if it may need dice or a choice, and otherwise nothing."""


class Route(NamedTuple):
    """A way to a Location, as the commands that take it."""

    to: Location
    cost: float
    commands: tuple[Command, ...]
    note: str = ""
    interdictions: int = 0


@dataclass(slots=True)
class Step:
    """Fields hold only immutable values, so that a shallow copy is a whole one."""

    tag: ClassVar[str]
    done: ClassVar[str] = "Done"
    """What `Done` is called here."""
    side: str

    def copy(self) -> Self:
        return cloned(self)

    def prompt(self, game: TacticalGame) -> str:
        """One line that tells `side` what to do now."""
        raise NotImplementedError

    def actors(self, game: TacticalGame) -> list[Unit]:
        """The units that may have something to do."""
        return []

    def incidental(self) -> bool:
        """As both sides know, it is only there for commands to which a module `invites`. Otherwise it is passed."""
        return False

    def resume(self, game: TacticalGame) -> Consequences:
        """Runs whenever this step is on top and the game is about to rest. It may pop itself or push others."""
        return None

    def check_finish(self, game: TacticalGame) -> None:
        """Raise `Refusal` if something must be done first."""

    def warnings(self, game: TacticalGame) -> list[str]:
        """What finishing now would cost."""
        return []

    def finish(self, game: TacticalGame) -> Consequences:
        """Runs after the step has left the stack by `Done`."""
        return None

    def bypassing(self) -> tuple[str, ...]:
        """The units that are only skirting their Location."""
        return ()

    def moving_at_once(self) -> tuple[str, ...]:
        """The units that all take their next step in the same instant (D14.3)."""
        return ()

    def adopt(self, parent: Unit, child: Unit) -> None:
        """A unit has split, and the new half takes part in whatever the old one was doing."""

    def veil(self, side: str | None, mask: Callable[[str], str]) -> None:
        """Turn this copy into what `side` knows. `mask` gives the id under which it knows a unit."""

"""What every command of this game provides."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from sangar.core.explain import Area, Preview
from sangar.core.procedure import Command, Procedure
from sangar.gazala.grid import HEXES
from sangar.gazala.state import Segment, Unit

if TYPE_CHECKING:
    from sangar.gazala.game import GazalaGame


class Action(Command):
    """`general`, `candidates`, `check` and `preview` read only what the side knows."""

    __slots__ = ()
    segments: ClassVar[tuple[Segment, ...]] = tuple(Segment)

    @classmethod
    def general(cls, game: GazalaGame, side: str) -> Iterable[Action]:
        """The commands of this kind that may be legal, and need no units to be chosen."""
        return ()

    @classmethod
    def candidates(cls, game: GazalaGame, side: str, units: Sequence[Unit]) -> Iterable[Action]:
        """Those for these units together."""
        return ()

    @classmethod
    def possible(cls, game: GazalaGame, side: str) -> bool:
        """Whether a side has any command of this kind."""
        return any(game.allows(side, command) for command in cls.general(game, side))

    def check(self, game: GazalaGame, side: str) -> Any:
        """Raise `Refusal`, or return the plan that `preview` and `run` share."""
        raise NotImplementedError

    def preview(self, game: GazalaGame, plan: Any) -> Preview:
        raise NotImplementedError

    def run(self, game: GazalaGame, side: str, plan: Any) -> Procedure[None] | None:
        raise NotImplementedError


def area(kind: str, hexes: Iterable[int]) -> Area:
    return Area(kind, tuple(HEXES[hex] for hex in hexes))


def listed(units: Sequence[Unit]) -> list[str]:
    """Their names, cut short if they are many."""
    names = [unit.name for unit in units[:3]]
    return names if len(units) <= 3 else [names[0], f"{names[1]} and {len(units) - 2} more"]


def named(units: Sequence[Unit]) -> str:
    return ", ".join(listed(units))

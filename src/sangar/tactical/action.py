"""The commands of the tactical game. Each kind says where it is offered, checks itself, and runs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

from sangar.core.explain import Preview
from sangar.core.hexes import Location
from sangar.core.procedure import Command
from sangar.tactical.step import Consequences, Route, Step
from sangar.tactical.units import ON_FOOT, Role, Unit

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame


class Manner(NamedTuple):
    """A way of moving that the table offers as a button."""

    mode: str
    label: str
    hint: str


class Aimed(NamedTuple):
    """The table offers commands of one `heading` as a single button, and then asks for the place."""

    heading: str
    at: Location


class Action(Command):
    """`candidates`, `check` and `preview` read only what the side knows, and change nothing. `run` uses the truth."""

    __slots__ = ()
    steps: ClassVar[tuple[type[Step], ...]]
    """Where it may be used."""
    offered: ClassVar[bool] = True
    """It has `candidates`."""
    routed: ClassVar[bool] = False
    """Its `routes` show all of it on the map, so it needs no button."""
    for_hidden: ClassVar[bool] = False
    """It is offered to units that are still hidden, and to no others."""
    needs: ClassVar[Literal["", "weapons", "prisoners"]] = ""
    """It has no `candidates` unless one of the units holds some, so it is not asked."""
    roles: ClassVar[frozenset[Role]] = ON_FOOT
    """It is offered only to units that are all among these. Its `check` passes them to `game.own`."""
    picks_its_unit: ClassVar[bool] = False
    """Its `candidates` for a stack are for the best of the units, so the table need not list each one's."""

    @classmethod
    def candidates(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> Iterable[Action]:
        """Commands of this kind that may be legal for exactly these units."""
        return ()

    @classmethod
    def general(cls, game: TacticalGame, side: str) -> Iterable[Action]:
        """Commands of this kind that may be legal and need no unit, such as laying wire in the set-up."""
        return ()

    @classmethod
    def routes(cls, game: TacticalGame, side: str, units: Sequence[Unit], mode: str) -> list[Route]:
        """Where commands of this kind can take these units from here."""
        return []

    @classmethod
    def manners(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> list[Manner]:
        """The modes of its own in which it has `routes` for these units."""
        return []

    def aimed(self) -> Aimed | None:
        return None

    def check(self, game: TacticalGame, side: str) -> Any:
        """Raise `Refusal`, or return a plan for `preview` and `run`."""
        raise NotImplementedError

    def preview(self, game: TacticalGame, plan: Any) -> Preview:
        raise NotImplementedError

    def run(self, game: TacticalGame, side: str, plan: Any) -> Consequences:
        raise NotImplementedError


@dataclass(frozen=True, slots=True)
class Done(Action):
    """Finish the current step: end a phase or a move, or hold fire."""

    tag = "done"
    steps = (Step,)
    offered = False

    def check(self, game: TacticalGame, side: str) -> Step:
        step = game.state.steps[-1]
        step.check_finish(game)
        return step

    def preview(self, game: TacticalGame, plan: Step) -> Preview:
        return Preview(plan.done, notes=tuple(plan.warnings(game)))

    def run(self, game: TacticalGame, side: str, plan: Step) -> Consequences:
        game.state.steps.pop()
        return plan.finish(game)


DONE = Done()

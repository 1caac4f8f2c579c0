"""What a computer player may touch of a tactical game."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar, cast

from sangar.boards.map import Map
from sangar.core.explain import total
from sangar.core.player import Seat
from sangar.core.procedure import Command
from sangar.tactical.action import Action, Manner
from sangar.tactical.game import TacticalGame
from sangar.tactical.ground import Entry, Ground
from sangar.tactical.hooks.brief import Brief
from sangar.tactical.hooks.movement import Crossing
from sangar.tactical.infantry.allowance import allowance_at
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.module import Module
from sangar.tactical.scenario import Scenario
from sangar.tactical.step import Route
from sangar.tactical.units import Unit
from sangar.tactical.view import Guesses, View

ActionT = TypeVar("ActionT", bound=Action)
ModuleT = TypeVar("ModuleT", bound=Module)


class TacticalSeat(Seat[TacticalGame]):
    @property
    def scenario(self) -> Scenario:
        return self._game.fitted_scenario

    @property
    def map(self) -> Map:
        return self._game.map

    @property
    def ground(self) -> Ground:
        return self._game.ground

    @property
    def free_los(self) -> bool:
        return self._game.options.free_los

    def module(self, kind: type[ModuleT]) -> ModuleT | None:
        """That rule, if it is in force."""
        return self._game.module(kind)

    def view(self) -> View:
        return self._game.view(self.side)

    def brief(self, view: View) -> Brief | None:
        briefs = (module.brief(self._game, view.state, self.side) for module in self._game.hooked[Module.brief])
        return next(filter(None, briefs), None)

    def routes(self, actors: Sequence[str], mode: str = "normal") -> list[Route]:
        return self._game.routes(self.side, actors, mode)

    def manners(self, actors: Sequence[str]) -> list[Manner]:
        return self._game.manners(self.side, actors)

    def plan(self, command: Command) -> Any:
        return self._game.plan(self.side, command)

    def priced(self, crossing: Crossing, entry: Entry) -> Entry:
        """What a step would cost this side's units, with all that it knows of. Raises `Refusal`."""
        return self._game.priced(crossing, entry)

    def allowance(self, units: Sequence[Unit], pace: Pace, double_time: int, road: bool) -> float:
        """The MF of one of this side's stacks."""
        return total(allowance_at(self._game, units, pace, double_time, road))

    def imagine(self, guesses: Guesses, seed: str, view: View | None = None) -> TacticalGame:
        """A `view` that is at hand saves making another."""
        return self._game.imagine(view or self.view(), guesses, seed)

    def candidates(self, kind: type[ActionT], actors: Sequence[str]) -> Iterable[ActionT]:
        """Commands of one kind that may be legal for these units. Unlike offers, they have not been checked."""
        units = self._game.own(self.side, actors, roles=kind.roles)
        return cast(Iterable[ActionT], kind.candidates(self._game, self.side, units))

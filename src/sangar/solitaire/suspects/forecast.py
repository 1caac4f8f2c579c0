"""Which S? a move would make check, for the player to see before he makes it. It rests on public facts alone."""

from collections.abc import Iterator, Sequence
from copy import copy

from sangar.core.explain import Refusal
from sangar.core.hexes import Location
from sangar.solitaire.mission import mission_of
from sangar.solitaire.state import suspects
from sangar.solitaire.suspects.activation import stacks
from sangar.solitaire.suspects.triggers import provoking, trigger_of
from sangar.tactical.game import TacticalGame
from sangar.tactical.infantry.move import Move
from sangar.tactical.infantry.movement import pace_of
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.infantry.strides import Leg, stride
from sangar.tactical.step import Route
from sangar.tactical.units import Unit


class Forecast:
    """For the routes of one selection, which have most of their steps in common."""

    def __init__(self, game: TacticalGame, units: Sequence[Unit]) -> None:
        self._game, self._mission, self._units = game, mission_of(game.scenario), units
        self._stacks = stacks(suspects(game.state))
        self._woken: dict[tuple[Location, Pace | None], list[Unit]] = {}

    def woken_by(self, route: Route) -> list[Unit]:
        """If the units get to its end. Long-range activation is left out, being a matter of luck."""
        found = {suspect.id: suspect for step in self._steps(route) for suspect in self._woken_at(*step)}
        return list(found.values())

    def _steps(self, route: Route) -> Iterator[tuple[Location, Pace | None]]:
        pace = None
        for command in route.commands:
            if isinstance(command, Move):
                leg = Leg(command.to, command.mode, command.bypass, command.off_road)
                try:
                    pace = stride(self._game, self._units, pace or pace_of(self._game, self._units), leg).pace
                except Refusal:  # a Dash or a charge goes by rules of its own
                    pace = Pace(command.to)
                yield command.to, pace
            elif to := getattr(command, "to", None):
                yield to, None

    def _woken_at(self, place: Location, pace: Pace | None) -> list[Unit]:
        if (place, pace) not in self._woken:
            arrived = [copy(unit) for unit in self._units]
            for unit in arrived:
                unit.location, unit.crest, unit.dug_in = place, None, False
            seen = provoking(arrived)[:1]
            self._woken[place, pace] = [
                suspect
                for stack in self._stacks
                if trigger_of(self._game, self._mission, stack[0], seen, pace)
                for suspect in stack
            ]
        return self._woken[place, pace]

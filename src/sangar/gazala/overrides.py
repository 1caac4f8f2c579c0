"""The player has the last word: commands that go outside the rules, so that no ruling can strand a game."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from sangar.core.explain import Preview, Refusal
from sangar.gazala.action import Action
from sangar.gazala.forces import SIDE_NAMES, SIDES
from sangar.gazala.grid import OFF_MAP
from sangar.gazala.presence import shift
from sangar.gazala.state import Unit, Weather

if TYPE_CHECKING:
    from sangar.gazala.game import GazalaGame

_MOST_COMMAND_POINTS = 99


class Override(Action):
    __slots__ = ()
    override = True
    any_time = True
    minor = True

    def preview(self, game: GazalaGame, plan: object) -> Preview:
        return Preview("Override the rules", notes=("The log will show it.",))


def _known(game: GazalaGame, side: str, id: str) -> Unit:
    unit = game.state.units.get(id)
    if unit is None or not (unit.side == side or (unit.seen and unit.hex)):
        raise Refusal("There is no such counter.")
    return unit


def _public_name(unit: Unit) -> str:
    return unit.name if unit.seen else "a unit"


@dataclass(frozen=True, slots=True)
class MoveCounter(Override):
    """Put a unit in any land hex. One that was destroyed comes back with 1 SP."""

    tag = "move-counter"
    unit: str
    to: int

    def check(self, game: GazalaGame, side: str) -> Unit:
        game.check_hex(self.to)
        return _known(game, side, self.unit)

    def run(self, game: GazalaGame, side: str, plan: Unit) -> None:
        game.note_override(side, f"put {_public_name(plan)} in {game.battlefield.name(self.to)}")
        plan.sp, plan.due, plan.surrendered = plan.sp or 1, 0, False
        shift(game, [plan], self.to)


@dataclass(frozen=True, slots=True)
class SetStrength(Override):
    """At 0 the unit is taken off the map, and counts as no loss."""

    tag = "set-strength"
    unit: str
    sp: int

    def check(self, game: GazalaGame, side: str) -> Unit:
        unit = _known(game, side, self.unit)
        if not unit.hex:
            raise Refusal(f"Put {unit.name} on the map first.")
        if not 0 <= self.sp <= unit.counter.full:
            raise Refusal(f"{unit.name} has from 0 to {unit.counter.full} SP.")
        return unit

    def run(self, game: GazalaGame, side: str, plan: Unit) -> None:
        game.note_override(side, f"set {_public_name(plan)} to {self.sp} SP")
        plan.sp = self.sp
        if not plan.sp:
            shift(game, [plan], OFF_MAP)


@dataclass(frozen=True, slots=True)
class Refresh(Override):
    """A unit is in supply, and has done nothing in this phase but be activated."""

    tag = "refresh"
    unit: str

    def check(self, game: GazalaGame, side: str) -> Unit:
        return _known(game, side, self.unit)

    def run(self, game: GazalaGame, side: str, plan: Unit) -> None:
        game.note_override(side, f"refreshed {_public_name(plan)}")
        active, ordered = plan.active, plan.ordered
        plan.end_segment()
        plan.end_phase()
        plan.active, plan.ordered, plan.unsupplied, plan.isolated, plan.barraged_today = (
            active,
            ordered,
            0,
            False,
            False,
        )


@dataclass(frozen=True, slots=True)
class SetGap(Override):
    tag = "set-gap"
    hex: int
    toward: int
    open: bool = True

    def check(self, game: GazalaGame, side: str) -> None:
        hexside = (self.hex, self.toward)
        if hexside not in game.ground.laid or hexside in game.battlefield.gaps:
            raise Refusal("There is no minefield between those hexes whose gap could change.")

    def run(self, game: GazalaGame, side: str, plan: None) -> None:
        game.note_override(
            side, f"{'opened' if self.open else 'closed'} the gap between {self.hex:04} and {self.toward:04}"
        )
        others = tuple(gap for gap in game.state.gaps if set(gap) != {self.hex, self.toward})
        game.state.gaps = (*others, (self.hex, self.toward)) if self.open else others
        game.follow_ground()


@dataclass(frozen=True, slots=True)
class SetWeather(Override):
    tag = "set-weather"
    weather: Weather

    def check(self, game: GazalaGame, side: str) -> None:
        return None

    def run(self, game: GazalaGame, side: str, plan: None) -> None:
        game.note_override(side, f"made the weather {self.weather}")
        game.state.weather = self.weather


@dataclass(frozen=True, slots=True)
class SetCommandPoints(Override):
    tag = "set-command-points"
    side: str
    points: int

    def check(self, game: GazalaGame, side: str) -> None:
        if self.side not in SIDES or not 0 <= self.points <= _MOST_COMMAND_POINTS:
            raise Refusal(f"The Axis and the Empire can each have from 0 to {_MOST_COMMAND_POINTS} command points.")

    def run(self, game: GazalaGame, side: str, plan: None) -> None:
        game.note_override(side, f"gave the {SIDE_NAMES[self.side]} {self.points} command points")
        game.state.accounts[self.side].command_points = self.points


OVERRIDES = (MoveCounter, SetStrength, Refresh, SetGap, SetWeather, SetCommandPoints)

"""Everything about a game that changes, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from operator import attrgetter
from string import ascii_uppercase
from typing import Annotated, Any, NamedTuple, Protocol, Self, TypeVar

from pydantic import GetPydanticSchema

from sangar.boards.layout import MapSpec
from sangar.core.copying import cloned
from sangar.core.hexes import Hex, Location
from sangar.tactical.air import STILL, Air
from sangar.tactical.catalog import UnitType
from sangar.tactical.hardware import WeaponType
from sangar.tactical.markers import Markers
from sangar.tactical.step import Step
from sangar.tactical.units import Fired, Unit, Weapon
from sangar.tactical.volleys import Volley

StepT = TypeVar("StepT", bound=Step)
_ID = attrgetter("id")
_SAVED_APART = GetPydanticSchema(lambda _, handler: handler(Any))


class Phase(StrEnum):
    SET_UP = "set-up"
    RALLY = "rally"
    PREP_FIRE = "prep-fire"
    MOVEMENT = "movement"
    DEFENSIVE_FIRE = "defensive-fire"
    ADVANCING_FIRE = "advancing-fire"
    ROUT = "rout"
    ADVANCE = "advance"
    CLOSE_COMBAT = "close-combat"

    @property
    def heading(self) -> str:
        return "Set-up" if self is Phase.SET_UP else f"{self.replace('-', ' ').title()} Phase"


FIRE_MARKERS = {
    Phase.PREP_FIRE: Fired.PREP,
    Phase.MOVEMENT: Fired.FIRST,
    Phase.DEFENSIVE_FIRE: Fired.FINAL,
    Phase.ADVANCING_FIRE: Fired.ADVANCING,
}


class Slice(Protocol):
    """A module's own state."""

    def copy(self) -> Self: ...

    def veil(self, side: str | None) -> None:
        """Turn this copy into what `side` knows."""


class Loss(NamedTuple):
    strength: str
    points: int
    captured: bool = False


class Departure(NamedTuple):
    """A unit that has left the map, and scored."""

    hex: Hex
    words: tuple[str, ...]
    """The kinds, names and statuses that it answered to."""
    points: int
    squads: float
    prisoners: int = 0
    """The points of those that it took along."""


class Dropped(NamedTuple):
    location: Location
    weapon: Weapon


class Residual(NamedTuple):
    location: Location
    firepower: int


class Result(NamedTuple):
    winner: str
    reason: str


@dataclass(slots=True)
class SideState:
    elr: int
    san: int
    sniper: Hex | None = None
    sniper_pinned: bool = False
    units_made: int = 0
    weapons_made: int = 0
    losses: tuple[Loss, ...] = ()
    exit_points: int = 0
    departures: tuple[Departure, ...] = ()
    believed_control: tuple[str | None, ...] = ()
    """`State.control` as far as this side can tell, since a "?" may or may not have taken something."""


@dataclass(slots=True)
class State:
    map: MapSpec
    """The scenario's, with the terrain that has changed since."""
    boards: dict[str, str]
    """Each board's content hash when the game began."""
    sides: dict[str, SideState]
    attacker: str
    turn: int = 1
    phase: Phase = Phase.SET_UP
    units: dict[str, Unit] = field(default_factory=dict)
    dropped: list[Dropped] = field(default_factory=list)
    residuals: tuple[Residual, ...] = ()
    volleys: tuple[Volley, ...] = ()
    markers: Markers = ()
    air: Air = STILL
    control: tuple[str | None, ...] = ()
    """Who holds each of the scenario's objectives."""
    arrivals: int = 0
    snipers_due: tuple[str, ...] = ()
    """The sides whose SAN has been rolled during the command in flight."""
    result: Result | None = None
    steps: Annotated[list[Step], _SAVED_APART] = field(default_factory=list)
    slices: Annotated[dict[str, Slice], _SAVED_APART] = field(default_factory=dict)
    stacks: Annotated[dict[Location, list[Unit]], _SAVED_APART] = field(default_factory=dict, compare=False)
    """Derived: the units in each occupied Location, in the order of their ids."""
    hostile: Annotated[dict[str, set[Location]], _SAVED_APART] = field(default_factory=dict, compare=False)
    """Derived: for each side, the Locations that hold an enemy, Known or not."""

    def copy(self, indexed: bool = True) -> "State":
        """One that is not `indexed` is for a caller who will change its units, and then `index` it."""
        twin = cloned(self)
        twin.sides = {side: cloned(state) for side, state in self.sides.items()}
        twin.units = {id: unit.copy() for id, unit in self.units.items()}
        twin.dropped = [Dropped(location, weapon.copy()) for location, weapon in self.dropped]
        twin.steps = [step.copy() for step in self.steps]
        twin.slices = {name: part.copy() for name, part in self.slices.items()}
        twin.stacks, twin.hostile = {}, {}
        if indexed:
            twin.index()
        return twin

    def index(self) -> None:
        self.stacks, self.hostile = {}, {side: set() for side in self.sides}
        for _, unit in sorted(self.units.items()):
            if unit.location:
                self.stacks.setdefault(unit.location, []).append(unit)
        for side, places in self.hostile.items():
            places.update([unit.location for unit in self.units.values() if unit.side != side and unit.location])

    def enemy(self, side: str) -> str:
        first, second = self.sides
        return second if side == first else first

    @property
    def defender(self) -> str:
        return self.enemy(self.attacker)

    def step(self, kind: type[StepT]) -> StepT | None:
        """The topmost pending step of a kind."""
        for step in reversed(self.steps):
            if isinstance(step, kind):
                return step
        return None

    def on_map(self, side: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side == side and unit.location]

    def around(self, centre: Hex, reach: float, side: str) -> list[Unit]:
        """Those of `on_map` that are no more columns or rows away, among which are all within that range."""
        first, last, top, bottom = centre[0] - reach, centre[0] + reach, centre[1] - reach, centre[1] + reach
        return [
            unit
            for unit in self.units.values()
            if unit.side == side and (at := unit.location)
            if first <= (hex := at[0])[0] <= last and top <= hex[1] <= bottom
        ]

    def at(self, location: Location | None) -> Sequence[Unit]:
        return self.stacks.get(location, ()) if location else ()

    def friends_at(self, location: Location | None, side: str) -> list[Unit]:
        return (
            [unit for unit in stack if unit.side == side] if location and (stack := self.stacks.get(location)) else []
        )

    def enemies_at(self, location: Location | None, side: str) -> list[Unit]:
        return (
            [unit for unit in stack if unit.side != side] if location and (stack := self.stacks.get(location)) else []
        )

    def known_enemies_at(self, location: Location | None, side: str) -> list[Unit]:
        if location not in self.stacks:
            return []
        return [unit for unit in self.stacks[location] if unit.side != side and not unit.concealed]

    def opponents_at(self, location: Location | None, side: str) -> list[Unit]:
        """The Known enemies, but for Abandoned vehicles, which are in nobody's way."""
        return [unit for unit in self.at(location) if unit.side != side and not (unit.concealed or unit.abandoned)]

    def vehicles_at(self, location: Location | None) -> list[Unit]:
        return [unit for unit in self.at(location) if unit.type.chassis]

    def carried_by(self, vehicle: Unit) -> list[Unit]:
        """Its Passengers and Riders."""
        return [unit for unit in self.units.values() if unit.aboard == vehicle.id]

    def known_enemies(self, side: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side != side and unit.location and not unit.concealed]

    def enemy_locations(self, side: str) -> list[Location]:
        """Sorted, so that the order tells nothing about what is under a "?"."""
        return sorted(self.hostile[side])

    def living(self, ids: Sequence[str]) -> list[Unit]:
        return [self.units[id] for id in ids if id in self.units]

    def alive(self, unit: Unit) -> bool:
        return unit.id in self.units

    def residual(self, location: Location) -> int:
        return next((firepower for place, firepower in self.residuals if place == location), 0)

    def create(self, side: str, type: UnitType, weapons: Sequence[WeaponType] = ()) -> Unit:
        """A new unit, off the map."""
        while f"{side}-{(letter := _letter(self.sides[side].units_made))}" in self.units:
            self.sides[side].units_made += 1
        self.sides[side].units_made += 1
        unit = Unit(f"{side}-{letter}", side, type, letter, concealed=not type.size)
        unit.weapons = [self.create_weapon(side, weapon) for weapon in (*type.armament, *weapons)]
        self.units[unit.id] = unit
        return unit

    def create_weapon(self, side: str, type: WeaponType) -> Weapon:
        self.sides[side].weapons_made += 1
        return Weapon(f"{side}-{self.sides[side].weapons_made}", type, side)

    def put(self, unit: Unit, location: Location | None) -> None:
        """The one way that a unit changes Location. A vehicle takes along those aboard."""
        left = unit.location
        if left == location:
            return
        unit.location, unit.melee, unit.engaged = location, False, False
        unit.wall_advantage, unit.crest = False, None
        unit.dug_in = unit.on_wire = unit.encircled = False
        if left:
            self.stacks[left] = stayers = [other for other in self.stacks[left] if other is not unit]
            if not stayers:
                del self.stacks[left]
            if not stayers or all(other.side != unit.side for other in stayers):
                self.hostile[self.enemy(unit.side)].discard(left)
                for other in stayers:
                    other.melee = False
        if location:
            if friends := self.friends_at(location, unit.side):
                unit.since, unit.wall_advantage = friends[0].since, friends[0].wall_advantage
            else:
                unit.since = self.arrivals = self.arrivals + 1
                self.hostile[self.enemy(unit.side)].add(location)
            self.stacks[location] = sorted([*self.at(location), unit], key=_ID)
        if unit.type.chassis:
            unit.hull_down = ()
            for passenger in self.carried_by(unit):
                self.put(passenger, location)

    def remove(self, unit: Unit) -> None:
        self.put(unit, None)
        del self.units[unit.id]


def _letter(number: int) -> str:
    lap, place = divmod(number, len(ascii_uppercase))
    return (_letter(lap - 1) if lap else "") + ascii_uppercase[place]

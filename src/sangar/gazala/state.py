"""Everything about a game that changes, as plain data."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field, PlainSerializer, PlainValidator

from sangar.core.fire_orders import FireOrders
from sangar.gazala.dates import LAST_DAY
from sangar.gazala.forces import AXIS, SIDES, Counter, UnitType, counters
from sangar.gazala.grid import OFF_MAP, Hexside

Side = Annotated[str, Field(pattern="^(axis|empire)$")]
Count = Annotated[int, Field(ge=0, le=100_000)]
StandingOrder = Literal["fire", "ask", "hold"]


class Weather(StrEnum):
    CLEAR = "clear"
    HAZE = "morning haze"
    KHAMASIN = "Khamasin"
    HEAVY_KHAMASIN = "heavy Khamasin"


class Phase(StrEnum):
    COMMAND = "Command"
    MORNING = "Morning"
    AFTERNOON = "Afternoon"
    NIGHT = "Night"


class Segment(StrEnum):
    LOGISTICS = "logistics"
    SPECIAL = "special"
    ORDERS = "orders"
    """The Movement Segment, while a side is to give an order."""
    MOVING = "moving"
    """The Movement Segment, while the units that took an order move."""
    ENGAGEMENT = "engagement"
    COMBAT = "combat"

    @property
    def heading(self) -> str:
        return "Movement Segment" if self in (Segment.ORDERS, Segment.MOVING) else f"{self.capitalize()} Segment"


def _counter(id: object) -> Counter:
    if not isinstance(id, str) or id not in counters():
        raise ValueError("no such counter")
    return counters()[id]


@dataclass(slots=True, eq=False)
class Unit:
    counter: Annotated[Counter, PlainValidator(_counter), PlainSerializer(lambda counter: counter.id)]
    """Saved by its id, so that a corrected factor reaches old games."""
    sp: Count
    hex: int = OFF_MAP
    due: Count = 0
    """The day on which it comes, or comes back, onto the map at `entry`."""
    entry: int = OFF_MAP
    surrendered: bool = False
    seen: bool = False
    """The enemy knows what it is."""
    unsupplied: Count = 0
    """How many supply checks it has failed running."""
    isolated: bool = False
    barraged_today: bool = False
    came_from: int = OFF_MAP
    """Where it assaulted its hex from."""
    # The rest is forgotten at the end of each phase.
    active: bool = False
    ordered: bool = False
    """It took the order that is being carried out."""
    spent: Count = 0
    """In sixths of an MP."""
    moved: bool = False
    barraging: bool = False
    breaching: int = OFF_MAP
    over_mines: bool = False
    """It has assaulted across an enemy minefield."""
    fought: bool = False
    """It has made its attack."""
    assaulting: bool = False
    """That attack is a regular assault."""
    shaken: bool = False
    """It has failed a morale check."""
    fired_at: tuple[str, ...] = ()
    """The units that it has fired on defensively."""
    # And these at the end of each segment.
    pinned: bool = False
    """It has fired defensively."""
    used_at: bool = False
    used_df: bool = False
    under_df: bool = False

    @property
    def id(self) -> str:
        return self.counter.id

    @property
    def name(self) -> str:
        return self.counter.name

    @property
    def type(self) -> UnitType:
        return self.counter.type

    @property
    def side(self) -> str:
        return self.counter.type.side

    def end_segment(self) -> None:
        self.pinned = self.used_at = self.used_df = self.under_df = False

    def end_phase(self) -> None:
        self.active = self.ordered = self.moved = self.barraging = False
        self.over_mines = self.fought = self.assaulting = self.shaken = False
        self.spent, self.breaching, self.fired_at = 0, OFF_MAP, ()


@dataclass(slots=True)
class Account:
    """What a side holds besides its units."""

    command_points: Count = 0
    morning_air: Count = 0
    afternoon_air: Count = 0
    reserve: dict[str, Count] = field(default_factory=dict)
    """Strength points to issue, by `UnitType.pool`."""
    standing_order: StandingOrder = "fire"
    """For defensive fire."""
    fire_orders: FireOrders = ()
    """These come first."""
    afv_lost: Count = 0
    tanks_lost: Count = 0
    tanks_recovered: Count = 0
    others_lost: Count = 0
    """All four in SP."""


@dataclass(frozen=True, slots=True)
class Strike:
    """An airstrike or a barrage that has been declared."""

    side: Side
    target: int
    air_points: Count = 0
    guns: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Wreck:
    """One SP of AFVs."""

    hex: int
    type: str


@dataclass(frozen=True, slots=True)
class Result:
    winner: Side
    reason: str


@dataclass(slots=True)
class State:
    day: Annotated[int, Field(ge=1, le=LAST_DAY)]
    units: dict[str, Unit]
    phase: Phase = Phase.COMMAND
    segment: Segment = Segment.LOGISTICS
    side: Side = AXIS
    """Whose decision it is."""
    passed: tuple[Side, ...] = ()
    """The sides that are done with this segment."""
    firing_all: tuple[Side, ...] = ()
    """The sides whose remaining shots in this Combat Segment are chosen for them."""
    weather: Weather = Weather.CLEAR
    accounts: dict[Side, Account] = field(default_factory=lambda: {side: Account() for side in SIDES})
    leaders: dict[Literal["Rommel", "Ritchie"], str] = field(default_factory=dict)
    """The HQ unit that each travels with."""
    tried: tuple[str, ...] = ()
    """The formations, and the stacks by hex, that have been sent an order in this phase."""
    strikes: tuple[Strike, ...] = ()
    assaults: dict[int, Side] = field(default_factory=dict)
    """Each hex that both sides are in, and which is attacking."""
    gaps: tuple[Hexside, ...] = ()
    taken: dict[int, Count] = field(default_factory=dict)
    """The places and boxes that the Axis was the last to hold alone, and the day on which it took each."""
    fallen: dict[int, Count] = field(default_factory=dict)
    """The boxes that are destroyed, and on which day."""
    wrecks: tuple[Wreck, ...] = ()
    result: Result | None = None

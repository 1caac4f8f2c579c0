"""A scenario, checked and resolved against its map. It never changes during a game."""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from sangar.boards.layout import MapSpec
from sangar.core.hexes import Hex, Location
from sangar.tactical.catalog import WEAPON_TYPES, Equipment, Nationality, UnitType
from sangar.tactical.fortifications.works import Allotment, Fortification
from sangar.tactical.hardware import Date, WeaponType
from sangar.tactical.markers import Marker, Markers
from sangar.tactical.module import Module
from sangar.tactical.state import Phase
from sangar.tactical.verdict import Victory
from sangar.tactical.victory import USUAL, Objective, Scoring

_LONGEST_BURST = 2 * max(type.range for type in WEAPON_TYPES.values() if not type.ordnance)


class Counter(NamedTuple):
    type: UnitType
    weapons: tuple[WeaponType, ...] = ()
    name: str = ""
    at: Location | None = None
    """Where it must set up."""
    statuses: tuple[str, ...] = ()
    dismantled: tuple[int, ...] = ()
    """Which of its weapons start so."""
    captured: tuple[int, ...] = ()
    """Which of its weapons were the enemy's."""
    prize: bool = False
    """It is a captured vehicle."""
    facing: int | None = None
    """Of its hull or its Gun. Without one it faces the enemy."""
    turret: int | None = None
    commander: UnitType | None = None
    portee: bool = False
    """It carries its Gun, and does not tow it."""
    aboard: bool = False
    """It starts in or on the last vehicle before it in its force."""
    rider: bool = False
    line: int = 0
    """Of the scenario's file."""

    @property
    def mechanized(self) -> bool:
        return self.type.chassis is not None or any(each.ordnance or each.contact for each in self.weapons)


@dataclass(frozen=True, slots=True)
class Force:
    """Units that set up in one area, or enter together."""

    side: str
    name: str
    counters: tuple[Counter, ...]
    area: tuple[Location, ...] = ()
    entry: tuple[Hex, ...] = ()
    turn: int = 1
    """The first turn on which it may enter."""
    concealed: bool = False
    """It may set up concealed in concealment terrain, even in the enemy's sight."""
    hidden: float = 0
    """How many squad-equivalents of it may set up hidden (A12.3), with the SMC beside them. Infinite for all."""
    roll: str = ""
    """The dr that it needs before it may enter: `below-turn`, or the highest that will do."""
    concealed_anywhere: bool = False
    entrenched: bool = False
    apart: int = 0
    """The least range at which its MMC set up from the others of its side."""
    out_of_sight: bool = False


@dataclass(frozen=True, slots=True)
class Side:
    id: str
    name: str
    nationality: Nationality
    elr: int = 3
    san: int = 2
    orders: str = ""
    hidden: int = 0
    """The squads that a special rule lets it hide, beyond those of its forces."""
    hides_anywhere: bool = False
    """For setting up hidden or concealed, all terrain is concealment terrain to its Infantry."""
    balance: str = ""
    """What its balance provision changes, in words (A26.4)."""


class TextRule(NamedTuple):
    """A special rule that the players apply themselves."""

    text: str
    phase: Phase | None
    """If they are to be reminded of it, as this begins in these turns of this side."""
    turns: tuple[int, int]
    side: str | None


class Lesson(NamedTuple):
    """What the guide says to its pupil during a step, from a turn onward."""

    step: str
    turn: int
    title: str
    text: str


@dataclass(frozen=True, slots=True)
class Scenario:
    id: str
    title: str
    map: MapSpec
    sides: dict[str, Side]
    sets_up_first: str
    moves_first: str
    turns: float
    """With a half, the side that moves first has one more Player Turn."""
    year: int = 1944
    briefing: str = ""
    forces: tuple[Force, ...] = ()
    objectives: tuple[Objective, ...] = ()
    victory: Victory | None = None
    modules: tuple[Module, ...] = ()
    pupil: str | None = None
    lessons: tuple[Lesson, ...] = ()
    text: str = ""
    """The file, which a saved game carries with it."""
    markers: Markers = ()
    fading: tuple[tuple[Marker, str], ...] = ()
    """The smoke among them that lifts in a side's Prep Fire Phases (A24.4)."""
    works: tuple[Fortification, ...] = ()
    """The fortifications whose place is fixed."""
    allotments: tuple[Allotment, ...] = ()
    mechanized: bool = False
    """It has vehicles, ordnance or support from off the map, whose rules cost other games nothing."""
    counters: tuple[Equipment, ...] = ()
    """Its own, which its `text` describes."""
    text_rules: tuple[TextRule, ...] = ()
    balance: str | None = None
    """The side whose balance is in play."""

    def name_of(self, side: str) -> str:
        return self.sides[side].name

    @property
    def longest_shot(self) -> float:
        """Both sides know that nothing in it can fire farther."""
        return inf if self.mechanized or self.counters else _LONGEST_BURST

    @property
    def scoring(self) -> Scoring:
        return self.victory.scoring if self.victory else USUAL

    @property
    def victory_heading(self) -> str:
        if (victory := self.victory) is None:
            return ""
        return victory.heading(self.name_of, next(side for side in self.sides if side != victory.side))

    @property
    def opponent(self) -> str:
        """The computer player that must have the second side, if any must."""
        return next((module.opponent for module in self.modules if module.opponent), "")

    @property
    def date(self) -> Date:
        return self.year, self.map.month

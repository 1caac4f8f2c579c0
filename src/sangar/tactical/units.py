"""Counters in play."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from enum import StrEnum
from math import ceil
from operator import attrgetter
from typing import NamedTuple

from sangar.core.hexes import Location
from sangar.tactical.catalog import Kind, SavedUnitType, SavedWeaponType
from sangar.tactical.hardware import Chassis, WeaponType

LET_GO = "-"
LIGHT_INFANTRY = "light-infantry"
LARGE = "large"
"""In the `posture` of whatever is under a ⅝" "?": a vehicle with those aboard, or a Gun with its crew (A12.2)."""


class Fired(StrEnum):
    """The fire marker on a unit or weapon."""

    PREP = "prep-fire"
    FIRST = "first-fire"
    FINAL = "final-fire"
    ADVANCING = "advancing-fire"
    BOUNDING = "bounding-fire"


class Role(StrEnum):
    """What a unit is, as far as the commands that it can be given go."""

    FOOT = "foot"
    """Infantry, Cavalry and dummies."""
    ABOARD = "aboard"
    VEHICLE = "vehicle"


ON_FOOT = frozenset({Role.FOOT})
ABOARD = frozenset({Role.ABOARD})
VEHICLES = frozenset({Role.VEHICLE})
ANY_ROLE = frozenset(Role)


class Acquisition(NamedTuple):
    """C6.5."""

    at: Location
    steps: int
    """1 or 2."""
    area: bool = False
    target: str = ""
    """The Known unit that it follows, if any."""
    by: str = ""
    """Who gained it. It is lost when the weapon leaves his hands, or its `origin`, or its `facing`."""
    origin: Location | None = None
    facing: int | None = None


class Laying(NamedTuple):
    """What the shots of this phase have done to a weapon that has a covered arc."""

    hull: int = 0
    """The Case A that its next shot owes because another weapon has turned the hull (D3.51)."""
    turret: int = 0
    """Likewise for the turret."""
    fixed: str = ""
    """The rule by which it can turn no more."""
    origin: Location | None = None
    """Of its last shot, as are the next two."""
    target: Location | None = None
    spent: float = 0
    """The MP that its vehicle had spent."""
    rested: tuple[str, ...] = ()
    """The parts, such as "turret", that have taken the free turn which ends its phase (C3.22)."""


UNLAID = Laying()


@dataclass(slots=True)
class Weapon:
    id: str
    type: SavedWeaponType
    side: str
    """Whose it was to begin with. In other hands it is captured."""
    malfunctioned: bool = False
    fired: Fired | None = None
    used: bool = False
    """It has fired in this Player Turn, though it may have kept its ROF."""
    carried: bool = False
    """It changed Location in this Movement Phase."""
    arcs: tuple[int, ...] = ()
    """The covered arcs that hold all its shots so far, once that matters (A9.21)."""
    handled_by: tuple[str, ...] = ()
    """The units that have tried to recover or repair it in this phase."""
    relayed: bool = False
    """It was recovered after being carried in this Movement Phase, so it can go no farther (A4.4)."""
    dismantled: bool = False
    falling: str = ""
    """For the instant after it is dropped: the side that has lost it, or `LET_GO` if that was by choice."""
    facing: int = 0
    """Of a Gun on the ground: the corner in the middle of its covered arc."""
    emplaced: bool = False
    limbered: bool = False
    mule: bool = False
    """It has a mule to carry it (G10)."""
    packed: bool = False
    """It is on that mule, and `dismantled` too."""
    portee: bool = False
    """It is carried on the vehicle that has it, and not towed (C10.5)."""
    intensive: bool = False
    """It has used Intensive Fire in this Player Turn (C5.6), or forfeited it."""
    acquired: Acquisition | None = None
    depleted: tuple[str, ...] = ()
    """The kinds of `Ammo` that it has run out of (C8.9)."""
    low_ammo: bool = False
    """D3.71."""
    laying: Laying = UNLAID
    anchored: bool = False
    """It turned without firing in the Prep Fire Phase, so whoever has it stays put for the Player Turn (C3.22)."""

    @property
    def portage(self) -> int:
        return 0 if self.packed else self.type.dismantled_portage if self.dismantled else self.type.portage

    @property
    def on_carriage(self) -> bool:
        """It is a Gun that nobody can carry: it is pushed, towed or left."""
        return self.type.carriage is not None and not self.dismantled

    @property
    def arm(self) -> WeaponType:
        """The values with which it fires now (C10.24)."""
        carriage = self.type.carriage
        return carriage.limbered if self.limbered and carriage and carriage.limbered else self.type

    def copy(self) -> "Weapon":
        return Weapon(*_WEAPON_FIELDS(self))


class Captive(NamedTuple):
    """A prisoner, who goes wherever his guard goes (A20.5)."""

    side: str
    type: SavedUnitType
    letter: str
    name: str = ""
    wounded: bool = False


@dataclass(slots=True)
class Unit:
    id: str
    side: str
    type: SavedUnitType
    letter: str
    name: str = ""
    force: int | None = None
    """Its place in the scenario's order of battle."""
    location: Location | None = None
    """None until it sets up or enters."""
    since: int = 0
    """When its side took this Location, by `State.arrivals`."""
    weapons: list[Weapon] = field(default_factory=list)
    broken: bool = False
    dm: bool = False
    disrupted: bool = False
    pinned: bool = False
    cx: bool = False
    winded: bool = False
    """It was CX when this Movement Phase began, so it cannot Double Time."""
    wounded: bool = False
    concealed: bool = False
    disclosed: bool = False
    """Concealed, but its strength has been shown for Close Combat (A11.19)."""
    melee: bool = False
    fired: Fired | None = None
    directed: tuple[str, ...] = ()
    """The units and weapons whose fire this leader has directed in this Player Turn."""
    acted: str = ""
    """What it has done with this phase, where a unit gets one action."""
    keeps_dm: bool = False
    traits: tuple[str, ...] = ()
    """Beyond those of its type."""
    engaged: bool = False
    """It has been through a Close Combat Phase with the enemy in this Location, so it has not just advanced in."""
    manned: tuple[str, ...] = ()
    """The weapons that it has fired in this Player Turn, wherever they are now."""
    shed: int = 0
    """The PP that it has carried and then dropped in this Movement Phase, which still slow it (A4.4)."""
    wall_advantage: bool = False
    crest: int | None = None
    """In Crest status, the middle one of the three sides that it lines (B20.9)."""
    hidden_at: Location | None = None
    """Where it has set up hidden (A12.3). Its `location` is None meanwhile, so no rule can give it away."""
    ti: bool = False
    """Temporarily Immobilized until the Player Turn ends (A4.8)."""
    hazard: str = ""
    """What it is doing that counts as Hazardous Movement (A4.62), until it stops or the Player Turn ends."""
    opportunity: bool = False
    """It is waiting for its Opportunity Fire (A7.25)."""
    encircled: bool = False
    berserk: bool = False
    fanatic: bool = False
    heroic: bool = False
    """A leader who has become a hero (A15.21)."""
    prisoners: tuple[Captive, ...] = ()
    mounted: bool = False
    dug_in: bool = False
    """It is in the foxhole, trench or sangar of its Location."""
    on_wire: bool = False
    moved: bool = False
    """In the Movement Phase of this Player Turn, once that is over."""
    aboard: str = ""
    """The id of the vehicle that carries it. It has that vehicle's `location`, and `ce` of its own."""
    rider: bool = False
    """It is on that vehicle, and not in it (D6.2)."""
    masked_gun: tuple[str, ...] = ()
    """Of a "?" in a view: `LARGE`, if it is."""
    armored_assault: bool = False
    """In this Player Turn it has moved with the AFV in its Location, and not left it (D9.31)."""
    facing: int = 0
    """Of a vehicle, as are the fields below: the corner in the middle of its VCA."""
    turret: int = 0
    """Likewise for its TCA."""
    ce: bool = False
    motion: bool = False
    """It is not Stopped: it is in Motion, or has started in the move that it is making."""
    reversing: bool = False
    travelled: bool = False
    """It has entered a hex or used bypass in this Player Turn."""
    was_in_motion: bool = False
    """It has had Motion status in this Player Turn."""
    skirting: int | None = None
    """The hexside of its own hex along which it stands or moves in bypass (D2.3)."""
    hull_down: tuple[int, ...] = ()
    """The hexsides across which it is, by a maneuver (D4.22)."""
    bogged: bool = False
    mired: bool = False
    immobilized: bool = False
    stunned: bool = False
    """Its crew can do nothing for the rest of this Player Turn (D5.34)."""
    dazed: bool = False
    """It has been Stunned before, and carries the +1."""
    recalled: bool = False
    shocked: bool = False
    unconfirmed_kill: bool = False
    """It is `shocked` too (C7.42)."""
    abandoned: bool = False
    commander: SavedUnitType | None = None
    """Its armor leader (D3.4). A crew counter keeps him for the next vehicle that it mans."""
    commander_shown: bool = False
    """The enemy knows of him, which he does once he has told on a roll (D3.41)."""
    crew: SavedUnitType | None = None
    """The counter that has entered it, if it no longer has its first crew (D5.42)."""

    def copy(self) -> "Unit":
        twin = Unit(*_UNIT_FIELDS(self))
        twin.weapons = [weapon.copy() for weapon in self.weapons] if self.weapons else []
        return twin

    def has(self, trait: str) -> bool:
        return trait in self.type.traits or trait in self.traits

    @property
    def vantage(self) -> Location | None:
        """Where it sees from, and is seen."""
        return self.location if self.crest is None or self.location is None else rim(self.location)

    @property
    def posture(self) -> tuple[str, ...]:
        """What the enemy can see of how it stands, even under a "?", and which sets it apart as a target."""
        gun = self.gun_posture if self.weapons or self.concealed else self.masked_gun
        if not (self.mounted or self.dug_in or self.on_wire or self.hazard):
            return gun
        words = (("mounted", self.mounted), ("dug-in", self.dug_in), ("on-wire", self.on_wire))
        return (*gun, *(word for word, holds in words if holds), *(("hazardous", self.hazard) if self.hazard else ()))

    @property
    def true_posture(self) -> tuple[str, ...]:
        """With the Emplacement that a "?" hides. Only a command that is running may ask this of an enemy."""
        posture = self.posture
        return (LARGE, "emplaced", *posture[1:]) if self.concealed and posture and self._emplaced else posture

    @property
    def _emplaced(self) -> bool:
        return (gun := self.gun) is not None and gun.emplaced and self.type.kind is not Kind.SQUAD

    @property
    def gun(self) -> Weapon | None:
        """The Gun that it mans or, if it is a vehicle, that it tows or carries."""
        for weapon in self.weapons:
            if weapon.type.carriage and not weapon.dismantled:
                return weapon
        return None

    @property
    def gun_posture(self) -> tuple[str, ...]:
        """C11.2. Each Known Gun is a target of its own, for its size and its shield."""
        gun = self.gun
        if self.concealed:
            return (LARGE,) if gun or self.aboard or self.type.chassis else self.masked_gun
        return () if gun is None or self.type.chassis else ("emplaced" if self._emplaced else "gun", gun.id)

    @property
    def real(self) -> bool:
        return self.type.size > 0

    @property
    def multi_man(self) -> bool:
        return 1 < self.type.size < 4

    @property
    def single_man(self) -> bool:
        return self.type.size == 1

    @property
    def vehicle(self) -> bool:
        return self.type.chassis is not None

    @property
    def chassis(self) -> Chassis:
        """Of a vehicle."""
        assert self.type.chassis is not None
        return self.type.chassis

    @property
    def afv(self) -> bool:
        return self.type.chassis is not None and self.type.chassis.armor is not None

    @property
    def role(self) -> Role:
        return Role.VEHICLE if self.type.chassis else Role.ABOARD if self.aboard else Role.FOOT

    @property
    def on_foot(self) -> bool:
        return not (self.aboard or self.type.chassis)

    @property
    def inert(self) -> bool:
        """Of a vehicle: it has no crew that can act."""
        return self.stunned or self.shocked or self.abandoned

    @property
    def crewless(self) -> bool:
        """A12.1, D5.1: it is a vehicle that is Abandoned, or has only a driver. Nobody fears it."""
        return self.type.chassis is not None and (self.abandoned or not self.type.chassis.armament)

    @property
    def immobile(self) -> bool:
        """D.7."""
        return self.immobilized or self.bogged or self.inert

    @property
    def moving_target(self) -> bool:
        """C.8."""
        return self.travelled or self.was_in_motion

    @property
    def main_armament(self) -> Weapon | None:
        """None too once it is Disabled, when it leaves `weapons`."""
        return next((weapon for weapon in self.weapons if weapon.type.main), None)

    @property
    def leader(self) -> bool:
        return self.type.kind is Kind.LEADER

    @property
    def hero(self) -> bool:
        return self.type.kind is Kind.HERO

    @property
    def veiled(self) -> bool:
        """The enemy does not know what it is."""
        return self.concealed and not self.disclosed

    @property
    def good_order(self) -> bool:
        """A.7: a pinned or CX unit still is."""
        return self.fighting and not self.berserk

    @property
    def fighting(self) -> bool:
        """In Good Order, or berserk."""
        return self.type.size > 0 and not (self.broken or self.melee or self.stunned or self.shocked or self.abandoned)

    @property
    def morale(self) -> int:
        """Its own, whoever is with it. A.18: never above 10."""
        if self.berserk:
            return 10
        if self.commander and self.type.chassis:
            return self.commander.morale
        printed = self.type.broken_morale if self.broken else max(self.type.morale, 9 * self.heroic)
        return min(10, printed - self.wounded + self.fanatic)

    @property
    def secret_commander(self) -> bool:
        """An Inexperienced crew is no secret."""
        return self.commander is not None and self.commander.leadership <= 0 and not self.commander_shown

    @property
    def leadership(self) -> int:
        return self.type.leadership + self.wounded

    @property
    def carbines(self) -> bool:
        """It is a squad or half-squad of Light Infantry, whose FP and range are not those printed."""
        return LIGHT_INFANTRY in self.traits and self.type.kind in (Kind.SQUAD, Kind.HALF_SQUAD) and self.type.range > 0

    @property
    def firepower(self) -> int:
        return 2 * (self.type.size - 1) if self.traits and self.carbines else self.type.firepower

    @property
    def range(self) -> int:
        return 4 if self.traits and self.carbines else self.type.range - (self.hero and self.wounded)

    @property
    def longest_range(self) -> int:
        """Of a unit without ordnance: nothing that it has can fire farther, were it a hero's rifle or a LMG."""
        normal = max(self.type.range, 4)
        for weapon in self.weapons:
            normal = max(normal, weapon.type.range, 8 * weapon.dismantled)
        return 2 * normal

    @property
    def brews_up(self) -> bool:
        """D5.7: it has a red CS#."""
        return "red-cs" in self.type.traits and "safe-stowage" not in self.traits

    @property
    def portage(self) -> int:
        return sum(weapon.portage for weapon in self.weapons)

    @property
    def has_fired(self) -> bool:
        return self.fired is not None or bool(self.manned)

    @property
    def victory_points(self) -> int:
        """A26.21. Those of a vehicle leave out its Passengers and any Gun that it tows."""
        leader = self.commander.leadership if self.commander else 1
        return self._own_points + (1 - leader if leader <= 0 else 0)

    @property
    def _own_points(self) -> int:
        if chassis := self.type.chassis:
            working = (main := self.main_armament) is not None and not main.malfunctioned
            armor = max(1, ceil(max(chassis.armor) / 5)) if chassis.armor else 0
            crew = 1 if self.crew and self.crew.kind not in (Kind.CREW, Kind.SQUAD) else 2
            return 1 + working + armor + (0 if self.crewless else crew)
        if self.leader:
            modifier = self.leadership if self.has("unbreakable") else self.type.leadership  # G1.65
            return 1 + max(0, -modifier)
        return {Kind.SQUAD: 2, Kind.CREW: 2, Kind.HALF_SQUAD: 1}.get(self.type.kind, 0)

    @property
    def label(self) -> str:
        return f"{self.type.strength} {self.name or self.letter}".rstrip()

    @property
    def full_label(self) -> str:
        if not self.weapons:
            return self.label
        return "/".join([self.label, *(weapon.type.name for weapon in self.weapons if not weapon.type.mount)])


_WEAPON_FIELDS = attrgetter(*(each.name for each in fields(Weapon)))
_UNIT_FIELDS = attrgetter(*(each.name for each in fields(Unit)))


def rim(place: Location) -> Location:
    """The level above a depression's floor. It is an end for lines of sight, but no unit's `location`."""
    return Location(place.hex, 1)


def ids(units: Sequence[Unit]) -> tuple[str, ...]:
    return tuple([unit.id for unit in units])


def labels(units: Sequence[Unit]) -> str:
    return ", ".join([unit.label for unit in units])


def best_leader(units: Sequence[Unit]) -> Unit | None:
    """The best among those fit to lead: unbroken and unpinned."""
    fit = [unit for unit in units if unit.leader and not (unit.broken or unit.pinned or unit.berserk)]
    return min(fit, key=lambda leader: (leader.leadership, -leader.morale), default=None)


def inexperienced(unit: Unit, company: Sequence[Unit]) -> bool:
    """A19.3: Conscripts, and Green units with no unbroken leader in their `company`."""
    if unit.type.quality == "green":
        return not any(other.leader and not other.broken and other.side == unit.side for other in company)
    return unit.type.quality == "conscript"

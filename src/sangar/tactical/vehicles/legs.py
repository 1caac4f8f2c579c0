"""Single expenditures of MP: which ones a vehicle can make from where it stands, and what each costs (D2.1-.33)."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from sangar.core.explain import Refusal, Term, total
from sangar.core.hexes import BENEATH, SIDES, Hex, Location, neighbours, opposite, side_toward
from sangar.tactical.hooks.driving import Going, Passage
from sangar.tactical.infantry.strides import entry_hexes
from sangar.tactical.units import Unit
from sangar.tactical.vehicles.going import entry_going, turn_going
from sangar.tactical.vehicles.terrain_chart import HORSE_DRAWN, WOODS

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

Deed = Literal["start", "reverse", "stop", "turn", "enter", "delay", "exit"]
Mode = Literal["normal", "off-road", "all-mp", "minimum"]
STOPPED, FORWARD, BACKWARD = 0, 1, -1
_TOWING = "C10.1"
_SWERVE = Term(1, "turning at the corner", "D2.33")


class Stance(NamedTuple):
    """Where and how a vehicle stands."""

    at: Location | None
    facing: int
    skirting: int | None
    gear: int

    @property
    def heading(self) -> int:
        return opposite(self.facing) if self.gear == BACKWARD else self.facing

    @property
    def corners(self) -> tuple[int, ...]:
        """Its CAFP, if it is in bypass."""
        if self.skirting is None:
            return ()
        return ((self.skirting + 1) % 6 if (self.facing - self.skirting) % 6 == 2 else self.skirting,)


def stance_of(vehicle: Unit) -> Stance:
    """A2.52: off the map it is in Motion."""
    if vehicle.location is None:
        return Stance(None, 0, None, FORWARD)
    gear = STOPPED if not vehicle.motion else BACKWARD if vehicle.reversing else FORWARD
    return Stance(vehicle.location, vehicle.facing, vehicle.skirting, gear)


class Act(NamedTuple):
    do: Deed
    to: Location | None = None
    facing: int | None = None
    """The VCA after a turn, or with which it comes onto the map."""
    bypass: tuple[int, ...] = ()
    """The one hexside of `to` along which it goes."""
    mode: Mode = "normal"


class Leg(NamedTuple):
    """An act with its price."""

    act: Act
    after: Stance
    cost: float
    going: Going
    passage: Passage | None = None

    @property
    def drains(self) -> bool:
        """It leaves no MP, and must be all that the vehicle does but start and stop."""
        return self.going.whole or self.act.mode == "minimum"


class _Opening(NamedTuple):
    """A hex or hexside that lies ahead."""

    hex: Hex
    side: int | None
    bypass: int | None
    heading: int


@lru_cache(maxsize=1 << 14)
def _ahead(stance: Stance, here: Hex) -> Sequence[_Opening]:
    """D2.11, D2.22, D2.33."""
    heading, around = stance.heading, neighbours(here)
    if (along := stance.skirting) is None:
        left, right = (heading - 1) % 6, heading
        return [
            _Opening(around[left], opposite(left), None, heading),
            _Opening(around[right], opposite(right), None, heading),
            _Opening(around[left], opposite(left), (heading + 1) % 6, heading),
            _Opening(around[right], opposite(right), (heading - 2) % 6, heading),
        ]
    turn = 1 if (heading - along) % 6 == 2 else -1
    front = (along + turn) % 6
    inward, outward, across = (heading + turn) % 6, (heading - turn) % 6, (front + turn) % 6
    return [
        _Opening(around[front], opposite(front), None, heading),
        _Opening(here, None, front, inward),
        _Opening(around[front], opposite(front), opposite(front), inward),
        _Opening(around[front], opposite(front), opposite(across), outward),
        _Opening(around[along], opposite(along), across, outward),
    ]


class Roadmap:
    """One vehicle's legs in one state of the game, from what its side knows. Each is worked out once."""

    def __init__(self, game: TacticalGame, vehicle: Unit, absent: Collection[str] = ()) -> None:
        self.game, self.vehicle, self._absent = game, vehicle, absent
        self._mp = vehicle.chassis.mp
        self._switch = 0 if vehicle.chassis.drive in HORSE_DRAWN else 1
        self._starting = Going((Term(self._switch, "starting", "D2.12"),))
        self._stopping = Going((Term(self._switch, "stopping", "D2.13"),))
        self._prices: dict[Passage, tuple[Going, float] | Refusal] = {}
        self._legs: dict[Stance, tuple[Leg, ...]] = {}

    def leg(self, stance: Stance, act: Act) -> Leg:
        """Whatever MP it has left. Raises `Refusal`."""
        if act.do == "enter" and stance.gear:
            return self._enter(stance, act)
        label = self.vehicle.label
        if stance.at is None and act.do != "enter":
            raise Refusal(f"{label} must come onto the map first.", "A2.5")
        if act.do != "enter" and (act.to or act.bypass or act.mode != "normal"):
            raise Refusal("A hex, a hexside and a manner go only with entering a hex.")
        if act.do in ("start", "reverse", "delay"):
            if stance.gear:
                raise Refusal(f"{label} must stop first.", "D2.17" if act.do == "delay" else "D2.23")
            if act.do == "reverse" and not self.vehicle.chassis.reverse:
                raise Refusal(f"{label} cannot go backwards.", "D2.2")
            if act.do == "delay":
                return Leg(act, stance, 1, Going((Term(1, "Delay", "D2.17"),)))
            return self._in_gear(stance, act, FORWARD if act.do == "start" else BACKWARD)
        if not stance.gear:
            raise Refusal(f"{label} is Stopped, and must start first.", "D2.12")
        if act.do == "stop":
            return self._in_gear(stance, act, STOPPED)
        if act.do == "turn":
            return self._turn(stance, act)
        return self._exit(stance)

    def onward(self, stance: Stance) -> tuple[Leg, ...]:
        """Every turn and entry that is open to it, if it is not Stopped."""
        if (legs := self._legs.get(stance)) is None:
            legs = self._legs[stance] = tuple(self._onward(stance)) if stance.gear else ()
        return legs

    def _onward(self, stance: Stance) -> Iterator[Leg]:
        for opening in self._openings(stance):
            if to := self._location(opening):
                yield from self._entries(stance, opening, to)
        if stance.at and stance.skirting is None:
            for turn in (-1, 1):
                try:
                    yield self._turn(stance, Act("turn", facing=(stance.facing + turn) % 6))
                except Refusal:
                    continue

    def _entries(self, stance: Stance, opening: _Opening, to: Location) -> Iterator[Leg]:
        facts = self.game.map.hexes[to.hex]
        if opening.bypass is not None and facts.bypass[opening.bypass] is None:
            return
        if not isinstance(plain := self._through(stance, opening, to, "normal"), Leg):
            return
        modes: list[Mode] = []
        if self._beyond_it(plain.going):
            modes.append("minimum")
        else:
            yield plain
        if opening.bypass is None:
            if facts.terrain in WOODS and not (plain.going.whole or plain.going.road):
                modes += ["all-mp"] if modes else ["all-mp", "minimum"]
            elif any(hazard.immobilizes for hazard in plain.going.hazards) and not modes:
                modes.append("all-mp")  # F3.31: over hammada it is only half speed
            if plain.going.road and plain.cost > 2:
                modes.append("off-road")
        for mode in modes:
            leg = self._through(stance, opening, to, mode)
            if isinstance(leg, Leg) and self._beyond_it(leg.going) == (mode == "minimum"):
                yield leg

    def _beyond_it(self, going: Going) -> bool:
        """D2.15, D2.7: it costs more than the printed allotment, towing apart."""
        return total([term for term in going.terms if term.rule != _TOWING]) > self._mp

    def _in_gear(self, stance: Stance, act: Act, gear: int) -> Leg:
        return Leg(act, Stance(*stance[:3], gear), self._switch, self._starting if gear else self._stopping)

    def _turn(self, stance: Stance, act: Act) -> Leg:
        assert stance.at is not None
        if stance.skirting is not None:
            raise Refusal("In bypass a vehicle turns only as it goes on along another hexside.", "D2.33")
        if act.facing not in ((stance.facing + 1) % 6, (stance.facing - 1) % 6):
            raise Refusal("A vehicle turns one hexspine at a time.", "D2.11")
        facing = act.facing or 0
        across = stance.facing if facing == (stance.facing + 1) % 6 else facing
        going = turn_going(self.game, self.vehicle, stance.at, across)
        return Leg(act, Stance(stance.at, facing, None, stance.gear), total(going.terms), going)

    def _openings(self, stance: Stance) -> Sequence[_Opening]:
        if stance.at:
            return _ahead(stance, stance.at.hex)
        hexes, found = self.game.map.hexes, []
        for hex, _ in entry_hexes(self.game, self.vehicle):
            for side in sorted(SIDES, key=lambda side: not hexes[hex].roads[side]):
                if neighbours(hex)[side] not in hexes:
                    for heading, along in (((side + 3) % 6, (side + 1) % 6), ((side + 4) % 6, (side - 1) % 6)):
                        found += [_Opening(hex, side, None, heading), _Opening(hex, side, along, heading)]
        return list({(each.hex, each.bypass, each.heading): each for each in reversed(found)}.values())[::-1]

    def _location(self, opening: _Opening) -> Location | None:
        """B6.1: anything but its road leads beneath a bridge."""
        if (facts := self.game.map.hexes.get(opening.hex)) is None:
            return None
        if facts.bridge and opening.side is not None and not facts.roads[opening.side]:
            below = Location(opening.hex, BENEATH)
            return below if self.game.ground.holds(below) else Location(opening.hex)
        return Location(opening.hex)

    def _enter(self, stance: Stance, act: Act) -> Leg:
        to, bypass = act.to, act.bypass[0] if act.bypass else None
        if to is None or not self.game.ground.holds(to) or len(act.bypass) > 1:
            raise Refusal("Name one Location on the map, and at most one hexside to bypass.")
        for opening in self._openings(stance):
            wanted = stance.at is not None or act.facing in (None, opening.heading)
            if opening.hex == to.hex and opening.bypass == bypass and wanted:
                break
        else:
            raise self._not_ahead(stance, to, bypass)
        if to != self._location(opening):
            raise Refusal(
                "A vehicle keeps to the ground, and to its road on a bridge.", "B23.4" if to.level > 0 else "B6.4"
            )
        if isinstance(leg := self._through(stance, opening, to, act.mode), Refusal):
            raise Refusal(leg.reason, leg.rule)
        if act.mode == "minimum" and not self._beyond_it(leg.going):
            raise Refusal("A Minimum Move is only for a hex that costs more than all its MP.", "D2.15")
        if act.mode != "minimum" and leg.going.whole and self._beyond_it(leg.going):
            raise Refusal("That costs more than all its MP, and so takes a Minimum Move.", "D2.15")
        return leg

    def _not_ahead(self, stance: Stance, to: Location, bypass: int | None) -> Refusal:
        if stance.at is None:
            return Refusal(f"{self.vehicle.label} cannot enter the map there, or facing so, on this turn.", "A2.5")
        if stance.skirting is not None:
            return Refusal("From bypass it enters the hex ahead, or goes on along a hexside at its corner.", "D2.33")
        if bypass is not None:
            return Refusal("It can bypass only along the hexside that lies straight ahead.", "D2.3")
        if side_toward(stance.at.hex, to.hex) is None:
            return Refusal(f"{self.game.map.name(to)} is not one hex away.", "D2.1")
        if stance.gear == BACKWARD:
            return Refusal("In reverse it enters only the two hexes behind it.", "D2.22")
        return Refusal(f"{self.game.map.name(to)} is outside its VCA: it must turn first.", "D2.11")

    def price(self, passage: Passage) -> tuple[Going, float] | Refusal:
        """With its total, before any turn."""
        if (found := self._prices.get(passage)) is None:
            try:
                going = entry_going(self.game, self.vehicle, passage, self._absent)
                found = going, total(going.terms)
            except Refusal as refusal:
                found = refusal
            self._prices[passage] = found
        return found

    def _through(self, stance: Stance, opening: _Opening, to: Location, mode: Mode) -> Leg | Refusal:
        back, skirting = stance.gear == BACKWARD, stance.skirting is not None
        off_road = mode == "off-road" or skirting
        slowly = mode == "all-mp" or (mode == "minimum" and not any(self.game.map.hexes[to.hex].roads))
        passage = Passage(stance.at, to, opening.side, opening.bypass, back, off_road, slowly, skirting)
        if isinstance(found := self.price(passage), Refusal):
            return found
        going, cost = found
        facing = opposite(opening.heading) if back else opening.heading
        if stance.at and facing != stance.facing:
            if mode == "minimum":
                return Refusal("A Minimum Move allows no turn.", "D2.15")
            going, cost = going._replace(terms=(_SWERVE, *going.terms)), cost + 1
        bypass = () if opening.bypass is None else (opening.bypass,)
        act = Act("enter", to, None if stance.at else facing, bypass, mode)
        return Leg(act, Stance(to, facing, opening.bypass, stance.gear), cost, going, passage)

    def _exit(self, stance: Stance) -> Leg:
        """A2.6: into the mirror image of its hex. From bypass that is Open Ground, for the usual cost."""
        assert stance.at is not None
        hexes, at = self.game.map.hexes, stance.at
        outside = [each for each in _ahead(stance, at.hex) if each.bypass is None and each.hex not in hexes]
        refusal, legs = Refusal("It must be heading off the edge of the map.", "A2.6"), []
        for opening in outside:
            side = side_toward(at.hex, opening.hex)
            passage = Passage(at, at, side, stance.skirting, stance.gear == BACKWARD)
            if isinstance(found := self.price(passage), Refusal):
                refusal = Refusal(found.reason, found.rule)
            else:
                going = found[0]._replace(hazards=(), soft=False)
                legs.append(Leg(Act("exit"), Stance(None, stance.facing, None, stance.gear), found[1], going, passage))
        if not legs:
            raise refusal
        return min(legs, key=lambda leg: leg.cost)

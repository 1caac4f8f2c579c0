"""The terrain chart applied to a map: the steps between its Locations, and what each costs."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

from sangar.boards.facts import Barrier, Depression, Depth, HexFacts, Terrain
from sangar.boards.map import Map
from sangar.core.explain import Refusal, Term, total
from sangar.core.hexes import (
    LEVEL_NAMES,
    PILLBOX,
    ROOF,
    SEWER,
    SIDES,
    Hex,
    Location,
    distance,
    neighbours,
    side_toward,
)
from sangar.tactical.markers import Markers
from sangar.tactical.places import Places, TerrainType, stream_depth
from sangar.tactical.sites import NO_SITES, Sites

WHOLE_MOVE = ("all", "minimum")
_BY_ROAD_ONLY = ("A bridge is entered and left only by its road.", "B6.4")
_BARRIER_COSTS = {
    Barrier.WALL: Term(1, "wall", "B9.4"),
    Barrier.HEDGE: Term(1, "hedge", "B9.4"),
    Barrier.CACTUS_HEDGE: Term(1, "cactus hedge", "B9.7"),
    Barrier.DUNE_CREST: Term(1, "dune crest", "F7.511"),
    Barrier.BOCAGE: Term(2, "bocage", "B9.54"),
    Barrier.ROWHOUSE: Term(1, "around a rowhouse wall", "B23.71"),
}
_DEPRESSION_COSTS = {
    Depression.GULLY: Term(2, "gully", "B19.4"),
    Depression.WADI: Term(2, "wadi", "F5.3"),
    Depression.SUNKEN_ROAD: Term(2, "sunken road", "B4.41"),
}
_STREAM_COSTS = {
    Depth.DRY: Term(2, "dry stream", "B20.41"),
    Depth.SHALLOW: Term(3, "stream", "B20.42"),
    Depth.DEEP: Term(4, "deep stream", "B20.43"),
}


@dataclass(frozen=True, slots=True)
class Entry:
    """The price of one step."""

    terms: tuple[Term, ...]
    cost: float
    road: bool = False
    """Paid at the road rate."""
    whole: str = ""
    """One of `WHOLE_MOVE`, for terrain that takes a whole Movement Phase. The first term then stands for it."""
    exposed: bool = False
    """On the road or between the shellholes, and so outside the hex's cover."""
    hardship: str = ""
    """The name of what takes the whole move."""
    tiring: bool = False
    """It makes a unit CX."""
    dug_in: bool = False
    """It ends inside an entrenchment."""
    preface: Term | None = None
    """The one of its terms that is spent before leaving, and can draw fire there (B27.4)."""
    halts: str = ""
    """Why a route can go no farther."""
    risk: str = ""
    """What is known to attack there."""


class Ground(Places):
    """Static, so each answer is worked out once per map."""

    markers: Markers = ()
    """The smoke and blazes that it allows for: see `MarkedGround`."""
    closed: Collection[Location] = ()
    """The Locations that those have made impossible to enter."""

    def __init__(self, map: Map, sites: Sites = NO_SITES) -> None:
        super().__init__(map, sites)
        self._entries: dict[tuple[Location | None, Location, bool], Entry | tuple[str, str]] = {}
        self._bypasses: dict[tuple[Location | None, Hex, tuple[int, ...]], Entry] = {}
        self._vicinities: dict[Location, frozenset[Location]] = {}
        self._exits: dict[Location, tuple[Location, ...]] = {}
        self._adjacent: dict[Location, tuple[Location, ...]] = {}

    def exits(self, location: Location) -> tuple[Location, ...]:
        """Every Location that one step can reach."""
        if (exits := self._exits.get(location)) is None:
            hexes = [hex for hex in (*neighbours(location.hex), location.hex) if hex in self.map.hexes]
            around = [Location(hex, level) for hex in hexes for level in self.levels(hex)]
            exits = tuple(to for to in around if isinstance(self._priced(location, to, False), Entry))
            self._exits[location] = exits
        return exits

    def adjacent(self, location: Location) -> tuple[Location, ...]:
        """A.8: the ADJACENT Locations, which are in LOS and one step away."""
        if (adjacent := self._adjacent.get(location)) is None:
            near = dict.fromkeys((*self.exits(location), *self._within_reach(location)))
            self.map.seen_among(location, near)  # traces them all at once
            adjacent = self._adjacent[location] = tuple(to for to in near if self._in_touch(location, to))
        return adjacent

    def vicinity(self, location: Location) -> frozenset[Location]:
        """A Location with those that are `adjacent`."""
        if (found := self._vicinities.get(location)) is None:
            found = self._vicinities[location] = frozenset((location, *self.adjacent(location)))
        return found

    def _within_reach(self, location: Location) -> list[Location]:
        """B30.2, B8.2: ADJACENT, although no step leads there."""
        if pillbox := self.pillboxes.get(location):
            return [
                place for place in self.exits(Location(location.hex)) if place.hex in pillbox.apron and not place.level
            ]
        if location.level or not self.added:
            return []
        near = [inside for inside in self.pillboxes if location in self._within_reach(inside)]
        return [*near, *([Location(location.hex, SEWER)] if location.hex in self.sites.discovered else [])]

    def _in_touch(self, one: Location, other: Location) -> bool:
        return not self.line(one, other).blocked and (other.level != PILLBOX or not self._blind(other, one.hex))

    def entry(self, origin: Location | None, to: Location, off_road: bool = False) -> Entry:
        """The step from `origin`, or from off the map. Raises `Refusal` if Infantry cannot make it."""
        priced = self._priced(origin, to, off_road)
        if isinstance(priced, Entry):
            return priced
        raise Refusal(*priced)

    def haze(self, origin: Location | None, to: Location) -> tuple[Term, ...]:
        """What smoke or fog adds to a step on the level. Raises `Refusal` for a Blaze."""
        return ()

    def floor(self, location: Location) -> Entry:
        """The bare cost of a hex, as if entered from level ground."""
        facts = self.facts(location)
        term = _terrain(self.at(location), facts, False)
        return Entry((term,), term.value, tiring=stream_depth(facts) is Depth.DEEP)

    def departure(self, location: Location) -> Entry:
        """A2.6: the step off the map, into the mirror image of this hex."""
        return self._cross(None, location, self._side_off_map(location.hex) or 0, off_road=False, rise=0)

    def bypass_entry(self, origin: Location | None, hex: Hex, sides: tuple[int, ...]) -> Entry:
        """A4.31: the price of the dearest terrain skirted, twice over beyond two hexsides."""
        if (key := (origin, hex, sides)) not in self._bypasses:
            self._bypasses[key] = self._price_bypass(*key)
        return self._bypasses[key]

    def _price_bypass(self, origin: Location | None, hex: Hex, sides: tuple[int, ...]) -> Entry:
        facts = self.map.hexes[hex]
        skirted = [self.types[terrain] for side in sides if (terrain := facts.bypass[side])]
        if facts.depression or len(skirted) < len(sides) or any(type.cost in ("no", *WHOLE_MOVE) for type in skirted):
            raise Refusal("There is no room to bypass along that hexside.", "A4.31")
        if origin and self.facts(origin).bridge:
            raise Refusal(*_BY_ROAD_ONLY)
        dearest = max(skirted, key=lambda type: float(type.cost))
        terms = [Term(float(dearest.cost), f"bypass in {dearest.name}", "A4.31")]
        if len(sides) > 2:
            terms.append(Term(2, "more than two hexsides", "A4.31", times=True))
        terms += slope(self._rise(origin, facts))
        if origin:
            terms += (barrier := _barrier(facts, side_toward(hex, origin.hex)))
            if _BARRIER_COSTS[Barrier.CACTUS_HEDGE] in barrier:
                raise Refusal("Crossing that cactus hedge takes a Minimum Move.", "B9.7")
        return Entry(tuple(terms), total(terms))

    def _priced(self, origin: Location | None, to: Location, off_road: bool) -> Entry | tuple[str, str]:
        key = (origin, to, off_road)
        if (priced := self._entries.get(key)) is None:
            try:
                priced = self._price(origin, to, off_road)
            except Refusal as refusal:
                if not self.holds(to):
                    raise
                priced = (refusal.reason, refusal.rule)
            self._entries[key] = priced
        return priced

    def _price(self, origin: Location | None, to: Location, off_road: bool) -> Entry:
        self.check_standable(to)
        facts = self.facts(to)
        if origin == to:
            raise Refusal("That is where it already stands.", "A4.1")
        if to.level in LEVEL_NAMES or (origin and origin.level in LEVEL_NAMES):
            return self._price_named(origin, to)
        if origin and origin.hex == to.hex:
            if self.map.hexes[to.hex].bridge:
                raise Refusal(*_BY_ROAD_ONLY)
            if abs(origin.level - to.level) != 1 or not facts.stairway:
                raise Refusal("A unit changes floor by a stairway, one floor at a time.", "B23.4")
            return Entry((Term(1, "stairs", "B23.4"),), 1)
        side = side_toward(to.hex, origin.hex) if origin else self._side_off_map(to.hex)
        if side is None:
            raise Refusal(f"{self.map.name(to)} is not one step away.", "A4.1")
        if to.level > 0 or (origin and origin.level > 0):
            joined = facts.joined[side] and facts.barriers[side] is not Barrier.ROWHOUSE
            if not origin or not joined or self.height(origin) != self.height(to):
                raise Refusal("An upper floor leads only to the same floor of the same building.", "B23.421")
            type = self.at(to)
            return Entry((Term(2, type.name, type.rule),), 2)
        if self.map.hexes[to.hex].roads[side] and min(to.level, origin.level if origin else 0) < 0:
            raise Refusal("The road leads onto the bridge, not beneath it.", "B6.4")
        return self._cross(origin, to, side, off_road, self._rise(origin, facts))

    def _price_named(self, origin: Location | None, to: Location) -> Entry:
        if origin is None or distance(origin.hex, to.hex) > 1:
            raise Refusal(f"{self.map.name(to)} is not one step away.", "A4.1")
        levels = (origin.level, to.level)
        if origin.level == SEWER and (to.level == SEWER or to == Location(origin.hex)):
            return Entry((Term(1, "along the sewer" if to.level else "out of the manhole", "B8.41"),), 1)
        if SEWER in levels:
            raise Refusal("A sewer is entered only by Sewer Movement, and left only by its manhole.", "B8.4")
        if PILLBOX in levels:
            return self._price_pillbox(origin, to)
        facts = self.facts(to)
        if (side := side_toward(to.hex, origin.hex)) is not None:
            level = self.height(origin) - (origin.level == ROOF) == self.height(to) - (to.level == ROOF)
            if not facts.joined[side] or not level or (origin.level != to.level and facts.barriers[side]):
                raise Refusal("A rooftop leads only to the same height of the same building.", "B23.8")
            if origin.level != to.level and self.map.hexes[origin.hex].level == facts.level:
                raise Refusal("A rooftop is reached from the floor beneath it.", "B23.8")
            return Entry((Term(2, self.at(to).name, "B23.8"),), 2)
        if min(levels) != facts.storeys:
            raise Refusal("A rooftop is reached from the floor beneath it.", "B23.8")
        if not facts.factory:
            return Entry((Term(1, "stairs", "B23.8"),), 1)
        if not (facts.stairway or any(facts.roads)):
            raise Refusal("A factory's roof is reached only by a stairwell, or where a road comes in.", "B23.87")
        cost = self.map.storey(Location(to.hex, ROOF))
        return Entry((Term(cost, "stairs of the factory", "B23.87"),), cost)

    def _price_pillbox(self, origin: Location, to: Location) -> Entry:
        outside = to if origin.level == PILLBOX else origin
        if outside == Location(origin.hex) == Location(to.hex):
            return Entry((Term(1, "out of the pillbox" if outside == to else "into the pillbox", "B30.4"),), 1)
        if outside not in self.sites.trenches:
            raise Refusal("A pillbox is entered and left only through its own hex.", "B30.4")
        self._price(Location(origin.hex), Location(to.hex), False)
        terms = (Term(1, "between trench and bunker", "B30.8"), *slope(self.height(to) - self.height(origin)))
        return Entry(terms, total(terms))

    def _cross(self, origin: Location | None, to: Location, side: int, off_road: bool, rise: int) -> Entry:
        """A4.13: over a hexside at ground level. A road also leads through a gate, or up to a building's door."""
        facts, type = self.facts(to), self.at(to)
        if origin and facts.factory and facts.joined[side] and self.map.hexes[origin.hex].factory and not rise:
            return Entry((Term(1, "inside the factory", "B23.742"),), 1)
        if facts.roads[side] and (facts.bridge or not off_road):
            terms = [Term(1, "road", "B3.4"), *slope(rise)]
            return Entry(tuple(terms), total(terms), road=True, exposed=True)
        if facts.bridge or (origin and self.facts(origin).bridge and not facts.roads[side]):
            raise Refusal(*_BY_ROAD_ONLY)
        on_path = facts.paths[side] and "path" in type.traits and not facts.depression
        exposed = type.terrain is Terrain.SHELLHOLES and not off_road
        terms = [Term(1, "path", "B13.6") if on_path else _terrain(type, facts, exposed), *slope(rise)]
        if origin:
            terms += _barrier(facts, side)
        tiring = stream_depth(facts) is Depth.DEEP
        if type.cost in WHOLE_MOVE and not on_path:
            return Entry(tuple(terms), total(terms), whole=type.cost, hardship=type.name, tiring=tiring)
        if origin and facts.barriers[side] is Barrier.CACTUS_HEDGE:
            hedge = Term(0, "cactus hedge: the whole move", "B9.7")
            return Entry((hedge,), 0, whole="minimum", hardship="cactus hedge", tiring=tiring)
        if facts.tracks[side] and (saved := min(1, total(terms) - 1)):
            terms.append(Term(-saved, "track", "F9.1"))
        return Entry(tuple(terms), total(terms), exposed=exposed, tiring=tiring)

    def _rise(self, origin: Location | None, facts: HexFacts) -> int:
        """From off the map a hill is one climb, however high (A2.51)."""
        return facts.level - self.height(origin) if origin else int(facts.level > 0)

    def _side_off_map(self, hex: Hex) -> int | None:
        sides = [side for side in SIDES if neighbours(hex)[side] not in self.map.hexes]
        return max(sides, key=lambda side: self.map.hexes[hex].roads[side], default=None)


def _terrain(type: TerrainType, facts: HexFacts, between_shellholes: bool) -> Term:
    """The cost of terrain as one term, since a climb doubles all of it (B10.4)."""
    if type.cost in WHOLE_MOVE:
        return Term(0, f"{type.name}: the whole move", type.rule)
    if facts.landform and facts.landform.sandy:
        label = "sand" if type.terrain is Terrain.OPEN else f"sand and {type.name}"
        return Term(1 + (1 if between_shellholes else float(type.cost)), label, "F7.3")
    if facts.depression is None or facts.footbridge:
        return (
            Term(1, "between the shellholes", "B2.4")
            if between_shellholes
            else Term(float(type.cost), type.name, type.rule)
        )
    depth = stream_depth(facts)
    floor = _STREAM_COSTS[depth] if depth else _DEPRESSION_COSTS[facts.depression]
    if depth and facts.ford:
        floor = Term(floor.value, "ford", "B20.81")
    if type.open or between_shellholes:
        return floor
    extra = 1 if type.terrain is Terrain.SHELLHOLES else float(type.cost)
    return Term(floor.value + extra, f"{floor.label} and {type.name}", floor.rule)


def slope(rise: int) -> list[Term]:
    terms = [Term(2, "uphill", "A4.133", times=True)] if rise > 0 else []
    if abs(rise) > 1:
        terms.append(Term((abs(rise) - 1) * (2 if rise > 0 else 1), "abrupt change of level", "B10.51"))
    return terms


def _barrier(facts: HexFacts, side: int | None) -> list[Term]:
    barrier = None if side is None else facts.barriers[side]
    if barrier is Barrier.CLIFF:
        raise Refusal("A cliff is in the way.", "B11.4")
    return [_BARRIER_COSTS[barrier]] if barrier else []


@lru_cache(maxsize=16)
def _ground(map: Map, sites: Sites) -> Ground:
    return Ground(map, sites)


def ground_of(map: Map, sites: Sites = NO_SITES) -> Ground:
    return _ground(map, sites)

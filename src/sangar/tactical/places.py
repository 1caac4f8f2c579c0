"""The Locations of a map: what each is like, and what it sees. `Ground` adds the ways between them."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from sangar.boards.facts import Barrier, Depression, Depth, HexFacts, Line, Terrain
from sangar.boards.map import Map
from sangar.core.explain import Refusal, Term
from sangar.core.hexes import (
    BENEATH,
    LEVEL_NAMES,
    PILLBOX,
    ROOF,
    SEWER,
    Hex,
    Location,
    distance,
    neighbours,
)
from sangar.tactical.charts import chart
from sangar.tactical.sites import NO_SITES, Sites

SQUAD_LIMIT = 3
WALL_TEM = {Barrier.WALL: 2, Barrier.BOCAGE: 2, Barrier.HEDGE: 1, Barrier.CACTUS_HEDGE: 1}


@dataclass(frozen=True, slots=True)
class TerrainType:
    terrain: Terrain
    name: str
    rule: str
    tem: int
    cost: str
    """MF, or `all`, `minimum` (only by Minimum Move) or `no`."""
    traits: frozenset[str]

    @property
    def open(self) -> bool:
        return "open" in self.traits


TERRAIN = {
    Terrain(row["terrain"]): TerrainType(
        Terrain(row["terrain"]),
        row["name"],
        row["rule"],
        int(row["tem"]),
        row["cost"],
        frozenset(row["traits"].split()),
    )
    for row in chart("terrain")
}
_FLOOD = replace(TERRAIN[Terrain.WATER], name="a flooded stream", rule="B20.44")
_SHALLOWS = TerrainType(Terrain.WATER, "fordable water", "B21.41", 0, "all", frozenset({"open", "fording"}))
_MUDFLAT = replace(TERRAIN[Terrain.MARSH], name="mudflat", rule="B16.71", cost="2")
FOOTBRIDGE = TerrainType(Terrain.OPEN, "foot bridge", "B6.44", 0, "1", frozenset({"open"}))
_COLLAPSED_HUT = TerrainType(Terrain.HUT, "collapsed hut", "G5.5", 0, "2", frozenset({"concealment"}))
_NAMED_LEVELS = {
    PILLBOX: TerrainType(Terrain.OPEN, "pillbox", "B30", 0, "1", frozenset({"concealment", "rally"})),
    ROOF: TerrainType(Terrain.OPEN, "rooftop", "B23.8", 0, "2", frozenset({"open"})),
    SEWER: TerrainType(Terrain.OPEN, "sewer", "B8", 0, "all", frozenset({"concealment"})),
}


class Places:
    """Static, so each answer is worked out once per map."""

    def __init__(self, map: Map, sites: Sites = NO_SITES) -> None:
        self.map, self.sites = map, sites
        self.pillboxes = {pillbox.inside: pillbox for pillbox in sites.pillboxes}
        roofs = [Location(hex, ROOF) for hex in map.hexes if map.has_roof(hex)] if sites.roofs else []
        sewers = [Location(hex, SEWER) for hex in map.manholes] if sites.sewers else []
        self.added = dict.fromkeys((*self.pillboxes, *roofs, *sewers))
        """The Locations that the map does not list."""
        self.seen_from = self._seen_from if self.added else map.seen_from
        """Every Location in LOS, with the Hindrance on the way."""
        self.hindrance = self._hindrance if self.added else map.hindrance
        """`seen_from(viewer).get(target)`, without tracing the whole of a large map. See `Map.hindrance`."""
        self._fields: dict[Location, Mapping[Location, int]] = {}
        self.types = dict(TERRAIN)
        if not 6 <= map.spec.month <= 9:
            # B15.6: out of season grain is Open Ground, but ploughed fields are slow going from April.
            cost = TERRAIN[Terrain.GRAIN].cost if map.spec.month in (4, 5) else "1"
            self.types[Terrain.GRAIN] = replace(TERRAIN[Terrain.OPEN], name="bare field", rule="B15.6", cost=cost)
        self._altered = _waters(map) | dict.fromkeys(sites.collapsed, _COLLAPSED_HUT)
        folds = [hex for hex, facts in map.hexes.items() if facts.landform or Barrier.DUNE_CREST in facts.barriers]
        self.folded = frozenset(each for hex in folds for each in (hex, *neighbours(hex)))
        """The hexes with a deir, a hillock or sand, and those beside them."""

    def facts(self, location: Location) -> HexFacts:
        """Of its hex. Beneath a bridge there is only the bed that it spans (B6.1)."""
        facts = self.map.hexes[location.hex]
        if location.level == BENEATH:
            return replace(facts, bridge=False, level=facts.level - 1, roads=(False,) * 6)
        return facts

    def at(self, location: Location) -> TerrainType:
        if location.level in _NAMED_LEVELS:
            pillbox = self.pillboxes.get(location)
            return _pillbox(pillbox.front) if pillbox else _NAMED_LEVELS[location.level]
        if self._altered and location.hex in self._altered:
            return self._altered[location.hex]
        facts = self.map.hexes[location.hex]
        terrain = facts.terrain
        if facts.wooded and not location.level:
            return _among_woods(self.types[terrain])
        if location.level > 0 and terrain is Terrain.OPEN:
            terrain = Terrain.STONE_BUILDING  # B23.73: the marketplace is open only underneath
        return self.types[terrain]

    def limit(self, location: Location) -> int:
        """The squads that it holds without overstacking (A5.1, B6.44, B30.111, G2.2, G3.1)."""
        if location.level:
            return self.pillboxes[location].capacity if location in self.pillboxes else SQUAD_LIMIT
        facts = self.map.hexes[location.hex]
        if facts.footbridge:
            return 1
        return 2 if facts.terrain in (Terrain.DENSE_JUNGLE, Terrain.BAMBOO) and not any(facts.roads) else SQUAD_LIMIT

    def wading(self, location: Location) -> Term | None:
        """B16.32, B20.6, B21.42: what halves the firepower of a unit that stands in water."""
        facts, type = self.facts(location), self.at(location)
        if facts.bridge or facts.footbridge or location.level in LEVEL_NAMES:
            return None
        if type is _SHALLOWS:
            return Term(0.5, "fording", "B21.42", times=True)
        if facts.terrain in (Terrain.MARSH, Terrain.SWAMP):
            return Term(0.5, f"firing from {type.name}", "B16.32", times=True)
        wet = facts.depression is Depression.STREAM and facts.depth is not Depth.DRY
        return Term(0.5, "firing from a stream", "B20.6", times=True) if wet else None

    @cached_property
    def desert(self) -> bool:
        """F.1: every board of the map is a desert board, which is told by its terrain."""
        boards = [name for name in self.map.hashes if not name.startswith("overlay ")]
        return all(any(_arid(self.map.hexes[hex]) for hex in self.map.board_hexes(name)) for name in boards)

    @cached_property
    def walls(self) -> dict[Location, tuple[Location, ...]]:
        """B9.32, B9.35: where Wall Advantage can be had, each with those that share a wall with it at its level."""
        hexes, found = self.map.hexes, {}
        for hex, facts in hexes.items():
            if any(facts.barriers) and not (facts.bridge or facts.depression):
                sides = zip(neighbours(hex), facts.barriers, strict=True)
                beyond = [other for other, barrier in sides if barrier in WALL_TEM and other in hexes]
                if any(hexes[other].level + bool(hexes[other].depression) >= facts.level for other in beyond):
                    found[Location(hex)] = tuple(Location(each) for each in beyond if hexes[each].level == facts.level)
        return found

    @cached_property
    def walled(self) -> frozenset[Location]:
        return frozenset(self.walls)

    @cached_property
    def bare_walls(self) -> frozenset[Location]:
        """B9.323: those of `walls` with no TEM of their own."""
        return frozenset(place for place in self.walls if self.at(place).tem <= 0)

    @cached_property
    def bocage(self) -> frozenset[Location]:
        return frozenset(place for place in self.walls if Barrier.BOCAGE in self.map.hexes[place.hex].barriers)

    @cached_property
    def near_depressions(self) -> frozenset[Location]:
        """In one, or beside one."""
        sunken = [hex for hex, facts in self.map.hexes.items() if facts.depression]
        return frozenset(Location(each) for hex in sunken for each in (hex, *neighbours(hex)))

    @cached_property
    def near_sand_or_stones(self) -> frozenset[Hex]:
        """In sand or hammada, or beside it."""
        hexes = self.map.hexes.items()
        rough = [hex for hex, facts in hexes if facts.terrain is Terrain.HAMMADA or _sandy(facts)]
        return frozenset(each for hex in rough for each in (hex, *neighbours(hex)))

    def height(self, location: Location) -> int:
        """A roof counts as the whole level above it."""
        return self.map.elevation(location)

    @cached_property
    def locations(self) -> tuple[Location, ...]:
        return (*self.map.locations, *self.added)

    @cached_property
    def upstairs(self) -> frozenset[Location]:
        """The upper floors and roofs."""
        return frozenset(place for place in self.locations if place.level > 0)

    @cached_property
    def buildings(self) -> dict[int | None, frozenset[Location]]:
        """The Locations in the hexes of each building, and under None all the rest."""
        found: dict[int | None, list[Location]] = {}
        for place in self.locations:
            found.setdefault(self.map.hexes[place.hex].building, []).append(place)
        return {building: frozenset(places) for building, places in found.items()}

    @cached_property
    def under_one_roof(self) -> dict[Location, frozenset[Location]]:
        """For each of `upstairs`, the Locations of its building."""
        return {place: self.buildings[self.map.hexes[place.hex].building] for place in self.upstairs}

    def levels(self, hex: Hex) -> tuple[int, ...]:
        """Of a hex's Locations, the ground first."""
        return (*self.map.levels(hex), *(level for level in LEVEL_NAMES if (hex, level) in self.added))

    def line(self, viewer: Location, target: Location) -> Line:
        """The map's line. A pillbox is seen from all round, but sees only its covered arc and own hex (B30.2)."""
        if viewer.level == PILLBOX and self._blind(viewer, target.hex):
            return Line(distance(viewer.hex, target.hex), True, 0)
        if viewer.hex == target.hex and viewer.hex in self.sites.discovered and viewer.level + target.level == SEWER:
            return Line(0, False, 0)
        return self.map.line(viewer, target)

    def line_into(self, viewer: Location, hex: Hex, corner: int | None, onlookers: Iterable[Location] = ()) -> Line:
        if viewer.level == PILLBOX and self._blind(viewer, hex):
            return Line(distance(viewer.hex, hex), True, 0)
        return self.map.line_into(viewer, hex, corner, onlookers)

    def _blind(self, inside: Location, hex: Hex) -> bool:
        return hex != inside.hex and not (inside in self.pillboxes and self.pillboxes[inside].covers(hex))

    def _seen_from(self, viewer: Location) -> Mapping[Location, int]:
        if viewer not in self._fields:
            seen = dict(self.map.seen_from(viewer))
            if viewer.level == PILLBOX:
                seen = {place: hindrance for place, hindrance in seen.items() if not self._blind(viewer, place.hex)}
            lines = ((place, self.line(viewer, place)) for place in (*self.added, *self._above(viewer)))
            self._fields[viewer] = seen | {place: line.hindrance for place, line in lines if not line.blocked}
        return self._fields[viewer]

    def _hindrance(self, viewer: Location, target: Location, crowds: Iterable[Collection[Location]] = ()) -> int | None:
        if viewer.level or target.level:
            return self._seen_from(viewer).get(target)
        return self.map.hindrance(viewer, target, crowds)

    def seen_among(self, viewer: Location, places: Collection[Location]) -> set[Location]:
        """Those of the places that are `seen_from` there."""
        return self._seen_from(viewer).keys() & places if self.added else self.map.seen_among(viewer, places)

    def looking_on(self, viewers: Collection[Location], places: Collection[Location]) -> set[Location]:
        """Those of the viewers who see any of a few places on the ground."""
        if not self.added:
            return self.map.looking_on(viewers, places)
        found = {each for each in viewers if each.level and self.seen_among(each, places)}
        return found | self.map.looking_on([each for each in viewers if not each.level], places)

    def _above(self, place: Location) -> tuple[Location, ...]:
        return (Location(place.hex),) if place.level == SEWER else ()

    def holds(self, location: Location) -> bool:
        return location.hex in self.map.hexes and (
            not location.level or location.level in self.map.levels(location.hex) or location in self.added
        )

    def standable(self, location: Location) -> bool:
        return self.holds(location) and (self.at(location).cost != "no" or self.facts(location).bridge)

    def check_standable(self, location: Location) -> None:
        if not self.holds(location):
            raise Refusal("There is no such Location on this map.")
        if not self.standable(location):
            raise Refusal(f"Infantry cannot enter {self.at(location).name}.", self.at(location).rule)


def stream_depth(facts: HexFacts) -> Depth | None:
    """B20.81: to enter, a ford is one class shallower than its stream."""
    if facts.depression is not Depression.STREAM or facts.bridge or facts.footbridge:
        return None
    depths = list(Depth)
    return depths[max(0, depths.index(facts.depth or Depth.SHALLOW) - facts.ford)]


def _waters(map: Map) -> dict[Hex, TerrainType]:
    """The hexes that depth changes. B16.6: marsh dries out, or drowns, with the water that it joins."""
    waters: dict[Hex, TerrainType] = {}
    marshes: list[tuple[Hex, TerrainType]] = []
    for hex, facts in map.hexes.items():
        if facts.depth is None or facts.bridge:
            continue
        stream = facts.depression is Depression.STREAM
        if facts.footbridge:
            waters[hex] = FOOTBRIDGE
        elif stream_depth(facts) is Depth.FLOODED:
            waters[hex] = _FLOOD
        elif not stream and (facts.ford or facts.depth is Depth.SHALLOW):
            waters[hex] = _SHALLOWS
        if facts.depth is (Depth.DRY if stream else Depth.SHALLOW):
            marshes.append((hex, _MUDFLAT))
        elif facts.depth is Depth.FLOODED:
            marshes.append((hex, _FLOOD))
    for hex, type in marshes:
        for other in neighbours(hex):
            if other not in waters and other in map.hexes and map.hexes[other].terrain is Terrain.MARSH:
                waters[other] = type
                marshes.append((other, type))
    return waters


def _sandy(facts: HexFacts) -> bool:
    return facts.landform is not None and facts.landform.sandy


def _arid(facts: HexFacts) -> bool:
    return _sandy(facts) or facts.terrain in (Terrain.SCRUB, Terrain.HAMMADA) or facts.depression is Depression.WADI


@lru_cache
def _pillbox(tem: int) -> TerrainType:
    return replace(_NAMED_LEVELS[PILLBOX], tem=tem)


@lru_cache
def _among_woods(building: TerrainType) -> TerrainType:
    """A2.4: a hex of two terrains has the cost and the TEM of both."""
    woods = TERRAIN[Terrain.WOODS]
    cost = f"{float(building.cost) + float(woods.cost):g}"
    return replace(building, name=f"{building.name} and woods", rule="A2.4", tem=building.tem + woods.tem, cost=cost)

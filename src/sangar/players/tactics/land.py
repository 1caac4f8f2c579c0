"""A map as arrays with one entry for each Location, so that a player can weigh them all at once."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sangar.boards.facts import Barrier
from sangar.core.explain import Refusal
from sangar.core.hexes import PILLBOX, SEWER, Location, hexes_at_corner, within
from sangar.tactical import sight
from sangar.tactical.air import STILL, Air
from sangar.tactical.base_rules import BASE_RULES
from sangar.tactical.fortifications.pillboxes import Pillboxes
from sangar.tactical.game import Options
from sangar.tactical.ground import Ground, ground_of
from sangar.tactical.infantry.bypass import ways_around
from sangar.tactical.infantry.climbing import faces
from sangar.tactical.infantry.cover import Cover, cover
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.infantry.strides import Leg
from sangar.tactical.marked_ground import marked_ground
from sangar.tactical.markers import MarkerKind
from sangar.tactical.modules.rooftops import Rooftops
from sangar.tactical.position import Position
from sangar.tactical.scenario import Scenario
from sangar.tactical.screens import BLOCKING, Screens, screens_of, thickness
from sangar.tactical.sites import Sites
from sangar.tactical.state import State

Field = NDArray[np.float64]
"""A number for each Location."""
Mask = NDArray[np.bool_]
Whole = NDArray[np.int64]

FARTHEST_FIRE = 16
WHOLE_MOVE_MF = 6
_OBSTACLES = (MarkerKind.BLAZE, MarkerKind.RUBBLE)


class Hop(NamedTuple):
    """From one place where a stack may stop to the next."""

    to: int
    cost: float
    leg: Leg
    """Its first step, which is its only one unless it goes by bypass."""
    road: bool = False
    exposed: bool = False
    """It ends outside the cover of its hex."""
    whole: bool = False
    bypassed: int | None = None


class Lines(NamedTuple):
    """Between one Location and every other."""

    seen: Mask
    range: Whole
    hindrance: Whole
    cover_there: Whole
    """TEM and Hindrance against fire from the one."""
    open_there: Mask
    cover_here: Whole
    """TEM and Hindrance of the one against fire from each other."""


class Dimness(NamedTuple):
    """What the night leaves of the `Lines` between one Location and every other."""

    there: Field
    """The chance that the one makes out each other in this Player Turn."""
    here: Field
    """That each other makes out the one."""
    later_there: Field
    """The same once the flares have burnt out."""
    later_here: Field
    drm_there: Whole
    drm_here: Whole

    @property
    def either_here(self) -> Field:
        """For a place that is chosen both for the rest of this Player Turn and for the next."""
        return (self.here + self.later_here) / 2


class Land:
    """Static, so each answer is worked out once per map. Get one from `land_of`."""

    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        self.lie = self
        """The land without its smoke, which is all that distances depend on."""
        self.locations = ground.locations
        self.number = {location: number for number, location in enumerate(self.locations)}
        types = [ground.at(location) for location in self.locations]
        self.tem: Field = np.array([type.tem for type in types], float)
        self.open: Mask = np.array([type.open for type in types])
        self.shelter: Mask = np.array(["rally" in type.traits for type in types])
        self.concealing: Mask = np.array(["concealment" in type.traits for type in types])
        self.limit: Field = np.array([ground.limit(location) for location in self.locations], float)
        self.sewer: Mask = np.array([location.level == SEWER for location in self.locations])
        self.lit: Mask = np.ones(len(types), bool)
        """By night, only what is Illuminated."""
        ones, zeros = np.ones(len(types)), np.zeros(len(types), np.int64)
        self._daylight = Dimness(ones, ones, ones, ones, zeros, zeros)
        self.across: Whole = np.array([hex.column for hex, _ in self.locations])
        self.down: Whole = np.array([hex.row - (hex.column >> 1) for hex, _ in self.locations])
        self.entrances: list[list[tuple[int, float]]] = [[] for _ in self.locations]
        """For each Location, those from which one step leads into it, with the MF."""
        around = []
        for number, origin in enumerate(self.locations):
            exits = ground.exits(origin) if ground.standable(origin) else ()
            around.append([number, *(self.number[to] for to in exits if ground.entry(origin, to).whole != "all")])
            for to in exits:
                entry = ground.entry(origin, to)
                self.entrances[self.number[to]].append((number, WHOLE_MOVE_MF if entry.whole else entry.cost))
        self.cliffs: dict[int, list[tuple[int, float]]] = {}
        """Like `entrances`, for the ways that must be climbed."""
        for hex, facts in ground.map.hexes.items():
            if Barrier.CLIFF in facts.barriers and ground.standable(origin := Location(hex)):
                for low, high in (hold.ends for hold in faces(ground, origin, scaling=False)):
                    cost = climbing_cost(ground.height(high) - ground.height(low))
                    self.cliffs.setdefault(self.number[origin], []).append(
                        (self.number[high if origin == low else low], cost)
                    )
        width = max(map(len, around))
        self.around: Whole = np.array([row + row[:1] * (width - len(row)) for row in around])
        """For each Location, itself and those that an advance can reach."""
        # The engine's own `cover` is asked in a game with nobody in it, so that its answers can be kept.
        modules = (_KnownSites(ground.sites), *([Rooftops()] if ground.sites.roofs else []))
        nobody = Scenario("", "", ground.map.spec, {}, "", "", 0, modules=modules)
        self.empty = Position.empty(nobody, BASE_RULES, "", Options()).game
        self._ranges: dict[Location, Whole] = {}
        self._hops: dict[Location, list[Hop]] = {}
        self._seen: dict[Location, Mask] = {}
        self._lines: dict[Location, Lines] = {}
        self._sights: dict[Location, tuple[Mask, Whole]] = {}

    def zeros(self) -> Field:
        return np.zeros(len(self.locations))

    def numbers(self, places: Iterable[Location]) -> list[int]:
        return [self.number[place] for place in places]

    def ranges(self, origin: Location) -> Whole:
        if (ranges := self._ranges.get(origin)) is None:
            number = self.number[origin]
            across, down = self.across - self.across[number], self.down - self.down[number]
            ranges = self._ranges[origin] = (abs(across) + abs(down) + abs(across + down)) >> 1
            ranges.flags.writeable = False
        return ranges

    def seen(self, origin: Location) -> Mask:
        """Where small arms can fire both ways, which leaves out the blind sides of a pillbox."""
        if origin not in self._seen:
            seen = np.zeros(len(self.locations), bool)
            near = map(self.locations.__getitem__, np.flatnonzero(self.ranges(origin) <= FARTHEST_FIRE).tolist())
            seen[self.numbers(self.empty.ground.seen_among(origin, list(near)))] = True
            for inside, pillbox in self.ground.pillboxes.items():
                seen[self.number[inside]] &= pillbox.covers(origin.hex)
            if origin in self.ground.pillboxes:
                seen &= self.ranges(origin) > 0
            self._seen[origin] = seen
        return self._seen[origin]

    def lines(self, origin: Location) -> Lines:
        if origin not in self._lines:
            seen = self.seen(origin)
            hindrance, there, here = np.zeros((3, len(seen)), np.int64)
            in_the_open = np.zeros(len(seen), bool)
            for number in np.flatnonzero(seen).tolist():
                other = self.locations[number]
                outward = cover(self.empty, origin, other)
                hindrance[number], in_the_open[number] = outward.line.hindrance, outward.open
                there[number] = _tem(outward)
                here[number] = _tem(cover(self.empty, other, origin, traced=False))
            self._lines[origin] = Lines(
                seen, self.ranges(origin), hindrance, there + hindrance, in_the_open, here + hindrance
            )
        return self._lines[origin]

    def dimness(self, origin: Location) -> Dimness:
        return self._daylight

    def sights(self, origin: Location) -> tuple[Mask, Whole]:
        """What a gun there sees, at any range, and the Hindrance on the way."""
        if origin not in self._sights:
            field = self._field_of_view(origin)
            seen, hindrance = np.zeros(len(self.locations), bool), np.zeros(len(self.locations), np.int64)
            seen[self.numbers(field)], hindrance[self.numbers(field)] = True, list(field.values())
            self._sights[origin] = seen, hindrance
        return self._sights[origin]

    def _field_of_view(self, origin: Location) -> Mapping[Location, int]:
        return sight.field_of_view(self.empty, origin)

    def hops(self, origin: Location) -> list[Hop]:
        if origin not in self._hops:
            steps = [hop for to in self.ground.exits(origin) for hop in self.steps(origin, to) if _on_foot(origin, to)]
            self._hops[origin] = [*steps, *self._bypasses(origin)]
        return self._hops[origin]

    def steps(self, origin: Location | None, to: Location) -> Iterator[Hop]:
        """The ways to take one step: the quick one, and the one through cover if that is different."""
        try:
            entry = self.ground.entry(origin, to)
            exposed = entry.exposed and not self.ground.at(to).open
            yield Hop(self.number[to], entry.cost, Leg(to), entry.road, exposed, bool(entry.whole))
            if exposed:
                entry = self.ground.entry(origin, to, off_road=True)
                yield Hop(self.number[to], entry.cost, Leg(to, off_road=True), whole=bool(entry.whole))
        except Refusal:
            return

    def out_of_bypass(self, obstacle: Location, corner: int) -> Iterator[Hop]:
        """Into the two other hexes at a corner."""
        for hex in sorted(hexes_at_corner(obstacle.hex, corner)):
            if (to := Location(hex)) in self.ground.exits(obstacle):
                try:
                    entry = self.ground.entry(obstacle, to, off_road=True)
                except Refusal:
                    continue
                if not entry.whole:
                    yield Hop(self.number[to], entry.cost, Leg(to))

    def _bypasses(self, origin: Location) -> list[Hop]:
        """The cheapest bypass to each place two hexes away."""
        cheapest: dict[int, Hop] = {}
        near = self.ground.exits(origin)
        for obstacle in (place for place in near if not (origin.level or place.level)):
            for sides, corners in ways_around(self.ground.map, Pace(origin), obstacle.hex):
                try:
                    skirting = self.ground.bypass_entry(origin, obstacle.hex, sides).cost
                except Refusal:
                    continue
                for onward in self.out_of_bypass(obstacle, corners[-1]):
                    cost, beyond = skirting + onward.cost, onward.leg.to not in (origin, *near)
                    if beyond and (onward.to not in cheapest or cost < cheapest[onward.to].cost):
                        leg = Leg(obstacle, bypass=sides)
                        cheapest[onward.to] = Hop(onward.to, cost, leg, bypassed=self.number[obstacle])
        return list(cheapest.values())


class _MarkedLand(Land):
    """A land under smoke, fog or fire. These come and go, so it only patches what the bare land has worked out."""

    def __init__(self, bare: Land, ground: Ground, screens: Screens | None, foggy: bool) -> None:
        self.__dict__.update(bare.__dict__)
        self.ground, self._bare, self._screens, self._foggy = ground, bare, screens, foggy
        self._hops, self._seen, self._lines, self._sights = {}, {}, {}, {}
        self._marked = {hex for _, at in ground.markers for hex in within(at.hex, 2)}
        obstacles = tuple(marker for marker in ground.markers if marker.kind in _OBSTACLES)
        if obstacles and obstacles != ground.markers:
            self.lie = land_of(marked_ground(ground.map, obstacles, sites=ground.sites))
            self.entrances, self.around = self.lie.entrances, self.lie.around
        elif obstacles:
            self.lie, self.entrances, self.around = self, list(bare.entrances), bare.around.copy()
            self._shut_out(bare)

    def _shut_out(self, bare: Land) -> None:
        for number, origin in enumerate(self.locations):
            if origin.hex in self._marked:
                open = self.ground.exits(origin)
                for to in self.numbers(place for place in bare.ground.exits(origin) if place not in open):
                    self.entrances[to] = []
                    self.around[number][self.around[number] == to] = number

    def seen(self, origin: Location) -> Mask:
        if origin not in self._seen:
            self._seen[origin] = self._bare.seen(origin) & (self._thickness(origin) < BLOCKING)
        return self._seen[origin]

    def lines(self, origin: Location) -> Lines:
        if origin not in self._lines:
            bare, added = self._bare.lines(origin), self._thickness(origin)
            hindrance = bare.hindrance + added
            self._lines[origin] = (
                bare
                if not added.any()
                else Lines(
                    bare.seen & (hindrance < BLOCKING),
                    bare.range,
                    hindrance,
                    bare.cover_there + added,
                    bare.open_there & (added == 0),
                    bare.cover_here + added,
                )
            )
        return self._lines[origin]

    def hops(self, origin: Location) -> list[Hop]:
        nearby = origin.hex in self._marked or self._foggy
        return super().hops(origin) if nearby else self._bare.hops(origin)

    def _field_of_view(self, origin: Location) -> Mapping[Location, int]:
        field = super()._field_of_view(origin)
        return self._screens.thinned(origin, field) if self._screens else field

    def _thickness(self, origin: Location) -> Whole:
        added = np.zeros(len(self.locations), np.int64)
        if self._screens:
            seen = (self.locations[number] for number in np.flatnonzero(self._bare.seen(origin)).tolist())
            for target in self._screens.shaded(origin, seen):
                added[self.number[target]] = thickness(self._screens.between(origin, target))
        return added


class _KnownSites(Pillboxes):
    """Gives an empty game the Locations of a real one."""

    def __init__(self, sites: Sites) -> None:
        self._sites = sites

    def sites(self, state: State, found: Sites) -> Sites:
        return self._sites


def climbing_cost(levels: int) -> float:
    """In MF: a turn for each level, and something for the risk."""
    return (WHOLE_MOVE_MF + 1) * levels + 3


def _on_foot(origin: Location, to: Location) -> bool:
    """It is a step that any unit can take in its move: not out of a sewer, nor from a trench into a bunker."""
    return origin.level != SEWER and (to.level != PILLBOX or origin.hex == to.hex)


def _tem(shelter: Cover) -> int:
    return int(shelter.tem.value) if shelter.tem else 0


_bare_land = lru_cache(maxsize=4)(Land)


@lru_cache(maxsize=8)
def land_of(ground: Ground, air: Air = STILL) -> Land:
    bare = _bare_land(ground_of(ground.map, ground.sites._replace(discovered=())))
    screens = screens_of(ground.map, ground.markers, air)
    return _MarkedLand(bare, ground, screens, air.fog is not None) if ground.markers or screens else bare

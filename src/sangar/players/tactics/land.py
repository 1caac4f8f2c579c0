"""A map as arrays with one entry for each Location, so that a player can weigh them all at once."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sangar.core.explain import Refusal
from sangar.core.hexes import Location, hexes_at_corner
from sangar.tactical import sight
from sangar.tactical.base_rules import BASE_RULES
from sangar.tactical.game import Options
from sangar.tactical.ground import Ground
from sangar.tactical.infantry.bypass import ways_around
from sangar.tactical.infantry.cover import Cover, cover
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.infantry.strides import Leg
from sangar.tactical.position import Position
from sangar.tactical.scenario import Scenario

Field = NDArray[np.float64]
"""A number for each Location."""
Mask = NDArray[np.bool_]
Whole = NDArray[np.int64]

FARTHEST_FIRE = 16
WHOLE_MOVE_MF = 6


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


class Land:
    """Static, so each answer is worked out once per map. Get one from `land_of`."""

    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        self.locations = ground.map.locations
        self.number = {location: number for number, location in enumerate(self.locations)}
        types = [ground.at(location) for location in self.locations]
        self.tem: Field = np.array([type.tem for type in types], float)
        self.open: Mask = np.array([type.open for type in types])
        self.shelter: Mask = np.array(["rally" in type.traits for type in types])
        self.concealing: Mask = np.array(["concealment" in type.traits for type in types])
        self._across: Whole = np.array([hex.column for hex, _ in self.locations])
        self._down: Whole = np.array([hex.row - (hex.column >> 1) for hex, _ in self.locations])
        self.entrances: list[list[tuple[int, float]]] = [[] for _ in self.locations]
        """For each Location, those from which one step leads into it, with the MF."""
        around = []
        for number, origin in enumerate(self.locations):
            exits = ground.exits(origin) if ground.standable(origin) else ()
            around.append([number, *(self.number[to] for to in exits if ground.entry(origin, to).whole != "all")])
            for to in exits:
                entry = ground.entry(origin, to)
                self.entrances[self.number[to]].append((number, WHOLE_MOVE_MF if entry.whole else entry.cost))
        width = max(map(len, around))
        self.around: Whole = np.array([row + row[:1] * (width - len(row)) for row in around])
        """For each Location, itself and those that an advance can reach."""
        # The engine's own `cover` is asked in a game with nobody in it, so that its answers can be kept.
        nobody = Scenario("", "", ground.map.spec, {}, "", "", 0, markers=ground.markers)
        self._empty = Position.empty(nobody, BASE_RULES, "", Options()).game
        self._hops: dict[Location, list[Hop]] = {}
        self._seen: dict[Location, Mask] = {}
        self._lines: dict[Location, Lines] = {}

    def zeros(self) -> Field:
        return np.zeros(len(self.locations))

    def numbers(self, places: Iterable[Location]) -> list[int]:
        return [self.number[place] for place in places]

    def ranges(self, origin: Location) -> Whole:
        number = self.number[origin]
        across, down = self._across - self._across[number], self._down - self._down[number]
        ranges: Whole = (abs(across) + abs(down) + abs(across + down)) >> 1
        return ranges

    def seen(self, origin: Location) -> Mask:
        if origin not in self._seen:
            seen = np.zeros(len(self.locations), bool)
            seen[self.numbers(sight.field_of_view(self._empty, origin))] = True
            self._seen[origin] = seen & (self.ranges(origin) <= FARTHEST_FIRE)
        return self._seen[origin]

    def lines(self, origin: Location) -> Lines:
        if origin not in self._lines:
            seen = self.seen(origin)
            hindrance, there, here = np.zeros((3, len(seen)), np.int64)
            in_the_open = np.zeros(len(seen), bool)
            for number in np.flatnonzero(seen).tolist():
                other = self.locations[number]
                outward = cover(self._empty, origin, other)
                hindrance[number], in_the_open[number] = outward.line.hindrance, outward.open
                there[number] = _tem(outward)
                here[number] = _tem(cover(self._empty, other, origin, traced=False))
            self._lines[origin] = Lines(
                seen, self.ranges(origin), hindrance, there + hindrance, in_the_open, here + hindrance
            )
        return self._lines[origin]

    def hops(self, origin: Location) -> list[Hop]:
        if origin not in self._hops:
            steps = [hop for to in self.ground.exits(origin) for hop in self.steps(origin, to)]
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
        for obstacle in near if origin.level == 0 else ():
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


def _tem(shelter: Cover) -> int:
    return int(shelter.tem.value) if shelter.tem else 0


@lru_cache(maxsize=4)
def land_of(ground: Ground) -> Land:
    return Land(ground)

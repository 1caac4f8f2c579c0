"""Where a broken unit may rout, given the enemies that it has seen (A10.51). Nothing here reads the game."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from heapq import heappop, heappush

from sangar.core.explain import Refusal
from sangar.core.hexes import Location, distance
from sangar.tactical.ground import Entry, Ground

ROUT_MF = 6
WOUNDED_ROUT_MF = 3


def is_shelter(ground: Ground, location: Location) -> bool:
    return "rally" in ground.at(location).traits


def rout_entry(ground: Ground, origin: Location, to: Location) -> Entry:
    """A routing unit takes whatever cover there is."""
    return ground.entry(origin, to, off_road=ground.holds(to) and not ground.at(to).open)


def objection(ground: Ground, seen: tuple[Location, ...], origin: Location, to: Location) -> Refusal | None:
    for enemy in seen:
        if distance(to.hex, enemy.hex) < distance(origin.hex, enemy.hex):
            return Refusal("A routing unit may never get nearer to an enemy that it has seen.", "A10.51")
        if to == enemy or (origin != enemy and to in ground.adjacent(enemy)):
            return Refusal("A routing unit may not move ADJACENT to a Known enemy.", "A10.51")
    return None


@dataclass(frozen=True, slots=True)
class RoutMap:
    start: Location
    steps: dict[Location, dict[Location, float]]
    """The legal steps within reach, with their MF."""
    goals: tuple[Location, ...]
    """The nearest shelters that it cannot ignore. With none, any legal route will do."""
    options: tuple[Location, ...]
    """Shelters no farther off, which it may take or ignore."""
    to_goal: dict[Location, float]
    """The MF from each Location to a goal or an option."""

    def ways(
        self, origin: Location, budget: float, avoid: Callable[[Location], bool] = lambda place: False
    ) -> dict[Location, tuple[float, tuple[Location, ...]]]:
        """The cheapest path to everywhere within the budget. A path ends at a goal."""
        found: dict[Location, tuple[float, tuple[Location, ...]]] = {}
        frontier: list[tuple[float, Location, tuple[Location, ...]]] = [(0, origin, ())]
        while frontier:
            spent, here, path = heappop(frontier)
            if here in found:
                continue
            found[here] = (spent, path)
            for to, cost in () if path and here in self.goals else self.steps.get(here, {}).items():
                if to not in found and spent + cost <= budget and not avoid(to):
                    heappush(frontier, (spent + cost, to, (*path, to)))
        del found[origin]
        return found


@lru_cache(maxsize=512)
def rout_map(ground: Ground, start: Location, seen: tuple[Location, ...], budget: float) -> RoutMap:
    steps: dict[Location, dict[Location, float]] = {}
    costs: dict[Location, float] = {}
    frontier: list[tuple[float, Location]] = [(0, start)]
    while frontier:
        spent, here = heappop(frontier)
        if here in costs:
            continue
        costs[here], steps[here] = spent, {}
        for to in ground.exits(here) if spent < budget else ():
            entry = rout_entry(ground, here, to)
            cost = max(budget, ROUT_MF) if entry.whole else entry.cost
            if spent + cost <= budget and not objection(ground, seen, here, to):
                steps[here][to] = cost
                heappush(frontier, (spent + cost, to))
    shelters = [place for place in costs if place != start and is_shelter(ground, place)]
    binding = [place for place in shelters if not _may_ignore(ground, start, seen, place)]
    nearest = min((costs[place] for place in binding), default=budget)
    goals = tuple(place for place in binding if costs[place] == nearest)
    options = tuple(place for place in shelters if place not in binding and costs[place] <= nearest)
    return RoutMap(start, steps, goals, options, _distances_to((*goals, *options), steps))


def _may_ignore(ground: Ground, start: Location, seen: tuple[Location, ...], shelter: Location) -> bool:
    building = ground.map.hexes[start.hex].building
    if building is not None and building == ground.map.hexes[shelter.hex].building:
        return True
    return any(distance(shelter.hex, enemy.hex) <= distance(start.hex, enemy.hex) for enemy in seen)


def _distances_to(ends: tuple[Location, ...], steps: dict[Location, dict[Location, float]]) -> dict[Location, float]:
    backward: dict[Location, list[tuple[Location, float]]] = {}
    for here, onward in steps.items():
        for to, cost in onward.items():
            backward.setdefault(to, []).append((here, cost))
    distances: dict[Location, float] = {}
    frontier: list[tuple[float, Location]] = sorted((0, end) for end in ends)
    while frontier:
        left, here = heappop(frontier)
        if here not in distances:
            distances[here] = left
            for before, cost in backward.get(here, ()):
                heappush(frontier, (left + cost, before))
    return distances

"""The ways of vehicles: how far every Location is from a goal, and a roadmap that is quick to search often."""

from collections.abc import Collection, Hashable
from contextlib import suppress
from functools import lru_cache
from heapq import heappop, heappush
from math import inf

import numpy as np

from sangar.core.explain import Refusal, total
from sangar.core.hexes import SIDES, Hex, Location, neighbours, within
from sangar.players.tactics.distances import UNREACHABLE
from sangar.players.tactics.land import Field, Land
from sangar.players.tactics.situation import Situation
from sangar.tactical.fortifications.works import works
from sangar.tactical.ground import Ground, ground_of
from sangar.tactical.hooks.driving import Passage
from sangar.tactical.units import Unit
from sangar.tactical.vehicles.legs import Leg, Roadmap, Stance
from sangar.tactical.vehicles.terrain_chart import Running, charted, running
from sangar.tactical.vehicles.traffic import traffic

_MP_FOR_A_BOG = 6
_BESIDE_THE_GOAL = 2
"""The most that the last step costs, since a vehicle need not enter a building to be at it."""


def road_distances(land: Land, vehicle: Unit, goals: tuple[Location, ...]) -> Field:
    """In MP, over the bare map, as if turning cost nothing."""
    return _distances(land.lie, fighting_gear(vehicle), goals)


def fighting_gear(vehicle: Unit) -> Running:
    return running(vehicle)._replace(buttoned=vehicle.afv)


@lru_cache(maxsize=128)
def _distances(land: Land, gear: Running, goals: tuple[Location, ...]) -> Field:
    ways, found = entrances(ground_of(land.ground.map), gear), dict[Hex, float]()
    frontier = sorted({(0.0, goal.hex) for goal in goals})
    while frontier:
        far, hex = heappop(frontier)
        if hex not in found:
            found[hex] = far
            for before, cost in ways[hex]:
                if before not in found and (step := cost if far else min(cost, _BESIDE_THE_GOAL)) < inf:
                    heappush(frontier, (far + step, before))
    return np.array([found.get(place.hex, UNREACHABLE) for place in land.locations])


@lru_cache(maxsize=16)
def entrances(ground: Ground, gear: Running) -> dict[Hex, list[tuple[Hex, float]]]:
    hexes = ground.map.hexes
    return {
        hex: [
            (other, _least(ground, gear, Passage(Location(other), Location(hex), side)))
            for side, other in enumerate(neighbours(hex))
            if other in hexes
        ]
        for hex in hexes
    }


def _least(ground: Ground, gear: Running, passage: Passage) -> float:
    assert passage.side is not None
    costs, edges = [inf], ground.map.hexes[passage.to.hex].bypass
    for bypass in (None, *(side for side in SIDES if edges[side] and (side - passage.side) % 6 in (1, 5))):
        try:
            going = charted(ground, gear, passage._replace(bypass=bypass))
        except Refusal:
            continue
        cost = gear.mp if going.whole else total(going.terms)
        costs.append((cost if bypass is None else 2 * cost + 2) + _MP_FOR_A_BOG * bool(going.hazards))
    return min(costs)


@lru_cache(maxsize=24)
def _shelf(key: Hashable) -> list[Roadmap]:
    """Where the roadmap of an empty map is kept, by all that it depends on."""
    return []


def _empty_roadmap(situation: Situation, vehicle: Unit) -> Roadmap:
    state, scenario = situation.state, situation.seat.scenario
    load = vehicle.gun.type if vehicle.gun else None, any(unit.rider for unit in state.carried_by(vehicle))
    rules = scenario.date, *(each.describe() for each in scenario.modules)
    key = situation.land.lie, state.air, tuple(works(state).placed), traffic(state).breaks, rules
    if not (shelf := _shelf((key, vehicle.side, vehicle.type, running(vehicle), load))):
        game = situation.seat.imagine({}, "")
        twin = game.state.units[vehicle.id]
        for unit in list(game.state.units.values()):
            game.state.put(unit, None)
        game.state.markers = ()
        game.follow_map()
        shelf.append(Roadmap(game, twin))
    return shelf[0]


class KnownRoads(Roadmap):
    """Away from all units and markers its legs are those of the empty map, which are worked out only once."""

    def __init__(self, situation: Situation, vehicle: Unit, absent: Collection[str] = ()) -> None:
        game = situation.game
        super().__init__(game, game.state.units[vehicle.id], absent)
        self._empty = _empty_roadmap(situation, vehicle)
        crowded = [each.location for each in game.state.units.values() if each.location and each.id != vehicle.id]
        self._crowded = {place.hex for place in (*crowded, *(at for _, at in game.state.markers))}
        self._near = {hex for each in self._crowded for hex in within(each, 1)}

    def onward(self, stance: Stance) -> tuple[Leg, ...]:
        if stance.at is None:
            return super().onward(stance)
        legs = self._empty.onward(stance)
        if stance.at.hex not in self._near:
            return legs
        found = []
        for leg in legs:
            if leg.passage is None or leg.passage.to.hex not in self._crowded or self._as_if_empty(leg.passage):
                found.append(leg)
            else:
                with suppress(Refusal):
                    found.append(self.leg(stance, leg.act))
        return tuple(found)

    def _as_if_empty(self, passage: Passage) -> bool:
        return self.price(passage) == self._empty.price(passage)

"""A run for the exit, planned over all the turns that are left."""

from functools import lru_cache
from math import ceil, inf

import numpy as np

from sangar.core.hexes import Location
from sangar.players.greedy.itinerary import EXITED
from sangar.players.standard.appraisal import Appraisal
from sangar.players.tactics.land import Field, Land, Whole
from sangar.players.tactics.roads import entrances, fighting_gear, road_distances
from sangar.tactical.ground import ground_of
from sangar.tactical.units import Unit
from sangar.tactical.vehicles.terrain_chart import Running

_STRAIGHT_SHARE = 0.75
"""Of its MP, what is left after turning."""
_MOST_MP, _MOST_TURNS = 16, 5
_PER_HEX = 0.1
"""The share of a phase's fire that each hex in the enemy's sight draws."""
_EASY_GOING, _ROUGH = 4, 0.03
"""Each MP that one hex costs beyond the first stands for the second in risk, since a Bog Check is counted in MP."""
_TURN_IN_HAND = 0.7
"""How much it plans to be off a turn early, since an engine may stall or a crew lose its way."""
_PER_MP = 0.004


def prospects(
    appraisal: Appraisal, vehicle: Unit, exits: tuple[Location, ...], passing: Field, halting: Field
) -> Field:
    """What ending this move in each Location leaves of the exit, after the risks of `passing` and `halting` to come.

    So the fire that must be faced in any case does not hold it back, and it halts where one more move will clear that.
    """
    land, turns = appraisal.land, min(_MOST_TURNS, appraisal.turns_left)
    mp = max(1, round(_STRAIGHT_SHARE * min(_MOST_MP, vehicle.chassis.mp)))
    onto, costs, rough = _steps(land.lie, fighting_gear(vehicle), mp)
    tolls, gates = _PER_HEX * passing[onto] + rough, land.numbers(exits)
    values = [land.zeros()]
    for _ in range(turns):
        best = np.full((mp + 1, len(land.locations)), values[-1] - halting)
        for left in range(1, mp + 1):
            onward = np.where(costs <= left, best[np.maximum(0, left - costs), onto] - tolls, -inf)
            np.maximum(best[left], onward.max(axis=1), out=best[left])
            best[left, gates] = EXITED
        values.append(appraisal.style.getaway * np.maximum(0, best[mp]))
    planned: Field = _TURN_IN_HAND * values[max(min(1, turns), turns - 1)] + (1 - _TURN_IN_HAND) * values[turns]
    return planned - _PER_MP * road_distances(land, vehicle, exits)


@lru_cache(maxsize=8)
def _steps(land: Land, gear: Running, mp: int) -> tuple[Whole, Whole, Field]:
    """For each Location and neighbour: its number, the whole MP to enter it, and the risk of the going."""
    count = len(land.locations)
    onto, costs, rough = np.zeros((count, 6), np.int64), np.full((count, 6), mp + 1), np.zeros((count, 6))
    filled = [0] * count
    for hex, ways in entrances(ground_of(land.ground.map), gear).items():
        for before, cost in ways:
            origin, to = land.number.get(Location(before)), land.number.get(Location(hex))
            if cost < inf and origin is not None and to is not None:
                step = origin, filled[origin]
                onto[step], costs[step], rough[step] = to, min(mp, ceil(cost)), _ROUGH * max(0, cost - _EASY_GOING)
                filled[origin] += 1
    return onto, costs, rough

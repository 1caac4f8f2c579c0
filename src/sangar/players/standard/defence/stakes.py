"""The places on which the game turns, and the chance of winning it given the chance of ending with each."""

from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from sangar.core.hexes import ROOF, SEWER, Location, distance
from sangar.players.standard.appraisal import Appraisal
from sangar.players.tactics.distances import distances
from sangar.players.tactics.goals import Goal, Purpose, starting_places
from sangar.players.tactics.land import Field
from sangar.tactical.verdict import Group
from sangar.tactical.victory import Condition, Control

_MOST_GATES, _GATE_WIDTH = 3, 3
_DESPAIR = 0.06
"""Keeps a side that is nearly beaten from staking all on the least hope."""
_OPEN_QUESTION = 0.5
"""The chance that is given to any condition but Control."""


class Stake(NamedTuple):
    name: str
    places: tuple[Location, ...]
    """A unit in any of them bars the enemy's Control."""
    held: bool
    objective: int | None = None
    """Its number, if a Control condition names it."""
    gate: bool = False
    """The enemy wants to pass it, and can go round a unit that stands on it."""


def stakes_of(appraisal: Appraisal) -> tuple[Stake, ...]:
    victory = appraisal.seat.scenario.victory
    stakes: dict[int, Stake] = {}
    for condition in victory.conditions if victory else ():
        if isinstance(condition, Control):
            stakes |= {index: _objective(appraisal, index, condition.side) for index in condition.objectives}
    counted = {place.hex for stake in stakes.values() for place in stake.places}
    others: list[Stake] = []
    for goal in appraisal.goals:
        if goal.purpose is Purpose.SCREEN:
            others += _gates(appraisal, goal)
        elif goal.purpose in (Purpose.HOLD, Purpose.SEIZE) and goal.places[0].hex not in counted:
            others.append(Stake(appraisal.seat.map.name(goal.places[0]), goal.places, goal.purpose is Purpose.HOLD))
    return (*(stake for stake in stakes.values() if stake.places), *others)


def _objective(appraisal: Appraisal, index: int, claimant: str) -> Stake:
    objective, holder = appraisal.seat.scenario.objectives[index], appraisal.state.control[index]
    ground = appraisal.seat.ground
    places = [Location(hex, level) for hex in objective.hexes for level in ground.levels(hex)]
    places = [each for each in places if each.level not in (SEWER, ROOF) and each in appraisal.land.number]
    held = holder == appraisal.side or (holder is None and claimant != appraisal.side)
    return Stake(objective.name, tuple(places), held, index)


def _gates(appraisal: Appraisal, goal: Goal) -> list[Stake]:
    """Of a long edge, the stretches that are nearest to the enemy's stacks."""
    land, gates = appraisal.land, list[Location]()
    far = distances(land, goal.places)
    origins = tuple(appraisal.enemies) or starting_places(appraisal, appraisal.enemy)
    for origin in sorted((each for each in origins if each in land.number), key=lambda each: far[land.number[each]]):
        gate = min(goal.places, key=lambda place: distance(place.hex, origin.hex))
        if len(gates) < _MOST_GATES and all(distance(gate.hex, other.hex) >= _GATE_WIDTH for other in gates):
            gates.append(gate)
    wide = len(goal.places) > 1
    return [Stake(f"the way to {appraisal.seat.map.name(gate)}", (gate,), True, gate=wide) for gate in gates]


def prospect(appraisal: Appraisal, stakes: tuple[Stake, ...], kept: Field) -> Field:
    """The logarithm of the chance to win, for each row of chances to end the game with each of the `stakes`."""
    victory = appraisal.seat.scenario.victory
    columns = {stake.objective: kept[:, index] for index, stake in enumerate(stakes) if stake.objective is not None}
    loose = [index for index, stake in enumerate(stakes) if stake.objective is None]
    value: Field = np.log(0.05 + kept[:, loose]).sum(axis=1) / sqrt(max(1, len(loose)))
    if victory and columns:
        own, his = (
            _chance(Group("any", tuple(way.conditions for way in victory.ways if way.side == side)), appraisal, columns)
            for side in (appraisal.side, appraisal.enemy)
        )
        value += np.log(_DESPAIR + (own * (1 - his) if victory.side == appraisal.side else 1 - his * (1 - own)))
    return value


def _chance(condition: Condition | Group, appraisal: Appraisal, kept: dict[int, Field]) -> Field | float:
    """Objectives are taken to fall independently."""
    if isinstance(condition, Group):
        product: Field | float = 1.0
        for part in condition.parts:
            chance = _chance(part, appraisal, kept)
            product = product * (chance if condition.needs == "all" else 1 - chance)
        return 1 - product if condition.needs == "any" else product
    if not isinstance(condition, Control):
        return _OPEN_QUESTION
    own = condition.side == appraisal.side
    chances = [kept[index] if own else 1 - kept[index] for index in condition.objectives if index in kept]
    return _at_least(chances, ceil(condition.target(appraisal.state)) - condition.pillboxes // 2)


def _at_least(chances: list[Field], needed: int) -> Field | float:
    if not 0 < needed <= len(chances):
        return float(needed <= 0)
    reached = np.zeros((needed + 1, len(chances[0])))
    reached[0] = 1
    for chance in chances:
        reached[1:] += chance * (reached[:-1] - reached[1:])
    last: Field = reached[needed]
    return last

"""The objectives that a side fights for, and its chance to end with enough of them."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np

from sangar.core.hexes import SEWER, Hex
from sangar.players.standard.appraisal import Appraisal
from sangar.players.tactics.goals import Purpose, starting_places
from sangar.players.tactics.land import Land
from sangar.tactical.infantry.hiding import squads
from sangar.tactical.victory import Control

_GROUND = (Purpose.TAKE, Purpose.HOLD, Purpose.SEIZE)


class Prize(NamedTuple):
    inside: frozenset[int]
    """The numbers of its Locations."""
    ranges: list[int]
    """From each Location."""
    held: bool
    wanted: bool
    """It is among those that the side means to take."""
    depth: int
    """In hexes, how much farther it is than the foremost from where the enemy starts."""


def _control(appraisal: Appraisal) -> Control | None:
    victory = appraisal.seat.scenario.victory
    found = [each for each in (victory.conditions if victory else ()) if isinstance(each, Control)]
    return found[0] if len(found) == 1 and not found[0].pillboxes else None


def night_fight(appraisal: Appraisal) -> bool:
    """It is dark, all turns on one set of objectives, and the side is small enough for one plan."""
    if not appraisal.night or appraisal.brief or not _control(appraisal):
        return False
    forces = [force for force in appraisal.seat.scenario.forces if force.side == appraisal.side]
    size = squads(counter.type for force in forces for counter in force.counters if not counter.type.chassis)
    return size <= appraisal.style.night_company and all(goal.purpose in _GROUND for goal in appraisal.goals)


@lru_cache(maxsize=32)
def _lie(land: Land, hexes: tuple[Hex, ...], building: bool) -> tuple[frozenset[int], list[int]]:
    inside = [at for at in land.locations if at.hex in hexes and at.level != SEWER and (building or not at.level)]
    return frozenset(land.numbers(inside)), np.min([land.ranges(at) for at in inside], axis=0).tolist()


def prizes_of(appraisal: Appraisal) -> tuple[list[Prize], int]:
    """With the number of them that the side must end with."""
    control, state = _control(appraisal), appraisal.state
    assert control is not None
    wanted = {place.hex for goal in appraisal.goals if goal.purpose is Purpose.TAKE for place in goal.places}
    prizes, burdened = [], control.side == appraisal.side
    starts = appraisal.land.numbers(starting_places(appraisal, appraisal.enemy))
    for index in control.objectives:
        objective = appraisal.seat.scenario.objectives[index]
        held = (state.control[index] == control.side) == burdened
        lie = _lie(appraisal.land.lie, tuple(objective.hexes), bool(objective.building))
        depth = min((lie[1][start] for start in starts), default=0)
        prizes.append(Prize(*lie, held, not wanted.isdisjoint(objective.hexes), depth))
    foremost = min(prize.depth for prize in prizes)
    prizes = [prize._replace(depth=prize.depth - foremost) for prize in prizes]
    needed = ceil(control.target(state))
    return prizes, needed if burdened else len(prizes) - needed + 1

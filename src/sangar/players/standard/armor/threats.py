"""What a vehicle has to fear: the guns in sight, those that must be hidden, and how their fire is shared."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sangar.core.hexes import Location, distance
from sangar.players.standard.appraisal import Appraisal
from sangar.players.tactics.ballistics import piece_for
from sangar.players.tactics.distances import distances
from sangar.players.tactics.goals import starting_places
from sangar.players.tactics.land import Field, Land
from sangar.players.tactics.peril import Menace, Peril, menaces, peril_from, small_arms
from sangar.players.tactics.worth import worth
from sangar.tactical.hardware import WeaponKind, WeaponType
from sangar.tactical.state import Phase
from sangar.tactical.units import Unit

_ACQUIRED = -1
"""A gun that has a vehicle in sight will soon have acquired it."""
_SHARED = 0.4
"""What is left of a peril that another of the side's vehicles would otherwise have borne."""
_IN_COMPANY, _MOST_MATES = 8, 4
_INTENSIVE_FIRE, _SPENT = 0.35, 0.1
"""What is left in this phase of a gun that has fired, and of a lighter weapon."""
_LAIRS, _LOOKED_AT = 8, 30
_SUSPECTED = 0.9
_GLIMPSE = (1.0, 5.0)
"""The least and most that is added to the toll of a hex, for giving a gun a shot that it does not yet have."""
_WORTH_HEEDING = 0.005


class Threats(NamedTuple):
    guns: Peril
    on_the_way: Field
    """To a vehicle that moves now, from the weapons that have not yet fired."""
    glimpsed: Field
    """What is to be added to that for the guns that cannot see it where it is. A run for an exit must face those."""


@lru_cache(maxsize=1)
def all_menaces(appraisal: Appraisal) -> list[Menace]:
    found = [*menaces(appraisal), *_hidden_guns(appraisal)]
    return [each._replace(drm=each.drm + _ACQUIRED * (each.piece.arm.kind is WeaponKind.GUN)) for each in found]


def threats(appraisal: Appraisal, vehicle: Unit, attacking: bool) -> Threats:
    """A gun fires at one target at a time, so a vehicle counts what it adds to the side's losses by being seen."""
    land = appraisal.land
    spared = np.ones((3, 6, len(land.locations))) * (1 - small_arms(appraisal, vehicle))
    crowd = 1 + appraisal.style.mass * min(_MOST_MATES, _mates(appraisal, vehicle)) * attacking
    glimpsed = np.zeros(spared[2].shape)
    for menace in all_menaces(appraisal):
        peril = np.array(peril_from(land, menace, vehicle.chassis))
        if peril[0].max() < _WORTH_HEEDING:
            continue
        others = (toll(appraisal, menace, each) for each in appraisal.vehicles if each is not vehicle)
        borne = np.minimum(peril, max(others, default=0) / worth(vehicle))
        peril = np.minimum(peril - (1 - _SHARED) * borne, peril / crowd)
        spared[:2] *= 1 - peril
        spared[2] *= 1 - peril[1] * _unspent(appraisal, menace)
        glimpsed += peril[1] * _unspent(appraisal, menace) * _glimpse(appraisal, menace, vehicle)
    stopped, moving, on_the_way = 1 - spared
    return Threats(Peril(stopped, moving), on_the_way, glimpsed)


def _glimpse(appraisal: Appraisal, menace: Menace, vehicle: Unit) -> float:
    """One hex in its sight is enough for a shot. The narrower its view, the fewer hexes share that toll."""
    seen = appraisal.land.sights(menace.at)[0]
    if appraisal.turns_left <= 1 or (vehicle.location and seen[appraisal.land.number[vehicle.location]]):
        return 0
    return float(np.clip(len(seen) / max(1, int(seen.sum())), *_GLIMPSE))


def toll(appraisal: Appraisal, menace: Menace, vehicle: Unit) -> float:
    """In squads: what one round of its fire would do to a vehicle as that stands."""
    if vehicle.location is None or vehicle.abandoned:
        return 0
    peril = peril_from(appraisal.land, menace, vehicle.chassis)[vehicle.motion]
    return worth(vehicle) * peril.item(vehicle.facing, appraisal.land.number[vehicle.location])


def tanks_left(appraisal: Appraisal, side: str) -> int:
    """The AFV in its order of battle that are not known to be lost."""
    forces = [force for force in appraisal.seat.scenario.forces if force.side == side]
    types = [each.type for force in forces for each in force.counters]
    listed = [type.strength for type in types if type.chassis and type.chassis.armor]
    return len(listed) - sum(loss.strength in listed for loss in appraisal.state.sides[side].losses)


def _mates(appraisal: Appraisal, vehicle: Unit) -> int:
    """The AFV that can go in with it."""
    here = vehicle.location
    able = [each for each in appraisal.vehicles if each.afv and not (each.inert or each.recalled or each.immobilized)]
    return vehicle.afv * sum(
        each is not vehicle and not (here and each.location and distance(here.hex, each.location.hex) > _IN_COMPANY)
        for each in able
    )


def _unspent(appraisal: Appraisal, menace: Menace) -> float:
    weapons = [weapon for unit in appraisal.enemies.get(menace.at, ()) for weapon in unit.weapons]
    alike = [weapon for weapon in weapons if weapon.arm == menace.piece.arm]
    if appraisal.state.phase is not Phase.MOVEMENT or not alike or not all(weapon.fired for weapon in alike):
        return 1
    return _INTENSIVE_FIRE if menace.piece.arm.kind is WeaponKind.GUN else _SPENT


def _hidden_guns(appraisal: Appraisal) -> Iterator[Menace]:
    """Each is spread over the few places where this player would have put it."""
    land, date = appraisal.land, appraisal.seat.scenario.date
    near = tuple(Location(each.hexes[0]) for each in appraisal.seat.scenario.objectives)
    near, starts = near or tuple(goal.places[0] for goal in appraisal.goals), starting_places(appraisal, appraisal.side)
    own = [place for place in appraisal.state.stacks if appraisal.state.friends_at(place, appraisal.side)]
    for arm, area in _unaccounted(appraisal):
        if piece := piece_for(arm, True, date):
            taken = (*own, *appraisal.enemies)
            lairs = [each for each in _lairs(land.lie, area, near, starts) if each not in taken][:_LAIRS]
            yield from (Menace(lair, piece, weight=_SUSPECTED / max(2, len(lairs))) for lair in lairs)


def _unaccounted(appraisal: Appraisal) -> list[tuple[WeaponType, tuple[Location, ...]]]:
    """The Guns that set up on the map and are neither seen, nor lost, nor under a large "?", with their areas."""
    state, enemy = appraisal.state, appraisal.enemy
    forces = [force for force in appraisal.seat.scenario.forces if force.side == enemy and force.area]
    listed = [(arm, force.area) for force in forces for each in force.counters for arm in each.weapons if arm.carriage]
    if not listed:
        return []
    weapons = [*(each for unit in state.units.values() for each in unit.weapons), *(each for _, each in state.dropped)]
    known = [weapon.type.name for weapon in weapons if weapon.side == enemy]
    for name in (*known, *(loss.strength for loss in state.sides[enemy].losses)):
        if match := next((each for each in listed if each[0].name == name), None):
            listed.remove(match)
    return listed[sum(bool(unit.masked_gun) for stack in appraisal.enemies.values() for unit in stack) :]


@lru_cache(maxsize=16)
def _lairs(
    land: Land, area: tuple[Location, ...], goals: tuple[Location, ...], starts: tuple[Location, ...]
) -> list[Location]:
    """Concealment terrain near the goals, by how much it sees of the ground before them."""
    cover = [place for place in area if not place.level and land.concealing[land.number[place]]]
    cover.sort(key=lambda place: min((distance(place.hex, goal.hex) for goal in goals), default=0))
    come = distances(land, starts)
    before = (come <= come[land.numbers(goals)].min(initial=come.max())) & ~land.shelter
    return sorted(cover[:_LOOKED_AT], key=lambda place: -np.count_nonzero(land.sights(place)[0] & before))

"""What a vehicle has to fear in each Location and facing, as a share of its worth."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sangar.core.hexes import Location
from sangar.players.tactics.ballistics import Piece, bearings, hit_chances, losses, piece_for, piece_of
from sangar.players.tactics.land import Field, Land
from sangar.players.tactics.situation import Situation
from sangar.tactical.arcs import facing_of
from sangar.tactical.catalog import UNKNOWN
from sangar.tactical.guns.panzerfausts import panzerfaust, shots_left
from sangar.tactical.guns.rounds import TargetType
from sangar.tactical.hardware import Chassis, Mount, Traverse, WeaponKind, WeaponType
from sangar.tactical.units import Unit
from sangar.tactical.vehicles.driving import driving_of

_MOVING = 2
"""Case J."""
_PANZERFAUSTS = (1943, 10)
_FOUND = 0.5
_UNSEEN = 0.7
"""A "?" may be a dummy, or hold less than is feared."""
_DISTRACTION = 0.25
_ASSAULT = (0.45, 0.3, 0.1, 0.05)
"""What a squad at each range is expected to do to a Stopped AFV in Close Combat."""
_CLOSE_TERRAIN = 1.4
_ESCORTED, _UNDER_WAY, _OPEN_TOP = 0.55, 0.35, 1.4
_SMALL_ARMS = {"soft": 1.1, "open": 0.15, "closed": 0.0}
"""Times the harm that a squad would suffer there."""


class Menace(NamedTuple):
    """An enemy weapon that can harm vehicles."""

    at: Location
    piece: Piece
    drm: int = 0
    facing: int | None = None
    turning: int = 0
    """Its Case A, outside that covered arc."""
    weight: float = 1


class Peril(NamedTuple):
    """Of one round of the enemy's fire. Each has a row for each facing of the hull."""

    stopped: Field
    moving: Field


def menaces(situation: Situation) -> list[Menace]:
    date, found = situation.seat.scenario.date, list[Menace]()
    light = _unaccounted(situation)
    lairs = sum(unit.type is UNKNOWN and not unit.masked_gun for stack in situation.enemies.values() for unit in stack)
    fausts = date >= _PANZERFAUSTS and situation.usual_enemy.nationality == "german"
    faust = piece_for(panzerfaust(date), True, date) if fausts and shots_left(situation.game, situation.enemy) else None
    for place, stack in situation.enemies.items():
        for unit in stack:
            if unit.type is UNKNOWN:
                share = 1 if unit.masked_gun else 1 / lairs
                for arm in _supposed(situation, place) if unit.masked_gun else light:
                    if piece := piece_for(arm, True, date):
                        found.append(Menace(place, piece, weight=_UNSEEN * share))
            elif unit.fighting and not unit.recalled:
                found += _weapons(unit, place, situation)
            if faust and _assailants(unit):
                found.append(Menace(place, faust, 1, weight=_FOUND * (_UNSEEN if unit.concealed else 1)))
    return found


def _weapons(unit: Unit, place: Location, situation: Situation) -> Iterator[Menace]:
    for weapon in unit.weapons:
        if piece := piece_of(unit, weapon, situation.seat.scenario.date):
            traverse = piece.arm.ordnance.traverse if piece.arm.ordnance else Traverse.FAST
            turning = (
                3 if traverse is Traverse.NONE or piece.arm.mount is Mount.BOW else 1 + (traverse is not Traverse.FAST)
            )
            rolling = unit.motion and not driving_of(situation.state, unit)
            drm = (unit.afv and not unit.ce) + 2 * rolling + (unit.commander.leadership if unit.commander else 0)
            yield Menace(place, piece, drm, facing_of(unit, weapon), turning)


def _supposed(situation: Situation, place: Location) -> list[WeaponType]:
    """The ordnance of the likeliest vehicle or Gun to be under a large "?"."""
    units = [unit for unit in situation.game.state.at(place) if unit.side == situation.enemy and unit.concealed]
    return [weapon.type for unit in units for weapon in unit.weapons if weapon.type.ordnance]


def _unaccounted(situation: Situation) -> list[WeaponType]:
    """The light anti-tank weapons that are due in his order of battle and not in sight."""
    state, scenario = situation.state, situation.seat.scenario
    forces = [force for force in scenario.forces if force.side == situation.enemy and force.turn <= state.turn]
    missing = [arm for force in forces for counter in force.counters for arm in counter.weapons if arm.ordnance]
    carried = [weapon for unit in state.units.values() for weapon in unit.weapons]
    for weapon in (*carried, *(each.weapon for each in state.dropped)):
        if weapon.type in missing:
            missing.remove(weapon.type)
    return [arm for arm in missing if arm.kind in (WeaponKind.ATR, WeaponKind.LATW)]


@lru_cache(maxsize=1024)
def peril_from(land: Land, menace: Menace, chassis: Chassis) -> Peril:
    (seen, hindrance), lie = land.sights(menace.at), bearings(land.lie, menace.at)
    ranges, piece = land.ranges(menace.at), menace.piece
    drm = hindrance + land.tem.astype(np.int64) * ~lie.masked_there + menace.drm + chassis.size_drm - (ranges <= 2)
    if menace.facing is not None:
        drm = drm + menace.turning * ~lie.covered_by_it[menace.facing]
    lost = losses(piece, chassis.armor, lie.shown_to_it, lie.shown_to_it, ranges, lie.masked_there) * seen
    dim = land.dimness(menace.at)
    lost *= np.maximum(dim.there, dim.later_there)
    once = (np.minimum(1, hit_chances(piece, TargetType.VEHICLE, ranges, drm + each) * lost) for each in (0, _MOVING))
    return Peril(*(menace.weight * (1 - (1 - each) ** piece.volley) for each in once))


def gunfire(situation: Situation, vehicle: Unit) -> Peril:
    """Each weapon counts for less as it has other vehicles in its sights."""
    land = situation.land
    others = land.numbers(each.location for each in situation.vehicles if each.location and each is not vehicle)
    spared = np.ones((2, 6, len(land.locations)))
    for menace in menaces(situation):
        peril = np.array(peril_from(land, menace, vehicle.chassis))
        rivals = np.minimum(1, 10 * peril[0, :, others].max(axis=1)).sum() if others else 0
        spared *= 1 - peril / (1 + _DISTRACTION * rivals)
    spared *= 1 - small_arms(situation, vehicle)
    return Peril(*(1 - spared))


def small_arms(situation: Situation, vehicle: Unit) -> Field:
    skin = "soft" if not vehicle.afv else "open" if vehicle.has("open-topped") else "closed"
    return np.minimum(0.9, _SMALL_ARMS[skin] * situation.danger.standing)


def close_assault(situation: Situation, vehicle: Unit) -> Peril:
    """Infantry who could reach it in their next turn. They come best out of cover, and at a tank with no escort."""
    land = situation.land
    risk = land.zeros()
    by_range = np.array([*_ASSAULT, 0])
    for place, stack in situation.enemies.items():
        men = sum(_assailants(unit) for unit in stack)
        cover = _CLOSE_TERRAIN if land.concealing[land.number[place]] else 1
        risk += min(men, 2) * cover * by_range[np.minimum(land.ranges(place), len(_ASSAULT))]
    for place, stack in situation.friends.items():
        if any(unit.multi_man and unit.good_order for unit in stack):
            risk[land.number[place]] *= _ESCORTED
    risk *= _OPEN_TOP if vehicle.has("open-topped") or not vehicle.afv else 1
    risk = np.minimum(risk, 0.9)
    return Peril(risk, _UNDER_WAY * risk)


def _assailants(unit: Unit) -> float:
    if unit.type is UNKNOWN:
        return _UNSEEN * (not unit.masked_gun)
    if not (unit.on_foot and unit.multi_man and unit.fighting) or unit.gun:
        return 0
    sappers = any(weapon.type.kind in (WeaponKind.FT, WeaponKind.DC) for weapon in unit.weapons)
    return (1 if unit.type.size == 3 else 0.5) * (1 + sappers / 2)

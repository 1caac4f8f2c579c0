"""Estimates of fire for places where nobody stands yet: how much a unit would suffer there, and could inflict."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from sangar.core.hexes import Location, distance
from sangar.players.tactics.land import FARTHEST_FIRE, Field, Land, Whole
from sangar.tactical.catalog import UNKNOWN
from sangar.tactical.guns.kill_numbers import he_firepower
from sangar.tactical.hardware import Ammo, Mount, WeaponKind
from sangar.tactical.infantry.fire_lanes import lanes
from sangar.tactical.infantry.fire_table import COLUMNS, Fate, column_for, fate
from sangar.tactical.state import State
from sangar.tactical.units import Fired, Unit, Weapon, best_leader

_BEST_DRM, _WORST_DRM = -6, 12
_USUAL_MORALE = 7
_CONCEALED = 0.7
"""More than half, since the first hit strips the concealment for those that follow."""
_GOOD_TARGET = 0.35
_DISTRACTION = 0.6


def harm(outcome: Fate) -> float:
    """The share of an unbroken unit's worth that an attack is expected to take."""
    return 1.6 * outcome.eliminated + outcome.broken + 0.2 * outcome.pinned


@cache
def harm_table() -> Field:
    """By firepower and DRM. It is made on first use, so that a ruling does not wait for it."""
    return np.array(
        [
            [harm(fate(column_for(firepower), drm, 0, _USUAL_MORALE)) for drm in range(_BEST_DRM, _WORST_DRM + 1)]
            for firepower in range(COLUMNS[-1] + 1)
        ]
    )


def harm_of(firepower: Field, drm: Whole) -> Field:
    rows = np.minimum(firepower, COLUMNS[-1]).astype(int)
    expected: Field = harm_table()[rows, np.minimum(np.maximum(drm, _BEST_DRM), _WORST_DRM) - _BEST_DRM]
    return expected


class Gun(NamedTuple):
    """A unit's own firepower, or a weapon's."""

    firepower: float
    range: int
    fired: Fired | None = None


_FLAMETHROWER = Gun(12, 1)
"""As the rifles that would come to its 24 FP at point blank."""


class Battery(NamedTuple):
    """All that can fire from one stack."""

    guns: tuple[Gun, ...]
    leadership: int


def battery(units: Sequence[Unit], suspected: Gun | None = None) -> Battery:
    """`suspected` is what a "?" is taken to hold."""
    guns = []
    for unit in units:
        if unit.type is UNKNOWN and suspected:
            guns.append(suspected)
        elif unit.fighting and (unit.ce or unit.rider or not unit.aboard):
            share = 0.5 if unit.pinned else 1
            if not (unit.leader or unit.vehicle):
                guns.append(Gun(unit.type.firepower * share, unit.range, unit.fired))
            for weapon in unit.weapons:
                if weapon.type.mount is Mount.AA and unit.afv and not unit.ce:
                    continue
                if weapon.type.ordnance:
                    guns += shellfire(weapon)
                elif weapon.type.kind is WeaponKind.FT and not unit.pinned:
                    guns.append(_FLAMETHROWER._replace(fired=weapon.fired))
                elif weapon.type.kind is WeaponKind.MG and not (weapon.malfunctioned or weapon.dismantled):
                    repeats = 1 + weapon.type.rate_of_fire / 8
                    guns.append(Gun(weapon.type.firepower * share * repeats, weapon.type.range, weapon.fired))
    leader = best_leader(units)
    return Battery(tuple(guns), min(0, leader.leadership) if leader else 0)


def shellfire(weapon: Weapon) -> list[Gun]:
    """Ordnance as the rifles that would do as much, given that it must first hit."""
    type, ordnance = weapon.type, weapon.type.ordnance
    if ordnance is None or weapon.malfunctioned or weapon.dismantled or weapon.limbered:
        return []
    explosive = any(supply.kind == Ammo.HE for supply in ordnance.supplies)
    shell = explosive and he_firepower(ordnance.calibre) * (0.3 if type.mortar else 0.5)
    firepower = max(shell, ordnance.ife) * (1 + type.rate_of_fire / 8)
    return [Gun(firepower, min(type.range or FARTHEST_FIRE, 12), weapon.fired)] if firepower else []


def firepower_at(guns: Sequence[Gun], ranges: Whole, fresh: bool) -> Field:
    """Unless the guns are taken to be `fresh`, those that have fired count for less and do not reach so far."""
    firepower = np.zeros(len(ranges))
    for gun in guns:
        if fresh or gun.fired is None:
            firepower += gun.firepower / 2 * (1.0 * (ranges <= gun.range) + (ranges <= 2 * gun.range))
        elif gun.fired is Fired.FIRST:
            firepower += gun.firepower / 2 * (ranges <= min(gun.range, 3))
        else:
            firepower += gun.firepower / 4 * (ranges <= 1)
    return firepower * (1 + (ranges <= 1))


def lingering(land: Land, state: State) -> Field:
    """The `harm` that Residual FP and Fire Lanes would do to a squad that moved into each Location."""
    attacks = [(place, firepower) for place, firepower in state.residuals]
    for lane in lanes(state).laid:
        attacks += [
            (place, lane.firepower * (1 + (distance(lane.origin.hex, place.hex) == 1))) for place in lane.places
        ]
    harms = land.zeros()
    for place, firepower in attacks:
        number = land.number[place]
        harms[number] += harm(fate(firepower, int(land.tem[number]) - 1 - int(land.open[number]), 0, _USUAL_MORALE))
    return harms


class Danger(NamedTuple):
    """The `harm` that a squad can expect in each Location."""

    standing: Field
    """In the enemy's next turn, when all his guns are ready again."""
    halted: Field
    """In the Defensive Fire Phase of this one."""
    creeping: Field
    """By Assault Movement."""
    moving: Field
    exposed: Field
    """Moving in bypass or along a road, without the cover of the hex."""


@lru_cache(maxsize=512)
def danger_from(land: Land, origin: Location, firers: Battery) -> Field:
    """A row for each field of `Danger`, from one stack."""
    lines, dim = land.lines(origin), land.dimness(origin)
    fresh, left = (firepower_at(firers.guns, lines.range, each) * lines.seen for each in (True, False))
    aim = dim.drm_there + firers.leadership
    drm = lines.cover_there + aim
    creeping, exposed = drm - lines.open_there, lines.hindrance + aim - 1 - (lines.hindrance == 0)
    soon = (harm_of(left, each) * dim.there for each in (drm, creeping, creeping - 1, exposed))
    return np.array([harm_of(fresh, drm) * dim.later_there, *soon])


Batteries = tuple[tuple[Location, Battery], ...]


@lru_cache(maxsize=32)
def danger_of(land: Land, enemies: Batteries) -> Danger:
    harms = np.array([np.zeros((5, len(land.locations))), *(danger_from(land, *each) for each in enemies)])
    return Danger(*_together(harms))


def shared_danger(land: Land, enemies: Batteries, friends: list[int]) -> Field:
    """`Danger.standing`, with each enemy counting for less as he has good targets among `friends` already."""
    harms = _standing_harms(land, enemies)
    targets = np.minimum(harms[:, friends] / _GOOD_TARGET, 1).sum(axis=1, keepdims=True)
    return _together(harms / (1 + _DISTRACTION * targets))


@lru_cache(maxsize=2)
def _standing_harms(land: Land, enemies: Batteries) -> Field:
    return np.array([land.zeros(), *(danger_from(land, *each)[0] for each in enemies)])


def _together(harms: Field) -> Field:
    """The worst enemy counts in full and the others by half, since a unit can be broken only once."""
    combined: Field = np.minimum((harms.max(axis=0) + harms.sum(axis=0)) / 2, 1.3)
    return combined


@lru_cache(maxsize=1024)
def harm_to(land: Land, target: Location, firers: Battery, concealed: bool) -> Field:
    """What these firers would do to a squad in `target`, from each Location."""
    lines, dim = land.lines(target), land.dimness(target)
    firepower = firepower_at(firers.guns, lines.range, fresh=True) * lines.seen * (_CONCEALED if concealed else 1)
    return harm_of(firepower, lines.cover_here + dim.drm_here + firers.leadership) * dim.either_here

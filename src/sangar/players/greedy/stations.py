"""What each Location and facing is worth to a vehicle, as a share of its worth with all that it carries."""

from collections.abc import Callable
from functools import lru_cache, singledispatch
from typing import NamedTuple

import numpy as np

from sangar.core.hexes import Location
from sangar.players.greedy.tasks import Duty, Task, task_of
from sangar.players.tactics.ballistics import Piece, bearings, hit_chances, losses, piece_of
from sangar.players.tactics.danger import Battery, Gun, harm_of, harm_to
from sangar.players.tactics.goals import caution, starting_places
from sangar.players.tactics.land import Field, Land
from sangar.players.tactics.peril import Peril, close_assault, gunfire
from sangar.players.tactics.roads import road_distances
from sangar.players.tactics.shots import urgency
from sangar.players.tactics.situation import Situation
from sangar.players.tactics.worth import soft_worth, worth
from sangar.tactical.guns.kill_numbers import round_firepower
from sangar.tactical.guns.rounds import TargetType
from sangar.tactical.hardware import Ammo, Chassis, Mount, WeaponKind
from sangar.tactical.units import Unit, Weapon
from sangar.tactical.vehicles.hull_down import is_hull_down

FORBIDDEN = -1000.0
_FEAR = 0.65
_THIN_SKINNED = 1.5
"""How much more a truck or a carrier fears."""
_BOLDNESS = 0.6
"""The share of its fear that an attacker has lost by the last turn."""
_FIRING = 0.9
_FIRING_IN_MOTION = 0.15
_OUTSHOT = 0.6
_ASKEW = {True: 0.85, False: 0.5}
"""What is left of a shot outside the VCA, with a turret and without."""
_BROKEN_PRIZE = 0.2
_SMOKE = 0.12
"""Of a stack's worth, for a gun that could blind it and has no HE."""
_FACING_THE_FRONT = 0.015
_IN_BYPASS = 0.03
_STACKED = 0.3
_RIDERS = 0.6
_PER_TURN = {Duty.SUPPORT: 0.12, Duty.OCCUPY: 0.14, Duty.EXIT: 0.35, Duty.DELIVER: 0.3, Duty.TOW: 0.4}
"""What it is worth to be one full move nearer."""
_NEAR_ENOUGH = {Duty.SUPPORT: 5, Duty.DELIVER: 3}
"""In MP."""
_LATE = 1.2
_EASY_SHARE = 0.55
"""Of its MP, what a vehicle can count on to bring it nearer in each turn."""
_ON_THE_GOAL = 1.6
_REAR_MOUNTS = (Mount.HULL_REAR, Mount.TURRET_REAR)
Urgency = Callable[[Situation, Location], float]


class Stations(NamedTuple):
    """Each field has a row for each facing of the hull."""

    stopped: Field
    """Of ending a move there."""
    in_motion: Field
    passing: Field
    """What the enemy's fire is feared to cost in one phase, if it is moving there."""
    standing: Field
    """The same, if it has not moved."""
    firing: Field
    """Of one phase of its own fire."""
    fear: float
    task: Task | None
    worth: float
    urgency: Urgency = urgency
    entered: frozenset[Location] = frozenset()
    """The enemy's Locations that it may drive into."""
    single_minded: bool = False
    """It overruns nobody but in those."""
    shunned: frozenset[Location] | None = None
    """Where the rest of its platoon is not led."""
    alone: float = 0
    """It leaves a platoon with which it would gain less than this share of what it could by itself."""


class Reckoning(NamedTuple):
    """What a player makes of a vehicle's lot."""

    task: Task | None
    fear: float
    guns: Peril
    men: Peril
    progress: Field
    later: bool
    """The enemy will have another turn."""
    urgency: Urgency = urgency


@singledispatch
def stations(situation: Situation, vehicle: Unit) -> Stations:
    """A player with its own kind of `Situation` may register another judgement, which all the driving then follows."""
    task = task_of(situation, vehicle)
    perils = gunfire(situation, vehicle), close_assault(situation, vehicle)
    later = situation.turns_left > 0 or _enemy_has_a_turn(situation)
    reckoning = Reckoning(
        task, fear_of(situation, vehicle, task), *perils, progress_of(situation, vehicle, task), later
    )
    return weighed(situation, vehicle, reckoning)


def fear_of(situation: Situation, vehicle: Unit, task: Task | None) -> float:
    fear = _FEAR * caution(situation) * (_THIN_SKINNED if vehicle.chassis.capacity or not vehicle.afv else 1)
    return fear * (1 - _BOLDNESS / (1 + situation.turns_left / 3) if task and task.attacking else 1)


def weighed(situation: Situation, vehicle: Unit, reckoning: Reckoning) -> Stations:
    land, (task, fear, guns, men, progress, later, urgent) = situation.land, reckoning
    aboard = situation.state.carried_by(vehicle)
    stake = worth(vehicle) + sum(map(worth, aboard))
    riders = _RIDERS * situation.danger.standing * sum(worth(unit) for unit in aboard if unit.rider) / stake
    standing, passing = fear * (guns.stopped + riders), fear * (guns.moving + riders)
    firing = _firing(situation, vehicle, urgent) / stake
    common = progress.copy()
    for other in situation.vehicles:
        if other.location and other is not vehicle:
            common[land.number[other.location]] -= _STACKED
    common = common + _FACING_THE_FRONT * _toward_the_enemy(situation) - passing / 2
    stopped = common + _FIRING * firing * (1 - _OUTSHOT * guns.stopped) - later * (standing + fear * men.stopped)
    in_motion = common + _FIRING_IN_MOTION * firing - later * (passing + fear * men.moving)
    return Stations(stopped, in_motion, passing, standing, firing, fear, task, stake, urgent)


def _enemy_has_a_turn(situation: Situation) -> bool:
    scenario = situation.seat.scenario
    return situation.side == scenario.moves_first and scenario.turns == int(scenario.turns)


def value_of(prospects: Stations, number: int, facing: int, stopped: bool, bypass: bool) -> float:
    field = prospects.stopped if stopped else prospects.in_motion
    holding = bypass and prospects.task is not None and prospects.task.duty is Duty.OCCUPY
    return field.item(facing, number) - _IN_BYPASS * bypass - _ON_THE_GOAL * holding


def shelter_here(situation: Situation, vehicle: Unit, prospects: Stations) -> float:
    """What a Hull Down maneuver or a wadi's bank saves it, which it would lose by starting."""
    if vehicle.location is None or not (vehicle.hull_down or vehicle.crest is not None):
        return 0
    masked = any(is_hull_down(situation.game, vehicle, place) for place in situation.enemies)
    return masked * float(prospects.standing[vehicle.facing, situation.land.number[vehicle.location]])


def _toward_the_enemy(situation: Situation) -> Field:
    """From 0 to 1: how much of him, or of where he will come from, lies before the front armor."""
    places = tuple(situation.enemies) or starting_places(situation, situation.enemy)
    return _frontage(situation.land.lie, places[:: 1 + len(places) // 8])


@lru_cache(maxsize=32)
def _frontage(land: Land, places: tuple[Location, ...]) -> Field:
    faced = np.zeros((6, len(land.locations)))
    for place in places:
        lie = bearings(land, place)
        faced += (2 - lie.shown_to_it + lie.bears_on_it) / (3 * len(places))
    return faced


def progress_of(situation: Situation, vehicle: Unit, task: Task | None) -> Field:
    """Every MP from the goal costs a little, and much more once the clock no longer allows for it."""
    if task is None:
        return situation.land.zeros()
    mp, turns = vehicle.chassis.mp, situation.turns_left
    far = road_distances(situation.land, vehicle, task.places)
    beyond = np.maximum(0, far - _NEAR_ENOUGH.get(task.duty, 0))
    progress: Field = -_PER_TURN[task.duty] * beyond / min(mp, 16)
    if task.duty in (Duty.OCCUPY, Duty.EXIT, Duty.DELIVER) or task.attacking:
        late = np.maximum(0, beyond - _EASY_SHARE * min(mp, 16) * max(0, turns - (task.duty is not Duty.OCCUPY)))
        progress -= _LATE / (1 + turns) * late / mp * (0.5 if task.duty is Duty.SUPPORT else 1)
    if task.duty in (Duty.OCCUPY, Duty.TOW):
        progress += (far == 0) * _ON_THE_GOAL / (1 + (turns if task.duty is Duty.OCCUPY else 2)) ** 2
    return progress


def _firing(situation: Situation, vehicle: Unit, urgent: Urgency) -> Field:
    """In squads: what it would do to its best target."""
    land, date = situation.land, situation.seat.scenario.date
    best = np.zeros((6, len(land.locations)))
    pieces = [piece for weapon in vehicle.weapons if (piece := piece_of(vehicle, weapon, date))]
    rapid = [
        weapon.type for weapon in vehicle.weapons if weapon.type.kind is WeaponKind.MG and not weapon.malfunctioned
    ]
    rifles = Battery(tuple(Gun(arm.firepower, arm.range) for arm in rapid if arm.mount not in _REAR_MOUNTS), 0)
    turreted = any(weapon.type.mount in (Mount.TURRET, Mount.AA) and weapon.type.main for weapon in vehicle.weapons)
    drm = int(vehicle.afv and not vehicle.ce) + (vehicle.commander.leadership if vehicle.commander else 0)
    smokes = not pieces and any(_fires_smoke(weapon) for weapon in vehicle.weapons)
    for place, stack in situation.enemies.items() if pieces or rifles.guns or smokes else ():
        if place in situation.friends or place in situation.dormant:
            continue
        prize = sum(soft_worth(unit) * (_BROKEN_PRIZE if unit.broken else 1) for unit in stack)
        prize += sum(bool(unit.masked_gun) for unit in stack)
        veiled = all(unit.concealed for unit in stack)
        dug = 2 * any(unit.dug_in or "emplaced" in unit.posture for unit in stack)
        harm = prize * harm_to(land, place, rifles, veiled) * (0.55 if dug else 1) if rifles.guns else land.zeros()
        for piece in pieces:
            aimed = drm + _acquired(vehicle, place)
            shelling = prize * _shelling(land, piece, place, drm + 2 * veiled, dug) if piece.explosive else land.zeros()
            for unit in (each for each in stack if each.vehicle and not each.abandoned):
                moving = 2 * unit.motion
                shooting = _piercing(land, piece, place, unit.chassis, unit.facing, unit.turret, aimed + moving)
                masked = bool(unit.hull_down) or _behind_cover(situation, vehicle, unit)
                shelling = np.maximum(shelling, worth(unit) * shooting * (0.5 if masked else 1))
            harm = harm + shelling
        if smokes:
            harm = harm + _SMOKE * prize * land.sights(place)[0]
        bears = bearings(land.lie, place).bears_on_it
        np.maximum(best, harm * urgent(situation, place) * np.where(bears, 1, _ASKEW[turreted]), out=best)
    return best


def _fires_smoke(weapon: Weapon) -> bool:
    supplies = weapon.type.ordnance.supplies if weapon.type.ordnance and not weapon.malfunctioned else ()
    return any(supply.kind == Ammo.SMOKE for supply in supplies)


def _acquired(vehicle: Unit, place: Location) -> int:
    return -int(any(weapon.acquired and weapon.acquired.at == place for weapon in vehicle.weapons))


def _behind_cover(situation: Situation, vehicle: Unit, target: Unit) -> bool:
    return vehicle.location is not None and is_hull_down(situation.game, target, vehicle.location)


@lru_cache(maxsize=512)
def _shelling(land: Land, piece: Piece, target: Location, drm: int, dug: int) -> Field:
    """The harm of its HE to a squad there, from each Location."""
    (seen, hindrance), ranges = land.sights(target), land.ranges(target)
    tem = max(dug, int(land.tem[land.number[target]]))
    hits = hit_chances(piece, TargetType.INFANTRY, ranges, hindrance + tem + drm - (ranges <= 2)) * seen
    harm = harm_of(np.array([round_firepower(piece.arm, Ammo.HE).value]), np.zeros(1, np.int64))[0]
    shelled: Field = 1 - (1 - np.minimum(1, hits * harm)) ** piece.volley
    return shelled * land.dimness(target).either_here


@lru_cache(maxsize=512)
def _piercing(land: Land, piece: Piece, at: Location, chassis: Chassis, hull: int, turret: int, drm: int) -> Field:
    """The share of a vehicle there that it would take, from each Location."""
    (seen, hindrance), ranges, lie = land.sights(at), land.ranges(at), bearings(land.lie, at)
    drm += chassis.size_drm + int(land.tem[land.number[at]])
    hits = hit_chances(piece, TargetType.VEHICLE, ranges, hindrance + drm - (ranges <= 2)) * seen
    upright = np.zeros(len(seen), bool)
    lost = losses(piece, chassis.armor, lie.shown_by_it[hull], lie.shown_by_it[turret], ranges, upright)
    taken: Field = 1 - (1 - np.minimum(1, hits * lost)) ** piece.volley
    return taken * land.dimness(at).either_here

"""What each Location and facing is worth to one of `standard`'s vehicles. Greedy's driving follows these values."""

from functools import lru_cache
from math import inf

import numpy as np

from sangar.core.dice import at_most
from sangar.core.hexes import BENEATH, Location
from sangar.players.greedy.stations import (
    Reckoning,
    Stations,
    Urgency,
    fear_of,
    progress_of,
    stations,
    weighed,
)
from sangar.players.greedy.tasks import Duty, Task, task_of
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.armor import getaway
from sangar.players.standard.armor.posts import enemy_has_a_turn, hex_goals, last_posts, on_last_turn
from sangar.players.standard.armor.priorities import priority
from sangar.players.standard.armor.threats import Threats, tanks_left, threats
from sangar.players.tactics.goals import caution, starting_places
from sangar.players.tactics.land import Field, Land
from sangar.players.tactics.peril import Peril, close_assault
from sangar.players.tactics.roads import road_distances
from sangar.players.tactics.shelling import blast_dread, shell_dread
from sangar.players.tactics.situation import Situation
from sangar.tactical.places import stream_depth
from sangar.tactical.state import Phase
from sangar.tactical.units import Unit
from sangar.tactical.vehicles.reliability import radioless

_OUTNUMBERED = 1.4
"""How much more a defender fears when he has the fewer tanks, since he will need them at the end."""
_KEENEST = {False: 1.0, True: 1.4}
"""For a defender and an attacker: the most that an enemy gun or tank counts for, beside its worth."""
_SKULKERS = 0.6
"""And the most that Infantry count for, if they can slip out of sight."""
_OVERREACH, _MOST_STARTS = 0.06, 16
_ON_ITS_POST = 0.8
_FIRE_ON_THE_RUN = 0.2
"""What a shot counts for to a vehicle that can win only by getting somewhere."""
_RESTARTING = 0.03
_THROUGH_THE_ENEMY, _AMONG_THE_ENEMY = 1.2, 0.5
"""The Reaction Fire in his Location, as a phase's fire, and what it costs to end a move there."""
_AT_POINT_BLANK = 0.2
_IN_REACH, _OUT_OF_REACH = (0.6, 0.9), 0.5
"""Between these shares of its MP, being too far from the objectives for the last turn comes to cost so much."""
_SHELLED, _THROUGH_SHELLS = 0.3, 2.5
"""Of what artillery does to a squad: what it does to a vehicle, and what that is in phases of fire at each hex."""
_CAUGHT = 1.5
"""In phases of the enemy's fire: what a halt on the way to an exit draws."""


def task_for(appraisal: Appraisal, vehicle: Unit) -> Task | None:
    task = task_of(appraisal, vehicle)
    if on_last_turn(appraisal) and not (task and task.duty is Duty.EXIT):
        return last_posts(appraisal).get(vehicle.id, task)
    return task


@stations.register
def _stations(appraisal: Appraisal, vehicle: Unit) -> Stations:
    if "armor.stations" in appraisal.style.without:
        return stations.dispatch(Situation)(appraisal, vehicle)
    task = task_for(appraisal, vehicle)
    feared = threats(appraisal, vehicle, bool(task and task.attacking))
    leaving = task and task.duty is Duty.EXIT
    prospects = _run(appraisal, vehicle, task, feared) if task and leaving else _fight(appraisal, vehicle, task, feared)
    if vehicle.location and appraisal.state.phase is not Phase.SET_UP and not (vehicle.motion or vehicle.moving_target):
        # To drive off would not spare it a shot at a standing target, which it still is as it starts (C6.1).
        spot = vehicle.facing, appraisal.land.number[vehicle.location]
        prospects.stopped[spot] += (prospects.standing[spot] - prospects.passing[spot]) / 2
    fire = feared.on_the_way + feared.glimpsed * (not leaving) - feared.guns.moving
    tolls = prospects.fear * fire + _THROUGH_SHELLS * blast_dread(appraisal)
    if vehicle.location:  # its own Location's toll is also what it pays for staying
        here = appraisal.land.number[vehicle.location]
        tolls[:, here] = np.minimum(0, tolls[:, here])
    shells = _SHELLED * shell_dread(appraisal)
    shunned, alone = _stream_beds(appraisal.land.lie), _initiative(appraisal, vehicle)
    return prospects._replace(
        stopped=prospects.stopped - shells,
        in_motion=prospects.in_motion - shells,
        passing=prospects.passing + tolls,
        shunned=shunned,
        alone=alone,
    )


def _initiative(appraisal: Appraisal, vehicle: Unit) -> float:
    """D14.23: the chance that it moves by itself when it is told to."""
    return at_most(vehicle.morale) if radioless(appraisal.game, vehicle) else 1


def _fight(appraisal: Appraisal, vehicle: Unit, task: Task | None, feared: Threats) -> Stations:
    men = Peril(*(appraisal.style.tank_terror * each for each in close_assault(appraisal, vehicle)))
    land, posted = appraisal.land, bool(task and task.duty is Duty.OCCUPY and on_last_turn(appraisal))
    fear = fear_of(appraisal, vehicle, task)
    if posted:
        fear = max(fear, _ON_ITS_POST)
    elif not appraisal.attacking:
        fear *= appraisal.style.husbandry * (_OUTNUMBERED if _outnumbered(appraisal) else 1)
    elif appraisal.turns_left > 1:
        fear *= appraisal.style.husbandry
    progress = progress_of(appraisal, vehicle, task) - _out_of_reach(appraisal, vehicle)
    progress -= _beyond_the_objectives(appraisal, task)
    urgent = _priorities(appraisal, _FIRE_ON_THE_RUN if posted and not enemy_has_a_turn(appraisal) else 1)
    prospects = weighed(
        appraisal, vehicle, Reckoning(task, fear, feared.guns, men, progress, enemy_has_a_turn(appraisal), urgent)
    )
    if not (task and posted):
        return prospects
    stormed = [place for place in task.places if place in appraisal.enemies]
    prospects.stopped[:, land.numbers(stormed)] += _AT_POINT_BLANK
    return prospects._replace(entered=frozenset(stormed), single_minded=True)


def _run(appraisal: Appraisal, vehicle: Unit, task: Task, feared: Threats) -> Stations:
    """An AFV drives through Infantry who bar its way, but halts far from them: it may be unable to go on."""
    men, stalls = close_assault(appraisal, vehicle), 1 - _initiative(appraisal, vehicle)
    stranded = stalls * (_CAUGHT * feared.guns.stopped.mean(axis=0) + men.stopped)
    land, fear = appraisal.land, caution(appraisal)
    thin = [place for place, stack in appraisal.enemies.items() if not any(unit.vehicle for unit in stack)]
    crossed = land.zeros()
    crossed[land.numbers(thin)] = vehicle.afv
    fire = feared.guns.moving.mean(axis=0)
    beyond_fire = stranded + _AMONG_THE_ENEMY * crossed
    passing, halting = fire + _THROUGH_THE_ENEMY * crossed, _CAUGHT * fire + men.moving + beyond_fire
    progress = getaway.prospects(appraisal, vehicle, task.places, fear * passing, fear * halting)
    urgent = _priorities(appraisal, _FIRE_ON_THE_RUN)
    reckoning = Reckoning(task, fear, feared.guns, men, progress - fear * beyond_fire, True, urgent)
    prospects = weighed(appraisal, vehicle, reckoning)
    return prospects._replace(
        stopped=prospects.stopped - _RESTARTING,
        passing=prospects.passing + _THROUGH_THE_ENEMY * crossed,
        entered=frozenset(thin if vehicle.afv else ()),
    )


def _priorities(appraisal: Appraisal, share: float) -> Urgency:
    """A priority does not make a duel at bad odds worth taking."""

    def urgent(_: Situation, place: Location) -> float:
        duel = any(unit.afv or unit.gun or unit.masked_gun for unit in appraisal.enemies.get(place, ()))
        keenest = _KEENEST[appraisal.attacking] if duel else _SKULKERS if _can_skulk(appraisal, place) else inf
        keenest = keenest if appraisal.turns_left else inf
        return share * min(keenest, priority(appraisal, place))

    return urgent


def _can_skulk(appraisal: Appraisal, place: Location) -> bool:
    """Men in woods or a house will be elsewhere by the time that a tank which drives up to them has a good shot."""
    return appraisal.turns_left > 1 and bool(appraisal.land.shelter[appraisal.land.number[place]])


def _beyond_the_objectives(appraisal: Appraisal, task: Task | None) -> Field:
    """Until the end an attacker's vehicle keeps on the near side of them, where its flanks are not open to AFV."""
    land = appraisal.land
    supporting = task and task.attacking and task.duty is Duty.SUPPORT and appraisal.turns_left > 1
    if not (task and supporting and tanks_left(appraisal, appraisal.enemy) and appraisal.seat.scenario.objectives):
        return land.zeros()
    if not (starts := starting_places(appraisal, appraisal.side)):
        return land.zeros()
    come = np.min([land.ranges(place) for place in starts[:: 1 + len(starts) // _MOST_STARTS]], axis=0)
    cost: Field = _OVERREACH * np.maximum(0, come - come[land.numbers(task.places)].min())
    return cost


def _outnumbered(appraisal: Appraisal) -> bool:
    return tanks_left(appraisal, appraisal.enemy) > tanks_left(appraisal, appraisal.side)


def _out_of_reach(appraisal: Appraisal, vehicle: Unit) -> Field:
    """With one turn left, an armed vehicle keeps within a move of the hexes that it could Control."""
    places = tuple(goal.places[0] for goal in hex_goals(appraisal)) if appraisal.turns_left == 1 else ()
    if not places or vehicle.crewless:
        return appraisal.land.zeros()
    shares = road_distances(appraisal.land, vehicle, places) / vehicle.chassis.mp
    return np.interp(shares, _IN_REACH, (0, _OUT_OF_REACH))


@lru_cache(maxsize=4)
def _stream_beds(land: Land) -> frozenset[Location]:
    """Getting in is easy, but getting out takes a Bog Check (B20.46)."""
    hexes = land.ground.map.hexes
    return frozenset(place for place in land.locations if place.level == BENEATH or stream_depth(hexes[place.hex]))

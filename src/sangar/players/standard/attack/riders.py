"""Cavalry keep to the saddle for as long as the timetable needs their speed, and get down short of the fire."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from sangar.players.greedy import cavalry
from sangar.players.greedy.cavalry_waves import cavalry_waves
from sangar.players.greedy.orders import Party, party_of
from sangar.players.greedy.rides import Rides
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.attack.offensive import Offensive
from sangar.players.standard.attack.stakes import LEAST, Prospect
from sangar.players.standard.attack.timetable import going_of, reach, stake
from sangar.players.standard.wish import Advice
from sangar.players.tactics.goals import Purpose, march
from sangar.players.tactics.worth import squads
from sangar.tactical.action import DONE
from sangar.tactical.infantry.movement import Moving
from sangar.tactical.infantry.pace import Pace

_FRAILTY = 1.5
"""A rider is hit at −2, checks again if he breaks, and loses his horses."""
_HEAD_START = 10
"""The MF that horses add to a turn."""
_REPEATED = 0.6
"""The enemy cannot fire at every hex of a long ride."""
_SPEED, _MOST_FOR_SPEED, _A_WALK = 0.03, 0.35, 6
"""Horses are time in hand, for each MF by which the goal is more than a walk away."""
_WHY = "Riders should use their speed, and get down short of the enemy's fire."


def first_steps(appraisal: Appraisal) -> Iterator[Advice]:
    """Those with the least way to go ride first, and clear it for the rest."""
    if not any(unit.mounted for unit in appraisal.units):
        return
    offensive, fresh = Offensive(appraisal), [unit for unit in appraisal.able() if not unit.acted]
    yield from (Advice(wave, "Enough riders should get through.") for wave in cavalry_waves(appraisal, fresh))
    mounted = offensive.parties([unit for unit in fresh if unit.mounted])
    riders = [troop for party in mounted for troop in cavalry.troops(party) if _has_far_aims(offensive, troop)]
    for party in sorted(
        riders, key=lambda party: march(appraisal, party.units[0], party.order.goal) if party.order else 0
    ):
        yield from (Advice(each, _WHY) for each in cavalry.riding(_rides(offensive, party), Pace(party.at)))


def next_steps(appraisal: Appraisal) -> Iterator[Advice]:
    moving = appraisal.state.step(Moving)
    if moving and not moving.pace.charge and any(unit.mounted for unit in appraisal.state.living(moving.units)):
        offensive, riders = Offensive(appraisal), [unit for unit in appraisal.able() if unit.mounted]
        if riders and _has_far_aims(offensive, party := party_of(appraisal, riders, offensive.orders)):
            yield from (Advice(each, _WHY) for each in (*cavalry.riding(_rides(offensive, party), moving.pace), DONE))


def _has_far_aims(offensive: Offensive, party: Party) -> bool:
    """Greedy already rides hard for an exit."""
    leaving = party.order is not None and party.order.goal.purpose is Purpose.EXIT
    return offensive.plans_for(party) and bool(squads(party.units)) and not leaving


def _rides(offensive: Offensive, party: Party) -> Rides:
    """With the worth of each way of ending a ride taken from the party's plan."""
    appraisal, land = offensive.appraisal, offensive.land
    on_foot = Prospect(offensive, party._replace(units=tuple(replace(unit, mounted=False) for unit in party.units)))
    stakes, rides = on_foot.stakes(), Rides(appraisal, party)
    rides.weigh(stakes.ending, stakes.moving, _FRAILTY * stakes.exposed)
    in_the_saddle = _FRAILTY * on_foot.fear * stake(appraisal.turns_left) * offensive.later_danger[-1] + on_foot.dread
    later = on_foot.planned
    if appraisal.turns_left:
        later = reach(going_of(land.lie, appraisal.night), later, np.exp(-_REPEATED * in_the_saddle), _HEAD_START)[-1]
    worth = offensive.style.patience * later * on_foot.nearness**2 * (on_foot.resting > 0)
    in_hand = np.clip(_SPEED * (on_foot.far - _A_WALK), 0, _MOST_FOR_SPEED) * bool(appraisal.turns_left)
    rides.mounted = (np.log(LEAST + worth) + in_hand - 2 * in_the_saddle).tolist()
    return rides

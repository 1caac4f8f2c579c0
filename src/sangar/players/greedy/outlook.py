"""What each Location is worth to a party, as a share of the party's own worth."""

from functools import lru_cache, singledispatch
from typing import NamedTuple

import numpy as np

from sangar.core.hexes import PILLBOX, SEWER, Location, distance
from sangar.players.greedy.close_combat import worth_assaulting
from sangar.players.greedy.fortified import obstacles, resting_bonus, shelter
from sangar.players.greedy.orders import Order, Party, heavy
from sangar.players.greedy.pioneers import assault_weapons, strikes
from sangar.players.greedy.stalking import lairs, overrun_dread, stalks
from sangar.players.tactics.danger import Battery, battery, harm_to, shared_danger
from sangar.players.tactics.distances import covered_distances, distances
from sangar.players.tactics.fires import fire_dread
from sangar.players.tactics.goals import Purpose, caution
from sangar.players.tactics.land import Field
from sangar.players.tactics.shelling import shell_dread
from sangar.players.tactics.shots import urgency
from sangar.players.tactics.situation import Situation
from sangar.players.tactics.worth import soft_worth, squads
from sangar.tactical.infantry.allowance import portage_capacity

FORBIDDEN = -1000.0
_FEAR = 0.7
_BOLDNESS = 0.65
"""The share of its fear that an attacker has lost by the last turn."""
_FIELD_OF_FIRE = 1.3
_OUTSHOT = 0.7
"""The enemy fires first, so a field of fire is worth less where he can hit hard."""
_BEST_SALLY = 0.7
"""No target is worth more to a defender, or a big stack would draw him out of his position."""
_NEXT_STRIKE = 0.6
"""What a strike is worth that must wait for the enemy's turn."""
_STALKING = 0.3
"""What is left of a blow at a vehicle that is struck straight after a move."""
_AMBUSH = {Purpose.HOLD: 0.25, Purpose.SCREEN: 1.0}
"""For lying in wait for tanks. Where they have only to drive past, there is no other way to stop them."""
_FIRE_GROUP = 0.15
_COVER = 0.025
_CROWD = 0.17
_WASTED_DUMMY = 0.3
_PER_MF = 0.04
_PER_LATE_MF = 0.36
_HASTE = 2
"""How much more each MF counts for those who carry a flamethrower or a charge."""
_EASY_MF_PER_TURN = 3.0
_LONGEST_FIGHT = 3
"""In turns, of which one is allowed for each squad that holds a goal."""
_ON_THE_GOAL = 0.42
_SUPPORTING_MF = 4
_BROKEN_PRIZE = 0.2
_PILLBOX = 0.35
_CLOSING_IN = 2
"""In hexes: an enemy on the blind side of a pillbox who is farther off may yet come before it."""
_UNDERGROUND = 0.5
_IN_COMMAND = 0.12


class Outlook(NamedTuple):
    resting: Field
    """Of ending the Player Turn there."""
    firing: Field
    """Of one full shot from there."""
    striking: Field
    """Of a flamethrower or a charge used from there, which loses nothing by a move."""
    fear: float
    """What one unit of danger costs this party."""


@singledispatch
def outlook(situation: Situation, party: Party) -> Outlook:
    """A player with its own kind of `Situation` may register another judgement, which all the marching then follows."""
    land, firing = situation.land, _firing(situation, party)
    attacking = party.order is not None and party.order.goal.purpose in (Purpose.TAKE, Purpose.EXIT)
    fear = _FEAR * caution(situation) * (1 - _BOLDNESS / (1 + situation.turns_left / 6) if attacking else 1)
    if party.order and party.order.goal.purpose in (Purpose.HOLD, Purpose.SCREEN):
        firing = np.minimum(firing, _BEST_SALLY)
    striking = strikes(situation, party.units) if attacking else land.zeros()
    if situation.enemy_vehicles:
        stalking = stalks(situation, party.units)
        firing, striking = np.maximum(firing, stalking), np.maximum(striking, _STALKING * stalking)
    for place, _ in obstacles(situation):
        striking[land.number[place]] *= place == party.at
        firing[land.number[place]] *= place == party.at
    if not squads(party.units):
        fear *= 1.5
    company, mine = land.zeros(), {unit.id for unit in party.units}
    for place, stack in situation.friends.items():
        company[land.number[place]] = squads(unit for unit in stack if unit.id not in mine)
    crowd = company * bool(squads(party.units))
    friends = np.flatnonzero(company).tolist()
    sheltered = shelter(situation, party.units)
    danger = shared_danger(land, situation.batteries, friends) * (1 - sheltered)
    danger += overrun_dread(situation) * (1 - sheltered) if situation.enemy_vehicles else 0
    beside_friends = (company[land.around].max(axis=1) > 0) & (company == 0)
    resting = firing * (_FIELD_OF_FIRE * np.maximum(0, 1 - _OUTSHOT * danger) + _FIRE_GROUP * beside_friends)
    resting += _COVER * (land.tem + land.concealing) - fear * danger - _CROWD * crowd * (0.2 + danger)
    resting += _NEXT_STRIKE * striking
    resting += resting_bonus(situation, party.units, sheltered) - fire_dread(situation) - shell_dread(situation)
    if situation.night and not party.units[0].real:  # a Cloaked dummy deceives nobody under another's "?"
        taken = [place for place, stack in situation.friends.items() if any(unit.id not in mine for unit in stack)]
        resting[land.numbers(taken)] -= _WASTED_DUMMY
    if party.order and (lure := _AMBUSH.get(party.order.goal.purpose)):
        resting += lure * lairs(situation, party.units)
    if party.order:
        resting += _progress(situation, party, party.order)
    if situation.brief:
        resting += _in_command(situation, party, situation.brief.leader_reach)
    if land.ground.added:
        resting += special_places(situation, attacking)
    resting[company + squads(party.units) > land.limit] = FORBIDDEN
    for place in situation.enemies:
        if place != party.at and not worth_assaulting(situation, party.units, place, party.order):
            resting[land.number[place]] = FORBIDDEN
        if place.level == PILLBOX:  # it is fought from the hex outside
            inside, outside = land.number[place], land.number[Location(place.hex)]
            resting[outside] = FORBIDDEN if resting[inside] == FORBIDDEN else max(resting[[inside, outside]])
            resting[inside] = FORBIDDEN
    return Outlook(resting, firing, striking, fear)


def _in_command(situation: Situation, party: Party, reach: int | None) -> Field:
    """For men without a leader of their own, within reach of another."""
    led = situation.land.zeros()
    if reach is not None and not any(unit.leader for unit in party.units):
        for unit in situation.units:
            if unit.leader and unit.good_order and unit.location:
                led[situation.land.ranges(unit.location) <= reach] = _IN_COMMAND
    return led


def special_places(situation: Situation, attacking: bool) -> Field:
    """A sewer is only a way to somewhere. A pillbox is worth manning while the enemy is, or may come, before it."""
    land = situation.land
    values = land.zeros() - _UNDERGROUND * land.sewer
    enemies = [place.hex for place in situation.enemies if place.level != SEWER]
    for inside, pillbox in () if attacking else land.ground.pillboxes.items():
        if any(map(pillbox.covers, enemies)) or all(distance(hex, inside.hex) > _CLOSING_IN for hex in enemies):
            values[land.number[inside]] += _PILLBOX
    return values


def can_climb(situation: Situation, party: Party) -> bool:
    if not situation.land.cliffs:
        return False
    return not any(unit.wounded or unit.mounted or unit.portage > portage_capacity(unit, True) for unit in party.units)


def _firing(situation: Situation, party: Party) -> Field:
    return _best_shots(situation, battery(party.units)) / party.worth


@lru_cache(maxsize=32)
def _best_shots(situation: Situation, firers: Battery) -> Field:
    """Many parties are armed alike."""
    best = situation.land.zeros()
    for place, prize, hidden in _prizes(situation) if firers.guns else ():
        np.maximum(best, prize * harm_to(situation.land, place, firers, hidden), out=best)
    return best


@lru_cache(maxsize=2)
def _prizes(situation: Situation) -> list[tuple[Location, float, bool]]:
    """Each enemy stack that may be fired at, what breaking it is worth, and whether it is all concealed."""
    prizes = []
    for place, stack in situation.enemies.items():
        if place not in situation.friends and place not in situation.dormant:
            worth = sum(soft_worth(unit) * (_BROKEN_PRIZE if unit.broken else 1) for unit in stack)
            prizes.append((place, worth * urgency(situation, place), all(unit.concealed for unit in stack)))
    return prizes


def _progress(situation: Situation, party: Party, order: Order) -> Field:
    """Every MF from the goal costs a little, and much more once the clock no longer allows for it."""
    goal, turns = order.goal, situation.turns_left
    climbing, in_the_way = can_climb(situation, party), obstacles(situation)
    far = distances(situation.land, goal.places, climbing, in_the_way)
    if order.supporting:
        return np.where(far == 0, 0.05, -2 * _PER_MF * np.maximum(0, far - _SUPPORTING_MF))
    winding = covered_distances(situation.land, goal.places, situation.rested_batteries, climbing, in_the_way)
    if goal.purpose is Purpose.JOIN:
        return np.where(far == 0, _ON_THE_GOAL, -2 * _PER_MF * winding)
    if goal.purpose is Purpose.TAKE and turns > 1 and any(map(heavy, party.units)):
        return -_PER_MF / 2 * np.maximum(0, winding - _SUPPORTING_MF)
    spare_turns = turns - min(_LONGEST_FIGHT, round(goal.opposition))
    late = np.maximum(0, far - _EASY_MF_PER_TURN * max(0, spare_turns))
    arrival = _ON_THE_GOAL * (1 + 3 / (1 + turns) ** 2)
    haste = _HASTE if goal.purpose is Purpose.TAKE and assault_weapons(party.units) else 1
    progress: Field = -haste * _PER_MF * winding - _PER_LATE_MF / (2 + turns) * late + arrival * (far == 0)
    return progress

"""Keeping the objectives: one armed unit in each, even a broken one, bars the enemy's Control (A26.11)."""

from collections.abc import Iterator, Sequence
from math import exp

import numpy as np

from sangar.core.hexes import Location
from sangar.players.greedy import movement
from sangar.players.greedy.orders import Party
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.armor.posts import enemy_has_a_turn, hex_goals, on_last_turn
from sangar.players.standard.wish import Advice
from sangar.players.tactics.distances import distances
from sangar.players.tactics.goals import Goal, Purpose
from sangar.players.tactics.land import Field
from sangar.players.tactics.worth import squads
from sangar.tactical.catalog import UNKNOWN, Kind
from sangar.tactical.infantry.advance import Advance
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.infantry.stacking import overstacking
from sangar.tactical.infantry.weapons import Drop
from sangar.tactical.state import Phase
from sangar.tactical.units import Unit

_SQUAD, _HALF_SQUAD, _ONE_MAN, _BROKEN, _AFV = 0.55, 0.42, 0.25, 0.15, 0.45
"""The chance that each is still there after a turn in which the enemy tries for the objective."""
_UPSTAIRS, _UNDER_FIRE, _STACKED = 1.3, 0.4, 0.6
_COMING = 0.5
"""The chance that a friend who has moved up beside it will advance in."""
_REACH = (7, 11)
"""In MF: between these, the chance that Infantry get there in a turn fades to nothing."""
_DRIVE = 12
"""In hexes."""
_BEFORE_THE_END = 0.17
"""What a loss counts for while there is time to make it good."""
_WORTH_A_GUN = 0.8
_NEEDED = "The objective needs these men more than their Gun does."


def guard_duty(appraisal: Appraisal, units: Sequence[Unit]) -> Field:
    """In squads: what these units add to the garrisons by ending the turn in each Location."""
    land, values = appraisal.land, appraisal.land.zeros()
    stake = appraisal.style.garrison * (1 if on_last_turn(appraisal) else _BEFORE_THE_END)
    for goal in appraisal.goals if enemy_has_a_turn(appraisal) else ():
        if goal.purpose is Purpose.HOLD and (threat := _threat(appraisal, goal)):
            inside = _inside(appraisal, goal)
            others = {place: _others(appraisal, place, units) for place in inside}
            falls = np.prod([1 - _stand(appraisal, stack, place) for place, stack in others.items()])
            falls *= 1 - _COMING * _lasting(_reliefs(appraisal, inside, units))
            for place, stack in others.items():
                added = _stand(appraisal, units, place) * (_STACKED if stack else 1)
                values[land.number[place]] += stake * threat * falls * added
    return values


def _inside(appraisal: Appraisal, goal: Goal) -> list[Location]:
    hexes, ground = dict.fromkeys(place.hex for place in goal.places), appraisal.seat.ground
    building = any(each.building and each.hexes[0] in hexes for each in appraisal.seat.scenario.objectives)
    storeys = (Location(hex, level) for hex in hexes for level in range(1, ground.map.hexes[hex].storeys + 1))
    return [*goal.places, *(place for place in storeys if building and place in appraisal.land.number)]


def _others(appraisal: Appraisal, place: Location, units: Sequence[Unit]) -> list[Unit]:
    there = appraisal.state.friends_at(place, appraisal.side)
    return [unit for unit in there if unit.real and not (unit.crewless or unit.aboard or unit in units)]


def _reliefs(appraisal: Appraisal, inside: list[Location], units: Sequence[Unit]) -> list[Unit]:
    if appraisal.state.phase is not Phase.MOVEMENT:
        return []
    beside = dict.fromkeys(at for place in inside for at in appraisal.seat.ground.exits(place) if at not in inside)
    near = [unit for place in beside for unit in appraisal.friends.get(place, ())]
    return [unit for unit in near if unit.acted and unit.good_order and not (unit.pinned or unit in units)]


def _lasting(units: Sequence[Unit]) -> float:
    chances = sorted(map(_chance, units), reverse=True)
    return 1 - float(np.prod([1 - chance * (_STACKED if rank else 1) for rank, chance in enumerate(chances)]))


def _chance(unit: Unit) -> float:
    if unit.vehicle or unit.broken or not unit.real:
        return _AFV if unit.vehicle else _BROKEN * unit.real
    return _ONE_MAN if unit.single_man else _SQUAD if squads([unit]) == 1 else _HALF_SQUAD


def _stand(appraisal: Appraisal, units: Sequence[Unit], place: Location) -> float:
    fire = min(1, float(appraisal.danger.standing[appraisal.land.number[place]]))
    return _lasting(units) * (_UPSTAIRS if place.level > 0 else 1) * (1 - _UNDER_FIRE * fire)


def _threat(appraisal: Appraisal, goal: Goal) -> float:
    """The chance that the enemy can take it in his next turn, were it empty. A vehicle's Control does not last."""
    land, comers = appraisal.land, 0.0
    far, ranges = distances(land, goal.places), land.ranges(goal.places[0])
    by_vehicle = on_last_turn(appraisal) and goal in hex_goals(appraisal)
    for place, stack in appraisal.enemies.items():
        number = land.number[place]
        for unit in stack:
            if unit.aboard or (by_vehicle and (unit.masked_gun or (unit.vehicle and not unit.crewless))):
                comers += ranges[number] <= _DRIVE and not (unit.immobilized or unit.recalled)
            elif unit.type is UNKNOWN or unit.multi_man:
                comers += np.interp(far[number], _REACH, (1, 0)) / (1 + 2 * unit.broken)
    return 1 - exp(-1.5 * comers)


def leave_guns(appraisal: Appraisal) -> Iterator[Advice]:
    """On the last turn. A crew fires first if it can advance onto the objective, and otherwise goes at once."""
    land, advancing = appraisal.land, appraisal.state.phase is Phase.ADVANCE
    abandoned = [place for place, weapon in appraisal.state.dropped if weapon.on_carriage]
    for crew in appraisal.able() if on_last_turn(appraisal) else ():
        if (gun := crew.gun) and crew.location and crew.good_order and not crew.pinned:
            duty, here = guard_duty(appraisal, [crew]), land.number[crew.location]
            near = land.around[here] if advancing else distances(land, (crew.location,)) <= _REACH[0] - 2
            free = advancing or not (crew.has_fired or duty[land.around[here]].max() > _WORTH_A_GUN)
            if free and duty[near].max() - duty[here] > _WORTH_A_GUN:
                yield Advice(Drop(gun.id), _NEEDED)
        elif (
            not (advancing or crew.acted) and (at := crew.location) and at in abandoned and crew.type.kind is Kind.CREW
        ):
            yield from (Advice(each, _NEEDED) for each in movement.steps(appraisal, Party((crew,), None), Pace(at)))


def last_assault(appraisal: Appraisal) -> Iterator[Advice]:
    """A side that lacks just one objective on its last turn has nothing to keep its men for."""
    wanted = [goal for goal in appraisal.goals if goal.purpose is Purpose.TAKE]
    if not on_last_turn(appraisal) or len(wanted) != 1 or len(wanted[0].places) != 1:
        return
    place, ground = wanted[0].places[0], appraisal.seat.ground
    if not appraisal.in_objective(place):
        return
    there = appraisal.friends.get(place, [])
    for unit in sorted(appraisal.able(), key=lambda unit: -squads([unit])):
        if unit.location and unit.good_order and not unit.gun and place in ground.exits(unit.location):
            needed = squads(there) == 0 if place not in appraisal.enemies else unit.multi_man or squads(there) > 0
            if needed and not overstacking([*there, unit], ground.limit(place)):
                yield Advice(Advance((unit.id,), place), "It is the last chance to take the objective that decides.")

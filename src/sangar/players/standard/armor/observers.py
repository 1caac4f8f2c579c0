"""An attacker's artillery observer goes forward, to where he sees the objectives and the men who hold them."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from sangar.core.hexes import Location, distance
from sangar.players.greedy import artillery, rally
from sangar.players.greedy.observers import observers
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.armor.shellfire import among_armor
from sangar.players.standard.reasons import reason_for
from sangar.players.standard.wish import Advice
from sangar.players.tactics.distances import distances
from sangar.players.tactics.land import Field
from sangar.players.tactics.worth import fighting_strength
from sangar.tactical.action import DONE
from sangar.tactical.infantry.setup import Place
from sangar.tactical.infantry.weapons import Transfer
from sangar.tactical.state import Phase
from sangar.tactical.units import Unit

_MOST_MARKS = 12
_OBJECTIVE, _NEARER = 1.0, 0.75
"""An objective hex counts as so many squads, and an enemy for so much less with each hex from one."""
_DANGER, _PER_TEM, _WALK = 0.15, 0.08, 0.025
"""In shares of all that he could see."""
_TOO_CLOSE = 2
"""In hexes."""
_PER_MF, _ON_HIS_POST = 0.12, 0.6
_BETTER_VIEW, _TIME_TO_MOVE = 2, 3


def going_forward(appraisal: Appraisal) -> bool:
    return among_armor(appraisal) and appraisal.attacking and bool(observers(appraisal))


def is_observer(appraisal: Appraisal, unit: Unit) -> bool:
    return going_forward(appraisal) and any(each is unit for _, each in observers(appraisal))


@lru_cache(maxsize=1)
def _views(appraisal: Appraisal) -> Field:
    """The share that he would see from each Location. A FFE needs sight of the ground, or of a Known enemy."""
    land, objectives = appraisal.land, appraisal.seat.scenario.objectives
    goals = [Location(hex) for each in objectives for hex in each.hexes][:_MOST_MARKS] or list(appraisal.enemies)
    marks = dict.fromkeys(goals, _OBJECTIVE)
    for place, stack in appraisal.enemies.items():
        off = min(distance(goal.hex, place.hex) for goal in goals)
        marks[Location(place.hex)] = marks.get(Location(place.hex), 0) + fighting_strength(stack) * _NEARER**off
    views = land.zeros()
    for mark in sorted(marks, key=lambda mark: -marks[mark])[:_MOST_MARKS]:
        views += marks[mark] * land.lie.sights(mark)[0] if mark in land.number and marks[mark] else 0
    return views / max(1, sum(marks.values()))


@lru_cache(maxsize=1)
def post_of(appraisal: Appraisal) -> Location:
    """In cover, and beyond the reach of his own shells and of the enemy's bayonets."""
    land = appraisal.land
    values = _views(appraisal) + _PER_TEM * np.minimum(land.tem, 2) - _DANGER * appraisal.danger.standing
    values -= _WALK * distances(land, _whereabouts(appraisal)) + (land.tem == 0) * _PER_TEM
    for place, stack in appraisal.enemies.items():
        values[land.ranges(place) < _TOO_CLOSE] -= bool(fighting_strength(stack))
    for hex in (hex for each in appraisal.seat.scenario.objectives for hex in each.hexes):
        values[land.ranges(Location(hex)) <= _TOO_CLOSE] -= 1
    return land.locations[int(values.argmax())]


def vantages(appraisal: Appraisal) -> Field:
    """What it is worth to him to end a turn in each Location."""
    far = distances(appraisal.land, (post_of(appraisal),))
    values: Field = _ON_HIS_POST * (far == 0) - _PER_MF * far + _views(appraisal) - appraisal.danger.standing / 2
    return values


def _whereabouts(appraisal: Appraisal) -> tuple[Location, ...]:
    _, unit = observers(appraisal)[0]
    force = None if unit.force is None else appraisal.seat.scenario.forces[unit.force]
    return (unit.location,) if unit.location else (*force.area, *map(Location, force.entry)) if force else ()


def placements(appraisal: Appraisal) -> Iterator[Advice]:
    land, forces = appraisal.land, appraisal.seat.scenario.forces
    for net, unit in observers(appraisal):
        if not (unit.location or unit.hidden_at or unit.aboard or unit.force is None or net.registered):
            values = vantages(appraisal)
            for site in sorted(forces[unit.force].area, key=lambda site: -values[land.number[site]]):
                yield Advice(Place((unit.id,), site), "From here the observer can soon see the objectives.")


def call(appraisal: Appraisal) -> Iterator[Advice]:
    """To use the radio in the Prep Fire Phase would keep him from moving."""
    (net, unit), views, number = observers(appraisal)[0], _views(appraisal), appraisal.land.number
    free = appraisal.state.phase is Phase.PREP_FIRE and appraisal.turns_left >= _TIME_TO_MOVE and not net.contact
    if free and unit.location and views[number[post_of(appraisal)]] > _BETTER_VIEW * views[number[unit.location]]:
        yield Advice(DONE, "The observer should first move to where he sees more of the enemy.")
    yield from (Advice(command, reason_for(artillery.call)) for command in artillery.call(appraisal))


def keep_radios(appraisal: Appraisal) -> Iterator[Advice]:
    """Leaders hand their weapons to their men, but only a leader can use a radio (C1.2)."""
    radios = [net.radio for net, _ in observers(appraisal)]
    for command in rally.attempts(appraisal):
        if not (isinstance(command, Transfer) and command.weapon in radios):
            yield Advice(command, reason_for(rally.attempts))

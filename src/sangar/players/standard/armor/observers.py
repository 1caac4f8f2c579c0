"""An attacker's artillery observer goes forward, to where he sees the objectives and the men who hold them."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from sangar.core.hexes import Location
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
_VIEW, _DANGER, _PER_TEM, _PER_MF = 2.0, 0.8, 0.1, 0.05
_OWN_SHELLS = 2
"""In hexes."""
_WORTH_A_MOVE, _TIME_TO_MOVE = 0.4, 3


def going_forward(appraisal: Appraisal) -> bool:
    return among_armor(appraisal) and appraisal.attacking and bool(observers(appraisal))


def is_observer(appraisal: Appraisal, unit: Unit) -> bool:
    return going_forward(appraisal) and any(each is unit for _, each in observers(appraisal))


@lru_cache(maxsize=1)
def vantages(appraisal: Appraisal) -> Field:
    """What each Location is worth to him, as a post or as a stage on the way to the best."""
    land, hexes = appraisal.land, [hex for each in appraisal.seat.scenario.objectives for hex in each.hexes]
    goals = [place for goal in appraisal.goals for place in goal.places if place.hex in hexes][:_MOST_MARKS]
    if not goals:
        goals = list(appraisal.enemies)[:_MOST_MARKS]
    marks = dict.fromkeys((Location(place.hex) for place in goals), _OBJECTIVE)
    for place, stack in appraisal.enemies.items():
        off = min(int(land.ranges(goal)[land.number[place]]) for goal in goals)
        marks[Location(place.hex)] = marks.get(Location(place.hex), 0) + fighting_strength(stack) * _NEARER**off
    chief = [mark for mark in sorted(marks, key=lambda mark: -marks[mark]) if mark in land.number][:_MOST_MARKS]
    values = _PER_TEM * land.tem - _DANGER * appraisal.danger.standing
    for mark in chief:
        values += _VIEW * marks[mark] / sum(marks.values()) * land.lie.sights(mark)[0]
    for mark in chief:
        values[land.ranges(mark) <= _OWN_SHELLS] = np.minimum(values[land.ranges(mark) <= _OWN_SHELLS], 0)
    post = int((values - _PER_MF * distances(land, _whereabouts(appraisal))).argmax())
    staged: Field = np.maximum(values, values[post] / 2) - _PER_MF * distances(land, (land.locations[post],))
    return staged - _DANGER * appraisal.danger.standing / 2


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
    if appraisal.state.phase is Phase.PREP_FIRE and appraisal.turns_left >= _TIME_TO_MOVE:
        net, unit = observers(appraisal)[0]
        values = vantages(appraisal)
        if (
            unit.location
            and not net.stage
            and values.max() > values[appraisal.land.number[unit.location]] + _WORTH_A_MOVE
        ):
            yield Advice(DONE, "The observer should first move to where he sees more of the enemy.")
    yield from (Advice(command, reason_for(artillery.call)) for command in artillery.call(appraisal))


def keep_radios(appraisal: Appraisal) -> Iterator[Advice]:
    """Leaders hand their weapons to their men, but only a leader can use a radio (C1.2)."""
    radios = [net.radio for net, _ in observers(appraisal)]
    for command in rally.attempts(appraisal):
        if not (isinstance(command, Transfer) and command.weapon in radios):
            yield Advice(command, reason_for(rally.attempts))

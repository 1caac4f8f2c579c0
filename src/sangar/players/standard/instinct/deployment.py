"""The set-up, one unit at a time, and when hidden men show themselves."""

from collections.abc import Iterator
from random import Random

import numpy as np

from sangar.core.hexes import Location
from sangar.players.greedy.defences import fortifications, garrisons
from sangar.players.greedy.hiding import hideouts
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.instinct.judgement import Judgement
from sangar.players.standard.instinct.motives import for_standing
from sangar.players.standard.instinct.reading import reading_of
from sangar.players.standard.wish import Advice
from sangar.players.tactics.worth import squads, worth
from sangar.tactical.infantry.hidden_setup import Appear
from sangar.tactical.infantry.setup import Place
from sangar.tactical.units import Unit, ids

_WHIM = 0.03
"""Places this close in value are chosen between by lot, so that a human cannot learn the set-up by heart."""
_CLOSING, _DEEPEST = 4, 11
"""In MF."""


def placements(appraisal: Appraisal) -> Iterator[Advice]:
    """The best-armed squads first, then leaders, and then dummies."""
    chance, land, forces = appraisal.chance or Random(0), appraisal.land, appraisal.seat.scenario.forces
    for command in fortifications(appraisal, chance):
        yield Advice(command, "Shelters belong on the objectives, and obstacles on the ways to them.")
    for command in garrisons(appraisal):
        yield Advice(command, "The pillbox should have the strongest unit that fits.")
    waiting = [unit for unit in appraisal.able() if not (unit.location or unit.hidden_at or unit.aboard)]
    for unit in sorted(waiting, key=lambda unit: (not unit.real, not unit.multi_man, -worth(unit))):
        area = () if unit.force is None else forces[unit.force].area
        if area := _worth_weighing(appraisal, unit, area):
            numbers = land.numbers(area)
            judgement = Judgement(appraisal, [unit], area[len(area) // 2], numbers)
            values = judgement.posts[numbers] + [_WHIM * chance.random() for _ in area]
            for index in np.argsort(-values, kind="stable").tolist():
                yield Advice(Place((unit.id,), area[index]), for_standing(judgement, numbers[index]))


def _worth_weighing(appraisal: Appraisal, unit: Unit, area: tuple[Location, ...]) -> tuple[Location, ...]:
    """The part of a wide area that is nearest to the objectives. A leader starts with men who have none."""
    far, number = reading_of(appraisal).far.min(axis=0), appraisal.land.number
    nearest = min((far[number[place]] for place in area), default=0)
    stacks = {place: stack for place, stack in appraisal.friends.items() if unit.leader and place in area}
    unled = [place for place, stack in stacks.items() if squads(stack) and not any(each.leader for each in stack)]
    return tuple(unled or (place for place in area if far[number[place]] <= nearest + _DEEPEST))


def come_out(appraisal: Appraisal) -> Iterator[Advice]:
    """Hidden men can neither move nor be counted on, so they appear once the enemy closes on them or an objective."""
    land = appraisal.land
    for lair, units in hideouts(appraisal).items():
        if lair not in land.number:
            continue
        enemies, far = land.numbers(appraisal.enemies), reading_of(appraisal).far.min(axis=0)
        beset = any(place in appraisal.enemies for place in appraisal.seat.ground.exits(lair))
        closing = far[land.number[lair]] > 0 and (far[enemies] <= _CLOSING).any()
        if beset or (closing and appraisal.state.attacker == appraisal.side):
            yield Advice(Appear(ids(units)), 'The enemy is close, and under a "?" these men can join in.')

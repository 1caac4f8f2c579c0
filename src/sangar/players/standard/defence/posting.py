"""A defender's set-up: the same plan, against the enemy as his order of battle says that he will come."""

from collections.abc import Iterator
from random import Random

import numpy as np

from sangar.players.greedy.defences import fortifications, garrisons
from sangar.players.greedy.gun_sites import piece_of
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.defence.choices import merits, settled, sites
from sangar.players.standard.defence.ground import ground_of
from sangar.players.standard.defence.holding import reason_for
from sangar.players.standard.defence.plan import best_layout
from sangar.players.standard.defence.teams import teams_of
from sangar.players.standard.wish import Advice
from sangar.tactical.infantry.setup import Place

_SHORT_LIST = 36
_WHIM = 0.05
"""Places this close in value are chosen between by lot, so that a human cannot learn the set-up by heart."""


def placements(appraisal: Appraisal) -> Iterator[Advice]:
    """Guns, mortars and riders are left to others."""
    chance, forces = appraisal.chance or Random(0), appraisal.seat.scenario.forces
    for command in fortifications(appraisal, chance):
        yield Advice(command, "Shelters belong on the objectives, and obstacles on the ways to them.")
    for command in garrisons(appraisal):
        yield Advice(command, "The pillbox should have the strongest unit that fits.")
    if all(unit.location or unit.force is None or not forces[unit.force].area for unit in appraisal.able()):
        return
    ground, land = ground_of(appraisal), appraisal.land
    teams, options = teams_of(appraisal, land.zeros()), []
    whim = _WHIM * np.array([chance.random() for _ in land.locations])
    for team in teams:
        unit = team.units[0]
        force = None if unit.force is None else forces[unit.force]
        if team.at:
            options.append([settled(ground, team)])
        elif force and force.area and not (piece_of(unit) or unit.mounted):
            area = land.numbers(force.area)
            options.append(sites(ground, team, area, merits(ground, team) + whim, force.concealed, _SHORT_LIST))
        else:
            options.append([])
    for task in best_layout(ground, teams, options):
        if task.team.at is None:
            yield Advice(Place((task.team.units[0].id,), land.locations[task.choice.post]), reason_for(ground, task))

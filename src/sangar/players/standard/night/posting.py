"""The set-up by night: the attacker's Cloaking counters, and the defender's garrisons."""

from collections.abc import Iterator
from math import inf
from random import Random

from sangar.players.greedy.defences import fortifications, garrisons
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.night.field import NightField
from sangar.players.standard.night.reckoning import Reckoning, stacks_of
from sangar.players.standard.night.teams import Course, Team, planned, teams_of
from sangar.players.standard.wish import Advice
from sangar.players.tactics.worth import squads, worth
from sangar.tactical.infantry.setup import Place
from sangar.tactical.modules.night.allotments import cloaking_counters
from sangar.tactical.modules.night.cloak_orders import Cloak
from sangar.tactical.modules.night.cloaks import CLOAKING, contents_of
from sangar.tactical.units import Unit, ids

_WHIM = 0.03
"""Places this close in value are chosen between by lot."""
_COVER, _FORWARD = 0.02, 0.07
"""For each TEM, and each hex toward the enemy, at whom the best squads should be able to fire."""
_NEAR, _ROUNDS = 1, 3


def cloaks(appraisal: Appraisal) -> Iterator[Advice]:
    """A squad to a counter, since one shot strikes all who are in it."""
    state = appraisal.state
    for numbers in cloaking_counters(appraisal.seat.scenario).values() if CLOAKING in state.slices else ():
        loads = {number: contents_of(state, appraisal.side, number) for number in numbers}
        empty = [number for number, load in loads.items() if not squads(load)]
        for load in loads.values() if len(empty) > appraisal.style.decoys else ():
            if len(men := [unit for unit in load if unit.multi_man]) > 1:
                yield Advice(Cloak((min(men, key=worth).id,), empty[0]), "One shot cannot stop them all.")


def placements(appraisal: Appraisal) -> Iterator[Advice]:
    """Each squad where it adds most to the chance of holding enough, for it may never get Freedom of Movement."""
    if appraisal.attacking:
        return
    chance, forces = appraisal.chance or Random(0), appraisal.seat.scenario.forces
    for command in (*fortifications(appraisal, chance), *garrisons(appraisal)):
        yield Advice(command, "The fortifications come first.")
    waiting = [unit for unit in appraisal.able() if unit.multi_man and not (unit.location or unit.hidden_at)]
    waiting = [
        unit for unit in waiting if planned(appraisal, unit) and unit.force is not None and forces[unit.force].area
    ]
    if waiting:
        for team, at in _posts(appraisal, waiting, chance).items():
            yield Advice(Place(ids(team.units), appraisal.land.locations[at]), "It must start where it will be needed.")


def _posts(appraisal: Appraisal, waiting: list[Unit], chance: Random) -> dict[Team, int]:
    """One squad after another takes its best place, or another's, until none would change."""
    field, land, forces = NightField(appraisal), appraisal.land, appraisal.seat.scenario.forces
    placed = {team: land.number[team.at] for team in teams_of(appraisal) if team.at}
    depths = [min(prize.ranges[at] + prize.depth for prize in field.prizes) for at in range(len(land.locations))]
    near = [at for at in range(len(land.locations)) if any(prize.ranges[at] <= _NEAR for prize in field.prizes)]
    merits = {at: _COVER * field.tem[at] - _FORWARD * depths[at] + _WHIM * chance.random() for at in near}
    areas = {
        Team([unit]): [at for at in land.numbers(forces[unit.force].area) if at in merits]
        for unit in sorted(waiting, key=lambda unit: -worth(unit))
        if unit.force is not None
    }

    def value(posts: dict[Team, int]) -> float:
        everybody = placed | posts
        stacks = stacks_of(everybody.items())
        if any(sum(team.squads for team in teams) > field.room[at] for at, teams in stacks.items()):
            return -inf
        winning = Reckoning(field, {team: Course(at, at) for team, at in everybody.items()}).value()
        return winning + sum(team.worth * merits[at] for team, at in posts.items())

    posts: dict[Team, int] = {}
    for _ in range(_ROUNDS):
        for team, area in areas.items():
            options = [posts | {team: at} for at in area]
            for other, at in posts.items() if team in posts else ():
                options += [posts | {team: at, other: posts[team]}] * (at in area and posts[team] in areas[other])
            posts = max(options, key=value, default=posts)
    return posts

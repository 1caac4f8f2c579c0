"""The Rout Phase, for either side: to where a leader can rally the men before the enemy renews their DM."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np

from sangar.core.hexes import Location, distance
from sangar.core.procedure import Command
from sangar.players.greedy import rout
from sangar.players.greedy.close_combat import close_strength
from sangar.players.greedy.tank_assault import toll
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.defence.stakes import kept_places
from sangar.players.standard.wish import Advice
from sangar.players.tactics.distances import distances
from sangar.players.tactics.land import Field
from sangar.players.tactics.situation import Situation
from sangar.tactical.infantry.combat_table import kill_number
from sangar.tactical.infantry.rally import KeepDM
from sangar.tactical.infantry.rout import BreakVoluntarily, Rout, Routing
from sangar.tactical.step import Route
from sangar.tactical.units import Unit

_OVERTAKEN = 0.2
"""For a place that the enemy can come next to in his next move."""
_WATCHED = 0.1
"""For one where any shot would renew its DM (A10.62)."""
_BARS_CONTROL = 0.8
"""For lying in a stake as the game ends (A26.11)."""
_PER_MF = 0.006
_WITH_A_LEADER = 0.35
_IN_THE_WAY, _ONE_ROUT, _WALKING, _RIDING = 4, 3, 5, 11
"""In hexes."""
_HOPELESS = 0.6
"""The chance of dying in Close Combat from which it is better to break and run."""
_TIME_TO_RALLY = 3
"""In Player Turns."""


def first_steps(appraisal: Appraisal) -> Iterator[Advice]:
    for unit in appraisal.able():
        if _outmatched(appraisal, unit) and _can_get_away(appraisal, unit):
            yield Advice(BreakVoluntarily(unit.id), "It is better to break and run than to die in Close Combat.")
    for command in rout.first_steps(appraisal, _refuge):
        if isinstance(command, Rout) and (leader := _escort(appraisal, command)):
            yield Advice(replace(command, leader=leader.id), "The leader goes with his men, and will rally them.")
        yield Advice(command, _why(command))


def next_steps(appraisal: Appraisal) -> Iterator[Advice]:
    return (Advice(command, _why(command)) for command in rout.next_steps(appraisal, _refuge))


def keep_running(appraisal: Appraisal) -> Iterator[Advice]:
    """A10.62: men who lie outside shelter in the enemy's way keep their DM, since no leader will come to them there."""
    land = appraisal.land
    for unit in appraisal.units:
        if (
            unit.dm
            and (here := unit.location)
            and not (unit.keeps_dm or unit.disrupted or land.shelter[land.number[here]])
        ):
            led = any(each.leader and each.good_order for each in appraisal.friends[here])
            near = any(distance(here.hex, there.hex) <= _IN_THE_WAY for there, _ in appraisal.batteries)
            if near and not (led or appraisal.night) and land.shelter[land.ranges(here) <= _ONE_ROUT].any():
                yield Advice(KeepDM(unit.id), "With DM it can rout again, out of the enemy's way.")


def _why(command: Command) -> str:
    if isinstance(command, BreakVoluntarily):
        return "Nobody can stay in a Blaze."
    if isinstance(command, Rout) and command.low_crawl:
        return "A Low Crawl is safe from Interdiction."
    return "It leads to where the men can best be rallied, out of the enemy's reach."


def _refuge(appraisal: Situation, unit: Unit, place: Location) -> float:
    assert isinstance(appraisal, Appraisal)
    number, value = appraisal.land.number[place], rout.refuge(appraisal, unit, place)
    routing = appraisal.state.step(Routing)
    if routing and routing.leader and place == unit.location:
        value -= _WITH_A_LEADER  # he will be wherever it stops
    if appraisal.enemy_turns <= 1 and place in kept_places(appraisal):
        value += _BARS_CONTROL / (1 + appraisal.enemy_turns)
    return float(value - _drawbacks(appraisal)[number])


@lru_cache(maxsize=1)
def _drawbacks(appraisal: Appraisal) -> Field:
    """Of each Location: the enemy can come next to it or sees it, or it is far from the fight."""
    land, arrival = appraisal.land, appraisal.land.zeros()
    for place, stack in appraisal.enemies.items() if appraisal.enemy_turns else ():
        if strength := sum(close_strength(appraisal, unit) for unit in stack if not (unit.broken or unit.melee)):
            pace = _RIDING if any(unit.mounted or unit.vehicle for unit in stack) else _WALKING
            arrival += strength * np.clip((pace + 2 - land.ranges(place)) / 3, 0, 1)
    fight = tuple(place for goal in appraisal.goals for place in goal.places)
    far = np.minimum(20, distances(land, fight)) if fight else 0
    drawbacks: Field = (
        _OVERTAKEN * np.minimum(1, arrival / 6) + _WATCHED * (appraisal.danger.standing > 0) + _PER_MF * far
    )
    return drawbacks


def _escort(appraisal: Appraisal, step: Rout) -> Unit | None:
    """A10.711: a leader who would be left alone in danger, if the way is free of Interdiction."""
    unit = appraisal.state.units[step.unit]
    here = unit.location
    if here is None or here not in appraisal.friends or step.low_crawl or unit.leader:
        return None
    fit = [each for each in appraisal.friends[here] if not each.broken and each.real]
    if not fit or not all(each.leader for each in fit):
        return None
    if here in kept_places(appraisal) and appraisal.enemy_turns <= 1 and not appraisal.attacking:
        return None
    _, best = rout.valued_routes(appraisal, unit, ("normal",), _refuge)[0]
    return None if best.interdictions else fit[0]


def _outmatched(appraisal: Appraisal, unit: Unit) -> bool:
    """The enemy is about to advance on it in overwhelming strength, and it holds nothing by staying."""
    here, state = unit.location, appraisal.state
    if here is None or state.attacker == appraisal.side or not unit.good_order or unit.concealed or unit.gun:
        return False
    beside = [each for place in appraisal.seat.ground.exits(here) for each in appraisal.enemies.get(place, ())]
    attack = sum(
        each.type.firepower for each in beside if each.multi_man and not (each.broken or each.pinned or each.melee)
    )
    defence = sum(1 if each.single_man else each.type.firepower for each in appraisal.friends[here] if each.real)
    if not (attack and defence) or unit.portage > 3 or toll(kill_number(attack, defence)[1]) < _HOPELESS:
        return False
    return here not in kept_places(appraisal) and appraisal.enemy_turns + appraisal.turns_left >= _TIME_TO_RALLY


def _can_get_away(appraisal: Appraisal, unit: Unit) -> bool:
    """Tried out on an imagined game, since only a broken unit has rout paths."""
    if not appraisal.seat.allows(breaking := BreakVoluntarily(unit.id)):
        return False
    game = appraisal.seat.imagine({}, "")
    game.apply(appraisal.side, breaking)
    routes: list[Route] = game.routes(appraisal.side, [unit.id]) if game.deciding == appraisal.side else []
    return any(not route.interdictions and _refuge(appraisal, unit, route.to) > -0.5 for route in routes)

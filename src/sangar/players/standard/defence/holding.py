"""A defender's own Player Turn: the plan's Prep Fire, moves and advances, each with its reason."""

from collections.abc import Iterator
from dataclasses import replace
from math import log

from sangar.players.greedy import spadework
from sangar.players.greedy.advance import assault
from sangar.players.greedy.avenues import armor_to_come
from sangar.players.greedy.driving import stands_to_fire
from sangar.players.greedy.orders import parties
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.armor.shellfire import among_armor
from sangar.players.standard.defence.discipline import WORTH_A_ROLL, appraised_shots, bare_value
from sangar.players.standard.defence.foes import enemy_turns
from sangar.players.standard.defence.ground import Ground, ground_of
from sangar.players.standard.defence.plan import Task, plan_of
from sangar.players.standard.defence.ways import Volley
from sangar.players.standard.night.prizes import night_fight
from sangar.players.standard.wish import Advice
from sangar.players.tactics.goals import Purpose
from sangar.players.tactics.shots import Shot
from sangar.tactical.fortifications.digging import Dig
from sangar.tactical.fortifications.taking_cover import AdvanceIntoCover
from sangar.tactical.infantry.advance import Advance
from sangar.tactical.infantry.hidden_setup import Appear
from sangar.tactical.infantry.hiding import squads
from sangar.tactical.infantry.move import Move
from sangar.tactical.infantry.movement import Moving
from sangar.tactical.units import ids

_DIRECTION = 0.2
"""A leader's share of a shot, for each point of leadership."""
_CLOSING = 4
"""In MF from the fight."""
_SAFE = 0.03
"""The risk below which teams with the same way take it as a stack."""
_WORTH_THE_EFFORT = 0.15
"""The danger from which it pays to become CX by advancing straight into an entrenchment."""


def holding(appraisal: Appraisal) -> bool:
    """The plan knows neither the rules of command of a solitaire mission, nor how to waylay tanks that drive past.

    A large force cannot all keep out of sight, and does better to stand and fire until the enemy's last turn.
    """
    screening = any(goal.purpose is Purpose.SCREEN for goal in appraisal.goals)
    elsewhere = among_armor(appraisal) or night_fight(appraisal)
    if appraisal.attacking or appraisal.brief or elsewhere or (screening and armor_to_come(appraisal)):
        return False
    forces = [force for force in appraisal.seat.scenario.forces if force.side == appraisal.side]
    size = squads(counter.type for force in forces for counter in force.counters if not counter.type.chassis)
    return size <= appraisal.style.platoon or enemy_turns(appraisal) <= 1


def come_out(appraisal: Appraisal) -> Iterator[Advice]:
    """Hidden men can neither reinforce nor block a stake, so they appear once the enemy closes on it or on them."""
    lurkers = [
        unit for unit in appraisal.hidden if unit.on_foot and not unit.gun and unit.hidden_at in appraisal.land.number
    ]
    if not lurkers:
        return
    ground, number = ground_of(appraisal), appraisal.land.number
    closing = any(ground.to_the_fight[number[place]] <= _CLOSING for place in appraisal.enemies)
    for lair in filter(None, dict.fromkeys(unit.hidden_at for unit in lurkers)):
        beset = any(place in appraisal.enemies for place in appraisal.seat.ground.exits(lair))
        if beset or (closing and appraisal.state.attacker == appraisal.side and not ground.inside[number[lair]].any()):
            units = ids([unit for unit in lurkers if unit.hidden_at == lair])
            yield Advice(Appear(units), 'The enemy is close, and under a "?" these men can join in.')


def prep_fire(appraisal: Appraisal) -> Iterator[Advice]:
    found = [shot for shot in appraised_shots(appraisal) if bare_value(shot) > WORTH_A_ROLL]
    if not found:
        return
    armed = {origin for shot in found for origin in shot.attack.group.origins}
    tasks = plan_of(appraisal, _shares(appraisal, found))
    firers = [unit for task in tasks if _fires(task) for unit in task.team.units]
    for vehicle in appraisal.vehicles:
        if vehicle.location in armed and stands_to_fire(appraisal, vehicle):
            firers += [vehicle, *appraisal.state.carried_by(vehicle)]
    for shot in appraised_shots(appraisal, firers):
        if bare_value(shot) > WORTH_A_ROLL:
            yield Advice(shot.command, "The shot is worth staying in the enemy's sight for.")


def _fires(task: Task) -> bool:
    """It has chosen to, or stays where it is with no "?" to lose."""
    way = task.choice.way
    return way.volley is not None or (way.step is None and not task.team.concealed)


def _shares(appraisal: Appraisal, found: list[Shot]) -> dict[str, Volley]:
    """What each unit adds to the best shot that it could join."""
    volleys: dict[str, Volley] = {}
    for shot in found:
        group, firepower = shot.attack.group, sum(shot.attack.shares) or 1
        parts = {unit.id: _DIRECTION * -unit.leadership for unit in group.directors}
        for piece, share in zip(group.pieces, shot.attack.shares, strict=True):
            again = 1 + (piece.arm.rate_of_fire / 6 if piece.weapon else 0)
            parts[piece.unit.id] = parts.get(piece.unit.id, 0) + again * share / firepower
        gain, weight = appraisal.style.volley * bare_value(shot), -log(1 - 0.9 * shot.chance)
        for id, part in parts.items():
            if part * gain > (volleys[id].gain if id in volleys else 0):
                volleys[id] = Volley(shot.attack.target, part * gain, part * weight, shot.chance)
    return volleys


def dig_in(appraisal: Appraisal) -> Iterator[Advice]:
    """B27.11: diggers are easy marks, and cannot skulk."""
    for command in spadework.dig_in(appraisal):
        here = appraisal.state.units[command.units[0]].location if isinstance(command, Dig) else None
        if here and appraisal.danger.exposed[appraisal.land.number[here]] < _WORTH_THE_EFFORT:
            yield Advice(command, "The objective has poor cover, and nobody can fire at the diggers.")


def first_steps(appraisal: Appraisal) -> Iterator[Advice]:
    """Those with the least to lose go first, and draw the fire."""
    if all(unit.acted for unit in appraisal.able()):
        return
    tasks = [task for task in plan_of(appraisal) if task.choice.way.step]
    for task in sorted(tasks, key=lambda task: (task.choice.way.risk > _SAFE, task.team.worth)):
        way = task.choice.way
        assert way.step is not None
        mates = [each for each in tasks if way.risk <= _SAFE and _same_way(each, task)]
        why = reason_for(ground_of(appraisal), task)
        if len(mates) > 1:
            yield Advice(replace(way.step, units=ids([unit for each in mates for unit in each.team.units])), why)
        yield Advice(way.step, why)


def _same_way(one: Task, other: Task) -> bool:
    step, way = one.choice.way.step, other.choice.way
    alike = step and way.step and step.mode == way.step.mode == "assault"
    return bool(alike) and (one.team.at, one.choice.way.stop) == (other.team.at, way.stop)


def next_steps(appraisal: Appraisal) -> Iterator[Advice]:
    moving, units = appraisal.state.step(Moving), appraisal.able()
    if moving and units and moving.pace.dashing:
        yield Advice(Move(ids(units), moving.pace.dash[2]), "A Dash cannot stop in the road.")
    elif moving and units and not moving.pace.assault:
        for task in plan_of(appraisal):
            if task.choice.way.step and task.team.units[0] in units:
                yield Advice(task.choice.way.step, reason_for(ground_of(appraisal), task))


def advances(appraisal: Appraisal) -> Iterator[Advice]:
    able = [unit for unit in appraisal.able() if not (unit.mounted or unit.gun)]
    if not able:
        return
    for place in dict.fromkeys(vehicle.location for vehicle in appraisal.enemy_vehicles):
        for command in assault(appraisal, parties(appraisal, able), place) if place else ():
            yield Advice(command, "The odds against the vehicle are good.")
    ground, land = ground_of(appraisal), appraisal.land
    tasks = [task for task in plan_of(appraisal) if task.choice.post != task.choice.way.stop]
    crowded = {task.choice.way.stop for task in tasks}
    for task in sorted(tasks, key=lambda task: (task.choice.post in crowded, not task.team.size)):
        post, why = land.locations[task.choice.post], reason_for(ground, task)
        mates = [each for each in tasks if (each.team.at, each.choice.post) == (task.team.at, task.choice.post)]
        digs = appraisal.danger.standing[task.choice.post] > _WORTH_THE_EFFORT and spadework.worth_manning(
            appraisal, post
        )
        for units in (ids([unit for each in mates for unit in each.team.units]), ids(task.team.units)):
            if digs:
                yield Advice(AdvanceIntoCover(units, post), why)
            yield Advice(Advance(units, post), why)
    for unit in (unit for unit in able if unit.location is None):
        for route in sorted(
            appraisal.seat.routes([unit.id]), key=lambda each: ground.to_the_fight[land.number[each.to]]
        ):
            yield Advice(Advance((unit.id,), route.to), "It must enter now, and this is nearest to the fight.")


def reason_for(ground: Ground, task: Task) -> str:
    appraisal, (team, choice), watched = ground.appraisal, task, ground.onset.watched
    post = ground.land.locations[choice.post]
    name, stop = appraisal.seat.map.name(post), choice.way.stop
    stakes = [stake for stake in ground.stakes if post in stake.places and not stake.gate]
    if post in appraisal.enemies:
        return f"Close Combat in {name} is worth its risk."
    if choice.way.step and watched[choice.post] and not watched[stop]:
        return f"Skulk out of sight of the Defensive Fire, and advance to {name} afterwards."
    if team.leads and any(unit.broken for unit in appraisal.friends.get(post, ())):
        return f"There are broken men to rally in {name}."
    if stakes:
        return f"A unit in {name} {'keeps the enemy from' if stakes[0].held else 'takes'} {stakes[0].name}."
    if not team.real:
        return f'A "?" in {name} may draw fire from the real defenders.'
    if team.leads and not team.size:
        return f"In {name} he can direct fire, or wait for those who rout."
    if ground.to_the_fight[choice.post] > 4:
        return f"{name} is on the way to where the defence needs men most."
    if not watched[choice.post]:
        return f"{name} is out of the enemy's sight, and covers the way that he must come."
    return f"{name} has the best field of fire for the danger there."

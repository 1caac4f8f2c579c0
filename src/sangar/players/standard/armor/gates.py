"""Barring a narrow exit. Infantry cannot move through a sentry's hex, and a tank that does so draws Reaction Fire."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from sangar.core.hexes import Location, distance
from sangar.core.procedure import Command
from sangar.players.greedy import advance, movement
from sangar.players.greedy.avenues import armor_to_come
from sangar.players.greedy.orders import heavy
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.reasons import reason_for
from sangar.players.standard.wish import Advice
from sangar.players.tactics.distances import distances
from sangar.players.tactics.goals import Purpose
from sangar.players.tactics.land import Field
from sangar.players.tactics.roads import road_distances
from sangar.players.tactics.worth import worth
from sangar.tactical.catalog import Kind
from sangar.tactical.infantry.advance import Advance
from sangar.tactical.infantry.deployment import Deploy
from sangar.tactical.infantry.move import Move
from sangar.tactical.infantry.movement import Moving
from sangar.tactical.infantry.setup import Place
from sangar.tactical.units import Unit, ids

_MOST_GATES = 2
_ON_FOOT = 6
"""In hexes: a "?" or Infantry so near could leave in their next turn."""
_AT_HAND = 4
"""In MF from a Location beside the gate."""
_STRAYING = 0.08
"""For each MF beyond that."""
_SENTRIES = 2
_SAFER = 0.6
_BY_THE_WAY = 0.02
"""For each MF."""


def gates_of(appraisal: Appraisal) -> list[Location]:
    victory = appraisal.seat.scenario.victory
    hexes = dict.fromkeys(victory.exits(appraisal.enemy)) if victory else {}
    return [Location(hex) for hex in hexes] if len(hexes) <= _MOST_GATES else []


def barring(appraisal: Appraisal) -> bool:
    screening = any(goal.purpose is Purpose.SCREEN for goal in appraisal.goals)
    guarding = screening and not (appraisal.attacking or appraisal.brief)
    return guarding and bool(gates_of(appraisal)) and armor_to_come(appraisal)


def _needed_elsewhere(unit: Unit) -> bool:
    return heavy(unit) or any(weapon.type.ordnance for weapon in unit.weapons) or unit.leadership < 0


def _cost(unit: Unit) -> tuple[bool, bool, bool, float]:
    """A leader is kept to rally the sentries who break."""
    return not unit.real, _needed_elsewhere(unit), unit.leader, worth(unit)


def _fit(unit: Unit) -> bool:
    return not (unit.broken or unit.berserk or unit.melee or unit.gun or unit.mounted)


def _lodges(appraisal: Appraisal, gate: Location) -> tuple[Location, ...]:
    """From where a unit can advance onto it."""
    barred = (*appraisal.enemies, *gates_of(appraisal))
    return tuple(at for at in appraisal.seat.ground.exits(gate) if at not in barred)


def _threatened(appraisal: Appraisal, gate: Location) -> bool:
    land = appraisal.land
    for place, stack in appraisal.enemies.items():
        for unit in stack:
            if not unit.vehicle:
                near = not unit.broken and distance(place.hex, gate.hex) <= _ON_FOOT
            else:
                far = road_distances(land, unit, (gate,))[land.number[place]]
                near = not (unit.immobilized or unit.abandoned) and far < unit.chassis.mp
            if near:
                return True
    return False


def _sentry(appraisal: Appraisal, gate: Location) -> Unit | None:
    return min(filter(_fit, appraisal.friends.get(gate, ())), key=_cost, default=None)


@lru_cache(maxsize=1)
def _reliefs(appraisal: Appraisal) -> dict[str, Location]:
    """For each gate that is threatened, the unit that is to wait beside it."""
    found, gates, land = dict[str, Location](), gates_of(appraisal), appraisal.land
    for gate in gates:
        if (lodges := _lodges(appraisal, gate)) and _threatened(appraisal, gate):
            far = distances(land, lodges)
            ready = [
                unit
                for unit in appraisal.units
                if unit.location and unit.location not in gates and far[land.number[unit.location]] <= _AT_HAND
                if unit.real and _fit(unit) and unit.id not in found
                if unit.location in lodges or not (unit.has_fired or unit.pinned)
            ]
            if ready:
                ready.sort(key=lambda unit: (_needed_elsewhere(unit), unit.location not in lodges, _cost(unit)))
                found[ready[0].id] = gate
    return found


def placements(appraisal: Appraisal) -> Iterator[Advice]:
    """A dummy starts beside each gate, to take it under its "?" before the enemy can see that."""
    waiting = [unit for unit in appraisal.able() if unit.location is None]
    for gate in gates_of(appraisal) if waiting and not any(unit.real for unit in waiting) else ():
        lodges = _lodges(appraisal, gate)
        if all(unit.real for at in lodges for unit in appraisal.friends.get(at, ())):
            reason = "From here it can step onto the enemy's exit."
            yield from (Advice(Place(ids(waiting[:1]), lodge), reason) for lodge in lodges)


def deployments(appraisal: Appraisal) -> Iterator[Advice]:
    """A half-squad bars a gate as well as a squad, and a sentry seldom lasts two turns."""
    squads = [unit for unit in appraisal.units if unit.type.kind is Kind.SQUAD and unit.good_order]
    halves = sum(unit.type.kind is Kind.HALF_SQUAD for unit in appraisal.units)
    if appraisal.state.attacker == appraisal.side and halves < min(_SENTRIES, appraisal.turns_left):
        for squad in sorted(filter(lambda unit: not _needed_elsewhere(unit), squads), key=worth):
            reason = "As half-squads, these men can bar the exit twice."
            yield from (Advice(each, reason) for each in appraisal.seat.candidates(Deploy, [squad.id]))


def within_call(appraisal: Appraisal) -> Field:
    """What it costs to be too far from the gates to relieve a sentry."""
    far = distances(appraisal.land, tuple(gates_of(appraisal)))
    cost: Field = _STRAYING * np.maximum(0, far - _AT_HAND)
    return cost


def first_steps(appraisal: Appraisal) -> Iterator[Advice]:
    for unit in appraisal.able():
        yield from _relieve(appraisal, unit)
    for gate in gates_of(appraisal):
        yield from _skulk(appraisal, gate)
    yield from _greedy_but_for_guards(appraisal, movement.first_steps(appraisal), reason_for(movement.first_steps))


def next_steps(appraisal: Appraisal) -> Iterator[Advice]:
    moving, units = appraisal.state.step(Moving), appraisal.able()
    if moving and len(units) == 1 and units[0].id in _reliefs(appraisal) and not moving.pace.corners:
        yield from _relieve(appraisal, units[0])
    else:
        yield from (Advice(each, reason_for(movement.next_steps)) for each in movement.next_steps(appraisal))


def _relieve(appraisal: Appraisal, unit: Unit) -> Iterator[Advice]:
    gate = _reliefs(appraisal).get(unit.id)
    if gate is None or unit.location in (lodges := _lodges(appraisal, gate)):
        return
    danger, number = appraisal.danger.moving, appraisal.land.number
    routes = [route for mode in ("assault", "cover") for route in appraisal.seat.routes((unit.id,), mode)]
    routes = [route for route in routes if route.to in lodges and route.commands]
    for route in sorted(routes, key=lambda route: danger[number[route.to]] + _BY_THE_WAY * route.cost):
        yield Advice(route.commands[0], "It should wait beside the exit, to bar it when the sentry there falls.")


def _skulk(appraisal: Appraisal, gate: Location) -> Iterator[Advice]:
    sentry, danger, number = _sentry(appraisal, gate), appraisal.danger, appraisal.land.number
    if sentry and sentry.real and not (sentry.concealed or sentry.acted):
        for lodge in sorted(_lodges(appraisal, gate), key=lambda at: danger.creeping[number[at]]):
            if danger.creeping[number[lodge]] < _SAFER * danger.halted[number[gate]]:
                reason = "The sentry steps out of the enemy's fire, and will advance back in time for his move."
                yield Advice(Move((sentry.id,), lodge, "assault"), reason)


def advances(appraisal: Appraisal) -> Iterator[Advice]:
    """A dummy takes a gate that is not yet threatened, and a real unit one that is."""
    for gate in gates_of(appraisal):
        sentry, threatened = _sentry(appraisal, gate), _threatened(appraisal, gate)
        if gate in appraisal.enemies or (sentry and (sentry.real or not threatened)):
            continue
        for unit in sorted(filter(_fit, appraisal.able()), key=_cost):
            if unit.real == threatened and unit.location in _lodges(appraisal, gate):
                yield Advice(Advance((unit.id,), gate), "The enemy must get past whoever stands on his exit.")
    yield from _greedy_but_for_guards(appraisal, advance.advances(appraisal), reason_for(advance.advances))


def _greedy_but_for_guards(appraisal: Appraisal, commands: Iterator[Command], reason: str) -> Iterator[Advice]:
    """A sentry stays, and nobody joins him. Those who wait beside the gate leave only for a Close Combat."""
    gates = gates_of(appraisal)
    lodges = [at for gate in gates for at in _lodges(appraisal, gate)]
    sentries = {sentry.id for gate in gates if (sentry := _sentry(appraisal, gate))}
    waiting = {
        unit.id
        for unit in appraisal.units
        if unit.location in lodges and (not unit.real or unit.id in _reliefs(appraisal))
    }
    for command in commands:
        if isinstance(command, Move | Advance):
            assault = isinstance(command, Advance) and command.to in appraisal.enemies
            kept = sentries if assault else sentries | waiting
            if not kept.isdisjoint(command.units) or (command.to in gates and not assault):
                continue
        yield Advice(command, reason)

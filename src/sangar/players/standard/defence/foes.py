"""The enemy's stacks as a defender reckons them, with those that have yet to set up or enter."""

from collections.abc import Iterator
from typing import NamedTuple

from sangar.core.hexes import SEWER, Location, distance
from sangar.players.standard.appraisal import Appraisal
from sangar.players.tactics.danger import Battery, Gun
from sangar.players.tactics.distances import distances
from sangar.players.tactics.worth import soft_worth, worth
from sangar.tactical.catalog import UNKNOWN
from sangar.tactical.scenario import Force
from sangar.tactical.state import Phase
from sangar.tactical.units import Unit

_ALONE, _LED, _RIDING = 5.0, 6.5, 13.0
"""The MF that a stack covers in a move."""
_RALLYING = 0.4
"""What a broken unit counts for in the turns to come."""
_UNDER_A_MARKER = 1.2
"""For the leaders and weapons that go with the squads under a "?"."""
_VEHICLE_FIREPOWER = 3
_SPREAD, _APART = 3, 4
"""A force that is not on the map is imagined in this many stacks, this many hexes apart."""
_UNARMED = Battery((), 0)


class Foe(NamedTuple):
    place: Location
    guns: Battery
    strength: float
    """In squads, for the turns to come."""
    prize: float
    """In squads, as a target now."""
    firepower: float
    """For Close Combat, of those who can fight."""
    defence: float
    """For Close Combat, of all."""
    pace: float
    concealed: bool = False
    delay: int = 0
    """The Player Turns of his own before he may enter."""


def enemy_turns(appraisal: Appraisal) -> int:
    """The enemy's own Player Turns that have not begun."""
    scenario, state = appraisal.seat.scenario, appraisal.state
    played = 0 if state.phase is Phase.SET_UP else 2 * state.turn - (state.attacker == scenario.moves_first)
    return round(2 * scenario.turns) - played - appraisal.turns_left


def marker_worth(appraisal: Appraisal) -> float:
    """What one of the enemy's "?" is taken to hide."""
    return _UNDER_A_MARKER * appraisal.squads_per_marker * (0.5 + appraisal.usual_enemy.firepower / 8)


def foes_of(appraisal: Appraisal, aims: tuple[Location, ...]) -> tuple[Foe, ...]:
    """`aims` are the places that they will make for."""
    guns = dict(appraisal.rested_batteries)
    seen = [
        _on_the_map(appraisal, place, stack, guns.get(place, _UNARMED))
        for place, stack in appraisal.enemies.items()
        if place.level != SEWER
    ]
    forces = [force for force in appraisal.seat.scenario.forces if force.side == appraisal.enemy]
    return (*seen, *(foe for force in forces for foe in _expected(appraisal, force, aims)))


def _on_the_map(appraisal: Appraisal, place: Location, stack: list[Unit], guns: Battery) -> Foe:
    squad, strength, prize, firepower, defence = appraisal.usual_enemy.firepower, 0.0, 0.0, 0.0, 0.0
    for unit in stack:
        if unit.type is UNKNOWN:
            value = target = marker_worth(appraisal)
            blow = appraisal.squads_per_marker * squad + 0.5
        else:
            value, target = worth(unit), soft_worth(unit)
            blow = _VEHICLE_FIREPOWER if unit.vehicle else 1 if unit.single_man else unit.type.firepower
        down = unit.broken or unit.abandoned
        strength += value * (_RALLYING if down else 1)
        prize += target * (_RALLYING if down else 1)
        firepower += blow * (not down)
        defence += blow
    riding = any(unit.mounted or (unit.vehicle and not unit.immobilized) for unit in stack)
    led = any(unit.type is UNKNOWN or (unit.leader and not unit.broken) for unit in stack)
    pace = 0 if all(unit.melee for unit in stack) else _RIDING if riding else _LED if led else _ALONE
    return Foe(place, guns, strength, prize, firepower, defence, pace, all(unit.concealed for unit in stack))


def _expected(appraisal: Appraisal, force: Force, aims: tuple[Location, ...]) -> Iterator[Foe]:
    """From the order of battle, on the nearest ground where the force may start."""
    state, scenario = appraisal.state, appraisal.seat.scenario
    if force.entry:
        begun = state.phase is not Phase.SET_UP and appraisal.enemy in (scenario.moves_first, state.attacker)
        delay, area = force.turn - state.turn - begun, tuple(map(Location, force.entry))
    else:
        delay = 0 if state.phase is Phase.SET_UP and not appraisal.enemies else -1
        area = force.area or tuple(counter.at for counter in force.counters if counter.at)
    types = [counter.type for counter in force.counters if counter.type.size]
    if delay < 0 or not types or not (places := _nearest_apart(appraisal, area, aims)):
        return
    squads = sum(1.5 if type.chassis else 0.5 * max(0, type.size - 1) for type in types) / len(places)
    squad = appraisal.usual_enemy
    strength, firepower = _UNDER_A_MARKER * squads * (0.5 + squad.firepower / 8), squads * squad.firepower
    guns = _UNARMED if force.entry else Battery((Gun((squad.firepower + 1) * squads, squad.range),), 0)
    riding = all(counter.type.chassis or "mounted" in counter.statuses for counter in force.counters)
    for place in places:
        yield Foe(place, guns, strength, 0, firepower, 0, _RIDING if riding else _LED, delay=delay)


def _nearest_apart(appraisal: Appraisal, area: tuple[Location, ...], aims: tuple[Location, ...]) -> list[Location]:
    land, chosen = appraisal.land, list[Location]()
    far = distances(land, aims) - land.tem
    for place in sorted((each for each in area if each in land.number), key=lambda each: far[land.number[each]]):
        if len(chosen) < _SPREAD and all(distance(place.hex, other.hex) >= _APART for other in chosen):
            chosen.append(place)
    return chosen

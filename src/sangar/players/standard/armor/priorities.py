"""Which enemies matter to a gun, by what the victory conditions ask."""

from sangar.core.hexes import Hex, Location, distance
from sangar.players.standard.appraisal import Appraisal
from sangar.players.tactics.goals import Purpose
from sangar.players.tactics.shots import urgency
from sangar.tactical.hardware import WeaponKind
from sangar.tactical.units import Unit

_TANK_KILLER = (1.2, 1.5, 2.0)
"""By the turns that are left: while there is time, those who can kill tanks come before the objective."""
_AT_LEISURE, _AT_THE_END = 0.5, 1.5
_AT_THE_GATES, _GATES = 1.5, 2
"""For an enemy within so many hexes of an objective that the side holds."""
_RUNNER, _STRANDED = 1.5, 0.4
"""For the vehicles of an enemy who must leave the map, as they can or cannot."""
_ANTI_TANK = (WeaponKind.GUN, WeaponKind.ATR, WeaponKind.LATW)


def objective_hexes(appraisal: Appraisal, purpose: Purpose) -> list[Hex]:
    hexes = {hex for objective in appraisal.seat.scenario.objectives for hex in objective.hexes}
    places = [place for goal in appraisal.goals if goal.purpose is purpose for place in goal.places]
    return [place.hex for place in places if place.hex in hexes]


def enemy_must_exit(appraisal: Appraisal) -> bool:
    victory = appraisal.seat.scenario.victory
    return bool(victory and victory.exits(appraisal.enemy))


def priority(appraisal: Appraisal, place: Location) -> float:
    """It multiplies the worth of the enemy there, so that all the guns turn on the same few."""
    weight, stack = urgency(appraisal, place), appraisal.enemies.get(place, [])
    vehicles = [unit for unit in stack if unit.vehicle]
    if vehicles and enemy_must_exit(appraisal):
        return weight * (_STRANDED if all(unit.immobilized or unit.recalled for unit in vehicles) else _RUNNER)
    turns = appraisal.turns_left
    if place.hex in objective_hexes(appraisal, Purpose.TAKE):
        weight *= appraisal.style.focus * (_AT_LEISURE + _AT_THE_END / (1 + turns))
    elif any(distance(place.hex, hex) <= _GATES for hex in objective_hexes(appraisal, Purpose.HOLD)):
        weight *= _AT_THE_GATES
    feared = any(unit.afv for unit in appraisal.vehicles) and any(map(_kills_tanks, stack))
    return weight * (_TANK_KILLER[min(turns, len(_TANK_KILLER) - 1)] if feared else 1)


def _kills_tanks(unit: Unit) -> bool:
    armed = any(weapon.type.kind in _ANTI_TANK and not weapon.malfunctioned for weapon in unit.weapons)
    return bool(unit.masked_gun) or (armed and unit.fighting)

"""What a gun's HE does to men in cover. It has only to hit: their TEM does not blunt the shell (C3.32)."""

from collections.abc import Iterator
from functools import lru_cache

from sangar.players.tactics.danger import Batteries, Battery, Gun, shellfire
from sangar.players.tactics.situation import Situation
from sangar.tactical.hardware import WeaponKind
from sangar.tactical.units import Unit


def among_armor(situation: Situation) -> bool:
    """Either order of battle has an AFV. The night and a solitaire mission have tactics of their own."""
    return not (situation.night or situation.brief) and _armored(situation)


@lru_cache(maxsize=1)
def _armored(situation: Situation) -> bool:
    counters = (counter for force in situation.seat.scenario.forces for counter in force.counters)
    return any(counter.type.chassis and counter.type.chassis.armor for counter in counters)


def with_acquisitions(situation: Situation, batteries: Batteries) -> Batteries:
    """Each gun counts twice. Once it has acquired a building, a 75 does as much there as 14 FP of rifles."""
    if not among_armor(situation):
        return batteries
    return tuple(
        (place, Battery((*guns, *_guns(situation.enemies[place])), leadership))
        for place, (guns, leadership) in batteries
    )


def _guns(stack: list[Unit]) -> Iterator[Gun]:
    for weapon in (weapon for unit in stack if unit.fighting for weapon in unit.weapons):
        if weapon.type.kind is WeaponKind.GUN and weapon.type.ordnance and not weapon.type.ordnance.ife:
            yield from shellfire(weapon)

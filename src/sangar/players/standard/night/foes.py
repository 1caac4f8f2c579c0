"""The enemy by night, when he is mostly "?": his order of battle is shared among the places where he may be."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sangar.core.hexes import Location, distance
from sangar.players.standard.night.melee import Band
from sangar.players.tactics.danger import Battery, Gun, battery, firepower_at, harm_of
from sangar.players.tactics.land import Field, Land
from sangar.players.tactics.situation import Situation
from sangar.players.tactics.worth import soft_worth, squads
from sangar.tactical.catalog import UNKNOWN
from sangar.tactical.hardware import WeaponKind
from sangar.tactical.infantry import hiding
from sangar.tactical.modules.night.allotments import scenario_attacker
from sangar.tactical.scenario import Counter
from sangar.tactical.state import Phase
from sangar.tactical.units import Unit, best_leader

_IN_AN_OBJECTIVE, _HIDDEN_THERE, _AT_THE_DOOR, _AMONG_FRIENDS = 3.0, 2.0, 2.0, 0.5
"""Beside a plain "?", the share of his missing men that each of these is taken to hold."""
_MOST_SQUADS = 3
_PARTY = 1.5
"""The fewest squads in an attacker's "?" that is not a dummy, on average."""
_LED = 1.5
"""The squads from which an unknown stack is taken to have a good leader."""
_ALERT, _DROWSY = 1.5, 0.3
"""Beside greedy's, the chance that he will have light."""
_BROKEN = 0.3
"""What is left of a broken unit's worth."""


class Foe(NamedTuple):
    place: Location
    number: int
    real: float
    """The chance that anybody is there."""
    squads: float
    """The unbroken ones, if so."""
    band: Band
    """As it would fight in Close Combat, at the nearest half-squad."""
    prize: float
    """What it is worth as a target."""
    guns: Battery
    morale: float
    veiled: bool
    shown: bool
    """It has a counter on the map."""
    armored: bool


class Threat(NamedTuple):
    """The `harm` of a foe's fire in each Location. Each field has a row for Known men, and one for a "?"."""

    standing: Field
    halted: Field
    creeping: Field
    moving: Field


@lru_cache(maxsize=256)
def threat(land: Land, origin: Location, firers: Battery, alert: bool) -> Threat:
    """E1.91: until he is `alert` he has no flares, and what is beyond his NVR is safe."""
    lines, dim = land.lines(origin), land.dimness(origin)
    drm, veils = lines.cover_there + dim.drm_there + firers.leadership, np.array([[1], [0.5]])
    fresh, left = (veils * firepower_at(firers.guns, lines.range, each) * lines.seen for each in (True, False))
    creeping = drm - lines.open_there
    now, later = (np.where(each < 1, each * (_ALERT if alert else _DROWSY), 1) for each in (dim.there, dim.later_there))
    soon = (harm_of(left, each) * now for each in (drm, creeping, creeping - 1))
    return Threat(harm_of(fresh, drm) * later, *soon)


def _counters(situation: Situation, arrived: bool) -> list[Counter]:
    """His Infantry that has had the chance to come on, or that has not."""
    scenario, state = situation.seat.scenario, situation.state
    moved = state.turn - (state.phase is Phase.SET_UP or state.attacker == scenario.moves_first == situation.side)
    forces = [each for each in scenario.forces if each.side == situation.enemy]
    forces = [each for each in forces if (not each.entry or each.turn <= moved) == arrived]
    return [counter for force in forces for counter in force.counters if not counter.type.chassis]


def still_to_come(situation: Situation) -> float:
    """In squads. Until the set-up is over, that is all of them."""
    counters = _counters(situation, False) + _counters(situation, True) * (situation.state.phase is Phase.SET_UP)
    return hiding.squads(counter.type for counter in counters)


def _missing(situation: Situation) -> tuple[float, float]:
    """The squads that are neither in sight nor dead, and the FP of each with its share of the missing MG."""
    counters, seen = _counters(situation, True), [unit for stack in situation.enemies.values() for unit in stack]
    losses = situation.state.sides[situation.enemy].losses
    dead = sum(loss.points for loss in losses if loss.strength.count("-") == 2) / 2
    men = max(0, hiding.squads(counter.type for counter in counters) - squads(seen) - dead)
    guns = [type for counter in counters for type in counter.weapons if type.kind is WeaponKind.MG]
    for weapon in (*(each for unit in seen for each in unit.weapons), *(each for _, each in situation.state.dropped)):
        if weapon.type in guns:
            guns.remove(weapon.type)
    return men, situation.usual_enemy.firepower + sum(type.firepower for type in guns) / max(1, men)


def _shares(situation: Situation) -> dict[Location, float]:
    """Where his missing men may be, each with its weight. Whoever holds an objective is expected to man it."""
    state, shares = situation.state, dict[Location, float]()
    for place, stack in situation.enemies.items():
        if any(unit.type is UNKNOWN for unit in stack):
            shares[place] = _AMONG_FRIENDS if any(unit.broken or unit.vehicle for unit in stack) else 1
    lurking, cleared = hiding.suspected(state, situation.enemy), hiding.suspicion(state).cleared
    for objective, holder in zip(situation.seat.scenario.objectives, state.control, strict=True):
        inside = [place for place in situation.land.locations if place.hex in objective.hexes]
        for place in shares if holder == situation.side else ():
            shares[place] *= _AT_THE_DOOR if any(distance(place.hex, hex) <= 1 for hex in objective.hexes) else 1
        for place in inside if holder == situation.enemy else ():
            if place in shares:
                shares[place] *= _IN_AN_OBJECTIVE
            if lurking and place not in situation.friends and (situation.enemy, place.hex) not in cleared:
                shares[place] = shares.get(place, 0) + _HIDDEN_THERE / len(inside)
    return shares


def foes_of(situation: Situation) -> list[Foe]:
    if situation.state.phase is Phase.SET_UP:
        return []
    (men, firepower), shares = _missing(situation), _shares(situation)
    foes = []
    for place in sorted({*situation.enemies, *shares}):
        guessed = min(_MOST_SQUADS, men * shares[place] / sum(shares.values())) if place in shares else 0
        foes.append(_foe(situation, place, situation.enemies.get(place, []), guessed, men, firepower))
    return foes


def _foe(
    situation: Situation, place: Location, stack: Sequence[Unit], guessed: float, men: float, firepower: float
) -> Foe:
    usual, known = situation.usual_enemy, [unit for unit in stack if unit.type is not UNKNOWN]
    fit = [unit for unit in known if unit.on_foot and not unit.broken]
    least = _PARTY if situation.enemy == scenario_attacker(situation.seat.scenario) else 1
    size = guessed if known else max(0.5, guessed, min(least, men))
    real, guessed = 1 if known else max(0.1 * bool(stack), guessed / size), round(2 * size) / 2
    fired = next((unit.fired for unit in known if unit.fired), None)
    guns = battery(known)
    if guessed:
        rifles = Gun(round(guessed * firepower), usual.range, fired)
        guns = Battery((*guns.guns, rifles), min(guns.leadership, -(guessed >= _LED)))
    troops = [unit for unit in fit if unit.multi_man]
    count = squads(troops) + guessed
    if count:
        strength = sum(unit.type.firepower for unit in troops) + guessed * usual.firepower
        leader, leaders = best_leader(fit), sum(unit.single_man for unit in fit) + (guessed >= _LED)
        leadership = min(leader.leadership if leader else 0, -(guessed >= _LED))
        band = Band(round(2 * count), round(strength / count) / 2, leaders, leadership)
    else:
        rest = [unit for unit in known if unit.on_foot]
        strength = sum(unit.type.firepower if unit.multi_man else 1 for unit in rest)
        halves = max(1, round(2 * squads(rest)))
        band = Band(halves, max(1, strength) / halves, broken=not fit)
    prize = sum(soft_worth(unit) * (_BROKEN if unit.broken else 1) for unit in known)
    prize += guessed * (0.5 + firepower / 8) + 0.5 * (guessed >= _LED)
    morale = sum(unit.morale for unit in troops) / len(troops) if troops else usual.morale
    veiled, armored = all(unit.concealed for unit in fit) and bool(guessed or fit), any(unit.vehicle for unit in known)
    number = situation.land.number[place]
    return Foe(place, number, real, count, band, prize, guns, morale, veiled, bool(stack), armored)

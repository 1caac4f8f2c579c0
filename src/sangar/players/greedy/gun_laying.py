"""A Gun in its position: when it shows itself, which way it turns, and when it is spiked."""

from collections.abc import Iterator
from dataclasses import replace
from functools import singledispatch

from sangar.core.explain import Refusal
from sangar.core.hexes import Location, distance
from sangar.core.procedure import Command
from sangar.players.greedy.gun_sites import arc_values, has_shells, targets_from, waits_for_armor
from sangar.players.tactics.gunnery import appraise
from sangar.players.tactics.situation import Situation
from sangar.players.tactics.worth import fighting_strength, share_lost
from sangar.tactical.guns.free_turns import TurnWithoutFiring
from sangar.tactical.guns.gunners import gunner_of, rolls_to_hit
from sangar.tactical.guns.shot_offers import orders_for
from sangar.tactical.guns.shot_preview import overall_chances
from sangar.tactical.guns.shots import Shot, plan_shot
from sangar.tactical.guns.to_hit import SMOKES
from sangar.tactical.hardware import WeaponKind
from sangar.tactical.infantry.hidden_setup import Appear
from sangar.tactical.infantry.wrecking import DestroyWeapon
from sangar.tactical.units import Unit, ids

_GOOD_SHOT_AT_ARMOR = 0.3
"""The share of a vehicle for which a Gun gives itself away."""
_GOOD_SHOT = 0.3
"""In squads, against anything else."""
_FAIR_SHOT = 0.05
_NOW_OR_NEVER = 3
"""In hexes."""
_WORTH_TURNING = 1.3
_RETAKEN_FROM = 6


@singledispatch
def holds_fire(situation: Situation, shot: Shot, value: float) -> bool:
    """An unseen Gun waits for good odds, and an anti-tank Gun for tanks, while there is time and room to wait."""
    unit, weapon = shot.gunner.unit, shot.gunner.weapon
    if not (unit.concealed and weapon.on_carriage) or weapon.used:
        return False
    if shot.range <= _NOW_OR_NEVER or situation.turns_left <= 1:
        return value < _FAIR_SHOT
    if any(each.afv for each in shot.known):
        return _kills(situation, shot) < _GOOD_SHOT_AT_ARMOR
    return value < _GOOD_SHOT or waits_for_armor(situation, weapon.type)


def _kills(situation: Situation, shot: Shot) -> float:
    """The share of a vehicle that it is expected to take, with the further shots of its ROF."""
    return share_lost(overall_chances(situation.game, shot)) * (1 + shot.rate / 6)


def spring_guns(situation: Situation) -> Iterator[Command]:
    """A hidden Gun appears for a shot that it would take. So does a hidden unit whose weapon can stop a tank."""
    for unit in situation.hidden if situation.seat.scenario.mechanized else ():
        for shot in _shots_from_hiding(situation, unit):
            if shot.gunner.weapon.on_carriage:
                worthwhile = not holds_fire(situation, shot, appraise(situation, shot)[0])
            else:
                worthwhile = _kills(situation, shot) >= _GOOD_SHOT_AT_ARMOR
            if worthwhile:
                yield Appear(ids([each for each in situation.hidden if each.hidden_at == unit.hidden_at]))


def _shots_from_hiding(situation: Situation, unit: Unit) -> Iterator[Shot]:
    game, risen = situation.game, replace(unit, location=unit.hidden_at, hidden_at=None, concealed=True)
    for weapon in unit.weapons if unit.hidden_at and situation.seat.ground.holds(unit.hidden_at) else ():
        if not rolls_to_hit(weapon) or weapon.type.kind is WeaponKind.MG:
            continue
        try:
            gunner = gunner_of(game, risen, weapon)
        except Refusal:
            continue
        for order in orders_for(game, gunner):
            if order.ammo not in SMOKES and not (order.option or order.hasty) and _sees(situation, risen, order.target):
                try:
                    yield plan_shot(game, gunner, order)
                except Refusal:
                    continue


def _sees(situation: Situation, unit: Unit, place: Location) -> bool:
    return unit.location is not None and situation.sees(unit.location, place)


def turn_guns(situation: Situation) -> Iterator[Command]:
    """For nothing, when it has had no shot. Not if that would cost an Acquisition or a "?"."""
    for unit in situation.units:
        if (gun := unit.gun) is None or unit.location is None or gun.fired or gun.acquired or gun.limbered:
            continue
        if unit.concealed and any(_sees(situation, unit, place) for place in situation.enemies):
            continue
        values = arc_values(situation, gun.type, unit.location)
        if max(values) > _WORTH_TURNING * values[gun.facing]:
            yield TurnWithoutFiring(unit.id, values.index(max(values)))


def spike_guns(situation: Situation) -> Iterator[Command]:
    """One that cannot defend itself and is about to be taken, or a prize that has no target and may be taken back."""
    for unit in situation.units:
        if (gun := unit.gun) is None or (here := unit.location) is None:
            continue
        if gun.side != unit.side:
            lost = _strength_within(situation, here, _RETAKEN_FROM) > 0 and not targets_from(situation, gun.type, here)
        else:
            helpless = gun.malfunctioned or gun.limbered or gun.type.mortar or not has_shells(situation, gun.type)
            friends = [each for at, stack in situation.friends.items() if _within(here, at, 1) for each in stack]
            defenders = fighting_strength(replace(each, weapons=[]) for each in friends)
            lost = helpless and _strength_within(situation, here, 1) >= max(1, 2 * defenders)
        if lost:
            yield DestroyWeapon(gun.id)


def _within(here: Location, there: Location, reach: int) -> bool:
    return distance(here.hex, there.hex) <= reach


def _strength_within(situation: Situation, here: Location, reach: int) -> float:
    near = [unit for at, stack in situation.enemies.items() if _within(here, at, reach) for unit in stack]
    return fighting_strength(unit for unit in near if not unit.vehicle)

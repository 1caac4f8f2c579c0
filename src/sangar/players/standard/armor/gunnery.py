"""When to fire whatever rolls To Hit, and at whom."""

from collections.abc import Iterator

from sangar.core.hexes import Location
from sangar.players.greedy.cannonade import first_fire_price, free_to_fire, salvos_of, teams_of
from sangar.players.greedy.gun_sites import waits_for_armor
from sangar.players.greedy.stations import stations
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.armor.ambush import better_to_come
from sangar.players.standard.armor.hunters import backblast
from sangar.players.standard.armor.priorities import priority
from sangar.players.standard.armor.threats import all_menaces, tanks_left, toll
from sangar.players.standard.wish import Advice
from sangar.players.tactics.gunnery import Salvo, jam_risk, ordnance_shots, salvo_risk
from sangar.players.tactics.shots import WORTH_A_ROLL, urgency
from sangar.tactical.hardware import Ammo, WeaponKind
from sangar.tactical.markers import SMOKE
from sangar.tactical.units import Unit

_JAM_AT_THE_END, _JAM_PER_TURN, _DEAREST_JAM = 0.3, 0.6, 3.0
"""What a breakdown costs, beside greedy's estimate: a gun is worth the turns in which it can still fire."""
_KEPT_FOR_ARMOR = 1.5
"""And so much more, if it would be lost on solid shot at men while the enemy has tanks."""
_KEPT_PER_TANK = 0.5
"""And what each of his AFV adds to the worth of a rocket launcher."""
_DERELICT = 0.2
_BLINDED = 1.2
"""In rounds of its fire: what smoke takes from a gun, in this Player Turn and the next."""
_WORTH_SMOKE = 0.15


def _salvos(appraisal: Appraisal, team: list[Unit]) -> list[Salvo]:
    """The best first. A priority chooses among targets, but is no reason to risk the gun, which will have others."""
    found = []
    for salvo in salvos_of(appraisal, team):
        target, risk = salvo.command.target, salvo_risk(appraisal, salvo.plan)
        gain = salvo.value + risk
        gain *= _DERELICT if (vehicle := salvo.plan.marks[0].party.vehicle) and vehicle.abandoned else 1
        risk = max(risk, backblast(appraisal, salvo.plan)) + (_jam(appraisal, salvo) - 1) * jam_risk(salvo.plan)
        weight = priority(appraisal, target) / urgency(appraisal, target)
        if min(1, weight) * gain - risk > WORTH_A_ROLL:
            found.append(salvo._replace(value=weight * (gain - risk)))
    return sorted(found, key=lambda salvo: -salvo.value)


def _jam(appraisal: Appraisal, salvo: Salvo) -> float:
    cost = min(_DEAREST_JAM, _JAM_AT_THE_END + _JAM_PER_TURN * appraisal.turns_left)
    arm, at_men = salvo.plan.gunner.arm, not salvo.plan.marks[0].party.vehicle
    if at_men and arm.kind is WeaponKind.LATW:
        return cost * (1 + _KEPT_PER_TANK * tanks_left(appraisal, appraisal.enemy))
    misused = at_men and waits_for_armor(appraisal, arm)
    return cost * (_KEPT_FOR_ARMOR if misused and salvo.plan.order.ammo is Ammo.AP else 1)


def _stays(appraisal: Appraisal, team: list[Unit], value: float, target: Location) -> bool:
    """A vehicle that has to get somewhere thinks less of its shots."""
    if team[0].vehicle:
        value *= stations(appraisal, team[0]).urgency(appraisal, target) / priority(appraisal, target)
    return free_to_fire(appraisal, team, value)


def _advice(salvo: Salvo, reason: str) -> Advice:
    ranging = salvo.plan.marks[0].need.improbable
    return Advice(salvo.command, "It will hardly hit, but it gains an Acquisition." if ranging else reason)


def prep_fire(appraisal: Appraisal) -> Iterator[Advice]:
    for team in teams_of(appraisal):
        best = next(iter(_salvos(appraisal, team)), None)
        if best and _stays(appraisal, team, best.value, best.command.target):
            yield _advice(best, "This target matters most, and the gun gains more by the shot than by moving.")


def parting_shots(appraisal: Appraisal) -> Iterator[Advice]:
    for team in teams_of(appraisal):
        for salvo in _salvos(appraisal, team):
            yield _advice(salvo, "This target matters most, and there is nothing to save the shot for.")


def first_fire(appraisal: Appraisal) -> Iterator[Advice]:
    for team in teams_of(appraisal):
        for salvo in _salvos(appraisal, team):
            if salvo.value > first_fire_price(appraisal, salvo) and not better_to_come(salvo.plan):
                yield _advice(salvo, "The gun is unlikely to get a better shot in this turn.")


def smoke(appraisal: Appraisal) -> Iterator[Advice]:
    """On the gun that threatens the side's vehicles most, if that saves more than a shell would destroy."""
    if appraisal.state.volleys or not appraisal.attacking or not any(each.afv for each in appraisal.vehicles):
        return
    for team in teams_of(appraisal):
        screens = [(_saved(appraisal, salvo), salvo) for salvo in ordnance_shots(appraisal, team, smoke=True)]
        value, best = max(screens, key=lambda each: each[0], default=(0, None))
        if best and value > _WORTH_SMOKE:
            shells = [each.value for each in _salvos(appraisal, team) if each.command.weapon == best.command.weapon]
            if value > max(shells, default=0) and _stays(appraisal, team, value, best.command.target):
                yield Advice(best.command, "Smoke will blind the gun that threatens the tanks most.")


def _saved(appraisal: Appraisal, salvo: Salvo) -> float:
    target = salvo.command.target
    if target in appraisal.friends or any(
        kind in SMOKE and at.hex == target.hex for kind, at in appraisal.state.markers
    ):
        return 0
    guns = [menace for menace in all_menaces(appraisal) if menace.at == target]
    feared = sum(max(toll(appraisal, gun, vehicle) for vehicle in appraisal.vehicles) for gun in guns)
    return salvo.value + salvo.chance * _BLINDED * feared

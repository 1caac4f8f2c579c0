"""The legal shots of whatever rolls To Hit, each valued by the engine's own To Hit odds and To Kill numbers."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from sangar.core.dice import at_most
from sangar.core.explain import Refusal
from sangar.players.tactics.danger import harm
from sangar.players.tactics.goals import worth_waking
from sangar.players.tactics.shots import urgency
from sangar.players.tactics.situation import Situation
from sangar.players.tactics.worth import fate_value, weapon_worth, worth
from sangar.tactical.arcs import Aspect, aspect
from sangar.tactical.guns.backblast import DESPERATION
from sangar.tactical.guns.kill_numbers import round_firepower
from sangar.tactical.guns.rounds import TargetType
from sangar.tactical.guns.shoot import Shoot
from sangar.tactical.guns.shots import Mark, Shot
from sangar.tactical.guns.to_hit import SMOKES, Strike, strike_odds
from sangar.tactical.guns.to_kill import kill_of
from sangar.tactical.infantry.fire_table import column_for, fate
from sangar.tactical.units import Unit, ids
from sangar.tactical.vehicles.driving import Driving
from sangar.tactical.vehicles.fates import DUD, Chances, Fate, Threat, chances, destruction, on_vehicle_line

_ACQUISITION = 0.1
"""What a step of it adds to the chances of later shots."""
_FURTHER_SHOTS = 0.6
"""What the shots that its ROF may give it count for."""
_JAM = 0.5
"""The share of a weapon's worth that is lost when it malfunctions."""
_CONCEALMENT = 0.1
_UNMASKING = 0.15
_FRATRICIDE = 2.5
_BACKBLAST = 0.35
_BAILING_OUT = 0.4
_SPECIAL_ROUND = 1.25
"""How much more a round that can run out must do than one that cannot, to be worth asking for."""
_FRONT_ARMOR = 0.03
"""Of a tank's worth, for each Armor Factor that it gains by turning its hull to a gun."""
_SHELLED_ARMOR = 0.04
_VEILED_VEHICLE = 1.0


class Salvo(NamedTuple):
    command: Shoot
    plan: Shot
    value: float
    """The squads that it is expected to cost the enemy, less what it risks."""
    chance: float
    """Of a hit."""
    effect: float
    """The squads that a hit is expected to cost him."""


def ordnance_shots(situation: Situation, firers: Sequence[Unit], smoke: bool = False) -> list[Salvo]:
    """Of units in one Location, the best first. They are of `smoke`, and have no value yet, or else of other rounds."""
    origin = firers[0].location

    def wanted(command: Shoot) -> bool:
        return (command.ammo in SMOKES) == smoke and (not origin or worth_waking(situation, origin, command.target))

    legal = legal_shots(situation, firers, wanted)
    found = [appraised(situation, command, plan) for command, plan in legal]
    return sorted(_with_special_rounds(found), key=lambda salvo: -salvo.value)


def legal_shots(
    situation: Situation, firers: Sequence[Unit], wanted: Callable[[Shoot], bool]
) -> Iterator[tuple[Shoot, Shot]]:
    for command in situation.seat.candidates(Shoot, ids(firers)):
        if wanted(command) and not command.hasty:
            try:
                plan: Shot = situation.seat.plan(command)
            except Refusal:
                continue
            if _in_sight(situation, plan):
                yield command, plan


def _in_sight(situation: Situation, plan: Shot) -> bool:
    """Without free LOS checks the engine accepts a shot that it has not traced."""
    eye, mark = plan.gunner.eye.vantage or plan.gunner.origin, plan.marks[0]
    off_centre = mark.party.pace and mark.party.pace.corners
    return situation.seat.free_los or bool(off_centre) or not situation.seat.ground.line(eye, plan.order.target).blocked


def _with_special_rounds(salvos: list[Salvo]) -> Iterator[Salvo]:
    """A round that is not there costs no shot (C8.9). It is kept for the targets against which it does better."""
    usual = {_aim(each): each for each in salvos if not each.plan.depletion}
    for salvo in salvos:
        if not (salvo.plan.depletion and (plain := usual.get(_aim(salvo)))):
            yield salvo
        elif salvo.effect > _SPECIAL_ROUND * plain.effect:
            yield salvo._replace(value=salvo.value + (1 - at_most(salvo.plan.depletion)) * max(0, plain.value))


def _aim(salvo: Salvo) -> object:
    return salvo.command.weapon, salvo.plan.order._replace(ammo=SMOKES[0])


def appraised(situation: Situation, command: Shoot, plan: Shot) -> Salvo:
    return Salvo(command, plan, *_weighed(situation, plan))


def appraise(situation: Situation, plan: Shot) -> tuple[float, float]:
    """Its value, and its chance of a hit."""
    return _weighed(situation, plan)[:2]


def _weighed(situation: Situation, plan: Shot) -> tuple[float, float, float]:
    chance, harms = plan.chance(), _harm(situation, plan)
    value, effect = harms * urgency(situation, plan.order.target), harms / chance if chance else 0
    if effect > 0 and not plan.order.immobilize:
        value += _acquisition(plan) * effect * (0.2 if plan.marks[0].need.improbable else 1) + _front_armor(plan)
        value += _FURTHER_SHOTS * harms * plan.rate / 6
    return value - salvo_risk(situation, plan), chance, effect


def _harm(situation: Situation, plan: Shot) -> float:
    if plan.order.ammo in SMOKES:
        return 0
    if plan.order.type is TargetType.VEHICLE:
        return _to_vehicle(situation, plan, plan.marks[0])
    return sum(
        share * _shelled(situation, plan, mark, strike) * (-_FRATRICIDE if mark.party.exposure.friendly else 1)
        for mark in plan.marks
        for strike, share in strike_odds(mark.need, plan.depletion or 12)
    )


@cache
def kill_fates(threat: Threat, number: int, turret: bool) -> Chances:
    return chances(
        lambda roll: Fate.DUD if roll.original == DUD else destruction(threat, number, roll.original, turret)
    )


def _to_vehicle(situation: Situation, plan: Shot, mark: Mark) -> float:
    if (vehicle := mark.party.vehicle) is None:
        return _VEILED_VEHICLE * plan.chance() * isinstance(mark.party.moving, Driving)
    aboard, value = situation.state.carried_by(vehicle), 0.0
    if plan.order.immobilize:
        return fate_value(vehicle, ((Fate.IMMOBILIZED, plan.chance()),))
    for strike, share in strike_odds(mark.need, plan.depletion or 12):
        facing = Aspect.REAR if plan.order.reaction else None if plan.range else Aspect.SIDE
        kill = kill_of(situation.game, plan.round, vehicle, strike.turret, strike.critical, facing=facing)
        value += share * fate_value(vehicle, kill_fates(kill.threat, kill.number, kill.turret), aboard)
    return value


def shell_effect(plan: Shot, mark: Mark, strike: Strike) -> tuple[int, int]:
    """The column and DRM of one hit on the IFT."""
    area, tem = plan.order.type is TargetType.AREA, int(mark.tem.value) if mark.tem else 0
    firepower = round_firepower(plan.gunner.weapon.type, plan.order.ammo).value
    column = column_for(firepower * (2 if strike.critical else 0.5 if area else 1))
    return column, -abs(tem) if strike.critical else tem * area


def _shelled(situation: Situation, plan: Shot, mark: Mark, strike: Strike) -> float:
    (column, drm), area = shell_effect(plan, mark, strike), plan.order.type is TargetType.AREA
    if not mark.party.units:
        outcome = fate(column, drm, 0, situation.usual_enemy.morale)
        return mark.party.exposure.concealed * (harm(outcome) + _UNMASKING * (1 - outcome.unharmed))
    value = 0.0
    for unit in mark.party.units:
        outcome = fate(column, drm, 0, unit.morale)
        if unit.afv:
            value += _SHELLED_ARMOR * worth(unit) * harm(outcome) * (area + 3 * unit.ce)
        elif unit.vehicle:
            value += fate_value(unit, _soft_fates(column), situation.state.carried_by(unit))
        else:
            value += worth(unit) * (0.6 * outcome.eliminated + 0.35 * outcome.broken if unit.broken else harm(outcome))
    return value


@cache
def _soft_fates(column: int) -> Chances:
    return chances(lambda roll: on_vehicle_line(column, roll))


def _acquisition(plan: Shot) -> float:
    """What it gains on this target, less what it gives up on another."""
    held = plan.gunner.weapon.acquired
    kept = held is not None and held.at == plan.order.target and held.area == (plan.order.type is TargetType.AREA)
    steps = held.steps if held else 0
    if kept:
        return _ACQUISITION * (steps < 2)
    return _ACQUISITION * (plan.acquires - steps / 2)


def _front_armor(plan: Shot) -> float:
    unit, party = plan.gunner.unit, plan.marks[0].party
    armor = unit.chassis.armor if plan.order.hull else None
    if armor is None or not (party.gun or (party.vehicle and party.vehicle.afv)):
        return 0
    shown = aspect(plan.gunner.origin.hex, unit.facing, plan.order.target.hex)
    return _FRONT_ARMOR * worth(unit) * (armor.front_hull - armor.side_hull) * (shown is not Aspect.FRONT)


def jam_risk(plan: Shot) -> float:
    jams, wrecks, _ = plan.breakdown
    lost = _JAM * (at_most(wrecks - 1) - at_most(jams - 1)) + 1 - at_most(wrecks - 1)
    return lost * weapon_worth(plan.gunner.weapon.type) * (at_most(plan.depletion) if plan.depletion else 1)


def salvo_risk(situation: Situation, plan: Shot) -> float:
    gunner = plan.gunner
    risk = jam_risk(plan) + _CONCEALMENT * gunner.unit.concealed
    if plan.order.option == DESPERATION:
        risk += _BACKBLAST * sum(map(worth, situation.friends.get(gunner.origin, [gunner.unit])))
    riders = [unit for unit in situation.state.carried_by(gunner.unit) if unit.rider] if gunner.unit.vehicle else []
    return risk + _BAILING_OUT * sum(map(worth, riders))

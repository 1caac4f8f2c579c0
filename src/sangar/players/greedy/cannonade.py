"""When to fire whatever rolls To Hit. The shots themselves are found and valued in `tactics.gunnery`."""

from collections.abc import Iterator

from sangar.core.hexes import Location, distance
from sangar.core.procedure import Command
from sangar.players.greedy.driving import stands_to_fire
from sangar.players.greedy.fire import stays
from sangar.players.greedy.gun_laying import holds_fire
from sangar.players.greedy.orders import party_of
from sangar.players.tactics.goals import Purpose, goals_of
from sangar.players.tactics.gunnery import Salvo, ordnance_shots
from sangar.players.tactics.shots import WORTH_A_ROLL, shots
from sangar.players.tactics.situation import Situation
from sangar.players.tactics.worth import fighting_strength, worth
from sangar.tactical.guns.gunners import rolls_to_hit
from sangar.tactical.hardware import Ammo, WeaponKind
from sangar.tactical.markers import SMOKE
from sangar.tactical.units import Unit

_WORTH_A_MOVE = 0.4
"""Infantry take a shot this good, wherever they meant to go."""
_SURE_CHANCE, _PASSING_CHANCE = 0.06, 0.25
"""The least for First Fire at a target that will get no better, and at one that may yet come closer or stop."""
_TANKS_TO_COME = 0.3
_POINT_BLANK = 2
_BLINDING = 0.25
"""Of a stack's worth, if it has at least `_MANY` squads' worth of attackers in its sights."""
_MANY = 3
_ATTACK_RANGE = 14
_PHOSPHORUS = 0.2


def teams_of(situation: Situation) -> Iterator[list[Unit]]:
    """Each unit that has such a weapon, with any leader who could direct it. Machine guns need an AFV to aim at."""
    if not situation.seat.scenario.mechanized:
        return
    armor = any(unit.afv for unit in situation.enemy_vehicles)
    for unit in (*situation.vehicles, *situation.units, *situation.aboard):
        weapons = [weapon for weapon in unit.weapons if rolls_to_hit(weapon) and not weapon.malfunctioned]
        if unit.location and unit.fighting and any(armor or weapon.type.ordnance for weapon in weapons):
            company = situation.friends.get(unit.location, []) if unit.on_foot and not unit.gun else []
            yield [unit, *(each for each in company if each.leader and each.good_order and each is not unit)]


def salvos_of(situation: Situation, team: list[Unit]) -> list[Salvo]:
    """Those worth a roll, unless the same weapon would do more on the IFT."""
    found = [salvo for salvo in ordnance_shots(situation, team) if salvo.value > WORTH_A_ROLL]
    found = [salvo for salvo in found if not holds_fire(situation, salvo.plan, salvo.value)]
    if any(_versatile(salvo) for salvo in found):
        rivals = shots(situation, team)
        found = [
            salvo
            for salvo in found
            if not any(salvo.command.weapon in shot.command.firers and shot.value > salvo.value for shot in rivals)
        ]
    return found


def _versatile(salvo: Salvo) -> bool:
    arm = salvo.plan.gunner.arm
    return arm.ordnance is None or bool(arm.ordnance.ife)


def free_to_fire(situation: Situation, team: list[Unit], value: float) -> bool:
    """In the Prep Fire Phase: it has nowhere better to go."""
    unit = team[0]
    if not unit.on_foot:
        return stands_to_fire(situation, situation.state.units.get(unit.aboard, unit), value)
    return value > _WORTH_A_MOVE or stays(situation, party_of(situation, [unit]))


def prep_fire(situation: Situation) -> Iterator[Command]:
    for team in teams_of(situation):
        if (salvos := salvos_of(situation, team)) and free_to_fire(situation, team, salvos[0].value):
            yield salvos[0].command


def parting_shots(situation: Situation) -> Iterator[Command]:
    return (salvo.command for team in teams_of(situation) for salvo in salvos_of(situation, team))


def first_fire(situation: Situation) -> Iterator[Command]:
    for team in teams_of(situation):
        yield from (
            salvo.command for salvo in salvos_of(situation, team) if salvo.value > first_fire_price(situation, salvo)
        )


def first_fire_price(situation: Situation, salvo: Salvo) -> float:
    """What First Fire gives up: a closer shot at this target, or one at the tanks that it may be drawing fire for."""
    plan = salvo.plan
    vehicle, arm = plan.marks[0].party.vehicle, plan.gunner.arm
    if vehicle and vehicle.afv:
        return _SURE_CHANCE if plan.range <= _POINT_BLANK or not vehicle.motion else _PASSING_CHANCE
    anti_tank = arm.kind is not WeaponKind.MG and not arm.mortar
    tanks = any(unit.afv and not (unit.inert or unit.recalled) for unit in situation.enemy_vehicles)
    return _PASSING_CHANCE / 2 + _TANKS_TO_COME * (anti_tank and tanks and plan.range > 1)


def smoke_screens(situation: Situation) -> Iterator[Command]:
    """An attacker blinds the stacks that watch his advance, if that does more than the weapon's other rounds would."""
    teams = [] if situation.state.volleys else list(teams_of(situation))
    if not teams or not any(goal.purpose in (Purpose.TAKE, Purpose.EXIT) for goal in goals_of(situation)):
        return
    for team in teams:
        screens = [(_screening(situation, salvo), salvo) for salvo in ordnance_shots(situation, team, smoke=True)]
        value, best = max(screens, key=lambda each: each[0], default=(0, None))
        if best and value > WORTH_A_ROLL:
            others = [each.value for each in salvos_of(situation, team) if each.command.weapon == best.command.weapon]
            if value > max(others, default=0) and free_to_fire(situation, team, value):
                yield best.command


def _screening(situation: Situation, salvo: Salvo) -> float:
    target = salvo.command.target
    smoked = any(kind in SMOKE and at.hex == target.hex for kind, at in situation.state.markers)
    if smoked or any(place.hex == target.hex for place in situation.friends):
        return 0
    enemies = situation.enemies.get(target, [])
    watched = min(1, _attackers_seen(situation, target, enemies) / _MANY)
    burning = _PHOSPHORUS * (salvo.command.ammo is Ammo.WP) * (not any(unit.afv for unit in enemies))
    return salvo.value + salvo.chance * fighting_strength(enemies) * (_BLINDING * watched + burning)


def _attackers_seen(situation: Situation, target: Location, enemies: list[Unit]) -> float:
    """Those who have yet to move, and have something to fear from there."""
    gunners = any(unit.masked_gun or unit.gun or unit.afv for unit in enemies)
    seen = situation.seat.ground.seen_from(target)
    return sum(
        worth(unit)
        for unit in (*situation.units, *(situation.vehicles if gunners else ()))
        if unit.good_order and not (unit.has_fired or unit.gun) and unit.location and unit.location in seen
        if unit.vehicle or distance(unit.location.hex, target.hex) <= _ATTACK_RANGE
    )

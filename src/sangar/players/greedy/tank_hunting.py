"""The attacks on vehicles that are no ordinary shot: Panzerfausts, flame, Molotov cocktails and charges."""

from collections.abc import Iterator
from typing import TypeVar

from sangar.core.explain import Odds, Preview, Refusal
from sangar.core.hexes import distance
from sangar.core.procedure import Command
from sangar.players.greedy.avenues import armor_to_come
from sangar.players.greedy.stalking import at_stake
from sangar.players.tactics.danger import harm
from sangar.players.tactics.gunnery import appraise
from sangar.players.tactics.situation import Situation
from sangar.players.tactics.worth import fate_value, worth
from sangar.tactical.action import Action
from sangar.tactical.demolition.charges import carried, charges
from sangar.tactical.demolition.firing import ThrowCharge
from sangar.tactical.demolition.laying import PlaceCharge
from sangar.tactical.guns.panzerfausts import Attempt, FirePanzerfaust, Panzerfausts, shots_left
from sangar.tactical.guns.shot_preview import overall_chances
from sangar.tactical.guns.siting import BUILDINGS, RUBBLE
from sangar.tactical.hardware import WeaponKind
from sangar.tactical.infantry.fire_table import fate
from sangar.tactical.infantry.molotov_checks import has_molotovs, molotov_chance
from sangar.tactical.infantry.movement import Moving
from sangar.tactical.infantry.opportunity_fire import OpportunityFire
from sangar.tactical.modules.molotovs import Molotovs, ThrowMolotov
from sangar.tactical.state import Phase
from sangar.tactical.units import Unit, best_leader, ids
from sangar.tactical.vehicles.fates import Fate
from sangar.tactical.vehicles.scorching import FlameVehicle

ActionT = TypeVar("ActionT", bound=Action)

_WORTH_A_TRY = 0.1
"""In squads."""
_WORTH_FIRST_FIRE = 0.2
_WORTH_A_CHARGE = 0.3
_LAST_FAUST = 0.6
"""What it is worth to keep the side's last Panzerfaust for a better shot."""
_PINNED = 0.2
_DESPERATION = 0.3
"""The share of a stack's worth that its own backblast takes."""
_FUMBLE = 1 / 6
_CHARGE_FP, _OWN_BLAST_DRM = 30, 3
_NEAR = 3
_QUIET = 0.3


def _hunters(situation: Situation) -> Iterator[Unit]:
    """Those who are close enough to a vehicle."""
    places = [vehicle.location for vehicle in situation.enemy_vehicles if vehicle.location]
    for unit in situation.units if places else ():
        if unit.fighting and (at := unit.location) and any(distance(at.hex, each.hex) <= _NEAR for each in places):
            yield unit


def _legal(situation: Situation, kind: type[ActionT], actors: tuple[str, ...]) -> Iterator[ActionT]:
    try:
        yield from filter(situation.seat.allows, situation.seat.candidates(kind, actors))
    except Refusal:
        return


def strikes(situation: Situation) -> Iterator[Command]:
    """In any fire phase, the best first. They come before the unit's rifles, which may cost it the chance."""
    if not situation.seat.scenario.mechanized:
        return
    valued = [*_panzerfausts(situation)]
    for unit in _hunters(situation):
        valued += [*_flames(situation, unit), *_molotovs(situation, unit), *_throws(situation, unit)]
    least = _WORTH_FIRST_FIRE if situation.state.phase is Phase.MOVEMENT else _WORTH_A_TRY
    yield from (command for value, command in sorted(valued, key=lambda each: -each[0]) if value > least)


def _panzerfausts(situation: Situation) -> Iterator[tuple[float, Command]]:
    """They are kept for armor, while the enemy has any."""
    if not situation.seat.module(Panzerfausts):
        return
    saved = armor_to_come(situation) and situation.turns_left > 0
    for unit in _hunters(situation) if saved else [each for each in situation.units if each.fighting]:
        stack = situation.friends.get(unit.location, []) if unit.location else []
        leader = best_leader([each for each in stack if each is not unit])
        for actors in (ids([unit]), *([ids([unit, leader])] if leader and leader.leadership < 0 else ())):
            for command in _legal(situation, FirePanzerfaust, actors) if stack else ():
                target = situation.state.units.get(command.vehicle)
                if command.unit == unit.id and not (target and target.abandoned) and (not saved or _armor(target)):
                    yield _faust_value(situation, situation.seat.plan(command), stack, command.desperate), command


def _armor(unit: Unit | None) -> bool:
    return unit is not None and unit.afv


def _faust_value(situation: Situation, attempt: Attempt, stack: list[Unit], desperate: bool) -> float:
    shot, unit = attempt.shot, attempt.shot.gunner.unit
    if shot.order.vehicle:
        gain = fate_value(situation.state.units[shot.order.vehicle], overall_chances(situation.game, shot))
    else:
        gain = appraise(situation, shot)[0] / max(1, len(shot.known))  # it harms only one of them
    gain -= _LAST_FAUST / max(1, shots_left(situation.game, unit.side)) * (situation.turns_left > 0)
    gain -= worth(unit) / 36 + _DESPERATION * desperate * sum(map(worth, stack))
    return attempt.found * gain - worth(unit) * (1 if unit.pinned else _PINNED) / 6


def _flames(situation: Situation, unit: Unit) -> Iterator[tuple[float, Command]]:
    if any(weapon.type.kind is WeaponKind.FT for weapon in unit.weapons):
        for command in _legal(situation, FlameVehicle, ids([unit])):
            plan = situation.seat.plan(command)
            yield _prize(plan.vehicle) * fate_value(plan.vehicle, plan.kill.chances), command


def _prize(vehicle: Unit) -> bool:
    """An Abandoned vehicle is better captured."""
    return not vehicle.abandoned


def _molotovs(situation: Situation, unit: Unit) -> Iterator[tuple[float, Command]]:
    supplied = situation.seat.module(Molotovs) and has_molotovs(situation.game, unit.side)
    for command in _legal(situation, ThrowMolotov, ids([unit])) if supplied else ():
        if command.vehicle:
            plan = command.scorching(situation.game, situation.seat.plan(command))
            gain = _prize(plan.vehicle) * fate_value(plan.vehicle, plan.kill.chances) - _FUMBLE * worth(unit)
            yield molotov_chance(unit, True) * gain, command


def _throws(situation: Situation, unit: Unit) -> Iterator[tuple[float, Command]]:
    """Not by an ATTACKER who could still place it."""
    if not carried(unit) or unit.location is None or situation.state.phase is Phase.PREP_FIRE:
        return
    for command in _legal(situation, ThrowCharge, ids([unit])):
        if command.vehicle:
            tem = max(situation.seat.ground.at(unit.location).tem, 2 * unit.dug_in)
            blast = harm(fate(_CHARGE_FP, _OWN_BLAST_DRM + tem, 0, unit.morale))
            risked = at_stake(situation.friends[unit.location]) * bool(situation.seat.plan(command).at_thrower)
            yield _charge_value(situation, command) - blast * risked, command


def _charge_value(situation: Situation, command: ThrowCharge | PlaceCharge) -> float:
    vehicle, preview = situation.state.units[command.vehicle], situation.seat.preview(command)
    odds: tuple[Odds, ...] = preview.odds if isinstance(preview, Preview) else ()
    fates = next((each.chances for each in odds if each.title == f"Against {vehicle.label}"), ())
    return _prize(vehicle) * fate_value(vehicle, tuple((Fate(name), chance) for name, chance in fates))


def place_charges(situation: Situation) -> Iterator[Command]:
    moving, taken = situation.state.step(Moving), [charge.vehicle for charge in charges(situation.state).laid]
    for unit in _hunters(situation):
        if carried(unit) and (moving is None or unit.id in moving.units):
            offers = _legal(situation, PlaceCharge, moving.units if moving else ids([unit]))
            values = {each: _charge_value(situation, each) for each in offers if each.vehicle not in ("", *taken)}
            yield from sorted((each for each in values if values[each] > _WORTH_A_CHARGE), key=lambda e: -values[e])


def step_outside(situation: Situation) -> Iterator[Command]:
    """C13.8: a rocket on a ground floor waits for Opportunity Fire, which spares it the +2, if it is safe to wait."""
    land = situation.land
    for unit in _hunters(situation):
        if (here := unit.location) is None or here.level or unit.has_fired or unit.opportunity:
            continue
        arms = [each.type for each in unit.weapons if each.type.kind is WeaponKind.LATW and not each.type.repair]
        if not arms or land.ground.at(here).terrain not in (*BUILDINGS, *RUBBLE):
            continue
        places = [land.number[each.location] for each in situation.enemy_vehicles if each.location and _prize(each)]
        reached = land.seen(here)[places] & (land.ranges(here)[places] <= arms[0].range)
        if reached.any() and situation.danger.halted[land.number[here]] < _QUIET:
            yield OpportunityFire(ids([unit]))

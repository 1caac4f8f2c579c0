"""What a weapon has to fire, and at what and when it may fire it (C3.3, C8)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sangar.core.explain import Refusal
from sangar.tactical.guns.gunners import Gunner
from sangar.tactical.guns.orders import Order
from sangar.tactical.guns.rounds import TargetType
from sangar.tactical.guns.to_hit import SMOKES
from sangar.tactical.hardware import Ammo, WeaponKind, supplied
from sangar.tactical.infantry.fire_markers import short_of_ammunition
from sangar.tactical.module import Module
from sangar.tactical.sided_module import SidedModule
from sangar.tactical.state import Phase

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

PIERCING = (Ammo.AP, Ammo.APCR, Ammo.APDS)
AIMED = (*PIERCING, Ammo.HEAT, Ammo.HE, *SMOKES)
"""The rounds that need a To Hit DR."""
STICK_BOMB_RANGE = 9


class Elite(SidedModule):
    """C8.2."""

    name = "elite-ammunition"

    def describe(self) -> str:
        return f"{self.whom} is Elite: its Depletion Numbers are one higher."

    def depletion(self, side: str) -> int:
        return self.holds_for(side)


def depletion_change(game: TacticalGame, side: str) -> int:
    """C8.2, A19.131: to all its Depletion Numbers."""
    return sum(module.depletion(side) for module in game.hooked[Module.depletion]) - short_of_ammunition(game, side)


def stock(game: TacticalGame, gunner: Gunner) -> dict[Ammo, int]:
    """Each round that it may still have, with its Depletion Number, or 0 if that never runs out."""
    ordnance, side = gunner.weapon.type.ordnance, gunner.weapon.side
    if ordnance is None:
        return {Ammo.AP: 0}
    carried = supplied(ordnance.supplies, game.scenario.date)
    change = depletion_change(game, side) + gunner.unit.has("well-stocked")
    left = [ammo for ammo in AIMED if ammo in carried and ammo not in gunner.weapon.depleted]
    return {ammo: carried[ammo] and carried[ammo] + change for ammo in left}


def usual_round(game: TacticalGame, gunner: Gunner, type: TargetType) -> Ammo:
    """C2.21: AP at a vehicle and HE at anything else, unless it has only others."""
    held = stock(game, gunner)
    first = (Ammo.AP, Ammo.HE) if type is TargetType.VEHICLE else (Ammo.HE, Ammo.AP)
    unlimited = [ammo for ammo in held if not held[ammo] and ammo not in SMOKES]
    if type is TargetType.VEHICLE and Ammo.AP not in held and unlimited:
        return unlimited[0]
    return next((ammo for ammo in (*first, *unlimited, *held) if ammo in held), first[0])


def stick_bomb(gunner: Gunner, ammo: Ammo) -> bool:
    """It is loaded over the muzzle, so it is slow and flies only a short way."""
    return ammo is Ammo.HEAT and "stick-bomb" in gunner.weapon.type.traits


def check_round(game: TacticalGame, gunner: Gunner, order: Order) -> int:
    """Returns its Depletion Number."""
    ammo, type, held, arm = order.ammo, order.type, stock(game, gunner), gunner.arm
    if ammo not in held:
        if ammo in gunner.weapon.depleted:
            raise Refusal(f"The {gunner.label} has run out of {ammo}.", "C8.9")
        raise Refusal(f"The {gunner.label} has no {ammo} that it could fire with a To Hit DR at this date.", "C8.1")
    if gunner.machine_gun and type is not TargetType.VEHICLE:
        raise Refusal("A machine gun rolls To Hit only against an AFV.", "A9.61")
    if type is TargetType.AREA:
        if arm.kind in (WeaponKind.ATR, WeaponKind.LATW):
            raise Refusal("A LATW never uses the Area Target Type.", "C13.1")
        if ammo is not Ammo.HE and ammo not in SMOKES:
            raise Refusal("The Area Target Type is only for HE and SMOKE.", "C3.33")
    elif arm.mortar or (ammo in SMOKES and not gunner.own_table):
        raise Refusal("Mortars and SMOKE always use the Area Target Type.", "C3.33")
    if ammo in SMOKES:
        check_smoke_time(game, gunner.unit.side, ammo)
    return held[ammo]


def check_smoke_time(game: TacticalGame, side: str, ammo: Ammo) -> None:
    """C8.5, C8.6. A round of SMOKE is the one shot that leaves no `Volley`."""
    state, rule = game.state, "C8.5" if ammo is Ammo.SMOKE else "C8.6"
    if ammo is Ammo.SMOKE and state.phase not in (Phase.PREP_FIRE, Phase.DEFENSIVE_FIRE):
        raise Refusal("Smoke is fired only at the start of the Prep Fire or Defensive Fire Phase.", rule)
    if state.phase is Phase.MOVEMENT:
        late = any(unit.has_fired for unit in state.units.values() if unit.side == side)
    else:
        late = bool(state.volleys)
    if late:
        raise Refusal(f"{'Smoke' if ammo is Ammo.SMOKE else ammo} must come before all other fire of the phase.", rule)

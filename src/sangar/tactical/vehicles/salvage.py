"""The Rally Phase's work on a vehicle's weapons: repairing them (D3.7), and scrounging them (D10.5)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from sangar.core.explain import Odds, Preview, Refusal, Term, total
from sangar.core.procedure import Procedure
from sangar.tactical.action import Action
from sangar.tactical.catalog import Kind, weapon_type
from sangar.tactical.hardware import Mount, WeaponKind
from sangar.tactical.hooks.driving import DrivingHooks
from sangar.tactical.infantry import casualties
from sangar.tactical.infantry.captives import rearm
from sangar.tactical.infantry.concealment import reveal_if_seen
from sangar.tactical.infantry.rally import Rallying
from sangar.tactical.infantry.weapons import held
from sangar.tactical.markers import MarkerKind
from sangar.tactical.units import VEHICLES, Unit, Weapon
from sangar.tactical.vehicles.exposure import exposed
from sangar.tactical.vehicles.manning import Salvage, manning

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

_STRIPPED = "scrounged"
"""The trait of a vehicle that has nothing more to give."""
_LUCKY = 3


@dataclass(frozen=True, slots=True)
class RepairArmament(Action):
    tag = "repair-armament"
    steps = (Rallying,)
    roles = VEHICLES
    needs = "weapons"
    weapon: str

    @classmethod
    def candidates(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> Iterator[RepairArmament]:
        return (cls(weapon.id) for unit in units for weapon in unit.weapons if weapon.malfunctioned)

    def check(self, game: TacticalGame, side: str) -> tuple[Unit, Weapon]:
        vehicle, weapon = held(game, side, self.weapon)
        game.own(side, [vehicle.id], roles=VEHICLES)
        if not (weapon.malfunctioned and weapon.type.mount) or weapon.handled_by:
            raise Refusal("Each malfunctioned weapon of a vehicle gets one try at repair in a Rally Phase.", "D3.7")
        if vehicle.inert:
            raise Refusal(f"{vehicle.label} has no crew that can act.", "D3.7")
        if weapon.side != side:
            raise Refusal("A captured weapon cannot be repaired.", "A9.72")
        if weapon.type.mount is Mount.AA and not exposed(vehicle):
            raise Refusal("The crew must be exposed to work on an AAMG.", "D3.7")
        return vehicle, weapon

    def preview(self, game: TacticalGame, plan: tuple[Unit, Weapon]) -> Preview:
        vehicle, weapon = plan
        needed = 1 - int(total(_repair_drm(game, vehicle, weapon)))
        odds = Odds("One die", (("repaired", needed / 6), ("still jammed", (5 - needed) / 6), ("Disabled", 1 / 6)))
        others = [each for each in vehicle.weapons if each is not weapon]
        last = disarmed(vehicle, others) and not disarmed(vehicle, vehicle.weapons)
        notes = (f"If it is Disabled, {vehicle.label} is Recalled (D3.7).",) if last else ()
        return Preview(f"Repair the {weapon.type.name} of {vehicle.label}", odds=(odds,), notes=notes)

    def run(self, game: TacticalGame, side: str, plan: tuple[Unit, Weapon]) -> Procedure[None]:
        vehicle, weapon = plan
        weapon.handled_by = (vehicle.id,)
        die = yield from game.roll_die(side, f"Repair of the {weapon.type.name}")
        needed = 1 - int(total(drm := _repair_drm(game, vehicle, weapon)))
        outcome = "Repaired" if die <= needed else "Disabled" if die == 6 else "Still jammed"
        deed = f"tries to repair the {weapon.type.name}" + "".join(f", with {t.value:+g} for {t.label}" for t in drm)
        game.tell("repair", [vehicle], deed, secret=True, dice=(die,), outcome=outcome, rule="D3.7")
        weapon.malfunctioned = die > needed
        if die == 6:
            vehicle.weapons.remove(weapon)


def _repair_drm(game: TacticalGame, vehicle: Unit, weapon: Weapon) -> tuple[Term, ...]:
    modules = game.hooked[DrivingHooks.repair_drm]
    return tuple(term for module in modules for term in module.repair_drm(game, vehicle, weapon))


def disarmed(vehicle: Unit, weapons: Sequence[Weapon]) -> bool:
    """D3.7: with only these it has no Main or Secondary Armament, and no use as a transport either."""
    chassis = vehicle.chassis
    if chassis.capacity or chassis.tows is not None or not any(arm.main for arm in chassis.armament):
        return False
    return not any(each.type.main or (each.type.mount and each.type.kind is WeaponKind.GUN) for each in weapons)


def _loose_guns(vehicle: Unit) -> list[Weapon]:
    """D10.51."""
    guns = [each for each in vehicle.weapons if each.type.kind is WeaponKind.MG and not each.type.main]
    return [each for each in guns if each.type.mount in (Mount.AA, Mount.BOW) and not each.malfunctioned]


def salvage_of(game: TacticalGame, vehicle: Unit) -> Salvage | None:
    guns = _loose_guns(vehicle)
    if vehicle.location is None or vehicle.has(_STRIPPED) or not (guns or vehicle.afv):
        return None
    side = guns[0].side if guns else vehicle.side
    return Salvage(vehicle.location, vehicle.label, side, vehicle.type.nationality, len(guns), vehicle.afv)


class Picking(NamedTuple):
    unit: Unit
    salvage: Salvage
    vehicle: Unit | None
    """None for a wreck."""


def _pickings(game: TacticalGame, unit: Unit) -> Iterator[Picking]:
    state, here = game.state, unit.location
    for salvage in manning(state).salvage:
        if salvage.at == here and (MarkerKind.WRECK, here) in state.markers:
            yield Picking(unit, salvage, None)
    for vehicle in state.vehicles_at(here):
        if vehicle.abandoned and not vehicle.concealed and (found := salvage_of(game, vehicle)):
            yield Picking(unit, found, vehicle)


@dataclass(frozen=True, slots=True)
class Scrounge(Action):
    tag = "scrounge"
    steps = (Rallying,)
    unit: str
    source: str
    """The label of the vehicle, as it was."""

    @classmethod
    def candidates(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> Iterator[Scrounge]:
        return (cls(unit.id, each.salvage.label) for unit in units if unit.multi_man for each in _pickings(game, unit))

    def check(self, game: TacticalGame, side: str) -> Picking:
        (unit,) = game.own(side, [self.unit])
        if side != game.state.attacker or unit.acted:
            raise Refusal("Scrounging is a unit's one action in its own side's Rally Phase.", "D10.5")
        if not (unit.multi_man and unit.good_order) or unit.mounted:
            raise Refusal("It takes an Infantry MMC in Good Order to scrounge.", "D10.5")
        for picking in _pickings(game, unit):
            salvage = picking.salvage
            if salvage.label == self.source and (salvage.guns or (salvage.small_arms and unit.has("unarmed"))):
                return picking
        raise Refusal("There is no wreck or abandoned vehicle here with anything to scrounge.", "D10.5")

    def preview(self, game: TacticalGame, plan: Picking) -> Preview:
        prize = "arms" if plan.unit.has("unarmed") else "a LMG" if plan.salvage.guns == 1 else "one or more LMG"
        odds = Odds("One die", ((f"finds {prize}", _LUCKY / 6), ("finds nothing", 1 - _LUCKY / 6)))
        notes = (f"Either way {plan.unit.label} is TI for this Player Turn, and nobody can try again (D10.5).",)
        return Preview(f"Scrounge from {plan.salvage.label}", odds=(odds,), notes=notes)

    def run(self, game: TacticalGame, side: str, plan: Picking) -> Procedure[None]:
        (unit, salvage, vehicle), record = plan, manning(game.state)
        reveal_if_seen(game, [unit], "it scrounged")
        unit.acted, unit.ti = "scrounge", True
        if vehicle:
            vehicle.traits += (_STRIPPED,)
            vehicle.weapons = [each for each in vehicle.weapons if each not in _loose_guns(vehicle)]
        else:
            record.salvage = tuple(each for each in record.salvage if each is not salvage)
        die = yield from game.roll_die(side, f"Scrounging by {unit.label}")
        guns = min(die, salvage.guns) if die <= _LUCKY else 0
        outcome = f"Finds {guns} LMG" if guns else "Finds arms" if die <= _LUCKY else "Finds nothing"
        game.tell("scrounge", [unit], f"scrounges from {salvage.label}", dice=(die,), outcome=outcome, rule="D10.5")
        if die <= _LUCKY and salvage.small_arms and unit.has("unarmed"):
            halves = casualties.split(game, unit) if unit.type.kind is Kind.SQUAD else [unit]
            rearm(game, halves[:1], unit.type.size, "it has scrounged", "D10.5")
        counter = weapon_type("british" if salvage.nationality == "american" else salvage.nationality, "LMG")
        unit.weapons += [game.state.create_weapon(salvage.side, counter) for _ in range(guns)]
        for weapon in list(unit.weapons) if unit.has("unarmed") else ():
            casualties.drop(game, unit, weapon)

"""The attacks of a vehicle in Close Combat (A11.62, A11.622)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from sangar.core.dice import at_most
from sangar.core.explain import Odds, Preview, Refusal, Term, total
from sangar.core.procedure import Procedure
from sangar.tactical.action import Action
from sangar.tactical.infantry import machine_guns
from sangar.tactical.infantry.aims import Exposure, figures_of
from sangar.tactical.infantry.combat_results import strike
from sangar.tactical.infantry.combat_round import Combat, Declared
from sangar.tactical.infantry.combat_table import Blow, attacker_terms, defender_terms, kill_number, stands, whole
from sangar.tactical.infantry.concealment import reveal
from sangar.tactical.infantry.fire_table import result_odds
from sangar.tactical.infantry.firers import Piece
from sangar.tactical.infantry.unaimed import unaimed_aims, unaimed_attack
from sangar.tactical.infantry.withdrawal import slip_away
from sangar.tactical.units import VEHICLES, Unit, Weapon, ids, labels
from sangar.tactical.vehicles.armament import machine_gun_firepower
from sangar.tactical.vehicles.armor_leaders import leadership_terms, show_leader, stun_terms
from sangar.tactical.vehicles.assault import combat_value
from sangar.tactical.vehicles.exchange import CLOSE_DEFENSE, Exchange, close_defense_number, combat_of, unused_arms
from sangar.tactical.vehicles.exposure import exposed
from sangar.tactical.vehicles.street_fighting import street_fights

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

CLOSE_DEFENSE_FP = 16


def _groups(game: TacticalGame, combat: Combat, side: str) -> list[list[Unit]]:
    """The enemy on foot as they stand together. A vehicle may attack those who have been attacked before (A11.12)."""
    enemies = [unit for unit in combat.units(game, game.state.enemy(side)) if unit.on_foot]
    return stands(enemies, [each.unit for each in combat.leaving], [each.attackers for each in combat.declared])


def _fighter(game: TacticalGame, side: str, id: str) -> Unit:
    (vehicle,) = game.own(side, [id], roles=VEHICLES)
    if vehicle.location != combat_of(game).place:
        raise Refusal(f"{vehicle.label} is not in this Close Combat.", "A11.1")
    return vehicle


class Burst(NamedTuple):
    blow: Blow
    guns: list[Weapon]


@dataclass(frozen=True, slots=True)
class VehicleAttack(Action):
    tag = "vehicle-attack"
    steps = (Exchange,)
    roles = VEHICLES
    vehicle: str
    arms: tuple[str, ...]
    """The ids of its MGs, and of the CE Passengers of a half-track."""
    defenders: tuple[str, ...]

    @classmethod
    def candidates(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> Iterator[VehicleAttack]:
        arms = tuple(each.id for each in unused_arms(game, units[0]))
        groups = _groups(game, combat_of(game), side)
        everybody = [[unit for group in groups for unit in group]] if len(groups) > 1 else []
        for group in (*everybody, *groups) if arms else ():
            yield cls(units[0].id, arms, ids(group))
        for arm in arms if everybody and len(arms) > 1 else ():
            yield from (cls(units[0].id, (arm,), ids(group)) for group in groups)

    def check(self, game: TacticalGame, side: str) -> Burst:
        combat, vehicle = combat_of(game), _fighter(game, side, self.vehicle)
        arms = [each for each in unused_arms(game, vehicle) if each.id in self.arms]
        if not arms or len(arms) != len(self.arms):
            reason = "A vehicle attacks once with each manned MG but the bow's, and with CE Passengers of a half-track."
            raise Refusal(reason, "A11.62")
        groups = [group for group in _groups(game, combat, side) if any(unit.id in self.defenders for unit in group)]
        defenders = [unit for group in groups for unit in group]
        if not defenders or not set(self.defenders) <= set(ids(defenders)):
            raise Refusal("Choose enemy Infantry or Cavalry in the Location.", "A11.62")
        if len(set(self.defenders)) < len(defenders):
            raise Refusal("Those who stand together can only be attacked together.", "A11.14")
        guns, men = (
            [each for each in arms if isinstance(each, Weapon)],
            [each for each in arms if isinstance(each, Unit)],
        )
        return Burst(vehicle_blow(game, combat, vehicle, guns, men, groups), guns)

    def preview(self, game: TacticalGame, plan: Burst) -> Preview:
        blow = plan.blow
        arms = [*(gun.type.name for gun in plan.guns), *(unit.label for unit in blow.attackers if unit.aboard)]
        summary = f"Attack {labels(blow.defenders)} at {blow.odds} with {', '.join(arms)}"
        return Preview(summary, blow.figures, blow.all_chances, ("Infantry defend with their CCV (A11.62).",))

    def run(self, game: TacticalGame, side: str, plan: Burst) -> Procedure[None]:
        combat, (blow, guns), vehicle = combat_of(game), plan, game.state.units[self.vehicle]
        show_leader([vehicle], [term for terms in blow.drm for term in terms])
        combat.declared += (Declared(self.arms, (), rolled=True),)
        combat.ambush_sprung = True
        reveal(game, [vehicle], "it attacked", "A11.19")
        for unit in blow.defenders:
            unit.dm |= unit.broken  # A10.62
        if (main := vehicle.main_armament) and any(gun.type.mount == main.type.mount for gun in guns):
            main.acquired = None  # C6.5
        roll = yield from game.roll(side, f"Close Combat by {vehicle.label} at {blow.odds}")
        hits = yield from strike(game, blow, roll)
        yield from machine_guns.malfunctions(game, [Piece(vehicle, gun, combat.place, 0) for gun in guns], roll)
        yield from combat.take(game, hits)
        if roll.original == 12:
            yield from slip_away(game, combat.here(game, self.defenders), "On that 12", "A11.22")


def vehicle_blow(
    game: TacticalGame, combat: Combat, vehicle: Unit, guns: list[Weapon], men: list[Unit], groups: list[list[Unit]]
) -> Blow:
    defenders, attack = [unit for group in groups for unit in group], []
    shares = [(vehicle, Term(machine_gun_firepower(gun), gun.type.name, "A11.62")) for gun in guns]
    shares += [(unit, Term(1 if unit.single_man else unit.firepower, unit.label, "A11.62")) for unit in men]
    for unit, term in shares:
        halvings = (
            (unit.pinned, "pinned", "A7.81"),
            (vehicle.motion, "in Motion", "A11.62"),
            (any(each.concealed for each in defenders), "concealed target", "A11.19"),
        )
        attack += [term, *(Term(0.5, label, rule, times=True) for applies, label, rule in halvings if applies)]
    attackers = [vehicle] * bool(guns) + men
    leader, *common = attacker_terms(game, men or [vehicle], combat.ambusher)
    common.insert(
        0, min([leader, *leadership_terms(vehicle)] if men and guns else [leader], key=lambda each: each.value)
    )
    common += [*(() if men else leadership_terms(vehicle)), *(stun_terms(vehicle) if guns else ())]
    leaving, defence, drm = [each.unit for each in combat.leaving], [], []
    for group in groups:
        value = combat_value(game, group)
        shortfall = max(0, 1 - int(total(value)))
        defence += [*value, *whole([Term(shortfall, "never below 1", "A11.62")])]
        for unit in group:
            street = combat.ambusher is None and street_fights(game, unit, vehicle)
            own = [Term(street, "Street Fighting", "A11.8"), Term(-shortfall, "CCV below 1", "A11.62")]
            drm.append(whole([*common, *own, *defender_terms(game, attackers, unit, leaving)]))
    odds, kill = kill_number(total(attack), total(defence))
    return Blow(attackers, defenders, tuple(attack), tuple(defence), odds, kill, drm)


def _shrapnel(exposure: Exposure) -> list[Term]:
    halved = [Term(0.5, "concealed target", "A12.13", times=True)] if exposure.concealed else []
    return [Term(CLOSE_DEFENSE_FP, "Nahverteidigungswaffe", "A11.622"), *halved]


def _in_the_open(game: TacticalGame) -> list[Unit]:
    return [unit for unit in combat_of(game).units(game) if exposed(unit) or (unit.vehicle and not unit.afv)]


@dataclass(frozen=True, slots=True)
class CloseDefense(Action):
    """A11.622: the Nahverteidigungswaffe."""

    tag = "close-defense"
    steps = (Exchange,)
    roles = VEHICLES
    vehicle: str

    @classmethod
    def candidates(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> Sequence[CloseDefense]:
        return [cls(units[0].id)] if units[0].chassis.dispensers else ()

    def check(self, game: TacticalGame, side: str) -> Unit:
        vehicle = _fighter(game, side, self.vehicle)
        if not close_defense_number(game, vehicle):
            reason = "A sN is fired once, by a BU AFV that has one, after an Ambush or an attack on its side."
            raise Refusal(reason, "A11.622")
        return vehicle

    def preview(self, game: TacticalGame, plan: Unit) -> Preview:
        usage, targets = close_defense_number(game, plan), _in_the_open(game)
        aims = unaimed_aims(plan.side, targets, _shrapnel, ())
        works = Odds(f"It fires on {usage} or less", (("fires", at_most(usage)), ("no effect", 1 - at_most(usage))))
        best = "/".join(result.name for result, _ in result_odds(CLOSE_DEFENSE_FP, 0)[:3])
        notes = [f"The same roll attacks with {CLOSE_DEFENSE_FP} FP and no TEM: {best} at best (A11.622)."]
        if friends := [unit for unit in targets if unit.side == plan.side]:
            notes.append(f"{labels(friends)} will be hit too.")
        return Preview("Fire the Nahverteidigungswaffe", figures_of(aims), (works,), tuple(notes))

    def run(self, game: TacticalGame, side: str, plan: Unit) -> Procedure[None]:
        combat, usage, name = combat_of(game), close_defense_number(game, plan), "Nahverteidigungswaffe"
        combat.declared += (Declared((f"{plan.id}/{CLOSE_DEFENSE}",), (), rolled=True),)
        combat.ambush_sprung = True
        roll = yield from game.roll(side, f"The {name} of {plan.label}, on {usage} or less", draws_sniper=True)
        if roll.original > usage:
            game.tell("roll", [plan], f"tries its {name}", dice=roll[:2], outcome="NE", rule="A11.622")
            return
        reveal(game, [plan], "it attacked", "A11.19")
        name = f"The {name} of {plan.label}"
        yield from unaimed_attack(
            game, side, combat.place, _in_the_open(game), _shrapnel, (), name, "A11.622", roll=roll, tem=False
        )

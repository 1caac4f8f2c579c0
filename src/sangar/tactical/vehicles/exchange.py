"""Close Combat where a vehicle is: the sides attack by turns (A11.31), and Infantry may attack the vehicle."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sangar.core.explain import Preview, Refusal
from sangar.core.procedure import Procedure
from sangar.tactical.action import Action
from sangar.tactical.hardware import Mount, supplied
from sangar.tactical.infantry.captivity import risen_against
from sangar.tactical.infantry.combat import Declarations, open_targets
from sangar.tactical.infantry.combat_round import Combat, Declared
from sangar.tactical.infantry.concealment import reveal
from sangar.tactical.infantry.withdrawal import slip_away
from sangar.tactical.units import Unit, Weapon, ids, labels
from sangar.tactical.vehicles.armament import fights_from, machine_gun_firepower, manned_weapons
from sangar.tactical.vehicles.assault import (
    Assault,
    Setting,
    assault_of,
    check_team,
    has_atmm,
    make_assault,
    preview_of,
)
from sangar.tactical.vehicles.street_fighting import street_fights

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

CLOSE_DEFENSE = "sN"


def combat_of(game: TacticalGame) -> Combat:
    if (combat := game.state.step(Combat)) is None:
        raise Refusal("No Close Combat is being fought.", "A11.1")
    return combat


def close_guns(vehicle: Unit) -> list[Weapon]:
    return [gun for gun in manned_weapons(vehicle) if machine_gun_firepower(gun) and gun.type.mount is not Mount.BOW]


def unused_arms(game: TacticalGame, vehicle: Unit) -> list[Weapon | Unit]:
    """A11.62: the MGs other than the bow's, and the CE Passengers of a half-track, that have yet to attack."""
    used = [id for each in combat_of(game).declared for id in each.attackers]
    men = [unit for unit in game.state.carried_by(vehicle) if fights_from(vehicle, unit) and unit.fighting]
    arms: list[Weapon | Unit] = [*close_guns(vehicle), *men]
    return [each for each in arms if each.id not in used]


def close_defense_number(game: TacticalGame, vehicle: Unit) -> int:
    """A11.622: the Usage Number of its Nahverteidigungswaffe, or 0 if it cannot fire that now."""
    combat = combat_of(game)
    if (
        vehicle.ce
        or vehicle.inert
        or any(f"{vehicle.id}/{CLOSE_DEFENSE}" in each.attackers for each in combat.declared)
    ):
        return 0
    attacked = any(id.rpartition("-")[0] == vehicle.side for each in combat.declared for id in each.defenders)
    provoked = attacked or combat.ambusher == vehicle.side
    return supplied(vehicle.chassis.dispensers, game.scenario.date).get(CLOSE_DEFENSE, 0) if provoked else 0


@dataclass(slots=True)
class Exchange(Declarations):
    """One side's turn to make one attack. Ambushers make all of theirs first (A11.34)."""

    tag = "exchange"
    done = "Make no more attacks"
    last: bool = False
    """The other side has passed."""
    made: int | None = None
    """How many attacks there had been when this turn began."""

    def actors(self, game: TacticalGame) -> list[Unit]:
        return [unit for unit in combat_of(game).units(game, self.side) if unit.vehicle or not unit.acted]

    def _able(self, game: TacticalGame) -> list[Unit]:
        """Those that have an attack left, and something to make it on."""
        enemies = combat_of(game).units(game, game.state.enemy(self.side))
        afoot, vehicles = any(unit.on_foot for unit in enemies), any(unit.vehicle for unit in enemies)
        men, able = bool(open_targets(game, self.side)), []
        for unit in self.actors(game):
            if unit.vehicle:
                able += [unit] if afoot and (unused_arms(game, unit) or close_defense_number(game, unit)) else []
            elif not unit.broken and (unit.on_foot or unit.rider or not game.state.units[unit.aboard].afv):
                able += [unit] if men or (vehicles and unit.on_foot) else []
        return able

    def resume(self, game: TacticalGame) -> Procedure[None]:
        yield from Declarations.resume(self, game)
        if game.state.steps[-1] is not self:
            return
        combat = combat_of(game)
        if self.made not in (None, len(combat.declared)) and not (self.last or combat.ambusher):
            self.side = game.state.enemy(self.side)
        self.made = len(combat.declared)
        may_leave = combat.ambusher == self.side and not combat.ambush_sprung
        if not (self._able(game) or (may_leave and any(unit.on_foot for unit in self.actors(game)))):
            game.state.steps.pop()
            self.finish(game)

    def finish(self, game: TacticalGame) -> None:
        if not self.last:
            game.state.steps.append(Exchange(game.state.enemy(self.side), self.place, last=True))

    def prompt(self, game: TacticalGame) -> str:
        if combat_of(game).ambusher == self.side:
            return Declarations.prompt(self, game)
        return f"Close Combat in {game.map.name(self.place)}, by turns: pick a unit or vehicle, and make one attack."

    def warnings(self, game: TacticalGame) -> list[str]:
        return [f"{labels(able)} will not attack in this phase."] if (able := self._able(game)) else []


def teams(units: Sequence[Unit]) -> list[Sequence[Unit]]:
    """A11.5: these units if they can attack a vehicle together, and otherwise each MMC with the best SMC."""
    fit = [unit for unit in units if unit.real and not unit.broken]
    helpers = sorted((unit for unit in fit if unit.single_man), key=lambda unit: unit.leadership - unit.hero)
    if len(fit) < 2 or (len(fit) == 2 and helpers):
        return [fit] if fit else []
    return [[unit, helpers[0]] for unit in fit if unit.multi_man] if helpers else []


@dataclass(frozen=True, slots=True)
class AttackVehicle(Action):
    """A11.5."""

    tag = "attack-vehicle"
    steps = (Exchange,)
    attackers: tuple[str, ...]
    vehicle: str
    atmm: bool = False
    capture: bool = False
    """It is Abandoned, and is to be taken whole (A21.2)."""

    @classmethod
    def candidates(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> Iterator[AttackVehicle]:
        for vehicle in [unit for unit in combat_of(game).units(game, game.state.enemy(side)) if unit.vehicle]:
            for team in teams([unit for unit in units if not unit.acted]):
                yield cls(ids(team), vehicle.id)
                if has_atmm(game, team, vehicle):
                    yield cls(ids(team), vehicle.id, atmm=True)
                if vehicle.abandoned:
                    yield cls(ids(team), vehicle.id, capture=True)

    def check(self, game: TacticalGame, side: str) -> Assault:
        combat, attackers = combat_of(game), game.own(side, self.attackers)
        enemies = combat.units(game, game.state.enemy(side))
        if (vehicle := next((unit for unit in enemies if unit.id == self.vehicle and unit.vehicle), None)) is None:
            raise Refusal("Choose an enemy vehicle in the Location.", "A11.5")
        for unit in attackers:
            if unit.location != combat.place:
                raise Refusal(f"{unit.label} is not in {game.map.name(combat.place)}.", "A11.1")
            if unit.acted or risen_against(game.state, unit):
                raise Refusal(f"{unit.label} has had its attack, or given it up.", "A11.12")
        street = all(street_fights(game, unit, vehicle) for unit in attackers)
        leaving = tuple(each.unit for each in combat.leaving)
        setting = Setting(combat.ambusher, street, leaving, capture=self.capture, atmm=self.atmm)
        check_team(game, attackers, vehicle, setting)
        return assault_of(game, attackers, vehicle, setting)

    def preview(self, game: TacticalGame, plan: Assault) -> Preview:
        hiding = [unit for unit in plan.attackers if unit.concealed]
        unless = ", unless the vehicle is destroyed" if plan.setting.ambusher else ""
        notes = [f"This costs {labels(hiding)} concealment{unless} (A11.19)."] if hiding else []
        return preview_of(plan, "Try to capture" if self.capture else "Attack", notes=notes)

    def run(self, game: TacticalGame, side: str, plan: Assault) -> Procedure[None]:
        combat, attackers = combat_of(game), plan.attackers
        combat.declared += (Declared(self.attackers, (self.vehicle,), self.capture, rolled=True),)
        combat.ambush_sprung = True
        for unit in attackers:
            unit.acted = "attack"
        if combat.ambusher is None:
            reveal(game, attackers, "it attacked", "A11.19")
        roll = yield from make_assault(game, attackers, plan.vehicle, plan.setting)
        if game.state.alive(plan.vehicle):
            reveal(game, attackers, "its ambush left survivors", "A11.4")
        if roll.original == 2:
            yield from slip_away(game, combat.here(game, combat.declared[-1].attackers), "On that 2", "A11.22")

"""The fire phases, and the command to fire (A7, A8, A9)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sangar.core.dice import DR
from sangar.core.explain import Preview, Refusal, total
from sangar.core.hexes import Location
from sangar.core.procedure import Procedure
from sangar.tactical import sight
from sangar.tactical.action import Action
from sangar.tactical.infantry import morale
from sangar.tactical.infantry.aims import outcome, strike
from sangar.tactical.infantry.attack import Attack, build_attack, victims
from sangar.tactical.infantry.concealment import reveal_if_seen
from sangar.tactical.infantry.fire_groups import FireGroup, fire_group
from sangar.tactical.infantry.fire_markers import lift_markers, mark_firers
from sangar.tactical.infantry.fire_offers import natural_firers
from sangar.tactical.infantry.fire_preview import preview_of
from sangar.tactical.infantry.movement import FireWindow, Moving
from sangar.tactical.infantry.residual import leave_residual
from sangar.tactical.infantry.selection import random_selection
from sangar.tactical.state import Phase
from sangar.tactical.step import Step
from sangar.tactical.units import Fired, Unit, rim

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame


@dataclass(slots=True)
class FirePhase(Step):
    def actors(self, game: TacticalGame) -> list[Unit]:
        return [unit for unit in game.state.on_map(self.side) if unit.good_order]


@dataclass(slots=True)
class PrepFire(FirePhase):
    tag = "prep-fire"
    done = "End Prep Fire"

    def prompt(self, game: TacticalGame) -> str:
        return "Pick units to fire, then a target. Whoever fires now cannot move in this turn."


@dataclass(slots=True)
class FinalFire(FirePhase):
    tag = "final-fire"
    done = "End Defensive Fire"

    def prompt(self, game: TacticalGame) -> str:
        return "The enemy has finished moving. Pick units that can still fire, then a target."


@dataclass(slots=True)
class AdvancingFire(FirePhase):
    tag = "advancing-fire"
    done = "End Advancing Fire"

    def prompt(self, game: TacticalGame) -> str:
        return "Units that did not Prep Fire may fire now, at half strength."


def lift_defender_markers(game: TacticalGame) -> None:
    lift_markers(game, game.state.defender)


def lift_attacker_markers(game: TacticalGame) -> None:
    lift_markers(game, game.state.attacker)


@dataclass(frozen=True, slots=True)
class Fire(Action):
    tag = "fire"
    steps = (FirePhase, FireWindow)
    firers: tuple[str, ...]
    """The ids of units, for their own firepower or a leader's direction, and of weapons."""
    target: Location

    @classmethod
    def candidates(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> Iterator[Fire]:
        for target, seeing in _targets(game, side, units):
            yield from (cls(firers, target) for firers in natural_firers(game, seeing, target))

    def check(self, game: TacticalGame, side: str) -> Attack:
        moving = game.state.step(Moving)
        if moving and moving.pace.at != self.target:
            raise Refusal("Defensive First Fire is only at the units that are moving.", "A8.1")
        if not game.state.enemies_at(self.target, side):
            raise Refusal("There is no enemy there to fire at.", "A7.4")
        group = fire_group(game, side, self.firers, self.target)
        attack = build_attack(game, side, group, self.target, traced=game.options.free_los)
        for origin in attack.blocked:
            blind = f"There is no line of sight from {game.map.name(origin)}"
            if moving and moving.pace.corners:
                raise Refusal(f"{blind} to any corner that the enemy has passed in bypass.", "A4.34")
            lining = all(piece.unit.crest is not None for piece in group.pieces if piece.origin == origin)
            aim = self.target if all(aim.exposure.crest is None for aim in attack.aims) else rim(self.target)
            cause = sight.obstruction(game, rim(origin) if lining else origin, aim)
            raise Refusal(f"{blind}: {cause}." if cause else f"{blind}.", "A6.1")
        if not any(aim.column for aim in attack.aims):
            raise Refusal("That comes to less than 1 FP.", "A7.3")
        return attack

    def preview(self, game: TacticalGame, plan: Attack) -> Preview:
        return preview_of(game, plan)

    def run(self, game: TacticalGame, side: str, plan: Attack) -> Procedure[None]:
        reveal_if_seen(game, plan.group.members, "it fired")
        attack = plan if game.options.free_los else _trace(game, plan)
        roll = yield from _roll(game, plan, attack)
        spared = yield from mark_firers(game, plan, roll)
        if attack:
            targets = victims(game, side, self.target, attack.group.far)
            yield from strike(game, attack.aims, targets, roll, attack.cowering)
            if game.state.phase is Phase.MOVEMENT:
                leave_residual(game, side, self.target, attack.residual(roll, spared))
        yield from _protective_fire_checks(game, plan.group, roll)
        for module in game.modules:
            yield from module.fired(game, attack or plan) or ()


def _targets(game: TacticalGame, side: str, units: Sequence[Unit]) -> Iterator[tuple[Location, Sequence[Unit]]]:
    """Each Location that might be fired at, with those of the units that may have a LOS to it."""
    moving = game.state.step(Moving)
    if moving is None and not any(_has_fire_left(unit) for unit in units):
        return
    targets = game.state.enemy_locations(side) if moving is None else [moving.pace.at] if moving.pace.at else []
    if not game.options.free_los:
        yield from ((target, units) for target in targets)
        return
    corners = moving.pace.corners if moving else ()
    placed = [(unit, vantage) for unit in units if (vantage := unit.vantage)]
    lined = [unit.location for unit in game.state.units.values() if unit.crest is not None]
    if not corners:
        fields = [sight.field_of_view(game, origin) for origin in dict.fromkeys(origin for _, origin in placed)]
        targets = sorted({target for field in fields for target in targets if target in field or target in lined})
    for target in targets:
        aims = (target, rim(target)) if target in lined else (target,)
        yield target, [unit for unit, origin in placed if any(sight.sees(game, origin, aim, corners) for aim in aims)]


def _has_fire_left(unit: Unit) -> bool:
    """A quick test for the phases in which only an unmarked or First Fired piece can fire."""
    markers = [weapon.fired for weapon in unit.weapons] + ([] if unit.leader else [unit.fired])
    return None in markers or Fired.FIRST in markers


def _trace(game: TacticalGame, declared: Attack) -> Attack | None:
    """A6.11, A7.52: the lines are traced after the declaration. Whoever turns out to have none has fired in vain."""
    side, target = declared.side, declared.target
    attack = build_attack(game, side, declared.group, target)
    if not attack.blocked:
        return attack
    rest = declared.group.without(attack.blocked)
    if not rest.pieces:
        return None
    text = f"There is no line of sight from {', '.join(map(game.map.name, attack.blocked))}: the others fire alone"
    game.log("note", text, side=side, place=target, origins=attack.blocked, rule="A7.52")
    return build_attack(game, side, rest, target)


def _roll(game: TacticalGame, declared: Attack, attack: Attack | None) -> Procedure[DR]:
    """Roll, and log the shot. `attack` is what was left of the declared one when its lines were traced."""
    group, where = declared.group, game.map.name(declared.target)
    strength = attack.aims[0].strength if attack else "no line of sight"
    roll = yield from game.roll(declared.side, f"Fire at {where}: {strength}", draws_sniper=True)
    result, facts = outcome(attack.aims if attack else (), roll, (attack or declared).cowering)
    game.tell(
        "fire",
        group.members,
        f"fires at {where}{_kind_of_fire(game, group)}: {strength}",
        place=declared.target,
        origins=group.origins,
        dice=roll[:2],
        figures=attack.figures if attack else (),
        outcome=result,
        rule="A7.3" if attack else "A6.11",
        facts=facts,
    )
    return roll


def _kind_of_fire(game: TacticalGame, group: FireGroup) -> str:
    if game.state.phase is not Phase.MOVEMENT:
        return ""
    if any(piece.protective for piece in group.pieces):
        return " (Final Protective Fire)"
    return " (Subsequent First Fire)" if any(piece.again for piece in group.pieces) else " (First Fire)"


def _protective_fire_checks(game: TacticalGame, group: FireGroup, roll: DR) -> Procedure[None]:
    """A8.31: the Original DR, with only leadership added, is a NMC on those who used FPF and on their leader."""
    firers = list({piece.unit.id: piece.unit for piece in group.pieces if piece.protective}.values())
    if not firers:
        return
    places = list(dict.fromkeys(unit.location for unit in firers))
    leaders = [leader for leader in group.directors if leader.location in places]
    company = [unit for place in places for unit in game.state.friends_at(place, firers[0].side)]
    before = morale.standings(company)
    unlucky = (yield from random_selection(game, leaders + firers, "who is hit")) if roll.original == 12 else []
    for unit in leaders + firers:
        terms = morale.leadership(unit, leaders)
        check = roll._replace(drm=int(total(terms)))
        yield from morale.apply_morale_roll(game, unit, "NMC", check, terms, "A8.31", casualty=unit in unlucky)
    yield from morale.leader_loss(game, before, company)

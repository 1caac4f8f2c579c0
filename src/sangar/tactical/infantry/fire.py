"""The fire phases, and the command to fire (A7, A8, A9)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from sangar.core.dice import DR, at_most
from sangar.core.explain import Odds, Preview, Refusal, total
from sangar.core.hexes import Location, arcs_holding
from sangar.core.procedure import Procedure
from sangar.tactical import sight
from sangar.tactical.action import Action
from sangar.tactical.infantry import machine_guns, morale
from sangar.tactical.infantry.aims import outcome, strike
from sangar.tactical.infantry.attack import Attack, build_attack, may_cower, victims
from sangar.tactical.infantry.concealment import reveal_if_seen
from sangar.tactical.infantry.fire_table import fate, result_odds
from sangar.tactical.infantry.firers import FireGroup, fire_group, hemmed_in, natural_firers
from sangar.tactical.infantry.movement import FireWindow, Moving
from sangar.tactical.infantry.residual import leave_residual
from sangar.tactical.infantry.selection import random_selection
from sangar.tactical.state import Phase, Volley
from sangar.tactical.step import Step
from sangar.tactical.units import Fired, Unit

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

_MARKERS = {
    Phase.PREP_FIRE: Fired.PREP,
    Phase.MOVEMENT: Fired.FIRST,
    Phase.DEFENSIVE_FIRE: Fired.FINAL,
    Phase.ADVANCING_FIRE: Fired.ADVANCING,
}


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
    _lift_markers(game, game.state.defender)


def lift_attacker_markers(game: TacticalGame) -> None:
    _lift_markers(game, game.state.attacker)


def _lift_markers(game: TacticalGame, side: str) -> None:
    units = [unit for unit in game.state.units.values() if unit.side == side]
    for unit in units:
        unit.fired, unit.directed = None, ()
    lying = [weapon for _, weapon in game.state.dropped]
    for weapon in (*lying, *(weapon for unit in units for weapon in unit.weapons)):
        weapon.fired, weapon.used, weapon.carried, weapon.arcs = None, False, False, ()


@dataclass(frozen=True, slots=True)
class Fire(Action):
    tag = "fire"
    steps = (FirePhase, FireWindow)
    firers: tuple[str, ...]
    """The ids of units, for their own firepower or a leader's direction, and of weapons."""
    target: Location

    @classmethod
    def candidates(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> Iterator[Fire]:
        moving = game.state.step(Moving)
        corners = moving.pace.corners if moving else ()
        ready = [(unit, unit.location) for unit in units if unit.location]
        if moving:
            targets = [moving.pace.at] if moving.pace.at else []
        elif any(_has_fire_left(unit) for unit in units):
            targets = game.state.enemy_locations(side)
        else:
            return
        if game.options.free_los and not corners:
            fields = [sight.field_of_view(game, origin) for origin in dict.fromkeys(origin for _, origin in ready)]
            targets = [target for target in targets for field in fields if target in field]
        for target in dict.fromkeys(targets):
            blind = not game.options.free_los
            if seeing := [unit for unit, origin in ready if blind or sight.sees(game, origin, target, corners)]:
                yield from (cls(firers, target) for firers in natural_firers(game, seeing, target))

    def check(self, game: TacticalGame, side: str) -> Attack:
        if (moving := game.state.step(Moving)) and moving.pace.at != self.target:
            raise Refusal("Defensive First Fire is only at the units that are moving.", "A8.1")
        if not game.state.enemies_at(self.target, side):
            raise Refusal("There is no enemy there to fire at.", "A7.4")
        group = fire_group(game, side, self.firers, self.target)
        attack = build_attack(game, side, group, self.target, traced=game.options.free_los)
        for origin in attack.blocked:
            cause = game.map.obstruction(origin, self.target) or "the obstacle that it is bypassing"
            raise Refusal(f"There is no line of sight from {game.map.name(origin)}: {cause}.", "A6.1")
        if not any(aim.column for aim in attack.aims):
            raise Refusal("That comes to less than 1 FP.", "A7.3")
        return attack

    def preview(self, game: TacticalGame, plan: Attack) -> Preview:
        several = len(plan.aims) > 1
        odds = []
        for aim in plan.aims:
            results = result_odds(aim.column, aim.modifier, plan.cowering)
            title = f"On the {aim.column} column" + (f", against {aim.label}" if several else "")
            odds.append(Odds(title, tuple((result.name, likelihood) for result, likelihood in results)))
        first = plan.aims[0]
        if len(first.targets) == 1 and (target := first.targets[0]).type.reduces_to and not target.broken:
            fates = fate(first.column, first.modifier, plan.cowering, target.morale)
            odds.append(Odds(f"{target.label} ends up", tuple(zip(fates._fields, fates, strict=True))))
        return Preview(
            f"Fire at {game.map.name(self.target)}: {first.strength}",
            tuple(figure for aim in plan.aims for figure in aim.figures(several)),
            tuple(odds),
            tuple(_notes(game, plan)),
        )

    def run(self, game: TacticalGame, side: str, plan: Attack) -> Procedure[None]:
        group, targets = plan.group, victims(game, side, self.target)
        attack = plan if game.options.free_los else _trace(game, plan)
        reveal_if_seen(game, group.members, "it fired")
        strength = attack.aims[0].strength if attack else "no line of sight"
        deed = f"fires at {game.map.name(self.target)}{_kind_of_fire(game, group)}: {strength}"
        roll = yield from game.roll(side, f"Fire at {game.map.name(self.target)}: {strength}", draws_sniper=True)
        aims = attack.aims if attack else ()
        result, facts = outcome(aims, roll, plan.cowering)
        figures = tuple(figure for aim in aims for figure in aim.figures(len(aims) > 1))
        details: dict[str, Any] = {"place": self.target, "origins": group.origins, "dice": roll[:2], "figures": figures}
        game.tell("fire", group.members, deed, outcome=result, rule="A7.3", facts=facts, **details)
        spared = yield from _mark(game, plan, roll)
        if attack:
            yield from strike(game, aims, targets, roll, attack.cowering)
        if attack and (moving := game.state.step(Moving)):
            leave_residual(game, side, self.target, attack.residual(roll, spared))
            moving.residual_faced = game.state.residual(self.target)
        yield from _protective_fire_checks(game, group, roll)
        for module in game.modules:
            yield from module.fired(game, attack or plan) or ()


def _has_fire_left(unit: Unit) -> bool:
    """A quick test for the phases in which only an unmarked or First Fired piece can fire."""
    markers = [weapon.fired for weapon in unit.weapons] + ([] if unit.leader else [unit.fired])
    return None in markers or Fired.FIRST in markers


def _trace(game: TacticalGame, declared: Attack) -> Attack | None:
    """A6.11, A7.52: the lines are traced after the declaration. Whoever turns out to have none has fired in vain."""
    attack = build_attack(game, declared.side, declared.group, declared.target)
    if not attack.blocked:
        return attack
    pieces = tuple(piece for piece in declared.group.pieces if piece.origin not in attack.blocked)
    return (
        build_attack(game, declared.side, declared.group._replace(pieces=pieces), declared.target) if pieces else None
    )


def _kind_of_fire(game: TacticalGame, group: FireGroup) -> str:
    if any(piece.protective for piece in group.pieces):
        return " (Final Protective Fire)"
    if game.state.phase is not Phase.MOVEMENT:
        return ""
    return " (Subsequent First Fire)" if any(piece.again for piece in group.pieces) else " (First Fire)"


def _notes(game: TacticalGame, attack: Attack) -> Iterator[str]:
    if not game.options.free_los:
        yield "The line of sight is traced only after you fire, and may be blocked or hindered (A6.11)."
    if any(piece.protective for piece in attack.group.pieces):
        yield "Final Protective Fire: the roll is also a morale check on the firers (A8.31)."
    if any(aim.exposure.friendly for aim in attack.aims):
        yield "Your own men in that Melee will be hit too (A11.15)."
    if attack.cowering:
        loss = "two columns" if attack.cowering > 1 else "one column"
        yield f"With no leader directing, the firers cower on doubles and lose {loss} (A7.9)."
    for piece in attack.group.pieces:
        if piece.weapon:
            breakdown, rate = machine_guns.breakdown(game, piece), machine_guns.rate_of_fire(game, piece)
            jams = 1 - at_most(breakdown - 1)
            keeps = f" and fires again on a coloured {rate} or less (A9.2)" if rate else ""
            yield f"The {piece.weapon.type.name} jams on {breakdown} or more ({jams:.0%}){keeps}."
    if game.state.phase is Phase.MOVEMENT and attack.residual():
        yield f"Leaves up to {attack.residual()} Residual FP (A8.2)."
    if any(unit.concealed for unit in attack.group.members):
        yield "Firing in the enemy's sight gives up concealment (A12.14)."


def _mark(game: TacticalGame, attack: Attack, roll: DR) -> Procedure[list[str]]:
    """Place fire markers. Returns the weapons that leave no Residual FP, having kept their ROF or jammed (A8.23)."""
    state, group = game.state, attack.group
    marker = _MARKERS[state.phase]
    last = Fired.FINAL if marker is Fired.FIRST else marker
    finished = [piece.unit for piece in group.pieces if piece.again]
    if attack.cowering and roll.doubles:
        finished += yield from random_selection(game, may_cower(group), "who cowers")
    spared = yield from machine_guns.malfunctions(game, group.pieces, roll)
    for piece in group.pieces:
        if piece.weapon is None:
            piece.unit.fired = marker
            continue
        piece.weapon.used = True
        if hemmed_in(game, piece):
            arcs = arcs_holding(piece.origin.hex, attack.target.hex)
            piece.weapon.arcs = tuple(arc for arc in arcs if arc in (piece.weapon.arcs or arcs))
        if piece.id in spared or piece.unit in finished or roll.coloured > machine_guns.rate_of_fire(game, piece):
            piece.weapon.fired = marker
        else:
            spared.append(piece.id)
            game.tell(
                "rof", [piece.unit], f"keeps the {piece.weapon.type.name}'s rate of fire", secret=True, rule="A9.2"
            )
    for unit in finished:
        unit.fired = last
        for weapon in unit.weapons:
            weapon.fired = last
    firers = tuple(piece.id for piece in group.pieces)
    for unit in group.members:
        if unit.leader and not any(weapon.used for weapon in unit.weapons):
            unit.fired, unit.directed = unit.fired or marker, unit.directed or firers
    state.volleys += tuple(Volley(origin, attack.target, firers) for origin in group.origins)
    if moving := state.step(Moving):
        moving.shots += firers
    return spared


def _protective_fire_checks(game: TacticalGame, group: FireGroup, roll: DR) -> Procedure[None]:
    """A8.31: the Original DR, with only leadership added, is a NMC on those who used FPF and on their leader."""
    firers = list({piece.unit.id: piece.unit for piece in group.pieces if piece.protective}.values())
    if not firers:
        return
    leaders = [leader for leader in group.directors if any(leader.location == unit.location for unit in firers)]
    company = [unit for origin in group.origins for unit in game.state.friends_at(origin, firers[0].side)]
    before = morale.standings(leaders + firers)
    unlucky = (yield from random_selection(game, leaders + firers, "who is hit")) if roll.original == 12 else []
    for unit in leaders + firers:
        terms = morale.leadership(unit, leaders)
        check = roll._replace(drm=int(total(terms)))
        yield from morale.apply_morale_roll(game, unit, "NMC", check, terms, "A8.31", casualty=unit in unlucky)
    yield from morale.leader_loss(game, before, company)

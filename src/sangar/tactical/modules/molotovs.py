"""Molotov cocktails (A22.6-.62)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Literal, Self

from pydantic import Field

from sangar.boards.facts import Terrain
from sangar.core.explain import Figure, Odds, Preview, Refusal, total
from sangar.core.hexes import Location, distance, side_toward
from sangar.core.procedure import Procedure
from sangar.core.yamlfiles import Document, Form, Word
from sangar.tactical.action import Action, Aimed
from sangar.tactical.area_forms import Words
from sangar.tactical.elements.flames import flame_after_molotov
from sangar.tactical.guns.to_kill import molotov_kill
from sangar.tactical.infantry import casualties, morale
from sangar.tactical.infantry.attack import Attack, rebuilt
from sangar.tactical.infantry.concealment import reveal
from sangar.tactical.infantry.fire import FirePhase, declare, targets_of
from sangar.tactical.infantry.fire_markers import MOLOTOV, mark_spent
from sangar.tactical.infantry.fire_offers import natural_firers
from sangar.tactical.infantry.fire_preview import preview_of
from sangar.tactical.infantry.firepower import point_blank
from sangar.tactical.infantry.firers import Piece
from sangar.tactical.infantry.firing import open_fire, resolve, roll_for
from sangar.tactical.infantry.molotov_checks import check_terms, has_molotovs, molotov_chance, molotov_check
from sangar.tactical.infantry.movement import FireWindow
from sangar.tactical.infantry.targets import armor_at, first_firing, named_armor, pace_in
from sangar.tactical.sided_module import SidedModule
from sangar.tactical.units import Unit, ids
from sangar.tactical.vehicles.scorching import Scorching, preview_scorching, scorch

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

FUMBLE = 6
"""The coloured die on which the thrower adds nothing, and is burnt."""
_TREES = (
    (Terrain.WOODS, Terrain.LIGHT_JUNGLE, Terrain.DENSE_JUNGLE),
    (Terrain.ORCHARD, Terrain.PALMS, Terrain.OLIVE_GROVE),
)


@dataclass(frozen=True, slots=True)
class ThrowMolotov(Action):
    tag = "molotov"
    steps = (FirePhase, FireWindow)
    firers: tuple[str, ...]
    target: Location
    thrower: str
    """The unit among the firers that makes the MOL Check."""
    vehicle: str = ""
    """The AFV that it is thrown at, if any (A22.612)."""

    @classmethod
    def candidates(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> Iterator[ThrowMolotov]:
        if not has_molotovs(game, side):
            return
        for target, seeing in targets_of(game, side, units):
            near = [unit for unit in seeing if unit.location and distance(unit.location.hex, target.hex) <= 1]
            for thrower in sorted(near, key=lambda unit: (total(check_terms(unit)), len(unit.weapons)))[:1]:
                options = natural_firers(game, seeing, target, partial(_leaves_hands_free, thrower))
                firers = options[0] if options else ()
                for vehicle in (*ids(armor_at(game, side, target)), ""):
                    yield cls(tuple(dict.fromkeys((*firers, thrower.id))), target, thrower.id, vehicle)

    def aimed(self) -> Aimed:
        return Aimed("Molotov cocktail at an AFV" if self.vehicle else "Molotov cocktail", self.target)

    def check(self, game: TacticalGame, side: str) -> Attack:
        if not has_molotovs(game, side):
            raise Refusal("This side has no Molotov cocktails.", "A22.6")
        if self.thrower not in self.firers:
            raise Refusal("The unit that throws must be one of the firers.", "A22.611")
        (unit,) = game.own(side, [self.thrower])
        if unit.manned or unit.directed or any(weapon.id in self.firers for weapon in unit.weapons):
            again = "has already tried a Molotov cocktail" if MOLOTOV in unit.manned else "is busy with other work"
            raise Refusal(f"{unit.label} {again} in this Player Turn.", "A22.611")
        attack = declare(game, side, self.firers, self.target, thrower=self.thrower)
        piece = _thrown(attack)
        if unit.pinned:
            raise Refusal(f"{unit.label} is pinned.", "A22.61")
        if self.vehicle:
            named_armor(game, side, self.target, self.vehicle)
        elif all(aim.immune for aim in attack.aims):
            raise Refusal("A Molotov cocktail harms an AFV only if that is named as its target.", "A22.612")
        if not molotov_chance(unit, bool(self.vehicle)):
            raise Refusal(f"{unit.label} could not pass the MOL Check.", "A22.611")
        if not point_blank(game, piece, self.target):
            raise Refusal("A Molotov cocktail is thrown only at point blank.", "A22.611")
        if piece.again and first_firing(game, side):
            raise Refusal("There is no MOL Check in Subsequent First Fire or FPF.", "A22.611")
        if _through_trees(game, piece, self.target):
            raise Refusal("A Molotov cocktail cannot be thrown through a woods or orchard hexside.", "A22.611")
        return attack

    def scorching(self, game: TacticalGame, attack: Attack) -> Scorching:
        """Of one that is thrown at an AFV."""
        vehicle = named_armor(game, attack.side, self.target, self.vehicle)
        return Scorching(attack, vehicle, molotov_kill(game, vehicle, _thrown(attack).origin))

    def preview(self, game: TacticalGame, plan: Attack) -> Preview:
        unit = _thrown(plan).unit
        deed, chance = f"Molotov cocktail of {unit.label}", molotov_chance(unit, bool(self.vehicle))
        without = _without_bottle(game, plan)
        if self.vehicle:
            shot = preview_scorching(game, self.scorching(game, plan), deed, without)
        else:
            shot = preview_of(game, plan, deed)
        notes = (
            f"If the MOL Check fails, {f'the shot is {without.aims[0].strength}' if without else 'there is no shot'}.",
            f"A coloured 6 breaks {unit.label} and starts a Flame there; a 1 starts one at the target (A22.6111).",
        )
        return Preview(
            shot.summary,
            (Figure("MOL Check drm", check_terms(unit, bool(self.vehicle)), signed=True), *shot.figures),
            (Odds("MOL Check", (("Has one", chance), ("None", 1 - chance))), *shot.odds),
            (*notes, *shot.notes),
        )

    def run(self, game: TacticalGame, side: str, plan: Attack) -> Procedure[None]:
        piece, attacks = _thrown(plan), open_fire(game, [plan])
        found = yield from molotov_check(game, piece.unit, bool(self.vehicle))
        if not found:
            mark_spent(game, piece)
            if (rest := _without_bottle(game, plan)) is None:
                return
            plan, attacks = rest, [each for attack in attacks if (each := _without_bottle(game, attack))]
        burning = self.scorching(game, plan) if self.vehicle and found and attacks else None
        if burning:
            roll = yield from game.roll(side, f"To Kill {burning.vehicle.label}: Final TK# {burning.kill.number}")
        else:
            roll = yield from roll_for(game, plan, attacks)
        fumbled = found and roll.coloured == FUMBLE
        if fumbled:
            game.tell("note", [piece.unit], "fumbles the Molotov cocktail, and adds nothing", rule="A22.6111")
            attacks = [each for attack in attacks if (each := without_unit(game, attack, piece.unit))]
        if burning and not fumbled:
            deed = f"throws a Molotov cocktail at {burning.vehicle.label}"
            yield from scorch(game, burning, _without_bottle(game, attacks[0]), roll, deed)
        else:
            yield from resolve(game, [plan], attacks, roll, "nothing" if fumbled else "")
        if fumbled and game.state.alive(piece.unit):
            yield from _burn_the_thrower(game, piece)
        if fumbled or (found and attacks):
            flame_after_molotov(game, piece.origin, self.target, roll)


def _leaves_hands_free(thrower: Unit, piece: Piece) -> bool:
    return piece.unit is not thrower or piece.weapon is None


def _thrown(attack: Attack) -> Piece:
    return next(piece for piece in attack.group.pieces if piece.molotov)


def _through_trees(game: TacticalGame, piece: Piece, target: Location) -> bool:
    """Both hexes are woods, or both orchard, and the target is not on a road between them."""
    side = side_toward(piece.origin.hex, target.hex)
    here, there = game.map.hexes[piece.origin.hex], game.map.hexes[target.hex]
    if side is None or not any(here.terrain in trees and there.terrain in trees for trees in _TREES):
        return False
    pace = pace_in(game, piece.unit.side, target)
    on_the_road = here.roads[side] and pace is not None and pace.exposed
    return not on_the_road and here.bypass[side] is None


def _without_bottle(game: TacticalGame, attack: Attack) -> Attack | None:
    """A22.611: a squad still has its own firepower, but any other unit has used up its attack."""
    for piece in attack.group.pieces:
        if piece.bottle_only:
            return without_unit(game, attack, piece.unit)
    pieces = tuple(piece._replace(molotov=False) for piece in attack.group.pieces)
    return rebuilt(game, attack, attack.group._replace(pieces=pieces), attack.traced)


def without_unit(game: TacticalGame, attack: Attack, unit: Unit) -> Attack | None:
    group = attack.group
    pieces = tuple(piece for piece in group.pieces if piece.unit is not unit)
    members = tuple(member for member in group.members if member is not unit)
    return rebuilt(game, attack, group._replace(pieces=pieces, members=members), attack.traced) if pieces else None


def _burn_the_thrower(game: TacticalGame, piece: Piece) -> Procedure[None]:
    company = game.state.friends_at(piece.origin, piece.unit.side)
    before = morale.standings(company)
    reveal(game, [piece.unit], "its Molotov cocktail burst")
    yield from casualties.break_or_reduce(game, piece.unit, "A22.6111")
    yield from morale.leader_loss(game, before, company)


class MolotovsForm(Form):
    side: Words = Field(default=[])
    against: Word[Literal["all", "afv"]] = "all"


@dataclass(frozen=True)
class Molotovs(SidedModule):
    name = "molotovs"
    actions = (ThrowMolotov,)
    only_at_afv: bool = False

    @classmethod
    def read(cls, document: Document) -> Self | None:
        if not isinstance(document.data, dict):
            return cls.configure(document.data)
        form = document.validate(MolotovsForm)
        return cls(tuple(side for side in form.side if side != "both"), form.against == "afv")

    def veto(self, game: TacticalGame, side: str, action: Action) -> None:
        if self.only_at_afv and isinstance(action, ThrowMolotov) and not action.vehicle:
            raise Refusal("In this scenario Molotov cocktails are only for AFV.", "SSR")

    def describe(self) -> str:
        return f"{self.whom} may use Molotov cocktails{', but only against AFV' * self.only_at_afv} (A22.6)."

    def has_molotovs(self, side: str) -> bool:
        return self.holds_for(side)

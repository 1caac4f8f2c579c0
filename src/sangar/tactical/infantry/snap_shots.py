"""Snap Shots, at a unit as it crosses a hexside (A8.15)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sangar.core.explain import Preview, Refusal
from sangar.core.hexes import Location
from sangar.core.procedure import Procedure
from sangar.tactical.action import Action, Aimed
from sangar.tactical.infantry.attack import Attack
from sangar.tactical.infantry.fire import declare
from sangar.tactical.infantry.fire_offers import natural_firers
from sangar.tactical.infantry.fire_preview import preview_of
from sangar.tactical.infantry.firepower import Method
from sangar.tactical.infantry.firers import may_reach
from sangar.tactical.infantry.firing import carry_out
from sangar.tactical.infantry.movement import FireWindow, Moving
from sangar.tactical.infantry.snap_lines import crossed, onlookers
from sangar.tactical.infantry.targets import moving_in, moving_stacks, sealed
from sangar.tactical.infantry.watchers import within_reach
from sangar.tactical.module import Module
from sangar.tactical.units import ANY_ROLE, Fired, Unit

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

_SNAP = Method(snap=True)


@dataclass(frozen=True, slots=True)
class SnapShot(Action):
    tag = "snap-shot"
    steps = (FireWindow,)
    roles = ANY_ROLE
    firers: tuple[str, ...]
    target: Location
    """The Location that is being entered."""

    @classmethod
    def candidates(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> Iterator[SnapShot]:
        traced = game.options.free_los
        for moving in moving_stacks(game, side):
            if (hexside := crossed(moving.pace)) and any(may_reach(game, unit, hexside[1]) for unit in units):
                places = list(dict.fromkeys(at for unit in units if (at := unit.vantage)))
                places = list(onlookers(game, places, hexside)) if traced else places
                seeing = [unit for unit in units if unit.vantage in places]
                options = natural_firers(game, seeing, hexside[1]) if seeing else []
                if game.scenario.mechanized and sealed(game, side, hexside[1], seeing):
                    continue
                yield from (cls(firers, hexside[1]) for firers in options[:1])

    def aimed(self) -> Aimed:
        return Aimed("Snap Shot", self.target)

    def check(self, game: TacticalGame, side: str) -> Attack:
        stacks = moving_in(game, side, self.target)
        if not any(crossed(moving.pace) for moving in stacks):
            raise Refusal("A Snap Shot is at a unit that has just crossed a hexside into a hex.", "A8.15")
        attack = declare(game, side, self.firers, self.target, _SNAP)
        if attack.group.laying:
            raise Refusal("There is no time to turn a weapon for a Snap Shot.", "A8.15")
        for piece in attack.group.pieces:
            if piece.flame:
                raise Refusal("Only Small Arms and machine guns can take a Snap Shot.", "A8.15")
            if piece.origin.hex == self.target.hex:
                raise Refusal("There is no Snap Shot at a unit that enters the firer's hex.", "A8.15")
            if any(_snapped(piece.id) in moving.shots for moving in stacks):
                raise Refusal(f"{piece.subject} has had its Snap Shot at this hexside.", "A8.15")
        return attack

    def preview(self, game: TacticalGame, plan: Attack) -> Preview:
        return preview_of(game, plan, "Snap Shot")

    def run(self, game: TacticalGame, side: str, plan: Attack) -> Procedure[None]:
        for moving in moving_in(game, side, self.target):
            moving.shots += tuple(_snapped(piece.id) for piece in plan.group.pieces)
        yield from carry_out(game, plan)


def _snapped(id: str) -> str:
    return f"snap:{id}"


class SnapShots(Module):
    name = "snap-shots"
    standing = True
    actions = (SnapShot,)

    def watching(self, game: TacticalGame, moving: Moving) -> bool:
        if (hexside := crossed(moving.pace)) is None:
            return False
        enemies = within_reach(game, game.state.enemy(moving.side), hexside[1])
        able = [
            unit for unit in enemies if unit.concealed or not (unit.broken or unit.melee or unit.fired is Fired.FINAL)
        ]
        return any(onlookers(game, dict.fromkeys(at for unit in able if (at := unit.vantage)), hexside))

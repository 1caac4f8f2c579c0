"""Ammunition Shortage (A19.131)."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from pydantic import Field

from sangar.core.procedure import Procedure
from sangar.core.yamlfiles import Document, Form
from sangar.tactical.area_forms import ALL_TURNS, Turns, Words, turn_words
from sangar.tactical.catalog import Kind
from sangar.tactical.infantry import casualties
from sangar.tactical.infantry.attack import Attack
from sangar.tactical.infantry.concealment import reveal
from sangar.tactical.infantry.firers import Piece
from sangar.tactical.infantry.selection import random_selection
from sangar.tactical.sided_module import SidedModule
from sangar.tactical.units import Unit

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame


class ShortageForm(Form):
    side: Words = Field(default=[])
    turns: Turns = ALL_TURNS


@dataclass(frozen=True)
class AmmunitionShortage(SidedModule):
    name = "ammunition-shortage"
    turns: tuple[int, int] = ALL_TURNS

    @classmethod
    def read(cls, document: Document) -> Self | None:
        if not isinstance(document.data, dict):
            return cls.configure(document.data)
        form = document.validate(ShortageForm)
        return cls(tuple(side for side in form.side if side != "both"), form.turns)

    def describe(self) -> str:
        return (
            f"{self.whom} is short of ammunition{turn_words(self.turns)}: its weapons fail one sooner, "
            "it lays no Fire Lanes, and a MMC that fires on a 12 is Replaced (A19.131)."
        )

    def short_of_ammunition(self, game: TacticalGame, side: str) -> bool:
        return self.holds_for(side) and self.turns[0] <= game.state.turn <= self.turns[1]

    def breakdown(self, game: TacticalGame, piece: Piece) -> int:
        """A21.11: a captured weapon comes with its own ammunition."""
        captured = piece.weapon is not None and piece.weapon.side != piece.unit.side
        return int(self.short_of_ammunition(game, piece.unit.side) and not captured)

    def fire_notes(self, game: TacticalGame, attack: Attack) -> Iterator[str]:
        if self._at_risk(game, attack):
            yield "Short of ammunition: on a 12 a firing MMC is Replaced, or breaks if it can fall no lower (A19.131)."

    def fired(self, game: TacticalGame, attack: Attack) -> Procedure[None]:
        if attack.roll is None or attack.roll.original != 12:
            return
        at_risk = [unit for unit in self._at_risk(game, attack) if game.state.alive(unit)]
        for unit in (yield from random_selection(game, at_risk, "who runs short")):
            reveal(game, [unit], "it ran short of ammunition")
            game.tell("note", [unit], "runs short of ammunition", rule="A19.131")
            if unit.type.replaced_by or (unit.type.kind is Kind.SQUAD and unit.has("underlined-morale")):
                casualties.replace(game, unit, "A19.131")
            elif casualties.can_break(unit):
                yield from casualties.break_or_reduce(game, unit, "A19.131")

    def _at_risk(self, game: TacticalGame, attack: Attack) -> list[Unit]:
        pieces = attack.group.pieces if self.short_of_ammunition(game, attack.side) else ()
        return [piece.unit for piece in pieces if piece.unit.multi_man and not (piece.weapon or piece.bottle_only)]

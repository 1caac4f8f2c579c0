"""Random Selection (A.9)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sangar.core.procedure import Procedure, Roll
from sangar.tactical.units import Unit

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame


def highest(
    game: TacticalGame, side: str, names: Sequence[str], purpose: str, count: int = 1, secret: bool = False
) -> Procedure[list[int]]:
    """A die for each name: the indices of the `count` highest, and of all that tie with them."""
    if len(names) <= count:
        return list(range(len(names)))
    faces: tuple[int, ...] = yield Roll(side, f"Random Selection, {purpose}: {', '.join(names)}", len(names))
    cut = sorted(faces, reverse=True)[count - 1]
    chosen = [index for index, face in enumerate(faces) if face >= cut]
    text = f"Random Selection, {purpose}: {', '.join(names)}"
    outcome = ", ".join(names[index] for index in chosen)
    game.log("selection", text, side=side, only=side if secret else None, dice=faces, outcome=outcome, rule="A.9")
    return chosen


def random_selection(game: TacticalGame, units: Sequence[Unit], purpose: str, count: int = 1) -> Procedure[list[Unit]]:
    if len(units) <= count:
        return list(units)
    # Only a Melee mixes the sides, and then at most one of them has anyone concealed.
    owner = next((unit for unit in units if unit.veiled), units[0])
    chosen = yield from highest(game, owner.side, [unit.label for unit in units], purpose, count, owner.veiled)
    return [units[index] for index in chosen]

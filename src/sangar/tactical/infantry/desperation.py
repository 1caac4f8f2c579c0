"""Desperation Morale (A10.62) that comes of where a broken unit is, and its lifting."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sangar.tactical import sight
from sangar.tactical.infantry import threats
from sangar.tactical.infantry.captivity import armed
from sangar.tactical.module import Module

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame


def despair_beside_the_enemy(game: TacticalGame) -> None:
    """A10.62: at any time."""
    for unit in [unit for unit in game.state.units.values() if unit.broken and not unit.dm]:
        near = sight.adjacent_enemies(game, unit.location, unit.side) if unit.location else ()
        if near and any(map(armed, near)):
            unit.dm = True
            game.tell("note", [unit], "comes under DM: an enemy is ADJACENT", rule="A10.62")


def despair_in_the_open(game: TacticalGame) -> None:
    """A10.62: as the Rout Phase begins."""
    for unit in game.state.units.values():
        if unit.broken and not unit.dm and not unit.aboard and threats.exposed(game, unit):
            unit.dm = True
            game.tell("note", [unit], "comes under DM: it is in the open under the enemy's guns", rule="A10.62")


def lift_dm(game: TacticalGame) -> None:
    """A10.62: DM comes off, except beside a Known enemy or where its owner chose to keep it."""
    for unit in game.state.units.values():
        if unit.dm and unit.location:
            near = sight.adjacent_enemies(game, unit.location, unit.side)
            held = any(module.stays_desperate(game, unit) for module in game.hooked[Module.stays_desperate])
            unit.dm = held or unit.keeps_dm or not all(enemy.crewless for enemy in near)
        unit.keeps_dm = False

"""The way from one rowhouse to the next, which is outside and round a corner (B23.71)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sangar.boards.facts import Barrier
from sangar.core.hexes import Location, side_toward
from sangar.tactical import sight
from sangar.tactical.infantry.pace import Pace

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame


def exposed_corner(game: TacticalGame, side: str, pace: Pace, to: Location) -> int | None:
    """The less watched of the two corners that a step might pass. None if it passes none, or nothing can hit there."""
    here = pace.at
    if here is None or pace.corners or (wall := side_toward(here.hex, to.hex)) is None:
        return None
    if game.map.hexes[here.hex].barriers[wall] is not Barrier.ROWHOUSE:
        return None
    enemies = game.state.on_map(game.state.enemy(side))
    posts = dict.fromkeys(there for unit in enemies if (there := unit.vantage) and not unit.broken)
    corners = (wall, (wall + 1) % 6)
    watchers, corner = min((sum(sight.sees(game, at, here, (each,)) for at in posts), each) for each in corners)
    return corner if watchers or game.state.residual(here) or not game.options.free_los else None

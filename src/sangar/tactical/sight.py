"""Who sees what. Every rule asks here, viewer first, so that sight need not be mutual."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from sangar.boards.facts import Line
from sangar.core.hexes import Location, distance
from sangar.tactical.units import Unit

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame


def field_of_view(game: TacticalGame, viewer: Location) -> Mapping[Location, int]:
    """Every Location in LOS, with the Hindrance on the way."""
    return game.map.seen_from(viewer)


def sees(game: TacticalGame, viewer: Location, target: Location, corners: tuple[int, ...] = ()) -> bool:
    if corners and viewer.hex != target.hex:
        return any(not game.map.line_into(viewer, target.hex, corner, game.state.stacks).blocked for corner in corners)
    return target in field_of_view(game, viewer)


def line(game: TacticalGame, viewer: Location, target: Location, corners: tuple[int, ...] = ()) -> Line:
    """To a Location, or to the best of the `corners` that a unit has passed in bypassing it (A4.34)."""
    if corners and viewer.hex != target.hex:
        lines = [game.map.line_into(viewer, target.hex, corner) for corner in corners]
        return min(lines, key=lambda each: (each.blocked, each.hindrance))
    hindrance = field_of_view(game, viewer).get(target)
    return Line(distance(viewer.hex, target.hex), hindrance is None, hindrance or 0)


def adjacent_enemies(game: TacticalGame, location: Location, side: str) -> list[Unit]:
    """The Known enemies of `side` in a Location or ADJACENT to it."""
    stacks = game.state.stacks
    return [
        unit
        for place in (location, *game.ground.adjacent(location))
        if place in stacks
        for unit in stacks[place]
        if unit.side != side and not unit.concealed
    ]

"""Fire at the hexside that a moving unit crosses (A8.15)."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import lru_cache
from math import dist
from typing import TYPE_CHECKING

from sangar.boards.board import centre
from sangar.boards.facts import Line, Terrain
from sangar.core.explain import Term
from sangar.core.hexes import Hex, Location, distance, neighbours, side_toward, sides_facing
from sangar.tactical import sight
from sangar.tactical.infantry.cover import Cover
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.places import WALL_TEM

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

Hexside = tuple[Location, Location]
"""The Locations on its two sides."""


def crossed(pace: Pace) -> Hexside | None:
    """The hexside that the latest MF took a stack over, on the ground and in the open air. B27.54: not by a trench."""
    left, entered = pace.came_from, pace.at
    if not pace.crossed or left is None or entered is None or left.level or entered.level:
        return None
    return None if left.hex == entered.hex or pace.corners or pace.dug_in else (left, entered)


def nearer_side(viewer: Location, hexside: Hexside) -> tuple[Location, tuple[int, int]]:
    """The Location through which a viewer looks at a hexside, and its corners at the two ends."""
    eye, (far, near) = centre(viewer.hex), hexside
    if dist(eye, centre(far.hex)) < dist(eye, centre(near.hex)) - 1:
        near, far = far, near
    if near.hex == viewer.hex:
        near, far = far, near
    side = side_toward(near.hex, far.hex)
    assert side is not None
    return near, (side, (side + 1) % 6)


def onlookers(game: TacticalGame, viewers: Collection[Location], hexside: Hexside) -> Iterator[Location]:
    """Those who see a hexside. Lines to corners are slow, so only those who see a hex that touches it are tried."""
    left, entered = hexside
    near = game.ground.looking_on(viewers, (left, entered, *_ends(left.hex, entered.hex)))
    for viewer in viewers if near else ():
        if viewer in near and viewer.hex != entered.hex and _sees_ends(game, viewer, hexside):
            yield viewer


@lru_cache(maxsize=1 << 12)
def _ends(one: Hex, other: Hex) -> tuple[Location, ...]:
    """The two Locations at the ends of a hexside."""
    return tuple(Location(hex) for hex in neighbours(one) if hex in neighbours(other))


def _sees_ends(game: TacticalGame, viewer: Location, hexside: Hexside) -> bool:
    near, corners = nearer_side(viewer, hexside)
    return all(sight.sees(game, viewer, near, (corner,), alone=True) for corner in corners)


def snap_cover(game: TacticalGame, viewer: Location, hexside: Hexside, traced: bool = True) -> Cover:
    """With the worse of the lines to its two ends."""
    near, corners = nearer_side(viewer, hexside)
    reach = distance(viewer.hex, hexside[1].hex)
    lines = [sight.line(game, viewer, near, (corner,)) for corner in corners] if traced else []
    blocked = any(line.blocked for line in lines)
    hindrance = 0 if blocked else max((line.hindrance for line in lines), default=0)
    return Cover(Line(reach, blocked, hindrance), snap_tem(game, viewer, hexside), 0, False)


def snap_tem(game: TacticalGame, viewer: Location, hexside: Hexside) -> Term | None:
    """Only a wall or rubble on the way to the hexside, or else Height Advantage."""
    near, (crossing, _) = nearer_side(viewer, hexside)
    terms = []
    if all(viewer.hex != place.hex for place in hexside):
        barriers = [
            game.map.hexes[near.hex].barriers[side] for side in sides_facing(near.hex, viewer.hex) if side != crossing
        ]
        terms = [
            Term(WALL_TEM[each], each.replace("-", " "), "A8.15") for each in barriers if each and each in WALL_TEM
        ]
        if (terrain := game.ground.at(near)).terrain in (Terrain.WOODEN_RUBBLE, Terrain.STONE_RUBBLE):
            terms.append(Term(terrain.tem, terrain.name, "A8.15"))
    if not terms and min(map(game.ground.height, hexside)) > game.ground.height(viewer):
        return Term(1, "Height Advantage", "B10.31")
    return max(terms, default=None)

"""The geometry of Bypass (A4.3): along which hexsides of an obstacle a unit can go, from where it stands."""

from functools import cache

from sangar.boards.facts import Terrain
from sangar.boards.map import Map
from sangar.core.hexes import SIDES, Hex, neighbours, side_toward
from sangar.tactical.infantry.pace import Pace

MOST_HEXSIDES = 4
Way = tuple[tuple[int, ...], tuple[int, ...]]
"""A run of hexsides, and the corners along it."""
_Starts = tuple[tuple[int, int], ...]
"""Corners, each with a direction: 1 is clockwise."""


def ways_around(map: Map, pace: Pace, hex: Hex) -> tuple[Way, ...]:
    """Each run of hexsides that is free of the obstacle."""
    free = map.hexes[hex].bypass
    if not any(free):
        return ()
    skirted = len(pace.bypass) if pace.at and pace.at.hex == hex else 0
    return _runs(free, _starts(map, pace, hex), MOST_HEXSIDES - skirted)


@cache
def _runs(free: tuple[Terrain | None, ...], starts: _Starts, most: int) -> tuple[Way, ...]:
    ways = []
    for corner, turn in starts:
        sides: tuple[int, ...] = ()
        corners: tuple[int, ...] = (corner,)
        while len(sides) < most and free[side := (corners[-1] - (turn < 0)) % 6]:
            sides, corners = (*sides, side), (*corners, (corners[-1] + turn) % 6)
            ways.append((sides, corners))
    return tuple(ways)


def _starts(map: Map, pace: Pace, hex: Hex) -> _Starts:
    """Where a bypass of `hex` may begin or go on."""
    if pace.at is None:
        entrances = [side for side in SIDES if neighbours(hex)[side] not in map.hexes]
    elif pace.corners:
        return _starts_from_bypass(pace.at.hex, pace.corners, hex)
    elif pace.at.level or (side := side_toward(hex, pace.at.hex)) is None:
        return ()
    else:
        entrances = [side]
    return tuple([start for side in entrances for start in (((side + 1) % 6, 1), (side, -1))])


def _starts_from_bypass(here: Hex, corners: tuple[int, ...], hex: Hex) -> _Starts:
    """Onward round the same obstacle, or either way round another that has the same corner under its own number."""
    corner, around = corners[-1], neighbours(here)
    if hex == here:
        return ((corner, 1 if (corner - corners[-2]) % 6 == 1 else -1),)
    if hex not in (around[corner], around[corner - 1]):
        return ()
    shared = (corner + (4 if hex == around[corner] else 2)) % 6
    return (shared, 1), (shared, -1)

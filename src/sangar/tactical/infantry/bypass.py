"""The geometry of Bypass (A4.3): along which hexsides of an obstacle a unit can go, from where it stands."""

from collections.abc import Iterator

from sangar.boards.map import Map
from sangar.core.hexes import SIDES, Hex, hexes_at_corner, neighbours, side_toward
from sangar.tactical.infantry.pace import Pace

MOST_HEXSIDES = 4


def ways_around(map: Map, pace: Pace, hex: Hex) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    """Each run of hexsides that is free of the obstacle, with the corners along it."""
    free = map.hexes[hex].bypass
    if not any(free):
        return
    most = MOST_HEXSIDES - (len(pace.bypass) if pace.at and pace.at.hex == hex else 0)
    for corner, turn in _starts(map, pace, hex):
        sides: tuple[int, ...] = ()
        corners: tuple[int, ...] = (corner,)
        while len(sides) < most and free[side := (corners[-1] - (turn < 0)) % 6]:
            sides, corners = (*sides, side), (*corners, (corners[-1] + turn) % 6)
            yield sides, corners


def _starts(map: Map, pace: Pace, hex: Hex) -> list[tuple[int, int]]:
    """The corners at which a bypass of `hex` may begin or go on, each with its direction: 1 is clockwise."""
    if pace.at is None:
        entrances = [side for side in SIDES if neighbours(hex)[side] not in map.hexes]
    elif pace.corners and pace.at.hex == hex:
        return [(pace.corners[-1], 1 if (pace.corners[-1] - pace.corners[-2]) % 6 == 1 else -1)]
    elif pace.at.level or (side := side_toward(hex, pace.at.hex)) is None:
        return []
    elif pace.corners:
        here = hexes_at_corner(pace.at.hex, pace.corners[-1])
        return [(corner, turn) for corner in SIDES if hexes_at_corner(hex, corner) == here for turn in (1, -1)]
    else:
        entrances = [side]
    return [start for side in entrances for start in (((side + 1) % 6, 1), (side, -1))]

"""Geometry of a grid of flat-topped hexes.

Columns count from 0, left to right. A hex in an odd column sits half a hex lower than the one with the same row
number in an even column. Sides count clockwise from 0 at the top; side k runs from corner k to corner k + 1.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from math import dist, sqrt
from typing import NamedTuple

SIDES = range(6)
BENEATH, PILLBOX, SEWER, ROOF = -1, -2, -3, 9
"""The levels of Locations that are no storey. They are names and not heights: a map knows how high each lies."""
LEVEL_NAMES = {PILLBOX: "pillbox", SEWER: "sewer", ROOF: "roof"}
_STEPS = (
    ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 0), (-1, -1)),
    ((0, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)),
)
_AXIAL_STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


class Hex(NamedTuple):
    column: int
    row: int


class Location(NamedTuple):
    """A place where units stand: a hex, and the storey above its ground or one of the named levels."""

    hex: Hex
    level: int = 0


@lru_cache(maxsize=1 << 14)
def neighbours(hex: Hex) -> tuple[Hex, ...]:
    """The six hexes around, by side, whether or not a map holds them."""
    return tuple(Hex(hex.column + across, hex.row + down) for across, down in _STEPS[hex.column & 1])


def opposite(side: int) -> int:
    return (side + 3) % 6


def side_toward(hex: Hex, other: Hex) -> int | None:
    """The side of `hex` that it shares with `other`, if they touch."""
    around = neighbours(hex)
    return around.index(other) if other in around else None


def distance(a: Hex, b: Hex) -> int:
    """Range in hexes.

    >>> distance(Hex(2, 3), Hex(10, 6))
    8
    """
    first, second = a[0], b[0]
    across, down = second - first, b[1] - (second >> 1) - a[1] + (first >> 1)
    if across < 0:
        across, down = -across, -down
    return across + down if down >= 0 else across if across > -down else -down


def total_distance(others: Sequence[Hex]) -> Callable[[Hex], int]:
    """The sum of the ranges from a hex to all these. Each of the grid's three axes is summed apart, and only once.

    >>> total_distance([Hex(10, 6), Hex(2, 1)])(Hex(2, 3))
    10
    """
    points = [_axes(other) for other in others]

    @cache
    def along(axis: int, value: int) -> int:
        return sum(abs(point[axis] - value) for point in points)

    return lambda hex: sum(map(along, range(3), _axes(hex))) >> 1


def _axes(hex: Hex) -> tuple[int, int, int]:
    down = hex.row - (hex.column >> 1)
    return hex.column, down, hex.column + down


def sides_facing(hex: Hex, other: Hex) -> tuple[int, ...]:
    """The side by which a line from centre to centre leaves `hex`: two, clockwise, if it leaves by their corner."""
    return _sides_facing(other[0] - hex[0], other[1] - (other[0] >> 1) - hex[1] + (hex[0] >> 1))


@lru_cache(maxsize=1 << 14)
def _sides_facing(across: int, down: int) -> tuple[int, ...]:
    if across == down == 0:
        return ()
    leaning = [across * q + down * s + (across + down) * (q + s) for q, s in _AXIAL_STEPS]
    sides = tuple(side for side in SIDES if leaning[side] == max(leaning))
    return (5, 0) if sides == (0, 5) else sides


@lru_cache(maxsize=1 << 13)
def hexes_between(a: Hex, b: Hex) -> tuple[tuple[Hex, ...], ...]:
    """One hex at each range along the line from `a` to `b`. A line that follows hexsides has a way on either side.

    >>> hexes_between(Hex(1, 1), Hex(1, 3))
    ((Hex(column=1, row=2),),)
    """
    column, row = a.column & ~1, a.row
    ways = _hexes_between(Hex(a.column & 1, 0), Hex(b.column - column, b.row - row))
    return tuple([tuple([Hex(column + across, row + down) for across, down in way]) for way in ways])


@lru_cache(maxsize=1 << 13)
def _hexes_between(a: Hex, b: Hex) -> tuple[tuple[Hex, ...], ...]:
    ways = []
    for nudge in (1e-6, -1e-6):
        here, way = a, []
        (x, y), (end_x, end_y), reach = _point(a), _point(b), distance(a, b)
        for step in range(1, reach):
            along = step / reach
            aim = (x + (end_x - x) * along + (end_y - y) * nudge, y + (end_y - y) * along - (end_x - x) * nudge)
            here = min((dist(_point(hex), aim), hex) for hex in neighbours(here))[1]
            way.append(here)
        ways.append(tuple(way))
    return tuple(dict.fromkeys(ways))


def _point(hex: Hex) -> tuple[float, float]:
    """Its centre, with neighbours one apart."""
    return hex.column * sqrt(3) / 2, hex.row + hex.column % 2 / 2


def arcs_holding(hex: Hex, other: Hex) -> tuple[int, ...]:
    """The corners of `hex` whose covered arc, the sixty degrees about that corner, holds `other`."""
    return _arcs_holding(other[0] - hex[0], other[1] - (other[0] >> 1) - hex[1] + (hex[0] >> 1))


@lru_cache(maxsize=1 << 14)
def _arcs_holding(across: int, down: int) -> tuple[int, ...]:
    turns = [q * down - s * across for q, s in _AXIAL_STEPS]
    return tuple(corner for corner in SIDES if turns[corner - 1] >= 0 >= turns[corner])


@lru_cache(maxsize=1 << 10)
def within(centre: Hex, reach: int) -> tuple[Hex, ...]:
    """Every hex no farther than `reach`, column by column."""
    column, row = centre
    return tuple([Hex(column + across, row + down) for across, down in _offsets(column & 1, reach)])


@lru_cache(maxsize=64)
def _offsets(parity: int, reach: int) -> tuple[tuple[int, int], ...]:
    centre, span = Hex(parity, 0), range(-reach, reach + 1)
    return tuple((x, y) for x in span for y in span if distance(centre, Hex(parity + x, y)) <= reach)


def hexes_at_corner(hex: Hex, corner: int) -> frozenset[Hex]:
    """The three hexes that meet at a corner, which name it whichever of them it is seen from."""
    around = neighbours(hex)
    return frozenset((hex, around[corner - 1], around[corner]))

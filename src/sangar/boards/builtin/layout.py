"""The exact outline of everything on a board. The arrays and the picture are both filled from these shapes."""

from collections.abc import Collection
from dataclasses import dataclass
from random import Random

import numpy as np

from sangar.boards.builtin.description import Cover, Description, Patch
from sangar.boards.builtin.footprints import Footprint, footprint
from sangar.boards.builtin.grid import Hexside, borders, corner, middle, on_board
from sangar.boards.builtin.shapes import Points, Shape, band, loop, rounded, spaced, spline
from sangar.boards.facts import Barrier
from sangar.core.hexes import Hex, neighbours

ROAD_HALF_WIDTH = 8.0
WALL_HALF_WIDTH = 2.7


@dataclass(frozen=True, slots=True)
class Crown:
    """A tree or a bush, seen from above."""

    middle: complex
    radius: float
    outline: Points


@dataclass(frozen=True, slots=True)
class Area:
    cover: Cover
    hexes: tuple[Hex, ...]
    shape: Shape
    fringe: tuple[Crown, ...] = ()
    """The trees that make the edge of a wood."""


@dataclass(frozen=True, slots=True)
class Stretch:
    """A wall or hedge along one hexside."""

    barrier: Barrier
    start: complex
    end: complex
    shape: Shape
    bushes: tuple[Crown, ...] = ()


@dataclass(frozen=True, slots=True)
class Layout:
    seed: int
    hills: list[Shape]
    areas: list[Area]
    road_lines: list[Points]
    roads: Shape
    paving: Shape
    """The hexes in which the roads are paved."""
    stretches: list[Stretch]
    footprints: list[Footprint]


def lay_out(description: Description) -> Layout:
    def chance(key: object) -> Random:
        """Each feature draws on its own numbers, so editing one leaves the others as they were."""
        return Random(f"{description.seed} {key}")

    lines = [_road_line(road, chance(road[0])) for road in description.roads]
    return Layout(
        seed=description.seed,
        hills=[_hill(hexes, chance(level)) for level, hexes in enumerate(description.hills)],
        areas=[_area(patch, chance(patch.hexes[0])) for patch in description.patches],
        road_lines=lines,
        roads=[part for line in lines for part in band(line, ROAD_HALF_WIDTH)],
        paving=_whole_hexes(description.paved),
        stretches=[_stretch(side, barrier, chance(side)) for side, barrier in description.barriers],
        footprints=[footprint(building) for building in description.buildings],
    )


def crown(middle: complex, radius: float, chance: Random) -> Crown:
    """A scalloped disc that stays within `radius`."""
    turn = 2 * np.pi * np.arange(36) / 36
    lobes = np.abs(np.sin(turn * (2.5 + int(chance.random() * 3) / 2) + chance.uniform(0, 7)))
    lean = np.sin(2 * turn + chance.uniform(0, 7))
    return Crown(middle, radius, middle + radius * (0.83 + 0.13 * lobes + 0.04 * lean) * np.exp(1j * turn))


def _whole_hexes(hexes: Collection[Hex]) -> Shape:
    return [loop(border) for border in borders(hexes)]


def _drawn_in(
    hexes: Collection[Hex], chance: Random, points: tuple[float, float], bays: tuple[float, float]
) -> list[Points]:
    """The area's borders, each corner moved inwards by an amount in the range for points or for bays."""
    loops = []
    for corners in _whole_hexes(hexes):
        before, after = corners - np.roll(corners, 1), np.roll(corners, -1) - corners
        inward = 1j * (before + after) / np.abs(before + after)
        depths = [chance.uniform(*(points if turn > 0 else bays)) for turn in (after / before).imag]
        loops.append(corners + inward * depths)
    return loops


def _hill(hexes: Collection[Hex], chance: Random) -> Shape:
    return [rounded(corners, 4) for corners in _drawn_in(hexes, chance, (-2, 6), (-5, 0))]


def _area(patch: Patch, chance: Random) -> Area:
    hexes = patch.hexes
    match patch.cover:
        case "woods":
            return _woods(hexes, chance)
        case "grain":
            shape = [rounded(corners, 3, 0.14) for corners in _drawn_in(hexes, chance, (7, 11), (1.5, 2.5))]
        case "gardens":
            shape = [rounded(corners, 2, 0.1) for corners in _drawn_in(hexes, chance, (10, 11), (9, 10))]
        case "brush":
            borders = (spaced(rounded(corners, 1), 9) for corners in _drawn_in(hexes, chance, (3, 9), (3, 6)))
            shape = [rounded(_shaken(border, 2.6, chance), 2) for border in borders]
        case "orchard" | "graveyard":
            shape = _whole_hexes(hexes)
    return Area(patch.cover, hexes, shape)


def _shaken(points: Points, reach: float, chance: Random) -> Points:
    return points + loop(complex(chance.uniform(-reach, reach), chance.uniform(-reach, reach)) for _ in points)


def _woods(hexes: tuple[Hex, ...], chance: Random) -> Area:
    """A core with trees all along its edge, which stop short of the outer hexsides to leave room for bypass."""
    core = [rounded(corners, 2, 0.2) for corners in _drawn_in(hexes, chance, (13, 21), (11.5, 13))]
    outer = [
        (corner(hex, side), corner(hex, side + 1))
        for hex in hexes
        for side, other in enumerate(neighbours(hex))
        if other not in hexes
    ]
    starts, ends = loop(start for start, _ in outer), loop(end for _, end in outer)
    fringe = []
    for border in core:
        for point in _shaken(spaced(border, 10.5), 2.2, chance):
            nearest = starts + (ends - starts) * ((point - starts) / (ends - starts)).real.clip(0, 1)
            room = float(np.abs(point - nearest).min()) - 3.5
            fringe.append(crown(complex(point), min(room, chance.uniform(7, 12)), chance))
    return Area("woods", hexes, core + [tree.outline for tree in fringe], tuple(fringe))


def _road_line(hexes: tuple[Hex, ...], chance: Random) -> Points:
    """Bends are eased and straights wander, but a hex's centre stays on the road. It meets an edge square on."""
    centres = loop(map(middle, hexes))
    points = centres.copy()
    pull = (centres[:-2] + centres[2:]) / 2 - centres[1:-1]
    points[1:-1] += pull * (4.5 / np.maximum(np.abs(pull), 4.5))
    straight = np.flatnonzero(np.abs(pull[1:-1]) < 1) + 2
    points[straight] = _shaken(points[straight], 2.6, chance)
    stops = list(points)
    for end, inner, place in ((-1, -2, len(stops) - 1), (0, 1, 1)):
        if not on_board(hexes[end]):
            edge = (centres[end] + centres[inner]) / 2
            stops[place:place] = [edge]
    return spline(loop(stops))


def _stretch(side: Hexside, barrier: Barrier, chance: Random) -> Stretch:
    index = neighbours(side[0]).index(side[1])
    start, end = corner(side[0], index), corner(side[0], index + 1)
    shape = band(loop((start, end)), WALL_HALF_WIDTH)
    if barrier is Barrier.WALL:
        return Stretch(barrier, start, end, shape)
    places = _shaken(np.linspace(start, end, 9, dtype=np.complex128), 0.5, chance)
    bushes = tuple(crown(complex(place), chance.uniform(3.5, 4.7), chance) for place in places)
    return Stretch(barrier, start, end, shape + [bush.outline for bush in bushes], bushes)

"""The exact outline of everything on a board. The arrays and the picture are both filled from these shapes."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import groupby
from random import Random

import numpy as np

from sangar.boards.builtin.description import Channel, Course, Cover, Description, Ground, Patch
from sangar.boards.builtin.footprints import ROW_WIDTH, Footprint, footprint
from sangar.boards.builtin.grid import Hexside, borders, corner, middle, on_board
from sangar.boards.builtin.shapes import (
    Points,
    Shape,
    band,
    disc,
    encloses,
    loop,
    rectangle,
    rightwards,
    rounded,
    spaced,
    spline,
)
from sangar.boards.facts import Barrier
from sangar.core.hexes import Hex, neighbours

ROAD_HALF_WIDTH = 8.0
TRACK_HALF_WIDTH = 4.5
WALL_HALF_WIDTH = 2.7
CLIFF_HALF_WIDTH = 3.6
PARAPET_HALF_WIDTH = 1.7
CHANNEL_HALF_WIDTHS: dict[Channel, float] = {"streams": 11.5, "gullies": 11.5, "wadis": 15}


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
    clearing: Shape | None = None
    """The roads through it."""


@dataclass(frozen=True, slots=True)
class Bed:
    """Of a stream, gully or wadi."""

    channel: Channel
    line: Points
    shape: Shape


@dataclass(frozen=True, slots=True)
class Bridge:
    parapets: tuple[Points, Points]
    """Their middle lines."""

    @property
    def shape(self) -> Shape:
        return [part for line in self.parapets for part in band(line, PARAPET_HALF_WIDTH)]


@dataclass(frozen=True, slots=True)
class Stretch:
    """A wall, hedge, cliff or the like along one hexside."""

    barrier: Barrier
    start: complex
    end: complex
    shape: Shape
    bushes: tuple[Crown, ...] = ()

    @property
    def flanks(self) -> tuple[complex, complex]:
        """A point well inside the hex on its left, and one on its right."""
        halfway, aside = (self.start + self.end) / 2, 0.45j * (self.end - self.start)
        return halfway - aside, halfway + aside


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
    ground: Ground
    track_lines: list[Points]
    tracks: Shape
    beds: list[Bed]
    bridges: list[Bridge]
    fords: Shape
    """The hexes in which the water can be forded."""
    shallows: Shape
    """The centres of those hexes, which keep a code of water."""
    summits: Shape

    def party_walls(self, row: Footprint) -> Shape:
        bars = (stretch for stretch in self.stretches if stretch.barrier is Barrier.ROWHOUSE)
        return [bar.shape[0] for bar in bars if encloses(row.shape, (bar.start + bar.end) / 2)]


def lay_out(description: Description) -> Layout:
    def chance(key: object) -> Random:
        """Each feature draws on its own numbers, so editing one leaves the others as they were."""
        return Random(f"{description.seed} {key}")

    lines = [_road_line(road, chance(road[0])) for road in description.roads]
    tracks = [_road_line(track, chance(track[0])) for track in description.tracks]
    cliffs = [_ends(side) for side, barrier in description.barriers if barrier is Barrier.CLIFF]
    pinned = [point for ends in cliffs for point in ends]
    return Layout(
        seed=description.seed,
        hills=[_hill(hexes, pinned, chance(level)) for level, hexes in enumerate(description.hills)],
        areas=[_area(patch, description, lines, chance(patch.hexes[0])) for patch in description.patches],
        road_lines=lines,
        roads=[part for line in lines for part in band(line, ROAD_HALF_WIDTH)],
        paving=_whole_hexes(description.paved),
        stretches=[_stretch(side, barrier, chance(side)) for side, barrier in description.barriers],
        footprints=[footprint(building) for building in description.buildings],
        ground=description.ground,
        track_lines=tracks,
        tracks=[part for line in tracks for part in band(line, TRACK_HALF_WIDTH)],
        beds=[_bed(course, chance(course.hexes[0])) for course in description.courses],
        bridges=[_bridge(hex, lines, hex in description.covered("water")) for hex in description.bridges()],
        fords=_whole_hexes(description.fords),
        shallows=[disc(middle(hex), 8) for hex in description.fords],
        summits=[rounded(corners, 3) for corners in _drawn_in(description.summits, chance("summits"), (5, 10), (2, 4))],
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


def _hill(hexes: Collection[Hex], pinned: list[complex], chance: Random) -> Shape:
    """A crest line wanders, except at the `pinned` corners of cliffs. A corner given three times stays sharp."""
    shape = []
    for exact, moved in zip(_whole_hexes(hexes), _drawn_in(hexes, chance, (-2, 6), (-5, 0)), strict=True):
        held = np.array([any(abs(point - pin) < 1 for pin in pinned) for point in exact])
        shape.append(rounded(np.repeat(np.where(held, exact, moved), np.where(held, 3, 1)), 4))
    return shape


def _area(patch: Patch, description: Description, roads: list[Points], chance: Random) -> Area:
    hexes = patch.hexes
    crossed = any(hex in road for road in description.roads for hex in hexes)
    lanes = _lanes(roads, hexes, 50) if crossed else []
    clearing = [part for lane in lanes for part in band(lane, ROAD_HALF_WIDTH)] or None
    match patch.cover:
        case "woods" | "light_jungle":
            # Light jungle grows right up to the dense jungle that it touches.
            dense = description.covered("dense_jungle") if patch.cover == "light_jungle" else []
            beside = [hex for hex in dense if any(other in hexes for other in neighbours(hex))]
            wood = replace(_woods((*hexes, *beside), chance), cover=patch.cover, hexes=hexes)
            return replace(_parted(wood, lanes, chance), clearing=clearing) if lanes else wood
        case "water":
            shape = [rounded(corners, 4) for corners in _drawn_in(hexes, chance, (2, 6), (-3, 1))]
        case "hillocks" | "deirs" | "sand" | "dunes":
            shape = [rounded(corners, 3) for corners in _drawn_in(hexes, chance, (1, 4), (1.5, 3))]
        case "shellholes":
            shape = [part for hex in hexes for part in _craters(hex, chance)]
        case "grain":
            shape = [rounded(corners, 3, 0.14) for corners in _drawn_in(hexes, chance, (7, 11), (1.5, 2.5))]
        case "gardens":
            shape = [rounded(corners, 2, 0.1) for corners in _drawn_in(hexes, chance, (10, 11), (9, 10))]
        case "brush" | "marsh" | "kunai" | "scrub" | "hammada":
            borders = (spaced(rounded(corners, 1), 9) for corners in _drawn_in(hexes, chance, (3, 9), (3, 6)))
            shape = [rounded(_shaken(border, 2.6, chance), 2) for border in borders]
        case "orchard" | "graveyard" | "crags" | "dense_jungle" | "bamboo" | "palms":
            shape = _whole_hexes(hexes)
    return Area(patch.cover, hexes, shape, clearing=clearing)


def _craters(hex: Hex, chance: Random) -> Shape:
    turn = chance.uniform(0, 7)
    around = (np.exp(1j * (turn + 1.4 * index + chance.uniform(0, 0.5))) for index in range(4))
    outer = [disc(middle(hex) + way * chance.uniform(17, 23), chance.uniform(3.5, 7)) for way in around]
    return [*outer, disc(middle(hex) + chance.uniform(-2, 2), chance.uniform(7.5, 9))]


def _lanes(lines: list[Points], hexes: Collection[Hex], reach: float) -> list[Points]:
    """The parts of the lines that come within `reach` of a hex's centre."""
    centres = loop(map(middle, hexes))
    lanes = []
    for line in lines:
        near = np.abs(line[:, None] - centres).min(axis=1) < reach
        runs = (list(run) for inside, run in groupby(range(len(line)), near.item) if inside)
        lanes += [line[run] for run in runs if len(run) > 1]
    return lanes


def _parted(wood: Area, lanes: list[Points], chance: Random) -> Area:
    """The wood with a ride cut along each lane, and trees along both its sides."""
    core, road = wood.shape[: -len(wood.fringe)], np.concatenate(lanes)
    edge = np.concatenate([spaced(border, 3) for border in core])
    trees = [tree for tree in wood.fringe if np.abs(road - tree.middle).min() > ROAD_HALF_WIDTH + tree.radius - 1]
    for lane in lanes:
        for side in (-1, 1):
            for point in (lane + rightwards(lane) * side * (ROAD_HALF_WIDTH + 8))[::2]:
                radius = min(chance.uniform(6.5, 9), float(np.abs(edge - point).min()) + 6)
                if encloses(core, point) and np.abs(road - point).min() > ROAD_HALF_WIDTH + 6:
                    trees.append(crown(complex(point), radius, chance))
    rides = [band(lane, ROAD_HALF_WIDTH + 5)[0][::-1] for lane in lanes]
    return replace(wood, shape=core + rides + [tree.outline for tree in trees], fringe=tuple(trees))


def _bed(course: Course, chance: Random) -> Bed:
    """It winds from centre to centre, swelling and narrowing."""
    centres = loop(map(middle, course.hexes))
    stops = np.repeat(centres, 2)[:-1]
    steps = np.diff(centres)
    stops[1::2] += steps / 2 + loop(1j * step / abs(step) * chance.uniform(-6.5, 6.5) for step in steps)
    if len(centres) > 2:
        pull = (centres[:-2] + centres[2:]) / 2 - centres[1:-1]
        stops[2:-1:2] += pull * (5 / np.maximum(np.abs(pull), 5))
    line = spline(stops, 8)
    widths = CHANNEL_HALF_WIDTHS[course.channel] * np.array([chance.uniform(0.78, 1.25) for _ in stops])
    swell = np.interp(np.arange(len(line)), np.arange(len(stops)) * 8, widths)
    discs = [disc(point, width * chance.uniform(0.88, 1.1)) for point, width in zip(line, swell, strict=True)]
    return Bed(course.channel, line, discs)


def _bridge(hex: Hex, roads: list[Points], long: bool) -> Bridge:
    deck = max(_lanes(roads, [hex], 35 if long else 23), key=len)
    aside = rightwards(deck) * (ROAD_HALF_WIDTH + PARAPET_HALF_WIDTH - 0.5)
    return Bridge((deck - aside, deck + aside))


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


def _ends(side: Hexside) -> tuple[complex, complex]:
    index = neighbours(side[0]).index(side[1])
    return corner(side[0], index), corner(side[0], index + 1)


def _stretch(side: Hexside, barrier: Barrier, chance: Random) -> Stretch:
    start, end = _ends(side)
    if barrier is Barrier.ROWHOUSE:
        return Stretch(
            barrier, start, end, [rectangle((start + end) / 2, ROW_WIDTH, 4.4, (end - start) / abs(end - start))]
        )
    shape = band(loop((start, end)), CLIFF_HALF_WIDTH if barrier is Barrier.CLIFF else WALL_HALF_WIDTH)
    if barrier is not Barrier.HEDGE:
        return Stretch(barrier, start, end, shape)
    places = _shaken(np.linspace(start, end, 9, dtype=np.complex128), 0.5, chance)
    bushes = tuple(crown(complex(place), chance.uniform(3.5, 4.7), chance) for place in places)
    return Stretch(barrier, start, end, shape + [bush.outline for bush in bushes], bushes)

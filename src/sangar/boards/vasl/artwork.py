"""Terrain and levels read from a picture, for a board without `LOSData` and for overlays."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sangar.boards.board import centre
from sangar.boards.codes import TYPES, Code
from sangar.boards.lattice import CENTRE_ZONE, SAMPLES
from sangar.boards.overlays.overlay import frame_of
from sangar.boards.vasl.palette import UNSAID, Colours, colour
from sangar.core.hexes import Hex, neighbours

Flags = NDArray[np.bool_]
Values = NDArray[np.int16]

LEAST_SPECKLES = 50
_COUNTING_RADIUS = 26
_TERRAIN_REACH, _LEVEL_REACH = 5, 50
_LEAST_SHARED_ROOF = 6
_WADI_REACH, _WADI_PATCH = 10, 2
_LEAST_WADI_SHARE, _LEAST_WADI_NEARBY = 0.14, 0.2
_BARE_DESERT = (Code.OPEN, Code.SCRUB, Code.HAMMADA)
_STAIRWELLS = (colour(251, 254, 255), colour(250, 254, 255))
_HOUSES = (Code.STONE_HOUSE, Code.WOODEN_HOUSE)
_ROOFS = (*_HOUSES, Code.ROWHOUSE_WALL_1_LEVEL)
_INHERENT = [code for code, kind in TYPES.items() if kind.inherent]
_DEPRESSIONS = [code for code, kind in TYPES.items() if kind.category == "depression"]


class Reading(NamedTuple):
    terrain: NDArray[np.uint8]
    elevation: NDArray[np.int8]
    stairways: frozenset[Hex]


class Sheet:
    """A picture's colours with the hex lattice over them."""

    def __init__(self, colours: Colours) -> None:
        self.colours = colours
        self.opaque: Flags = colours >= 0
        self.frame = frame_of(colours.shape)
        self.owners = self.frame.owners[: len(colours)]

    @cached_property
    def hexes(self) -> tuple[Hex, ...]:
        """Those whose middles are opaque, as far as they lie within the picture."""
        height, width = self.colours.shape
        inside = (hex for hex in self.frame.hexes if centre(hex)[0] <= width + 4 and centre(hex)[1] <= height + 4)
        return tuple(hex for hex in inside if self._is_opaque(hex))

    def _is_opaque(self, hex: Hex) -> bool:
        middle = self.near(self.opaque, centre(hex), 12)
        return bool(middle.size and middle.mean() > 0.5)

    def near(self, values: Flags, point: tuple[float, float], radius: int) -> Flags:
        x, y = int(point[0]), int(point[1])
        left, top = max(x - radius, 0), max(y - radius, 0)
        part = values[top : y + radius + 1, left : x + radius + 1]
        ys, xs = np.ogrid[top - y : top - y + part.shape[0], left - x : left - x + part.shape[1]]
        return np.asarray(part[xs**2 + ys**2 <= radius**2])

    def count(self, flags: Flags, hex: Hex) -> int:
        """How many of the pixels are well inside the hex."""
        return int(np.count_nonzero(self.near(flags, centre(hex), _COUNTING_RADIUS)))

    def inside(self, hex: Hex) -> tuple[tuple[slice, slice], Flags]:
        """A window on the hex, and which of its pixels are the hex's."""
        window = self.frame.window(hex)
        return window, self.owners[window] == self.frame.index(hex)

    def at_centre(self, values: Values, hex: Hex) -> int:
        x, y = self.frame.centre_pixel(hex)
        return int(values[min(y, len(values) - 1), x])


def read_artwork(
    sheet: Sheet, codes: Values, levels: Values, buildings: Mapping[Hex, int] | None, steeples: bool = False
) -> Reading:
    """From what each pixel's colour says. `buildings` gives codes by hex; without it, their shapes give their heights.

    `steeples` says that the white marks on the roofs are not the stairwells of taller buildings.
    """
    terrain = _spread(codes, ~np.isin(codes, _INHERENT), sheet.opaque, _TERRAIN_REACH)
    elevation = _spread(levels, sheet.opaque, sheet.opaque, _LEVEL_REACH)
    _centre_wadis(sheet, terrain)
    _settle_wadis(sheet, terrain, elevation)
    _lower_cliffs(sheet, terrain, elevation)
    marks = np.isin(sheet.colours, _STAIRWELLS)
    stairways = frozenset(hex for hex in sheet.hexes if sheet.count(marks, hex))
    if buildings is None:
        _raise_buildings(sheet, terrain, stairways, steeples)
    for hex, code in (buildings or {}).items():
        window, inside = sheet.inside(hex)
        terrain[window][inside & np.isin(terrain[window], _HOUSES)] = code
    _cut_depressions(sheet, terrain, elevation)
    _fill_inherent_hexes(sheet, terrain)
    return Reading(terrain.astype(np.uint8), elevation.astype(np.int8), stairways)


def _spread(values: Values, givers: Flags, wanted: Flags, reach: int) -> Values:
    """Give each wanted pixel that has no value that of the nearest giver within reach, or else 0."""
    given = np.pad(np.where(givers, values, UNSAID), 1, constant_values=UNSAID)
    flat, width = given.ravel(), given.shape[1]
    waiting = np.flatnonzero(np.pad(wanted & (values == UNSAID), 1))
    for step in range(reach):
        found = np.full(len(waiting), UNSAID, np.int16)
        # Corners on every other step only, so that the front stays nearly round.
        for offset in (-1, 1, -width, width, *((-width - 1, 1 - width, width - 1, width + 1) if step % 2 else ())):
            found = np.where(found == UNSAID, flat[waiting + offset], found)
        flat[waiting] = found
        waiting = waiting[found == UNSAID]
    spread = np.where(values == UNSAID, given[1:-1, 1:-1], values)
    return np.where(spread == UNSAID, 0, spread).astype(np.int16)


def _centre_wadis(sheet: Sheet, terrain: Values) -> None:
    """Sight looks for a wadi at a hex's centre and in the middles of its sides, which a thin one can just miss."""
    wadi = terrain == Code.WADI
    for hex in sheet.hexes if wadi.any() else ():
        window, inside = sheet.inside(hex)
        is_wadi = wadi[window][inside].sum() > _LEAST_WADI_SHARE * inside.sum()
        for across, down in ((0.0, 0.0), *SAMPLES):
            x, y = int(centre(hex)[0] + across), int(centre(hex)[1] + down)
            around = sheet.near(wadi, (x, y), _WADI_REACH) if min(x, y) >= _WADI_PATCH else wadi[:0]
            if around.size and (around.mean() >= _LEAST_WADI_NEARBY or (is_wadi and across == down == 0)):
                patch = terrain[y - _WADI_PATCH : y + _WADI_PATCH + 1, x - _WADI_PATCH : x + _WADI_PATCH + 1]
                patch[np.isin(patch, _BARE_DESERT)] = Code.WADI


def _settle_wadis(sheet: Sheet, terrain: Values, elevation: Values) -> None:
    """A wadi's colours give no level, so it would step raggedly where it crosses a crest line."""
    wadi = terrain == Code.WADI
    for index in np.unique(sheet.owners[wadi]).tolist():
        window, inside = sheet.inside(sheet.frame.hex(index))
        bed = inside & wadi[window]
        levels, counts = np.unique(elevation[window][bed], return_counts=True)
        elevation[window][bed] = levels[counts.argmax()]


def _lower_cliffs(sheet: Sheet, terrain: Values, elevation: Values) -> None:
    levels = {hex: sheet.at_centre(elevation, hex) for hex in sheet.hexes}
    cliff = terrain == Code.CLIFF
    zones = sheet.frame.zones[: len(cliff)]
    for index in np.unique(sheet.owners[cliff]).tolist():
        window, inside = sheet.inside(hex := sheet.frame.hex(index))
        own = levels.get(hex, 0)
        by_zone = [min(own, levels.get(other, 0)) for other in neighbours(hex)]
        by_zone.insert(CENTRE_ZONE, own)
        face = inside & cliff[window]
        elevation[window][face] = np.array(by_zone)[zones[window][face]]


def _raise_buildings(sheet: Sheet, terrain: Values, stairways: frozenset[Hex], steeples: bool) -> None:
    """B23.2: covering several hexes gives a building an upper level, and so does a stairwell."""
    for hexes in _buildings(sheet, np.isin(terrain, _ROOFS)):
        marked = not stairways.isdisjoint(hexes)
        storeys = min((len(hexes) > 1) + marked, 1 if steeples else 2)
        for hex in hexes:
            window, inside = sheet.inside(hex)
            terrain[window][inside & np.isin(terrain[window], _HOUSES)] += storeys


def _buildings(sheet: Sheet, roof: Flags) -> Iterator[list[Hex]]:
    owners = np.where(roof, sheet.owners, -1)
    pairs = [(owners[1:], owners[:-1]), (owners[:, 1:], owners[:, :-1])]
    meetings = np.concatenate([np.stack([a, b], axis=-1)[(a != b) & (a >= 0) & (b >= 0)] for a, b in pairs])
    sides, lengths = np.unique(np.sort(meetings), axis=0, return_counts=True)
    built = [sheet.frame.index(hex) for hex in sheet.hexes if sheet.count(roof, hex) >= LEAST_SPECKLES]
    groups = {index: [index] for index in built}
    for a, b in sides[lengths >= _LEAST_SHARED_ROOF].tolist():
        if a in groups and b in groups and groups[a] is not groups[b]:
            merged = groups[a] + groups[b]
            groups |= dict.fromkeys(merged, merged)
    return ([sheet.frame.hex(each) for each in group] for index, group in groups.items() if index == group[0])


def _cut_depressions(sheet: Sheet, terrain: Values, elevation: Values) -> None:
    """Sunken and elevated roads share the colours of their banks, and differ in the level of the road."""
    banks = terrain == Code.SUNKEN_ROAD
    high = [sheet.frame.index(hex) for hex in sheet.hexes if sheet.at_centre(elevation, hex) == 1]
    elevation[np.isin(terrain, _DEPRESSIONS)] -= 1
    elevation[banks] = -1
    raised = banks & np.isin(sheet.owners, high)
    terrain[raised], elevation[raised] = Code.ELEVATED_ROAD, 1


def _fill_inherent_hexes(sheet: Sheet, terrain: Values) -> None:
    """B.6: such terrain is the whole hex, however few trees or rocks are drawn."""
    for code in np.unique(terrain[np.isin(terrain, _INHERENT)]).tolist():
        drawn = terrain == code
        for hex in sheet.hexes:
            if sheet.count(drawn, hex) >= LEAST_SPECKLES:
                window, inside = sheet.inside(hex)
                terrain[window][inside & (terrain[window] == Code.OPEN)] = code

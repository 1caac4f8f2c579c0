"""A layout as the pixel arrays that lines of sight are traced against."""

import numpy as np
from numpy.typing import NDArray

from sangar.boards.board import HEIGHT, WIDTH
from sangar.boards.builtin.description import Channel, Cover, Material
from sangar.boards.builtin.layout import Layout
from sangar.boards.builtin.shapes import Shape, bounds, fill
from sangar.boards.codes import Code
from sangar.boards.facts import Barrier

COVER_CODES: dict[Cover, Code] = {
    "woods": Code.WOODS,
    "orchard": Code.ORCHARD,
    "grain": Code.GRAIN,
    "brush": Code.BRUSH,
    "graveyard": Code.GRAVEYARD,
    "gardens": Code.OPEN,
    "marsh": Code.MARSH,
    "crags": Code.CRAG,
    "shellholes": Code.SHELLHOLES,
    "water": Code.WATER,
    "light_jungle": Code.LIGHT_JUNGLE,
    "dense_jungle": Code.DENSE_JUNGLE,
    "kunai": Code.KUNAI,
    "bamboo": Code.BAMBOO,
    "palms": Code.PALMS,
    "scrub": Code.SCRUB,
    "hammada": Code.HAMMADA,
    "deirs": Code.DEIR,
    "hillocks": Code.HILLOCK,
    "sand": Code.SAND,
    "dunes": Code.LOW_DUNE,
}
CHANNEL_CODES: dict[Channel, Code] = {"streams": Code.STREAM, "gullies": Code.GULLY, "wadis": Code.WADI}
BUILDING_CODES: dict[Material, tuple[Code, ...]] = {
    "stone": (Code.STONE_HOUSE, Code.STONE_BUILDING_1_LEVEL, Code.STONE_BUILDING_2_LEVELS),
    "wood": (Code.WOODEN_HOUSE, Code.WOODEN_BUILDING_1_LEVEL, Code.WOODEN_BUILDING_2_LEVELS),
    "thatch": (Code.HUT,),
}
BARRIER_CODES = {
    Barrier.WALL: Code.WALL,
    Barrier.HEDGE: Code.HEDGE,
    Barrier.CLIFF: Code.CLIFF,
    Barrier.DUNE_CREST: Code.DUNE_CREST,
}
_SUNKEN = (*CHANNEL_CODES.values(), Code.WATER, Code.SHALLOW_RIVER, Code.FORD)


def terrain_array(layout: Layout) -> NDArray[np.uint8]:
    terrain = np.zeros((HEIGHT, WIDTH), np.uint8)
    for bed in layout.beds:
        _stamp(terrain, bed.shape, CHANNEL_CODES[bed.channel])
    for area in layout.areas:
        _stamp(terrain, area.shape, COVER_CODES[area.cover])
    _change(terrain, layout.shallows, Code.WATER, Code.SHALLOW_RIVER)
    _change(terrain, layout.fords, Code.WATER, Code.FORD)
    _change(terrain, layout.summits, Code.HILLOCK, Code.HILLOCK_SUMMIT)
    _change(terrain, layout.tracks, Code.OPEN, Code.TRACK)
    for bridge in layout.bridges:
        _stamp(terrain, bridge.shape, Code.STONE_BRIDGE)
    if layout.roads:
        _stamp(terrain, layout.roads, Code.DIRT_ROAD)
    _change(terrain, layout.paving, Code.DIRT_ROAD, Code.PAVED_ROAD)
    for stretch in sorted(layout.stretches, key=lambda stretch: stretch.barrier is Barrier.HEDGE):
        if stretch.barrier in BARRIER_CODES:
            _stamp(terrain, stretch.shape, BARRIER_CODES[stretch.barrier])
    for plan in layout.footprints:
        code = BUILDING_CODES[plan.building.material][plan.building.upper_levels]
        _stamp(terrain, plan.shape, code)
        if plan.building.plan == "row":
            _change(terrain, layout.party_walls(plan), code, Code.ROWHOUSE_WALL + plan.building.upper_levels)
    return terrain


def elevation_array(layout: Layout, terrain: NDArray[np.uint8]) -> NDArray[np.int8]:
    elevation = np.zeros((HEIGHT, WIDTH), np.int8)
    for level, shape in enumerate(layout.hills, start=1):
        _stamp(elevation, shape, level)
    for stretch in layout.stretches:
        if stretch.barrier is Barrier.CLIFF:
            foot = min(int(elevation[int(point.imag), int(point.real)]) for point in stretch.flanks)
            _stamp(elevation, stretch.shape, foot)
    elevation[np.isin(terrain, _SUNKEN)] -= 1
    return elevation


def _change(terrain: NDArray[np.uint8], within: Shape, old: int, new: int) -> None:
    if within:
        box = bounds(within)
        part = terrain[box.slices]
        part[fill(within, box) & (part == old)] = new


def _stamp(array: NDArray[np.uint8] | NDArray[np.int8], shape: Shape, value: int) -> None:
    box = bounds(shape)
    array[box.slices][fill(shape, box)] = value

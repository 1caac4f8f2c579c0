"""A layout as the pixel arrays that lines of sight are traced against."""

import numpy as np
from numpy.typing import NDArray

from sangar.boards.board import HEIGHT, WIDTH
from sangar.boards.builtin.description import Cover, Material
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
}
BUILDING_CODES: dict[Material, tuple[Code, ...]] = {
    "stone": (Code.STONE_HOUSE, Code.STONE_BUILDING_1_LEVEL, Code.STONE_BUILDING_2_LEVELS),
    "wood": (Code.WOODEN_HOUSE, Code.WOODEN_BUILDING_1_LEVEL, Code.WOODEN_BUILDING_2_LEVELS),
}
BARRIER_CODES = {Barrier.WALL: Code.WALL, Barrier.HEDGE: Code.HEDGE}


def terrain_array(layout: Layout) -> NDArray[np.uint8]:
    terrain = np.zeros((HEIGHT, WIDTH), np.uint8)
    for area in layout.areas:
        _stamp(terrain, area.shape, COVER_CODES[area.cover])
    if layout.roads:
        _stamp(terrain, layout.roads, Code.DIRT_ROAD)
    if layout.paving:
        box = bounds(layout.paving)
        part = terrain[box.slices]
        part[fill(layout.paving, box) & (part == Code.DIRT_ROAD)] = Code.PAVED_ROAD
    for stretch in sorted(layout.stretches, key=lambda stretch: stretch.barrier is Barrier.HEDGE):
        _stamp(terrain, stretch.shape, BARRIER_CODES[stretch.barrier])
    for plan in layout.footprints:
        _stamp(terrain, plan.shape, BUILDING_CODES[plan.building.material][plan.building.upper_levels])
    return terrain


def elevation_array(layout: Layout) -> NDArray[np.int8]:
    elevation = np.zeros((HEIGHT, WIDTH), np.int8)
    for level, shape in enumerate(layout.hills, start=1):
        _stamp(elevation, shape, level)
    return elevation


def _stamp(array: NDArray[np.uint8] | NDArray[np.int8], shape: Shape, value: int) -> None:
    box = bounds(shape)
    array[box.slices][fill(shape, box)] = value

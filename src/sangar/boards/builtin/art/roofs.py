"""Buildings: grey slate for stone, brown boards for wood, dormers for upper levels, a white square for a stairwell."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from sangar.boards.builtin.art.canvas import (
    FINE,
    SCALE,
    SHADOWWARD,
    Canvas,
    Colour,
    Sketch,
    as_image,
    blurred,
    coverage,
    mix,
    places,
    shares,
    tinted,
    toned,
)
from sangar.boards.builtin.footprints import Footprint, Wing
from sangar.boards.builtin.grid import middle
from sangar.boards.builtin.shapes import Box, Shape, bounds, rectangle

ROOFING = {
    "stone": ((140, 144, 149), (156, 155, 151)),
    "wood": ((128, 92, 62), (146, 112, 76)),
    "thatch": ((176, 146, 84), (194, 166, 100)),
}
WHITEWASH = {"stone": (222, 216, 204), "wood": (158, 122, 86), "thatch": (186, 156, 92)}
TILES = {"stone": (3.0, 2.3), "wood": (2.1, 5.2), "thatch": (0.8, 3.4)}
"""The size of one slate or board: along the eaves, and up the slope."""
OUTLINE = (40, 35, 32)


@dataclass(slots=True)
class _Surface:
    """For each pixel, the highest slope of the roof over it."""

    height: NDArray[np.floating]
    facet: NDArray[np.integer]
    sun: NDArray[np.floating]
    along: NDArray[np.floating]
    """Distance along the eaves."""
    up: NDArray[np.floating]
    """Distance from the eaves."""


def paint_building(canvas: Canvas, footprint: Footprint) -> None:
    building, shape = footprint.building, footprint.shape
    _paint_yard(canvas, footprint)
    canvas.shadow(shape, 3.5 + 2.5 * building.upper_levels, 0.42, softness=0.8)

    box = bounds(shape, 2)
    if building.plan == "flat":
        _paint_terraces(canvas, footprint)
        return
    colour = mix(*ROOFING[building.material], canvas.chance.random())
    surface = _surface([*footprint.wings, *_dormers(footprint)], box)
    roof = _tiled(canvas, surface, colour, TILES[building.material]).reduce(FINE // SCALE)
    canvas.paste(roof, box, coverage(shape, box))

    details = Sketch(box)
    if building.plan != "church" and building.material != "thatch":
        _draw_chimneys(canvas, details, footprint)
    _draw_stairwells(details, footprint)
    canvas.lay(details)


def paint_party_walls(canvas: Canvas, bars: Shape) -> None:
    """The black bars between rowhouses."""
    for bar in bars:
        box = bounds([bar])
        canvas.paste(OUTLINE, box, coverage([bar], box))


def _draw_stairwells(sketch: Sketch, footprint: Footprint) -> None:
    heading = footprint.wings[0].heading
    for hex in footprint.building.stairways:
        sketch.polygon(rectangle(middle(hex), 10.4, 10.4, heading), OUTLINE)
        sketch.polygon(rectangle(middle(hex), 8.8, 8.8, heading), (246, 243, 232))


def _paint_terraces(canvas: Canvas, footprint: Footprint) -> None:
    """Flat roofs, sunk behind their parapets, with a dome for an upper level."""
    colour = WHITEWASH[footprint.building.material]
    sketch = Sketch(bounds(footprint.shape, 2), OUTLINE)
    for wing in sorted(footprint.wings, key=lambda wing: wing.eaves):
        for inset, shift, light in ((0, 0, 0.3), (1.4, 0, 1.08), (5.4, 0, 0.56), (7, 1.1, 0.84)):
            roof = rectangle(wing.middle + SHADOWWARD * shift, wing.length - inset, wing.width - inset, wing.heading)
            sketch.polygon(roof, toned(colour, light))
        hatch = wing.middle + wing.heading * complex(wing.length / 2 - 7.5, wing.width / 2 - 7)
        sketch.polygon(rectangle(hatch, 4, 3.2, wing.heading), (112, 86, 62))
    for hex in footprint.building.hexes if footprint.building.upper_levels else ():
        for radius, shift, light in ((8, 1.6, 0.5), (7.5, 0, 0.76), (6.2, -0.9, 0.95), (3.8, -2, 1.1)):
            sketch.dab(middle(hex) + SHADOWWARD * shift, radius, toned(colour, light))
    _draw_stairwells(sketch, footprint)
    canvas.lay(sketch, footprint.shape)
    canvas.wash(footprint.shape, colour, 0.16, mottle=34)


def _paint_yard(canvas: Canvas, footprint: Footprint) -> None:
    """Trodden earth around the walls."""
    box = bounds(footprint.shape, 24)
    near = shares(blurred(coverage(footprint.shape, box), 8))
    worn = near * (4 + 1.2 * canvas.noise(box, 8) + 0.7 * canvas.noise(box, 1.2)) - 0.15
    canvas.paste(tinted((194, 184, 140), (canvas.noise(box, 0.8), (5, 5, 5))), box, as_image(worn * 255), 0.7)


def _dormers(footprint: Footprint) -> list[Wing]:
    if not footprint.building.upper_levels or footprint.building.plan == "church":
        return []
    dormers = []
    for wing in footprint.wings:
        if wing is not footprint.wings[0] and wing.length < 90:
            continue
        for along in (-0.17, 0, 0.17) if wing.length > 60 else (0,):
            centre = wing.middle + wing.heading * along * wing.length
            dormers.append(Wing(centre, wing.width - 4, 9, wing.heading * 1j, eaves=wing.eaves + wing.width / 4))
    return dormers


def _surface(wings: list[Wing], box: Box) -> _Surface:
    points = places(box, FINE)
    size = points.shape
    surface = _Surface(np.full(size, -99.0), np.zeros(size, np.int32), np.zeros(size), np.zeros(size), np.zeros(size))
    for index, wing in enumerate(wings):
        local = (points - wing.middle) / wing.heading
        from_side, from_end = wing.width / 2 - np.abs(local.imag), wing.length / 2 - np.abs(local.real)
        hip = (from_end < from_side) & (wing.roof != "gabled")
        up = np.where(hip, from_end, from_side)
        height = wing.eaves + up * (2 if wing.roof == "spire" else 1)
        top = (from_side > -0.3) & (from_end > -0.3) & (height > surface.height + 0.01)
        slope = np.where(hip, np.where(local.real > 0, 0, 2), np.where(local.imag > 0, 1, 3))
        sun = np.array([-(wing.heading * 1j**quarter / SHADOWWARD).real for quarter in range(4)])
        surface.height[top] = height[top]
        surface.facet[top] = 1 + 4 * index + slope[top]
        surface.sun[top] = sun[slope[top]]
        surface.along[top] = np.where(hip, local.imag, local.real)[top]
        surface.up[top] = up[top]
    return surface


def _tiled(canvas: Canvas, surface: _Surface, colour: Colour, tile: tuple[float, float]) -> Image.Image:
    course, lap = np.divmod(surface.up / tile[1], 1)
    column, joint = np.divmod(surface.along / tile[0] + course / 2, 1)
    shades = canvas.generator.normal(0, 0.045, (64, 64))
    light = 1 + 0.27 * surface.sun + 0.012 * (np.minimum(surface.up, 14) - 7)
    light *= 1 + shades[course.astype(int) % 64, (column.astype(int) + 7 * surface.facet) % 64]
    light *= 1 - 0.17 * (lap > 1 - 0.5 / tile[1]) - 0.13 * (joint < 0.42 / tile[0])

    height = surface.height
    shaded = np.zeros(height.shape, bool)
    for distance in (1, 2, 3, 4.5, 6):
        step = SHADOWWARD * distance * FINE
        shaded |= np.roll(height, (round(step.imag), round(step.real)), (0, 1)) > height + 1.25 * distance
    light *= 1 - 0.26 * shaded

    creases = np.zeros(height.shape, bool)
    drops = np.zeros(height.shape, bool)
    for axis in (0, 1):
        for reach in (-2, 2):
            creases |= np.roll(surface.facet, reach, axis) != surface.facet
            drops |= np.roll(height, 3 * reach, axis) < height - 2
    curvature = sum(2 * height - np.roll(height, 3, axis) - np.roll(height, -3, axis) for axis in (0, 1))
    light = np.where(creases, np.where(curvature > 0, 1.36, 0.58), light)

    warmth = np.clip(light - 1, -0.5, 0.5)
    roof = tinted((0, 0, 0), (light, colour), (warmth, (10, 6, -6)))
    roof.paste(OUTLINE, mask=as_image(drops * 225).filter(ImageFilter.BoxBlur(1)))
    return roof


def _draw_chimneys(canvas: Canvas, sketch: Sketch, footprint: Footprint) -> None:
    wing = footprint.wings[0]
    ends = (-1, 1) if len(footprint.building.hexes) > 1 else (canvas.chance.choice((-1, 1)),)
    stack = (186, 182, 174) if footprint.building.material == "stone" else (160, 142, 126)
    for end in ends:
        inset = wing.width / 2 if wing.roof == "hipped" and len(ends) == 1 else 6.5
        spot = wing.middle + wing.heading * end * (wing.length / 2 - inset)
        sketch.stroke(spot, spot + SHADOWWARD * 5, 4.4, OUTLINE, 0.4)
        sketch.polygon(rectangle(spot, 4.4, 5.4, wing.heading), OUTLINE)
        sketch.polygon(rectangle(spot, 3.5, 4.5, wing.heading), stack)
        sketch.polygon(rectangle(spot, 1.5, 2.5, wing.heading), toned(stack, 0.25))

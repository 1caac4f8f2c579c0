"""Rutted dirt roads and cobbled streets."""

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from sangar.boards.builtin.art.canvas import (
    SCALE,
    Canvas,
    Sketch,
    as_image,
    blurred,
    coverage,
    mix,
    shares,
    tinted,
    toned,
)
from sangar.boards.builtin.layout import ROAD_HALF_WIDTH, Layout
from sangar.boards.builtin.shapes import Box, Points, bounds, fill, rectangle, rightwards

DIRT = (211, 194, 152)
COBBLES = ((184, 180, 170), (204, 197, 180))


def paint_roads(canvas: Canvas, layout: Layout) -> None:
    if not layout.roads:
        return
    box = bounds(layout.roads, 8)
    mask = coverage(layout.roads, box)
    grit, patches = canvas.noise(box, 0.8), canvas.noise(box, 11)
    canvas.paste((150, 120, 80) if canvas.ground == "desert" else (112, 116, 66), box, blurred(mask, 2.2), 0.6)

    ruts = shares(_traces(layout.road_lines, box, (-3.5, 3.5), 1.6)) * (1 + 0.3 * patches)
    weeds = shares(_traces(layout.road_lines, box, (0,), 1.5)) * (0.3 * grit - 0.5 * patches + 0.4).clip(0, 1)
    depth = shares(blurred(mask, 1.1))
    layers = (grit + 0.7 * patches, (3.6, 3.6, 3.8)), (ruts, (-27, -29, -28)), (weeds, (-30, -14, -26))
    verge = as_image((depth - 0.5 + 0.09 * grit) * 900 + 128)
    canvas.paste(tinted(DIRT, *layers), box, ImageChops.multiply(verge, as_image(depth * 2000)))
    if layout.paving:
        _paint_cobbles(canvas, layout)


def paint_tracks(canvas: Canvas, layout: Layout) -> None:
    """Wheel marks, and no more."""
    if not layout.tracks:
        return
    box = bounds(layout.tracks, 8)
    wear = (0.8 + 0.14 * canvas.noise(box, 9) + 0.12 * canvas.noise(box, 1)) * 255
    dust = (238, 222, 182) if canvas.ground == "desert" else DIRT
    canvas.paste(dust, box, as_image(shares(blurred(coverage(layout.tracks, box), 1.6)) * wear), 0.8)
    canvas.paste((140, 108, 70), box, as_image(shares(_traces(layout.track_lines, box, (-2.6, 2.6), 1.5)) * wear), 0.8)


def _traces(lines: list[Points], box: Box, offsets: tuple[float, ...], width: float) -> Image.Image:
    """Soft lines that run along the roads, at these distances from the middle."""
    mask = Image.new("L", box.size(SCALE))
    draw = ImageDraw.Draw(mask)
    for line in lines:
        for offset in offsets:
            points = (line + rightwards(line) * offset - box.origin) * SCALE
            draw.line(points.view(np.float64).tolist(), 255, round(width * SCALE), joint="curve")
    return blurred(mask, 0.6)


def _paint_cobbles(canvas: Canvas, layout: Layout) -> None:
    chance = canvas.chance
    box = bounds(layout.paving, 6)
    paved = fill(layout.paving, box)
    sketch = Sketch(box, (146, 141, 128))
    for line in reversed(layout.road_lines):
        along = np.concatenate([[0], np.cumsum(np.abs(np.diff(line)))])
        stops = np.arange(0, along[-1], 2.5)
        courses = np.interp(stops, along, line.real) + 1j * np.interp(stops, along, line.imag)
        for index, (point, aside) in enumerate(zip(courses, rightwards(courses), strict=True)):
            x, y = int(point.real) - box.left, int(point.imag) - box.top
            if x < 0 or y < 0 or not paved[max(0, y - 6) : y + 6, max(0, x - 6) : x + 6].any():
                continue
            sketch.polygon(rectangle(point, 2 * ROAD_HALF_WIDTH, 2.6, aside), (146, 141, 128))
            for offset in np.arange(-ROAD_HALF_WIDTH + 1.6 * (index % 2), ROAD_HALF_WIDTH + 1, 3.2):
                colour = toned(mix(*COBBLES, chance.random()), chance.uniform(0.94, 1.06))
                sketch.polygon(rectangle(point + aside * offset, 2.65, 1.95, aside), colour)
    road, hexes = coverage(layout.roads, box), blurred(coverage(layout.paving, box), 1.5)
    canvas.paste(sketch.finished().convert("RGB"), box, ImageChops.multiply(road, hexes))
    edge = shares(blurred(road, 0.6))
    canvas.paste((98, 96, 84), box, as_image(4 * edge * (1 - edge) * shares(hexes) * 255), 0.6)

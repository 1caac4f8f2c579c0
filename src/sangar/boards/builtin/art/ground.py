"""Grass and hills."""

import numpy as np
from PIL import Image, ImageDraw

from sangar.boards.board import HEIGHT, WIDTH
from sangar.boards.builtin.art.canvas import (
    SCALE,
    SHADOWWARD,
    Canvas,
    Colour,
    Field,
    Sketch,
    as_image,
    blurred,
    coverage,
    shares,
    sunlight,
    tinted,
    toned,
)
from sangar.boards.builtin.shapes import Box, Shape, bounds, spaced

GRASS = (165, 176, 117)
HILLS = ((183, 169, 117), (164, 139, 95), (139, 111, 78))
TROPICAL = (158, 176, 108)
DESERT_HILLS = ((203, 168, 116), (182, 141, 96), (156, 115, 82))
CREST = (88, 66, 38)


def edge_fade() -> Field:
    """0 at the board's edges, rising to 1."""
    across, down = (np.arange(size * SCALE, dtype=np.float32) / SCALE for size in (WIDTH, HEIGHT))
    return np.outer(np.minimum(down, down[::-1]).clip(0, 30) / 30, np.minimum(across, across[::-1]).clip(0, 30) / 30)


def paint_grass(canvas: Canvas) -> None:
    """Its broad patches fade out towards the edges, so that no seam shows between boards."""
    box = Box(0, 0, WIDTH, HEIGHT)
    fade = edge_fade()
    dryness = (canvas.noise(box, 120) + 0.7 * canvas.noise(box, 43) + 0.5 * canvas.noise(box, 15)) * fade
    grain = 0.6 * canvas.noise(box, 4.5) + 0.6 * canvas.noise(box, 1.7) + canvas.noise(box, 0.7)
    colour = TROPICAL if canvas.ground == "tropical" else GRASS
    canvas.image.paste(tinted(colour, (dryness, (6.2, 3.6, 3.2)), (grain, (2.6, 2.4, 2.2))))
    _tufts(canvas, box, 30000, Image.new("L", box.size(SCALE), 255), colour)


def _tufts(canvas: Canvas, box: Box, count: int, within: Image.Image, colour: Colour) -> None:
    """Short strokes of lighter and darker grass, gathered in drifts."""
    width, height = box.size(SCALE)
    drifts = canvas.noise(box, 22)
    inside = np.asarray(within) > 250
    for tone, sign in ((toned(colour, 0.7), -1), (toned(colour, 1.25), 1)):
        mask = Image.new("L", (width, height))
        draw = ImageDraw.Draw(mask)
        xs, ys = canvas.generator.integers(width, size=count), canvas.generator.integers(height, size=count)
        kept = inside[ys, xs] & (sign * drifts[ys, xs] > canvas.generator.normal(0.3, 0.8, count))
        for x, y in zip(xs[kept].tolist(), ys[kept].tolist(), strict=True):
            for blade in (-1, 0, 1):
                tip = (x + 3 * blade + canvas.chance.uniform(0, 2), y - canvas.chance.uniform(2, 6))
                draw.line((x + blade, y, *tip), canvas.chance.randint(40, 105))
        canvas.paste(tone, box, mask, 0.7)


def paint_hill(canvas: Canvas, shape: Shape, level: int) -> None:
    """One level: a band of colour, lit on the sunny side."""
    box = bounds(shape, 24)
    mask = coverage(shape, box)
    canvas.shadow(shape, 3.5, 0.3, softness=3.5)

    down, across = np.gradient(shares(blurred(mask, 5)) + shares(blurred(mask, 14)))
    sun = (across * SHADOWWARD.real + down * SHADOWWARD.imag) * 20
    rim = 1 - shares(blurred(mask, 9))
    patches = canvas.noise(box, 50) + 0.6 * canvas.noise(box, 14)
    grain = 0.6 * canvas.noise(box, 4) + 0.6 * canvas.noise(box, 1.7) + canvas.noise(box, 0.7)
    colour = (DESERT_HILLS if canvas.ground == "desert" else HILLS)[level - 1]
    layers = (sun, (44, 42, 34)), (rim, (-26, -30, -26)), (patches, (3.4, 0.8, 1.2)), (grain, (2.8, 2.6, 2.2))
    canvas.paste(tinted(colour, *layers), box, mask)
    if canvas.ground == "desert":
        strata = np.sin(shares(blurred(mask, 16)) * 46 + canvas.noise(box, 12))
        rough = sunlight(canvas.noise(box, 7) + 2 * canvas.noise(box, 19))
        canvas.paste(tinted(colour, *layers, (strata, (3, 3, 3)), (rough, (26, 25, 22))), box, mask)
        return
    _tufts(canvas, box, mask.width * mask.height // 200, mask, colour)


def paint_crest(canvas: Canvas, shape: Shape) -> None:
    """The line around one level, with hachures on its uphill side."""
    box = bounds(shape, 4)
    hachures = Sketch(box)
    for border in shape:
        points = spaced(border, 3.4)
        ahead = np.roll(points, -2) - np.roll(points, 2)
        for index, (point, uphill) in enumerate(zip(points, 1j * ahead / np.abs(ahead), strict=True)):
            length = canvas.chance.uniform(5.5, 9) if index % 2 else canvas.chance.uniform(2.5, 4.5)
            hachures.stroke(point, point + uphill * length, 0.6, CREST, 0.36)
    canvas.lay(hachures)
    edge = shares(blurred(coverage(shape, box), 0.6))
    canvas.paste(CREST, box, as_image(4 * edge * (1 - edge) * 255), 0.6)

"""Crags, hammada, cliffs and shellholes."""

import cmath
import math

import numpy as np

from sangar.boards.builtin.art.canvas import SHADOWWARD, Canvas, Colour, Sketch, toned
from sangar.boards.builtin.layout import CLIFF_HALF_WIDTH, Area, Layout
from sangar.boards.builtin.shapes import bounds, encloses, loop
from sangar.boards.facts import Barrier


def draw_rock(canvas: Canvas, sketch: Sketch, middle: complex, radius: float, colour: Colour) -> None:
    """Facets around a peak, each lit as it faces the sun."""
    chance = canvas.chance
    count, turn = 5 if radius < 2.5 else 7, chance.uniform(0, 7)
    rim = loop(
        cmath.rect(radius * chance.uniform(0.7, 1.15), turn + 2 * math.pi * (index + chance.uniform(0, 0.5)) / count)
        for index in range(count)
    )
    sketch.polygon(middle + rim * 1.06 + SHADOWWARD * radius * 0.36, toned(colour, 0.42))
    top = rim * 0.42 + canvas.jitter(radius * 0.18)
    for index in range(count):
        facing = rim[index] + rim[index - 1]
        light = 0.92 - 0.3 * (facing / abs(facing) / SHADOWWARD).real + chance.uniform(-0.05, 0.05)
        sketch.polygon(middle + loop((rim[index - 1], rim[index], top[index], top[index - 1])), toned(colour, light))
    sketch.polygon(middle + top, toned(colour, 1.08))


def _stone(canvas: Canvas) -> Colour:
    return (172, 142, 112) if canvas.ground == "desert" else (164, 160, 150)


def paint_crags(canvas: Canvas, area: Area) -> None:
    """Scree from hexside to hexside, since the whole hex hinders."""
    canvas.wash(area.shape, toned(_stone(canvas), 0.86), 0.6, ragged=1.2, mottle=10)
    sketch = Sketch(bounds(area.shape, 12))
    for gap, least, most in ((6, 0.8, 2.2), (16, 4.5, 9)):
        for point in canvas.scatter(area.shape, gap):
            radius = canvas.chance.uniform(least, most)
            if all(encloses(area.shape, point + way * radius * 0.7) for way in (1, -1, 1j, -1j)):
                draw_rock(canvas, sketch, point, radius, toned(_stone(canvas), canvas.chance.uniform(0.9, 1.15)))
    canvas.lay(sketch)


def paint_hammada(canvas: Canvas, area: Area) -> None:
    chance = canvas.chance
    canvas.wash(area.shape, (172, 142, 108), 0.6, ragged=2.4, mottle=11)
    sketch = Sketch(bounds(area.shape, 5))
    for point in canvas.scatter(area.shape, 5, 0.6):
        radius = 0.7 + 2.2 * chance.random() ** 3
        draw_rock(canvas, sketch, point, radius, toned((146, 116, 94), chance.uniform(0.75, 1.25)))
    canvas.lay(sketch)


def paint_cliffs(canvas: Canvas, layout: Layout) -> None:
    """A dark face, with buttresses that point downhill."""
    chance = canvas.chance
    cliffs = [stretch for stretch in layout.stretches if stretch.barrier is Barrier.CLIFF]
    face = toned(_stone(canvas), 0.42)
    for cliff in cliffs:
        canvas.shadow(cliff.shape, 3, 0.3, softness=1.8)
    for cliff in cliffs:
        canvas.wash(cliff.shape, face, 1, mottle=10)
    for cliff in cliffs:
        left, right = (sum(encloses(hill, point) for hill in layout.hills) for point in cliff.flanks)
        along = (cliff.end - cliff.start) / abs(cliff.end - cliff.start)
        down = along * (1j if left > right else -1j)
        sketch = Sketch(bounds(cliff.shape, 10))
        for point in np.linspace(cliff.start, cliff.end, 10):
            brink, width = point - down * (CLIFF_HALF_WIDTH + chance.uniform(-0.6, 0.6)), chance.uniform(1.5, 2.5)
            foot = point + down * chance.uniform(2, 5.5) + along * chance.uniform(-1, 1)
            for side in (-along, along):
                light = 0.7 - 0.28 * (side / SHADOWWARD).real + chance.uniform(-0.08, 0.08)
                sketch.polygon(loop((brink, brink + side * width, foot)), toned(_stone(canvas), light))
            scree = point + down * chance.uniform(5, 9) + canvas.jitter(1.5)
            draw_rock(canvas, sketch, scree, chance.uniform(0.6, 1.4), _stone(canvas))
        canvas.lay(sketch)


def paint_shellholes(canvas: Canvas, area: Area) -> None:
    earth = (176, 146, 104) if canvas.ground == "desert" else (146, 124, 88)
    canvas.wash(area.shape, earth, 0.9, ragged=3, mottle=10)
    sketch = Sketch(bounds(area.shape, 8))
    for crater in area.shape:
        middle = complex(crater.mean())
        radius = abs(crater[0] - middle)
        for _ in range(22):
            way = cmath.rect(radius, canvas.chance.uniform(0, 7))
            sketch.stroke(middle + way, middle + way * canvas.chance.uniform(1.2, 1.7), 0.6, toned(earth, 0.7), 0.6)
        for size, shift, light in (
            (1.04, 0.06, 0.72),
            (1, -0.05, 1.24),
            (0.8, 0, 0.42),
            (0.62, 0.17, 0.92),
            (0.4, 0, 0.56),
        ):
            outline = (crater - middle) * size + loop(canvas.jitter(0.35) for _ in crater)
            sketch.polygon(middle + outline + SHADOWWARD * shift * radius, toned(earth, light))
    canvas.lay(sketch)

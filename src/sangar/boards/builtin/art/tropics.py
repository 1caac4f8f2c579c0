"""Jungle, palms, bamboo and kunai."""

import cmath
import math

from sangar.boards.builtin.art.canvas import SHADOWWARD, Canvas, Colour, Sketch, coverage, mix, toned
from sangar.boards.builtin.art.foliage import Leaves, draw_crown, paint_woods, planted
from sangar.boards.builtin.layout import Area, crown
from sangar.boards.builtin.shapes import bounds, disc, encloses, loop, spaced

LIGHT_JUNGLE: tuple[Leaves, ...] = (
    ((34, 64, 38), (78, 124, 58), (152, 186, 88)),
    ((32, 64, 44), (66, 116, 66), (130, 174, 96)),
    ((42, 66, 36), (94, 130, 56), (172, 192, 90)),
)
DENSE_JUNGLE: tuple[Leaves, ...] = (
    ((14, 36, 30), (36, 76, 52), (84, 130, 78)),
    ((14, 36, 34), (30, 70, 56), (70, 120, 86)),
    ((18, 38, 28), (46, 82, 48), (100, 138, 72)),
)
FROND = (92, 140, 62)


def _draw_fronds(canvas: Canvas, sketch: Sketch, middle: complex, radius: float, colour: Colour, count: int) -> None:
    """A star of leaves, each folded along its rib."""
    turn = canvas.chance.uniform(0, 7)
    for index in (*range(0, count, 2), *range(1, count, 2)):
        way = cmath.rect(1, turn + 2 * math.pi * index / count + canvas.chance.uniform(-0.14, 0.14))
        reach = way * radius * canvas.chance.uniform(0.8, 1.05)
        for side in (-1j, 1j):
            light = 0.9 + 0.12 * (index % 2) - 0.26 * (way * side / SHADOWWARD).real - 0.12 * (way / SHADOWWARD).real
            blade = loop((0, 0.35 + 0.13 * side, 0.7 + 0.14 * side, 1 + 0.06j))
            sketch.polygon(middle + reach * blade, toned(colour, light))


def paint_light_jungle(canvas: Canvas, area: Area) -> None:
    paint_woods(canvas, area, LIGHT_JUNGLE)
    sketch = Sketch(bounds(area.shape))
    for tree in area.fringe[::5]:
        _draw_fronds(canvas, sketch, tree.middle, tree.radius * 0.85, (126, 170, 74), 9)
    canvas.lay(sketch)


def paint_dense_jungle(canvas: Canvas, area: Area) -> None:
    """Dark canopy from hexside to hexside, since the whole hex blocks."""
    chance = canvas.chance
    canvas.shadow(area.shape, 4, 0.4, softness=1.6)
    box = bounds(area.shape, 14)
    canvas.paste(DENSE_JUNGLE[0][0], box, coverage(area.shape, box))
    edge = loop(point for border in area.shape for point in spaced(border, 7))
    trees = [crown(point + canvas.jitter(1), chance.uniform(3, 5), chance) for point in edge]
    for point in canvas.scatter(area.shape, 12, 0.3):
        trees.append(crown(point, min(chance.uniform(9, 15), float(abs(edge - point).min()) + 4), chance))
    sketch = Sketch(box)
    for tree in sorted(trees, key=lambda tree: tree.radius):
        draw_crown(canvas, sketch, tree, chance.choice(DENSE_JUNGLE), chance.uniform(-0.05, 0.12))
        if chance.random() < 0.07:
            _draw_fronds(canvas, sketch, tree.middle, tree.radius * 0.8, (70, 120, 66), 9)
    canvas.lay(sketch)


def paint_palms(canvas: Canvas, area: Area) -> None:
    floor = area.shape + [part[::-1] for part in area.clearing or ()]
    canvas.wash(floor, (168, 166, 104) if canvas.ground == "desert" else (132, 160, 90), 0.55, ragged=0.8)
    points = list(planted(canvas, area, 3))
    if not points:
        return
    canvas.shadow([disc(point + 3 * SHADOWWARD, 7.5) for point in points], 2, 0.34, softness=1.6)
    sketch = Sketch(bounds(area.shape, 12))
    for point in points:
        radius = canvas.chance.uniform(10, 12.5)
        _draw_fronds(canvas, sketch, point, radius, toned(FROND, 0.62), 9)
        _draw_fronds(canvas, sketch, point, radius * 0.88, mix(FROND, (136, 164, 68), canvas.chance.random()), 9)
        sketch.dab(point, 1.1, (128, 104, 56))
    canvas.lay(sketch)


def paint_bamboo(canvas: Canvas, area: Area) -> None:
    """Feathery clumps from hexside to hexside, since the whole hex blocks."""
    chance = canvas.chance
    canvas.shadow(area.shape, 3, 0.36, softness=1.2)
    canvas.wash(area.shape, (70, 98, 46), 1, mottle=8)
    sketch = Sketch(bounds(area.shape, 10))
    for point in canvas.scatter(area.shape, 6.4):
        radius = 7.5 if all(encloses(area.shape, point + 5 * way) for way in (1, -1, 1j, -1j)) else 4.5
        _draw_fronds(canvas, sketch, point, radius, mix((122, 164, 66), (186, 200, 98), chance.random()), 11)
    canvas.lay(sketch)


def paint_kunai(canvas: Canvas, area: Area) -> None:
    """Tall grass, combed by the wind."""
    chance = canvas.chance
    canvas.shadow(area.shape, 1.6, 0.3, softness=0.7)
    canvas.wash(area.shape, (186, 180, 96), 1, mottle=8)
    sketch = Sketch(bounds(area.shape, 8))
    for point in canvas.scatter(area.shape, 3.4, 0.5):
        lean = -1.2 + 0.4 * math.sin(point.real / 17 + point.imag / 23)
        for colour in ((138, 140, 68), (222, 212, 132)):
            blade = cmath.rect(chance.uniform(3, 5.5), lean + chance.uniform(-0.3, 0.3))
            sketch.stroke(point - blade / 2, point + blade / 2, 0.5, toned(colour, chance.uniform(0.92, 1.08)))
    canvas.lay(sketch)

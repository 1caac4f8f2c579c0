"""Woods, orchards, brush and hedges, built up crown by crown."""

import cmath
import math
from collections.abc import Iterator
from functools import cache

import numpy as np
from PIL import ImageChops

from sangar.boards.board import COLUMN_PITCH, ROW_PITCH
from sangar.boards.builtin.art.canvas import (
    SHADOWWARD,
    Canvas,
    Colour,
    Sketch,
    blurred,
    coverage,
    mix,
    places,
    shares,
    tinted,
)
from sangar.boards.builtin.grid import middle
from sangar.boards.builtin.layout import Area, Crown, Stretch, crown
from sangar.boards.builtin.shapes import bounds, encloses
from sangar.boards.facts import Barrier

Leaves = tuple[Colour, Colour, Colour]
"""In shade, in half light and in full sun."""

WOODLAND: tuple[Leaves, ...] = (
    ((36, 56, 42), (78, 106, 62), (140, 162, 92)),
    ((34, 54, 44), (68, 98, 64), (122, 150, 94)),
    ((42, 58, 40), (90, 112, 60), (158, 170, 94)),
    ((34, 56, 42), (72, 102, 60), (130, 156, 88)),
)
FRUIT_TREE: Leaves = ((44, 72, 42), (92, 130, 62), (164, 188, 100))
SHRUBS: tuple[Leaves, ...] = (
    ((66, 80, 46), (108, 124, 68), (160, 170, 102)),
    ((74, 82, 46), (122, 130, 70), (174, 176, 106)),
    ((58, 80, 50), (96, 122, 74), (146, 166, 108)),
)
HEDGE: Leaves = ((28, 54, 36), (58, 98, 56), (116, 154, 86))
UNDERGROWTH = (34, 50, 38)


def _leaf(leaves: Leaves, light: float) -> Colour:
    return _shade(leaves, int(light * 64))


@cache
def _shade(leaves: Leaves, step: int) -> Colour:
    light = min(1.0, max(0.0, step / 64))
    return mix(leaves[0], leaves[1], 2 * light) if light < 0.5 else mix(leaves[1], leaves[2], 2 * light - 1)


def draw_crown(canvas: Canvas, sketch: Sketch, tree: Crown, leaves: Leaves, light: float = 0) -> None:
    """A dome of leafy boughs, from the rim to the top, each lit on its sunny side."""
    chance = canvas.chance
    sketch.polygon(tree.outline, _leaf(leaves, 0.06))
    rings = ((0.6, 9, 0.3), (0.3, 4, 0.32), (0.0, 1, 0.28)) if tree.radius > 5.5 else ((0.44, 5, 0.42), (0.0, 1, 0.4))
    for reach, count, size in rings:
        turn = chance.uniform(0, 7)
        for index in range(count):
            offset = cmath.rect(reach, turn + 2 * math.pi * index / count) + canvas.jitter(0.07)
            lit = light + 0.56 - 0.2 * reach - 0.42 * (offset / SHADOWWARD).real + chance.uniform(-0.06, 0.06)
            bough, radius = tree.middle + offset * tree.radius, size * tree.radius * chance.uniform(0.85, 1.15)
            sketch.dab(bough + SHADOWWARD * radius * 0.16, radius, _leaf(leaves, lit - 0.24))
            sketch.dab(bough - SHADOWWARD * radius * 0.12, radius * 0.84, _leaf(leaves, lit))
            for _ in range(round(radius * 2)):
                spot = cmath.rect(0.9 * math.sqrt(chance.random()), chance.uniform(0, 7))
                glint = lit + 0.08 - 0.22 * (spot / SHADOWWARD).real + chance.uniform(-0.05, 0.1)
                sketch.dab(bough + spot * radius, chance.uniform(0.45, 0.85), _leaf(leaves, glint))


def paint_woods(canvas: Canvas, area: Area, kinds: tuple[Leaves, ...] = WOODLAND) -> None:
    chance = canvas.chance
    canvas.shadow(area.shape, 4, 0.4, softness=1.4)
    sketch = Sketch(bounds(area.shape), UNDERGROWTH)
    edge = np.array([tree.middle for tree in area.fringe])
    inner = [
        crown(point, min(room + 3, chance.uniform(8.5, 13)), chance)
        for point in canvas.scatter(area.shape, 11.5, 0.26)
        if (room := float(np.abs(edge - point).min())) > 6 and _deep_inside(point, area)
    ]
    for tree in sorted([*area.fringe, *inner], key=lambda tree: tree.radius + chance.uniform(0, 2)):
        draw_crown(canvas, sketch, tree, chance.choice(kinds), chance.uniform(-0.05, 0.12))
    canvas.lay(sketch, area.shape)


def _deep_inside(point: complex, area: Area) -> bool:
    """Behind the trees of the fringe, and not under their outer boughs."""
    return encloses(area.shape[: -len(area.fringe)], point)


def planted(canvas: Canvas, area: Area, shake: float) -> Iterator[complex]:
    """Four places for trees in each hex. One that would stand on a road moves to its verge."""
    verge = np.concatenate(area.clearing) if area.clearing else None
    for hex in area.hexes:
        for spot in (complex(x * COLUMN_PITCH, y * ROW_PITCH) / 4 for x in (-1, 1) for y in (-1, 1)):
            point = middle(hex) + spot + canvas.jitter(shake)
            if verge is not None and area.clearing:
                nearest = complex(verge[np.abs(verge - point).argmin()])
                if encloses(area.clearing, point):
                    continue
                if abs(point - nearest) < 8:
                    point = nearest + (point - nearest) / abs(point - nearest) * 8
            yield point


def paint_orchard(canvas: Canvas, area: Area) -> None:
    """Mown sward from hexside to hexside, since the whole hex hinders, with four trees to a hex."""
    chance = canvas.chance
    box = bounds(area.shape, 3)
    mask = coverage(area.shape, box)
    stripes = np.tanh(3 * np.cos(places(box).real * (4 * np.pi / COLUMN_PITCH)))
    rim = 1 - shares(blurred(mask, 1.5))
    layers = (stripes, (6, 5, 4)), (canvas.noise(box, 0.8), (4, 4, 4)), (rim, (-30, -26, -20))
    if area.clearing:
        mask = ImageChops.subtract(mask, coverage(area.clearing, box))
    canvas.paste(tinted((134, 162, 94), *layers), box, mask, 0.72)

    trees = [crown(point, chance.uniform(8.6, 10.4), chance) for point in planted(canvas, area, 0.8)]
    if not trees:
        return
    canvas.shadow([tree.outline for tree in trees], 4, 0.38, softness=1.1)
    sketch = Sketch(box)
    for tree in trees:
        draw_crown(canvas, sketch, tree, FRUIT_TREE, chance.uniform(-0.03, 0.1))
        for _ in range(6):
            sketch.dab(tree.middle + canvas.jitter(tree.radius * 0.55), 0.55, (196, 122, 78))
    canvas.lay(sketch)


def paint_brush(canvas: Canvas, area: Area) -> None:
    chance = canvas.chance
    box = bounds(area.shape, 4)
    mask = coverage(area.shape, box)
    rim = 1 - shares(blurred(mask, 1.2))
    layers = (canvas.noise(box, 5), (7, 4, 3)), (canvas.noise(box, 0.9), (8, 8, 6)), (rim, (-40, -38, -26))
    canvas.paste(tinted((112, 124, 70), *layers), box, mask, 0.62)

    depth = shares(blurred(mask, 2.5).reduce(2))
    shrubs = [
        crown(point, chance.uniform(2.5, 5), chance)
        for point in canvas.scatter(area.shape, 6.8)
        if depth[int(point.imag) - box.top, int(point.real) - box.left] > 0.86 and chance.random() < 0.92
    ]
    canvas.shadow([shrub.outline for shrub in shrubs], 1.3, 0.3, softness=0.6)
    sketch = Sketch(box)
    for shrub in shrubs:
        draw_crown(canvas, sketch, shrub, chance.choice(SHRUBS), 0.08)
    canvas.lay(sketch)


def paint_hedges(canvas: Canvas, stretches: list[Stretch]) -> None:
    hedges = [stretch for stretch in stretches if stretch.barrier is Barrier.HEDGE]
    for hedge in hedges:
        canvas.shadow(hedge.shape, 2.2, 0.36)
    for hedge in hedges:
        sketch = Sketch(bounds(hedge.shape), HEDGE[0])
        for bush in sorted(hedge.bushes, key=lambda bush: bush.radius):
            draw_crown(canvas, sketch, bush, HEDGE, canvas.chance.uniform(0, 0.16))
        canvas.lay(sketch, hedge.shape)

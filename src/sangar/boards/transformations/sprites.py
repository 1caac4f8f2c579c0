"""Small pictures of single plants, rocks and craters, to be scattered over a map."""

import cmath
import math
from collections.abc import Callable
from functools import cache

from PIL import Image, ImageFilter

from sangar.boards.builtin.art.canvas import SCALE, SHADOW, SHADOWWARD, Canvas, Colour, Sketch, mix, toned
from sangar.boards.builtin.art.foliage import Leaves, draw_crown
from sangar.boards.builtin.layout import crown
from sangar.boards.builtin.shapes import Box, loop, rectangle

Drawing = Callable[[Canvas, Sketch], None]
REACH = 20
"""From a sprite's middle to its edge, in board pixels."""
_VARIANTS = 8
_MIDDLE = complex(REACH, REACH)


@cache
def sprites(drawing: Drawing, shadow: float) -> tuple[Image.Image, ...]:
    """Several of a kind, each on a shadow of that length."""
    canvas, made = Canvas(0, "grass"), []
    for _ in range(_VARIANTS):
        sketch = Sketch(Box(0, 0, 2 * REACH, 2 * REACH))
        drawing(canvas, sketch)
        figure = sketch.finished()
        cast, offset = Image.new("L", figure.size), SHADOWWARD * shadow * SCALE
        cast.paste(105 if shadow else 0, (round(offset.real), round(offset.imag)), figure)
        sprite = Image.new("RGBA", figure.size, SHADOW)
        sprite.putalpha(cast.filter(ImageFilter.GaussianBlur(1.4)))
        made.append(Image.alpha_composite(sprite, figure))
    return tuple(made)


def trees(smallest: float, largest: float, *foliage: Leaves) -> Drawing:
    def draw(canvas: Canvas, sketch: Sketch) -> None:
        chance = canvas.chance
        tree = crown(_MIDDLE, chance.uniform(smallest, largest), chance)
        draw_crown(canvas, sketch, tree, chance.choice(foliage), chance.uniform(-0.04, 0.12))

    return draw


def fronds(length: float, count: int, width: float, shade: Colour, sun: Colour) -> Drawing:
    """Leaves that spring from one point: a palm, a clump of bamboo or a tuft of grass."""

    def draw(canvas: Canvas, sketch: Sketch) -> None:
        chance = canvas.chance
        turn = chance.uniform(0, 7)
        for size, light in ((1, 0.2), (0.7, 0.6)):
            for index in range(count):
                angle = turn + 2 * math.pi * (index + light) / count + chance.uniform(-0.2, 0.2)
                heading = cmath.rect(1, angle)
                tip, aside = heading * length * size * chance.uniform(0.8, 1.1), heading * 1j * width / 2
                colour = mix(shade, sun, min(1, max(0, light - 0.3 * (heading / SHADOWWARD).real)))
                sketch.polygon(_MIDDLE + loop((0, tip * 0.55 + aside, tip + aside * 0.6, tip * 0.6 - aside)), colour)
                sketch.stroke(_MIDDLE, _MIDDLE + tip * 0.85, 0.3, toned(colour, 1.25))

    return draw


def rocks(radius: float, colour: Colour) -> Drawing:
    def draw(canvas: Canvas, sketch: Sketch) -> None:
        chance = canvas.chance
        size, turn, peak = radius * chance.uniform(0.6, 1.15), chance.uniform(0, 7), canvas.jitter(radius / 4)
        corners = [cmath.rect(size * chance.uniform(0.7, 1.1), turn + index * math.pi / 3) for index in range(6)]
        for one, other in zip(corners, [*corners[1:], corners[0]], strict=True):
            light = 0.95 - 0.33 * ((one + other) / abs(one + other) / SHADOWWARD).real
            sketch.polygon(_MIDDLE + loop((peak, one, other)), toned(colour, light))

    return draw


def crater(canvas: Canvas, sketch: Sketch) -> None:
    chance = canvas.chance
    radius = chance.uniform(3.8, 6.4)
    for _ in range(26):
        splash = cmath.rect(radius * chance.uniform(1.3, 2), chance.uniform(0, 7))
        sketch.stroke(_MIDDLE, _MIDDLE + splash, 1.1, (150, 124, 80), 0.7)
    sketch.dab(_MIDDLE, radius * 1.2, (190, 166, 116))
    sketch.dab(_MIDDLE, radius, (74, 56, 38))
    sketch.dab(_MIDDLE + SHADOWWARD * radius * 0.25, radius * 0.72, (132, 104, 68))
    sketch.dab(_MIDDLE, radius * 0.36, (92, 72, 48))


def cactus(canvas: Canvas, sketch: Sketch) -> None:
    for index in range(9):
        pad = _MIDDLE + canvas.jitter(2.8)
        sketch.dab(pad, 1.9, (44, 82, 66))
        sketch.dab(pad - SHADOWWARD * 0.3, 1.45, mix((84, 138, 108), (146, 184, 136), index / 9))
    sketch.dab(_MIDDLE + canvas.jitter(2.5), 0.7, (214, 96, 72))


def headstone(canvas: Canvas, sketch: Sketch) -> None:
    stone = toned((208, 206, 198), canvas.chance.uniform(0.9, 1.1))
    sketch.polygon(rectangle(_MIDDLE, 1.6, 7), stone)
    sketch.polygon(rectangle(_MIDDLE - 1.3j, 5, 1.6), stone)

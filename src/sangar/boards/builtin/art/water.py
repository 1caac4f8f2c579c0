"""Rivers, streams and marsh, the dry beds of gullies and wadis, and the bridges over them."""

import numpy as np
from PIL import ImageChops

from sangar.boards.builtin.art.canvas import (
    Canvas,
    Colour,
    Sketch,
    as_image,
    blurred,
    coverage,
    shares,
    sunlight,
    tinted,
    toned,
)
from sangar.boards.builtin.art.masonry import MORTAR, STONES
from sangar.boards.builtin.art.rocks import draw_rock
from sangar.boards.builtin.description import Channel
from sangar.boards.builtin.layout import Area, Layout
from sangar.boards.builtin.shapes import Shape, band, bounds, rectangle, rightwards

SHALLOWS = (132, 172, 174)
BANKS: dict[Channel, Colour] = {"streams": (112, 116, 72), "gullies": (128, 108, 70), "wadis": (156, 114, 74)}
FLOORS: dict[Channel, Colour] = {"streams": (150, 140, 104), "gullies": (84, 74, 50), "wadis": (196, 166, 122)}
REEDS = ((62, 88, 52), (96, 120, 62), (168, 170, 96))


def paint_channels(canvas: Canvas, layout: Layout) -> None:
    """Beds of one kind are cut together, so that a fork shows no seam."""
    for channel, bank in BANKS.items():
        beds = [bed for bed in layout.beds if bed.channel == channel]
        if not beds:
            continue
        shape = [part for bed in beds for part in bed.shape]
        box = bounds(shape, 10)
        mask = coverage(shape, box)
        canvas.paste(bank, box, blurred(mask, 3.5), 0.5)
        depth, rills = shares(blurred(mask, 4)), canvas.noise(box, 2.6)
        sun = sunlight(-depth * 24 + rills * (1.05 - depth) * 2.4).clip(-1.4, 1.2)
        rim = 1 - shares(blurred(mask, 0.9))
        layers = (sun, (40, 38, 28)), (rim, (-110, -100, -70)), (canvas.noise(box, 0.8), (5, 5, 4))
        canvas.paste(tinted(bank, *layers), box, mask)
        half_width = {"streams": 5.6, "gullies": 2.2, "wadis": 6.0}[channel]
        floor = [part for bed in beds for part in band(bed.line, half_width)]
        canvas.wash(floor, FLOORS[channel], 0.9, ragged=1.1, mottle=7)
        stones = Sketch(box)
        for point in canvas.scatter(floor, 6, 0.6)[::2]:
            draw_rock(canvas, stones, point, canvas.chance.uniform(0.7, 1.7), toned(FLOORS[channel], 1.05))
        canvas.lay(stones)


def paint_water(canvas: Canvas, layout: Layout) -> None:
    open_water = [part for area in layout.areas if area.cover == "water" for part in area.shape]
    shape = open_water + [part for bed in layout.beds if bed.channel == "streams" for part in band(bed.line, 3.6)]
    if not shape:
        return
    if open_water:
        canvas.wash(open_water, (150, 140, 98), 1, ragged=3.4)
    box = bounds(shape, 12)
    mask = coverage(shape, box)
    depth = (shares(blurred(mask, 9)) * 2 - 0.9).clip(0, 1) + 0.04 * canvas.noise(box, 20)
    ford = shares(blurred(coverage(layout.fords, box), 5)) if layout.fords else np.zeros_like(depth)
    ripples = sunlight(canvas.noise(box, 3.2) + 1.5 * canvas.noise(box, 8))
    shade = sunlight(-shares(blurred(mask, 1.6))).clip(-1, 0.03) * 9
    layers = (depth * (1 - ford), (-54, -42, -22)), (ford, (38, 14, -8)), (ripples, (13, 13, 11)), (shade, (46, 46, 40))
    canvas.paste(tinted(SHALLOWS, *layers), box, mask)
    if layout.fords:
        stones = Sketch(bounds(layout.fords, 4))
        for point in canvas.scatter(layout.fords, 8, 0.6):
            draw_rock(canvas, stones, point, canvas.chance.uniform(0.8, 2.1), (176, 168, 146))
        canvas.lay(stones)
    for bridge in layout.bridges:
        canvas.shadow(bridge.shape, 5, 0.45)


def paint_parapets(canvas: Canvas, layout: Layout) -> None:
    for bridge in layout.bridges:
        left, right = bridge.parapets
        deck: Shape = [np.concatenate([left, right[::-1]])]
        canvas.wash(deck, (186, 180, 166), 0.85, mottle=9)
        canvas.shadow(bridge.shape, 1.4, 0.4, softness=0.5)
        sketch = Sketch(bounds(bridge.shape), MORTAR)
        for line in bridge.parapets:
            for point, aside in zip(line, rightwards(line), strict=True):
                sketch.polygon(rectangle(point, 2.3, 4.5, aside), toned(STONES[1], canvas.chance.uniform(0.86, 1.1)))
        canvas.lay(sketch, bridge.shape)


def paint_marsh(canvas: Canvas, area: Area) -> None:
    """Pools among tussocks of reed."""
    chance = canvas.chance
    box = bounds(area.shape, 6)
    mask = coverage(area.shape, box)
    canvas.wash(area.shape, (108, 134, 96), 0.95, ragged=0.8, mottle=7)
    wet = canvas.noise(box, 7) + 0.4 * canvas.noise(box, 2.5) + 4 * shares(blurred(mask, 4)) - 4.1
    pools = tinted(toned(SHALLOWS, 0.94), (sunlight(-wet.clip(-0.2, 0.5)), (110, 110, 100)))
    canvas.paste(pools, box, ImageChops.multiply(mask, as_image(wet * 900)))
    reeds = Sketch(box)
    for point in canvas.scatter(area.shape, 6.5, 0.5):
        for lean in (-2, -1, 0, 1, 2):
            tip = point + complex(lean * 1.2, abs(lean) * 0.6 - chance.uniform(3, 5))
            reeds.stroke(point + lean * 0.4, tip, 0.55, chance.choice(REEDS))
    canvas.lay(reeds)

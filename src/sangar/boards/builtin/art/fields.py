"""Grain fields and kitchen gardens."""

import cmath

import numpy as np

from sangar.boards.builtin.art.canvas import Canvas, Sketch, as_image, blurred, coverage, places, shares, tinted, toned
from sangar.boards.builtin.grid import middle
from sangar.boards.builtin.layout import Area
from sangar.boards.builtin.shapes import bounds, rectangle

GRAINS = ((222, 200, 122), (216, 191, 114), (226, 207, 132))
SOIL = (146, 122, 86)
CROPS = ((100, 132, 74), (122, 150, 82), (108, 138, 98), (140, 158, 88))


def paint_grain(canvas: Canvas, area: Area) -> None:
    box = bounds(area.shape, 4)
    mask = coverage(area.shape, box)
    canvas.shadow(area.shape, 1.2, 0.3, softness=0.7)

    heading = cmath.rect(1, cmath.pi * (canvas.chance.randrange(6) / 6 + 0.03))
    across = (places(box) / heading).imag + 0.8 * canvas.noise(box, 45) + 0.16 * canvas.noise(box, 2)
    furrows = np.sin(across * (2 * np.pi / 4.2))
    furrows = (furrows - np.maximum(0, -furrows) ** 3) * (1 + 0.25 * canvas.noise(box, 9))
    swathes = np.sin(across * (2 * np.pi / 25.2))
    ripeness = canvas.noise(box, 34) + 0.5 * canvas.noise(box, 10) + 0.4 * swathes
    ears = canvas.noise(box, 0.7)
    rim = 1 - shares(blurred(mask, 2.2))
    layers = (furrows, (8, 9.5, 9)), (ripeness, (3.5, 4.5, 6)), (ears, (7, 7.5, 8)), (rim, (-52, -56, -44))
    canvas.paste(tinted(canvas.chance.choice(GRAINS), *layers), box, mask)


def paint_garden(canvas: Canvas, area: Area) -> None:
    """Low beds in bare earth, which play as open ground."""
    box = bounds(area.shape, 6)
    mask = coverage(area.shape, box)
    ragged = (shares(blurred(mask, 1.6)) - 0.5 + 0.07 * canvas.noise(box, 1.5)) * 3 + 0.5
    earth = tinted(toned(SOIL, 1.25), (canvas.noise(box, 0.8) + canvas.noise(box, 6), (4, 4, 3)))
    canvas.paste(earth, box, as_image(ragged * 255), 0.55)

    beds = Sketch(box)
    for hex in area.hexes:
        heading = cmath.rect(1, cmath.pi * canvas.chance.randrange(3) / 3)
        for offset, length in ((-15.3, 29), (-5.1, 42), (5.1, 42), (15.3, 29)):
            centre = middle(hex) + heading * 1j * offset
            beds.polygon(rectangle(centre, length, 8.4, heading), toned(SOIL, canvas.chance.uniform(0.94, 1.06)))
            crop, gap = canvas.chance.choice(CROPS), canvas.chance.uniform(2.2, 3.8)
            for row in (-2j, 2j):
                for along in np.arange(2.2 - length / 2, length / 2 - 1.6, gap):
                    plant = centre + heading * (along + row) + canvas.jitter(0.25)
                    radius = canvas.chance.uniform(1, 1.5)
                    beds.dab(plant + 0.4 + 0.4j, radius, toned(SOIL, 0.66))
                    beds.dab(plant, radius, crop)
                    beds.dab(plant - 0.3 - 0.3j, radius / 2, toned(crop, 1.22))
    canvas.lay(beds)

"""The picture of a board. Whatever affects play is painted through the very shape that fills the arrays."""

from PIL import Image

from sangar.boards.builtin.art.canvas import Canvas
from sangar.boards.builtin.art.fields import paint_garden, paint_grain
from sangar.boards.builtin.art.foliage import paint_brush, paint_hedges, paint_orchard, paint_woods
from sangar.boards.builtin.art.ground import paint_crest, paint_grass, paint_hill
from sangar.boards.builtin.art.masonry import paint_graveyard, paint_walls
from sangar.boards.builtin.art.roads import paint_roads
from sangar.boards.builtin.art.roofs import paint_building
from sangar.boards.builtin.layout import Layout

_LOW = {"grain": paint_grain, "gardens": paint_garden, "brush": paint_brush, "graveyard": paint_graveyard}
_TALL = {"orchard": paint_orchard, "woods": paint_woods}


def paint(layout: Layout) -> Image.Image:
    """From the ground up, so that shadows fall on what is lower."""
    canvas = Canvas(layout.seed)
    paint_grass(canvas)
    for level, shape in enumerate(layout.hills, start=1):
        paint_hill(canvas, shape, level)
    for area in layout.areas:
        if area.cover in _LOW:
            _LOW[area.cover](canvas, area)
    paint_roads(canvas, layout)
    for shape in layout.hills:
        paint_crest(canvas, shape)
    for cover, painter in _TALL.items():
        for area in layout.areas:
            if area.cover == cover:
                painter(canvas, area)
    paint_walls(canvas, layout.stretches)
    paint_hedges(canvas, layout.stretches)
    for footprint in layout.footprints:
        paint_building(canvas, footprint)
    return canvas.image

"""How each terrain that a transformation can bring about is painted."""

from typing import NamedTuple

from sangar.boards.board import COLUMN_PITCH, ROW_PITCH
from sangar.boards.builtin.art.canvas import Colour
from sangar.boards.builtin.art.foliage import FRUIT_TREE, HEDGE, SHRUBS, WOODLAND, Leaves
from sangar.boards.codes import Code
from sangar.boards.transformations.sprites import Drawing, cactus, crater, fronds, headstone, rocks, trees


class Scatter(NamedTuple):
    drawing: Drawing
    across: float
    down: float
    shake: float = 0.35
    """As a share of the spacing. With little or none, things stand in rows."""
    shadow: float = 1.5


class Look(NamedTuple):
    colour: Colour
    opacity: float
    """Of the colour, over bare ground. An opaque terrain is painted exactly to its outline."""
    scatters: tuple[Scatter, ...] = ()
    furrows: float = 0
    rim: float = 0.25
    """How much it darkens at its edge."""


_BRIGHT: Leaves = ((26, 66, 40), (62, 124, 58), (140, 186, 86))
_DEEP: Leaves = ((14, 42, 32), (36, 88, 52), (92, 146, 74))
_GLOSSY: Leaves = ((16, 48, 40), (40, 100, 70), (104, 160, 100))
_OLIVE: Leaves = ((62, 78, 60), (116, 134, 104), (182, 192, 160))
_BARE: Leaves = ((72, 58, 40), (128, 104, 64), (178, 152, 96))
_MANGROVE: Leaves = ((30, 52, 44), (66, 96, 66), (124, 144, 92))
_PALM = fronds(12, 8, 3.6, (30, 78, 38), (136, 180, 76))
_REEDS = Scatter(fronds(4, 6, 0.8, (50, 80, 50), (150, 166, 96)), 9, 8, shadow=0.5)


def _four_to_a_hex(drawing: Drawing) -> tuple[Scatter]:
    return (Scatter(drawing, COLUMN_PITCH / 2, ROW_PITCH / 2, 0.04, 3.5),)


_WOODS = Look((34, 50, 38), 1, (Scatter(trees(7, 11, *WOODLAND), 11, 10, shadow=2.5),))
_BRUSH = Look((112, 128, 70), 0.7, (Scatter(trees(2.6, 4.8, *SHRUBS), 7.5, 7),))
_CRAG = Look((150, 138, 116), 0.45, (Scatter(rocks(8, (156, 148, 136)), 15, 14, shadow=2.5),))
_SHALLOWS = Look((158, 196, 206), 1, (Scatter(rocks(1.6, (170, 164, 146)), 6, 6, shadow=0.4),), rim=0.1)

LOOKS: dict[int, Look] = {
    Code.PLOWED_FIELD: Look((158, 128, 88), 0.9, furrows=12),
    Code.SAND: Look((232, 212, 156), 0.9, furrows=2, rim=0.08),
    Code.DIRT_ROAD: Look((218, 198, 142), 1, rim=0.1),
    Code.PAVED_ROAD: Look((176, 174, 168), 1, rim=0.15),
    Code.BROKEN_GROUND: Look((166, 132, 88), 0.4, (Scatter(rocks(2.4, (160, 136, 104)), 9, 9, 0.5, 0.8),), rim=0.12),
    Code.HAMMADA: Look((168, 134, 84), 0.3, (Scatter(rocks(1.7, (132, 102, 66)), 5.5, 5.5, 0.5, 0.5),), rim=0),
    Code.SCRUB: Look((168, 160, 100), 0.3, (Scatter(trees(1.8, 3.2, *SHRUBS), 11, 11, 0.5),), rim=0),
    Code.SHELLHOLES: Look((150, 130, 88), 0.3, (Scatter(crater, 21, 20, 0.3, 0),), rim=0),
    Code.GULLY: Look((116, 92, 56), 1, rim=0.45),
    Code.WADI: Look((164, 128, 80), 1, rim=0.45),
    Code.DRY_STREAM: Look((176, 154, 108), 1, (Scatter(rocks(1.5, (176, 168, 150)), 5, 5, 0.5, 0.5),), rim=0.45),
    Code.STREAM: Look((124, 174, 200), 1, rim=0.35),
    Code.DEEP_STREAM: Look((76, 132, 176), 1, rim=0.35),
    Code.FLOODED_STREAM: Look((58, 108, 158), 1),
    Code.WATER: Look((130, 182, 214), 1, rim=0.15),
    Code.RIVER: Look((130, 182, 214), 1, rim=0.15),
    Code.FORD: _SHALLOWS,
    Code.GRAIN: Look((224, 202, 122), 1, furrows=8),
    Code.KUNAI: Look((184, 184, 88), 1, (Scatter(fronds(5, 7, 0.9, (146, 156, 66), (230, 222, 132)), 5, 5, 0.5, 0),)),
    Code.MARSH: Look((116, 152, 128), 1, (_REEDS,)),
    Code.SWAMP: Look((70, 112, 108), 1, (_REEDS, Scatter(trees(4, 6.5, _MANGROVE), 15, 14))),
    Code.BRUSH: _BRUSH,
    Code.INHERENT_BRUSH: _BRUSH,
    Code.VINEYARD: Look((170, 142, 98), 0.75, (Scatter(trees(2.2, 3, FRUIT_TREE), 3.4, ROW_PITCH / 7, 0.05),)),
    Code.GRAVEYARD: Look((134, 153, 108), 0.8, (Scatter(headstone, 9, 13, 0.04, 1),)),
    Code.CRAG: _CRAG,
    Code.HALF_LEVEL_CRAG: _CRAG,
    Code.CACTUS_PATCH: Look((184, 172, 116), 0.55, (Scatter(cactus, 13, 12),)),
    Code.ORCHARD: Look((134, 162, 94), 0.5, _four_to_a_hex(trees(8.5, 10, FRUIT_TREE))),
    Code.ORCHARD_OUT_OF_SEASON: Look((156, 156, 104), 0.5, _four_to_a_hex(trees(7, 8.5, _BARE))),
    Code.OLIVE_GROVE: Look((182, 168, 116), 0.6, _four_to_a_hex(trees(8, 10, _OLIVE))),
    Code.PALMS: Look((160, 178, 100), 0.25, _four_to_a_hex(_PALM), rim=0.12),
    Code.BAMBOO: Look((78, 112, 44), 1, (Scatter(fronds(7, 9, 1.3, (92, 134, 48), (200, 218, 110)), 7, 7, 0.5),)),
    Code.LIGHT_WOODS: Look((112, 140, 80), 1, (Scatter(trees(5, 8, *WOODLAND), 15, 14, shadow=2.5),)),
    Code.WOODS: _WOODS,
    Code.INHERENT_WOODS: _WOODS,
    Code.LIGHT_JUNGLE: Look((30, 66, 40), 1, (Scatter(trees(6, 10, _BRIGHT), 11, 10), Scatter(_PALM, 30, 28, 0.5))),
    Code.DENSE_JUNGLE: Look(
        (12, 34, 26), 1, (Scatter(trees(7, 12, _DEEP, _GLOSSY), 11, 10, shadow=2.5), Scatter(_PALM, 42, 40, 0.5))
    ),
    Code.WALL: Look((84, 82, 78), 1, (Scatter(rocks(2.4, (192, 190, 182)), 3, 3, shadow=0.4),)),
    Code.HEDGE: Look(HEDGE[0], 1, (Scatter(trees(2.4, 3.4, HEDGE), 3.5, 3.5),)),
    Code.BOCAGE: Look((84, 62, 38), 0.95, (Scatter(trees(3.6, 5.6, _DEEP, HEDGE), 4.5, 4.5, shadow=2.5),)),
    Code.CACTUS_HEDGE: Look((150, 132, 90), 0.95, (Scatter(cactus, 4.5, 4.5, shadow=1),)),
    Code.CLIFF: Look((58, 40, 24), 1),
}
"""From the ground up, which is the order of painting."""

ROOFS: dict[str, Colour] = {"wooden-building": (140, 98, 60), "stone-building": (128, 130, 136), "hut": (192, 156, 84)}

"""Roofs, rubble, timber and barriers that fill a hex or a hexside exactly. Points are offsets from the hex's centre."""

import cmath
import math
from random import Random

from sangar.boards.builtin.art.canvas import SHADOWWARD, Colour, Sketch, toned
from sangar.boards.builtin.shapes import loop, rectangle
from sangar.boards.facts import Barrier, HexFacts, Terrain
from sangar.boards.lattice import CORNERS

HEXAGON = tuple(complex(*corner) for corner in CORNERS)
ROOFS: dict[Terrain, Colour] = {
    Terrain.STONE_BUILDING: (136, 138, 144),
    Terrain.WOODEN_BUILDING: (158, 108, 64),
    Terrain.HUT: (200, 170, 98),
}
RUBBLE: dict[Terrain, Colour] = {Terrain.STONE_RUBBLE: (158, 156, 152), Terrain.WOODEN_RUBBLE: (160, 114, 68)}
_BARRIERS: dict[Barrier, tuple[Colour, float]] = {
    Barrier.WALL: ((168, 164, 154), 4.4),
    Barrier.HEDGE: ((70, 112, 60), 6),
    Barrier.BOCAGE: ((48, 86, 48), 8),
    Barrier.CACTUS_HEDGE: ((98, 148, 112), 5.5),
    Barrier.DUNE_CREST: ((176, 128, 72), 4),
    Barrier.CLIFF: ((92, 66, 42), 6),
    Barrier.ROWHOUSE: ((20, 20, 20), 4),
}
"""With their widths."""
_GROWING = (Barrier.HEDGE, Barrier.BOCAGE, Barrier.CACTUS_HEDGE)
_OUTLINE, _CHARRED, _BRICK = (44, 40, 36), (54, 44, 36), (160, 98, 74)


def middle_of(side: int) -> complex:
    return (HEXAGON[side] + HEXAGON[(side + 1) % 6]) / 2


def draw_roof(sheet: Sketch, facts: HexFacts) -> None:
    """Hipped on each side, and carried to the hexside where the building goes on."""
    colour = ROOFS[facts.terrain]
    for side, joined in enumerate(facts.joined):
        one, other, out = HEXAGON[side] * 0.9, HEXAGON[(side + 1) % 6] * 0.9, middle_of(side)
        facet = toned(colour, 0.98 - 0.26 * (out / abs(out) / SHADOWWARD).real)
        sheet.polygon(loop((0, one, other)), facet)
        for course in range(3, 10):
            sheet.stroke(one * course / 10, other * course / 10, 0.35, toned(facet, 0.84))
        if joined:
            sheet.polygon(loop((one, one + out * 0.12, other + out * 0.12, other)), toned(colour, 0.8))
        else:
            sheet.stroke(one, other, 1, _OUTLINE)
    for corner in HEXAGON:
        sheet.stroke(0, corner * 0.9, 0.7, toned(colour, 0.62))
    if facts.stairway:
        sheet.polygon(rectangle(0, 10.4, 10.4), _OUTLINE)
        sheet.polygon(rectangle(0, 8.8, 8.8), (246, 243, 232))


def draw_rubble(sheet: Sketch, terrain: Terrain, chance: Random) -> None:
    """A bed of dust with a ragged edge, the stumps of walls, and a heap of blocks or planks."""
    colour, wooden = RUBBLE[terrain], terrain is Terrain.WOODEN_RUBBLE

    def spot(reach: float) -> complex:
        side = chance.randrange(6)
        on_rim = HEXAGON[side] + (HEXAGON[(side + 1) % 6] - HEXAGON[side]) * chance.random()
        return on_rim * reach * math.sqrt(chance.random())

    def piece(at: complex, length: float, width: float, shade: Colour, heading: complex) -> None:
        sheet.polygon(rectangle(at + SHADOWWARD * 0.7, length + 0.6, width + 0.6, heading), toned(colour, 0.34))
        sheet.polygon(rectangle(at, length, width, heading), shade)

    sheet.polygon(loop(corner * 0.92 for corner in HEXAGON), toned(colour, 0.7))
    for _ in range(420):
        sheet.dab(spot(1.01), chance.uniform(0.6, 2.2), toned(colour, chance.uniform(0.56, 0.92)))
    for _ in range(170):
        heading, light = cmath.rect(1, chance.uniform(0, 7)), chance.uniform(0.8, 1.3)
        if chance.random() < (0.16 if wooden else 0.05):
            piece(spot(0.8), chance.uniform(8, 15), 1.3, _CHARRED, heading)
        elif wooden:
            piece(spot(0.88), chance.uniform(4, 12), chance.uniform(1.1, 2), toned(colour, light), heading)
        else:
            shade = _BRICK if chance.random() < 0.1 else colour
            piece(spot(0.95), chance.uniform(2, 5.5), chance.uniform(1.6, 3.2), toned(shade, light), heading)
    along = cmath.rect(1, chance.uniform(0, 7))
    for corner, way in ((-17 - 13j, 1), (-17 - 13j, 1j), (17 + 13j, -1), (17 + 13j, -1j)):
        length = chance.uniform(8, 20)
        piece((corner + way * (length / 2 - 1.3)) * along, length, 2.6, toned(colour, 1.36), way * along)


def draw_timber(sheet: Sketch, chance: Random) -> None:
    for stack in (-11 - 17j, 11 - 17j, -22, 0, 22, -11 + 17j, 11 + 17j):
        sheet.polygon(rectangle(stack, 18, 12.6), _CHARRED)
        for plank in range(-2, 3):
            shade = toned((190, 146, 88), chance.uniform(0.82, 1.12))
            sheet.polygon(rectangle(stack + plank * 2.4j + chance.uniform(-1, 1), 18, 2), shade)


def draw_barrier(sheet: Sketch, barrier: Barrier, side: int, chance: Random) -> None:
    (colour, width), start, end = _BARRIERS[barrier], HEXAGON[side], HEXAGON[(side + 1) % 6]
    sheet.stroke(start, end, width, toned(colour, 0.5))
    for post in (start, end):
        sheet.dab(post, width / 2, toned(colour, 0.5))
    for step in range(11):
        at, shade = start + (end - start) * step / 10, toned(colour, chance.uniform(0.85, 1.2))
        if barrier in _GROWING:
            sheet.dab(at - SHADOWWARD * 0.5, width * chance.uniform(0.36, 0.48), shade)
        else:
            sheet.polygon(rectangle(at, 3.3, width - 1.2, (end - start) / abs(end - start)), shade)

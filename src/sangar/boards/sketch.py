"""Drawing terrain that was set by name onto a map's picture."""

from collections.abc import Iterable, Mapping

from PIL import Image, ImageDraw

from sangar.boards.additions import Additions
from sangar.boards.board import centre
from sangar.boards.facts import Barrier, Depression, HexFacts, Terrain
from sangar.boards.lattice import CORNERS, Frame, Point
from sangar.boards.painting import ROAD_WIDTH
from sangar.core.hexes import Hex, neighbours

_SCALE = 2
_GROUND = ("#7d9450", "#b2bc7a", "#c2ab6a", "#a88a4c", "#8a6c38", "#6c5228")
"""By level, from -1."""
_FIELDS = {
    Terrain.GRAIN: "#e6d27a",
    Terrain.KUNAI: "#c9c862",
    Terrain.BRUSH: "#86a55c",
    Terrain.MARSH: "#7a9c84",
    Terrain.WATER: "#86b6d2",
    Terrain.WOODS: "#3f5a32",
    Terrain.LIGHT_JUNGLE: "#3c6a3a",
    Terrain.DENSE_JUNGLE: "#254a2a",
    Terrain.BAMBOO: "#7fa043",
}
_DOTS = {
    Terrain.WOODS: ("#54733f", 9.0),
    Terrain.LIGHT_JUNGLE: ("#54884a", 9.0),
    Terrain.DENSE_JUNGLE: ("#356238", 9.0),
    Terrain.BRUSH: ("#62803f", 3.0),
    Terrain.MARSH: ("#4c7060", 2.0),
    Terrain.BAMBOO: ("#55742a", 2.0),
    Terrain.ORCHARD: ("#54733f", 6.0),
    Terrain.SHELLHOLES: ("#6b5230", 5.0),
    Terrain.CRAG: ("#8f8f88", 6.0),
    Terrain.GRAVEYARD: ("#d9d9d0", 3.0),
    Terrain.LUMBERYARD: ("#96693a", 6.0),
    Terrain.WOODEN_RUBBLE: ("#7a5634", 7.5),
    Terrain.STONE_RUBBLE: ("#77777a", 7.5),
    Terrain.SCRUB: ("#7b7a34", 3.0),
    Terrain.HAMMADA: ("#8c6a30", 2.0),
}
_ROOFS = {Terrain.STONE_BUILDING: "#8e9094", Terrain.WOODEN_BUILDING: "#a06c3c", Terrain.HUT: "#c8a860"}
_BEDS = {
    Depression.WADI: "#6b4a1e",
    Depression.GULLY: "#5e4526",
    Depression.STREAM: "#6fa3c4",
    Depression.SUNKEN_ROAD: "#8a7040",
}
_BARRIERS = {
    Barrier.WALL: "#85827c",
    Barrier.HEDGE: "#3d6130",
    Barrier.BOCAGE: "#2c4522",
    Barrier.CACTUS_HEDGE: "#5f8a4a",
    Barrier.DUNE_CREST: "#8a5c34",
    Barrier.CLIFF: "#3a2614",
    Barrier.ROWHOUSE: "#111111",
}
_ROAD, _OUTLINE = "#dccb92", "#2e2a24"


def sketch(picture: Image.Image, frame: Frame, additions: Additions, hexes: Mapping[Hex, HexFacts]) -> Image.Image:
    """A copy of the picture with the additions drawn in plain shapes."""
    width = max(picture.width, (frame.right - frame.left) * _SCALE)
    scale = width // (frame.right - frame.left)
    picture = picture.resize((width, frame.height * scale), Image.Resampling.LANCZOS)
    pen = _Pen(ImageDraw.Draw(picture), frame.left, scale)
    for hex in additions.hexes:
        _draw_hex(pen, hex, hexes)
    redrawn = [(hex, side) for hex in additions.hexes for side in range(6)]
    for hex, side in [*additions.roads, *redrawn]:
        if hexes[hex].roads[side]:
            pen.stroke(hex, [(0, 0), _middle(side)], _ROAD, ROAD_WIDTH)
    for hex in additions.hexes:
        _draw_building(pen, hex, hexes[hex])
    for hex, side in [*additions.barriers, *redrawn]:
        if barrier := hexes[hex].barriers[side]:
            pen.stroke(hex, [CORNERS[side], CORNERS[(side + 1) % 6]], _BARRIERS[barrier], 5)
    return picture


class _Pen:
    """Draws at offsets from the centre of a hex."""

    def __init__(self, draw: ImageDraw.ImageDraw, left: int, scale: int) -> None:
        self._draw, self._left, self._scale = draw, left, scale

    def shape(self, hex: Hex, offsets: Iterable[Point], colour: str, outline: str | None = None) -> None:
        self._draw.polygon(self._points(hex, offsets), colour, outline, self._scale)

    def dot(self, hex: Hex, offset: Point, colour: str, radius: float) -> None:
        self._draw.circle(self._points(hex, [offset])[0], radius * self._scale, colour)

    def stroke(self, hex: Hex, offsets: list[Point], colour: str, width: int) -> None:
        self._draw.line(self._points(hex, offsets), colour, width * self._scale)
        for offset in offsets:
            self.dot(hex, offset, colour, width / 2 - 0.25)

    def _points(self, hex: Hex, offsets: Iterable[Point]) -> list[Point]:
        x, y = centre(hex)
        return [((x + across - self._left) * self._scale, (y + down) * self._scale) for across, down in offsets]


def _draw_hex(pen: _Pen, hex: Hex, hexes: Mapping[Hex, HexFacts]) -> None:
    facts = hexes[hex]
    level = facts.level + (facts.depression is not None and not facts.bridge)
    pen.shape(hex, CORNERS, _GROUND[min(max(level + 1, 0), len(_GROUND) - 1)])
    if facts.terrain in _FIELDS:
        pen.shape(hex, _ring(0.88 if any(facts.bypass) else 1), _FIELDS[facts.terrain])
    if facts.terrain in _DOTS:
        for offset in _ring(0.54):
            pen.dot(hex, offset, *_DOTS[facts.terrain])
    if facts.depression:
        onward = [side for side, other in enumerate(neighbours(hex)) if other in hexes and hexes[other].depression]
        for end in [*map(_middle, onward), (0.0, 0.0)]:
            pen.stroke(hex, [(0, 0), end], _BEDS[facts.depression], 20)


def _draw_building(pen: _Pen, hex: Hex, facts: HexFacts) -> None:
    if facts.terrain not in _ROOFS:
        return
    pen.shape(hex, _ring(0.8), _ROOFS[facts.terrain], _OUTLINE)
    for side, joined in enumerate(facts.joined):
        if joined:
            pen.stroke(hex, [(0, 0), _middle(side)], _ROOFS[facts.terrain], 26)
    if facts.stairway:
        pen.shape(hex, [(-3, -3), (3, -3), (3, 3), (-3, 3)], "white")


def _ring(size: float) -> list[Point]:
    return [(across * size, down * size) for across, down in CORNERS]


def _middle(side: int) -> Point:
    (x, y), (other_x, other_y) = CORNERS[side], CORNERS[(side + 1) % 6]
    return (x + other_x) / 2, (y + other_y) / 2

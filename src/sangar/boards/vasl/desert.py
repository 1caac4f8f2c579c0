"""VASL's desert overlays. Their art is stippled and its colours mean different things, so they are read by the hex."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from sangar.boards.board import centre
from sangar.boards.codes import Code
from sangar.boards.lattice import corner
from sangar.boards.overlays.overlay import pixels_of
from sangar.boards.vasl.artwork import LEAST_SPECKLES, Flags, Reading, Sheet, Values
from sangar.boards.vasl.palette import colour
from sangar.core.hexes import SIDES

Point = tuple[float, float]

_SAND = (colour(252, 223, 89), colour(252, 232, 139))
_LANDFORMS = {
    "d": (Code.DEIR, ()),
    "h": (Code.HILLOCK, (colour(180, 132, 16), colour(145, 107, 27), colour(114, 83, 42))),
    "s": (Code.SAND, _SAND),
    "sd": (Code.LOW_DUNE, _SAND),
}
"""By family: the code, and the colours that show it. A deir is every hex of its overlay."""
FAMILIES = (*_LANDFORMS, "w")
_SUMMIT, _CREST = colour(114, 83, 42), colour(120, 79, 48)
_WADI = (colour(164, 120, 0), colour(83, 51, 37), colour(65, 54, 28))
_LEAST_PAINT = 150
_LEAST_SUMMIT = 1500
_LEAST_CREST, _CREST_RADIUS, _CREST_HALF_WIDTH = 20, 8, 3.0
_BANK_WIDTH, _WADI_MIDDLE = 7, 12


def read_desert(sheet: Sheet, family: str, codes: Values) -> Reading:
    """`codes` is what the shared palette makes of each pixel, which is right for scrub and hammada."""
    terrain = np.zeros(codes.shape, np.uint8)
    if family == "w":
        terrain[_wadi(sheet)] = Code.WADI
    else:
        _fill_landform(sheet, terrain, *_LANDFORMS[family])
    for code in (Code.SCRUB, Code.HAMMADA):
        speckles = codes == code
        hexes = [hex for hex in sheet.hexes if sheet.count(speckles, hex) >= LEAST_SPECKLES]
        terrain[speckles & pixels_of(hexes, codes.shape) & (terrain != Code.WADI)] = code
    if family == "sd":
        _draw_crests(sheet, terrain)
    return Reading(terrain, -(terrain == Code.WADI).astype(np.int8), frozenset())


def _fill_landform(sheet: Sheet, terrain: NDArray[np.uint8], code: Code, colours: Iterable[int]) -> None:
    paint, summit = np.isin(sheet.colours, list(colours)), sheet.colours == _SUMMIT
    for hex in sheet.hexes:
        window, inside = sheet.inside(hex)
        if code is Code.HILLOCK and sheet.count(summit, hex) >= _LEAST_SUMMIT:
            terrain[window][inside] = Code.HILLOCK_SUMMIT
        elif code is Code.DEIR or sheet.count(paint, hex) >= _LEAST_PAINT:
            terrain[window][inside] = code


def _wadi(sheet: Sheet) -> Flags:
    """The drawn bed is a thread. With its banks and the middles of its hexes it is about as wide as a gully."""
    bed = np.isin(sheet.colours, _WADI)
    hexes = [hex for hex in sheet.hexes if sheet.count(bed, hex) >= _LEAST_PAINT]
    blurred = Image.fromarray(bed.astype(np.uint8) * 255).filter(ImageFilter.BoxBlur(_BANK_WIDTH))
    wadi = np.asarray(blurred) > 32
    for hex in hexes:
        window = sheet.frame.window(hex)
        wadi[window] |= _along(wadi, window, centre(hex), centre(hex), _WADI_MIDDLE)
    return wadi & pixels_of(hexes, bed.shape)


def _draw_crests(sheet: Sheet, terrain: NDArray[np.uint8]) -> None:
    crest = sheet.colours == _CREST
    for hex in sheet.hexes:
        window = sheet.frame.window(hex)
        for side in SIDES:
            start, stop = corner(hex, side), corner(hex, side + 1)
            middle = ((start[0] + stop[0]) / 2, (start[1] + stop[1]) / 2)
            if np.count_nonzero(sheet.near(crest, middle, _CREST_RADIUS)) >= _LEAST_CREST:
                terrain[window][_along(crest, window, start, stop, _CREST_HALF_WIDTH)] = Code.DUNE_CREST


def _along(whole: Flags, window: tuple[slice, slice], start: Point, stop: Point, reach: float) -> Flags:
    """Which pixels of the window are within reach of the line between two points."""
    height, width = whole[window].shape
    ys, xs = np.ogrid[:height, :width]
    points = (xs + window[1].start + 0.5 - start[0]) + 1j * (ys + window[0].start + 0.5 - start[1])
    line = complex(stop[0] - start[0], stop[1] - start[1])
    nearest = np.clip((points / line).real, 0, 1) * line if line else 0
    return np.asarray(np.abs(points - nearest) <= reach)

"""What the colours of VASL's artwork stand for. `colours.csv` gives each a terrain code, a level, both or neither."""

import csv
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from sangar.boards.codes import Code

UNSAID = -100
"""In place of a code or a level that a colour does not give."""
Colours = NDArray[np.int32]
"""Pixels as 0xRRGGBB, or -1 where the picture is transparent."""
_MOST_COLOURS = 20_000
_FARTHEST_GUESS = 8
_GREY_SPREAD = 12
_DARKEST_ROOF = 20


class Meaning(NamedTuple):
    code: int = UNSAID
    level: int = UNSAID


def colour(red: int, green: int, blue: int) -> int:
    return red << 16 | green << 8 | blue


def colours_of(picture: Image.Image) -> Colours:
    red, green, blue, alpha = np.moveaxis(np.asarray(picture.convert("RGBA")).astype(np.int32), -1, 0)
    return np.where(alpha >= 128, red << 16 | green << 8 | blue, -1).astype(np.int32)


@cache
def shared_palette() -> Mapping[int, Meaning]:
    rows = csv.reader(files(__package__).joinpath("colours.csv").read_text("utf-8").splitlines()[1:])
    return {
        colour(int(red), int(green), int(blue)): Meaning(int(code or UNSAID), int(level or UNSAID))
        for red, green, blue, code, level in rows
    }


def look_up(
    colours: Colours, palette: Mapping[int, Meaning], guess: bool
) -> tuple[NDArray[np.int16], NDArray[np.int16], float]:
    """Each pixel's code and level, and the share of the opaque pixels whose colour is not in the palette.

    With `guess`, such a colour is read as a close one that is, unless the picture has too many to be flat artwork.
    """
    present, counts = np.unique(colours, return_counts=True)
    strange = np.array([each >= 0 and each not in palette for each in present.tolist()])
    meanings = np.array([palette.get(each, Meaning()) for each in present.tolist()], np.int16)
    if guess and 0 < strange.sum() <= _MOST_COLOURS:
        meanings[strange] = _nearest(present[strange], palette)
    places = np.searchsorted(present, colours)
    share = counts[strange].sum() / max(counts[present >= 0].sum(), 1)
    return meanings[places, 0], meanings[places, 1], float(share)


def _nearest(strange: Colours, palette: Mapping[int, Meaning]) -> NDArray[np.int16]:
    wanted, known = _channels(strange), _channels(np.array(list(palette), np.int32))
    distances = (known**2).sum(axis=1) - 2 * wanted @ known.T
    meanings: NDArray[np.int16] = np.array(list(palette.values()), np.int16)[distances.argmin(axis=1)]
    # Shades that differ by 1 stand for different levels, so only plain ground and water can be trusted with one.
    meanings[~np.isin(meanings[:, 0], (Code.OPEN, Code.WATER)), 1] = UNSAID
    meanings[distances.min(axis=1) + (wanted**2).sum(axis=1) > _FARTHEST_GUESS**2] = Meaning()
    # Crags, walls and rails have greys among those of the roofs, and would speckle a smoothed roof.
    grey = np.ptp(wanted, axis=1) <= _GREY_SPREAD
    meanings[grey] = Meaning(Code.STONE_HOUSE)
    meanings[grey & ((wanted.max(axis=1) < _DARKEST_ROOF) | (wanted.min(axis=1) > 255 - _DARKEST_ROOF))] = Meaning()
    return meanings


def _channels(colours: Colours) -> NDArray[np.int32]:
    return np.stack([colours >> 16, colours >> 8 & 255, colours & 255], axis=-1).astype(np.int32)

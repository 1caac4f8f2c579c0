"""The hex lattice in pixels: centres, corners, sides, and which hex each pixel belongs to."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from sangar.boards.board import COLUMN_PITCH, COLUMNS, ROW_PITCH, centre
from sangar.core.hexes import Hex

Point = tuple[float, float]

CORNERS = ((-18.75, -32.25), (18.75, -32.25), (37.5, 0.0), (18.75, 32.25), (-18.75, 32.25), (-37.5, 0.0))
SAMPLES = ((0.0, -31.25), (26.929, -15.125), (26.929, 15.125), (0.0, 31.25), (-26.929, 15.125), (-26.929, -15.125))
"""From the centre to a point just inside the middle of each side."""
CENTRE_ZONE = 6
"""A pixel's zone is this, or the side whose sample point is nearer to it than the centre is."""
LETTERS = tuple(chr(ord("A") + column % 26) * (1 + column // 26) for column in range(COLUMNS))

_TILE_COLUMNS, _TILE_ROWS = 4, 2
_TILE_WIDTH, _TILE_HEIGHT = 225, 129


def printed_name(hex: Hex) -> str:
    """
    >>> printed_name(Hex(28, 6))
    'CC6'
    """
    return f"{LETTERS[hex.column]}{hex.row}"


def corner(hex: Hex, number: int) -> Point:
    x, y = centre(hex)
    across, down = CORNERS[number % 6]
    return x + across, y + down


def hex_at(x: int, y: int) -> Hex:
    columns, rows, _ = _tile()
    (across, x), (down, y) = divmod(x, _TILE_WIDTH), divmod(y, _TILE_HEIGHT)
    return Hex(across * _TILE_COLUMNS + int(columns[y, x]), down * _TILE_ROWS + int(rows[y, x]))


@dataclass(frozen=True)
class Frame:
    """The rectangle of the lattice that a map covers. Arrays start at x = 0 even if a crop starts further right."""

    first_column: int
    last_column: int
    rows: int
    left: int
    right: int

    @property
    def height(self) -> int:
        return round(self.rows * ROW_PITCH)

    @cached_property
    def hexes(self) -> tuple[Hex, ...]:
        columns = range(self.first_column, self.last_column + 1)
        return tuple(Hex(column, row) for column in columns for row in range(1 - column % 2, self.rows + 1))

    @property
    def stride(self) -> int:
        return self.rows + 3

    @property
    def slots(self) -> int:
        """The length of a table by `index`, which has room for a ring of hexes around the map."""
        return (self.last_column + 3) * self.stride

    def index(self, hex: Hex) -> int:
        return (hex.column + 1) * self.stride + hex.row + 1

    def hex(self, index: int) -> Hex:
        column, row = divmod(index, self.stride)
        return Hex(column - 1, row - 1)

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x < self.right and 0 <= y < self.height

    def centre_pixel(self, hex: Hex) -> tuple[int, int]:
        x, y = centre(hex)
        return min(max(int(x), self.left), self.right - 1), min(int(y), self.height - 1)

    def window(self, hex: Hex) -> tuple[slice, slice]:
        """The part of a pixel array that holds a hex."""
        x, y = centre(hex)
        return np.s_[max(int(y) - 33, 0) : int(y) + 34, max(int(x) - 38, self.left) : int(x) + 39]

    @property
    def owners(self) -> NDArray[np.int16]:
        """The `index` of each pixel's hex."""
        return _owners_and_zones(self.right, self.height, self.stride)[0]

    @property
    def zones(self) -> NDArray[np.int8]:
        return _owners_and_zones(self.right, self.height, self.stride)[1]


@lru_cache(maxsize=4)
def _owners_and_zones(width: int, height: int, stride: int) -> tuple[NDArray[np.int16], NDArray[np.int8]]:
    columns, rows, zones = _tile()
    across, down = np.arange(width) // _TILE_WIDTH, np.arange(height) // _TILE_HEIGHT
    repeats = (down[-1] + 1, across[-1] + 1)
    owners = np.tile((columns + 1) * stride + rows + 1, repeats)[:height, :width].astype(np.int16)
    owners += (across * _TILE_COLUMNS * stride).astype(np.int16)
    owners += (down * _TILE_ROWS).astype(np.int16)[:, None]
    return owners, np.ascontiguousarray(np.tile(zones, repeats)[:height, :width])


@cache
def _tile() -> tuple[NDArray[np.int16], NDArray[np.int16], NDArray[np.int8]]:
    """Column, row and zone of each pixel in the smallest patch of whole pixels that repeats."""
    ys, xs = np.mgrid[:_TILE_HEIGHT, :_TILE_WIDTH]
    # Lower rows come first so that they win ties, which keeps the top line of pixels on the map.
    near = np.array([(column, row) for row in range(_TILE_ROWS + 1, -1, -1) for column in range(_TILE_COLUMNS + 1)])
    centres_x, centres_y = near[:, 0] * COLUMN_PITCH, (near[:, 1] - 0.5 + near[:, 0] % 2 / 2) * ROW_PITCH
    owner = np.argmin((xs[..., None] - centres_x) ** 2 + (ys[..., None] - centres_y) ** 2, axis=-1)
    marks = np.array([(0.0, 0.0), *SAMPLES])
    marks_x = np.floor(centres_x[owner][..., None] + marks[:, 0])
    marks_y = np.floor(centres_y[owner][..., None] + marks[:, 1])
    nearest = np.argmin((xs[..., None] - marks_x) ** 2 + (ys[..., None] - marks_y) ** 2, axis=-1)
    zones = np.where(nearest == 0, CENTRE_ZONE, nearest - 1)
    return near[owner, 0].astype(np.int16), near[owner, 1].astype(np.int16), zones.astype(np.int8)

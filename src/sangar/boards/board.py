"""One board, from whatever source, as the pixel arrays that maps are made of."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from sangar.core.hexes import Hex

WIDTH, HEIGHT = 1800, 645
COLUMNS, ROWS = 33, 10
COLUMN_PITCH, ROW_PITCH = 56.25, 64.5


def centre(hex: Hex) -> tuple[float, float]:
    """The exact centre of a hex, in pixels. On a board, column 0 is A and the row is the printed number.

    >>> centre(Hex(16, 5))
    (900.0, 290.25)
    """
    return COLUMN_PITCH * hex.column, ROW_PITCH * (hex.row - (0 if hex.column & 1 else 0.5))


class Format(NamedTuple):
    """A board's size in hexes, and where its names begin."""

    columns: int = COLUMNS
    rows: int = ROWS
    first_letter: int = 0
    """Of its first column: 0 for A."""
    added_number: int = 0
    """What its printed numbers have more than those of a standard board."""

    @property
    def width(self) -> int:
        return round((self.columns - 1) * COLUMN_PITCH)

    @property
    def height(self) -> int:
        return round(self.rows * ROW_PITCH)

    def printed(self, hex: Hex) -> Hex:
        """A hex counted from the board's corner, as its name gives it."""
        return Hex(hex.column + self.first_letter, hex.row + self.added_number)


STANDARD = Format()


@dataclass(frozen=True, eq=False)
class Board:
    """A geomorphic board. Both arrays have the shape (height, width) of its format, so they are indexed [y, x]."""

    name: str
    title: str
    terrain: NDArray[np.uint8]
    """Each pixel's code (see `codes`). Inherent terrain such as orchard fills its hexes from edge to edge."""
    elevation: NDArray[np.int8]
    """The level of the ground under each pixel. A gully's pixels are already one level down."""
    draw: Callable[[], Image.Image] = field(repr=False)
    """Makes the picture: as large as the arrays, or a whole multiple of that."""
    stairways: frozenset[Hex] = frozenset()
    """Printed stairwells, counted from the board's corner. A building with just one upper level needs none."""
    printed_names: bool = False
    """The picture carries hex lines and names."""
    warnings: tuple[str, ...] = ()
    format: Format = STANDARD

    def __post_init__(self) -> None:
        if not self.terrain.shape == self.elevation.shape == (shape := (self.format.height, self.format.width)):
            raise ValueError(f"a board's arrays must have the shape {shape}")

    @cached_property
    def content_hash(self) -> str:
        """Changes with anything that affects play, and with nothing else."""
        digest = hashlib.sha256(np.ascontiguousarray(self.terrain).data)
        digest.update(np.ascontiguousarray(self.elevation).data)
        digest.update(repr([tuple(hex) for hex in sorted(self.stairways)]).encode())
        return digest.hexdigest()[:16]

    @cached_property
    def picture(self) -> Image.Image:
        return self.draw().convert("RGB")

    @cached_property
    def coarse_picture(self) -> Image.Image:
        """As large as the arrays, and made without keeping the finer one."""
        return self.draw().convert("RGB").resize((self.format.width, self.format.height), Image.Resampling.LANCZOS)

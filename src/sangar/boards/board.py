"""One board, from whatever source, as the pixel arrays that maps are made of."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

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


@dataclass(frozen=True, eq=False)
class Board:
    """A standard geomorphic board. Both arrays have the shape (HEIGHT, WIDTH), so they are indexed [y, x]."""

    name: str
    title: str
    terrain: NDArray[np.uint8]
    """Each pixel's code (see `codes`). Inherent terrain such as orchard fills its hexes from edge to edge."""
    elevation: NDArray[np.int8]
    """The level of the ground under each pixel. A gully's pixels are already one level down."""
    draw: Callable[[], Image.Image] = field(repr=False)
    """Makes the picture: WIDTH × HEIGHT, or a whole multiple of that."""
    stairways: frozenset[Hex] = frozenset()
    """Printed stairwells. A building with just one upper level needs none."""
    printed_names: bool = False
    """The picture carries hex lines and names."""
    warnings: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not self.terrain.shape == self.elevation.shape == (HEIGHT, WIDTH):
            raise ValueError(f"a board's arrays must have the shape {(HEIGHT, WIDTH)}")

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

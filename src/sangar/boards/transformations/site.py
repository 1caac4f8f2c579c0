"""The part of a map on which one transformation works."""

from collections.abc import Callable, Iterable
from functools import cached_property

import numpy as np

from sangar.boards.board import centre
from sangar.boards.codes import Code
from sangar.boards.facts import HexFacts
from sangar.boards.lattice import CENTRE_ZONE, Point
from sangar.boards.mosaic import Grid
from sangar.boards.names import Names
from sangar.boards.sight.tables import read_cells
from sangar.boards.survey import survey
from sangar.boards.transformations.masks import Mask
from sangar.core.hexes import Hex

Window = tuple[slice, slice]


class Site:
    """A copy of a grid to change in place, within one board or all over."""

    def __init__(self, grid: Grid, names: Names, board: str | None) -> None:
        self._original = grid
        self._places = names.board(board) if board else names.full
        self.grid = grid._replace(terrain=grid.terrain.copy(), elevation=grid.elevation.copy())
        self.names = names
        self.scope = self.covering(self._places)

    @cached_property
    def all_hexes(self) -> dict[Hex, HexFacts]:
        """As they stood before this transformation, so that the order of its steps does not matter."""
        return survey(self._original, read_cells(self._original))

    @cached_property
    def hexes(self) -> dict[Hex, HexFacts]:
        return {hex: self.all_hexes[hex] for hex in self._places}

    def covering(self, hexes: Iterable[Hex]) -> Mask:
        frame = self.grid.frame
        chosen = np.zeros(frame.slots, np.bool_)
        chosen[[frame.index(hex) for hex in hexes]] = True
        return chosen[frame.owners]

    def pixels(self, codes: Mask) -> Mask:
        return codes[self.grid.terrain] & self.scope

    def bare(self) -> Mask:
        """Where new terrain can grow: open ground, and the middle of a deir's hex, which so remains a deir."""
        terrain = self.grid.terrain
        return np.asarray((terrain == Code.OPEN) | ((terrain == Code.DEIR) & (self.grid.frame.zones == CENTRE_ZONE)))

    def inside(self, hex: Hex) -> tuple[Window, Mask]:
        """The window around a hex, and which of its pixels are the hex's own."""
        frame = self.grid.frame
        window = frame.window(hex)
        return window, frame.owners[window] == frame.index(hex)

    def disc(self, hex: Hex, radius: float, offset: Point = (0, 0)) -> Mask:
        """Within the hex's window."""
        rows, columns = window = self.grid.frame.window(hex)
        (x, y), (height, width) = centre(hex), self.grid.terrain[window].shape
        ys, xs = np.ogrid[rows.start : rows.start + height, columns.start : columns.start + width]
        return np.asarray(np.hypot(xs - x - offset[0], ys - y - offset[1]) <= radius)


Change = Callable[[Site], None]

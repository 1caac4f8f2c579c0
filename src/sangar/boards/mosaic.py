"""Boards turned, cropped and butted together on one lattice."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from sangar.boards.board import COLUMN_PITCH, COLUMNS, HEIGHT, ROWS, WIDTH, Board
from sangar.boards.lattice import LETTERS, Frame
from sangar.boards.layout import Placement, parse_layout
from sangar.boards.library import find_board, has_board
from sangar.core.errors import InputError
from sangar.core.hexes import Hex

_HALF_HEX = 38


@dataclass(frozen=True)
class Tile:
    """A board in its place. `first` and `last` are the columns kept, counted from the left after any turning."""

    board: Board
    reversed: bool
    first: int
    last: int
    shift: int = 0
    """Added to those columns to give the map's."""
    tier: int = 0
    """How many boards lie above it."""
    meets_left: bool = False
    meets_right: bool = False

    def place(self, printed: Hex) -> Hex:
        """Where a hex of the board lies on the map."""
        column, row = _turn(printed) if self.reversed else printed
        return Hex(column + self.shift, row + self.tier * ROWS)

    def hexes(self) -> Iterator[tuple[Hex, Hex]]:
        """Each hex that is kept: as printed, and on the map."""
        for column in range(self.first, self.last + 1):
            for row in range(1 - column % 2, ROWS + 1):
                printed = _turn(Hex(column, row)) if self.reversed else Hex(column, row)
                yield printed, self.place(printed)

    def letter(self, column: int) -> str:
        return LETTERS[COLUMNS - 1 - column if self.reversed else column]

    @property
    def offset(self) -> int:
        return int(self.shift * COLUMN_PITCH // 1)

    @property
    def span(self) -> tuple[int, int]:
        """Its pixels on the map, left to right. A crop keeps its last hexes whole unless another board shares them."""
        left = int((self.first + self.shift) * COLUMN_PITCH) - (0 if self.meets_left else _HALF_HEX)
        right = int((self.last + self.shift) * COLUMN_PITCH) + (0 if self.meets_right else _HALF_HEX)
        return max(left, self.offset), min(right, self.offset + WIDTH)


class Grid(NamedTuple):
    """The pixels of a whole map, indexed [y, x]."""

    frame: Frame
    terrain: NDArray[np.uint8]
    elevation: NDArray[np.int8]
    stairways: frozenset[Hex]


def arrange(layout: str) -> tuple[Tile, ...]:
    """The boards of a layout in reading order. The first keeps its own column numbers, so a crop changes no LOS."""
    rows = [[_tile(placement) for placement in row] for row in parse_layout(layout)]
    tiles: list[Tile] = []
    for tier, row in enumerate(rows):
        column, before = rows[0][0].first, rows[0][0]
        for position, tile in enumerate(row):
            if (column - tile.first) % 2:
                raise _out_of_step(before, before.last if position else before.first, tile)
            meets_left, meets_right = position > 0, position < len(row) - 1
            tiles.append(
                replace(tile, shift=column - tile.first, tier=tier, meets_left=meets_left, meets_right=meets_right)
            )
            column, before = column + tile.last - tile.first, tile
        if _hexrows(row) != _hexrows(rows[0]):
            raise InputError(
                f"the rows of the map {layout!r} cannot meet: row 1 is {_hexrows(rows[0])} hexrows wide"
                f" and row {tier + 1} is {_hexrows(row)}"
            )
    return tuple(tiles)


def join(tiles: tuple[Tile, ...]) -> Grid:
    frame = Frame(
        first_column=tiles[0].first,
        last_column=tiles[-1].last + tiles[-1].shift,
        rows=(tiles[-1].tier + 1) * ROWS,
        left=max(0, *(tile.span[0] for tile in tiles if not tile.meets_left)),
        right=min(tile.span[1] for tile in tiles if not tile.meets_right),
    )
    terrain = np.zeros((frame.height, frame.right), np.uint8)
    elevation = np.zeros((frame.height, frame.right), np.int8)
    for tile in tiles:
        left, right = max(tile.span[0], frame.left), min(tile.span[1], frame.right)
        way = -1 if tile.reversed else 1
        source = np.s_[:, left - tile.offset : right - tile.offset]
        target = np.s_[tile.tier * HEIGHT : (tile.tier + 1) * HEIGHT, left:right]
        terrain[target] = tile.board.terrain[::way, ::way][source]
        elevation[target] = tile.board.elevation[::way, ::way][source]
    stairways = frozenset(hex for tile in tiles for printed, hex in tile.hexes() if printed in tile.board.stairways)
    return Grid(frame, terrain, elevation, stairways)


def join_pictures(tiles: tuple[Tile, ...], frame: Frame) -> Image.Image:
    """The map's picture, at the resolution of its finest board."""
    scale = max(tile.board.picture.width // WIDTH for tile in tiles)
    whole = Image.new("RGB", ((frame.right - frame.left) * scale, frame.height * scale))
    for tile in tiles:
        picture = tile.board.picture.resize((WIDTH * scale, HEIGHT * scale), Image.Resampling.LANCZOS)
        if tile.reversed:
            picture = picture.transpose(Image.Transpose.ROTATE_180)
        left, right = tile.span
        kept = picture.crop(((left - tile.offset) * scale, 0, (right - tile.offset) * scale, picture.height))
        whole.paste(kept, ((left - frame.left) * scale, tile.tier * HEIGHT * scale))
    return whole


def _tile(placement: Placement) -> Tile:
    word, first, last = placement
    if len(word) > 1 and word[-1] in "rR" and not has_board(word) and (word[-2].isdigit() or has_board(word[:-1])):
        return Tile(find_board(word[:-1]), True, COLUMNS - 1 - last, COLUMNS - 1 - first)
    return Tile(find_board(word), False, first, last)


def _turn(hex: Hex) -> Hex:
    return Hex(COLUMNS - 1 - hex.column, ROWS + 1 - hex.column % 2 - hex.row)


def _hexrows(row: list[Tile]) -> int:
    return 1 + sum(tile.last - tile.first for tile in row)


def _out_of_step(placed: Tile, column: int, tile: Tile) -> InputError:
    return InputError(
        f"hexrow {tile.letter(tile.first)} of board {tile.board.name} cannot meet hexrow {placed.letter(column)} of"
        f" board {placed.board.name}: their hexes are half a hex out of step. Crop one hexrow more or less"
    )

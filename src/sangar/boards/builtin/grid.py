"""The hexes of a standard board: their names, and where they lie. A point is the complex number x + yj, in pixels."""

import re
from collections.abc import Collection, Iterable

from sangar.boards import lattice
from sangar.boards.board import COLUMNS, ROWS, centre
from sangar.core.errors import InputError
from sangar.core.hexes import Hex, neighbours

Hexside = tuple[Hex, Hex]
"""The two hexes that share it, in sorted order."""


def named_hex(name: str) -> Hex:
    if match := re.fullmatch(r"([A-Z])(\1?)([0-9]{1,2})", name.upper()):
        hex = Hex(ord(match[1]) - ord("A") + 26 * len(match[2]), int(match[3]))
        if on_board(hex):
            return hex
    raise InputError(f"{name[:80]!r} is not a hex of the board, which runs from A1 to GG10")


def on_board(hex: Hex) -> bool:
    return 0 <= hex.column < COLUMNS and 1 - hex.column % 2 <= hex.row <= ROWS


def is_half_hex(hex: Hex) -> bool:
    return hex.column in (0, COLUMNS - 1) or (hex.column % 2 == 1 and hex.row in (0, ROWS))


def hexside(one: Hex, other: Hex) -> Hexside:
    return (one, other) if one < other else (other, one)


def middle(hex: Hex) -> complex:
    return complex(*centre(hex))


def corner(hex: Hex, index: int) -> complex:
    return complex(*lattice.corner(hex, index))


def clusters(hexes: Iterable[Hex]) -> list[list[Hex]]:
    """The hexes in groups that touch, in a fixed order."""
    left = dict.fromkeys(sorted(hexes))
    groups = []
    while left:
        group = [next(iter(left))]
        del left[group[0]]
        for hex in group:
            for other in neighbours(hex):
                if other in left:
                    del left[other]
                    group.append(other)
        groups.append(sorted(group))
    return groups


def borders(hexes: Collection[Hex]) -> list[list[complex]]:
    """The corners along each border of an area: clockwise around it, anticlockwise around its holes."""
    left = {(hex, side): None for hex in sorted(hexes) for side in range(6) if neighbours(hex)[side] not in hexes}
    loops = []
    while left:
        hex, side = next(iter(left))
        loop = []
        while (hex, side) in left:
            del left[hex, side]
            loop.append(corner(hex, side))
            ahead = neighbours(hex)[(side + 1) % 6]
            hex, side = (ahead, (side - 1) % 6) if ahead in hexes else (hex, (side + 1) % 6)
        loops.append(loop)
    return loops

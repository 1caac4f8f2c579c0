"""Sangar's own overlays. Each is a board description in `pieces`, from which the hexes that hold something are cut."""

from functools import lru_cache

from sangar.boards.builtin import FOLDER, read_board
from sangar.boards.builtin.grid import named_hex
from sangar.boards.overlays.overlay import Overlay, cut_overlay
from sangar.core.errors import unknown

PIECES = FOLDER / "pieces"
FIRST = named_hex("Q5")
"""An overlay's first hex. Its second is the one above."""


def builtin_overlay_names() -> list[str]:
    return sorted(path.stem for path in PIECES.glob("*.yaml"))


@lru_cache(maxsize=16)
def builtin_overlay(name: str) -> Overlay:
    if name not in builtin_overlay_names():
        raise unknown("overlay", name, builtin_overlay_names())
    board = read_board(PIECES / f"{name}.yaml")
    described = board.description
    groups = [each.hexes for kind in (described.patches, described.courses, described.buildings) for each in kind]
    return cut_overlay(name, board, (hex for group in groups for hex in group), FIRST)

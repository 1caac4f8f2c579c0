"""The boards that ship with Sangar, each drawn from a short description (docs/board-format.md)."""

import hashlib
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path

from PIL import Image

from sangar.boards.board import Board
from sangar.boards.builtin.arrays import elevation_array, terrain_array
from sangar.boards.builtin.board_file import read_description
from sangar.boards.builtin.description import Description
from sangar.boards.builtin.layout import Layout, lay_out
from sangar.core.errors import unknown
from sangar.core.yamlfiles import read_document

FOLDER = Path(__file__).parent
DRAWING_VERSION = 1
"""Raise this when the same description comes to be drawn differently, so that saves and caches notice."""


@dataclass(frozen=True, eq=False, kw_only=True)
class DescribedBoard(Board):
    description: Description

    @cached_property
    def content_hash(self) -> str:
        """Of the description, since a platform's rounding could move a pixel."""
        text = f"{DRAWING_VERSION} {self.description.fingerprint()}"
        return hashlib.sha256(text.encode()).hexdigest()[:16]


def builtin_names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.yaml"))


def builtin_board(name: str) -> DescribedBoard:
    """A built-in board by its name, in any letter case.

    >>> builtin_board("village").terrain.shape
    (645, 1800)
    """
    if name.lower() not in builtin_names():
        raise unknown("board", name, builtin_names())
    return _builtin_board(name.lower())


@cache
def _builtin_board(name: str) -> DescribedBoard:
    return read_board(FOLDER / f"{name}.yaml")


def read_board(path: Path) -> DescribedBoard:
    """The board that a description file draws. It is named after the file."""
    return draw_board(path.stem.lower(), read_description(read_document(path)))


def draw_board(name: str, description: Description) -> DescribedBoard:
    layout = lay_out(description)
    terrain = terrain_array(layout)
    return DescribedBoard(
        name=name,
        title=description.title,
        terrain=terrain,
        elevation=elevation_array(layout, terrain),
        draw=partial(_picture, layout),
        stairways=frozenset(hex for building in description.buildings for hex in building.stairways),
        description=description,
    )


def _picture(layout: Layout) -> Image.Image:
    from sangar.boards.builtin.art import paint

    return paint(layout)

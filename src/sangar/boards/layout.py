"""What a map is made of, as plain data: boards in rows, and terrain added by name."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from sangar.boards.board import COLUMNS
from sangar.boards.lattice import LETTERS
from sangar.core.errors import InputError

MOST_BOARDS = 16
_PLACEMENT = re.compile(r"(?P<name>\w[\w-]*)(?:\[(?P<first>[a-z]+)[-–](?P<last>[a-z]+)\])?", re.IGNORECASE)


@dataclass(frozen=True)
class MapSpec:
    """Everything needed to build a map again."""

    layout: str
    """Boards side by side, rows of them separated by `/`, as in `2 / 4r` or `4r[R-GG]`."""
    month: int = 7
    terrain: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Pairs of a hex or hexside and its words: `("C3", ("woods", "level-1"))`, `("C3-C4", ("wall",))`."""
    roads: tuple[tuple[str, ...], ...] = ()
    """Chains of adjacent hexes."""
    overlays: tuple[str, ...] = ()
    """In the order in which they are laid, each like `D3 on 27K5-27K4`."""
    transformations: tuple[str, ...] = ()
    """Phrases such as `pacific` or `all orchards are shellholes`, applied in order."""


class Placement(NamedTuple):
    """One board of a layout. The columns are the board's own, before any turning."""

    word: str
    """The name as typed, perhaps with the `r` that reverses it: only the library knows if that is part of a name."""
    first_column: int
    last_column: int


def parse_layout(layout: str) -> tuple[tuple[Placement, ...], ...]:
    """Rows of boards, top to bottom.

    >>> parse_layout("4r[A-P]")
    ((Placement(word='4r', first_column=0, last_column=15),),)
    """
    tight = re.sub(r"\[[^\[\]]*\]", lambda crop: "".join(crop[0].split()), " ".join(layout.split())).replace(" [", "[")
    rows = [row.split() for row in tight.split("/")]
    if not all(rows):
        raise InputError(f"the map {layout[:80]!r} has a row with no board; write it like '2' or '2 / 4r'")
    if sum(map(len, rows)) > MOST_BOARDS:
        raise InputError(f"a map can have at most {MOST_BOARDS} boards")
    return tuple(tuple(map(_placement, row)) for row in rows)


def _placement(text: str) -> Placement:
    match = _PLACEMENT.fullmatch(text)
    if not match:
        raise InputError(f"{text[:80]!r} is not a board; write it like 4, 4r (reversed) or 4r[A-P] (cropped)")
    if not match["first"]:
        return Placement(match["name"], 0, COLUMNS - 1)
    letters = match["first"].upper(), match["last"].upper()
    if not set(letters) <= set(LETTERS):
        raise InputError(f"{text[:80]!r}: hexrows run from A to Z and then AA to GG")
    first, last = sorted(map(LETTERS.index, letters))
    if first == last:
        raise InputError(f"{text[:80]!r}: a crop needs at least two hexrows")
    return Placement(match["name"], first, last)

"""A board as its file describes it, hex by hex."""

from dataclasses import dataclass, field, replace
from typing import Literal, get_args

from sangar.boards.board import COLUMNS, ROWS
from sangar.boards.builtin.grid import Hexside
from sangar.boards.facts import Barrier
from sangar.core.hexes import Hex

Cover = Literal[
    "woods", "orchard", "grain", "brush", "graveyard", "gardens", "marsh", "crags", "shellholes", "water",
    "light_jungle", "dense_jungle", "kunai", "bamboo", "palms",
    "scrub", "hammada", "deirs", "hillocks", "sand", "dunes",
]  # fmt: skip
Ground = Literal["grass", "tropical", "desert"]
Channel = Literal["streams", "gullies", "wadis"]
Material = Literal["stone", "wood", "thatch"]
Plan = Literal["plain", "hipped", "ell", "tee", "annex", "church", "row", "flat"]
Direction = Literal["n", "ne", "se", "s", "sw", "nw"]
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)
EXITS = {
    "north": {Hex(column, 1): Hex(column, 0) for column in (8, 16, 24)},
    "south": {Hex(column, ROWS): Hex(column, ROWS + 1) for column in (8, 16, 24)},
    "west": {Hex(1, 5): Hex(-1, 5)},
    "east": {Hex(COLUMNS - 2, 5): Hex(COLUMNS, 5)},
}
"""For each edge, the hexes from which a road can leave, and where it goes on."""
DESERT_FLOOR = (221, 196, 144)
ROAD_MAY_CROSS = ("woods", "orchard", "light jungle", "palms", "water", "a stream", "a gully", "a wadi")


@dataclass(frozen=True, slots=True)
class Building:
    hexes: tuple[Hex, ...]
    """Each touches the one before."""
    material: Material
    upper_levels: int
    stairways: tuple[Hex, ...]
    plan: Plan
    angle: int
    length: int
    width: int


@dataclass(frozen=True, slots=True)
class Patch:
    cover: Cover
    hexes: tuple[Hex, ...]


@dataclass(frozen=True, slots=True)
class Course:
    channel: Channel
    hexes: tuple[Hex, ...]


@dataclass(frozen=True, slots=True)
class Description:
    title: str
    seed: int
    hills: tuple[tuple[Hex, ...], ...]
    """The hexes at level 1 or above, then those at level 2 or above, and so on."""
    roads: tuple[tuple[Hex, ...], ...]
    """A road that leaves the board ends in a hex beyond the edge."""
    paved: tuple[Hex, ...]
    patches: tuple[Patch, ...]
    buildings: tuple[Building, ...]
    barriers: tuple[tuple[Hexside, Barrier], ...]
    ground: Ground = field(default="grass", repr=False)
    tracks: tuple[tuple[Hex, ...], ...] = field(default=(), repr=False)
    courses: tuple[Course, ...] = field(default=(), repr=False)
    fords: tuple[Hex, ...] = field(default=(), repr=False)
    summits: tuple[Hex, ...] = field(default=(), repr=False)

    def covered(self, cover: Cover) -> list[Hex]:
        return [hex for patch in self.patches if patch.cover == cover for hex in patch.hexes]

    def bridges(self) -> list[Hex]:
        """Where a road crosses water or a channel."""
        low = {*self.covered("water"), *(hex for course in self.courses for hex in course.hexes)}
        return sorted({hex for road in self.roads for hex in road} & low)

    def fingerprint(self) -> str:
        """Text that is the same for files that differ only in title, comments and spacing.

        Fields outside the `repr` count only when they are used, so a board without them keeps the hash in its saves.
        """
        optional = {name: getattr(self, name) for name in ("ground", "tracks", "courses", "fords", "summits")}
        used = (f" {name}={value!r}" for name, value in optional.items() if value not in ((), "grass"))
        return repr(replace(self, title="")) + "".join(used)

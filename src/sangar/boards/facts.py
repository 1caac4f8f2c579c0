"""What a map tells the rules about a hex and about a line of sight."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Terrain(StrEnum):
    """What fills a hex, for movement and cover. A road is a fact about hexsides, not a terrain."""

    OPEN = "open"
    SHELLHOLES = "shellholes"
    BRUSH = "brush"
    WOODS = "woods"
    ORCHARD = "orchard"
    GRAIN = "grain"
    MARSH = "marsh"
    CRAG = "crag"
    GRAVEYARD = "graveyard"
    LUMBERYARD = "lumberyard"
    WATER = "water"
    WOODEN_BUILDING = "wooden-building"
    STONE_BUILDING = "stone-building"
    WOODEN_RUBBLE = "wooden-rubble"
    STONE_RUBBLE = "stone-rubble"
    SCRUB = "scrub"
    HAMMADA = "hammada"
    LIGHT_JUNGLE = "light-jungle"
    DENSE_JUNGLE = "dense-jungle"
    BAMBOO = "bamboo"
    KUNAI = "kunai"
    HUT = "hut"


class Depression(StrEnum):
    GULLY = "gully"
    STREAM = "stream"
    SUNKEN_ROAD = "sunken-road"


class Barrier(StrEnum):
    """Terrain on a hexside."""

    WALL = "wall"
    HEDGE = "hedge"
    BOCAGE = "bocage"
    CLIFF = "cliff"
    ROWHOUSE = "rowhouse"


@dataclass(frozen=True, slots=True)
class HexFacts:
    """One hex. Each tuple has an entry per side, and two hexes agree on the side that they share."""

    terrain: Terrain
    level: int
    """Of its ground: the floor of a depression, but the deck of a bridge."""
    depression: Depression | None
    bridge: bool
    storeys: int
    """Locations above the ground one."""
    stairway: bool
    building: int | None
    """The same number for every hex of one building."""
    roads: tuple[bool, ...]
    """A road crosses the side, perhaps to leave the map."""
    paths: tuple[bool, ...]
    barriers: tuple[Barrier | None, ...]
    joined: tuple[bool, ...]
    """The building carries on across the side."""
    bypass: tuple[Terrain | None, ...]
    """In a woods or building hex, the terrain along a side that the obstacle does not touch. Otherwise None."""


class Line(NamedTuple):
    """A traced line of sight. A hindrance total of 6 or more is blocked, and a blocked line has no hindrance."""

    range: int
    blocked: bool
    hindrance: int

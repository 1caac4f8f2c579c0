"""Terrain codes: what the number stored in each pixel of a board stands for. The numbers are VASL's."""

import csv
from dataclasses import dataclass
from enum import IntEnum
from importlib.resources import files

from sangar.boards.facts import Barrier, Depression, Landform, Terrain


class Code(IntEnum):
    """The codes that are drawn or looked for by name. `codes.csv` has them all."""

    OPEN = 0
    PLOWED_FIELD = 1
    WATER = 8
    SHALLOW_WATER = 9
    RIVER = 10
    SHALLOW_RIVER = 11
    FORD = 12
    MARSH = 14
    SHELLHOLES = 15
    GRAIN = 24
    BRUSH = 25
    CRAG = 26
    GRAVEYARD = 28
    LUMBERYARD = 29
    GULLY = 30
    DRY_STREAM = 31
    STREAM = 32
    DEEP_STREAM = 33
    FLOODED_STREAM = 34
    STONE_HOUSE = 40
    STONE_BUILDING_1_LEVEL = 41
    STONE_BUILDING_2_LEVELS = 42
    STONE_FACTORY_WALL = 45
    STONE_FACTORY = 47
    WOODEN_HOUSE = 50
    WOODEN_BUILDING_1_LEVEL = 51
    WOODEN_BUILDING_2_LEVELS = 52
    WOODEN_FACTORY_WALL = 55
    WOODEN_FACTORY = 57
    WOODS = 60
    ORCHARD = 63
    ORCHARD_OUT_OF_SEASON = 64
    DIRT_ROAD = 65
    PAVED_ROAD = 66
    ELEVATED_ROAD = 67
    SUNKEN_ROAD = 68
    PATH = 70
    WALL = 72
    HEDGE = 73
    BOCAGE = 74
    CLIFF = 75
    ROWHOUSE_WALL = 76
    ROWHOUSE_WALL_1_LEVEL = 77
    STONE_BRIDGE = 82
    STONE_RUBBLE = 90
    WOODEN_RUBBLE = 91
    SCRUB = 100
    HAMMADA = 101
    DEIR = 102
    WADI = 104
    HILLOCK = 105
    HILLOCK_SUMMIT = 106
    SAND = 107
    LOW_DUNE = 108
    DUNE_CREST = 109
    TRACK = 112
    CACTUS_HEDGE = 116
    CACTUS_PATCH = 117
    OLIVE_GROVE = 118
    VINEYARD = 119
    BROKEN_GROUND = 120
    LIGHT_JUNGLE = 126
    DENSE_JUNGLE = 127
    BAMBOO = 128
    PALMS = 129
    HUT = 130
    KUNAI = 132
    SWAMP = 133
    SHALLOW_OCEAN = 141
    LIGHT_WOODS = 175
    HALF_LEVEL_CRAG = 230
    """This and the next two are our own, for Broken and Steppe terrain (F13)."""
    INHERENT_BRUSH = 231
    INHERENT_WOODS = 232
    HIGH_DUNE = 250
    """Our own: VASL has no code for it."""


@dataclass(frozen=True, slots=True)
class TerrainType:
    """One row of `codes.csv`."""

    code: int
    name: str
    category: str
    height: float
    """In levels, to the half."""
    effect: str
    """On a line that meets it: "obstacle", "hindrance" or ""."""
    inherent: bool
    """It counts as filling its hex (B.6)."""
    beneath: str
    """For terrain that is open underneath, the effect there: "hindrance" or "clear". Otherwise ""."""
    hindrance: int
    """What a hex of it adds when it hinders."""
    plays_as: Terrain | Depression | Barrier | Landform | None

    @property
    def is_building(self) -> bool:
        return self.category in ("building", "factory", "marketplace")

    @property
    def terrain(self) -> Terrain:
        """What a hex full of it is, for movement and cover."""
        return self.plays_as if isinstance(self.plays_as, Terrain) else Terrain.OPEN


def _read_types() -> dict[int, TerrainType]:
    kinds = {kind.value: kind for kinds in (Terrain, Depression, Barrier, Landform) for kind in kinds}
    rows = csv.DictReader(files(__package__).joinpath("codes.csv").read_text("utf-8").splitlines())
    return {
        int(row["code"]): TerrainType(
            code=int(row["code"]),
            name=row["name"],
            category=row["category"],
            height=float(row["height"]),
            effect=row["effect"],
            inherent=row["inherent"] == "yes",
            beneath=row["beneath"],
            hindrance=int(row["hindrance"] or 1),
            plays_as=kinds[row["plays_as"]] if row["plays_as"] else None,
        )
        for row in rows
    }


TYPES = _read_types()

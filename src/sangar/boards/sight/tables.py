"""The tables that the kernel reads: one row for each terrain code, and one for each hex."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from sangar.boards.board import centre
from sangar.boards.codes import TYPES, Code, TerrainType
from sangar.boards.facts import Barrier, HexFacts, Landform, Terrain
from sangar.boards.lattice import CENTRE_ZONE, SAMPLES, Frame
from sangar.boards.mosaic import Grid
from sangar.core.hexes import SIDES, Hex, neighbours, opposite

Table = NDArray[Any]
"""A record array. Compiled code reads a row's fields as attributes."""

BLOCKED = 6
"""B.10: this much hindrance blocks a line."""
GRAIN_MONTHS = range(6, 10)
ORCHARD_MONTHS = range(4, 11)


class Kind(Protocol):
    """A row of the terrain table."""

    code: int
    height: int
    """In whole levels."""
    half: bool
    obstacle: bool
    hindrance: int
    """What it adds whenever it hinders."""
    hinders: bool
    inherent: bool
    split: bool
    """It is open underneath."""
    hinders_beneath: bool
    flat: bool
    """Nothing but its ground can affect a line."""
    building: bool
    factory: bool
    """Any part of one but an inner wall."""
    depression: bool
    water: bool
    road: bool
    bridge: bool
    hexside: bool
    wall: bool
    """Or a hedge, or anything else half a level high on a hexside."""
    bocage: bool
    cliff: bool
    rowhouse: bool


class Cell(Protocol):
    """A row of the hex table, which is ordered by `Frame.index`."""

    index: int
    present: bool
    column: int
    row: int
    x: int
    y: int
    level: int
    code: int
    """Its terrain, as far as sight goes."""
    inherent: bool
    building: bool
    depression: bool
    water: bool
    bridge: bool
    hillock: int
    """The same positive number for all hexes of one hillock or high dune. Otherwise 0."""
    summit: bool
    whole: bool
    """Its terrain was set by name, and fills it exactly."""
    around: NDArray[np.int16]
    samples: NDArray[np.uint8]
    """The code just inside the middle of each side."""
    sides: NDArray[np.uint8]
    """The code of the terrain on each side, or 0."""
    walls: NDArray[np.uint8]
    """This and the next two are 1 or 0 for each side: numba cannot nest booleans in a record."""
    cliffs: NDArray[np.uint8]
    sunken_sides: NDArray[np.uint8]


def _row_type(row: type) -> np.dtype[Any]:
    scalars: dict[object, type] = {int: np.int16, bool: np.bool_}
    per_side: dict[object, type] = {NDArray[np.int16]: np.int16, NDArray[np.uint8]: np.uint8}
    fields = [
        (name, scalars[kind]) if kind in scalars else (name, per_side[kind], (6,))
        for name, kind in row.__annotations__.items()
    ]
    return np.dtype(fields, align=True)


KIND, CELL = _row_type(Kind), _row_type(Cell)


@cache
def kinds_in(month: int) -> Table:
    """B14.2, B15.2: the terrain table, with orchards and grain as they stand in a month."""
    standing = dict(TYPES)
    if month not in GRAIN_MONTHS:
        standing[Code.GRAIN] = TYPES[Code.OPEN]
    if month not in ORCHARD_MONTHS:
        standing[Code.ORCHARD] = TYPES[Code.ORCHARD_OUT_OF_SEASON]
    rows = [{"code": code} | _kind(standing.get(code, TYPES[Code.OPEN])) for code in range(256)]
    return np.array([tuple(row[name] for name in Kind.__annotations__) for row in rows], KIND)


def _kind(terrain: TerrainType) -> dict[str, int]:
    on_hexside = terrain.category == "hexside"
    return {
        "height": int(terrain.height),
        "half": terrain.height % 1 > 0 and not on_hexside,
        "obstacle": terrain.effect == "obstacle",
        "hindrance": terrain.hindrance,
        "hinders": terrain.effect == "hindrance",
        "inherent": terrain.inherent,
        "split": bool(terrain.beneath),
        "hinders_beneath": terrain.beneath == "hindrance",
        "flat": not terrain.height and not on_hexside,
        "building": terrain.is_building or terrain.category == "rowhouse",
        "factory": terrain.category == "factory" and not terrain.name.startswith("Interior"),
        "depression": terrain.category == "depression",
        "water": terrain.plays_as is Terrain.WATER,
        "road": terrain.category == "road",
        "bridge": terrain.category == "bridge",
        "hexside": on_hexside or terrain.category == "rowhouse",
        "wall": on_hexside and terrain.height == 0.5,
        "bocage": terrain.plays_as is Barrier.BOCAGE,
        "cliff": terrain.plays_as is Barrier.CLIFF,
        "rowhouse": terrain.category == "rowhouse",
    }


def read_cells(grid: Grid) -> Table:
    """The hex table, read from the pixels at each hex's centre and just inside its sides."""
    kinds = kinds_in(7)
    empty, sample_x, sample_y, sampled = _empty_cells(grid.frame)
    cells = empty.copy()
    cells["level"] = np.where(cells["present"], grid.elevation[cells["y"], cells["x"]], 0)
    cells["samples"] = np.where(sampled, grid.terrain[sample_y, sample_x], Code.OPEN)
    codes = np.where(cells["present"], grid.terrain[cells["y"], cells["x"]], Code.OPEN)
    for side in SIDES:
        sample = cells["samples"][:, side]
        codes = np.where(~kinds["building"][codes] & kinds["building"][sample], sample, codes)
    cells["depression"] = kinds["depression"][codes]
    inherent = _inherent_codes(grid)
    cells["code"] = np.where(inherent > 0, inherent, codes)
    cells["bridge"][grid.frame.owners[kinds["bridge"][grid.terrain]]] = True
    own, facing = cells["samples"], cells["samples"][cells["around"], [opposite(side) for side in SIDES]]
    cells["sides"] = np.where(kinds["hexside"][own], own, np.where(kinds["hexside"][facing], facing, 0))
    cells["sunken_sides"] = kinds["depression"][own]
    derive_flags(cells)
    return cells


def derive_flags(cells: Table) -> None:
    """Set the fields that follow from `code` and `sides`."""
    kinds = kinds_in(7)
    for flag in ("inherent", "building", "water"):
        cells[flag] = kinds[flag][cells["code"]]
    cells["walls"] = kinds["wall"][cells["sides"]]
    cells["cliffs"] = kinds["cliff"][cells["sides"]]


def with_hillocks(cells: Table, frame: Frame, hexes: Mapping[Hex, HexFacts]) -> Table:
    """F6.1: the hex table with its hillocks numbered. Raised hexes that touch at one level are one hillock."""
    raised = {hex: facts for hex, facts in hexes.items() if facts.landform and facts.landform.raised}
    if not raised:
        return cells
    cells = cells.copy()
    cells["summit"][[frame.index(hex) for hex in raised]] = [
        facts.landform is Landform.SUMMIT for facts in raised.values()
    ]
    while raised:
        start, first = raised.popitem()
        hillock = [start]
        for hex in hillock:
            for other in neighbours(hex):
                if other in raised and raised[other].level == first.level:
                    hillock.append(other)
                    del raised[other]
        cells["hillock"][[frame.index(hex) for hex in hillock]] = frame.index(start)
    return cells


def _inherent_codes(grid: Grid) -> NDArray[np.uint8]:
    """B.6: for each hex, the inherent terrain found near its centre, or 0."""
    found = np.zeros(grid.frame.slots, np.uint8)
    central = kinds_in(7)["inherent"][grid.terrain] & (grid.frame.zones == CENTRE_ZONE)
    hexes, first = np.unique(grid.frame.owners.T[central.T], return_index=True)
    found[hexes] = grid.terrain.T[central.T][first]
    return found


@lru_cache(maxsize=8)
def _empty_cells(frame: Frame) -> tuple[Table, NDArray[np.intp], NDArray[np.intp], NDArray[np.bool_]]:
    """A hex table with only its geometry; each side's sample point; and whether that is on the map."""
    cells = np.zeros(frame.slots, CELL)
    cells["index"] = np.arange(frame.slots)
    cells["column"], cells["row"] = np.array([frame.hex(index) for index in range(frame.slots)]).T
    present = [frame.index(hex) for hex in frame.hexes]
    cells["present"][present] = True
    cells["x"][present], cells["y"][present] = np.array([frame.centre_pixel(hex) for hex in frame.hexes]).T
    cells["around"][present] = [[frame.index(other) for other in neighbours(hex)] for hex in frame.hexes]
    points = np.full((frame.slots, 6, 2), -1, np.intp)
    points[present] = np.floor(np.array([centre(hex) for hex in frame.hexes])[:, None] + SAMPLES)
    xs, ys = points[..., 0], points[..., 1]
    sampled = (xs >= frame.left) & (xs < frame.right) & (ys >= 0) & (ys < frame.height)
    return cells, np.where(sampled, xs, 0), np.where(sampled, ys, 0), sampled

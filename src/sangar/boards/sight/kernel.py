"""Tracing lines: along the pixels of the artwork, then past whatever was set by name."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np
from numba import njit
from numba.core import event
from numpy.typing import NDArray

from sangar.boards.lattice import CENTRE_ZONE
from sangar.boards.sight.landforms import (
    PASSED,
    from_hillock,
    height_on_hillock,
    hillock_in_the_way,
    is_continuous_slope,
)
from sangar.boards.sight.rules import (
    BANK,
    CLEAR,
    FLOORS,
    HILLOCK,
    OBSTACLE,
    bank_blocks,
    bend_blocks,
    intervenes,
    judge_hexside,
    judge_terrain,
)
from sangar.boards.sight.tables import BLOCKED, Cell, Table
from sangar.boards.sight.thread import (
    CROSSES,
    MISSES,
    NONE,
    OPTIONS,
    TOUCHES,
    End,
    Sight,
    Spot,
    claims,
    column_count,
    column_of_thread,
    compiled,
    corner_left_by,
    corner_pixel,
    distance,
    inlined,
    list_hexes_met,
    meeting,
    meets_side,
    runs_along,
    side_facing,
    unsigned,
    wide,
)
from sangar.core.digests import digest_of

CENTRE, CENTRE_BEHIND_OWN_OBSTACLE = NONE, 6
"""What a query aims at in the target hex, if not at a corner."""
NOTE = np.dtype([("verdict", np.int16), ("hex", np.int16), ("code", np.int16)])
"""What a line met. Note 0 is what blocked it, and note n is the hindrance at range n."""

_HALF_HEX_WIDTH = 40
"""In pixels, with a little to spare."""

Numbers = NDArray[np.int16]


class Scene(NamedTuple):
    terrain: NDArray[np.uint8]
    elevation: NDArray[np.int8]
    owners: Numbers
    zones: NDArray[np.int8]
    kinds: Table
    cells: Table
    whole_hexes: Numbers
    whole_sides: Numbers
    """Rows of a hex and one of its sides."""
    stride: int
    has_hillocks: bool
    shift: int
    """How many pixels to one side the thread is held."""
    notes: Table
    met: Numbers
    """This and the next are room for working."""
    passed: Numbers


TraceAll = Callable[[Scene, NDArray[np.int64], NDArray[np.uint8]], object]


@compiled
def _trace(scene: Scene, hex: Cell, storey: int, other: Cell, other_storey: int, aim: int) -> int:
    """The hindrance between Locations in different hexes, or BLOCKED."""
    aimed_at = other
    corner = NONE if aim == CENTRE_BEHIND_OWN_OBSTACLE else aim
    if corner == NONE and hex.index > other.index:  # A6.5: one thread serves both directions
        hex, storey, other, other_storey = other, other_storey, hex, storey
    sight = _in_its_setting(scene, _sight(scene, hex, storey, other, other_storey, corner))
    for tally in range(PASSED):
        scene.passed[tally] = 0
    for reach in range(sight.range + 2):
        scene.notes[reach].verdict = CLEAR
    if (
        _ends_are_hidden(scene, sight)
        or (aim != CENTRE and _own_obstacle_blocks(scene, sight, aimed_at))
        or _artwork_blocks(scene, sight)
        or _whole_hexes_block(scene, sight)
        or _whole_sides_block(scene, sight)
        or (scene.has_hillocks and _hillocks_block(scene, sight))
    ):
        return BLOCKED
    total = 0
    for reach in range(1, sight.range + 2):
        total += scene.notes[reach].verdict
    return min(total, BLOCKED)


@inlined
def _sight(scene: Scene, hex: Cell, storey: int, other: Cell, other_storey: int, corner: int) -> Sight:
    reach = distance(hex, other)
    level, other_level = hex.level + storey, other.level + other_storey
    x, y, other_x, other_y = wide(hex.x), wide(hex.y), wide(other.x), wide(other.y)
    leaves_by = enters_by = NONE
    if corner == NONE:
        leaves_by = corner_left_by(other_x - x, other_y - y, reach)
        enters_by = NONE if leaves_by == NONE else (leaves_by + 3) % 6
    else:
        other_x, other_y = corner_pixel(other, corner, scene.terrain.shape[1], scene.terrain.shape[0])
    if scene.shift:
        x, y, other_x, other_y = _shifted(scene, x, y, other_x, other_y)
    sunk = (storey < 0 or (hex.depression and storey == 0)) and other_level - level <= reach
    other_sunk = (other_storey < 0 or (other.depression and other_storey == 0)) and level - other_level <= reach
    viewer = End(hex, x, y, level, wide(NONE), leaves_by, sunk)
    target = End(other, other_x, other_y, other_level, corner, enters_by, other_sunk)
    high, low = max(level, other_level), min(level, other_level)
    raised = height_on_hillock(hex, storey, high) + height_on_hillock(other, other_storey, high)
    sloping = 1 < reach == high - low and not (storey or other_storey or hex.depression or other.depression)
    indoors = high == low and scene.kinds[hex.code].factory and scene.kinds[other.code].factory
    return Sight(viewer, target, reach, high, low, raised, sloping, indoors)


@compiled
def _shifted(scene: Scene, x: int, y: int, other_x: int, other_y: int) -> tuple[int, int, int, int]:
    height, width = scene.terrain.shape
    if abs(other_x - x) > abs(other_y - y):
        return x, min(max(y + scene.shift, 0), height - 1), other_x, min(max(other_y + scene.shift, 0), height - 1)
    return min(max(x + scene.shift, 0), width - 1), y, min(max(other_x + scene.shift, 0), width - 1), other_y


@inlined
def _in_its_setting(scene: Scene, sight: Sight) -> Sight:
    """The ends alone show that a line may follow a slope or stay in a factory. What lies between them settles it."""
    sloping = sight.sloping and is_continuous_slope(
        scene.cells, sight, scene.met, list_hexes_met(scene.cells, scene.stride, sight, scene.met)
    )
    indoors = sight.indoors and _stays_under_roof(scene, sight)
    return Sight(sight.viewer, sight.target, sight.range, sight.high, sight.low, sight.raised, sloping, indoors)


@compiled
def _stays_under_roof(scene: Scene, sight: Sight) -> bool:
    for step in range(column_count(sight)):
        x, start, stop, way = column_of_thread(sight, step)
        for y in range(start, stop, way):
            if not scene.kinds[scene.terrain[y, x]].building:
                return False
    return True


@compiled
def _hillocks_block(scene: Scene, sight: Sight) -> bool:
    count = list_hexes_met(scene.cells, scene.stride, sight, scene.met)
    index = hillock_in_the_way(scene.cells, sight, scene.met, count)
    return index != NONE and _blocks(scene.notes, sight, HILLOCK, scene.cells[index], scene.cells[index].code)


@compiled
def _verdict_blocks(scene: Scene, sight: Sight, verdict: int, spot: Spot) -> bool:
    if sight.raised:
        verdict = from_hillock(scene.cells, scene.passed, sight, spot, verdict)
    return _blocks(scene.notes, sight, verdict, spot.hex, spot.kind.code)


@compiled
def _blocks(notes: Table, sight: Sight, verdict: int, hex: Cell, code: int) -> bool:
    """Note a verdict and say whether it blocks. A6.7: only the greatest hindrance at each range counts."""
    if verdict == CLEAR:
        return False
    note = notes[0 if verdict > BLOCKED else min(distance(sight.viewer.hex, hex), sight.range + 1)]
    if verdict > note.verdict:
        note.verdict, note.hex, note.code = verdict, hex.index, code
    return verdict > BLOCKED


@compiled
def _ends_are_hidden(scene: Scene, sight: Sight) -> bool:
    for end, other in ((sight.viewer, sight.target), (sight.target, sight.viewer)):
        if bend_blocks(scene.cells, end, other):
            return _blocks(scene.notes, sight, BANK, end.hex, end.hex.code)
    if sight.high != sight.low and sight.target.corner == NONE and _stays_indoors(scene, sight):
        return _blocks(scene.notes, sight, FLOORS, sight.viewer.hex, sight.viewer.hex.code)
    return False


@compiled
def _stays_indoors(scene: Scene, sight: Sight) -> bool:
    """A6.8: whether the thread passes from either end into the next hex without leaving that end's building."""
    hex, other_hex = sight.viewer.hex, sight.target.hex
    if hex.whole and other_hex.whole and sight.range == 1:  # of buildings set by name, those with two storeys join
        return bool(
            hex.building and other_hex.building and scene.kinds[hex.code].half and scene.kinds[other_hex.code].half
        )
    for end, other in ((sight.viewer, sight.target), (sight.target, sight.viewer)):
        outward = Sight(end, other, sight.range, sight.high, sight.low, sight.raised, sight.sloping, sight.indoors)
        if end.hex.building and _leaves_hex_indoors(scene, outward):
            return True
    return False


@compiled
def _leaves_hex_indoors(scene: Scene, sight: Sight) -> bool:
    viewer = sight.viewer
    for step in range(column_count(sight)):
        x, start, stop, way = column_of_thread(sight, step)
        for y in range(start, stop, way):
            kind, hex = scene.kinds[scene.terrain[y, x]], scene.cells[scene.owners[y, x]]
            if hex.whole or not kind.building:
                return False
            if hex.index != viewer.hex.index and not claims(viewer, x, y):
                return bool(viewer.level <= scene.elevation[y, x] + kind.height)
    return False


@compiled
def _own_obstacle_blocks(scene: Scene, sight: Sight, hex: Cell) -> bool:
    """A4.34, A4.132: a unit in bypass or on a road is hidden by the woods or building of its own hex."""
    if hex.whole and sight.target.corner != NONE:
        kind = scene.kinds[hex.code]
        hidden = kind.obstacle and not kind.split and meeting(sight, hex) == CROSSES
        return hidden and _blocks(scene.notes, sight, OBSTACLE, hex, hex.code)
    for step in range(column_count(sight)):
        x, start, stop, way = column_of_thread(sight, step)
        if abs(x - hex.x) > _HALF_HEX_WIDTH:
            continue
        for y in range(start, stop, way):
            kind = scene.kinds[scene.terrain[y, x]]
            if scene.owners[y, x] == hex.index and kind.obstacle and not kind.split and not kind.hexside:
                return _blocks(scene.notes, sight, OBSTACLE, hex, kind.code)
    return False


@compiled
def _artwork_blocks(scene: Scene, sight: Sight) -> bool:
    """Most pixels need no judging: bare low ground, what fills the ends' own hexes, and more of the same."""
    viewer, target = sight.viewer, sight.target
    along_hexsides = viewer.leaves_by != NONE
    ends_count = along_hexsides or viewer.sunk or target.sunk
    judged = NONE
    for step in range(column_count(sight)):
        x, start, stop, way = column_of_thread(sight, step)
        for y in range(start, stop, way):
            row, column = unsigned(y), unsigned(x)
            code, ground = scene.terrain[row, column], scene.elevation[row, column]
            if scene.kinds[code].flat and ground <= sight.low and not along_hexsides:
                continue
            owner = scene.owners[row, column]
            if (owner == viewer.hex.index or owner == target.hex.index) and not (
                ends_count or scene.kinds[code].hexside
            ):
                continue
            looks = ((wide(owner) * 8 + scene.zones[row, column]) * 256 + code) * 256 + ground
            if looks == judged:
                continue
            if _pixel_blocks(scene, sight, x, y):
                return True
            # Near an end it also matters where in its hex a pixel lies.
            if min(distance(scene.cells[owner], viewer.hex), distance(scene.cells[owner], target.hex)) > 1:
                judged = looks
    return False


@compiled
def _pixel_blocks(scene: Scene, sight: Sight, x: int, y: int) -> bool:
    """A pixel beside a hexside that the line follows is in both hexes, and is judged for each."""
    hex, zone = scene.cells[scene.owners[y, x]], wide(scene.zones[y, x])
    for end in (sight.viewer, sight.target):
        if hex.index != end.hex.index and claims(end, x, y):
            hex, zone = end.hex, side_facing(end.hex, x, y)
            break
    spot = Spot(x, y, hex, zone, scene.kinds[scene.terrain[y, x]], wide(scene.elevation[y, x]))
    if not runs_along(sight, spot):
        return _spot_blocks(scene, sight, spot, spot)
    for beside, side in ((hex, zone), (scene.cells[hex.around[zone]], (zone + 3) % 6)):
        # What fills a whole hex is judged exactly elsewhere, and must not pass for artwork of the hex next door.
        only_filling = hex.whole and not beside.whole and not beside.inherent and not spot.kind.hexside
        if beside.present and not only_filling:
            drawn = Spot(x, y, beside, side, spot.kind, spot.ground)
            filled = Spot(x, y, beside, side, scene.kinds[beside.code] if beside.inherent else spot.kind, spot.ground)
            if _spot_blocks(scene, sight, drawn, filled):
                return True
    return False


@compiled
def _spot_blocks(scene: Scene, sight: Sight, spot: Spot, filled: Spot) -> bool:
    """`filled` is the same spot with any inherent terrain that counts there without being drawn (B.6)."""
    if bank_blocks(spot, sight.viewer, sight.target):
        return _blocks(scene.notes, sight, BANK, sight.viewer.hex, sight.viewer.hex.code)
    if bank_blocks(spot, sight.target, sight.viewer):
        return _blocks(scene.notes, sight, BANK, sight.target.hex, sight.target.hex.code)
    if spot.kind.hexside and _verdict_blocks(scene, sight, judge_hexside(scene.cells, sight, spot), spot):
        return True
    if spot.hex.whole or not intervenes(sight, spot.hex):
        return False
    return _verdict_blocks(scene, sight, judge_terrain(scene.cells, sight, filled), filled)


@compiled
def _whole_hexes_block(scene: Scene, sight: Sight) -> bool:
    """A6.1: terrain that fills its hex counts if it lies to both sides of the line, or if it is inherent (B.6)."""
    for index in scene.whole_hexes:
        hex = scene.cells[index]
        if index == sight.viewer.hex.index or index == sight.target.hex.index:
            continue
        how = meeting(sight, hex)
        if how == MISSES or (how == TOUCHES and not hex.inherent):
            continue
        verdict = _judge_whole(scene, sight, hex, hex.code)
        if how >= 0 and not hex.inherent:
            beside = scene.cells[hex.around[how]]
            code = beside.code if beside.whole or beside.inherent else beside.samples[(how + 3) % 6]
            if not beside.present or not intervenes(sight, beside):
                continue
            verdict = min(verdict, _judge_whole(scene, sight, beside, code))
        middle = Spot(wide(hex.x), wide(hex.y), hex, wide(CENTRE_ZONE), scene.kinds[hex.code], wide(hex.level))
        if _verdict_blocks(scene, sight, verdict, middle):
            return True
    return False


@compiled
def _judge_whole(scene: Scene, sight: Sight, hex: Cell, code: int) -> int:
    """Judge a hex where it hides most: at its edge toward the lower end."""
    lower = sight.viewer if sight.viewer.level < sight.target.level else sight.target
    side = side_facing(hex, lower.x, lower.y)
    x, y = hex.x + np.sign(lower.x - hex.x), hex.y + np.sign(lower.y - hex.y)
    zone = side if hex.cliffs[side] else CENTRE_ZONE
    return judge_terrain(scene.cells, sight, Spot(x, y, hex, zone, scene.kinds[code], wide(hex.level)))


@compiled
def _whole_sides_block(scene: Scene, sight: Sight) -> bool:
    for row in range(len(scene.whole_sides)):
        hex, side = scene.cells[scene.whole_sides[row, 0]], wide(scene.whole_sides[row, 1])
        if meets_side(sight, hex, side):
            ground = wide(min(hex.level, scene.cells[hex.around[side]].level))
            spot = Spot(wide(hex.x), wide(hex.y), hex, side, scene.kinds[hex.sides[side]], ground)
            if _verdict_blocks(scene, sight, judge_hexside(scene.cells, sight, spot), spot):
                return True
    return False


def _entry_point(sources: int) -> TraceAll:
    """numba checks its cache against this file alone, but also against what a function closes over."""

    def trace_all(scene: Scene, queries: NDArray[np.int64], totals: NDArray[np.uint8]) -> int:
        for row in range(len(queries)):
            hex, other = scene.cells[queries[row, 0]], scene.cells[queries[row, 2]]
            if hex.index != other.index:
                totals[row] = _trace(scene, hex, queries[row, 1], other, queries[row, 3], queries[row, 4])
        return sources

    return cast(TraceAll, njit(cache=True, **OPTIONS)(trace_all))


class _Notice(event.Listener):
    """Says why the first line after installing takes so long. numba sends no event when it reads its cache."""

    def on_start(self, started: event.Event) -> None:
        if started.data["dispatcher"] is trace_all:
            print("sangar: compiling the line of sight kernel; this happens only once", file=sys.stderr, flush=True)

    def on_end(self, ended: event.Event) -> None:
        """numba requires it."""


trace_all = _entry_point(digest_of(path for path in Path(__file__).parent.glob("*.py") if path.stem != "tracer"))
"""Fills `totals` for queries that are rows of: hex, storey, other hex, its storey, aim. Skips any within one hex."""
event.register("numba:compile", _Notice())  # type: ignore[no-untyped-call]

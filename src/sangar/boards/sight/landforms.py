"""Rules that look at a line as a whole, hex by hex: hillocks and Continuous Slopes."""

import numpy as np
from numpy.typing import NDArray

from sangar.boards.sight.rules import CLEAR, OBSTACLE
from sangar.boards.sight.tables import BLOCKED, Cell, Table
from sangar.boards.sight.thread import NONE, TOUCHES, End, Sight, Spot, compiled, distance, meeting, meets_side

PASSED = 5
"""The length of `passed`, a line's tally of the half-level terrain that it has gone over."""
_WALLS, _RUBBLE, _HINDRANCE = 0, 2, 4


@compiled
def height_on_hillock(hex: Cell, storey: int, high: int) -> int:
    """In half levels above the higher end's level."""
    return int(hex.hillock > 0) + int(hex.summit) if storey == 0 and hex.level == high else 0


@compiled
def hillock_in_the_way(cells: Table, sight: Sight, met: NDArray[np.int16], count: int) -> int:
    """F6.4: the index of a hillock hex that blocks the line, or NONE.

    Each end sees over the hillock that it is on or directly behind. From a hillock a line clears one more.
    """
    viewers, targets = _own_hillock(cells, sight.viewer, met, count), _own_hillock(cells, sight.target, met, count)
    cleared = 0
    for step in range(count):
        hex = cells[met[step]]
        if not hex.hillock or hex.level != sight.high:
            continue
        if hex.summit and not _sees_over_summit(sight, hex):
            return int(hex.index)
        if sight.raised > 1 or hex.hillock == viewers or hex.hillock == targets or hex.hillock == cleared:
            continue
        if cleared or not sight.raised:
            return int(hex.index)
        cleared = hex.hillock
    return NONE


@compiled
def _own_hillock(cells: Table, end: End, met: NDArray[np.int16], count: int) -> int:
    if end.hex.hillock:
        return int(end.hex.hillock)
    for step in range(count):
        hex = cells[met[step]]
        if hex.hillock and hex.level == end.level and distance(hex, end.hex) == 1:
            return int(hex.hillock)
    return 0


@compiled
def _sees_over_summit(sight: Sight, summit: Cell) -> bool:
    """F6.6: a summit is a second hillock on top of the first."""
    viewer, target = sight.viewer.hex, sight.target.hex
    return bool(
        (viewer.summit and target.summit)
        or (viewer.hillock and distance(viewer, summit) == 1)
        or (target.hillock and distance(target, summit) == 1)
    )


@compiled
def from_hillock(cells: Table, passed: NDArray[np.int16], sight: Sight, spot: Spot, verdict: int) -> int:
    """F6.41: a line from a hillock clears one wall and one rubble hex, and half-level hindrances cost it 1 in all.

    Between two hillocks it clears them all. What stands on a hillock is as much in the way as ever.
    """
    kind = spot.kind
    if verdict == CLEAR or verdict > OBSTACLE or kind.height or spot.ground != sight.high or spot.hex.hillock:
        return verdict
    if kind.wall and cells[spot.hex.around[spot.zone]].hillock:
        return verdict
    if sight.raised > 1:
        return CLEAR
    if verdict < BLOCKED:
        passed[_HINDRANCE] += 1
        return verdict if passed[_HINDRANCE] == 1 else CLEAR
    # Places on the line are counted in half hexes. Walls that meet at a corner are one place apart, and are one wall.
    beyond = cells[spot.hex.around[spot.zone]] if kind.wall else spot.hex
    place = distance(sight.viewer.hex, spot.hex) + distance(sight.viewer.hex, beyond)
    nearest = _WALLS if kind.wall else _RUBBLE
    passed[nearest] = min(passed[nearest], place) if passed[nearest] else place
    passed[nearest + 1] = max(passed[nearest + 1], place)
    return OBSTACLE if passed[nearest + 1] - passed[nearest] > 1 else CLEAR


@compiled
def is_continuous_slope(cells: Table, sight: Sight, met: NDArray[np.int16], count: int) -> bool:
    """B.5: each hex that the line crosses is one level on from the last, and no cliff lies between them."""
    way = 1 if sight.target.level > sight.viewer.level else -1
    for step in range(count):
        hex = cells[met[step]]
        in_step = hex.level == sight.viewer.level + way * distance(sight.viewer.hex, hex)
        if not in_step and meeting(sight, hex) != TOUCHES:
            return False
        for side in range(6):
            if hex.cliffs[side] and meets_side(sight, hex, side):
                return False
    return True

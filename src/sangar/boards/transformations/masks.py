"""Sets of pixels: growing them, closing their gaps, and telling their separate parts."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from sangar.boards.codes import TYPES, TerrainType

Mask = NDArray[np.bool_]


def codes_where(test: Callable[[TerrainType], object]) -> Mask:
    """A flag for each terrain code. Indexed by a map's codes, it gives a mask."""
    return np.array([code in TYPES and bool(test(TYPES[code])) for code in range(256)])


def playing_as(*kinds: object) -> Mask:
    return codes_where(lambda terrain: terrain.plays_as in kinds)


def grown(mask: Mask, reach: int) -> Mask:
    """With every pixel within `reach` of it, measured by an octagon."""
    for step in range(reach):
        wide = mask.copy()
        wide[:, 1:] |= mask[:, :-1]
        wide[:, :-1] |= mask[:, 1:]
        source = wide if step % 2 else mask
        mask = wide.copy()
        mask[1:] |= source[:-1]
        mask[:-1] |= source[1:]
    return mask


def shrunk(mask: Mask, reach: int) -> Mask:
    return ~grown(~mask, reach)


def closed(mask: Mask, reach: int) -> Mask:
    """With the gaps filled that are up to twice `reach` across."""
    return shrunk(grown(mask, reach), reach)


def steps(levels: NDArray[np.int8]) -> Mask:
    """The pixels whose level differs from that of the one above or to the left."""
    found = np.zeros(levels.shape, np.bool_)
    found[1:] = levels[1:] != levels[:-1]
    found[:, 1:] |= levels[:, 1:] != levels[:, :-1]
    return found


def parts(mask: Mask) -> NDArray[np.int32]:
    """The same number for pixels that are connected side to side, and 0 outside the mask.

    >>> parts(np.array([[1, 0, 1, 0, 1], [1, 1, 1, 0, 0]], bool)).tolist()
    [[1, 0, 1, 0, 3], [1, 1, 1, 0, 0]]
    """
    starts = mask.copy()
    starts[:, 1:] &= ~mask[:, :-1]
    runs = np.cumsum(starts, dtype=np.int32).reshape(mask.shape)
    runs *= mask
    touching = mask[1:] & mask[:-1] & (starts[1:] | starts[:-1])
    parents = list(range(int(starts.sum()) + 1))

    def root(run: int) -> int:
        while parents[run] != run:
            parents[run] = run = parents[parents[run]]
        return run

    for upper, lower in zip(runs[:-1][touching].tolist(), runs[1:][touching].tolist(), strict=True):
        first, second = sorted((root(upper), root(lower)))
        parents[second] = first
    return np.array([root(run) for run in range(len(parents))], np.int32)[runs]

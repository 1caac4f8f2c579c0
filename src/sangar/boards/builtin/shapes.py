"""Outlines, and the one rasteriser that turns them into pixels for both the arrays and the picture."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sangar.boards.board import HEIGHT, WIDTH

Points = NDArray[np.complex128]
Shape = list[Points]
"""Closed loops. Clockwise ones add to the shape, and an anticlockwise one cuts a hole in the loop around it."""

_CIRCLE: Points = np.exp(2j * np.pi * np.arange(20) / 20)


class Box(NamedTuple):
    """Whole pixels of the board."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    @property
    def origin(self) -> complex:
        return complex(self.left, self.top)

    def size(self, scale: int) -> tuple[int, int]:
        return (self.right - self.left) * scale, (self.bottom - self.top) * scale


def bounds(shape: Shape, margin: int = 1) -> Box:
    points = np.concatenate(shape)
    return Box(
        max(0, math.floor(points.real.min()) - margin),
        max(0, math.floor(points.imag.min()) - margin),
        min(WIDTH, math.ceil(points.real.max()) + margin),
        min(HEIGHT, math.ceil(points.imag.max()) + margin),
    )


def fill(shape: Shape, box: Box, scale: int = 1) -> NDArray[np.bool_]:
    """Which pixels of the box, magnified by `scale`, have their centres inside the shape."""
    width, height = box.size(scale)
    shift = box.origin * scale + 0.5 + 0.5j
    # Snapping hides the last digits of a sine, which differ between platforms.
    starts = np.round((np.concatenate(shape) * scale - shift) * 256) / 256
    lasts = np.cumsum([len(loop) for loop in shape]) - 1
    following = np.arange(1, len(starts) + 1)
    following[lasts] = np.concatenate([[0], lasts[:-1] + 1])
    ends = starts[following]

    start_rows, end_rows = (np.ceil(points.imag).clip(0, height).astype(np.intp) for points in (starts, ends))
    counts = np.abs(end_rows - start_rows)
    edges = np.repeat(np.arange(len(starts)), counts)
    rows = np.minimum(start_rows, end_rows)[edges] + np.arange(len(edges)) - (np.cumsum(counts) - counts)[edges]
    start, run = starts[edges], (ends - starts)[edges]
    columns = np.ceil(start.real + (rows - start.imag) * run.real / run.imag).clip(0, width).astype(np.intp)

    winding = np.zeros((height, width + 1), np.int8)
    np.add.at(winding, (rows, columns), np.where(run.imag < 0, 1, -1).astype(np.int8))
    return np.cumsum(winding, axis=1, dtype=np.int8, out=winding)[:, :width] > 0


def encloses(shape: Shape, point: complex) -> bool:
    turns = sum(float(np.angle((np.roll(part, -1) - point) / (part - point)).sum()) for part in shape)
    return turns > math.pi


def loop(points: Iterable[complex]) -> Points:
    return np.array(list(points), np.complex128)


def disc(middle: complex, radius: float) -> Points:
    return (middle + radius * _CIRCLE).astype(np.complex128)


def rectangle(middle: complex, length: float, width: float, heading: complex = 1) -> Points:
    """`heading` is a unit step along its length."""
    return middle + heading * loop(complex(x * length, y * width) / 2 for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)))


def rightwards(line: Points) -> Points:
    """At each point of an open line, a unit step to the right of the way it runs."""
    ahead: Points = np.gradient(line)
    return 1j * ahead / np.abs(ahead)


def band(line: Points, half_width: float) -> Shape:
    """An open line, thickened, with round ends."""
    aside = rightwards(line) * half_width
    body = np.concatenate([line - aside, (line + aside)[::-1]])
    return [body, disc(line[0], half_width), disc(line[-1], half_width)]


def rounded(corners: Points, passes: int, cut: float = 0.25) -> Points:
    """A loop with its corners cut off again and again (Chaikin's method). `cut` is the share taken the first time."""
    for _ in range(passes):
        step = np.roll(corners, -1) - corners
        corners = np.stack([corners + cut * step, corners + (1 - cut) * step], axis=1).ravel()
        cut = 0.25
    return corners


def spaced(points: Points, gap: float) -> Points:
    """Points evenly spread around a loop, about `gap` apart."""
    closed = np.append(points, points[0])
    along = np.concatenate([[0], np.cumsum(np.abs(np.diff(closed)))])
    stops = np.linspace(0, along[-1], max(3, round(along[-1] / gap)), endpoint=False)
    return np.asarray(np.interp(stops, along, closed), np.complex128)


def spline(points: Points, steps: int = 12) -> Points:
    """A smooth open line through every point (Catmull-Rom)."""
    slopes = np.gradient(points)
    t = np.arange(steps) / steps
    pieces = (
        np.outer(points[:-1], (1 + 2 * t) * (1 - t) ** 2)
        + np.outer(slopes[:-1], t * (1 - t) ** 2)
        + np.outer(points[1:], t * t * (3 - 2 * t))
        + np.outer(slopes[1:], t * t * (t - 1))
    )
    return np.append(pieces.ravel(), points[-1])

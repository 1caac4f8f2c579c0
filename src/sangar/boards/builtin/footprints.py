"""The ground plan of a building: rectangular wings, kept clear of the hexsides so that infantry can bypass."""

import cmath
import math
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

import numpy as np

from sangar.boards.builtin.description import Building
from sangar.boards.builtin.grid import middle
from sangar.boards.builtin.shapes import Points, Shape, rectangle
from sangar.core.hexes import SIDES, Hex, neighbours

Roof = Literal["gabled", "hipped", "spire", "flat"]
ROW_WIDTH = 30.0
CLEARANCE = 5.5
"""Between a house and the sides of its hex: room for a wall, and for a line of sight along the hexside."""


@dataclass(frozen=True, slots=True)
class Wing:
    middle: complex
    length: float
    width: float
    heading: complex
    """A unit step along the ridge."""
    roof: Roof = "gabled"
    eaves: float = 0
    """How far its eaves stand above those of the main wing."""

    @property
    def outline(self) -> Points:
        return rectangle(self.middle, self.length, self.width, self.heading)


@dataclass(frozen=True, slots=True)
class Footprint:
    building: Building
    wings: tuple[Wing, ...]

    @property
    def shape(self) -> Shape:
        return [wing.outline for wing in self.wings]


def footprint(building: Building) -> Footprint:
    if building.plan == "church":
        wings = _church(building)
    elif building.plan == "row":
        wings = _row(building)
    elif len(building.hexes) == 3 and building.hexes[2] in neighbours(building.hexes[0]):
        wings = _hall(building)
    elif len(building.hexes) > 1:
        wings = _long_house(building)
    else:
        wings = _fitted(_house(building), building.hexes[0], cmath.rect(1, math.radians(building.angle)))
    if building.plan == "flat":
        wings = [replace(wing, roof="flat") for wing in wings]
    return Footprint(building, tuple(wings))


def _house(building: Building) -> list[Wing]:
    """Around the origin, with its main ridge running east."""
    length, width = building.length, building.width
    if building.material == "thatch":
        return [
            Wing(1 + 1j, 22, 16, 1, "hipped"),
            Wing(-3 - 18j, 17, 12, cmath.rect(1, -0.2), "hipped"),
            Wing(-17 + 9j, 14, 11, cmath.rect(1, 1.1), "hipped"),
        ]
    match building.plan:
        case "flat":
            return [
                Wing(-2j, length * 0.8, width, 1, eaves=4),
                Wing(complex(length * 0.24, 9), length / 2, width * 0.8, 1),
            ]
        case "ell":
            cross = width * 0.78
            return [
                Wing(-5j, length, width, 1),
                Wing(complex((length - cross) / 2 - 1, 8), width, cross, 1j, eaves=-0.5),
            ]
        case "tee":
            return [Wing(-4j, length, width, 1), Wing(9j, width + 2, width * 0.72, 1j)]
        case "annex":
            return [
                Wing(-length * 0.12, length * 0.76, width, 1),
                Wing(complex(length * 0.32, width * 0.1), length * 0.36, width * 0.66, 1, eaves=-4),
            ]
        case _:
            return [Wing(0, length, width, 1, "hipped" if building.plan == "hipped" else "gabled")]


def _fitted(wings: list[Wing], hex: Hex, heading: complex) -> list[Wing]:
    """The wings turned, moved into the hex, and shrunk if they come too near its sides."""
    corners = np.concatenate([wing.outline for wing in wings]) * heading
    scale = 1.0
    for side in SIDES:
        to_side = (middle(neighbours(hex)[side]) - middle(hex)) / 2
        reach = float((corners / to_side).real.max()) * abs(to_side)
        scale = min(scale, (abs(to_side) - CLEARANCE) / reach)
    return [
        replace(
            wing,
            middle=middle(hex) + wing.middle * heading * scale,
            length=wing.length * scale,
            width=wing.width * scale,
            heading=wing.heading * heading,
        )
        for wing in wings
    ]


def _heading(one: Hex, other: Hex) -> complex:
    step = middle(other) - middle(one)
    return step / abs(step)


def _long_house(building: Building) -> list[Wing]:
    """One wing from each hex to the next, with the plan's cross wings in the first and last hexes."""
    hexes, width = building.hexes, min(building.width, 30)
    roof: Roof = "hipped" if building.plan == "hipped" or len(hexes) > 2 else "gabled"
    wings = []
    for one, other in pairwise(hexes):
        length = abs(middle(other) - middle(one)) + 36
        wings.append(Wing((middle(one) + middle(other)) / 2, length, width, _heading(one, other), roof))
    start, onward = middle(hexes[0]), _heading(hexes[0], hexes[1])
    end, outward = middle(hexes[-1]), _heading(hexes[-2], hexes[-1])
    aside = 1j if building.angle >= 0 else -1j
    match building.plan:
        case "ell":
            wings.append(Wing(end + outward * (aside * 11.5 - 2), 23, width * 0.8, outward * aside))
        case "tee":
            wings.append(Wing(start + 2 * onward, 46, width * 0.8, onward * aside))
        case "annex":
            wings.append(Wing(start + onward * aside * 12, 22, 18, onward * aside, eaves=-1))
            wings.append(Wing(end + outward * aside * 12, 22, 18, outward * aside, eaves=-1))
    return wings


def _row(building: Building) -> list[Wing]:
    """A terrace along the hexes, with a gable in each, on alternate sides."""
    hexes = building.hexes
    wings = [
        Wing((middle(one) + middle(other)) / 2, abs(middle(other) - middle(one)) + 36, ROW_WIDTH, _heading(one, other))
        for one, other in pairwise(hexes)
    ]
    for index, hex in enumerate(hexes):
        aside = wings[min(index, len(hexes) - 2)].heading * (1j if index % 2 else -1j)
        wings.append(Wing(middle(hex) + aside * 11, 22, 18, aside, eaves=2))
    return wings


def _hall(building: Building) -> list[Wing]:
    """Three hexes that meet at a corner: a front across the first two, and a hall behind it into the third."""
    first, second, third = map(middle, building.hexes)
    front = (first + second) / 2
    along, back = _heading(*building.hexes[:2]), (third - front) / abs(third - front)
    return [
        Wing(front + 2 * back, 100, 30, along, "hipped", eaves=4),
        Wing(front + 37 * back, 70, 38, back, "hipped"),
        Wing(front - 4 * back, 22, 22, back, eaves=5),
    ]


def _church(building: Building) -> list[Wing]:
    """The tower stands in the first hex, the crossing in the second."""
    tower, crossing = map(middle, building.hexes)
    heading = _heading(*building.hexes)
    return [
        Wing((tower + crossing) / 2 + 8 * heading, 74, 28, heading),
        Wing(crossing - 2 * heading, 48, 22, heading * 1j),
        Wing(crossing + 12 * heading, 26, 19, heading, "hipped", eaves=-2),
        Wing(tower - heading, 32, 32, heading, "spire", eaves=16),
    ]

"""A description in the making: features are placed by chance where there is room, and written out as text."""

import cmath
import heapq
import math
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import pairwise
from random import Random
from typing import TypeVar

from sangar.boards.board import COLUMNS, ROWS
from sangar.boards.builtin.description import DIRECTIONS, EXITS, ROAD_MAY_CROSS
from sangar.boards.builtin.grid import hexside, is_half_hex, middle
from sangar.boards.lattice import printed_name
from sangar.core.hexes import Hex, distance, neighbours

T = TypeVar("T")
WHOLE_HEXES = tuple(
    hex for column in range(COLUMNS) for row in range(1, ROWS + 1) if not is_half_hex(hex := Hex(column, row))
)
_SINGLE_LINES = ("paved", "fords", "summits")


def names(hexes: Iterable[Hex]) -> str:
    return " ".join(map(printed_name, hexes))


class Draft:
    """Draws only on `Random.random`, whose sequence Python promises to keep, so that a seed always gives one board."""

    def __init__(self, seed: str) -> None:
        self.random = Random(seed).random
        self.levels = dict.fromkeys(WHOLE_HEXES, 0)
        self.holds: dict[Hex, str] = {}
        self.ways: dict[Hex, list[Hex]] = {}
        """Each road or track hex, with those to which it leads."""
        self.lines: dict[str, list[str]] = {}
        self._fenced: set[tuple[Hex, Hex]] = set()
        self._toil = {hex: 10 + int(22 * self.random()) for hex in WHOLE_HEXES}

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self.random() * len(choices))]

    def between(self, least: int, most: int) -> int:
        return self.pick(range(least, most + 1))

    def write(self, key: str, line: str) -> None:
        self.lines.setdefault(key, []).append(line)

    def is_free(self, hex: Hex) -> bool:
        return hex in self.levels and hex not in self.holds and hex not in self.ways

    def somewhere(self, fits: Callable[[Hex], bool]) -> Hex | None:
        """The roomiest of a few hexes picked by chance, which spreads features over the board."""
        if not (open := [hex for hex in WHOLE_HEXES if fits(hex)]):
            return None
        return max((self.pick(open) for _ in range(4)), key=lambda hex: sum(map(self.is_free, neighbours(hex))))

    def grow(self, start: Hex, size: int, fits: Callable[[Hex], bool]) -> list[Hex]:
        """Up to `size` touching hexes. A hex with more neighbours in the group is likelier to join it."""
        group = [start]
        while len(group) < size:
            rim = [other for hex in group for other in neighbours(hex) if other not in group and fits(other)]
            if not rim:
                break
            group.append(max(self.pick(rim), self.pick(rim), key=rim.count))
        return sorted(group)

    def route(self, start: Hex, goals: Collection[Hex], avoid: Collection[Hex] = ()) -> list[Hex]:
        """The easiest way to the nearest goal, which keeps off slopes and taken hexes. Empty if there is none."""
        queue, seen = [(0, [start])], {start, *avoid}
        while queue:
            cost, path = heapq.heappop(queue)
            if path[-1] in goals:
                return path
            for hex in neighbours(path[-1]):
                if hex in self.levels and hex not in seen:
                    seen.add(hex)
                    toil = self._toil[hex] + 30 * self.levels[hex] + 90 * (hex in self.holds)
                    heapq.heappush(queue, (cost + toil + 20 * (hex.row in (1, ROWS)), [*path, hex]))
        return []

    def way(self, key: str, hexes: Sequence[Hex], first: str = "", last: str = "") -> None:
        """A road or a track. `first` and `last` name the edges by which it leaves."""
        for one, other in pairwise(hexes):
            self.ways.setdefault(one, []).append(other)
            self.ways.setdefault(other, []).append(one)
        self.write(key, f"{first} {names(hexes)} {last}".strip())

    def highway(self, key: str) -> None:
        """From the west edge to the east."""
        (west,), (east,) = EXITS["west"], EXITS["east"]
        path = [west, Hex(2, self.between(5, 6))]
        for goal in (Hex(11, self.between(3, 7)), Hex(21, self.between(3, 7)), Hex(30, self.between(5, 6))):
            behind = [hex for hex in WHOLE_HEXES if not path[-1].column < hex.column < goal.column and hex != goal]
            path += self.route(path[-1], [goal], behind)[1:]
        self.way(key, [*path, east], "west", "east")

    def byway(self, key: str, edge: str, column: int) -> None:
        """From the north or south edge to the nearest road."""
        start, step = (
            (Hex(column, 1), Hex(column, 2)) if edge == "north" else (Hex(column, ROWS), Hex(column, ROWS - 1))
        )
        exits = [hex for side in EXITS.values() for hex in side]
        self.way(key, [start, *self.route(step, list(self.ways), exits)], edge)

    def hill(self, start: Hex, sizes: Sequence[int]) -> None:
        """`sizes` counts its hexes at level 1 or above, at 2 or above, and so on."""
        self.raise_ground(self.grow(start, sizes[0], lambda hex: self.levels.get(hex) == 0), sizes[1:])

    def raise_ground(self, foot: list[Hex], sizes: Sequence[int]) -> None:
        self.levels |= {hex: self.levels[hex] + 1 for hex in foot}
        inner = [hex for hex in foot if all(other in foot for other in neighbours(hex))]
        if sizes and inner:
            self.raise_ground(self.grow(self.pick(inner), sizes[0], inner.__contains__), sizes[1:])

    def channel(self, key: str, hexes: Sequence[Hex]) -> None:
        self.holds = dict.fromkeys(hexes, key) | self.holds
        self.write(key, names(hexes))

    def ravine(self, key: str, length: int) -> None:
        """A gully or wadi that winds along level ground, clear of roads and of other channels."""

        def fits(hex: Hex, path: list[Hex]) -> bool:
            lone = all(other not in path[:-1] and other not in self.holds for other in neighbours(hex))
            return self.is_free(hex) and self.levels[hex] == 0 and lone

        if start := self.somewhere(lambda hex: fits(hex, [])):
            path, east = [start], 1 if start.column < COLUMNS / 2 else -1
            while len(path) < length:
                ahead = [hex for hex in neighbours(path[-1]) if (hex.column - path[-1].column) * east >= 0]
                if not (steps := [hex for hex in ahead if hex not in path and fits(hex, path)]):
                    break
                path.append(self.pick(steps))
            if len(path) > 2:
                self.channel(key, path)

    def patch(self, cover: str, size: int, start: Hex | None = None, astride: bool = False) -> list[Hex]:
        """One patch, which with `astride` may grow across a road."""

        def fits(hex: Hex) -> bool:
            crossing = astride and cover in ROAD_MAY_CROSS and len(self.ways.get(hex, ())) == 2
            return self.is_free(hex) or (crossing and hex not in self.holds)

        start = start or self.somewhere(self.is_free)
        hexes = self.grow(start, size, fits) if start and fits(start) else []
        self.cover(cover, hexes)
        return hexes

    def cover(self, cover: str, hexes: Sequence[Hex]) -> None:
        if hexes:
            self.holds |= dict.fromkeys(hexes, cover)
            self.write(cover, names(hexes))

    def fence(self, key: str, hexes: Sequence[Hex], first_side: int, count: int) -> None:
        """Along `count` faces of a group. Cliffs go only where it drops away, and all else only on level ground."""
        faces = [(first_side + turn) % 6 for turn in range(count)]
        kept, gaps = [], []
        for hex, other in ((hex, neighbours(hex)[face]) for hex in hexes for face in faces):
            if other not in hexes:
                drop = self.levels[hex] - self.levels.get(other, 0)
                sound = drop > 0 if key == "cliffs" else drop == 0
                wet = any(self.holds.get(each) in ("water", "streams", "gullies", "wadis") for each in (hex, other))
                beside_way = key in ("cliffs", "dune crests") and (hex in self.ways or other in self.ways)
                if (
                    sound
                    and other in self.levels
                    and not (wet or beside_way)
                    and hexside(hex, other) not in self._fenced
                ):
                    kept.append(hexside(hex, other))
                elif 0 < other.row <= ROWS or (other.row == 0 and other.column % 2):
                    gaps.append(f"{printed_name(hex)}-{printed_name(other)}")
        if kept:
            self._fenced.update(kept)
            sides = " ".join(DIRECTIONS[face] for face in faces)
            self.write(key, f"{{around: {names(hexes)}, sides: {sides}{', gaps: ' * bool(gaps)}{' '.join(gaps)}}}")

    def building(self, hexes: Sequence[Hex], material: str, details: str) -> None:
        self.holds |= dict.fromkeys(hexes, "buildings")
        self.write("buildings", f"{{hexes: {names(hexes)}, material: {material}, {details}}}")

    def house(self, hex: Hex, material: str, plan: str = "") -> None:
        """It stands square to the road beside it."""
        road = next((other for other in neighbours(hex) if other in self.ways), None)
        toward = (
            round(math.degrees(cmath.phase(middle(road) - middle(hex))) / 30) * 30 if road else 30 * self.between(0, 5)
        )
        size = f"length: {self.between(38, 50)}, width: {self.between(23, 30)}"
        details = f"plan: {plan or self.pick(('plain', 'hipped', 'ell', 'tee', 'annex'))}, angle: {toward + 90}, {size}"
        self.building([hex], material, f"angle: {toward + self.between(-20, 20)}" if material == "thatch" else details)

    def mansion(self, hex: Hex, material: str) -> bool:
        """A building of two or three hexes, if there is room for one."""
        side = self.between(0, 5)
        for turn in range(6):
            second = neighbours(hex)[(side + turn) % 6]
            if self.is_free(second) and self.levels[second] == self.levels[hex]:
                third = self.pick((neighbours(second)[(side + turn) % 6], neighbours(hex)[(side + turn + 1) % 6]))
                if not self.is_free(third) or self.levels[third] != self.levels[hex] or self.random() < 0.25:
                    plan = self.pick(("hipped", "ell", "tee", "annex", "row"))
                    self.building([hex, second], material, f"upper levels: 1, plan: {plan}")
                elif third in neighbours(hex):
                    self.building([hex, second, third], "stone", f"upper levels: 2, stairways: {printed_name(third)}")
                else:
                    self.building([hex, second, third], material, "upper levels: 1, plan: row")
                return True
        return False

    def settle(self, centre: Hex, count: int, materials: Sequence[str], grand: float = 0, plan: str = "") -> None:
        """Buildings along the roads around a hex. `grand` is the share of them that take several hexes."""
        remoteness = {
            hex: distance(centre, hex)
            + 3 * self.random()
            + 3 * all(other not in self.ways for other in neighbours(hex))
            for hex in WHOLE_HEXES
        }
        for hex in sorted(WHOLE_HEXES, key=remoteness.__getitem__):
            if count and self.is_free(hex):
                count -= 1
                material = self.pick(materials)
                if not (self.random() < grand and self.mansion(hex, material)):
                    self.house(hex, material, plan)

    def text(self, title: str, seed: int, ground: str) -> str:
        levels = range(1, max(self.levels.values()) + 1)
        hills = [names(hex for hex in WHOLE_HEXES if self.levels[hex] >= level) for level in levels]
        text = f"title: {title}\nseed: {seed}\nground: {ground}\n"
        for key, lines in ({"hills": hills} | self.lines).items():
            if key in _SINGLE_LINES:
                text += f"\n{key}: {' '.join(lines)}\n"
            elif lines:
                text += f"\n{key}:\n" + "".join(f"  - {line}\n" for line in lines)
        return text

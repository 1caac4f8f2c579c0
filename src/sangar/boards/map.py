"""A playing area, and what can be seen from where on it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import chain
from types import MappingProxyType
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from sangar.boards.facts import Line
from sangar.boards.geography import Geography
from sangar.boards.layout import MapSpec
from sangar.boards.mosaic import Tile, arrange
from sangar.boards.overlays.placing import Placed, place_overlays
from sangar.boards.sight.tables import BLOCKED
from sangar.boards.totals import Totals
from sangar.core.errors import InputError
from sangar.core.hexes import PILLBOX, ROOF, SEWER, Hex, Location, distance

if TYPE_CHECKING:
    from sangar.boards.sight.tracer import Tracer

_SMALL = 1_500
"""On a map with no more Locations than this, it is quicker to trace all the lines from one than to pick among them."""
_MOST_REMEMBERED_SIGHTS = 500_000
_MOST_REMEMBERED_CORNERS = 10_000_000
_UNTRACED = 255
_NEAR = 8


def load_map(spec: MapSpec | str) -> "Map":
    """The map for a spec, or for a bare layout. It is built again only if one of its boards has changed.

    >>> field = load_map(MapSpec("blank", terrain=(("C4", ("grain",)),)))
    >>> field.line(field.location("C3"), field.location("C6"))
    Line(range=3, blocked=False, hindrance=1)
    """
    spec = MapSpec(spec) if isinstance(spec, str) else spec
    if spec.month not in range(1, 13):
        raise InputError(f"the month must be from 1 to 12, not {spec.month}")
    tiles = arrange(spec.layout)
    return _map(spec, tiles, place_overlays(spec.overlays, tiles))


class Map(Geography):
    """Never changes once made, so games share it. Get one from `load_map`."""

    def __init__(self, spec: MapSpec, tiles: tuple[Tile, ...], overlays: tuple[Placed, ...] = ()) -> None:
        super().__init__(spec, tiles, overlays)
        self._numbers = {location: number for number, location in enumerate(self.locations)}
        self.large = len(self.locations) > _SMALL
        """Only the lines that are asked for are traced, and it pays to leave out what is far away."""
        self._sights: dict[Location, Mapping[Location, int]] = {}
        self._sighted = 0
        """The Locations in all of `_sights`."""
        self._unlisted: dict[tuple[Location, Location], Line] = {}
        self._corners: dict[tuple[Hex, int | None], bytearray] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return load_map, (self.spec,)

    def line(self, a: Location, b: Location) -> Line:
        """A6: the line of sight between two Locations, which is the same from either end.

        Level 1 of a depression is its rim, which is no Location but can be an end of a line (B20.9). A pillbox
        is traced as the ground of its hex, since a map knows nothing of its covered arc.
        """
        if (a.level or b.level) and (a not in self._numbers or b not in self._numbers):
            return self._unlisted_line(a, b)
        return _line(distance(a.hex, b.hex), self._total(self._numbers[a], self._numbers[b]))

    def hindrance(self, a: Location, b: Location, crowds: Iterable[Collection[Location]] = ()) -> int | None:
        """`seen_from(a).get(b)`, without tracing the whole of a large map.

        If either end is in one of the `crowds`, the rest of that are likely to be asked about next, and are traced too.
        """
        if (seen := self._sights.get(a)) is not None:
            return seen.get(b)
        if not self.large or (one := self._numbers.get(a)) is None or (other := self._numbers.get(b)) is None:
            return self.seen_from(a).get(b)
        if (total := self._totals.known(one, other)) is None:
            for crowd in crowds:
                for end, far in ((a, b), (b, a)):
                    if end in crowd:
                        self._totals.between(self._listed([far]), self._listed(_as_near(crowd, far.hex, end.hex)))
            total = self._total(one, other)
        return total if total < BLOCKED else None

    def seen_among(self, a: Location, places: Collection[Location]) -> set[Location]:
        """Those of the places that are `seen_from` it."""
        if not self.large or a in self._sights or a not in self._numbers:
            return self.seen_from(a).keys() & places
        return self._in_sight(self._listed([a]), self._listed(places)) if places else set()

    def looking_on(self, viewers: Collection[Location], places: Collection[Location]) -> set[Location]:
        """Those of the viewers from which any of the places is seen."""
        apart = [each for each in viewers if each.level and each not in self._numbers] if self.large else viewers
        found = {each for each in apart if not self.seen_from(each).keys().isdisjoint(places)}
        return found if len(apart) == len(viewers) else found | self._in_sight(*map(self._listed, (places, viewers)))

    def _in_sight(self, ones: NDArray[np.intp], others: NDArray[np.intp]) -> set[Location]:
        """Those of the others that have a line to any of the ones."""
        clear = others[(self._totals.between(ones, others) < BLOCKED).any(axis=0)]
        return set(map(self.locations.__getitem__, clear.tolist()))

    def _listed(self, places: Iterable[Location]) -> NDArray[np.intp]:
        return np.array([number for number in map(self._numbers.get, places) if number is not None], np.intp)

    def _total(self, one: int, other: int) -> int:
        if (total := self._totals.known(one, other)) is None:
            return self._totals.total(one, other) if self.large else int(self._totals.all_from(one)[other])
        return total

    def lines(self, pairs: Sequence[tuple[Location, Location]]) -> list[Line]:
        """Many unrelated lines at once, keeping none of them."""
        try:
            numbers = np.fromiter(map(self._numbers.__getitem__, chain.from_iterable(pairs)), np.intp, 2 * len(pairs))
        except KeyError:
            return [self.line(a, b) for a, b in pairs]
        return self._trace(self._places.take(numbers[::2], axis=0), self._places.take(numbers[1::2], axis=0))

    def seen_from(self, a: Location) -> Mapping[Location, int]:
        """Every one of `locations` that `a` has a LOS to, with the hindrance on the way."""
        if (seen := self._sights.get(a)) is None:
            if a.level in (PILLBOX, SEWER):
                return self.seen_from(Location(a.hex)) if a.level == PILLBOX else {}
            field = self._field_of_view(a)
            if self._sighted >= _MOST_REMEMBERED_SIGHTS:
                self._sights, self._sighted = {}, 0
            self._sighted += len(field)
            seen = self._sights[a] = MappingProxyType(field)
        return seen

    def _field_of_view(self, a: Location) -> dict[Location, int]:
        if a not in self._numbers:
            lines = zip(self.locations, self._trace_unlisted(a, self.locations), strict=True)
            return {b: line.hindrance for b, line in lines if not line.blocked}
        totals = self._totals.all_from(self._numbers[a])
        clear = np.flatnonzero(totals < BLOCKED)
        return dict(zip(map(self.locations.__getitem__, clear.tolist()), totals[clear].tolist(), strict=True))

    def line_into(self, a: Location, hex: Hex, corner: int | None, onlookers: Iterable[Location] = ()) -> Line:
        """A4.34: the line to a corner of a hex, or to its centre, when the hex's own woods or building can block it.

        `onlookers` are likely to ask next, and are traced along with `a`: a call to the kernel costs a dozen lines.
        """
        if a.level and a not in self._numbers:
            total = BLOCKED if a.level == SEWER else int(self._tracer.totals_into(self._ends(a), hex, corner)[0])
            return _line(distance(a.hex, hex), total)
        if (totals := self._corners.get((hex, corner))) is None:
            if hex not in self.hexes:
                raise KeyError(hex)
            if len(self._corners) * len(self.locations) >= _MOST_REMEMBERED_CORNERS:
                self._corners.clear()
            totals = self._corners[hex, corner] = bytearray([_UNTRACED]) * len(self.locations)
        if totals[number := self._numbers[a]] == _UNTRACED:
            numbers = {number, *map(self._numbers.get, _as_near(onlookers, hex, a.hex) if self.large else onlookers)}
            wanted = [each for each in numbers if each is not None and totals[each] == _UNTRACED]
            traced = self._tracer.totals_into(self._places.take(wanted, axis=0), hex, corner)
            for each, total in zip(wanted, traced.tolist(), strict=True):
                totals[each] = total
        return _line(distance(a.hex, hex), totals[number])

    def obstruction(self, a: Location, b: Location) -> str:
        """What blocks or hinders a line, such as "woods in 2C5". Empty if nothing does."""
        if self.lines([(a, b)])[0][1:] == (False, 0):
            return ""
        if SEWER in (a.level, b.level):
            return "the ground above the sewer"
        places: dict[str, list[str]] = {}
        for words, hex in self._tracer.findings(self._traced(a), self._traced(b)):
            places.setdefault(words, []).append(self.name(hex))
        found = "; ".join(f"{words} {', '.join(names)}" for words, names in places.items())
        return found or ("a building as high as the roof" if ROOF in (a.level, b.level) else "")

    def hindering(self, a: Location, b: Location) -> tuple[Hex, ...] | None:
        """The hexes whose terrain hinders a line, even if together they block it. None if an obstacle does."""
        if SEWER in (a.level, b.level):
            return None if self.line(a, b).blocked else ()
        return self._tracer.hindering(self._traced(a), self._traced(b))

    def graze(self, a: Location, b: Location) -> str:
        """A warning of a close call, such as "only grazes woods in 2C5". Empty if the thread has room to spare."""
        found = None if SEWER in (a.level, b.level) else self._tracer.graze(self._traced(a), self._traced(b))
        return f"{found.words} {self.name(found.hex)}" if found else ""

    @cached_property
    def _tracer(self) -> "Tracer":
        from sangar.boards.sight.tracer import Tracer  # numba takes half a second to load, and a picture needs none

        ground = self._ground
        return Tracer(ground.grid, ground.cells, self._additions.barriers, self.hexes, self.spec.month)

    @cached_property
    def _places(self) -> NDArray[np.int64]:
        return self._tracer.places(self.locations)

    @cached_property
    def _totals(self) -> Totals:
        return Totals(self._places, self._tracer.totals)

    def _traced(self, place: Location) -> Location:
        return Location(place.hex, self.storey(place))

    def _ends(self, place: Location) -> NDArray[np.int64]:
        return self._tracer.places([self._traced(place)])

    def _unlisted_line(self, a: Location, b: Location) -> Line:
        """An end is a rim or a named level."""
        reach, levels = distance(a.hex, b.hex), (a.level, b.level)
        if SEWER in levels:
            return _line(reach, 0 if a.level == b.level and reach <= 1 else BLOCKED)  # B8.2
        if PILLBOX in levels:
            return self.line(*(Location(end.hex) if end.level == PILLBOX else end for end in (a, b)))
        if not reach:
            stairs = ROOF not in levels or min(levels) in (ROOF, self.hexes[a.hex].storeys)
            return _line(0, 0 if stairs else BLOCKED)
        if b.level == ROOF and (a.level != ROOF or self.elevation(b) > self.elevation(a)):
            a, b = b, a
        if a.level == ROOF and b in self._numbers:
            hindrance = self.seen_from(a).get(b)
            return _line(reach, BLOCKED if hindrance is None else hindrance)
        if (a, b) not in self._unlisted:
            if len(self._unlisted) >= _MOST_REMEMBERED_SIGHTS:
                self._unlisted.clear()
            (self._unlisted[a, b],) = self._trace_unlisted(a, [b])
        return self._unlisted[a, b]

    def _trace_unlisted(self, a: Location, targets: Sequence[Location]) -> list[Line]:
        """The kernel knows only whole levels, so a roof is traced from the one above it.

        It looks down past nothing as high as itself, which is just what blocks a level line half a level lower.
        """
        lines = self._trace(self._ends(a), self._tracer.places([self._traced(b) for b in targets]))
        if a.level != ROOF:
            return lines
        eaves = self.elevation(a) - 1
        lower = [index for index, b in enumerate(targets) if self.elevation(b) <= eaves and b.hex != a.hex]
        ends = [Location(hex, eaves - self.hexes[hex].level) for hex in (a.hex, *(targets[each].hex for each in lower))]
        for index, level in zip(
            lower, self._trace(self._tracer.places(ends[:1]), self._tracer.places(ends[1:])), strict=True
        ):
            lines[index] = level if level.blocked else lines[index]
        return [self._unlisted_line(a, b) if b.hex == a.hex else line for b, line in zip(targets, lines, strict=True)]

    def _trace(self, viewers: NDArray[np.int64], targets: NDArray[np.int64]) -> list[Line]:
        ranges, totals = self._tracer.ranges(viewers, targets), self._tracer.totals(viewers, targets)
        return list(_every_line(int(ranges.max(initial=0)) // 64)[ranges, totals].tolist())


def _as_near(places: Iterable[Location], centre: Hex, like: Hex) -> list[Location]:
    """Those that are not much farther from `centre` than one `like` them, going by their columns and rows."""
    reach = max(_NEAR, 3 * distance(centre, like) // 2)
    first, last, top, bottom = centre.column - reach, centre.column + reach, centre.row - reach, centre.row + reach
    return [place for place in places if first <= place[0][0] <= last and top <= place[0][1] <= bottom]


@cache
def _line(reach: int, total: int) -> Line:
    return Line(reach, True, 0) if total >= BLOCKED else Line(reach, False, total)


@cache
def _every_line(size: int) -> NDArray[np.object_]:
    """By range and total, so that numpy can look many up at once. Each step of `size` adds 64 hexes of range."""
    lines = np.empty((64 * (size + 1), BLOCKED + 1), object)
    for reach, total in np.ndindex(lines.shape):
        lines[reach, total] = _line(reach, total)
    return lines


_map = lru_cache(maxsize=16)(Map)

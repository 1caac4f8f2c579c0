"""A playing area: its hexes, their names, and what can be seen from where."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import chain
from types import MappingProxyType
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from sangar.boards.additions import read_additions
from sangar.boards.board import centre
from sangar.boards.facts import HexFacts, Line
from sangar.boards.layout import MapSpec
from sangar.boards.mosaic import PictureSource, Tile, arrange, join, join_pictures
from sangar.boards.names import Names
from sangar.boards.overlays.laying import lay, lay_pictures
from sangar.boards.overlays.placing import Placed, place_overlays
from sangar.boards.painting import Ground, paint
from sangar.boards.sight.tables import BLOCKED, read_cells
from sangar.boards.survey import survey
from sangar.boards.totals import Totals
from sangar.boards.transformations import transform
from sangar.core.errors import InputError, unknown
from sangar.core.hexes import BENEATH, LEVEL_NAMES, PILLBOX, ROOF, SEWER, Hex, Location, distance, neighbours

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


class Map:
    """Never changes once made, so games share it. Get one from `load_map`."""

    def __init__(self, spec: MapSpec, tiles: tuple[Tile, ...], overlays: tuple[Placed, ...] = ()) -> None:
        bare, self._names = _bare_ground(tiles, overlays, spec.transformations)
        self._overlays = overlays
        self._tiles, self._bare = tiles, bare
        self._additions = read_additions(spec, self._names)
        self._ground = paint(bare, self._additions)
        self._frame = self._ground.grid.frame
        for hex, mark in self._additions.marks:
            facts = self._ground.hexes[hex]
            if mark == "bridge" and not ((facts.depth or facts.depression) and any(facts.roads)):
                cause = "a bridge goes over water or a depression, and needs a road under 'roads'"
                raise InputError(f"terrain at {self._names.full[hex]}: {cause}")
            if mark == "footbridge" and facts.depth is None:
                raise InputError(f"terrain at {self._names.full[hex]}: a footbridge goes over a stream, river or water")
        self.spec = spec
        self.hashes = {tile.board.name: tile.board.content_hash for tile in tiles}
        self.warnings = tuple(dict.fromkeys(warning for tile in tiles for warning in tile.board.warnings))
        self.hashes |= {f"overlay {each.overlay.name}": each.overlay.content_hash for each in overlays}
        self.warnings += tuple(dict.fromkeys(warning for each in overlays for warning in each.overlay.warnings))
        self.width, self.height = self._frame.right - self._frame.left, self._frame.height
        self.hexes: dict[Hex, HexFacts] = self._ground.hexes
        self._spans = frozenset(hex for hex, facts in self.hexes.items() if facts.bridge and self._spans_a_bed(hex))
        self.locations = tuple(Location(hex, level) for hex in self.hexes for level in self.levels(hex))
        self.buildings: dict[int, tuple[Hex, ...]] = {}
        for hex, facts in self.hexes.items():
            if facts.building is not None:
                self.buildings[facts.building] = (*self.buildings.get(facts.building, ()), hex)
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

    def levels(self, hex: Hex) -> tuple[int, ...]:
        """Of a hex's Locations, the ground first. Level -1 is the gully or stream beneath a bridge (B6.1)."""
        return (0, BENEATH) if hex in self._spans else tuple(range(self.hexes[hex].storeys + 1))

    def codes_in(self, hex: Hex) -> dict[int, float]:
        """The share of a hex that each terrain code covers."""
        grid = self._ground.grid
        window = grid.frame.window(hex)
        pixels = grid.terrain[window][grid.frame.owners[window] == grid.frame.index(hex)]
        codes, counts = np.unique(pixels, return_counts=True)
        return {int(code): int(count) / len(pixels) for code, count in zip(codes, counts, strict=True)}

    def has_roof(self, hex: Hex) -> bool:
        """B23.8: a Single Story House has none that a unit could stand on."""
        facts = self.hexes[hex]
        return facts.factory or (facts.storeys > 0 and any(facts.joined))

    @cached_property
    def manholes(self) -> tuple[Hex, ...]:
        """B8.1: those that are marked, and one wherever three or more roads meet in a paved hex."""
        return tuple(
            hex
            for hex, facts in self.hexes.items()
            if facts.manhole or (facts.paved and sum(facts.roads) >= 3 and not facts.bridge)
        )

    def storey(self, place: Location) -> int:
        """How many levels it lies above its hex's ground. A roof is half a level lower than this says."""
        hex, level = place
        if level not in LEVEL_NAMES:
            return level
        facts = self.hexes[hex]
        return {PILLBOX: 0, SEWER: -1, ROOF: (1 + facts.stairway if facts.factory else facts.storeys) + 1}[level]

    def elevation(self, place: Location) -> int:
        """Of its hex and its `storey` together."""
        return self.hexes[place.hex].level + (place.level and self.storey(place))

    def _spans_a_bed(self, bridge: Hex) -> bool:
        deck = self.hexes[bridge]
        around = [self.hexes[hex] for hex in neighbours(bridge) if hex in self.hexes]
        return deck.depression is not None and any(each.depression and each.level == deck.level - 1 for each in around)

    def name(self, place: Hex | Location) -> str:
        """As players write it: `2CC6`, or `1F5@1` for one level above the ground, or `1F5@roof`."""
        if isinstance(place, Location):
            hex, level = place
            return self._names.full[hex] + (f"@{LEVEL_NAMES.get(level, level)}" if level else "")
        return self._names.full[place]

    def label(self, hex: Hex, board: str | None = None) -> str:
        """The name printed in the hex, without its board's. On a seam, `board` says which of the two."""
        return (self._names.board(board) if board else self._names.labels)[hex]

    def has_printed_name(self, hex: Hex) -> bool:
        """Whether the picture already shows the hex's outline and name."""
        overlaid = any(hex in each.hexes and each.overlay.home is None for each in self._overlays)
        return self._names.printed[hex] and hex not in self._additions.hexes and not overlaid

    def hex(self, text: str) -> Hex:
        return self._names.hex(text)

    def location(self, text: str) -> Location:
        name, at, storey = text.partition("@")
        hex = self._names.hex(name)
        if not at:
            return Location(hex)
        if named := [level for level, word in LEVEL_NAMES.items() if word == storey.strip().lower()]:
            return self._named(Location(hex, *named))
        storeys = self.hexes[hex].storeys
        if storey.strip() not in map(str, self.levels(hex)):
            levels = f"its levels are 0 to {storeys}" if storeys else "it has no upper level"
            raise InputError(f"{self.name(hex)} has no level {storey.strip()[:20]!r}: {levels}")
        return Location(hex, int(storey))

    def _named(self, place: Location) -> Location:
        """Whether a game uses the Location is for its rules to say."""
        if place.level == ROOF and not self.has_roof(place.hex):
            raise InputError(f"{self.name(place.hex)} has no rooftop: only a factory or a multi-hex building has one")
        if place.level == SEWER and place.hex not in self.manholes:
            raise InputError(f"{self.name(place.hex)} has no manhole, and so no sewer Location")
        return place

    @property
    def board_names(self) -> tuple[str, ...]:
        """A second copy of board 4 is `4#2`."""
        return self._names.boards

    def board_hexes(self, name: str) -> tuple[Hex, ...]:
        """A board's hexes on this map, with those that it shares on a seam."""
        return tuple(self._names.board(name))

    def centre(self, hex: Hex) -> tuple[float, float]:
        """In a picture of `width` by `height` pixels."""
        x, y = centre(hex)
        return x - self._frame.left, y

    def edge(self, direction: str) -> tuple[Hex, ...]:
        """The outermost hex of every column or row, half hexes included. North is the top."""
        frame = self._frame
        columns = range(frame.first_column, frame.last_column + 1)
        edges = {
            "north": (Hex(column, 1 - column % 2) for column in columns),
            "east": (hex for hex in self.hexes if hex.column == frame.last_column),
            "south": (Hex(column, frame.rows) for column in columns),
            "west": (hex for hex in self.hexes if hex.column == frame.first_column),
        }
        if direction not in edges:
            raise unknown("map edge", direction, edges)
        return tuple(edges[direction])

    def picture(self, source: PictureSource | None = None) -> Image.Image:
        """A new image of the whole map: `width` by `height`, or a whole multiple of that.

        `source` gives each board's picture, for a caller that keeps them.
        """
        from sangar.boards.sketch import sketch  # slow to load, and a ruling needs no picture
        from sangar.boards.transformations.picture import repaint

        picture = lay_pictures(join_pictures(self._tiles, self._frame, source), self._frame, self._overlays)
        if self.spec.transformations:
            before = lay(join(self._tiles), self._overlays)
            picture = repaint(picture, self._tiles, before, self._bare, self.has_printed_name)
        return sketch(picture, self._bare.grid, self._additions, self.hexes) if self._additions else picture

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


@lru_cache(maxsize=8)
def _bare_ground(
    tiles: tuple[Tile, ...], overlays: tuple[Placed, ...], transformations: tuple[str, ...]
) -> tuple[Ground, Names]:
    names = Names(tiles)
    grid = transform(lay(join(tiles), overlays), names, transformations)
    cells = read_cells(grid)
    return Ground(grid, cells, survey(grid, cells)), names

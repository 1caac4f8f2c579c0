"""What is where on a playing area: its hexes and Locations, their names, and its picture."""

from functools import cached_property, lru_cache

import numpy as np
from PIL import Image

from sangar.boards.additions import read_additions
from sangar.boards.board import centre
from sangar.boards.facts import HexFacts
from sangar.boards.layout import MapSpec
from sangar.boards.mosaic import PictureSource, Tile, join, join_pictures
from sangar.boards.names import Names
from sangar.boards.overlays.laying import lay, lay_pictures
from sangar.boards.overlays.placing import Placed
from sangar.boards.painting import Ground, paint
from sangar.boards.sight.tables import read_cells
from sangar.boards.survey import survey
from sangar.boards.transformations import transform
from sangar.core.errors import InputError, unknown
from sangar.core.hexes import BENEATH, LEVEL_NAMES, PILLBOX, ROOF, SEWER, Hex, Location, neighbours


class Geography:
    """All of a `Map` but its lines of sight."""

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


@lru_cache(maxsize=8)
def _bare_ground(
    tiles: tuple[Tile, ...], overlays: tuple[Placed, ...], transformations: tuple[str, ...]
) -> tuple[Ground, Names]:
    names = Names(tiles)
    grid = transform(lay(join(tiles), overlays), names, transformations)
    cells = read_cells(grid)
    return Ground(grid, cells, survey(grid, cells)), names

"""A board as its file describes it, hex by hex, and the checks that keep every hex unambiguous."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field

from sangar.boards.board import COLUMNS, ROWS
from sangar.boards.builtin.grid import Hexside, clusters, hexside, is_half_hex, named_hex, on_board
from sangar.boards.facts import Barrier
from sangar.boards.lattice import printed_name
from sangar.core.errors import InputError
from sangar.core.hexes import Hex, neighbours
from sangar.core.yamlfiles import Document, Form, Key, OneOrMore, Word

Cover = Literal["woods", "orchard", "grain", "brush", "graveyard", "gardens"]
Material = Literal["stone", "wood"]
Plan = Literal["plain", "hipped", "ell", "tee", "annex", "church"]
Direction = Literal["n", "ne", "se", "s", "sw", "nw"]
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)
EDGES = ("north", "south", "west", "east")


def _split(value: Any) -> Any:
    return value.split() if isinstance(value, str) else value


class _BuildingForm(Form):
    hexes: str
    material: Word[Material]
    upper_levels: Annotated[int, Field(ge=0, le=2)] = 0
    stairways: str = ""
    plan: Word[Plan] = "plain"
    angle: Annotated[int, Field(ge=-360, le=360)] = 0
    length: Annotated[int, Field(ge=20, le=56)] = 44
    width: Annotated[int, Field(ge=16, le=34)] = 29


class _BarrierForm(Form):
    around: str
    sides: Annotated[list[Word[Direction]], BeforeValidator(_split)] = Field(default=list(DIRECTIONS))
    gaps: str = ""


class _BoardForm(Form):
    title: str
    seed: int = 0
    hills: Annotated[OneOrMore[str], Field(max_length=3)] = Field(default=[])
    roads: OneOrMore[str] = Field(default=[])
    paved: str = ""
    woods: OneOrMore[str] = Field(default=[])
    orchard: OneOrMore[str] = Field(default=[])
    grain: OneOrMore[str] = Field(default=[])
    brush: OneOrMore[str] = Field(default=[])
    graveyard: OneOrMore[str] = Field(default=[])
    gardens: OneOrMore[str] = Field(default=[])
    buildings: list[_BuildingForm] = Field(default=[])
    walls: list[_BarrierForm] = Field(default=[])
    hedges: list[_BarrierForm] = Field(default=[])


@dataclass(frozen=True, slots=True)
class Building:
    hexes: tuple[Hex, ...]
    """Each touches the one before."""
    material: Material
    upper_levels: int
    stairways: tuple[Hex, ...]
    plan: Plan
    angle: int
    length: int
    width: int


@dataclass(frozen=True, slots=True)
class Patch:
    cover: Cover
    hexes: tuple[Hex, ...]


@dataclass(frozen=True, slots=True)
class Description:
    title: str
    seed: int
    hills: tuple[tuple[Hex, ...], ...]
    """The hexes at level 1 or above, then those at level 2 or above, and so on."""
    roads: tuple[tuple[Hex, ...], ...]
    """A road that leaves the board ends in a hex beyond the edge."""
    paved: tuple[Hex, ...]
    patches: tuple[Patch, ...]
    buildings: tuple[Building, ...]
    barriers: tuple[tuple[Hexside, Barrier], ...]

    def fingerprint(self) -> str:
        """Text that is the same for files that differ only in title, comments and spacing."""
        return repr(replace(self, title=""))


def read_description(document: Document) -> Description:
    return _Reader(document).read()


class _Reader:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.form = document.validate(_BoardForm)
        self.holds: dict[Hex, str] = {}
        self.crossed: dict[Hexside, str] = {}

    def read(self) -> Description:
        roads = self._roads()
        patches = self._patches()
        buildings = self._buildings()
        return Description(
            self.form.title, self.form.seed, self._hills(), roads, self._paved(), patches, buildings, self._barriers()
        )

    def _hexes(self, text: str, *path: Key) -> tuple[Hex, ...]:
        with self.document.reading(*path):
            hexes = tuple(dict.fromkeys(map(named_hex, text.split())))
            if not hexes:
                raise InputError("name at least one hex")
            if half := next(filter(is_half_hex, hexes), None):
                raise InputError(f"{printed_name(half)} is a half hex, which stays open and level so that boards join")
            return hexes

    def _claim(self, hexes: tuple[Hex, ...], what: str) -> None:
        for hex in hexes:
            if hex in self.holds and not what == self.holds[hex] == "a road":
                raise InputError(f"{printed_name(hex)} already holds {self.holds[hex]}")
            self.holds[hex] = what

    def _connect(self, hexes: tuple[Hex, ...], what: str) -> None:
        for one, other in pairwise(hexes):
            if other not in neighbours(one):
                raise InputError(f"{printed_name(one)} and {printed_name(other)} do not touch")
            self.crossed[hexside(one, other)] = what

    def _hills(self) -> tuple[tuple[Hex, ...], ...]:
        hills = tuple(self._hexes(text, "hills", index) for index, text in enumerate(self.form.hills))
        for level, (lower, upper) in enumerate(pairwise(hills), start=1):
            with self.document.reading("hills", level):
                for hex in upper:
                    if hex not in lower:
                        raise InputError(
                            f"{printed_name(hex)} is at level {level + 1}, so list it at level {level} too"
                        )
        return hills

    def _roads(self) -> tuple[tuple[Hex, ...], ...]:
        roads = []
        for index, text in enumerate(self.form.roads):
            with self.document.reading("roads", index):
                words = text.lower().split()
                first = words.pop(0) if words and words[0] in EDGES else None
                last = words.pop() if words and words[-1] in EDGES else None
                self._hexes(" ".join(words), "roads", index)
                hexes = tuple(map(named_hex, words))
                self._claim(hexes, "a road")
                self._connect(hexes, "road")
                road = (*_beyond(hexes[0], first), *hexes, *_beyond(hexes[-1], last))
                if len(road) < 2 or any(one == other for one, other in zip(road, road[2:], strict=False)):
                    raise InputError("a road must lead on from one hex to another")
                roads.append(road)
        return tuple(roads)

    def _paved(self) -> tuple[Hex, ...]:
        hexes = self._hexes(self.form.paved, "paved") if self.form.paved else ()
        with self.document.reading("paved"):
            for hex in hexes:
                if self.holds.get(hex) != "a road":
                    raise InputError(f"{printed_name(hex)} has no road to pave")
        return hexes

    def _patches(self) -> tuple[Patch, ...]:
        patches: list[Patch] = []
        for cover in get_args(Cover):
            for index, text in enumerate(getattr(self.form, cover)):
                hexes = self._hexes(text, cover, index)
                with self.document.reading(cover, index):
                    self._claim(hexes, cover)
                patches += (Patch(cover, tuple(group)) for group in clusters(hexes))
        return tuple(patches)

    def _buildings(self) -> tuple[Building, ...]:
        buildings = []
        for index, form in enumerate(self.form.buildings):
            hexes = self._hexes(form.hexes, "buildings", index, "hexes")
            stairways = self._hexes(form.stairways, "buildings", index, "stairways") if form.stairways else ()
            with self.document.reading("buildings", index):
                self._claim(hexes, "a building")
                self._connect(hexes, "building")
                if stray := next((hex for hex in stairways if hex not in hexes), None):
                    raise InputError(f"the stairway in {printed_name(stray)} is outside its building")
                if bool(stairways) != (form.upper_levels == 2):
                    raise InputError("list stairways for a building with 2 upper levels, and for no other")
                if form.plan == "church" and len(hexes) != 2:
                    raise InputError("a church takes two hexes")
            buildings.append(
                Building(
                    hexes, form.material, form.upper_levels, stairways, form.plan, form.angle, form.length, form.width
                )
            )
        return tuple(buildings)

    def _barriers(self) -> tuple[tuple[Hexside, Barrier], ...]:
        barriers: dict[Hexside, Barrier] = {}
        for key, barrier in (("walls", Barrier.WALL), ("hedges", Barrier.HEDGE)):
            for index, form in enumerate(getattr(self.form, key)):
                with self.document.reading(key, index):
                    for side in self._enclosure(form, self._hexes(form.around, key, index, "around")):
                        if barriers.setdefault(side, barrier) != barrier:
                            raise InputError(f"{printed_name(side[0])}-{printed_name(side[1])} already has a wall")
        return tuple(sorted(barriers.items()))

    def _enclosure(self, form: _BarrierForm, hexes: tuple[Hex, ...]) -> list[Hexside]:
        sides = [
            hexside(hex, other)
            for hex in hexes
            for direction, other in zip(DIRECTIONS, neighbours(hex), strict=True)
            if direction in form.sides and other not in hexes and on_board(other)
        ]
        for gap in form.gaps.split():
            one, _, other = gap.partition("-")
            if not other or (side := hexside(named_hex(one), named_hex(other))) not in sides:
                raise InputError(f"the gap {gap[:80]!r} is not one of these hexsides, written like C3-C4")
            sides.remove(side)
        return [side for side in sides if side not in self.crossed]


def _beyond(hex: Hex, edge: str | None) -> tuple[Hex, ...]:
    """The hex of the next board to which a road goes on."""
    if edge is None:
        return ()
    exits = {
        "north": {Hex(column, 1): Hex(column, 0) for column in (8, 16, 24)},
        "south": {Hex(column, ROWS): Hex(column, ROWS + 1) for column in (8, 16, 24)},
        "west": {Hex(1, 5): Hex(-1, 5)},
        "east": {Hex(COLUMNS - 2, 5): Hex(COLUMNS, 5)},
    }[edge]
    if hex not in exits:
        raise InputError(f"a road leaves by the {edge} edge only from {' or '.join(map(printed_name, exits))}")
    return (exits[hex],)

"""Reading a board's file, with the checks that keep every hex unambiguous."""

from itertools import pairwise
from typing import Annotated, Any, get_args

from pydantic import BeforeValidator, Field

from sangar.boards.builtin.description import (
    DIRECTIONS,
    EXITS,
    ROAD_MAY_CROSS,
    Building,
    Channel,
    Course,
    Cover,
    Description,
    Direction,
    Ground,
    Material,
    Patch,
    Plan,
)
from sangar.boards.builtin.grid import Hexside, clusters, hexside, is_half_hex, named_hex, on_board
from sangar.boards.facts import Barrier
from sangar.boards.lattice import printed_name
from sangar.core.errors import InputError
from sangar.core.hexes import Hex, neighbours
from sangar.core.yamlfiles import Document, Form, Key, OneOrMore, Word

MOST_STEPS = 100
"""Hexes in one road, track or channel."""
_CHANNELS: dict[Channel, str] = {"streams": "a stream", "gullies": "a gully", "wadis": "a wadi"}
_Lines = Annotated[OneOrMore[str], Field(max_length=30)]


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _split(value: Any) -> Any:
    return _words(value) if isinstance(value, str) else value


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
    seed: Annotated[int, Field(gt=-(10**18), lt=10**18)] = 0
    ground: Word[Ground] = "grass"
    hills: Annotated[OneOrMore[str], Field(max_length=3)] = Field(default=[])
    roads: _Lines = Field(default=[])
    tracks: _Lines = Field(default=[])
    streams: _Lines = Field(default=[])
    gullies: _Lines = Field(default=[])
    wadis: _Lines = Field(default=[])
    paved: str = ""
    woods: OneOrMore[str] = Field(default=[])
    orchard: OneOrMore[str] = Field(default=[])
    grain: OneOrMore[str] = Field(default=[])
    brush: OneOrMore[str] = Field(default=[])
    graveyard: OneOrMore[str] = Field(default=[])
    gardens: OneOrMore[str] = Field(default=[])
    marsh: OneOrMore[str] = Field(default=[])
    crags: OneOrMore[str] = Field(default=[])
    shellholes: OneOrMore[str] = Field(default=[])
    water: OneOrMore[str] = Field(default=[])
    light_jungle: OneOrMore[str] = Field(default=[])
    dense_jungle: OneOrMore[str] = Field(default=[])
    kunai: OneOrMore[str] = Field(default=[])
    bamboo: OneOrMore[str] = Field(default=[])
    palms: OneOrMore[str] = Field(default=[])
    scrub: OneOrMore[str] = Field(default=[])
    hammada: OneOrMore[str] = Field(default=[])
    deirs: OneOrMore[str] = Field(default=[])
    hillocks: OneOrMore[str] = Field(default=[])
    sand: OneOrMore[str] = Field(default=[])
    dunes: OneOrMore[str] = Field(default=[])
    fords: str = ""
    summits: str = ""
    buildings: list[_BuildingForm] = Field(default=[])
    walls: list[_BarrierForm] = Field(default=[])
    hedges: list[_BarrierForm] = Field(default=[])
    cliffs: list[_BarrierForm] = Field(default=[])
    dune_crests: list[_BarrierForm] = Field(default=[])


def read_description(document: Document) -> Description:
    return _Reader(document).read()


class _Reader:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.form = document.validate(_BoardForm)
        self.holds: dict[Hex, str] = {}
        self.on_road: set[Hex] = set()
        self.crossed: dict[Hexside, str] = {}

    def read(self) -> Description:
        roads = self._ways("roads", "road")
        self.on_road = {hex for road in roads for hex in road}
        patches = self._patches()
        courses = self._courses()
        buildings = self._buildings()
        hills = self._hills()
        return Description(
            title=self.form.title,
            seed=self.form.seed,
            hills=hills,
            roads=roads,
            paved=self._paved(),
            patches=patches,
            buildings=buildings,
            ground=self.form.ground,
            tracks=self._ways("tracks", "track"),
            barriers=self._barriers(hills, buildings),
            courses=courses,
            fords=self._within("fords", "water"),
            summits=self._within("summits", "hillocks"),
        )

    def _hexes(self, text: str, *path: Key) -> tuple[Hex, ...]:
        with self.document.reading(*path):
            hexes = tuple(dict.fromkeys(map(named_hex, _words(text))))
            if not hexes:
                raise InputError("name at least one hex")
            if half := next(filter(is_half_hex, hexes), None):
                raise InputError(f"{printed_name(half)} is a half hex, which stays open and level so that boards join")
            return hexes

    def _claim(self, hexes: tuple[Hex, ...], what: str) -> None:
        for hex in hexes:
            if hex in self.on_road and what not in ROAD_MAY_CROSS:
                raise InputError(f"{printed_name(hex)} already holds a road")
            if hex in self.holds and not (what == self.holds[hex] and what in _CHANNELS.values()):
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
        with self.document.reading("hills"):
            if wet := next((hex for hill in hills for hex in hill if self.holds.get(hex) == "water"), None):
                raise InputError(f"{printed_name(wet)} holds water, which cannot lie on a hill")
        return hills

    def _ways(self, key: str, what: str) -> tuple[tuple[Hex, ...], ...]:
        roads = []
        for index, text in enumerate(getattr(self.form, key)):
            with self.document.reading(key, index):
                words = _words(text.lower())
                first = words.pop(0) if words and words[0] in EXITS else None
                last = words.pop() if words and words[-1] in EXITS else None
                hexes = self._chain(words, what, key, index)
                road = (*_beyond(hexes[0], first), *hexes, *_beyond(hexes[-1], last))
                if len(road) < 2 or any(one == other for one, other in zip(road, road[2:], strict=False)):
                    raise InputError(f"a {what} must lead on from one hex to another")
                roads.append(road)
        return tuple(roads)

    def _chain(self, words: list[str], what: str, *path: Key) -> tuple[Hex, ...]:
        if len(words) > MOST_STEPS:
            raise InputError(f"one {what} can run through at most {MOST_STEPS} hexes")
        self._hexes(" ".join(words), *path)
        hexes = tuple(map(named_hex, words))
        self._connect(hexes, what)
        return hexes

    def _courses(self) -> tuple[Course, ...]:
        courses = []
        for channel, what in _CHANNELS.items():
            for index, text in enumerate(getattr(self.form, channel)):
                with self.document.reading(channel, index):
                    hexes = self._chain(_words(text), what.removeprefix("a "), channel, index)
                    if len(hexes) < 2 or len(set(hexes)) < len(hexes):
                        raise InputError(f"{what} must lead on from one hex to another")
                    mouths = [hex for hex in (hexes[0], hexes[-1]) if self.holds.get(hex) in ("water", "marsh")]
                    self._claim(tuple(hex for hex in hexes if hex not in mouths), what)
                    courses.append(Course(channel, hexes))
        return tuple(courses)

    def _within(self, key: str, cover: str) -> tuple[Hex, ...]:
        hexes = self._hexes(text, key) if (text := getattr(self.form, key)) else ()
        with self.document.reading(key):
            for hex in hexes:
                if self.holds.get(hex) != cover or hex in self.on_road:
                    raise InputError(f"list {printed_name(hex)} under {cover} too, and keep roads out of it")
        return hexes

    def _paved(self) -> tuple[Hex, ...]:
        hexes = self._hexes(self.form.paved, "paved") if self.form.paved else ()
        with self.document.reading("paved"):
            for hex in hexes:
                if hex not in self.on_road:
                    raise InputError(f"{printed_name(hex)} has no road to pave")
        return hexes

    def _patches(self) -> tuple[Patch, ...]:
        patches: list[Patch] = []
        for cover in get_args(Cover):
            for index, text in enumerate(getattr(self.form, cover)):
                hexes = self._hexes(text, cover, index)
                with self.document.reading(cover, index):
                    self._claim(hexes, cover.replace("_", " "))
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
                if form.plan == "row" and len(hexes) < 2:
                    raise InputError("a row of houses takes two hexes or more")
                if form.material == "thatch" and (len(hexes) > 1 or form.upper_levels):
                    raise InputError("thatched huts take one hex, and have no upper level")
            buildings.append(
                Building(
                    hexes, form.material, form.upper_levels, stairways, form.plan, form.angle, form.length, form.width
                )
            )
        return tuple(buildings)

    def _barriers(
        self, hills: tuple[tuple[Hex, ...], ...], buildings: tuple[Building, ...]
    ) -> tuple[tuple[Hexside, Barrier], ...]:
        rows = (building.hexes for building in buildings if building.plan == "row")
        barriers = {hexside(*step): Barrier.ROWHOUSE for row in rows for step in pairwise(row)}
        kinds = {
            "walls": Barrier.WALL,
            "hedges": Barrier.HEDGE,
            "cliffs": Barrier.CLIFF,
            "dune_crests": Barrier.DUNE_CREST,
        }
        for key, barrier in kinds.items():
            for index, form in enumerate(getattr(self.form, key)):
                with self.document.reading(key, index):
                    sides = self._enclosure(form, self._hexes(form.around, key, index, "around"))
                    if barrier is Barrier.CLIFF:
                        sides = [
                            side for side in sides if any((side[0] in hill) != (side[1] in hill) for hill in hills)
                        ]
                        if not sides:
                            raise InputError("a cliff needs a hexside between two levels")
                    for side in sides:
                        if barriers.setdefault(side, barrier) != barrier:
                            raise InputError(f"{'-'.join(map(printed_name, side))} already has a {barriers[side]}")
        return tuple(sorted(barriers.items()))

    def _enclosure(self, form: _BarrierForm, hexes: tuple[Hex, ...]) -> list[Hexside]:
        sides = [
            hexside(hex, other)
            for hex in hexes
            for direction, other in zip(DIRECTIONS, neighbours(hex), strict=True)
            if direction in form.sides and other not in hexes and on_board(other)
        ]
        for gap in _words(form.gaps):
            one, _, other = gap.partition("-")
            if not other or (side := hexside(named_hex(one), named_hex(other))) not in sides:
                raise InputError(f"the gap {gap[:80]!r} is not one of these hexsides, written like C3-C4")
            sides.remove(side)
        return [side for side in sides if side not in self.crossed]


def _beyond(hex: Hex, edge: str | None) -> tuple[Hex, ...]:
    """The hex of the next board to which a road goes on."""
    if edge is None:
        return ()
    exits = EXITS[edge]
    if hex not in exits:
        raise InputError(f"a road leaves by the {edge} edge only from {' or '.join(map(printed_name, exits))}")
    return (exits[hex],)

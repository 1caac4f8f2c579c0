"""Rules of sight that VASL's answers do not cover, each on a small drawn example."""

import random

import pytest

from sangar.boards.codes import Code
from sangar.boards.facts import Barrier, Landform, Terrain
from sangar.boards.layout import MapSpec
from sangar.boards.library import add_board
from sangar.boards.map import load_map
from sangar.core.hexes import Location, hexes_between, neighbours
from tests.boards.archives import archive, empty_pixels
from tests.boards.test_sight import BLOCKED, assert_reciprocal, painted, sight


def hillocks(*rows):
    return {f"C{row}": "hillock" for row in rows}


@pytest.mark.parametrize(
    ("terrain", "expected"),
    [
        (hillocks(5), BLOCKED),
        ({"C5": "hillock scrub"}, BLOCKED),
        (hillocks(2, 3, 4), 0),
        (hillocks(2, 3, 8, 9), 0),
        (hillocks(2, 5), BLOCKED),
        (hillocks(1, 2, 3), 0),
        (hillocks(1, 2, 4, 5), 0),
        (hillocks(1, 4, 7), BLOCKED),
        (hillocks(1, 4, 8, 9), 0),
        (hillocks(1, 3, 5, 9), BLOCKED),
        (hillocks(1, 3, 5, 7, 10), 0),
        (hillocks(3, 5, 8) | {"C1": "level-1"}, 0),
        (hillocks(1, 4, 6, 10) | {"C5": "hillock-summit"}, BLOCKED),
        (hillocks(1, 3) | {"C2": "hillock-summit"}, 0),
        (hillocks(2, 4, 6, 8) | {"C1": "hillock-summit"}, 0),
        (hillocks(1, 10) | {"C5": "woods"}, BLOCKED),
        (hillocks(1, 10) | {"C5": "level-1"}, BLOCKED),
    ],
)
def test_hillocks_hide_what_is_not_directly_behind_them(terrain, expected):
    assert sight(painted(**terrain), "C1", "C10") == expected


@pytest.mark.parametrize(
    ("terrain", "expected"),
    [
        ({"C4_C5": "wall"}, 0),
        ({"C4_C5": "wall", "C5_C6": "hedge"}, BLOCKED),
        ({"C4_C5": "wall", "C9_C10": "hedge"}, 0),
        ({"C4": "stone-rubble"}, 0),
        ({"C4": "stone-rubble", "C5": "wooden-rubble"}, BLOCKED),
        ({"C3": "grain", "C4": "grain", "C6": "brush"}, 1),
        ({"C3": "grain", "C4_C5": "wall", "C5_C6": "hedge", "C10": "hillock"}, 0),
        ({"C2": "hillock", "C3": "hillock stone-rubble"}, BLOCKED),
    ],
)
def test_from_a_hillock_a_line_clears_some_half_level_terrain(terrain, expected):
    assert sight(painted(C1="hillock", **terrain), "C1", "C10") == expected


@pytest.mark.parametrize(
    ("terrain", "expected"),
    [
        ({"C4": "sand", "C5": "low-dune", "C6": "deir", "C7": "deir hammada", "C8": "broken-ground"}, 0),
        ({"C1": "deir", "C2": "deir", "C3": "deir"}, 0),
        ({"C5": "low-dune", "C5_C6": "dune-crest"}, BLOCKED),
        ({"C9": "low-dune", "C9_C10": "dune-crest"}, 0),
        ({"C1": "hillock", "C5": "low-dune", "C5_C6": "dune-crest"}, 0),
        ({"C5": "high-dune"}, BLOCKED),
        ({"C1": "high-dune", "C5": "high-dune"}, 0),
        ({"C1": "hillock", "C5": "high-dune", "C5_C6": "dune-crest"}, BLOCKED),
        ({"C5": "wadi"}, 0),
        ({"C10": "wadi"}, BLOCKED),
        ({"C10": "wadi", "C1": "hillock"}, BLOCKED),
        ({f"C{row}": "wadi" for row in range(1, 11)}, 0),
        ({"C3": "olive-grove", "C4": "palms", "C5": "vineyard"}, 3),
        ({"C5": "cactus-patch"}, BLOCKED),
        ({"C5_C6": "cactus-hedge"}, BLOCKED),
        ({"C5": "swamp", "C1": "level-1", "C10": "level-1"}, BLOCKED),
        ({"C5": "elevated-road"}, BLOCKED),
    ],
)
def test_desert_and_pacific_terrain(terrain, expected):
    assert sight(painted(1, **terrain), "C1", "C10") == expected


def test_hillock_counts_in_every_hex_that_a_line_passes_through_or_along():
    map = painted(Q5="hillock")
    hillock, rng = map.hex("Q5"), random.Random(3)
    near = [hex for hex in map.hexes if 10 < hex.column < 22 and hex not in (hillock, *neighbours(hillock))]
    pairs = [rng.sample(near, 2) for _ in range(2000)]
    crossing = [(a, b) for a, b in pairs if any(hillock in step for step in hexes_between(a, b))]
    assert len(crossing) > 100
    assert all(line.blocked for line in map.lines([(Location(a), Location(b)) for a, b in crossing]))


def test_obstruction_names_dunes_and_hillocks():
    map = painted(C4="hillock scrub", E4="high-dune", G4_G5="dune-crest")
    words = [map.obstruction(map.location(f"{row}1"), map.location(f"{row}8")) for row in "CEG"]
    assert words == ["hillock in C4", "high dune in E4", "dune crest in G4"]


@pytest.mark.parametrize(("viewer", "way"), [(1, 1), (9, -1)])
def test_bocage_hides_what_a_house_behind_it_would(viewer, way):
    def seen(level):
        rows = [viewer + way * step for step in range(6)]
        map = painted(**{f"C{viewer}": f"level-{level}", f"C{rows[2]}_C{rows[3]}": "bocage"})
        return [sight(map, f"C{viewer}", f"C{row}") == 0 for row in rows[3:]]

    assert seen(0) == seen(1) == [True, False, False]
    assert seen(2) == [True, False, True]
    assert seen(3) == [True, True, True]


def test_bocage_along_a_line_always_hides_a_hex():
    assert sight(painted(D2_D3="bocage"), "C3", "E3") == BLOCKED
    from_above = painted(C3="level-4", D2_D3="bocage")
    assert [sight(from_above, "C3", target) for target in ("E3", "G3")] == [BLOCKED, 0]


def test_factory_hinders_a_line_inside_it_and_blocks_one_from_outside():
    map = painted(C3="factory", C4="factory", C5="factory", C6="factory", C8="factory")
    assert [sight(map, "C3", target) for target in ("C1", "C4", "C5", "C6", "C7", "C8")] == [0, 0, 1, 2] + [BLOCKED] * 2
    assert [sight(map, "C1", target) for target in ("C3", "C4")] == [0, BLOCKED]


def test_hindrances_count_along_a_continuous_slope():
    slope = {"C1": "level-3", "C2": "level-2 brush", "C3": "level-1 orchard"}
    assert [sight(painted(**slope), "C1", target) for target in ("C3", "C4")] == [1, 2]
    assert sight(painted(**slope | {"C2": "level-2 woods"}), "C1", "C4") == BLOCKED
    assert sight(painted(C1="level-3", C2="level-1 brush", C3="level-1 brush"), "C1", "C4") == 0


def test_sight_is_reciprocal_in_the_desert():
    rng, blank = random.Random(5), load_map("blank[A-M]")
    hexes = rng.sample([hex for hex in blank.hexes if hex.row < 10], 75)
    words = [*Landform, *[Landform.HILLOCK] * 4, Terrain.BRUSH, Terrain.STONE_RUBBLE, "wadi", "factory", "level-1"]
    terrain = [(blank.name(hex), (str(rng.choice(words)),)) for hex in hexes[:60]]
    for hex in hexes[60:]:
        terrain.append((f"{blank.name(hex)}-{blank.name(neighbours(hex)[3])}", (str(rng.choice(list(Barrier))),)))
    assert_reciprocal(load_map(MapSpec("blank[A-M]", terrain=tuple(terrain))))


@pytest.mark.parametrize(
    ("code", "left_edge", "ruling", "warning"),
    [
        (Code.WOODS, 890, BLOCKED, ""),
        (Code.WOODS, 899, BLOCKED, "only grazes woods in 7Q5"),
        (Code.WOODS, 902, 0, "only just misses woods in 7Q5"),
        (Code.WOODS, 903, 0, ""),
        (Code.GRAIN, 900, 1, "only grazes grain in 7Q5"),
        (Code.GRAIN, 901, 0, "only just misses grain in 7Q5"),
    ],
)
def test_close_calls_are_pointed_out(tmp_path, monkeypatch, code, left_edge, ruling, warning):
    monkeypatch.setenv("SANGAR_HOME", str(tmp_path))
    terrain = empty_pixels()
    terrain[278:302, left_edge:920] = code
    add_board("bd07", archive(terrain))
    map = load_map("7")
    a, b = map.location("Q3"), map.location("Q7")
    assert (sight(map, "Q3", "Q7"), map.graze(a, b), map.graze(b, a)) == (ruling, warning, warning)
    assert map.graze(a, a) == ""

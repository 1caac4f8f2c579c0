import csv
import random

import numpy as np
import pytest

from sangar.boards.facts import Barrier, Depression, Terrain
from sangar.boards.layout import MapSpec
from sangar.boards.library import add_board
from sangar.boards.map import load_map
from sangar.core.hexes import Hex, Location, distance, neighbours, within
from tests.boards.archives import archive, empty_pixels

BLOCKED = "blocked"
CASE_FILES = ["bd01", "bd02", "bd02_bd04r", "bd04", "bd11", "bd18", "bd24", "bd27", "bd34", "bd35"]


def painted(month=7, roads=(), **terrain):
    entries = tuple((place.replace("_", "-"), tuple(words.split())) for place, words in terrain.items())
    return load_map(MapSpec("blank", month, entries, roads))


def sight(map, viewer, target):
    line = map.line(map.location(viewer), map.location(target))
    return BLOCKED if line.blocked else line.hindrance


@pytest.mark.parametrize(
    ("terrain", "expected"),
    [
        ({}, 0),
        ({"C4": "woods"}, BLOCKED),
        ({"C4": "wooden-building"}, BLOCKED),
        ({"C4": "stone-rubble"}, BLOCKED),
        ({"C1": "woods", "C8": "stone-building", "D4": "woods", "B4": "dense-jungle"}, 0),
        ({"C1": "grain", "C3": "grain", "C4": "orchard", "C5": "brush"}, 3),
        (dict.fromkeys(["C2", "C3", "C4", "C5", "C6"], "grain"), 5),
        (dict.fromkeys(["C2", "C3", "C4", "C5", "C6", "C7"], "grain"), BLOCKED),
        ({"C4": "hut"}, 1),
        ({"C4": "gully"}, 0),
        ({"C4_C5": "wall"}, BLOCKED),
        ({"C1_C2": "wall", "C7_C8": "hedge"}, 0),
        ({"C4_C5": "wall", "C1": "level-1"}, 0),
        ({"C6_C7": "bocage", "C1": "level-2"}, BLOCKED),
        ({"C4": "level-1"}, BLOCKED),
        ({"C1": "level-1"}, 0),
        ({"C1": "level-1", "C2": "level-1"}, BLOCKED),
        ({"C1": "level-1", "C8": "level-1", "C3": "level-1", "C5": "woods"}, 0),
        ({"C1": "level-1", "C8": "level-1", "C5": "woods level-1"}, BLOCKED),
        ({"C1": "level-1", "C4": "woods"}, BLOCKED),
        ({"C1": "level-1", "C4": "grain"}, 0),
        ({"C1": "level-1", "C4": "orchard"}, BLOCKED),
        ({"C1": "level-2", "C5": "woods"}, 0),
        ({"C1": "level-2", "C6": "woods"}, BLOCKED),
        ({"C1": "level-3", "C6": "woods"}, 0),
        ({"C1": "level-2", "C2": "level-1"}, 0),
        ({"C1": "level-2", "C7": "level-1"}, BLOCKED),
        ({"C1": "gully"}, BLOCKED),
        ({f"C{row}": "gully" for row in range(1, 9)}, 0),
    ],
)
def test_line_through_the_centres_of_hexes(terrain, expected):
    assert sight(painted(**terrain), "C1", "C8") == expected


@pytest.mark.parametrize(
    ("terrain", "expected"),
    [
        ({"D2": "woods"}, 0),
        ({"D3": "woods", "F2": "stone-building"}, 0),
        ({"D2": "woods", "D3": "stone-building"}, BLOCKED),
        ({"D2": "level-1"}, 0),
        ({"D2": "level-1", "D3": "level-2"}, BLOCKED),
        ({"D2": "grain"}, 0),
        ({"D2": "grain", "D3": "woods"}, 1),
        ({"D3": "orchard"}, 1),
        ({"D2": "orchard", "D3": "orchard"}, 1),
        ({"D2": "bamboo"}, BLOCKED),
        ({"D2_D3": "wall"}, 0),
        ({"D2_D3": "wall", "D2_E3": "wall"}, 0),
        ({"D2_D3": "wall", "D2_E3": "wall", "D3_E3": "hedge"}, BLOCKED),
        ({"F2_F3": "wall"}, BLOCKED),
    ],
)
def test_line_along_hexsides(terrain, expected):
    assert sight(painted(**terrain), "C3", "I3") == expected


def test_painted_woods_cast_the_same_shadow_in_all_six_directions():
    centre = Hex(16, 5)
    counts = set()
    for woods in neighbours(centre):
        map = painted(**{load_map("blank").name(woods): "woods"})
        counts.add(sum(Location(hex) not in map.seen_from(Location(centre)) for hex in within(centre, 4)))
    assert counts == {1 + 3 + 3}


def test_woods_block_a_line_that_only_clips_their_corner():
    assert sight(painted(D2="woods"), "C3", "FF2") == BLOCKED
    assert sight(painted(D3="woods"), "C3", "FF2") == 0


def test_cliff_hides_the_hex_at_its_foot():
    assert sight(painted(C1="level-2", C2="level-1"), "C1", "C3") == 0
    assert sight(painted(C1="level-2", C2="level-1", C2_C3="cliff"), "C1", "C3") == BLOCKED


def test_gully_is_seen_from_next_door_or_from_high_enough():
    assert sight(painted(C3="gully"), "C2", "C3") == 0
    assert sight(painted(C3="gully"), "C1", "C3") == BLOCKED
    assert sight(painted(C3="gully", C1="level-1"), "C1", "C3") == 0
    assert sight(painted(C4="gully", C1="level-1"), "C1", "C4") == BLOCKED


def test_seasons_change_grain_and_orchards():
    assert [sight(painted(month, C4="grain"), "C1", "C8") for month in (5, 6, 9, 10)] == [0, 1, 1, 0]
    from_above = [sight(painted(month, C1="level-1", C4="orchard"), "C1", "C8") for month in (3, 4, 10, 11)]
    assert from_above == [1, BLOCKED, BLOCKED, 1]
    assert painted(1, C4="grain").hexes[Hex(2, 4)].terrain is Terrain.GRAIN


def test_floors_of_one_building():
    map = painted(C3="two-storey", C4="two-storey", C2="stone-building")
    assert [sight(map, "C3@1", target) for target in ("C3@1", "C3", "C4@1", "C4", "C2")] == [0, 0, 0, BLOCKED, 0]


def test_floors_without_a_stairway_do_not_see_each_other(vasl_boards):
    map = load_map("1")
    assert [sight(map, *pair) for pair in (("F5", "F5@1"), ("F6", "F6@1"), ("F6", "F6@2"))] == [BLOCKED, 0, BLOCKED]


def visible_corners(map, viewer, name):
    return [corner for corner in range(6) if not map.line_into(map.location(viewer), map.hex(name), corner).blocked]


def test_corners_of_painted_woods_are_seen_from_their_own_side():
    map = painted(K5="woods")
    assert visible_corners(map, "K1", "K5") == [0, 1, 2, 5]
    assert visible_corners(map, "K4", "K5") == [0, 1, 2, 5]
    assert visible_corners(map, "G5", "K5") == [0, 4, 5]
    assert visible_corners(painted(K5="woods", K3="woods"), "K1", "K5") == []


def test_road_through_woods_is_seen_only_along_its_length():
    map = painted(K5="woods", roads=(("K4", "K5", "K6"),))
    assert [map.line_into(map.location(name), map.hex("K5"), None).blocked for name in ("K1", "G5")] == [False, True]


def test_line_goes_by_the_artwork_and_not_by_the_hex(tmp_path, monkeypatch):
    monkeypatch.setenv("SANGAR_HOME", str(tmp_path))
    terrain = empty_pixels()
    terrain[278:302, 888:912] = 50
    add_board("bd07", archive(terrain))
    map = load_map("7")
    assert (sight(map, "Q3", "Q7"), sight(map, "Q3", "R7")) == (BLOCKED, 0)
    assert map.obstruction(map.location("Q3"), map.location("Q7")) == "wooden building in 7Q5"
    assert visible_corners(map, "Q1", "Q5") == [0, 1, 2, 3, 4, 5]
    assert visible_corners(map, "M5", "Q5") == [0, 1, 3, 4, 5]


def test_obstruction_names_what_is_in_the_way():
    map = painted(C3="grain", C4="grain", C5="brush", E4="level-1", G4_G5="wall")
    words = [map.obstruction(map.location(f"{row}1"), map.location(f"{row}8")) for row in "ACEG"]
    assert words == ["", "grain in C3, C4; brush in C5", "high ground in E4", "wall in G4"]


def scattered(seed):
    rng, village = random.Random(seed), load_map("village")
    words = [*Terrain, *Depression, "two-storey", "level-1", "level-2"]
    hexes = rng.sample([hex for hex in village.hexes if hex.row < 10], 70)
    terrain = [(village.name(hex), (str(rng.choice(words)),)) for hex in hexes[:50]]
    for hex in hexes[50:]:
        terrain.append((f"{village.name(hex)}-{village.name(neighbours(hex)[3])}", (str(rng.choice(list(Barrier))),)))
    return MapSpec("village", month=1 + seed % 12, terrain=tuple(terrain))


def assert_reciprocal(map):
    """By `lines`, which traces every pair afresh: the cached answers take reciprocity for granted."""
    traced = map.lines([(a, b) for a in map.locations for b in map.locations])
    totals = np.array([-1 if line.blocked else line.hindrance for line in traced]).reshape(len(map.locations), -1)
    assert np.array_equal(totals, totals.T)
    assert not totals.diagonal().any()
    rng = random.Random(1)
    pairs = [tuple(rng.choices(map.locations, k=2)) for _ in range(500)]
    for (a, b), line in zip(pairs, map.lines(pairs), strict=True):
        assert line == map.line(b, a) == (distance(a.hex, b.hex), b not in map.seen_from(a), map.seen_from(a).get(b, 0))
        assert bool(map.obstruction(a, b)) == bool(line.blocked or line.hindrance)


@pytest.mark.parametrize("spec", ["village[A-Q] / farmlandr[A-Q]", scattered(1), scattered(6)], ids=range(3))
def test_sight_is_reciprocal(spec):
    assert_reciprocal(load_map(spec))


@pytest.mark.parametrize("layout", ["1", "24"])
def test_sight_is_reciprocal_on_real_boards(vasl_boards, layout):
    assert_reciprocal(load_map(layout))


@pytest.mark.parametrize("name", CASE_FILES)
def test_lines_agree_with_vasl(shared, vasl_boards, name):
    map = load_map(name.replace("bd", "").replace("_", " / "))
    with (shared / "cases" / "los" / f"{name}.csv").open() as file:
        rows = list(csv.DictReader(file))
    lines = map.lines([(map.location(row["from"]), map.location(row["to"])) for row in rows])
    expected = [(int(row["range"]), row["blocked"] == "1", int(row["hindrance"] or 0)) for row in rows]
    assert sum(line == answer for line, answer in zip(lines, expected, strict=True)) >= 0.995 * len(rows) > 0

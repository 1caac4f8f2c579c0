from collections import Counter

import numpy as np
import pytest

from sangar.boards.codes import Code
from sangar.boards.facts import Barrier, Depression, Depth, Terrain
from sangar.boards.layout import MapSpec
from sangar.boards.map import load_map
from sangar.boards.transformations.phrases import EXAMPLES, read_phrase
from sangar.core.errors import InputError
from sangar.core.hexes import neighbours
from tests.boards.archives import archive, empty_pixels


def transformed(layout, *phrases, month=7):
    return load_map(MapSpec(layout, month, transformations=phrases))


def facts(map, name):
    return map.hexes[map.hex(name)]


def line(map, a, b):
    return map.line(map.location(a), map.location(b))


def hexes_of(map, terrain):
    return {hex for hex, facts in map.hexes.items() if facts.terrain is terrain}


def barriers(map):
    return Counter(barrier for facts in map.hexes.values() for barrier in facts.barriers if barrier)


@pytest.fixture
def drawn(tmp_path, monkeypatch):
    """Makes board 7 out of pixels."""
    monkeypatch.setenv("SANGAR_BOARDS", str(tmp_path))
    return lambda terrain, elevation=None: (tmp_path / "bd07").write_bytes(archive(terrain, elevation))


@pytest.mark.parametrize(
    ("phrase", "old", "new"),
    [
        ("All orchards are shellholes.", Terrain.ORCHARD, Terrain.SHELLHOLES),
        ("all orchards are olive groves", Terrain.ORCHARD, Terrain.OLIVE_GROVE),
        ("treat all orchard hexes as cactus-patch", Terrain.ORCHARD, Terrain.CACTUS_PATCH),
        ("all grain is vineyard", Terrain.GRAIN, Terrain.VINEYARD),
        ("WoodsToBrush", Terrain.WOODS, Terrain.BRUSH),
        ("pacific", Terrain.WOODS, Terrain.DENSE_JUNGLE),
        ("pacific", Terrain.BRUSH, Terrain.BAMBOO),
        ("pacific", Terrain.ORCHARD, Terrain.PALMS),
        ("pacific", Terrain.GRAIN, Terrain.KUNAI),
        ("PTO Terrain is in effect, including light jungle", Terrain.WOODS, Terrain.LIGHT_JUNGLE),
    ],
)
def test_every_hex_of_one_terrain_becomes_the_other(phrase, old, new):
    before, after = load_map("village"), transformed("village", phrase)
    assert hexes_of(before, old)
    assert not hexes_of(after, old)
    assert hexes_of(after, new) == hexes_of(before, old) | hexes_of(before, new)


def test_hexsides_change_in_the_order_given():
    before = barriers(load_map("village"))
    after = barriers(transformed("village", "all hedges are bocage", "walls are hedges", "hedges are cactus hedges"))
    assert after[Barrier.BOCAGE] == before[Barrier.HEDGE] > 0
    assert after[Barrier.CACTUS_HEDGE] == before[Barrier.WALL] > 0


def test_buildings_lose_their_stone_and_their_upper_levels():
    before, after = load_map("village"), transformed("village", "all buildings are wooden and single-storey")
    assert len(before.locations) > len(after.locations) == len(after.hexes)
    assert after.buildings == before.buildings
    assert not hexes_of(after, Terrain.STONE_BUILDING)
    assert transformed("village", "AllWood").locations == before.locations


def test_a_transformation_can_be_limited_to_one_board():
    map = transformed("village / farmland", "on board farmland, no roads")
    paved = {hex for hex, facts in map.hexes.items() if any(facts.roads)}
    assert paved
    assert paved.isdisjoint(map.board_hexes("farmland"))


def test_terrain_set_by_name_comes_after_transformations():
    map = load_map(MapSpec("blank", terrain=(("C3", ("woods",)),), transformations=("pacific",)))
    assert facts(map, "C3").terrain is Terrain.WOODS


def test_jungle_closes_over_its_road_and_leaves_a_path(drawn):
    terrain = empty_pixels()
    terrain[195:385, 870:930] = Code.WOODS
    terrain[:, 893:908] = Code.DIRT_ROAD
    drawn(terrain)
    assert not line(load_map("7"), "Q2", "Q8").blocked
    for phrase, jungle in (("pacific", Terrain.DENSE_JUNGLE), ("pacific light jungle", Terrain.LIGHT_JUNGLE)):
        map = transformed("7", phrase)
        assert facts(map, "Q5").terrain is jungle
        assert facts(map, "Q5").paths == (True, False, False, True, False, False)
        assert not any(any(each.roads) for each in map.hexes.values())
        assert line(map, "Q4", "Q6").blocked
    partly = transformed("7", "NoWoodsRoads")
    assert (facts(partly, "Q5").paths[0], facts(partly, "Q5").roads[0], facts(partly, "Q2").roads[0]) == (1, 0, 1)
    kept = transformed("7", "pacific with roads")
    assert (facts(kept, "Q5").terrain, facts(kept, "Q5").roads[0]) == (Terrain.DENSE_JUNGLE, True)


def test_two_houses_are_huts_and_one_is_not_and_marsh_by_jungle_is_swamp(drawn):
    terrain = empty_pixels()
    terrain[275:305, 880:895] = terrain[275:305, 905:920] = terrain[275:305, 660:690] = Code.WOODEN_HOUSE
    terrain[15:50, 210:240] = Code.WOODS
    terrain[80:115, 210:240] = terrain[145:180, 210:240] = Code.MARSH
    drawn(terrain)
    map = transformed("7", "pacific")
    found = [facts(map, name).terrain for name in ("Q5", "M5", "E2", "E3")]
    assert found == [Terrain.HUT, Terrain.WOODEN_BUILDING, Terrain.SWAMP, Terrain.MARSH]


def test_a_bridge_becomes_a_ford_and_a_stream_dries_up(drawn):
    terrain, elevation = empty_pixels(), np.zeros((645, 1800), np.int8)
    terrain[:, 888:913], elevation[:, 888:913] = Code.STREAM, -1
    terrain[279:302, 880:921], elevation[279:302, 880:921] = Code.STONE_BRIDGE, 0
    terrain[283:298, 800:1000] = Code.DIRT_ROAD
    drawn(terrain, elevation)
    assert facts(load_map("7"), "Q5").bridge
    ford = facts(transformed("7", "pacific"), "Q5")
    assert (ford.bridge, ford.ford, ford.depression, ford.level) == (False, True, Depression.STREAM, -1)
    assert facts(transformed("7", "streams are dry"), "Q2").depth is Depth.DRY
    filled = facts(transformed("7", "no streams"), "Q2")
    assert (filled.depression, filled.level) == (None, 0)


def test_broken_and_steppe_terrain(drawn):
    terrain = empty_pixels()
    terrain[271:310:2, 881:920:2], terrain[271:310:2, 656:695:2] = Code.HAMMADA, Code.SCRUB
    drawn(terrain)
    broken, steppe = transformed("7", "broken terrain"), transformed("7", "SteppeTerrain")
    assert [facts(broken, name).terrain for name in ("Q5", "M5")] == [Terrain.CRAG, Terrain.BRUSH]
    assert hexes_of(broken, Terrain.BROKEN_GROUND) == set(neighbours(broken.hex("Q5")))
    assert line(broken, "Q3", "Q7").blocked
    assert line(broken, "L4", "M3").hindrance == 0
    assert line(broken, "L4", "N4").hindrance == 1  # along the hexside of inherent brush
    assert [facts(steppe, name).terrain for name in ("Q5", "M5")] == [Terrain.BRUSH, Terrain.WOODS]
    assert (line(steppe, "Q3", "Q7").hindrance, line(steppe, "L4", "N4").blocked) == (1, True)


def test_one_hill_goes_with_its_cliffs_and_the_others_stay(vasl_boards):
    before, after = load_map("2"), transformed("2", "the hill at 2J4 does not exist")
    assert {facts(after, name).level for name in ("J4", "O5", "G4")} == {0}
    assert facts(after, "BB5").level == facts(before, "BB5").level > 0
    assert Barrier.CLIFF in facts(before, "J4").barriers
    assert Barrier.CLIFF not in facts(after, "J4").barriers
    assert (line(before, "J2", "J5").blocked, line(after, "J2", "J5").blocked) == (True, False)
    assert Counter(each.level for each in transformed("2", "Level3ToLevel2").hexes.values()) == {0: 214, 1: 86, 2: 46}


def test_the_examples_of_the_pacific_terrain_chart(vasl_boards):
    map = transformed("35", "pacific")
    found = [facts(map, name).terrain for name in ("B4", "P8", "O6", "P6", "O8", "O10")]
    assert found == ["dense-jungle", "bamboo", "palms", "hut", "kunai", "swamp"]


def test_the_picture_changes_where_the_terrain_does_and_nowhere_else(drawn):
    terrain = empty_pixels()
    terrain[270:310, 880:920] = Code.GRAIN
    drawn(terrain)
    before, after = (np.asarray(transformed("7", phrase).picture()) for phrase in ("no woods", "grain is vineyard"))
    ys, xs = np.nonzero((before != after).any(axis=-1))
    assert len(xs) > 12_000
    assert np.hypot(xs / 2 - 900, ys / 2 - 290).max() < 60


@pytest.mark.parametrize("phrase", [*EXAMPLES, "Level_1ToMarsh", "BrushToOpenGround", "HammadaToOG", "NoHillNums"])
def test_every_example_can_be_said(phrase):
    assert read_phrase(phrase).board == ("2" if "board" in phrase else None)


@pytest.mark.parametrize(
    ("phrase", "cause"),
    [
        ("make it snow", "unknown transformation 'make it snow'; say, for example: pacific; "),
        ("", "unknown transformation"),
        ("all orchids are woods", "unknown terrain 'orchids' .* orchards"),
        ("all walls are woods", "walls cannot become woods; choose from open ground, walls, hedges"),
        ("all open ground is woods", "cannot be transformed"),
        ("buildings are wooden and stone", "wooden or stone"),
        ("level 1 is level 99", "levels run from -3 to 4"),
        ("the hill at C3 does not exist", "there is no hill at C3"),
        ("the hill at ZZ9 does not exist", "no hex"),
        ("pacific on board 9", "unknown board of this map '9'"),
        ("no " * 100, "at most 200 characters"),
    ],
)
def test_what_cannot_be_done_is_explained(phrase, cause):
    with pytest.raises(InputError, match=cause):
        transformed("blank", phrase)

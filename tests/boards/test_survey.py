"""Desert, water and combined terrain, as read from pixels and as set by name."""

import numpy as np
import pytest

from sangar.boards.codes import Code
from sangar.boards.facts import Barrier, Depression, Depth, Landform, Terrain
from sangar.boards.layout import MapSpec
from sangar.boards.library import add_board
from sangar.boards.map import load_map
from sangar.core.errors import InputError
from sangar.core.hexes import neighbours, opposite, side_toward
from sangar.tactical.ground import ground_of
from tests.boards.archives import archive, empty_pixels
from tests.boards.test_sight import BLOCKED, painted, sight

Q5 = np.s_[262:318, 876:924]


@pytest.fixture
def drawn(tmp_path, monkeypatch):
    """Makes board 7 from codes painted over one another."""
    monkeypatch.setenv("SANGAR_HOME", str(tmp_path))

    def make(*strokes):
        terrain = empty_pixels()
        for where, code in strokes:
            terrain[where] = code
        add_board("bd07", archive(terrain))
        return load_map("7")

    return make


def facts(map, name):
    return map.hexes[map.hex(name)]


def barrier(map, name, other):
    return facts(map, name).barriers[side_toward(map.hex(name), map.hex(other))]


def test_scrub_grows_on_a_drawn_hillock(drawn):
    map = drawn((Q5, Code.HILLOCK), (np.s_[265:315:3, 880:920:3], Code.SCRUB))
    hillock = facts(map, "Q5")
    assert (hillock.terrain, hillock.landform, hillock.level) == (Terrain.SCRUB, Landform.HILLOCK, 0)
    assert [sight(map, "Q2", target) for target in ("Q5", "Q6", "Q7")] == [0, 0, BLOCKED]


def test_drawn_ford_and_track(drawn):
    map = drawn((Q5, Code.DEEP_STREAM), (np.s_[270:280, 890:910], Code.FORD), (np.s_[100:160, 898:902], Code.TRACK))
    ford = facts(map, "Q5")
    assert (ford.depression, ford.depth, ford.ford, ford.bridge) == (Depression.STREAM, Depth.DEEP, True, False)
    assert (facts(map, "Q2").tracks.index(True), facts(map, "Q3").tracks.index(True)) == (3, 0)


def test_lip_runs_around_a_deir_and_both_hexes_know_it():
    map = painted(C3="deir", C4="deir scrub")
    assert facts(map, "C3").lips == (True, True, True, False, True, True)
    for side, other in enumerate(neighbours(map.hex("C4"))):
        assert map.hexes[other].lips[opposite(side)] == facts(map, "C4").lips[side]


def test_water_roads_and_factories_by_name():
    map = painted(C2="stream", C3="stream dry ford", C5="river", C6="river shallow", E2="elevated-road", G2="factory")
    depths = [facts(map, name).depth for name in ("C2", "C3", "C5", "C6", "E2")]
    assert depths == [Depth.SHALLOW, Depth.DRY, Depth.DEEP, Depth.SHALLOW, None]
    assert (facts(map, "C3").ford, facts(map, "E2").level, facts(map, "E2").elevated_road) == (True, 1, True)
    assert (facts(map, "G2").factory, facts(map, "G2").storeys) == (True, 0)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("deir hillock", "cannot be both deir and hillock"),
        ("woods ford", "ford goes with stream, river or water"),
        ("river dry", "dry goes with stream"),
        ("factory woods", "factory goes with stone-building or wooden-building"),
        ("track", "track goes on a hexside"),
    ],
)
def test_words_that_do_not_go_together(words, message):
    with pytest.raises(InputError, match=message):
        painted(C3=words)


def test_open_takes_a_drawn_wall_away(drawn):
    walled = drawn((np.s_[320:326, 882:918], Code.WALL))
    cleared = load_map(MapSpec("7", terrain=(("Q5-Q6", ("open",)),)))
    assert (barrier(walled, "Q6", "Q5"), sight(walled, "Q2", "Q9")) == (Barrier.WALL, BLOCKED)
    assert (barrier(cleared, "Q6", "Q5"), barrier(cleared, "Q5", "Q6"), sight(cleared, "Q2", "Q9")) == (None, None, 0)


def test_cliffs_along_the_gully_of_board_24(vasl_boards):
    map = load_map("24")
    sides = [("E6", "E7"), ("D6", "E7"), ("D7", "E7"), ("D7", "E8"), ("D8", "E9"), ("E8", "E9")]
    assert [barrier(map, *side) for side in sides] == [Barrier.CLIFF] * 6
    assert barrier(map, "D8", "E8") is barrier(map, "E8", "F8") is None


def test_woods_around_a_building_add_their_cost_and_cover(drawn):
    map = drawn((Q5, Code.WOODS), (np.s_[280:300, 888:912], Code.WOODEN_HOUSE))
    ground, house = ground_of(map), map.location("Q5")
    assert (ground.at(house).tem, ground.entry(map.location("Q4"), house).cost) == (3, 4)


def test_board_2_has_one_building_among_woods(vasl_boards):
    map = load_map("2")
    assert [map.name(hex) for hex, each in map.hexes.items() if each.wooded] == ["2I9"]

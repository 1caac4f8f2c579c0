"""The built-in boards as maps: what is read back from their pixels is what their descriptions say."""

from itertools import pairwise, product

import numpy as np
import pytest

from sangar.boards.builtin import builtin_board, builtin_names
from sangar.boards.builtin.generator import RECIPES
from sangar.boards.builtin.grid import hexside, is_half_hex, on_board
from sangar.boards.codes import Code
from sangar.boards.facts import Barrier, Depression, Landform, Line, Terrain
from sangar.boards.lattice import Frame, printed_name
from sangar.boards.library import find_board
from sangar.boards.map import load_map
from sangar.core.hexes import Hex, neighbours

BUILDINGS = {"stone": Terrain.STONE_BUILDING, "wood": Terrain.WOODEN_BUILDING, "thatch": Terrain.HUT}
LANDFORMS = {"deirs": Landform.DEIR, "hillocks": Landform.HILLOCK, "sand": Landform.SAND, "dunes": Landform.LOW_DUNE}
COVERS = {"crags": Terrain.CRAG} | dict.fromkeys(("gardens", *LANDFORMS), Terrain.OPEN)
CHANNELS = {"streams": Depression.STREAM, "gullies": Depression.GULLY, "wadis": Depression.WADI}
WHOLE = ("dense_jungle", "bamboo")


@pytest.fixture(scope="module", params=[*builtin_names(), *(f"{kind}-1" for kind in RECIPES)])
def name(request):
    return request.param


@pytest.fixture
def description(name):
    return find_board(name).description


@pytest.fixture
def hexes(name):
    return load_map(name).hexes


def sides(hexes, fact):
    """Each hexside within the board for which a fact is set."""
    return {
        hexside(hex, other): value
        for hex, facts in hexes.items()
        for other, value in zip(neighbours(hex), getattr(facts, fact), strict=True)
        if value and other in hexes
    }


def test_every_hex_has_the_terrain_described(description, hexes):
    expected = dict.fromkeys(hexes, Terrain.OPEN)
    for patch in description.patches:
        expected |= dict.fromkeys(patch.hexes, COVERS.get(patch.cover) or Terrain(patch.cover.replace("_", "-")))
    for building in description.buildings:
        expected |= dict.fromkeys(building.hexes, BUILDINGS[building.material])
    assert {hex: facts.terrain for hex, facts in hexes.items()} == expected


def test_every_hex_is_one_thing_all_around_its_centre(name, hexes):
    board, frame = find_board(name), Frame(0, 32, 10, 0, 1800)
    for hex in hexes:
        x, y = frame.centre_pixel(hex)
        around = np.s_[max(0, y - 2) : y + 3, max(0, x - 2) : x + 3]
        if Code.TRACK not in board.terrain[around]:
            assert np.ptp(board.terrain[around]) == np.ptp(board.elevation[around]) == 0, printed_name(hex)


def test_every_hex_has_the_level_described(description, hexes):
    expected = {hex: sum(hex in hill for hill in description.hills) for hex in hexes}
    for hex in {*channels(description), *description.covered("water")} - {*description.bridges()}:
        expected[hex] -= 1
    assert {hex: facts.level for hex, facts in hexes.items()} == expected


def channels(description):
    wet = description.covered("water") + description.covered("marsh")
    return {hex: CHANNELS[each.channel] for each in description.courses for hex in each.hexes if hex not in wet}


def test_depressions_bridges_fords_and_landforms_are_where_described(description, hexes):
    def having(fact):
        return {hex: getattr(facts, fact) for hex, facts in hexes.items() if getattr(facts, fact)}

    landforms = {hex: landform for cover, landform in LANDFORMS.items() for hex in description.covered(cover)}
    assert having("depression") == channels(description)
    assert sorted(having("bridge")) == description.bridges()
    assert tuple(having("ford")) == description.fords
    assert having("landform") == landforms | dict.fromkeys(description.summits, Landform.SUMMIT)


def test_tracks_cross_the_hexsides_described(description, hexes):
    dry = {hex for hex in hexes if hex not in description.fords and not is_half_hex(hex)}
    steps = {hexside(*step) for track in description.tracks for step in pairwise(track) if dry.issuperset(step)}
    assert {side for side in sides(hexes, "tracks") if dry.issuperset(side)} == steps


def test_roads_cross_the_hexsides_described(description, hexes):
    steps = {hexside(*step) for road in description.roads for step in pairwise(road) if all(map(on_board, step))}
    ends = {hexside(Hex(edge, row), Hex(inner, 5)) for edge, inner in ((0, 1), (32, 31)) for row in (5, 6)}
    assert set(sides(hexes, "roads")) == (steps | ends if steps else set())


def test_walls_and_hedges_stand_on_the_hexsides_described(description, hexes):
    assert sides(hexes, "barriers") == dict(description.barriers)


def test_cliffs_stand_on_crest_lines_and_nothing_else_does(hexes):
    for (one, other), barrier in sides(hexes, "barriers").items():
        assert (hexes[one].level != hexes[other].level) == (barrier is Barrier.CLIFF)


def test_buildings_have_the_hexes_storeys_and_stairways_described(name, description, hexes):
    found = sorted(map(sorted, load_map(name).buildings.values()))
    assert found == sorted(sorted(building.hexes) for building in description.buildings)
    for building in description.buildings:
        for hex in building.hexes:
            assert hexes[hex].storeys == building.upper_levels
            assert hexes[hex].stairway == (building.upper_levels == 1 or hex in building.stairways)


def test_woods_and_buildings_can_be_bypassed_along_their_outer_sides_only(description, hexes):
    woods = [patch.hexes for patch in description.patches if patch.cover in ("woods", "light_jungle")]
    roadside = {other for road in description.roads for hex in road for other in (hex, *neighbours(hex))}
    cliffs = {hex for side, barrier in description.barriers if barrier is Barrier.CLIFF for hex in side}
    solid = cliffs | {other for cover in WHOLE for hex in description.covered(cover) for other in neighbours(hex)}
    for group in woods + [building.hexes for building in description.buildings]:
        for hex in set(group) - solid - (roadside if any(any(hexes[hex].roads) for hex in group) else set()):
            free = [terrain is not None for terrain in hexes[hex].bypass]
            assert free == [other not in group for other in neighbours(hex)], printed_name(hex)


def test_half_hexes_are_open_level_and_unwalled(hexes):
    edge = [facts for hex, facts in hexes.items() if is_half_hex(hex)]
    assert {(facts.terrain, facts.level, any(facts.barriers)) for facts in edge} == {(Terrain.OPEN, 0, False)}


def test_edges_match_pixel_for_pixel_either_way_round(name, description):
    code, model = (Code.DIRT_ROAD, "village") if description.roads else (Code.TRACK, "desert")
    terrain, other = find_board(name).terrain == code, builtin_board(model).terrain == code
    for edge, facing in ((terrain[0], other[-1]), (terrain[-1], other[0]), (terrain[:, 0], other[:, -1])):
        assert edge.any()
        assert max(np.count_nonzero(edge != facing), np.count_nonzero(edge != facing[::-1])) <= 3


@pytest.mark.parametrize(("joint", "turn"), list(product((" ", " / "), ("", "r"))))
def test_one_road_network_runs_across_joined_boards(joint, turn):
    assert_one_road_network(load_map(f"farmland{joint}village{turn}").hexes)


def test_a_board_has_one_road_network(hexes):
    assert_one_road_network(hexes)


def assert_one_road_network(hexes):
    road_hexes = [hex for hex, facts in hexes.items() if any(facts.roads)]
    reached = road_hexes[:1]
    for hex in reached:
        onward = zip(neighbours(hex), hexes[hex].roads, strict=True)
        reached += [other for other, road in onward if road and other in hexes and other not in reached]
    assert sorted(reached) == sorted(road_hexes)


@pytest.mark.parametrize(
    ("layout", "viewer", "target", "line"),
    [
        pytest.param("village", "F3", "I5", Line(3, False, 0), id="from the wood's edge to the farmhouse"),
        pytest.param("village", "C2", "I5", Line(6, True, 0), id="not from deep in the wood"),
        pytest.param("village", "D4", "F4", Line(2, False, 1), id="along a hexside of the orchard"),
        pytest.param("village", "F4", "F7", Line(3, False, 2), id="across two hexes of grain"),
        pytest.param("village", "G7", "I5", Line(3, True, 0), id="not through the yard wall"),
        pytest.param("village", "G6", "I5", Line(2, False, 0), id="but from right behind it"),
        pytest.param("village", "Q4", "Q8", Line(4, False, 0), id="down the street"),
        pytest.param("village", "R5", "R1", Line(4, True, 0), id="not through houses from the church door"),
        pytest.param("village", "R5@2", "R0", Line(5, False, 0), id="but over them from the tower"),
        pytest.param("river", "N4", "N7", Line(3, False, 0), id="across the river"),
        pytest.param("woods", "V6", "V3", Line(3, True, 0), id="not out of a gully"),
        pytest.param("town", "Q2", "Q9", Line(7, False, 0), id="down the high street"),
        pytest.param("escarpment", "I4", "I10", Line(6, False, 0), id="from the top of the escarpment"),
        pytest.param("farmland", "O2", "O8", Line(6, True, 0), id="not through the hill"),
        pytest.param("farmland", "Q6", "Q10", Line(4, False, 0), id="from the summit over the hedgerow"),
    ],
)
def test_lines_of_sight(layout, viewer, target, line):
    field = load_map(layout)
    assert field.line(field.location(viewer), field.location(target)) == line

import copy
import random

import pytest

from sangar.boards.facts import Barrier, Depression, Terrain
from sangar.boards.layout import MapSpec
from sangar.boards.library import add_board
from sangar.boards.map import load_map
from sangar.core.errors import InputError
from sangar.core.hexes import Hex, neighbours, opposite
from tests.boards.archives import archive


def painted(roads=(), layout="blank", **terrain):
    entries = tuple((place.replace("_", "-"), tuple(words.split())) for place, words in terrain.items())
    return load_map(MapSpec(layout, terrain=entries, roads=roads))


def facts(map, name):
    return map.hexes[map.hex(name)]


def test_single_board_has_346_hexes_with_bare_names():
    map = load_map("blank")
    assert (len(map.hexes), map.width, map.height) == (346, 1800, 645)
    assert map.hex("cc6") == map.hex("Blank.CC6") == Hex(28, 6)
    assert (map.name(Hex(28, 6)), map.centre(map.hex("Q5"))) == ("CC6", (900, 290.25))
    assert not map.has_printed_name(Hex(28, 6))
    assert copy.deepcopy(map) is map


def test_edges_run_around_the_map():
    map = load_map("blank")
    ends = {side: [map.name(hex) for hex in map.edge(side)] for side in ("north", "east", "south", "west")}
    assert (ends["north"][:2], ends["south"][:2], len(ends["north"])) == (["A1", "B0"], ["A10", "B10"], 33)
    assert (ends["west"][0], ends["east"][-1], len(ends["east"])) == ("A1", "GG10", 10)


def test_seam_hex_answers_to_both_names_and_shows_the_later():
    stacked, abreast = load_map("village / farmlandr"), load_map("village farmland")
    assert stacked.name(stacked.hex("village.B10")) == "farmland.FF10"
    assert abreast.hex("village.GG5") == abreast.hex("farmland.a5")
    assert (len(stacked.hexes), len(abreast.hexes), len(stacked.board_hexes("village"))) == (676, 682, 346)


@pytest.mark.parametrize("layout", ["village", "blank blank / blankr village", "village[C-P] farmlandr[R-DD]"])
def test_every_location_is_found_by_its_name(layout):
    map = load_map(layout)
    assert all(map.location(map.name(location)) == location for location in map.locations)


def test_vasl_board_is_named_by_number_and_its_picture_is_turned(tmp_path, monkeypatch):
    monkeypatch.setenv("SANGAR_HOME", str(tmp_path))
    add_board("bd07", archive())
    map = load_map("07r")
    assert map.name(map.hex("c3")) == map.name(map.hex("07C3")) == "7C3"
    assert (map.label(map.hex("7C3")), map.has_printed_name(map.hex("7C3"))) == ("C3", True)
    assert map.picture().getpixel((1799, 644)) == (255, 0, 0)


def test_crop_keeps_whole_hexes_and_changes_no_line():
    whole, part = load_map("farmland"), load_map("farmland [ r - gg ]")
    assert (part.name(part.edge("west")[0]), part.width) == ("R0", 882)
    assert part.centre(part.hex("R1"))[0] == pytest.approx(38, abs=0.5)
    assert part.picture().width / part.width == part.picture().height / part.height
    assert all(part.hexes[hex].terrain == whole.hexes[hex].terrain for hex in part.hexes)
    rng = random.Random(1)
    pairs = [tuple(rng.sample(part.locations, 2)) for _ in range(2000)]
    assert part.lines(pairs) == whole.lines(pairs)


def test_crops_of_a_reversed_board_line_up():
    map = load_map("village[A-P] / farmlandr[R-GG]")
    assert map.hex("village.P10") == map.hex("farmland.R10")


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        ("", "row with no board"),
        ("blank /", "row with no board"),
        ("blank[A]", "is not a board"),
        ("blank[A-HH]", "hexrows run from A"),
        ("blank[C-C]", "at least two hexrows"),
        ("blank blank / blank", "row 1 is 65 hexrows wide and row 2 is 33"),
        ("village[A-P] farmland", "hexrow A of board farmland cannot meet hexrow P of board village"),
        ("village[A-P] / farmland[R-GG]", "hexrow R of board farmland cannot meet hexrow A"),
        ("blank " * 17, "at most 16"),
    ],
)
def test_bad_layout_is_refused(layout, message):
    with pytest.raises(InputError, match=message):
        load_map(layout)


@pytest.mark.parametrize(
    ("layout", "name", "message"),
    [
        ("blank", "A0", "no hex 'A0' on this map, which runs from A1 to GG10"),
        ("blank", "C3@1", "no upper level"),
        ("blank", "2.00E+05", "spreadsheet"),
        ("village / farmland", "C3", "as in village.C3"),
    ],
)
def test_bad_name_is_refused(layout, name, message):
    with pytest.raises(InputError, match=message):
        load_map(layout).location(name)


@pytest.mark.parametrize("word", [*Terrain, *Depression, "level-3", "two-storey"])
def test_every_word_can_be_painted(word):
    map = painted(C3=word)
    hex = facts(map, "C3")
    assert word in (hex.terrain, hex.depression, f"level-{hex.level}", hex.storeys and "two-storey")
    assert facts(load_map("blank"), "C3").terrain is Terrain.OPEN


def test_painted_terrain_shows_in_the_picture():
    map = painted(C3="woods", E3="stone-building", G3="gully", I3_I4="wall", roads=(("K3", "K4"),))
    picture = map.picture().resize((map.width, map.height))
    points = [*(map.centre(map.hex(name)) for name in ("C3", "E3", "G3", "K3", "Q5")), (450, 193)]
    assert len({picture.getpixel(point) for point in points}) == 6


def test_painted_sides_are_shared_by_both_hexes():
    map = painted(C3_C4="hedge", C4="woods level-1", roads=(("C3", "C4", "D4"),))
    assert facts(map, "C3").barriers[3] is facts(map, "C4").barriers[0] is Barrier.HEDGE
    assert facts(map, "C4").roads == (True, False, True, False, False, False)
    assert (facts(map, "C4").level, facts(map, "C4").bypass) == (1, (Terrain.OPEN,) * 6)


def test_only_two_storey_hexes_join_as_one_building():
    map = painted(C3="stone-building", C4="stone-building", C5="two-storey", C6="wooden-building two-storey")
    assert [[map.name(hex) for hex in hexes] for hexes in map.buildings.values()] == [["C3"], ["C4"], ["C5", "C6"]]
    assert facts(map, "C5").joined[3] and facts(map, "C5").stairway and facts(map, "C5").bypass[3] is None
    assert map.name(map.location("c6@1")) == "C6@1"


def test_level_alone_keeps_the_terrain_of_a_drawn_board():
    village = load_map("village")
    woods = village.name(next(hex for hex, hex_facts in village.hexes.items() if hex_facts.terrain is Terrain.WOODS))
    raised = facts(painted(layout="village", **{woods: "level-2"}), woods)
    assert (raised.terrain, raised.level) == (Terrain.WOODS, 2)


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ({"C3": "wodos"}, "terrain at C3: unknown terrain 'wodos'; did you mean 'woods'"),
        ({"C33": "woods"}, "terrain at C33: no hex"),
        ({"C3": "woods grain"}, "both woods and grain"),
        ({"C3": "wall"}, "goes on a hexside"),
        ({"C3": "woods two-storey"}, "goes with stone-building"),
        ({"C3": "woods", "c3": "level-1"}, "given twice"),
        ({"C3_C5": "wall"}, "terrain at C3-C5: C3 and C5 are not adjacent"),
        ({"C3_C4": "woods"}, "unknown hexside terrain"),
        ({"roads": (("C3", "C5"),)}, "road C3-C5: C3 and C5 are not adjacent"),
    ],
)
def test_bad_terrain_entry_is_named(entries, message):
    with pytest.raises(InputError, match=message):
        painted(**entries)


def assert_sides_agree(map):
    for hex, own in map.hexes.items():
        for side, other in enumerate(neighbours(hex)):
            if other in map.hexes:
                for field in ("roads", "paths", "barriers", "joined"):
                    assert getattr(own, field)[side] == getattr(map.hexes[other], field)[opposite(side)], map.name(hex)


def test_neighbours_agree_about_their_side():
    assert_sides_agree(load_map("village farmlandr / farmland[A-Q] village blank[A-Q]"))


def test_neighbours_agree_on_real_boards(vasl_boards):
    assert_sides_agree(load_map("1 2r 3 / 4 5 11r / 12 18 24 / 34 40 41"))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("4W5", {"terrain": Terrain.GRAIN}),
        ("2T9", {"terrain": Terrain.WOODS}),
        ("2U8", {"terrain": Terrain.SHELLHOLES}),
        ("24J8", {"terrain": Terrain.WOODEN_BUILDING, "storeys": 0}),
        ("24Q5", {"terrain": Terrain.LUMBERYARD}),
        ("27F3", {"terrain": Terrain.SCRUB}),
        ("27E8", {"terrain": Terrain.HAMMADA}),
        ("5K3", {"terrain": Terrain.WOODS, "roads": (False, True, False, False, True, False)}),
        ("24F6", {"bridge": True, "depression": Depression.GULLY, "level": -1}),
        ("24J5", {"terrain": Terrain.WOODS, "depression": Depression.GULLY, "level": -2}),
        ("1I1", {"roads": (True, False, True, True, True, False)}),
        ("1J1", {"roads": (False, True, False, False, False, True)}),
        ("1A5", {"roads": (False, False, True, False, True, False)}),
        ("1J0", {"roads": (False,) * 6}),
        ("1F6", {"storeys": 2, "stairway": True}),
        ("1F5", {"storeys": 2, "stairway": False}),
        ("1C2", {"bypass": (None, Terrain.OPEN, Terrain.OPEN, None, Terrain.OPEN, Terrain.OPEN)}),
        ("12O6", {"barriers": (None, None, None, Barrier.ROWHOUSE, None, None)}),
    ],
)
def test_real_hex_has_the_facts_that_its_picture_shows(vasl_boards, name, expected):
    found = facts(load_map(name[:2].rstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ")), name)
    assert {field: getattr(found, field) for field in expected} == expected


def test_hexes_of_one_real_building_share_its_number(vasl_boards):
    map = load_map("1")
    assert [map.name(hex) for hex in map.buildings[facts(map, "F5").building]] == ["1F5", "1F6", "1G6", "1H5"]


def test_road_carries_on_across_the_ends_of_two_boards(vasl_boards):
    assert facts(load_map("2 4"), "4A5").roads == (False, False, True, False, True, False)

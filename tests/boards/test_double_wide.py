import struct

import numpy as np
import pytest

from sangar.boards.codes import Code
from sangar.boards.facts import Terrain
from sangar.boards.layout import MapSpec
from sangar.boards.map import load_map
from sangar.core.errors import InputError
from sangar.core.hexes import distance
from tests.boards.archives import METADATA, archive, empty_pixels, framed, picture, zipped

HALF = '<boardMetadata boardImageFileName="bd07.gif" width="17" height="20" hexWidth="56.3125" {}/>'


def half_board(attributes):
    """Woods in the 15th hex of the fifth column, and a tall building with a stairwell in the last hex but one of O."""
    terrain = np.zeros((1290, 901), np.uint8)
    terrain[915:955, 205:245] = Code.WOODS
    terrain[1175:1210, 770:805] = Code.STONE_BUILDING_2_LEVELS
    stairways = bytes(number == 7 * 41 + 18 for number in range(348))
    pixels = np.stack([np.zeros_like(terrain.T), terrain.T], axis=-1).tobytes()
    entries = {
        "BoardMetadata.xml": HALF.format(attributes),
        "LOSData": zipped(framed(struct.pack(">4i", 17, 20, 901, 1290) + pixels + stairways)),
        "bd07.gif": picture((901, 1290)),
    }
    return archive(entries=entries)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, terrain = tmp_path_factory.mktemp("boards"), empty_pixels()
    terrain[270:310, 880:920] = Code.WOODS
    (folder / "bd1a").write_bytes(half_board(""))
    (folder / "bd1b").write_bytes(half_board('A1CenterX="-901"'))
    (folder / "bd07").write_bytes(archive(terrain))
    numbered_on = {"BoardMetadata.xml": METADATA.format('A1CenterY="-612.75"', "")}
    (folder / "bdBFPDW1b").write_bytes(archive(terrain, entries=numbered_on))
    return folder


@pytest.fixture(autouse=True)
def boards(folder, monkeypatch):
    monkeypatch.setenv("SANGAR_BOARDS", str(folder))


def woods(map):
    return sorted(map.name(hex) for hex, facts in map.hexes.items() if facts.terrain is Terrain.WOODS)


def blocked(map, a, b):
    return map.line(map.location(a), map.location(b)).blocked


@pytest.mark.parametrize(
    ("layout", "wood", "house"), [("1a", "1a.E", "O19"), ("1ar", "1a.E", "O19"), ("1b", "1b.U", "EE19")]
)
def test_a_half_is_17_by_20_hexes_with_its_own_letters(layout, wood, house):
    map = load_map(layout)
    assert (len(map.hexes), map.picture().size) == (348, (900, 1290))
    assert woods(map) == [f"{wood}15"]
    assert (blocked(map, f"{wood}12", f"{wood}18"), blocked(map, f"{wood}1", f"{wood}14")) == (True, False)
    assert [hex for hex, facts in map.hexes.items() if facts.stairway] == [map.hex(house)]


def test_the_halves_share_hexrow_q_and_span_a_standard_board():
    map = load_map("1a 1b / 7")
    assert map.hex("1aQ12") == map.hex("1bQ12")
    assert (map.hex("1aB20"), map.hex("1bFF20")) == (map.hex("7B0"), map.hex("7FF0"))
    assert woods(map) == ["1a.E15", "1b.U15", "7Q5"]
    assert (blocked(map, "1aQ18", "7Q7"), blocked(map, "1aQ18", "7Q4")) == (True, False)
    assert map.picture().getpixel((905, 5)) == (255, 0, 0)


def test_a_half_stands_beside_two_standard_boards():
    left, right = load_map("1a 7 / blank"), load_map("7 1br / blank")
    assert (left.hex("1aQ3"), left.hex("1aQ13")) == (left.hex("7A3"), left.hex("blank.A3"))
    assert (right.hex("1bGG20"), right.hex("1bGG1")) == (right.hex("7GG1"), right.hex("blank.GG10"))
    assert (left.width, left.height) == (right.width, right.height) == (2700, 1290)


def test_a_crop_and_a_transformation_go_by_the_printed_names():
    map = load_map(MapSpec("1b[S-W]", transformations=("woods are brush on board 1b",)))
    assert map.hexes[map.hex("U15")].terrain is Terrain.BRUSH
    assert [map.label(hex) for hex in map.edge("north")] == ["S1", "T0", "U1", "V0", "W1"]


def test_a_map_larger_than_six_boards_is_drawn_at_single_resolution():
    map = load_map(MapSpec("1a 1b 1a 1b / 1a 1b 1a 1b", transformations=("no grain",)))
    assert map.picture().size == (map.width, map.height) == (3600, 2580)


def test_the_lower_board_of_a_bfp_pair_is_numbered_from_11():
    map = load_map("7 / BFPDW1b")
    assert woods(map) == ["7Q5", "bfpdw1b.Q15"]
    assert map.hex("7B10") == map.hex("bfpdw1b.B10")
    assert distance(map.hex("7A10"), map.hex("bfpdw1b.A11")) == 1
    assert blocked(map, "7Q9", "bfpdw1b.Q20")


@pytest.mark.parametrize(
    ("layout", "cause"),
    [
        ("1a 7", "board 1a is 20 hexes tall and leaves a gap"),
        ("1a / 7", "row 1 is 17 hexrows wide and row 2 is 33"),
        ("7 1a / 7[A-Q]", "row 2 .* does not fit the room beside board 1a"),
        ("7[A-Q] 1a / 7", "row 2 .* does not fit the room beside board 1a"),
        ("1b[A-R]", "hexrows of board 1b run from Q to GG"),
        ("1a 1b[R-GG]", "hexrow R of board 1b cannot meet hexrow Q of board 1a"),
    ],
)
def test_boards_that_do_not_fit_are_refused(layout, cause):
    with pytest.raises(InputError, match=cause):
        load_map(layout)

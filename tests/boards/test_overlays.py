"""Overlays made from nothing: placing them, adding them, and what is wrong with bad ones."""

from random import Random

import numpy as np
import pytest

from sangar import registry
from sangar.boards.builtin.overlays import builtin_overlay_names
from sangar.boards.facts import Terrain
from sangar.boards.layout import MapSpec
from sangar.boards.library import add_board, list_boards
from sangar.boards.map import load_map
from sangar.boards.vasl.overlay_archive import read_overlay
from sangar.core.errors import InputError
from sangar.core.hexes import SIDES, Hex, neighbours
from tests.boards.archives import GRASS, WOODS, archive, empty_pixels, overlay_archive, overlay_picture, picture
from tests.referee.test_answers import POSITION, ask
from tests.tactical.test_scenario_file import FILE

SOUND = overlay_archive()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "overlays").mkdir()
    (tmp_path / "overlays" / "ovrQ").write_bytes(SOUND)
    monkeypatch.setenv("SANGAR_BOARDS", str(tmp_path))
    monkeypatch.setenv("SANGAR_HOME", str(tmp_path / "home"))
    return tmp_path


def laid(layout, *overlays, **more):
    return load_map(MapSpec(layout, overlays=overlays, **more))


def woods(map):
    return {map.name(hex) for hex, facts in map.hexes.items() if facts.terrain is Terrain.WOODS}


@pytest.mark.parametrize("side", SIDES)
def test_the_second_hex_turns_the_overlay_and_its_picture(side):
    blank = load_map("blank")
    around = neighbours(blank.hex("K5"))
    map = laid("blank", f"Q1 on K5-{blank.name(around[side])}")
    assert woods(map) == {"K5", map.name(around[(side + 1) % 6])}
    picture = map.picture()
    assert picture.getpixel(map.centre(around[side])) == GRASS
    assert picture.getpixel(map.centre(around[(side + 1) % 6])) == WOODS


@pytest.mark.parametrize(
    ("layout", "words", "expected"),
    [
        ("blankr", "q1 on K5-K4", {"K5", "L4"}),
        ("blank[A-K]", "Q1 on K5-K4", {"K5"}),
        ("blank[L-Z]", "Q1 on K5-K4", {"L4"}),
        ("blank / blank", "Q1 on blank.J10-blank#2.K1", {"blank#2.J0", "blank#2.J1"}),
        ("blank blankr", "Q1 on blank.GG5-GG4", {"blank#2.GG6", "blank#2.FF6"}),
    ],
)
def test_overlays_follow_reversed_boards_stop_at_a_crop_and_cross_seams(layout, words, expected):
    assert woods(laid(layout, words)) == expected


def test_a_later_overlay_covers_an_earlier_one_and_named_terrain_covers_both():
    assert woods(laid("blank", "Q1 on K5-K4", "Q1 on K6-K5")) == {"K6", "L5", "L4"}
    assert woods(laid("blank", "Q1 on K5-K4", terrain=(("K5", ("open",)),))) == {"L4"}


def test_an_overlay_blocks_sight_and_is_hashed():
    map = laid("blank", "Q2 on K5")
    assert map.line(map.location("K3"), map.location("K7")).blocked
    assert list(map.hashes) == ["blank", "overlay q2"]


def test_a_replaced_archive_is_read_again(folder):
    before = laid("blank", "Q2 on K5").hashes
    (folder / "overlays" / "ovrQ").write_bytes(overlay_archive({"ovrq2a.gif": overlay_picture({Hex(1, 2): WOODS})}))
    assert laid("blank", "Q2 on K5").hashes != before


def test_a_building_of_two_hexes_has_an_upper_level():
    map = laid("blank", "Q3 on K5-L5")
    assert [[(map.name(hex), map.hexes[hex].storeys) for hex in hexes] for hexes in map.buildings.values()] == [
        [("K5", 1), ("L5", 1)]
    ]


def test_a_flat_overlay_rises_onto_a_hill_that_holds_all_of_it(folder):
    elevation = empty_pixels()
    elevation[:, :900] = 2
    (folder / "bd07").write_bytes(archive(elevation=elevation))
    map = laid("7", "Q1 on K5-K4", "Q1 on P5-Q6")
    assert [map.hexes[map.hex(name)].level for name in ("K5", "P5")] == [2, 0]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("Q1 K5 K4", "does not place an overlay"),
        ("Q1 on K5", "name two adjacent hexes"),
        ("Q1 on K5-K7", "must be adjacent"),
        ("Q1 on K5-K44", "no hex"),
        ("Q1 on Z5-Z4", "cropped off"),
        ("Q1 on K5-K4 high", "only an overlay of low dunes"),
        ("Q9 on K5-K4", "unknown overlay 'Q9'"),
        ("D3 on K5-K4", "no overlay 'D3': add its VASL file ovrD"),
        ("../q1 on K5-K4", "no overlay"),
    ],
)
def test_a_bad_placement_is_refused_with_its_cause(words, message):
    with pytest.raises(InputError, match=message):
        laid("blank[A-P]", words)


def test_a_scenario_lays_overlays_and_names_the_line_of_a_bad_one():
    text = "overlays:\n  - Q1 on K5-K4\n  - Q2 on C3\n" + FILE
    assert registry.scenario_from_text(text, "a.yaml").map.overlays == ("Q1 on K5-K4", "Q2 on C3")
    with pytest.raises(InputError, match=r"^a\.yaml, line 3: no hex 'C33'"):
        registry.scenario_from_text(text.replace("C3", "C33"), "a.yaml")


def test_a_situation_lays_overlays_and_names_the_line_of_a_bad_one():
    question = "{ask: move, by: me, path: [C4]}"
    assert ask(question, position="overlays: Q1 on C4-C5\n" + POSITION.replace("prep-fire", "movement"))[0]["cost"] == 2
    with pytest.raises(InputError, match=r"^case\.yaml, line 1: .*unknown overlay"):
        ask(question, position="overlays: [Q7 on C4-C5]\n" + POSITION)


def test_an_added_archive_is_found_and_is_no_board(monkeypatch):
    monkeypatch.delenv("SANGAR_BOARDS")
    before = list_boards()
    assert add_board("boards/overlays/ovrq (1).zip", SOUND).title == "Overlays Q1, Q2, Q3"
    assert woods(laid("blank", "Q1 on K5-K4")) == {"K5", "L4"}
    assert list_boards() == before
    with pytest.raises(InputError, match="ovrD: it holds no overlay of the family D"):
        add_board("ovrD", SOUND)


BAD_ENTRIES = {
    "no entry 'data'": ("data", lambda: None),
    "lists no overlay": ("data", lambda: "version 2"),
    "at most 200 overlays": ("data", lambda: "".join(f"q{number} b2\n" for number in range(201))),
    "data expands past the limit of 1,000,000": ("data", lambda: bytes(1_000_001)),
    "no entry 'ovrq2a.gif'": ("ovrq2a.gif", lambda: None),
    "picture is damaged": ("ovrq2a.gif", lambda: picture()[:900]),
    "larger than 2000 by 1400": ("ovrq2a.gif", lambda: picture((2001, 20))),
    "covers no hex": ("ovrq2a.gif", lambda: overlay_picture({})),
}


@pytest.mark.parametrize("message", BAD_ENTRIES)
def test_a_bad_archive_is_refused_and_not_kept(message, folder):
    name, content = BAD_ENTRIES[message]
    with pytest.raises(InputError, match=f"^ovrQ: .*{message}"):
        add_board("ovrQ", overlay_archive({name: content()}))
    assert not list(folder.glob("home/**/ovr*"))


def test_unknown_colours_are_read_as_close_ones_with_a_warning():
    content = overlay_archive({"ovrq2a.gif": overlay_picture({Hex(1, 2): (86, 94, 43)})})
    overlay = read_overlay(content, "q2", "ovrQ")
    assert np.unique(overlay.terrain[overlay.covered]).tolist() == [60]
    assert overlay.warnings[0].startswith("overlay Q2: 100% of it is in unknown colours")


@pytest.mark.parametrize("layout", ["desert-1[A-Q] / rugged-2r[Q-GG]", "hills-3"])
def test_sight_is_reciprocal_on_generated_maps_with_overlays(layout):
    random = Random(layout)
    bare = load_map(layout)
    sides = [(hex, other) for hex in bare.hexes for other in neighbours(hex) if other in bare.hexes]
    names = ["Q1", "Q2", "Q3", *builtin_overlay_names()[::3]]
    map = laid(
        layout, *(f"{random.choice(names)} on {bare.name(a)}-{bare.name(b)}" for a, b in random.sample(sides, 25))
    )
    pairs = [tuple(random.sample(map.locations, 2)) for _ in range(3000)]
    lines = map.lines(pairs)
    assert lines == map.lines([(b, a) for a, b in pairs])
    assert 0 < sum(line.blocked for line in lines) < len(lines)

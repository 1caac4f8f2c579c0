"""Generated boards, a player's descriptions, and the built-in overlays."""

import hashlib

import pytest

from sangar.boards.builtin import builtin_board, builtin_names
from sangar.boards.builtin.board_file import read_description
from sangar.boards.builtin.generator import RECIPES, generate
from sangar.boards.builtin.overlays import FIRST, builtin_overlay, builtin_overlay_names
from sangar.boards.facts import Depression, Landform, Terrain
from sangar.boards.layout import MapSpec
from sangar.boards.library import BoardEntry, add_board, find_board, list_boards
from sangar.boards.map import load_map
from sangar.core.errors import InputError
from sangar.core.yamlfiles import parse_document
from tests.boards.archives import archive

MILL = b"title: Mill lane\nwoods: C3, C4\n"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SANGAR_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def test_ten_boards_are_listed_with_their_titles():
    titles = {entry.name: entry.title for entry in list_boards() if entry.name in builtin_names()}
    assert len(titles) >= 10
    assert titles == {name: builtin_board(name).title for name in builtin_names()}


@pytest.mark.parametrize("kind", RECIPES)
def test_every_seed_gives_a_sound_board_of_its_own(kind):
    boards = [read_description(parse_document(generate(kind, seed), kind)) for seed in range(5)]
    assert len({board.patches for board in boards}) == 5


def test_a_seed_gives_the_board_that_saved_games_know():
    text = "".join(generate(kind, 17) for kind in RECIPES)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "6b707e203041b1d9"


def test_a_generated_board_is_used_by_name_like_any_other():
    field = load_map("Desert-17 / rugged-4r")
    assert list(field.hashes) == ["desert-17", "rugged-4"]
    assert field.name(field.hex("rugged-4.C4")) == "rugged-4.C4"
    with pytest.raises(InputError, match="no board 'tundra-1'"):
        find_board("tundra-1")


def test_an_added_description_is_a_board_by_its_name():
    entry = add_board("Old Mill (2).YML", MILL)
    assert entry == list_boards()[-1] == BoardEntry("old-mill", "Mill lane", builtin=False, described=True)
    field = load_map("old-millr / village")
    assert field.hexes[field.hex("old-mill.C4")].terrain is Terrain.WOODS


def test_a_faulty_description_leaves_the_old_board_alone():
    add_board("mill.yaml", MILL)
    with pytest.raises(InputError, match=r"mill\.yaml, line 2: 'C44'"):
        add_board("mill.yaml", b"title: T\nwoods: C44")
    assert find_board("mill").title == "Mill lane"


def test_a_description_spoilt_in_its_folder_does_not_spoil_the_list(home):
    add_board("mill.yaml", MILL)
    (home / "boards" / "mill.yaml").write_text("woods: C3")
    assert list_boards()[-1].title == "Cannot be read: 'title' is missing"


@pytest.mark.parametrize("name", ["village", "villager", "desert-17", "bfpa", "2", "a.b", "x" * 41])
def test_a_description_cannot_take_a_name_that_means_something_else(name):
    add_board("bdBFPA", archive())
    with pytest.raises(InputError, match="name the file"):
        add_board(f"{name}.yaml", MILL)


def test_every_overlay_holds_its_first_hex():
    assert [name for name in builtin_overlay_names() if FIRST not in builtin_overlay(name).hexes] == []


@pytest.mark.parametrize(
    ("overlay", "fact", "value", "count"),
    [
        ("deir-1", "landform", Landform.DEIR, 4),
        ("hillock-1", "landform", Landform.HILLOCK, 3),
        ("sand-2", "landform", Landform.SAND, 7),
        ("dune-1", "landform", Landform.LOW_DUNE, 5),
        ("wadi-3", "depression", Depression.WADI, 8),
        ("building-3", "storeys", 2, 3),
    ],
)
def test_a_turned_overlay_brings_its_terrain(overlay, fact, value, count):
    field = load_map(MapSpec("blank", overlays=(f"{overlay} on K5-L5",)))
    found = [field.name(hex) for hex, facts in field.hexes.items() if getattr(facts, fact) == value]
    assert len(found) == count
    assert {"K5", "L5"} <= set(found)

"""Board descriptions: what they draw, and how their mistakes are reported."""

import re
from pathlib import Path
from random import Random
from typing import get_args

import numpy as np
import pytest

from sangar.boards.builtin import builtin_board, builtin_names, read_board
from sangar.boards.builtin.description import Cover
from sangar.boards.builtin.grid import borders, middle, named_hex, on_board
from sangar.boards.builtin.shapes import Box, fill, loop, rectangle
from sangar.boards.codes import Code
from sangar.boards.lattice import printed_name
from sangar.core.errors import InputError
from sangar.core.hexes import neighbours

MANUAL = Path(__file__).parents[2] / "docs" / "board-format.md"


@pytest.fixture
def described(tmp_path):
    def read(text):
        (tmp_path / "Mill.yaml").write_text(text, "utf-8")
        return read_board(tmp_path / "Mill.yaml")

    return read


def at(array, *names):
    """The pixel at a hex's centre, or halfway between two."""
    point = sum(middle(named_hex(name)) for name in names) / len(names)
    return array[int(point.imag), int(point.real)]


def test_the_example_in_the_manual_draws_what_it_says(described):
    board = described(re.search(r"```yaml\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1])
    assert (board.name, board.title, board.stairways) == ("mill", "Mill lane", {named_hex("L4")})
    assert [at(board.elevation, name) for name in ("Q4", "R4", "S4")] == [0, 1, 2]
    assert [at(board.terrain, name) for name in ("J2", "K5", "F7", "J4", "L5")] == [
        Code.DIRT_ROAD,
        Code.PAVED_ROAD,
        Code.WOODS,
        Code.WOODEN_HOUSE,
        Code.STONE_BUILDING_2_LEVELS,
    ]
    assert at(board.terrain, "J5", "J6") == Code.WALL
    assert at(board.terrain, "J4", "J3") == Code.OPEN
    assert at(board.terrain, "M3", "M2") == Code.HEDGE
    assert at(board.terrain, "M4", "L4") != Code.HEDGE


def test_woods_on_one_line_grow_together_and_on_two_leave_a_gap(described):
    assert at(described("title: T\nwoods: C3 C4").terrain, "C3", "C4") == Code.WOODS
    assert at(described("title: T\nwoods: [C3, C4]").terrain, "C3", "C4") == Code.OPEN


def test_a_wall_leaves_a_gate_for_a_road(described):
    terrain = described("title: T\nroads: C3 C4\nwalls: [{around: C4}]").terrain
    assert (at(terrain, "C4", "C3"), at(terrain, "C4", "C5")) == (Code.DIRT_ROAD, Code.WALL)


def test_the_hash_follows_the_description_but_not_its_title_or_comments(described):
    first = described("title: T\nwoods: C3 C4").content_hash
    assert described("# A note\ntitle: Other\nwoods:\n  - c4   c3").content_hash == first
    assert described("title: T\nwoods: C3 C5").content_hash != first
    assert described("title: T\nseed: 1\nwoods: C3 C4").content_hash != first


def test_boards_keep_the_hashes_that_saved_games_hold():
    assert [builtin_board(name).content_hash for name in ("village", "farmland")] == [
        "7a55fbaf984a0ac6",
        "b799f2ea0bdf0b5d",
    ]


@pytest.mark.parametrize("more", ["ground: desert", "tracks: E3 E4", "gullies: E3 E4", "fords: C3", "summits: G3"])
def test_every_key_counts_in_the_hash(described, more):
    text = "title: T\nwater: C3\nhillocks: G3\n"
    assert described(text + more).content_hash != described(text).content_hash


def test_editing_one_wood_leaves_another_as_it_was(described):
    alone, together = described("title: T\nwoods: Q5 Q6"), described("title: T\nwoods: [C3, Q5 Q6]")
    assert alone.terrain.any()
    assert np.array_equal(alone.terrain[:, 300:], together.terrain[:, 300:])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("wods: C3", "unknown key 'wods'"),
        ("woods: C11", "'C11' is not a hex of the board"),
        ("woods: ''", "at least one hex"),
        ("woods: B0", "B0 is a half hex"),
        ("woods: [C3, C3]", "C3 already holds woods"),
        ("hills: [C3, C4]", "C4 is at level 2, so list it at level 1 too"),
        ("roads: C3 C5", "C3 and C5 do not touch"),
        ("roads: C3", "a road must lead on"),
        ("roads: C3 C4 C3", "a road must lead on"),
        ("roads: north K1 K2", "only from I1 or Q1 or Y1"),
        ("paved: C3", "C3 has no road"),
        ("buildings: [{hexes: C3, material: brick}]", "'stone', 'wood' or 'thatch'"),
        ("buildings: [{hexes: C3, material: wood, plan: church}]", "a church takes two hexes"),
        ("buildings: [{hexes: C3, material: wood, upper levels: 2}]", "list stairways"),
        ("buildings: [{hexes: C3, material: wood, upper levels: 2, stairways: C4}]", "outside its building"),
        ("hills: C3\nwater: C3", "cannot lie on a hill"),
        ("cliffs: [{around: C3}]", "a cliff needs a hexside between two levels"),
        ("fords: C3", "list C3 under water too"),
        ("summits: C3", "list C3 under hillocks too"),
        ("streams: C3", "a stream must lead on"),
        ("wadis: C3 C5", "C3 and C5 do not touch"),
        ("tracks: " + "C3 C4 D3 " * 40, "at most 100 hexes"),
        ("grain: C3\nroads: C3 C4", "C3 already holds a road"),
        ("gullies: C3 C4\nwoods: C4", "C4 already holds woods"),
        ("buildings: [{hexes: C3, material: wood, plan: row}]", "two hexes or more"),
        ("buildings: [{hexes: C3 C4, material: thatch}]", "huts take one hex"),
        ("walls: [{around: C3, sides: up}]", "sides"),
        ("walls: [{around: C3, gaps: C4-C5}]", "not one of these hexsides"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_line(described, text, cause):
    with pytest.raises(InputError, match=re.escape(cause)) as raised:
        described(f"title: T\n\n{text}")
    assert (Path(raised.value.file).name, raised.value.line) == ("Mill.yaml", 3)


def test_a_hexside_cannot_have_both_a_wall_and_a_hedge(described):
    with pytest.raises(InputError, match="line 3: C3-C4 already has a wall"):
        described("title: T\nwalls: [{around: C3}]\nhedges: [{around: C4}]")


def test_boards_are_found_by_name_in_any_case():
    assert {"farmland", "village"} <= set(builtin_names())
    assert builtin_board("Village") is builtin_board("village")
    with pytest.raises(InputError, match="did you mean 'village'"):
        builtin_board("vilage")


def test_a_shape_fills_the_pixels_whose_centres_it_holds():
    filled = fill([rectangle(3 + 2j, 4, 2), rectangle(5 + 3j, 20, 0.4)], Box(0, 0, 6, 4))
    assert np.argwhere(filled).tolist() == [[y, x] for y in (1, 2) for x in (1, 2, 3, 4)]


def test_a_ring_of_hexes_keeps_its_hole():
    filled = fill([loop(border) for border in borders(neighbours(named_hex("E4")))], Box(0, 0, 400, 400))
    assert [at(filled, name) for name in ("E2", "E3", "E4", "F4")] == [False, True, False, True]


def test_any_jumble_of_keys_is_drawn_or_refused_with_its_line(described):
    chance, drawn = Random(3), 0
    keys = [*get_args(Cover), "hills", "roads", "tracks", "streams", "gullies", "wadis", "fords", "summits", "paved"]

    def walk():
        hexes = [named_hex(chance.choice(("C2", "D2", "E3", "D4")))]
        for _ in range(chance.randrange(4)):
            hexes.append(chance.choice(neighbours(hexes[-1])))
        return " ".join(printed_name(hex) for hex in hexes if on_board(hex))

    for _ in range(150):
        lines = [
            f"{key}: {walk()}" for key in dict.fromkeys([chance.choice(("roads", "hills")), *chance.sample(keys, 2)])
        ]
        lines += chance.choice(
            (
                [],
                [],
                [f"cliffs: [{{around: {walk()}}}]"],
                [f"buildings: [{{hexes: {walk()}, material: wood, plan: row}}]"],
            )
        )
        try:
            described("\n".join(["title: T", *lines]))
        except InputError as error:
            assert error.line
        else:
            drawn += 1
    assert drawn > 10

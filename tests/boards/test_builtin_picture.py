"""Lines of sight are traced on the arrays and judged by eye on the picture, so the two must agree."""

import numpy as np
import pytest

from sangar.boards.builtin import builtin_board, read_board
from sangar.boards.builtin.grid import middle, named_hex
from sangar.boards.codes import Code

STONE = (Code.STONE_HOUSE, Code.STONE_BUILDING_1_LEVEL, Code.STONE_BUILDING_2_LEVELS)
WOOD = (Code.WOODEN_HOUSE, Code.WOODEN_BUILDING_1_LEVEL, Code.WOODEN_BUILDING_2_LEVELS)


@pytest.fixture(scope="module", params=["farmland", "village"])
def board(request):
    return builtin_board(request.param)


def channels(board):
    return np.asarray(board.picture.reduce(2), int).transpose(2, 0, 1)


def edge(mask):
    """The pixels of the mask that have a neighbour outside it."""
    return mask & ~np.logical_and.reduce([np.roll(mask, step, axis) for step in (-1, 1) for axis in (0, 1)])


def test_the_picture_is_twice_the_size_of_the_arrays(board):
    assert board.picture.size == (3600, 1290)


def test_each_terrain_has_its_own_colour(board):
    red, green, blue = channels(board)
    looks = {
        (Code.WOODS, Code.HEDGE): (green > red) & (red < 125),
        (Code.GRAIN,): (red > green) & (red - blue > 70),
        STONE: abs(red - blue) < 30,
        WOOD: red - green > 12,
    }
    for codes, look in looks.items():
        assert look[np.isin(board.terrain, codes)].mean() > 0.9, codes


@pytest.mark.parametrize("codes", [(Code.WOODS,), STONE, WOOD])
def test_an_obstacle_ends_at_the_same_pixel_in_the_picture(board, codes):
    _, green, _ = channels(board)
    obstacle = np.isin(board.terrain, codes)
    # Shadows fall to the south-east, so the north side shows the bare edge.
    first_inside = obstacle & ~np.roll(obstacle, 1, 0)
    assert np.median(green[first_inside]) < 125
    assert np.median(green[np.roll(first_inside, -1, 0)]) > 145


def test_a_crest_line_is_drawn_where_the_level_changes(board):
    _, green, _ = channels(board)
    ground = board.terrain == Code.OPEN
    tones = [np.median(green[ground & (board.elevation == level)]) for level in range(board.elevation.max() + 1)]
    assert 160 < tones[0] < 190
    for level in range(1, len(tones)):
        assert tones[level] < tones[level - 1] - 5
        assert np.median(green[ground & edge(board.elevation >= level)]) < tones[level] - 20


SAMPLER = """
title: A little of everything
ground: desert
hills: [C3 C4 D3, C3]
cliffs: [{around: C3, sides: n}]
roads: [F2 F3 F4 F5 F6 F7 F8]
tracks: [H6 H7 H8]
streams: E3 F3 G3
gullies: C7 C8
wadis: J7 J8
water: F5 G5
fords: G5
woods: F7 E7
palms: F8
marsh: J2
crags: L2
shellholes: N2
light jungle: P2
dense jungle: R2
kunai: T2
bamboo: V2
scrub: J4
hammada: L4
deirs: N4
hillocks: P4 P5
summits: P4
sand: R4
dunes: T4 T5
dune crests: [{around: T4, sides: s}]
buildings:
  - {hexes: L7 L8, material: stone, plan: row}
  - {hexes: N7, material: thatch}
  - {hexes: P7, material: stone, plan: flat, upper levels: 1}
"""


def test_whatever_the_arrays_hold_shows_against_the_bare_ground(tmp_path):
    (tmp_path / "sampler.yaml").write_text(SAMPLER)
    board = read_board(tmp_path / "sampler.yaml")
    picture = channels(board)
    bare = np.median(picture[:, :, int(middle(named_hex("X1")).real) :], axis=(1, 2))
    contrast = np.abs(picture - bare[:, None, None]).sum(axis=0)
    codes = np.unique(board.terrain)[1:]
    assert len(codes) == 31
    assert [code for code in codes if contrast[board.terrain == code].mean() < 30] == []

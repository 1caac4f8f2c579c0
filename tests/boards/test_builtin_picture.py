"""Lines of sight are traced on the arrays and judged by eye on the picture, so the two must agree."""

import numpy as np
import pytest

from sangar.boards.builtin import builtin_board, builtin_names
from sangar.boards.codes import Code

STONE = (Code.STONE_HOUSE, Code.STONE_BUILDING_1_LEVEL, Code.STONE_BUILDING_2_LEVELS)
WOOD = (Code.WOODEN_HOUSE, Code.WOODEN_BUILDING_1_LEVEL, Code.WOODEN_BUILDING_2_LEVELS)


@pytest.fixture(scope="module", params=builtin_names())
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

"""A large map traces only the lines that are asked for, and gives the answers that tracing them all would."""

from random import Random

import pytest

from sangar.boards import map as maps
from sangar.boards.layout import MapSpec
from sangar.boards.mosaic import arrange
from sangar.core.hexes import Hex, Location


@pytest.fixture
def twins(monkeypatch):
    """The village, once as if it were large and once as it is."""
    small = maps.load_map("village")
    monkeypatch.setattr(maps, "_SMALL", 0)
    large = maps.Map(MapSpec("village"), arrange("village"))
    assert large.large
    assert not small.large
    return large, small


def test_single_lines_are_the_same_with_or_without_a_crowd(twins):
    large, small = twins
    places = Random(1).sample(small.locations, 40)
    for a in places[:20]:
        for b in places[10:]:
            assert large.hindrance(a, b, [places[:15]]) == small.seen_from(a).get(b)
            assert large.line(b, a) == small.lines([(a, b)])[0]


def test_the_places_seen_and_the_viewers_who_see_are_the_same(twins):
    large, small = twins
    viewers, places = Random(2).sample(small.locations, 60), Random(3).sample(small.locations, 3)
    viewers.append(next(Location(hex, 1) for hex, facts in small.hexes.items() if not facts.storeys))  # as a rim is
    places.append(Location(Hex(-5, -5)))
    seeing = {each for each in viewers if small.seen_from(each).keys() & places}
    assert 0 < len(seeing) < len(viewers)
    assert large.looking_on(viewers, places) == small.looking_on(viewers, places) == seeing
    assert {each for each in viewers if large.seen_among(each, places)} == seeing

"""On a large map, what is far away is left out of account. That must cost nobody a shot."""

import pytest

from sangar.boards import map as maps
from sangar.tactical.infantry.fire import Fire
from sangar.tactical.infantry.movement import FireWindow
from tests.positions import position

GUNNERS = {"blank.A5": ["4-6-7/HMG", "9-1"], "blank.A6": ["4-6-8"]}


@pytest.fixture(autouse=True)
def two_boards_count_as_large(monkeypatch):
    monkeypatch.setattr(maps.load_map("blank blank"), "large", True)


def firers(play):
    offers = (offer for each in play.game.selections("german") for offer in play.game.offers("german", each))
    return {offer.firers for offer in offers if isinstance(offer, Fire)}


def test_a_directed_machine_gun_is_offered_first_fire_at_its_longest_range():
    play = position("movement", layout="blank blank", russian={"blank#2.B5": ["4-4-7"]}, german=GUNNERS)
    play.do(play.step("4-4-7", "blank.GG5"))
    assert firers(play) == {play.ids("4-6-7/HMG", "9-1")}


def test_and_prep_fire():
    play = position("prep-fire", layout="blank blank", german=GUNNERS, russian={"blank.GG5": ["4-4-7"]})
    assert firers(play) == {play.ids("4-6-7/HMG", "9-1")}


def test_a_move_beyond_the_reach_of_any_weapon_opens_no_window():
    play = position("movement", layout="blank blank", russian={"blank#2.K5": ["4-4-7"]}, german=GUNNERS)
    play.do(play.step("4-4-7", "blank#2.K6"))
    assert not play.state.step(FireWindow)

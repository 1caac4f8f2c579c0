"""MF: leaders, loads, roads and Double Time. The sums are those of the examples to A4.42 and A4.52."""

import pytest

from sangar.tactical.action import DONE
from sangar.tactical.infantry.weapons import Drop
from tests.positions import position
from tests.tactical.marching import figures, march

ROAD = [["C1", "C2", "C3", "C4", "C5", "C6", "C7"]]


@pytest.mark.parametrize(
    ("stack", "mode", "mf"),
    [
        (["4-6-7"], "normal", 4),
        (["4-3-6"], "normal", 3),
        (["8-1"], "normal", 6),
        (["8-1 wounded"], "normal", 3),
        (["8-1/LMG wounded"], "normal", 2),
        (["8-1/LMG/LMG"], "normal", 5),
        (["dummy"], "double-time", 8),
        (["4-6-7", "8-1"], "normal", 6),
        (["4-6-7", "8-1"], "double-time", 8),
        (["4-3-6", "8-1"], "double-time", 7),
        (["4-6-7/MMG"], "normal", 4),
        (["4-6-7/MMG"], "double-time", 5),
        (["4-6-7/HMG"], "normal", 3),
        (["4-6-7/HMG"], "double-time", 4),
        (["4-6-7/HMG", "8-1"], "normal", 6),
        (["4-6-7/HMG", "8-1/LMG"], "normal", 5),
        (["4-6-7/HMG", "4-6-8/HMG", "8-1"], "normal", 5),
        (["4-6-7/HMG", "4-3-6/HMG", "8-1"], "normal", 5),
        (["2-4-7/HMG/LMG"], "normal", 2),
        (["2-4-7/HMG/LMG", "8-1"], "normal", 5),
        (["2-4-7/HMG/LMG", "8-1"], "double-time", 5),
    ],
)
def test_a_stack_has_the_mf_of_its_slowest_unit(stack, mode, mf):
    play = position("movement", german={"C1": stack})
    assert figures(play, play.step(" ".join(play.state.units), "C2", mode=mode)) == (1, mf)


def test_a_green_squad_is_inexperienced_only_without_its_leader():
    play = position("movement", american={"C1": ["5-3-6", "8-1"]}, german={})
    assert figures(play, play.step("5-3-6", "C2"))[1] == 3
    assert figures(play, play.step("5-3-6 8-1", "C2"))[1] == 6


def test_a_leader_who_stays_out_of_double_time_can_still_share_the_load():
    play = position("movement", german={"C1": ["2-4-7/HMG/LMG", "8-1"]})
    move = play.step("2-4-7 8-1", "C2", mode="double-time", walkers=play.ids("8-1"))
    assert figures(play, move)[1] == 6
    assert play.refusal(play.step("2-4-7 8-1", "C2", walkers=play.ids("8-1"))) == "A4.5"
    play.do(move)
    assert play.unit("2-4-7").cx and not play.unit("8-1").cx
    assert figures(play, play.step("2-4-7 8-1", "C3"))[1] == 6


def test_a_leader_cannot_carry_more_than_two_portage_points():
    play = position("movement", german={"C1": ["8-1/MMG"]})
    assert play.refusal(play.step("8-1", "C2")) == "A4.42"


def test_a_leader_may_leave_a_squad_only_until_it_has_used_his_bonus():
    play = position("movement", german={"C1": ["4-6-7", "8-1"]})
    march(play, "4-6-7 8-1", "C2 C3 C4 C5")
    assert play.refusal(play.step("8-1", "C6")) is None
    assert play.refusal(play.step("4-6-7", "C6")) == "A4.11"
    march(play, "4-6-7 8-1", "C6")
    assert play.refusal(play.step("8-1", "C7")) == "A4.12"


def test_one_of_two_leaders_may_go_on_alone():
    play = position("movement", german={"C1": ["4-6-7", "8-1", "7-0"]})
    march(play, "4-6-7 8-1 7-0", "C2 C3 C4 C5 C6")
    assert play.refusal(play.step("8-1", "C7")) is None


def test_the_bonus_goes_with_a_leader_who_is_pinned_on_the_way():
    play = position("movement", german={"C1": ["4-6-8", "8-1"]}, russian={"C9": ["4-4-7"]})
    march(play, "4-6-8 8-1", "C2 C3 C4")
    play.do(play.step("4-6-8 8-1", "C5"))
    play.do(play.shot("4-4-7", "C5"), dice=[(4, 5), (4, 5), (1, 2)])
    play.done()
    assert play.unit("8-1").pinned
    assert play.refusal(play.step("4-6-8", "D5")) == "A4.11"
    assert play.refusal(play.step("4-6-8", "D5", mode="double-time")) is None


def test_a_load_dropped_on_the_way_counts_for_the_whole_move():
    play = position("movement", german={"C1": ["4-6-7/HMG"]})
    march(play, "4-6-7", "C2")
    play.do(Drop(*play.ids("4-6-7/HMG")))
    assert figures(play, play.step("4-6-7", "C3"))[1] == 3
    play.done()
    play.done()
    assert play.unit("4-6-7").shed == 0


def test_a_load_dropped_before_moving_costs_nothing():
    play = position("movement", german={"C1": ["4-6-7/HMG"]})
    play.do(Drop(*play.ids("4-6-7/HMG")))
    assert figures(play, play.step("4-6-7", "C2"))[1] == 4


def test_a_move_wholly_by_road_has_one_more_mf():
    play = position("movement", german={"C1": ["4-6-7"]}, roads=ROAD)
    march(play, "4-6-7", "C2 C3 C4 C5")
    assert "0 MF left, and 1 more by road" in play.game.view("german").prompt
    assert play.refusal(play.step("4-6-7", "D5")) == "A4.11"
    assert march(play, "4-6-7", "C6") == 5


def test_one_step_off_the_road_loses_its_bonus():
    play = position("movement", german={"D1": ["4-6-7"]}, roads=ROAD)
    march(play, "4-6-7", "C2 C3 C4 C5")
    assert play.refusal(play.step("4-6-7", "C6")) == "A4.11"


def test_double_time_declared_late_adds_only_one_mf():
    play = position("movement", german={"C1": ["4-6-7"]})
    march(play, "4-6-7", "C2")
    march(play, "4-6-7", "C3", mode="double-time")
    assert play.unit("4-6-7").cx
    assert figures(play, play.step("4-6-7", "C4"))[1] == 5


@pytest.mark.parametrize("counter", ["8-1 wounded", "8-1 cx"])
def test_the_wounded_and_the_exhausted_cannot_double_time(counter):
    play = position("movement", german={"C1": [counter]})
    assert play.refusal(play.step("8-1", "C2", mode="double-time")) == "A4.5"


def test_cx_comes_off_as_the_next_movement_phase_begins_but_bars_double_time_in_it():
    play = position("prep-fire", german={"C1": ["4-6-7 cx"]})
    play.do(DONE)
    assert not play.unit("4-6-7").cx
    assert play.refusal(play.step("4-6-7", "C2", mode="double-time")) == "A4.5"


def test_a_winded_leader_keeps_up_with_a_laden_squad_that_double_times():
    play = position("prep-fire", german={"C1": ["4-6-7/HMG/LMG", "8-1 cx"]})
    play.do(DONE)
    move = play.step("4-6-7 8-1", "C2", mode="double-time")
    assert figures(play, move)[1] == 6
    play.do(move)
    assert play.unit("4-6-7").cx and not play.unit("8-1").cx

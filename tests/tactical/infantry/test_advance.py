"""The Advance Phase (A4.7)."""

import pytest

from sangar.tactical.infantry.advance import Advance
from tests.positions import position
from tests.tactical.marching import reach


def advance(play, units, to):
    return Advance(play.ids(*units.split()), play.at(to))


def test_a_unit_advances_one_hex_once_even_after_firing():
    play = position("advance", german={"C1": ["4-6-7 prep-fire"]}, russian={"C4": ["4-4-7"]})
    assert play.refusal(advance(play, "4-6-7", "C3")) == "A4.1"
    play.do(advance(play, "4-6-7", "C2"))
    assert play.game.deciding == "german"
    assert play.refusal(advance(play, "4-6-7", "C3")) == "A4.7"


@pytest.mark.parametrize(("status", "rule"), [("pinned", "A7.8"), ("broken", "A10.4")])
def test_pinned_and_broken_units_stay(status, rule):
    play = position("advance", german={"C1": [f"4-6-7 {status}"]})
    assert play.refusal(advance(play, "4-6-7", "C2")) == rule


def test_an_advance_may_enter_the_enemy_but_not_leave_him():
    play = position("advance", german={"C1": ["4-6-7"], "C2": ["4-6-8"]}, russian={"C2": ["4-4-7"]})
    assert play.preview(advance(play, "4-6-7", "C2")).notes == ("Close Combat will follow (A11).",)
    assert play.refusal(advance(play, "4-6-8", "C3")) == "A4.7"


def test_an_advance_changes_hex_or_floor_but_not_both():
    play = position("advance", german={"C2": ["4-6-7"]}, terrain={"C2": "two-storey", "C3": "two-storey"})
    assert {"C2@1", "C3"} <= set(routes := reach(play, "4-6-7")) and "C3@1" not in routes


def test_a_hex_of_four_mf_makes_even_a_leader_cx_and_is_closed_to_one_who_is():
    play = position("advance", german={"C1": ["8-1", "4-6-7 cx"]}, terrain={"C2": ["woods", "level-1"]})
    assert play.refusal(advance(play, "4-6-7", "C2")) == "A4.72"
    assert reach(play, "8-1")["C2"].note == "CX"
    play.do(advance(play, "8-1", "C2"))
    assert play.unit("8-1").cx


@pytest.mark.parametrize(
    ("stack", "tired"), [(["4-4-7/HMG"], True), (["4-4-7/HMG", "8-1"], False), (["4-4-7/HMG", "8-1 wounded"], False)]
)
def test_woods_are_difficult_for_a_squad_with_five_portage_points_unless_it_is_led(stack, tired):
    play = position("advance", russian={"C1": stack}, terrain={"C2": "woods"})
    play.do(advance(play, " ".join(play.state.units), "C2"))
    assert play.unit("4-4-7").cx == tired


def test_a_unit_whose_load_leaves_it_no_mf_cannot_advance():
    play = position("advance", russian={"C1": ["4-4-7/HMG/MMG"]})
    assert play.refusal(advance(play, "4-4-7", "C2")) == "A4.72"


def test_overstacking_can_make_a_building_difficult():
    crowd = {"C2": ["4-6-7", "4-6-7", "4-6-7", "2-4-7"], "C1": ["4-6-8"]}
    play = position("advance", german=crowd, terrain={"C2": "stone-building"})
    play.do(advance(play, "4-6-8", "C2"))
    assert play.unit("4-6-8").cx


def test_nobody_advances_into_marsh():
    play = position("advance", german={"C1": ["4-6-7"]}, terrain={"C2": "marsh"})
    assert play.refusal(advance(play, "4-6-7", "C2")) == "B16"

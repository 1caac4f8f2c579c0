"""Crest status (B20.9). A wadi runs east to west through D4, E5 and F4."""

import pytest

from sangar.tactical.infantry.advance import Advance
from sangar.tactical.infantry.combat_table import blow
from sangar.tactical.infantry.crest_moves import Crest
from tests.positions import position

WADI = dict.fromkeys(("D4", "E5", "F4"), "wadi")
NORTH, SOUTH = 0, 3


def in_the_wadi(phase, *counters, enemy="E9", **more):
    return position(phase, german={"E5": list(counters)}, russian={enemy: ["4-4-7"]}, terrain=WADI, **more)


def under_fire(enemy, *counters, terrain=WADI):
    play = position(russian={enemy: ["4-4-7"]}, german={"E5": list(counters)}, terrain=terrain)
    return play, play.shot("4-4-7", "E5")


def crest(play, facing):
    return Crest(play.ids("4-6-7"), play.at("E5"), facing)


def spent(play):
    return next(step.pace.spent for step in play.state.steps if hasattr(step, "pace"))


def test_climbing_to_the_crest_costs_two_mf_and_draws_fire():
    play = in_the_wadi("movement", "4-6-7")
    assert crest(play, SOUTH) in play.game.offers("german", play.ids("4-6-7"))
    play.do(crest(play, SOUTH))
    assert (play.unit("4-6-7").crest, spent(play)) == (SOUTH, 2)
    assert play.plan(play.shot("4-4-7", "E5")).aims[0].strength == "4 FP +1"
    assert "moves to the crest of E5, facing E6" in play.log()


def test_entering_on_the_crest_saves_one_mf_and_lines_the_bank_that_was_crossed():
    play = position("movement", german={"E4": ["4-6-7"]}, russian={"Z9": ["4-4-7"]}, terrain=WADI)
    assert play.refusal(crest(play, SOUTH)) == "B20.91"
    play.do(crest(play, NORTH))
    assert spent(play) == 1


@pytest.mark.parametrize(("facing", "terrain"), [(1, {}), (7, {}), (SOUTH, {"E5-E6": "cliff"})])
def test_there_is_no_crest_along_the_bed_or_a_cliff(facing, terrain):
    play = position("movement", german={"E5": ["4-6-7"]}, terrain=WADI | terrain)
    assert play.refusal(crest(play, facing)) == "B20.9"


@pytest.mark.parametrize(("to", "mf"), [("E6", 2), ("E5", 2), ("D4", 4), ("E4", 4)])
def test_the_cost_of_leaving_it(to, mf):
    play = in_the_wadi("movement", "4-6-7 crest-s")
    assert play.refusal(crest(play, NORTH)) == "B20.93"
    play.do(crest(play, None) if to == "E5" else play.step("4-6-7", to))
    assert (play.unit("4-6-7").crest, spent(play)) == (None, mf)


def test_an_assault_move_onto_the_crest_has_its_cover_and_no_penalty():
    play = position("movement", german={"E6": ["4-6-7"]}, russian={"E9": ["4-4-7"]}, terrain=WADI)
    play.do(Crest(play.ids("4-6-7"), play.at("E5"), SOUTH, assault=True))
    assert play.plan(play.shot("4-4-7", "E5")).aims[0].modifier == 2


def test_it_can_be_gained_by_an_advance():
    play = in_the_wadi("advance", "4-6-7")
    play.do(crest(play, SOUTH))
    assert play.unit("4-6-7").crest == SOUTH
    assert play.refusal(crest(play, None)) == "A4.7"


@pytest.mark.parametrize(("enemy", "drm"), [("E9", 2), ("E2", 0), ("E6", 0)])
def test_it_is_an_entrenchment_only_to_the_front_and_beyond_the_next_hex(enemy, drm):
    play, shot = under_fire(enemy, "4-6-7 crest-s")
    assert shot in play.game.offers("russian", play.ids("4-4-7"))
    assert play.plan(shot).aims[0].modifier == drm


@pytest.mark.parametrize(("enemy", "hit"), [("E9", ["4-6-7 A"]), ("E6", ["4-6-8 B", "4-6-7 A"])])
def test_those_at_the_bottom_are_hit_only_by_fire_that_sees_in(enemy, hit):
    play, shot = under_fire(enemy, "4-6-7 crest-s", "4-6-8")
    assert [aim.label for aim in play.plan(shot).aims] == hit


def test_it_fires_over_the_rim_at_half_strength_to_the_rear_and_without_heavy_weapons():
    play = in_the_wadi("prep-fire", "4-6-7/MMG crest-s", "4-6-8")
    assert play.plan(play.shot("4-6-7", "E9")).aims[0].column == 4
    assert [play.refusal(play.shot(firers, "E9")) for firers in ("4-6-8", "4-6-7/MMG")] == ["A6.1", "B20.95"]
    play = in_the_wadi("prep-fire", "4-6-7 crest-s", enemy="E2")
    assert play.plan(play.shot("4-6-7", "E2")).aims[0].column == 2


def test_a_broken_unit_leaves_it_in_the_rout_phase():
    play = in_the_wadi("advancing-fire", "4-6-7 broken crest-s")
    assert play.unit("4-6-7").crest == SOUTH
    play.skip_to("rout")
    assert play.unit("4-6-7").crest is None


@pytest.mark.parametrize(("start", "drm"), [("E6", []), ("E4", [-2])])
def test_in_close_combat_it_is_a_handicap_unless_the_enemy_came_from_the_front(start, drm):
    play = position("advance", russian={start: ["4-4-7"]}, german={"E5": ["4-6-7 crest-s"]}, terrain=WADI)
    play.do(Advance(play.ids("4-4-7"), play.at("E5")))
    (terms,) = blow(play.game, [play.unit("4-4-7")], [play.unit("4-6-7")], None, ()).drm
    assert [term.value for term in terms] == drm


def test_the_enemy_sees_a_question_mark_on_the_crest_and_another_below():
    play = in_the_wadi("prep-fire", "4-6-7 concealed crest-s", "4-6-8 concealed")
    assert [unit.crest for unit in play.game.view("russian").state.at(play.at("E5"))] == [None, SOUTH]

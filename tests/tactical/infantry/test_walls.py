"""Wall Advantage (B9.32) and bocage (B9.5)."""

import pytest

from sangar.tactical.infantry.wall_advantage import WallAdvantage
from tests.positions import position

WALL = {"C3-C4": "wall"}
COPSE = {**WALL, "C3": "woods"}
HEDGEROW = {"C3-C4": "bocage"}


def drm(play, firer, target):
    return play.plan(play.shot(firer, target)).aims[0].modifier


def test_a_unit_with_no_cover_of_its_own_has_it_unasked_and_cannot_give_it_up():
    play = position(german={"C3": ["4-6-7"]}, terrain=WALL)
    assert play.unit("4-6-7").wall_advantage
    assert play.refusal(WallAdvantage(play.at("C3"), claim=False)) == "B9.323"


def test_it_passes_across_the_wall_when_its_holder_breaks():
    play = position("movement", russian={"C5": ["4-4-7"]}, german={"C3": ["4-6-7"]}, terrain=WALL)
    assert "C3 has Wall Advantage" in play.preview(play.step("4-4-7", "C4")).notes[0]
    play.do(play.step("4-4-7", "C4"))
    play.skip_to("advancing-fire")
    assert not play.unit("4-4-7").wall_advantage
    play.do(play.shot("4-4-7", "C3"), [(1, 2), (4, 5)])
    assert [play.unit(name).wall_advantage for name in ("4-4-7", "4-6-7")] == [True, False]
    assert "The Russian side gains Wall Advantage in C4" in play.log()


def test_a_unit_in_cover_that_has_not_claimed_it_loses_the_wall_to_a_newcomer():
    play = position("movement", russian={"C5": ["4-4-7"]}, german={"C3": ["4-6-7"]}, terrain=COPSE)
    play.do(play.step("4-4-7", "C4"))
    assert drm(play, "4-6-7", "C4") == 2 - 1
    play.skip_to("advancing-fire")
    assert drm(play, "4-4-7", "C3") == 1


@pytest.mark.parametrize(("claim", "front", "flank"), [(False, 2, 1), (True, 2, 0)])
def test_claiming_it_costs_the_tem_of_the_hex(claim, front, flank):
    play = position("movement", german={"C3": ["4-6-7"]}, russian={"C6": ["4-4-7"], "C1": ["5-2-7"]}, terrain=COPSE)
    assert WallAdvantage(play.at("C3")) in play.game.offers("german", play.ids("4-6-7"))
    if claim:
        play.do(WallAdvantage(play.at("C3")))
    play.skip_to("defensive-fire")
    assert (drm(play, "4-4-7", "C3"), drm(play, "5-2-7", "C3")) == (front, flank)


def test_it_is_lost_by_moving_and_cannot_be_claimed_against_its_holder_or_while_firing():
    terrain = {**COPSE, "C4": "woods"}
    play = position("movement", german={"C3": ["4-6-7"]}, russian={"C4": ["4-4-7 wall-advantage"]}, terrain=terrain)
    assert play.refusal(WallAdvantage(play.at("C3"))) == "B9.321"
    play = position(german={"C3": ["4-6-7"]}, terrain=COPSE)
    assert play.refusal(WallAdvantage(play.at("C3"))) == "B9.322"
    play = position("movement", german={"C3": ["4-6-7 wall-advantage"]}, russian={"Z9": ["4-4-7"]}, terrain=COPSE)
    play.do(play.step("4-6-7", "C2"))
    assert not play.unit("4-6-7").wall_advantage


@pytest.mark.parametrize(("terrain", "tem"), [(WALL, 2), (COPSE, 2), ({**WALL, "C3": "stone-building"}, 3)])
def test_where_nobody_came_first_an_adjacent_target_gets_the_best_tem_that_it_can_claim(terrain, tem):
    play = position(german={"C4": ["4-6-7"]}, russian={"C3": ["4-4-7"]}, terrain=terrain)
    assert drm(play, "4-6-7", "C3") == tem


def test_the_enemy_sees_it_on_a_concealed_stack():
    play = position(german={"C6": ["4-6-7"]}, russian={"C3": ["dummy"]}, terrain=WALL)
    assert play.game.view("german").state.at(play.at("C3"))[0].wall_advantage


@pytest.mark.parametrize(("status", "refusal"), [("", "A6.1"), (" wall-advantage", None)])
def test_only_with_it_do_units_see_and_get_seen_through_their_bocage(status, refusal):
    terrain, hidden = {**HEDGEROW, "C3": "woods"}, {"C3": [f"4-4-7{status}"]}
    play = position(german={"C6": ["4-6-7"]}, russian=hidden, terrain=terrain)
    assert play.refusal(play.shot("4-6-7", "C3")) == refusal
    play = position(russian=hidden, german={"C6": ["4-6-7"], "C4": ["4-6-8"]}, terrain=terrain)
    assert [play.refusal(play.shot("4-4-7", hex)) for hex in ("C6", "C4")] == [refusal, None]


def test_behind_bocage_a_unit_gains_concealment_and_keeps_it_while_moving():
    play = position("advance", russian={"C3": ["4-4-7"]}, german={"C6": ["4-6-7"]}, terrain=HEDGEROW)
    play.skip_to("rally")
    assert play.unit("4-4-7").concealed
    play = position("movement", russian={"C2": ["4-4-7 concealed"]}, german={"C6": ["4-6-7"]}, terrain=HEDGEROW)
    play.do(play.step("4-4-7", "C3"))
    assert play.unit("4-4-7").concealed

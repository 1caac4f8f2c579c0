"""Shot values, danger and distances."""

import pytest

from sangar.players.tactics.distances import covered_distances, distances
from sangar.players.tactics.shots import best_shot, good_odds_shot, shots
from sangar.players.tactics.situation import Situation
from sangar.tactical.action import DONE
from sangar.tactical.infantry.fire_table import fate
from sangar.tactical.seat import TacticalSeat
from sangar.tactical.units import Fired
from tests.positions import position


def seat(play):
    return TacticalSeat(play.game, play.game.deciding)


def test_the_best_shot_is_at_the_squad_in_the_open():
    play = position(
        german={"E3": ["4-6-7"]}, russian={"C5": ["4-4-7"], "G5": ["4-4-7"]}, terrain={"C5": "stone-building"}
    )
    assert best_shot(seat(play)) == play.shot("4-6-7", "G5")


def test_there_is_no_best_shot_when_nobody_is_in_sight():
    play = position(german={"C3": ["4-6-7"]}, russian={"C7": ["4-4-7"]}, terrain={"C5": "woods"})
    assert best_shot(seat(play)) is None


def test_neighbours_form_a_fire_group_against_a_stone_building():
    play = position(
        german={"C3": ["4-6-7"], "D3": ["4-6-8"]}, russian={"C7": ["4-4-7"]}, terrain={"C7": "stone-building"}
    )
    assert set(best_shot(seat(play)).firers) == set(play.ids("4-6-7", "4-6-8"))


def test_the_chance_of_a_shot_is_the_fire_tables_own():
    play = position(german={"C3": ["4-6-7"]}, russian={"C7": ["4-4-7"]}, terrain={"C7": "woods"})
    (shot,) = shots(Situation(seat(play)))
    outcome = fate(column=4, drm=1, cowering=1, morale=7)
    assert shot.chance == pytest.approx(outcome.broken + outcome.eliminated)


def test_of_two_broken_squads_the_one_without_dm_is_shot_at():
    play = position(german={"E3": ["4-6-7"]}, russian={"C5": ["4-4-7 broken dm"], "G5": ["4-4-7 broken"]})
    assert best_shot(seat(play)).target == play.at("G5")


def test_a_shot_into_a_melee_that_friends_are_winning_is_worth_less_than_nothing():
    play = position(german={"C3": ["4-6-8"], "C5": ["4-6-7 melee", "5-4-8 melee"]}, russian={"C5": ["4-4-7 melee"]})
    assert shots(Situation(seat(play)))[0].value < 0


@pytest.mark.parametrize(("terrain", "fires"), [({}, True), ({"C6": "stone-building"}, False)])
def test_the_standing_order_fires_only_at_good_odds(terrain, fires):
    play = position("movement", german={"C7": ["4-6-7"]}, russian={"C3": ["4-4-7"]}, terrain=terrain)
    play.do(play.step("4-6-7", "C6"))
    assert best_shot(seat(play)) == play.shot("4-4-7", "C6")
    assert good_odds_shot(seat(play)) == (play.shot("4-4-7", "C6") if fires else DONE)


def test_the_standing_order_never_uses_final_protective_fire():
    play = position("movement", german={"C5": ["4-6-7"]}, russian={"C3": ["6-2-8"]})
    play.unit("6-2-8").fired = Fired.FINAL
    play.do(play.step("4-6-7", "C4"))
    assert shots(Situation(seat(play)))[0].chance > 0.5
    assert good_odds_shot(seat(play)) == DONE


def test_danger_is_greatest_running_in_the_open_less_in_cover_and_nothing_out_of_sight():
    play = position("movement", german={"Z1": ["4-6-7"]}, russian={"E3": ["4-4-7"]}, terrain={"E5": "woods"})
    situation = Situation(seat(play))
    field, woods, behind = situation.land.numbers(map(play.at, ["E1", "E5", "E6"]))
    danger = situation.danger
    assert danger.moving[field] > danger.creeping[field] > danger.standing[field] > danger.standing[woods] > 0
    assert danger.moving[behind] == 0


def test_an_enemy_who_has_fired_is_less_of_a_danger_to_movers():
    play = position("movement", german={"Z1": ["4-6-7"]}, russian={"E3": ["4-4-7"]})
    fresh = Situation(seat(play)).danger
    play.unit("4-4-7").fired = Fired.FIRST
    spent = Situation(seat(play)).danger
    assert spent.moving.sum() < fresh.moving.sum()
    assert (spent.standing == fresh.standing).all()


def test_distances_are_in_mf_and_longer_under_the_enemys_guns():
    play = position("movement", german={"C1": ["4-6-7"]}, russian={"E3": ["4-4-7"]}, terrain={"C5": "woods"})
    situation = Situation(seat(play))
    land, goal = situation.land, (play.at("C5"),)
    start = land.number[play.at("C1")]
    assert distances(land, goal)[start] == 5
    assert covered_distances(land, goal, situation.batteries)[start] > 5

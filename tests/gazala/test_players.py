from random import Random

import pytest

from sangar.gazala import supply
from sangar.gazala.forces import AXIS, EMPIRE
from sangar.gazala.grid import distance
from sangar.gazala.opening import PLAYERS
from sangar.gazala.scenario import Aim
from sangar.gazala.seat import GazalaSeat
from tests.gazala.positions import battle, hq, several, unit, wall


def take(hex, task="take"):
    return {"dak": (Aim(task, hex, 99),)}


def carry_out_the_order(game, name="standard"):
    while game.state.segment == "moving":
        game.apply(game.deciding, PLAYERS[name].decide(GazalaSeat(game, game.deciding), Random(1)))


def test_stacks_mass_on_one_enemy():
    first, second = several(2, "mk-iii"), several(2, "mk-iii")
    enemy = {1410: several(2, "crusader", state={"seen": True}), 1414: several(2, "guards", state={"seen": True})}
    game = battle({1010: first, 1013: second} | enemy, plan=take(2812))
    for _ in (first, second):
        game.apply(AXIS, PLAYERS["standard"].decide(GazalaSeat(game, AXIS), Random(1)))
    assert [distance(stack[0].hex, 1410) <= 1 for stack in (first, second)] == [True, True]


@pytest.mark.parametrize(("name", "stays"), [("standard", False), ("greedy", True)])
def test_only_standard_pulls_back_when_it_is_outgunned(name, stays):
    tanks = unit("mk-iii", 5)
    game = battle({1010: tanks, 1011: several(3, "grant")}, plan=take(1020))
    carry_out_the_order(game, name)
    assert (tanks.hex == 1010) == stays


def test_a_corps_hq_goes_where_it_is_supplied_and_can_supply():
    staff, tanks = hq("dak"), unit("mk-iii", state={"moved": True})
    game = battle({2410: staff, 2210: tanks}, plan=take(3010), supply=True)
    carry_out_the_order(game)
    supply.check_supply(game, AXIS)
    assert (staff.unsupplied, tanks.unsupplied) == (0, 0)


def test_a_stack_on_the_brink_of_isolation_goes_back_for_supply():
    tanks = unit("mk-iii", state={"unsupplied": supply.HOLDS_OUT - 1})
    game = battle({1010: hq("dak"), 2210: tanks}, plan=take(3010), supply=True)
    carry_out_the_order(game)
    supply.check_supply(game, AXIS)
    assert tanks.unsupplied == 0


def test_infantry_lift_the_mines_of_a_box_while_tanks_keep_off():
    men, tanks = unit("german-infantry"), unit("mk-iii")
    garrison = [*several(3, "guards"), unit("empire-anti-tank"), unit("empire-artillery")]
    game = battle({1010: men, 1008: tanks, 1011: garrison}, boxes=[1011], plan=take(1011))
    carry_out_the_order(game)
    assert (men.breaching, distance(tanks.hex, 1011)) == (1011, 2)


def test_a_formation_told_to_breach_lifts_the_mines_on_the_track():
    men = unit("german-engineers")
    game = battle({1010: men}, mines=wall(10), track=[1010, 1110], plan=take(1010, "breach"))
    carry_out_the_order(game)
    assert men.breaching == 1110


def test_a_side_with_no_plan_makes_for_the_place_that_decides_the_game():
    tanks = unit("grant")
    game = battle({3420: tanks, 3423: hq("dak")}, side=EMPIRE, phase="Night")
    carry_out_the_order(game)
    assert distance(tanks.hex, 3426) < 6


def test_armoured_cars_reconnoitre_an_unknown_stack_in_sight():
    near, far = unit("grant"), unit("grant")
    game = battle({1010: unit("german-armoured-car"), 1012: near, 1020: far})
    carry_out_the_order(game)
    assert (near.seen, far.seen) == (True, False)


@pytest.mark.parametrize(("sp", "day", "leaves"), [(3, 27, True), (4, 27, False), (3, 58, False)])
def test_a_spent_unit_near_its_edge_withdraws_if_it_has_time_to_return(sp, day, leaves):
    worn, fit = unit("mk-iii", sp), unit("mk-iii")
    game = battle({510: [fit, worn]}, plan=take(2810), day=day)
    carry_out_the_order(game)
    assert (worn.due, fit.hex // 100 > 5) == (30 * leaves, True)


def do_the_staff_work(game):
    side = game.deciding
    while game.state.segment == "logistics" and game.deciding == side:
        game.apply(side, PLAYERS["standard"].decide(GazalaSeat(game, side), Random(1)))


def test_the_leader_joins_the_corps_that_has_most_to_do():
    resting, busy = hq("xxx"), hq("xiii")
    stacks = {3020: [resting, unit("grant")], 3010: busy, 2810: several(3, "grant", of="1-army-tank")}
    aims = {"xxx": (Aim("guard", 3020, 99),), "xiii": (Aim("guard", 2810, 99),)}
    game = battle(stacks | {2710: unit("mk-iii")}, "logistics", EMPIRE, ritchie=resting, plan=aims)
    do_the_staff_work(game)
    assert game.state.leaders == {"Ritchie": busy.id}


@pytest.mark.parametrize(("strengths", "after"), [((2, 4), (0, 6)), ((1, 2), (1, 2)), ((2, 6), (2, 6))])
def test_two_worn_tank_units_merge_if_that_makes_a_sound_one(strengths, after):
    tanks = [unit("mk-iii", sp) for sp in strengths]
    do_the_staff_work(battle({1010: tanks}, "logistics"))
    assert tuple(each.sp for each in tanks) == after


@pytest.mark.parametrize(("enemy_hex", "in_the_morning"), [(1011, 10), (1015, 0)])
def test_aircraft_fly_in_the_morning_only_for_a_good_target_in_contact(enemy_hex, in_the_morning):
    game = battle({1010: unit("mk-iii"), enemy_hex: several(3, "guards")}, "logistics", air=True)
    game.state.accounts[AXIS].afternoon_air = 10
    do_the_staff_work(game)
    assert game.state.accounts[AXIS].morning_air == in_the_morning

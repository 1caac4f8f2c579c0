"""Forty rulings that follow from the player aid and its official answers alone, by their numbers."""

import pytest

from sangar.core.explain import total
from sangar.gazala import fire, fire_table, morale, stacking, supply
from sangar.gazala.assault import Assault, ImmediateCombat
from sangar.gazala.bombardment import Airstrike, Barrage
from sangar.gazala.combat import Fire
from sangar.gazala.command import Order, OrderStack, in_command
from sangar.gazala.fire_table import Kind
from sangar.gazala.forces import AXIS, EMPIRE, Level, Nation, counters, formations, unit_types
from sangar.gazala.grid import AROUND
from sangar.gazala.logistics import Replace, Transfer
from sangar.gazala.movement import Move, allowance
from sangar.gazala.paths import MP
from sangar.gazala.positions import ids
from sangar.gazala.scenario_file import shipped_scenario
from sangar.gazala.sequence import DONE, dawn
from sangar.gazala.sight import Reconnoitre, sees
from sangar.gazala.stacking import BE
from sangar.gazala.state import Wreck
from tests.gazala.positions import (
    battle,
    do,
    events,
    figure,
    fires,
    hq,
    pass_until,
    preview,
    refusal,
    several,
    unit,
    wall,
)

ONES = [1] * 60
"""Few hits, and every morale check is passed."""


def shelling(**more):
    game = battle({1010: unit("german-artillery"), 1012: unit("empire-infantry")}, "special", **more)
    game.state.accounts[AXIS].morning_air = game.state.accounts[AXIS].afternoon_air = 14
    return game


def combined_arms(**more):
    """Tanks and infantry of each side, in 1010 and 1011."""
    ours, theirs = [unit("mk-iii", at=1), unit("german-infantry")], [unit("grant", at=1), unit("empire-infantry")]
    return battle({1010: ours, 1011: theirs}, dice=ONES, **more), ours


def assault_through(game):
    do(game, Assault(1011))
    pass_until(game, "combat")


@pytest.mark.parametrize("command", [Barrage(1012), Airstrike(1012, 5)])
def test_01_haze_stops_barrages_and_airstrikes_in_the_morning_only(command):
    assert "morning haze" in refusal(shelling(weather="morning haze"), command)
    assert shelling(weather="morning haze", phase="Afternoon").allows(AXIS, command)


@pytest.mark.parametrize(("weather", "mp"), [("morning haze", 12), ("Khamasin", 6), ("heavy Khamasin", 3)])
def test_02_a_khamasin_halves_the_movement_allowance_and_a_heavy_one_quarters_it(weather, mp):
    tanks = unit("mk-iii")
    game = battle({1001: tanks}, weather=weather)
    assert allowance(game, tanks) == mp
    assert [game.allows(AXIS, Move(ids([tanks]), 1001 + hexes)) for hexes in (mp, mp + 1)] == [True, False]


def test_03_a_khamasin_allows_only_fire_within_a_hex():
    for command in (Barrage(1012), Airstrike(1012, 5)):
        assert "Khamasin" in refusal(shelling(weather="Khamasin"), command)
    cars = unit("german-armoured-car")
    game = battle({1010: cars, 1012: unit("grant")}, weather="Khamasin")
    assert "no reconnaissance" in refusal(game, Reconnoitre(cars.id, 1012))
    assert "adjacent hexes" in refusal(combined_arms(segment="combat", weather="Khamasin")[0], Fire(1011))
    game, _ = combined_arms(segment="engagement", weather="Khamasin")
    assault_through(game)
    assert fires(game) == [
        f"{who} same-hex {kind} fire" for who in ("defensive", "offensive") for kind in ("anti-tank", "assault")
    ]


def test_04_a_heavy_khamasin_allows_only_assault_fire():
    game, _ = combined_arms(segment="engagement", weather="heavy Khamasin")
    assault_through(game)
    assert fires(game) == ["defensive same-hex assault fire", "offensive same-hex assault fire"]


@pytest.mark.parametrize(
    ("kind", "hexes", "inside"),
    [
        ("mk-iii", 10, True),
        ("mk-iii", 11, False),
        ("german-armoured-car", 20, True),
        ("german-armoured-car", 21, False),
    ],
)
def test_05_divisional_units_are_in_range_at_10_and_reconnaissance_at_20(kind, hexes, inside):
    troops = unit(kind)
    game = battle({1001: hq("15-panzer"), 1001 + hexes: troops}, "orders", dice=[1])
    do(game, Order("15-panzer"))
    assert in_command(game, troops) == troops.active == inside


@pytest.mark.parametrize(("own", "division", "inside"), [(5, 10, True), (6, 11, False), (5, 11, True), (6, 10, True)])
def test_06_a_brigades_unit_is_in_range_at_5_from_its_hq_or_10_from_the_divisions(own, division, inside):
    tanks = unit("grant")
    game = battle({1012: tanks, 1012 + own: hq("4-armoured"), 1012 - division: hq("7-armoured")})
    assert in_command(game, tanks) == inside


def cost(game, command):
    return figure(preview(game, command), "Command points")


def test_07_a_corps_costs_3_a_division_2_and_a_brigade_or_a_stack_1():
    game = battle({1010: [hq("dak"), hq("15-panzer"), hq("115-rifle")]}, "orders")
    orders = (Order("dak"), Order("15-panzer"), Order("115-rifle"), OrderStack(1010))
    assert [cost(game, order) for order in orders] == [3, 2, 1, 1]


@pytest.mark.parametrize(("formation", "points"), [("dak", 2), ("15-panzer", 1)])
def test_08_an_hq_with_rommel_costs_1_less_and_activates_automatically(formation, points):
    staff, tanks = hq(formation), unit("mk-iii", of=formation)
    game = battle({1010: staff, 1012: tanks}, "orders", rommel=staff, dice=[10])
    do(game, Order(formation))
    assert (game.state.accounts[AXIS].command_points, tanks.active, game.dice.script) == (10 - points, True, [10])


@pytest.mark.parametrize("with_corps", [True, False])
def test_09_ritchie_helps_only_a_corps_hq_which_then_reaches_any_of_its_formations(with_corps):
    corps, division = hq("xxx"), hq("7-armoured")
    game = battle({1001: corps, 1025: division}, "orders", EMPIRE, [1, 1], ritchie=corps if with_corps else division)
    assert (cost(game, Order("xxx")), cost(game, Order("7-armoured"))) == (2 if with_corps else 3, 2)
    do(game, Order("xxx"))
    assert division.active == with_corps


def test_10_morale_is_7_but_5_for_italians():
    assert [unit_types()[kind].morale for kind in ("mk-iii", "empire-artillery", "m14")] == [7, 7, 5]


def test_11_a_unit_with_rommel_takes_no_morale_check():
    men, staff = unit("german-infantry", state={"isolated": True}), hq("dak")
    game = battle({1010: unit("guards"), 1011: [men, staff]}, "engagement", EMPIRE, rommel=staff, phase="Night")
    game.dice.load([1, 1, 7, 10, 10])
    assault_through(game)
    assert (men.sp, men.hex, game.dice.script) == (5, 1011, [10, 10])


def test_12_an_assault_across_an_enemy_minefield_adds_5_to_morale():
    game = battle({1010: unit("german-infantry"), 1011: unit("guards")}, "engagement", mines=[(1010, 1011)], dice=ONES)
    assault_through(game)
    assert figure(events(game, "morale")[0], "Morale") == 5


def test_13_isolated_in_its_box_in_a_khamasin_with_afv_fright_is_minus_1():
    men = unit("guards", state={"isolated": True})
    game = battle(
        {1012: unit("mk-iii"), 1011: men}, "engagement", boxes=[1011], gaps=[(1011, 1012)], weather="Khamasin"
    )
    game.dice.load(ONES)
    assault_through(game)
    (terms,) = [each.terms for each in events(game, "morale")[-1].figures]
    assert (sorted(term.value for term in terms), total(terms)) == ([-5, 1, 1, 2], -1)


def test_14_germans_of_one_corps_stack_4_be_and_of_two_3():
    ground, rest = battle({}).ground, [*several(2, "mk-iii"), *several(4, "mk-iv"), hq("dak"), hq("15-panzer")]
    assert stacking.fits(ground, 1010, [*rest, unit("german-infantry")])
    assert not stacking.fits(ground, 1010, [*rest, unit("german-infantry", of="15-rifle")])


def test_15_companies_count_by_nation():
    german, italian, empire = several(2, "mk-iv"), several(2, "italian-anti-tank"), several(3, "empire-anti-tank")
    assert [stacking.size(stack) / BE for stack in (german, italian, empire)] == [1 / 2, 2 / 3, 1]
    assert [stacking.exerts_zoc(stack) for stack in (german, italian, empire)] == [True, False, True]


def test_16_a_box_holds_5_be_the_open_3_and_mixed_italians_2():
    ground = battle({}, boxes=[1010]).ground
    assert stacking.fits(ground, 1010, several(5, "guards"))
    assert not stacking.fits(ground, 1212, several(4, "guards"))
    assert not stacking.fits(ground, 1212, [*several(2, "m14"), unit("italian-infantry", of="pavia")])


def test_17_only_the_units_that_overstack_surrender():
    beaten = several(2, "guards", foot=True)
    game = battle({101: beaten, 102: several(2, "guards"), 201: unit("german-88")})
    morale.give_way(game, beaten)
    assert (len(game.positions.at(EMPIRE, 102)), [each.surrendered for each in beaten]) == (3, [False, True])


def supplied(game, troops):
    supply.check_supply(game, troops.side)
    return not troops.unsupplied


@pytest.mark.parametrize(
    ("kind", "corps", "post", "to_corps", "is_supplied"),
    [
        ("mk-iii", "dak", 1710, 8, True),
        ("mk-iii", "dak", 1710, 9, False),
        ("grant", "xxx", 1810, 9, True),
        ("grant", "xxx", 1810, 16, True),
        ("mk-iii", "dak", 1810, 1, False),
        ("grant", "xxx", 1710, 9, False),
    ],
)
def test_18_supply_runs_8_or_16_mp_to_the_corps_and_16_to_the_edge(kind, corps, post, to_corps, is_supplied):
    troops = unit(kind)
    assert supplied(battle({post: hq(corps), post + to_corps: troops}), troops) == is_supplied


@pytest.mark.parametrize(
    ("there", "is_open"), [([], False), (["german-infantry"], True), (["german-infantry", "guards"], False)]
)
def test_19_enemy_zoc_blocks_supply_unless_friends_hold_the_hex_alone(there, is_open):
    tanks, pass_ = unit("mk-iii"), 1010
    stacks = {810: hq("dak"), 1110: tanks, pass_: [unit(kind) for kind in there], 1009: unit("guards")}
    way_out = [(pass_, 1110)]
    game = battle(stacks, mines=wall(10), gaps=way_out)
    assert pass_ in game.positions.zoc(EMPIRE)
    assert (1110 in supply.trace(game, AXIS, [810], 16, corps=False).costs) == is_open


def test_20_a_gap_without_a_road_carries_a_units_supply_but_not_a_corps():
    mined = {"mines": wall(10), "gaps": [(1010, 1110)]}
    tanks = unit("mk-iii")
    assert supplied(battle({910: hq("dak"), 1210: tanks}, **mined), tanks)
    assert not supplied(battle({1110: hq("dak"), 1210: tanks}, **mined), tanks)
    assert supplied(battle({1110: hq("dak"), 1210: tanks}, road=[1010, 1110], **mined), tanks)


def test_21_a_hex_within_two_of_the_enemy_costs_2_more():
    """Mines leave one way, 7 MP long. It runs south and turns south-west, and only the bend is near the enemy."""
    way = [1004, 1005, 1006, 1007, 1008, 909, 809, 710]
    fences = [(hex, other) for hex in way[:-1] for other in AROUND[hex] if other not in way]
    tanks = unit("mk-iii")
    stacks = {1004: tanks, 710: hq("dak")}
    assert supplied(battle(stacks, mines=fences), tanks)
    game = battle(stacks | {1209: unit("empire-hq")}, mines=fences)
    assert game.positions.near(EMPIRE, 2).intersection(way) == {1008}
    assert supply.trace(game, AXIS, [710], 99, corps=False).costs[1004] == 9 * MP
    assert not supplied(game, tanks)


def test_22_immediate_combat_runs_the_eight_fires_in_order():
    game, ours = combined_arms()
    do(game, ImmediateCombat(ids(ours), 1011))
    assert fires(game) == [
        f"{who} {where} {kind} fire"
        for where, kinds in (("adjacent", ("anti-tank", "direct")), ("same-hex", ("anti-tank", "assault")))
        for who in ("defensive", "offensive")
        for kind in kinds
    ]


def test_23_regular_combat_has_offensive_fire_within_the_hex_or_from_the_next_but_not_both():
    game, _ = combined_arms(segment="engagement")
    assault_through(game)
    assert not game.allows(AXIS, Fire(1011))
    assert [each for each in fires(game) if "adjacent" in each] == [
        "defensive adjacent anti-tank fire",
        "defensive adjacent direct fire",
    ]
    game, _ = combined_arms(segment="combat")
    do(game, Fire(1011))
    assert fires(game) == ["offensive adjacent anti-tank fire", "offensive adjacent direct fire"]


def test_24_a_defensive_firer_cannot_move_in_that_segment_or_attack_that_stack_in_that_phase():
    panzers, grants = unit("mk-iii"), unit("grant")
    game = battle({1008: panzers, 1011: grants}, dice=ONES)
    do(game, Move(ids([panzers]), 1010), DONE, OrderStack(1011))
    assert "cannot move in this segment" in refusal(game, Move(ids([grants]), 1013))
    pass_until(game, "engagement", EMPIRE)
    assert "fired on them defensively" in refusal(game, Assault(1010, ids([grants])))
    pass_until(game, "combat", EMPIRE)
    assert "fired on them defensively" in refusal(game, Fire(1010, ids([grants])))


@pytest.mark.parametrize(
    ("kind", "ground"), [("grant", {"terrain": {1012: "hill"}}), ("empire-artillery", {"boxes": [1012]})]
)
def test_25_an_airstrike_has_13_points_at_most_and_its_modifiers_add_up(kind, ground):
    game = battle({1011: unit("german-88"), 1012: unit(kind)}, "special", **ground)
    game.state.accounts[AXIS].morning_air = 14
    assert "13 points at most" in refusal(game, Airstrike(1012, 14))
    assert figure(preview(game, Airstrike(1012, 13)), "Die modifier") == -6


def guns_at(hexes, dotted=False):
    guns = unit("german-artillery", 5, df=3, range=6, dotted=dotted)
    return battle({1010: guns, 1010 + hexes: unit("guards")}, "special"), Barrage(1010 + hexes, ids([guns]))


@pytest.mark.parametrize(("hexes", "dotted", "strength"), [(3, False, 15), (4, False, 7.5), (4, True, 3.75)])
def test_26_a_barrage_is_halved_beyond_half_range_and_if_dotted_and_is_never_adjacent(hexes, dotted, strength):
    assert figure(preview(*guns_at(hexes, dotted)), "Strength") == strength
    assert "from 2 to 6 away" in refusal(*guns_at(1))


def test_27_a_barrage_uses_the_lower_column_and_a_unit_fires_once_a_day():
    headings = fire_table.HEADINGS[Kind.BARRAGE]
    (column,) = fire_table.columns(Kind.BARRAGE, 7.5)
    assert headings[column : column + 2] == (6, 8)
    game, barrage = guns_at(4)
    game.dice.load(ONES)
    do(game, barrage)
    pass_until(game, "combat")
    pass_until(game, "special")
    assert (game.state.phase, "for today" in refusal(game, barrage)) == ("Afternoon", True)


@pytest.mark.parametrize(
    ("guns", "observer", "modifier"), [("italian-artillery", "mk-iii", -4), ("german-artillery", "m14", 0)]
)
def test_28_italian_guns_need_an_italian_observer(guns, observer, modifier):
    game = battle({1010: unit(guns), 1014: unit("guards"), 1015: unit(observer)}, "special")
    figures = preview(game, Barrage(1014)).figures
    assert sum(total(each.terms) for each in figures if each.title.startswith("Die")) == modifier


def test_29_sight_is_two_hexes_or_three_from_a_hill_and_never_through_a_box():
    assert not sees(battle({}).ground, 1010, 1013)
    assert sees(battle({}, terrain={1010: "hill"}).ground, 1010, 1013)
    assert sees(battle({}).ground, 1010, 1012)
    assert not sees(battle({}, boxes=[1011]).ground, 1010, 1012)


def anti_tank_strength(factor=4, same_hex=False, **ground):
    panzers, target = unit("mk-iii", 6, at=factor), unit("crusader")
    game = battle({1010: panzers, 1011: target}, "combat", **ground)
    if same_hex:
        return total(fire.anti_tank(game.ground, [panzers], [target], 1011, same_hex=True).strength)
    return figure(preview(game, Fire(1011)), "Anti-tank fire: strength")


def test_30_anti_tank_strength_by_range_escarpment_and_box():
    assert [
        anti_tank_strength(same_hex=True),
        anti_tank_strength(),
        anti_tank_strength(low=[(1011, 1010)]),
        anti_tank_strength(low=[(1010, 1011)]),
        anti_tank_strength(boxes=[1011], gaps=[(1010, 1011)]),
    ] == [24, 12, 6, 24, 6]


def test_31_an_enemy_minefield_takes_1_from_an_afvs_at_factor_down_to_a_half_and_halves_it_too():
    assert anti_tank_strength(mines=[(1010, 1011)]) == 4.5
    assert anti_tank_strength(1, same_hex=True, mines=[(1010, 1011)]) == 0.5 * 6


def test_32_a_group_with_defence_1_is_a_target_only_if_it_is_alone():
    light, special = unit("mk-ii"), unit("mk-iii-special")
    assert fire.target_groups([light, special]) == [[special]]
    assert fire.target_groups([light, unit("german-infantry")]) == [[light]]


def test_33_anti_tank_odds_above_10_to_1_are_several_fires():
    game = battle({1010: unit("mk-iii", 10, at=4, ranged=True), 1011: unit("crusader")}, "combat", dice=[4, 8])
    do(game, Fire(1011))
    (shot,) = events(game, "fire")
    assert ("at 2 × 10:1" in shot.text, shot.dice, shot.facts["hits"]) == (True, (4, 8), 5)


def test_34_weapons_use_anti_tank_and_assault_fire_only_defensively():
    guns = several(2, "german-88")
    assert "AFV and personnel" in refusal(battle({1010: guns, 1011: unit("grant")}, "combat"), Fire(1011, ids(guns)))
    assert "weapons unit" in refusal(battle({1010: guns, 1011: unit("grant")}, "engagement"), Assault(1011, ids(guns)))
    game = battle({1011: unit("german-artillery"), 1010: unit("grant", 4)}, "engagement", EMPIRE, ONES)
    assault_through(game)
    assert {"defensive same-hex anti-tank fire", "defensive same-hex assault fire"} < set(fires(game))


def test_35_direct_fire_is_at_personnel_first_once_a_segment_and_never_across_enemy_mines():
    first, second = unit("german-infantry"), unit("german-infantry")
    men, *others = stack = [unit("guards"), unit("empire-artillery"), hq("4-armoured"), unit("grant")]
    game = battle({1010: first, 1012: second, 1011: stack}, "combat", dice=ONES)
    assert [game.allows(AXIS, Fire(1011, ids([first]), each.id)) for each in stack] == [True, False, False, False]
    do(game, Fire(1011, ids([first]), men.id), DONE)
    assert "in this segment already" in refusal(game, Fire(1011, ids([second]), men.id))
    assert fire.soft_targets(others) == others[:2]
    game = battle({1010: unit("german-infantry"), 1011: unit("guards")}, "combat", mines=[(1010, 1011)])
    assert "cannot cross an enemy minefield" in refusal(game, Fire(1011))


def test_36_assault_fire_is_halved_against_a_box_and_hits_every_defender():
    garrison = several(3, "empire-artillery", at=0, df=0)
    tanks = [unit("m13", 5), unit("m14", 5)]
    game = battle(
        {1010: tanks, 1011: garrison}, "engagement", boxes=[1011], gaps=[(1010, 1011)], dice=[1, 1, 1, 7, *ONES]
    )
    assault_through(game)
    assert figure(events(game, "fire")[-1], "Assault fire: strength") == 17.5
    assert [each.sp for each in garrison] == [5, 5, 5]


@pytest.mark.parametrize(("terrain", "modifiers"), [("hill", [-2, -1, -2]), ("broken", [-1, -1, -2])])
def test_37_terrain_modifies_anti_tank_assault_and_barrage_dice(terrain, modifiers):
    stacks = {1010: unit("mk-iii"), 1009: unit("german-artillery"), 1011: [unit("grant"), unit("guards")]}
    found = [
        figure(preview(battle(stacks, segment, terrain={1011: terrain}), command), title)
        for segment, command, title in (
            ("combat", Fire(1011), "Anti-tank fire: die"),
            ("engagement", Assault(1011), "Your assault fire: die"),
            ("special", Barrage(1011), "Die modifier: Guards"),
        )
    ]
    assert found == modifiers


def test_38_a_recovered_wreck_is_issued_at_once_but_not_in_enemy_zoc_and_transfers_wait_for_logistics():
    free, engaged, full = unit("mk-iii", 5), unit("mk-iii", 5), unit("mk-iii")
    game = battle({1010: hq("dak"), 1014: [free, full], 1020: engaged, 1021: unit("guards")}, dice=[1])
    assert "Q&A 9" in refusal(game, Transfer(full.id, free.id))
    game.state.wrecks = (Wreck(1011, "mk-iii"),)
    game._start(dawn(game))
    assert "enemy zone of control" in refusal(game, Replace(engaged.id))
    do(game, Replace(free.id), Transfer(full.id, free.id, 2))
    assert (free.sp, full.sp, game.state.accounts[AXIS].reserve) == (8, 9, {})


def test_39_the_2nd_south_african_brigade_and_the_german_replacements_of_7_to_9_june():
    assert [counter.name for counter in formations()["2-sa"].counters[:-1]] == ["1NR", "CT", "12F"]
    others = {formations()[each.formation] for each in counters().values() if each.name.startswith("2SA")}
    assert [(each.name, each.level) for each in others] == [("2 South African Division", Level.DIVISION)]
    late = [each for each in shipped_scenario("gazala").replacements if list(each.days) == [38, 39, 40]]
    assert [(each.pool, unit_types()[each.pool].nation) for each in late] == [
        ("german-armoured-car", Nation.GERMAN),
        ("sp-gun", Nation.GERMAN),
    ]


def test_40_a_moving_stack_is_fired_on_as_a_whole_and_its_afvs_by_target_group():
    men = several(2, "german-infantry")
    game = battle({1008: men, 1011: several(3, "guards")}, dice=[10, *ONES])
    do(game, Move(ids(men), 1010))
    assert [each.sp for each in men] == [5, 5]
    tanks = [unit("mk-iii"), unit("mk-iii"), unit("mk-iv")]
    game = battle({1008: tanks, 1011: unit("grant")}, dice=[10])
    do(game, Move(ids(tanks), 1010))
    assert [each.sp for each in tanks] == [11, 11, 1]

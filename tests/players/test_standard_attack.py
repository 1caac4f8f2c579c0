from random import Random

from sangar import registry
from sangar.players.standard import Standard, Style
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.attack import scouts
from sangar.players.standard.attack.close_quarters import pursuit
from sangar.players.standard.attack.offensive import Offensive
from sangar.tactical.seat import TacticalSeat
from sangar.tactical.state import Phase
from tests.players.skirmish import skirmish, where

STONE = "stone-building"
WRITTEN = Style(schooling=False)


def attack(game, until=Phase.CLOSE_COMBAT, style=WRITTEN):
    """What the Germans do in their first turn, with the reasons. The enemy holds his fire."""
    given = []
    while game.deciding and game.state.attacker == "german" and game.state.phase is not until:
        side, seat = game.deciding, TacticalSeat(game, game.deciding)
        if side == "german":
            given.append(Standard(style).advise(seat, Random(0)))
        game.apply(side, given[-1].command if side == "german" else registry.player("idle").decide(seat, Random(0)))
    return given


def idle(game):
    game.apply(game.deciding, registry.player("idle").decide(TacticalSeat(game, game.deciding), Random(0)))


def pass_until(game, phase):
    while (game.state.attacker, game.state.phase) != ("german", phase):
        idle(game)


def commands(given, tag):
    return [advice.command for advice in given if advice.command.tag == tag]


def some_of(game, needed):
    text = game.scenario.text.replace("]}}\nrules", f"], at_least: {needed}}}}}\nrules")
    return registry.new_game(registry.scenario_from_text(text, "skirmish.yaml"), "1")


def aims(game):
    pass_until(game, Phase.MOVEMENT)
    offensive = Offensive(Appraisal(TacticalSeat(game, "german"), None, WRITTEN))
    return sorted(map(game.map.name, offensive.wanted))


def places(game):
    return sorted(where(game, unit.id) for unit in game.state.units.values() if unit.side == "german")


def test_it_goes_for_objectives_that_lie_together():
    game = some_of(skirmish("C5, Q5, R5", german="4-6-7@J1 4-6-7@J1", russian="4-4-7@GG10"), 2)
    assert aims(game) == ["Q5", "R5"]


def test_squads_cross_fire_one_at_a_time_and_the_cheapest_first():
    game = skirmish("E9", terrain=f"E9: {STONE}", turns=1, german="4-6-7@E5 4-6-7@E5 2-4-7@E5", russian="4-4-7@E9")
    moves = commands(attack(game, Phase.DEFENSIVE_FIRE), "move")
    assert moves[0].units == ("german-C",)
    assert {len(move.units) for move in moves} == {1}


def test_a_leader_hurries_a_whole_stack_through_dead_ground():
    game = skirmish("Y5", turns=4, german="4-6-7@A5 4-6-7@A5 8-0@A5", russian="4-4-7@GG10")
    assert {len(move.units) for move in commands(attack(game), "move")} == {3}


def test_heavy_weapons_fire_together_under_their_leader_while_the_riflemen_close():
    terrain = f"E2: {STONE}, E9: wooden-building, G6: woods, G7: woods, F7: woods"
    game = skirmish(
        "E9", terrain=terrain, turns=3, german="4-6-7/HMG@E2 4-6-7/MMG@E2 9-2@E2 4-6-7@G4", russian="4-4-7@E9"
    )
    given = attack(game)
    assert {"german-A", "german-B", "german-C"} <= set(commands(given, "fire")[0].firers)
    assert "german-D" in {id for move in commands(given, "move") for id in move.units}


def test_one_squad_does_not_storm_a_stronger_stack_while_there_is_time():
    game = skirmish("E5", terrain=f"E5: {STONE}, E4: {STONE}", german="2-4-7@E4", russian="4-5-8@E5 4-5-8@E5")
    attack(game)
    assert places(game) != ["E5"]


def test_on_the_last_turn_it_storms_at_any_odds():
    game = skirmish("E5", terrain=f"E5: {STONE}", turns=1, german="2-4-7@E4", russian="4-5-8@E5 4-5-8@E5")
    given = attack(game)
    assert places(game) == ["E5"]
    assert "at any odds" in next(advice.reason for advice in given if advice.command.tag == "advance")


def test_on_the_last_turn_each_objective_goes_to_the_only_unit_that_can_reach_it():
    game = skirmish("E5, K5", turns=1, german="4-6-7@F5 4-6-7@A5", russian="4-4-7@GG10")
    attack(game)
    assert game.state.control == ("german", "german")


def test_on_the_last_turn_it_takes_the_empty_objective_and_not_the_nearer_one_that_is_held():
    game = skirmish("E5, J3", terrain=f"E5: {STONE}", turns=1, german="4-6-7@E3", russian="2-3-7@E5 2-3-7@E5")
    game = some_of(game, 1)
    attack(game)
    assert game.state.control[1] == "german"


def test_squads_from_several_hexes_go_in_together():
    game = skirmish("E5", terrain=f"E5: {STONE}", turns=2, german="4-6-7@E4 4-6-7@D4 4-6-7@F4", russian="4-4-7@E5")
    pass_until(game, Phase.ADVANCE)
    attack(game)
    assert places(game) == ["E5"] * 3


def test_riders_with_far_to_go_stay_in_the_saddle():
    text = skirmish(
        "FF5", turns=3, german="4-6-7@A5", russian="2-3-7@A1", terrain="A2: woods, B1: woods, B2: woods"
    ).scenario.text
    text = text.replace("forces: [{units", "forces: [{status: mounted, units", 1)
    game = registry.new_game(registry.scenario_from_text(text, "skirmish.yaml"), "1")
    attack(game)
    rider = game.state.units["german-A"]
    assert rider.mounted and rider.location.hex.column >= 12


def test_on_the_last_turn_a_unit_to_spare_tries_a_second_way_to_win():
    terrain = f"E5: {STONE}, G5: {STONE}"
    game = skirmish(
        "E5, G5", terrain=terrain, turns=1, german="4-6-7@F4 " * 3 + "4-6-7@F5 " * 3, russian="2-3-7@E5 2-3-7@G5"
    )
    assert aims(some_of(game, 1)) == ["E5", "G5"]


def test_in_the_last_close_combat_it_attacks_every_defender_of_the_objective():
    game = skirmish("E5", turns=1, german="4-6-7@E4", russian="4-4-7@E5 2-3-7@E5")
    text = game.scenario.text.replace(
        "sets_up_first: russian\nmoves_first: german", "sets_up_first: german\nmoves_first: russian"
    )
    game = registry.new_game(registry.scenario_from_text(text, "skirmish.yaml"), "1")
    pass_until(game, Phase.ADVANCE)
    blows = [advice.command for advice in attack(game, until=None) if hasattr(advice.command, "defenders")]
    assert [len(blow.defenders) for blow in blows] == [2]


def test_it_stands_where_a_broken_enemy_is_left_no_rout():
    game = skirmish("Q5", german="4-6-7@A4 4-6-7@C3", russian="4-4-7@A1 4-4-7@GG10")
    pass_until(game, Phase.MOVEMENT)
    game.state.units["russian-A"].broken = True
    offensive = Offensive(Appraisal(TacticalSeat(game, "german"), None, WRITTEN))
    gains = pursuit(offensive, offensive.parties(offensive.appraisal.units)[0])
    best = offensive.land.locations[gains.argmax()]
    assert (game.map.name(best), gains.max() > 2 * sorted(gains)[-2]) == ("B1", True)


def test_a_company_deploys_one_squad_as_scouts():
    game = registry.new_game(registry.load_scenario("company-action"), "1")
    while game.deciding != "german":
        idle(game)
    appraisal = Appraisal(TacticalSeat(game, "german"), None, WRITTEN)
    command = next(advice.command for advice in scouts.deployments(appraisal) if game.allows("german", advice.command))
    assert not game.state.units[command.squad].weapons
    game.apply("german", command)
    assert not list(scouts.deployments(Appraisal(TacticalSeat(game, "german"), None, WRITTEN)))


def test_on_the_last_turn_a_squad_beside_the_exit_leaves_and_does_not_stay_to_fire():
    text = skirmish("A5", turns=1, german="4-6-7/LMG@B5", russian="4-5-8@C6").scenario.text
    text = text.replace("control: {hexes: [A5]}", "exit: {points: 2, by: {hexes: [A5]}}")
    game = registry.new_game(registry.scenario_from_text(text, "skirmish.yaml"), "1")
    assert commands(attack(game), "exit")


def test_a_good_leader_goes_in_with_his_squad_though_another_wants_rallying():
    game = skirmish(
        "E5", terrain=f"E5: {STONE}", turns=2, german="4-6-7@E4 4-6-7@E4 9-2@E4 4-6-7/HMG@E3", russian="2-3-7@E5"
    )
    pass_until(game, Phase.ADVANCE)
    game.state.units["german-D"].broken = True
    attack(game)
    assert where(game, "german-C") == "E5"

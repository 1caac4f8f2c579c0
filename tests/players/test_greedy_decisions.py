"""What the greedy player does in a position."""

from random import Random

import pytest

from sangar import registry
from sangar.core.hexes import distance
from sangar.players.greedy import Greedy
from sangar.tactical.action import DONE
from sangar.tactical.infantry.advance import Advance
from sangar.tactical.infantry.combat import CloseAttack
from sangar.tactical.infantry.fire import Fire
from sangar.tactical.infantry.move import Move
from sangar.tactical.infantry.rally import Rally
from sangar.tactical.infantry.rout import Rout
from sangar.tactical.infantry.setup import Place
from sangar.tactical.infantry.weapons import Repair
from sangar.tactical.seat import TacticalSeat
from sangar.tactical.units import Fired
from tests.positions import position

RACE = """
title: Race
map: blank
terrain: {{{terrain}}}
turns: {turns}
sets_up_first: russian
moves_first: german
sides:
  german: {{forces: {{units: [{german}]}}}}
  russian: {{forces: {{units: [{russian}]}}}}
victory: {{side: german, control: {{hexes: [{hexes}]}}}}
rules: {{no-concealment: yes}}
"""


def decision(game):
    return Greedy().decide(TacticalSeat(game, game.deciding), Random(0))


def race(german, russian, hexes, turns=5, terrain=""):
    """Counters are written `4-6-7@C3`. The Germans must take all the hexes."""

    def placed(counters):
        return ", ".join("{{unit: {}, at: {}}}".format(*each.split("@")) for each in counters.split())

    text = RACE.format(german=placed(german), russian=placed(russian), hexes=hexes, turns=turns, terrain=terrain)
    return registry.new_game(registry.scenario_from_text(text, "race.yaml"), "1")


def player_turn(game, side="german"):
    """Greedy plays a side's next Player Turn against an enemy who passes. Returns its commands."""
    commands = []
    while game.deciding and (not commands or game.state.attacker == side):
        if game.deciding == side and game.state.attacker == side:
            commands.append(decision(game))
            game.apply(side, commands[-1])
        else:
            game.apply(game.deciding, registry.player("idle").decide(TacticalSeat(game, game.deciding), Random(0)))
    return commands


def set_up(game):
    side = game.deciding
    while (command := decision(game)) != DONE:
        game.apply(side, command)
    return game.state.on_map(side)


def test_the_defender_sets_up_in_cover_with_a_squad_in_every_objective_and_no_big_stack():
    game = registry.new_game(registry.load_scenario("company-action"), "1")
    units = set_up(game)
    squads = [unit.location for unit in units if unit.multi_man]
    assert all(game.ground.at(unit.location).tem > 0 for unit in units)
    assert all(any(place.hex in each.hexes for place in squads) for each in game.scenario.objectives)
    assert max(map(squads.count, squads)) <= 2


def test_the_best_leader_sets_up_with_the_heaviest_machine_gun():
    game = registry.new_game(registry.load_scenario("company-action"), "1")
    units = set_up(game)
    gunner = max(units, key=lambda unit: unit.portage)
    assert min((unit for unit in units if unit.leader), key=lambda unit: unit.leadership).location == gunner.location


def test_setting_up_for_a_player_leaves_alone_what_he_has_placed():
    game = registry.new_game(registry.load_scenario("platoon-action"), "1")
    corner = game.map.location("L1")
    game.apply("italian", Place(("italian-A",), corner))
    set_up(game)
    assert game.state.units["italian-A"].location == corner
    assert game.allows("italian", DONE)


def test_the_free_self_rally_comes_first_and_repairs_come_last():
    play = position(
        "rally",
        german={"C3": ["4-6-7 broken", "8-1"], "C5": ["4-4-7 broken"], "C7": ["5-4-8/LMG"]},
        russian={"Z9": ["5-2-7"]},
    )
    play.unit("5-4-8").weapons[0].malfunctioned = True
    assert decision(play.game) == Rally(*play.ids("4-4-7"))
    play.do(decision(play.game), [(5, 6)])
    assert decision(play.game) == Rally(*play.ids("4-6-7", "8-1"))
    play.do(decision(play.game), [(5, 6)])
    assert decision(play.game) == Repair(*play.ids("5-4-8/LMG"))


def test_a_leader_goes_to_broken_men():
    play = position("movement", german={"C3": ["8-0", "4-6-7"], "C6": ["5-4-8 broken"]}, russian={"GG9": ["4-2-6"]})
    while play.state.phase == "movement":
        play.do(decision(play.game))
    assert distance(play.unit("8-0").location.hex, play.at("C6").hex) <= 1


def test_a_machine_gun_in_a_stone_building_prep_fires_at_a_squad_in_the_open():
    play = position(german={"C3": ["4-6-7/HMG", "9-1"]}, russian={"C7": ["4-4-7"]}, terrain={"C3": "stone-building"})
    command = decision(play.game)
    assert isinstance(command, Fire)
    assert set(command.firers) == set(play.ids("4-6-7", "4-6-7/HMG", "9-1"))


@pytest.mark.parametrize(("start", "to", "fires"), [("C6", "C5", True), ("C10", "C9", False)])
def test_first_fire_is_for_a_runner_in_the_open_and_not_for_a_long_shot_into_a_building(start, to, fires):
    play = position("movement", german={start: ["4-6-7"]}, russian={"C2": ["4-4-7"]}, terrain={"C9": "stone-building"})
    play.do(play.step("4-6-7", to))
    assert play.game.deciding == "russian"
    assert isinstance(decision(play.game), Fire) == fires


def test_a_squad_does_not_risk_final_protective_fire_for_a_poor_shot():
    play = position("movement", german={"C5": ["4-6-8"]}, russian={"C3": ["4-4-7"]}, terrain={"C4": "stone-building"})
    play.unit("4-4-7").fired = Fired.FINAL
    play.do(play.step("4-6-8", "C4", mode="assault"))
    assert play.refusal(play.shot("4-4-7", "C4")) is None
    assert decision(play.game) == DONE


def test_a_broken_squad_crawls_rather_than_run_through_interdiction():
    play = position("rout", german={"C5": ["4-6-7 broken dm"]}, russian={"C2": ["4-4-7/MMG"]}, terrain={"C9": "woods"})
    command = decision(play.game)
    assert isinstance(command, Rout)
    assert command.low_crawl


def test_a_broken_squad_in_the_woods_with_a_leader_stays_there():
    play = position(
        "rout",
        german={"C6": ["4-6-7 broken dm", "8-1"]},
        russian={"C1": ["4-4-7"]},
        terrain={"C6": "woods", "C8": "woods"},
    )
    assert play.refusal(Rout(*play.ids("4-6-7"), play.at("C7"))) is None
    assert decision(play.game) == DONE


@pytest.mark.parametrize(("defenders", "enters"), [(["2-3-7"], True), (["4-4-7", "4-4-7", "8-1"], False)])
def test_close_combat_is_entered_only_at_good_odds(defenders, enters):
    play = position("advance", german={"C4": ["4-6-7", "4-6-7"]}, russian={"C5": defenders})
    command = decision(play.game)
    assert (isinstance(command, Advance) and command.to == play.at("C5")) == enters


def test_an_outnumbered_squad_attacks_one_enemy_and_not_all():
    play = position("close-combat", german={"C4": ["4-6-7"]}, russian={"C4": ["4-4-7", "4-4-7", "4-4-7"]})
    command = decision(play.game)
    assert isinstance(command, CloseAttack)
    assert len(command.defenders) == 1


def test_far_from_the_enemy_squads_hurry_with_their_leader_at_double_time():
    game = race("4-6-7@C5 4-6-7@C5 8-0@C5", "4-2-6@GG1", "W5", turns=3)
    first = next(command for command in player_turn(game) if isinstance(command, Move))
    assert (len(first.units), first.mode) == (3, "double-time")


def test_the_approach_goes_behind_the_woods_instead_of_across_the_open():
    woods = ", ".join(f"{column}4: woods" for column in "DEFGHIJ")
    game = race("4-6-7@C4 8-0@C4", "6-2-8@G6 6-2-8@G6", "K4", terrain=woods)
    moves = [command for command in player_turn(game) if isinstance(command, Move)]
    assert moves
    assert not [move for move in moves if move.to in game.map.seen_from(game.map.location("G6"))]


def test_a_stack_splits_to_take_two_unguarded_objectives():
    game = race("4-6-7@G5 4-6-7@G5", "4-2-6@GG1", "G2, G8", turns=1)
    player_turn(game)
    assert game.state.control == ("german", "german")


def test_on_the_last_turn_a_squad_goes_in_at_any_odds():
    game = race("2-4-7@C3", "4-4-7@C5", "C5", turns=1)
    assert Advance(("german-A",), game.map.location("C5")) in player_turn(game)


def test_the_defender_retakes_an_objective_that_is_left_unguarded():
    game = race("4-6-7@G5", "4-4-7@G9", "G5")
    game.state.put(game.state.units["german-A"], game.map.location("GG1"))
    assert game.state.control == ("german",)
    player_turn(game, "russian")
    assert game.state.control == ("russian",)


@pytest.mark.parametrize("phase", ["prep-fire", "movement", "advancing-fire", "advance"])
def test_what_is_under_an_enemy_question_mark_makes_no_difference(phase):
    def choice(hidden):
        german = {"C4": ["4-6-7/LMG", "8-1"], "D4": ["4-6-7"], "C1": ["4-6-7"]}
        return decision(position(phase, german=german, russian={"C5": hidden}, terrain={"C5": "woods"}).game)

    assert choice(["dummy concealed"]) == choice(["6-2-8/HMG concealed", "4-4-7 concealed", "10-2 concealed"])

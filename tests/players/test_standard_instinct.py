"""What the trained networks do in plain positions. New weights must pass these too."""

import pytest

from sangar import registry
from sangar.core.hexes import distance
from sangar.players.standard import Style
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.instinct import networks
from sangar.players.standard.instinct.scope import schooled
from sangar.tactical.infantry.hidden_setup import Hide
from sangar.tactical.infantry.move import Move
from sangar.tactical.seat import TacticalSeat
from sangar.tactical.state import Phase
from tests.players.outpost import WOOD, advice, answer_to, at, break_, outpost, pass_to, played
from tests.players.skirmish import skirmish
from tests.players.test_standard_attack import STONE, attack, pass_until, places, some_of

TURN = ("prep-fire", "movement", "advancing-fire", "advance")
LEARNED = Style()


@pytest.mark.parametrize(
    ("scenario", "side", "learned"),
    [
        ("platoon-action", "british", True),
        ("platoon-action", "italian", True),
        ("cavalry-raid", "russian", False),
        ("fortified-hill", "american", False),
        ("night-patrol", "german", False),
        ("tank-hunters", "finnish", False),
    ],
)
def test_the_networks_play_only_the_fights_that_they_have_learned(scenario, side, learned):
    game = registry.new_game(registry.load_scenario(scenario), "1")
    assert schooled(Appraisal(TacticalSeat(game, side), None, LEARNED)) == learned


def test_weights_for_other_features_are_refused(tmp_path):
    (tmp_path / "outlook.csv").write_text("always,0\n")
    with pytest.raises(ValueError, match="other features"):
        networks.learned(tmp_path)


def test_it_stays_to_fire_at_a_stack_in_the_open_beside_it():
    game = pass_to(outpost("4-6-7/LMG@E5", "4-4-7@E6 4-4-7@E6", terrain=WOOD, concealed=True), "prep-fire")
    assert advice(game).command.tag == "fire"


def test_a_reserve_goes_to_the_objective_that_the_enemy_is_making_for():
    victory, terrain = "control: {hexes: [C3, M3], at_least: 1}", "C3: stone-building, M3: stone-building"
    game = outpost("4-6-7@C3 4-6-7@M3 4-6-7@H2", "4-4-7@X9 4-4-7@X9 4-4-7@Y9 4-4-7@Y9", victory, terrain)
    played(pass_to(game, "movement"), "movement", "advance")
    assert distance(game.state.units["german-C"].location.hex, game.map.location("M3").hex) <= 2


def test_before_the_last_rush_it_stands_in_the_objective_that_it_cannot_lose():
    game = outpost("4-6-7@E3", "4-4-7@E9 4-4-7@E9", terrain="E3: stone-building, E4: woods, E5: brush", turns=1)
    game.state.control = ("german",)
    played(pass_to(game, "movement"), "movement", "advance")
    assert at(game, "A") == "E5"


def test_a_leader_goes_to_the_broken_men():
    game = pass_to(outpost("4-6-7@E5 4-6-7@E4 8-0@G3", "4-4-7@E10", terrain=WOOD), "movement")
    break_(game, "B")
    played(game, "movement", "advance")
    assert at(game, "C") == "E4"


def test_a_hidden_squad_comes_out_when_the_enemy_stops_beside_it():
    force = "{units: [{unit: 4-6-7, at: E5}], hidden: 1}"
    game = outpost(force, "4-4-7@E7", terrain=f"{WOOD}, E6: woods, E7: woods", first="russian", concealed=True)
    game.apply("german", Hide(("german-A",)))
    pass_to(game, "movement").apply("russian", Move(("russian-A",), game.map.location("E6"), "assault"))
    assert advice(pass_to(game, "defensive-fire")).command.tag == "appear"


def test_it_fires_at_a_stack_that_runs_up_in_the_open():
    game = pass_to(outpost("4-6-7@E5", "4-4-7@E7 4-4-7@E7", terrain=WOOD, first="russian"), "movement")
    assert answer_to(game, "AB", "E6").command.tag == "fire"


def test_a_half_squad_does_not_storm_a_stronger_stack_while_there_is_time():
    game = skirmish("E5", terrain=f"E5: {STONE}, E4: {STONE}", german="2-4-7@E4", russian="4-5-8@E5 4-5-8@E5")
    attack(game, style=LEARNED)
    assert places(game) != ["E5"]


def test_on_the_last_turn_it_storms_at_any_odds():
    game = skirmish("E5", terrain=f"E5: {STONE}", turns=1, german="2-4-7@E4", russian="4-5-8@E5 4-5-8@E5")
    attack(game, style=LEARNED)
    assert places(game) == ["E5"]


def test_on_the_last_turn_each_objective_goes_to_the_only_unit_that_can_reach_it():
    game = skirmish("E5, K5", turns=1, german="4-6-7@F5 4-6-7@A5", russian="4-4-7@GG10")
    attack(game, style=LEARNED)
    assert game.state.control == ("german", "german")


def test_on_the_last_turn_it_takes_the_empty_objective_and_not_the_nearer_one_that_is_held():
    game = skirmish("E5, J3", terrain=f"E5: {STONE}", turns=1, german="4-6-7@E3", russian="2-3-7@E5 2-3-7@E5")
    attack(game := some_of(game, 1), style=LEARNED)
    assert game.state.control[1] == "german"


def test_squads_from_several_hexes_go_in_together():
    game = skirmish("E5", terrain=f"E5: {STONE}", turns=2, german="4-6-7@E4 4-6-7@D4 4-6-7@F4", russian="4-4-7@E5")
    pass_until(game, Phase.ADVANCE)
    attack(game, style=LEARNED)
    assert places(game).count("E5") >= 2


def test_an_outgunned_squad_skulks_and_is_back_with_its_concealment():
    game = outpost("4-6-7@E5", "4-4-7/MMG@E8 4-4-7@E8 8-1@E8", terrain=f"{WOOD}, E8: {STONE}", concealed=True)
    step, back = played(pass_to(game, "prep-fire"), *TURN)
    assert step.reason.startswith("Skulk") and back.command.tag == "advance"
    assert at(game, "A") == "E5" and game.state.units["german-A"].concealed


def test_in_a_wide_area_it_sets_up_near_the_objective_with_the_leader_among_the_men():
    garrison = "{units: [3 x 4-6-7, 8-0, dummy], set_up: {rows: A-GG}, concealed: yes}"
    attackers = "{units: [5 x 4-4-7], enter: {edge: south, rows: C-H}}"
    game = outpost(garrison, attackers, terrain=f"{WOOD}, Z5: {STONE}", first="russian", concealed=True)
    played(game, "set-up", until="rally")
    assert at(game, "D") in [at(game, letter) for letter in "ABC"]
    assert all(game.map.location(at(game, letter)).hex.column < 16 for letter in "ABCD")

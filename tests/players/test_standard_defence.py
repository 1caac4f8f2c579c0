import pytest

from sangar.core.hexes import distance
from sangar.players.standard import Style
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.defence.foes import enemy_turns
from sangar.players.standard.defence.holding import holding
from sangar.tactical.action import DONE
from sangar.tactical.infantry.hidden_setup import Hide
from sangar.tactical.infantry.move import Move
from sangar.tactical.seat import TacticalSeat
from tests.players.outpost import advice, answer_to, at, outpost, pass_to, played

WOOD = "D4: woods, D5: woods, E5: woods, F4: woods, F5: woods, E4: woods"
"""E4 cannot be seen from the south."""
FIRE_BASE = "4-4-7/HMG@E9 4-4-7/MMG@E9 9-2@E9"
TURN = ("prep-fire", "movement", "advancing-fire", "advance")


def break_(game, *letters):
    for letter in letters:
        unit = game.state.units[f"german-{letter}"]
        unit.broken = unit.dm = True


@pytest.mark.parametrize(
    ("first", "turns", "left"), [("german", 3, 3), ("german", 2.5, 2), ("russian", 3, 2), ("russian", 2.5, 2)]
)
def test_it_counts_the_turns_that_the_enemy_has_left(first, turns, left):
    game = pass_to(outpost("4-6-7@E5", "4-4-7@E9", first=first, turns=turns), "prep-fire", "german")
    assert enemy_turns(Appraisal(TacticalSeat(game, "german"), None, Style())) == left


def test_the_set_up_concentrates_on_just_enough_objectives_and_spreads_its_dummies():
    houses = ("D3", "F3", "P8")
    game = outpost(
        "{units: [4 x 4-6-7, 8-0, dummy], set_up: {rows: B-Q}, concealed: yes}",
        "{units: [6 x 4-4-7], enter: {edge: south, rows: P-T}}",
        f"control: {{hexes: [{', '.join(houses)}], at_least: 2}}",
        ", ".join([*(f"{hex}: stone-building" for hex in houses), "E2: woods, H5: woods, G4: woods"]),
        first="russian",
        concealed=True,
    )
    played(game, "set-up", until="rally")
    squads = [at(game, letter) for letter in "ABCD"]
    assert "F3" in squads and sum(hex[0] <= "H" for hex in squads) >= 3
    assert at(game, "F") not in squads


def test_an_outgunned_squad_skulks_and_is_back_with_its_concealment():
    game = pass_to(outpost("4-6-7@E5", FIRE_BASE, terrain=WOOD, turns=1, concealed=True), "prep-fire")
    step, back = played(game, *TURN)
    assert (step.command.mode, game.map.name(step.command.to)) == ("assault", "E4")
    assert step.reason.startswith("Skulk") and back.command.tag == "advance"
    assert at(game, "A") == "E5" and game.state.units["german-A"].concealed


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


def test_it_screens_the_stretch_of_an_edge_that_the_enemy_is_running_for():
    game = outpost("4-6-7@D2", "4-4-7@Z9", "exit: {points: 2, by: {edge: north}}", turns=6)
    before = game.state.units["german-A"].location
    played(pass_to(game, "movement"), "movement", "advance")
    assert game.state.units["german-A"].location.hex.column >= before.hex.column + 4


def test_a_leader_goes_to_the_broken_men():
    game = pass_to(outpost("4-6-7@E5 4-6-7@E4 8-0@G3", "4-4-7@E10", terrain=WOOD), "movement")
    break_(game, "B")
    played(game, "movement", "advance")
    assert at(game, "C") == "E4"


def test_it_holds_its_fire_at_a_half_squad_while_the_main_body_waits():
    russians = "2-3-7@F8 4-4-7@E7 4-4-7@E7 4-4-7@D7"
    game = pass_to(outpost("4-6-7@E5", russians, terrain=WOOD, first="russian"), "movement")
    answer = answer_to(game, "A", "F7")
    assert answer.command == DONE and answer.reason.startswith("Hold fire")


def test_it_fires_at_the_same_half_squad_when_nobody_follows():
    game = pass_to(outpost("4-6-7@E5", "2-3-7@F8", terrain=WOOD, first="russian"), "movement")
    assert answer_to(game, "A", "F7").command.tag == "fire"


@pytest.mark.parametrize(("concealed", "fires"), [(True, False), (False, True)])
def test_a_poor_shot_is_not_worth_a_concealment(concealed, fires):
    terrain = f"{WOOD}, E9: stone-building"
    game = outpost("4-6-7@E5", FIRE_BASE, terrain=terrain, first="russian", concealed=concealed)
    assert (advice(pass_to(game, "defensive-fire")).command != DONE) == fires


def test_in_the_last_turn_it_fires_at_those_who_can_reach_the_objective():
    game = outpost("4-6-7@E2", "4-4-7@E6 4-4-7@B3 4-4-7@B3", turns=1)
    game.state.control = ("german",)
    assert game.map.name(advice(pass_to(game, "defensive-fire", "russian")).command.target) == "E6"


def test_a_leader_who_would_be_left_alone_routs_with_his_men():
    game = outpost("4-6-7@E5 8-0@E5", "4-4-7@E6", "control: {hexes: [A1]}", f"{WOOD}, E3: woods", first="russian")
    break_(pass_to(game, "advancing-fire"), "A")
    played(game, "rout", until="advance")
    assert at(game, "A") == at(game, "B") != "E5"


@pytest.mark.parametrize(("objective", "breaks"), [("A1", True), ("E5", False)])
def test_a_half_squad_breaks_and_runs_from_hopeless_odds_unless_it_holds_an_objective(objective, breaks):
    victory = f"control: {{hexes: [{objective}]}}"
    game = outpost("2-4-7@E5", "4-4-7@E6 4-4-7@E6 4-4-7@E6", victory, f"{WOOD}, E3: woods", first="russian")
    played(pass_to(game, "advancing-fire"), "rout", until="advance")
    assert game.state.units["german-A"].broken == breaks == (at(game, "A") != "E5")


def test_a_company_stands_and_fires_as_greedy_does_until_the_enemys_last_turn():
    company = " ".join(f"4-6-7@{row}1" for row in "BCDEFGH")
    for turns, planned in ((5, False), (1, True)):
        game = pass_to(outpost(company, "4-4-7@E9", turns=turns), "prep-fire")
        assert holding(Appraisal(TacticalSeat(game, "german"), None, Style())) == planned


def test_a_hidden_squad_comes_out_when_the_enemy_stops_beside_it():
    force = "{units: [{unit: 4-6-7, at: E5}], hidden: 1}"
    game = outpost(force, "4-4-7@E7", terrain=f"{WOOD}, E6: woods, E7: woods", first="russian", concealed=True)
    game.apply("german", Hide(("german-A",)))
    pass_to(game, "movement").apply("russian", Move(("russian-A",), game.map.location("E6"), "assault"))
    assert advice(pass_to(game, "defensive-fire")).command.tag == "appear"


def test_broken_men_in_the_enemys_way_keep_their_dm_though_a_leader_is_near():
    game = outpost("4-6-7@E3 8-0@G3", "4-4-7@E7", terrain=WOOD)
    break_(pass_to(game, "advance"), "A")
    assert "keep-dm" in [each.command.tag for each in played(pass_to(game, "rally"), "rally", until="prep-fire")]

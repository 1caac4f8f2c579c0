import pytest

from sangar.players.standard import Style
from sangar.players.standard.appraisal import Appraisal
from sangar.tactical.action import DONE
from sangar.tactical.seat import TacticalSeat
from tests.players.outpost import FIRE_BASE, WOOD, advice, answer_to, at, break_, outpost, pass_to, played

WRITTEN = Style(schooling=False)


@pytest.mark.parametrize(
    ("first", "turns", "left"), [("german", 3, 3), ("german", 2.5, 2), ("russian", 3, 2), ("russian", 2.5, 2)]
)
def test_it_counts_the_turns_that_the_enemy_has_left(first, turns, left):
    game = pass_to(outpost("4-6-7@E5", "4-4-7@E9", first=first, turns=turns), "prep-fire", "german")
    assert Appraisal(TacticalSeat(game, "german"), None, Style()).enemy_turns == left


def test_it_holds_its_fire_at_a_half_squad_while_the_main_body_waits():
    russians = "2-3-7@F8 4-4-7@E7 4-4-7@E7 4-4-7@D7"
    game = pass_to(outpost("4-6-7@E5", russians, terrain=WOOD, first="russian"), "movement")
    answer = answer_to(game, "A", "F7", style=WRITTEN)
    assert answer.command == DONE and answer.reason.startswith("Hold fire")


def test_it_fires_at_the_same_half_squad_when_nobody_follows():
    game = pass_to(outpost("4-6-7@E5", "2-3-7@F8", terrain=WOOD, first="russian"), "movement")
    assert answer_to(game, "A", "F7", style=WRITTEN).command.tag == "fire"


@pytest.mark.parametrize(("concealed", "fires"), [(True, False), (False, True)])
def test_a_poor_shot_is_not_worth_a_concealment(concealed, fires):
    terrain = f"{WOOD}, E9: stone-building"
    game = outpost("4-6-7@E5", FIRE_BASE, terrain=terrain, first="russian", concealed=concealed)
    assert (advice(pass_to(game, "defensive-fire"), WRITTEN).command != DONE) == fires


def test_in_the_last_turn_it_fires_at_those_who_can_reach_the_objective():
    game = outpost("4-6-7@E2", "4-4-7@E6 4-4-7@B3 4-4-7@B3", turns=1)
    game.state.control = ("german",)
    assert game.map.name(advice(pass_to(game, "defensive-fire", "russian"), WRITTEN).command.target) == "E6"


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


def test_broken_men_in_the_enemys_way_keep_their_dm_though_a_leader_is_near():
    game = outpost("4-6-7@E3 8-0@G3", "4-4-7@E7", terrain=WOOD)
    break_(pass_to(game, "advance"), "A")
    assert "keep-dm" in [each.command.tag for each in played(pass_to(game, "rally"), "rally", until="prep-fire")]

"""How the standard player fights by night."""

from random import Random

import pytest

from sangar import registry
from sangar.players.standard import Standard, Style
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.night.foes import foes_of
from sangar.players.standard.night.melee import Band, fight
from sangar.players.standard.night.prizes import night_fight
from sangar.tactical.action import DONE
from sangar.tactical.modules.night.cloaks import contents_of
from sangar.tactical.seat import TacticalSeat
from sangar.tactical.state import Phase
from tests.players.skirmish import skirmish, where
from tests.properties.games import new_game

STONE, DARK = "stone-building", "night: 2"


def raid(objective, turns=4, concealed=(), turn=1, **sides):
    game = skirmish(objective, terrain=f"{objective}: {STONE}", turns=turns, rules=DARK, **sides)
    game = registry.new_game(
        registry.scenario_from_text(game.scenario.text.replace("no-concealment: yes,", ""), "a"), "1"
    )
    play(game, None, until=lambda state: state.phase is not Phase.SET_UP and state.turn == turn)
    for unit in game.state.units.values():
        unit.concealed = unit.side in concealed
    return game


def play(game, side, until):
    """The advice that `side` follows, while the other passes."""
    given = []
    while game.deciding and not until(game.state):
        seat = TacticalSeat(game, game.deciding)
        if game.deciding == side:
            given.append(Standard().advise(seat, Random(0)))
            game.apply(side, given[-1].command)
        else:
            game.apply(game.deciding, registry.player("idle").decide(seat, Random(0)))
    return given


def first_turn(game, side="german"):
    return play(game, side, lambda state: state.phase is Phase.CLOSE_COMBAT or state.attacker != side)


def tags(given):
    return [advice.command.tag for advice in given]


def places(game, side="german"):
    return sorted(where(game, unit.id) for unit in game.state.units.values() if unit.side == side)


def appraisal(game, side):
    return Appraisal(TacticalSeat(game, side), None, Style())


def test_one_round_without_an_ambush_is_the_close_combat_table():
    squad, fools = Band(2, 2), Band(2, 2, broken=True)
    assert fight(squad, fools, 1, False, False, False).lost == 0
    even = fight(squad, squad, 1, False, False, False)
    assert even.won == pytest.approx(even.lost) and even.losses == pytest.approx(even.kills)


def test_concealment_and_the_dark_each_help_those_who_go_in_and_a_relief_helps_the_garrison():
    party, garrison = Band(6, 2, 1, -1), Band(4, 2)
    bare, dark, concealed = (
        fight(party, garrison, 3, veil, False, night).won for veil, night in ((0, 0), (0, 1), (1, 1))
    )
    assert bare < dark < concealed
    assert fight(party, garrison._replace(relief=2), 3, True, False, True).won < concealed


def test_the_plan_is_for_a_fight_over_objectives_by_night():
    forces = {"german": "4-6-7@C5", "russian": "4-4-7@K5"}
    assert night_fight(appraisal(skirmish("K5", rules=DARK, **forces), "german"))
    assert not night_fight(appraisal(skirmish("K5", **forces), "german"))


def test_it_expects_most_of_the_missing_men_in_the_objective():
    game = raid("K5", concealed=["russian"], german="4-6-7@C5", russian="4-4-7@K2 4-4-7@K5 4-4-7@K8")
    expected = {game.map.name(foe.place): foe.real * foe.squads for foe in foes_of(appraisal(game, "german"))}
    assert expected["K5"] > 2 * expected["K2"] and sum(expected.values()) == pytest.approx(3, abs=0.3)


def test_squads_keep_their_concealment_and_go_in_together():
    game = raid("K5", 2, concealed=["german"], german="4-6-7@I4 4-6-7@I5 4-6-7@I6", russian="4-4-7@K5")
    given = first_turn(game)
    assert "fire" not in tags(given) and places(game) == ["K5"] * 3
    assert any("Ambush" in advice.reason for advice in given)


def test_a_lone_squad_storms_a_strong_garrison_only_in_the_last_turn():
    for turns, entered in ((5, False), (1.5, True)):
        game = raid("K5", turns, turn=2, concealed=["german"], german="4-6-7@I5", russian="4-4-7@K5 4-4-7@K5")
        first_turn(game)
        assert (places(game) == ["K5"]) == entered


def test_an_attacker_holds_his_fire_at_an_outlying_question_mark():
    forces = {"german": "4-6-7@H2 4-6-7@H2 9-1@H2", "russian": "4-4-7@I2 4-4-7@Q5"}
    game = raid("Q5", concealed=["german", "russian"], **forces)
    play(game, None, lambda state: (state.attacker, state.phase) == ("russian", Phase.DEFENSIVE_FIRE))
    seat = TacticalSeat(game, "german")
    assert registry.player("greedy").decide(seat, Random(0)).tag == "fire"
    assert Standard().advise(seat, Random(0)).command == DONE


def test_a_defender_falls_back_into_an_objective_that_stands_empty():
    game = raid("K5", 1, taker="russian", german="4-6-7@L3", russian="4-4-7@H5")
    first_turn(game)
    assert places(game) == ["K5"]


def test_a_concealed_garrison_keeps_still_in_the_last_round():
    game = raid("K5", 1.5, turn=2, concealed=["russian"], german="4-6-7@J5 4-6-7@J5", russian="4-4-7@K5")
    first_turn(game)
    play(game, None, lambda state: state.steps[-1].side == "russian")
    game.state.units["russian-A"].concealed = True
    given = play(game, "russian", lambda state: False)
    assert "close-attack" not in tags(given) and any("one survivor" in advice.reason for advice in given)


def test_the_defender_sets_up_in_the_objective_and_the_attacker_spreads_over_his_cloaks():
    game = new_game("night-patrol", 1)
    play(game, "german", lambda state: state.steps[-1].side != "german")
    play(game, "russian", lambda state: state.phase is not Phase.SET_UP)
    state = game.state
    squads = [unit for unit in state.units.values() if unit.side == "german" and unit.multi_man]
    assert {game.map.name(unit.location or unit.hidden_at) for unit in squads} == {"S7"}
    loads = [sum(unit.multi_man for unit in contents_of(state, "russian", number)) for number in range(1, 7)]
    assert loads.count(2) == 1 and loads.count(1) >= 2

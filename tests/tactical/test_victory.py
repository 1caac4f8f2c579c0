"""The sequence of play, the end of the game and who wins it (A3, A26)."""

import pytest

from sangar.tactical.control import Concede
from sangar.tactical.overrides import RemoveCounter
from sangar.tactical.state import Loss, Phase
from tests.positions import position
from tests.tactical.battles import at, battle, play_out
from tests.tactical.marching import march

SQUAD = [at("C2", "4-6-7")]
NEAR = [at("C8", "4-4-7", "9-2", "2-3-7")]


def kill(play, name):
    play.do(RemoveCounter(*play.ids(name), casualty=True))


def test_a_player_turn_has_eight_phases_and_then_the_sides_change_places():
    play = position("rally", german={"C2": ["4-6-7 pinned"]}, russian={"C8": ["4-4-7"]})
    phases = []
    while play.state.attacker == "german":
        phases.append(play.state.phase)
        play.done()
    assert list(dict.fromkeys(phases))[:7] == list(Phase)[1:8]
    assert "Close Combat Phase" in play.log()
    assert (play.state.turn, play.state.phase, play.unit("4-6-7").pinned) == (1, Phase.RALLY, False)


@pytest.mark.parametrize(("turns", "last"), [(1, "Russian Turn 1"), (1.5, "German Turn 2"), (2, "Russian Turn 2")])
def test_a_half_turn_is_one_more_for_the_side_that_moves_first(turns, last):
    play = battle(SQUAD, NEAR, turns=turns)
    play_out(play)
    assert [event.text for event in play.game.journal if event.kind == "turn"][-1] == last


@pytest.mark.parametrize(("at_least", "winner"), [(1, "german"), (2, "russian")])
def test_control_is_counted_when_time_runs_out(at_least, winner):
    play = battle(SQUAD, NEAR, {"control": {"hexes": "C3 C8", "at_least": at_least}})
    play.skip_to("movement")
    march(play, "4-6-7", "C3")
    assert play.state.result is None
    assert play_out(play).winner == winner


def test_an_immediate_victory_ends_the_game_in_mid_move():
    play = battle(SQUAD, NEAR, {"control": {"hexes": "C3"}, "when": "immediately"})
    play.skip_to("movement")
    play.do(play.step("4-6-7", "C3"))
    assert play.state.result.winner == "german" and play.game.deciding is None


@pytest.mark.parametrize(("victim", "points"), [("4-4-7", 2), ("2-3-7", 1), ("9-2", 3)])
def test_casualties_are_worth_their_victory_points(victim, points):
    for needed, winner in ((points, "german"), (points + 1, "russian")):
        play = battle(SQUAD, NEAR, {"casualty_points": needed}, turns=1)
        play.skip_to("movement")
        kill(play, victim)
        assert play_out(play).winner == winner


def test_prisoners_count_double_but_only_at_the_end():
    play = battle(SQUAD, NEAR, {"casualty_points": 4, "when": "immediately"}, turns=1)
    play.state.sides["russian"].losses = (Loss("4-4-7", 2, captured=True),)
    play.skip_to("movement")
    assert play.state.result is None
    assert play_out(play).winner == "german"


@pytest.mark.parametrize(("needs", "winner"), [("all", "russian"), ("any", "german")])
def test_a_scenario_needs_all_its_conditions_or_any(needs, winner):
    play = battle(SQUAD, NEAR, {"losses_at_most": 0, "clear": "C8", "needs": needs}, turns=1)
    assert play_out(play).winner == winner


def test_a_leader_alone_does_not_stop_an_area_from_being_clear():
    assert play_out(battle(SQUAD, [at("C8", "9-2")], {"clear": "C8"}, turns=1)).winner == "german"


def test_a_losing_side_with_nobody_left_loses_at_once():
    play = battle(SQUAD, NEAR)
    play.skip_to("movement")
    kill(play, "4-6-7")
    assert play.state.result == ("russian", "No German unit is left in the fight.")


def test_wiping_out_the_defenders_does_not_take_the_objective():
    play = battle(SQUAD, [at("C4", "4-4-7")], {"control": {"hexes": "C4"}})
    play.skip_to("movement")
    kill(play, "4-4-7")
    assert play.state.result is None
    march(play, "4-6-7", "C3 C4")
    assert play.state.result.winner == "german"


def test_a_player_may_concede():
    play = battle(SQUAD, NEAR)
    play.do(Concede())
    assert play.state.result == ("german", "The Russian player conceded.")

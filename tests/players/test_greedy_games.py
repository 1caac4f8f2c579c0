"""Whole games by the greedy player."""

from pathlib import Path
from random import Random

import pytest

from sangar import registry
from sangar.core.procedure import Roll, RollDice
from sangar.players.greedy import Greedy
from sangar.players.simulation import play_out
from sangar.tactical.game import Options
from sangar.tactical.invariants import broken_invariants
from sangar.tactical.seat import TacticalSeat

SKIRMISH = """
title: Skirmish
map: village[A-M]
turns: 5
sets_up_first: russian
moves_first: german
sides:
  german:
    forces:
      - {{units: [4 x 4-6-7, 9-1, LMG], enter: {{edge: west}}}}
  russian:
    forces:
      - {{units: [2 x 4-4-7, 7-0, dummy], set_up: {{rows: H-K}}, concealed: yes}}
victory: {{side: {side}, {conditions}}}
"""


def played(scenario, players, seed="1", **options):
    game = registry.new_game(scenario, seed, Options(**options))
    play_out(game, dict(zip(game.sides, map(registry.player, players.split(",")), strict=True)), Random(seed))
    assert game.state.result is not None
    assert not list(broken_invariants(game))
    return game


def skirmish(conditions, side="german"):
    return registry.scenario_from_text(SKIRMISH.format(side=side, conditions=conditions), "skirmish.yaml")


@pytest.mark.parametrize("id", ["first-steps", "platoon-action", "company-action"])
def test_greedy_takes_the_objectives_from_a_defender_who_does_nothing(id):
    game = played(registry.load_scenario(id), "greedy,idle")
    assert game.state.result.winner == game.sides[0]


@pytest.mark.parametrize(("players", "winner"), [("greedy,random", "german"), ("random,greedy", "russian")])
def test_greedy_beats_random_on_either_side_of_the_company_action(players, winner):
    assert played(registry.load_scenario("company-action"), players).state.result.winner == winner


@pytest.mark.parametrize(
    "conditions",
    [
        "control: {hexes: [K5, J7]}",
        "control: {buildings: I5}, losses_at_most: 4",
        "casualty_points: 2",
        "exit: {points: 6, by: {edge: east}}",
        "clear: {rows: H-K}",
        "needs: any, casualty_points: 40, exit: {points: 4, by: {edge: east}}",
    ],
)
def test_greedy_meets_every_kind_of_victory_condition_against_no_resistance(conditions):
    assert played(skirmish(conditions), "greedy,idle").state.result.winner == "german"


@pytest.mark.parametrize("conditions", ["control: {buildings: I5}", "losses_at_most: 1", "clear: I5"])
def test_greedy_defends_whether_it_is_the_side_with_the_conditions_or_not(conditions):
    assert played(skirmish(conditions, "russian"), "random,greedy").state.result.winner == "russian"


def test_greedy_fires_along_no_blocked_line_when_los_checks_are_not_free():
    game = played(registry.load_scenario("platoon-action"), "greedy,greedy", free_los=False)
    shots = [event.text for event in game.journal if event.kind == "fire"]
    assert shots
    assert not [text for text in shots if "no line of sight" in text]


def test_greedy_has_the_dice_rolled_when_it_is_asked_for_them():
    game = registry.new_game(registry.load_scenario("first-steps"), "1", Options(typed_dice=("american", "german")))
    while not isinstance(game.question, Roll):
        game.apply(game.deciding, Greedy().decide(TacticalSeat(game, game.deciding), Random(0)))
    assert Greedy().decide(TacticalSeat(game, game.deciding), Random(0)) == RollDice()


def test_a_reloaded_game_gets_the_same_decisions():
    scenario = registry.load_scenario("platoon-action")
    game, twin = registry.new_game(scenario, "2"), registry.new_game(scenario, "2")
    while side := game.deciding:
        command = Greedy().decide(TacticalSeat(game, side), Random(1))
        if game.question is None:
            twin.restore(game.snapshot())
            assert Greedy().decide(TacticalSeat(twin, side), Random(1)) == command
        game.apply(side, command)


@pytest.mark.parametrize("seed", range(3))
def test_greedy_has_a_legal_command_wherever_a_random_player_leaves_off(seed):
    game, chance = registry.new_game(skirmish("control: {buildings: I5}"), str(seed)), Random(seed)
    while side := game.deciding:
        seat = TacticalSeat(game, side)
        command = Greedy().decide(seat, chance)
        assert seat.allows(command)
        game.apply(side, command if chance.random() < 0.6 else registry.player("random").decide(seat, chance))


def test_greedy_wins_a_scenario_on_vasl_boards_against_random(vasl_boards):
    scenario = registry.load_scenario(Path(__file__).parents[2] / "docs" / "examples" / "boards-2-and-4.yaml")
    game = played(scenario, "greedy,random")
    assert game.state.result.winner == game.sides[0]

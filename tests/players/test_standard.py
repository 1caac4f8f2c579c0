from random import Random

from sangar import registry
from sangar.players.greedy import player as greedy
from sangar.players.standard import Standard, Style
from sangar.players.standard.reasons import REASONS, name_of
from sangar.players.standard.wishes import WISHES
from sangar.tactical.action import DONE
from sangar.tactical.seat import TacticalSeat
from sangar.tactical.state import Phase
from tests.players.skirmish import skirmish


def test_every_wish_of_greedy_has_a_reason():
    assert {name_of(wish) for wishes in greedy.WISHES.values() for wish in wishes} == set(REASONS)


def test_each_wish_has_its_place_in_every_step_that_it_names():
    for wish in WISHES:
        for anchor in filter(None, (wish.before, wish.replaces)):
            assert all(anchor in greedy.WISHES[step] for step in wish.steps), wish


def test_a_whole_game_is_advised_with_legal_commands_and_sentences():
    game, chance = registry.new_game(registry.load_scenario("first-steps"), "1"), Random(1)
    while side := game.deciding:
        command, reason = Standard().advise(TacticalSeat(game, side), chance)
        assert reason[0].isupper() and reason.endswith(".")
        game.apply(side, command)
    assert game.state.result


def test_a_careless_player_overlooks_its_shots():
    game = skirmish("E5", taker="russian", german="4-6-7/HMG@E5", russian="4-4-7@E7")
    while game.state.phase is not Phase.PREP_FIRE:
        game.apply(game.deciding, DONE)
    seat = TacticalSeat(game, "german")
    assert Standard().decide(seat, Random(0)).tag == "fire"
    assert Standard(Style(oversight=1)).decide(seat, Random(0)) == DONE

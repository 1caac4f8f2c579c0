"""Guns, Infantry and observers in a game with AFV."""

from random import Random

import pytest

from sangar import registry
from sangar.players.greedy import Greedy
from sangar.players.standard import Standard
from sangar.players.standard.armor.garrisons import guard_duty
from sangar.players.standard.armor.observers import vantages
from sangar.players.tactics.situation import Situation
from sangar.tactical.seat import TacticalSeat
from sangar.tactical.state import Phase
from tests.players.armored import at, battle, named
from tests.players.test_standard_armor import appraisal_of, own_turn

T34 = at("T-34 M41", "Q5", "west")
HILL = "control: {hexes: [E5]}"


def idle_until(game, side, phase=Phase.PREP_FIRE):
    while (game.state.attacker, game.state.phase) != (side, phase):
        game.apply(game.deciding, registry.player("idle").decide(TacticalSeat(game, game.deciding), Random(0)))


def advice(game):
    return Standard().advise(TacticalSeat(game, game.deciding), Random(0))


def standing_in(game, name):
    return [unit.type.strength for unit in game.state.at(game.map.location(name))]


def test_a_gun_hides_where_it_covers_the_objective_and_not_out_in_front():
    guns = "{units: [PaK 38], set_up: {rows: C-M}}"
    game = battle(HILL, "C4: brush, M9: brush", russian=[T34], german=guns)
    while game.state.phase is Phase.SET_UP:
        game.apply(game.deciding, advice(game).command)
    crew = next(unit for unit in game.state.units.values() if unit.gun)
    assert game.map.name(crew.location or crew.hidden_at) == "C4"


def test_men_in_a_stone_house_fear_a_tank_more_than_greedy_does():
    game = battle(HILL, "K5: stone-building", russian=[T34], german=[at("4-6-7", "K5")])
    idle_until(game, "german")
    seen = appraisal_of(game, "german"), Situation(TacticalSeat(game, "german"))
    ours, greedys = (each.danger.standing[each.land.number[game.map.location("K5")]] for each in seen)
    assert ours > 1.3 * greedys


def test_an_empty_objective_needs_a_squad_most_before_the_last_rush():
    def duty(turns, *others):
        game = battle(HILL, turns=turns, russian=[T34, at("4-4-7", "H5")], german=[at("4-6-7", "C5"), *others])
        idle_until(game, "german")
        appraisal = appraisal_of(game, "german")
        return guard_duty(appraisal, [named(game, "4-6-7")])[appraisal.land.number[game.map.location("E5")]]

    held = at("2-4-7", "E5")
    assert duty(1.5, held) > 2 * duty(4.5, held) > 0


@pytest.mark.parametrize("site", ["D5", "B5"])
def test_on_the_last_turn_a_crew_leaves_its_gun_for_an_empty_objective(site):
    germans = [at("PaK 38", site, "west")]
    game = battle(HILL, f"{site}: woods", turns=1.5, russian=[at("T-34 M41", "N5", "west")], german=germans)
    game.state.control = ("german",)
    for account in game.state.sides.values():
        account.believed_control = game.state.control
    idle_until(game, "german", Phase.MOVEMENT)
    own_turn(game, until=Phase.CLOSE_COMBAT)
    assert "2-2-8" in standing_in(game, "E5")


def test_on_the_last_turn_men_go_in_at_any_odds_for_the_objective_that_decides():
    russians = [at("T-34 M41", "GG5", "west"), at("6-2-8", "E5"), at("6-2-8", "E5")]
    game = battle(HILL, turns=1, german=[at("2-4-7", "D5")], russian=russians)
    idle_until(game, "german", Phase.ADVANCE)
    given = advice(game)
    assert (given.command.tag, game.map.name(given.command.to)) == ("advance", "E5")


def test_a_squad_indoors_does_not_fire_its_panzerfaust_in_desperation():
    def desperate(player):
        russians = [at("T-34 M41", "F5", "west")]
        game = battle(HILL, "E5: stone-building", date="1944-08", russian=russians, german=[at("4-6-7", "E5")])
        idle_until(game, "german")
        return player.decide(TacticalSeat(game, "german"), Random(0)).desperate

    assert (desperate(Standard()), desperate(Greedy())) == (False, True)


def test_a_defender_deploys_a_squad_to_have_more_sentries_for_a_narrow_exit():
    finns = [at("6-4-8", "B4"), at("6-4-8", "C3", more="with: MMG"), at("8-0", "B4")]
    game = battle("exit: {points: 5, by: {hexes: [A5]}}", russian=[at("T-34 M41", "EE5", "west")], finnish=finns)
    idle_until(game, "finnish", Phase.RALLY)
    assert "twice" in advice(game).reason


def test_the_observer_makes_for_a_house_that_sees_the_objectives_and_keeps_his_radio():
    game = registry.new_game(registry.load_scenario("combined-arms"), "1")
    while game.state.phase is Phase.SET_UP:
        game.apply(game.deciding, Greedy().decide(TacticalSeat(game, game.deciding), Random(0)))
    appraisal = appraisal_of(game, "american")
    post = appraisal.land.locations[vantages(appraisal).argmax()]
    assert not game.ground.line(post, game.map.location("O5")).blocked
    squad = next(each for each in appraisal.units if each.multi_man and not each.weapons)
    radio = next(weapon for unit in appraisal.units for weapon in unit.weapons if weapon.type.contact)
    holder = next(unit for unit in game.state.units.values() if any(each.id == radio.id for each in unit.weapons))
    game.state.put(game.state.units[squad.id], holder.location)
    while game.state.phase is Phase.RALLY and game.deciding:
        game.apply(game.deciding, advice(game).command)
    assert holder.leader and any(each.id == radio.id for each in holder.weapons)

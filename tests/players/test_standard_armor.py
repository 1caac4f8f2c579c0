from random import Random

from sangar import registry
from sangar.players.standard import Standard, Style
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.armor.priorities import priority
from sangar.players.standard.armor.threats import all_menaces, threats
from sangar.tactical.seat import TacticalSeat
from sangar.tactical.state import Phase
from tests.players.armored import at, battle, named
from tests.positions import position, vehicle

PANZER = at("Pz IIIH", "C5", "east")
FAR_SQUAD = at("4-4-7", "GG10")


def own_turn(game, until=Phase.ADVANCING_FIRE):
    """What the Germans, or the British, do in their turn, with the reasons. The enemy holds his fire."""
    given, first = [], "british" if "british" in game.sides else "german"
    while (side := game.deciding) and game.state.attacker == first and game.state.phase is not until:
        seat, ours = TacticalSeat(game, side), side == first and game.state.phase is not Phase.SET_UP
        given += [Standard().advise(seat, Random(0))] if ours else []
        game.apply(side, given[-1].command if ours else registry.player("idle").decide(seat, Random(0)))
    return given


def appraisal_of(game, side):
    return Appraisal(TacticalSeat(game, side), Random(0), Style())


def places(game, side):
    return sorted(game.map.name(unit.location) for unit in game.state.on_map(side) if unit.vehicle)


def test_on_the_last_turn_a_tank_drives_in_among_the_broken_men_who_hold_the_objective():
    holders = [at("4-4-7", "G5"), FAR_SQUAD]
    game = battle("control: {hexes: [G5]}", turns=1, german=[PANZER], russian=holders)
    own_turn(game, until=Phase.PREP_FIRE)
    game.state.at(game.map.location("G5"))[0].broken = True
    given = own_turn(game, until=None)
    assert game.state.control == ("german",)
    assert any("last turn" in advice.reason for advice in given)


def test_on_the_last_turn_a_second_tank_follows_the_first_onto_the_objective():
    ours = [PANZER, at("Pz IIIH", "C3", "east")]
    game = battle("control: {hexes: [G5]}", turns=1, german=ours, russian=[at("4-4-7", "M5")])
    own_turn(game)
    assert places(game, "german") == ["G5", "G5"]


def test_a_tank_that_must_exit_drives_through_the_men_who_bar_the_road():
    exit = "exit: {points: 5, by: {hexes: [A5]}}"
    game = battle(exit, german=[at("Pz IIIH", "E5", "west")], russian=[at("4-4-7", "A5")])
    own_turn(game)
    assert game.state.sides["german"].exit_points >= 5


def test_fire_that_must_be_faced_anyway_does_not_hold_back_a_run_for_the_exit():
    exit = "exit: {points: 5, by: {hexes: [A5]}}"
    gun = at("45mm PTP obr. 32", "C9", "north-east")
    game = battle(exit, german=[at("Pz IIF", "U5", "west")], russian=[gun])
    own_turn(game)
    assert named(game, "IIF").location.hex.column <= 11


def test_a_tank_fears_a_gun_that_must_be_hidden_somewhere():
    hidden = "{units: [45mm PTP obr. 32], set_up: {rows: K-M}}"
    game = battle("control: {hexes: [L5]}", terrain="L3: brush, L8: brush", german=[PANZER], russian=hidden)
    lairs = {game.map.name(menace.at) for menace in all_menaces(appraisal_of(game, "german"))}
    assert lairs == {"L3", "L8"}


def test_tanks_together_fear_a_gun_less_and_one_that_has_fired_less_still():
    def peril(tanks, fired=None):
        russian = {"K5": [vehicle("T-34 M41", "west")]}
        play = position("movement", german={hex: [vehicle("PzKpfw IIIH", "east")] for hex in tanks}, russian=russian)
        play.weapon("T-34 M41/76L").fired = fired
        appraisal = appraisal_of(play.game, "german")
        return threats(appraisal, appraisal.vehicles[0], attacking=True).on_the_way.max()

    assert peril(["C5"]) > 1.2 * peril(["C5", "C4", "C6"])
    assert peril(["C5"]) > 2 * peril(["C5"], fired="first-fire")


def test_the_guns_turn_on_the_objective_and_leave_a_stranded_runner_alone():
    game = battle("control: {hexes: [G5]}", turns=2, german=[PANZER], russian=[at("4-4-7", "G5"), at("4-4-7", "G3")])
    own_turn(game, until=Phase.PREP_FIRE)
    appraisal = appraisal_of(game, "german")
    assert priority(appraisal, game.map.location("G5")) > 2 * priority(appraisal, game.map.location("G3"))
    runners = [PANZER, at("Pz IIIH", "C3", "east", "status: immobilized")]
    game = battle("exit: {points: 5, by: {hexes: [A5]}}", german=runners, russian=[FAR_SQUAD])
    own_turn(game, until=Phase.PREP_FIRE)
    appraisal = appraisal_of(game, "russian")
    assert priority(appraisal, game.map.location("C5")) > 3 * priority(appraisal, game.map.location("C3"))


def test_a_close_support_tank_blinds_the_gun_that_threatens_the_others():
    ours = [at("A10 Mk IA CS", "C5", "east"), at("Crusader I", "E4", "east")]
    game = battle("control: {hexes: [M5]}", british=ours, german=[at("PaK 38", "K5", "west"), at("4-6-7", "M5")])
    shot = next(advice for advice in own_turn(game, until=Phase.MOVEMENT) if advice.command.tag == "shoot")
    assert (shot.command.ammo, game.map.name(shot.command.target)) == ("smoke", "K5")
    assert "blind" in shot.reason


def test_the_last_tank_does_not_spend_the_last_turn_on_a_shot_that_cannot_win():
    game = battle("control: {hexes: [E5]}", turns=1.5, german=[PANZER], russian=[at("BT-5 M34", "E5", "east")])
    while game.state.turn == 1:
        game.apply(game.deciding, registry.player("idle").decide(TacticalSeat(game, game.deciding), Random(0)))
    assert "shoot" not in [advice.command.tag for advice in own_turn(game, until=Phase.MOVEMENT)]
    assert "shoot" in [advice.command.tag for advice in own_turn(game, until=Phase.DEFENSIVE_FIRE)]
    assert places(game, "german") == ["E5"]


def test_a_defender_drives_into_his_building_on_his_last_turn():
    victory, terrain = "control: {buildings: [E5]}", "E5: stone-building"
    game = battle(victory, terrain, turns=1.5, russian=[at("4-4-7", "G5")], german=[PANZER, at("2-4-7", "E5")])
    while game.state.attacker == "russian":
        game.apply(game.deciding, registry.player("idle").decide(TacticalSeat(game, game.deciding), Random(0)))
    own_turn(game)
    assert places(game, "german") == ["E5"] and named(game, "IIIH").skirting is None


def test_the_unit_that_is_missed_least_bars_the_only_exit_when_tanks_come_near():
    def sentries(tank_at):
        germans = [at("4-6-7", "B4", more="with: HMG"), at("2-4-7", "C3")]
        exit = "exit: {points: 5, by: {hexes: [A5]}}"
        game = battle(exit, "B4: woods, C3: woods", russian=[at("T-34 M41", tank_at, "west")], german=germans)
        while game.state.attacker == "russian":
            game.apply(game.deciding, registry.player("idle").decide(TacticalSeat(game, game.deciding), Random(0)))
        own_turn(game, until=Phase.CLOSE_COMBAT)
        return [unit.type.strength for unit in game.state.at(game.map.location("A5"))]

    assert (sentries("O5"), sentries("EE5")) == (["2-4-7"], [])

"""Standing orders by hex, by unit and by odds, and the small questions of a player who is away."""

from sangar.core.fire_orders import FireOrder
from sangar.core.hexes import Hex, Location
from sangar.tactical.action import DONE
from sangar.tactical.infantry import hiding
from sangar.tactical.infantry.move import Move
from tests.matches import match

WATCH = """
title: Watch
map: blank[A-M]
terrain: {H3: woods, H7: woods}
turns: 2
moves_first: german
sides:
  german: {san: 0, forces: [{units: [{unit: 4-6-7, at: B5}]}]}
  russian: {san: %d, forces: [{units: [{unit: 4-5-8, at: H3}, {unit: 4-5-8, at: H7}]}]}
victory: {side: german, control: {hexes: H3}}
rules: [no-concealment]
"""
C5, D5, E5 = (Hex(column, 5) for column in (2, 3, 4))
NORTH, SOUTH = ("russian-A",), ("russian-B",)


def walked(*orders, general="hold", hidden=(), dice=(5, 6) * 9, away=False, san=0):
    """A squad crosses the open, towards two that watch it."""
    played = match(WATCH % san)
    game, chair = played.game, played.seating.chairs["russian"]
    played.seating.online, chair.standing_order, chair.away = True, general, away
    played.give_fire_orders("russian", orders)
    while game.state.steps[-1].tag != "movement":
        played.submit(game.deciding, [DONE])
    for id in hidden:
        hiding.hide(game.state, game.state.units[id])
    game.dice.load(dice)
    played.submit("german", [Move(("german-A",), Location(hex)) for hex in (C5, D5, E5)])
    played.play_out()
    return game


def shots(game):
    return [(game.map.name(event.origins[0]), event.place.hex) for event in game.journal if event.kind == "fire"]


def test_by_hex_the_fire_waits_until_he_is_there():
    assert {hex for _, hex in shots(walked(FireOrder(hexes=(D5,))))} == {D5}


def test_by_unit_only_those_named_fire():
    assert shots(walked(FireOrder(units=SOUTH))) == [("H7", C5)]


def test_by_odds_a_shot_is_taken_only_if_its_chance_is_that_good():
    assert [bool(shots(walked(FireOrder(odds=odds), general="good-odds"))) for odds in (30, 45)] == [True, False]


def test_an_earlier_order_keeps_a_unit_from_the_later_ones_and_from_the_general_one():
    assert {origin for origin, _ in shots(walked(FireOrder("hold", NORTH), FireOrder()))} == {"H7"}
    assert {origin for origin, _ in shots(walked(FireOrder("hold", NORTH), general="good-odds"))} == {"H7"}


def test_the_defender_is_asked_in_the_hexes_that_he_marked():
    game = walked(FireOrder("ask", hexes=(D5,)))
    assert (game.deciding, game.state.units["german-A"].location.hex) == ("russian", D5)


def test_a_hidden_unit_comes_out_only_if_it_is_named_and_has_its_shot():
    for order in (FireOrder(), FireOrder(units=NORTH, odds=95)):
        game = walked(order, general="good-odds", hidden=NORTH)
        assert game.state.units["russian-A"].hidden_at and game.deciding == "german"
    assert shots(walked(FireOrder(units=NORTH, hexes=(E5,)), hidden=NORTH))[0] == ("H3", E5)


def test_online_a_side_with_only_a_dummy_to_fire_is_still_asked():
    bluff = (
        WATCH.replace("{unit: 4-5-8, at: H3}, {unit: 4-5-8, at: H7}", "{unit: dummy, at: H3}, {unit: 7-0, at: H7}") % 0
    )
    for online in (True, False):
        played, asked = match(bluff), set()
        played.seating.online = online
        played.play_out()
        while played.game.state.attacker == "german":
            asked.add((played.game.deciding, played.game.state.steps[-1].tag))
            played.submit(played.game.deciding, [DONE])
            played.play_out()
        assert (("russian", "final-fire") in asked) is online


def test_a_player_who_is_away_is_not_asked_about_his_sniper():
    """The squad takes its check with a 5, which is the Russian SAN."""
    asked, away = (
        walked(FireOrder(units=SOUTH), dice=(3, 4, 2, 3, 1, 1, 1), san=5, away=each) for each in (False, True)
    )
    assert (asked.deciding, asked.question is not None) == ("russian", True)
    assert away.question is None and any(event.kind == "sniper" for event in away.journal)

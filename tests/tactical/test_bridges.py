"""Beneath the bridge at N5 of the `woods` board, which a stream passes from N4 to N6."""

from sangar.core.explain import total
from sangar.tactical.infantry.cover import cover
from tests.tactical.battles import at, battle
from tests.tactical.marching import march, reach


def beside_the_bridge(hex):
    play = battle([at(hex, "4-6-7", "8-1")], [{"units": ["4-4-7"], "enter": "A1", "turn": 3}], None, map="woods")
    play.skip_to("movement")
    return play


def test_a_stream_can_be_followed_beneath_a_bridge():
    assert march(beside_the_bridge("N4"), "4-6-7 8-1", "N5@-1 N6") == 6


def test_the_deck_is_reached_only_by_the_road():
    play = beside_the_bridge("N5@-1")
    steps = {name for name, route in reach(play, "8-1").items() if len(route.commands) == 1}
    assert steps == {"N4", "N6", "M5", "O5"}
    assert play.refusal(play.step("8-1", "N5")) == play.refusal(play.step("8-1", "M6")) == "B6.4"
    assert total(play.game.ground.entry(play.at("N5@-1"), play.at("M5")).terms) == 4  # up into brush


def test_beneath_a_bridge_is_seen_along_the_stream_and_not_from_the_deck():
    play = beside_the_bridge("N4")
    seen = play.game.map.seen_from(play.at("N5@-1"))
    assert play.at("N3") in seen
    assert play.at("N5") not in seen
    assert play.at("L6") in play.game.map.seen_from(play.at("N5"))
    assert play.at("L6") not in seen


def test_the_bridge_gives_no_cover_to_those_beneath_it_who_wade_as_in_the_stream():
    play = beside_the_bridge("N4")
    assert cover(play.game, play.at("N4"), play.at("N5@-1")).tem is None
    assert play.game.ground.wading(play.at("N5@-1")).rule == "B20.6"

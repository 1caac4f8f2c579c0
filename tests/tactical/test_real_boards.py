"""Moves on VASL's boards, priced as in the rulebook's examples and in published play."""

import pytest

from sangar.core.hexes import Location, neighbours
from sangar.tactical.infantry.cover import cover
from sangar.tactical.infantry.exits import Exit
from tests.tactical.battles import at, battle
from tests.tactical.marching import march, reach

pytestmark = pytest.mark.usefixtures("vasl_boards")


def on_board(board, hex, victory=None):
    play = battle([at(hex, "4-6-7", "8-1")], [{"units": ["4-4-7"], "enter": "A1", "turn": 3}], victory, map=board)
    play.skip_to("movement")
    return play


@pytest.mark.parametrize(
    ("board", "path", "mf"),
    [
        ("2", "AA3 AA2 Z1/Z2/Y2 Y1 X0 W1", 6),
        ("2", "X2 X3/Y3/Y4 X4/Y4 Y5", 4),
        ("2", "D3 D4/E4/E5 D5", 3),
        ("2", "D3 D4/E4/E5 E5", 2),
        ("3", "V4 W4", 2),
        ("3", "W3 W4", 4),
        ("5", "H3 I4", 1),
        ("5", "I10 I9", 1),
    ],
)
def test_a_published_move_costs_what_was_published(board, path, mf):
    start, _, steps = path.partition(" ")
    assert march(on_board(board, start), "4-6-7 8-1", steps) == mf


def test_a_big_building_is_climbed_only_by_its_stairwell():
    play = on_board("1", "F5")
    assert play.refusal(play.step("8-1", "F5@1")) == "B23.4"
    assert reach(play, "8-1")["1F5@1"].cost == 5


def test_a_bridge_is_left_only_by_its_road():
    play = on_board("5", "Y8")
    assert sum(len(route.commands) == 1 for route in reach(play, "8-1").values()) == 2


def test_a_bridge_gives_cover_except_along_its_road():
    game = on_board("5", "Y8").game
    bridge = game.map.location("Y8")
    tems = [cover(game, Location(hex), bridge).tem for hex in neighbours(bridge.hex)]
    assert [tem is None for tem in tems] == list(game.map.hexes[bridge.hex].roads)
    assert {tem[::2] for tem in tems if tem} == {(1, "B6.31")}


def test_the_marketplace_is_open_underneath_and_a_building_above():
    play = on_board("12", "Q7", {"control": {"buildings": "R6"}})
    assert march(play, "4-6-7 8-1", "R7") == 1
    assert play.state.control == (None,)
    assert march(play, "4-6-7 8-1", "R6 R6@1 R7@1") == 6
    assert play.game.ground.at(play.at("R7@1")).tem == 3


def test_a_squad_bypasses_off_the_edge_of_board_2():
    play = on_board("2", "X1", {"exit": {"points": 2, "by": "X0"}})
    march(play, "4-6-7", "X0/W1")
    assert play.refusal(Exit(play.ids("4-6-7"))) is None


@pytest.mark.parametrize(("board", "hex"), [("1", "J3"), ("2", "X2"), ("4", "P5")])
def test_every_route_on_a_real_board_can_be_walked_for_its_price(board, hex):
    play = on_board(board, hex)
    start, routes = play.game.snapshot(), reach(play, "4-6-7 8-1")
    assert any(move.bypass for route in routes.values() for move in route.commands)
    for route in routes.values():
        play.game.restore(start)
        for move in route.commands:
            spent = play.plan(move)[2].pace.spent
            play.do(move)
        assert (play.state.units["german-B"].location, spent) == (route.to, route.cost)

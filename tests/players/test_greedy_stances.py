"""The greedy player at a wall and in a depression."""

from sangar.tactical.infantry.crest_moves import Crest
from sangar.tactical.infantry.fire import Fire
from sangar.tactical.infantry.wall_advantage import WallAdvantage
from tests.players.test_greedy_decisions import decision, player_turn, race
from tests.positions import position

COPSE = {"C3": "woods", "C3-C4": "wall"}


def test_it_mans_a_wall_that_faces_the_enemy_and_leaves_it_when_outflanked():
    play = position("rally", german={"C3": ["4-6-7"]}, russian={"C6": ["4-4-7"]}, terrain=COPSE)
    assert decision(play.game) == WallAdvantage(play.at("C3"))
    enemies = {"C6": ["4-4-7"], "C1": ["4-4-7"]}
    play = position("rally", german={"C3": ["4-6-7 wall-advantage"]}, russian=enemies, terrain=COPSE)
    assert decision(play.game) == WallAdvantage(play.at("C3"), claim=False)


def test_it_lines_the_bank_that_faces_the_enemy_and_fires_over_it():
    game = race("4-6-7@E9", "4-4-7@E5", "E5", terrain="D4: wadi, E5: wadi, F4: wadi")
    commands = player_turn(game, "russian") + player_turn(game, "russian")
    assert Crest(("russian-A",), game.map.location("E5"), 3) in commands
    assert Fire(("russian-A",), game.map.location("E9")) in commands

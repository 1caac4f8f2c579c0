"""The greedy player at a wall and in a depression."""

from sangar.tactical.infantry.crest_moves import Crest
from sangar.tactical.infantry.fire import Fire
from sangar.tactical.infantry.wall_advantage import WallAdvantage
from tests.players.test_greedy_decisions import decision
from tests.positions import position

COPSE = {"C3": "woods", "C3-C4": "wall"}
WADI = dict.fromkeys(("D4", "E5", "F4"), "wadi")


def test_it_mans_a_wall_that_faces_the_enemy_and_leaves_it_when_outflanked():
    play = position("rally", german={"C3": ["4-6-7"]}, russian={"C6": ["4-4-7"]}, terrain=COPSE)
    assert decision(play.game) == WallAdvantage(play.at("C3"))
    enemies = {"C6": ["4-4-7"], "C1": ["4-4-7"]}
    play = position("rally", german={"C3": ["4-6-7 wall-advantage"]}, russian=enemies, terrain=COPSE)
    assert decision(play.game) == WallAdvantage(play.at("C3"), claim=False)


def test_it_lines_the_bank_that_faces_the_enemy_and_fires_over_it():
    play = position("advance", german={"E5": ["4-6-7"]}, russian={"E9": ["4-4-7"]}, terrain=WADI)
    assert decision(play.game) == Crest(play.ids("4-6-7"), play.at("E5"), 3)
    play = position(german={"E5": ["4-6-7 crest-s"]}, russian={"E9": ["4-4-7"]}, terrain=WADI)
    assert decision(play.game) == Fire(play.ids("4-6-7"), play.at("E9"))

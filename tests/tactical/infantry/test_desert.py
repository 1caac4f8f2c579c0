"""Desert ground: what it costs, what cover it gives, and who fails to rout in it."""

import pytest

from sangar.tactical.infantry.advance import Advance
from sangar.tactical.infantry.rout import Rout
from tests.positions import position


def cost(terrain, **how):
    play = position("movement", german={"C2": ["4-6-7"]}, terrain=terrain)
    return play.plan(play.step("4-6-7", "C3", **how))[2].pace.spent


def modifiers(terrain, firer="C2"):
    play = position(german={firer: ["4-6-7"]}, russian={"C6": ["4-4-7"]}, terrain=terrain)
    return {term.rule: term.value for term in play.plan(play.shot("4-6-7", "C6")).aims[0].drm}


@pytest.mark.parametrize(
    ("terrain", "mf"),
    [
        ({"C3": "scrub"}, 1),
        ({"C3": "hammada"}, 1),
        ({"C3": "deir"}, 1),
        ({"C3": "hillock"}, 1),
        ({"C3": "wadi"}, 2),
        ({"C3": ("wadi", "hammada")}, 2),
        ({"C3": "sand"}, 2),
        ({"C3": ("sand", "level-1")}, 4),
        ({"C3": "low-dune", "C2-C3": "dune-crest"}, 3),
        ({"C3": "sand", "C2-C3": "track"}, 1),
        ({"C2-C3": "track"}, 1),
        ({"C3": "broken-ground"}, 2),
        ({"C3": "olive-grove"}, 2),
        ({"C3": "vineyard"}, 2),
        ({"C3": "cactus-patch"}, 3),
        ({"C3": "palms"}, 1),
        ({"C3": "swamp"}, 4),
    ],
)
def test_the_cost_of_entering(terrain, mf):
    assert cost(terrain) == mf


@pytest.mark.parametrize(
    ("terrain", "drm"),
    [
        ({"C6": "deir"}, {"F4.5": 1}),
        ({"C6": "deir", "C5": "deir", "C4": "deir"}, {"F4.5": 1}),
        ({"C6": "deir", "C5": "deir", "C4": "deir", "C3": "deir"}, {}),
        ({"C6": "deir", "C2": "level-1"}, {}),
        ({"C6": "deir", "C2": "hillock"}, {}),
        ({"C6": ("deir", "crag")}, {"B17": 1}),
        ({"C6": "hillock"}, {}),
        ({"C5": "hillock"}, {"F6.5": 1}),
        ({"C5": "hillock", "C2": "level-1"}, {}),
        (dict.fromkeys(("C2", "C3", "C4", "C5"), "hillock"), {}),
        ({"C5-C6": "dune-crest"}, {"F7.5": 1}),
        ({"C5-C6": "dune-crest", "C2": "level-1"}, {}),
        ({"C6": "broken-ground"}, {"F13.1": 1}),
        ({"C5-C6": "cactus-hedge"}, {"B9.3": 1}),
    ],
)
def test_the_cover_against_fire_from_four_hexes(terrain, drm):
    assert modifiers(terrain) == drm


def test_a_deir_takes_away_ffmo_and_scrub_does_not():
    for terrain, rules in (("deir", ["F4.5", "A4.6"]), ("scrub", ["A4.6", "A4.6"])):
        play = position("movement", russian={"C7": ["4-4-7"]}, german={"C2": ["4-6-7"]}, terrain={"C6": terrain})
        play.do(play.step("4-4-7", "C6"))
        assert [term.rule for term in play.plan(play.shot("4-6-7", "C6")).aims[0].drm] == rules


def test_a_cactus_hedge_is_crossed_by_minimum_move_difficult_advance_or_low_crawl():
    terrain = {"C2-C3": "cactus-hedge"}
    play = position("movement", german={"C2": ["4-6-7"]}, terrain=terrain)
    assert play.refusal(play.step("4-6-7", "C3")) == "B9.7"
    assert play.refusal(play.step("4-6-7", "C3", mode="minimum")) is None
    play = position("advance", german={"C2": ["4-6-7"]}, terrain=terrain)
    assert play.plan(Advance(play.ids("4-6-7"), play.at("C3"))).tired
    play = position("rout", german={"C2": ["4-6-7 broken dm"]}, terrain=terrain)
    assert play.refusal(Rout("german-A", play.at("C3"), low_crawl=True)) is None


@pytest.mark.parametrize(("ground", "enemy", "survives"), [("scrub", "H1", 1), ("scrub", "G1", 0), ("brush", "H1", 0)])
def test_in_the_desert_only_an_enemy_within_six_hexes_makes_a_failure_to_rout_fatal(ground, enemy, survives):
    terrain = {"A2": "water", "Z9": ground}
    play = position("rout", russian={"A1": ["4-4-7 broken dm"]}, german={enemy: ["4-6-7/MMG"]}, terrain=terrain)
    squad = play.unit("4-4-7")
    play.skip_to("advance")
    assert play.state.alive(squad) == survives
    assert ("beyond six hexes" in play.log()) == survives

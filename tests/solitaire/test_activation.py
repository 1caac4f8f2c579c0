import pytest

from sangar.core.explain import total
from sangar.solitaire.mission import mission_of
from sangar.solitaire.state import mission_state
from sangar.solitaire.suspects.activation import check, modifiers, provoke
from sangar.solitaire.suspects.triggers import trigger_of
from sangar.tactical.infantry.advance import Advance
from sangar.tactical.infantry.concealment import detect, gain_concealment
from sangar.tactical.infantry.movement import FireWindow
from tests.solitaire.suspected import enemies, mission, run, suspect_at, suspects_in

NOTHING, REAL, LIES_LOW = 6, 1, (6, 5)
ONE_SQUAD = [(3, 4), (3, 4)]
"""On table A1, and then the army's usual one."""


def triggered(play, suspect):
    game = play.game
    return trigger_of(game, mission_of(game.scenario), suspect_at(play, suspect), game.state.on_map("british"))


@pytest.mark.parametrize(
    ("enemy", "terrain", "within", "beyond"),
    [("german", "open", "G5", "H5"), ("italian", "open", "E5", "F5"), ("german", "woods", "E5", "F5")],
)
def test_a_standing_unit_forces_a_check_within_the_range_for_its_cover(enemy, terrain, within, beyond):
    top = {"terrain": {"A5": terrain}}
    play = mission({"A5": ["4-5-7"]}, "rally", enemy=enemy, suspects=[within, beyond], top=top)
    assert triggered(play, within) and not triggered(play, beyond)


def test_a_unit_in_a_stone_building_must_be_adjacent():
    play = mission({"C5": ["4-5-7"]}, "rally", suspects=["C6", "C7"], top={"terrain": {"C5": "stone-building"}})
    assert "ADJACENT" in triggered(play, "C6").why and not triggered(play, "C7")


def test_a_vehicle_in_the_open_uses_only_the_short_ranges():
    play = mission({"A5": ["Matilda II"]}, "rally", suspects=["E5", "F5"])
    assert triggered(play, "E5") and not triggered(play, "F5")


def test_running_in_the_open_is_seen_at_twelve_hexes_and_the_new_squad_may_fire_at_once():
    play = mission({"A5": ["4-5-7"]}, suspects=["N5"])
    play.do(play.step("4-5-7", "B5"), [REAL, *ONE_SQUAD])
    assert enemies(play) == [("4-6-7", "N5")] and not suspects_in(play)
    assert "is a target at −2 DRM and range 12" in play.log() and "A1 (house table)" in play.log()
    assert isinstance(play.state.steps[-1], FireWindow)
    assert play.refusal(play.shot("4-6-7", "B5")) is None


def test_assault_movement_at_that_range_risks_only_one_long_range_roll():
    play = mission({"A5": ["4-5-7"]}, suspects=["N5"])
    play.do(play.step("4-5-7", "B5", mode="assault"), [LIES_LOW])
    assert suspects_in(play) == ["N5"] and not play.dice


@pytest.mark.parametrize(
    ("desert", "roll", "real"), [(False, (1, 1), True), (False, (1, 2), False), (True, (1, 2), True)]
)
def test_long_range_activation_is_likelier_in_the_desert(desert, roll, real):
    play = mission({"A5": ["4-5-7"]}, suspects=["R5"], desert=desert)
    play.do(play.step("4-5-7", "B5"), [roll, *([6] * desert + ONE_SQUAD) * real])
    assert bool(enemies(play)) == real


@pytest.mark.parametrize(
    ("desert", "place", "rolled"), [(False, "S5", False), (True, "Z5", True), (True, "AA5", False)]
)
def test_long_range_reaches_16_hexes_or_in_the_desert_24(desert, place, rolled):
    play = mission({"A5": ["4-5-7"]}, suspects=[place], desert=desert)
    play.do(play.step("4-5-7", "B5"), [LIES_LOW] * rolled)
    assert ("long range" in play.log()) == rolled


def test_a_stack_is_rolled_for_at_long_range_once_in_its_move():
    play = mission({"A5": ["4-5-7"]}, suspects=["R5"])
    play.do(play.step("4-5-7", "B5"), [LIES_LOW])
    play.done()
    play.do(play.step("4-5-7", "C5"))
    assert play.log().count("long range") == 1


def test_the_nearest_checks_first_and_a_real_unit_helps_its_neighbours():
    play = mission({"A5": ["4-5-7"]}, suspects=["J5", "H5"], ac=2)
    play.do(play.step("4-5-7", "B5"), [2, *ONE_SQUAD, 3, *ONE_SQUAD])
    assert enemies(play) == [("4-6-7", "H5"), ("4-6-7", "J5")]
    assert mission_state(play.state).resolved == 2


@pytest.mark.parametrize(
    ("place", "settings", "drm"),
    [
        ("M5", {}, 0),
        ("M5", {"vpos": ["M6"]}, -1),
        ("M5", {"vpos": ["M5"]}, -3),
        ({"at": "M5", "attitude": "advance"}, {"vpos": ["M5"]}, -1),
        ("P5", {}, -1),
        ("P5@1", {}, -2),
        ("M5", {"village": "blank"}, 1),
        ("M5", {"city": "blank"}, 2),
        ({"at": "M5", "attitude": "advance"}, {"city": "blank"}, 0),
    ],
)
def test_the_drm_of_a_check(place, settings, drm):
    top = {"terrain": {"P5": ["stone-building", "two-storey"]}}
    play = mission({"A1": ["4-5-7"]}, "rally", suspects=[place], top=top, **settings)
    suspect = suspect_at(play, place if isinstance(place, str) else place["at"])
    assert total(modifiers(play.game, mission_of(play.game.scenario), suspect)) == drm


def test_an_advance_forces_a_check():
    play = mission({"A5": ["4-5-7"]}, "advance", suspects=["H5"])
    play.do(Advance(play.ids("4-5-7"), play.at("B5")), [NOTHING])
    assert not suspects_in(play)


def test_everybody_is_looked_at_as_the_enemy_prep_fire_phase_begins():
    play = mission({"A5": ["4-5-7"]}, "prep-fire", suspects=["E5", "M5"], ac=0, top={"moves_first": "german"})
    assert suspects_in(play) == ["M5"]


def test_a_broken_unit_forces_no_check():
    play = mission({"A5": ["4-5-7"], "A10": ["8-0"]}, "rally", suspects=["C1"])
    play.unit("4-5-7").broken = True
    run(play, provoke(play.game, mission_of(play.game.scenario), play.state.on_map("british")))
    assert suspects_in(play) == ["C1"]


def test_at_night_an_s_must_see_the_unit():
    play = mission({"A5": ["4-5-7"]}, "rally", suspects=["C5", "D5"], rules={"night": {"nvr": 2}})
    assert triggered(play, "C5") and not triggered(play, "D5")


def test_fire_that_tells_forces_a_check_and_falls_on_what_appears():
    play = mission({"A5": ["4-5-7"]}, "prep-fire", suspects=["F5"])
    play.do(play.shot("4-5-7", "F5"), [(1, 3), REAL, *ONE_SQUAD, (5, 4)])
    assert "fire found it" in play.log() and play.unit("4-6-7").broken


def test_fire_with_no_effect_leaves_it_unknown():
    play = mission({"A5": ["4-5-7"]}, "prep-fire", suspects=["F5"])
    play.do(play.shot("4-5-7", "F5"), [(5, 4)])
    assert suspects_in(play) == ["F5"]


def test_whoever_walks_into_one_finds_out_what_it_is():
    play = mission({"A5": ["4-5-7"]}, "rally", suspects=["Q5"])
    run(play, detect(play.game, "british", play.at("Q5")), [REAL, *ONE_SQUAD])
    assert enemies(play) == [("4-6-7", "Q5")]


def test_an_s_denies_concealment_and_takes_it_away():
    play = mission({"A5": ["4-5-7"]}, suspects=["Q5"], top={"terrain": {"A5": "woods"}})
    squad = play.unit("4-5-7")
    run(play, gain_concealment(play.game, [squad]))
    assert not squad.concealed
    squad.concealed = True
    play.do(play.step("4-5-7", "B5"), [LIES_LOW])
    assert not squad.concealed


def test_a_raised_ac_number_holds():
    play = mission({"A5": ["4-5-7"]}, "rally", suspects=["Q5"], ac=2)
    mission_state(play.state).ac_change = 1
    run(play, check(play.game, suspect_at(play, "Q5"), "a test"), [3, *ONE_SQUAD])
    assert enemies(play)


def test_infantry_are_told_in_the_first_turn_that_a_move_wakes_the_suspects():
    play = mission({"A1": ["4-5-7"]})
    remarks = [text for module in play.game.modules for text in module.remarks(play.game, [play.unit("4-5-7")])]
    assert any("can make many S? check" in text for text in remarks)

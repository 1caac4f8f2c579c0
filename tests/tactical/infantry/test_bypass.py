"""Bypass (A4.3). The building and wall are laid out as in the example to A4.31."""

from sangar.tactical import catalog
from sangar.tactical.action import DONE
from sangar.tactical.infantry.movement import Movement
from tests.positions import position
from tests.tactical.marching import figures, march, reach, stride

FARM = {"D4": "wooden-building", "D4-D5": "wall"}


def beside_the_farm(*stack, at="D3", russian=None, **terrain):
    return position("movement", german={at: stack or ["4-6-7"]}, russian=russian or {}, terrain=FARM | terrain)


def test_two_hexsides_cost_one_mf_and_three_cost_two():
    play = beside_the_farm()
    assert figures(play, stride(play, "4-6-7", "D4/C4/C5"))[0] == 1
    assert figures(play, stride(play, "4-6-7", "D4/C4/C5/D5"))[0] == 2
    assert play.preview(stride(play, "4-6-7", "D4/C4/C5")).summary == "Move in bypass of D4, past C4, C5: 1 MF"


def test_bypass_uphill_costs_double():
    play = beside_the_farm(D4=["woods", "level-1"])
    assert march(play, "4-6-7", "D4/C4") == 2


def test_the_hexsides_must_follow_on_from_where_the_unit_stands():
    play = beside_the_farm()
    assert play.refusal(stride(play, "4-6-7", "D4/C5")) == "A4.31"
    assert play.refusal(stride(play, "4-6-7", "D4/C4/E5")) == "A4.31"


def test_only_woods_and_buildings_are_bypassed_and_not_in_a_gully():
    for words in ("brush", "stone-rubble", ["woods", "gully"]):
        play = beside_the_farm(D4=words)
        assert play.refusal(stride(play, "4-6-7", "D4/C4")) == "A4.31"


def test_from_its_corner_a_unit_enters_one_of_two_hexes_or_the_obstacle():
    play = beside_the_farm()
    march(play, "4-6-7", "D4/C4/C5")
    assert [figures(play, play.step("4-6-7", to))[0] for to in ("C5", "D5", "D4")] == [1, 2, 2]
    assert play.refusal(play.step("4-6-7", "E5")) == "A4.31"


def test_another_mf_takes_a_unit_on_round_the_same_obstacle():
    play = beside_the_farm()
    assert march(play, "4-6-7", "D4/C4/C5 D4/D5 E5") == 3


def test_a_unit_cannot_turn_back_along_the_hexside_that_it_came_by():
    play = beside_the_farm()
    march(play, "4-6-7", "D4/C4/C5")
    assert play.refusal(stride(play, "4-6-7", "D4/C5")) == "A4.31"


def test_one_bypass_leads_into_the_next():
    play = beside_the_farm(C5="woods")
    assert march(play, "4-6-7", "D4/C4 C5/C4 B4") == 3


def test_a_unit_cannot_stop_in_bypass():
    play = beside_the_farm()
    march(play, "4-6-7", "D4/C4")
    assert play.refusal(DONE) == "A4.32"
    march(play, "4-6-7", "D4")
    assert play.refusal(DONE) is None


def test_a_unit_cannot_start_a_bypass_that_it_could_not_finish():
    play = beside_the_farm(at="G1")
    march(play, "4-6-7", "F1 E2 D2 D3", mode="double-time")
    assert play.refusal(stride(play, "4-6-7", "D4/C4/C5")) is None
    assert play.refusal(stride(play, "4-6-7", "D4/C4/C5/D5")) == "A4.32"


def test_each_part_of_a_stack_that_splits_in_bypass_must_go_on():
    play = beside_the_farm("4-6-7", "4-6-8")
    march(play, "4-6-7 4-6-8", "D4/C4")
    march(play, "4-6-7", "C5")
    play.done()
    assert play.refusal(DONE) == "A4.32"
    assert march(play, "4-6-8", "C4") == 2


def test_a_leader_cannot_leave_his_squad_stranded_in_bypass():
    play = beside_the_farm("4-6-7", "8-1", at="H1")
    march(play, "4-6-7 8-1", "G2 F2 E3 D2 D3 D4/C4", mode="double-time")
    assert play.refusal(play.step("8-1", "C5")) == "A4.32"


def test_a_known_enemy_in_the_obstacle_bars_bypass():
    play = beside_the_farm(russian={"D4": ["4-4-7"]})
    assert play.refusal(stride(play, "4-6-7", "D4/C4")) == "A4.3"


def test_a_concealed_enemy_can_be_bypassed_and_keeps_his_concealment():
    play = beside_the_farm(russian={"D4": ["4-4-7 concealed"]})
    march(play, "4-6-7", "D4/C4/C5 C5")
    assert play.unit("4-4-7").concealed


def test_a_unit_pinned_in_bypass_stays_in_the_hex_and_uncovers_whoever_hides_there():
    play = beside_the_farm(russian={"D4": ["4-2-6 concealed"], "A4": ["4-4-7"]})
    play.do(stride(play, "4-6-7", "D4/C4"))
    play.do(play.shot("4-4-7", "D4"), dice=[(4, 5), (4, 4)])
    play.done()
    assert isinstance(play.state.steps[-1], Movement)
    assert play.unit("4-6-7").pinned and play.unit("4-6-7").location == play.at("D4")
    assert not play.unit("4-2-6").concealed


def test_routes_use_bypass_unless_asked_to_keep_to_cover():
    play = beside_the_farm(C4="brush", C5="brush", E4="brush", E5="brush")
    assert reach(play, "4-6-7")["D5"].cost == 3
    assert reach(play, "4-6-7", "cover")["D5"].cost == 4


def test_an_imagined_stack_in_bypass_may_stop_if_its_leader_cannot_lift_his_load():
    play = beside_the_farm("4-6-7 concealed", russian={"D1": ["4-4-7"]}, D2="woods")
    play.do(stride(play, "4-6-7", "D4/C4"))
    view = play.game.view("russian")
    [marker] = view.state.on_map("german")
    mortar = [catalog.weapon_type("german", "50mm MTR")]
    crew, leader = (catalog.unit_type("german", name) for name in ("2-2-8", "8-1"))
    for guess, may_stop in (([(leader, mortar)], True), ([(crew, ()), (leader, ())], False)):
        assert play.game.imagine(view, {marker.id: guess}, "seed").allows("german", DONE) == may_stop

"""The corner between two rowhouses (B23.71)."""

from tests.positions import position

ROW = {"E4": "stone-building", "E5": "stone-building", "E4-E5": "rowhouse"}


def stepping_out(**russian):
    play = position("movement", german={"E4": ["4-6-7"]}, russian=russian, terrain=ROW)
    play.do(play.step("4-6-7", "E5"))
    return play


def test_a_unit_goes_round_by_the_side_that_nobody_watches():
    assert stepping_out(B4=["4-4-7"]).unit("4-6-7").location.hex.row == 5


def test_watched_from_both_sides_it_is_in_the_open_at_the_corner_and_then_goes_in():
    play = stepping_out(B4=["4-4-7"], H4=["4-5-8"])
    shots = [play.shot(firer, "E4") for firer in ("4-4-7", "4-5-8")]
    assert [play.plan(shot).aims[0].modifier for shot in shots if not play.refusal(shot)] == [-2]
    play.done()
    assert play.unit("4-6-7").location == play.at("E5")
    assert play.plan(play.shot("4-4-7", "E5")).aims[0].modifier == 2
    play.done()
    assert "1 MF left" in play.game.view("german").prompt


def test_a_unit_that_breaks_at_the_corner_is_back_where_it_came_from():
    play = stepping_out(B4=["4-4-7"], H4=["4-5-8"])
    shot = next(shot for firer in ("4-4-7", "4-5-8") if not play.refusal(shot := play.shot(firer, "E4")))
    play.do(shot, [(3, 4), (4, 4)])
    play.skip_to("defensive-fire")
    assert (play.unit("4-6-7").broken, play.unit("4-6-7").location) == (True, play.at("E4"))

"""Streams, fords, marsh and bridges, and the inside of a factory."""

import pytest

from sangar.tactical.infantry.advance import Advance
from sangar.tactical.infantry.rout import Rout
from tests.positions import position


def at_the_bank(terrain, phase="movement", counter="4-6-7", **more):
    return position(phase, german={"C2": [counter]}, terrain=terrain, **more)


@pytest.mark.parametrize(
    ("words", "mf", "cx"),
    [
        (("stream", "dry"), 2, False),
        (("stream",), 3, False),
        (("stream", "deep"), 4, True),
        (("stream", "ford"), 2, False),
        (("stream", "deep", "ford"), 3, False),
        (("stream", "flooded", "ford"), 4, True),
    ],
)
def test_a_stream_costs_by_its_depth_and_a_ford_is_one_class_shallower(words, mf, cx):
    play = at_the_bank({"C3": words})
    assert play.plan(play.step("4-6-7", "C3"))[2].pace.spent == mf
    play.do(play.step("4-6-7", "C3"))
    assert play.unit("4-6-7").cx == cx


def test_a_flooded_stream_and_the_marsh_that_joins_it_cannot_be_entered():
    play = at_the_bank({"C3": "marsh", "C4": "marsh", "C5": ("stream", "flooded"), "D2": ("stream", "flooded")})
    assert [play.refusal(play.step("4-6-7", to)) for to in ("C3", "D2")] == ["B20.44", "B20.44"]


def test_marsh_that_joins_a_dry_stream_is_a_mudflat():
    play = at_the_bank({"C3": "marsh", "C4": "marsh", "C5": ("stream", "dry")})
    assert play.plan(play.step("4-6-7", "C3"))[2].pace.spent == 2


def test_fording_takes_the_whole_move_and_is_hazardous_in_every_phase():
    river = {"C3": ("river", "shallow")}
    play = at_the_bank(river, "advance")
    assert play.refusal(Advance(play.ids("4-6-7"), play.at("C3"))) == "B21.41"
    play = at_the_bank(river, russian={"C4": ["4-4-7"]})
    play.do(play.step("4-6-7", "C3"))
    assert play.plan(play.shot("4-4-7", "C3")).aims[0].modifier == -2
    play.skip_to("defensive-fire")
    assert [term.rule for term in play.plan(play.shot("4-4-7", "C3")).aims[0].drm] == ["A4.62"]


def test_a_broken_unit_must_leave_the_water_and_cannot_crawl_out():
    play = at_the_bank({"C2": ("river", "shallow")}, "rout", "4-6-7 broken")
    assert play.refusal(Rout("german-A", play.at("C3"), low_crawl=True)) == "B21.43"
    assert play.refusal(Rout("german-A", play.at("C3"))) is None


@pytest.mark.parametrize(
    ("words", "light", "heavy"),
    [("stream", None, "B20.6"), ("marsh", None, "B16.32"), (("river", "shallow"), "B21.42", "B21.42")],
)
def test_men_in_water_fire_at_half_strength_and_without_heavy_weapons(words, light, heavy):
    play = at_the_bank({"C2": words}, "prep-fire", "4-6-7/LMG/MMG", russian={"C3": ["4-4-7"]})
    assert play.plan(play.shot("4-6-7", "C3")).aims[0].column == 4
    assert [play.refusal(play.shot(f"4-6-7/{gun}", "C3")) for gun in ("LMG", "MMG")] == [light, heavy]


def test_inside_a_factory_a_hex_costs_one_mf_and_gives_one_tem():
    factory = {"C2": "factory", "C3": "factory"}
    play = at_the_bank(factory)
    assert play.plan(play.step("4-6-7", "C3"))[2].pace.spent == 1
    play = position(german={"C2": ["4-6-7"], "C5": ["4-6-8"]}, russian={"C3": ["4-4-7"]}, terrain=factory)
    assert [play.plan(play.shot(firer, "C3")).aims[0].modifier for firer in ("4-6-7", "4-6-8")] == [1, 3]

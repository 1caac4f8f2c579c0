from random import Random

import pytest

from sangar import registry
from sangar.core.errors import InputError
from sangar.core.explain import Term
from sangar.core.hexes import Location
from sangar.players.tactics.land import land_of
from sangar.tactical import sight
from sangar.tactical.action import DONE
from sangar.tactical.infantry.advance import Advance
from sangar.tactical.infantry.rout import BreakVoluntarily, Rout
from sangar.tactical.map_overrides import AddMarker, RemoveMarker
from sangar.tactical.markers import MarkerKind
from sangar.tactical.seat import TacticalSeat
from tests.positions import position

SCENARIO = """\
title: Smoke
map: blank
markers:
  - {marker: Smoke, at: [C4, C5]}
  - {marker: blaze, at: C2}
turns: 3
sides:
  german: {forces: {units: [4-6-7], set_up: {hexes: [C2, C3]}}}
  russian: {forces: {units: [4-4-7], set_up: C8}}
victory: {side: german, control: {hexes: C8}}
"""


def marked(markers, phase="prep-fire", **how):
    """`markers` are like `smoke C4, wreck C5`."""
    play = position(phase, **{"german": {"C2": ["4-6-7"]}, "russian": {"C7": ["4-4-7"]}} | how)
    for kind, name in map(str.split, markers.split(", ")):
        play.do(AddMarker(MarkerKind(kind), play.at(name)))
    return play


def hindrance(play, viewer, target):
    line = sight.line(play.game, play.at(viewer), play.at(target))
    assert sight.field_of_view(play.game, play.at(viewer)).get(play.at(target)) == (
        None if line.blocked else line.hindrance
    )
    return "blocked" if line.blocked else line.hindrance


def drm(play, target="C7"):
    return [(term.value, term.label) for term in play.plan(play.shot("4-6-7", target)).aims[0].drm]


@pytest.mark.parametrize(
    ("markers", "out", "back"),
    [
        ("smoke C4", 3, 3),
        ("dispersed-smoke C4", 2, 2),
        ("wp C4", 2, 2),
        ("dispersed-wp C4", 1, 1),
        ("blaze C4", 3, 3),
        ("burning-wreck C4", 2, 2),
        ("smoke C4, wp C4", 3, 3),
        ("smoke C4, wp C5", 5, 5),
        ("smoke C4, smoke C5", "blocked", "blocked"),
        ("smoke C2", 4, 3),
        ("smoke C2, wp C7", "blocked", "blocked"),
        ("smoke C2, dispersed-wp C5", 5, 4),
        ("smoke C1, smoke C8, smoke D4", 0, 0),
        ("wreck C4, wreck C4", 1, 1),
        ("wreck C2, wreck C7", 0, 0),
        ("wreck C4, blaze C4", 3, 3),
    ],
)
def test_markers_hinder_the_line_from_c2_to_c7_and_back(markers, out, back):
    play = marked(markers)
    assert (hindrance(play, "C2", "C7"), hindrance(play, "C7", "C2")) == (out, back)


def test_a_line_along_a_hexside_meets_the_thicker_smoke_beside_it():
    assert hindrance(marked("wp D2"), "C3", "E3") == 2
    assert hindrance(marked("wp D2, smoke D3"), "C3", "E3") == 3


def test_smoke_adds_to_the_terrain_and_blocks_with_it():
    play = marked("smoke C4", terrain={"C4": "grain", "C5": "grain", "C6": "grain"})
    assert (hindrance(play, "C2", "C6"), hindrance(play, "C2", "C7")) == (5, "blocked")
    assert "smoke in C4 (+3)" in play.preview(play.shot("4-6-7", "C7")).reason


def test_smoke_is_two_levels_tall_and_wp_four():
    hills = {"C2": "level-2", "C7": "level-2"}
    assert hindrance(marked("smoke C4", terrain=hills), "C2", "C7") == 0
    assert hindrance(marked("wp C4", terrain=hills), "C2", "C7") == 2
    assert hindrance(marked("smoke C4", terrain=hills), "C2", "C6") == 3


def test_from_above_it_smoke_hinders_only_its_blind_hexes():
    play = marked("smoke C5", terrain={"C1": "level-3"})
    assert [hindrance(play, "C1", to) for to in ("C4", "C5", "C6", "C7", "C8")] == [0, 3, 3, 3, 0]


def test_smoke_upstairs_does_not_hinder_the_ground_floor():
    play = marked("smoke C4@1", terrain={"C4": "two-storey"})
    assert (hindrance(play, "C2", "C4"), hindrance(play, "C2", "C4@1")) == (0, 3)


def test_a_wreck_hinders_only_at_its_own_level_and_where_both_ends_see_it():
    assert hindrance(marked("wreck C4", terrain={"C2": "level-1"}), "C2", "C7") == 0
    assert hindrance(marked("wreck F2"), "C3", "I3") == 1
    assert hindrance(marked("wreck F2", terrain={"D2": "woods"}), "C3", "I3") == 0


def test_markers_hinder_both_ways_alike_between_those_outside_smoke():
    chance = Random(3)
    play = marked(
        "wreck C4", terrain={f"{row}{number}": f"level-{number % 4}" for row in "HP" for number in range(1, 9)}
    )
    game, places = play.game, chance.sample(play.game.map.locations, 70)
    for place in places[40:]:
        play.do(AddMarker(chance.choice([kind for kind in MarkerKind if kind != "blaze"]), Location(place.hex)))
    lines = [(sight.line(game, a, b), sight.line(game, b, a)) for a in places[:40] for b in places[:40]]
    assert all(out == back for out, back in lines)
    assert sum(out.hindrance > 0 for out, _ in lines) > 100


def test_a_shot_names_each_marker():
    assert drm(marked("dispersed-wp C2, wreck C4, wreck C7", terrain={"C5": "grain"})) == [
        (1, "wreck"),
        (1, "LOS Hindrance"),
        (1, "dispersed WP in C2"),
        (1, "from inside smoke"),
        (1, "wreck in C4"),
    ]


def test_a_wreck_shelters_only_a_target_with_no_other_cover():
    assert drm(marked("wreck C7", terrain={"C7": "stone-building"})) == [(3, "stone building")]
    assert drm(marked("burning-wreck C7")) == [(2, "burning wreck in C7")]


@pytest.mark.parametrize(("markers", "residual"), [("wreck C3", 2), ("dispersed-wp C3", 2), ("dispersed-wp C5", 1)])
def test_markers_cancel_ffmo_and_weaken_residual_fire_only_from_outside_the_target_hex(markers, residual):
    play = marked(markers, "movement", russian={"C6": ["4-4-7"]})
    play.do(play.step("4-6-7", "C3"))
    attack = play.plan(play.shot("4-4-7", "C3"))
    assert [term.value for term in attack.aims[0].drm] == [1, -1]
    assert attack.residual() == residual


def test_residual_fire_meets_the_smoke_in_its_location():
    play = marked("wp C3", "movement", german={"C2": ["4-6-7"], "B2": ["4-6-8"]}, russian={"C6": ["4-4-7"]})
    play.do(play.step("4-6-7", "C3", mode="assault"))
    play.do(play.shot("4-4-7", "C3"), [(5, 6)])
    while play.game.deciding != "german":
        play.done()
    play.do(play.step("4-6-8", "C3", mode="assault"), [(5, 6)])
    attack = next(event for event in play.game.journal if event.rule == "A8.22")
    assert attack.figures[-1].terms == (Term(2, "WP in C3", "A24.2"),)


def test_smoke_costs_one_mf_doubled_uphill_and_ends_the_road_bonus():
    play = marked("smoke C3, wp B2, wreck D2", "movement", terrain={"B2": "level-1"}, roads=[["C2", "C3"]])
    entries = [play.game.ground.entry(play.at("C2"), play.at(to)) for to in ("C3", "B2", "D2")]
    assert [entry.cost for entry in entries] == [2, 4, 1]
    play.do(play.step("4-6-7", "C3"))
    assert not play.state.steps[1].pace.all_road


def test_smoke_does_not_make_an_advance_difficult():
    play = marked("smoke C3", "advance", terrain={"C3": "stone-rubble"})
    play.do(Advance(play.ids("4-6-7"), play.at("C3")))
    assert not play.unit("4-6-7").cx


def test_nobody_enters_a_blaze_until_it_is_removed():
    play = marked("blaze C3", "movement", terrain={"C3": "woods"})
    assert play.refusal(play.step("4-6-7", "C3")) == "B25.4"
    assert play.at("C3") not in [route.to for route in play.game.routes("german", play.ids("4-6-7"))]
    play.do(RemoveMarker(MarkerKind.BLAZE, play.at("C3")))
    assert play.refusal(play.step("4-6-7", "C3")) is None
    assert play.log().splitlines()[-1] == "Override: the German player removed a blaze marker from C3"


def test_a_broken_unit_must_rout_out_of_a_blaze():
    play = marked("blaze C2", "rout", german={"C2": ["4-6-7 broken"]}, terrain={"C2": "woods", "C1": "woods"})
    assert play.refusal(DONE) == "B25.4"
    play.do(Rout("german-A", play.at("C1")))
    play.skip_to("advance")
    assert play.alive("4-6-7")


def test_an_unbroken_unit_breaks_to_escape_a_blaze_or_is_lost():
    forces = {"german": {"C2": ["4-6-7", "4-6-8"]}, "russian": {"Z7": ["4-4-7"]}}
    play = marked("blaze C2", "rout", terrain={"C1": "woods"}, **forces)
    assert play.game.forced("german") is None
    play.do(BreakVoluntarily("german-A"))
    play.do(Rout("german-A", play.at("C1")))
    play.done()
    assert "4-6-8 B will be lost in the blaze" in play.preview(DONE).notes[0]
    play.skip_to("advance")
    assert (play.alive("4-6-7"), play.alive("4-6-8")) == (True, False)


def test_the_computer_allows_for_smoke_and_runs_from_a_blaze():
    play = marked("blaze C2, smoke C4", "rout", terrain={"C1": "woods"})
    land = land_of(play.game.ground)
    assert not land.seen(play.at("C7"))[land.number[play.at("C2")]]
    while play.game.deciding == "german" and play.state.phase == "rout":
        play.do(registry.player("greedy").decide(TacticalSeat(play.game, "german"), Random(1)))
    play.skip_to("advance")
    assert play.alive("4-6-7")


def test_a_scenario_starts_with_its_markers_and_nobody_sets_up_in_a_blaze():
    game = registry.new_game(registry.scenario_from_text(SCENARIO, "smoke.yaml"), "1")
    assert not sight.sees(game, game.map.location("C3"), game.map.location("C8"))
    game.apply("russian", next(game.offers("russian", ["russian-A"])))
    game.apply("russian", DONE)
    assert [game.map.name(route.to) for route in game.routes("german", ["german-A"])] == ["C3"]


@pytest.mark.parametrize(("wrong", "cause"), [("marker: fog, at: C2", "fog"), ("marker: blaze, at: C22", "no hex")])
def test_a_bad_marker_is_refused_with_its_line(wrong, cause):
    with pytest.raises(InputError, match=cause) as error:
        registry.scenario_from_text(SCENARIO.replace("marker: blaze, at: C2", wrong), "smoke.yaml")
    assert error.value.line == 5

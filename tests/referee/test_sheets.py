import pytest

from sangar import registry
from sangar.referee.sheets.contents import SHEETS, TABLES
from sangar.referee.sheets.infantry_fire import Volley, ends
from sangar.tactical.infantry.fire_table import fate


def filled(id, **given):
    return SHEETS[id].fill({name.replace("_", "-"): value for name, value in given.items()}, registry.RULEBOOK)


def look(id, **given):
    sheet = filled(id, **given)
    shown = {blank.name.replace("-", "_"): blank.value for blank in sheet.blanks}
    assert given.items() <= shown.items() and not sheet.problems
    return {finding.heading: finding for finding in sheet.findings}


def verdicts(id, **given):
    return [finding.verdict for finding in look(id, **given).values()]


def allowed(id, **given):
    return {heading for heading, finding in look(id, **given).items() if finding.tone == "yes"}


@pytest.mark.parametrize("sheet", TABLES, ids=lambda sheet: sheet.id)
def test_a_table_answers_with_every_choice_at_its_last_option(sheet):
    last = {blank.name: (blank.options or [blank.value or "yes"])[-1] for blank in filled(sheet.id).blanks}
    findings = filled(sheet.id, **last).findings
    assert findings and all(each.verdict for each in findings)


@pytest.mark.parametrize(("firepower", "drm"), [(4, 0), (16, 2), (36, -3)])
def test_one_attack_breaks_a_squad_as_often_as_the_table_says(firepower, drm):
    found, expected = ends([Volley(firepower, drm, 1)], 7), fate(firepower, drm, 1, 7)
    assert list(found.values()) == pytest.approx(list(expected))


def test_two_attacks_leave_a_squad_unharmed_only_if_each_does():
    volley = Volley(2, 1, 0)  # too weak for a K, so the squad stays whole
    once, twice = ends([volley], 7), ends([volley] * 2, 7)
    assert twice["unharmed"] == pytest.approx(once["unharmed"] ** 2) and sum(twice.values()) == pytest.approx(1)


def test_a_big_attack_is_better_against_cover_and_two_small_ones_in_the_open():
    assert verdicts("split", first="4", second="4", drm="2")[0] == "One big attack"
    assert verdicts("split", first="4", second="4", drm="-2")[0] == "Two small ones"


def test_a_leader_does_not_direct_a_group_that_spans_locations():
    together, apart = (look("split", leader="A −2 leader", **more)["One big attack"] for more in ({}, {"apart": "yes"}))
    assert together.detail.endswith("at −2.") and apart.detail.endswith("at +0.")


def test_a_squad_kills_a_tank_below_its_ccv_and_defends_with_it():
    found = look("close-combat-vehicle")
    odds = dict(found["The Infantry's attack"].odds[0].chances)
    assert (odds["burns"] + odds["wrecked"], odds["immobilized"]) == pytest.approx((6 / 36, 4 / 36))
    assert "At 1-1" in found["The vehicle's attack"].detail


@pytest.mark.parametrize(
    ("given", "detail"),
    [
        ({"leader": "9-1"}, "CCV 6, at −1"),
        ({"state": "In Motion", "escort": "A squad"}, "CCV 5, at +4"),
        ({"state": "Immobilized", "ce": "yes", "ambush": "The Infantry"}, "CCV 5, at −3"),
        ({"pinned": "yes", "cx": "yes"}, "CCV 4, at +1"),
    ],
)
def test_the_modifiers_of_close_combat_against_a_vehicle(given, detail):
    assert look("close-combat-vehicle", **given)["The Infantry's attack"].detail.startswith(detail)


def test_only_german_infantry_may_try_for_an_atmm():
    assert "atmm" not in [blank.name for blank in filled("close-combat-vehicle").blanks]
    found = look("close-combat-vehicle", side="German", unit="4-6-7", enemy="Russian", atmm="yes")
    assert "With the ATMM" in [odds.title for odds in found["The Infantry's attack"].odds]


def test_close_combat_at_two_to_one_kills_below_seven():
    found = look("close-combat", ours="8", theirs="4")
    assert dict(found["Your attack"].odds[0].chances) == pytest.approx(
        {"eliminated": 15 / 36, "Reduced": 6 / 36, "no effect": 15 / 36}
    )
    assert sum(dict(found["Both at once"].odds[0].chances).values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("given", "verdict"),
    [
        ({}, "Hits on 9, To Kill 6"),
        ({"facing": "Side", "ce": "yes"}, "Hits on 10, To Kill 11"),
        ({"facing": "Side", "range": "1"}, "Hits on 11, To Kill 12"),
        ({"drm": "-2", "motion": "In Motion"}, "Hits on 9, To Kill 6"),
        ({"cover": "Woods", "concealed": "yes"}, "Hits on 6, To Kill 6"),
        ({"firer": "Panzerfaust", "range": "6"}, "No"),
    ],
)
def test_a_panzer_iv_against_a_t34(given, verdict):
    assert look("hit-and-kill", **given)["The shot"].verdict == verdict


def test_a_firer_of_another_army_gives_way_to_one_of_the_army_chosen():
    blanks = {blank.name: blank for blank in filled("hit-and-kill", side="Russian", firer="PzKpfw IVH").blanks}
    assert blanks["firer"].value in blanks["firer"].options and "PzKpfw IVH" not in blanks["firer"].options


def test_a_bad_number_is_named_and_nothing_is_answered():
    sheet = filled("fire", fp="lots", drm="+")
    assert [problem.split(":")[0] for problem in sheet.problems] == ["Firepower", "DRM"] and not sheet.findings


def test_table_1_point_blank_range_needs_both_to_have_stopped():
    assert verdicts("1") == ["Case J +2; Case L −1", "No Case J; Case L −1"]
    assert verdicts("1", defender="In Motion") == ["Case J +2; no Case L", "Case J +2; no Case L"]


def test_table_2_an_armor_leader_directs_only_a_group_with_his_mg():
    assert all("MG" in group or "All" in group for group in allowed("2")) and len(allowed("2")) == 4
    assert "The vehicle's MG alone" not in allowed("2", leader="A leader on foot")


def test_table_3_a_failed_check_stuns_and_a_pin_does_not():
    assert verdicts("3", crew="Fails its MC")[:4] == [
        "Stunned",
        "It stops at once, for no MP",
        "Buttons up",
        "Button up",
    ]
    assert verdicts("3", crew="Is pinned", men="Are pinned") == ["It keeps going", "Stays CE", "Button up", "Yes", "No"]


def test_table_4_hatches_and_movement_change_the_usage_drm():
    assert verdicts("4", moved="Has moved")[:5] == ["Usage DRM +1", "Usage DRM +1", "Usage DRM +3", "No", "No"]
    assert verdicts("4", hull="An AFV, CE") == [
        "Usage DRM +0",
        "No",
        "Usage DRM +0",
        "Usage DRM +0",
        "A dr of 2 or less",
    ]


def test_table_5_multipliers():
    assert verdicts("5", moment="Moving, and has not stopped") == ["×¼", "×¼", "×¼", "×⅛", "×⅛", "×½"]
    assert verdicts("5", moment="In Advancing Fire, having moved and stopped") == ["×½", "×½", "×½", "×¼", "×¼", "×1"]


def test_table_6a_options_narrow_once_the_defenders_have_fired():
    assert allowed("6a", defender="A half-squad", marker="Marked First Fire") == {"CC Reaction Fire"}
    upstairs = allowed("6a", way="Bypasses, and they are upstairs")
    assert "Fire out of the hex, while the AFV is there" in upstairs and "CC Reaction Fire" not in upstairs


def test_table_6b_says_that_it_cannot_rule_on_a_compelled_flamethrower():
    found = look("6b", marker="Marked Final or Intensive Fire", moment="Over, with no effect")
    assert (found["Holding fire"].tone, found["A flamethrower"].tone, found["A LATW"].tone) == ("no", "unknown", "yes")
    assert found["CC Reaction Fire"].verdict.startswith("Yes, as FPF")


def test_table_7_only_a_leader_takes_a_weapon_from_a_routing_friend():
    assert allowed("7", phase="Your Rout Phase") == set()
    assert allowed("7", phase="Your Rout Phase", taker="A leader") == {"Recovery from a broken friend"}
    assert verdicts("7", jungle="yes", night="yes")[1].endswith("+3")


@pytest.mark.parametrize(
    ("side", "expected"),
    [
        ("Its covered arc", ["TEM +3", "TEM +0", "TEM +3", "TEM +3, at half FP", "TEM +5 To Hit"]),
        ("Outside its covered arc", ["No", "TEM +5", "TEM +5", "No", "TEM +5 To Hit"]),
        ("Its own hex", ["No", "TEM +5", "TEM +3", "No", "TEM +5 To Hit"]),
    ],
)
def test_table_8_the_tem_of_a_pillbox(side, expected):
    found = look("8", side=side)
    weapons = ("Small arms, MG or IFE", "A flamethrower", "A thrown DC", "Canister", "A bomb, from any direction")
    assert [found[weapon].verdict for weapon in weapons] == expected
    assert side != "Its own hex" or (found["Close Combat, by Infantry"].tone, found["An OVR"].tone) == ("yes", "no")


def test_table_9_an_improbable_hit_and_a_critical_hit_on_infantry():
    assert [each.split(" (")[0] for each in verdicts("9", drm="7")[1:5]] == [
        *("Critical Hit on the hull", "Hit on the turret", "Hit on the hull", "Miss")
    ]
    assert "An Original 3 to 4" in look("9", type="Infantry Target Type", drm="-1")


def test_table_10_a_confined_road_doubles_the_price_of_each_obstacle():
    found = look("10", mover="Fully tracked, CE", obstacle="Two vehicles")
    assert [found[way].verdict.split()[0] for way in ("A road, at the road rate", "A road through woods")] == [
        "4½",
        "8½",
    ]


def test_table_11_only_a_hard_hindrance_is_a_drm_to_a_lane():
    assert verdicts("11", what="Nothing") == ["4 FP at −2", "4 FP", "4 FP at −2"]
    assert verdicts("11", what="Grain")[:2] == ["4 FP at −1", "2 FP"]
    assert verdicts("11", what="Orchard")[:2] == ["4 FP at +0", "2 FP"]

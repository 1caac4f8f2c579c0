"""Surrender, guards, escape and unarmed units."""

from dataclasses import replace

import pytest

from sangar.core.explain import total
from sangar.core.procedure import Choose
from sangar.tactical import catalog, snapshots
from sangar.tactical.action import DONE
from sangar.tactical.infantry import threats
from sangar.tactical.infantry.advance import Advance
from sangar.tactical.infantry.captivity import book, captivity, set_free
from sangar.tactical.infantry.combat import CloseAttack, Withdraw
from sangar.tactical.infantry.escorts import Escort
from sangar.tactical.infantry.exits import Exit
from sangar.tactical.infantry.guards import AbandonPrisoners, DeployGuard, Massacre, TransferPrisoners
from sangar.tactical.infantry.interdiction import interdictor
from sangar.tactical.infantry.move import Move
from sangar.tactical.infantry.rout import BreakVoluntarily, Rout
from sangar.tactical.infantry.surrender import REFUSE, no_quarter
from sangar.tactical.modules.no_quarter import NoQuarter
from sangar.tactical.overrides import ImposeCheck
from sangar.tactical.state import Result
from sangar.tactical.units import Captive
from sangar.tactical.victory import casualty_points
from tests.positions import position
from tests.tactical.battles import at, battle, play_out
from tests.tactical.riding import paddock

BROKEN = "4-4-7 broken dm"
MISS = (5, 6)


def holding(play, guard, *strengths):
    """Give a unit prisoners, lettered P, Q, ..."""
    unit = play.unit(guard)
    side = play.state.enemy(unit.side)
    for letter, strength in zip("PQRSTUV", strengths, strict=False):
        unit.prisoners += (Captive(side, catalog.unit_type(side, strength), letter),)
        book(play.state, unit.prisoners[-1])
    captivity(play.state).begun = True
    return play


def held(play, guard):
    return [captive.type.strength for captive in play.unit(guard).prisoners]


def points(play, side="russian"):
    """What that side has lost, were the game to end now."""
    final = play.state.copy()
    final.result = Result(side, "")
    return casualty_points(final, side)


def choose(play, start, dice=()):
    play.do(Choose([option.startswith(start) for option in play.game.question.options].index(True)), dice)


def unarmed(play):
    return [unit for unit in play.state.units.values() if unit.has("unarmed")]


def cornered(*counters, german=("4-6-7",), **setting):
    """Broken Russians in the open beside the Germans, with woods two hexes behind them."""
    setting.setdefault("terrain", {"K7": "woods"})
    return position("rout", russian={"K5": list(counters or [BROKEN])}, german={"K4": list(german)}, **setting)


def test_a_stack_surrenders_together_to_the_captor_that_is_chosen_and_leaves_its_weapons():
    play = cornered("4-4-7/LMG broken dm", "8-0 broken dm", german=["4-6-7", "2-4-7"])
    play.done()
    assert play.game.deciding == "german"
    choose(play, "2-4-7")
    assert (held(play, "2-4-7"), points(play)) == (["4-4-7", "8-0"], 6)
    assert [each.location for each in play.state.dropped] == [play.at("K5")]
    assert snapshots.load(play.game, play.game.snapshot()).units == play.state.units


def test_a_refused_surrender_kills_the_stack_and_the_rest_of_its_side_runs_for_it():
    stacks = {"K5": [BROKEN], "R5": [BROKEN]}
    play = position("rout", russian=stacks, german={"K4": ["4-6-7"], "R4": ["4-6-7"]}, terrain={"R7": "woods"})
    play.done()
    choose(play, REFUSE)
    assert (points(play), no_quarter(play.game, "russian"), no_quarter(play.game, "german")) == (2, True, False)
    assert play.refusal(DONE) == "A10.5"
    play.do(Rout("russian-B", play.at("R6"), low_crawl=True))
    play.skip_to("advance")
    assert play.alive("russian-B")


@pytest.mark.parametrize(
    ("setting", "surrenders"), [("German", False), ("russian", True), ("both", False), ("no", True)]
)
def test_a_scenario_says_which_side_gives_no_quarter(setting, surrenders):
    play = cornered(modules=[NoQuarter.configure(setting)])
    assert (play.refusal(Rout("russian-A", play.at("K6"), low_crawl=True)) == "A20.21") == surrenders


@pytest.mark.parametrize(("year", "month", "merciless"), [(1942, 5, False), (1942, 6, True), (1944, 1, True)])
def test_nobody_gives_quarter_where_the_japanese_fight_from_june_1942(year, month, merciless):
    scenario = position(japanese={}, american={}, month=month).game.scenario
    assert bool(NoQuarter.implied(replace(scenario, year=year))) == merciless


def test_an_encircled_unit_surrenders_although_it_has_a_way_out_and_a_fanatic_never_does():
    play = cornered(f"{BROKEN} encircled", terrain={"K6": "woods"})
    assert play.refusal(Rout("russian-A", play.at("K6"))) == "A20.21"
    play = cornered(f"{BROKEN} encircled fanatic", terrain={"K6": "woods"})
    assert play.refusal(Rout("russian-A", play.at("K6"))) is None


def test_a_disrupted_defender_gives_up_as_the_rout_phase_begins():
    play = position("advancing-fire", german={"K4": ["4-6-7"]}, russian={"K5": ["4-2-6 broken disrupted"]})
    play.done()
    choose(play, "4-6-7")
    assert (play.state.phase, play.game.deciding, held(play, "4-6-7")) == ("rout", "german", ["4-2-6"])


def test_those_whom_nobody_has_room_to_guard_are_only_disarmed():
    play = cornered("4-2-6 broken disrupted", "4-2-6 broken disrupted", german=["8-1"])
    play.done()
    choose(play, "8-1")
    assert (held(play, "8-1"), len(unarmed(play)), points(play)) == (["4-2-6"], 1, 4)


@pytest.mark.parametrize(("guard", "rule"), [("4-6-7", None), ("2-4-7", "A20.52")])
def test_a_guard_who_is_outnumbered_neither_fires_nor_interdicts(guard, rule):
    play = holding(position(german={"K2": [guard]}, russian={"K4": [BROKEN]}), guard, "4-4-7")
    assert play.refusal(play.shot(guard, "K4")) == rule
    assert (interdictor(play.game, "russian", play.at("K5"), play.at("K4")) is None) == bool(rule)


def test_prisoners_pass_to_a_unit_with_room_for_them():
    play = holding(position("rally", german={"K5": ["4-6-7", "8-1"], "K6": ["2-4-7"]}), "4-6-7", "4-4-7", "4-2-6")
    guard, leader, stranger = play.ids("4-6-7", "8-1", "2-4-7")
    assert play.refusal(TransferPrisoners(guard, leader)) == "A20.51"
    assert play.refusal(TransferPrisoners(guard, stranger)) == "A20.5"
    play.do(TransferPrisoners(guard, leader, ("Q",)))
    assert (held(play, "4-6-7"), held(play, "8-1")) == (["4-4-7"], ["4-2-6"])


def test_even_a_russian_squad_deploys_at_will_to_guard_its_prisoners():
    play = holding(position(russian={"K5": ["4-4-7/LMG"]}), "4-4-7", "4-6-7")
    play.do(DeployGuard("russian-A"))
    halves = [(unit.type.strength, len(unit.weapons), len(unit.prisoners)) for unit in play.state.on_map("russian")]
    assert halves == [("2-3-7", 1, 0), ("2-3-7", 0, 1)]


def test_abandoned_prisoners_earn_nothing_and_to_kill_them_is_a_massacre():
    play = holding(position("advance", german={"K5": ["4-6-7"]}), "4-6-7", "4-4-7")
    play.do(AbandonPrisoners("german-A"))
    assert points(play) == 0
    play.done()
    play.do(CloseAttack(("german-A",), (unarmed(play)[0].id,)))
    play.skip_to("rally", [(2, 3)])
    assert (points(play), no_quarter(play.game, "russian"), play.state.sides["russian"].elr) == (2, True, 4)


def test_a_massacre_is_for_the_ruthless_and_raises_the_victims_elr_once():
    play = holding(position(german={"K5": ["4-6-7"]}), "4-6-7", "4-4-7")
    assert play.refusal(Massacre("german-A", "P")) == "A20.4"
    play = holding(position(russian={"K5": ["4-4-7", "2-3-7"]}), "4-4-7", "2-4-7", "2-3-7", "8-0")
    play.do(Massacre("russian-A", "P"))
    assert play.refusal(Massacre("russian-A", "Q")) == "A7.35"
    play.do(Massacre("russian-B", "Q"))
    assert (points(play, "german"), play.state.sides["german"].elr, no_quarter(play.game, "german")) == (4, 4, True)
    play.done()
    assert play.refusal(play.step("4-4-7", "K6")) == "A3.3"


def test_a_berserk_unit_kills_the_prisoners_beside_it_and_calms_down():
    play = holding(position("rally", german={"K5": ["4-6-7", "2-4-7 berserk"]}), "4-6-7", "4-4-7")
    play.skip_to("prep-fire")
    assert (held(play, "4-6-7"), play.unit("2-4-7").berserk, no_quarter(play.game, "russian")) == ([], False, True)


def under_fire(*guards):
    return holding(position(russian={"K3": ["4-4-7"]}, german={"K5": list(guards)}), guards[0], "4-2-6")


def test_prisoners_share_their_guards_check_are_reduced_by_it_and_still_count_double():
    play = under_fire("4-6-7")
    play.do(play.shot("4-4-7", "K5"), [(2, 4), (2, 3), (3, 4)])
    assert (held(play, "4-6-7"), points(play)) == (["2-2-6"], 4)


def test_a_kill_may_fall_on_the_prisoners_instead_of_their_guard():
    play = holding(position(russian={"K4": ["4-4-7", "4-4-7"]}, german={"K5": ["4-6-7"]}), "4-6-7", "4-2-6")
    play.do(play.shot("russian-A russian-B", "K5"), [(1, 2), (1, 6)])
    assert (play.unit("4-6-7").broken, held(play, "4-6-7"), points(play)) == (True, [], 4)


@pytest.mark.parametrize("company", [[], ["8-1"]])
def test_when_a_guard_falls_another_takes_over_or_else_the_prisoners_go_free(company):
    play = holding(position(german={"K5": ["2-4-7 broken", *company]}), "2-4-7", "4-4-7")
    play.do(ImposeCheck("german-A", "NMC"), [(6, 6)])
    assert (len(unarmed(play)), points(play)) == ((0, 4) if company else (1, 0))
    assert not company or held(play, "8-1") == ["4-4-7"]


def fight(german, russian, **setting):
    return position("close-combat", german={"K5": german}, russian={"K5": russian}, **setting)


def test_a_capture_attempt_takes_the_inexperienced_whole_and_half_of_a_better_squad():
    """The example of A20.22."""
    play = fight(["8-3-8"], ["4-2-6", "4-2-6", "4-4-7/LMG"])
    play.do(CloseAttack(("german-A",), ("russian-A", "russian-B", "russian-C"), capture=True))
    play.done()
    play.done([(1, 2)])
    assert sorted(held(play, "8-3-8")) == ["2-3-7", "4-2-6", "4-2-6"]
    assert [unit.full_label for unit in play.state.on_map("russian")] == ["2-3-7 C/LMG"]


def test_a_side_that_is_wiped_out_takes_no_prisoners():
    play = fight(["4-6-7"], ["4-2-6"])
    play.do(CloseAttack(("german-A",), ("russian-A",), capture=True))
    play.done()
    play.do(CloseAttack(("russian-A",), ("german-A",)))
    play.done([(2, 3), (2, 2)])
    assert (play.alive("4-6-7"), play.alive("4-2-6"), points(play)) == (False, True, 0)


@pytest.mark.parametrize(("army", "counter", "drm"), [("russian", "4-4-7", 1), ("italian", "3-4-6", 0)])
def test_most_italians_are_no_harder_to_capture_than_to_kill(army, counter, drm):
    play = position("close-combat", british={"K5": ["4-5-7"]}, **{army: {"K5": [counter]}})
    assert total(play.plan(CloseAttack(("british-A",), (f"{army}-A",), True)).drm[0]) == drm


def test_the_berserk_are_not_captured():
    assert fight(["4-6-7"], ["4-4-7 berserk"]).refusal(CloseAttack(("german-A",), ("russian-A",), True)) == "A20.2"


def test_a_guard_attacks_others_at_half_strength():
    play = holding(fight(["4-6-7"], ["4-4-7"]), "4-6-7", "8-0")
    assert play.plan(CloseAttack(("german-A",), ("russian-A",))).odds == "1-2"


def uprising(*prisoners, dice, german=("2-4-7 broken",), enemy="russian"):
    play = position("advance", german={"K5": list(german)}, **{enemy: {}})
    holding(play, "german-A", *prisoners).done()
    if play.game.question:
        choose(play, "Turn on", dice)
    return play


def test_prisoners_who_pass_a_check_strike_a_broken_guard_first_and_take_his_arms():
    play = uprising("2-3-7", "4-4-7", dice=[(2, 3), (4, 4)])
    (rebel,) = unarmed(play)
    assert (play.game.deciding, held(play, "german-A")) == ("russian", ["4-4-7"])
    play.do(CloseAttack((rebel.id,), ("german-A",)), [(2, 3)])
    assert (play.alive("german-A"), rebel.type.strength, len(unarmed(play)), points(play)) == (False, "2-2-6", 1, 0)


def test_prisoners_must_attack_their_guard_and_the_dead_among_them_count_singly():
    play = uprising("4-4-7", dice=[(2, 3)], german=["2-2-8 broken", "2-4-7"])
    (rebel,) = unarmed(play)
    assert play.refusal(CloseAttack((rebel.id,), ("german-B",))) == "A20.55"
    play.do(CloseAttack((rebel.id,), ("german-A", "german-B")), [MISS])
    play.done()
    play.do(CloseAttack(("german-B",), (rebel.id,)))
    play.skip_to("rally", [(2, 3)])
    assert (points(play), no_quarter(play.game, "russian")) == (2, False)


def test_a_broken_guard_stays_in_the_melee_and_his_prisoners_may_withdraw_from_it():
    play = uprising("4-4-7", dice=[(2, 3)])
    (rebel,) = unarmed(play)
    play.do(CloseAttack((rebel.id,), ("german-A",)), [MISS])
    play.skip_to("rally")
    play.skip_to("close-combat")
    play.do(Withdraw((rebel.id,), play.at("K6")))
    play.skip_to("rally")
    assert (play.alive("german-A"), rebel.location, points(play)) == (True, play.at("K6"), 0)


def test_prisoners_are_warned_that_their_attack_uses_up_the_guard():
    play = uprising("4-4-7", dice=[(2, 3)])
    (rebel,) = unarmed(play)
    notes = play.game.preview(rebel.side, CloseAttack((rebel.id,), ("german-A",))).notes
    assert any(note.startswith("Nobody else may then attack") for note in notes)


def test_italians_do_not_try_to_escape_and_nobody_from_a_steady_guard():
    assert uprising("3-4-6", dice=[], enemy="italian").state.phase == "rally"
    assert uprising("4-4-7", dice=[], german=["2-4-7"]).state.phase == "rally"


@pytest.mark.parametrize("dummies", [0, 3])
def test_a_freed_prisoner_keeps_his_letter_and_so_tells_nothing_of_his_sides_other_counters(dummies):
    russian = {"K9": ["4-5-8"], "GG9": ["dummy"] * dummies}
    play = holding(position("rally", german={"K5": ["4-6-7"]}, russian=russian), "german-A", "4-4-7")
    play.do(AbandonPrisoners("german-A"))
    (freed,) = [unit for unit in play.game.view("german").state.units.values() if unit.has("unarmed")]
    assert (freed.letter, freed.id) == ("P", "russian-P1")


def at_large(phase, where, **forces):
    play = holding(position(phase, **forces), "german-A", "4-4-7")
    return play, set_free(play.state, play.unit("german-A").prisoners[0], play.at(where))


@pytest.mark.parametrize(("roll", "taken"), [((3, 4), True), (MISS, False)])
def test_an_unarmed_unit_bars_no_way_and_may_be_recaptured_on_the_spot(roll, taken):
    play, fugitive = at_large("movement", "K6", german={"K5": ["4-6-7"]})
    play.do(play.step("4-6-7", "K6"))
    choose(play, "Try to recapture", [roll])
    assert (bool(held(play, "4-6-7")), play.state.alive(fugitive), play.unit("4-6-7").melee) == (
        taken,
        not taken,
        not taken,
    )


def test_an_unarmed_unit_frightens_nobody_and_keeps_out_of_the_enemys_location():
    play, fugitive = at_large("advance", "K6", russian={}, german={"K5": ["4-6-7 broken"]})
    assert play.refusal(Advance((fugitive.id,), play.at("K5"))) == "A20.54"
    play.do(Advance((fugitive.id,), play.at("L5")))
    assert not play.unit("4-6-7").dm
    assert not threats.must_rout(play.game, play.unit("4-6-7"))


def test_an_unarmed_unit_that_spends_all_its_mf_finds_arms_on_a_two():
    play, fugitive = at_large("movement", "K6", russian={}, german={"A1": ["4-6-7 broken"]})
    play.dice.append((1, 1))
    for hex in ("K7", "K8", "K9"):
        play.do(Move((fugitive.id,), play.at(hex)))
    play.skip_to("defensive-fire")
    assert fugitive.type.strength == "4-2-6"


def test_guards_march_prisoners_off_a_friendly_edge_and_keep_the_points():
    play = battle([at("A5", "2-4-7"), at("K1", "4-6-7")], [at("GG9", "4-4-7")], {"casualty_points": 4})
    holding(play, "2-4-7", "4-4-7").skip_to("movement")
    assert play.refusal(Escort(play.ids("4-6-7"))) == "A20.53"
    play.do(Escort(play.ids("2-4-7")))
    assert (points(play, "german"), play_out(play).winner) == (0, "german")


def test_prisoners_taken_off_by_an_exit_count_double_at_the_end():
    play = battle([at("A5", "4-6-7"), at("K1", "8-0")], victory={"exit": {"points": 6, "by": {"hexes": ["A5"]}}})
    holding(play, "4-6-7", "4-4-7").skip_to("movement")
    play.do(Exit(play.ids("4-6-7")))
    assert (play.state.sides["german"].exit_points, play_out(play).winner) == (4, "german")


def test_the_prisoners_of_a_guard_who_dies_bailing_out_are_free_at_once():
    play = paddock("rout", german={"C3": ["2-4-7 mounted"], "A1": ["4-6-7"]}, russian={"C6": ["4-4-7"]})
    holding(play, "2-4-7", "2-3-7")
    play.do(BreakVoluntarily("german-A"), [(5, 6)])
    assert [unit.side for unit in play.state.at(play.at("C3"))] == ["russian"]

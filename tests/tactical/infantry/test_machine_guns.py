"""Manning, rate of fire, field of fire and malfunction."""

import pytest

from sangar.core.explain import total
from sangar.tactical.infantry.weapons import Recover
from tests.positions import position

MISS, KEEPS_ROF = (6, 5), (2, 6)
ENEMY = {"C9": ["4-4-7"], "E9": ["4-4-7"]}


def firepower(play, firers, target):
    return [total(aim.firepower) for aim in play.plan(play.shot(firers, target)).aims]


def test_a_squad_uses_two_pieces_and_a_half_squad_one():
    play = position(german={"C3": ["4-6-7/LMG/MMG", "2-4-7/LMG"]}, russian=ENEMY)
    assert firepower(play, "4-6-7/LMG 4-6-7/MMG", "C9") == [8]
    assert play.refusal(play.shot("4-6-7 4-6-7/LMG 4-6-7/MMG", "C9")) == "A7.35"
    assert play.refusal(play.shot("2-4-7 2-4-7/LMG", "C9")) == "A7.35"
    play.do(play.shot("4-6-7/LMG 4-6-7/MMG 2-4-7/LMG", "C9"), dice=[MISS])
    assert play.refusal(play.shot("4-6-7", "E9")) == play.refusal(play.shot("2-4-7", "E9")) == "A7.35"


def test_a_squad_and_its_gun_may_take_different_targets():
    play = position(german={"C3": ["4-6-7/LMG"]}, russian=ENEMY)
    play.do(play.shot("4-6-7", "C9"), dice=[MISS])
    assert play.refusal(play.shot("4-6-7/LMG", "E9")) is None


def test_one_leader_fires_a_gun_at_half_strength_and_two_at_full():
    play = position(german={"C3": ["9-2/MMG", "8-1"]}, russian=ENEMY)
    assert firepower(play, "9-2/MMG", "C9") == [2.5]
    attack = play.plan(play.shot("9-2/MMG 8-1", "C9"))
    assert (attack.aims[0].strength, attack.cowering) == ("5 FP +0", 0)


def test_the_best_spare_leader_directs_and_the_worst_helps_with_the_gun():
    play = position(german={"C3": ["4-6-7", "8-0/MMG", "9-2", "7-0"]}, russian=ENEMY)
    assert play.plan(play.shot("4-6-7 8-0/MMG 9-2", "C9")).aims[0].strength == "6½ FP −2"
    assert play.plan(play.shot("4-6-7 8-0/MMG 9-2 7-0", "C9")).aims[0].strength == "9 FP −2"


def test_each_gun_keeps_or_loses_its_own_rate_of_fire():
    play = position(german={"C3": ["4-6-7/LMG/MMG"]}, russian=ENEMY)
    play.do(play.shot("4-6-7/LMG 4-6-7/MMG", "C9"), dice=[KEEPS_ROF, (1, 2)])
    assert play.refusal(play.shot("4-6-7/LMG", "C9")) == "A7.1"
    assert play.refusal(play.shot("4-6-7/MMG", "C9")) is None


@pytest.mark.parametrize(("phase", "gunner"), [("prep-fire", "4-6-7/MMG pinned"), ("advancing-fire", "4-6-7/MMG")])
def test_there_is_no_rate_of_fire_when_pinned_or_advancing(phase, gunner):
    play = position(phase, german={"C3": [gunner]}, russian=ENEMY)
    play.do(play.shot("4-6-7/MMG", "C9"), dice=[KEEPS_ROF])
    assert play.refusal(play.shot("4-6-7/MMG", "C9")) == "A7.1"


def test_a_rate_kept_in_prep_fire_does_not_last_into_advancing_fire():
    play = position(german={"C3": ["4-6-7/MMG"]}, russian=ENEMY)
    play.do(play.shot("4-6-7/MMG", "C9"), dice=[KEEPS_ROF])
    play.skip_to("advancing-fire")
    assert play.refusal(play.shot("4-6-7/MMG", "C9")) == play.refusal(play.shot("4-6-7", "C9")) == "A7.1"


def test_a_heavy_gun_that_was_carried_cannot_use_advancing_fire():
    play = position("movement", german={"C3": ["4-6-7/MMG/LMG"]}, russian={"C9": ["4-4-7 broken"]})
    play.do(play.step("4-6-7", "C4"))
    play.skip_to("advancing-fire")
    assert play.refusal(play.shot("4-6-7/MMG", "C9")) == "A4.41"
    assert play.refusal(play.shot("4-6-7/LMG", "C9")) is None


def test_a_gun_that_has_fired_stays_spent_in_new_hands_but_its_new_owner_does_not():
    play = position("movement", german={"C3": ["4-6-7/LMG prep-fire broken", "hero"]}, russian={"C6": ["4-4-7 broken"]})
    play.do(Recover(*play.ids("hero", "4-6-7/LMG")), dice=[1])
    play.skip_to("advancing-fire")
    assert play.refusal(play.shot("hero/LMG", "C6")) == "A7.1"
    assert play.refusal(play.shot("hero", "C6")) == "A7.3"  # only too weak, at half of 1 FP
    play.skip_to("rout")
    assert not play.unit("hero").has_fired


@pytest.mark.parametrize(("terrain", "refusal"), [("woods", "A9.21"), ("stone-building", "A9.21"), ("brush", None)])
def test_a_heavy_gun_in_cover_keeps_to_its_arc(terrain, refusal):
    enemy = {"E9": ["4-4-7"], "E8": ["4-4-7"], "E1": ["4-4-7"]}
    play = position(german={"E5": ["4-6-7/MMG"]}, russian=enemy, terrain={"E5": terrain})
    play.do(play.shot("4-6-7/MMG", "E9"), dice=[KEEPS_ROF])
    assert play.refusal(play.shot("4-6-7/MMG", "E8")) is None
    assert play.refusal(play.shot("4-6-7/MMG", "E1")) == refusal


@pytest.mark.parametrize(("pinned", "refusal"), [(False, None), (True, "A9.21")])
def test_the_arc_of_first_fire_binds_only_a_pinned_gunner_in_final_fire(pinned, refusal):
    attackers = {"E10": ["4-4-7"], "E1": ["4-2-6"]}
    play = position("movement", russian=attackers, german={"E5": ["4-6-7/MMG"]}, terrain={"E5": "woods", "E9": "woods"})
    play.do(play.step("4-4-7", "E9"))
    play.do(play.shot("4-6-7/MMG", "E9"), dice=[KEEPS_ROF])
    play.unit("4-6-7").pinned = pinned
    play.skip_to("defensive-fire")
    assert play.refusal(play.shot("4-6-7/MMG", "E1")) == refusal


def test_beyond_16_hexes_a_gun_needs_a_leader_and_sees_only_the_broken_plainly():
    play = position(german={"A1": ["4-6-7/HMG", "7-0"]}, russian={"R1": ["4-4-7", "4-2-6 broken"], "Q1": ["4-4-7"]})
    assert firepower(play, "4-6-7/HMG", "Q1") == [7]
    assert play.refusal(play.shot("4-6-7/HMG", "R1")) == "A9.4"
    assert firepower(play, "4-6-7/HMG 7-0", "R1") == [3.5, 1.75]
    play.do(play.shot("4-6-7/HMG 7-0", "R1"), dice=[(4, 1), (1, 2), (1, 2)])
    assert "NMC on 4-2-6 B; PTC on 4-4-7 A" in play.log()


def test_a_gun_jams_on_its_breakdown_number_and_the_shot_still_counts():
    play = position(russian={"C3": ["4-4-7/LMG", "6-2-8", "10-3"]}, german={"C4": ["4-6-7"]})
    play.do(play.shot("4-4-7 4-4-7/LMG 6-2-8 10-3", "C4"), dice=[(5, 6), (1, 2)])
    assert "24 FP −3 2MC" in play.log()
    assert play.refusal(play.shot("4-4-7/LMG", "C4")) == "A9.7"


def test_random_selection_picks_which_of_two_guns_jams():
    play = position(german={"C3": ["4-6-7/LMG/MMG", "7-0"]}, russian=ENEMY)
    play.do(play.shot("4-6-7/LMG 4-6-7/MMG 7-0", "C9"), dice=[(6, 6), (2, 5)])
    assert [weapon.malfunctioned for weapon in play.unit("4-6-7").weapons] == [False, True]


def test_conscripts_jam_a_gun_one_sooner():
    play = position(german={"C3": ["2-3-6/LMG"]}, russian=ENEMY)
    play.do(play.shot("2-3-6/LMG", "C9"), dice=[MISS])
    assert play.unit("2-3-6").weapons[0].malfunctioned


def test_a_unit_that_wrecks_its_gun_has_still_fired():
    play = position(german={"C3": ["2-3-6/LMG", "7-0"]}, russian=ENEMY)
    play.do(play.shot("2-3-6/LMG 7-0", "C9"), dice=[(6, 6)])
    assert not play.unit("2-3-6").weapons
    assert play.refusal(play.shot("2-3-6", "E9")) == "A7.35"
    play.skip_to("movement")
    assert play.refusal(play.step("2-3-6", "C4")) == "A3.3"


def test_a_captured_gun_jams_sooner_and_fires_slower():
    play = position(german={"C3": ["4-6-7/MMG"]}, russian=ENEMY)
    play.unit("4-6-7").weapons[0].side = "russian"
    notes = play.preview(play.shot("4-6-7/MMG", "C9")).notes
    assert "The MMG of 4-6-7 A jams on 10 or more (17%) and fires again on a coloured 1 or less (A9.2, A9.7)." in notes


@pytest.mark.parametrize(
    ("jammed", "die", "left"), [(False, 2, []), (False, 3, [True]), (False, 4, [False]), (True, 3, [])]
)
def test_the_gun_of_the_dead_may_be_damaged(jammed, die, left):
    play = position(german={"C3": ["4-6-7"]}, russian={"C4": ["4-4-7/LMG"]})
    play.unit("4-4-7").weapons[0].malfunctioned = jammed
    play.do(play.shot("4-6-7", "C4"), dice=[(1, 1), die])
    assert [weapon.malfunctioned for _, weapon in play.state.dropped] == left

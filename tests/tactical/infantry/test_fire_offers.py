"""The first shot offered is the one that a player most likely means."""

from sangar.tactical.infantry.fire import Fire
from tests.positions import position

ENEMY = {"C9": ["4-4-7"]}


def offered(play, units):
    """The firers of each offer, by name and in alphabetical order."""
    names = {}
    for unit in play.state.units.values():
        names[unit.id] = unit.type.strength
        names |= {weapon.id: weapon.type.name for weapon in unit.weapons}
    offers = play.game.offers(play.game.deciding, play.ids(*units.split()))
    return [" ".join(sorted(names[id] for id in offer.firers)) for offer in offers if isinstance(offer, Fire)]


def test_a_squad_offers_its_two_strongest_pieces():
    play = position(german={"C3": ["4-6-7/LMG/MMG"], "E5": ["2-4-7/LMG"]}, russian=ENEMY)
    assert offered(play, "4-6-7") == ["4-6-7 MMG"]
    assert offered(play, "2-4-7") == ["LMG"]


def test_a_stack_fires_under_its_best_leader():
    play = position(german={"C3": ["4-6-7/LMG", "4-6-8", "8-1", "9-2"]}, russian=ENEMY)
    assert offered(play, "4-6-7 4-6-8 8-1 9-2") == ["4-6-7 4-6-8 9-2 LMG"]


def test_those_who_cannot_join_are_left_out():
    stack = ["4-6-7", "4-6-8 broken", "2-3-6 prep-fire", "8-1 pinned", "6+1", "dummy"]
    play = position(german={"C3": stack, "C2": ["2-3-7"]}, russian=ENEMY)
    assert offered(play, "4-6-7 4-6-8 2-3-6 8-1 6+1 dummy 2-3-7") == ["4-6-7"]


def test_units_that_are_not_adjacent_fire_apart_the_strongest_first():
    play = position(german={"F8": ["2-4-7"], "C3": ["4-6-7"], "C4": ["4-6-8"], "H2": ["9-2"]}, russian=ENEMY)
    assert offered(play, "2-4-7 4-6-7 4-6-8 9-2") == ["4-6-7 4-6-8", "2-4-7"]


def test_a_unit_without_a_line_of_sight_is_left_out():
    play = position(german={"C3": ["4-6-7"], "C4": ["4-6-8"]}, russian=ENEMY, terrain={"C4": "woods"})
    assert offered(play, "4-6-7 4-6-8") == ["4-6-8"]


def test_a_location_that_has_had_its_volley_is_left_out():
    play = position(german={"C3": ["4-6-7", "2-4-7"], "C4": ["4-6-8"]}, russian=ENEMY)
    play.do(play.shot("2-4-7", "C9"), dice=[(6, 5)])
    assert offered(play, "4-6-7 4-6-8") == ["4-6-8"]


def test_a_lone_leader_offers_his_machine_gun_and_a_second_helps():
    play = position(german={"C3": ["8-1/MMG", "6+1"]}, russian=ENEMY)
    assert offered(play, "8-1") == ["MMG"]
    assert offered(play, "6+1") == []
    assert offered(play, "8-1 6+1") == ["6+1 MMG"]


def test_a_leader_with_a_machine_gun_would_rather_direct():
    play = position(german={"C3": ["4-6-7", "8-1/LMG", "9-2"]}, russian=ENEMY)
    assert offered(play, "4-6-7 8-1") == ["4-6-7 8-1", "4-6-7 LMG"]
    assert offered(play, "4-6-7 8-1 9-2") == ["4-6-7 9-2 LMG"]


def test_only_the_machine_gun_is_offered_after_it_keeps_its_rate():
    play = position(german={"C3": ["4-6-7/MMG/LMG", "8-0"]}, russian=ENEMY)
    play.do(play.shot("4-6-7 4-6-7/MMG 8-0", "C9"), dice=[(2, 6), (1, 2)])
    assert offered(play, "4-6-7 8-0") == ["8-0 MMG"]


def test_a_squad_that_has_fired_one_of_two_guns_adds_only_one_more_piece():
    play = position(german={"C3": ["4-6-7/LMG/MMG"]}, russian={**ENEMY, "E8": ["4-4-7"]})
    play.do(play.shot("4-6-7/LMG", "C9"), dice=[(6, 5)])
    assert offered(play, "4-6-7") == ["MMG"]


def test_even_a_bad_leader_is_offered_beyond_16_hexes():
    play = position(german={"A1": ["4-6-7/HMG", "6+1"]}, russian={"S1": ["4-4-7"]})
    assert offered(play, "4-6-7") == []
    assert offered(play, "4-6-7 6+1") == ["6+1 HMG"]


def test_fresh_defenders_are_offered_before_those_who_must_fire_again():
    defenders = ["4-6-7", "4-6-8 first-fire", "2-4-7/LMG final-fire"]
    play = position("movement", russian={"C5": ["4-4-7"]}, german={"C3": defenders})
    play.do(play.step("4-4-7", "C4"))
    assert offered(play, "4-6-7 4-6-8 2-4-7") == ["4-6-7", "4-6-7 4-6-8", "4-6-7 4-6-8 LMG"]


def test_final_protective_fire_offers_the_machine_guns():
    play = position("movement", russian={"C5": ["4-4-7"]}, german={"C3": ["4-6-7/LMG/LMG final-fire"]})
    play.do(play.step("4-4-7", "C4"))
    assert offered(play, "4-6-7") == ["LMG LMG"]


def test_a_leaders_spent_gun_is_offered_only_with_a_second_man():
    defenders = {"C3": ["4-6-7"], "C4": ["8-0/MMG first-fire", "7-0"], "C5": ["2-4-7"]}
    play = position("movement", russian={"C8": ["4-4-7"]}, german=defenders)
    play.do(play.step("4-4-7", "C7"))
    assert offered(play, "4-6-7 8-0 2-4-7") == ["4-6-7", "2-4-7"]
    assert offered(play, "8-0 7-0") == ["7-0 MMG"]

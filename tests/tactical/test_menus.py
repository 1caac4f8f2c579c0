"""The table of the kinds of command that each step offers."""

from dataclasses import replace

from sangar.tactical.base_rules import BASE_RULES
from sangar.tactical.infantry.fire import Fire, PrepFire
from sangar.tactical.infantry.move import Move
from sangar.tactical.menus import repertoire_of
from tests.positions import position


def test_the_same_rules_share_one_table():
    assert repertoire_of(replace(BASE_RULES)) is repertoire_of(BASE_RULES)


def test_a_selection_is_asked_only_for_what_its_step_and_its_weapons_allow():
    play = position("prep-fire", german={"C3": ["4-6-7/LMG", "4-6-8"]}, russian={"C6": ["4-4-7"]})
    menu = repertoire_of(BASE_RULES).menus[PrepFire]
    armed, bare = (menu.for_units([play.unit(name)]) for name in ("4-6-7", "4-6-8"))
    assert Fire in bare
    assert Move not in armed
    assert {each.needs for each in armed if each not in bare} == {"weapons"}
    assert menu.major_for([play.unit("4-6-7")]) == tuple(each for each in armed if not each.minor)

from collections import Counter

import pytest

from sangar.core.dice import DR, Dice, at_most, chance, new_seed


def test_a_reloaded_game_rolls_the_same_dice():
    dice = Dice("seed")
    dice.roll(7)
    assert Dice("seed", dice.position).roll(20) == dice.roll(20)


def test_how_dice_are_grouped_into_rolls_changes_none_of_them():
    dice = Dice("seed")
    assert dice.roll(2) + dice.roll(1) + dice.roll(17) == Dice("seed").roll(20) != Dice("other").roll(20)


def test_the_dice_of_a_seed_never_change_between_versions():
    assert Dice("sangar").roll(12) == (2, 5, 6, 5, 6, 3, 2, 5, 2, 5, 6, 5)


def test_every_roll_of_two_dice_is_about_equally_likely():
    dice = Dice("fair")
    counts = Counter(dice.roll(2) for _ in range(36 * 500))
    assert len(counts) == 36
    assert sum((count - 500) ** 2 / 500 for count in counts.values()) < 66.6  # chi-squared, 35 degrees, p = 0.001


def test_scripted_dice_come_first_and_use_up_no_others():
    dice = Dice("seed")
    dice.load([6, 1, 6])
    assert dice.roll(5) == (6, 1, 6, *Dice("seed").roll(2))


def test_new_seeds_are_long_and_differ():
    assert len({seed for _ in range(10) if len(seed := new_seed()) >= 32}) == 10


def test_a_modifier_changes_the_final_roll_only():
    roll = DR(3, 3, drm=-2)
    assert (roll.original, roll.final, roll.doubles, DR(3, 4).doubles) == (6, 4, True, False)


def test_chances_are_counted_in_thirty_sixths():
    assert [at_most(number) * 36 for number in (1, 2, 7, 11, 12)] == pytest.approx([0, 1, 21, 35, 36])
    assert chance(lambda roll: roll.doubles) == pytest.approx(1 / 6)

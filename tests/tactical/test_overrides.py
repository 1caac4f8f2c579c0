from dataclasses import replace

import pytest

from sangar.core.explain import Refusal
from sangar.core.hexes import Hex, Location
from sangar.tactical.overrides import (
    AddCounter,
    AlterCounter,
    ImposeCheck,
    MoveCounter,
    RemoveCounter,
    SetControl,
    SkipStep,
)
from sangar.tactical.status import statuses
from sangar.tactical.view import marker_id
from tests.positions import position
from tests.properties.games import new_game


@pytest.fixture
def play():
    russian = {"C7": ["4-4-7"], "H7": ["5-2-7/LMG concealed", "9-1 concealed"]}
    return position("movement", german={"C3": ["4-6-7/LMG/MMG"]}, russian=russian, terrain={"K5": "water"})


def marker(play):
    return marker_id(play.state, play.unit("5-2-7"))


def test_either_player_may_move_any_counter_at_any_time_and_the_log_says_so(play):
    play.game.apply("russian", MoveCounter("german-A", play.at("G2")))
    assert play.unit("4-6-7").location == play.at("G2")
    assert play.log() == "Override: the Russian player put 4-6-7 A in G2"
    assert (play.game.deciding, play.game.irreversible) == ("german", True)


def test_a_game_can_forbid_overrides(play):
    play.game.options = replace(play.game.options, overrides=False)
    assert "does not allow" in play.preview(SkipStep()).reason


def test_a_question_mark_moves_with_all_that_is_under_it_and_stays_a_secret(play):
    play.do(MoveCounter(marker(play), play.at("H8")))
    assert [unit.id for unit in play.state.at(play.at("H8"))] == ["russian-B", "russian-C"]
    assert play.log("german") == 'Override: the German player put a "?" in H8'


def test_a_hidden_unit_is_refused_just_as_one_that_does_not_exist(play):
    assert str(play.preview(RemoveCounter("russian-B"))) == str(play.preview(RemoveCounter("russian-Z")))
    assert "Only its owner" in play.preview(AlterCounter(marker(play), "4-4-7")).reason


def test_removing_a_question_mark_as_a_casualty_scores_what_was_under_it(play):
    play.do(RemoveCounter(marker(play), casualty=True))
    assert sum(loss.points for loss in play.state.sides["russian"].losses) == 4
    assert [weapon.type.name for _, weapon in play.state.dropped] == ["LMG"]


def test_a_counter_that_is_simply_removed_leaves_no_loss_and_no_weapon(play):
    play.do(RemoveCounter("german-A"))
    assert (play.alive("4-6-7"), play.state.sides["german"].losses, play.state.dropped) == (False, (), [])


def test_taking_away_the_unit_that_is_moving_ends_its_move(play):
    play.do(play.step("4-6-7", "C4"))
    play.do(MoveCounter("german-A", play.at("A1")))
    assert [step.tag for step in play.state.steps] == ["movement"]


def test_an_added_counter_can_act_at_once(play):
    play.do(AddCounter("german", "8-3-8", play.at("E3"), ("LMG",)))
    assert play.unit("8-3-8").full_label == "8-3-8 B/LMG"
    assert play.refusal(play.step("8-3-8", "E4")) is None


def test_altering_a_counter_sets_its_strength_condition_and_weapons(play):
    (lmg,) = play.ids("4-6-7/LMG")
    play.do(AlterCounter("german-A", "2-4-7", ("broken", "dm"), keep=(lmg,), malfunctioned=(lmg,), add=("HMG",)))
    unit = play.unit("german-A")
    assert (unit.full_label, statuses(unit)) == ("2-4-7 A/LMG/HMG", ["broken", "dm"])
    assert [weapon.malfunctioned for weapon in unit.weapons] == [True, False]


def test_an_imposed_check_is_rolled_by_the_rules(play):
    play.do(ImposeCheck("russian-A", "2MC"), [(3, 3)])
    assert play.unit("4-4-7").broken


def test_skipping_a_step_passes_over_what_it_demands():
    game = new_game("platoon-action", 1)
    game.apply("british", SkipStep())
    assert game.deciding == "british"


def test_control_can_be_handed_over_in_the_sight_of_both_sides():
    game = new_game("platoon-action", 1)
    game.apply("italian", SetControl(0, "british"))
    assert [game.view(side).state.control[0] for side in game.sides] == ["british"] * 2


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (lambda play: MoveCounter("german-A", play.at("K5")), "(?i)water"),
        (lambda play: MoveCounter("german-A", Location(Hex(99, 1))), "(?i)map|no such"),
        (lambda play: AddCounter("french", "4-6-7", play.at("C3")), "no such side"),
        (lambda play: AddCounter("german", "6-6-6", play.at("C3")), "has no unit"),
        (lambda play: AddCounter("german", "dummy", play.at("C3"), ("LMG",)), "cannot hold"),
        (lambda play: AlterCounter("german-A", "4-6-7", ("dm",)), "Only a broken unit"),
        (lambda play: AlterCounter("german-A", "4-6-7", ("melee",)), "no enemy"),
        (lambda play: AlterCounter("german-A", "4-6-7", keep=play.ids("4-6-7/LMG"), add=("LMG",) * 4), "cannot hold"),
        (lambda play: SetControl(0, "german"), "no such objective"),
    ],
)
def test_an_override_cannot_make_a_position_that_means_nothing(play, command, reason):
    with pytest.raises(Refusal, match=reason):
        play.do(command(play))

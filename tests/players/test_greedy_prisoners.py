"""What the greedy player does about hidden units and prisoners."""

from random import Random

import pytest

from sangar.core.procedure import Choose
from sangar.players.greedy import Greedy
from sangar.players.greedy.hiding import searches
from sangar.players.tactics.situation import Situation
from sangar.tactical.action import DONE
from sangar.tactical.infantry.guards import DeployGuard, TransferPrisoners
from sangar.tactical.infantry.hidden_setup import Appear, Hide
from sangar.tactical.infantry.mopping_up import MopUp
from sangar.tactical.infantry.searching import Search
from sangar.tactical.infantry.surrender import REFUSE
from sangar.tactical.seat import TacticalSeat
from tests.positions import position
from tests.tactical.battles import at, battle
from tests.tactical.infantry.test_hiding import WOODS, deployment, hidden, indoors
from tests.tactical.infantry.test_prisoners import cornered, holding


def decision(play):
    return Greedy().decide(TacticalSeat(play.game, play.game.deciding), Random(0))


def test_a_defender_hides_his_best_squad():
    play = deployment(victory={"control": {"hexes": ["K5"]}})
    while play.game.deciding == "russian":
        play.do(decision(play))
    assert [unit.type.strength for unit in play.state.units.values() if unit.hidden_at and unit.multi_man] == ["4-4-7"]


@pytest.mark.parametrize(("start", "to", "springs"), [("K2", "K3", True), ("C3", "D3", False)])
def test_a_hidden_squad_springs_on_men_in_the_open_and_in_range(start, to, springs):
    play = hidden(position("movement", german={start: ["4-6-7"]}, russian={"K5": ["4-4-7"]}, terrain=WOODS), "4-4-7")
    play.do(play.step("4-6-7", to))
    assert decision(play) == (Appear(("russian-A",)) if springs else DONE)
    if springs:
        play.do(decision(play))
        assert decision(play) == play.shot("4-4-7", to)


def test_an_objective_that_may_hold_a_hidden_enemy_is_searched_once():
    russians = {"units": [{"unit": "4-4-7", "at": "P5"}, {"unit": "4-2-6", "at": "GG9"}], "hidden": 1}
    play = battle(
        [at("K5", "4-6-7")],
        [russians],
        {"control": {"hexes": ["K5", "K6"], "at_least": 1}},
        terrain=WOODS,
        rules={"no-concealment": "yes"},
    )
    play.do(Hide(("russian-A",)))
    play.skip_to("movement")
    situation = Situation(TacticalSeat(play.game, "german"))
    assert list(searches(situation)) == [Search(("german-A",))]
    play.do(Search(("german-A",)), [1])
    play.unit("4-6-7").ti, play.unit("4-6-7").acted = False, ""
    play.done()
    assert not list(searches(Situation(TacticalSeat(play.game, "german"))))


def test_a_half_squad_mops_up_broken_enemies():
    assert decision(indoors({"K7": ["4-4-7 broken"]})) == MopUp(("german-B",))


def test_a_surrender_goes_to_a_unit_that_can_still_fire():
    play = cornered(german=["2-4-7/MMG", "4-3-6"])
    play.done()
    assert play.game.question.options[decision(play).option].startswith("4-3-6")


def test_a_surrender_is_refused_when_it_would_silence_a_machine_gun_in_the_enemys_face():
    stacks = {"K5": ["4-4-7 broken dm"], "K2": ["4-4-7"]}
    play = position("rout", russian=stacks, german={"K4": ["2-4-7/HMG/LMG"]})
    play.done()
    assert decision(play) == Choose(play.game.question.options.index(REFUSE))


def test_a_guard_who_cannot_fire_hands_over_or_deploys():
    play = holding(position("rally", german={"K5": ["2-4-7/MMG", "4-3-6"]}), "2-4-7", "4-4-7")
    assert decision(play) == TransferPrisoners("german-A", "german-B")
    assert decision(holding(position("rally", german={"K5": ["4-6-7"]}), "4-6-7", "4-4-7", "8-0")) == DeployGuard(
        "german-A"
    )


@pytest.mark.parametrize(("gurkhas", "option"), [(["4-5-8"], 1), (["4-5-8", "4-5-8", "4-5-8", "10-3"], 0)])
def test_gurkhas_go_hand_to_hand_unless_the_kill_is_sure_without(gurkhas, option):
    assert decision(position("close-combat", gurkha={"K5": gurkhas}, german={"K5": ["2-4-7"]})) == Choose(option)


def test_conscripts_are_captured_rather_than_killed():
    assert decision(position("close-combat", german={"K5": ["4-6-7"]}, russian={"K5": ["4-2-6"]})).capture
    assert not decision(position("close-combat", german={"K5": ["4-6-7"]}, russian={"K5": ["4-4-7"]})).capture


@pytest.mark.parametrize(("friends", "choice"), [({}, "Turn on the guard"), ({"K5": ["4-5-8"]}, "Stay quiet")])
def test_prisoners_leave_their_guard_to_armed_friends(friends, choice):
    play = holding(position("advance", german={"K5": ["2-4-7 broken"]}, russian=friends), "german-A", "4-4-7")
    play.done()
    assert play.game.question.options[decision(play).option] == choice

"""The sand table takes minutes to compile, so these cover the learning alone."""

from random import Random

import numpy as np
import pytest

from sangar import registry
from sangar.players.standard import Style
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.instinct.judgement import Judgement
from sangar.players.standard.instinct.networks import CONTEXT, HIDDEN, OUTPUTS, SHOT, STAY, WIDTH, learned
from sangar.tactical.seat import TacticalSeat
from training.__main__ import write
from training.learning import Learner, backward, forward
from training.rules_of_thumb import first_weights
from training.sandtable.choices import new_shot_notes


def test_the_trainer_computes_what_the_player_does():
    game = registry.new_game(registry.load_scenario("first-steps"), "1")
    appraisal = Appraisal(TacticalSeat(game, "american"), Random(0), Style())
    unit = appraisal.units[0]
    desk = Judgement(appraisal, [unit], unit.location).desk
    inputs = np.hstack([desk.context_row.repeat(50, axis=0), desk.outlook_rows[:50]])
    assert forward(learned().outlook, inputs)[0][:, STAY] == pytest.approx(desk.values[:50, STAY], abs=1e-4)


def test_slopes_agree_with_small_changes_of_the_weights():
    chance = np.random.default_rng(1)
    weights, inputs, slopes = (chance.normal(size=shape) for shape in ((5 + HIDDEN, WIDTH), (7, 5), (7, OUTPUTS)))
    nudge = 1e-6 * chance.normal(size=weights.shape)
    before, hidden = forward(weights, inputs)
    change = ((forward(weights + nudge, inputs)[0] - before) * slopes).sum()
    assert (backward(weights, inputs, hidden, slopes) * nudge).sum() == pytest.approx(change, rel=1e-3)


def test_a_shot_that_turns_out_well_gains_in_value():
    learner, notes = Learner(first_weights(np.random.default_rng(1))), new_shot_notes(1)
    notes.fixed[0, 2:], notes.mix[0, 1], notes.chosen[0], notes.chance[0] = -1e3, 1, 1, 0.9
    notes.shots[0, 1, 0] = 1
    shot = np.eye(1, CONTEXT + SHOT, dtype=np.float32)
    before = forward(learner.weights.shot, shot)[0][0, 0]
    for _ in range(5):
        learner.learn_to_fire(notes, np.array([0]), np.ones(1, np.float32), 0.01)
    assert forward(learner.weights.shot, shot)[0][0, 0] > before


def test_written_weights_are_read_back(tmp_path):
    write(weights := first_weights(np.random.default_rng(1)), tmp_path)
    for written, read in zip(weights, learned(tmp_path), strict=True):
        assert read == pytest.approx(written, abs=1e-4)

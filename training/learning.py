"""Proximal policy optimization of the networks, against another that guesses how a fight will end."""

import numpy as np

from sangar.players.standard.instinct.networks import HIDDEN, OUTPUTS, POST, WIDTH, Weights
from sangar.players.standard.instinct.records import Numbers, Reals
from training.sandtable.choices import SHARPNESS, SHORT_LIST, Notes, ShotNotes

_CLIP, _ENTROPY = 0.2, 0.003
_TURN_EVERY, _DAMPING = 20, 0.05
_OUTPUT_PACE = 0.12
"""The outputs are multiplied by `SHARPNESS`, so the weights that lead to them take smaller steps."""


class Climber:
    """Adam in the axes along which a matrix's slopes are uncorrelated (SOAP). Most features go together."""

    def __init__(self, weights: Reals) -> None:
        self._steps = 0
        self._mean, self._square = np.zeros((2, *weights.shape))
        self._spreads = [np.zeros((size, size)) for size in weights.shape]
        self._axes = [np.eye(size) for size in weights.shape]

    def step(self, slopes: Reals) -> Reals:
        for spread, side in zip(self._spreads, (slopes, slopes.T), strict=True):
            spread += 0.005 * (side @ side.T - spread)
        if self._steps % _TURN_EVERY == 0:
            axes = [np.linalg.eigh(spread)[1] for spread in self._spreads]
            rows, columns = ((new.T @ old) ** 2 for new, old in zip(axes, self._axes, strict=True))
            self._square, self._axes = rows @ self._square @ columns.T, axes
        (rows, columns), self._steps = self._axes, self._steps + 1
        self._mean += 0.1 * (slopes - self._mean)
        self._square += 0.005 * ((rows.T @ slopes @ columns) ** 2 - self._square)
        noise = np.sqrt(self._square / (1 - 0.995**self._steps))
        step = rows @ (rows.T @ self._mean @ columns / (noise + _DAMPING * noise.mean() + 1e-12)) @ columns.T
        return (min(1, self._steps / 100) * step).astype(np.float32)


class Trainee:
    """A network's weights, in the two blocks that lead to the hidden units and to the outputs."""

    def __init__(self, weights: Reals, output_pace: float) -> None:
        self._weights, self._blocks = weights, (np.s_[:-HIDDEN, :HIDDEN], np.s_[:, HIDDEN:])
        self._paces, self._climbers = (1, output_pace), [Climber(weights[block]) for block in self._blocks]

    def climb(self, slopes: Reals, rate: float) -> None:
        for block, pace, climber in zip(self._blocks, self._paces, self._climbers, strict=True):
            self._weights[block] += rate * pace * climber.step(slopes[block])


def forward(weights: Reals, inputs: Reals) -> tuple[Reals, Reals]:
    """As the compiled network does. Returns the outputs and the hidden units, for inputs in rows."""
    sums = inputs @ weights[:-HIDDEN]
    hidden = np.maximum(sums[:, :HIDDEN], 0)
    return sums[:, HIDDEN:] + hidden @ weights[-HIDDEN:, HIDDEN:], hidden


def backward(weights: Reals, inputs: Reals, hidden: Reals, slopes: Reals) -> Reals:
    """The slope for each weight, given that for each output."""
    found, sums = np.zeros_like(weights), np.empty((len(inputs), WIDTH), np.float32)
    sums[:, :HIDDEN], sums[:, HIDDEN:] = (slopes @ weights[-HIDDEN:, HIDDEN:].T) * (hidden > 0), slopes
    found[:-HIDDEN], found[-HIDDEN:, HIDDEN:] = inputs.T @ sums, hidden.T @ slopes
    return found


class Critic:
    """The same shape of network, with one output in use."""

    def __init__(self, figures: int, chance: np.random.Generator) -> None:
        self.weights = np.zeros((figures + HIDDEN, WIDTH), np.float32)
        self.weights[:-HIDDEN, :HIDDEN] = chance.normal(0, 0.2, (figures, HIDDEN))
        self._trainee = Trainee(self.weights, 1)

    def guess(self, figures: Reals) -> Reals:
        return _squashed(forward(self.weights, figures)[0][:, 0])

    def learn(self, figures: Reals, targets: Reals, rate: float) -> None:
        outputs, hidden = forward(self.weights, figures)
        slopes = np.zeros_like(outputs)
        slopes[:, 0] = (targets - _squashed(outputs[:, 0])) / len(figures)
        self._trainee.climb(backward(self.weights, figures, hidden, slopes) - 1e-5 * self.weights, rate)


def _squashed(logits: Reals) -> Reals:
    return (1 + np.tanh(logits / 2)) / 2


def chances(weights: Weights, notes: Notes, lines: Numbers | slice) -> tuple[Reals, tuple[Reals, ...]]:
    """Of each option on the short lists, with what `slopes` needs."""
    outlooks, stakes, party = notes.outlooks[lines], notes.stakes[lines], notes.party[lines]
    count, parties = len(party), np.eye(2, dtype=np.float32)[party]
    outlooks, stakes = outlooks.reshape(-1, outlooks.shape[-1]), stakes.reshape(-1, stakes.shape[-1])
    (outputs, outlook_units), (pulls, stake_units) = forward(weights.outlook, outlooks), forward(weights.stake, stakes)
    outputs, pulls = outputs.reshape(count, -1, OUTPUTS), pulls.reshape(count, 2, -1)
    stop_mix, mood_mix, pull_mix = notes.stop_mix[lines], notes.mood_mix[lines], notes.pull_mix[lines]
    pull_mix = pull_mix.reshape(count, SHORT_LIST, -1)
    values = notes.fixed[lines] + outputs[:, SHORT_LIST:-2, POST] + (outputs[:, :SHORT_LIST] * stop_mix).sum(axis=2)
    values += ((parties @ outputs[:, -2:]) * mood_mix).sum(axis=2) + ((parties @ pulls) * pull_mix).sum(axis=2)
    kept = outlooks, stakes, outlook_units, stake_units, parties.transpose(0, 2, 1), stop_mix, mood_mix, pull_mix
    return _odds(values), kept


def _odds(values: Reals) -> Reals:
    odds = np.exp(np.maximum(SHARPNESS * (values - values.max(axis=1, keepdims=True)), -30))
    return odds / odds.sum(axis=1, keepdims=True)


def _slopes(odds: Reals, drawn: Numbers, noted: Reals, gains: Reals) -> tuple[Reals, float, float]:
    """For each option's value. Then the entropy, and how far the chances have moved from those `noted`."""
    chosen, logs = np.eye(SHORT_LIST, dtype=np.float32)[drawn], np.log(odds)
    ratio, entropy = (odds * chosen).sum(axis=1) / noted, -(odds * logs).sum(axis=1, keepdims=True)
    pushes = gains * np.minimum(ratio, 2) * np.where(gains > 0, ratio < 1 + _CLIP, ratio > 1 - _CLIP)
    slopes = (pushes[:, None] * (chosen - odds) - _ENTROPY * odds * (logs + entropy)) / len(odds)
    return np.where(odds < 1e-9, 0, slopes).astype(np.float32), float(entropy.mean()), float(abs(ratio - 1).mean())


class Learner:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self._trainees = [Trainee(each, _OUTPUT_PACE) for each in weights]

    def learn_to_fire(self, notes: ShotNotes, lines: Numbers, gains: Reals, rate: float) -> tuple[float, float]:
        shots, mix = notes.shots[lines].reshape(len(lines) * SHORT_LIST, -1), notes.mix[lines]
        outputs, units = forward(self.weights.shot, shots)
        odds = _odds(notes.fixed[lines] + mix * outputs[:, 0].reshape(mix.shape))
        slopes, *report = _slopes(odds, notes.chosen[lines], notes.chance[lines], gains)
        outputs[:, 1:], outputs[:, 0] = 0, (slopes * mix).ravel()
        self._trainees[2].climb(backward(self.weights.shot, shots, units, outputs), rate)
        return report[0], report[1]

    def learn_to_move(self, notes: Notes, lines: Numbers, gains: Reals, rate: float) -> tuple[float, float]:
        odds, kept = chances(self.weights, notes, lines)
        outlooks, stakes, outlook_units, stake_units, parties, stop_mix, mood_mix, pull_mix = kept
        slopes, entropy, moved = _slopes(odds, notes.chosen[lines], notes.chance[lines], gains)
        count, slopes = len(lines), slopes[:, :, None]
        outputs = np.zeros((count, 2 * SHORT_LIST + 2, OUTPUTS), np.float32)
        outputs[:, :SHORT_LIST], outputs[:, -2:] = slopes * stop_mix, parties @ (slopes * mood_mix)
        outputs[:, SHORT_LIST:-2, POST] = slopes[:, :, 0]
        pulls = (parties @ (slopes * pull_mix)).reshape(-1, OUTPUTS)
        outputs = outputs.reshape(-1, OUTPUTS)
        self._trainees[0].climb(backward(self.weights.outlook, outlooks, outlook_units, outputs), rate)
        self._trainees[1].climb(backward(self.weights.stake, stakes, stake_units, pulls), rate)
        return entropy, moved

"""The weights that learning starts from: a plain player that likes cover, shots and objectives."""

import numpy as np

from sangar.players.standard.instinct.features import Outlook, Shot, Stake
from sangar.players.standard.instinct.networks import (
    BREATH,
    FEAR,
    FIRE,
    HIDDEN,
    POST,
    STOP,
    UNMASKING,
    WIDTH,
    Weights,
    row_names,
)
from sangar.players.standard.instinct.records import Reals

_INSIDE, _BESIDE, _NEAR, _FAR, _LATE, _HURRIED = range(6)
_OUTLOOK = {
    POST: {
        "tem": 0.1,
        "concealing": 0.02,
        "worst_fire": -0.25,
        "shared_fire": -0.25,
        "fire_soon": -0.05,
        "best_shot": 0.45,
        "garrison_shot": 0.15,
        "shots_soon": 0.12,
        "shots_later": 0.08,
        "friends_beside": 0.04,
        "company": -0.06,
        "crowded_fire": -0.15,
        "counterattack": -0.1,
        "unled_broken_here": 0.05,
        "lead_here": 0.05,
        "storming": -0.15,
        "toll_dealt": 0.4,
        "toll_with_help": 0.5,
        "toll_taken": -0.8,
        "beside_broken": 0.1,
    },
    STOP: {"best_shot": 0.15, "final_fire": -0.25},
    BREATH: {"always": 0.07, "final_fire": 0.3, "closeness": 0.1},
    FIRE: {"always": 0.01, "best_shot": 0.3},
    FEAR: {"always": 0.9, "haste": -0.4},
    UNMASKING: {"always": 0.08, "dummy": 0.2},
}
_STAKE = {
    _INSIDE: {"wanted": 0.2, "unguarded": 0.15},
    _NEAR: {"wanted": 0.2, "vital": 0.2, "threat": 0.15, "closest": 0.1},
    _FAR: {"wanted": 0.35, "vital": 0.08},
    _LATE: {"wanted": 0.4},
    _HURRIED: {"wanted": 0.25},
}


_SHOT = {
    0: {
        "always": -0.03,
        "gain": 0.8,
        "gain_on_broken": 0.3,
        "renews_dm": 0.15,
        "unmasks": 0.05,
        "masks": -0.16,
        "gain_on_garrison": 0.3,
        "gain_near_ours": 0.2,
        "gain_beside": 0.2,
        "first_fire": -0.08,
        "point_blank": 0.04,
        "waiting_close": -0.08,
        "protective": -0.55,
        "stacks": -0.01,
    }
}
_GUNNER = {
    POST: {"best_shot": 0.3, "company": 0.06, "leader_here": 0.06, "friends_beside": 0.05},
    STOP: {"led": 0.15},
    FIRE: {"always": 0.05, "best_shot": 0.2},
}
"""What is added for a player who keeps his men stacked with their leaders, and would rather fire than move."""


def _weights(inputs: type, rules: dict[int, dict[str, float]]) -> Reals:
    names = row_names(inputs)
    matrix = np.zeros((len(names), WIDTH), np.float32)
    for output, terms in rules.items():
        for name, weight in terms.items():
            matrix[names.index(name), HIDDEN + output] = weight
    return matrix


def first_weights(chance: np.random.Generator) -> Weights:
    weights = Weights(_weights(Outlook, _OUTLOOK), _weights(Stake, _STAKE), _weights(Shot, _SHOT))
    for matrix in weights:
        matrix[:-HIDDEN, :HIDDEN] = chance.normal(0, 0.25, (len(matrix) - HIDDEN, HIDDEN))
    return weights


def sparring_partner(weights: Weights, chance: np.random.Generator) -> Weights:
    """The same player with more or less of the gunner's habits, which self-play alone would never face."""
    habits = np.float32(chance.uniform(0.4, 1.2)) * _weights(Outlook, _GUNNER)
    return weights._replace(outlook=weights.outlook + habits)

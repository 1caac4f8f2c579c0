"""What each Location is worth to a party with some turns to go, worked back from the last turn to this one."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np

from sangar.players.tactics.land import Field, Land, Whole

ADVANCING_FIRE = 0.45
"""The share of a full shot that is left to those who have moved."""
SECOND_SHOT = 0.35
"""The share of his Defensive Fire that an enemy still has for a stack that he fired at as it came."""
_MOST_MF = 10
_WINDED = 0.88
"""What is left of a move's worth if it needs Double Time."""
_DOUBLE_TIME = 2
_SECOND_TRY = 0.55
"""What is left of the cost of lateness with each further turn in hand."""


class Going(NamedTuple):
    """Each Location's ways out, as a column."""

    to: Whole
    cost: Whole
    """In whole MF, and more than anybody has where there is no way."""


@lru_cache(maxsize=8)
def going_of(land: Land, night: bool) -> Going:
    """Without bypass and road bonuses, which leaves a plan some slack."""
    ways: list[list[tuple[int, int]]] = [[] for _ in land.locations]
    for to, entrances in enumerate(land.entrances):
        for origin, cost in entrances:
            ways[origin].append((to, max(1, ceil(cost)) + int(night and land.concealing[to])))
    width = max(1, *map(len, ways))
    table = np.array([row + [(0, _MOST_MF + 1)] * (width - len(row)) for row in ways])
    return Going(table[:, :, 0].T.copy(), table[:, :, 1].T.copy())


def reach(going: Going, halting: Field, survival: Field, mf: int) -> Field:
    """A row for each number of MF up to `mf`: the best `halting` to be had, times the `survival` of each step to it."""
    size, mf = len(halting), min(max(0, mf), _MOST_MF)
    best = np.zeros((_MOST_MF + 2 + mf, size))
    best[-mf - 1] = halting
    flat, passing = best.ravel(), survival[going.to]
    before = (_MOST_MF + 1 - going.cost) * size + going.to
    for left in range(1, mf + 1):
        np.maximum(halting, (flat[left * size :][before] * passing).max(axis=0), out=best[_MOST_MF + 1 + left])
    return best[-mf - 1 :]


class Terms(NamedTuple):
    """What a party expects of each Location in any later turn. Risks are sums of `harm`."""

    standing: Field
    creeping: Field
    moving: Field
    firing: Field
    """What one full shot gains."""
    striking: Field
    """What a flamethrower or a charge gains, even after a move."""
    taking: Field
    """What it gains by advancing into the Location, which ends its plan."""
    leaving: Field
    """Likewise by halting there."""
    floor: Field
    """What it is worth there when the game ends."""


class Pacing(NamedTuple):
    mf: int
    patience: float
    """What is left of anything that is put off by a turn."""
    lateness: float
    """The share of an arrival's worth that is lost on the last turn, which leaves no second try."""


def stake(turns: int) -> float:
    """What breaking costs a unit, as a share of its worth: less while there are turns left in which to rally."""
    return max(0.6, 1.1 - 0.12 * turns)


def timeliness(turns: int, lateness: float) -> float:
    return 1 - lateness * _SECOND_TRY**turns


def prospects(land: Land, night: bool, terms: Terms, pacing: Pacing, turns: int) -> Field:
    """The worth of starting a turn in each Location, with that one and `turns` - 1 more to play."""
    return _prospects(land.lie, night, np.array(terms, np.float32).tobytes(), pacing, turns) if turns else terms.floor


@lru_cache(maxsize=128)
def _prospects(land: Land, night: bool, packed: bytes, pacing: Pacing, turns: int) -> Field:
    """The terms come as bytes to be a key, since a party's are the same for many decisions running."""
    terms = Terms(*np.frombuffer(packed, np.float32).reshape(len(Terms._fields), -1).astype(float))
    going, around, later = going_of(land, night), land.around.T.copy(), terms.floor
    sheltered = ~land.open[going.to] & (going.cost < pacing.mf)
    for left in range(turns):
        cost, arrival = stake(left), timeliness(left, pacing.lateness)
        resting = np.exp(-cost * terms.standing) * (terms.firing + pacing.patience * later) if left else later
        advancing = np.maximum(resting, arrival * terms.taking)[around].max(axis=0)
        advancing = np.maximum(advancing, arrival * terms.leaving) + terms.striking
        halting = np.exp(-cost * SECOND_SHOT * terms.standing) * (ADVANCING_FIRE * terms.firing + advancing)
        marching = reach(going, halting, np.exp(-cost * terms.moving), pacing.mf + _DOUBLE_TIME)
        creeping = ((np.exp(-cost * terms.creeping) * halting)[going.to] * sheltered).max(axis=0)
        firing = np.exp(-cost * terms.standing) * (terms.firing + advancing)
        moved = np.maximum(marching[min(pacing.mf, len(marching) - 1)], _WINDED * marching[-1])
        later = np.maximum(np.maximum(firing, creeping), np.where(moved > halting, moved, 0))
    return later

"""The state of a fight on the sand table."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar, cast

import numpy as np
from numba import njit, types

from sangar.boards.sight.tables import Table
from sangar.boards.sight.thread import OPTIONS
from sangar.players.standard.instinct.records import Numbers, Reals, Terrain

Function = TypeVar("Function", bound=Callable[..., object])

ATTACKER, DEFENDER = 0, 1
DUMMY, LEADER, HALF_SQUAD, SQUAD = range(4)
UNFIRED, FIRST_FIRE, FIRED = range(3)
NOWHERE = -1
MOST_UNITS, MOST_AIMS = 64, 5


def part(function: Function) -> Function:
    """Compile a function that only other compiled code calls: once, and not for each constant or width of number."""
    dispatcher = njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, **OPTIONS)(function)
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda kinds, named: template(tuple(map(_widened, kinds)), named)
    return cast(Function, dispatcher)


def _widened(kind: types.Type) -> types.Type:
    kind = types.unliteral(kind)
    return types.int64 if isinstance(kind, types.Integer) else types.float64 if isinstance(kind, types.Float) else kind


class Piece:
    side: int
    size: int
    at: int
    """`NOWHERE` before it sets up or enters, and once it is `gone`."""
    entry: int
    due: int
    """The turn on which it enters, or 0 if it sets up."""
    firepower: float
    reach: int
    morale: int
    lead: int
    gun: float
    gun_reach: int
    rate_of_fire: int
    load: int
    """The MF that its gun costs."""
    steps: int
    """The failed morale checks that it can take without breaking."""
    fired: int
    gun_fired: int
    gone: bool
    broken: bool
    dm: bool
    pinned: bool
    cx: bool
    winded: bool
    concealed: bool
    melee: bool
    acted: bool
    chosen: bool
    """It is one of the party, or of the targets, in hand."""
    ready: bool
    """It may fire in this phase."""
    firing: bool
    moving: bool


class Army:
    """One side's, with the first six fields fixed for the fight."""

    firepower: float
    reach: int
    elr: int
    stubborn: bool
    hides: bool
    """It sets up concealed wherever the terrain allows."""
    worth: float
    turns: int
    luck: float
    """What the dice have cost it beyond the expected, since this was last cleared."""


class Objective:
    condition: int
    needed: int
    """Of its condition's objectives, by the attacker."""
    holder: int


class Course:
    player_turns: int
    immediate: bool
    player_turn: int
    """From 0. The attacker has the even ones, and the set-up is −1."""
    won: bool


class Hop:
    to: int
    cost: int
    """In half MF. 0 ends a Location's hops."""
    exposed: bool
    bypassed: int


class Outcome:
    """A cell of the fire table."""

    kills: int
    reduces: bool
    check: int
    """The MC's modifier, −1 for a PTC, or −2."""
    luck: float
    """The harm that it does."""


class Battle(NamedTuple):
    terrain: Terrain
    hops: Table
    outcomes: Table
    """By firepower, and by Final DR from 0."""
    weaker: Numbers
    """The firepower of the column to the left."""
    pieces: Table
    armies: Table
    objectives: Table
    course: Table
    far: Reals
    areas: Numbers
    """Where each side sets up, with `NOWHERE` after the last."""
    gatherings: Numbers
    residual: Reals


@part
def die() -> int:
    return int(np.random.random() * 6) + 1


@part
def at_most(needed: int) -> float:
    """The chance of a DR."""
    needed = max(1, min(needed, 12))
    return needed * (needed - 1) / 72 if needed <= 7 else 1 - (13 - needed) * (12 - needed) / 72


@part
def worth(piece: Piece) -> float:
    if piece.size == LEADER:
        return 0.7 + 0.25 * piece.lead
    return 0.25 * (piece.size - 1) + (piece.firepower + piece.gun) / 8 if piece.size else 0.0


@part
def squads(piece: Piece) -> float:
    return max(0, piece.size - 1) / 2


@part
def fighting(piece: Piece) -> bool:
    return piece.at != NOWHERE and piece.size > DUMMY and not (piece.broken or piece.melee)


@part
def remove(piece: Piece) -> None:
    piece.at, piece.gone = NOWHERE, True
    piece.chosen = piece.moving = piece.ready = False


@part
def reveal(piece: Piece) -> None:
    piece.concealed = False
    if piece.size == DUMMY:
        remove(piece)


@part
def beside(terrain: Terrain, here: int, there: int) -> bool:
    """ADJACENT, or the same."""
    found = False
    for each in terrain.around[here]:
        found |= each == there
    return found


@part
def watched(battle: Battle, side: int, at: int) -> bool:
    sights = battle.terrain.sights[at]
    found = False
    for other in battle.pieces:
        found |= other.side != side and fighting(other) and sights[other.at].seen
    return found


@part
def shortfall(battle: Battle, condition: int) -> int:
    """How many more objectives of a condition the attacker needs."""
    needed = held = 0
    for objective in battle.objectives:
        if objective.condition == condition:
            needed, held = objective.needed, held + (objective.holder == ATTACKER)
    return needed - held


@part
def update_control(battle: Battle) -> None:
    for aim in range(len(battle.objectives)):
        present = takers = 0
        for piece in battle.pieces:
            if piece.at != NOWHERE and piece.size > DUMMY and battle.far[aim, piece.at] == 0:
                present |= 1 << piece.side
                takers |= (fighting(piece) and piece.size > LEADER) << piece.side
        if present == takers and 0 < takers < 3:
            battle.objectives[aim].holder = takers - 1
    course = battle.course[0]
    course.won = (course.won and course.immediate) or max(shortfall(battle, 0), shortfall(battle, 1)) <= 0

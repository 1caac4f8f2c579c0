"""Three networks of one hidden layer, which weigh an `Outlook`, the `Stake` in an objective, and a `Shot`."""

import csv
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numba import njit

from sangar.boards.sight.tables import Table
from sangar.boards.sight.thread import OPTIONS, compiled
from sangar.core.digests import digest_of
from sangar.players.standard.instinct.features import Context, Outlook, Shot, Stake
from sangar.players.standard.instinct.foresight import foresee
from sangar.players.standard.instinct.outlooks import NOBODY, describe_outlooks
from sangar.players.standard.instinct.records import Numbers, Reals, Scene, Terrain, Volley, layout
from sangar.players.standard.instinct.stakes import describe_context, describe_stakes, fading
from sangar.players.standard.instinct.volleys import describe_shot

HIDDEN, OUTPUTS = 40, 8
WIDTH = HIDDEN + OUTPUTS
INPUTS = (Outlook, Stake, Shot)
CONTEXT, OUTLOOK, STAKE, SHOT = (len(row.__annotations__) for row in (Context, *INPUTS))

POST, STOP, BREATH, STAY, FIRE, FEAR, UNMASKING = range(7)
"""What the first network gives, in shares of a party's worth.

Of a Location: the worth of ending the turn there, and of ending the move there; what it costs to be CX there; and
what it adds not to have moved, and to have Prep Fired. Of no Location: the price of a risk, and of losing a "?".
"""
PULLS = 6
"""The second gives a weight for each of `bearings`, and then the worth of ending a move in the objective."""
LEAST_FEAR = 0.05
FORBIDDEN = -1000.0


class Weights(NamedTuple):
    """Each has a row for every input, `Context` first, and then one for every hidden unit.

    An input's row leads to the hidden units and then straight to the outputs. A hidden unit's has only the latter.
    """

    outlook: Reals
    stake: Reals
    shot: Reals
    """Its first output is what a shot gains over holding fire, in squads."""


class Desk(NamedTuple):
    """Where a party's prospects are worked out. Each table of features is also there as a matrix of the same memory."""

    spots: Numbers
    slots: Numbers
    hosts: Numbers
    context: Table
    context_row: Reals
    outlooks: Table
    outlook_rows: Reals
    stakes: Table
    stake_rows: Reals
    shot: Table
    shot_row: Reals
    sums: Reals
    values: Reals
    """The outputs for each spot, with the pull of the objectives."""
    mood: Reals
    """The outputs for no Location."""
    pulls: Reals


def new_desk(locations: int, aims: int) -> Desk:
    def features(row: type, count: int) -> tuple[Table, Reals]:
        matrix = np.zeros((count, len(row.__annotations__)), np.float32)
        return matrix.view(layout(row))[:, 0], matrix

    spots, slots, hosts = np.full((3, locations), NOBODY, np.int32)
    sums, values, mood, pulls = (
        np.zeros(shape, np.float32) for shape in ((2, WIDTH), (locations, OUTPUTS), OUTPUTS, (aims, OUTPUTS))
    )
    context, outlooks, stakes = features(Context, 1), features(Outlook, locations), features(Stake, aims)
    return Desk(spots, slots, hosts, *context, *outlooks, *stakes, *features(Shot, 1), sums, values, mood, pulls)


@compiled
def bearings(far: float, turns: int) -> tuple[float, float, float, float, float, float]:
    """Of being so many MF from an objective: in it, beside it, near it, far, too late, and with no time to fight."""
    late, hurried = min(max(0.0, far - 4 * turns), 16.0), min(max(0.0, far + 8 - 4 * turns), 24.0)
    return 1.0 * (far == 0), fading(far, 2), fading(far, 8), -min(far, 60.0) / 16, -late / 12, -hurried / 16


@compiled
def _add(weights: Reals, first: int, inputs: Reals, start: Reals, sums: Reals) -> None:
    """Column by column and in a fixed order, so that every machine rounds alike."""
    for column in range(WIDTH):
        sums[column] = start[column]
    for index in range(len(inputs)):
        figure = inputs[index]
        if figure != 0:
            row = weights[first + index]
            for column in range(WIDTH):
                sums[column] += figure * row[column]


@compiled
def _conclude(weights: Reals, sums: Reals, outputs: Reals) -> None:
    for column in range(OUTPUTS):
        outputs[column] = sums[HIDDEN + column]
    for unit in range(HIDDEN):
        figure, row = max(sums[unit], np.float32(0)), weights[len(weights) - HIDDEN + unit]
        for column in range(OUTPUTS):
            outputs[column] += figure * row[HIDDEN + column]


@compiled
def _begin(weights: Reals, desk: Desk) -> None:
    desk.sums[0] = 0
    _add(weights, 0, desk.context_row[0], desk.sums[0], desk.sums[0])


@compiled
def weigh(terrain: Terrain, scene: Scene, weights: Weights, desk: Desk, count: int) -> None:
    """Fills the desk for the first `count` of its spots, which its slots must agree with."""
    desk.outlook_rows[:count] = 0
    desk.stake_rows[:] = 0
    describe_context(scene, desk.context[0])
    describe_stakes(scene, desk.stakes)
    describe_outlooks(terrain, scene, desk.spots[:count], desk.slots, desk.hosts, desk.outlooks)
    shared, sums, party = desk.sums[0], desk.sums[1], scene.party[0]
    _begin(weights.stake, desk)
    for aim in range(len(scene.aims)):
        _add(weights.stake, CONTEXT, desk.stake_rows[aim], shared, sums)
        _conclude(weights.stake, sums, desk.pulls[aim])
    _begin(weights.outlook, desk)
    _conclude(weights.outlook, shared, desk.mood)
    desk.mood[FEAR] = max(desk.mood[FEAR], LEAST_FEAR)
    for slot in range(count):
        values, at, row = desk.values[slot], desk.spots[slot], desk.outlooks[slot]
        _add(weights.outlook, CONTEXT, desk.outlook_rows[slot], shared, sums)
        _conclude(weights.outlook, sums, values)
        for aim in range(len(scene.aims)):
            shares = bearings(scene.far[aim, at], scene.clock[0].turns)
            for index in range(PULLS):
                values[POST] += shares[index] * desk.pulls[aim, index]
            values[STOP] += shares[0] * desk.pulls[aim, PULLS]
        unescorted = row.storming > 0 and party.squads == 0 and (party.dummy or row.company == 0)
        if unescorted or 2 * row.company + party.squads > terrain.places[at].limit:
            values[POST] = FORBIDDEN


@compiled
def weigh_volley(terrain: Terrain, scene: Scene, weights: Weights, desk: Desk, volley: Volley) -> float:
    desk.shot_row[:] = 0
    describe_context(scene, desk.context[0])
    describe_shot(terrain, scene, volley, desk.shot[0])
    _begin(weights.shot, desk)
    _add(weights.shot, CONTEXT, desk.shot_row[0], desk.sums[0], desk.sums[1])
    _conclude(weights.shot, desk.sums[1], desk.mood)
    gain: float = desk.mood[0]
    return gain


def _entry_points(sources: int) -> tuple[Callable[..., Any], ...]:
    """numba checks its cache against this file alone, but also against what a function closes over."""

    def weigh_spots(terrain: Terrain, scene: Scene, weights: Weights, desk: Desk, count: int) -> int:
        weigh(terrain, scene, weights, desk, count)
        return sources

    def weigh_shot(terrain: Terrain, scene: Scene, weights: Weights, desk: Desk, volleys: Table) -> float:
        return weigh_volley(terrain, scene, weights, desk, volleys[0]) if sources else 0.0

    def foresee_ways(terrain: Terrain, enemies: Table, aims: Table, far: Reals, waypoints: Table) -> int:
        return foresee(terrain, enemies, aims, far, waypoints) if sources else 0

    return tuple(map(njit(cache=True, **OPTIONS), (weigh_spots, weigh_shot, foresee_ways)))


_HERE = Path(__file__).parent
_COMPILED = ("features", "foresight", "networks", "outlooks", "records", "stakes", "volleys")
SOURCES = [_HERE / f"{name}.py" for name in _COMPILED]
weigh_spots, weigh_shot, foresee_ways = _entry_points(digest_of(SOURCES))


def row_names(inputs: type) -> list[str]:
    return [*Context.__annotations__, *inputs.__annotations__, *(f"hidden {unit}" for unit in range(HIDDEN))]


@cache
def learned(folder: Path = _HERE) -> Weights:
    """The weights that `training/` wrote."""

    def read(inputs: type) -> Reals:
        rows = list(csv.reader((folder / f"{inputs.__name__.lower()}.csv").read_text(encoding="utf-8").splitlines()))
        if [row[0] for row in rows] != row_names(inputs):
            raise ValueError(f"The weights in {folder} are for other features than those of {inputs.__name__}.")
        return np.array([row[1:] for row in rows], np.float32)

    return Weights(*map(read, INPUTS))

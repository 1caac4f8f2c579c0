"""Drawing one of a party's options by its value, and noting what it would take to learn from that."""

from typing import NamedTuple

import numpy as np

from sangar.boards.sight.tables import Table
from sangar.players.standard.instinct.networks import (
    BREATH,
    CONTEXT,
    FEAR,
    FIRE,
    LEAST_FEAR,
    OUTLOOK,
    OUTPUTS,
    POST,
    PULLS,
    SHOT,
    STAKE,
    STAY,
    STOP,
    UNMASKING,
    Desk,
    bearings,
)
from sangar.players.standard.instinct.records import Numbers, Reals
from training.sandtable.battle import MOST_AIMS, NOWHERE, Battle, part

SHARPNESS = 25.0
"""Turns a value into a logit."""
SHORT_LIST = 5
_HOPELESS, FOREGONE = 8.0, 0.985


class Option:
    value: float
    fixed: float
    """The part of it that no network gives."""
    party: int
    """Its desk."""
    stop: int
    """A slot, as is `post`. `NOWHERE` if it is no move."""
    post: int
    risk: float
    way: int
    assault: bool
    double_time: bool
    stays: bool
    fires: bool
    unmasks: bool


class Notes(NamedTuple):
    """For each decision, its short list. A value is the sum of `fixed` and of each network's outputs times a mix."""

    count: Numbers
    step: Numbers
    side: Numbers
    chosen: Numbers
    chance: Reals
    fixed: Reals
    party: Numbers
    outlooks: Reals
    """The rows of each option's stop, then of each one's post, then of no Location for each party."""
    stop_mix: Reals
    mood_mix: Reals
    stakes: Reals
    pull_mix: Reals


def new_notes(room: int) -> Notes:
    shapes = (
        (room,),
        (room, SHORT_LIST),
        (room, 2 * SHORT_LIST + 2, CONTEXT + OUTLOOK),
        (room, SHORT_LIST, OUTPUTS),
        (room, SHORT_LIST, OUTPUTS),
        (room, 2, MOST_AIMS, CONTEXT + STAKE),
        (room, SHORT_LIST, MOST_AIMS, OUTPUTS),
    )
    chance, fixed, *rest = (np.zeros(shape, np.float32) for shape in shapes)
    whole = (np.zeros(shape, np.int32) for shape in (1, room, room, room))
    return Notes(*whole, chance, fixed, np.zeros((room, SHORT_LIST), np.int32), *rest)


class ShotNotes(NamedTuple):
    """The same for decisions to fire. To hold fire has a mix of 0."""

    count: Numbers
    step: Numbers
    side: Numbers
    chosen: Numbers
    chance: Reals
    fixed: Reals
    mix: Reals
    shots: Reals


def new_shot_notes(room: int) -> ShotNotes:
    shapes = ((room,), (room, SHORT_LIST), (room, SHORT_LIST), (room, SHORT_LIST, CONTEXT + SHOT))
    whole = (np.zeros(shape, np.int32) for shape in (1, room, room, room))
    return ShotNotes(*whole, *(np.zeros(shape, np.float32) for shape in shapes))


@part
def appraise(option: Option, desk: Desk) -> None:
    value = option.fixed + desk.values[option.post, POST]
    if option.stop != NOWHERE:
        stop = desk.values[option.stop]
        value += stop[STOP] - stop[BREATH] * option.double_time + stop[STAY] * option.stays + stop[FIRE] * option.fires
        value -= desk.mood[FEAR] * option.risk + desk.mood[UNMASKING] * option.unmasks
    elif option.stays:
        value += desk.values[option.post, STAY]
    option.value = value


@part
def best_of(options: Table, count: int) -> int:
    best = 0
    for index in range(count):
        best = index if options[index].value > options[best].value else best
    return best


@part
def draw(options: Table, count: int, listed: Numbers, keys: Reals) -> tuple[int, int, float]:
    """Makes a short list by lot, and draws from it. Returns its length, the place drawn, and the chance of that."""
    top, length = options[best_of(options, count)].value, 0
    for index in range(count):
        logit = SHARPNESS * (options[index].value - top)
        if logit > -_HOPELESS:
            key, place = logit - np.log(-np.log(np.random.random() + 1e-12)), length
            while place and keys[place - 1] < key:
                place -= 1
                keys[place + 1], listed[place + 1] = keys[place], listed[place]
            keys[place], listed[place], length = key, index, min(length + 1, SHORT_LIST)
    total = 0.0
    for place in range(length):
        keys[place] = np.exp(SHARPNESS * (options[listed[place]].value - top))
        total += keys[place]
    lot, drawn = np.random.random() * total, 0
    while drawn < length - 1 and lot > keys[drawn]:
        lot, drawn = lot - keys[drawn], drawn + 1
    return length, drawn, keys[drawn] / total


@part
def copy_row(row: Reals, context: Reals, features: Reals) -> None:
    for index in range(CONTEXT):
        row[index] = context[index]
    for index in range(len(row) - CONTEXT):
        row[CONTEXT + index] = features[index] if len(features) else 0


@part
def note(
    battle: Battle,
    notes: Notes,
    desks: tuple[Desk, Desk],
    options: Table,
    listed: Numbers,
    drawn: tuple[int, int, float],
    side: int,
    step: int,
) -> None:
    length, place, chance = drawn
    line = notes.count[0]
    if chance > FOREGONE or line == len(notes.step):
        return
    notes.count[0] += 1
    notes.step[line], notes.side[line], notes.chosen[line], notes.chance[line] = step, side, place, chance
    notes.fixed[line], notes.stop_mix[line], notes.mood_mix[line], notes.pull_mix[line] = -1e3, 0, 0, 0
    rows = notes.outlooks[line]
    for party in range(2):
        desk = desks[party]
        copy_row(rows[2 * SHORT_LIST + party], desk.context_row[0], desk.context_row[0, :0])
        for aim in range(len(battle.far)):
            copy_row(notes.stakes[line, party, aim], desk.context_row[0], desk.stake_rows[aim])
    for index in range(length):
        option = options[listed[index]]
        desk, mix, moves = desks[option.party], notes.stop_mix[line, index], option.stop != NOWHERE
        stop = option.stop if moves else option.post
        notes.fixed[line, index], notes.party[line, index] = option.fixed, option.party
        copy_row(rows[index], desk.context_row[0], desk.outlook_rows[stop])
        copy_row(rows[SHORT_LIST + index], desk.context_row[0], desk.outlook_rows[option.post])
        mix[STOP], mix[BREATH], mix[STAY], mix[FIRE] = moves, -1.0 * option.double_time, option.stays, option.fires
        notes.mood_mix[line, index, UNMASKING] = -1.0 * option.unmasks
        if desk.mood[FEAR] > 1.001 * LEAST_FEAR:
            notes.mood_mix[line, index, FEAR] = -option.risk
        else:
            notes.fixed[line, index] -= LEAST_FEAR * option.risk
        for aim in range(len(battle.far)):
            shares = bearings(battle.far[aim, desk.spots[option.post]], battle.armies[side].turns)
            for pull in range(PULLS):
                notes.pull_mix[line, index, aim, pull] = shares[pull]
            notes.pull_mix[line, index, aim, PULLS] = moves and battle.far[aim, desk.spots[stop]] == 0

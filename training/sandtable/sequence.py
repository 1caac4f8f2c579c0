"""A whole fight on the sand table."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np
from numba import njit

from sangar.boards.sight.thread import OPTIONS
from sangar.core.digests import digest_of
from sangar.players.standard.instinct.networks import SOURCES
from sangar.players.standard.instinct.records import Numbers, Reals
from training.sandtable.battle import (
    ATTACKER,
    DEFENDER,
    UNFIRED,
    Battle,
    part,
    reveal,
    update_control,
    watched,
)
from training.sandtable.fire import ADVANCING, FINAL, PREP, make_ready
from training.sandtable.melee import close_combat, end_turn
from training.sandtable.nerve import rally, routs
from training.sandtable.orders import advance, choose_firers, move, set_up
from training.sandtable.progress import describe_progress
from training.sandtable.shooting import fire_phase
from training.sandtable.staff import Staff


class Steps(NamedTuple):
    """A line for each side's set-up, and two for each Player Turn: before Prep Fire, and before the advances."""

    count: Numbers
    figures: Reals
    luck: Reals
    """What the dice cost each side until the next line, as a share of both."""
    room: Reals
    ways: Numbers


@part
def _settle_luck(battle: Battle, steps: Steps) -> None:
    for side in range(2):
        army = battle.armies[side]
        steps.luck[steps.count[0] - 1, side] += 2 * army.luck / (battle.armies[0].worth + battle.armies[1].worth)
        army.luck = 0


@part
def _step(battle: Battle, steps: Steps, advancing: bool) -> int:
    _settle_luck(battle, steps)
    line: int = steps.count[0]
    describe_progress(battle, advancing, steps.figures[line], steps.room)
    steps.luck[line], steps.count[0] = 0, line + 1
    return line


@part
def _player_turn(battle: Battle, staff: Staff, foe: Staff, steps: Steps) -> None:
    side = staff.side
    battle.armies[side].turns -= 1
    rally(battle, side)
    step = _step(battle, steps, False)
    choose_firers(battle, staff, step)
    fire_phase(battle, staff, PREP, step)
    for piece in battle.pieces:
        if piece.side == side:
            piece.winded, piece.cx = piece.cx, False
            if piece.due == battle.course[0].player_turn // 2 + 1:
                piece.at, piece.due, piece.winded = piece.entry, -1, True
    move(battle, staff, foe, step)
    battle.residual[:] = 0
    make_ready(battle, 1 - side, False)
    fire_phase(battle, foe, FINAL, step)
    for piece in battle.pieces:
        piece.gun_fired = max(piece.gun_fired, piece.fired) if piece.fired != UNFIRED else piece.gun_fired
    make_ready(battle, side, False)
    fire_phase(battle, staff, ADVANCING, step)
    routs(battle, side, steps.ways)
    update_control(battle)
    advance(battle, staff, _step(battle, steps, True))
    close_combat(battle, side)
    update_control(battle)
    end_turn(battle, side)


@part
def fight(battle: Battle, staffs: tuple[Staff, Staff], steps: Steps, seed: int) -> None:
    np.random.seed(seed)
    course = battle.course[0]
    for side in (DEFENDER, ATTACKER):
        set_up(battle, staffs[side], _step(battle, steps, False))
    for piece in battle.pieces:
        hidden = piece.due or (battle.armies[piece.side].hides and battle.terrain.places[piece.at].concealing)
        if not hidden and watched(battle, piece.side, piece.at):
            reveal(piece)
    while course.player_turn + 1 < course.player_turns and not (course.won and course.immediate):
        course.player_turn += 1
        _player_turn(battle, staffs[course.player_turn % 2], staffs[1 - course.player_turn % 2], steps)
    _settle_luck(battle, steps)


def _entry_point(sources: int) -> Callable[[Battle, tuple[Staff, Staff], Steps, int], int]:
    def play(battle: Battle, staffs: tuple[Staff, Staff], steps: Steps, seed: int) -> int:
        fight(battle, staffs, steps, seed)
        return sources

    return cast(Callable[..., int], njit(cache=True, **OPTIONS)(play))


play = _entry_point(digest_of([*Path(__file__).parent.glob("*.py"), *SOURCES]))

"""How a fight stands, in figures from which the critic guesses how it will end. It sees what no player may."""

from sangar.players.standard.instinct.outlooks import harm
from sangar.players.standard.instinct.records import Reals
from sangar.players.standard.instinct.stakes import fading
from training.sandtable.battle import (
    ATTACKER,
    DEFENDER,
    LEADER,
    NOWHERE,
    Battle,
    fighting,
    part,
    shortfall,
    squads,
    worth,
)

_PER_SIDE, _PER_AIM, _AIMS = 24, 8, 3
PUPIL = 2 * _PER_SIDE + 15
"""The figure that says who is learning."""
FIGURES = 2 * _PER_SIDE + 16 + _PER_AIM * _AIMS


@part
def _describe_side(battle: Battle, side: int, row: Reals) -> None:
    scale = 2 / (battle.armies[0].worth + battle.armies[1].worth)
    for piece in battle.pieces:
        if piece.side != side or piece.gone:
            continue
        share = worth(piece) * scale
        if piece.at == NOWHERE:
            row[0] += share
            continue
        nearest, shot, led, fire, closest, company, lead = 60.0, 0.0, False, 0.0, 20, 0.0, 0
        for aim in range(len(battle.far)):
            nearest = min(nearest, battle.far[aim, piece.at])
        for other in battle.pieces:
            if other.side == side:
                if other.at == piece.at and fighting(other):
                    led, company, lead = led or other.size == LEADER, company + squads(other), max(lead, other.lead)
            elif fighting(other):
                sight = battle.terrain.sights[piece.at, other.at]
                closest = min(closest, sight.range)
                if not sight.seen:
                    continue
                band = 2.0 if sight.range <= 1 else 1.0 if sight.range <= other.reach else 0.5
                firepower = (other.firepower + other.gun) * band / (1 + piece.concealed)
                fire += harm(battle.terrain.harms, firepower, sight.cover_here + 0)
                band = 2.0 if sight.range <= 1 else 1.0 if sight.range <= piece.reach else 0.5
                firepower = (piece.firepower + piece.gun) * band / (1 + other.concealed)
                shot = max(shot, worth(other) * harm(battle.terrain.harms, firepower, sight.cover_there + 0))
        if piece.broken:
            row[1], row[2], row[3] = row[1] + share, row[2] + share * led, row[3] + share * piece.dm
            row[14], row[15] = row[14] + 2 * share * (closest <= 2), row[15] + 2 * share * (fire > 0)
        else:
            row[4], row[5] = row[4] + share, row[5] + share * piece.concealed
            row[6] += share * battle.terrain.places[piece.at].tem / 3
            row[7], row[8] = row[7] + share * fading(nearest, 6), row[8] + share * nearest / 16
            row[9] += share * (nearest <= 5 * battle.armies[side].turns + 2)
            row[10] += 3 * shot * scale
            row[11] += 3 * share * (piece.size == LEADER)
            row[12] += share * (piece.melee or piece.pinned)
            row[13] += squads(piece) / 8
            row[16], row[17] = row[16] + 3 * share * min(fire, 1.2), row[17] + share * (fire > 0)
            row[18], row[19] = row[18] + share * max(0.0, company - 1), row[19] + 3 * shot * scale * lead
            row[20], row[21] = row[20] + share * (closest <= 1), row[21] + share * (closest <= 3)
            row[22], row[23] = row[22] + share * piece.cx, row[23] + share * (piece.morale - 7) / 2


@part
def _describe_aim(battle: Battle, aim: int, row: Reals) -> float:
    """Returns how likely it looks to be the attacker's."""
    row[:] = 0
    row[0] = battle.objectives[aim].holder == ATTACKER
    for piece in battle.pieces:
        if piece.at != NOWHERE:
            far = battle.far[aim, piece.at]
            row[7] = max(row[7], piece.side == DEFENDER and far == 0 and piece.size > 0)
            if not piece.broken:
                row[1 + piece.side] += squads(piece) * (far == 0) / 2
                row[3 + piece.side] += squads(piece) * fading(far, 5) / 2
                row[5 + piece.side] += squads(piece) * (far <= 6 * battle.armies[piece.side].turns + 3) / 6
    promise: float = 2 * row[0] + row[1] - row[2] + row[3] - row[4] + 0.3 * (row[5] - row[6])
    return promise


@part
def describe_progress(battle: Battle, advancing: bool, row: Reals, room: Reals) -> None:
    """The objectives described are the last two that the attacker needs, and the next. `room` has a row for each."""
    row[:] = 0
    _describe_side(battle, ATTACKER, row[:_PER_SIDE])
    _describe_side(battle, DEFENDER, row[_PER_SIDE : 2 * _PER_SIDE])
    course, rest, turns = battle.course[0], row[2 * _PER_SIDE :], battle.armies[ATTACKER].turns
    short = max(shortfall(battle, 0), shortfall(battle, 1) if battle.objectives[-1].condition else -9)
    rest[0], rest[1], rest[2], rest[3] = 1, advancing, course.player_turn % 2, course.player_turn < 0
    rest[4], rest[5], rest[6], rest[7] = turns / 6, turns == 0, turns == 1, battle.armies[DEFENDER].turns == 0
    rest[8], rest[9], rest[10], rest[11] = course.won, short / 2, course.immediate, course.player_turns % 2
    rest[12], rest[13] = battle.armies[0].stubborn, battle.armies[1].stubborn
    rest[14] = (battle.pieces[-1].morale - battle.pieces[0].morale) / 2
    aims, needed = len(battle.far), battle.objectives[0].needed
    needed += battle.objectives[-1].needed * battle.objectives[-1].condition
    for aim in range(aims):
        room[aim, _PER_AIM] = _describe_aim(battle, aim, room[aim, :_PER_AIM]) + 1e-3 * aim
    for aim in range(aims):
        rank = 2 - needed
        for other in range(aims):
            rank += room[other, _PER_AIM] > room[aim, _PER_AIM]
        for index in range(_PER_AIM if 0 <= rank < _AIMS else 0):
            rest[16 + rank * _PER_AIM + index] = room[aim, index]

"""Rallies and routs on the sand table."""

from sangar.players.standard.instinct.outlooks import harm
from sangar.players.standard.instinct.records import Numbers
from training.sandtable.battle import (
    LEADER,
    NOWHERE,
    Battle,
    Piece,
    at_most,
    beside,
    die,
    fighting,
    part,
    remove,
    worth,
)
from training.sandtable.effects import reduce

_ROUT_MF = 12
"""In halves."""


@part
def _leader_at(battle: Battle, side: int, at: int) -> int:
    """The best one's `lead`, or −1."""
    lead = -1
    for piece in battle.pieces:
        if piece.side == side and piece.at == at and piece.size == LEADER and fighting(piece):
            lead = max(lead, piece.lead)
    return lead


@part
def _cornered(battle: Battle, side: int, at: int) -> bool:
    found = False
    for other in battle.pieces:
        if other.side != side and fighting(other) and not other.concealed:
            found |= beside(battle.terrain, at, other.at)
    return found


@part
def rally(battle: Battle, phasing: int) -> None:
    free = True
    for leaders in (True, False):
        for piece in battle.pieces:
            if piece.broken and piece.at != NOWHERE and not piece.melee and (piece.size == LEADER) == leaders:
                lead = _leader_at(battle, piece.side, piece.at)
                if lead < 0 and not leaders:
                    if not (free and piece.side == phasing and not piece.dm):
                        continue
                    free = False
                needed = piece.morale + lead - 4 * piece.dm + battle.terrain.places[piece.at].shelter
                roll = die() + die()
                battle.armies[piece.side].luck -= 0.8 * worth(piece) * ((roll <= needed) - at_most(needed))
                piece.broken = roll > needed
                if roll == 12:
                    reduce(piece)
    for piece in battle.pieces:
        piece.dm = piece.broken and piece.at != NOWHERE and _cornered(battle, piece.side, piece.at)


@part
def _interdicted(battle: Battle, side: int, at: int) -> bool:
    found = False
    for other in battle.pieces:
        if other.side != side and fighting(other) and other.size > LEADER and not (other.concealed or other.pinned):
            sight = battle.terrain.sights[other.at, at]
            found |= sight.seen and sight.open_there and sight.range <= max(other.reach, other.gun_reach)
    return found


@part
def _may_step(battle: Battle, side: int, start: int, here: int, to: int) -> bool:
    """Never nearer to a Known enemy who has been seen, nor beside one."""
    for other in battle.pieces:
        if other.side != side and other.at != NOWHERE:
            sights = battle.terrain.sights[other.at]
            if other.at == to:
                return False
            if fighting(other) and not other.concealed:
                if (sights[start].seen or sights[here].seen) and sights[to].range < sights[here].range:
                    return False
                if other.at != here and beside(battle.terrain, to, other.at):
                    return False
    return True


@part
def _refuge(battle: Battle, piece: Piece, at: int) -> float:
    danger, nearest, leader = 0.0, 4, 20
    for other in battle.pieces:
        if fighting(other):
            sight = battle.terrain.sights[other.at, at]
            if other.side != piece.side:
                firepower = (other.firepower + other.gun) * sight.seen * (2 if sight.range <= 1 else 0.8)
                danger, nearest = (
                    danger + harm(battle.terrain.harms, firepower, sight.cover_there + 0),
                    min(nearest, sight.range),
                )
            elif other.size == LEADER:
                leader = min(leader, sight.range + (other.at != at))
    value = 0.3 * battle.terrain.places[at].shelter - 0.5 * min(danger, 1.3) + 0.04 * nearest
    return value + 0.35 * (leader == 0) - 0.015 * leader


@part
def _rout(battle: Battle, piece: Piece, ways: Numbers) -> None:
    """A row of `ways` is a Location, the MF to it, the Interdictions, and the MF to its wood or building."""
    start, count, head, nearest = piece.at, 1, 0, 99
    cornered = _cornered(battle, piece.side, start)
    must = cornered or _interdicted(battle, piece.side, start)
    piece.dm |= must
    if not piece.dm:
        return
    best, value = 0, -9.0 if must else _refuge(battle, piece, start) + 0.05
    ways[0, 0], ways[0, 1], ways[0, 2] = start, 0, 0
    while head < count:
        for hop in battle.hops[ways[head, 0]]:
            if hop.cost == 0 or count == len(ways):
                break
            spent, new = ways[head, 1] + hop.cost, hop.bypassed == NOWHERE
            for index in range(count):
                new &= ways[index, 0] != hop.to
            if new and spent <= _ROUT_MF and _may_step(battle, piece.side, start, ways[head, 0], hop.to):
                runs = ways[head, 2] + _interdicted(battle, piece.side, hop.to)
                ways[count, 0], ways[count, 1], ways[count, 2] = hop.to, spent, runs
                onward = ways[head, 3] if head and battle.terrain.places[ways[head, 0]].shelter else spent
                ways[count, 3], count = onward, count + 1
                nearest = min(nearest, spent) if battle.terrain.places[hop.to].shelter else nearest
        head += 1
    for index in range(1, count):
        at = ways[index, 0]
        crawls = not cornered and ways[index, 2] > 0 and beside(battle.terrain, start, at)
        if crawls or nearest > _ROUT_MF or (battle.terrain.places[at].shelter and ways[index, 3] <= nearest + 1):
            found = _refuge(battle, piece, at) - 0.4 * ways[index, 2] * (not crawls) - 0.002 * ways[index, 1]
            if found > value:
                best, value = -index if crawls else index, found
    if must and (best == 0 or (cornered and ways[best, 2] > 0 and not battle.armies[piece.side].stubborn)):
        remove(piece)
        return
    piece.at = ways[abs(best), 0]
    if best and piece.load and piece.size > LEADER:
        piece.gun = piece.load = 0
    for _ in range(ways[best, 2] if best > 0 else 0):
        if not piece.gone and die() + die() > piece.morale:
            reduce(piece)


@part
def routs(battle: Battle, phasing: int, ways: Numbers) -> None:
    for side in (phasing, 1 - phasing):
        for piece in battle.pieces:
            if piece.side == side and piece.broken and piece.at != NOWHERE and not piece.melee:
                _rout(battle, piece, ways)

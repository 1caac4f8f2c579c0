"""What a party knows of a fight on the sand table. `instinct/reading.py` does the same for a real game."""

from typing import NamedTuple

from sangar.boards.sight.tables import Table
from sangar.players.standard.instinct.foresight import foresee
from sangar.players.standard.instinct.records import Numbers, Reals, Scene, Stack
from training.sandtable.battle import (
    ATTACKER,
    DUMMY,
    FIRST_FIRE,
    LEADER,
    NOWHERE,
    UNFIRED,
    Battle,
    Piece,
    part,
    shortfall,
    squads,
    worth,
)

FRIENDS, ENEMIES, WAYPOINTS = range(3)


class Tables(NamedTuple):
    """Room for a `Scene`."""

    clock: Table
    party: Table
    friends: Table
    enemies: Table
    waypoints: Table
    aims: Table
    counts: Numbers


@part
def _clear(stack: Stack, at: int) -> None:
    stack.at, stack.lead, stack.morale, stack.reach = at, 0, 7, 0
    stack.squads = stack.worth = stack.broken = stack.steel = stack.waiting = stack.heavy = 0
    stack.leader = stack.dummy = stack.cx = False
    stack.concealed = True
    stack.fresh[:] = 0
    stack.left[:] = 0


@part
def _arm(fresh: Reals, left: Reals, firepower: float, reach: int, fired: int) -> None:
    for hexes in range(min(len(fresh), 2 * reach + 1)):
        full = firepower * (1 + (hexes <= 1))
        fresh[hexes] += full if hexes <= reach else full / 2
        if fired == UNFIRED:
            left[hexes] += full if hexes <= reach else full / 2
        elif fired == FIRST_FIRE:
            left[hexes] += full / 2 * (hexes <= min(reach, 3))
        else:
            left[hexes] += full / 4 * (hexes <= 1)


@part
def _join(stack: Stack, piece: Piece) -> None:
    stack.concealed &= piece.concealed
    stack.dummy |= piece.size == DUMMY
    if piece.broken:
        stack.broken += worth(piece)
    elif piece.size > DUMMY:
        steel = 1.0 if piece.size == LEADER else piece.firepower
        stack.squads, stack.worth, stack.steel = (
            stack.squads + squads(piece),
            stack.worth + worth(piece),
            stack.steel + steel,
        )
        stack.waiting += steel * (not (piece.acted or piece.pinned or piece.melee))
        stack.cx |= piece.cx
        if piece.size == LEADER:
            stack.lead, stack.leader = max(stack.lead, piece.lead), True
        elif not piece.melee:
            share = 0.5 if piece.pinned else 1.0
            stack.morale, stack.heavy = piece.morale, stack.heavy + piece.gun
            stack.reach = max(stack.reach, piece.reach, piece.gun_reach)
            _arm(stack.fresh, stack.left, piece.firepower * share, piece.reach, piece.fired)
            if piece.gun:
                repeated = piece.gun * share * (1 + piece.rate_of_fire / 8)
                _arm(stack.fresh, stack.left, repeated, piece.gun_reach, piece.gun_fired)


@part
def _stack_at(stacks: Table, count: int, at: int) -> int:
    """Its index, which is `count` if it is new."""
    for index in range(count):
        if stacks[index].at == at:
            return index
    _clear(stacks[count], at)
    return count


@part
def see_enemies(battle: Battle, side: int, tables: Tables) -> None:
    """Each "?" is taken for an equal share of the squads and machine guns that are not in sight."""
    count, stacks, army = 0, tables.enemies, battle.armies[1 - side]
    markers, unseen, guns = 0, 0.0, 0.0
    for piece in battle.pieces:
        if piece.side != side and not piece.gone and (piece.concealed or piece.due == 0) and piece.due <= 0:
            if piece.concealed or piece.at == NOWHERE:
                unseen, guns = unseen + squads(piece), guns + piece.gun * (piece.load > 0)
            if piece.concealed and piece.at != NOWHERE:
                count = max(count, _stack_at(stacks, count, piece.at) + 1)
    for at in battle.gatherings[1 - side]:
        if at != NOWHERE and unseen > 0 and battle.course[0].player_turn < 0 and side != ATTACKER:
            count = max(count, _stack_at(stacks, count, at) + 1)
    markers = count
    for index in range(markers):
        stack, share = stacks[index], min(3.0, max(0.5, round(2 * unseen / markers) / 2))
        stack.squads, stack.worth, stack.steel = share, share, army.firepower * max(1.0, share) + 0.5
        _arm(stack.fresh, stack.left, (army.firepower + 1) * share, army.reach, UNFIRED)
        _arm(stack.fresh, stack.left, round(guns / markers), 10, UNFIRED)
    for piece in battle.pieces:
        if piece.side != side and piece.at != NOWHERE and not piece.concealed:
            index = _stack_at(stacks, count, piece.at)
            _join(stacks[index], piece)
            count = max(count, index + 1)
    tables.counts[ENEMIES] = count


@part
def begin_phase(battle: Battle, side: int, phase: int, tables: Tables) -> None:
    clock, own, enemy = tables.clock[0], battle.armies[side], battle.armies[1 - side]
    clock.phase, clock.turns, clock.enemy_turns = phase, own.turns, enemy.turns
    clock.burden, clock.immediate = side == ATTACKER, battle.course[0].immediate
    clock.stubborn, clock.enemy_stubborn = own.stubborn, enemy.stubborn
    clock.coming = clock.enemy_coming = 0
    for piece in battle.pieces:
        if piece.due > 0 and piece.side == side:
            clock.coming += squads(piece)
        elif piece.due > 0:
            clock.enemy_coming += squads(piece)
    see_enemies(battle, side, tables)
    see_objectives(battle, side, tables)


@part
def see_waypoints(battle: Battle, tables: Tables) -> None:
    enemies = tables.enemies[: tables.counts[ENEMIES]]
    aims = tables.aims[: len(battle.objectives)]
    tables.counts[WAYPOINTS] = foresee(battle.terrain, enemies, aims, battle.far, tables.waypoints)


@part
def see_objectives(battle: Battle, side: int, tables: Tables) -> None:
    tables.clock[0].losing = battle.course[0].won != (side == ATTACKER)
    for index in range(len(battle.objectives)):
        objective, aim = battle.objectives[index], tables.aims[index]
        short = shortfall(battle, objective.condition)
        aim.ours, aim.condition = objective.holder == side, objective.condition
        aim.short = short if side == ATTACKER else 1 - short


@part
def scene_of(battle: Battle, side: int, at: int, tables: Tables) -> Scene:
    """For the pieces that are `chosen`."""
    count = 0
    _clear(tables.party[0], at)
    for piece in battle.pieces:
        if piece.chosen:
            _join(tables.party[0], piece)
        elif piece.side == side and piece.at != NOWHERE:
            index = _stack_at(tables.friends, count, piece.at)
            _join(tables.friends[index], piece)
            count = max(count, index + 1)
    enemies, waypoints = tables.enemies[: tables.counts[ENEMIES]], tables.waypoints[: tables.counts[WAYPOINTS]]
    aims = tables.aims[: len(battle.objectives)]
    return Scene(tables.clock, tables.party, tables.friends[:count], enemies, waypoints, aims, battle.far)

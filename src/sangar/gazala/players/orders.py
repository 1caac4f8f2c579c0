"""Which order the computer player gives: the one that sets most strength to work for each command point."""

from collections import defaultdict

from sangar.core.explain import Refusal
from sangar.core.procedure import Command
from sangar.gazala.command import COSTS, RANGES, Order, OrderStack
from sangar.gazala.forces import AXIS, Level, formations
from sangar.gazala.grid import distance
from sangar.gazala.players.situation import Role, Situation, power, role
from sangar.gazala.sequence import DONE
from sangar.gazala.state import Phase, Unit

_KEPT_FOR_LATER = {Phase.MORNING: 0.6, Phase.AFTERNOON: 0.27}
"""The share of the day's command points."""
_WORTH_A_POINT = 5
_PIECEMEAL = 0.4
"""Orders to single stacks scatter a formation, so they count for less."""
_WEIGHED = 6
_HQ_IN_TROUBLE = 250


def urgency_of(situation: Situation, unit: Unit) -> float:
    seat, hex = situation.seat, unit.hex
    if role(unit.counter) is Role.CORPS_HQ:
        exposed = hex in seat.near_enemy(2) and not situation.ground.shelters(seat.side, hex)
        if not situation.careful:
            return 5
        corps = [each for each in seat.members(unit.counter.corps) if situation.aim(each)]
        astray = [each for each in corps if each.unsupplied > 1 or distance(hex, each.hex) > RANGES[Level.CORPS]]
        return _HQ_IN_TROUBLE if unit.unsupplied or exposed else 5 + power(astray) * (seat.side == AXIS)
    if unit.barraging:
        return 0
    engaged = hex in seat.near_enemy(1)
    if (aim := situation.aim(unit)) is None:
        return power([unit]) / 2 if engaged and seat.can_see else 0
    away = distance(hex, aim.hex)
    pressing = aim.task == "breach" or not situation.holds(aim.hex)
    if engaged:
        need = 3 if pressing and away <= 1 else 1.5
    elif pressing or hex in seat.near_enemy(4):
        need = 1
    else:
        need = 0.5 if away > 3 else 0
    return need * (power([unit]) + 5)


def choose_order(situation: Situation) -> Command:
    seat = situation.seat
    budget = seat.command_points - round(seat.scenario.command_points[seat.side] * _KEPT_FOR_LATER.get(seat.phase, 0))
    if budget <= 0:
        return DONE
    urgency = {unit: urgency_of(situation, unit) for unit in seat.actors_now()}
    hqs = {unit.hex for unit in urgency if role(unit.counter) is Role.CORPS_HQ}

    def weight(hex: int) -> float:
        return 1 if hex in hqs else _PIECEMEAL

    own: dict[str, float] = defaultdict(float)
    promise: dict[Command, float] = defaultdict(float)
    stacks: dict[int, float] = defaultdict(float)
    for unit, value in urgency.items():
        own[unit.counter.formation] += value
        stacks[unit.hex] += value
    for id, value in own.items():
        for formation in formations()[id].lineage:
            promise[Order(formation.id)] += value / COSTS[formation.level]
    promise |= {OrderStack(hex): value * weight(hex) for hex, value in stacks.items()}
    options: list[tuple[float, Command]] = []
    for command in sorted(promise, key=promise.__getitem__, reverse=True):
        if len(options) == _WEIGHED or promise[command] < _WORTH_A_POINT:
            break
        try:
            order = seat.plan(command)
        except Refusal:
            continue
        if order.points <= budget:
            gain = sum(call.chance * urgency[unit] for call in order.calls for unit in call.units)
            gain *= weight(command.hex) if isinstance(command, OrderStack) else 1
            options.append((gain / max(order.points, 0.5), command))
    value, best = max(options, key=lambda option: option[0], default=(0, DONE))
    return best if value >= _WORTH_A_POINT else DONE

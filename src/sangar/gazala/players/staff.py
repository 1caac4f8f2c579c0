"""What the computer player does in the Logistics Segment: post its leader, merge worn units and plot its aircraft."""

from collections import defaultdict

from sangar.core.procedure import Command
from sangar.gazala.forces import Arm
from sangar.gazala.logistics import MoveLeader, PlotAir, Transfer
from sangar.gazala.players.attacks import harm_of
from sangar.gazala.players.orders import urgency_of
from sangar.gazala.players.situation import Role, Situation, role
from sangar.gazala.state import Strike

_WORTH_THE_HAZE = 2.0
"""The SP that a strike must promise at dawn, since haze may ground it and the afternoon may offer more."""


def leader_post(situation: Situation) -> Command | None:
    """With the corps that has most to do, whose orders he makes cheaper."""
    units = situation.seat.actors_now()
    work: dict[str, float] = defaultdict(float)
    for unit in units:
        if role(unit.counter) is not Role.CORPS_HQ:
            work[unit.counter.corps] += urgency_of(situation, unit)
    hqs = [unit for unit in units if role(unit.counter) is Role.CORPS_HQ]
    busiest = max(hqs, key=lambda hq: work[hq.counter.corps], default=None)
    return command if busiest and situation.seat.allows(command := MoveLeader(busiest.id)) else None


def merger(situation: Situation) -> Command | None:
    """Two AFV units at half strength or less, which check morale at +2, become one that does not."""
    for _, stack in sorted(situation.seat.stacks.items()):
        worn = [unit for unit in stack if unit.type.arm is Arm.AFV and 2 * unit.sp <= unit.counter.full]
        for giver in sorted(worn, key=lambda unit: unit.sp):
            for taker in worn:
                sound = 2 * (giver.sp + taker.sp) > taker.counter.full
                command = Transfer(giver.id, taker.id, giver.sp)
                if taker is not giver and sound and situation.seat.allows(command):
                    return command
    return None


def air_plot(situation: Situation) -> Command | None:
    """All in the Morning if a good target is in contact now, to soften it for the day's attack."""
    seat = situation.seat
    points = seat.air_points_today
    if not points or not seat.allows(command := PlotAir(points)):
        return None
    strikes = [Strike(situation.side, hex, points) for hex in situation.enemies_near(sorted(seat.stacks), 1)]
    return command if any(harm_of(situation, seat.salvo(strike)) >= _WORTH_THE_HAZE for strike in strikes) else None

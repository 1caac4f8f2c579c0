"""A party's best move: the Location and the way to it that gain the most for the fire that they draw."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

import numpy as np

from sangar.core.hexes import Location
from sangar.players.greedy.cloaked import fear_of_straying, shroud
from sangar.players.greedy.fortified import step_dread
from sangar.players.greedy.orders import Party
from sangar.players.greedy.outlook import FORBIDDEN, Outlook
from sangar.players.greedy.prices import Prices
from sangar.players.tactics.danger import lingering
from sangar.players.tactics.goals import Purpose
from sangar.players.tactics.land import Field, Hop
from sangar.players.tactics.situation import Situation
from sangar.tactical.infantry.move import Move
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.infantry.stacking import overstacking
from sangar.tactical.infantry.strides import Leg, Mode, double_time_bonus
from sangar.tactical.units import ids

_ADVANCING_FIRE = 0.27
_FINAL_FIRE = 0.55
_HALTED = 2.0
"""Fire on the move costs more than the men, since it also ends the move."""
_EFFORT = 0.002
"""For each MF, so that nobody walks for nothing."""
_BREATH = 0.05
_CONCEALMENT = 0.06
_EXIT = 1.0
_RETRACING = 0.08
"""For going back where it has just come from, so that a small change of outlook does not turn it round."""
_DASHING = 0.55
"""What is left of the danger in a road."""
_IN_SMOKE = 0.25
"""And in a Location with a smoke grenade, which also ends the −1 for moving in the open."""


class Option(NamedTuple):
    value: float
    command: Move | None
    """The first step, or None to stay."""


def _overstacked(situation: Situation, party: Party) -> dict[int, int]:
    """A5.11: the MF for passing through the friends in each Location that has no room for the party."""
    land, excesses = situation.land, {}
    for place, stack in situation.friends.items():
        if place != party.at and (excess := overstacking([*stack, *party.units], land.ground.limit(place))):
            excesses[land.number[place]] = excess
    return excesses


class Stakes(NamedTuple):
    """What a move gains and risks in each Location. A way is worth its ending, less the risks along it."""

    ending: Field
    staying: Field
    """Of going no farther."""
    creeping: Field
    moving: Field
    exposed: Field
    breath: Field
    """Of ending there CX."""
    unmasking: float = _CONCEALMENT
    """Of losing a "?"."""


def _stakes(situation: Situation, party: Party, outlook: Outlook) -> Stakes:
    land, danger, fear = situation.land, situation.danger, outlook.fear
    ending = outlook.resting[land.around].max(axis=1)
    if party.order and party.order.goal.purpose is Purpose.EXIT:
        ending[land.numbers(party.order.goal.places)] += _EXIT
    elif party.order and party.order.goal.purpose in (Purpose.TAKE, Purpose.SEIZE, Purpose.JOIN):
        ending = 0.9 * ending + 0.1 * np.maximum(outlook.resting, ending - 1)
    ending += _ADVANCING_FIRE * outlook.firing + outlook.striking - _FINAL_FIRE * fear * danger.halted
    ending[outlook.resting == FORBIDDEN] -= 0.5
    fear *= _HALTED
    residual, dread = lingering(land, situation.state), step_dread(situation)
    veil, unmasking = shroud(situation, party.units)
    creeping = fear * (veil * danger.creeping + 0.7 * residual) + dread
    moving = fear * (veil * danger.moving + residual) + dread + unmasking
    exposed = fear * (veil * danger.exposed + residual) + dread + unmasking
    return Stakes(ending, ending, creeping, moving, exposed, _BREATH + creeping / 2)


class Paths:
    def __init__(self, situation: Situation, party: Party, outlook: Outlook | Stakes, pace: Pace) -> None:
        self.situation, self.party, self.pace, self.land = situation, party, pace, situation.land
        stakes = outlook if isinstance(outlook, Stakes) else _stakes(situation, party, outlook)
        self.ending: list[float] = stakes.ending.tolist()
        self.creeping: list[float] = stakes.creeping.tolist()
        self.moving: list[float] = stakes.moving.tolist()
        self.exposed: list[float] = stakes.exposed.tolist()
        self._breath: list[float] = stakes.breath.tolist()
        self._staying = stakes.staying
        self._showing = stakes.unmasking * (party.units[0].concealed and not situation.night)
        """What it would lose with its "?" by moving in any enemy's sight."""
        self._inertia = 0.01 + fear_of_straying(situation, party.units)
        self._ends: dict[Move, int] = {}
        self.prices = Prices(situation, party.units, pace)
        self.barred = set(self.land.numbers(situation.enemies))
        self._surcharges = _overstacked(situation, party)
        """The MF that a Location costs beyond its price."""
        if pace.came_from and pace.stepped and not pace.corners:
            back = self.land.number[pace.came_from]
            for risk in (self.moving, self.exposed):
                risk[back] += _RETRACING

    def after(self, pace: Pace, smoke: int | None) -> Paths:
        """The same at a later pace in the same place, and perhaps with a grenade's smoke in some Location."""
        later = copy(self)
        later.pace, later._ends = pace, {}
        if smoke is not None:
            later._surcharges = self._surcharges | {smoke: self._surcharges.get(smoke, 0) + 1}
            later.creeping, later.moving, later.exposed = risks = self.creeping[:], self.moving[:], self.exposed[:]
            dread = step_dread(self.situation)[smoke]
            for risk in risks:
                risk[smoke] = dread + _IN_SMOKE * (risk[smoke] - dread)
            later._breath = self._breath[:]
            later._breath[smoke] = _BREATH + later.creeping[smoke] / 2
        return later

    def options(self) -> list[Option]:
        """The best first, with one for each first step."""
        units, pace = self.party.units, self.pace
        found = list(self._marches("normal", pace.double_time))
        if pace.assault:
            found = [*self._creeps()]
        elif not pace.stepped:
            found += self._dashes()
        if not pace.spent:
            found += self._creeps()
        rested = not any(unit.cx or unit.winded or unit.wounded for unit in units)
        if rested and not (pace.stepped or pace.horsed or pace.assault or pace.double_time):
            found += self._marches("double-time", double_time_bonus(pace))
        if pace.at and not pace.corners:
            found.append(Option(self.staying, None))
        return sorted(found, key=lambda option: -option.value)

    def end_of(self, step: Move) -> int:
        """Where the best of the `options` that begins with this step would stop."""
        return self._ends.get(step, self.land.number[step.dash or step.to])

    @property
    def staying(self) -> float:
        assert self.pace.at is not None
        return float(self._staying[self.land.number[self.pace.at]]) + (0 if self.pace.spent else self._inertia)

    def _first_hops(self) -> list[Hop]:
        return self._surcharged(self.prices.of(self.pace.at, self._bare_first_hops()))

    def _surcharged(self, hops: list[Hop]) -> list[Hop]:
        if not (extra := self._surcharges):
            return hops
        return [hop._replace(cost=hop.cost + extra[hop.to]) if hop.to in extra else hop for hop in hops]

    def _bare_first_hops(self) -> list[Hop]:
        at, land = self.pace.at, self.land
        if at is None:
            force = self.party.units[0].force
            entry = () if force is None else self.situation.seat.scenario.forces[force].entry
            return [hop for hex in entry for hop in land.steps(None, Location(hex))]
        if self.pace.corners:
            return [*land.out_of_bypass(at, self.pace.corners[-1]), Hop(land.number[at], 2, Leg(at))]
        return land.hops(at)

    def _move(self, leg: Leg, mode: Mode) -> Move:
        return Move(ids(self.party.units), leg.to, mode, leg.bypass, leg.off_road)

    def _budget(self, double_time: int = 0, road: bool = False) -> float:
        return self.situation.seat.allowance(self.party.units, self.pace, double_time, road)

    def _dashes(self) -> Iterator[Option]:
        """Into cover across a road that is under fire. The engine says which of them really cross it."""
        land, hexes = self.land, self.land.ground.map.hexes
        for hop in self._first_hops() if self.pace.at else ():
            if (
                self.moving[hop.to]
                and hop.bypassed is None
                and not hop.leg.off_road
                and any(hexes[hop.leg.to.hex].roads)
            ):
                risk = _DASHING * (self.exposed if hop.exposed else self.moving)[hop.to]
                for onward in self.prices.hops(hop.to):
                    plain = onward.bypassed is None and not (onward.leg.off_road or onward.exposed)
                    if plain and not land.open[onward.to] and onward.to not in self.barred:
                        value = self.ending[onward.to] - risk - self.moving[onward.to]
                        value -= _EFFORT * (hop.cost + onward.cost) + self._unmasking(hop.to)
                        yield Option(value, Move(ids(self.party.units), hop.leg.to, dash=onward.leg.to))

    def _creeps(self) -> Iterator[Option]:
        """Assault Movement, and the moves that take all a unit's MF."""
        available = self._budget() - self.pace.spent
        for hop in self._first_hops():
            if hop.to in self.barred or hop.bypassed is not None or hop.exposed:
                continue
            if hop.cost < available and not hop.whole:
                value = self.ending[hop.to] - self.creeping[hop.to] - _EFFORT * hop.cost / 2
                yield Option(value - self._unmasking(hop.to) * self.land.open[hop.to], self._move(hop.leg, "assault"))
            elif hop.whole or hop.cost > available:
                value = self.ending[hop.to] - self.moving[hop.to] - 2 * _BREATH
                yield from (Option(value, self._move(hop.leg, mode)) for mode in ("normal", "minimum"))

    def _unmasking(self, number: int) -> float:
        return self._showing if self.moving[number] else 0

    def _marches(self, mode: Mode, double_time: int) -> Iterator[Option]:
        """Searches in order of MF, and enters a Location again only by a safer way."""
        pace, prices = self.pace, self.prices
        budgets = [self._budget(double_time, road) for road in (False, True)]
        firsts, order = self._first_hops(), count()
        frontier: list[tuple[float, float, int, int, bool, int]] = []
        safest = [1e9] * len(self.ending)
        best: dict[int, tuple[float, int]] = {}
        barred, moving, exposed = self.barred, self.moving, self.exposed

        def extend(spent: float, risked: float, all_road: bool, hops: list[Hop], first: int) -> None:
            for to, cost, _, road, in_the_open, whole, bypassed in hops:
                on_road = all_road and road
                if spent + cost > budgets[on_road] or whole or to in barred:
                    continue
                risk = risked + (exposed[to] if in_the_open else moving[to])
                if bypassed is not None:
                    if bypassed in barred:
                        continue
                    risk += max(exposed[bypassed], moving[to] / 2)
                if risk < safest[to]:
                    heappush(frontier, (spent + cost, risk, next(order), to, on_road, first))

        for first, hop in enumerate(firsts):
            extend(pace.spent, 0.0, pace.all_road, [hop], first)
        while frontier:
            spent, risk, _, here, all_road, first = heappop(frontier)
            if risk >= safest[here]:
                continue
            safest[here] = risk - 0.01
            value = self.ending[here] - risk - _EFFORT * (spent - pace.spent)
            if risk:
                value -= self._showing
            if mode == "double-time":
                value -= self._breath[here]
            if first not in best or value > best[first][0]:
                best[first] = value, here
            if spent + 1 <= budgets[all_road] and here not in prices.halting:
                extend(spent, risk, all_road, self._surcharged(prices.hops(here)), first)
        for first, (value, end) in best.items():
            self._ends[step := self._move(firsts[first].leg, mode)] = end
            yield Option(value, step)

"""Every place where a team may end its move, each by the safest way."""

from __future__ import annotations

from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from sangar.core.hexes import Location
from sangar.players.greedy.orders import Party
from sangar.players.greedy.outlook import Outlook
from sangar.players.greedy.paths import Paths
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.defence.onset import Onset
from sangar.players.standard.defence.teams import Team
from sangar.players.tactics.land import Hop
from sangar.tactical.infantry.move import Move
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.infantry.strides import Mode, double_time_bonus

_FEAR = 0.6
_EFFORT = 0.004
"""For each MF."""
_BREATH = 0.07
_GLIMPSED = 0.2
"""The share of its neighbours' danger that open ground has at least, for Snap Shots and shots along a road."""
_AT_A_MARKER = 0.45
"""What is left of the fire at a "?"."""


class Volley(NamedTuple):
    """A unit's or a team's part in a shot."""

    target: Location
    gain: float
    """In squads."""
    weight: float
    """The target gets off with a chance of e to the minus sum of these."""
    chance: float
    """That the whole shot breaks somebody."""


class Way(NamedTuple):
    stop: int
    risk: float
    """As a share of the team's worth."""
    concealed: bool
    step: Move | None = None
    """The first, or None to stay."""
    volley: Volley | None = None
    """If it stays to Prep Fire."""


class Ways(Paths):
    def __init__(self, appraisal: Appraisal, onset: Onset, team: Team, pace: Pace) -> None:
        land, blank = appraisal.land, appraisal.land.zeros()
        super().__init__(appraisal, Party(team.units, None), Outlook(blank, blank, blank, _FEAR), pace)
        glimpsed = _GLIMPSED * land.open * appraisal.danger.creeping[land.around].max(axis=1)
        self.creeping, self.moving = (np.maximum(each, glimpsed).tolist() for each in (self.creeping, self.moving))
        self._onset, self._concealed = onset, team.concealed
        self._watched: list[bool] = (appraisal.land.lit & onset.watched).tolist()
        climbing_out = pace.dug_in and pace.at is not None
        self._start = self._inertia + (self.moving[self.land.number[pace.at]] if climbing_out and pace.at else 0)

    def every(self, hurrying: bool) -> list[Way]:
        """Only those who are `hurrying` think of Double Time."""
        units, pace = self.party.units, self.pace
        found = [] if pace.spent else self._crept()
        if not pace.assault:
            found += self._walked("normal", pace.double_time)
        rested = not any(unit.cx or unit.winded or unit.wounded for unit in units)
        if hurrying and rested and not (pace.stepped or pace.assault or pace.double_time):
            found += self._walked("double-time", double_time_bonus(pace))
        return found

    def _crept(self) -> list[Way]:
        """A12.14: an Assault Move keeps a "?" anywhere but in Open Ground that the enemy sees."""
        found, available = [], self._budget()
        for hop in self._first_hops():
            if hop.cost < available and not (hop.whole or hop.exposed or hop.to in self.barred or hop.leg.bypass):
                concealed = self._concealed and not self._onset.bare[hop.to]
                risk = self._start + self.creeping[hop.to] * (_AT_A_MARKER if concealed else 1)
                found.append(Way(hop.to, risk, concealed, self._move(hop.leg, "assault")))
        return found

    def _walked(self, mode: Mode, double_time: int) -> list[Way]:
        pace, budgets = self.pace, [self._budget(double_time, road) for road in (False, True)]
        firsts = self._first_hops()
        frontier: list[tuple[float, float, int, bool, bool, int]] = []
        safest: dict[int, float] = {}
        found: dict[int, Way] = {}

        def extend(spent: float, risk: float, all_road: bool, seen: bool, hop: Hop, first: int) -> None:
            on_road, skirted = all_road and hop.road, hop.bypassed
            if spent + hop.cost > budgets[on_road] or hop.whole or hop.to in self.barred or skirted in self.barred:
                return
            risk += (self.exposed if hop.exposed else self.moving)[hop.to]
            if skirted is not None:
                risk += max(self.exposed[skirted], self.moving[hop.to] / 2)
            if risk < safest.get(hop.to, 1e9):
                seen = seen or self._watched[hop.to] or (skirted is not None and self._watched[skirted])
                heappush(frontier, (spent + hop.cost, risk, hop.to, on_road, seen, first))

        for first, hop in enumerate(firsts):
            extend(pace.spent, 0, pace.all_road, False, hop, first)
        moves = [self._move(hop.leg, mode) for hop in firsts]
        while frontier:
            spent, risk, here, all_road, seen, first = heappop(frontier)
            if risk >= safest.get(here, 1e9):
                continue
            safest[here] = risk - 0.01
            price = risk + _EFFORT * (spent - pace.spent) + _BREATH * (mode == "double-time")
            found[here] = Way(here, price + self._start * (not pace.spent), self._concealed and not seen, moves[first])
            if spent + 1 <= budgets[all_road] and here not in self.prices.halting:
                for hop in self._surcharged(self.prices.hops(here)):
                    extend(spent, risk, all_road, seen, hop, first)
        return list(found.values())

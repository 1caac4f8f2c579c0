"""A mounted party's best ride: how far, how fast, and where it gets down."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count
from math import ceil
from typing import NamedTuple

import numpy as np

from sangar.core.explain import Refusal
from sangar.core.hexes import Location
from sangar.players.greedy.orders import Party
from sangar.players.greedy.outlook import FORBIDDEN, outlook
from sangar.players.greedy.paths import Paths
from sangar.players.tactics.distances import distances
from sangar.players.tactics.goals import Purpose, goals_of, march
from sangar.players.tactics.land import Field, Land
from sangar.players.tactics.situation import Situation
from sangar.tactical.fortifications.works import Work, works
from sangar.tactical.hooks.movement import Crossing
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.modules.cavalry.going import FOOT_MF, check_gallop, on_horseback
from sangar.tactical.modules.cavalry.horses import HORSE_MF

FAR_ENOUGH_TO_RIDE = 10
"""In MF."""
_FRAILTY = 1.4
"""A rider who breaks checks again, and loses his horses and weapons."""
_IN_THE_SADDLE = 2.5
"""How much more a rider suffers from the enemy's next turn than a man in the cover of the same hex."""
_SPEED, _MOST_FOR_SPEED, _A_WALK = 0.05, 0.7, 5
"""Having horses is worth something for each MF by which the goal is more than a walk away."""
_GETAWAY, _MOST_FOR_GETAWAY = 0.04, 0.6
"""And for each MF by which an exit that the side needs is more than it could walk at an easy pace."""
_IN_TIME = 0.04
"""Likewise for a place that it is to take. It must be less than lateness costs, or riders would hang back."""
_EASY_MF_PER_TURN = 3
_REPEATED_FIRE = 0.35
_EFFORT = 0.002
_EXIT = 2.0


class Canter(NamedTuple):
    """One step that horses can take."""

    to: int
    cost: float
    at_a_gallop: bool


class Ride(NamedTuple):
    value: float
    to: Location | None
    """The first step, or None to stay."""
    dismount: bool = False


@lru_cache(maxsize=8192)
def canters(land: Land, origin: Location | None, places: tuple[Location, ...] = ()) -> tuple[Canter, ...]:
    ground, found = land.ground, []
    for to in ground.exits(origin) if origin else places:
        crossing = Crossing((), origin, to)
        try:
            entry = on_horseback(ground, crossing, ground.entry(origin, to))
        except Refusal:
            continue
        if not entry.whole:
            try:
                check_gallop(ground, crossing, entry)
            except Refusal:
                found.append(Canter(land.number[to], entry.cost, False))
            else:
                found.append(Canter(land.number[to], entry.cost, True))
    return tuple(found)


def snares(situation: Situation) -> list[Location]:
    """Where horses are not taken."""
    return [each.at for each in works(situation.state).placed if each.kind in (Work.WIRE, Work.MINES)]


def added_risk(so_far: float, step: float) -> float:
    """The enemy cannot fire at full strength at every hex of a long ride."""
    return max(so_far, step) + _REPEATED_FIRE * min(so_far, step)


class Rides:
    def __init__(self, situation: Situation, party: Party) -> None:
        self.situation, self.party, self.land = situation, party, situation.land
        land, danger, view = self.land, situation.danger, outlook(situation, party)
        self.on_foot = Paths(situation, party, view, Pace(party.at))
        self.fear = view.fear
        self.weigh(*map(np.array, (self.on_foot.ending, self.on_foot.moving, self.on_foot.exposed)))
        exposure = np.minimum(1.5, _IN_THE_SADDLE * danger.standing + danger.exposed) - danger.standing
        mounted = view.resting - view.firing - view.fear * _FRAILTY * exposure
        self.exits: set[int] = set()
        if order := party.order:
            beyond_a_walk = distances(land, order.goal.places) - _A_WALK * (1 + order.supporting)
            mounted += np.clip(_SPEED * beyond_a_walk, -0.1, _MOST_FOR_SPEED)
            if order.goal.purpose is Purpose.EXIT:
                self.exits = set(land.numbers(order.goal.places))
            elif order.goal.purpose is Purpose.TAKE and situation.turns_left:
                late = distances(land, order.goal.places) - _EASY_MF_PER_TURN * situation.turns_left
                mounted += np.clip(_IN_TIME * late, 0, _MOST_FOR_GETAWAY)
        for goal in goals_of(situation):
            if goal.purpose is Purpose.EXIT:
                too_far = march(situation, party.units[0], goal) - _EASY_MF_PER_TURN * situation.turns_left
                mounted += np.clip(_GETAWAY * too_far, 0, _MOST_FOR_GETAWAY)
        mounted[view.resting == FORBIDDEN] = FORBIDDEN
        self.mounted: list[float] = mounted.tolist()
        self.barred = set(land.numbers([*situation.enemies, *snares(situation)]))
        self.run_ups: dict[int, list[tuple[float, float]]] = {}
        """Where a Charge could be declared, with the MF that it would take and its worth."""

    def weigh(self, ending: Field, moving: Field, exposed: Field) -> None:
        """From what the party would gain and risk on foot."""
        self.risk: list[float] = (_FRAILTY * exposed).tolist()
        self.dismounted: list[float] = (ending - moving / 2).tolist()
        self.walked_on: list[float] = np.maximum(
            ending - moving / 2, (ending - moving)[self.land.around].max(axis=1) - moving / 2
        ).tolist()

    def endings(self, here: int, spent: float, allotment: float) -> Iterator[tuple[float, bool]]:
        """The worth of stopping in a Location, each with whether to dismount."""
        yield self.mounted[here] + _EXIT * (here in self.exits and spent + 1 <= allotment), False
        if (walk := FOOT_MF - 1 - ceil(spent * FOOT_MF / allotment)) >= 0:
            yield (self.walked_on if walk >= 2 else self.dismounted)[here], True

    def options(self, spent: float, gallop: int) -> list[Ride]:
        """The best first, with one for each first step."""
        at, land, allotment = self.party.at, self.land, HORSE_MF + gallop
        frontier: list[tuple[float, float, int, int, int]] = []
        safest: dict[int, float] = {}
        best: dict[int, float] = {}
        order = count()

        def extend(used: float, risk: float, step: Canter, first: int) -> None:
            possible = used + step.cost <= allotment and step.to not in self.barred and (step.at_a_gallop or not gallop)
            if possible and (risk := added_risk(risk, self.risk[step.to])) < safest.get(step.to, 1e9):
                heappush(frontier, (used + step.cost, risk, next(order), step.to, first))

        for step in canters(land, at, () if at else self._entrances()):
            extend(spent, 0.0, step, step.to)
        while frontier:
            used, risk, _, here, first = heappop(frontier)
            if risk >= safest.get(here, 1e9):
                continue
            safest[here] = risk - 0.01
            charges = [worth for mf, worth in self.run_ups.get(here, ()) if gallop and used + mf <= allotment]
            value = max([*charges, max(self.endings(here, used, allotment))[0]]) - risk - _EFFORT * (used - spent)
            best[first] = max(value, best.get(first, value))
            for step in canters(land, land.locations[here], ()):
                extend(used, risk, step, first)
        rides = [Ride(value, land.locations[first]) for first, value in best.items()]
        if at:
            rides += [
                Ride(value, None, dismount) for value, dismount in self.endings(land.number[at], spent, allotment)
            ]
        return sorted(rides, key=lambda ride: -ride.value)

    def _entrances(self) -> tuple[Location, ...]:
        force = self.party.units[0].force
        return () if force is None else tuple(map(Location, self.situation.seat.scenario.forces[force].entry))

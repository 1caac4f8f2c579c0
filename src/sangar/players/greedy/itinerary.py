"""The ways that one vehicle could go in the rest of its move, each valued by where it ends less the fire on the way."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, takewhile, tee
from math import inf
from typing import NamedTuple

import numpy as np

from sangar.core.explain import total
from sangar.core.hexes import Hex, Location
from sangar.players.greedy.stations import FORBIDDEN, Stations, shelter_here, value_of
from sangar.players.greedy.tasks import Duty
from sangar.players.tactics.danger import harm
from sangar.players.tactics.roads import KnownRoads
from sangar.players.tactics.situation import Situation
from sangar.players.tactics.worth import worth
from sangar.tactical.catalog import UNKNOWN
from sangar.tactical.infantry.fire_table import column_for, fate
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.units import Unit
from sangar.tactical.vehicles.bog import chance_of_sticking
from sangar.tactical.vehicles.departures import exit_hexes
from sangar.tactical.vehicles.driving import mp_left
from sangar.tactical.vehicles.legs import BACKWARD, FORWARD, Leg
from sangar.tactical.vehicles.overrun import overrun_cost
from sangar.tactical.vehicles.overrun_fire import firepower_of
from sangar.tactical.vehicles.reliability import unreliable
from sangar.tactical.vehicles.terrain_chart import BUILDINGS, WOODS
from sangar.tactical.vehicles.ways import Way, exited, explore, setting_out

_PER_MP = 0.001
"""So that it takes the shorter of two equal ways. The search counts all other tolls in these."""
_PER_HEX_UNDER_FIRE = 0.1
"""The share of a phase's fire that each hex entered in the enemy's sight draws."""
_STUCK = 0.7
_MINES = 0.3
_BREAKDOWN = 0.015
_NO_ERRAND = 0.08
"""An empty truck moves only to escape a real danger."""
_UNDER_WAY = 0.01
EXITED = 1.0
_PREP_FIRE = 0.75
"""What a halted shot adds to the one that it would have on the move."""
_ACQUIRED = 0.15
_REACTION_FIRE = 0.3
_TO_GET_OUT = 3
"""The MP that it keeps in hand after an OVR."""
_ONWARD = 0.75
"""The hexes that it can expect to cover for each of them."""
_SPENT = 0.2
_WORTH_BACKING = 0.08


class Course(NamedTuple):
    value: float
    way: Way
    """Without legs, it stays as it is."""
    halts: bool = False
    """A stop follows the way."""
    overruns: bool = False
    """With its last leg."""


class Itinerary:
    def __init__(self, situation: Situation, vehicle: Unit, pace: Pace, prospects: Stations, spare: float = 0) -> None:
        """`spare` MP are kept for something else."""
        self.situation, self.vehicle, self.pace, self.prospects = situation, vehicle, pace, prospects
        self.roadmap = KnownRoads(situation, vehicle)
        self.start = setting_out(self.roadmap, pace)
        self.budget = max(0, mp_left(situation.game, self.roadmap.vehicle, pace) - spare)
        self._number = situation.land.number
        self._fire = (prospects.passing * _PER_HEX_UNDER_FIRE / _PER_MP).item
        self._barred = {place for place, stack in situation.enemies.items() if not all(u.abandoned for u in stack)}
        self._barred -= prospects.entered
        riders = any(unit.rider for unit in situation.state.carried_by(vehicle))
        self._thickets = (*WOODS, *BUILDINGS) if riders else ()
        self._sticking: dict[object, float] = {}

    def staying(self, firing: float = 0) -> float:
        """`firing` is the value of the Prep Fire that it could still have."""
        vehicle, prospects = self.vehicle, self.prospects
        if vehicle.location is None or (vehicle.motion and not self.pace.spent):
            return FORBIDDEN
        number, facing = self._number[vehicle.location], vehicle.facing
        value = value_of(prospects, number, facing, not vehicle.motion, vehicle.skirting is not None)
        if vehicle.motion:
            return value - _UNDER_WAY + FORBIDDEN * (vehicle.location in self._barred)
        shot = float(prospects.firing[facing, number])
        if not vehicle.moving_target:
            value -= float(prospects.standing[facing, number] - prospects.passing[facing, number]) / 2
            value += firing * _PREP_FIRE + shot * _ACQUIRED * any(weapon.acquired for weapon in vehicle.weapons)
        return value + shelter_here(self.situation, vehicle, prospects)

    def courses(self, firing: float = 0) -> list[Course]:
        """Those that beat staying, the best first."""
        return sorted(self.gains(firing), key=lambda course: -course.value)

    def gains(self, firing: float = 0) -> Iterator[Course]:
        """The same as the search finds them, for one who only asks whether there are any."""
        staying = self.staying(firing)
        if self.vehicle.immobile or self.pace.over or self._best_within(2 * self.budget) - _PER_MP <= staying:
            return
        risk = _BREAKDOWN * (not self.start.end.gear and unreliable(self.situation.game, self.vehicle))
        risk += _NO_ERRAND * (self.prospects.task is None and self.vehicle.crewless and not self.start.end.gear)
        dearest = (self._best_within(2 * self.budget + 1) - risk - staying) / _PER_MP + 1
        search = explore(self.roadmap, self.start, self.budget, self._gears(), self._toll)
        ways, again = tee(takewhile(lambda way: way.score <= dearest, search))
        for course in chain(self._endings(ways, staying + risk - _PER_MP), self._overruns(again)):
            if course.value - risk > staying:
                yield course

    def _best_within(self, hexes: float) -> float:
        """No course that ends so near is worth more."""
        here, prospects = self.vehicle.location, self.prospects
        if here is None or self._exits() or self._prey():
            return inf
        near = self.situation.land.ranges(here) <= hexes
        return float(max(prospects.stopped[:, near].max(), prospects.in_motion[:, near].max() - _UNDER_WAY))

    def _gears(self) -> tuple[int, ...]:
        """It backs up only from where it is under fire."""
        gear, here = self.start.end.gear, self.vehicle.location
        if gear or here is None:
            return (gear,) if gear == FORWARD else (FORWARD, BACKWARD)
        pressed = self.prospects.standing[:, self._number[here]].max() > _WORTH_BACKING
        return (FORWARD, BACKWARD) if pressed and self.vehicle.afv else (FORWARD,)

    def _toll(self, leg: Leg) -> float:
        act, (at, facing, _, _), _, going, passage = leg
        if at is None:
            return 0
        if not passage:
            return self._bogging(leg) if going.hazards else 0
        crashing = self._thickets and not (act.bypass or going.road)
        if at in self._barred or (crashing and self.situation.seat.ground.at(at).terrain in self._thickets):
            return inf
        toll: float = self._fire(facing, self._number[at])
        if going.hazards:
            toll += self._bogging(leg)
        return toll + _MINES / _PER_MP if going.risk else toll

    def _bogging(self, leg: Leg) -> float:
        hazards = leg.going.hazards
        if hazards not in self._sticking:
            self._sticking[hazards] = chance_of_sticking(self.situation.game, self.vehicle, hazards, leg.after.at)
        return _STUCK * self._sticking[hazards] / _PER_MP

    def _exits(self) -> frozenset[Hex]:
        """Those of its task, since the rules may allow others that do it no good."""
        if (task := self.prospects.task) is None or task.duty is not Duty.EXIT:
            return frozenset()
        return exit_hexes(self.situation.game, self.vehicle) & {place.hex for place in task.places}

    def _endings(self, ways: Iterable[Way], floor: float) -> Iterator[Course]:
        """Those in a station that is not worth the `floor` are passed over."""
        prospects = self.prospects
        ceiling = np.maximum(prospects.stopped, prospects.in_motion).item
        exits = self._exits()
        for way in ways:
            at, facing, skirting, gear = way.end
            if at is None or not gear:
                continue
            number, cost = self._number[at], _PER_MP * way.score
            if at.hex in exits and (out := exited(self.roadmap, way, self.budget)):
                yield Course(EXITED - cost, out)
            if ceiling(facing, number) - cost < floor or at in self._barred:
                continue
            if way.last:
                yield Course(value_of(prospects, number, facing, False, skirting is not None) - cost - _UNDER_WAY, way)
            if (way.drained or way.cost + 1 <= self.budget) and not (way.last and way.last.act.mode == "minimum"):
                yield Course(value_of(prospects, number, facing, True, skirting is not None) - cost, way, True)

    def _prey(self) -> list[Location]:
        """Known men, with no AFV among them, that it has the MP and the firepower to overrun."""
        vehicle, here = self.vehicle, self.vehicle.location
        if here is None or not vehicle.afv or vehicle.has_fired or self.situation.state.carried_by(vehicle):
            return []
        ranges = self.situation.land.ranges(here)
        reach = self.budget - overrun_cost(vehicle) - _TO_GET_OUT
        return [
            place
            for place, stack in self.situation.enemies.items()
            if 0 < ranges[self._number[place]] <= reach and place not in self.situation.friends
            if not any(unit.afv or unit.type is UNKNOWN for unit in stack)
            if place in self.prospects.entered or not self.prospects.single_minded
        ]

    def _overruns(self, ways: Iterable[Way]) -> Iterator[Course]:
        if not (prey := {place: self._overrun_value(place) for place in self._prey()}):
            return
        reach, beyond = self.budget - overrun_cost(self.vehicle) - _TO_GET_OUT, cache(self._beyond)
        for way in ways:
            for leg in self.roadmap.onward(way.end) if way.end.gear == FORWARD and way.cost < reach else ():
                to = leg.after.at
                entering = to != way.end.at and not (leg.act.bypass or leg.drains)
                if to and to in prey and entering and way.cost + leg.cost <= reach:
                    after = beyond(to, int(_ONWARD * (reach + _TO_GET_OUT - way.cost - leg.cost)))
                    toll = way.score + leg.cost + (self._bogging(leg) if leg.going.hazards else 0)
                    yield Course(prey[to] + after - _PER_MP * toll, way.then(leg), overruns=True)

    def _beyond(self, place: Location, hexes: int) -> float:
        """The value of where it might go on to after an OVR. It will have fired already."""
        ranges, prospects = self.situation.land.ranges(place), self.prospects
        values = np.maximum(prospects.stopped - _SPENT * prospects.firing, prospects.in_motion - _UNDER_WAY)
        onward = (ranges >= (place not in prospects.entered)) & (ranges <= max(1, hexes))
        return float(values.mean(axis=0)[onward].max(initial=FORBIDDEN))

    def _overrun_value(self, place: Location) -> float:
        """What it does to them, less their Reaction Fire and the fire that it takes in their hex."""
        situation, land, number = self.situation, self.situation.land, self._number[place]
        column = column_for(total(firepower_of(situation.game, self.roadmap.vehicle)))
        gain = risk = 0.0
        for unit in situation.enemies[place]:
            dug = 2 * (unit.dug_in or "emplaced" in unit.posture)
            outcome = fate(column, max(dug, int(land.tem[number])) or -int(land.open[number]), 0, unit.morale)
            gain += worth(unit) * harm(outcome) * (0.5 if unit.broken else 1)
            risk += _REACTION_FIRE * outcome.unharmed * (unit.multi_man and unit.fighting)
        fire = float(self.prospects.passing[:, number].mean())
        return (
            gain * self.prospects.urgency(situation, place) / self.prospects.worth
            - self.prospects.fear * risk
            - fire / 2
        )

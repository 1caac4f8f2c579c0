"""Steering a platoon: the player leads one AFV, and the others are given the acts that keep them with it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from sangar.core.explain import Refusal
from sangar.core.hexes import Hex, Location, distance, neighbours
from sangar.tactical.arcs import bearing, spines_between
from sangar.tactical.hooks.driving import Going
from sangar.tactical.units import Unit, ids
from sangar.tactical.vehicles.legs import Act, Leg, Roadmap, Stance, stance_of
from sangar.tactical.vehicles.manoeuvres import barred_by
from sangar.tactical.vehicles.platoons import together
from sangar.tactical.vehicles.ways import Way, caution

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

WAIT = Act("delay")
GEAR_CHANGES = ("start", "reverse", "stop")
_MOST_WAITS = 4
"""The impulses for which the leader stands while the others catch up."""


def waiting(stance: Stance) -> Leg:
    """D14.31: even a vehicle that is not Stopped may do nothing."""
    return Leg(WAIT, stance, 0, Going(()))


class March(NamedTuple):
    """A platoon's progress, with the leader first in each tuple."""

    stances: tuple[Stance, ...]
    cost: float = 0
    impulses: tuple[tuple[Leg, ...], ...] = ()

    def then(self, legs: Sequence[Leg]) -> March:
        stances = tuple(leg.after for leg in legs)
        return March(stances, self.cost + max(leg.cost for leg in legs), (*self.impulses, tuple(legs)))


class Formation:
    """It never sends one member into the hex of another, so each can be priced as if the others were not there."""

    def __init__(
        self, game: TacticalGame, members: Sequence[Unit], shunned: Collection[Location] | None = None
    ) -> None:
        """Given any that are `shunned`, even none, no follower goes into those Locations or risks a Bog Check."""
        self.game, self.members, self._shunned = game, members, shunned
        self.roadmaps = [Roadmap(game, member, ids(members)) for member in members]
        self.start = March(tuple(map(stance_of, members)))
        self._tolls = [caution(roadmap) for roadmap in self.roadmaps]
        self._marches: dict[int, tuple[Way, March | None]] = {}

    def along(self, way: Way) -> March | None:
        """The impulses in which the leader goes this way, if the others can keep up."""
        if way.last is None or way.before is None:
            return self.start
        if id(way) not in self._marches:
            before = self.along(way.before)
            self._marches[id(way)] = way, before and self.onward(before, way.last)
        return self._marches[id(way)][1]

    def onward(self, march: March, leg: Leg) -> March | None:
        """With the impulses in which the leader takes one more leg, after waiting for the others if he must."""
        for _ in range(_MOST_WAITS + 1):
            if legs := self.with_leader(march.stances, leg):
                return march.then(legs)
            if leg.act.do in GEAR_CHANGES or not (
                legs := self._best(march.stances, waiting(march.stances[0]), leg.after)
            ):
                return None
            march = march.then(legs)
        return None

    def with_leader(self, stances: tuple[Stance, ...], leg: Leg) -> tuple[Leg, ...]:
        """One impulse in which the leader takes this leg. Empty if there is none."""
        if leg.drains:
            return ()
        if leg.act.do not in GEAR_CHANGES:
            return self._best(stances, leg, leg.after if leg.after.at else stances[0])
        try:
            legs = tuple(roadmap.leg(stance, leg.act) for roadmap, stance in zip(self.roadmaps, stances, strict=True))
        except Refusal:
            return ()
        barred = any(barred_by(self.game, member, each.after) for member, each in zip(self.members, legs, strict=True))
        return () if barred else legs

    def _best(self, stances: tuple[Stance, ...], lead: Leg, target: Stance) -> tuple[Leg, ...]:
        if target.at is None:
            return ()
        near, goal = target.at.hex, _far_ahead(target.at.hex, target.heading)
        choices = []
        for roadmap, toll, stance in zip(self.roadmaps[1:], self._tolls[1:], stances[1:], strict=True):
            legs = [waiting(stance), *(leg for leg in roadmap.onward(stance) if not leg.drains)]
            if (shunned := self._shunned) is not None:
                legs = [leg for leg in legs if not (leg.going.hazards or (leg.passage and leg.after.at in shunned))]
            if stance.at is None:
                legs = [leg for leg in legs if leg.after.at is None or distance(leg.after.at.hex, near) <= 2]
            choices.append([(toll(leg) + _astray(leg.after, near, goal), leg) for leg in legs])
        ranked = []
        for choice in product(*choices):
            team = (lead, *(leg for _, leg in choice))
            if cost := max(leg.cost for leg in team):
                ranked.append((max(1, cost) + sum(score for score, _ in choice), team))
        ranked.sort(key=lambda each: each[0])
        return next((team for _, team in ranked if self._in_order(stances, team)), ())

    def _in_order(self, stances: tuple[Stance, ...], legs: Sequence[Leg]) -> bool:
        places = [leg.after.at for leg in legs]
        entered = [leg.after.at for leg, stance in zip(legs, stances, strict=True) if leg.after.at != stance.at]
        if any(places.count(place) > 1 for place in entered if place):
            return False
        staying = [(unit, leg.after) for unit, leg in zip(self.members, legs, strict=True) if leg.act.do != "exit"]
        return not entered or len(staying) < len(legs) or together(self.game, staying)


def _far_ahead(hex: Hex, heading: int) -> Hex:
    for side in (heading, heading - 1) * 3:
        hex = neighbours(hex)[side]
    return hex


def _astray(stance: Stance, near: Hex, goal: Hex) -> float:
    """How badly a follower would be placed, in about the MP that it would take to put that right."""
    if stance.at is None:
        return 12
    hex, heading = stance.at.hex, stance.heading
    gap = distance(hex, near)
    aim = near if gap > 1 else goal
    askew = 0 if aim == hex else spines_between(heading, bearing(hex, heading, aim))
    return 1.5 * max(0, gap - 1) + askew + 0.8 * distance(hex, goal) + (stance.skirting is not None)

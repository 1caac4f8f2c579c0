"""The search for ways over hexes and facings, for the table and for computer players.

roadmap = Roadmap(game, vehicle)
for stance, way in ways_from(roadmap, drive_pace(game, vehicle)).items():
    commands = [Drive(vehicle.id, *leg.act) for leg in way.legs]
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from math import hypot, inf
from typing import NamedTuple

from sangar.boards.board import centre
from sangar.core.explain import Refusal
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.vehicles.bog import chance_of_sticking
from sangar.tactical.vehicles.driving import driving_of, mp_left
from sangar.tactical.vehicles.legs import BACKWARD, FORWARD, Act, Leg, Roadmap, Stance, stance_of
from sangar.tactical.vehicles.manoeuvres import barred_by, foot_cost

Toll = Callable[[Leg], float]
"""What a leg counts for beyond its MP, in choosing between ways. It is never below 0, and `inf` rules it out."""
_MP_FOR_A_BOG = 40
_MP_FOR_DANGER = 8
_NUDGE = 0.001
_HEX_PIXELS = 64
_STOP = Act("stop")


class Way(NamedTuple):
    """A series of legs, each of which knows the way before it."""

    end: Stance
    cost: float = 0
    score: float = 0
    """The cost with the tolls."""
    last: Leg | None = None
    before: Way | None = None
    fresh: bool = True
    """It has only started and stopped, and so may yet spend all its MP on one hex."""
    drained: bool = False
    """It has done so."""
    foot: float = 0
    """The MF that Infantry would have spent to keep up."""

    @property
    def legs(self) -> list[Leg]:
        legs: list[Leg] = []
        way: Way | None = self
        while way and way.last:
            legs.append(way.last)
            way = way.before
        return legs[::-1]

    def then(self, leg: Leg, toll: float = 0, foot: float = 0) -> Way:
        _, cost, score, _, _, fresh, drained, walked = self
        act, after, price, _, _ = leg
        fresh = fresh and act.do in ("start", "reverse", "stop")
        return Way(after, cost + price, score + price + toll, leg, self, fresh, drained or leg.drains, walked + foot)


def caution(roadmap: Roadmap) -> Toll:
    """A toll on Bog Checks, known mines and fire, and the enemy's hexes."""
    game, vehicle = roadmap.game, roadmap.vehicle
    state = game.state
    dangerous = {*state.enemy_locations(vehicle.side), *(place for place, _ in state.residuals)}
    chances: dict[object, float] = {}

    def toll(leg: Leg) -> float:
        going, at = leg.going, leg.after.at
        found = _MP_FOR_DANGER if leg.passage and (going.risk or at in dangerous) else 0.0
        if going.hazards:
            if going.hazards not in chances:
                chances[going.hazards] = chance_of_sticking(game, vehicle, going.hazards, at)
            found += _MP_FOR_A_BOG * chances[going.hazards]
        return found

    return toll


def straight(roadmap: Roadmap, toll: Toll) -> Toll:
    """The same toll, but of two ways that are as good it takes the one nearer to a straight line."""
    if roadmap.vehicle.location is None:
        return toll
    x, y = centre(roadmap.vehicle.location.hex)

    def tidier(leg: Leg) -> float:
        if leg.passage is None or leg.passage.origin is None or leg.after.at is None:
            return toll(leg)
        (from_x, from_y), (to_x, to_y) = centre(leg.passage.origin.hex), centre(leg.after.at.hex)
        aside = ((to_x - x) * (from_y - y) - (to_y - y) * (from_x - x)) / (hypot(to_x - x, to_y - y) or 1)
        return toll(leg) + _NUDGE * (aside / _HEX_PIXELS) ** 2 / 2

    return tidier


def explore(
    roadmap: Roadmap,
    start: Way,
    budget: float,
    gears: tuple[int, ...] = (FORWARD,),
    toll: Toll | None = None,
    remaining: Callable[[Stance], float] | None = None,
) -> Iterator[Way]:
    """The best way to each stance, best first, in these `gears`. With an infinite `budget` it may take many turns.

    To search toward a goal, give the least that is `remaining` from a stance, and stop at the first way that suits.
    """
    game, order = roadmap.game, count()
    driving = driving_of(game.state, roadmap.vehicle)
    on_foot = driving.escort_mf if driving and driving.escort and budget < inf else None
    escorted = bool(driving and driving.escorts(game.state))
    creeping = bool(driving and driving.pace.assault)
    best = {start.end: start.score}
    frontier = [(start.score, next(order), start)]
    endless = budget == inf
    while frontier:
        way = heappop(frontier)[2]
        stance, spent, score = way[:3]
        if score > best[stance]:
            continue
        yield way
        if way.drained and not endless:
            continue
        for leg in _legs(roadmap, stance, gears):
            act, after, cost, going, passage = leg
            drains = going.whole or act.mode == "minimum"
            if not (endless or (way.fresh if drains else spent + cost <= budget)):
                continue
            if score + cost + _NUDGE >= (rival := best.get(after, inf)):
                continue
            foot = 0.0
            if on_foot is not None and passage:
                step = foot_cost(game, stance.at, leg)
                if step is None or way.foot + step > on_foot or (escorted and act.bypass) or (creeping and way.foot):
                    continue
                foot = step
            extra = _NUDGE + (toll(leg) if toll else 0)
            if (further := score + cost + extra) < rival:
                best[after] = further
                onward = way.then(leg, extra, foot)
                heappush(frontier, (further + remaining(after) if remaining else further, next(order), onward))


def _legs(roadmap: Roadmap, stance: Stance, gears: tuple[int, ...]) -> Sequence[Leg]:
    if not stance.gear:
        usable = [gear for gear in gears if gear == FORWARD or roadmap.vehicle.chassis.reverse]
        return [roadmap.leg(stance, Act("reverse" if gear == BACKWARD else "start")) for gear in usable]
    legs = roadmap.onward(stance) if stance.gear in gears else ()
    if stance.at and gears != (stance.gear,) and not barred_by(roadmap.game, roadmap.vehicle, stance):
        return *legs, roadmap.leg(stance, _STOP)
    return legs


def setting_out(roadmap: Roadmap, pace: Pace) -> Way:
    vehicle = roadmap.vehicle
    whole = mp_left(roadmap.game, vehicle, pace) + pace.spent >= vehicle.chassis.mp
    return Way(stance_of(vehicle), fresh=whole and pace.spent <= pace.overhead, drained=pace.whole)


def ways_from(
    roadmap: Roadmap, pace: Pace, gears: tuple[int, ...] = (FORWARD,), toll: Toll | None = None
) -> dict[Stance, Way]:
    """Each stance that it can reach with the MP that it has left. `stopped` ends a way with a halt."""
    budget = mp_left(roadmap.game, roadmap.vehicle, pace)
    return {way.end: way for way in explore(roadmap, setting_out(roadmap, pace), budget, gears, toll)}


def stopped(roadmap: Roadmap, way: Way, budget: float) -> Way | None:
    """The way with a stop at its end, if it can afford one and may stop there."""
    if not way.end.gear:
        return way
    if way.end.at is None or (way.last and way.last.act.mode == "minimum"):
        return None
    leg = roadmap.leg(way.end, _STOP)
    affordable = way.drained or way.cost + leg.cost <= budget
    return way.then(leg) if affordable and not barred_by(roadmap.game, roadmap.vehicle, way.end) else None


def exited(roadmap: Roadmap, way: Way, budget: float) -> Way | None:
    """The way with a step off the map at its end, if it is heading off and can afford that."""
    if way.end.at is None or not way.end.gear or (way.drained and budget < inf):
        return None
    try:
        leg = roadmap.leg(way.end, Act("exit"))
    except Refusal:
        return None
    affordable = budget == inf or (way.fresh if leg.drains else way.cost + leg.cost <= budget)
    return way.then(leg) if affordable else None

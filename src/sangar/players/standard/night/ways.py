"""Where a team can get to in this Movement Phase, each by its safest way."""

from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from sangar.players.greedy.cloaked import fear_of_straying
from sangar.players.standard.night.field import NightField
from sangar.players.standard.night.teams import UNVEILING, Course, Team, entries
from sangar.players.tactics.land import Hop
from sangar.tactical.infantry.move import Move
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.infantry.strides import Mode, double_time_bonus
from sangar.tactical.modules.night.cloaks import cloaked
from sangar.tactical.modules.night.dark import dark
from sangar.tactical.units import ids

_EFFORT = 0.002
"""For each MF, so that nobody walks for nothing."""
_BREATH = 0.12
_PASSING = 0.55
"""The share of the fire that could be brought on a Location on the way which really is."""
_FIRST_FIRE = 0.8
"""And of what moving adds to the fire at the Location where it stops."""
_RETRACING = 0.1


class _Trail(NamedTuple):
    spent: float
    risk: float
    order: int
    hop: Hop
    on_road: bool
    shown: bool
    first: Hop


def stops(field: NightField, team: Team, pace: Pace) -> list[Course]:
    """Each with its `post` where it stops. Bypass is left out, and of the MF beyond the terrain's all but E1.51."""
    appraisal, units = field.appraisal, team.units
    if pace.assault or pace.over:
        return []
    straying = fear_of_straying(appraisal, units) if pace.at else 0
    found = {course.stop: course for course in _marches(field, team, pace, "normal", pace.double_time)}
    rested = not any(unit.cx or unit.winded or unit.wounded or cloaked(appraisal.state, unit) for unit in units)
    if rested and team.real and not (pace.stepped or pace.double_time) and dark(appraisal.state).nvr:
        for course in _marches(field, team, pace, "double-time", double_time_bonus(pace)):
            found.setdefault(course.stop, course._replace(cost=course.cost + _BREATH))
    budget = appraisal.seat.allowance(units, pace, 0, False)
    for hop in () if pace.stepped else _first_hops(field, team, pace):
        if _cost(field, team, hop) < budget - pace.spent and not hop.exposed:
            extra = field.creeping[team.veiled][hop.to] - field.halted[team.veiled][hop.to]
            risk = _FIRST_FIRE * extra + field.snares[hop.to]
            found[hop.to] = Course(hop.to, hop.to, risk, _EFFORT, step=_move(team, hop, "assault"))
    back = field.land.number[pace.came_from] if pace.came_from and pace.stepped else None
    return [
        course._replace(
            cost=course.cost + straying + _RETRACING * bool(course.step and field.land.number[course.step.to] == back)
        )
        for course in found.values()
    ]


def _move(team: Team, hop: Hop, mode: Mode) -> Move:
    return Move(ids(team.units), hop.leg.to, mode, (), hop.leg.off_road)


def _first_hops(field: NightField, team: Team, pace: Pace) -> list[Hop]:
    if pace.at:
        return field.hops(field.land.number[pace.at])
    hops = [hop for to in entries(field.appraisal, team.units[0]) for hop in field.land.steps(None, to)]
    return [hop for hop in hops if hop.to not in field.barred and not hop.whole]


def _cost(field: NightField, team: Team, hop: Hop) -> float:
    groping = field.tangled[hop.to] and not hop.road and not cloaked(field.appraisal.state, team.units[0])
    return hop.cost + groping


def _marches(field: NightField, team: Team, pace: Pace, mode: Mode, double_time: int) -> list[Course]:
    """Searches in order of MF, and enters a Location again only by a safer way."""
    budgets = [field.appraisal.seat.allowance(team.units, pace, double_time, road) for road in (False, True)]
    frontier: list[_Trail] = []
    order, safest, found = count(), dict[int, float](), dict[int, Course]()

    def extend(spent: float, risk: float, all_road: bool, shown: bool, hops: list[Hop], first: Hop | None) -> None:
        for hop in hops:
            on_road, further = all_road and hop.road, spent + _cost(field, team, hop)
            if further <= budgets[on_road] and risk < safest.get(hop.to, 1e9):
                seen = shown or field.glaring[hop.to]
                heappush(frontier, _Trail(further, risk, next(order), hop, on_road, seen, first or hop))

    extend(pace.spent, 0, pace.all_road, not team.veiled, _first_hops(field, team, pace), None)
    while frontier:
        spent, risk, _, hop, on_road, shown, first = heappop(frontier)
        here = hop.to
        if risk >= safest.get(here, 1e9):
            continue
        safest[here] = risk - 0.01
        moving, risk = field.moving[not shown][here] * (1 + hop.exposed), risk + field.snares[here]
        arrival = risk + _FIRST_FIRE * (moving - field.halted[not shown][here])
        course = Course(here, here, arrival, _EFFORT * (1 + spent - pace.spent), shown=shown)
        if here not in found or arrival + UNVEILING * shown < found[here].risk + UNVEILING * found[here].shown:
            found[here] = course._replace(step=_move(team, first, mode))
        extend(spent, risk + _PASSING * moving, on_road, shown, field.hops(here), first)
    return [course for course in found.values() if field.land.locations[course.stop] != pace.at]

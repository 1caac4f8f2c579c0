"""A vehicle's move. The way is planned anew at every step, so a tank that is shot at may think again."""

from collections.abc import Iterator
from itertools import islice

from sangar.core.explain import Refusal
from sangar.core.procedure import Command
from sangar.players.greedy import crewing, transport
from sangar.players.greedy.itinerary import Course, Itinerary
from sangar.players.greedy.stations import Stations, stations
from sangar.players.greedy.tasks import Duty
from sangar.players.tactics.roads import KnownRoads
from sangar.players.tactics.situation import Situation
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.units import Unit, ids
from sangar.tactical.vehicles.drive import Drive
from sangar.tactical.vehicles.driving import Driving, drive_pace, first_pace, mp_left
from sangar.tactical.vehicles.formation import Formation
from sangar.tactical.vehicles.impulses import Impulse
from sangar.tactical.vehicles.legs import Act
from sangar.tactical.vehicles.overrun import VehicleOverrun
from sangar.tactical.vehicles.platoons import platoon_of
from sangar.tactical.vehicles.straining import FreeVehicle

_TRIES = 12
"""So many courses are tried, in case the engine refuses the first step of some or a platoon cannot follow."""
_GOOD_SHOT = 0.12
_A_TURN = 0.1
"""What it costs to be left off the map."""


def stands_to_fire(situation: Situation, vehicle: Unit, shot: float = 0) -> bool:
    """In the Prep Fire Phase: a halted shot gains it more than its best move would.

    `shot` is the value of one that it has in mind, which may be better than its station suggests.
    """
    if vehicle.location is None or vehicle.motion:
        return False
    if vehicle.has_fired or vehicle.immobilized or any(weapon.used for weapon in vehicle.weapons):
        return True
    prospects = stations(situation, vehicle)
    firing = max(
        shot / prospects.worth, float(prospects.firing[vehicle.facing, situation.land.number[vehicle.location]])
    )
    if vehicle.bogged:
        return firing > _GOOD_SHOT
    if prospects.task and prospects.task.duty is Duty.DELIVER:
        return False
    return not any(Itinerary(situation, vehicle, first_pace(situation.game, vehicle), prospects).gains(firing))


def first_steps(situation: Situation) -> Iterator[Command]:
    """Tanks go before carriers, and those that are farthest on before those that they would be in the way of."""
    waiting = [unit for unit in situation.able_vehicles() if not unit.acted]
    for vehicle in sorted(waiting, key=lambda unit: (not unit.afv, bool(unit.chassis.capacity), _lag(situation, unit))):
        if (pace := _pace(situation, vehicle)) is None or vehicle.recalled:
            yield from transport.stranded(situation, vehicle)
        elif vehicle.bogged and not vehicle.immobilized:
            yield FreeVehicle(vehicle.id)
        else:
            yield from _steps(situation, vehicle, pace)


def _lag(situation: Situation, vehicle: Unit) -> int:
    if vehicle.location is None or not situation.enemies:
        return 1000
    return int(situation.land.ranges(vehicle.location)[situation.land.numbers(situation.enemies)].min())


def next_steps(situation: Situation) -> Iterator[Command]:
    """A Recalled vehicle is left to the engine, which drives it home."""
    top = situation.state.steps[-1]
    vehicle = top.team(situation.state)[0].vehicle(situation.state) if isinstance(top, Driving) else None
    if vehicle and not vehicle.recalled and (pace := _pace(situation, vehicle)):
        yield from _steps(situation, vehicle, pace)


def _pace(situation: Situation, vehicle: Unit) -> Pace | None:
    try:
        return drive_pace(situation.game, situation.game.state.units[vehicle.id])
    except Refusal:
        return None


def _steps(situation: Situation, vehicle: Unit, pace: Pace) -> Iterator[Command]:
    prospects = stations(situation, vehicle)
    yield from crewing.hatches(situation, vehicle)
    if not pace.spent:
        yield from transport.unload_at_once(situation, vehicle, prospects)
    itinerary = Itinerary(situation, vehicle, pace, prospects, transport.mp_to_unload(situation, vehicle, prospects))
    courses = itinerary.courses()
    members = platoon_of(situation.game, itinerary.roadmap.vehicle)
    if len(members) > 1:
        leaving = [] if pace.spent else [course for course in courses[:1] if course.way.end.at is None]
        # Failing that, it makes for the exit alone.
        yield from _impulses(situation, members, pace, leaving or _in_company(itinerary, courses), prospects)
    if len(members) == 1 or not pace.spent:
        for course in _distinct(courses):
            yield from _first_step(situation, vehicle, prospects, course)
    for member in (situation.state.units[each.id] for each in members):
        yield from _at_rest(situation, member, pace, prospects if member is vehicle else stations(situation, member))


def _in_company(itinerary: Itinerary, courses: list[Course]) -> list[Course]:
    """Those that are worth keeping a platoon together for."""
    prospects, vehicle = itinerary.prospects, itinerary.vehicle
    if not (prospects.alone and courses) or itinerary.pace.spent:
        return courses
    here = itinerary.situation.land.number[vehicle.location] if vehicle.location else None
    left_behind = courses[0].value - _A_TURN if here is None else prospects.stopped.item(vehicle.facing, here)
    return [each for each in courses if each.value >= left_behind + prospects.alone * (courses[0].value - left_behind)]


def _first_act(course: Course) -> Act:
    return course.way.legs[0].act if course.way.last else Act("stop")


def _distinct(courses: list[Course]) -> list[Course]:
    firsts: dict[Act, Course] = {}
    for course in islice(courses, _TRIES**2):
        firsts.setdefault(_first_act(course), course)
    return list(firsts.values())


def _first_step(situation: Situation, vehicle: Unit, prospects: Stations, course: Course) -> Iterator[Command]:
    act = _first_act(course)
    if course.overruns and len(course.way.legs) == 1:
        yield VehicleOverrun(vehicle.id, act.to, act.facing, act.mode)
        return
    if not course.way.last:
        yield from crewing.crest(situation, vehicle)
    elif not vehicle.motion:
        yield from crewing.smoke_screen(situation, vehicle, prospects)
    yield Drive(vehicle.id, *act)


def _impulses(
    situation: Situation, members: list[Unit], pace: Pace, courses: list[Course], prospects: Stations
) -> Iterator[Impulse]:
    """The leader's best course on which the others can keep up."""
    formation = Formation(situation.game, members, prospects.shunned)
    formation.roadmaps = [KnownRoads(situation, member, ids(members)) for member in members]
    left = min(mp_left(situation.game, member, pace) for member in members)
    ends: set[object] = set()
    for course in courses:
        if course.overruns or (end := (course.way.end.at, course.halts)) in ends:
            continue
        ends.add(end)
        if not course.way.last:
            yield Impulse.of(members, [Act("stop")] * len(members))
        elif (march := formation.along(course.way)) and march.cost + course.halts <= left:
            yield Impulse.of(members, [leg.act for leg in march.impulses[0]])
        if len(ends) > _TRIES**2 // 2:
            return


def _at_rest(situation: Situation, vehicle: Unit, pace: Pace, prospects: Stations) -> Iterator[Command]:
    """It goes no farther."""
    if vehicle.location is None:
        return
    if not vehicle.motion:
        yield from transport.unload(situation, vehicle, pace, prospects)
    if pace.spent:
        yield from crewing.bounding_fire(situation, vehicle)
        yield from crewing.train_turret(situation, vehicle)
    yield from crewing.smoke_screen(situation, vehicle, prospects)

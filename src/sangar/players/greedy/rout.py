"""The Rout Phase: to a leader or to shelter out of sight, and by Low Crawl rather than through Interdiction."""

from collections.abc import Callable, Iterator

from sangar.core.dice import at_most
from sangar.core.hexes import Location, distance
from sangar.core.procedure import Command
from sangar.players.greedy.fortified import step_dread
from sangar.players.greedy.tunnels import tunnels_for
from sangar.players.tactics.situation import Situation
from sangar.tactical.action import DONE
from sangar.tactical.infantry.concealment import DropConcealment
from sangar.tactical.infantry.rally import KeepDM
from sangar.tactical.infantry.rout import BreakVoluntarily, Rout
from sangar.tactical.markers import MarkerKind
from sangar.tactical.step import Route
from sangar.tactical.units import Unit

_INERTIA = 0.05
_DOOMED = 5.0
_SAFE_RANGE = 4
_HELP_AT_HAND = 3
"""In hexes: a leader this near will come to rally a unit where it lies."""
_ONE_ROUT = 3
"""In hexes."""
_SAFE_TO_SHOW = 0.2

Judge = Callable[[Situation, Unit, Location], float]
"""Another player's `refuge`."""


def first_steps(situation: Situation, judge: Judge | None = None) -> Iterator[Command]:
    """Those who gain by routing go first. Then, while the phase cannot end, those who merely must."""
    for unit in situation.units if situation.state.markers else ():
        if not unit.broken and (MarkerKind.BLAZE, unit.location) in situation.state.markers:
            yield BreakVoluntarily(unit.id)
    unwilling, judge = [], judge or refuge
    for unit in situation.able():
        if not (unit.broken and unit.location):
            continue
        routes = valued_routes(situation, unit, ("normal", "crawl"), judge)
        routes += [
            (judge(situation, unit, each.to), Route(each.to, 0, (each,), "Tunnel"))
            for each in filter(situation.seat.allows, tunnels_for(situation, [unit]))
        ]
        if routes:
            value, route = max(routes, key=lambda each: each[0])
            gain = value - judge(situation, unit, unit.location)
            if gain > _INERTIA:
                yield route.commands[0]
            unwilling.append((not situation.land.open[situation.land.number[unit.location]], -gain, route))
    if not situation.seat.allows(DONE):
        yield from (route.commands[0] for *_, route in sorted(unwilling, key=lambda each: each[:2]))


def next_steps(situation: Situation, judge: Judge | None = None) -> Iterator[Command]:
    judge = judge or refuge
    for unit in situation.able():
        here = judge(situation, unit, unit.location) if unit.location and situation.seat.allows(DONE) else None
        for value, route in valued_routes(situation, unit, ("normal",), judge):
            if here is None or value > here:
                yield route.commands[0]


def keep_running(situation: Situation) -> Iterator[KeepDM]:
    """A unit that lies outside shelter with nobody to rally it keeps its DM, so as to rout again to a better place."""
    land = situation.land
    leaders = [unit.location for unit in situation.units if unit.leader and unit.good_order and unit.location]
    for unit in situation.units:
        if unit.dm and (here := unit.location) and not (unit.keeps_dm or land.shelter[land.number[here]]):
            helped = any(distance(here.hex, there.hex) <= _HELP_AT_HAND for there in leaders)
            if not (helped or unit.leader or unit.disrupted) and land.shelter[land.ranges(here) <= _ONE_ROUT].any():
                yield KeepDM(unit.id)


def flush_out(situation: Situation) -> Iterator[DropConcealment]:
    """Before the Rout Phase: a "?" forces no rout, so one beside a broken enemy shows itself, where that is safe."""
    ground = situation.seat.ground
    for place, stack in situation.enemies.items():
        if all(unit.broken for unit in stack):
            near = [unit for at in ground.adjacent(place) for unit in situation.friends.get(at, ()) if unit.fighting]
            for unit in near if all(unit.concealed for unit in near) else ():
                safe = unit.location and situation.danger.standing[situation.land.number[unit.location]] < _SAFE_TO_SHOW
                if safe and unit.multi_man:
                    yield DropConcealment((unit.id,))


def valued_routes(situation: Situation, unit: Unit, modes: tuple[str, ...], judge: Judge) -> list[tuple[float, Route]]:
    """With their values, the best first."""
    failure, dread, number = 1 - at_most(unit.morale), step_dread(situation), situation.land.number
    valued = []
    for mode in modes:
        for route in situation.seat.routes([unit.id], mode):
            snares = sum(dread[number[step.to]] for step in route.commands if isinstance(step, Rout))
            peril = 0.9 * failure * route.interdictions + float(snares)
            valued.append((judge(situation, unit, route.to) - peril - 0.002 * route.cost, route))
    return sorted(valued, key=lambda each: -each[0])


def refuge(situation: Situation, unit: Unit, place: Location) -> float:
    """How good a place is to lie broken in."""
    land, number = situation.land, situation.land.number[place]
    company = [each for each in situation.friends.get(place, ()) if each is not unit]
    value = 0.2 * land.shelter[number] - 0.6 * situation.danger.standing[number]
    leaders = [each.location for each in situation.units if each.leader and each.good_order and each.location]
    value += 0.35 * (place in leaders) - 0.03 * place.level
    value -= 0.015 * min((distance(place.hex, there.hex) for there in leaders), default=0)
    value += 0.04 * min([_SAFE_RANGE, *(distance(place.hex, there.hex) for there, _ in situation.batteries)])
    value -= 0.1 * max(0, sum(each.multi_man for each in company) - 1)
    for there in (place, *land.ground.adjacent(place)):
        if any(not enemy.broken and not enemy.concealed for enemy in situation.enemies.get(there, ())):
            return float(value - _DOOMED)
    return float(value)

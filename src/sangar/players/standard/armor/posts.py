"""The last turn: which vehicles drive onto which objectives (A26.11-.12)."""

from collections.abc import Iterator
from functools import lru_cache

from sangar.core.hexes import Location
from sangar.players.greedy.tasks import Duty, Task, drive_to
from sangar.players.standard.appraisal import Appraisal
from sangar.players.tactics.goals import Goal, Purpose
from sangar.tactical.hardware import Drive
from sangar.tactical.state import Phase
from sangar.tactical.units import Unit
from sangar.tactical.vehicles.driving import driving_of

_EMPTY, _ROUTED, _MANNED, _ARMORED = 1.0, 0.9, 0.3, 0.1
"""The chance that a vehicle which gets into a hex has it to itself at the end. Broken men there must rout."""
_SPARE = 0.45
"""What each further vehicle adds, of what the one before it did."""
_MOST_IN_A_HEX = 3
_WORTH_GOING = 0.1
_REACH = 0.8
"""Of its MP."""
_THREATENED = 0.05


def on_last_turn(appraisal: Appraisal) -> bool:
    state = appraisal.state
    return not appraisal.turns_left and state.attacker == appraisal.side and state.phase is not Phase.SET_UP


def enemy_has_a_turn(appraisal: Appraisal) -> bool:
    """After this one."""
    scenario = appraisal.seat.scenario
    return appraisal.turns_left > 0 or (appraisal.side == scenario.moves_first) == (
        scenario.turns == int(scenario.turns)
    )


def hex_goals(appraisal: Appraisal) -> list[Goal]:
    """Those that a vehicle can Control."""
    hexes = {hex for each in appraisal.seat.scenario.objectives if not each.building for hex in each.hexes}
    return [goal for goal in _ground_goals(appraisal) if len(goal.places) == 1 and goal.places[0].hex in hexes]


def _ground_goals(appraisal: Appraisal) -> list[Goal]:
    hexes = {hex for each in appraisal.seat.scenario.objectives for hex in each.hexes}
    purposes = (Purpose.TAKE, Purpose.SEIZE, Purpose.HOLD)
    return [goal for goal in appraisal.goals if goal.purpose in purposes and goal.places[0].hex in hexes]


@lru_cache(maxsize=1)
def last_posts(appraisal: Appraisal) -> dict[str, Task]:
    """The likeliest place first, each to the nearest vehicle that is free. Those with none are left to fire."""
    free = [vehicle for vehicle in appraisal.vehicles if not (vehicle.crewless or vehicle.recalled)]
    hexes, posts = hex_goals(appraisal), dict[str, Task]()
    for _, goal in sorted(_openings(appraisal), key=lambda opening: -opening[0]):
        able = [each for each in free if each.id not in posts and (goal in hexes or _breaks_in(each))]
        ways = {each.id: far for each in able if (far := _way(appraisal, each, goal.places)) is not None}
        if ways:
            posts[min(ways, key=ways.__getitem__)] = Task(Duty.OCCUPY, goal.places, goal.purpose is not Purpose.HOLD)
    return posts


def _openings(appraisal: Appraisal) -> Iterator[tuple[float, Goal]]:
    """A vehicle cannot take a building, but while it stands inside one nobody else can."""
    hexes = hex_goals(appraisal)
    for goal in _ground_goals(appraisal):
        if goal in hexes:
            gains = [_gain(appraisal, goal) * _SPARE**rank for rank in range(_MOST_IN_A_HEX)]
        else:
            contested = goal.purpose is Purpose.HOLD and goal.opposition > _THREATENED and enemy_has_a_turn(appraisal)
            gains = [min(1, _WORTH_GOING + goal.opposition)] * contested
        yield from ((gain, goal) for gain in gains if gain > _WORTH_GOING)


def _gain(appraisal: Appraisal, goal: Goal) -> float:
    place = goal.places[0]
    if goal.purpose is Purpose.HOLD:
        if not any(unit.multi_man and unit.good_order for unit in appraisal.friends.get(place, ())):
            return _EMPTY
        return _MANNED * (enemy_has_a_turn(appraisal) and goal.opposition > _THREATENED)
    enemies = [unit for unit in appraisal.enemies.get(place, ()) if not unit.abandoned]
    if any(unit.afv for unit in enemies):
        return _ARMORED + _WORTH_GOING / 2
    return _EMPTY if not enemies else _ROUTED if all(unit.broken for unit in enemies) else _MANNED


def _breaks_in(vehicle: Unit) -> bool:
    """B23.41."""
    return vehicle.afv and vehicle.chassis.drive is Drive.TRACKED and not vehicle.has("open-topped")


def _way(appraisal: Appraisal, vehicle: Unit, places: tuple[Location, ...]) -> float | None:
    """In MP, if it can still get there in this turn."""
    if vehicle.location in places and vehicle.skirting is None:
        return 0
    driving = driving_of(appraisal.state, vehicle)
    fired = vehicle.has_fired or any(weapon.used for weapon in vehicle.weapons)
    if vehicle.immobile or (not driving and (vehicle.acted or fired)):
        return None
    far = max(1, drive_to(appraisal, vehicle, places))
    left = vehicle.chassis.mp - (driving.pace.spent if driving else not vehicle.motion)
    return far if far <= left * (1 if driving else _REACH) + 1 else None

"""The sets of objectives that would win the game, each as the places that must be taken."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, islice

from sangar.core.hexes import PILLBOX, ROOF, SEWER, Location
from sangar.players.standard.appraisal import Appraisal
from sangar.players.tactics.goals import Goal, Purpose, goal_at, standable
from sangar.tactical.victory import Control, LossLimit

_MOST_SETS = 40


def door(place: Location) -> Location:
    """B30.6: the enemy in a pillbox is fought from the hex outside."""
    return Location(place.hex) if place.level == PILLBOX else place


def winning_sets(appraisal: Appraisal) -> list[list[Goal]]:
    """Where more than Control counts, there is only the set that `goals_of` chooses."""
    victory, state = appraisal.seat.scenario.victory, appraisal.state
    chosen = [goal for goal in appraisal.goals if goal.purpose in (Purpose.TAKE, Purpose.EXIT)]
    conditions = victory.conditions if victory else ()
    plain = all(
        isinstance(each, LossLimit) or (isinstance(each, Control) and not each.pillboxes) for each in conditions
    )
    if not (victory and plain):
        return [chosen]
    wanted = {
        index: goals
        for index, holder in enumerate(state.control)
        if holder != appraisal.side and (goals := list(_to_take(appraisal, index)))
    }
    found, supposed = [], replace(state)
    for indexes in islice(combinations(wanted, len(chosen)), _MOST_SETS + 1):
        supposed.control = tuple(appraisal.side if at in indexes else each for at, each in enumerate(state.control))
        way = victory.as_it_stands(supposed)
        found.append(indexes if (way.side if way else state.enemy(victory.side)) == appraisal.side else ())
    sets = [[goal for index in indexes for goal in wanted[index]] for indexes in found if indexes]
    return sets if sets and len(found) <= _MOST_SETS else [*sets, chosen]


def _to_take(appraisal: Appraisal, index: int) -> Iterator[Goal]:
    """A26.11: every Location of it that the enemy is in, or else any one."""
    objective = appraisal.seat.scenario.objectives[index]
    pillboxes = tuple(inside for inside in appraisal.seat.ground.pillboxes if inside.hex in objective.hexes)
    held = [
        place
        for place in appraisal.enemies
        if place.hex in objective.hexes
        and place.level not in (SEWER, ROOF)
        and (objective.building or place.level <= 0)
    ]
    yield from (goal_at(appraisal, Purpose.TAKE, (place,)) for place in held)
    if not held and (places := pillboxes or standable(appraisal, objective.hexes)):
        yield goal_at(appraisal, Purpose.TAKE, places)

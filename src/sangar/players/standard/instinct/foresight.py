"""The ways that the enemy is likely to come."""

import numpy as np

from sangar.boards.sight.tables import Table
from sangar.boards.sight.thread import compiled
from sangar.players.standard.instinct.records import Numbers, Reals, Terrain

MOST_WAYPOINTS = 28
_SOON, _STEPS = 4, 14
_SECOND_CHOICE = 6
"""In MF: an objective that is no farther than this beyond the nearest draws half of a stack."""
_GATHERINGS = 4


@compiled
def foresee(terrain: Terrain, enemies: Table, aims: Table, far: Reals, waypoints: Table) -> int:
    """Each stack walks to the nearest of our objectives. Fills `waypoints`, and returns how many there are."""
    count = 0
    for index in range(len(enemies)):
        enemy, first, second = enemies[index], -1, -1
        for aim in range(len(aims)):
            if aims[aim].ours and enemy.squads > 0:
                if first < 0 or far[aim, enemy.at] < far[first, enemy.at]:
                    first, second = aim, first
                elif second < 0 or far[aim, enemy.at] < far[second, enemy.at]:
                    second = aim
        torn = second >= 0 and far[second, enemy.at] <= far[first, enemy.at] + _SECOND_CHOICE
        for choice in range((first >= 0) + torn):
            way = far[second if choice else first]
            count = _walk(terrain, way, enemy.at, enemy.worth / (1 + torn), waypoints, count)
    return count


@compiled
def _walk(terrain: Terrain, far: Reals, start: int, worth: float, waypoints: Table, count: int) -> int:
    """Downhill in MF, and through cover where that is no farther."""
    here = start
    for step in range(_STEPS):
        best, least = here, 1e9
        for there in terrain.around[here]:
            effort = far[there] - 0.4 * terrain.places[there].tem
            if far[there] < far[here] and effort < least:
                best, least = there, effort
        if best == here or far[best] == 0:
            break
        here = best
        if step < _SOON or step % 2 or far[here] <= 3:
            count = _note(waypoints, count, here, worth * (step < _SOON), worth * (step >= _SOON))
    return count


@compiled
def _note(waypoints: Table, count: int, at: int, soon: float, later: float) -> int:
    """A full table gives up its least."""
    least, weight = 0, 1e9
    for index in range(count):
        point = waypoints[index]
        if point.at == at:
            point.soon += soon
            point.later += later
            return count
        if 2 * point.soon + point.later < weight:
            least, weight = index, 2 * point.soon + point.later
    if count < len(waypoints) or weight < 2 * soon + later:
        point = waypoints[count if count < len(waypoints) else least]
        point.at, point.soon, point.later = at, soon, later
    return min(count + 1, len(waypoints))


def gatherings(starts: Numbers, far: Reals) -> Numbers:
    """Where to picture an enemy who has yet to appear: spread along that part of his `starts` which is nearest."""
    nearest = np.sort(starts[np.argsort(far.min(axis=0)[starts], kind="stable")[: len(starts) // 3 + 1]])
    return np.unique(nearest[(2 * np.arange(_GATHERINGS) + 1) * len(nearest) // (2 * _GATHERINGS)])

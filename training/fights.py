"""Random fights for ground: objectives, set-up areas, a clock and two orders of battle."""

from functools import cache
from math import ceil, cos, pi, sin
from random import Random
from typing import NamedTuple

import numpy as np

from sangar.boards.sight.tables import Table
from sangar.core.dice import DR, at_most
from sangar.players.standard.instinct.foresight import gatherings
from sangar.players.standard.instinct.records import Numbers, Reals, table
from sangar.tactical.infantry.fire_table import COLUMNS, FireResult, column_for, result_of, shifted
from training.grounds import Ground
from training.sandtable.battle import (
    DEFENDER,
    DUMMY,
    HALF_SQUAD,
    LEADER,
    MOST_AIMS,
    NOWHERE,
    SQUAD,
    Army,
    Battle,
    Course,
    Objective,
    Outcome,
    Piece,
)

_SQUADS = ((4, 6, 7), (4, 6, 7), (4, 4, 7), (4, 4, 7), (4, 5, 7), (4, 5, 7), (3, 4, 7), (6, 6, 6), (6, 6, 7), (4, 5, 8))
_ODD_SQUADS = ((5, 2, 7), (5, 4, 8), (4, 3, 6), (6, 4, 8), (7, 4, 7))
_LEADERS = ((9, 1), (8, 1), (8, 0), (7, 0), (8, 1), (9, 2), (8, 0))
_GUNS = ((2, 6, 1, 0), (3, 8, 1, 0), (2, 7, 1, 0), (4, 10, 2, 1), (5, 12, 2, 1), (7, 16, 3, 1))
"""Firepower, range, ROF, and the MF that it costs to carry."""
_SIZES = (1.5, 2, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 7, 8, 10, 12)
"""The defender's squads."""
_LARGEST_FORCE = 17


class Setting(NamedTuple):
    ground: Ground
    far: Reals
    objectives: Table
    areas: Numbers
    gatherings: Numbers
    rear: Numbers
    """Where the defender's reinforcements may enter."""
    march: float
    """The MF from the attacker's area to the farthest objective that he needs."""


def _objectives(ground: Ground, centre: int, chance: Random) -> list[Numbers]:
    places = ground.terrain.places
    near = np.flatnonzero(
        (ground.terrain.sights[centre]["range"] <= chance.choice((2, 3, 4, 5, 8))) & ~places["upstairs"]
    )
    near = near[ground.far[centre, near] < 30]
    count, found = chance.choice((1, 1, 2, 3, 3, 3, 4, 5, 5)), {}
    odds = 0.05 + 0.2 * places["tem"][near] + 3 * (ground.buildings[near] != NOWHERE) + (ground.heights[near] > 1)
    for at in (centre, *chance.choices(near.tolist(), odds.tolist(), k=2 * MOST_AIMS)):
        building = ground.buildings[at]
        inside = np.array([at]) if building == NOWHERE else np.flatnonzero(ground.buildings == building)
        found[int(inside[0])] = inside
    return list(found.values())[:count]


def setting(ground: Ground, chance: Random) -> Setting | None:
    """None if the lots fell on a corner with no room for it."""
    places = ground.terrain.places
    odds = (0.02 + (ground.buildings != NOWHERE) + 0.25 * np.maximum(0, ground.heights)) * ~places["upstairs"]
    centre = chance.choices(range(len(places)), odds.tolist())[0]
    aims = _objectives(ground, centre, chance)
    far = np.array([ground.far[inside].min(axis=0) for inside in aims])
    angle, depth = chance.uniform(0, 2 * pi), chance.uniform(4, 14)
    x, y = places["across"] * 0.866, places["down"] + places["across"] / 2
    ahead = (x - x[centre]) * cos(angle) + (y - y[centre]) * sin(angle)
    aside = abs((y - y[centre]) * cos(angle) - (x - x[centre]) * sin(angle))
    usable = far.max(axis=0) < 100
    starts = np.flatnonzero(usable & (ahead >= depth) & (ahead <= depth + chance.uniform(2, 4)) & (aside <= 8))
    front, reach = chance.uniform(1, max(1.5, min(6, depth - 3))), ground.terrain.sights[centre]["range"]
    posts = np.flatnonzero(
        usable & (((ahead <= front) & (ahead >= -4) & (reach <= chance.uniform(5, 13))) | (far.min(axis=0) == 0))
    )
    rear = np.flatnonzero(usable & (ahead < -2) & (reach >= 5) & (reach <= 10) & ~places["upstairs"])
    if len(starts) < 14 or len(posts) < 20 or not len(rear) or far[:, starts].min() < 4:
        return None
    objectives = table(Objective, len(aims))
    objectives["holder"], objectives["needed"] = DEFENDER, chance.choice((1, *[len(aims) // 2 + 1] * 4, len(aims)))
    if len(aims) >= 3 and chance.random() < 0.15:
        objectives["condition"][1:], objectives["needed"] = 1, 1
    areas, spread = np.full((2, max(len(starts), len(posts))), NOWHERE, np.int32), np.full((2, 4), NOWHERE, np.int32)
    for side, area in enumerate((starts, posts)):
        areas[side, : len(area)], points = area, gatherings(area, far)
        spread[side, : len(points)] = points
    march = float(np.sort(far[:, starts].min(axis=1))[objectives["needed"][0] - 1])
    return Setting(ground, far, objectives, areas, spread, rear, march)


def _force(side: int, worth: float, armies: Table, chance: Random) -> list[dict[str, float]]:
    """Squads first and the best-armed first, then leaders, and then dummies."""
    usual, stubborn = chance.choice(_SQUADS), chance.random() < (0.12 if side == DEFENDER else 0.04)
    men: list[dict[str, float]] = []
    leaders: list[dict[str, float]] = []
    total, guns, led = 0.0, chance.uniform(0.2, 0.55), chance.uniform(2.5, 5.5)
    while (total < worth - 0.3 or not men) and len(men) < _LARGEST_FORCE:
        firepower, reach, morale = usual if chance.random() < 0.85 else chance.choice(_ODD_SQUADS)
        whole = total < worth - 0.8 and chance.random() < 0.93
        man = {"size": SQUAD if whole else HALF_SQUAD, "firepower": firepower if whole else ceil(firepower / 2)}
        man |= {"reach": reach, "morale": morale, "steps": 2 * (stubborn and whole), "gun": 0}
        if whole and chance.random() < guns:
            man |= dict(zip(("gun", "gun_reach", "rate_of_fire", "load"), chance.choice(_GUNS), strict=True))
        men.append({**man})
        total += (0.25 * (man["size"] - 1) + (man["firepower"] + man["gun"]) / 8) * (
            1 + 0.2 * stubborn + 0.15 * (morale - 7)
        )
        if len(leaders) * led < len(men):
            morale, lead = chance.choice(_LEADERS)
            leaders.append({"size": LEADER, "morale": morale, "lead": lead})
            total += 0.5 + 0.25 * lead
    hides = side == DEFENDER and chance.random() < 0.8
    armies[side] = (usual[0], usual[1], chance.choice((2, 3, 3, 4)), stubborn, hides, total, 0, 0)
    men.sort(key=lambda man: -man["firepower"] - man["gun"])
    leaders.sort(key=lambda leader: -leader["lead"])
    dummies = [{"size": DUMMY, "morale": usual[2]}] * (hides * chance.choice((0, 2, 2, 3)))
    return [{"side": side, **piece} for piece in (*men, *leaders, *dummies)]


def battle_in(setting: Setting, odds: float, chance: Random) -> Battle:
    """`odds` is the attacker's worth for each point of the defender's, if he needs half of the objectives."""
    armies, size = table(Army, 2), chance.choice(_SIZES) * 1.35
    odds *= chance.lognormvariate(0, 0.13) * (0.75 + 0.35 * setting.objectives["needed"][0] / len(setting.objectives))
    forces = [_force(0, size * odds, armies, chance), _force(1, size, armies, chance)]
    turns = max(3, min(9, round(setting.march / 4.5 + size / 8 + chance.uniform(1.2, 3.5))))
    pieces = table(Piece, sum(map(len, forces)))
    pieces["at"] = NOWHERE
    late = [chance.random() < share for share in (0.12, 0.55)]
    due, entries = chance.randint(2, min(4, turns - 1)), (setting.gatherings[0, 0], chance.choice(setting.rear))
    for piece, fields in zip(pieces, (*forces[0], *forces[1]), strict=True):
        for name, figure in fields.items():
            piece[name] = figure
    for side in (side for side in range(2) if late[side]):
        men, leaders = (
            np.flatnonzero((pieces["side"] == side) & kind)
            for kind in (pieces["size"] > LEADER, pieces["size"] == LEADER)
        )
        for index in (*men[len(men) - round(len(men) * chance.uniform(0.15, 0.35)) :], *leaders[1:][-1:]):
            pieces[index]["due"], pieces[index]["entry"], pieces[index]["concealed"] = due, entries[side], True
    course, half = table(Course, 1), chance.random() < 0.75
    course[0] = (2 * turns - half, chance.random() < 0.12, -1, False)
    armies["turns"] = turns, turns - half
    ground, residual = setting.ground, np.zeros(setting.far.shape[1], np.float32)
    tables = pieces, armies, setting.objectives.copy(), course
    return Battle(
        ground.terrain, ground.hops, *_fire_table(), *tables, setting.far, setting.areas, setting.gatherings, residual
    )


@cache
def _fire_table() -> tuple[Table, Numbers]:
    outcomes = table(Outcome, COLUMNS[-1] + 1, 16)
    for firepower, final in np.ndindex(outcomes.shape):
        result = result_of(column_for(firepower), DR(1, 2, drm=final - 3))
        check = result.morale_check if result.morale_check is not None else -1 if result.name == "PTC" else -2
        outcomes[firepower, final] = (result.kills, result.reduces, check, _harm(result))
    return outcomes, np.array([shifted(column_for(firepower), 1) for firepower in range(len(outcomes))], np.int32)


def _harm(result: FireResult) -> float:
    breaks = 0 if result.morale_check is None else 1 - at_most(7 - result.morale_check)
    return 1.5 if result.kills else breaks + 0.4 * result.reduces + 0.08 * (result.name == "PTC")

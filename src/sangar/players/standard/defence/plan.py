"""One plan for all the side's Infantry, improved a team at a time."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from sangar.players.greedy.observers import posts
from sangar.players.greedy.salvage import errands
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.defence.choices import Choice, choices, merits, settled
from sangar.players.standard.defence.ground import Ground, ground_of
from sangar.players.standard.defence.scales import Scales
from sangar.players.standard.defence.teams import Team, teams_of
from sangar.players.standard.defence.ways import Volley, Way, Ways
from sangar.players.tactics.distances import distances
from sangar.players.tactics.land import Field, Whole
from sangar.tactical.infantry.movement import Moving
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.modules.night.freedom import rooted
from sangar.tactical.state import Phase
from sangar.tactical.units import ids

_SHORT_LIST = 16
_ROUNDS = 3
_GAIN = 0.004
_ERRAND = 0.15
"""For each MF from the place where an observer or a crew is wanted."""
_HURRY = 5
"""In MF from the fight."""


class Task(NamedTuple):
    team: Team
    choice: Choice


def plan_of(appraisal: Appraisal, shots: Mapping[str, Volley] | None = None) -> list[Task]:
    """For the rest of the Player Turn. `shots` is what each unit would gain by Prep Fire."""
    ground = ground_of(appraisal)
    teams = teams_of(appraisal, ground.to_the_fight)
    wanted = errands(appraisal) | posts(appraisal)
    options = []
    for team in teams:
        if ways := _ways(ground, team, shots or {}):
            merit = merits(ground, team)
            if place := wanted.get(team.units[0].id):
                merit -= _ERRAND * distances(ground.land, (place,))
            options.append(choices(ground, team, ways, merit, appraisal.state.phase is not Phase.ADVANCE, _SHORT_LIST))
        else:
            options.append([settled(ground, team)] if team.at else [])
    return best_layout(ground, teams, options)


def _ways(ground: Ground, team: Team, shots: Mapping[str, Volley]) -> list[Way]:
    """None for a team that will neither move nor advance."""
    appraisal, units = ground.appraisal, team.units
    state, able = appraisal.state, units[0] in appraisal.able()
    if team.hidden or any(unit.broken or unit.gun or unit.mounted or unit.berserk or unit.melee for unit in units):
        return []
    if any(unit.pinned or unit.ti or rooted(unit) or unit.crest is not None for unit in units):
        return []
    ways = [Way(ground.land.number[team.at], 0, team.concealed)] if team.at else []
    if state.phase is Phase.ADVANCE:
        return ways if able else []
    if ways and (parts := [shots[id] for id in ids(units) if id in shots]):
        volley = parts[0]._replace(gain=sum(each.gain for each in parts), weight=sum(each.weight for each in parts))
        ways.append(Way(ways[0].stop, 0, False, volley=volley))
    moving = state.step(Moving)
    hurrying = not ways or ground.to_the_fight[ways[0].stop] > _HURRY or appraisal.turns_left == 0
    if moving and able:
        return ways * (not moving.pace.corners) + Ways(appraisal, ground.onset, team, moving.pace).every(False)
    if not any(unit.has_fired or unit.opportunity or (unit.acted and state.phase is Phase.MOVEMENT) for unit in units):
        ways += Ways(appraisal, ground.onset, team, Pace(team.at, dug_in=units[0].dug_in)).every(bool(hurrying))
    return ways


def best_layout(ground: Ground, teams: list[Team], options: list[list[Choice]]) -> list[Task]:
    """Each team takes its best choice given the others', until none changes. Then several try one post together."""
    teams = [team for team, each in zip(teams, options, strict=True) if each]
    options = [each for each in options if each]
    if all(len(each) == 1 for each in options):
        return [Task(team, each[0]) for team, each in zip(teams, options, strict=True)]
    scales = Scales(ground, teams, options)
    starts = np.cumsum([0, *map(len, options)]).tolist()
    rows = [np.arange(start, start + len(each)) for start, each in zip(starts, options, strict=False)]
    layout = np.array(starts[:-1]) + [_standing_by(ground, *each) for each in zip(teams, options, strict=True)]
    layout = _improved(scales, layout, rows)
    if gangs := list(_gangs(ground, teams, options, starts, layout)):
        best = _best(scales.weigh(np.array([layout, *gangs])), 0)
        layout = _improved(scales, gangs[best - 1], rows) if best else layout
    return [Task(team, scales.choices[row]) for team, row in zip(teams, layout.tolist(), strict=True)]


def _standing_by(ground: Ground, team: Team, options: list[Choice]) -> int:
    """The search starts from where the team is or, if it has just left it, from the most promising post."""
    here = ground.land.number[team.at] if team.at and not team.units[0].acted else None
    return next((index for index, choice in enumerate(options) if choice.post == here), 0)


def _improved(scales: Scales, layout: Whole, rows: list[Whole]) -> Whole:
    free, unchanged = [index for index, each in enumerate(rows) if len(each) > 1], 0
    for index in free * _ROUNDS:
        layouts = np.tile(layout, (len(rows[index]), 1))
        layouts[:, index] = rows[index]
        present = int(layout[index] - rows[index][0])
        best = _best(scales.weigh(layouts), present)
        layout, unchanged = layouts[best], unchanged + 1 if best == present else 1
        if unchanged == len(free):
            break
    return layout


def _best(values: Field, present: int) -> int:
    best = int(values.argmax())
    return best if values[best] > values[present] + _GAIN else present


def _gangs(
    ground: Ground, teams: list[Team], options: list[list[Choice]], starts: list[int], layout: Whole
) -> Iterator[Whole]:
    """Close Combat that no team would enter alone: the strongest two, three and more who can reach each enemy."""
    for post in ground.land.numbers(ground.appraisal.enemies):
        gang, size, count = layout.copy(), 0.0, 0
        for index, team in enumerate(teams):
            row = next((row for row, choice in enumerate(options[index]) if choice.post == post), None)
            if row is not None and size + team.size <= ground.land.limit[post]:
                gang[index], size, count = starts[index] + row, size + team.size, count + 1
                if count > 1:
                    yield gang.copy()

"""The courses that are open to a team, and the few of them that are worth weighing with the rest of the plan."""

from collections.abc import Iterator

import numpy as np

from sangar.players.greedy.fortified import obstacles
from sangar.players.standard.night.field import NightField
from sangar.players.standard.night.teams import UNVEILING, Course, Team, stuck
from sangar.players.standard.night.ways import stops
from sangar.players.tactics.distances import distances
from sangar.players.tactics.goals import Goal, Purpose
from sangar.tactical.infantry.movement import Moving
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.state import Phase

_POSTS, _DUMMY_POSTS, _LURES = 7, 3, 3
"""How many are tried, beside the objectives and the enemy's Locations. A lure is a stop that invites a shot."""
_AT_HAND, _EASY_MF = 2, 4
"""How near to its goal a team is in time, and the MF that it can count on in each turn."""
_FIGHTING_TURNS = 2
"""The turns that an attack keeps in hand, beside one for each objective."""
_PER_MF, _PER_LATE_MF, _COVER, _ADVANCE = 0.025, 0.09, 0.01, 0.003
_DECOY = 0.5
"""What a dummy's place counts for, beside a squad's."""


class Choices:
    def __init__(self, field: NightField, team: Team, goal: Goal | None) -> None:
        self.field, self.team, self._places = field, team, _places(field, goal)
        self.by_post: dict[int, list[Course]] = {}
        """Every course but those that fire."""
        courses = list(self._courses())
        for course in courses:
            if not course.fires:
                self.by_post.setdefault(course.post, []).append(course)
        standing = [each for each in courses if each.step is None]
        kept = [each for each in standing if not field.exposed or each.post in (each.stop, *field.foe_at)]
        self.short_list = list(dict.fromkeys([*kept, *self._likeliest(), *self._lures()]))
        """To stay comes first."""

    def merit(self, course: Course) -> float:
        """The part of its worth that does not depend on the other teams."""
        cost = course.cost + _ADVANCE * (course.post != course.stop)
        cost += self.field.exposed * self.field.shells[course.stop]
        return (self.team.worth if self.team.real else _DECOY) * (self._places[course.post] - cost)

    def danger(self, course: Course, company: int = 0) -> float:
        """A rough measure of its way and its stop, where it would have the `company` of so many other teams."""
        field, veiled = self.field, self.team.veiled and not course.shown
        fire = field.halted[veiled][course.stop] * (1 + company) + 2 * field.shells[course.stop]
        return course.risk + course.cost + field.exposed * fire + UNVEILING * course.shown

    def _stops(self) -> Iterator[Course]:
        field, team, units = self.field, self.team, self.team.units
        moving, here = field.appraisal.state.step(Moving), None if team.at is None else field.land.number[team.at]
        spent = any(unit.acted or unit.has_fired or unit.opportunity for unit in units)
        spent |= any(weapon.used for unit in units for weapon in unit.weapons)
        if here is not None:
            yield Course(here, here)
            due = field.phase in (Phase.PREP_FIRE, Phase.ADVANCING_FIRE) and team.squads
            ready = not (units[0].has_fired or units[0].hidden_at or units[0].melee)
            if due and ready and field.shots(here, (team,), False, False):
                yield Course(here, here, fires=True)
        if field.exposed and not any(map(stuck, units)):
            if moving and units[0].id in moving.units:
                yield from stops(field, team, moving.pace)
            elif not spent:
                yield from stops(field, team, Pace(team.at))

    def _courses(self) -> Iterator[Course]:
        """Only squads advance into the enemy."""
        field, units = self.field, self.team.units
        fixed = any(stuck(unit) or (field.phase is Phase.ADVANCE and unit.acted) for unit in units)
        for way in self._stops():
            yield way
            for post in () if fixed else field.beside(way.stop):
                if self.team.squads or post not in field.barred:
                    yield way._replace(post=post)

    def _likeliest(self) -> list[Course]:
        """The safest course to each of the best posts, and to each that it may have a special reason to want."""
        field, team = self.field, self.team

        def promise(course: Course) -> float:
            dread = field.standing[team.veiled and not course.shown][course.post]
            advance = _ADVANCE * (course.post != course.stop)
            return self._places[course.post] - self.danger(course) / 2 - dread / 4 - advance

        ranked = sorted((max(each, key=promise) for each in self.by_post.values()), key=promise, reverse=True)
        special = {number for prize in field.prizes for number in prize.inside if team.real}
        special |= {*(field.foe_at if team.squads else ()), *(field.broken if team.leaders else ())}
        return [*ranked[: _POSTS if team.real else _DUMMY_POSTS], *(each for each in ranked if each.post in special)]

    def _lures(self) -> list[Course]:
        field = self.field
        if self.team.real or not (field.exposed and field.appraisal.attacking):
            return []
        halts = [each for courses in self.by_post.values() for each in courses if each.post == each.stop]
        return sorted(halts, key=lambda each: each.cost - field.creeping[True][each.stop])[:_LURES]


def _places(field: NightField, goal: Goal | None) -> list[float]:
    """Every MF from its goal costs a little, and much more once the clock no longer allows for it."""
    values = _COVER * field.land.tem - field.perils
    if goal:
        far = np.maximum(0, distances(field.land, goal.places, False, obstacles(field.appraisal)) - _AT_HAND)
        short = field.needed - sum(prize.held for prize in field.prizes)
        spare = max(0, field.turns - _FIGHTING_TURNS - short) if goal.purpose is Purpose.TAKE else field.turns / 2
        values -= _PER_MF * far + field.style.night_haste * _PER_LATE_MF * np.maximum(0, far - _EASY_MF * spare)
    found: list[float] = values.tolist()
    return found

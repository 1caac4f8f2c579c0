"""The best plan that can be found for the rest of the Player Turn, by changing one team or one group at a time."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from sangar.players.greedy.orders import Order, orders_of
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.night.choices import Choices
from sangar.players.standard.night.field import NightField
from sangar.players.standard.night.reckoning import Reckoning
from sangar.players.standard.night.teams import Course, Plan, Team, teams_of
from sangar.players.tactics.goals import Goal

_ROUNDS, _MEETING_PLACES = 2, 5
_RALLY = 0.2
"""The share of a broken unit's worth that a leader brings it."""
_OVERSTACKED = 10
_BUNCHING = 0.025
"""For each squad and each other with it, while the enemy has a battery."""
_WEIGHT = 0.25
"""The danger that a team's worth makes up for, when it is picked for a storm."""


@lru_cache(maxsize=1)
def plan_of(appraisal: Appraisal) -> Plan:
    """One decision may ask more than once."""
    return _Search(appraisal).best()


def _goal(field: NightField, team: Team, teams: Sequence[Team], orders: dict[str, Order]) -> Goal | None:
    """A dummy or a lone leader follows the nearest squad."""
    land, men = field.land, [each for each in teams if each.squads and each.units[0].id in orders]

    def gap(other: Team) -> tuple[bool, int]:
        return other is not team, land.ranges(team.at)[land.number[other.at]] if team.at and other.at else 0

    return orders[min(men, key=gap).units[0].id].goal if men else None


class _Search:
    def __init__(self, appraisal: Appraisal) -> None:
        field = self.field = NightField(appraisal)
        orders, teams = orders_of(appraisal), sorted(teams_of(appraisal), key=lambda team: -team.worth)
        every = (Choices(field, team, _goal(field, team, teams, orders)) for team in teams)
        self.choices = {each.team: each for each in every if each.short_list}
        self.plan = {team: each.short_list[0] for team, each in self.choices.items()}
        self.value = self._worth(self.plan)

    def best(self) -> Plan:
        self._one_by_one()
        for _ in range(_ROUNDS):
            before = self.value
            for change in self._joint_changes():
                self._try(change)
            if self.value == before:
                break
            self._one_by_one()
        return self.plan

    def _worth(self, plan: Plan) -> float:
        field, value = self.field, Reckoning(self.field, plan).value()
        stopping, staying = dict[int, float](), dict[int, float]()
        for team, course in plan.items():
            value += self.choices[team].merit(course)
            stopping[course.stop] = stopping.get(course.stop, 0) + team.squads
            staying[course.post] = staying.get(course.post, 0) + team.squads * (not self._swamped(course.post))
        for place, need in field.broken.items() if field.turns else ():
            value += _RALLY * need * any(team.leaders and course.post == place for team, course in plan.items())
        if field.shelled and field.his_turns:
            value -= _BUNCHING * sum(count * (count - 1) for count in staying.values() if count > 1)
        excess = (max(0, count - field.room[place]) for each in (stopping, staying) for place, count in each.items())
        return value - _OVERSTACKED * sum(excess)

    def _swamped(self, post: int) -> bool:
        """More may come up to storm a Location than can enter it, since his fire will stop some."""
        return self.field.exposed and post in self.field.barred

    def _try(self, change: Plan) -> None:
        if any(self.plan[team] is not course for team, course in change.items()):
            plan = {**self.plan, **change}
            if (value := self._worth(plan)) > self.value + 1e-6:
                self.plan, self.value = plan, value

    def _one_by_one(self) -> None:
        """A team that storms a Location tries every way in."""
        for team, choices in self.choices.items():
            post = self.plan[team].post
            for course in (*choices.short_list, *(choices.by_post[post] if post in self.field.foe_at else ())):
                self._try({team: course})

    def _joint_changes(self) -> Iterator[Plan]:
        """What no team would do alone: a storm, a gathering, or a whole stack that fires or goes the same way."""
        for post in (*self.field.foe_at, *self._meeting_places()):
            yield from self._gatherings(post)
        for at in dict.fromkeys(team.at for team in self.choices if team.at):
            stack = [team for team in self.choices if team.at == at and team.real]
            for course in self.choices[stack[0]].short_list if len(stack) > 1 else ():
                yield {team: found for team in stack if (found := self._alike(team, course))}

    def _alike(self, team: Team, course: Course) -> Course | None:
        same, courses = (course.stop, course.post, course.fires), self.choices[team].short_list
        return next((each for each in courses if (each.stop, each.post, each.fires) == same), None)

    def _meeting_places(self) -> list[int]:
        """The best cover beside an enemy, and wherever a squad means to go anyway."""
        field, men = self.field, [team for team in self.choices if team.squads]
        values: dict[int, float] = {}
        for post in (post for team in men for post in self.choices[team].by_post if post not in field.foe_at):
            if near := [foe.real * foe.prize for at, foe in enumerate(field.foes) if field.ranges[at][post] == 1]:
                values[post] = values.get(post, 0) + max(near) * (1 - field.standing[True][post])
        beside = sorted(values, key=lambda post: -values[post])[:_MEETING_PLACES]
        return list(dict.fromkeys([*beside, *(self.plan[team].post for team in men)]))

    def _gatherings(self, post: int) -> Iterator[Plan]:
        """Of more and more squads, each by the stop where it would be least shot at."""
        change = dict[Team, Course]()

        def safest(each: Choices) -> tuple[float, Course]:
            crowd = [course.stop for course in change.values()]
            dangers = ((each.danger(course, crowd.count(course.stop)), course) for course in each.by_post[post])
            return min(dangers, key=lambda pair: pair[0])

        able = [each for each in self.choices.values() if each.team.squads and post in each.by_post]
        for each in sorted(able, key=lambda each: safest(each)[0] - _WEIGHT * each.team.worth):
            if self._swamped(post) or sum(team.squads for team in (*change, each.team)) <= self.field.room[post]:
                change[each.team] = safest(each)[1]
                if len(change) > 1:
                    yield dict(change)

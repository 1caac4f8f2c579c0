"""The moves and advances of the night's plan."""

from collections.abc import Iterator

from sangar.players.greedy import advance, movement
from sangar.players.greedy.orders import Party, parties
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.night.plan import plan_of
from sangar.players.standard.night.teams import Course, Plan, Team, planned
from sangar.players.standard.wish import Advice
from sangar.tactical.infantry.advance import Advance
from sangar.tactical.infantry.movement import Moving
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.state import Phase
from sangar.tactical.units import ids

_OWN_WORK = "It has work of its own to do there."


def _others(appraisal: Appraisal) -> list[Party]:
    """Those who are outside the plan, as is anybody who has only the advance left in which to come on."""
    late = appraisal.state.phase is Phase.ADVANCE
    units = [unit for unit in appraisal.able() if not planned(appraisal, unit) or (late and unit.location is None)]
    units = [unit for unit in units if not (unit.acted or unit.berserk or unit.mounted or unit.gun)]
    return parties(appraisal, units) if units else []


def _why(appraisal: Appraisal, team: Team, course: Course) -> str:
    post = appraisal.land.locations[course.post]
    if not team.real:
        return "A dummy may draw the fire that is meant for the squads."
    if post in appraisal.enemies:
        return 'It closes in under its "?", for the Ambush.' if team.veiled else "It closes in for the Close Combat."
    if appraisal.in_objective(post):
        return "It will end the turn in an objective."
    return "It leads to the best place in which to meet the enemy's turn."


def _moves(appraisal: Appraisal, plan: Plan) -> Iterator[Advice]:
    for team, course in sorted(plan.items(), key=lambda each: (not each[0].squads and each[0].real, each[0].worth)):
        if course.step:
            yield Advice(course.step, _why(appraisal, team, course))


def first_steps(appraisal: Appraisal) -> Iterator[Advice]:
    """The cheapest go first and draw the fire, and lone leaders last."""
    if any(planned(appraisal, unit) for unit in appraisal.able()):
        yield from _moves(appraisal, plan_of(appraisal))
    for party in _others(appraisal):
        for command in movement.steps(appraisal, party, Pace(party.at, dug_in=party.units[0].dug_in)):
            yield Advice(command, _OWN_WORK)


def next_steps(appraisal: Appraisal) -> Iterator[Advice]:
    moving, units = appraisal.state.step(Moving), appraisal.able()
    if moving is None or not units or moving.pace.assault:
        return
    if moving.pace.corners or moving.pace.dashing or not all(planned(appraisal, unit) for unit in units):
        yield from (Advice(each, _OWN_WORK) for each in movement.next_steps(appraisal))
    else:
        plan = plan_of(appraisal)
        yield from _moves(appraisal, {team: plan[team] for team in plan if team.units[0].id in moving.units})


def advances(appraisal: Appraisal) -> Iterator[Advice]:
    """Those who leave a Location go before those who would overstack it."""
    locations = appraisal.land.locations
    going = [(team, course) for team, course in plan_of(appraisal).items() if course.post != course.stop]
    left = {course.stop for _, course in going}
    for team, course in sorted(going, key=lambda each: each[1].post in left):
        yield Advice(Advance(ids(team.units), locations[course.post]), _why(appraisal, team, course))
    for party in _others(appraisal):
        yield from (Advice(each, _OWN_WORK) for each in advance.steps(appraisal, party))

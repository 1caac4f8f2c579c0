"""Which objectives to go for, and with whom: the sharing out that gives the best chance of having them all."""

from math import exp, log, pow
from typing import NamedTuple

from sangar.core.hexes import distance
from sangar.players.greedy.orders import Order, heavy
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.attack.objectives import winning_sets
from sangar.players.tactics.goals import Goal, Purpose, march
from sangar.players.tactics.worth import worth
from sangar.tactical.modules.night.freedom import rooted
from sangar.tactical.units import Unit

_MF_PER_TURN = 6.0
_RIDING = 0.42
"""How long a way seems to riders."""
_PER_MF = 0.96
"""What is left of a unit's use for each MF that it has to go."""
_ODDS = 2.0
"""The squads that give an even chance against one."""
_UNOPPOSED = 0.15
_ORDINARY_SHARE, _MOST_NEED = 0.18, 2.5
_LEAVING, _LEAVING_AT_LAST = 1.5, 10
"""Every unit that exits scores, however many others do."""
_SETTLED = 0.7
_PER_HEX_APART = 0.06
_NEAR = 4
"""In MF: a guard this near his post can be on it when the enemy's turn comes."""


class Allotment(NamedTuple):
    orders: dict[str, Order]
    goals: list[Goal]
    """Those that it means to gain."""
    need: dict[str, float]
    """By unit, what reaching its goal is worth, as a multiple of itself. It is 1 for those that are left out."""


def allot(appraisal: Appraisal, troops: list[Unit]) -> Allotment:
    sets, guarded = winning_sets(appraisal), posts(appraisal)
    goals = list(dict.fromkeys([*guarded, *(goal for each in sets for goal in each)]))
    uses = {goal: [_use(appraisal, unit, goal) for unit in troops] for goal in goals}
    chosen = min(sets, key=lambda each: _effort(appraisal, each, uses))
    orders, need = _share_out(appraisal, troops, [*chosen, *guarded], uses)
    return Allotment(orders, chosen, need)


def _effort(appraisal: Appraisal, goals: list[Goal], uses: dict[Goal, list[float]]) -> float:
    """Objectives that lie together are easier. Their guards count for less while they have time to be elsewhere."""
    settled = _SETTLED**appraisal.turns_left
    effort = sum((1 + settled * _ODDS * goal.opposition) / (0.01 + sum(uses[goal])) for goal in goals)
    hexes = [goal.places[0].hex for goal in goals]
    return effort * (1 + _PER_HEX_APART * max((distance(one, other) for one in hexes for other in hexes), default=0))


def posts(appraisal: Appraisal) -> list[Goal]:
    """What it holds, if the enemy has a turn left in which to take it back."""
    return [goal for goal in appraisal.goals if goal.purpose is Purpose.HOLD and enemy_replies(appraisal)]


def enemy_replies(appraisal: Appraisal) -> bool:
    scenario = appraisal.seat.scenario
    played = appraisal.state.turn - (0.5 if appraisal.side == scenario.moves_first else 0)
    return appraisal.turns_left > 0 or played < scenario.turns


def kept(appraisal: Appraisal, post: Goal, guard: float) -> float:
    """The chance that a guard of this strength keeps it. A loss matters less while there is time to mend it."""
    risk = min(0.8, 1.5 * post.opposition) / (1 + 0.3 * appraisal.turns_left)
    return 1 - risk / (1 + 2.5 * guard / (0.5 + post.opposition))


def _use(appraisal: Appraisal, unit: Unit, goal: Goal) -> float:
    """Its strength, less what the way takes out of it and the chance that it comes too late."""
    way = march(appraisal, unit, goal) * (_RIDING if unit.mounted else 1)
    if goal.purpose is Purpose.HOLD:
        return (
            worth(unit) * (pow(_PER_MF, way) if way <= _NEAR else 0.5 * pow(0.9, way)) * (not rooted(unit) or not way)
        )
    spare = _MF_PER_TURN * (appraisal.turns_left + 1) - way
    return worth(unit) * pow(_PER_MF, way) / (1 + exp(min(30, -spare / 3))) * (0.1 if rooted(unit) else 1)


def _share_out(
    appraisal: Appraisal, troops: list[Unit], goals: list[Goal], uses: dict[Goal, list[float]]
) -> tuple[dict[str, Order], dict[str, float]]:
    """One by one, each time the unit that adds most for its size."""
    afterwards = min(0.25, 0.01 + 0.05 * appraisal.turns_left)  # of being taken by those who have finished elsewhere

    def chance(goal: Goal, strength: float) -> float:
        if goal.purpose is Purpose.HOLD:
            return kept(appraisal, goal, strength)
        return afterwards + (1 - afterwards) * strength / (strength + _UNOPPOSED + _ODDS * goal.opposition)

    sizes, table = [worth(unit) for unit in troops], [uses[goal] for goal in goals]
    sent, free, orders = [0.0] * len(goals), list(range(len(troops))), {}

    def best_for(at: int) -> tuple[float, int]:
        who = max(free, key=lambda each: table[at][each] / sizes[each])
        return log(chance(goals[at], sent[at] + table[at][who]) / chance(goals[at], sent[at])) / sizes[who], who

    while free and goals:
        (_, who), at = max(((best_for(at), at) for at in range(len(goals))), key=lambda each: each[0][0])
        orders[troops[who].id] = Order(goals[at], goals[at].purpose is Purpose.HOLD and sent[at] > 0)
        sent[at] += table[at][who]
        free.remove(who)
    need, clock = {}, 1 + appraisal.style.hurry / max(1, appraisal.turns_left)
    for who, unit in enumerate(troops):
        if unit.id in orders and orders[unit.id].goal.purpose is Purpose.EXIT:
            need[unit.id] = clock * (_LEAVING if appraisal.turns_left else _LEAVING_AT_LAST)
        elif unit.id in orders and not heavy(unit):
            at = goals.index(orders[unit.id].goal)
            adds = log(chance(goals[at], sent[at]) / chance(goals[at], max(0, sent[at] - table[at][who])))
            need[unit.id] = clock * min(_MOST_NEED, max(1, round(2 * adds / sizes[who] / _ORDINARY_SHARE) / 2))
    return orders, need

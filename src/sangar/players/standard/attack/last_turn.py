"""The last turn: each unit goes where it adds most to the chance of winning, whatever becomes of it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from math import log

import numpy as np

from sangar.core.dice import at_most
from sangar.players.greedy.close_combat import close_strength
from sangar.players.greedy.orders import Order
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.attack.allotment import Allotment, kept, posts
from sangar.players.standard.attack.objectives import door, winning_sets
from sangar.players.standard.attack.timetable import SECOND_SHOT, going_of, reach
from sangar.players.tactics.danger import harm_of
from sangar.players.tactics.goals import Goal, Purpose, march
from sangar.players.tactics.land import Field
from sangar.players.tactics.worth import worth
from sangar.tactical.infantry.combat_table import kill_number
from sangar.tactical.infantry.movement import Moving
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.state import Phase
from sangar.tactical.units import Unit

_HOPE = 0.002
"""A goal that nobody can reach is still told from one that somebody might."""
_DRAWN = 0.6
"""The share of the enemy's fire that one of several attackers can expect."""
_MOST_MF = 9
_CROWD = 4
"""The units that count against one Location: three in it, and the fire of one more."""
_MOST_TRIED = 3
_MOST_GOALS = 7
_ORDINARY_SHARE, _LEAST_NEED, _MOST_NEED = 0.15, 0.5, 10
_BEFORE_MOVING = (Phase.RALLY, Phase.PREP_FIRE, Phase.MOVEMENT)


Sending = dict[Goal, tuple[int, ...]]
"""For each goal, the places in the list of troops of those who go for it."""
Judge = Callable[[Sending], float]


def last_rush(appraisal: Appraisal, troops: list[Unit]) -> Allotment:
    """First for the best one of the sets of objectives, and then with those to spare trying the others too."""
    rush, guarded = _Rush(appraisal, troops), posts(appraisal)
    everybody = tuple(range(len(troops)))
    sets = sorted(winning_sets(appraisal), key=lambda each: -sum(rush.chance(goal, everybody) for goal in each))
    if not (sets := [[*each, *guarded] for each in sets if each]):
        return Allotment({}, [], {})
    tried = [rush.improved(rush.nearest(each), rush.all_of) for each in sets[:_MOST_TRIED]]
    sent = max(tried, key=rush.all_of)
    judge: Judge = rush.all_of
    for each in sets:
        if len({*sent, *each}) <= _MOST_GOALS and all(any(rush.arrivals(goal)) for goal in each if goal not in sent):
            sent = dict.fromkeys(each, ()) | sent
    if len(open_sets := [each for each in sets if set(each) <= set(sent)]) > 1:
        judge = rush.any_of(list(sent), open_sets)
        sent = rush.improved(sent, judge)
    orders, need, chance = {}, {}, judge(sent)
    for goal, going in sent.items():
        for who in going:
            adds = (chance - judge(sent | {goal: _without(going, who)})) / max(0.1, rush.arrivals(goal)[who])
            orders[troops[who].id] = Order(goal)
            need[troops[who].id] = round(min(_MOST_NEED, max(_LEAST_NEED, adds / _ORDINARY_SHARE)), 1)
    return Allotment(orders, [goal for goal, going in sent.items() if going and goal not in guarded], need)


def _without(going: tuple[int, ...], who: int) -> tuple[int, ...]:
    return tuple(each for each in going if each != who)


class _Rush:
    """Its chances are logs."""

    def __init__(self, appraisal: Appraisal, troops: list[Unit]) -> None:
        self.appraisal, self.troops = appraisal, troops
        self.moves = [_mf_left(appraisal, unit) for unit in troops]
        self.most_strength = sum(sorted(unit.type.firepower for unit in troops)[-_CROWD:])
        self.arrivals = cache(self._arrivals)
        self.chance = cache(self._chance)
        self.cleared = cache(self._cleared)

    def all_of(self, sent: Sending) -> float:
        return sum(self.chance(*each) for each in sent.items())

    def any_of(self, goals: list[Goal], sets: list[list[Goal]]) -> Judge:
        """The chance of gaining every goal of at least one set."""
        outcomes = np.array(list(product((False, True), repeat=len(goals))))
        wins = outcomes[np.any([outcomes[:, list(map(goals.index, each))].all(axis=1) for each in sets], axis=0)]

        def judge(sent: Sending) -> float:
            chances = np.minimum(1, np.exp([self.chance(goal, sent[goal]) for goal in goals]))
            return log(np.where(wins, chances, 1 - chances).prod(axis=1).sum())

        return judge

    def nearest(self, goals: list[Goal]) -> Sending:
        sent: Sending = dict.fromkeys(goals, ())
        for who, unit in enumerate(self.troops):
            first = max(goals, key=lambda goal: self.arrivals(goal)[who] - 1e-3 * march(self.appraisal, unit, goal))
            sent[first] += (who,)
        return sent

    def improved(self, sent: Sending, judge: Judge) -> Sending:
        """One unit at a time goes to another goal, for as long as that helps."""
        for _ in range(2 * len(self.troops)):
            changes = (
                sent | {old: _without(sent[old], who), new: tuple(sorted((*sent[new], who)))}
                for new in sent
                for old in sent
                for who in (sent[old] if old is not new else ())
                if self.arrivals(new)[who]
            )
            if judge(best := max(changes, key=judge, default=sent)) < judge(sent) + 1e-3:
                break
            sent = best
        return sent

    def _arrivals(self, goal: Goal) -> list[float]:
        """For each unit, the chance that it is still able to advance into the goal when the time comes."""
        appraisal, land = self.appraisal, self.appraisal.land
        places = land.numbers(door(place) if place in appraisal.enemies else place for place in goal.places)
        inside = land.zeros()
        inside[places] = 1
        beside, phase = inside[land.around].max(axis=1), appraisal.state.phase
        shot_at = _DRAWN * appraisal.danger.halted * (phase in _BEFORE_MOVING)
        passing = np.exp(-_DRAWN * appraisal.danger.moving)
        passing[land.numbers(appraisal.enemies)] = 0
        ways: Field | None = None
        if any(self.moves):
            ways = reach(
                going_of(land.lie, appraisal.night), beside * np.exp(-SECOND_SHOT * shot_at), passing, _MOST_MF
            )
        chances = []
        for unit, mf in zip(self.troops, self.moves, strict=True):
            here = land.number[unit.location] if unit.location else None
            if here is None or inside[here]:
                chances.append(float(here is not None))
            elif unit.pinned or unit.melee or unit.ti:
                chances.append(0)
            elif ways is None or not mf or beside[here]:
                chances.append(float(beside[here] * np.exp(-shot_at[here])))
            else:  # Double Time spoils a fight, and a road or a bypass may add one more
                chances.append(
                    float(max(ways[min(_MOST_MF, mf + extra), here] * share for extra, share in _extras(unit)))
                )
        return chances

    def _chance(self, goal: Goal, going: tuple[int, ...]) -> float:
        arrivals = self.arrivals(goal)
        if goal.purpose is Purpose.HOLD:
            return log(kept(self.appraisal, goal, sum(arrivals[who] * worth(self.troops[who]) for who in going)))
        strengths = {0: 1.0}
        for who in (each for each in going if arrivals[each]):
            unit, before = self.troops[who], strengths
            strengths = defaultdict(float)
            for strength, likelihood in before.items():
                strengths[min(self.most_strength, strength + unit.type.firepower)] += likelihood * arrivals[who]
                strengths[strength] += likelihood * (1 - arrivals[who])
        return log(_HOPE + sum(likelihood * self.cleared(goal, each) for each, likelihood in strengths.items() if each))

    def _cleared(self, goal: Goal, strength: int) -> float:
        """The chance that this much firepower, having arrived, leaves no enemy there."""
        appraisal = self.appraisal
        place = min(goal.places, key=lambda each: each in appraisal.enemies)
        if not (enemies := appraisal.enemies.get(place)):
            return 1
        killed = wiped_out(appraisal, strength, enemies)
        if appraisal.state.phase in (Phase.ROUT, Phase.ADVANCE, Phase.CLOSE_COMBAT):
            return killed
        cover = np.array([int(appraisal.land.tem[appraisal.land.number[place]])])
        broken = min(0.9, float(harm_of(np.array([float(strength)]), cover)[0])) ** sum(
            not each.broken for each in enemies
        )
        return broken + (1 - broken) * killed


def wiped_out(appraisal: Appraisal, strength: float, enemies: Sequence[Unit]) -> float:
    """The chance that one round of Close Combat leaves none of them."""
    defence = sum(close_strength(appraisal, unit) for unit in enemies)
    needed = kill_number(strength, defence)[1] + 2 * all(unit.broken for unit in enemies)
    return 0.02 + 0.95 * at_most(needed - (len(enemies) > 1 or enemies[0].type.size != 2))


def _extras(unit: Unit) -> tuple[tuple[int, float], ...]:
    return ((0, 1), (1, 0.4)) if unit.cx or unit.acted else ((0, 1), (2, 0.8), (3, 0.35))


def _mf_left(appraisal: Appraisal, unit: Unit) -> int:
    state = appraisal.state
    if state.phase not in _BEFORE_MOVING or unit.location is None or unit.has_fired or unit.opportunity:
        return 0
    if (moving := state.step(Moving)) and unit.id in moving.units:
        spent = moving.pace.assault or moving.pace.over
        allowed = appraisal.seat.allowance(state.living(moving.units), moving.pace, moving.pace.double_time, False)
        return 0 if spent else max(0, int(allowed - moving.pace.spent))
    leaders = [each for each in appraisal.friends[unit.location] if each.leader and each.good_order and not each.acted]
    return 0 if unit.acted else int(appraisal.seat.allowance([unit, *leaders[:1]], Pace(unit.location), 0, False))

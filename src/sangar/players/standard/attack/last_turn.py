"""The last turn: each unit goes where it adds most to the chance of winning, whatever becomes of it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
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
_MOST_SETS = 4
_MOST_STRENGTH = 20
"""About all that fits into a Location."""
_ORDINARY_SHARE = 0.25
_BEFORE_MOVING = (Phase.RALLY, Phase.PREP_FIRE, Phase.MOVEMENT)


def last_rush(appraisal: Appraisal, troops: list[Unit]) -> Allotment:
    rush, guarded = _Rush(appraisal, troops), posts(appraisal)
    everybody = tuple(range(len(troops)))
    sets = sorted(winning_sets(appraisal), key=lambda each: -sum(rush.chance(goal, everybody) for goal in each))
    tried = [(*rush.share_out([*each, *guarded]), each) for each in sets[:_MOST_SETS] if each]
    if not tried:
        return Allotment({}, [], {})
    _, sent, chosen = max(tried, key=lambda each: each[0])
    orders, need = {}, {}
    for goal, going in sent.items():
        for who in going:
            orders[troops[who].id] = Order(goal)
            adds = rush.chance(goal, going) - rush.chance(goal, tuple(each for each in going if each != who))
            need[troops[who].id] = round(
                min(8, max(0.3, adds / max(0.1, rush.arrivals(goal)[who]) / _ORDINARY_SHARE)), 1
            )
    return Allotment(orders, chosen, need)


class _Rush:
    def __init__(self, appraisal: Appraisal, troops: list[Unit]) -> None:
        self.appraisal, self.troops = appraisal, troops
        self.moves = [_mf_left(appraisal, unit) for unit in troops]
        self.arrivals = cache(self._arrivals)
        self.chance = cache(self._chance)
        self.cleared = cache(self._cleared)

    def share_out(self, goals: list[Goal]) -> tuple[float, dict[Goal, tuple[int, ...]]]:
        """Each to the goal that it reaches best, and then one at a time to another, for as long as that helps."""
        sent: dict[Goal, tuple[int, ...]] = dict.fromkeys(goals, ())
        for who, unit in enumerate(self.troops):
            first = max(goals, key=lambda goal: self.arrivals(goal)[who] - 1e-3 * march(self.appraisal, unit, goal))
            sent[first] += (who,)
        for _ in range(2 * len(self.troops)):
            changes = [
                {old: tuple(each for each in sent[old] if each != who), new: tuple(sorted((*sent[new], who)))}
                for old in goals
                for who in sent[old]
                for new in goals
                if new != old and self.arrivals(new)[who]
            ]
            gains = [
                sum(self.chance(*each) - self.chance(each[0], sent[each[0]]) for each in c.items()) for c in changes
            ]
            if max(gains, default=0) < 1e-6:
                break
            sent |= changes[gains.index(max(gains))]
        return sum(self.chance(*each) for each in sent.items()), sent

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
        """Its log."""
        arrivals = self.arrivals(goal)
        if goal.purpose is Purpose.HOLD:
            return log(kept(self.appraisal, goal, sum(arrivals[who] * worth(self.troops[who]) for who in going)))
        strengths = {0: 1.0}
        for who in (each for each in going if arrivals[each]):
            unit, before = self.troops[who], strengths
            strengths = defaultdict(float)
            for strength, likelihood in before.items():
                strengths[min(_MOST_STRENGTH, strength + unit.type.firepower)] += likelihood * arrivals[who]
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

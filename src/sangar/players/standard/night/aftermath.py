"""The chance to win, as things are expected to stand at the end of this Player Turn."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sangar.players.standard.night.field import NightField
from sangar.players.standard.night.foes import Foe
from sangar.players.standard.night.melee import tally
from sangar.players.standard.night.prizes import Prize
from sangar.players.standard.night.teams import Plan, Team

_LATER = (0, 0.5, 0.75, 0.85, 0.9)
"""By the turns left, the chance of taking an objective that is not taken in this one."""
_LAST_DITCH = (0, 1.6, 1.25, 1)
"""By the enemy's turns, what a garrison counts for."""
_MASS = 2.5
"""The power to which strengths are raised in a fight for an objective."""
_ROOMS = 0.3
"""And to which its Locations are, since each must be cleared."""
_BEHIND = 0.85
"""What is left of an enemy's threat to an objective for each hex that another is nearer to him."""
_STRIDE = 4.5
"""In hexes a turn."""
_GARRISON = 0.6
"""It multiplies the square of his strength, against an attack that is put off."""
_COMING, _FADING = 0.7, 0.95
"""What is left of an enemy who has yet to enter, and of any other for each hex that he must come."""
_PER_TEM, _VEILED = 0.25, 0.6
"""What each adds to a garrison."""
_BESIDE, _SUPPORT = 0.25, 0.8
"""What is left of men outside an objective who have no turn in which to join it, and of any for each hex."""


class Aftermath(NamedTuple):
    """Its fields are those of a `Reckoning`. Objectives are taken to fall independently."""

    field: NightField
    plan: Plan
    fit: Mapping[Team, float]
    veil: Mapping[Team, float]
    left: Sequence[float]
    cleared: Mapping[int, float]

    def chance_to_win(self) -> float:
        return sum(tally([self._chance(prize) for prize in self.field.prizes])[self.field.needed :])

    def _chance(self, prize: Prize) -> float:
        """Of ending the game with it."""
        field = self.field
        if prize.held:
            return self._kept(prize)
        absent = 1.0
        for team, course in self.plan.items():
            if team.squads and course.post in prize.inside:
                absent *= 0 if course.post in self.cleared else 1 - self.fit[team]
        taken = 1 - absent
        for index, foe in enumerate(field.foes):
            if foe.number in prize.inside:
                taken *= self.cleared.get(foe.number, 1 - foe.real * self.left[index] ** 0.5)
        own = sum(team.worth * fit for team, fit in self.fit.items())
        his = sum(_might(foe) * left for foe, left in zip(field.foes, self.left, strict=True))
        later = _LATER[min(field.turns, len(_LATER) - 1)] * own**2 / (own**2 + _GARRISON * his**2 + 0.01)
        later *= field.style.night_patience * (1 if prize.wanted else 0.5)
        return later + (1 - later) * (taken and taken * self._kept(prize))

    def _kept(self, prize: Prize) -> float:
        if not (turns := self.field.his_turns):
            return 1
        attack = math.pow(self._attack(prize), _MASS)
        defence = math.pow(self._defence(prize) * _LAST_DITCH[min(turns, len(_LAST_DITCH) - 1)], _MASS)
        return 1 - attack / (attack + defence + 0.1)

    def _attack(self, prize: Prize) -> float:
        """What he can bring against it in time, which is less where he needs other objectives too."""
        field, turns = self.field, self.field.his_turns
        attack = _COMING * field.coming * (turns > 1) * _BEHIND**prize.depth
        for foe, left in zip(field.foes, self.left, strict=True):
            gap = prize.ranges[foe.number]
            nearest = min(each.ranges[foe.number] for each in field.prizes if each.held or each is prize)
            in_time = min(1, max(0, (2 + _STRIDE * turns - gap) / 3))
            attack += _might(foe) * left * in_time * _FADING**gap * _BEHIND ** (gap - nearest)
        return attack / math.sqrt(len(field.prizes) - field.needed + 1)

    def _defence(self, prize: Prize) -> float:
        field, defence, rooms = self.field, 0.0, math.pow(len(prize.inside), _ROOMS)
        for team, course in self.plan.items():
            if course.post in prize.inside:
                share = (1 + _PER_TEM * field.tem[course.post] + _VEILED * self.veil[team]) * rooms
            else:
                share = (field.style.reserve if field.turns else _BESIDE) * _SUPPORT ** prize.ranges[course.post]
            defence += team.worth * self.fit[team] * share * (1 if team.squads else 0.5)
        return defence


def _might(foe: Foe) -> float:
    return foe.real * (foe.prize if foe.squads else foe.prize / 2)

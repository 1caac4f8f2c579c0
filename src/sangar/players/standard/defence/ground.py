"""What a defender makes of each Location before he thinks of any one unit."""

from functools import cached_property, lru_cache

import numpy as np

from sangar.core.hexes import PILLBOX, Location
from sangar.players.greedy.fortified import added_tem, step_dread
from sangar.players.greedy.stalking import overrun_dread
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.defence.foes import enemy_turns, foes_of
from sangar.players.standard.defence.onset import halved, onset_of
from sangar.players.standard.defence.stakes import prospect, stakes_of
from sangar.players.tactics.danger import danger_of
from sangar.players.tactics.fires import fire_dread
from sangar.players.tactics.goals import caution, starting_places
from sangar.players.tactics.land import Field, Land, Mask, Whole
from sangar.players.tactics.shelling import shell_dread
from sangar.players.tactics.worth import worth
from sangar.tactical.fortifications.works import Work, works
from sangar.tactical.infantry.advance import DIFFICULT
from sangar.tactical.modules.night.allotments import scenario_defender
from sangar.tactical.modules.night.freedom import rooted
from sangar.tactical.modules.special_rules import NoConcealment
from sangar.tactical.state import Phase

_PILLBOX_TEM = 5
_PER_TEM = 0.22
"""The share of the enemy's fire that one more TEM takes away."""
_INSIDE_TEM, _OUTSIDE, _OUTSIDE_TEM = 0.13, 0.6, 0.08
"""What a squad counts for in the defence of a stake: 1 inside it and less outside, and more for each TEM."""
_ATTACKERS_ODDS = 0.75
"""A stake is as likely to fall as not when its defenders come to this share of its attackers."""
_ASLEEP = 0.55
_IN_RESERVE, _LEISURE = 0.9, 1.2
"""What a squad counts for at any stake that it can reach, if the enemy is this many turns from it."""
_KEY = 0.4


def outlasting(defenders: Field, attackers: Field) -> Field:
    """The chance that a stake holds out to the end."""
    chance: Field = (defenders**2 + 1e-4) / (defenders**2 + (_ATTACKERS_ODDS * attackers) ** 2 + 1e-4)
    return chance


@lru_cache(maxsize=4)
def _advance_costs(land: Land) -> Field:
    costs = [dict(ways) for ways in land.entrances]
    return np.array([[costs[to].get(origin, 0) for to in row] for origin, row in enumerate(land.around.tolist())])


class Ground:
    """Get one from `ground_of`."""

    def __init__(self, appraisal: Appraisal) -> None:
        self.appraisal, self.land = appraisal, appraisal.land
        self.stakes = stakes_of(appraisal)
        aims = tuple(place for stake in self.stakes for place in stake.places)
        foes = foes_of(appraisal, aims or starting_places(appraisal, appraisal.side))
        self.onset = onset_of(self.land, foes, self.stakes, enemy_turns(appraisal))
        self.concealment = appraisal.seat.module(NoConcealment) is None
        self.inside: Mask = self.onset.to_stakes.T == 0
        """By Location and stake."""
        self.tem, self.unsheltered = self._cover()
        """With fortifications; and the share of the enemy's fire that those let through."""

    def _cover(self) -> tuple[Field, Field]:
        land, added = self.land, self.land.zeros()
        tem = land.tem.copy()
        for work in works(self.appraisal.state).placed:
            inside = Location(work.at.hex, PILLBOX)
            if work.kind is Work.PILLBOX and inside in land.number:
                tem[land.number[inside]] = _PILLBOX_TEM
            elif work.at in land.number:
                added[land.number[work.at]] += added_tem(self.appraisal, work)
        return tem + added, np.maximum(0.3, 1 - _PER_TEM * added)

    @cached_property
    def upstairs(self) -> Mask:
        return np.array([place.level > 0 for place in self.land.locations])

    @cached_property
    def doors(self) -> Whole:
        """For each Location, those from which the enemy can advance to Close Combat with the men in it."""
        land, doors = self.land, self.land.around.copy()
        for inside in land.ground.pillboxes:  # it is fought from its own hex
            doors[land.number[inside]] = land.around[land.number[Location(inside.hex)]]
        return doors

    def exertion(self, stops: Whole, mf: float) -> Mask:
        """A4.72: which of the advances `around` each stop would make CX a unit that has these MF."""
        return _advance_costs(self.land.lie)[stops] >= min(DIFFICULT, mf)

    @cached_property
    def presence(self) -> Field:
        """By Location and stake: what a squad there counts for in its defence."""
        far, tem, slack = np.maximum(0, self.onset.to_stakes.T - 2), self.tem[:, None], self.onset.slack
        in_time = np.clip(1 - far / (4 * self.appraisal.turns_left + 4), 0, 1)
        reach = in_time / (1 + np.maximum(0, far - 3 * slack) / 8)
        gates = np.array([stake.gate for stake in self.stakes], bool)
        outside = _OUTSIDE * (1 + _OUTSIDE_TEM * tem) * reach * (_ASLEEP if self._asleep() else 1)
        now = np.where(self.inside & ~gates, 1 + _INSIDE_TEM * tem, outside)
        leisure = np.minimum(1, slack / _LEISURE) * self.appraisal.style.leisure * (not self._asleep())
        presence: Field = now + leisure * (_IN_RESERVE * reach - now)
        return presence

    def _asleep(self) -> bool:
        """E1.21: its reserves may not be free to come."""
        appraisal = self.appraisal
        if appraisal.state.phase is Phase.SET_UP:
            return scenario_defender(appraisal.seat.scenario) == appraisal.side
        return any(rooted(unit) for unit in appraisal.units if unit.multi_man)

    @cached_property
    def _gains(self) -> Field:
        """In the logarithm of the chance to win: for one squad more at each stake, and last for a tenth more at all."""
        defenders, number = np.zeros(len(self.stakes)), self.land.number
        for unit in (*self.appraisal.units, *self.appraisal.hidden):
            at = unit.location or unit.hidden_at
            share = self.presence[number[at]] if at in number and at else self.presence.max(axis=0) / 3
            defenders += worth(unit) * share * (0.4 if unit.broken or unit.single_man else 1)
        odds = np.array([1 if stake.held else 0.6 for stake in self.stakes])
        more = defenders + np.vstack([np.zeros(len(odds)), np.eye(len(odds)), defenders / 10])
        values = prospect(self.appraisal, self.stakes, odds * outlasting(more, self.onset.pressures.sum(axis=1) + 0.5))
        gains: Field = values[1:] - values[0]
        return gains

    @cached_property
    def to_the_fight(self) -> Field:
        """The MF to the nearest of the stakes at which more men would do most for the chance to win."""
        if not self.stakes:
            return self.land.zeros()
        gains = self._gains[:-1]
        far: Field = self.onset.to_stakes[gains >= min(gains.max(), _KEY * gains.max())].min(axis=0)
        return far

    @cached_property
    def leverage(self) -> float:
        """The per cent that one per cent more men would add to the chance to win, or 1 if that is more."""
        return max(1, 10 * float(self._gains[-1])) if self.stakes else 1

    @cached_property
    def halted(self) -> Field:
        """By `Veil` and Location: the `harm` of the enemy's Defensive Fire in this Player Turn."""
        guns = self.appraisal.batteries
        veiled = danger_of(self.land, tuple((place, halved(each)) for place, each in guns))
        return np.array([self.appraisal.danger.halted, veiled.halted]) * self.unsheltered

    @cached_property
    def dread(self) -> Field:
        """Of all that is not aimed fire, as a share of a unit's worth."""
        appraisal = self.appraisal
        dread = fire_dread(appraisal) + shell_dread(appraisal) + step_dread(appraisal) + 0.5 * self.land.sewer
        return dread + overrun_dread(appraisal) * self.unsheltered if appraisal.enemy_vehicles else dread

    @cached_property
    def dearness(self) -> float:
        """What a squad is worth for its own sake, which is little once the game is nearly over."""
        victory = self.appraisal.seat.scenario.victory
        timeless = not self.stakes or victory is None or caution(self.appraisal) > 1
        return 1 if timeless else min(1, 0.1 + (self.onset.turns + self.appraisal.turns_left) / 4)


ground_of = lru_cache(maxsize=1)(Ground)

"""The attack as a whole, for one decision: who goes where, which enemies matter, and whom they will fire at."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from sangar.core.hexes import Location, distance
from sangar.players.greedy.orders import Order, Party, heavy, orders_of, parties, troop_orders
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.attack.allotment import Allotment, allot
from sangar.players.standard.attack.last_turn import last_rush
from sangar.players.standard.instinct.scope import schooled
from sangar.players.standard.night.prizes import night_fight
from sangar.players.tactics.danger import Batteries, Battery, Gun, danger_from
from sangar.players.tactics.goals import Goal, Purpose
from sangar.players.tactics.land import Field
from sangar.players.tactics.situation import Situation
from sangar.players.tactics.worth import soft_worth, squads
from sangar.tactical.catalog import UNKNOWN
from sangar.tactical.infantry.hiding import suspected
from sangar.tactical.state import Phase
from sangar.tactical.units import Unit

_UNSHARED = 0.18
"""The share of an enemy's fire that other targets do not draw off, since he fires more than once."""
_MOST_COMPANY = 8
_FOLLOWING = 8
"""In hexes: those who are farther from an enemy will not come under his fire in this turn."""
_BROKEN = 0.25
_LURKING = 1.5
"""In squads, with their machine guns."""


def by_day(appraisal: Appraisal) -> bool:
    """It attacks. A mission's suspects and command rules are left to greedy, which knows them."""
    return appraisal.attacking and appraisal.brief is None and not night_fight(appraisal)


def on_the_offensive(appraisal: Appraisal) -> bool:
    """It attacks by the timetable."""
    return by_day(appraisal) and not schooled(appraisal)


class Offensive:
    def __init__(self, appraisal: Appraisal) -> None:
        self.appraisal, self.style, self.land = appraisal, appraisal.style, appraisal.land
        self.last = appraisal.turns_left == 0 and appraisal.state.phase is not Phase.SET_UP
        self.allotment = Allotment({}, [], {})
        self.orders = orders_of(appraisal, self._share_out)

    def _share_out(self, situation: Situation, troops: list[Unit], goals: list[Goal]) -> dict[str, Order]:
        exact = self.last and not any(unit.mounted for unit in troops)
        exact = exact and all(goal.purpose is not Purpose.EXIT for goal in goals)
        self.allotment = (last_rush if exact else allot)(self.appraisal, troops)
        if any(goal.purpose is Purpose.SCREEN for goal in goals):
            usual = troop_orders(situation, troops, goals)
            return self.allotment.orders | {
                id: each for id, each in usual.items() if each.goal.purpose is Purpose.SCREEN
            }
        return self.allotment.orders

    def parties(self, units: Sequence[Unit], most: float = 1) -> list[Party]:
        """A squad goes by itself, since one shot hits a whole stack. But heavy weapons stay with a good leader."""
        singles = parties(self.appraisal, units, self.orders, most)
        guns = [party for party in singles if any(map(heavy, party.units))]
        for led in [party for party in guns if party.at and any(unit.leadership < 0 for unit in party.units)]:
            mate = next((each for each in guns if each.at == led.at and len(each.units) == 1 and each in singles), None)
            if mate and led in singles:
                singles = [
                    led._replace(units=led.units + mate.units),
                    *(each for each in singles if each not in (led, mate)),
                ]
        return singles

    def plans_for(self, party: Party) -> bool:
        """Leaders on their own, dummies and men on an errand find their way as greedy's do."""
        order = party.order
        aimed = order is not None and order.goal.purpose in (Purpose.TAKE, Purpose.EXIT, Purpose.HOLD)
        return aimed and any(unit.multi_man for unit in party.units)

    @cached_property
    def wanted(self) -> list[Location]:
        return [place for goal in self.allotment.goals for place in goal.places]

    def relevance(self, place: Location) -> float:
        """An enemy matters by how near he is to what the attack is for. On the last turn, little else counts."""
        away = min((distance(place.hex, each.hex) for each in self.wanted), default=2)
        if self.last:
            return (
                1.6
                if place in self.wanted
                else 0.15 + 0.4 * 0.7**away * (self.appraisal.state.phase is Phase.PREP_FIRE)
            )
        return 0.6 + 0.7 * 0.75**away

    @cached_property
    def prizes(self) -> dict[Location, float]:
        """What it is worth to break all of each enemy stack that can be fired at."""
        appraisal = self.appraisal

        def prize(unit: Unit) -> float:
            return (
                appraisal.squads_per_marker
                if unit.type is UNKNOWN
                else soft_worth(unit) * (_BROKEN if unit.broken else 1)
            )

        return {
            place: self.style.firepower * self.relevance(place) * sum(map(prize, stack))
            for place, stack in appraisal.enemies.items()
            if place not in appraisal.friends
        }

    @cached_property
    def _company(self) -> float:
        """The `harm` that an enemy can be expected to do to the others, once they have all come up."""
        others = sum(unit.multi_man and unit.good_order for unit in self.appraisal.units) - 1
        return 1e-6 + self.style.company * min(_MOST_COMPANY, max(0, others))

    def _harms(self, batteries: Batteries) -> Field:
        """By enemy stack, field of `Danger` and Location."""
        nobody = [np.zeros((5, len(self.land.locations)))]
        return np.array([danger_from(self.land, *each) for each in batteries] or nobody)

    @cached_property
    def _shooters(self) -> Batteries:
        return (*(each for each in self.appraisal.batteries if each[0] not in self.appraisal.friends), *self._lurkers)

    @cached_property
    def _lurkers(self) -> Batteries:
        """While the enemy may have hidden units, an objective that looks empty is the likeliest place for them."""
        appraisal, squad = self.appraisal, self.appraisal.usual_enemy
        if not suspected(appraisal.state, appraisal.enemy):
            return ()
        empty = [
            goal.places[0]
            for goal in self.allotment.goals
            if goal.purpose is Purpose.TAKE and not any(appraisal.state.at(place) for place in goal.places)
        ]
        lairs = [place for place in empty if self.land.concealing[self.land.number[place]]]
        return tuple(
            (place, Battery((Gun(_LURKING * squad.firepower / len(lairs), squad.range),), 0)) for place in lairs
        )

    @cached_property
    def _present_harms(self) -> Field:
        return self._harms(self._shooters)

    @cached_property
    def later_danger(self) -> Field:
        """A row for each field of `Danger`, in some later turn."""
        company = self._company * np.array([1, 1, *[self.style.rush] * 3])
        return _drawn(self._harms((*self.appraisal.rested_batteries, *self._lurkers)), company[:, None])

    def danger_on_the_way(self, party: Party) -> Field:
        """Rows for creeping, moving and exposed.

        The fire that a party draws is spared those near that enemy who have yet to move, so a small one is the bolder.
        """
        mine = {unit.id for unit in party.units}
        waiting = [
            (unit.location.hex, squads([unit]))
            for unit in self.appraisal.units
            if unit.location and unit.good_order and not (unit.acted or unit.has_fired or unit.id in mine)
        ]
        behind = [
            sum(size for hex, size in waiting if distance(hex, place.hex) <= _FOLLOWING) for place, _ in self._shooters
        ]
        each = self.style.company * self.style.rush / max(0.5, min(2, party.worth))
        company = 1e-6 + each * np.minimum(_MOST_COMPANY, np.array(behind or [0]))
        return _drawn(self._present_harms[:, 2:], company[:, None, None])

    def danger_at_rest(self, party: Party) -> Field:
        """Rows for standing and halted, given where the others are."""
        mine = {unit.id for unit in party.units}
        others = [
            place
            for place, stack in self.appraisal.friends.items()
            if any(unit.multi_man and unit.good_order and unit.id not in mine for unit in stack)
        ]
        harms = self._present_harms[:, :2]
        targets = harms[:, :, self.land.numbers(others)].sum(axis=2, keepdims=True)
        return _drawn(harms, targets + self._company / 2)


def _drawn(harms: Field, others: Field | float) -> Field:
    """Each enemy fires at a target as often as it is a good one, beside the `others` that he has."""
    drawn: Field = (harms * (_UNSHARED + (1 - _UNSHARED) * harms / (harms + others))).sum(axis=0)
    return drawn

"""What each Location is worth to a party in this turn, with the rest of its plan behind it."""

from functools import cached_property

import numpy as np

from sangar.core.hexes import Location
from sangar.players.greedy.cloaked import shroud
from sangar.players.greedy.fortified import shelter, step_dread
from sangar.players.greedy.orders import Party
from sangar.players.greedy.paths import Stakes
from sangar.players.greedy.pioneers import strikes
from sangar.players.greedy.stalking import overrun_dread, stalks
from sangar.players.standard.attack.allotment import enemy_replies
from sangar.players.standard.attack.close_quarters import pursuit, within_their_means
from sangar.players.standard.attack.objectives import door
from sangar.players.standard.attack.offensive import Offensive
from sangar.players.standard.attack.timetable import (
    ADVANCING_FIRE,
    SECOND_SHOT,
    Pacing,
    Terms,
    prospects,
    stake,
    timeliness,
)
from sangar.players.tactics.danger import battery, harm_to, lingering
from sangar.players.tactics.distances import distances
from sangar.players.tactics.fires import fire_dread
from sangar.players.tactics.goals import Purpose, caution
from sangar.players.tactics.land import Field
from sangar.players.tactics.shelling import shell_dread
from sangar.players.tactics.worth import squads, worth
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.units import best_leader

LEAST = 1e-9
_ALIVE = 0.04
"""What a unit that has gained nothing is worth at the end, where losses do not count."""
_PER_MF = 0.97
"""It leads a party toward a goal that it seems unable to reach in time."""
_FARTHEST = 100
_IN_THE_WAY = 0.8
"""The risk of planning a way through a Location that the enemy is in now."""
_PER_MORALE = 0.82
_SINGLE_MAN = 0.3
_VEILED = 0.55
_COVER = 0.015
"""For each point of TEM, against enemies who will have moved."""
_DIRECTED = 0.3
"""What each point of leadership adds to a shot."""
_SEIZED = 1.3
_GAINED = 0.15
_SUPPORTING = 0.5
_BREATH, _BREATH_IN_ACTION = 0.08, 0.35


class Prospect:
    """Values are in squads, and risks multiply them, so a party with nothing to lose by waiting risks nothing."""

    def __init__(self, offensive: Offensive, party: Party) -> None:
        assert party.order is not None
        self.offensive, self.party, self.order = offensive, party, party.order
        self.appraisal, self.land, self.style = offensive.appraisal, offensive.land, offensive.style
        appraisal, men = self.appraisal, [unit for unit in party.units if unit.multi_man]
        self.turns = appraisal.turns_left
        frailty = _PER_MORALE ** (min(unit.morale for unit in men) - 7)
        self.fear = self.style.fear * caution(appraisal) * frailty
        self.body = sum(unit.type.firepower for unit in men) / 8 + squads(men) / 2
        """What it brings to a Close Combat."""
        self.body += _SINGLE_MAN * (len(party.units) - len(men))
        self.cover = 1 - shelter(appraisal, party.units)
        self.dread = step_dread(appraisal)
        self.firing = self._firing()
        self.striking = self.style.firepower * self.body * strikes(appraisal, party.units)

    def _firing(self) -> Field:
        best, firers, appraisal = self.land.zeros(), battery(self.party.units), self.appraisal
        for place, prize in self.offensive.prizes.items() if firers.guns else ():
            hidden = all(unit.concealed for unit in appraisal.enemies[place])
            np.maximum(best, prize * harm_to(self.land, place, firers, hidden), out=best)
        if appraisal.enemy_vehicles:
            np.maximum(best, self.party.worth * stalks(appraisal, self.party.units), out=best)
        return best

    @cached_property
    def _goal(self) -> list[int]:
        enemies = self.appraisal.enemies
        return self.land.numbers(door(place) if place in enemies else place for place in self.order.goal.places)

    @cached_property
    def _reward(self) -> Field:
        reward = self.land.zeros()
        need = self.offensive.allotment.need
        reward[self._goal] = self.body * max((need[unit.id] for unit in self.party.units if unit.id in need), default=1)
        return reward

    @cached_property
    def far(self) -> Field:
        """In MF, from the goal."""
        return np.minimum(_FARTHEST, distances(self.land, self.order.goal.places))

    @cached_property
    def nearness(self) -> Field:
        """A timetable counts in whole turns. Among places that it cannot tell apart, the nearer leaves more slack."""
        here = self.far[self.land.number[self.party.at]] if self.party.at else 0
        return (1 - self.style.slack) ** (self.far - here)

    @cached_property
    def later(self) -> Field:
        """The worth of starting the next turn in each Location."""
        return self.planned * self.nearness

    @cached_property
    def planned(self) -> Field:
        """The same by the timetable alone."""
        appraisal, land, leaving = self.appraisal, self.land, self.order.goal.purpose is Purpose.EXIT
        standing, _, creeping, moving, _ = self.fear * self.style.foreboding * self.offensive.later_danger
        blocked = self.dread.copy()
        blocked[land.numbers(appraisal.enemies)] += _IN_THE_WAY
        alive = _ALIVE + 0.3 * (caution(appraisal) - 1)
        floor = alive * self.body * _PER_MF**self.far
        veil = _VEILED if appraisal.night and self.party.units[0].concealed else 1
        terms = Terms(
            veil * standing * self.cover + blocked,
            veil * creeping + blocked,
            veil * moving + blocked,
            self.style.later_fire * self.firing,
            self.striking,
            self._reward * (not leaving) * np.exp(-self.dread),
            self._reward * leaving,
            floor,
        )
        mf = int(appraisal.seat.allowance(self.party.units, Pace(self.party.at), 0, False))
        pacing = Pacing(max(1, min(mf, 6)), self.style.patience, self.style.lateness)
        return prospects(land, appraisal.night, terms, pacing, self.turns)

    @cached_property
    def _others(self) -> tuple[Field, Field, Field]:
        """By Location: the room that friends take, their worth, and what their leader would add to a shot."""
        mine = {unit.id for unit in self.party.units}
        room, company, directed = np.zeros((3, len(self.land.locations)))
        own = min(0, leader.leadership) if (leader := best_leader(self.party.units)) else 0
        for place, stack in self.appraisal.friends.items():
            if others := [unit for unit in stack if unit.id not in mine]:
                number = self.land.number[place]
                room[number], company[number] = squads(others), sum(worth(unit) for unit in others if not unit.leader)
                if (leader := best_leader(others)) and leader.good_order:
                    directed[number] = _DIRECTED * max(0, own - leader.leadership)
        return room, company, directed

    @cached_property
    def _risks(self) -> tuple[Field, Field]:
        """Of resting, and of halting."""
        appraisal, land = self.appraisal, self.land
        danger = self.offensive.danger_at_rest(self.party) * self.cover
        if appraisal.enemy_vehicles:
            danger[0] += overrun_dread(appraisal) * self.cover
        if all(unit.concealed for unit in self.party.units):
            danger *= _VEILED if appraisal.night else np.where(land.open, 1, _VEILED)
        danger *= self.fear * stake(self.turns) * (1 + self.style.crowding * self._others[1])
        return danger[0] * enemy_replies(appraisal), danger[1]

    @cached_property
    def resting(self) -> Field:
        """The worth of ending the Player Turn in each Location. It is 0 where the party may not or should not go."""
        appraisal, land, party = self.appraisal, self.land, self.party
        room, _, directed = self._others
        here = self.dread.copy()
        if party.at:
            here[land.number[party.at]] = 0
        here += fire_dread(appraisal) + shell_dread(appraisal) + land.sewer / 2 - _COVER * (land.tem + land.concealing)
        firing = self.firing * (1 + directed) * enemy_replies(appraisal)
        resting: Field = np.exp(-self._risks[0] - here) * (firing + self.style.patience * self.later)
        for goal in appraisal.goals:
            free = [
                place for place in goal.places if all(each in party.units for each in appraisal.friends.get(place, ()))
            ]
            if goal.purpose in (Purpose.TAKE, Purpose.SEIZE) and len(free) == len(goal.places):
                resting[land.numbers(free)] *= _SEIZED
        resting[land.numbers(map(door, appraisal.enemies))] = 0
        resting[land.numbers(appraisal.enemies)] = 0
        if self.order.goal.purpose is not Purpose.EXIT:
            self._arrive(resting)
        resting[room + squads(party.units) > land.limit] = 0
        return resting

    def _arrive(self, resting: Field) -> None:
        """An empty goal is worth standing on, and a held one is worth storming if enough men can be at hand."""
        appraisal, arrival = self.appraisal, timeliness(self.turns, self.style.lateness)
        for place, number in zip(self.order.goal.places, self._goal, strict=True):
            if place in appraisal.enemies:
                if self.offensive.last or within_their_means(self.offensive, place):
                    resting[number] = arrival * self._reward[number]
            else:
                share = _SUPPORTING if self.order.supporting else 1
                resting[number] += share * arrival * self._reward[number] * np.exp(-self._risks[0][number] / 2)

    @cached_property
    def _advancing(self) -> Field:
        """The worth of being unhurt in each Location when the DEFENDER has fired, apart from its own fire."""
        best: Field = self.resting[self.land.around].max(axis=1)
        if self.order.goal.purpose is Purpose.EXIT:
            best = np.maximum(best, timeliness(self.turns, self.style.lateness) * self._reward)
        crowded = self._others[0] + squads(self.party.units) > self.land.limit
        return (best + self.striking + pursuit(self.offensive, self.party)) * np.where(crowded, 0.6, 1)

    def prep_firing(self, at: Location) -> float:
        """The log of the worth of firing where it stands, to be set beside its best move."""
        here = self.land.number[at]
        risk = self._risks[1][here]
        if all(unit.concealed for unit in self.party.units):
            risk += (1 / _VEILED - 1) * (risk + self._risks[0][here])
        shot = self.style.prep_fire * self.firing[here] * (1 + self._others[2][here])
        return float(np.log(LEAST + shot + np.exp(-risk) * self._advancing[here]))

    def stakes(self) -> Stakes:
        """As logs, so that the risks along a way add up."""
        appraisal, halted = self.appraisal, self._risks[1]
        shot = ADVANCING_FIRE * self.firing * (1 + self._others[2])
        unhurt = np.log(LEAST + shot + self._advancing)
        if self.order.goal.purpose is Purpose.TAKE:  # A26.11: an empty goal is gained by walking in
            unhurt[self._goal] += _GAINED
        veil, unmasking = shroud(appraisal, self.party.units)
        cost, residual = self.fear * stake(self.turns), lingering(self.land, appraisal.state)
        creeping, moving, exposed = self.offensive.danger_on_the_way(self.party)
        if not appraisal.night and all(unit.concealed for unit in self.party.units):
            creeping = creeping * np.where(self.land.open, 1, _VEILED)
            unmasking = (1 / _VEILED - 1) * (self._risks[0] + SECOND_SHOT * halted) * ~self.land.open / 2
        crowd = 1 + self.style.crowding * max(0, squads(self.party.units) - 1)
        in_action = np.minimum(1, (shot + self._reward[self.land.around].max(axis=1) * self._storming) / np.exp(unhurt))
        return Stakes(
            unhurt - SECOND_SHOT * halted - self.style.stacking * halted * self._others[1],
            unhurt - halted,
            crowd * cost * (veil * creeping + 0.7 * residual) + self.dread,
            crowd * cost * (veil * moving + residual) + self.dread + unmasking,
            crowd * cost * (veil * exposed + residual) + self.dread + unmasking,
            _BREATH + _BREATH_IN_ACTION * in_action,
        )

    @property
    def _storming(self) -> bool:
        return all(place in self.appraisal.enemies for place in self.order.goal.places)

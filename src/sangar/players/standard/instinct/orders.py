"""Prep Fire, moves and advances, one party at a time, as on the sand table."""

from collections.abc import Iterator, Sequence

import numpy as np

from sangar.core.hexes import Location
from sangar.players.greedy import fire, movement, spadework
from sangar.players.greedy.orders import Order, Party
from sangar.players.greedy.paths import Option, Paths
from sangar.players.greedy.smoke import own_screen, parting_screens
from sangar.players.greedy.spadework import worth_manning
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.instinct.judgement import Judgement
from sangar.players.standard.instinct.motives import for_moving, for_standing
from sangar.players.standard.instinct.reading import reading_of
from sangar.players.standard.instinct.shooting import gains
from sangar.players.standard.wish import Advice
from sangar.players.tactics.goals import Purpose
from sangar.players.tactics.shots import WORTH_A_ROLL, risk_of
from sangar.tactical.fortifications.digging import Dig
from sangar.tactical.fortifications.taking_cover import AdvanceIntoCover
from sangar.tactical.infantry.advance import Advance
from sangar.tactical.infantry.movement import Moving
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.units import Unit, ids

_WORTH_THE_EFFORT = 0.15
"""The danger from which it pays to become CX by advancing straight into an entrenchment."""


def _on_foot(unit: Unit) -> bool:
    return not (unit.mounted or unit.gun or unit.berserk or unit.broken or unit.melee)


def _in_line(appraisal: Appraisal, units: Sequence[Unit]) -> list[Unit]:
    """Squads go first, the nearest to an objective before the rest, then dummies, and then leaders."""
    nearest, number = reading_of(appraisal).far.min(axis=0), appraisal.land.number
    return sorted(units, key=lambda unit: (unit.single_man, not unit.real, nearest[number[_start(appraisal, unit)]]))


def _start(appraisal: Appraisal, unit: Unit) -> Location:
    if unit.location:
        return unit.location
    entry = () if unit.force is None else appraisal.seat.scenario.forces[unit.force].entry
    places = [place for place in map(Location, entry) if place in appraisal.land.number] or appraisal.land.locations
    return places[int(reading_of(appraisal).far.min(axis=0)[appraisal.land.numbers(places)].argmin())]


class _Move:
    """A party's options, the best first."""

    def __init__(self, appraisal: Appraisal, units: Sequence[Unit], pace: Pace | None = None) -> None:
        self.judgement = Judgement(appraisal, units, _start(appraisal, units[0]))
        self.party = Party(tuple(units), _order_for_smoke(appraisal, units[0]))
        start = pace or Pace(self.party.at, dug_in=units[0].dug_in)
        self.paths = Paths(appraisal, self.party, self.judgement.stakes(start), start)
        self.options: list[Option] = self.paths.options()

    @property
    def value(self) -> float:
        return self.options[0].value if self.options else -np.inf

    @property
    def stays(self) -> bool:
        return bool(self.options) and self.options[0].command is None

    def advice(self) -> Iterator[Advice]:
        """Every first step that is better than staying."""
        for throw in own_screen(self.paths, self.value) if self.options else ():
            yield Advice(throw, "Smoke will cover the crossing.")
        for _, command in self.options:
            if command is None:
                return
            yield Advice(command, for_moving(self.judgement, self.party.at, self.paths.end_of(command)))


def _order_for_smoke(appraisal: Appraisal, unit: Unit) -> Order | None:
    """Smoke is thrown only on the way to a goal, so this names the nearest."""
    ranges, number = appraisal.land.ranges(_start(appraisal, unit)), appraisal.land.number
    goals = [goal for goal in appraisal.goals if goal.purpose is Purpose.TAKE]
    return Order(min(goals, key=lambda goal: ranges[number[goal.places[0]]])) if goals else None


def _moves(appraisal: Appraisal, unit: Unit, free: Sequence[Unit]) -> list[_Move]:
    """Of a unit alone, and with its whole stack if a leader is there to hurry it."""
    stack = [each for each in free if each.real and (each.location or each.force) == (unit.location or unit.force)]
    stack = [each for each in stack if each.posture == unit.posture]
    leader = min((each for each in stack if each.leader), key=lambda each: each.leadership, default=None)
    others = [each for each in stack if each.multi_man and each is not unit][:2]
    whole = [_Move(appraisal, [unit, *others, leader])] if leader and unit.multi_man else []
    return [_Move(appraisal, [unit]), *whole]


def _free(appraisal: Appraisal) -> list[Unit]:
    spent = [unit.acted or unit.has_fired or unit.pinned or unit.opportunity or unit.ti for unit in appraisal.units]
    return [unit for unit, done in zip(appraisal.units, spent, strict=True) if _on_foot(unit) and not done]


def prep_fire(appraisal: Appraisal) -> Iterator[Advice]:
    """Each enemy who breaks may free the rest to move, so it is all thought over after every shot."""
    possible = [shot for shot in fire.every_shot(appraisal) if shot.value + risk_of(shot.attack) > WORTH_A_ROLL]
    armed, free = {origin for shot in possible for origin in shot.attack.group.origins}, _free(appraisal)
    units = [unit for unit in appraisal.units if unit.good_order and unit.location in armed]
    firers = [unit for unit in units if _stays(appraisal, unit, free)]
    for gain, shot in gains(appraisal, firers) if firers else ():
        if gain > 0:
            yield Advice(shot.command, "These units gain more by firing than by moving.")


def _stays(appraisal: Appraisal, unit: Unit, free: Sequence[Unit]) -> bool:
    if unit.location is None or all(unit is not each for each in free):
        return not unit.mounted
    moves = _moves(appraisal, unit, free)
    return moves[0].paths.staying + moves[0].judgement.for_firing(unit.location) >= max(each.value for each in moves)


def dig_in(appraisal: Appraisal) -> Iterator[Advice]:
    """As greedy would, but only those who have no wish to move."""
    for command in spadework.dig_in(appraisal):
        if isinstance(command, Dig):
            diggers = appraisal.state.living(command.units)
            if all(_Move(appraisal, [unit]).stays for unit in diggers):
                yield Advice(command, "They mean to stay, and a foxhole is better cover than they have.")


def first_steps(appraisal: Appraisal) -> Iterator[Advice]:
    able = ids(appraisal.able())
    free = [unit for unit in _free(appraisal) if unit.id in able]
    yield from (Advice(each, "Smoke will cover those who follow.") for each in parting_screens(appraisal))
    for unit in _in_line(appraisal, free):
        for move in sorted(_moves(appraisal, unit, free), key=lambda move: -move.value):
            yield from move.advice()
            if move.stays:
                break


def next_steps(appraisal: Appraisal) -> Iterator[Advice]:
    moving, units = appraisal.state.step(Moving), [unit for unit in appraisal.able() if not unit.berserk]
    if moving and units and (moving.pace.dashing or units[0].mounted):
        yield from (Advice(command, "The move must be finished.") for command in movement.next_steps(appraisal))
    elif moving and units:
        yield from _Move(appraisal, units, moving.pace).advice()
        yield from (Advice(each, "Smoke will cover those who follow.") for each in parting_screens(appraisal))


def advances(appraisal: Appraisal) -> Iterator[Advice]:
    land = appraisal.land
    for unit in _in_line(appraisal, [unit for unit in appraisal.able() if _on_foot(unit)]):
        here = unit.location
        places = appraisal.seat.ground.exits(here) if here else [route.to for route in appraisal.seat.routes([unit.id])]
        if not places:
            continue
        judgement = Judgement(appraisal, [unit], here or places[0], land.numbers((*places, here or places[0])))
        staying = judgement.posts[land.number[here]] + judgement.for_staying(here) if here else -np.inf
        for place in sorted(places, key=lambda place: -judgement.posts[land.number[place]]):
            if judgement.posts[land.number[place]] > staying:
                exposed = appraisal.danger.standing[land.number[place]] > _WORTH_THE_EFFORT
                if exposed and worth_manning(appraisal, place):
                    yield Advice(AdvanceIntoCover((unit.id,), place), "The entrenchment is worth the effort.")
                yield Advice(Advance((unit.id,), place), for_standing(judgement, land.number[place]))

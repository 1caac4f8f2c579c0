"""The Advance Phase: into the objectives, into Close Combat together, and otherwise one hex on with the plan."""

from collections.abc import Iterator

from sangar.core.hexes import Location
from sangar.players.greedy import advance
from sangar.players.greedy.close_combat import blows
from sangar.players.greedy.horses import remounts
from sangar.players.greedy.movement import exits
from sangar.players.greedy.orders import Party
from sangar.players.greedy.spadework import worth_manning
from sangar.players.greedy.stances import holds_the_crest
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.attack.allotment import enemy_replies
from sangar.players.standard.attack.close_quarters import gain
from sangar.players.standard.attack.objectives import door
from sangar.players.standard.attack.offensive import Offensive
from sangar.players.standard.attack.stakes import Prospect
from sangar.players.standard.wish import Advice
from sangar.players.tactics.goals import Purpose
from sangar.players.tactics.worth import squads
from sangar.tactical.fortifications.taking_cover import AdvanceIntoCover
from sangar.tactical.infantry.advance import Advance
from sangar.tactical.infantry.stacking import overstacking
from sangar.tactical.units import Unit, ids

_INERTIA, _REMOUNTS = 1.01, 1.2
_WORTH_THE_EFFORT = 0.2
"""The danger from which it pays to become CX by advancing straight into an entrenchment."""


def advances(appraisal: Appraisal) -> Iterator[Advice]:
    offensive = Offensive(appraisal)
    able = [unit for unit in appraisal.able() if not (unit.mounted or unit.gun)]
    free = sorted(offensive.parties(able), key=lambda party: (not squads(party.units), -party.worth))
    for party in free:
        yield from (Advice(command, "Leaving the map scores.") for command in exits(party))
    for place in sorted(appraisal.enemies, key=lambda place: place not in offensive.wanted):
        yield from _storm(offensive, free, place)
    for party in free:
        if holds_the_crest(appraisal, party) or not (party.order or party.at is None or party.units[0].real):
            continue
        if party.at and offensive.plans_for(party):
            yield from _steps(offensive, party, party.at)
        else:
            yield from (
                Advice(each, "It is a better place to meet the enemy's turn.")
                for each in advance.steps(appraisal, party)
            )


def last_blows(appraisal: Appraisal) -> Iterator[Advice]:
    """In the last round of the game, nothing will do in an objective but to kill them all."""
    units = [unit for unit in appraisal.able() if not unit.broken]
    marked = [hex for objective in appraisal.seat.scenario.objectives for hex in objective.hexes]
    if not enemy_replies(appraisal) and units and units[0].location and units[0].location.hex in marked:
        ranked = sorted(blows(appraisal, units), key=lambda each: (-len(each[1].defenders), each[1].capture, -each[0]))
        yield from (Advice(command, "Only killing them all will win the objective.") for _, command in ranked)


def _storm(offensive: Offensive, free: list[Party], place: Location) -> Iterator[Advice]:
    """Parties from several hexes go in one after another, if together they have the odds."""
    appraisal, into = offensive.appraisal, door(place)
    going: list[Party] = []
    units: list[Unit] = []
    near = [
        party for party in free if party.at and squads(party.units) and into in appraisal.seat.ground.exits(party.at)
    ]
    for bare in sorted(near, key=lambda party: (any(unit.cx for unit in party.units), -party.worth)):
        party = _with_leader([each for each in free if each.units[0] not in units], bare)
        company = [*appraisal.friends.get(into, ()), *units, *party.units]
        if _needed_elsewhere(offensive, party, place) or overstacking(company, appraisal.seat.ground.limit(into)):
            continue
        if appraisal.seat.allows(Advance(ids(party.units), into)):
            going.append(party)
            units += party.units
    if going and gain(offensive, units, place) > 0:
        why = "It must be taken now, at any odds." if offensive.last else "Together they have the odds in Close Combat."
        yield Advice(Advance(ids(going[0].units), into), why)


def _with_leader(free: list[Party], party: Party) -> Party:
    """A good leader goes in with his men, though there are others to rally."""
    alone = [each.units[0] for each in free if each.at == party.at and len(each.units) == 1]
    leaders = [unit for unit in alone if unit.leader and unit.leadership < 0]
    return party._replace(units=(*party.units, *leaders[:1]))


def _needed_elsewhere(offensive: Offensive, party: Party, place: Location) -> bool:
    """It has an objective to guard or to step into, or on the last turn one of its own to storm."""
    order, appraisal = party.order, offensive.appraisal
    if order is None or order.supporting or place in order.goal.places or party.at is None:
        return False
    near = [each for each in order.goal.places if door(each) in (party.at, *appraisal.seat.ground.exits(party.at))]
    if order.goal.purpose is Purpose.HOLD or offensive.last:
        return bool(near)
    return any(each not in appraisal.enemies and each not in appraisal.friends for each in near)


def _steps(offensive: Offensive, party: Party, at: Location) -> Iterator[Advice]:
    appraisal, number = offensive.appraisal, offensive.land.number
    resting, fights = Prospect(offensive, party).resting, set(map(door, appraisal.enemies))
    staying = resting[number[at]] * (_REMOUNTS if remounts(appraisal, party) else _INERTIA)
    for place in sorted(appraisal.seat.ground.exits(at), key=lambda place: -resting[number[place]]):
        if resting[number[place]] > staying and place not in fights and place not in appraisal.enemies:
            taken = party.order is not None and place in party.order.goal.places
            why = "It is the objective." if taken else "It is the best place from which to go on next turn."
            if appraisal.danger.standing[number[place]] > _WORTH_THE_EFFORT and worth_manning(appraisal, place):
                yield Advice(AdvanceIntoCover(ids(party.units), place), why)
            yield Advice(Advance(ids(party.units), place), why)

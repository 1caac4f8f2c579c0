"""The Advance Phase: into Close Combat at good odds, and otherwise one hex to a better place."""

from collections.abc import Iterator

from sangar.core.hexes import Location
from sangar.core.procedure import Command
from sangar.players.greedy.close_combat import worth_assaulting
from sangar.players.greedy.horses import remounts
from sangar.players.greedy.movement import exits
from sangar.players.greedy.orders import Party, parties
from sangar.players.greedy.outlook import FORBIDDEN, outlook
from sangar.players.greedy.spadework import worth_manning
from sangar.players.greedy.stances import holds_the_crest
from sangar.players.tactics.goals import Purpose
from sangar.players.tactics.situation import Situation
from sangar.players.tactics.worth import squads
from sangar.tactical.fortifications.taking_cover import AdvanceIntoCover
from sangar.tactical.infantry.advance import Advance
from sangar.tactical.infantry.stacking import overstacking
from sangar.tactical.units import Unit, ids

_INERTIA = 0.01
_REMOUNTS = 0.2
"""For staying with the horses, which do not follow an advance."""
_WORTH_THE_EFFORT = 0.2
"""The danger from which it pays to become CX by advancing straight into an entrenchment."""


def advances(situation: Situation) -> Iterator[Command]:
    able = [unit for unit in situation.able() if not (unit.mounted or unit.gun)]
    free = sorted(parties(situation, able), key=lambda party: not squads(party.units))
    for party in free:
        yield from exits(party)
    for place in situation.enemies:
        yield from assault(situation, free, place)
    for party in free:
        if (party.order or party.at is None or party.units[0].real) and not holds_the_crest(situation, party):
            yield from steps(situation, party)


def assault(situation: Situation, free: list[Party], place: Location) -> Iterator[Advance]:
    """Parties from several hexes go in one after another, if together they have the odds."""
    going: list[Party] = []
    units: list[Unit] = []
    for party in sorted(free, key=lambda party: -party.worth):
        near = party.at is not None and place in situation.seat.ground.exits(party.at)
        if not near or not squads(party.units) or _on_guard(party, place):
            continue
        fits = not overstacking(
            [*situation.friends.get(place, ()), *units, *party.units], situation.seat.ground.limit(place)
        )
        if fits and situation.seat.allows(Advance(ids(party.units), place)):
            going.append(party)
            units += party.units
    if any(worth_assaulting(situation, units, place, party.order) for party in going):
        yield Advance(ids(going[0].units), place)


def _on_guard(party: Party, place: Location) -> bool:
    """It has an objective to stand on, and this fight is elsewhere."""
    order = party.order
    if order is None or order.supporting or place in order.goal.places:
        return False
    return order.goal.purpose is Purpose.HOLD and party.at in order.goal.places


def steps(situation: Situation, party: Party) -> Iterator[Command]:
    resting, number = outlook(situation, party).resting, situation.land.number
    staying = resting[number[party.at]] + _INERTIA if party.at else FORBIDDEN
    staying += _REMOUNTS * bool(remounts(situation, party))
    places = situation.seat.ground.exits(party.at) if party.at else _entries(situation, party)
    for place in sorted(places, key=lambda place: -resting[number[place]]):
        if resting[number[place]] > staying and place not in situation.enemies:
            exposed = situation.danger.standing[number[place]] > _WORTH_THE_EFFORT
            if exposed and worth_manning(situation, place):
                yield AdvanceIntoCover(ids(party.units), place)
            yield Advance(ids(party.units), place)


def _entries(situation: Situation, party: Party) -> tuple[Location, ...]:
    return tuple(route.to for route in situation.seat.routes(ids(party.units)))

"""Making the most of where a unit stands: Wall Advantage, and the crest of a depression."""

from collections.abc import Iterator

from sangar.core.hexes import Location, distance, sides_facing
from sangar.core.procedure import Command
from sangar.players.greedy.orders import Party, heavy, parties
from sangar.players.tactics.goals import Purpose, starting_places
from sangar.players.tactics.situation import Situation
from sangar.tactical.infantry.crest import banks, faces
from sangar.tactical.infantry.crest_moves import Crest
from sangar.tactical.infantry.wall_advantage import WallAdvantage
from sangar.tactical.places import WALL_TEM
from sangar.tactical.units import ids, rim

_ONE_MOVE = 4
"""In hexes: an enemy this near may reach the wall."""
_FIELD_OF_FIRE = 10


def walls(situation: Situation) -> Iterator[Command]:
    ground = situation.seat.ground
    for place, stack in situation.friends.items():
        choice = place in ground.walls and ground.at(place).tem > 0
        if choice and (wanted := _wants_the_wall(situation, place)) != stack[0].wall_advantage:
            yield WallAdvantage(place, wanted)


def _wants_the_wall(situation: Situation, place: Location) -> bool:
    """When it faces every enemy in sight, and is as good as the hex. A view through bocage is worth one TEM."""
    ground = situation.seat.ground
    threats = [there for there, _ in situation.batteries if ground.map.hindrance(there, place) is not None]
    barriers, bocage = ground.map.hexes[place.hex].barriers, place in ground.bocage
    for there in threats:
        crossed = [barrier for side in sides_facing(place.hex, there.hex) if (barrier := barriers[side])]
        if max((WALL_TEM.get(barrier, 0) for barrier in crossed), default=0) + bocage < ground.at(place).tem:
            return False
    return any(bocage or distance(place.hex, there.hex) <= _ONE_MOVE for there in threats)


def crests(situation: Situation) -> Iterator[Command]:
    """Those who may stay in a depression line the bank that faces the most enemies."""
    ground = situation.seat.ground
    below = [unit for unit in situation.units if unit.location in ground.near_depressions and unit.crest is None]
    able = [unit for unit in below if unit.good_order and not unit.acted and not heavy(unit)]
    for party in parties(situation, able) if able else ():
        if party.at and (views := {bank: _view(situation, party, bank) for bank in banks(ground, party.at)}):
            best = max(views, key=views.__getitem__)
            if views[best]:
                yield Crest(ids(party.units), party.at, best)


def holds_the_crest(situation: Situation, party: Party) -> bool:
    bank = party.units[0].crest
    return bank is not None and _view(situation, party, bank) > 0


def _view(situation: Situation, party: Party, bank: int) -> int:
    """The enemies before a bank, those straight ahead counting twice. Zero if the party is wanted elsewhere."""
    ground, here, order = situation.seat.ground, party.at, party.order
    if here is None or (order and not order.supporting and here not in order.goal.places):
        return 0
    if order and order.goal.purpose is Purpose.EXIT:
        return 0
    enemies = tuple(situation.enemies) or starting_places(situation, situation.enemy)
    near = [there for there in enemies if distance(here.hex, there.hex) <= _FIELD_OF_FIRE]
    if any(distance(here.hex, there.hex) <= 1 for there in near):
        return 0
    ahead = [there for there in near if faces(ground, here, bank, there.hex)]
    seen = [there for there in ahead if not ground.map.line(rim(here), there).blocked]
    return sum(1 + (bank in sides_facing(here.hex, there.hex)) for there in seen)

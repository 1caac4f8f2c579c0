"""When to shoot. The shots themselves are found and valued in `tactics.shots`."""

from collections.abc import Iterator

from sangar.core.hexes import distance
from sangar.core.procedure import Command
from sangar.players.greedy.orders import Party, parties
from sangar.players.greedy.outlook import outlook
from sangar.players.greedy.paths import Paths
from sangar.players.greedy.stances import holds_the_crest
from sangar.players.tactics.shots import Shot, shots
from sangar.players.tactics.situation import Situation
from sangar.players.tactics.worth import fighting_strength
from sangar.tactical.infantry.pace import Pace

_WORTH_A_ROLL = 0.02
"""Any roll may wake the enemy's sniper."""
_PREP_FIRE = 0.5
"""What a full shot adds to the Advancing Fire that the party would have anyway."""
_WORTH_FIRST_FIRE = 0.14
_NEAR = 4


def prep_fire(situation: Situation) -> Iterator[Command]:
    """Those fire who gain more by it than by moving. Each broken enemy may free the rest to move."""
    worthwhile = [shot for shot in shots(situation) if shot.value > _WORTH_A_ROLL]
    armed = {origin for shot in worthwhile for origin in shot.attack.group.origins}
    units = [unit for unit in situation.units if unit.good_order and unit.location in armed]
    firers = [unit for party in parties(situation, units) if _stays(situation, party) for unit in party.units]
    chosen = worthwhile if len(firers) == len(units) else shots(situation, firers)
    return (shot.command for shot in chosen if shot.value > _WORTH_A_ROLL)


def _stays(situation: Situation, party: Party) -> bool:
    if party.at is None or any(unit.has_fired or unit.pinned for unit in party.units):
        return True
    if holds_the_crest(situation, party):
        return True
    prospects = outlook(situation, party)
    paths = Paths(situation, party, prospects, Pace(party.at))
    shot = _PREP_FIRE * float(prospects.firing[situation.land.number[party.at]])
    return paths.staying + shot >= paths.options()[0].value


def first_fire(situation: Situation) -> Iterator[Command]:
    return (shot.command for shot in shots(situation) if shot.value > _price(situation, shot))


def _price(situation: Situation, shot: Shot) -> float:
    """What First Fire gives up: a better shot later, which is likelier with other enemies close by."""
    group = shot.attack.group
    if shot.protective:
        return _WORTH_FIRST_FIRE
    if all(piece.range <= 1 for piece in group.pieces):
        return _WORTH_A_ROLL
    others = sum(
        fighting_strength(units)
        for place, units in situation.enemies.items()
        if place != shot.command.target and any(distance(place.hex, each.hex) <= _NEAR for each in group.origins)
    )
    return _WORTH_FIRST_FIRE * len(group.origins) * (1 + min(others, 3) / 2)


def parting_shots(situation: Situation) -> Iterator[Command]:
    """Final Fire and Advancing Fire, which cost nothing that could be used later."""
    return (shot.command for shot in shots(situation) if shot.value > _WORTH_A_ROLL)

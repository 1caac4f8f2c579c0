"""When to shoot. The shots themselves are found and valued in `tactics.shots`."""

from collections.abc import Iterator, Sequence

from sangar.core.hexes import distance
from sangar.core.procedure import Command
from sangar.players.greedy.driving import stands_to_fire
from sangar.players.greedy.orders import Party, parties
from sangar.players.greedy.outlook import outlook
from sangar.players.greedy.paths import Paths
from sangar.players.greedy.stances import holds_the_crest
from sangar.players.greedy.tunnels import trips
from sangar.players.tactics.shots import WORTH_A_ROLL, Shot, shots
from sangar.players.tactics.situation import Situation
from sangar.players.tactics.special_shots import special_shots, with_lane
from sangar.players.tactics.worth import fighting_strength
from sangar.tactical.infantry.hiding import suspected
from sangar.tactical.infantry.opportunity_fire import OpportunityFire
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.infantry.special_shots import SearchingFire
from sangar.tactical.modules.night.freedom import rooted
from sangar.tactical.units import Unit, ids

_PREP_FIRE = 0.5
"""What a full shot adds to the Advancing Fire that the party would have anyway."""
_WORTH_FIRST_FIRE = 0.14
_WEAK_SHOT = 0.15
_NEAR = 4


def prep_fire(situation: Situation) -> Iterator[Command]:
    """Those fire who gain more by it than by moving. Each broken enemy may free the rest to move."""
    worthwhile = [shot for shot in every_shot(situation) if shot.value > WORTH_A_ROLL]
    armed = {origin for shot in worthwhile for origin in shot.attack.group.origins}
    units = [unit for unit in situation.units if unit.good_order and unit.location in armed]
    firers = [unit for party in parties(situation, units) if stays(situation, party) for unit in party.units]
    firers += [unit for unit in units if rooted(unit)]
    mounted = [vehicle for vehicle in situation.vehicles if vehicle.location in armed]
    halted = [vehicle for vehicle in mounted if stands_to_fire(situation, vehicle)]
    everybody = len(firers) == len(units) and len(halted) == len(mounted)
    firers += [unit for vehicle in halted for unit in (vehicle, *situation.state.carried_by(vehicle))]
    chosen = worthwhile if everybody else every_shot(situation, firers)
    for shot in chosen:
        if shot.value > WORTH_A_ROLL:
            if _better_later(situation, shot, firers):
                yield OpportunityFire(ids(shot.attack.group.members))
            yield shot.command


def every_shot(situation: Situation, firers: Sequence[Unit] | None = None) -> list[Shot]:
    plain = shots(situation, firers)
    special = special_shots(situation, plain, firers)
    return sorted([*plain, *special], key=lambda shot: -shot.value) if special else plain


def _better_later(situation: Situation, shot: Shot, firers: Sequence[Unit]) -> bool:
    """A weak shot at a "?" is saved, from good cover, while friends move close enough to draw its fire."""
    attack, land = shot.attack, situation.land
    if shot.chance > _WEAK_SHOT or any(aim.targets for aim in attack.aims) or not attack.group.members[0].on_foot:
        return False
    sheltered = all(land.tem[land.number[origin]] >= 2 for origin in attack.group.origins)
    movers = [unit for unit in situation.units if unit.good_order and unit.multi_man and unit not in firers]
    places = [unit.location for unit in movers if unit.location and not (unit.has_fired or unit.opportunity)]
    return sheltered and any(distance(place.hex, attack.target.hex) <= _NEAR for place in places)


def stays(situation: Situation, party: Party) -> bool:
    if party.at is None or any(unit.has_fired or unit.pinned or unit.opportunity for unit in party.units):
        return True
    if holds_the_crest(situation, party) or any(unit.gun for unit in party.units):
        return True
    prospects = outlook(situation, party)
    paths = Paths(situation, party, prospects, Pace(party.at))
    shot = _PREP_FIRE * float(prospects.firing[situation.land.number[party.at]])
    firing = paths.staying + shot
    return firing >= paths.options()[0].value and not any(trips(situation, party, prospects, firing))


def first_fire(situation: Situation) -> Iterator[Command]:
    return (with_lane(situation, shot) for shot in every_shot(situation) if shot.value > _price(situation, shot))


def _price(situation: Situation, shot: Shot) -> float:
    """What First Fire gives up: a better shot later, which is likelier with other enemies close by."""
    group = shot.attack.group
    if shot.protective:
        return _WORTH_FIRST_FIRE
    if all(piece.range <= 1 for piece in group.pieces):
        return WORTH_A_ROLL
    others = sum(
        fighting_strength(units)
        for place, units in situation.enemies.items()
        if place != shot.command.target and any(distance(place.hex, each.hex) <= _NEAR for each in group.origins)
    )
    return _WORTH_FIRST_FIRE * len(group.origins) * (1 + min(others, 3) / 2)


def parting_shots(situation: Situation) -> Iterator[Command]:
    """Final Fire and Advancing Fire, which cost nothing that could be used later."""
    return (shot.command for shot in every_shot(situation) if shot.value > WORTH_A_ROLL)


def searching_fire(situation: Situation) -> Iterator[Command]:
    """Rifles that have no target try the cover beside them, in which the enemy may be hidden."""
    if not suspected(situation.state, situation.enemy):
        return
    tried = [volley.target for volley in situation.state.volleys]
    for origin, stack in situation.friends.items():
        units = ids([unit for unit in stack if unit.good_order and not unit.concealed])
        for command in situation.seat.candidates(SearchingFire, units) if units else ():
            if distance(origin.hex, command.target.hex) == 1 and command.target not in tried:
                yield SearchingFire(tuple(id for id in command.firers if id in units), command.target)

"""A defender's anti-tank Guns: where they hide, and for which shot they show themselves."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from random import Random

import numpy as np

from sangar.core.hexes import Location
from sangar.players.greedy.avenues import avenues, enemy_types
from sangar.players.greedy.defences import front
from sangar.players.greedy.gun_laying import holds_fire
from sangar.players.greedy.gun_sites import best_arc, waits_for_armor
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.wish import Advice
from sangar.players.tactics.ballistics import Piece, bearings, piece_of
from sangar.players.tactics.distances import distances
from sangar.players.tactics.land import Field
from sangar.players.tactics.peril import Menace, peril_from
from sangar.players.tactics.situation import Situation
from sangar.players.tactics.worth import share_lost, worth
from sangar.tactical.guns.shot_preview import overall_chances
from sangar.tactical.guns.shots import Shot
from sangar.tactical.guns.siting import may_emplace
from sangar.tactical.infantry.setup import Place
from sangar.tactical.units import Unit

_MOST_SITES, _MOST_PLACES = 24, 6
_WHIM = 0.25
"""Sites this close in value are chosen between by lot, so that a human cannot learn them by heart."""
_NEARER = 0.8
"""For each hex from the objectives: what is left of a tank's wish to be there."""
_ON_THE_WAY = 0.3
"""What a hex that it passes counts for, beside one from which it can fire at them."""
_CASE_A = 3
_FORWARD = 0.88
"""For each MF nearer to the enemy than the objectives are. His Infantry will reach it before his tanks need to."""
_PER_TEM, _COVERED, _HUDDLED = 0.1, 0.6, 0.4
_GOOD_SHOT, _LEISURE = 0.3, 4
"""The share of a tank for which a Gun gives itself away with so many turns to spare, and less with fewer."""
_FAIR_CHANCE, _POINT_BLANK, _NOW_OR_NEVER = 0.35, 2, 3


def placements(appraisal: Appraisal) -> Iterator[Advice]:
    """The best Gun first. It need not see the enemy come, only where he must stand to fire at the objectives."""
    for crew in sorted(appraisal.able(), key=lambda unit: -worth(unit)):
        if crew.location is None and crew.gun and waits_for_armor(appraisal, crew.gun.type):
            values = _site_values(appraisal, crew)
            for site in sorted(values, key=lambda site: -values[site]):
                yield Advice(
                    Place((crew.id,), site), "It can hide here, and hit the tanks that close on the objective."
                )


def _site_values(appraisal: Appraisal, crew: Unit) -> dict[Location, float]:
    land, (origins, places), chance = appraisal.land, front(appraisal), appraisal.chance or Random(0)
    if not (piece := _piece(appraisal, crew)) or not places:
        return {}
    wanted, safety = _tank_stands(appraisal, places), 1 + _PER_TEM * land.tem
    ahead = distances(land, origins)
    safety *= _FORWARD ** np.maximum(0, ahead[land.numbers(places)].min() - ahead)
    for other in (*appraisal.units, *appraisal.hidden):
        if (at := other.location or other.hidden_at) in land.number and (its := _piece(appraisal, other)):
            wanted = wanted * (1 - _COVERED * _kills(appraisal, its, at, places[0]))
            safety[land.ranges(at) <= 1] *= _HUDDLED
    return {
        site: float(wanted @ _kills(appraisal, piece, site, places[0]))
        * safety[land.number[site]]
        * (1 + _WHIM * chance.random())
        for site in _hiding_places(appraisal, crew, places)
    }


def _piece(appraisal: Appraisal, crew: Unit) -> Piece | None:
    return piece_of(crew, crew.gun, appraisal.seat.scenario.date) if crew.gun else None


def _hiding_places(appraisal: Appraisal, crew: Unit, places: tuple[Location, ...]) -> list[Location]:
    land, area = appraisal.land, () if crew.force is None else appraisal.seat.scenario.forces[crew.force].area
    far = distances(land, places)
    cover = [site for site in area if not site.level and land.concealing[land.number[site]]]
    cover = [site for site in cover if may_emplace(appraisal.game, replace(crew, location=site))]
    legal = [site for site in cover if appraisal.seat.allows(Place((crew.id,), site))]
    return sorted(legal, key=lambda site: far[land.number[site]])[:_MOST_SITES]


def _tank_stands(appraisal: Appraisal, places: tuple[Location, ...]) -> Field:
    """How likely a tank is to be in each Location."""
    land, places = appraisal.land, places[:: 1 + len(places) // (_MOST_PLACES + 1)]
    firing = np.mean([land.sights(place)[0] * _NEARER ** land.ranges(place) for place in places], axis=0)
    nearest = np.min([land.ranges(place) for place in places], axis=0)
    level = np.array([not place.level for place in land.locations])
    likely: Field = (firing + _ON_THE_WAY * avenues(appraisal) * _NEARER ** (nearest / 2)) * level * ~land.shelter
    return likely * (1 + avenues(appraisal))


def _kills(appraisal: Appraisal, piece: Piece, site: Location, goal: Location) -> Field:
    """The share that it would take of the enemy's commonest AFV, in each Location and facing the goal."""
    land = appraisal.land
    tanks = Counter(type.chassis for type in enemy_types(appraisal) if type.chassis and type.chassis.armor)
    menace = Menace(site, piece, 0, best_arc(appraisal, piece.arm, site), _CASE_A)
    facings = bearings(land.lie, goal).bears_on_it
    peril = peril_from(land, menace, tanks.most_common(1)[0][0]).stopped
    kills: Field = (peril * facings).sum(axis=0) / np.maximum(1, facings.sum(axis=0))
    return kills


def better_to_come(shot: Shot) -> bool:
    """In First Fire: a poor shot at a tank on the move would leave the way clear for it, and for those behind it."""
    party = shot.marks[0].party
    passing = bool(party.moving and party.vehicle and party.vehicle.afv and party.vehicle.motion)
    return passing and shot.chance() < _FAIR_CHANCE and shot.range > _POINT_BLANK


@holds_fire.register
def _holds_fire(appraisal: Appraisal, shot: Shot, value: float) -> bool:
    """An unseen Gun asks less of a shot at a tank as the turns run out in which it could get a better."""
    weapon = shot.gunner.weapon
    if shot.gunner.unit.concealed and weapon.on_carriage and not weapon.used and any(each.afv for each in shot.known):
        if better_to_come(shot):
            return True
        if shot.range > _NOW_OR_NEVER and appraisal.turns_left > 1:
            kills = share_lost(overall_chances(appraisal.game, shot)) / (1 - shot.rate / 6)
            return kills < _GOOD_SHOT * min(1, (appraisal.turns_left - 1) / _LEISURE)
    return holds_fire.dispatch(Situation)(appraisal, shot, value)

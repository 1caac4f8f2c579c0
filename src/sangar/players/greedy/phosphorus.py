"""WP grenades at the enemy next door, by those who have gone as far as they mean to."""

from collections.abc import Iterator, Sequence

from sangar.core.dice import FACES, chance
from sangar.core.explain import Refusal, total
from sangar.core.hexes import Location
from sangar.players.greedy.orders import parties
from sangar.players.tactics.shots import urgency
from sangar.players.tactics.situation import Situation
from sangar.players.tactics.worth import worth
from sangar.tactical.air import EC
from sangar.tactical.catalog import UNKNOWN
from sangar.tactical.elements.burning import fuel
from sangar.tactical.elements.grenades import Throw, ThrowSmoke, exponent
from sangar.tactical.units import Unit, ids

_UNMASKING = 0.35
"""For stripping a "?", which doubles the Advancing Fire and the odds in Close Combat."""
_ALREADY_BROKEN = 0.4
_EXTRA_FIRE = 0.4
"""The share of a Location's danger that spending MF there adds to the Final Fire that was coming anyway."""
_CONCEALMENT = 0.11


def grenades(situation: Situation) -> Iterator[ThrowSmoke]:
    """Where the morale check that it forces is worth more than the fire that it draws."""
    ground = situation.seat.ground
    squads = [unit for unit in situation.units if exponent(unit) > 1 and unit.good_order]
    posts = [unit.location for unit in squads if unit.has("wp") or unit.has("wp-from-1944")]
    posts = [
        at for at in posts if at and any(to in situation.enemies for to in (*ground.exits(at), *ground.adjacent(at)))
    ]
    for party in parties(situation, [unit for unit in situation.able() if unit.location in posts]) if posts else ():
        offers = [each for each in situation.seat.candidates(ThrowSmoke, ids(party.units)) if each.wp]
        gains = {each: _gain(situation, party.units, each) for each in offers if _fair_game(situation, each.to)}
        yield from sorted((each for each in gains if gains[each] > 0), key=lambda each: -gains[each])


def _fair_game(situation: Situation, place: Location) -> bool:
    """Not among friends, nor where it may burn down an objective."""
    if place not in situation.enemies or place in situation.friends:
        return False
    tinder = situation.state.air.ec in (EC.DRY, EC.VERY_DRY) and fuel(situation.seat.ground, place)
    return not (tinder and situation.in_objective(place))


def _gain(situation: Situation, units: Sequence[Unit], command: ThrowSmoke) -> float:
    try:
        throw: Throw = situation.seat.plan(command)
    except Refusal:
        return 0
    danger, stake = situation.danger, sum(map(worth, units))
    placed = total(throw.needed) / len(FACES) / (1 + throw.uphill)
    drawn = (danger.creeping if throw.pace.assault else danger.moving)[situation.land.number[throw.origin]]
    gain = placed * _burns(situation, command.to) * urgency(situation, command.to)
    if throw.uphill:  # as often, it rolls back
        gain -= placed * stake * _failure(throw.thrower.morale, situation.seat.ground.at(throw.origin).tem)
    return float(gain - _EXTRA_FIRE * drawn * stake - _CONCEALMENT * throw.thrower.concealed)


def _burns(situation: Situation, place: Location) -> float:
    """What WP in a Location is expected to cost the enemy, in squads."""
    ground, value = situation.seat.ground, 0.0
    pillbox = ground.pillboxes.get(place)
    for unit in situation.enemies[place]:
        tem = pillbox.rear if pillbox else max(ground.at(place).tem, 2 * unit.dug_in)
        if unit.type is UNKNOWN:
            value += situation.squads_per_marker * (_failure(situation.usual_enemy.morale, tem) + _UNMASKING)
        else:
            value += worth(unit) * _failure(unit.morale, tem) * (_ALREADY_BROKEN if unit.broken else 1)
    return value


def _failure(morale: int, tem: int) -> float:
    """A24.31: TEM helps the check, unless a coloured 6 turns it against the unit."""
    return chance(lambda roll: roll.original + (tem if roll.coloured == 6 else -tem) > morale)

"""Smoke grenades into ground that is swept by fire: for a party's own crossing, or for those who follow."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from sangar.core.dice import FACES
from sangar.core.explain import Refusal, total
from sangar.core.hexes import Location, distance
from sangar.players.greedy.orders import Order, Party, heavy, orders_of, parties
from sangar.players.greedy.outlook import outlook
from sangar.players.greedy.paths import Paths
from sangar.players.tactics.distances import distances
from sangar.players.tactics.situation import Situation
from sangar.players.tactics.worth import worth
from sangar.tactical.elements.grenades import Throw, ThrowSmoke, exponent
from sangar.tactical.elements.smoke import smoke_record
from sangar.tactical.fortifications.occupancy import entrenchment
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.markers import SMOKE
from sangar.tactical.units import Unit, ids

_SWEPT = 0.15
"""The harm to be expected in a Location that makes a grenade worth thinking of."""
_SAFE = 0.3
"""The most that a squad risks for the sake of others."""
_SECOND_LOOK = 0.3
"""The share of a Location's danger that is run again by spending more MF in it."""
_FOLLOWING = 3
"""How near a stack must be to make use of another's smoke."""
_FOR_A_FOLLOWER = 0.3
"""The share of what the smoke saves its own party that each who follows is expected to save too."""
_WORTH_A_THROW = 0.015
_MOST_GAPS = 2
_MOST_FOLLOWERS = 2


def own_screen(paths: Paths, without: float) -> Iterator[ThrowSmoke]:
    """If a throw, with its chance of failing and its MF, is worth more than the party's best move `without` one."""
    situation, party, pace = paths.situation, paths.party, paths.pace
    if not (pace.at and party.order and (thrower := _thrower(situation, party.units))) or pace.corners:
        return
    if pace.assault and pace.stepped:
        return
    here, best = situation.land.number[pace.at], None
    for to in _ahead(situation, party, _gaps(situation, pace.at))[:_MOST_GAPS]:
        number = situation.land.number[to]
        for assault in (False, True) if not pace.spent else (pace.assault,):
            command = ThrowSmoke(ids(party.units), thrower.id, to, assault=assault)
            try:
                throw: Throw = situation.seat.plan(command)
            except Refusal:
                continue
            placed = total(throw.needed) / len(FACES) / (1 + throw.uphill)
            bare, screened = (paths.after(throw.pace, smoke).options()[0].value for smoke in (None, number))
            shared = (
                1 + _FOR_A_FOLLOWER * min(_MOST_FOLLOWERS, len(_followers(situation, to, party.units)))
                if screened > bare
                else 1
            )
            halted = worth(thrower) / party.worth / len(FACES)
            value = bare + placed * shared * (screened - bare) + halted * (paths.staying - bare)
            value -= _SECOND_LOOK * (paths.creeping if assault else paths.moving)[here]
            if value > without and screened > bare:
                without, best = value, command
    if best:
        yield best


def covering_screens(situation: Situation, waiting: Sequence[Party]) -> Iterator[ThrowSmoke]:
    """Before the others move, by the parties that mean to stay where they are."""
    for party in waiting:
        if (gaps := _wanted(situation, party.units)) and _paths(situation, party).options()[0].command is None:
            yield from _for_others(situation, party.units, gaps, assault=True)


def parting_screens(situation: Situation) -> Iterator[ThrowSmoke]:
    """By a stack that halts with MF to spare, and does not need them to get into an entrenchment."""
    units = [unit for unit in situation.able() if unit.acted]
    if units and (here := units[0].location) and (units[0].dug_in or not entrenchment(situation.state, here)):
        yield from _for_others(situation, units, _wanted(situation, units), assault=False)


def _paths(situation: Situation, party: Party) -> Paths:
    return Paths(situation, party, outlook(situation, party), Pace(party.at, dug_in=party.units[0].dug_in))


def _wanted(situation: Situation, units: Sequence[Unit]) -> dict[Location, list[Party]]:
    """Where these units could throw without much risk, with the parties that might cross there."""
    thrower = _thrower(situation, units)
    if not (thrower and (here := thrower.location)) or situation.danger.creeping[situation.land.number[here]] > _SAFE:
        return {}
    return {to: followers for to in _gaps(situation, here) if (followers := _followers(situation, to, units))}


def _for_others(
    situation: Situation, units: Sequence[Unit], gaps: dict[Location, list[Party]], assault: bool
) -> Iterator[ThrowSmoke]:
    """Only where it would make somebody's move the better."""
    if not gaps or (thrower := _thrower(situation, units)) is None:
        return
    for to in sorted(gaps, key=lambda to: -len(gaps[to]))[:_MOST_GAPS]:
        command = ThrowSmoke(ids(units), thrower.id, to, assault=assault)
        for party in gaps[to][:_MOST_FOLLOWERS] if situation.seat.allows(command) else ():
            paths = _paths(situation, party)
            screened = paths.after(paths.pace, situation.land.number[to])
            if screened.options()[0].value > paths.options()[0].value + _WORTH_A_THROW:
                yield command


def _thrower(situation: Situation, units: Sequence[Unit]) -> Unit | None:
    able = [unit for unit in units if exponent(unit) > unit.cx and unit.good_order and not unit.mounted]
    if not able or situation.state.air.smothering:
        return None
    tried = smoke_record(situation.state).throwers
    return max((unit for unit in able if unit.id not in tried), key=exponent, default=None)


def _gaps(situation: Situation, here: Location) -> list[Location]:
    """The Locations next door that have no cover to speak of, and are swept by fire."""
    land, moving = situation.land, situation.danger.moving
    taken = [*situation.enemies, *(at for kind, at in situation.state.markers if kind in SMOKE)]
    near = [(to, land.number[to]) for to in land.ground.exits(here) if to not in taken]
    return [to for to, number in near if land.tem[number] < 2 and moving[number] > _SWEPT]


def _ahead(situation: Situation, party: Party, places: Sequence[Location]) -> list[Location]:
    """Those that lie on the party's shortest way or nearly so, the nearest to its goal first."""
    if party.at is None or party.order is None or party.order.supporting or not places:
        return []
    number, far = situation.land.number, distances(situation.land, party.order.goal.places)
    nearer = [to for to in places if far[number[party.at]] - far[number[to]] >= distance(party.at.hex, to.hex) > 0]
    return sorted(nearer, key=lambda to: far[number[to]])


def _followers(situation: Situation, to: Location, throwers: Sequence[Unit]) -> list[Party]:
    """The parties that have yet to move, and whose way leads through a Location."""
    waiting = [
        unit
        for place, stack in situation.friends.items()
        if distance(place.hex, to.hex) <= _FOLLOWING
        for unit in stack
        if unit.multi_man and unit.good_order and unit not in throwers and not heavy(unit)
        if not (unit.acted or unit.has_fired or unit.pinned or unit.ti or unit.mounted)
    ]
    found = parties(situation, waiting, _orders(situation)) if waiting else ()
    return [party for party in found if _ahead(situation, party, [to])]


@lru_cache(maxsize=2)
def _orders(situation: Situation) -> dict[str, Order]:
    """Every gap beside every party asks for them."""
    return orders_of(situation)

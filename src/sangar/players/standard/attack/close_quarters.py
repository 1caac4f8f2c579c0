"""When to go into Close Combat, and what it is worth to stand beside broken enemies."""

from collections.abc import Iterator, Sequence

from sangar.core.hexes import Location
from sangar.players.greedy.close_combat import expected_toll, worth_assaulting
from sangar.players.greedy.orders import Order, Party
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.attack.objectives import door
from sangar.players.standard.attack.offensive import Offensive
from sangar.players.tactics.distances import distances
from sangar.players.tactics.goals import Goal, Purpose
from sangar.players.tactics.land import Field
from sangar.players.tactics.worth import squads, worth
from sangar.tactical.infantry.movement import Moving
from sangar.tactical.state import Phase
from sangar.tactical.units import Unit, ids

_WITHIN_A_MOVE = 6
"""In MF, with the advance."""
_AMBUSHING = 0.55
"""What is left of the enemy's blow at men who come in under a "?"."""
_DESPERATION = {0: 10.0, 1: 0.35, 2: 0.12}
"""What getting into an objective is worth beyond the blows, by the turns that are left."""
_TRAPPED, _HARRIED = 0.6, 0.15
"""The shares of a broken unit's worth that are lost if it has nowhere to rout, and if it is put under DM again."""


def gain(offensive: Offensive, units: Sequence[Unit], place: Location) -> float:
    """In squads, of one round against the enemy there, by these units and the friends whom they would join."""
    appraisal, style = offensive.appraisal, offensive.style
    enemies, wanted = appraisal.enemies[place], place in offensive.wanted
    if not all(unit.on_foot for unit in enemies):
        order = Order(Goal(Purpose.TAKE, (place,))) if wanted else None
        return 1 if worth_assaulting(appraisal, units, place, order) else -1
    engaged = appraisal.friends.get(door(place), [])
    joined = _exchange(offensive, [*engaged, *units], place) - (_exchange(offensive, engaged, place) if engaged else 0)
    desperation = _DESPERATION.get(appraisal.turns_left, 0) if wanted else 0
    return joined + desperation - style.cold_steel * (1 if wanted or engaged else 2) * (0.4 if engaged else 1)


def _exchange(offensive: Offensive, units: Sequence[Unit], place: Location) -> float:
    appraisal, enemies = offensive.appraisal, offensive.appraisal.enemies[place]
    fighters = [unit for unit in units if not unit.broken]
    if not fighters:
        return -sum(map(worth, units)) / 2
    adept = any(unit.has("hand-to-hand") for unit in fighters)
    weakest = min(fighters, key=lambda unit: (not unit.multi_man, unit.type.firepower))
    suffered = max(
        expected_toll(appraisal, enemies, each, adept) * sum(map(worth, each)) for each in (fighters, [weakest])
    )
    if all(unit.concealed for unit in fighters):
        suffered *= _AMBUSHING
    prize = sum(worth(unit) / (1 + unit.broken) for unit in enemies)
    prize *= offensive.style.firepower * offensive.relevance(place)
    return prize * expected_toll(appraisal, fighters, enemies, adept) - suffered


def within_their_means(offensive: Offensive, place: Location) -> bool:
    """Whether those who are beside it, or may yet get there in this turn, would have the odds to go in."""
    appraisal, into = offensive.appraisal, door(place)
    room = offensive.land.ground.limit(into) - squads(appraisal.friends.get(into, ()))
    going: list[Unit] = []
    for unit in sorted(_at_hand(appraisal, into), key=lambda unit: -unit.type.firepower):
        if squads([*going, unit]) <= room:
            going.append(unit)
    return bool(going) and gain(offensive, going, place) > 0


def _at_hand(appraisal: Appraisal, place: Location) -> Iterator[Unit]:
    land, moving = appraisal.land, appraisal.state.step(Moving)
    far, beside = distances(land, (place,)), land.ground.exits(place)
    in_time = appraisal.state.phase in (Phase.PREP_FIRE, Phase.MOVEMENT)
    for unit in appraisal.units:
        if unit.multi_man and unit.good_order and unit.location and not (unit.pinned or unit.melee or unit.gun):
            free = in_time and (not (unit.acted or unit.has_fired) or (moving is not None and unit.id in moving.units))
            if unit.location in beside or (free and far[land.number[unit.location]] <= _WITHIN_A_MOVE):
                yield unit


def pursuit(offensive: Offensive, party: Party) -> Field:
    """A10.5: a broken unit must rout from an ADJACENT enemy, and is lost if every way out is beside one."""
    appraisal, land = offensive.appraisal, offensive.land
    gains, ground = land.zeros(), land.ground
    quarry = {
        place: broken
        for place, stack in appraisal.enemies.items()
        if (broken := [unit for unit in stack if unit.broken and not unit.melee])
    }
    if not quarry or offensive.last:
        return gains
    mine = ids(party.units)
    hunters = {unit.location for unit in appraisal.units if unit.location and unit.fighting and unit.id not in mine}
    watched = {each for at in hunters for each in (at, *ground.adjacent(at))}
    for place, broken in quarry.items():
        ways = {way for way in ground.exits(place) if way not in watched}
        if place in watched and not ways:
            continue
        harried = 0 if place in watched else _HARRIED / (1 + broken[0].dm)
        for at in ground.adjacent(place):
            share = _TRAPPED if ways <= {at, *ground.adjacent(at)} else harried
            gains[land.number[at]] += offensive.style.firepower * share * sum(map(worth, broken))
    return gains

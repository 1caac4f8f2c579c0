"""What the victory conditions ask of a side, as places to take, hold or leave by."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import lru_cache
from math import ceil, inf
from typing import NamedTuple

import numpy as np

from sangar.core.hexes import SEWER, Hex, Location, distance
from sangar.players.tactics.distances import distances
from sangar.players.tactics.land import Whole
from sangar.players.tactics.situation import Situation
from sangar.players.tactics.worth import fighting_strength
from sangar.tactical.annals import pillbox_holders
from sangar.tactical.hooks.brief import Brief
from sangar.tactical.units import Unit
from sangar.tactical.verdict import Group
from sangar.tactical.victory import (
    Casualties,
    Clear,
    Condition,
    Control,
    Eliminations,
    Exits,
    LossLimit,
    MobileArmor,
    Placed,
    Points,
    Presence,
)

_MF_PER_DEFENDER = 4
"""An objective seems this much farther off for each squad that guards it."""
_MOST_SUSPECTED = 2
"""In squads: suspect counters are met a few at a time."""
_IN_THE_WAY = 4
_EASY = 0.6
_TIME_TO_LEAVE = 3


class Purpose(Enum):
    TAKE = auto()
    SEIZE = auto()
    """Not needed to win, but nobody guards it."""
    HOLD = auto()
    SCREEN = auto()
    """Keep the enemy away, from wherever is best nearby."""
    EXIT = auto()
    JOIN = auto()
    """Go to friends. No victory condition asks for this."""


class Goal(NamedTuple):
    purpose: Purpose
    places: tuple[Location, ...]
    """Any one of them will do."""
    opposition: float = 0
    """The enemy squads at it or near it, the nearer counting for more."""


def goals_of(situation: Situation) -> list[Goal]:
    """With none, the side wins by staying alive."""
    return list(_goals(situation))


@lru_cache(maxsize=2)
def _goals(situation: Situation) -> list[Goal]:
    """One decision asks for them many times."""
    victory = situation.seat.scenario.victory
    if situation.brief:
        return _briefed(situation, situation.brief)
    if victory is None:
        return list(_hunt(situation))
    own = [way.conditions for way in victory.ways if way.side == situation.side]
    goals = list(_to_meet(situation, Group("any", tuple(own)))) if own else []
    for way in victory.ways:
        if way.side != situation.side:
            goals += _to_deny(situation, way.conditions, way.conditions.met(situation.state))
    return list(dict.fromkeys(goal for goal in goals if goal.places))


def _briefed(situation: Situation, brief: Brief) -> list[Goal]:
    """The force keeps together: it goes for no more objectives at once than would give it most of them."""
    if brief.retreat:
        return [Goal(Purpose.EXIT, standable(situation, brief.retreat))]
    goals: list[Goal] = []
    victory = situation.seat.scenario.victory
    for condition in victory.conditions if victory else ():
        if isinstance(condition, Control):
            held = [index for index in condition.objectives if situation.state.control[index] == situation.side]
            short = max(not brief.guarded_edge, len(condition.objectives) // 2 + 1 - len(held))
            goals += _objectives(situation, condition, held, short)
        elif isinstance(condition, Exits):
            goals += _to_meet(situation, condition)
    if brief.probing and (places := tuple(dict.fromkeys(brief.suspected))):
        goals.append(Goal(Purpose.TAKE, places, min(_MOST_SUSPECTED, len(brief.suspected) * brief.real)))
    if brief.guarded_edge and not goals:
        goals.append(goal_at(situation, Purpose.SCREEN, standable(situation, brief.guarded_edge)))
    return [goal for goal in goals if goal.places]


def worth_waking(situation: Situation, origin: Location, target: Location) -> bool:
    """Whether to consider a shot. A suspect counter that is in nobody's way is left alone."""
    if target not in situation.dormant or situation.brief is None:
        return True
    reach, objectives = distance(origin.hex, target.hex), situation.seat.scenario.objectives
    guarding = any(distance(hex, target.hex) <= 1 for objective in objectives for hex in objective.hexes)
    return reach <= (situation.brief.probing_range if guarding or situation.brief.probing else _IN_THE_WAY)


def caution(situation: Situation) -> float:
    """How dearly the side counts its losses: 1 unless they can lose it the game, and up to 2 as they come near to."""
    victory = situation.seat.scenario.victory
    shares = [
        min(1, (each.count(situation.state) + 2) / max(1, each.needed + 2))
        for each in (victory.conditions if victory else ())
        if isinstance(each, LossLimit if each.side == situation.side else Casualties)
    ]
    needed = victory and any(
        isinstance(each, MobileArmor) and each.side == situation.side for each in victory.conditions
    )
    return 1 + max(shares, default=0.5 if needed else 0)


def starting_places(situation: Situation, side: str) -> tuple[Location, ...]:
    """Where the scenario lets a side's first forces set up or enter."""
    forces = [force for force in situation.seat.scenario.forces if force.side == side]
    first = min((force.turn for force in forces), default=1)
    places: list[Location] = []
    for force in forces:
        if force.turn == first:
            places += [*force.area, *map(Location, force.entry), *(each.at for each in force.counters if each.at)]
    if not places and situation.brief and side == situation.enemy:
        return standable(situation, situation.brief.enemy_edge)
    return tuple(dict.fromkeys(places))


def _effort(situation: Situation, condition: Condition | Group) -> float:
    """A rough measure, on which 1 is about all that the side can do."""
    state = situation.state
    if isinstance(condition, Group):
        if condition.needs == "none":
            return 0 if condition.met(state) else inf
        efforts = [_effort(situation, part) for part in condition.parts]
        return sum(efforts) if condition.needs == "all" else min(efforts)
    if _sweeps(condition):
        return 0.8
    if condition.met(state):
        return 0
    short = condition.target(state) - condition.count(state)
    if isinstance(condition, Control):
        return 0.8 * short / (len(condition.objectives) + condition.pillboxes)
    own = sum(unit.victory_points for unit in situation.units)
    if isinstance(condition, Exits):
        able = _could_exit(situation, condition)
        return 0.2 + 0.8 * short / able if short <= able else inf
    if isinstance(condition, Presence | Eliminations):
        return 0.9
    return 2 * short / max(1, own) if isinstance(condition, Casualties) else inf


def _sweeps(condition: Condition) -> bool:
    """It asks that the enemy be driven out, which may seem to be done only because he is not yet Known."""
    return isinstance(condition, Clear) or (isinstance(condition, Presence) and condition.hostile and condition.ceiling)


def _could_exit(situation: Situation, condition: Exits) -> float:
    """What it would count if all the side's units left."""
    return condition.worth((*situation.units, *situation.vehicles, *situation.aboard))


def _to_meet(situation: Situation, condition: Condition | Group) -> Iterator[Goal]:
    """All the parts of a group, or if one is enough, the one that looks easiest."""
    state = situation.state
    if isinstance(condition, Group):
        easiest = [min(condition.parts, key=lambda part: _effort(situation, part))] if condition.needs == "any" else []
        for part in easiest or condition.parts:
            barred = condition.needs == "none"
            yield from _to_deny(situation, part, part.met(state)) if barred else _to_meet(situation, part)
    elif condition.side != situation.side:
        return
    elif isinstance(condition, Control):
        held = [index for index in condition.objectives if state.control[index] == situation.side]
        yield from _objectives(situation, condition, held, ceil(condition.target(state)) - len(held))
    elif isinstance(condition, Placed) and _sweeps(condition):
        yield from _sweep(situation, condition.hexes) if condition.hexes else _hunt(situation)
    elif isinstance(condition, Presence) and not (condition.hostile or condition.ceiling):
        yield goal_at(
            situation, Purpose.HOLD if condition.met(state) else Purpose.TAKE, standable(situation, condition.hexes)
        )
    elif isinstance(condition, Points) and condition.sources:
        yield from _to_score(situation, condition, condition.target(state) - condition.count(state))
    elif isinstance(condition, Exits) and not condition.met(state):
        yield Goal(Purpose.EXIT, standable(situation, condition.hexes))
    elif isinstance(condition, Casualties | Eliminations) and not condition.met(state):
        yield from _hunt(situation)


def _sweep(situation: Situation, hexes: tuple[Hex, ...]) -> Iterator[Goal]:
    inside = [place for place in situation.enemies if place.hex in hexes]
    armed = [place for place in inside if fighting_strength(situation.enemies[place])]
    yield from (goal_at(situation, Purpose.TAKE, (place,)) for place in armed or inside)
    if not inside:
        yield goal_at(situation, Purpose.HOLD, standable(situation, hexes))


def _to_score(situation: Situation, condition: Points, short: float) -> Iterator[Goal]:
    """The side leaves the map if that alone would win, and otherwise goes for all else that scores."""
    state = situation.state
    sources = [each for each in condition.sources if each.counted.side == situation.side and each.factor > 0]
    short -= sum(each.pending(state) - each.points(state) for each in sources)
    for counted, factor, _ in sources:
        if isinstance(counted, Exits) and 0 < short <= factor * _could_exit(situation, counted):
            yield Goal(Purpose.EXIT, standable(situation, counted.hexes))
            return
    for counted, factor, _ in sources:
        if isinstance(counted, Control):
            held = [index for index in counted.objectives if state.control[index] == situation.side]
            yield from _objectives(situation, counted, held, ceil(short / factor))
        elif isinstance(counted, Presence):
            yield goal_at(situation, Purpose.TAKE if short > 0 else Purpose.HOLD, standable(situation, counted.hexes))
        elif isinstance(counted, Exits) and short > 0 and situation.turns_left < _TIME_TO_LEAVE:
            yield Goal(Purpose.EXIT, standable(situation, counted.hexes))
        elif isinstance(counted, Casualties | Eliminations) and short > 0:
            yield from _hunt(situation)


def _to_deny(situation: Situation, condition: Condition | Group, losing: bool) -> Iterator[Goal]:
    state = situation.state
    if isinstance(condition, Group):
        yield from _to_spoil(situation, condition, losing)
    elif condition.side == situation.side:
        return
    elif isinstance(condition, Control):
        held = [index for index in condition.objectives if state.control[index] != situation.enemy]
        short = len(condition.objectives) - ceil(condition.target(state)) + 1 - len(held)
        yield from _objectives(situation, condition, held, short if losing else 0)
    elif isinstance(condition, Exits) or (isinstance(condition, Presence) and not condition.hostile):
        yield goal_at(situation, Purpose.SCREEN, standable(situation, condition.hexes))
        yield from _hunt(situation) if losing and isinstance(condition, Presence) and not condition.ceiling else ()
    elif isinstance(condition, Placed) and _sweeps(condition):
        yield goal_at(situation, Purpose.HOLD, standable(situation, condition.hexes))
    elif isinstance(condition, Points):
        for counted, factor, _ in condition.sources:
            yield from _to_deny(situation, counted, False) if factor > 0 else ()
    elif isinstance(condition, LossLimit | MobileArmor) and losing:
        yield from _hunt(situation)


def _to_spoil(situation: Situation, group: Group, losing: bool) -> Iterator[Goal]:
    """A proviso is the side's own way out. It stakes all on one that is easy, or that it can reach when losing."""
    provisos = [part for part in group.parts if isinstance(part, Group) and part.needs == "none"]
    others = [] if group.needs == "none" else [part for part in group.parts if part not in provisos]
    outs = Group(
        "any", group.parts if group.needs == "none" else tuple(each for part in provisos for each in part.parts)
    )
    effort = _effort(situation, outs) if outs.parts else inf
    if outs.parts and (not others or 0 < effort <= (1 if losing else _EASY)):
        yield from _to_meet(situation, outs)
        return
    for part in others:
        yield from _to_deny(situation, part, losing)


def _objectives(situation: Situation, condition: Control, held: list[int], short: int) -> Iterator[Goal]:
    """Hold what is held, take the `short` easiest of the rest, and seize any other that is left unguarded."""
    objectives, wanted = situation.seat.scenario.objectives, []
    yield from _pillboxes(situation) if condition.pillboxes else ()
    for index in condition.objectives:
        hexes, building = objectives[index].hexes, objectives[index].building
        pillboxes = tuple(inside for inside in situation.seat.ground.pillboxes if inside.hex in hexes)
        if index in held:
            yield goal_at(situation, Purpose.HOLD, (*standable(situation, hexes), *pillboxes))
        else:
            guarded = tuple(place for place in situation.enemies if place.hex in hexes and place.level != SEWER)
            places = (building and guarded) or pillboxes or standable(situation, hexes)  # B30.91
            wanted.append(goal_at(situation, Purpose.TAKE, places))
    troops = [unit for unit in situation.units if unit.multi_man and not unit.broken]

    def difficulty(goal: Goal) -> float:
        marches = sorted(march(situation, unit, goal) for unit in troops)[: max(1, len(troops) // 2)]
        return sum(marches) / max(1, len(marches)) + _MF_PER_DEFENDER * goal.opposition

    for rank, goal in enumerate(sorted(wanted, key=difficulty)):
        if rank < short:
            yield goal
        elif not any(fighting_strength(situation.enemies.get(place, ())) for place in goal.places):
            yield goal._replace(purpose=Purpose.SEIZE)


def _pillboxes(situation: Situation) -> Iterator[Goal]:
    """One that has yet to be found is looked for where the enemy is."""
    holders = pillbox_holders(situation.state)
    for hex, holder in holders.items():
        places = tuple(inside for inside in situation.seat.ground.pillboxes if inside.hex == hex)
        purpose = Purpose.HOLD if holder == situation.side else Purpose.TAKE
        yield goal_at(situation, purpose, places or standable(situation, [hex]))
    yield from () if holders else _hunt(situation)


def _hunt(situation: Situation) -> Iterator[Goal]:
    places = tuple(place for place in situation.enemies if place.level != SEWER)
    places = places or starting_places(situation, situation.enemy)
    if places:
        yield Goal(Purpose.TAKE, places, sum(map(fighting_strength, situation.enemies.values())))


def standable(situation: Situation, hexes: Iterable[Hex]) -> tuple[Location, ...]:
    return tuple(place for place in map(Location, hexes) if situation.seat.ground.standable(place))


def goal_at(situation: Situation, purpose: Purpose, places: tuple[Location, ...]) -> Goal:
    """Guards count only from close by, but attackers from as far as they can come in a turn or two."""
    fading, opposition = 0.4 if purpose is Purpose.TAKE else 0.65, 0.0
    for there, units in situation.enemies.items() if places else ():
        opposition += fighting_strength(units) * fading ** min(distance(there.hex, place.hex) for place in places)
    return Goal(purpose, places, opposition)


def march(situation: Situation, unit: Unit, goal: Goal) -> float:
    """The MF to a goal, from where a unit stands or from the best place where it may set up or enter."""
    far = distances(situation.land, goal.places)
    if unit.location:
        return float(far[situation.land.number[unit.location]])
    if unit.force is None or not len(starts := _starts(situation, unit.force)):
        return float(far.max())
    late = situation.seat.scenario.forces[unit.force].turn - situation.state.turn
    return float(far[starts].min()) + 6 * max(0, late)


@lru_cache(maxsize=32)
def _starts(situation: Situation, number: int) -> Whole:
    force = situation.seat.scenario.forces[number]
    return np.array(situation.land.numbers([*force.area, *map(Location, force.entry)]), np.int64)

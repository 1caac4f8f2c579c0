"""The units that go together in the night's plan, and what each team may do with the rest of its Player Turn."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sangar.core.hexes import Location, distance
from sangar.players.greedy.observers import observers
from sangar.players.standard.appraisal import Appraisal
from sangar.players.tactics.danger import Battery, battery
from sangar.players.tactics.worth import squads, worth
from sangar.tactical.infantry.move import Move
from sangar.tactical.infantry.movement import Moving, held_back
from sangar.tactical.modules.night.cloaks import CLOAKING, contents_of, counter_of
from sangar.tactical.modules.night.freedom import rooted
from sangar.tactical.units import Unit, best_leader

UNVEILING = 0.1
"""Roughly what it costs a team to lose its "?", as a share of its worth."""
_CALL = 4
"""In hexes: how far a leader goes to rally men."""
_LEADER = 0.7
"""What a leader counts for, of his worth."""


class Team:
    def __init__(self, units: Sequence[Unit]) -> None:
        self.units = tuple(units)
        self.at = units[0].location or units[0].hidden_at
        self.real = units[0].real
        self.squads = squads(units)
        self.worth = sum(worth(unit) * (_LEADER if unit.single_man else 1) for unit in units) if self.real else 0
        self.veiled = all(unit.concealed for unit in units)
        self.guns: Battery = battery(units)
        self.leaders = sum(unit.single_man for unit in units)
        self.leadership = leader.leadership if (leader := best_leader(units)) else 0
        self.strength = sum(unit.type.firepower for unit in units if unit.multi_man)
        self.frailty = frailty(min(unit.morale for unit in units) - self.leadership / 2) if self.real else 1


class Course(NamedTuple):
    stop: int
    """Where its Movement Phase ends, as a Location's number."""
    post: int
    """Where its advance does."""
    risk: float = 0
    """The harm that it expects on the way."""
    cost: float = 0
    """What else the way costs, as a share of its worth."""
    fires: bool = False
    """In this phase."""
    shown: bool = False
    """The way costs it its "?"."""
    step: Move | None = None
    """The first."""


Plan = Mapping[Team, Course]


def frailty(morale: float) -> float:
    """How much harm fire does to such men, beside those with a morale of 7."""
    return max(0.4, 1 - 0.2 * (morale - 7))


def stuck(unit: Unit) -> bool:
    """It can neither move nor advance."""
    return bool(held_back(unit) or rooted(unit) or unit.hidden_at)


def planned(appraisal: Appraisal, unit: Unit) -> bool:
    """Those with a trade of their own are left to greedy."""
    special = unit.mounted or unit.gun or unit.berserk or unit.crest is not None
    return not (special or unit.broken or any(unit is each for _, each in observers(appraisal)))


def teams_of(appraisal: Appraisal) -> list[Team]:
    """A moving stack or a Cloaking counter is one team. Any other squad is its own, with a leader if one is free."""
    moving = appraisal.state.step(Moving)
    groups: dict[object, list[Unit]] = {}
    leaders = []
    for unit in (*appraisal.units, *(each for each in appraisal.hidden if each.on_foot)):
        at = unit.location or unit.hidden_at
        if not planned(appraisal, unit) or not (at in appraisal.land.number if at else entries(appraisal, unit)):
            continue
        if moving and unit.id in moving.units and not unit.pinned:
            groups.setdefault("moving", []).append(unit)
        elif number := _counter(appraisal, unit):
            groups.setdefault((number, _stance(unit)), []).append(unit)
        elif unit.single_man:
            leaders.append(unit)
        else:
            groups[unit.id] = [unit]
    hosts = [group for key, group in groups.items() if isinstance(key, str) and key != "moving" and squads(group)]
    called = _called_away(appraisal, leaders)
    for leader in sorted(leaders, key=lambda unit: unit.leadership):
        near = [each for each in hosts if _stance(each[0]) == _stance(leader) and leader is not called]
        if near:
            max(near, key=lambda group: (-len(group), worth(group[0]))).append(leader)
        else:
            groups[leader.id] = [leader]
    return [Team(sorted(group, key=lambda unit: not unit.real)) for group in groups.values()]


def _counter(appraisal: Appraisal, unit: Unit) -> int:
    """Its Cloaking counter, unless it is a leader who has that to himself."""
    state = appraisal.state
    number = counter_of(state, unit) if CLOAKING in state.slices else 0
    return 0 if number and unit.single_man and len(contents_of(state, unit.side, number)) == 1 else number


def _stance(unit: Unit) -> tuple[object, ...]:
    return unit.location, unit.hidden_at, unit.location or unit.force, bool(unit.acted), unit.has_fired, stuck(unit)


def _called_away(appraisal: Appraisal, leaders: Sequence[Unit]) -> Unit | None:
    """The least gifted of those who are near broken men."""
    broken = [unit.location for unit in appraisal.units if unit.broken and unit.location and unit.multi_man]
    near = [
        unit for unit in leaders if (at := unit.location) and any(distance(at.hex, to.hex) <= _CALL for to in broken)
    ]
    return (
        max(near, key=lambda unit: unit.leadership, default=None)
        if appraisal.turns_left > appraisal.attacking
        else None
    )


def entries(appraisal: Appraisal, unit: Unit) -> list[Location]:
    """Where a unit that is off the map may come on now."""
    force = None if unit.force is None else appraisal.seat.scenario.forces[unit.force]
    return [Location(hex) for hex in force.entry] if force and force.turn <= appraisal.state.turn else []

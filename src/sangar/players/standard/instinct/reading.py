"""A side's view of a real game as the `Scene` of one party or another."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from sangar.boards.sight.tables import Table
from sangar.core.hexes import SEWER, Location
from sangar.players.greedy.close_combat import close_strength
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.instinct.foresight import MOST_WAYPOINTS, gatherings
from sangar.players.standard.instinct.networks import foresee_ways
from sangar.players.standard.instinct.records import (
    ADVANCING,
    MOVING,
    PREP_FIRE,
    SETTING_UP,
    Aim,
    Clock,
    Reals,
    Scene,
    Stack,
    Waypoint,
    layout,
    table,
)
from sangar.players.standard.instinct.scope import contested
from sangar.players.standard.instinct.survey import survey_of
from sangar.players.tactics.danger import Gun, battery, firepower_at
from sangar.players.tactics.distances import distances
from sangar.players.tactics.goals import starting_places
from sangar.players.tactics.land import FARTHEST_FIRE
from sangar.players.tactics.worth import squads, usual_squad, worth
from sangar.tactical.catalog import UNKNOWN
from sangar.tactical.hardware import WeaponKind
from sangar.tactical.infantry import hiding
from sangar.tactical.state import Phase
from sangar.tactical.units import Unit, ids
from sangar.tactical.victory import Objective

_PHASES = {Phase.SET_UP: SETTING_UP, Phase.PREP_FIRE: PREP_FIRE, Phase.ADVANCE: ADVANCING}
_STACK, _AIM, _CLOCK = layout(Stack), layout(Aim), layout(Clock)
_RANGES = np.arange(FARTHEST_FIRE + 1)
_USUAL_MORALE = 7


class Reading:
    """Get one from `reading_of`."""

    def __init__(self, appraisal: Appraisal) -> None:
        self.appraisal, self.land, self.phase = appraisal, appraisal.land, _PHASES.get(appraisal.state.phase, MOVING)
        conditions, state = contested(appraisal), appraisal.state
        burden, aims = conditions[0].side == appraisal.side, []
        self.objectives: list[Objective] = []
        for number, condition in enumerate(conditions):
            short = int(condition.target(state)) - condition.count(state)
            for index in condition.objectives:
                aims.append(
                    ((state.control[index] == condition.side) == burden, number, short if burden else 1 - short)
                )
                self.objectives.append(appraisal.seat.scenario.objectives[index])
        self._aims = np.array(aims, _AIM)
        self.far: Reals = np.array([distances(self.land, self._inside(each)) for each in self.objectives], np.float32)
        self._clock = np.array([self._time(burden, all(each.met(state) for each in conditions))], _CLOCK)
        self._enemies = np.array(self._enemy_stacks(), _STACK)
        self._friends = {place: self._stack(place, stack) for place, stack in appraisal.friends.items()}
        self._firing_clock, self._no_waypoints = self._clock.copy(), table(Waypoint, 0)
        self._firing_clock["phase"] = MOVING
        self.terrain = survey_of(self.land).traced_from(self._enemies["at"].tolist())
        """It has the sights that the last `scene` needs."""

    def scene(self, units: Sequence[Unit], at: Location, firing: bool = False) -> Scene:
        friends, members = dict(self._friends), ids(units)
        for here in [unit.location for unit in units if unit.location in self._friends]:
            if rest := [unit for unit in self.appraisal.friends[here] if unit.id not in members]:
                friends[here] = self._stack(here, rest)
            else:
                friends.pop(here, None)
        party, others = np.array([self._stack(at, units)], _STACK), np.array([*friends.values()], _STACK)
        if firing:
            return Scene(self._firing_clock, party, others, self._enemies, self._no_waypoints, self._aims, self.far)
        return Scene(self._clock, party, others, self._enemies, self._waypoints, self._aims, self.far)

    def holds(self, aim: int) -> bool:
        return bool(self._aims[aim]["ours"])

    @cached_property
    def _waypoints(self) -> Table:
        waypoints = table(Waypoint, MOST_WAYPOINTS)
        waypoints = waypoints[: foresee_ways(self.terrain, self._enemies, self._aims, self.far, waypoints)]
        self.terrain = survey_of(self.land).traced_from(waypoints["at"].tolist())
        return waypoints

    def _inside(self, objective: Objective) -> tuple[Location, ...]:
        places = (Location(hex, level) for hex in objective.hexes for level in self.land.ground.levels(hex))
        inside = [place for place in places if place.level != SEWER] if objective.building else []
        return tuple(place for place in inside or map(Location, objective.hexes) if place in self.land.number)

    def _time(self, burden: bool, met: bool) -> tuple[object, ...]:
        appraisal, scenario = self.appraisal, self.appraisal.seat.scenario
        sides, immediate = (appraisal.side, appraisal.enemy), bool(scenario.victory and scenario.victory.immediate)
        coming = (self._squads_of(side, due=False) for side in sides)
        stubborn = (bool(usual_squad(scenario, side).steps_to) for side in sides)
        return (
            self.phase,
            appraisal.turns_left,
            appraisal.enemy_turns,
            burden,
            immediate,
            met != burden,
            *coming,
            *stubborn,
        )

    def _squads_of(self, side: str, due: bool) -> float:
        """In its order of battle: those that should be on the map by now, or the rest."""
        state, scenario = self.appraisal.state, self.appraisal.seat.scenario
        turn = state.turn - (side != scenario.moves_first and state.attacker != side)
        forces = [
            each for each in scenario.forces if each.side == side and (not each.entry or each.turn <= turn) == due
        ]
        return hiding.squads(each.type for force in forces for each in force.counters if not each.type.chassis)

    def _enemy_stacks(self) -> list[tuple[object, ...]]:
        appraisal, usual = self.appraisal, self.appraisal.usual_enemy
        if appraisal.enemies:
            guns = {place: each.guns for place, each in appraisal.batteries}
            return [self._stack(place, stack, guns.get(place, ())) for place, stack in appraisal.enemies.items()]
        starts = [self.land.number[at] for at in starting_places(appraisal, appraisal.enemy) if at in self.land.number]
        places = gatherings(np.array(starts, np.int32), self.far).tolist() if starts else []
        share = min(3, max(0.5, self._squads_of(appraisal.enemy, due=True) / max(1, len(places))))
        steel, fire = usual.firepower * max(1, share), _by_range((Gun((usual.firepower + 1) * share, usual.range),))
        return [
            (at, share, share, 0, steel, 0, 0, 0, usual.morale, 0, False, True, False, False, *fire) for at in places
        ]

    def _stack(self, at: Location, units: Sequence[Unit], guns: tuple[Gun, ...] | None = None) -> tuple[object, ...]:
        appraisal = self.appraisal
        unknown = appraisal.squads_per_marker * sum(unit.type is UNKNOWN for unit in units)
        fit = [unit for unit in units if unit.real and unit.on_foot and not unit.broken]
        leaders, men = [unit for unit in fit if unit.leader], [unit for unit in fit if unit.multi_man]
        free = [unit for unit in fit if not (unit.acted or unit.pinned or unit.melee)]
        waiting = [unit for unit in free if self.phase == ADVANCING or not unit.has_fired]
        arms = [
            each.type
            for unit in men
            for each in unit.weapons
            if each.type.kind is WeaponKind.MG and not each.malfunctioned
        ]
        return (
            self.land.number[at],
            squads(men) + unknown,
            sum(map(worth, fit)) + unknown + sum(unit.vehicle and not unit.crewless for unit in units),
            sum(worth(unit) for unit in units if unit.broken),
            sum(
                close_strength(appraisal, unit)
                for unit in units
                if unit.type is UNKNOWN or any(unit is each for each in fit)
            ),
            sum(close_strength(appraisal, unit) for unit in waiting),
            sum(type.firepower for type in arms),
            max((*(unit.range for unit in men), *(type.range for type in arms)), default=0),
            men[-1].morale if men else _USUAL_MORALE,
            max((0, *(-unit.leadership for unit in leaders))),
            bool(leaders),
            self.phase == SETTING_UP or all(unit.concealed for unit in units),
            any(not unit.real and unit.type is not UNKNOWN for unit in units),
            any(unit.cx for unit in fit),
            *_by_range(battery(units).guns if guns is None else guns),
        )


@lru_cache(maxsize=1024)
def _by_range(guns: tuple[Gun, ...]) -> tuple[Reals, Reals]:
    fresh, left = (firepower_at(guns, _RANGES, each).astype(np.float32) for each in (True, False))
    return fresh, left


reading_of = lru_cache(maxsize=1)(Reading)

"""Hiding units and springing them, and looking for the enemy's."""

from collections.abc import Iterator, Sequence

from sangar.core.hexes import Hex, Location, distance
from sangar.core.procedure import Command
from sangar.players.tactics.goals import Purpose, goals_of, starting_places
from sangar.players.tactics.situation import Situation
from sangar.players.tactics.worth import fighting_strength, squads, worth
from sangar.tactical.areas import building_of
from sangar.tactical.infantry import hiding
from sangar.tactical.infantry.hidden_setup import Appear, Hide
from sangar.tactical.infantry.interdiction import normal_range
from sangar.tactical.infantry.mopping_up import MopUp
from sangar.tactical.infantry.movement import moving_stacks
from sangar.tactical.infantry.searching import Search
from sangar.tactical.units import Unit, ids

_CLOSE, _TANK_RANGE = 2, 12
_LAST_TURNS = 3
_SAFE = 0.15
"""The danger below which a unit can afford to be TI."""


def _attacking(situation: Situation) -> bool:
    return any(goal.purpose in (Purpose.TAKE, Purpose.EXIT) for goal in goals_of(situation))


def hide(situation: Situation) -> Iterator[Command]:
    """A defender hides any armed vehicle that may, his strongest squads, and of equals those met first."""
    if not hiding.allowance(situation.seat.scenario, situation.side) or _attacking(situation):
        return
    origins = starting_places(situation, situation.enemy)

    def merit(unit: Unit) -> tuple[float, int]:
        here = unit.location
        return -worth(unit), min((distance(here.hex, there.hex) for there in origins), default=0) if here else 0

    yield from (Hide((unit.id,)) for unit in situation.vehicles if unit.location and unit.main_armament)
    placed = [unit for unit in situation.units if unit.location and unit.real]
    yield from (Hide((unit.id,)) for unit in sorted(placed, key=merit) if unit.multi_man)
    for unit in placed:
        if unit.single_man and not squads(situation.state.friends_at(unit.location, situation.side)):
            yield Hide((unit.id,))


def hideouts(situation: Situation) -> dict[Location, list[Unit]]:
    lairs: dict[Location, list[Unit]] = {}
    for unit in situation.hidden:
        if unit.hidden_at:
            lairs.setdefault(unit.hidden_at, []).append(unit)
    return lairs


def _ambushes(situation: Situation) -> dict[Location, list[Unit]]:
    """Those of riflemen and vehicles. A Gun has its own reasons to appear."""
    return {lair: units for lair, units in hideouts(situation).items() if not all(unit.gun for unit in units)}


def _armed_vehicle(units: Sequence[Unit]) -> bool:
    return any(unit.main_armament for unit in units)


def _sees(situation: Situation, lair: Location, target: Location) -> bool:
    return situation.seat.ground.holds(lair) and situation.sees(lair, target)


def spring_on_movers(situation: Situation) -> Iterator[Command]:
    """At point blank, or at Known men who run in the open within normal range."""
    for lair, units in _ambushes(situation).items():
        for moving in moving_stacks(situation.state):
            if (at := moving.pace.at) is None or not _sees(situation, lair, at):
                continue
            reach, movers = distance(lair.hex, at.hex), situation.state.living(moving.units)
            exposed = situation.seat.ground.at(at).open and not moving.pace.assault
            known = any(unit.multi_man and unit.fighting for unit in movers)
            if (
                (_armed_vehicle(units) and any(unit.vehicle for unit in movers) and reach <= _TANK_RANGE)
                or reach <= 1
                or (known and exposed and reach <= max(map(normal_range, units)))
            ):
                yield Appear(ids(units))


def spring_on_neighbours(situation: Situation) -> Iterator[Command]:
    """At a Known enemy who has stopped close by."""
    for lair, units in _ambushes(situation).items():
        for place, enemies in situation.enemies.items():
            close = _TANK_RANGE if _armed_vehicle(units) else _CLOSE - (situation.seat.ground.at(place).tem > 1)
            near = distance(lair.hex, place.hex) <= close
            if near and any(unit.fighting for unit in enemies) and _sees(situation, lair, place):
                yield Appear(ids(units))


def rejoin(situation: Situation) -> Iterator[Command]:
    """Those who hold no objective come out when the battle has passed them by."""
    lairs, scenario = hideouts(situation), situation.seat.scenario
    if not lairs:
        return
    losing = situation.enemy in situation.state.control
    if _attacking(situation) or (losing and situation.turns_left <= _LAST_TURNS):
        for lair, units in lairs.items():
            if not any(lair.hex in objective.hexes for objective in scenario.objectives):
                yield Appear(ids(units))


def _doubtful(situation: Situation, hexes: Sequence[Hex]) -> bool:
    """One of these is part of an objective, and could still hold a hidden enemy."""
    state, ground = situation.state, situation.seat.ground
    return hiding.suspected(state, situation.enemy) and any(
        "concealment" in ground.at(Location(hex)).traits
        and (situation.enemy, hex) not in hiding.suspicion(state).cleared
        and any(hex in objective.hexes for objective in situation.seat.scenario.objectives)
        for hex in hexes
    )


def _at_leisure(situation: Situation, place: Location) -> bool:
    return bool(situation.danger.standing[situation.land.number[place]] < _SAFE)


def searches(situation: Situation) -> Iterator[Command]:
    """As a move ends: of objectives that may hold a hidden enemy, or of a "?" by a half-squad, for others' fire."""
    suspects = [place for place, units in situation.enemies.items() if any(unit.concealed for unit in units)]
    scouts = suspects and any(unit.type.size == 2 for unit in situation.units)
    if not scouts and not hiding.suspected(situation.state, situation.enemy):
        return
    for unit in situation.able():
        if (here := unit.location) is None or not unit.multi_man or unit.concealed:
            continue
        beside = situation.seat.ground.exits(here)
        others = [place for place in beside if place.hex != here.hex]
        if (
            situation.turns_left
            and _doubtful(situation, [place.hex for place in others])
            and _at_leisure(situation, here)
        ):
            yield Search((unit.id,))
        for place in suspects if squads([unit]) < 1 else ():
            guns = [each for each in situation.units if each is not unit and each.location and not each.has_fired]
            ready = [each for each in guns if each.location and distance(each.location.hex, place.hex) <= _CLOSE]
            if place in beside and fighting_strength(ready) >= 2:
                yield Search((unit.id,))


def mopping_up(situation: Situation) -> Iterator[Command]:
    """With the least unit that will do, for prisoners, for hexes, or to be sure of a building."""
    map, objectives = situation.seat.map, situation.seat.scenario.objectives
    indoors = [(unit, unit.location) for unit in situation.units if unit.multi_man and unit.location]
    for unit, here in sorted(indoors, key=lambda each: worth(each[0])):
        if not (hexes := building_of(map, here.hex)):
            continue
        inside = [each for place, stack in situation.enemies.items() if place.hex in hexes for each in stack]
        if any(not each.broken for each in inside):
            continue
        wanted = [each for each, holder in zip(objectives, situation.state.control, strict=True) if holder != unit.side]
        gains = any(not each.building and each.hexes[0] in hexes for each in wanted)
        if gains or inside or (_doubtful(situation, hexes) and _at_leisure(situation, here)):
            yield MopUp((unit.id,))

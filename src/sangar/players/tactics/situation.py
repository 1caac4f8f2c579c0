"""One side's reading of its view, made afresh for each decision."""

from collections import Counter
from functools import cached_property
from math import ceil, floor
from random import Random

from sangar.core.hexes import PILLBOX, Location, distance
from sangar.players.tactics.danger import Batteries, Battery, Danger, Gun, battery, danger_of
from sangar.players.tactics.dust import in_dust
from sangar.players.tactics.gloom import by_night
from sangar.players.tactics.land import Land, land_of
from sangar.players.tactics.worth import squads, usual_squad
from sangar.tactical import sight
from sangar.tactical.catalog import UNKNOWN, UnitType
from sangar.tactical.game import TacticalGame
from sangar.tactical.hooks.brief import Brief
from sangar.tactical.marked_ground import marked_ground
from sangar.tactical.markers import MarkerKind
from sangar.tactical.modules.night.dark import NIGHT
from sangar.tactical.seat import TacticalSeat
from sangar.tactical.state import Phase
from sangar.tactical.units import Unit

_WAKING_RANGE = 3
"""A suspect counter is feared as rifles with this range, since it lies low while nobody is near."""
_HEEDED = 11
"""No move ends in reach of one that is farther from everybody, so its lines of sight are not traced."""


class Situation:
    def __init__(self, seat: TacticalSeat, chance: Random | None = None) -> None:
        self.seat = seat
        self.chance = chance
        self.side = seat.side
        self.view = seat.view()
        self.state = self.view.state
        self.enemy = self.state.enemy(self.side)
        self.night = NIGHT in self.state.slices
        own = [unit for _, unit in sorted(self.state.units.items()) if unit.side == self.side]
        self.units = [unit for unit in own if unit.on_foot and not unit.hidden_at]
        """Its Infantry and Cavalry, who are also all that `friends` and `able` list."""
        self.vehicles = [unit for unit in own if unit.vehicle and not unit.hidden_at]
        self.aboard = [unit for unit in own if unit.aboard and not unit.hidden_at]
        self.hidden = [unit for unit in own if unit.hidden_at]
        self.friends = self._stacks(self.side)
        self.enemies = self._stacks(self.enemy)

    def _stacks(self, side: str) -> dict[Location, list[Unit]]:
        places = sorted(self.state.hostile[self.state.enemy(side)])
        stacks = ((place, self.state.friends_at(place, side)) for place in places)
        if side == self.side and self.vehicles:
            stacks = ((place, [unit for unit in units if unit.on_foot]) for place, units in stacks)
        return {place: units for place, units in stacks if units}

    @cached_property
    def enemy_vehicles(self) -> list[Unit]:
        """The Known ones."""
        return [unit for stack in self.enemies.values() for unit in stack if unit.vehicle]

    @cached_property
    def game(self) -> TacticalGame:
        """One that holds only the view, with a dummy for each "?", for the engine's functions that take a game."""
        return self.seat.imagine({}, "", self.view)

    @cached_property
    def land(self) -> Land:
        """Without the dust of vehicles, which shifts with every hex that they enter."""
        ground, air = self.seat.ground, self.state.air
        lasting = tuple(marker for marker in ground.markers if marker.kind is not MarkerKind.VEHICLE_DUST)
        if len(lasting) < len(ground.markers):
            ground = marked_ground(ground.map, lasting, air, ground.sites)
        land = land_of(ground, air)
        land = by_night(land, self.state) if self.night else land
        return in_dust(land, air.dust) if air.dust else land

    def sees(self, viewer: Location, target: Location) -> bool:
        """Well enough to know who is there."""
        if self.seat.ground.line(viewer, target).blocked:
            return False
        return not (self.night and sight.indistinct(self.game, viewer, target))

    def in_objective(self, place: Location) -> bool:
        return any(place.hex in objective.hexes for objective in self.seat.scenario.objectives)

    @cached_property
    def usual_enemy(self) -> UnitType:
        return self.brief.enemy_squad if self.brief else usual_squad(self.seat.scenario, self.enemy)

    @cached_property
    def brief(self) -> Brief | None:
        return self.seat.brief(self.view)

    @cached_property
    def dormant(self) -> dict[Location, int]:
        """The Locations that hold only suspect counters, each with their number."""
        counted = Counter(self.brief.suspected if self.brief else ())
        return {
            place: count for place, count in counted.items() if all(unit.concealed for unit in self.state.at(place))
        }

    @cached_property
    def squads_per_marker(self) -> float:
        """The enemy squads that are due on the map and not accounted for, shared among his "?" to the nearest half."""
        forces = [each for each in self.seat.scenario.forces if each.side == self.enemy]
        seen = [unit for stack in self.enemies.values() for unit in stack]
        markers = sum(unit.type is UNKNOWN for unit in seen)
        if not forces or not markers:
            return 1
        due = [counter.type for force in forces if force.turn <= self.state.turn for counter in force.counters]
        vehicles = [type.strength for type in due if type.chassis]
        account = self.state.sides[self.enemy]
        gone = (sum(loss.points for loss in account.losses if loss.strength not in vehicles) + account.exit_points) / 2
        missing = sum(max(0, type.size - 1) for type in due if not type.chassis) / 2 - squads(seen) - gone
        return min(3, max(0.5, round(2 * missing / markers) / 2))

    @cached_property
    def batteries(self) -> Batteries:
        """The enemy stacks that can fire."""
        suspected = Gun((self.usual_enemy.firepower + 1) * self.squads_per_marker, self.usual_enemy.range)
        stacks = {place: battery(units, suspected) for place, units in self.enemies.items()}
        real = self.brief.real if self.brief else 1
        for place, count in self.dormant.items():
            near = any(distance(place.hex, each.hex) <= _HEEDED for each in self.state.hostile[self.enemy])
            rifles = Gun((self.usual_enemy.firepower + 1) * count * real, _WAKING_RANGE)
            stacks[place] = Battery((rifles,) * near, 0)
        for place, gun in self._suspected_guns().items():
            stacks[place] = stacks[place]._replace(guns=(*stacks[place].guns, gun))
        return tuple((place, each) for place, each in stacks.items() if each.guns)

    def _suspected_guns(self) -> dict[Location, Gun]:
        """The enemy's MMG and HMG that are due and not in sight: the best in his pillboxes, the rest shared out."""
        lairs = [place for place, stack in self.enemies.items() if any(unit.type is UNKNOWN for unit in stack)]
        if not lairs:
            return {}
        forces = [
            each for each in self.seat.scenario.forces if each.side == self.enemy and each.turn <= self.state.turn
        ]
        missing = [type for force in forces for counter in force.counters for type in counter.weapons if type.heavy]
        carried = [weapon for unit in self.state.units.values() for weapon in unit.weapons]
        for weapon in (*carried, *(each.weapon for each in self.state.dropped)):
            if weapon.type in missing:
                missing.remove(weapon.type)
        missing.sort(key=lambda type: -type.firepower)
        pillboxes = [place for place in lairs if place.level == PILLBOX]
        guns = {place: Gun(type.firepower, type.range) for place, type in zip(pillboxes, missing, strict=False)}
        if (rest := missing[len(guns) :]) and (others := [place for place in lairs if place not in guns]):
            share = Gun(round(sum(type.firepower for type in rest) / len(others)), rest[-1].range)
            guns |= dict.fromkeys(others, share)
        return guns

    @cached_property
    def rested_batteries(self) -> Batteries:
        """The same without their fire markers, which change too often to plan a way by."""
        return tuple(
            (place, Battery(tuple(gun._replace(fired=None) for gun in guns), leadership))
            for place, (guns, leadership) in self.batteries
        )

    @cached_property
    def danger(self) -> Danger:
        return danger_of(self.land, self.batteries)

    @cached_property
    def turns_left(self) -> int:
        """The side's own Player Turns that have not begun."""
        scenario, state = self.seat.scenario, self.state
        first = self.side == scenario.moves_first
        begun = state.turn - (not first and state.attacker != self.side)
        turns = min(scenario.turns, self.brief.last_turn) if self.brief else scenario.turns
        return (ceil if first else floor)(turns) - (0 if state.phase is Phase.SET_UP else begun)

    def able(self) -> list[Unit]:
        """The units that may have something to do in this step."""
        return [unit for unit in self.units if unit.id in self._selectable]

    def able_vehicles(self) -> list[Unit]:
        return [unit for unit in self.vehicles if unit.id in self._selectable]

    @cached_property
    def _selectable(self) -> set[str]:
        return {id for selection in self.seat.selections() for id in selection}

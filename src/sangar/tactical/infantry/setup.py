"""Setting up (A2.9)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from sangar.core.explain import Preview, Refusal
from sangar.core.game import Lazy
from sangar.core.hexes import PILLBOX, Location
from sangar.tactical.action import Action
from sangar.tactical.fortifications.allotments import unplaced
from sangar.tactical.fortifications.occupancy import entrenchment, fill, set_inside
from sangar.tactical.fortifications.works import Work, find, pillbox_around, works
from sangar.tactical.infantry.concealment import conceal_at_start
from sangar.tactical.infantry.hiding import conceals, hidden_in
from sangar.tactical.infantry.snipers import place_sniper
from sangar.tactical.infantry.stacking import overstacking
from sangar.tactical.module import Module
from sangar.tactical.mustering import raise_forces
from sangar.tactical.step import Route, Step
from sangar.tactical.units import ANY_ROLE, Unit, ids, labels

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame


def muster(game: TacticalGame) -> None:
    """Create the orders of battle. Everything is concealed until both sides have set up."""
    state = game.state
    works(state).keep(game.scenario.works)
    for unit, counter in raise_forces(game):
        if counter.at and unit.aboard:
            state.put(unit, counter.at)
        elif counter.at:
            _set_down(game, [unit], counter.at)
    first = game.scenario.sets_up_first
    state.steps += [SettingUp(state.enemy(first)), SettingUp(first)]


def _set_down(game: TacticalGame, units: Sequence[Unit], place: Location) -> None:
    """They go into any entrenchment there. B30.7: those in a hidden pillbox are hidden with it."""
    pillbox = pillbox_around(game.state, place)
    units = [unit for unit in units if unit.aboard not in ids(units)]
    for unit in units:
        if unit.aboard:
            unit.aboard, unit.rider, unit.ce = "", False, False
        set_inside(game.state, unit, False)
        unit.hidden_at = place if pillbox and not pillbox.known else None
        game.state.put(unit, None if unit.hidden_at else place)
        for passenger in game.state.carried_by(unit) if unit.vehicle else ():
            passenger.hidden_at = None
    fill(game.state, [unit for unit in units if unit.on_foot])


def finish_setting_up(game: TacticalGame) -> None:
    game.irreversible = True  # each side now sees the other's unconcealed units
    game.rule(conceal_at_start)(game, list(game.state.units.values()))
    for side in game.sides:
        place_sniper(game, side)


def set_up_area(game: TacticalGame, unit: Unit) -> tuple[Location, ...]:
    return () if unit.force is None else game.fitted_scenario.forces[unit.force].area


def _adjustable(game: TacticalGame, unit: Unit) -> bool:
    """It has an area to set up in, or it enters later in a game with vehicles to be loaded (A2.52)."""
    if set_up_area(game, unit) or any(module.prepares(game, unit) for module in game.hooked[Module.prepares]):
        return True
    if not game.scenario.mechanized or unit.force is None or not game.scenario.forces[unit.force].entry:
        return False
    later = [force for force in game.scenario.forces if force.side == unit.side and force.entry]
    return any(counter.type.chassis for force in later for counter in force.counters)


def _awaits_a_place(game: TacticalGame, unit: Unit) -> bool:
    return not (unit.location or unit.hidden_at or unit.aboard) and bool(set_up_area(game, unit))


def check_adjustable(game: TacticalGame, unit: Unit) -> None:
    if not _adjustable(game, unit):
        raise Refusal(f"The order of battle fixes how {unit.label} sets up.", "A2.9")


@dataclass(slots=True)
class SettingUp(Step):
    tag = "set-up"
    done = "Finish set-up"

    def actors(self, game: TacticalGame) -> list[Unit]:
        """Those that await a place come first, and among them those with the least choice."""
        sizes = [len(force.area) for force in game.fitted_scenario.forces]
        turns: list[tuple[bool, int, int, Unit]] = []
        for unit in [unit for unit in game.state.units.values() if unit.side == self.side]:
            size = 0 if unit.force is None else sizes[unit.force]
            if size or _adjustable(game, unit):
                placed = not size or bool(unit.location or unit.hidden_at or unit.aboard)
                turns.append((placed, size, len(turns), unit))
        return [turn[3] for turn in sorted(turns)]

    def prompt(self, game: TacticalGame) -> str:
        if waiting := len(self._unplaced(game)):
            return f"Set up: pick units, then a highlighted hex. {waiting} to place."
        if left := unplaced(game.state, game.scenario, self.side):
            return f"Everyone is placed. With no unit picked, place your fortifications: {', '.join(left)}."
        if (actors := self.actors(game)) and not any(unit.location or unit.hidden_at for unit in actors):
            if not any(unit.vehicle for unit in actors):
                said = (module.guidance(game, self.side) for module in game.hooked[Module.guidance])
                return next(filter(None, said), "Your units enter later. Adjust them, then finish the set-up.")
            return "Your units enter later. Pick one to load it, or to open or close its hatches; or finish the set-up."
        return "Everyone is placed. Adjust anything you like, then finish the set-up."

    def _unplaced(self, game: TacticalGame) -> list[Unit]:
        return [unit for unit in self.actors(game) if _awaits_a_place(game, unit)]

    def _crowded_out(self, game: TacticalGame, unit: Unit) -> bool:
        """The enemy, setting up first, has left it no room; or its area has no ground for it, as for a rider."""
        rules = []
        for place in Place.candidates(game, self.side, [unit]):
            try:
                game.plan(self.side, place)
            except Refusal as refusal:
                rules.append(refusal.rule)
            else:
                return False
        return "A5.1" not in rules or any(game.state.enemies_at(place, self.side) for place in set_up_area(game, unit))

    def check_finish(self, game: TacticalGame) -> None:
        waiting = self._unplaced(game)
        if not all(self._crowded_out(game, unit) for unit in waiting):
            raise Refusal(f"Still to be placed: {labels(waiting)}.", "A2.9")

    def warnings(self, game: TacticalGame) -> list[str]:
        waiting = self._unplaced(game)
        notes = [f"Left out of the battle for lack of room: {labels(waiting)}."] if waiting else []
        left = unplaced(game.state, game.scenario, self.side)
        return [*notes, f"Fortifications not placed: {', '.join(left)}."] if left else notes

    def finish(self, game: TacticalGame) -> None:
        for unit in self._unplaced(game):
            for each in (*game.state.carried_by(unit), unit):
                game.state.remove(each)
        if game.state.on_map(self.side):
            game.log("set-up", f"The {game.name(self.side)} side has set up", side=self.side)


@dataclass(frozen=True, slots=True)
class Place(Action):
    tag = "place"
    steps = (SettingUp,)
    roles = ANY_ROLE
    units: tuple[str, ...]
    at: Location

    @classmethod
    def candidates(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> Iterable[Place]:
        if overstacking(units):
            return ()  # no Location takes them all
        chosen, area = ids(units), set_up_area(game, units[0])
        pillboxes = [work.at for work in works(game.state).placed if work.kind is Work.PILLBOX and work.side == side]
        places = (*area, *(Location(at.hex, PILLBOX) for at in pillboxes if at in area))
        here = units[0].location or units[0].hidden_at
        return Lazy([at for at in places if at != here], partial(cls, chosen))

    @classmethod
    def routes(cls, game: TacticalGame, side: str, units: Sequence[Unit], mode: str) -> list[Route]:
        places = cls.candidates(game, side, units)
        return [Route(place.at, 0, (place,)) for place in places if game.allows(side, place)]

    def check(self, game: TacticalGame, side: str) -> list[Unit]:
        units = game.own(side, self.units, roles=ANY_ROLE)
        carried = [each for unit in units if unit.vehicle for each in game.state.carried_by(unit)]
        pillbox = pillbox_around(game.state, self.at, side)
        for unit in (*units, *carried):
            if (pillbox.at if pillbox else self.at) not in set_up_area(game, unit):
                raise Refusal(f"That is outside the set-up area of {unit.label}.", "A2.9")
            if unit.mounted and (self.at.level or find(game.state, self.at, Work.WIRE, known_to=side)):
                raise Refusal("Cavalry sets up on the ground, and never in wire.", "B26.42")
            if not unit.real and not pillbox and not conceals(game, self.at, side):
                raise Refusal("A dummy must set up in concealment terrain.", "A12.12")
        if game.state.enemies_at(self.at, side):
            raise Refusal("The enemy is already there.", "A2.9")
        present = (*game.state.at(self.at), *hidden_in(game.state, self.at, side))
        there = [unit for unit in present if unit.side == side and unit.id not in self.units]
        alighting = [replace(unit, aboard="") for unit in units if unit.aboard and unit.aboard not in self.units]
        if overstacking([*there, *units, *alighting], limit := pillbox.size if pillbox else game.ground.limit(self.at)):
            squads = ("one squad", "two squads", "three squads")[limit - 1]
            raise Refusal(f"No more than {squads} and four leaders may set up together there.", "A5.1")
        return units

    def preview(self, game: TacticalGame, plan: list[Unit]) -> Preview:
        side = plan[0].side
        work = pillbox_around(game.state, self.at, side) or entrenchment(game.state, self.at, side)
        what = [game.ground.at(Location(self.at.hex) if work else self.at).name, *([work.name] if work else [])]
        return Preview(f"Set up in {game.map.name(self.at)} ({', '.join(what)})")

    def run(self, game: TacticalGame, side: str, plan: list[Unit]) -> None:
        _set_down(game, plan, self.at)

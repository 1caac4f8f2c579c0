"""What desert ground does to vehicles and to shells (D2.52, F3-F7)."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Self

from sangar.boards.facts import Barrier, Depression, HexFacts, Terrain
from sangar.boards.layout import MapSpec
from sangar.boards.map import load_map
from sangar.core.explain import Term, total
from sangar.core.hexes import Location, neighbours
from sangar.tactical.air import EC
from sangar.tactical.ground import Ground
from sangar.tactical.hardware import Drive
from sangar.tactical.hooks.driving import Going, Hazard, Passage
from sangar.tactical.hooks.elements import Task
from sangar.tactical.infantry.cover import VEHICULAR, Cover
from sangar.tactical.infantry.crest import faces
from sangar.tactical.infantry.desert import fold_tem
from sangar.tactical.module import Mechanized
from sangar.tactical.modules.desert.climate import Desert
from sangar.tactical.modules.desert.wadis import TakeCrest, leave_crest
from sangar.tactical.units import Unit
from sangar.tactical.vehicles.terrain_chart import HORSE_DRAWN

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame
    from sangar.tactical.scenario import Scenario

_AXIS = ("german", "italian")
_FILTERS_FITTED = (1941, 10)
_HEAVY_TRUCK_PP = 29
"""By a house reading, a truck that carries so much weighs four tons."""
_HULL_HIGH = ("F4.5", "F6.5", "F7.5", "B20.92")
"""The rules of the TEM that a vehicle gives up for being Hull Down."""


def _sandy(facts: HexFacts) -> bool:
    return facts.landform is not None and facts.landform.sandy


def _stony(facts: HexFacts) -> bool:
    return facts.terrain is Terrain.HAMMADA


@lru_cache(maxsize=64)
def _has_desert(spec: MapSpec) -> bool:
    return any(
        facts.landform or facts.terrain in (Terrain.HAMMADA, Terrain.SCRUB) or facts.depression is Depression.WADI
        for facts in load_map(spec).hexes.values()
    )


class DesertTerrain(Mechanized):
    name = "desert-terrain"
    actions = (TakeCrest,)

    @classmethod
    def implied(cls, scenario: Scenario) -> Self | None:
        named = any(isinstance(module, Desert) for module in scenario.modules)
        return cls() if named or (scenario.mechanized and _has_desert(scenario.map)) else None

    def unreliable(self, game: TacticalGame, vehicle: Unit) -> bool:
        """D2.52. Without the module `desert`, a desert map is taken to lie in North Africa."""
        african = stated.settings.north_africa if (stated := game.module(Desert)) else game.ground.desert
        return african and game.scenario.date < _FILTERS_FITTED and vehicle.type.army.id in _AXIS

    def drive_entry(self, game: TacticalGame, vehicle: Unit, passage: Passage, going: Going) -> Going:
        facts = game.ground.facts(passage.to)
        if game.state.air.ec in (EC.WET, EC.MUD) and any(term.rule == "F7.3" for term in going.terms):
            going = going._replace(terms=(*going.terms, Term(-1, "the sand is wet", "F7.3")))
        if going.road or going.track or not (hazards := _hazards(game, vehicle, passage.to, passage)):
            return going
        if passage.slowly and any(hazard.immobilizes for hazard in hazards):
            going = going._replace(terms=(*going.terms, Term(total(going.terms), "doubled for care", "F3.31")))
            hazards = [each for each in hazards if _stony(facts) or not each.immobilizes]
        return going._replace(hazards=(*going.hazards, *hazards))

    def drive_turn(self, game: TacticalGame, vehicle: Unit, at: Location, going: Going) -> Going:
        if going.road or any(game.ground.facts(at).tracks) or not (hazards := _hazards(game, vehicle, at, None)):
            return going
        return going._replace(hazards=(*going.hazards, *hazards))

    def hull_down(self, game: TacticalGame, vehicle: Unit, origin: Location) -> bool:
        """F4.5, F5.42, F6.5, F7.5."""
        ground, here = game.ground, vehicle.vantage
        assert here is not None and vehicle.location is not None
        if vehicle.crest is None:
            return fold_tem(ground, origin, here) is not None
        return faces(ground, vehicle.location, vehicle.crest, origin.hex) and ground.height(origin) <= ground.height(
            here
        )

    def cover(
        self, game: TacticalGame, found: Cover, origin: Location | None, target: Location, posture: tuple[str, ...]
    ) -> Cover:
        masked = VEHICULAR in posture and found.tem is not None and found.tem.rule in _HULL_HIGH
        return found._replace(tem=None) if masked else found

    def task_terms(self, game: TacticalGame, task: Task, place: Location) -> Iterator[Term]:
        facts, dry = game.ground.facts(place), game.state.air.ec not in (EC.WET, EC.MUD)
        if task == "splinters" and not place.level and _stony(facts):
            yield Term(-1, "flying stones in hammada", "F3.4")
        elif task == "shell-firepower" and not place.level and _sandy(facts) and dry:
            yield Term(0.5, "in soft sand", "F7.4", times=True)

    def vehicle_starting(self, game: TacticalGame, vehicle: Unit) -> None:
        leave_crest(game, vehicle)

    def vehicle_leaving(self, game: TacticalGame, vehicle: Unit, passage: Passage) -> None:
        leave_crest(game, vehicle)

    def settling(self, game: TacticalGame) -> None:
        """Those aboard are on the crest if their vehicle is. One that has gone into Motion has left it."""
        units = game.state.units
        for unit in units.values():
            if unit.aboard:
                unit.crest = units[unit.aboard].crest if unit.aboard in units else None
            elif unit.motion and unit.crest is not None:
                leave_crest(game, unit)


def _hazards(game: TacticalGame, vehicle: Unit, at: Location, passage: Passage | None) -> list[Hazard]:
    """F3.31, F7.31: the hammada check comes first."""
    if at.hex not in game.ground.near_sand_or_stones:
        return []
    facts, drive, hazards = game.ground.facts(at), vehicle.chassis.drive, []
    around = _open_to(game.ground, at)
    heavy = [Term(1, "a heavy truck that is not British-built", "F3.31")] * _heavy(vehicle)
    if drive is not Drive.TRACKED and drive not in HORSE_DRAWN and (_stony(facts) or any(map(_stony, around))):
        terms = [] if passage and passage.slowly else [Term(1, "at full speed", "F3.31")]
        terms += heavy + [Term(-1, "only beside the hammada", "F3.31")] * (not _stony(facts))
        hazards.append(Hazard("hammada", "F3.31", tuple(terms), "Hammada Check", usual=False, immobilizes=True))
    if _sandy(facts) or any(map(_sandy, around)):
        crest = passage is not None and passage.side is not None and facts.barriers[passage.side] is Barrier.DUNE_CREST
        marks = (
            (vehicle.chassis.pressure, "ground pressure"),
            (drive is not Drive.TRACKED, "not fully tracked"),
            (bool(heavy), "a heavy truck that is not British-built"),
            (crest, "across a dune crest"),
            (-(not _sandy(facts)), "only beside the sand"),
            (-(game.state.air.ec in (EC.WET, EC.MUD)), "the sand is wet"),
        )
        drm = tuple(Term(int(value), label, "F7.31") for value, label in marks if value)
        hazards.append(Hazard("sand", "F7.31", drm, "Sand Bog Check", usual=False))
    return [hazard for hazard in hazards if total(hazard.terms) >= 0]


def _open_to(ground: Ground, at: Location) -> list[HexFacts]:
    """The hexes whose sand or stones spill into this one, which must be Open Ground."""
    facts = ground.facts(at)
    if facts.terrain is not Terrain.OPEN:
        return []
    beside = zip(neighbours(at.hex), facts.barriers, strict=True)
    return [each for hex, barrier in beside if barrier is not Barrier.CLIFF and (each := ground.map.hexes.get(hex))]


def _heavy(vehicle: Unit) -> bool:
    british = (vehicle.type.army.weapons or vehicle.type.army.id) == "british"
    return vehicle.chassis.drive is Drive.TRUCK and vehicle.chassis.capacity >= _HEAVY_TRUCK_PP and not british

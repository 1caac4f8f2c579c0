"""Overrides that change the map: a corrected hex or hexside, and markers put down or picked up."""

from dataclasses import dataclass

from sangar.boards.layout import MapSpec
from sangar.boards.map import Map, load_map
from sangar.core.errors import InputError
from sangar.core.explain import Refusal
from sangar.core.hexes import Hex, Location, distance
from sangar.tactical.corrections import corrected
from sangar.tactical.game import TacticalGame
from sangar.tactical.ground import Ground, ground_of
from sangar.tactical.infantry.movement import Moving
from sangar.tactical.invariants import places_in
from sangar.tactical.markers import Marker, MarkerKind, misplaced, with_marker
from sangar.tactical.overrides import Override, as_sentence
from sangar.tactical.state import Dropped, Phase


@dataclass(frozen=True, slots=True)
class CorrectTerrain(Override):
    """Set what a hex holds, or the side that it shares with another, for the rest of this game."""

    tag = "correct-terrain"
    hex: Hex
    words: tuple[str, ...] = ()
    """As in a scenario's `terrain`. With none, the place goes back to what the scenario has."""
    toward: Hex | None = None

    @property
    def _hexes(self) -> tuple[Hex, ...]:
        return (self.hex,) if self.toward is None else (self.hex, self.toward)

    def check(self, game: TacticalGame, side: str) -> MapSpec:
        if not all(hex in game.map.hexes for hex in self._hexes):
            raise Refusal("There is no such hex on this map.")
        spec = corrected(game.map, game.scenario.map, self._hexes, self.words)
        if spec == game.state.map:
            raise Refusal("That would change nothing.")
        try:
            ground = ground_of(load_map(spec))
        except InputError as error:
            raise Refusal(as_sentence(error)) from None
        if not any(map(ground.standable, ground.map.locations)):
            raise Refusal("That would leave nowhere to stand.")
        for step in game.state.steps:
            bypassed = step.pace.at if isinstance(step, Moving) and step.pace.corners else None
            stranded = any(game.ground.standable(place) and not ground.standable(place) for place in places_in(step))
            if stranded or (bypassed and bypassed.hex in self._hexes):
                raise Refusal("A move, rout or Close Combat is under way there. Finish it first.")
        return spec

    def run(self, game: TacticalGame, side: str, plan: MapSpec) -> None:
        place, before = "-".join(map(game.map.name, self._hexes)), game.map
        words = ", ".join(dict.fromkeys(word.strip().lower() for word in self.words))
        game.note_override(side, f"corrected {place} to {words}" if words else f"took back the correction of {place}")
        game.state.map = plan
        game.follow_map()
        _resettle(game, before)


def _resettle(game: TacticalGame, before: Map) -> None:
    """Whatever was in a Location that has gone, or is now under water, goes to the nearest that will hold it."""
    state, ground = game.state, game.ground
    for place in sorted(place for place in state.stacks if not ground.standable(place)):
        units, to = list(state.at(place)), _refuge(ground, place)
        in_melee = [unit for unit in units if unit.melee]
        for unit in units:
            state.put(unit, to)
        for unit in in_melee:
            unit.melee = True
        for owner in game.sides:
            if own := [unit for unit in units if unit.side == owner]:
                deed = f"is shifted from {before.name(place)} to {game.map.name(to)}"
                game.tell("note", own, deed, secret=state.phase is Phase.SET_UP)
    state.dropped = [Dropped(_refuge(ground, place), weapon) for place, weapon in state.dropped]
    state.residuals = tuple(each for each in state.residuals if ground.holds(each.location))
    gone = set(before.locations).difference(game.map.locations)
    state.volleys = tuple(each for each in state.volleys if each.origin not in gone and each.target not in gone)
    markers, state.markers = state.markers, ()
    for kind, at in markers:
        state.markers = with_marker(state.markers, Marker(kind, at if ground.holds(at) else _refuge(ground, at)))
    game.follow_map()


def _refuge(ground: Ground, place: Location) -> Location:
    if ground.standable(place):
        return place
    return min(
        filter(ground.standable, ground.map.locations),
        key=lambda other: (distance(other.hex, place.hex), abs(other.level - place.level)),
    )


@dataclass(frozen=True, slots=True)
class AddMarker(Override):
    tag = "add-marker"
    marker: MarkerKind
    at: Location

    def check(self, game: TacticalGame, side: str) -> Marker:
        marker = Marker(MarkerKind(self.marker), self.at)
        if not game.ground.holds(self.at):
            raise Refusal("There is no such Location on this map.")
        if why := misplaced(game.state.markers, marker):
            raise Refusal(f"{why.capitalize()}.")
        if marker not in with_marker(game.state.markers, marker):
            raise Refusal("The blaze there would consume a wreck.", "D10.41")
        return marker

    def run(self, game: TacticalGame, side: str, plan: Marker) -> None:
        game.note_override(side, f"put a {plan.kind.label} marker in {game.map.name(self.at)}")
        game.state.markers = with_marker(game.state.markers, plan)
        game.follow_map()


@dataclass(frozen=True, slots=True)
class RemoveMarker(Override):
    tag = "remove-marker"
    marker: MarkerKind
    at: Location

    def check(self, game: TacticalGame, side: str) -> int:
        if (self.marker, self.at) not in game.state.markers:
            raise Refusal("There is no such marker.")
        return game.state.markers.index((self.marker, self.at))

    def run(self, game: TacticalGame, side: str, plan: int) -> None:
        markers = game.state.markers
        game.note_override(side, f"removed a {markers[plan].kind.label} marker from {game.map.name(self.at)}")
        game.state.markers = markers[:plan] + markers[plan + 1 :]
        game.follow_map()

"""A scenario or a solitaire mission of ASL, as the subject of a simulation."""

import hashlib
from collections import Counter
from collections.abc import Collection, Sequence
from functools import partial
from typing import ClassVar, Literal, Self

from sangar import registry
from sangar.boards.layout import MapSpec
from sangar.boards.map import Map, load_map
from sangar.core import codec
from sangar.core.codec import Data
from sangar.core.hexes import Hex
from sangar.core.match import HUMAN
from sangar.players.match import Chair, Seating
from sangar.players.simulation import play_out
from sangar.players.standard import Standard
from sangar.players.standard.instinct.warming import warm_up
from sangar.simulation.order import Toll
from sangar.simulation.subject import Contest, Ending
from sangar.solitaire.mission import is_mission, mission_of
from sangar.solitaire.tables import own_files
from sangar.tactical.game import TacticalGame
from sangar.tactical.module import Hooked, Module
from sangar.tactical.scenario import Scenario
from sangar.tactical.state import Loss
from sangar.tactical.units import Unit
from sangar.tactical.victory import casualty_points


class _Coroner(Module):
    """Notes where losses are taken. It only listens, and is no part of the game's rules or state."""

    name = "coroner"

    def __init__(self, game: TacticalGame) -> None:
        self._game = game
        self._places: dict[str, list[Hex]] = {side: [] for side in game.sides}
        game.hooked = Hooked((*game.modules, self))

    def lost(self, game: TacticalGame, unit: Unit, loss: Loss) -> None:
        imagined = game is not self._game
        if not (imagined or loss.captured) and (place := unit.location or unit.hidden_at):
            self._places[unit.side].append(place.hex)

    def ending(self) -> Ending | None:
        state = self._game.state
        if state.result is None:
            return None
        return Ending(*state.result, state.turn, {side: self._toll(side) for side in self._places})

    def _toll(self, side: str) -> Toll:
        state = self._game.state
        counters = Counter(loss.strength + " (captured)" * loss.captured for loss in state.sides[side].losses)
        return Toll(casualty_points(state, side, self._game.scenario.scoring), dict(counters), self._places[side])


class TacticalSubject:
    game: ClassVar[Literal["tactical", "gazala"]] = "tactical"

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.text = scenario, scenario.text
        self.title = scenario.title
        if scenario.balance:
            self.title += f", with the {scenario.name_of(scenario.balance)} balance"
        self.sides = {id: side.name for id, side in scenario.sides.items()}
        self.balances = {id: side.balance for id, side in scenario.sides.items() if side.balance}
        self.balances.pop(scenario.balance or "", None)

    @classmethod
    def find(cls, id_or_file: str, balance: str | None) -> Self:
        return cls(registry.with_balance(registry.load_scenario(id_or_file), balance))

    @classmethod
    def from_text(cls, text: str, balance: str) -> Self:
        return cls(registry.with_balance(registry.scenario_from_text(text, "the scenario"), balance))

    @property
    def maps(self) -> list[MapSpec]:
        """At the start, and with each board that a mission may add. A hex keeps its place as the map grows."""
        added = mission_of(self.scenario).boards if is_mission(self.scenario) else ()
        return [self.scenario.map, *(board.map for board in added)]

    def seat(self, names: Sequence[str] | None) -> tuple[str, ...]:
        usual = [registry.DEFAULT_OPPONENT] * (1 if self.scenario.opponent else 2)
        seated = registry.players_for(self.scenario, names or usual)
        for name in seated:
            registry.player(name)
        return tuple(seated)

    def surroundings(self) -> object:
        tables = own_files() if self.scenario.opponent else {}
        return [
            [load_map(spec).hashes for spec in self.maps],
            {name: hashlib.sha256(path.read_bytes()).hexdigest() for name, path in tables.items()},
        ]

    def start(self, seed: str, players: Sequence[str]) -> Contest:
        game = registry.new_game(self.scenario, seed)
        game.map.seen_from(game.map.locations[0])  # loading the LOS kernel is no part of playing
        seated = dict(zip(game.sides, map(registry.player, players), strict=True))
        if any(isinstance(player, Standard) for player in seated.values()):
            warm_up()  # nor is loading the networks
        return Contest(game, partial(play_out, game, seated), _Coroner(game).ending)

    def map_with(self, hexes: Collection[Hex]) -> Map:
        """The smallest that holds them all."""
        return next(map for map in (load_map(spec) for spec in self.maps) if all(hex in map.hexes for hex in hexes))

    def hex_name(self, hex: Hex) -> str:
        return self.map_with([hex]).name(hex)

    def onlookers(self) -> Data:
        names = registry.players_for(self.scenario, [HUMAN] * (1 if self.scenario.opponent else 2))
        return codec.dump(Seating({side: Chair(name) for side, name in zip(self.sides, names, strict=True)}))

"""One side's half of the door. For speed it hands out the game's own units, which a player must only read."""

from collections.abc import KeysView, Mapping, Sequence
from typing import Any

from sangar.core.player import Seat
from sangar.core.procedure import Command, Question
from sangar.gazala import movement, supply, weather
from sangar.gazala.bombardment import Salvo, salvo
from sangar.gazala.forces import ENEMY
from sangar.gazala.forecast import Forecast, forecast
from sangar.gazala.game import GazalaGame
from sangar.gazala.ground import Ground
from sangar.gazala.scenario import Scenario
from sangar.gazala.state import Phase, Segment, Strike, Unit
from sangar.gazala.view import View, view_of


class GazalaSeat(Seat[GazalaGame]):
    def view(self) -> View:
        return view_of(self._game, self.side)

    @property
    def scenario(self) -> Scenario:
        return self._game.scenario

    @property
    def ground(self) -> Ground:
        return self._game.ground

    @property
    def day(self) -> int:
        return self._game.state.day

    @property
    def phase(self) -> Phase:
        return self._game.state.phase

    @property
    def segment(self) -> Segment:
        return self._game.state.segment

    @property
    def can_see(self) -> bool:
        return weather.can_see(self._game.state)

    @property
    def question(self) -> Question | None:
        question = self._game.question
        return question if question and question.side == self.side else None

    @property
    def command_points(self) -> int:
        return self._game.state.accounts[self.side].command_points

    @property
    def air_points_today(self) -> int:
        account = self._game.state.accounts[self.side]
        return account.morning_air + account.afternoon_air

    @property
    def taken(self) -> Mapping[int, int]:
        return self._game.state.taken

    @property
    def assaults(self) -> Mapping[int, str]:
        return self._game.state.assaults

    @property
    def stacks(self) -> Mapping[int, Sequence[Unit]]:
        """Its own, by hex."""
        return self._game.positions.stacks[self.side]

    def actors_now(self) -> list[Unit]:
        return self._game.actors_now(self.side)

    def members(self, formation: str) -> list[Unit]:
        """Of one of its own formations, on the map."""
        units = self._game.members.get(formation, [])
        return [unit for unit in units if unit.hex] if units and units[0].side == self.side else []

    @property
    def enemy_hexes(self) -> KeysView[int]:
        return self._game.positions.stacks[ENEMY[self.side]].keys()

    def enemy(self, hex: int) -> tuple[list[Unit], bool]:
        """The enemies in a hex that have been seen, and whether there are others."""
        stack = self._game.positions.at(ENEMY[self.side], hex)
        known = [unit for unit in stack if unit.seen]
        return known, len(known) < len(stack)

    def enemy_controls(self, hex: int) -> bool:
        return self._game.positions.controls(ENEMY[self.side], hex)

    def near_enemy(self, reach: int) -> frozenset[int]:
        return self._game.positions.near(ENEMY[self.side], reach)

    def plan(self, command: Command) -> Any:
        """What the rules make of a command. Raises `Refusal`."""
        return self._game.plan(self.side, command)

    def reach(self, units: Sequence[Unit]) -> Mapping[int, int]:
        return movement.reach(self._game, units).costs

    def has_room(self, units: Sequence[Unit], hex: int) -> bool:
        return movement.has_room(self._game, units, hex)

    def forecast(self, units: Sequence[Unit], target: int, immediate: bool = False) -> Forecast:
        """Of a legal attack, whose every opponent is adjacent and so has been seen."""
        return forecast(self._game, units, target, immediate)

    def salvo(self, strike: Strike) -> Salvo:
        return salvo(self._game, strike, known_only=True)

    def supplied_from_edge(self) -> Mapping[int, int]:
        return supply.from_edge(self._game, self.side).costs

    def supplied_from(self, hq: int) -> Mapping[int, int]:
        return supply.from_corps(self._game, self.side, hq).costs

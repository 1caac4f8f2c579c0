"""What the rules for starshells and IR remember, and the step that gives a side its chance of them."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Self, cast

from sangar.core.hexes import Hex
from sangar.tactical.infantry.lane_paths import Hand
from sangar.tactical.state import Phase, State
from sangar.tactical.step import Step
from sangar.tactical.units import Unit

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

SLICE = "flares"


class Attempt(NamedTuple):
    """A Usage dr of this phase."""

    side: str
    hex: Hex
    mortar: str = ""
    """Empty for a starshell."""
    secret: bool = False


class FixedLine(NamedTuple):
    """A Bore Sighted Fire Lane that must be laid again in each enemy Movement Phase (E1.71)."""

    side: str
    weapon: str
    hand: Hand


@dataclass(slots=True)
class Signals:
    attempts: tuple[Attempt, ...] = ()
    late: bool = False
    """SMOKE or a FFE has been fired in this phase, which is therefore past its start."""
    engines: tuple[Hex, ...] = ()
    """Where the ATTACKER's motorized vehicles have moved or turned in this Player Turn, until the first flare."""
    missions: tuple[tuple[int, int], ...] = ()
    """Each battery whose IR mission stands at FFE:2, with the Player Turn of its first round."""
    lines: tuple[FixedLine, ...] = ()
    cue: str = ""
    """The side that has fresh cause for a flare in the present step."""
    cued: tuple[str, ...] = ()
    """The sides that have had such a cue in this phase."""
    told: tuple[str, ...] = ()
    """The sides that have been asked about a flare in this game."""

    def copy(self) -> Self:
        return copy(self)

    def veil(self, side: str | None) -> None:
        self.attempts = tuple(each for each in self.attempts if each.side == side or not each.secret)
        self.lines = tuple(each for each in self.lines if each.side == side)
        self.cue = self.cue if self.cue == side else ""
        self.cued = tuple(each for each in self.cued if each == side)
        self.told = tuple(each for each in self.told if each == side)


def signals(state: State) -> Signals:
    return cast(Signals, state.slices[SLICE])


@dataclass(slots=True)
class Lighting(Step):
    """E1.921: before the enemy moves, or before a side's own observers call."""

    tag = "starshells"
    done = "Go on"
    idle: bool = False

    def incidental(self) -> bool:
        return self.idle

    def prompt(self, game: TacticalGame) -> str:
        if game.state.phase is Phase.MOVEMENT:
            return "The enemy is about to move. Pick units to fire starshells, or go on."
        return "Pick units to fire starshells before your observer calls, or go on."

    def actors(self, game: TacticalGame) -> list[Unit]:
        return [unit for unit in game.state.on_map(self.side) if unit.fighting]

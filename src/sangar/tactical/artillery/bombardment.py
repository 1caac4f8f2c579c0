"""Bombardment (C1.8): the shelling of a whole board before play begins."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean
from typing import TYPE_CHECKING, ClassVar, cast

from sangar.boards.lattice import LETTERS
from sangar.boards.map import Map
from sangar.core.explain import Area, Odds, Preview, Refusal, Term
from sangar.core.hexes import Hex
from sangar.core.procedure import Procedure, Roll
from sangar.tactical.action import Action
from sangar.tactical.artillery.forecast import own_places
from sangar.tactical.artillery.guidance import Advice, Guided
from sangar.tactical.artillery.pounding import pound
from sangar.tactical.module import Support
from sangar.tactical.state import Phase, State
from sangar.tactical.units import Unit

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

SLICE = "bombardment"
_HALVES = {"A-Q": LETTERS[:17], "Q-GG": LETTERS[16:]}
_LABEL = re.compile(r"([A-Z]*)(\d*)")
_USUAL_DRM = (0, 0, 0, 6, 6, 6)
_NUMBERS = range(1, 11)


@dataclass(slots=True)
class Barrage:
    """The module's slice."""

    falling: str = ""
    """The side whose shells are coming down in the command in flight."""

    def copy(self) -> Barrage:
        return Barrage(self.falling)

    def veil(self, side: str | None) -> None:
        return None


def _barrage(state: State) -> Barrage:
    return cast(Barrage, state.slices[SLICE])


def _printed(label: str) -> tuple[str, ...]:
    match = _LABEL.match(label)
    return match.groups() if match else ("", "")


def _chance_spared(drms: Sequence[int]) -> float:
    """For a hex of any number."""
    return fmean(1 - (5 / 6) ** sum(0 < number - drm <= 6 for drm in drms) for number in _NUMBERS)


def sectors(map: Map) -> dict[str, tuple[Hex, ...]]:
    """C1.81: each board, and each two half boards that touch, by name."""
    found = {f"board {board}": map.board_hexes(board) for board in map.board_names}
    halves = [
        (board, rows, [hex for hex in map.board_hexes(board) if _printed(map.label(hex, board))[0] in letters])
        for board in map.board_names
        for rows, letters in _HALVES.items()
    ]
    for (board, rows, one), (other, more, two) in combinations(halves, 2):
        if board != other and len(set(one) & set(two)) > 1:
            found[f"rows {rows} of board {board} and {more} of board {other}"] = tuple(dict.fromkeys((*one, *two)))
    return found


@dataclass(slots=True)
class Bombarding(Guided):
    tag = "bombardment"
    done: ClassVar[str] = "Call it off"
    area: tuple[Hex, ...] = ()
    """Empty if the player chooses it."""
    drms: tuple[int, ...] = _USUAL_DRM
    """One for each dr that finds a hex number to spare."""

    def choices(self, game: TacticalGame) -> dict[str, tuple[Hex, ...]]:
        return {"the target area": self.area} if self.area else sectors(game.map)

    def prompt(self, game: TacticalGame) -> str:
        return "Your Bombardment comes down before the first turn."

    def advice(self, game: TacticalGame) -> Advice:
        return Advice("Bombardment", "Dice spare some lines of hexes. Everybody in the others takes a 2MC (C1.8).")

    def warnings(self, game: TacticalGame) -> list[str]:
        return ["The Bombardment cannot be used later (C1.81)."]


@dataclass(frozen=True, slots=True)
class Bombard(Action):
    tag = "bombard"
    steps = (Bombarding,)
    offered = False
    sector: str

    @classmethod
    def general(cls, game: TacticalGame, side: str) -> Iterator[Bombard]:
        return map(cls, cast(Bombarding, game.state.steps[-1]).choices(game))

    def check(self, game: TacticalGame, side: str) -> tuple[Hex, ...]:
        if not (area := cast(Bombarding, game.state.steps[-1]).choices(game).get(self.sector)):
            raise Refusal("A Bombardment covers one board, or two half boards that touch.", "C1.81")
        return area

    def preview(self, game: TacticalGame, plan: tuple[Hex, ...]) -> Preview:
        friends = tuple(place.hex for place in own_places(game, game.state.steps[-1].side) if place.hex in plan)
        notes = ["Men take a 2MC, less their TEM. Buildings, wire, mines, vehicles and weapons check too (C1.82)."]
        if friends:
            notes.insert(0, "It falls on your own men too, who are ringed in red, at 1 less morale (C1.54).")
        spared = _chance_spared(cast(Bombarding, game.state.steps[-1]).drms)
        odds = Odds("Each hex", (("Shelled", 1 - spared), ("Spared", spared)))
        areas = (Area("stray", plan), Area("danger", friends))
        return Preview(f"Bombard {self.sector}", (), (odds,), tuple(notes), areas)

    def run(self, game: TacticalGame, side: str, plan: tuple[Hex, ...]) -> Procedure[None]:
        drms = cast(Bombarding, game.state.steps.pop()).drms
        dice: tuple[int, ...] = yield Roll(side, "The hex numbers that the Bombardment spares", len(drms))
        numbers = [die + drm for die, drm in zip(dice, drms, strict=True)]
        spared = [str(each) for each in range(11) if (each or 10) in numbers]
        text = f"The Bombardment of {self.sector} spares the hexes numbered {', '.join(spared) or 'over 10'}"
        game.log("artillery", text, side=side, dice=dice, rule="C1.81")
        _barrage(game.state).falling = side
        for hex in plan:
            if _printed(game.map.label(hex))[1] not in spared:
                yield from pound(game, side, hex)
        _barrage(game.state).falling = ""


@dataclass(frozen=True)
class Bombardment(Support):
    name = SLICE
    actions = (Bombard,)
    steps = (Bombarding,)
    slice_type = Barrage
    areas: tuple[tuple[str, tuple[Hex, ...]], ...] = ()
    """Each side that has one, with its area if the scenario fixes that."""
    immunities: tuple[tuple[str, tuple[int, ...]], ...] = ()
    """The sides whose `Bombarding.drms` the scenario changes."""

    def describe(self) -> str:
        said = [f"The {side.title()} side opens with a Bombardment (C1.8)." for side, _ in self.areas]
        for side, drms in self.immunities:
            said.append(f"The {side.title()} dice for immune hexes have drm of {', '.join(map(str, drms))}.")
        return " ".join(said)

    def phase_begun(self, game: TacticalGame) -> None:
        state = game.state
        if (state.turn, state.phase, state.attacker) == (1, Phase.RALLY, game.scenario.moves_first):
            state.steps += [
                Bombarding(side, area, dict(self.immunities).get(side, _USUAL_DRM)) for side, area in self.areas
            ]

    def morale_level(self, game: TacticalGame, unit: Unit) -> Iterator[Term]:
        if _barrage(game.state).falling == unit.side and not (unit.hero or unit.heroic or unit.berserk):
            yield Term(-1, "under its own Bombardment", "C1.54")

"""The command to move: one step of a stack, and the routes that such steps make (A4)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from sangar.boards.facts import Terrain
from sangar.core.explain import Figure, Preview, Refusal, Term, number, total
from sangar.core.hexes import Location, neighbours
from sangar.core.procedure import Procedure
from sangar.tactical import control, walls
from sangar.tactical.action import Action
from sangar.tactical.infantry import casualties, concealment
from sangar.tactical.infantry.allowance import allowance, may_double_time
from sangar.tactical.infantry.crest import whither
from sangar.tactical.infantry.movement import Movement, Moving, draw_fire, pace_of, take_pace
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.infantry.rowhouses import exposed_corner
from sangar.tactical.infantry.strides import (
    Leg,
    Mode,
    Stride,
    cheapest_ways,
    check_together,
    double_time_bonus,
    legs,
    stride,
)
from sangar.tactical.step import Route
from sangar.tactical.units import Unit, ids

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

_NAMES = {"normal": "Move", "assault": "Assault Move", "double-time": "Double Time", "minimum": "Minimum Move"}
_NOTES = {
    "assault": "No −1 for moving, and no second step (A4.61).",
    "double-time": "The units become CX: +1 to their own fire until their next Movement Phase (A4.51).",
    "minimum": "The units end pinned and CX (A4.134).",
}


@dataclass(frozen=True, slots=True)
class Move(Action):
    """One step of a stack. Naming only some of a moving stack splits it."""

    tag = "move"
    steps = (Movement, Moving)
    units: tuple[str, ...]
    to: Location
    mode: Mode = "normal"
    bypass: tuple[int, ...] = ()
    """The sides of the hex to skirt, in order."""
    off_road: bool = False
    """Pay for the hex's cover, instead of keeping to the road or between the shellholes."""
    walkers: tuple[str, ...] = ()
    """Those who stay out of the Double Time that this step declares."""
    crest: int | None = None
    """The bank to line. Such moves are offered as `Crest`."""

    @classmethod
    def candidates(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> Iterator[Move]:
        try:
            pace = pace_of(game, units)
        except Refusal:
            return
        modes: list[Mode] = ["normal"] if pace.double_time else ["normal", "double-time"]
        if not pace.spent:
            modes += ["assault", "minimum"]
        chosen, left = ids(units), total(allowance(units, pace.double_time, pace.all_road)) - pace.spent
        for mode in modes:
            if left + (double_time_bonus(pace) if mode == "double-time" else 0) >= 1:
                yield from (cls(chosen, *leg) for leg in legs(game, units, pace, mode))

    @classmethod
    def routes(cls, game: TacticalGame, side: str, units: Sequence[Unit], mode: str) -> list[Route]:
        return _routes(game, units, mode)

    def check(self, game: TacticalGame, side: str) -> tuple[list[Unit], Pace, Stride]:
        units = game.own(side, self.units)
        pace = pace_of(game, units)
        check_together(game, units, self.to)
        if self.walkers and (self.mode != "double-time" or pace.double_time or set(self.walkers) - set(self.units)):
            raise Refusal("Only units of a stack that is declaring Double Time can stay out of it.", "A4.5")
        movers = [replace(unit, winded=True) if unit.id in self.walkers else unit for unit in units]
        return units, pace, stride(game, movers, pace, Leg(self.to, self.mode, self.bypass, self.off_road), self.crest)

    def preview(self, game: TacticalGame, plan: tuple[list[Unit], Pace, Stride]) -> Preview:
        units, before, (pace, cost, budget, tiring) = plan
        notes = [_NOTES[self.mode]] if self.mode in _NOTES else []
        if pace.exposed and not (terrain := game.ground.at(self.to)).open:
            notes.append(f"At this price the units move in the open, outside the cover of the {terrain.name} (A4.132).")
        if holder := walls.rival_holder(game, self.to, units[0].side):
            notes.append(f"The enemy in {game.map.name(holder)} has Wall Advantage: no wall TEM against him (B9.31).")
        if game.options.free_los and exposed_corner(game, units[0].side, before, self.to) is not None:
            notes.append("The way leads outside, by a corner that can be fired on as Open Ground (B23.71).")
        if tiring:
            notes.append("The deep water makes the units CX (B20.43).")
        if "fording" in game.ground.at(self.to).traits:
            notes.append("Fording is Hazardous Movement: −2 to all fire at the units until they are out (B21.41).")
        if self._meets_suspects(game, units[0].side):
            notes.append('If anyone real is under that "?", the units are turned back and their move ends (A12.15).')
        if firepower := game.state.residual(self.to):
            notes.append(f"{firepower} Residual FP will attack there (A8.22).")
        summary = f"{_NAMES[self.mode]} {self._whither(game, before)}: {number(total(cost))} MF"
        return Preview(summary, (Figure("MF cost", cost), Figure("MF allowance", budget)), notes=tuple(notes))

    def _whither(self, game: TacticalGame, before: Pace) -> str:
        if not self.bypass:
            return whither(game, before.at, self.to, self.crest)
        beside = [neighbours(self.to.hex)[side] for side in self.bypass]
        names = [game.map.name(hex) if hex in game.map.hexes else "the edge" for hex in beside]
        return f"in bypass of {game.map.name(self.to)}, past {', '.join(names)}"

    def _meets_suspects(self, game: TacticalGame, side: str) -> bool:
        return not self.bypass and any(unit.concealed for unit in game.state.enemies_at(self.to, side))

    def run(self, game: TacticalGame, side: str, plan: tuple[list[Unit], Pace, Stride]) -> Procedure[None]:
        units, before, (pace, cost, _, tiring) = plan
        moving = take_pace(game, units, pace)
        for unit in units:
            unit.winded |= unit.id in self.walkers
            unit.cx |= tiring or (pace.double_time > 0 and may_double_time(unit))
            for weapon in unit.weapons:
                weapon.carried = True
        if (corner := exposed_corner(game, side, before, self.to)) is None:
            yield from self.arrive(game, moving, units, before, cost)
            return
        moving.beyond = replace(pace, spent_here=pace.spent_here - 1)
        outside = replace(pace, at=before.at, came_from=None, corners=(corner,), bypass=(), over=False)
        moving.pace = replace(outside, spent=before.spent + 1, spent_here=1)
        deed = f"is out at the corner of the rowhouse, on the way to {game.map.name(self.to)}"
        game.tell("note", units, deed, outcome="1 MF", rule="B23.71")
        concealment.reveal_movers(game, units, pace.assault, moving.pace)
        yield from draw_fire(game, moving)

    def arrive(
        self, game: TacticalGame, moving: Moving, units: list[Unit], before: Pace, cost: tuple[Term, ...]
    ) -> Procedure[None]:
        if self._meets_suspects(game, moving.side) and (yield from concealment.bump(game, units, self.to)):
            _turn_back(game, moving, units, before)
        else:
            yield from self._enter(game, units, before, moving.pace, cost)
        yield from draw_fire(game, moving)

    def _enter(
        self, game: TacticalGame, units: list[Unit], before: Pace, pace: Pace, cost: tuple[Term, ...]
    ) -> Procedure[None]:
        for unit in units:
            game.state.put(unit, self.to)
            unit.crest = self.crest
        game.tell(
            "move",
            units,
            f"moves {self._whither(game, before)}" + ("" if self.mode == "normal" else f" ({_NAMES[self.mode]})"),
            origins=(before.at,) if before.at else (),
            outcome=f"{number(total(cost))} MF",
            figures=(Figure("MF cost", cost),),
        )
        if disrupted := game.state.known_enemies_at(self.to, units[0].side):
            concealment.reveal(game, units, "it came to take prisoners", "A19.12")
            if not (units := game.state.living(self.units)):
                return
            for enemy in disrupted:
                casualties.eliminate(game, enemy, "surrenders", "A19.12", captured=True)
        if self.to in game.ground.bare_walls:
            walls.settle_walls(game)
        yield from game.entered(units)
        concealment.reveal_movers(game, units, pace.assault, pace)
        control.update_control(game)  # A26.11: before Residual FP can break the units


def _turn_back(game: TacticalGame, moving: Moving, units: Sequence[Unit], before: Pace) -> None:
    """A12.15: the MF count as spent where the stack came from, and there its move ends, under fire afresh."""
    tried, back = moving.pace, moving.pace.came_from
    if tried.at and (real := [unit for unit in units if unit.real]):
        game.tell("bump", real, f"is turned back from {game.map.name(tried.at)}", place=tried.at, rule="A12.15")
        for unit in real:
            game.state.put(unit, back)
    stayed = before if before.at == back else Pace(back)
    moving.shots, moving.residual_faced = (), 0
    moving.pace = replace(
        stayed,
        spent=tried.spent,
        spent_here=tried.spent - before.spent,
        exposed=stayed.exposed or (back is not None and game.ground.at(back).terrain is Terrain.SHELLHOLES),
        assault=tried.assault,
        minimum=tried.minimum,
        over=True,
        crest=next((unit.crest for unit in units if unit.real), None),
    )


def _routes(game: TacticalGame, units: Sequence[Unit], manner: str) -> list[Route]:
    """`manner` is a mode, or `cover` for a normal move that keeps off roads and out of bypass."""
    pace, chosen, side = pace_of(game, units), ids(units), units[0].side
    mode: Mode = "assault" if manner == "assault" else "double-time" if manner == "double-time" else "normal"
    routes = []
    for to, (end, way) in cheapest_ways(game, units, pace, mode, manner in ("cover", "assault")).items():
        moves = tuple(Move(chosen, *leg) for leg in way)
        if game.allows(side, moves[0]):
            suspect = any(unit.concealed for unit in game.state.enemies_at(to, side))
            routes.append(Route(to, end.spent - pace.spent, moves, "May be turned back" if suspect else ""))
    reached = {route.to for route in routes}
    for leg in legs(game, units, pace, "minimum") if mode == "normal" and not pace.spent else ():
        if leg.to not in reached and not leg.off_road and game.allows(side, move := Move(chosen, *leg)):
            routes.append(Route(leg.to, move.check(game, side)[2].pace.spent, (move,), "Minimum Move"))
    return routes

"""Control of objectives (A26.1), and the end of the game."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from sangar.core.explain import Preview
from sangar.core.hexes import Location
from sangar.tactical.action import Action
from sangar.tactical.state import Result
from sangar.tactical.step import Step
from sangar.tactical.units import Unit
from sangar.tactical.victory import Objective

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame


def starting_control(game: TacticalGame) -> None:
    """A26.11: a side starts in Control of what it alone may set up in."""
    holders: list[str | None] = []
    for objective in game.scenario.objectives:
        sides = {
            force.side
            for force in game.scenario.forces
            for place in (*force.area, *(counter.at for counter in force.counters))
            if place and place.hex in objective.hexes
        }
        holders.append(sides.pop() if len(sides) == 1 else None)
    game.state.control = tuple(holders)
    for side in game.state.sides.values():
        side.believed_control = game.state.control


def update_control(game: TacticalGame) -> None:
    """A26.15: a concealed unit need not say what it has taken, so each side keeps its own account."""
    state, stacks = game.state, game.state.stacks
    first, second = state.sides.values()
    for index, objective in enumerate(game.scenario.objectives):
        present = [unit for place in game.objective_locations[index] if place in stacks for unit in stacks[place]]
        holder = state.control[index]
        agreed = first.believed_control[index] == second.believed_control[index] == holder
        if not present or (agreed and all(unit.side == holder for unit in present)):
            continue
        takers = [unit for unit in present if _can_take(game, unit, objective)]
        if not takers:
            continue
        side = takers[0].side
        enemies = [unit for unit in present if unit.side != side]
        if not any(unit.real for unit in enemies):
            state.control = _with(state.control, index, side)
        if enemies:
            continue
        in_sight = any(not unit.concealed for unit in takers)
        for witness in (side, state.enemy(side)) if in_sight else (side,):
            account = state.sides[witness]
            if account.believed_control[index] != side:
                account.believed_control = _with(account.believed_control, index, side)
                text = f"{game.name(side)} Control of {objective.name}"
                game.log("control", text, side=side, only=witness, place=Location(objective.hexes[0]), rule="A26.1")


def _can_take(game: TacticalGame, unit: Unit, objective: Objective) -> bool:
    """A26.11-.14: a hex is taken at ground level, a building from any Location inside it, and nothing by bypass."""
    here = unit.location
    if here is None or not unit.multi_man or not unit.good_order:
        return False
    if game.ground.at(here).open if objective.building else here.level:
        return False
    return not any(unit.id in step.bypassing() for step in game.state.steps)


def _with(holders: tuple[str | None, ...], index: int, side: str) -> tuple[str | None, ...]:
    return (*holders[:index], side, *holders[index + 1 :])


def check_sudden_end(game: TacticalGame) -> None:
    """The game ends early on an immediate victory, or when the side that is losing has nobody left."""
    victory, state = game.scenario.victory, game.state
    if victory is None:
        return
    if victory.immediate and victory.met(state):
        end_game(game, victory.side, "The victory conditions were met.")
        return
    fighting = {unit.side for unit in state.units.values() if unit.type.size}
    if len(fighting) < 2:
        winner = _winner_on_points(game)
        if (loser := state.enemy(winner)) not in fighting:
            end_game(game, winner, f"No {game.name(loser)} unit is left in the fight.")


def end_on_time(game: TacticalGame) -> None:
    winner, victory = _winner_on_points(game), game.scenario.victory
    met = victory is not None and winner == victory.side
    whose = game.name(winner if met else game.state.enemy(winner))
    end_game(game, winner, f"The last turn ended with the {whose} victory conditions {'met' if met else 'unmet'}.")


def _winner_on_points(game: TacticalGame) -> str:
    state, victory = game.state, game.scenario.victory
    if victory is None:
        return state.defender
    final = state.copy()
    final.result = Result(victory.side, "")
    return victory.side if victory.met(final) else state.enemy(victory.side)


def end_game(game: TacticalGame, winner: str, reason: str) -> None:
    game.state.result = Result(winner, reason)
    game.state.steps.clear()
    game.irreversible = True
    game.log("result", f"{game.name(winner)} victory. {reason}", side=winner)


@dataclass(frozen=True, slots=True)
class Concede(Action):
    """Give up the game."""

    tag = "concede"
    steps = (Step,)
    offered = False

    def check(self, game: TacticalGame, side: str) -> None:
        return None

    def preview(self, game: TacticalGame, plan: None) -> Preview:
        return Preview("Concede the game")

    def run(self, game: TacticalGame, side: str, plan: None) -> None:
        end_game(game, game.state.enemy(side), f"The {game.name(side)} player conceded.")

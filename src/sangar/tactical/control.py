"""Control of objectives (A26.1), and the end of the game."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from sangar.core.explain import Preview
from sangar.core.hexes import PILLBOX, ROOF, SEWER, Location
from sangar.tactical.action import Action
from sangar.tactical.elements.burning import fire_record
from sangar.tactical.state import Result, State
from sangar.tactical.step import Consequences, Step
from sangar.tactical.units import Unit
from sangar.tactical.verdict import PLAYER_TURN_END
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
    kindled = fire_record(state).kindled if state.markers else ()
    for index, objective in enumerate(game.scenario.objectives):
        if kindled and len(raisers := {side for at, side in kindled if at.hex in objective.hexes}) == 1:
            hand_over(game, index, state.enemy(raisers.pop()), "A26.16")
            continue
        holder, area = state.control[index], game.objective_areas[index]
        agreed = first.believed_control[index] == second.believed_control[index] == holder
        if holder and agreed and area.isdisjoint(state.hostile[holder]):
            continue
        if all(map(area.isdisjoint, state.hostile.values())):
            continue
        present = [unit for stack in filter(None, map(stacks.get, game.objective_locations[index])) for unit in stack]
        takers = [unit for unit in present if can_take(game, unit, objective)]
        if not takers:
            continue
        side = takers[0].side
        enemies = [unit for unit in present if unit.side != side and _bars_control(state, unit, objective)]
        lurking = any(unit.side != side for unit in _hidden_in(game, objective))
        if not lurking and not any(unit.real for unit in enemies):
            state.control = _with(state.control, index, side)
        if enemies:
            continue
        _witness(game, side, index, side, "A26.1")
        if not lurking and any(not unit.concealed for unit in takers):
            _witness(game, state.enemy(side), index, side, "A26.1")


def _witness(game: TacticalGame, witness: str, index: int, side: str, rule: str) -> None:
    account, objective = game.state.sides[witness], game.scenario.objectives[index]
    if account.believed_control[index] != side:
        account.believed_control = _with(account.believed_control, index, side)
        text = f"The {game.name(side)} side gains Control of {objective.name}"
        game.log("control", text, side=side, only=witness, place=Location(objective.hexes[0]), rule=rule)


def hand_over(game: TacticalGame, index: int, side: str, rule: str) -> None:
    """A side gains an objective, for both to see."""
    game.state.control = _with(game.state.control, index, side)
    for witness in game.sides:
        _witness(game, witness, index, side, rule)


def revert(game: TacticalGame, index: int, holder: str | None, rule: str) -> None:
    """An objective goes back to whoever held it before, who may be nobody."""
    if holder:
        hand_over(game, index, holder, rule)
        return
    game.state.control = _with(game.state.control, index, None)
    for account in game.state.sides.values():
        account.believed_control = _with(account.believed_control, index, None)
    objective = game.scenario.objectives[index]
    game.log("control", f"Nobody Controls {objective.name} now", place=Location(objective.hexes[0]), rule=rule)


def _hidden_in(game: TacticalGame, objective: Objective) -> list[Unit]:
    return [unit for unit in game.state.units.values() if unit.hidden_at and unit.hidden_at.hex in objective.hexes]


def hold_in_hiding(game: TacticalGame) -> None:
    """A26.15: as play begins, hidden units take what they stand in, and tell nobody."""
    state = game.state
    for index, objective in enumerate(game.scenario.objectives):
        hidden = _hidden_in(game, objective)
        takers = [unit for unit in hidden if can_take(game, unit, objective)]
        present = [unit for place in game.objective_locations[index] for unit in state.at(place) if unit.real]
        if takers and all(unit.side == takers[0].side for unit in (*hidden, *present)):
            state.control = _with(state.control, index, takers[0].side)
            if not any(state.enemies_at(place, takers[0].side) for place in game.objective_locations[index]):
                _witness(game, takers[0].side, index, takers[0].side, "A26.15")


def _bars_control(state: State, unit: Unit, objective: Objective) -> bool:
    """A26.11: any armed unit above ground, and for all that can be told any "?". Not a building from bypass."""
    if not (unit.on_foot or unit.concealed):
        skirting = state.units.get(unit.aboard, unit).skirting is not None
        return not (unit.crewless or (skirting and objective.building))
    return (unit.concealed or not unit.has("unarmed")) and not (unit.location and unit.location.level == SEWER)


def can_take(game: TacticalGame, unit: Unit, objective: Objective) -> bool:
    """A26.11-.14: a hex is taken at ground level, a building from any Location inside it, and nothing by bypass."""
    here = unit.location or unit.hidden_at
    if here is None or not unit.multi_man or not unit.good_order or unit.mounted or unit.has("unarmed"):
        return False
    if (
        unit.aboard
        or unit.has("forward-observer")
        or here.level in (SEWER, ROOF)
        or (game.ground.at(here).open if objective.building else here.level > 0)
    ):
        return False
    if here.level != PILLBOX and Location(here.hex, PILLBOX) in game.ground.pillboxes:
        return False  # B30.91
    return not any(unit.id in step.bypassing() for step in game.state.steps)


def _with(holders: tuple[str | None, ...], index: int, side: str | None) -> tuple[str | None, ...]:
    return (*holders[:index], side, *holders[index + 1 :])


def check_sudden_end(game: TacticalGame) -> Consequences:
    """The game ends early on an immediate victory, or when the side that is losing has nobody left."""
    victory, state = game.scenario.victory, game.state
    first, second = game.sides
    if way := next((way for way in (victory.immediate if victory else ()) if way.conditions.met(state)), None):
        _end_on_points(game, way.side, "The victory conditions were met.")
    elif victory and not (still_fights(state, first) and still_fights(state, second)):
        winner, _ = _winner_on_points(game)
        if not still_fights(state, loser := state.enemy(winner)):
            _end_on_points(game, winner, f"No {game.name(loser)} unit is left in the fight.", final=True)
    return None


def still_fights(state: State, side: str) -> bool:
    for unit in state.units.values():
        if unit.side == side and unit.type.size and "unarmed" not in unit.type.traits and not unit.abandoned:
            return True
    return False


def out_of_time(game: TacticalGame) -> bool:
    """As a Player Turn ends."""
    first = game.state.attacker == game.scenario.moves_first
    return game.state.turn - (0.5 if first else 0) >= game.scenario.turns


def check_the_clock(game: TacticalGame) -> Consequences:
    state, victory = game.state, game.scenario.victory
    if out_of_time(game):
        end_on_time(game)
    elif victory and (way := victory.as_turn_ends(state, state.attacker != game.scenario.moves_first)):
        turn = "a Player Turn" if way.when == PLAYER_TURN_END else f"turn {state.turn}"
        _end_on_points(game, way.side, f"The victory conditions were met at the end of {turn}.")
    return None


def end_on_time(game: TacticalGame) -> None:
    winner, met = _winner_on_points(game)
    whose = game.name(winner if met else game.state.enemy(winner))
    reason = f"The last turn ended with the {whose} victory conditions {'met' if met else 'unmet'}."
    _end_on_points(game, winner, reason, final=True)


def _as_if_over(state: State) -> State:
    """Some things count only then. It shares its parts with `state`, so it is only to be read."""
    return replace(state, result=Result(state.attacker, ""))


def _winner_on_points(game: TacticalGame) -> tuple[str, bool]:
    """Were the game to end now, and whether that side has met conditions of its own."""
    state, victory = game.state, game.scenario.victory
    if victory is None:
        return state.defender, False
    way = victory.as_it_stands(_as_if_over(state))
    return (way.side, True) if way else (state.enemy(victory.side), False)


def _end_on_points(game: TacticalGame, winner: str, reason: str, final: bool = False) -> None:
    """The log has the score by which it was decided."""
    victory, state = game.scenario.victory, _as_if_over(game.state) if final else game.state
    for text, progress, met, _ in victory.standings(game.name, state) if victory else ():
        outcome = "" if met is None else "Met" if met else "Not met"
        game.log("score", f"{text}: {progress}" if progress else text, outcome=outcome, rule="A26")
    end_game(game, winner, reason)


def end_game(game: TacticalGame, winner: str, reason: str) -> None:
    game.state.result = Result(winner, reason)
    game.state.steps.clear()
    game.irreversible = True
    game.log("result", f"{game.name(winner)} victory. {reason}", side=winner)


@dataclass(frozen=True, slots=True)
class Concede(Action):
    """Give up the game."""

    tag = "concede"
    any_time = True
    steps = (Step,)
    offered = False

    def check(self, game: TacticalGame, side: str) -> None:
        return None

    def preview(self, game: TacticalGame, plan: None) -> Preview:
        return Preview("Concede the game")

    def run(self, game: TacticalGame, side: str, plan: None) -> None:
        end_game(game, game.state.enemy(side), f"The {game.name(side)} player conceded.")

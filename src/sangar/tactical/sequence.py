"""The sequence of play (A3)."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from sangar.boards.map import Map
from sangar.core.procedure import Procedure
from sangar.tactical import control
from sangar.tactical.infantry.advance import Advances
from sangar.tactical.infantry.blazes import burn
from sangar.tactical.infantry.combat import CloseCombats
from sangar.tactical.infantry.concealment import gain_concealment
from sangar.tactical.infantry.crest import settle_crests
from sangar.tactical.infantry.desperation import despair_beside_the_enemy, despair_in_the_open, lift_dm
from sangar.tactical.infantry.fire import (
    AdvancingFire,
    FinalFire,
    PrepFire,
    lift_attacker_markers,
    lift_defender_markers,
)
from sangar.tactical.infantry.movement import Movement, catch_breath, end_movement
from sangar.tactical.infantry.rally import Rallying
from sangar.tactical.infantry.rout import Routs
from sangar.tactical.infantry.setup import finish_setting_up, muster
from sangar.tactical.infantry.snipers import sniper_attacks
from sangar.tactical.module import Module
from sangar.tactical.scenario import Scenario
from sangar.tactical.state import Phase, SideState, State
from sangar.tactical.step import Consequences, Step
from sangar.tactical.walls import settle_walls

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame


class PhaseRules(NamedTuple):
    steps: Callable[[State], list[Step]]
    """In the order of play."""
    begin: Callable[[TacticalGame], Consequences] | None = None
    end: Callable[[TacticalGame], Consequences] | None = None


def _end_player_turn(game: TacticalGame) -> Consequences:
    for unit in game.state.units.values():
        unit.pinned = unit.disclosed = unit.ti = unit.moved = False
        unit.hazard = ""
    for side in game.state.sides.values():
        side.sniper_pinned = False
    return game.rule(gain_concealment)(game, game.state.on_map(game.state.attacker))


PHASES = {
    Phase.SET_UP: PhaseRules(lambda state: [], end=finish_setting_up),
    Phase.RALLY: PhaseRules(lambda state: [Rallying(state.attacker), Rallying(state.defender)], end=lift_dm),
    Phase.PREP_FIRE: PhaseRules(lambda state: [PrepFire(state.attacker)]),
    Phase.MOVEMENT: PhaseRules(lambda state: [Movement(state.attacker)], catch_breath, end_movement),
    Phase.DEFENSIVE_FIRE: PhaseRules(lambda state: [FinalFire(state.defender)], end=lift_defender_markers),
    Phase.ADVANCING_FIRE: PhaseRules(lambda state: [AdvancingFire(state.attacker)], end=lift_attacker_markers),
    Phase.ROUT: PhaseRules(lambda state: [Routs(state.attacker), Routs(state.defender)], despair_in_the_open, burn),
    Phase.ADVANCE: PhaseRules(lambda state: [Advances(state.attacker)]),
    Phase.CLOSE_COMBAT: PhaseRules(lambda state: [CloseCombats(state.attacker)], end=_end_player_turn),
}


def empty_state(scenario: Scenario, map: Map, modules: Sequence[Module]) -> State:
    sides = {side.id: SideState(side.elr, side.san) for side in scenario.sides.values()}
    slices = {module.name: module.slice_type() for module in modules if module.slice_type}
    state = State(scenario.map, dict(map.hashes), sides, scenario.moves_first, markers=scenario.markers, slices=slices)
    state.index()
    return state


def begin(game: TacticalGame) -> Procedure[None]:
    muster(game)
    control.starting_control(game)
    for module in game.hooked[Module.mustered]:
        module.mustered(game)
    game.log("phase", Phase.SET_UP.heading)
    yield from settle(game)


def settle(game: TacticalGame) -> Procedure[None]:
    """After a command: run whatever needs nobody's decision, until a step waits for one or the game ends."""
    state = game.state
    while state.result is None:
        logged = len(game.journal)
        if state.snipers_due:
            yield from sniper_attacks(game)
        for module in game.hooked[Module.settling]:
            if consequences := module.settling(game):
                yield from consequences
        settle_crests(game)
        settle_walls(game)
        if state.phase is not Phase.SET_UP:
            despair_beside_the_enemy(game)
            control.update_control(game)
            yield from game.rule(control.check_sudden_end)(game) or ()
            if state.result:
                return
        if not state.steps:
            yield from _next_phase(game)
            continue
        step = state.steps[-1]
        yield from step.resume(game) or ()
        if state.steps and state.steps[-1] is step and not state.snipers_due and len(game.journal) == logged:
            return  # otherwise what has just happened may call for more


def open_phase(state: State, phase: Phase) -> None:
    state.phase = phase
    state.steps.extend(reversed(PHASES[phase].steps(state)))


def _next_phase(game: TacticalGame) -> Procedure[None]:
    state = game.state
    for module in game.hooked[Module.phase_ending]:
        yield from module.phase_ending(game) or ()
    if end := PHASES[state.phase].end:
        yield from end(game) or ()
    _forget_the_phase(state)
    order = list(PHASES)
    if state.phase is order[-1]:
        for module in game.hooked[Module.turn_ended]:
            module.turn_ended(game)
        yield from game.rule(control.check_the_clock)(game) or ()
        if state.result:
            return
        state.turn += state.attacker != game.scenario.moves_first
        state.attacker = state.defender
    open_phase(state, order[order.index(state.phase) % (len(order) - 1) + 1])
    if state.phase is Phase.RALLY:
        game.log("turn", f"{game.name(state.attacker)} Turn {state.turn}", side=state.attacker)
    game.log("phase", state.phase.heading, side=state.attacker)
    if begin := PHASES[state.phase].begin:
        yield from begin(game) or ()
    for module in game.hooked[Module.phase_begun]:
        yield from module.phase_begun(game) or ()


def _forget_the_phase(state: State) -> None:
    state.volleys = ()
    for unit in state.units.values():
        unit.moved |= unit.acted == "move" and state.phase is Phase.MOVEMENT
        unit.acted = ""
        for weapon in unit.weapons:
            weapon.handled_by = ()
    for _, weapon in state.dropped:
        weapon.handled_by = ()

"""The module: when, in the course of play, S? move and check."""

from collections.abc import Iterable, Sequence

from sangar.core.procedure import Procedure
from sangar.solitaire.mission import MissionRules, mission_of
from sangar.solitaire.state import is_suspect, mission_state, note_suspects, suspects
from sangar.solitaire.suspects.activation import check_all, glimpse, provoke, stacks
from sangar.solitaire.suspects.advance import SuspectsMove, enter_wave
from sangar.solitaire.suspects.counters import WAITING
from sangar.tactical.game import TacticalGame
from sangar.tactical.infantry.movement import Moving
from sangar.tactical.state import Phase, State
from sangar.tactical.step import Consequences
from sangar.tactical.units import Unit


class Suspects(MissionRules):
    name = "suspects"
    steps = (SuspectsMove,)

    def phase_begun(self, game: TacticalGame) -> Procedure[None]:
        state, mission = game.state, mission_of(game.scenario)
        mission_state(state).glimpsed = ()
        note_suspects(state)
        for suspect in suspects(state):
            suspect.acted = WAITING
        if state.attacker != mission.enemy:
            return
        if state.phase is Phase.RALLY:
            yield from enter_wave(game, mission)
        elif state.phase is Phase.PREP_FIRE:
            yield from provoke(game, mission, state.on_map(mission.friendly))
        elif state.phase is Phase.MOVEMENT and (step := SuspectsMove.of(game, mission)).waiting:
            state.steps.append(step)

    def turn_ended(self, game: TacticalGame) -> None:
        part = mission_state(game.state)
        part.vehicles = ()
        part.attitudes = {id: attitude for id, attitude in part.attitudes.items() if id in game.state.units}

    def exposed(self, game: TacticalGame, moving: Moving) -> Procedure[None]:
        mission = mission_of(game.scenario)
        if moving.side == mission.friendly and mission_state(game.state).suspects:
            yield from provoke(game, mission, moving.present(game), moving.pace)
            yield from glimpse(game, mission, moving.present(game), moving.pace)

    def entered(self, game: TacticalGame, units: Sequence[Unit]) -> Procedure[None]:
        """A move has its turn in `exposed`, where its pace is known."""
        mission = mission_of(game.scenario)
        if units[0].side == mission.friendly and game.state.phase is not Phase.MOVEMENT:
            yield from provoke(game, mission, units)

    def keeps_dummy(self, game: TacticalGame, dummy: Unit, why: str) -> bool:
        if suspect := is_suspect(game.state, dummy):
            mission_state(game.state).due += ((dummy.id, why),)
        return suspect

    def keeps_watch(self, game: TacticalGame, dummy: Unit) -> bool:
        """S3.1."""
        return is_suspect(game.state, dummy)

    def uncover(self, game: TacticalGame, units: list[Unit], why: str) -> Procedure[list[Unit]]:
        others = [unit for unit in units if not is_suspect(game.state, unit)]
        for stack in stacks([unit for unit in units if is_suspect(game.state, unit)]):
            place = stack[0].location
            others += [unit for unit in (yield from check_all(game, stack, why)) if unit.location == place]
        return others

    def settling(self, game: TacticalGame) -> Consequences:
        state, part = game.state, mission_state(game.state)
        if part.due:
            return self._check_those_due(game)
        if not part.suspects.keys() <= state.units.keys():
            note_suspects(state)
        return None

    def _check_those_due(self, game: TacticalGame) -> Procedure[None]:
        part = mission_state(game.state)
        reasons, part.due = dict(part.due), ()
        for stack in stacks(game.state.living(list(reasons))):
            yield from check_all(game, stack, reasons[stack[0].id])
        note_suspects(game.state)

    def created(self, game: TacticalGame, parent: Unit, child: Unit) -> None:
        attitudes = mission_state(game.state).attitudes
        if parent.id in attitudes:
            attitudes[child.id] = attitudes[parent.id]

    def crew_left(self, game: TacticalGame, vehicle: Unit, crew: Unit) -> None:
        self.created(game, vehicle, crew)

    def remarks(self, game: TacticalGame, units: Sequence[Unit]) -> Iterable[str]:
        """In the first turn, when one careless step can wake half the map."""
        state, mission = game.state, mission_of(game.scenario)
        moving = state.turn == 1 and state.phase is Phase.MOVEMENT and state.attacker == mission.friendly
        if moving and mission_state(state).suspects and any(not unit.acted for unit in units):
            yield (
                "One step in the open can make many S? check, and what is real fires at once. A tank, cover or "
                "Assault Movement wakes fewer (S5)." + " Point at a hex to see which." * game.options.free_los
            )

    def conditions(self, state: State) -> Iterable[str]:
        part = mission_state(state)
        if part.shown or part.pool:
            yield f"{len(part.shown)} S?" + (f", and {part.pool} to come" if part.pool else "")

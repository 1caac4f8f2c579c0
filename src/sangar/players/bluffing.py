"""Online, a step that passed by itself could show what a side is hiding. These read only what both sides know."""

from sangar.tactical.infantry.hiding import suspected
from sangar.tactical.infantry.movement import FireWindow, Movement, Moving
from sangar.tactical.state import Phase, State

_IN_THE_OPEN = (Phase.SET_UP, Phase.ROUT, Phase.CLOSE_COMBAT)
"""What is under a "?" makes no difference to whether a side has a choice in these."""


def has_secrets(state: State, side: str) -> bool:
    return suspected(state, side) or any(unit.veiled for unit in state.on_map(side))


def pass_would_tell(state: State, side: str, away: bool) -> bool:
    """That a "?" holds nobody who could act. One who is `away` bluffs in a Rally Phase only beside a broken unit."""
    step = state.steps[-1]
    if state.phase in _IN_THE_OPEN or (isinstance(step, FireWindow) and step.incidental()):
        return False
    if isinstance(step, Moving):  # a move that ended by itself would show how many MF the "?" has
        return not step.pace.over and any(unit.veiled for unit in state.living(step.units))
    if isinstance(step, Movement):  # those off the map may be about to enter
        return any(unit.veiled and unit.side == side and not unit.hidden_at for unit in state.units.values())
    veiled = [unit for unit in state.on_map(side) if unit.veiled]
    if away and state.phase is Phase.RALLY:
        return any(other.broken for unit in veiled for other in state.at(unit.location) if other.side == side)
    return bool(veiled)

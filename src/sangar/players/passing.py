"""The decisions that are made for a computer player without asking it."""

from sangar.core.procedure import Command
from sangar.tactical.elements.burning import fuel
from sangar.tactical.elements.kindling import NoKindling
from sangar.tactical.game import TacticalGame
from sangar.tactical.infantry.advance import Advances
from sangar.tactical.infantry.fire import FinalFire, FirePhase, PrepFire
from sangar.tactical.infantry.movement import Movement
from sangar.tactical.infantry.rally import Rallying
from sangar.tactical.infantry.setup import SettingUp
from sangar.tactical.units import Unit

_TEMPTING = (SettingUp, Advances, Movement, Rallying, FirePhase)


def unasked(game: TacticalGame, side: str) -> Command | None:
    """The side's `forced` move, unless it may have a `minor` command that is worth a thought."""
    if game.question:  # which may come between two steps
        return None
    forced = game.forced(side, eager=isinstance(game.state.steps[-1], FirePhase))
    return None if forced and tempted(game, side) else forced


def tempted(game: TacticalGame, side: str) -> bool:
    """Whether a side that could be made to pass has such a command."""
    if isinstance(game.state.steps[-1], _TEMPTING):
        return any(_tempted(game, unit) for unit in game.state.on_map(side))
    return False


def _tempted(game: TacticalGame, unit: Unit) -> bool:
    """To keep its DM, kindle a fire, destroy a weapon, handle a Gun, or use its hatches or abandon its vehicle."""
    step = game.state.steps[-1]
    if isinstance(step, SettingUp):
        return game.scenario.mechanized
    if isinstance(step, Advances):
        return unit.afv and not unit.inert
    if isinstance(step, Movement):
        return unit.immobilized and not unit.crewless
    if isinstance(step, Rallying):
        return unit.dm
    if (
        isinstance(step, FirePhase)
        and unit.on_foot
        and any(each.on_carriage or each.type.mortar for each in unit.weapons)
    ):
        return True
    if isinstance(step, PrepFire) and unit.single_man and unit.location:
        return not game.module(NoKindling) and fuel(game.ground, unit.location) is not None
    return isinstance(step, FinalFire) and any(each.malfunctioned and each.side != unit.side for each in unit.weapons)

"""Who has won. The Axis needs a number of the scenario's goals, and the Empire wins by denying them."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from sangar.gazala.command import hq_hex
from sangar.gazala.forces import AXIS, EMPIRE, SIDE_NAMES
from sangar.gazala.state import Result

if TYPE_CHECKING:
    from sangar.gazala.game import GazalaGame


class Goal(NamedTuple):
    text: str
    met: bool | None
    """None if the side that asks cannot know."""
    hex: int = 0


def goals(game: GazalaGame, side: str = AXIS) -> list[Goal]:
    """The Axis's goals, and how each stands now as far as a side knows."""
    state, victory = game.state, game.scenario.victory
    found = [Goal(f"Hold {game.battlefield.name(hex)}", hex in state.taken, hex) for hex in victory.hold]
    if victory.supplied:
        formation = game.formations[victory.supplied]
        hex = hq_hex(game, formation)
        met = bool(hex) and not state.units[formation.hq].unsupplied and game.battlefield.east_of_the_mines(hex)
        known = side == AXIS or state.result is not None
        found.append(Goal(f"Have {formation.name} HQ in supply east of the mines", met if known else None))
    if victory.afv_losses:
        own, other = state.accounts[AXIS].afv_lost, state.accounts[EMPIRE].afv_lost
        found.append(Goal(f"Lose no more AFVs than the Empire ({own} SP to {other})", own <= other))
    return found


def judge(game: GazalaGame) -> None:
    """At the end of each day."""
    state, victory, standing = game.state, game.scenario.victory, goals(game)
    met = sum(bool(goal.met) for goal in standing)
    if state.day < game.scenario.last_day and not (victory.at_once and met >= victory.needs):
        return
    winner = AXIS if met >= victory.needs else EMPIRE
    declare(game, winner, f"The Axis met {met} of its goals and needed {victory.needs}.")


def declare(game: GazalaGame, winner: str, reason: str) -> None:
    game.state.result = Result(winner, reason)
    game.irreversible = True
    game.log("result", f"{SIDE_NAMES[winner]} victory. {reason}", winner)

"""Whole games of ASL between computer players."""

from collections.abc import Mapping
from random import Random

from sangar.core.player import Player
from sangar.core.record import Record
from sangar.core.simulation import MOST_COMMANDS
from sangar.players.passing import tempted
from sangar.tactical.action import DONE
from sangar.tactical.game import TacticalGame
from sangar.tactical.seat import TacticalSeat
from sangar.tactical.step import Step

TacticalPlayer = Player[TacticalSeat]


def play_out(
    game: TacticalGame,
    players: Mapping[str, TacticalPlayer],
    chance: Random,
    record: Record[TacticalGame] | None = None,
) -> int:
    """Play until the game ends, or waits for a side that has no player. Returns the number of real choices made.

    A step that opens with nothing to decide is passed. Any other is the player's until he ends it, which saves asking
    after each command whether anything is left; ending it is a choice only if something was.
    """
    seats = {side: TacticalSeat(game, side) for side in players}
    decisions, apply = 0, (record or game).apply
    opened: dict[type[Step], Step] = {}
    for _ in range(MOST_COMMANDS):
        side = game.deciding
        if side is None or side not in players:
            break
        step = game.state.steps[-1] if game.question is None else None
        begun = step is not None and opened.get(type(step)) is step
        command = forced = None if begun else game.forced(side)
        if command is None or tempted(game, side):
            command = players[side].decide(seats[side], chance)
            decisions += not (command == DONE and (game.forced(side) if begun else forced))
            if step is not None:
                opened[type(step)] = step
        apply(side, command)
    return decisions

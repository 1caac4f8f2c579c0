"""Whole games of Gazala between computer players."""

from collections.abc import Mapping
from random import Random

from sangar.core.player import Player
from sangar.core.record import Record
from sangar.core.simulation import MOST_COMMANDS
from sangar.gazala.game import GazalaGame
from sangar.gazala.seat import GazalaSeat

GazalaPlayer = Player[GazalaSeat]


def play_out(
    game: GazalaGame, players: Mapping[str, GazalaPlayer], chance: Random, record: Record[GazalaGame] | None = None
) -> int:
    """Play until the game ends, or waits for a side that has no player. Returns the number of real choices made."""
    seats = {side: GazalaSeat(game, side) for side in players}
    decisions, apply = 0, (record or game).apply
    for _ in range(MOST_COMMANDS):
        side = game.deciding
        if side is None or side not in players:
            break
        if (command := game.forced(side)) is None:
            command = players[side].decide(seats[side], chance)
            decisions += 1
        apply(side, command)
    return decisions

"""Whole games of Gazala between computer players."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from random import Random

from sangar.core.player import Player
from sangar.core.record import Record
from sangar.core.simulation import MOST_COMMANDS, Outcome, Summary, series, timed
from sangar.core.yamlfiles import parse_document
from sangar.gazala.forces import SIDES
from sangar.gazala.game import GazalaGame
from sangar.gazala.scenario import Scenario
from sangar.gazala.scenario_file import read_scenario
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


@lru_cache(maxsize=1)
def _scenario(text: str) -> Scenario:
    return read_scenario(parse_document(text, "the scenario"))


def _one_game(text: str, players: Sequence[GazalaPlayer], seed: str) -> Outcome:
    game = GazalaGame(_scenario(text), seed)
    decisions, seconds = timed(partial(play_out, game, dict(zip(SIDES, players, strict=True))), seed)
    return Outcome(game.state.result.winner if game.state.result else None, decisions, seconds)


def simulate(scenario: Scenario, players: Sequence[GazalaPlayer], games: int, seed: str, jobs: int = 1) -> Summary:
    """The first player takes the Axis."""
    return series(partial(_one_game, scenario.text, players), SIDES, games, seed, jobs)

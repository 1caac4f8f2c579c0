"""How often one player beats another, and how long it thinks.

    python benchmarks/strength.py [SCENARIO ...] [--player standard] [--against greedy] [--games 10] [--log FILE]

A player is a name, or a style of `standard` such as `standard:oversight=0.2,without=endgame+smoke`.
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from yardstick import yardstick

from sangar import registry
from sangar.core.procedure import Command
from sangar.core.simulation import game_seed, interval, timed
from sangar.players.simulation import TacticalPlayer, play_out
from sangar.players.standard import Standard, Style
from sangar.tactical.game import TacticalGame
from sangar.tactical.scenario import Scenario
from sangar.tactical.seat import TacticalSeat
from sangar.tactical.shipped import shipped_scenarios
from sangar.tactical.state import Phase
from sangar.tactical.victory import Control, Exits


class Duel(NamedTuple):
    scenario: str
    side: str
    player: str
    against: str
    seed: str
    label: str
    """Tells the versions of a player apart in a log."""


class Result(NamedTuple):
    won: bool
    ground: float
    """Objectives held and points exited, as a share of those needed. It counts against the other side."""
    losses: float
    """The enemy's casualty points less its own."""
    cpu_seconds: float
    mean_turn: float
    slowest_turn: float
    """The player's CPU seconds in a Player Turn."""


class Timed:
    """A player, with the CPU time that it takes in each Player Turn."""

    def __init__(self, player: TacticalPlayer, game: TacticalGame) -> None:
        self.player, self.game = player, game
        self.seconds: Counter[tuple[int, str]] = Counter()

    def decide(self, seat: TacticalSeat, chance: Random) -> Command:
        state, start = self.game.state, time.process_time()
        command = self.player.decide(seat, chance)
        if state.phase is not Phase.SET_UP:
            self.seconds[state.turn, state.attacker] += time.process_time() - start
        return command


def player_of(spec: str) -> TacticalPlayer:
    name, _, changes = spec.partition(":")
    if not changes:
        return registry.player(name)
    pairs = (change.split("=") for change in changes.split(","))
    fields = {key: frozenset(value.split("+")) if key == "without" else float(value) for key, value in pairs}
    return Standard(replace(Style(), **fields))


def ground_of(game: TacticalGame, side: str) -> float:
    conditions = game.scenario.victory.conditions if game.scenario.victory else ()
    counted = [each for each in conditions if isinstance(each, Control | Exits)]
    return sum((1 if each.side == side else -1) * each.count(game.state) / max(1, each.needed) for each in counted)


def play(scenario: Scenario, duel: Duel) -> Result:
    game = registry.new_game(scenario, duel.seed)
    enemy, player = game.state.enemy(duel.side), Timed(player_of(duel.player), game)
    _, seconds = timed(partial(play_out, game, {duel.side: player, enemy: player_of(duel.against)}), duel.seed)
    lost = {side: sum(loss.points for loss in account.losses) for side, account in game.state.sides.items()}
    won = game.state.result is not None and game.state.result.winner == duel.side
    turns = list(player.seconds.values()) or [0]
    return Result(won, ground_of(game, duel.side), lost[enemy] - lost[duel.side], seconds, fmean(turns), max(turns))


def results(scenario: Scenario, duels: list[Duel], log: Path | None) -> Iterator[Result]:
    """A game that the log holds is not played again."""
    lines = map(json.loads, log.read_text().splitlines()) if log and log.exists() else ()
    known = {Duel(**line["duel"]): Result(**line["result"]) for line in lines}
    for duel in duels:
        if duel not in known:
            known[duel] = play(scenario, duel)
            if log:
                with log.open("a") as file:
                    print(json.dumps({"duel": duel._asdict(), "result": known[duel]._asdict()}), file=file)
        yield known[duel]


def _mean(values: list[float], digits: int) -> str:
    error = stdev(values) / sqrt(len(values)) if len(values) > 1 else 0
    return f"{fmean(values):+.{digits}f} ± {error:.{digits}f}"


def row(scenario: str, side: str, played: list[Result], move: float) -> str:
    wins, games = sum(each.won for each in played), len(played)
    low, high = interval(wins, games)
    return (
        f"| {scenario} | {side} | {wins} of {games} | {low:.0%} to {high:.0%} "
        f"| {_mean([each.ground for each in played], 2)} | {_mean([each.losses for each in played], 1)} "
        f"| {fmean(each.cpu_seconds for each in played):.1f} | {fmean(each.mean_turn for each in played) / move:,.0f} "
        f"| {max(each.slowest_turn for each in played) / move:,.0f} |"
    )


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenarios", nargs="*", default=list(shipped_scenarios()))
    parser.add_argument("--player", default="standard")
    parser.add_argument("--against", default="greedy")
    parser.add_argument("--side", choices=("attacker", "defender", "both"), default="both", help="by the card's burden")
    parser.add_argument("--games", type=int, default=10, help="for each side of each scenario")
    parser.add_argument("--seed", default="strength")
    parser.add_argument("--log", type=Path, help="a JSON-lines file of results, which are added to and used again")
    parser.add_argument("--label", default="", help="the player's version, in the log")
    return parser.parse_args()


def sides_of(scenario: Scenario, which: str) -> list[str]:
    attacker = scenario.victory.side if scenario.victory else scenario.moves_first
    return [side for side in scenario.sides if which == "both" or (side == attacker) == (which == "attacker")]


def main() -> None:
    asked, move, everything = arguments(), yardstick(2000), []
    print("| Scenario | Side | Wins | 95% interval | Ground | Losses | CPU s a game | Mean turn | Slowest turn |")
    print("|---|---|---|---|---|---|---|---|---|")
    for name in asked.scenarios:
        scenario = registry.load_scenario(name)
        for side in sides_of(scenario, asked.side):
            seeds = (game_seed(asked.seed, number) for number in range(asked.games))
            duels = [Duel(name, side, asked.player, asked.against, seed, asked.label) for seed in seeds]
            everything += (played := list(results(scenario, duels, asked.log)))
            print(row(name, side, played, move), flush=True)
    print(row("all", "", everything, move))


if __name__ == "__main__":
    main()

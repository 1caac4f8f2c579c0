"""What a decision costs with ten times the units and ground of `company-action`. It needs Linux or macOS.

python benchmarks/scale.py [--player greedy --decisions 300] [--games N]
"""

import argparse
import resource
import sys
from functools import partial
from random import Random
from statistics import mean
from time import process_time
from typing import Any

import yaml
from yardstick import yardstick

from sangar import registry
from sangar.core.procedure import Command
from sangar.core.simulation import timed
from sangar.players.simulation import TacticalPlayer, play_out
from sangar.tactical.game import TacticalGame
from sangar.tactical.seat import TacticalSeat
from sangar.tactical.state import Phase

TIMES = 10
SECTORS = 7
"""Pairs of whole boards, side by side. The scenario's own two are cropped, so this is eleven times its hexes."""
MOST_TIMES_THE_COST, MOST_MEGABYTES = 3, 1000
SECONDS_BETWEEN_YARDSTICKS = 0.3


def enlarged(text: str) -> str:
    """Ten copies of every force, dealt out among the sectors, each of which has the five objectives."""
    card = yaml.safe_load(text)
    card["map"] = " / ".join(" ".join([board] * SECTORS) for board in ("farmland", "village"))
    for side in card["sides"].values():
        side["forces"] = [_copy_of(force, copy) for copy in range(TIMES) for force in side["forces"]]
    control = card["victory"]["control"]
    places = [name.split(".") for name in control["buildings"]]
    control["buildings"] = [f"{_board(board, sector)}.{hex}" for sector in range(SECTORS) for board, hex in places]
    control["at_least"] *= SECTORS
    return yaml.safe_dump(card, sort_keys=False)


def _copy_of(force: dict[str, Any], copy: int) -> dict[str, Any]:
    sector = copy % SECTORS
    twin = force | {"name": f"{force['name']} {copy + 1}", "units": list(force["units"])}
    if "set_up" in force:
        return twin | {"set_up": force["set_up"] | {"board": _board(force["set_up"]["board"], sector)}}
    edge, board = ("south", "village") if force["enter"]["edge"] == "south" else ("north", "farmland")
    return twin | {"enter": {"edge": edge, "board": _board(board, sector)}}


def _board(name: str, sector: int) -> str:
    return f"{name}#{sector + 1}" if sector else name


class _Enough(Exception):
    pass


class _Metered:
    """A player who times the yardstick now and then, since a machine's pace drifts, and who stops after his ration."""

    def __init__(self, player: TacticalPlayer, ration: int | None) -> None:
        self.player, self.ration, self.asked = player, ration, 0
        self.moves: list[float] = []
        self.overhead = self._due = 0.0

    def decide(self, seat: TacticalSeat, chance: Random) -> Command:
        if self.asked == self.ration:
            raise _Enough
        self.asked += 1
        if (now := process_time()) >= self._due:
            self.moves.append(yardstick(1))
            self.overhead += process_time() - now
            self._due = now + SECONDS_BETWEEN_YARDSTICKS
        return self.player.decide(seat, chance)

    def play(self, game: TacticalGame, chance: Random) -> int:
        try:
            return play_out(game, dict.fromkeys(game.sides, self), chance)
        except _Enough:
            return self.asked


def _set_up_at_random(game: TacticalGame, chance: Random) -> None:
    while game.state.phase is Phase.SET_UP and (side := game.deciding):
        game.apply(side, registry.player("random").decide(TacticalSeat(game, side), chance))


def measure(title: str, text: str, games: int, player: TacticalPlayer, ration: int | None) -> float:
    """Yardstick moves for each decision, over whole games or else over a `ration` of decisions after the set-up."""
    decisions, moves = 0, 0.0
    for number in range(games):
        game = registry.game_from_text(text, seed := f"scale {number}")
        units, hexes = len(game.state.units), len(game.map.hexes)
        game.map.seen_from(game.map.locations[0])  # loading the LOS kernel is no part of playing
        if ration:
            _set_up_at_random(game, Random(seed))
        metered = _Metered(player, ration)
        made, seconds = timed(partial(metered.play, game), seed)
        decisions, moves = decisions + made, moves + (seconds - metered.overhead) / mean(metered.moves)
    cost = moves / decisions
    print(f"{title}: {units} units on {hexes:,} hexes, {cost:.1f} yardstick moves for each of {decisions:,} decisions")
    return cost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--player", default="random")
    parser.add_argument("--games", type=int, default=1, help="of the large scenario; the small one gets ten for each")
    parser.add_argument("--decisions", type=int, help="time only so many of each game, after a random set-up")
    arguments = parser.parse_args()

    text, player = registry.load_scenario("company-action").text, registry.player(arguments.player)
    ration = arguments.decisions
    small = measure("company-action", text, arguments.games * (1 if ration else TIMES), player, ration)
    large = measure("ten times", enlarged(text), arguments.games, player, ration)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"a decision costs {large / small:.1f} times as much (target {MOST_TIMES_THE_COST})")
    print(f"peak resident memory {peak / 1e6:.0f} MB (target {MOST_MEGABYTES})")


if __name__ == "__main__":
    main()

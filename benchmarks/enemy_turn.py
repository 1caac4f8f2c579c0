"""What the ENEMY of a solitaire mission costs: python benchmarks/enemy_turn.py [GAMES [SIZE [PLAYER [MISSION ...]]]]

A turn is all that happens in an ENEMY Player Turn, but for the FRIENDLY player's own thinking. Each game is on a
newly generated map, so none of them has its lines of sight or its roads traced beforehand.
"""

import sys
import time
from collections import Counter
from random import Random
from statistics import fmean

from yardstick import yardstick

from sangar import registry
from sangar.core.procedure import Command
from sangar.players.simulation import play_out
from sangar.solitaire.generation.generator import generate
from sangar.solitaire.generation.request import request_of
from sangar.tactical.game import TacticalGame
from sangar.tactical.seat import TacticalSeat
from sangar.tactical.state import Phase

MISSIONS = ("1", "6", "9", "11", "14", "21")


class Stopwatch:
    """Books the time since the last decision to the Player Turn of this one."""

    def __init__(self, game: TacticalGame, friendly: str) -> None:
        self.game, self.friendly = game, registry.player(friendly)
        self.seconds: Counter[tuple[str, int]] = Counter()
        self._since = time.process_time()

    def decide(self, seat: TacticalSeat, chance: Random) -> Command:
        state, own = self.game.state, seat.side == self.game.sides[0]
        command = None if own else registry.player("enemy").decide(seat, chance)
        if state.phase is not Phase.SET_UP:
            self.seconds[state.attacker, state.turn] += time.process_time() - self._since
        command = command or self.friendly.decide(seat, chance)
        self._since = time.process_time()
        return command


def main(games: int, size: str, friendly: str, missions: list[str]) -> None:
    move = yardstick()
    print(f"{move * 1e6:.0f} µs per yardstick move\n")
    print("| Mission | ENEMY turns | Mean, yardstick moves | Slowest |\n|---|---|---|---|")
    for mission in missions:
        turns: list[float] = []
        for seed in map(str, range(games)):
            text = generate(request_of(seed=seed, mission=mission, size=size)).text
            game = registry.game_from_text(text, seed)
            game.map.seen_from(game.map.locations[0])  # loading the LOS kernel is no part of playing
            watch = Stopwatch(game, friendly)
            play_out(game, dict.fromkeys(game.sides, watch), Random(seed))
            assert game.state.result, f"mission {mission}, seed {seed}, did not finish"
            turns += [seconds / move for (side, _), seconds in watch.seconds.items() if side == game.sides[1]]
        mean, slowest = fmean(turns or [0]), max(turns, default=0)  # an idle attacker loses before any ENEMY turn
        print(f"| {mission} | {len(turns)} | {mean:,.0f} | {slowest:,.0f} |", flush=True)


if __name__ == "__main__":
    given = sys.argv[1:]
    games, size, friendly = [*given[:3], *("2", "short", "greedy")[len(given) :]]
    main(int(games), size, friendly, given[3:] or list(MISSIONS))

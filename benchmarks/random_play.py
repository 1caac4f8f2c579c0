"""Speed of random play, in decisions as `sangar simulate` counts them: python benchmarks/random_play.py [ID]"""

import sys
from functools import partial
from statistics import median

from yardstick import yardstick

from sangar import registry
from sangar.players.simulation import simulate

ROUNDS = 10
GAMES_PER_ROUND = 3
TARGET = 0.25


def main(id: str) -> None:
    start, players = partial(registry.game_from_text, registry.load_scenario(id).text), [registry.player("random")] * 2
    moves, summaries = [], []
    for round in range(ROUNDS):  # in turns, so that a busy machine slows both alike
        before = yardstick(2_000)
        summaries.append(simulate(start, players, GAMES_PER_ROUND, f"benchmark {round}"))
        moves.append((before + yardstick(2_000)) / 2)
    ratios = [move * each.decisions / each.cpu_seconds for move, each in zip(moves, summaries, strict=True)]
    decisions = sum(each.decisions for each in summaries)
    decision, move = sum(each.cpu_seconds for each in summaries) / decisions, sum(moves) / ROUNDS
    print(f"yardstick move    {move * 1e6:7.1f} µs")
    print(f"random decision   {decision * 1e6:7.1f} µs, over {decisions:,} in {ROUNDS * GAMES_PER_ROUND} games of {id}")
    print(f"decisions per yardstick move: {move / decision:.3f} (target {TARGET})")
    print(f"  by round: median {median(ratios):.3f}, from {min(ratios):.3f} to {max(ratios):.3f}")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "company-action")

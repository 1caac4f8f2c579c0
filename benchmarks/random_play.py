"""Speed of random play, in decisions as `sangar simulate` counts them: python benchmarks/random_play.py [ID]"""

import sys
from statistics import median

from yardstick import yardstick

from sangar.simulation.basis import order_for
from sangar.simulation.playing import play
from sangar.simulation.subject import find_subject

ROUNDS = 10
GAMES_PER_ROUND = 3
TARGET = 0.25


def main(id: str) -> None:
    subject, rounds, moves = find_subject(id, None), [], []
    for round in range(ROUNDS):  # in turns, so that a busy machine slows both alike
        order = order_for(subject, ["random"] * 2, f"benchmark {round}", GAMES_PER_ROUND, balances=False)
        before = yardstick(2_000)
        games = [play(order, fixture) for fixture in order.fixtures()]
        moves.append((before + yardstick(2_000)) / 2)
        assert all(game.winner for game in games), games
        rounds.append((sum(game.decisions for game in games), sum(game.cpu_seconds for game in games)))
    ratios = [move * made / seconds for move, (made, seconds) in zip(moves, rounds, strict=True)]
    decisions, seconds = map(sum, zip(*rounds, strict=True))
    decision, move = seconds / decisions, sum(moves) / ROUNDS
    print(f"yardstick move    {move * 1e6:7.1f} µs")
    print(f"random decision   {decision * 1e6:7.1f} µs, over {decisions:,} in {ROUNDS * GAMES_PER_ROUND} games of {id}")
    print(f"decisions per yardstick move: {move / decision:.3f} (target {TARGET})")
    print(f"  by round: median {median(ratios):.3f}, from {min(ratios):.3f} to {max(ratios):.3f}")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "company-action")

"""The unit that speed is measured in: one move of a random game of chess, timed in the same run."""

import random
import time

import chess


def yardstick(moves: int = 20_000) -> float:
    """CPU seconds per move, over whole random games that add up to at least `moves`."""
    rng = random.Random(1)
    played = 0
    start = time.process_time()
    while played < moves:
        board = chess.Board()
        while not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
            played += 1
    return (time.process_time() - start) / played


if __name__ == "__main__":
    print(f"{yardstick() * 1e6:.1f} µs per yardstick move")

"""What computer games of any kind share: their seeds, their timing, and the interval of a share of wins."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from math import sqrt
from random import Random
from time import thread_time

MOST_COMMANDS = 200_000
"""A game that takes more is given up as endless."""
_ALLOCATIONS_PER_COLLECTION = 20_000


@cache
def _set_aside_what_is_loaded() -> None:
    """Once in a process. The collector would otherwise keep walking numba's objects, for a twentieth of the time."""
    gc.freeze()


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """Play makes few cycles but fills large caches, which the collector would walk over and over."""
    usual = gc.get_threshold()
    gc.set_threshold(usual[0] and max(usual[0], _ALLOCATIONS_PER_COLLECTION), *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)
        gc.collect(0)  # what is owed counts as this game's time


def game_seed(seed: str, number: int) -> str:
    return f"{seed}:{number}"


def players_chance(seed: str) -> Random:
    return Random(f"players:{seed}")


def interval(wins: int, games: int, z: float = 1.96) -> tuple[float, float]:
    """Wilson's, at 95%.

    >>> [round(end, 3) for end in interval(81, 263)]
    [0.255, 0.366]
    """
    if not games:
        return 0, 1
    centre = (wins + z * z / 2) / (games + z * z)
    spread = z * sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return max(0, centre - spread), min(1, centre + spread)


def timed(play: Callable[[Random], int], seed: str) -> tuple[int, float]:
    """The decisions that `play` counts in one game, and its CPU seconds. It is handed the players' own chance."""
    _set_aside_what_is_loaded()
    began = thread_time()
    with _collecting_seldom():
        decisions = play(players_chance(seed))
    return decisions, thread_time() - began

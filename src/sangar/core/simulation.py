"""Many games of any kind between computer players."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cache
from math import sqrt
from random import Random
from time import thread_time
from typing import NamedTuple

from sangar.core.pools import local_pool, results

MOST_COMMANDS = 200_000
"""A game that takes more is given up as endless."""
_ALLOCATIONS_PER_COLLECTION = 20_000


class Outcome(NamedTuple):
    winner: str | None
    decisions: int
    cpu_seconds: float


@dataclass(frozen=True)
class Summary:
    games: int
    finished: int
    wins: dict[str, int]
    wins_by_seat: list[int]
    decisions: int
    cpu_seconds: float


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


def series(play: Callable[[str], Outcome], sides: Sequence[str], games: int, seed: str, jobs: int = 1) -> Summary:
    """`play` plays one game from its seed, and must pickle. The result does not depend on the number of jobs."""
    seeds = [game_seed(seed, number) for number in range(games)]
    with closing(local_pool(min(jobs, games))) as pool:
        outcomes = list(results(pool, play, seeds, lambda _: Outcome(None, 0, 0)))
    wins = {side: sum(outcome.winner == side for outcome in outcomes) for side in sides}
    decisions, seconds = sum(each.decisions for each in outcomes), sum(each.cpu_seconds for each in outcomes)
    return Summary(games, sum(wins.values()), wins, list(wins.values()), decisions, round(seconds, 3))

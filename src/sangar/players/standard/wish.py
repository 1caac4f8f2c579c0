"""What the player would like to do in a step, and why."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from sangar.core.procedure import Command
from sangar.players.standard.appraisal import Appraisal, always
from sangar.players.tactics.situation import Situation
from sangar.tactical.step import Step

GreedyWish = Callable[[Situation], Iterator[Command]]


class Advice(NamedTuple):
    command: Command
    reason: str
    """One short sentence, in a player's words."""


class Wish(NamedTuple):
    steps: tuple[type[Step], ...]
    advice: Callable[[Appraisal], Iterable[Advice]]
    """The best first. The engine says which are legal."""
    when: Callable[[Appraisal], bool] = always
    before: GreedyWish | None = None
    """Its place among greedy's wishes. With neither this nor `replaces`, it comes before them all."""
    replaces: GreedyWish | None = None
    """That one is not tried `when` this one is."""

    @property
    def file(self) -> str:
        return self.advice.__module__.removeprefix(f"{__package__}.")

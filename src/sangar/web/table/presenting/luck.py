"""Each side's dice, beside what fair dice would give."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from sangar.core.codec import Data
from sangar.core.journal import Event


class Tally(NamedTuple):
    """Which of a game's rolls are worth comparing."""

    name: str
    good: str
    """Whether high or low is."""
    fair: Mapping[int, float]
    """The chance of each result."""
    read: Callable[[Event], Sequence[int]]

    def rolls(self, events: Iterable[Event], side: str) -> list[int]:
        return [roll for event in events if event.side == side for roll in self.read(event)]

    def statistics(self, events: Sequence[Event], names: Mapping[str, str]) -> Data:
        """Of the rolls in these lines of a log. `within` is how far 19 fair averages in 20 stray from par."""
        par = sum(result * chance for result, chance in self.fair.items())
        variance = sum((result - par) ** 2 * chance for result, chance in self.fair.items())
        sides = []
        for side, name in names.items():
            rolls = self.rolls(events, side)
            counts = [(result, rolls.count(result), chance * len(rolls)) for result, chance in self.fair.items()]
            average = {"average": fmean(rolls), "within": 1.96 * sqrt(variance / len(rolls))} if rolls else {}
            sides.append(
                {
                    "name": name,
                    "rolls": len(rolls),
                    "counts": counts,
                    "most": max(map(rolls.count, self.fair)),
                    **average,
                }
            )
        return {"name": self.name, "good": self.good, "par": par, "sides": sides}

"""What the games of a run add up to. No figure depends on the order in which they came in."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import hypot
from typing import NamedTuple

from sangar.core.codec import Data
from sangar.core.hexes import Hex
from sangar.core.simulation import game_seed, interval
from sangar.simulation.order import AS_WRITTEN, Fixture, Order, Played

FAIR = (0.35, 0.65)
MOST_LISTED = 200


class Share(NamedTuple):
    """With its 95% interval."""

    value: float
    low: float
    high: float

    def less(self, other: "Share") -> "Share":
        """Newcombe's interval for a difference.

        >>> first, second = Share(56 / 70, *interval(56, 70)), Share(48 / 80, *interval(48, 80))
        >>> [round(each, 4) for each in first.less(second)]
        [0.2, 0.0524, 0.3339]
        """
        change = self.value - other.value
        below = hypot(self.value - self.low, other.high - other.value)
        above = hypot(self.high - self.value, other.value - other.low)
        return Share(change, change - below, change + above)

    @property
    def ends(self) -> list[float]:
        return [round(self.low, 4), round(self.high, 4)]


class Tally:
    """The games of one variant. Rates and means are of those that were finished."""

    def __init__(self, sides: Iterable[str]) -> None:
        self.wins = dict.fromkeys(sides, 0)
        self.lengths = {side: Counter[int]() for side in self.wins}
        """By the winner."""
        self.points = dict.fromkeys(self.wins, 0)
        self.counters = {side: Counter[str]() for side in self.wins}
        self.places = {side: Counter[Hex]() for side in self.wins}
        self.games = self.decisions = 0
        self.cpu_seconds = 0.0
        self.unfinished: list[Played] = []
        self.listed: list[Played] = []

    def add(self, played: Played) -> None:
        self.games += 1
        if played.fixture.number < MOST_LISTED:
            self.listed.append(played)
        if played.winner is None:
            self.unfinished.append(played)
            return
        self.wins[played.winner] += 1
        self.lengths[played.winner][played.length] += 1
        self.decisions += played.decisions
        self.cpu_seconds += played.cpu_seconds
        for side, toll in played.tolls.items():
            self.points[side] += toll.points
            self.counters[side].update(toll.counters)
            self.places[side].update(toll.places)

    @property
    def finished(self) -> int:
        return sum(self.wins.values())

    @property
    def length(self) -> Counter[int]:
        return sum(self.lengths.values(), Counter[int]())

    @property
    def mean_length(self) -> float:
        return self.mean(sum(length * games for length, games in self.length.items()))

    def mean(self, total: float) -> float:
        return total / max(1, self.finished)

    def rate(self, side: str) -> Share:
        return Share(self.mean(self.wins[side]), *interval(self.wins[side], self.finished))

    def losses(self, side: str) -> list[tuple[str, float]]:
        """In a mean game, the commonest first."""
        counted = sorted(self.counters[side].items(), key=lambda each: (-each[1], each[0]))
        return [(name, self.mean(count)) for name, count in counted]

    def deadliest(self) -> list[tuple[Hex, int]]:
        return sorted(sum(self.places.values(), Counter[Hex]()).items(), key=lambda each: (-each[1], each[0]))


class Report:
    def __init__(self, order: Order, games: Iterable[Played] = ()) -> None:
        self.order = order
        self.tallies = {balance: Tally(order.sides) for balance in order.variants}
        self.main = self.tallies[AS_WRITTEN]
        self.done: set[Fixture] = set()
        self.period = "day" if order.game == "gazala" else "turn"
        self.measure = "strength points" if order.game == "gazala" else "casualty points"
        for played in games:
            self.add(played)

    def add(self, played: Played) -> None:
        self.done.add(played.fixture)
        self.tallies[played.fixture.balance].add(played)

    @property
    def complete(self) -> bool:
        return len(self.done) == self.order.size

    @property
    def seats(self) -> dict[str, str]:
        """Each side with its player."""
        pairs = zip(self.order.sides.items(), self.order.players, strict=True)
        return {side: f"{name} ({player})" for (side, name), player in pairs}

    @property
    def unfinished(self) -> list[Played]:
        return sorted((game for each in self.tallies.values() for game in each.unfinished), key=lambda it: it.fixture)

    def pending(self) -> Iterator[Fixture]:
        return (fixture for fixture in self.order.fixtures() if fixture not in self.done)

    def seed(self, played: Played) -> str:
        return game_seed(self.order.seed, played.fixture.number)

    def effect(self, balance: str) -> Share:
        """On the win rate of the side that has it."""
        return self.tallies[balance].rate(balance).less(self.main.rate(balance))

    def verdict(self) -> str:
        if not self.main.finished:
            return "No game has been finished."
        leader = max(self.order.sides, key=self.main.wins.__getitem__)
        name, rate, band = self.order.sides[leader], self.main.rate(leader), f"{FAIR[0]:.0%} to {FAIR[1]:.0%}"
        if rate.low > FAIR[1]:
            return f"Lopsided with these players: the {name} side wins more than {FAIR[1]:.0%} of games."
        if rate.low >= FAIR[0] and rate.high <= FAIR[1]:
            return f"Even with these players: each side wins within {band}."
        leaning = f"It leans to the {name} side, but there are too" if rate.low > 0.5 else "Too"
        return f"{leaning} few games to say whether each side wins within {band}."

    def effect_words(self, balance: str) -> str:
        tally, name = self.tallies[balance], self.order.sides[balance]
        if not (tally.finished and self.main.finished):
            return "No games to compare."
        change, low, high = (round(100 * each) for each in self.effect(balance))
        doubt = "" if low > 0 or high < 0 else ", which may be chance"
        return (
            f"The {name} side wins {tally.rate(balance).value:.0%} of {tally.finished:,} games with it:"
            f" {change:+} points ({low:+} to {high:+}){doubt}."
        )

    def as_json(self) -> Data:
        order, main = self.order, self.main
        balances = {
            side: _wins(self.tallies[side])
            | {"changes": words, "effect": round(self.effect(side).value, 4), "effect_interval": self.effect(side).ends}
            for side, words in order.balances.items()
        }
        unfinished = [
            {"game": each.fixture.number, "seed": self.seed(each), "balance": each.fixture.balance or None}
            | {"error": each.reason}
            for each in self.unfinished
        ]
        return _wins(main) | {
            "players": list(order.players),
            "mean_length": round(main.mean_length, 2),
            "lengths": dict(sorted(main.length.items())),
            "mean_losses": {side: round(main.mean(points), 2) for side, points in main.points.items()},
            "balances": balances,
            "unfinished": unfinished,
        }


def _wins(tally: Tally) -> Data:
    return {
        "games": tally.games,
        "finished": tally.finished,
        "wins": tally.wins,
        "wins_by_seat": list(tally.wins.values()),
        "decisions": tally.decisions,
        "cpu_seconds": round(tally.cpu_seconds, 3),
        "intervals": {side: tally.rate(side).ends for side in tally.wins},
    }

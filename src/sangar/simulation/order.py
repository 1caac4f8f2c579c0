"""What a run is to play, and what comes back from each game."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from sangar.core.hexes import Hex

AS_WRITTEN = ""
"""In place of a side whose balance is in play."""
CAVEAT = "These are games between computer players, not playtests by people, who may find the balance otherwise."


class Fixture(NamedTuple):
    """One game of a run."""

    number: int
    balance: str = AS_WRITTEN


@dataclass(frozen=True, slots=True)
class Order:
    """All that a process needs in order to play any game of a run."""

    game: Literal["tactical", "gazala"]
    title: str
    text: str
    sides: dict[str, str]
    """Their names, the first seat first."""
    players: tuple[str, ...]
    seed: str
    games: int
    balances: dict[str, str] = field(default_factory=dict)
    """The sides whose balance is tried too, in as many games on the same seeds, and what each changes."""
    basis: str = ""
    """A hash of all that decides how a game goes."""
    owner: str = ""
    """An account, or nothing for whoever sits at this computer."""
    version: int = 1

    @property
    def variants(self) -> tuple[str, ...]:
        return AS_WRITTEN, *self.balances

    @property
    def size(self) -> int:
        return self.games * len(self.variants)

    def fixtures(self) -> Iterator[Fixture]:
        return (Fixture(number, balance) for number in range(self.games) for balance in self.variants)

    def includes(self, fixture: Fixture) -> bool:
        return 0 <= fixture.number < self.games and fixture.balance in self.variants


class Toll(NamedTuple):
    """What one side lost in one game."""

    points: int
    counters: dict[str, int]
    places: list[Hex]
    """Once for each unit that was eliminated or Reduced there."""


@dataclass(frozen=True, slots=True)
class Played:
    fixture: Fixture
    winner: str | None = None
    reason: str = ""
    """Why it was won, or why it was not finished."""
    length: int = 0
    """The turn, or the day, on which it ended."""
    tolls: dict[str, Toll] = field(default_factory=dict)
    decisions: int = 0
    cpu_seconds: float = 0
    digest: str = ""
    """A hash of its log, which a replay must match. A game without one cannot be replayed."""

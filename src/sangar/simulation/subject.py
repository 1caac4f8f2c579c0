"""A scenario of either game, as a simulation needs it. Each game is loaded only when it is asked for."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random
from typing import Any, ClassVar, Literal, NamedTuple, Protocol

from sangar.core.codec import Data
from sangar.core.game import Game
from sangar.core.hexes import Hex
from sangar.core.record import Record
from sangar.simulation.order import Toll


class Ending(NamedTuple):
    winner: str
    reason: str
    length: int
    tolls: dict[str, Toll]


class Contest(NamedTuple):
    """A game at its start, with its players seated."""

    game: Game
    play: Callable[[Random, Record[Any] | None], int]
    """To the end, giving the number of decisions."""
    ending: Callable[[], Ending | None]


class Subject(Protocol):
    game: ClassVar[Literal["tactical", "gazala"]]
    title: str
    text: str
    sides: dict[str, str]
    balances: dict[str, str]
    """Those that are not in play already."""

    def seat(self, names: Sequence[str] | None) -> tuple[str, ...]:
        """Who takes each side, by default the usual opponent. Raises `InputError`."""

    def surroundings(self) -> object:
        """Whatever else bears on a game, outside the program and the scenario's text, as JSON data."""

    def start(self, seed: str, players: Sequence[str]) -> Contest: ...

    def hex_name(self, hex: Hex) -> str: ...

    def onlookers(self) -> Data:
        """The seating of a finished game at the table."""


@lru_cache(maxsize=4)
def subject_of(game: str, text: str, balance: str) -> Subject:
    if game == "gazala":
        from sangar.simulation.gazala import GazalaSubject

        return GazalaSubject.from_text(text)
    from sangar.simulation.tactical import TacticalSubject

    return TacticalSubject.from_text(text, balance)


def find_subject(id_or_file: str, balance: str | None) -> Subject:
    from sangar.simulation.gazala import GazalaSubject

    if found := GazalaSubject.find(id_or_file, balance):
        return found
    from sangar.simulation.tactical import TacticalSubject

    return TacticalSubject.find(id_or_file, balance)

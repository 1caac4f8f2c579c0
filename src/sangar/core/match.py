"""A recorded game with its players seated: what happens without a person's click, in any game."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from sangar.core.codec import Data
from sangar.core.errors import InputError
from sangar.core.explain import Refusal
from sangar.core.fire_orders import FireOrder
from sangar.core.game import Game
from sangar.core.journal import readable
from sangar.core.player import Player, Seat
from sangar.core.procedure import Command
from sangar.core.record import Record
from sangar.core.simple_players import Idle

HUMAN = "human"
GameT = TypeVar("GameT", bound=Game)
_MOST_AT_ONCE = 40
_MOST_STRETCHES = 500

logger = logging.getLogger(__name__)


def check_players(players: Mapping[str, str], sides: Sequence[str]) -> None:
    if set(players) != set(sides) or HUMAN not in players.values():
        raise InputError(f"name a player for {' and for '.join(sides)}, at least one of them {HUMAN}")


@dataclass(slots=True)
class Petition:
    """What a player has asked his opponent to agree to: a command that is an override, or going back to an entry."""

    side: str
    words: dict[str, str]
    """For each side, as far as it may know."""
    command: Data | None = None
    entry: int | None = None


class BaseMatch(ABC, Generic[GameT]):
    quiet: ClassVar[tuple[str, ...]]
    """Events that are not worth a pause."""
    seating: Any
    """A dataclass, saved with the game: who plays each side, and what each person has asked for.

    It has `online` and `petition` too."""

    def __init__(self, record: Record[GameT], players: Mapping[str, str], find: Callable[[str], Player[Any]]) -> None:
        check_players(players, record.game.sides)
        self.record = record
        self.game = record.game
        self._computers = {side: find(player) for side, player in players.items() if player != HUMAN}

    @property
    def humans(self) -> list[str]:
        return [side for side in self.game.sides if side not in self._computers]

    @property
    def online(self) -> bool:
        """Two people play it from accounts of their own, and neither may learn the other's secrets."""
        return bool(self.seating.online)

    @property
    def overrides(self) -> bool:
        """Whether the players may go outside the rules."""
        return self.game.options.overrides

    @property
    def advised(self) -> bool:
        """Whether the computer may suggest a person's moves, or make them."""
        return self.game.options.advice or not self.online

    @property
    def busy(self) -> bool:
        """`advance` has something to do."""
        side = self.game.deciding
        return side is not None and (side in self._computers or self._on_behalf_of(side) is not None)

    def advance(self, watcher: str) -> None:
        """Play on until a person must decide, or `watcher` has something new to see."""
        game = self.game
        for _ in range(_MOST_AT_ONCE):
            if (side := game.deciding) is None:
                return
            command = self._computer_command(side) if side in self._computers else self._on_behalf_of(side)
            if command is None:
                return
            told = len(game.journal)
            self._play(side, command)
            if any(event.kind not in self.quiet for event in readable(game.journal[told:], watcher)):
                return

    def check_advice(self) -> None:
        if not self.advised:
            raise Refusal("The players of this game have not agreed to help from the computer.")

    def play_out(self) -> None:
        """Play on until a person must decide. Online this is part of every change, since the other may be away."""
        for _ in range(_MOST_STRETCHES):
            before = dict(self.record.head.revisions)
            self.advance(self.humans[0])
            if self.record.head.revisions == before:
                return

    def concede(self, side: str) -> None:
        """At any time, even while a command waits for an answer."""
        self.record.abandon()
        self._forget_plans()
        self.record.apply(side, self.game.commands.load({"type": "concede"}))

    def undo(self, side: str) -> None:
        self.record.undo(side)
        self._forget_plans()

    def rewind(self, side: str, number: int) -> None:
        if not self.overrides:
            raise Refusal("This game does not allow overrides.")
        self.record.rewind(side, number)
        self._forget_plans()

    def _chance(self) -> Random:
        if self.online and (side := self.game.deciding):  # the number of entries counts the enemy's secret commands
            return Random(f"players:{self.game.dice.seed}:{side}:{self.record.head.revisions[side]}")
        return Random(f"players:{self.game.dice.seed}:{len(self.record.entries)}:{len(self.record.head.flight)}")

    def _computer_command(self, side: str) -> Command:
        return self._unasked(side) or self._decision_of(self._computers[side], side)

    def _decision_of(self, player: Player[Any], side: str) -> Command:
        seat = self._seat(side)
        try:
            command = player.decide(seat, self._chance())
            if not self.game.allows(side, command):
                raise Refusal(f"{command} is not allowed.")
        except Exception:  # a fault in a computer player must not strand a person's game
            logger.exception("The computer player failed, and passes instead")
            return Idle().decide(seat, self._chance())
        return command

    @abstractmethod
    def submit(self, side: str, commands: Sequence[Command]) -> None:
        """A person's command, or the steps of a path."""

    @abstractmethod
    def fire_orders(self, side: str) -> tuple[FireOrder, ...]: ...

    @abstractmethod
    def give_fire_orders(self, side: str, orders: tuple[FireOrder, ...]) -> None:
        """At any time, and unseen by the enemy."""

    @abstractmethod
    def start_chore(self, side: str) -> None:
        """Have the computer play a dull stretch for a person."""

    @abstractmethod
    def _seat(self, side: str) -> Seat[GameT]: ...

    @abstractmethod
    def _unasked(self, side: str) -> Command | None:
        """What is decided for a computer player."""

    @abstractmethod
    def _on_behalf_of(self, side: str) -> Command | None:
        """The command that a person has already asked for, or cannot avoid."""

    @abstractmethod
    def _play(self, side: str, command: Command) -> None:
        """Apply a command that nobody clicked."""

    @abstractmethod
    def _forget_plans(self) -> None: ...


AnyMatch = BaseMatch[Any]

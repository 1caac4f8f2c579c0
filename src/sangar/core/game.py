"""The one door to any game: it offers commands to a side, previews one, and applies one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import Any, Generic, Protocol, TypeVar

from sangar.core.codec import Data, Family
from sangar.core.dice import Dice, Throw
from sangar.core.explain import Preview, Refusal
from sangar.core.journal import Event
from sangar.core.procedure import Choice, Choose, Command, Procedure, Question, Roll, RollDice

T = TypeVar("T")


class CommonOptions(Protocol):
    """The options that every game has."""

    @property
    def overrides(self) -> bool: ...

    @property
    def advice(self) -> bool: ...


class Game(ABC):
    """Runs commands as procedures. A subclass supplies the state and the rules.

    Between commands a game is *at rest*, and its state says everything. While a command waits for typed dice or a
    choice, `question` is set and only an answer is accepted.
    """

    sides: tuple[str, ...]
    commands: Family[Command]
    options: CommonOptions

    def __init__(self, dice: Dice, typed_dice: Sequence[str] = ()) -> None:
        self.dice = dice
        self.typed_dice = tuple(typed_dice)
        """The sides that roll real dice and type them in."""
        self.journal: list[Event] = []
        self.throws: list[Throw] = []
        """Since a record last took them."""
        self.question: Question | None = None
        self.irreversible = False
        """The last command rolled dice, asked a question or revealed something."""
        self._running: Procedure[None] | None = None
        self._last_offer: tuple[str, Command, Any] | None = None
        """With its plan, which need not be made again if the offer is taken."""

    @property
    def deciding(self) -> str | None:
        """The side that the game waits for, or None when it is over."""
        return self.question.side if self.question else self._deciding()

    def selections(self, side: str) -> list[tuple[str, ...]]:
        """The units that may have something to do, singly and as they are stacked. Other groups may be legal too."""
        return self._selections(side) if side and side == self.deciding and not self.question else []

    def actors(self, side: str, minor: bool = True) -> list[str]:
        """The ids of the units that do have something to do. `minor` says whether a minor command counts."""
        able: dict[str, None] = {}
        for selection in self.selections(side):
            counted = (minor or not offer.minor for offer in self.offers(side, selection))
            if any(actor not in able for actor in selection) and any(counted):
                able.update(dict.fromkeys(selection))
        return list(able)

    def offers(self, side: str, actors: Sequence[str] = (), shuffle: Random | None = None) -> Iterator[Command]:
        """Legal commands for these units together, or with none those that need no unit. Each is found on demand."""
        if side != self.deciding:
            return
        if self.question is None:
            for command in self._candidates(side, tuple(actors), shuffle):
                try:
                    self._last_offer = (side, command, self._check(side, command))
                except Refusal:
                    continue
                yield command
        elif not actors:
            yield from drawn(_answers(self.question), shuffle)

    def allows(self, side: str, command: Command) -> bool:
        try:
            self._accept(side, command)
        except Refusal:
            return False
        return True

    def preview(self, side: str, command: Command) -> Preview | Refusal:
        """What a command would cost and might do, or why it is not allowed."""
        try:
            plan = self._accept(side, command)
        except Refusal as refusal:
            return refusal
        if isinstance(self.question, Choice) and isinstance(command, Choose):
            return Preview(self.question.options[command.option])
        return Preview("Roll the dice") if self.question else self._preview(command, plan)

    def apply(self, side: str, command: Command) -> None:
        """Carry out a command, or raise `Refusal` and change nothing."""
        offer, self._last_offer = self._last_offer, None
        plan = offer[2] if offer and offer[0] == side and offer[1] is command else self._accept(side, command)
        if self.question is None:
            self.irreversible = False
            self._start(self._run(side, command, plan))
        elif isinstance(command, Choose):
            self._continue(command.option)
        elif isinstance(command, RollDice) and isinstance(self.question, Roll):
            self._continue(command.faces or self._throw(self.question))

    def _accept(self, side: str, command: Command) -> Any:
        if self.question is None:
            return self._check(side, command)
        if side != self.question.side:
            raise Refusal("It is your opponent's decision.")
        self.question.check(command)
        return None

    def _start(self, procedure: Procedure[None]) -> None:
        self._running = procedure
        self._continue(None)

    def _continue(self, answer: object) -> None:
        assert self._running is not None
        try:
            while True:
                question = self._running.send(answer)
                self.irreversible = True
                if isinstance(question, Choice):
                    break
                if question.side in self.typed_dice and len(self.dice.script) < question.count:
                    break
                answer = self._throw(question)
            self.question = question
        except StopIteration:
            self.question = self._running = None

    def _throw(self, roll: Roll) -> tuple[int, ...]:
        first, faces = self.dice.position + 1, self.dice.roll(roll.count, roll.sides)
        self.throws.append(Throw(first, roll.side, roll.prompt, roll.sides, faces))
        return faces

    def restore(self, snapshot: Data) -> None:
        """Go back to a state at rest, abandoning any command in flight."""
        self._restore(snapshot)
        self.question = self._running = self._last_offer = None

    @abstractmethod
    def setting(self) -> Data:
        """What never changes, and is enough to start this game again: its kind, scenario, options and seed."""

    @abstractmethod
    def snapshot(self) -> Data:
        """The state at rest."""

    @abstractmethod
    def forced(self, side: str) -> Command | None:
        """The pass that a side must make, if it has no real choice."""

    @abstractmethod
    def note_override(self, side: str, text: str) -> None:
        """Write in the journal that a player went outside the rules."""

    @abstractmethod
    def _restore(self, snapshot: Data) -> None: ...

    @abstractmethod
    def _deciding(self) -> str | None: ...

    @abstractmethod
    def _selections(self, side: str) -> list[tuple[str, ...]]: ...

    @abstractmethod
    def _candidates(self, side: str, actors: tuple[str, ...], shuffle: Random | None) -> Iterator[Command]:
        """Commands that may be legal."""

    @abstractmethod
    def _check(self, side: str, command: Command) -> Any:
        """Raise `Refusal`, or return the plan that `_preview` and `_run` share."""

    @abstractmethod
    def _preview(self, command: Command, plan: Any) -> Preview: ...

    @abstractmethod
    def _run(self, side: str, command: Command, plan: Any) -> Procedure[None]: ...


class Lazy(Generic[T]):
    """One item for each of many parts, made only when it is drawn."""

    def __init__(self, parts: Iterable[Any], make: Callable[[Any], T]) -> None:
        self.parts, self.make = parts, make

    def __iter__(self) -> Iterator[T]:
        return map(self.make, self.parts)


def drawn(items: Iterable[T], shuffle: Random | None) -> Iterator[T]:
    """The items in order, or drawn at random one by one."""
    if shuffle is None:
        return iter(items)
    if isinstance(items, Lazy):
        return map(items.make, drawn(items.parts, shuffle))
    return _out_of(list(items), shuffle.random)


def _out_of(hat: list[T], random: Callable[[], float]) -> Iterator[T]:
    for left in range(len(hat), 0, -1):
        yield hat.pop(int(random() * left))


def _answers(question: Question) -> list[Command]:
    return [RollDice()] if isinstance(question, Roll) else [Choose(option) for option in range(len(question.options))]

"""A command's consequences are a generator that yields a question whenever it needs dice or a short choice."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

from sangar.core.explain import Refusal
from sangar.core.hexes import Location


class Command:
    """Something that a side does. Each kind is a frozen dataclass."""

    __slots__ = ()
    tag: ClassVar[str]
    """Its name in saves and in the JSON API."""
    minor: ClassVar[bool] = False
    """Nearly always possible and seldom wanted: a step with nothing else on offer passes by itself."""
    override: ClassVar[bool] = False
    """It goes outside the rules."""
    any_time: ClassVar[bool] = False
    """A side may give it when the decision is the other's."""


@dataclass(frozen=True, slots=True)
class Choose(Command):
    """The answer to a `Choice`: the index of an option."""

    tag = "choose"
    option: int


@dataclass(frozen=True, slots=True)
class RollDice(Command):
    """The answer to a `Roll`: the player's own dice, the coloured one first, or none to have them rolled."""

    tag = "roll-dice"
    faces: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Roll:
    side: str
    prompt: str
    count: int
    sides: int = 6
    """Of each die."""

    def check(self, command: Command) -> None:
        if not isinstance(command, RollDice):
            raise Refusal(f"The dice come first: {self.prompt}.")
        faces = command.faces
        if faces and (len(faces) != self.count or any(not 1 <= face <= self.sides for face in faces)):
            dice = "die" if self.count == 1 else "dice"
            raise Refusal(f"This roll takes {self.count} {dice}, from 1 to {self.sides}.")


@dataclass(frozen=True, slots=True)
class Choice:
    """The first option is always a reasonable one."""

    side: str
    prompt: str
    options: tuple[str, ...]
    places: tuple[Location | None, ...] = ()
    """Where each option is on the map, if anywhere."""

    def check(self, command: Command) -> None:
        if not isinstance(command, Choose) or not 0 <= command.option < len(self.options):
            raise Refusal(f"Choose first: {self.prompt}")


T = TypeVar("T")
Question = Roll | Choice
Procedure = Generator[Question, Any, T]

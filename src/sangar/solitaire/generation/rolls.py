"""The dice and chits of a mission's set-up, and the record of them."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, NamedTuple, TypeVar

from sangar.core.dice import DR, Dice
from sangar.solitaire.tables import Replacements, TableFile

T = TypeVar("T")
HOUSE = "house rule"
GIVEN = "as ordered"


class Throw(NamedTuple):
    """One line of the record."""

    what: str
    dice: str
    result: str
    rule: str


class Rolls:
    """Each step has dice of its own, so that a choice made in one leaves the others as they would have been."""

    def __init__(self, seed: str, own: dict[str, Replacements] | None = None) -> None:
        self.record: dict[str, list[Throw]] = {}
        self._seed, self._own = seed, own or {}
        self._faces: list[int] = []
        self._chits: list[object] = []
        self.begin("")

    def roll_for(self, mission: str) -> None:
        """The dice from here on are that mission's, or one seed would give them all the same weather and ground."""
        self._seed = f"{self._seed} {mission}"
        self.begin(self._step)

    def begin(self, step: str) -> None:
        self._step = step
        self._dice = Dice(f"{self._seed} {step}", script=self._faces)
        self._random = Random(f"{self._seed} {step}").random  # the one method whose sequence Python keeps

    def load(self, faces: Iterable[int] = (), chits: Iterable[object] = ()) -> None:
        """To be used up first. A chit waits for a draw that has it."""
        self._faces.extend(faces)
        self._chits.extend(chits)

    def die(self) -> int:
        return self._dice.roll(1)[0]

    def dr(self) -> DR:
        return DR(*self._dice.roll(2))

    def draw(self, choices: Sequence[T]) -> T:
        if self._chits and (chit := next((each for each in choices if each == self._chits[0]), None)) is not None:
            del self._chits[0]
            return chit
        return choices[int(self._random() * len(choices))]

    def note(self, what: str, dice: DR | int | str, result: str, rule: str) -> None:
        shown = f"DR {dice.coloured}+{dice.white}" if isinstance(dice, DR) else dice
        shown = f"dr {shown}" if isinstance(shown, int) else shown
        self.record.setdefault(self._step, []).append(Throw(what, shown, result, rule))

    def source(self, file: TableFile[Any], key: str, entry: str | None = None, rule: str = "") -> str:
        """Whose table it is. `rule` is for one that is no house table."""
        label = file.label(self._own.get(file.name), key, entry)
        return rule if rule and label == file.label(None, key) else label


def words(id: str) -> str:
    """
    >>> words("early-morning")
    'Early morning'
    """
    return id.replace("-", " ").capitalize()

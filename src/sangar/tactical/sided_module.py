"""A special rule that a scenario gives to one side or to both."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from sangar.core import codec
from sangar.core.errors import InputError, unknown
from sangar.tactical.module import Module
from sangar.tactical.scenario import Scenario


@dataclass(frozen=True)
class SidedModule(Module):
    sides: tuple[str, ...] = ()
    """Empty for both."""

    @classmethod
    def configure(cls, settings: Any) -> Self | None:
        words = settings.split(",") if isinstance(settings, str) else settings
        if settings is None or str(settings).strip().lower() in ("both", "all"):
            return cls()
        if isinstance(settings, str | bool):
            try:
                return cls() if codec.load(bool, settings) else None
            except InputError:
                pass
        if not (
            isinstance(words, Sequence) and words and all(isinstance(word, str) and word.strip() for word in words)
        ):
            raise InputError(f"{cls.name} takes a side, a list of sides, both, or no")
        return cls(tuple(dict.fromkeys(word.strip().lower() for word in words)))

    def check_scenario(self, scenario: Scenario) -> None:
        for side in self.sides:
            if side not in map(str.lower, scenario.sides):
                raise unknown("side", side, scenario.sides)

    def holds_for(self, side: str) -> bool:
        return not self.sides or side.lower() in self.sides

    @property
    def whom(self) -> str:
        """To begin a sentence with."""
        return f"The {self.sides[0].title()} side" if len(self.sides) == 1 else "Each side"

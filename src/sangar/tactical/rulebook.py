"""The kinds of command, step and module that exist. The registry puts one together and hands it to the engine."""

from dataclasses import dataclass

from sangar.tactical.action import Action
from sangar.tactical.module import Module
from sangar.tactical.step import Step


@dataclass(frozen=True)
class Rulebook:
    actions: tuple[type[Action], ...]
    steps: tuple[type[Step], ...]
    modules: tuple[type[Module], ...] = ()
    """In the order in which their hooks run."""

"""The kinds of command, step and module that exist. The registry puts one together and hands it to the engine."""

from collections.abc import Sequence
from dataclasses import dataclass

from sangar.tactical.action import Action
from sangar.tactical.module import Module
from sangar.tactical.scenario import Scenario
from sangar.tactical.step import Step


@dataclass(frozen=True)
class Rulebook:
    actions: tuple[type[Action], ...]
    steps: tuple[type[Step], ...]
    modules: tuple[type[Module], ...] = ()
    """In the order in which their hooks run."""

    def with_those_of(self, modules: Sequence[Module]) -> "Rulebook":
        """Its commands and steps, and then theirs."""
        actions = [action for module in modules for action in module.actions]
        return Rulebook((*self.actions, *actions), (*self.steps, *(step for each in modules for step in each.steps)))

    def in_force(self, scenario: Scenario) -> tuple[Module, ...]:
        """The modules that a scenario names or implies."""
        named = {type(module): module for module in scenario.modules}
        found = [named.pop(kind, None) or kind.implied(scenario) for kind in self.modules]
        return (*filter(None, found), *named.values())

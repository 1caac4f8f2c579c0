"""Which kinds of command belong to which step, and which of them are worth asking of a selection."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from sangar.core.codec import Family
from sangar.core.procedure import Choose, Command, RollDice
from sangar.tactical.action import Action
from sangar.tactical.rulebook import Rulebook
from sangar.tactical.step import Step
from sangar.tactical.units import ON_FOOT, Role, Unit

Actions = tuple[type[Action], ...]
_Holdings = tuple[bool, bool, frozenset[Role]]
"""Whether a selection has weapons, whether it has prisoners, and what its units are."""
_MIXTURES = [frozenset(roles) for count in range(1, len(Role) + 1) for roles in combinations(Role, count)]


class Menu:
    """The kinds of command of one step, in the rulebook's order. It never changes, so games share it."""

    def __init__(self, actions: Actions) -> None:
        self.allowed = frozenset(actions)
        self.offered = tuple(each for each in actions if each.offered)
        self.general = tuple(each for each in actions if _has_general(each))
        """Those that may need no unit."""
        self._in_play = _by_holdings([each for each in self.offered if not each.for_hidden])
        self._hidden = _by_holdings([each for each in self.offered if each.for_hidden])
        self._major = _by_holdings([each for each in self.offered if not (each.for_hidden or each.minor)])

    def for_units(self, units: Sequence[Unit]) -> Actions:
        return self._in_play[_holdings(units)]

    def for_hidden(self, units: Sequence[Unit]) -> Actions:
        return self._hidden[_holdings(units)]

    def major_for(self, units: Sequence[Unit]) -> Actions:
        """Those of `for_units` that make a real choice."""
        return self._major[_holdings(units)]


class Repertoire(NamedTuple):
    """The kinds of command and step of one game."""

    commands: Family[Command]
    steps: Family[Step]
    menus: Mapping[type[Step], Menu]


@lru_cache(maxsize=64)
def repertoire_of(rules: Rulebook) -> Repertoire:
    """`rules` lists the commands and steps of the modules in force as well as the base ones."""
    menus = {step: Menu(tuple(each for each in rules.actions if issubclass(step, each.steps))) for step in rules.steps}
    return Repertoire(Family("command", [Choose, RollDice, *rules.actions]), Family("step", rules.steps), menus)


def _by_holdings(actions: Sequence[type[Action]]) -> dict[_Holdings, Actions]:
    table = {}
    for weapons, prisoners, roles in product((False, True), (False, True), _MIXTURES):
        held = {"": True, "weapons": weapons, "prisoners": prisoners}
        table[weapons, prisoners, roles] = tuple(each for each in actions if held[each.needs] and roles <= each.roles)
    return table


def _holdings(units: Sequence[Unit]) -> _Holdings:
    weapons = prisoners = motorized = False
    for unit in units:
        if unit.weapons:
            weapons = True
        if unit.prisoners:
            prisoners = True
        if unit.aboard or unit.type.chassis:
            motorized = True
    return weapons, prisoners, frozenset(unit.role for unit in units) if motorized else ON_FOOT


def _has_general(action: type[Action]) -> bool:
    return any("general" in vars(kind) for kind in action.__mro__ if kind is not Action)

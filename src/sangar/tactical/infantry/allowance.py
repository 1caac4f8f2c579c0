"""How many MF a unit has (A4.1, A4.4, A4.5)."""

from collections.abc import Sequence

from sangar.core.explain import Term, total
from sangar.tactical.units import Unit, inexperienced

MOST_FOR_ONE_MAN = 2
"""Portage points (A4.42)."""


def portage_capacity(unit: Unit, tired: bool = False) -> int:
    """A4.42, A4.52: its IPC."""
    capacity = 3 if unit.multi_man else 0 if unit.wounded else 1
    return max(0, capacity - (unit.cx or tired))


def allowance(stack: Sequence[Unit], double_time: int = 0, road: bool = False) -> tuple[Term, ...]:
    """Of the slowest unit in a stack that moves together. `double_time` is the MF that Double Time adds."""
    tired = double_time > 0
    led = any(unit.leader and not unit.pinned and not unit.broken for unit in stack)
    porters = sum(unit.single_man and not unit.weapons and portage_capacity(unit, tired) > 0 for unit in stack)
    slowest: list[Term] = []
    for unit in sorted(stack, key=lambda each: -each.portage) if porters else stack:
        terms = [_basic(unit, stack)]
        if led and unit.multi_man:
            terms.append(Term(2, "with a leader", "A4.12"))
        if unit.weapons and (excess := unit.portage - portage_capacity(unit, tired)) > 0:
            if porters and unit.multi_man:
                porters, excess = porters - 1, excess - 1
            if excess:
                terms.append(Term(-excess, "heavy load", "A4.42"))
        if not slowest or total(terms) < total(slowest):
            slowest = terms
    if double_time:
        slowest.append(Term(double_time, "Double Time", "A4.5"))
    if road:
        slowest.append(Term(1, "road all the way", "B3.4"))
    return tuple(slowest)


def _basic(unit: Unit, stack: Sequence[Unit]) -> Term:
    if unit.wounded:
        return Term(3, f"{unit.label}, wounded", "A17.2")
    if not unit.multi_man:
        return Term(6, unit.label, "A4.11")  # a dummy may pass for anything
    if inexperienced(unit, stack):
        return Term(3, f"{unit.label}, Inexperienced", "A19.31")
    return Term(4, unit.label, "A4.11")

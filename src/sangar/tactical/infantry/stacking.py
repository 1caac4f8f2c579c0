"""Stacking limits (A5)."""

from collections.abc import Iterable
from math import ceil

from sangar.tactical.units import Unit

SQUAD_LIMIT = 3


def overstacking(units: Iterable[Unit]) -> int:
    """Squads over the limit, rounded up. Two half-squads or crews make a squad, and five SMC a half-squad (A5.5)."""
    halves = single_men = 0
    for unit in units:
        if unit.type.size == 1:
            single_men += 1
        elif unit.type.size:
            halves += unit.type.size - 1
    return max(0, ceil((halves + single_men // 5) / 2) - SQUAD_LIMIT)

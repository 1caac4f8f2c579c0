"""What units are worth, counted in ordinary squads, and what a "?" is taken to be."""

from collections import Counter
from collections.abc import Iterable

from sangar.tactical.catalog import UNKNOWN, Kind, UnitType, unit_type
from sangar.tactical.scenario import Scenario
from sangar.tactical.units import Unit


def worth(unit: Unit) -> float:
    """
    >>> worth(Unit("german-A", "german", unit_type("german", "4-6-7"), "A"))
    1.0
    """
    if unit.type is UNKNOWN:
        return 1.0
    if not unit.real:
        return 0.1
    guns = sum(weapon.type.firepower for weapon in unit.weapons if not weapon.malfunctioned) / 8
    if unit.single_man:
        return 0.7 - 0.25 * unit.leadership + guns
    return (0.5 if unit.type.kind is Kind.SQUAD else 0.25) + unit.type.firepower / 8 + guns


def squads(units: Iterable[Unit]) -> float:
    """How much room they take: a half-squad or crew is half a squad, and a leader nothing."""
    return sum(1 if unit.type.kind is Kind.SQUAD else 0.5 for unit in units if unit.multi_man)


def fighting_strength(units: Iterable[Unit]) -> float:
    return sum(worth(unit) for unit in units if unit.type is UNKNOWN or (unit.multi_man and not unit.broken))


def usual_squad(scenario: Scenario, side: str) -> UnitType:
    """The commonest in a side's order of battle, which both players may read."""
    types = [counter.type for force in scenario.forces if force.side == side for counter in force.counters]
    commonest = Counter(type for type in types if type.size > 1).most_common(1)
    return commonest[0][0] if commonest else unit_type("german", "4-6-7")

"""Who is inside an entrenchment, and who fits (B27.12)."""

from __future__ import annotations

from collections.abc import Sequence

from sangar.core.hexes import Location
from sangar.tactical.fortifications.works import ENTRENCHMENTS, Fortification, Work, find, works
from sangar.tactical.state import State
from sangar.tactical.units import Unit

_FREE_SMC = 4


def entrenchment(state: State, place: Location | None, known_to: str | None = None) -> Fortification | None:
    return find(state, place, *ENTRENCHMENTS, known_to=known_to) if place and place.hex in works(state).by_hex else None


def shown_entrenchment(state: State, place: Location | None) -> Fortification | None:
    """One that both sides know of. A12.33: until then it costs nothing to get in or out."""
    work = entrenchment(state, place)
    return work if work and work.known else None


def is_inside(state: State, unit: Unit) -> bool:
    return unit.dug_in or (unit.id, unit.location or unit.hidden_at) in works(state).sheltered


def fits(state: State, work: Fortification, units: Sequence[Unit]) -> bool:
    """Beside their friends who are in it. B27.44: the enemy takes up no room."""
    coming = [unit.id for unit in units]
    hidden = [unit for unit in state.units.values() if unit.hidden_at and unit.hidden_at == work.at]
    there = [unit for unit in (*state.at(work.at), *hidden) if unit.side == units[0].side]
    friends = [unit for unit in there if unit.id not in coming and is_inside(state, unit)]
    sizes = [unit.type.size for unit in (*friends, *units)]
    halves = sum(size - 1 for size in sizes if size) + sizes.count(1) // (_FREE_SMC + 1)
    return halves <= 2 * (3 if work.kind in (Work.TRENCH, Work.DITCH) else work.size)


def set_inside(state: State, unit: Unit, inside: bool) -> None:
    part, place = works(state), unit.location or unit.hidden_at
    work = entrenchment(state, place)
    part.sheltered = tuple(each for each in part.sheltered if each[0] != unit.id)
    unit.dug_in = inside and (work is None or work.known)
    if inside and work and not work.known:
        part.sheltered = tuple(sorted([*part.sheltered, (unit.id, work.at)]))


def fill(state: State, units: Sequence[Unit]) -> None:
    """Put as many as fit into their side's entrenchment, the largest first."""
    for unit in sorted(units, key=lambda each: (-each.type.size, -len(each.weapons))):
        work = entrenchment(state, unit.location or unit.hidden_at, unit.side)
        if work and unit.on_foot and not unit.mounted and unit.crest is None and fits(state, work, [unit]):
            set_inside(state, unit, True)

"""The side's Infantry, as the teams that the plan places: mostly single units."""

from collections.abc import Sequence
from typing import NamedTuple

from sangar.core.hexes import Location
from sangar.players.standard.appraisal import Appraisal
from sangar.players.tactics.danger import Battery, Gun, battery
from sangar.players.tactics.land import Field
from sangar.players.tactics.worth import squads, worth
from sangar.tactical.infantry.movement import Moving
from sangar.tactical.modules.night.cloaks import CLOAKED, counter_of
from sangar.tactical.units import Unit

_ON_THE_MARCH = 7
"""In MF from the fight: farther off, a leader stays with his men to hurry them."""
_BLUFF = Battery((Gun(2, 3),), 0)
"""A dummy is placed as if it could fire, since the enemy must act as if it could."""


class Team(NamedTuple):
    units: tuple[Unit, ...]
    at: Location | None
    worth: float
    size: float
    """In squads."""
    firepower: float
    """For Close Combat."""
    guns: Battery

    @property
    def broken(self) -> bool:
        return self.units[0].broken

    @property
    def real(self) -> bool:
        return any(unit.real for unit in self.units)

    @property
    def concealed(self) -> bool:
        return all(unit.concealed for unit in self.units)

    @property
    def hidden(self) -> bool:
        return self.units[0].hidden_at is not None

    @property
    def slowest(self) -> int:
        """Roughly, the MF of its most laden unit."""
        return min(4 - max(0, unit.portage - 3) - (unit.type.quality == "conscript") for unit in self.units)

    @property
    def leads(self) -> bool:
        return any(unit.leader and not unit.broken for unit in self.units)


def team_of(appraisal: Appraisal, units: Sequence[Unit]) -> Team:
    at = units[0].location or units[0].hidden_at
    if at and at not in appraisal.land.number:  # a hidden pillbox is no Location yet
        at = Location(at.hex)
    firepower = sum(1 if unit.single_man else unit.type.firepower for unit in units)
    guns = battery(units) if any(unit.real for unit in units) else _BLUFF
    return Team(tuple(units), at, sum(map(worth, units)), squads(units), firepower, guns)


def teams_of(appraisal: Appraisal, far: Field) -> list[Team]:
    """The strongest first, then leaders and dummies. `far` is the MF to the fight."""
    state, able = appraisal.state, {unit.id for unit in appraisal.able()}
    moving = state.step(Moving)
    groups: dict[object, list[Unit]] = {}
    for unit in (*appraisal.units, *(each for each in appraisal.hidden if each.on_foot)):
        here, free = unit.location, unit.id in able and not (unit.broken or unit.gun or unit.has_fired)
        key: object = unit.id
        if not (here or unit.hidden_at or free):
            continue
        if moving and unit.id in able:
            key = "moving"
        elif free and unit.concealed and unit.has(CLOAKED):
            key = counter_of(state, unit)
        elif free and (far[appraisal.land.number[here]] > _ON_THE_MARCH if here else _enters(appraisal, unit)):
            key = (here or unit.force, unit.acted, unit.posture, unit.real)
        groups.setdefault(key, []).append(unit)
    parts = [part for key, units in groups.items() for part in (_columns(units) if isinstance(key, tuple) else [units])]
    return sorted((team_of(appraisal, units) for units in parts), key=lambda team: (not team.size, -team.worth))


def _enters(appraisal: Appraisal, unit: Unit) -> bool:
    return unit.force is not None and bool(appraisal.seat.scenario.forces[unit.force].entry)


def _columns(units: list[Unit]) -> list[list[Unit]]:
    """Up to three squads with a leader, and the rest singly."""
    leaders, men = [unit for unit in units if unit.leader], [unit for unit in units if not unit.leader]
    if not leaders or not men or any(unit.broken for unit in units):
        return [[unit] for unit in units]
    return [[*men[:3], leaders[0]], *([unit] for unit in (*men[3:], *leaders[1:]))]

"""How the battle looks to the computer player at one decision: its aims, and who is strong where."""

from collections.abc import Iterable
from enum import IntEnum
from functools import cache, cached_property, lru_cache

from sangar.gazala.dates import LAST_DAY
from sangar.gazala.forces import AXIS, Arm, Counter, UnitType, formations
from sangar.gazala.grid import AROUND, within
from sangar.gazala.scenario import Aim, Scenario
from sangar.gazala.seat import GazalaSeat
from sangar.gazala.state import Unit

_UNKNOWN_STACK, _UNKNOWN_DETACHMENT = 75.0, 12.0
_ESCORT = 40
_ALARM = 6


class Role(IntEnum):
    """In the order in which they move."""

    LINE = 0
    SUPPORT = 1
    """Artillery, armoured cars and the lower HQs, which keep behind the line."""
    CORPS_HQ = 2


@cache
def role(counter: Counter) -> Role:
    type = counter.type
    if type.arm is Arm.HQ:
        return Role.CORPS_HQ if counter.formation == counter.corps else Role.SUPPORT
    return Role.SUPPORT if type.recon or (type.range and not type.dotted) else Role.LINE


@cache
def punch(type: UnitType) -> float:
    """Of one SP."""
    return type.af + type.at / 2 + type.armour / 4


def power(units: Iterable[Unit]) -> float:
    return sum([punch(unit.counter.type) * unit.sp / (1 + unit.isolated) for unit in units])


@lru_cache(maxsize=256)
def _orders(scenario: Scenario, formation_id: str) -> tuple[Aim, ...]:
    """A formation with no aims stands fast. A side with no plan at all goes for the places that decide the game."""
    formation = formations()[formation_id]
    if not any(formations()[id].side == formation.side for id in scenario.plan):
        return tuple(Aim("take" if formation.side == AXIS else "guard", hex, LAST_DAY) for hex in scenario.victory.hold)
    return next((scenario.plan[each.id] for each in formation.lineage if each.id in scenario.plan), ())


class Situation:
    def __init__(self, seat: GazalaSeat, careful: bool) -> None:
        self.seat, self.side, self.ground, self.careful = seat, seat.side, seat.ground, careful
        self.enemies = seat.enemy_hexes
        self._aims: dict[str, Aim | None] = {}
        self._enemy_power: dict[int, float] = {}

    def aim(self, unit: Unit) -> Aim | None:
        """The first of its formation's aims that is still open, or else the last. A garrison has none."""
        if self.ground.shelters(self.side, unit.hex):
            return None
        formation = unit.counter.formation
        if formation not in self._aims:
            aims = _orders(self.seat.scenario, formation)
            first = next((aim for aim in aims if self._open(aim)), aims[-1] if aims else None)
            self._aims[formation] = first and (self._emergency or first)
        return self._aims[formation]

    @cached_property
    def _emergency(self) -> Aim | None:
        """The Empire drops its plan when the enemy is in force near a place whose fall would end the game."""
        victory = self.seat.scenario.victory
        for hex in victory.hold if victory.at_once and self.side != AXIS and self.careful else ():
            if sum(map(self.seat.enemy_controls, within(hex, _ALARM) & self.enemies)) > 1:
                return Aim("guard", hex, LAST_DAY)
        return None

    def _open(self, aim: Aim) -> bool:
        if self.seat.day > aim.until:
            return False
        if aim.task == "breach":
            return self.mined_way(aim.hex) is not None
        return self.holds(aim.hex) == (aim.task == "guard")

    def holds(self, hex: int) -> bool:
        return (hex in self.seat.taken) == (self.side == AXIS)

    def mined_way(self, hex: int) -> int | None:
        """The neighbour towards which a road or track runs into mines."""
        mines, ways = self.ground.mines[self.side], self.ground.battlefield.way_sides
        return next((other for other in AROUND[hex] if (hex, other) in mines and (hex, other) in ways), None)

    def enemies_near(self, hexes: Iterable[int], reach: int) -> list[int]:
        return sorted({other for hex in hexes for other in within(hex, reach) & self.enemies})

    def enemy_power(self, hex: int) -> float:
        if hex not in self._enemy_power:
            known, others = self.seat.enemy(hex)
            guess = (_UNKNOWN_STACK if self.seat.enemy_controls(hex) else _UNKNOWN_DETACHMENT) if others else 0
            self._enemy_power[hex] = max(power(known), guess, 1)
        return self._enemy_power[hex]

    @cached_property
    def field_army(self) -> list[tuple[int, float]]:
        """The hex and power of each of its stacks that has an aim."""
        return [(hex, power(stack)) for hex, stack in sorted(self.seat.stacks.items()) if self.aim(stack[0])]

    @cached_property
    def guarded(self) -> set[int]:
        """The hexes in which an HQ or a battery would have an escort."""
        return {hex for hex, stack in self.seat.stacks.items() if power(stack) >= _ESCORT}

    @cached_property
    def patience(self) -> float:
        """The Axis must attack, and takes worse odds in the last quarter of a battle."""
        scenario = self.seat.scenario
        late = 4 * (scenario.last_day - self.seat.day) < scenario.last_day - scenario.first_day
        return 0.6 if late and self.side == AXIS else 1

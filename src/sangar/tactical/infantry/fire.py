"""The fire phases, and the command to fire (A7, A8, A9)."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from sangar.core.explain import Preview, Refusal
from sangar.core.hexes import Location, distance
from sangar.core.procedure import Procedure
from sangar.tactical import sight
from sangar.tactical.action import Action
from sangar.tactical.infantry.attack import Attack, build_attack
from sangar.tactical.infantry.fire_groups import fire_group
from sangar.tactical.infantry.fire_markers import lift_markers
from sangar.tactical.infantry.fire_offers import natural_firers
from sangar.tactical.infantry.fire_preview import preview_of
from sangar.tactical.infantry.firepower import PLAIN, Method
from sangar.tactical.infantry.firers import may_reach
from sangar.tactical.infantry.firing import carry_out_declared
from sangar.tactical.infantry.movement import FireWindow
from sangar.tactical.infantry.road_lines import road_point, sees_road
from sangar.tactical.infantry.targets import first_firing, moving_stacks, other_targets, pace_in, sealed
from sangar.tactical.module import Module
from sangar.tactical.step import Step
from sangar.tactical.units import ANY_ROLE, Fired, Unit, rim

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

_FRESH_ENOUGH = (None, Fired.FIRST)


@dataclass(slots=True)
class FirePhase(Step):
    def actors(self, game: TacticalGame) -> list[Unit]:
        return [unit for unit in game.state.on_map(self.side) if not unit.ti and unit.fighting]


@dataclass(slots=True)
class PrepFire(FirePhase):
    tag = "prep-fire"
    done = "End Prep Fire"

    def prompt(self, game: TacticalGame) -> str:
        return "Pick units to fire, then a target. Whoever fires now cannot move in this turn."


@dataclass(slots=True)
class FinalFire(FirePhase):
    tag = "final-fire"
    done = "End Defensive Fire"

    def prompt(self, game: TacticalGame) -> str:
        return "The enemy has finished moving. Pick units that can still fire, then a target."


@dataclass(slots=True)
class AdvancingFire(FirePhase):
    tag = "advancing-fire"
    done = "End Advancing Fire"

    def prompt(self, game: TacticalGame) -> str:
        return "Units that did not Prep Fire may fire now, at half strength."


def lift_defender_markers(game: TacticalGame) -> None:
    lift_markers(game, game.state.defender)


def lift_attacker_markers(game: TacticalGame) -> None:
    lift_markers(game, game.state.attacker)


@dataclass(frozen=True, slots=True)
class Fire(Action):
    tag = "fire"
    steps: ClassVar[tuple[type[Step], ...]] = (FirePhase, FireWindow)
    roles = ANY_ROLE
    firers: tuple[str, ...]
    """The ids of units, for their own firepower or a leader's direction, and of weapons."""
    target: Location

    @classmethod
    def candidates(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> Iterator[Fire]:
        for target, seeing in targets_of(game, side, units, in_reach=True):
            for firers in natural_firers(game, seeing, target):
                yield cls(firers, target)

    def check(self, game: TacticalGame, side: str) -> Attack:
        return declare(game, side, self.firers, self.target)

    def preview(self, game: TacticalGame, plan: Attack) -> Preview:
        return preview_of(game, plan)

    def run(self, game: TacticalGame, side: str, plan: Attack) -> Procedure[None]:
        yield from carry_out_declared(game, plan)


def declare(
    game: TacticalGame, side: str, firers: Sequence[str], target: Location, method: Method = PLAIN, thrower: str = ""
) -> Attack:
    """An attack as the firer knows it. Raises `Refusal`."""
    pace = pace_in(game, side, target)
    if pace is None and first_firing(game, side) and not method.spraying:
        raise Refusal("Defensive First Fire is only at the units that are moving.", "A8.1")
    if not game.ground.holds(target):
        raise Refusal("There is no such Location on this map.")
    if target not in game.state.hostile[side] and game.state.at(target) and not method.spraying:
        raise Refusal("There is no enemy there to fire at.", "A7.4")
    group = fire_group(game, side, firers, target, thrower)
    attack = build_attack(game, side, group, target, game.options.free_los, method=method)
    for origin in attack.blocked:
        blind = f"There is no line of sight from {game.map.name(origin)}"
        if method.snap:
            raise Refusal(f"{blind} to the whole of the hexside that was crossed.", "A8.15")
        if pace and pace.corners:
            raise Refusal(f"{blind} to any corner that the enemy has passed in bypass.", "A4.34")
        lining = all(piece.unit.crest is not None for piece in group.pieces if piece.origin == origin)
        aim = target if all(aim.exposure.crest is None for aim in attack.aims) else rim(target)
        cause = sight.obstruction(game, rim(origin) if lining else origin, aim)
        raise Refusal(f"{blind}: {cause}." if cause else f"{blind}.", "A6.1")
    if not (method.spraying or any(aim.column for aim in attack.aims)):
        raise Refusal("That comes to less than 1 FP.", "A7.3")
    futile = all(aim.immune for aim in attack.aims) and not (method.spraying or thrower or group.flame)
    if futile and not first_firing(game, side):  # in First Fire it may yet leave Residual FP
        raise Refusal("Small arms cannot harm armor, and nobody there is exposed.", "A7.307")
    return attack


def targets_of(
    game: TacticalGame, side: str, units: Sequence[Unit], in_reach: bool = False
) -> Iterator[tuple[Location, Sequence[Unit]]]:
    """Each Location that might be fired at, with those of the units that may have a LOS to it.

    `in_reach` saves tracing lines to the Locations that are plainly too far for all of them, and leaves out those
    where there is only armor.
    """
    moving = {each.pace.at: each.pace for each in moving_stacks(game, side) if each.pace.at}
    if not moving and not any(map(_has_fire_left, units)):
        return
    targets: Collection[Location] = moving or game.state.hostile[side]
    if not moving and game.hooked[Module.other_targets]:
        targets = sorted({*targets, *(place for place, _ in other_targets(game, side))})
    if not game.options.free_los:
        yield from ((target, units) for target in (targets if moving else sorted(targets)))
        return
    placed = [(unit, vantage) for unit in units if (vantage := unit.vantage)]
    if game.map.large and not (moving or game.scenario.mechanized):
        targets = _not_too_far(placed, targets)
    if not targets:
        return
    banked, at = game.ground.near_depressions, game.state.at
    lined = [place for place in banked.intersection(targets) if any(unit.crest is not None for unit in at(place))]
    points = {at: (pace.corners, road_point(game.ground, pace)) for at, pace in moving.items()} if moving else {}
    skirting = game.scenario.mechanized and any(unit.skirting is not None for unit in game.state.units.values())
    if not (skirting or any(map(any, points.values()))):
        in_sight = set(lined)
        for origin in {origin for _, origin in placed}:
            in_sight |= game.ground.seen_among(origin, targets)
        targets = sorted(in_sight)
    elif not moving:
        targets = sorted(targets)
    for target in targets:
        if in_reach and not any(may_reach(game, unit, target) for unit in units):
            continue
        corners, road = points.get(target, ((), ()))
        seeing = [
            unit
            for unit, origin in placed
            if sight.sees(game, origin, target, corners, aiming=True)
            or (skirting and sight.sees_past_bypass(game, unit, target, corners))
            or (target in lined and sight.sees(game, origin, rim(target), corners, aiming=True))
            or (road and sees_road(game, origin, target, road))
        ]
        if seeing and not (in_reach and game.scenario.mechanized and sealed(game, side, target, seeing)):
            yield target, seeing


def _not_too_far(placed: Sequence[tuple[Unit, Location]], targets: Collection[Location]) -> set[Location]:
    """Those that the Small Arms of any of them might reach."""
    found: set[Location] = set()
    for origin in {origin.hex for _, origin in placed}:
        reach = max(unit.longest_range for unit, at in placed if at.hex == origin)
        first, last = origin.column - reach, origin.column + reach
        found.update([at for at in targets if first <= at[0][0] <= last and distance(origin, at.hex) <= reach])
    return found


def _has_fire_left(unit: Unit) -> bool:
    """A quick test for the phases in which only an unmarked or First Fired piece can fire."""
    if unit.fired in _FRESH_ENOUGH and (unit.heroic or not unit.leader):
        return True
    return any(weapon.fired in _FRESH_ENOUGH for weapon in unit.weapons)

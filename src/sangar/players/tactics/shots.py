"""The legal shots of a side, each valued by the engine's own odds."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from sangar.core.dice import at_most
from sangar.core.explain import Refusal
from sangar.core.hexes import Location
from sangar.core.procedure import Command
from sangar.players.tactics.danger import harm
from sangar.players.tactics.goals import worth_waking
from sangar.players.tactics.situation import Situation
from sangar.players.tactics.worth import fate_value, worth
from sangar.tactical.action import DONE
from sangar.tactical.hardware import Mount
from sangar.tactical.infantry.aims import Aim
from sangar.tactical.infantry.attack import Attack
from sangar.tactical.infantry.encirclement import encircles
from sangar.tactical.infantry.fire import Fire
from sangar.tactical.infantry.fire_table import fate
from sangar.tactical.infantry.flamethrowers import untrained
from sangar.tactical.infantry.movement import moving_at
from sangar.tactical.infantry.road_lines import road_point
from sangar.tactical.infantry.snap_shots import SnapShot
from sangar.tactical.infantry.special_shots import Flame
from sangar.tactical.infantry.spraying import Spray
from sangar.tactical.modules.molotovs import ThrowMolotov
from sangar.tactical.seat import TacticalSeat
from sangar.tactical.units import Unit, Weapon, ids
from sangar.tactical.vehicles.fates import chances

GOOD_ODDS = 0.25
WORTH_A_ROLL = 0.02
"""Any roll may wake the enemy's sniper."""
_RENEWED_DM = 0.2
_UNMASKING = 0.15
CONCEALMENT = 0.11
_FRATRICIDE = 2.5
_ENCIRCLEMENT = 0.15
_STUN = 0.35
"""The share of an AFV's worth that is lost when its crew fails a morale check."""
_ACQUISITION = 0.08
_JAM = 0.6
"""The share of a weapon's worth that is lost when it malfunctions."""


Shooting = Fire | Flame | SnapShot | Spray | ThrowMolotov


class Shot(NamedTuple):
    command: Shooting
    attack: Attack
    value: float
    """The squads that it is expected to cost the enemy, less what it risks."""
    chance: float
    """Of breaking or killing somebody."""

    @property
    def protective(self) -> bool:
        return any(piece.protective for piece in self.attack.group.pieces)


Judge = Callable[[Situation, Shooting, Attack], Shot]


def best_shot(seat: TacticalSeat) -> Shooting | None:
    """The most valuable legal shot, in any phase."""
    found = shots(Situation(seat))
    return found[0].command if found else None


def good_odds_shot(seat: TacticalSeat, firers: Sequence[Unit] | None = None) -> Command:
    """The standing order "fire at good odds": the best such shot that is not Final Protective Fire, or else `DONE`."""
    good = (shot for shot in shots(Situation(seat), firers) if shot.chance >= GOOD_ODDS and not shot.protective)
    return next((shot.command for shot in good if shot.value > 0), DONE)


def shots(
    situation: Situation, firers: Sequence[Unit] | None = None, judge: Judge | None = None, apart: float = 0.85
) -> list[Shot]:
    """The best first: each stack's, and those of the fire groups that do better than their stacks would apart.

    A `judge` values them in place of `appraised`. A stack joins a group if it adds the share `apart` of its own value.
    """
    by_target: dict[Location, list[Shot]] = {}
    chosen = None if firers is None else ids(firers)
    for origin, stack in _firing_stacks(situation):
        units = [unit for unit in stack if unit.fighting and (chosen is None or unit.id in chosen)]
        for command in situation.seat.candidates(Fire, ids(units)) if units else ():
            if worth_waking(situation, origin, command.target) and _in_sight(situation, origin, command.target):
                by_target.setdefault(command.target, []).extend(valued(situation, command, judge))
    found = [
        shot for singles in by_target.values() for shot in (*singles, *_fire_groups(situation, singles, judge, apart))
    ]
    return sorted(found, key=lambda shot: -shot.value)


def _firing_stacks(situation: Situation) -> Iterator[tuple[Location, list[Unit]]]:
    """A vehicle fires with those aboard. A crew leaves its rifles alone while its Gun may yet fire."""
    for origin, stack in situation.friends.items():
        yield origin, [unit for unit in stack if not (gun := unit.gun) or gun.fired or gun.malfunctioned or _ife(gun)]
    for vehicle in situation.vehicles:
        if vehicle.location:
            yield vehicle.location, [vehicle, *situation.state.carried_by(vehicle)]


def _ife(gun: Weapon) -> bool:
    return bool(gun.type.ordnance and gun.type.ordnance.ife)


def _in_sight(situation: Situation, origin: Location, target: Location) -> bool:
    """Without free LOS checks the engine offers every target, seen or not."""
    ground, moving = situation.seat.ground, moving_at(situation.state, target)
    if moving and moving.pace.corners and origin.hex != target.hex:
        return any(not ground.line_into(origin, target.hex, corner).blocked for corner in moving.pace.corners)
    if target in ground.seen_from(origin):
        return True
    if moving and (road := road_point(ground, moving.pace)):
        return not ground.line_into(origin, target.hex, road[0]).blocked
    viewers, targets = ([unit.vantage or place for unit in situation.state.at(place)] for place in (origin, target))
    return any(not ground.line(viewer, aim).blocked for viewer in viewers for aim in targets)


def _fire_groups(situation: Situation, singles: list[Shot], judge: Judge | None, apart: float) -> Iterator[Shot]:
    """Grow a group from each stack, adding neighbours for as long as they do more in it than alone."""
    parts: dict[Location, Shot] = {}
    for shot in singles:
        if not shot.protective:
            parts.setdefault(shot.attack.group.origins[0], shot)
    while len(parts) > 1:
        group = first = parts.pop(max(parts, key=lambda origin: parts[origin].value))
        linked = list(group.attack.group.origins)
        for origin in linked:
            for other in [place for place in situation.seat.ground.adjacent(origin) if place in parts]:
                command = Fire(group.command.firers + parts[other].command.firers, group.command.target)
                for larger in valued(situation, command, judge):
                    if larger.value >= group.value + apart * max(0, parts[other].value):
                        group = larger
                        linked.append(other)
                        del parts[other]
        if group is not first:
            yield group


def valued(situation: Situation, command: Shooting, judge: Judge | None = None) -> Iterator[Shot]:
    """Nothing, if the shot is not legal."""
    try:
        attack: Attack = situation.seat.plan(command)
    except Refusal:
        return
    yield (judge or appraised)(situation, command, attack)


def appraised(situation: Situation, command: Shooting, attack: Attack) -> Shot:
    value, spared = 0.0, 1.0
    ringed = encircles(situation.state, attack)
    for aim in attack.aims:
        gain, chance = _effect(situation, attack, aim, ringed)
        value += -_FRATRICIDE * gain if aim.exposure.friendly else gain
        spared *= 1 if aim.exposure.friendly else 1 - chance
    return Shot(command, attack, value * urgency(situation, attack.target) - risk_of(attack), 1 - spared)


def _effect(situation: Situation, attack: Attack, aim: Aim, ringed: bool) -> tuple[float, float]:
    """The value of an attack on one kind of target, and its chance to break or kill one of them.

    It leaves them Encircled if `ringed`.
    """
    if aim.unmanned or aim.immune:
        return 0, 0
    if aim.at_vehicle:
        fates = chances(lambda roll: aim.fate(roll, attack.cowering))
        value = sum(fate_value(unit, fates, situation.state.carried_by(unit)) for unit in aim.targets)
        return value, sum(chance for each, chance in fates if each.destroys)
    if not aim.targets:
        outcome = fate(aim.column, aim.modifier, attack.cowering, situation.usual_enemy.morale - ringed)
        return harm(outcome) + _UNMASKING * (1 - outcome.unharmed), outcome.broken + outcome.eliminated
    value = chance = 0.0
    for unit in aim.targets:
        outcome = fate(aim.column, aim.modifier, attack.cowering, unit.morale - (ringed or unit.encircled))
        value += _ENCIRCLEMENT * worth(unit) * (ringed and not unit.encircled)
        if unit.vehicle:
            value += _STUN * worth(unit) * harm(outcome) * (not unit.inert)
        elif unit.broken:
            value += worth(unit) * (0.6 * outcome.eliminated + 0.35 * outcome.broken)
            value += _RENEWED_DM * (not unit.dm and outcome.broken > 0)
        else:
            value += worth(unit) * harm(outcome)
        chance = max(chance, outcome.broken + outcome.eliminated)
    return value, chance


def urgency(situation: Situation, target: Location) -> float:
    """An enemy matters more in an objective, or when he is close enough to advance into a friend."""
    on_objective = situation.in_objective(target)
    close = any(place in situation.friends for place in situation.seat.ground.exits(target))
    return 1 + 0.4 * on_objective + 0.3 * close


def _steps_lost(attack: Attack) -> int:
    """C6.5: a gun loses its Acquisition when its coaxial MG fires elsewhere."""
    turrets = [each.unit for each in attack.group.pieces if each.weapon and each.weapon.type.mount is Mount.TURRET]
    held = [weapon.acquired for unit in turrets[:1] for weapon in unit.weapons if weapon.acquired]
    return sum(each.steps for each in held if each.at.hex != attack.target.hex)


def risk_of(attack: Attack) -> float:
    risk = CONCEALMENT * sum(unit.concealed for unit in attack.group.members)
    for piece in attack.group.pieces:
        if piece.weapon:
            breakdown = piece.arm.breakdown - 2 * piece.again - 2 * (piece.flame and untrained(piece.unit))
            risk += _JAM * min(piece.firepower, 8) / 8 * (1 - at_most(breakdown - 1))
    risk += _ACQUISITION * _steps_lost(attack)
    desperate = {piece.unit.id: piece.unit for piece in attack.group.pieces if piece.protective}
    return risk + sum(1.3 * worth(unit) * (1 - at_most(unit.morale)) for unit in desperate.values())

"""Turning a Gun, a turret or a hull in order to fire: Case A, which vehicles' machine guns pay too (C5.1, D3.51)."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from sangar.core.explain import Refusal, Term
from sangar.core.hexes import Hex, Location
from sangar.core.procedure import Procedure
from sangar.tactical.arcs import (
    ARCS,
    bearing,
    bypass_bearing,
    facing_of,
    in_arc,
    pivot,
    quarters_between,
    spines_between,
)
from sangar.tactical.guns.cases import case
from sangar.tactical.guns.stations import hemmed_in
from sangar.tactical.hardware import Mount, Traverse, WeaponKind
from sangar.tactical.infantry.targets import pace_in
from sangar.tactical.state import Phase
from sangar.tactical.units import Laying, Unit, Weapon
from sangar.tactical.vehicles.bog import bog_check
from sangar.tactical.vehicles.driving import driving_of

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

IN_TURRET = (Mount.TURRET, Mount.TURRET_REAR)
_FIRST_HEXSPINE = {Traverse.FAST: 1, Traverse.ALL_ROUND: 1, Traverse.NONE: 3}
"""Every slow turret pays 2."""


class Turn(NamedTuple):
    """What a weapon must do to bear on a target, which may be nothing."""

    unit: Unit
    weapon: Weapon
    target: Location
    terms: tuple[Term, ...] = ()
    facing: int | None = None
    """Of the hull or of a Gun on the ground, if that changes."""
    turret: int | None = None
    """If it changes, beyond going round with the hull."""
    hull_drm: int = 0
    turret_drm: int = 0

    @property
    def words(self) -> str:
        """Such as "turns its turret to the east". Empty if nothing turns."""
        parts = (("its hull " if self.unit.vehicle else "", self.facing), ("its turret ", self.turret))
        turned = [f"{part}to the {ARCS[facing]}" for part, facing in parts if facing is not None]
        return f"turns {' and '.join(turned)}" if turned else ""


def bounding(game: TacticalGame, unit: Unit) -> bool:
    """Whatever it fired now would be Bounding First Fire."""
    return game.state.phase is Phase.MOVEMENT and unit.side == game.state.attacker


def turn_for(
    game: TacticalGame, unit: Unit, weapon: Weapon, target: Location, hull: bool = False, burst: bool = False
) -> Turn:
    """The least turn that will do. With `hull`, a turreted vehicle brings its front round. Raises `Refusal`.

    A `burst` makes no To Hit DR: it is of a MG, IFE or canister.
    """
    assert unit.location is not None
    here, facing = unit.location.hex, facing_of(unit, weapon)
    if hull and weapon.type.mount not in IN_TURRET:
        raise Refusal("Only a turret's weapon has the choice of turning the hull.", "C5.11")
    if facing is None:
        return Turn(unit, weapon, target)
    if unit.skirting is not None:
        turn = _in_bypass(unit, weapon, target, hull, burst)
    elif (toward := _direction(game, unit, target)) is None:
        turn = Turn(unit, weapon, target)
    elif unit.has("no-fire-ahead") and in_arc(here, unit.facing, toward):
        raise Refusal(f"{unit.label} cannot fire over its own cab.", "D3.11")
    else:
        turn = _toward(game, unit, weapon, target, toward, hull)
    if hull and turn.facing is None:
        raise Refusal(f"{unit.label} has no need to turn its hull.", "C5.11")
    if turn.words:
        _check_freedom(game, turn)
    return turn._replace(terms=() if bounding(game, unit) else (*_owed(turn), *turn.terms))


def _direction(game: TacticalGame, unit: Unit, target: Location) -> Hex | None:
    """C5.51: within its own hex a weapon turns only to meet an enemy who is coming in."""
    assert unit.location is not None
    if target.hex != unit.location.hex:
        return target.hex
    pace = pace_in(game, unit.side, target)
    return pace.came_from.hex if pace and pace.came_from and pace.came_from.hex != target.hex else None


def turning_drm(traverse: Traverse, spines: int) -> int:
    return _FIRST_HEXSPINE.get(traverse, 2) + spines - 1 if spines else 0


def _toward(game: TacticalGame, unit: Unit, weapon: Weapon, target: Location, toward: Hex, hull: bool) -> Turn:
    assert unit.location is not None
    here, facing, arm = unit.location.hex, facing_of(unit, weapon), weapon.arm
    assert facing is not None
    if arm.mount in IN_TURRET:
        spin = bearing(here, unit.facing, toward) - unit.facing if hull else 0
        swing = bearing(here, (facing + spin) % 6, toward) - facing - spin
    else:
        spin, swing = bearing(here, facing, toward) - facing, 0
    if not (spin % 6 or swing % 6):
        return Turn(unit, weapon, target)
    thicket, terms = hemmed_in(game, unit), []
    mounting = arm.ordnance.traverse if arm.ordnance and not arm.mount else Traverse.NONE
    turret = unit.chassis.traverse if unit.vehicle else Traverse.NONE
    for part, traverse, spines in (
        ("hull" if arm.mount else "Gun", mounting, spines_between(spin, 0)),
        ("turret", turret, spines_between(swing, 0)),
    ):
        words = f"{part} turned {spines} hexspine{'s' * (spines > 1)}" + (f", doubled in {thicket}" if thicket else "")
        terms.append(
            case("A", turning_drm(traverse, spines) * (2 if thicket else 1), words, "C5.11" if thicket else "C5.1")
        )
    return Turn(
        *(unit, weapon, target, tuple(term for term in terms if term.value)),
        ((unit.facing if arm.mount else facing) + spin) % 6 if spin % 6 else None,
        (unit.turret + spin + swing) % 6 if swing % 6 else None,
        *(int(term.value) for term in terms),
    )


def _in_bypass(vehicle: Unit, weapon: Weapon, target: Location, hull: bool, burst: bool) -> Turn:
    facing, wanted = facing_of(vehicle, weapon), bypass_bearing(vehicle, target.hex)
    assert facing is not None
    steps, abeam = quarters_between(vehicle, facing, wanted), quarters_between(vehicle, vehicle.facing, wanted) == 1
    if hull or (steps and weapon.type.mount not in IN_TURRET):
        raise Refusal(f"{vehicle.label} is in bypass, and cannot turn its hull to fire.", "D2.35")
    if not steps:
        last = weapon.laying.target if burst or not weapon.type.ordnance else None
        held = weapon.acquired.at if weapon.acquired else last
        if not abeam or held == target or weapon.laying.turret:
            return Turn(vehicle, weapon, target)
        term = case("A", turning_drm(vehicle.chassis.traverse, 1), "firing to the side in bypass", "D2.321")
        return Turn(vehicle, weapon, target, (term,))
    drm = turning_drm(vehicle.chassis.traverse, steps) + (abeam or steps == 2)
    term = case("A", drm, "turret turned in bypass", "D2.321")
    return Turn(vehicle, weapon, target, (term,), None, (vehicle.turret + wanted - facing) % 6, 0, drm)


def _owed(turn: Turn) -> list[Term]:
    """D3.51: a turret that turns again pays only for that."""
    laying = turn.weapon.laying
    debts = (("hull", laying.hull), ("turret", laying.turret if turn.turret is None else 0))
    return [case("A", drm, f"{part} turned for another weapon", "D3.51") for part, drm in debts if drm]


def _check_freedom(game: TacticalGame, turn: Turn) -> None:
    unit, name = turn.unit, turn.weapon.type.name
    if bounding(game, unit):
        raise Refusal(f"In its own Movement Phase the {name} fires only within its covered arc.", "C5.13")
    held = unit.weapons if unit.vehicle and turn.facing is not None else [turn.weapon]
    if rule := next((each.laying.fixed for each in held if each.laying.fixed), ""):
        why = "from woods, a building or rubble" if rule == "C5.11" else "at an enemy that was not Known"
        raise Refusal(f"{unit.label} has fired {why}, and must keep its covered arc in this phase.", rule)
    if turn.facing is not None:
        check_pivot(unit)


def check_pivot(unit: Unit) -> None:
    """Whether a hull, or a Gun on its carriage, can be turned where it stands."""
    if unit.aboard:
        raise Refusal("A Gun cannot be turned on the vehicle that carries it.", "C10.53")
    if not unit.vehicle:
        if unit.pinned:
            raise Refusal(f"{unit.label} is pinned, and cannot turn its Gun.", "A7.81")
    elif unit.immobile:
        raise Refusal(f"{unit.label} is Immobile, and cannot turn its hull.", "D8.1")
    elif unit.skirting is not None:
        raise Refusal(f"{unit.label} is in bypass, and cannot turn its hull.", "D2.33")


def make_turn(game: TacticalGame, turn: Turn, known: bool = True) -> Procedure[bool]:
    """For a weapon that is about to fire, at a `known` enemy or not. False if the vehicle bogs instead."""
    if turn.facing is not None and not (yield from comes_round(game, turn.unit)):
        return False
    lay(game, turn, known)
    return True


def comes_round(game: TacticalGame, unit: Unit) -> Procedure[bool]:
    """C5.11: a hull turns in woods, a building or rubble only after a Bog Check."""
    if unit.vehicle and hemmed_in(game, unit):
        yield from bog_check(game, unit, ())
    return game.state.alive(unit) and not unit.bogged


def lay(game: TacticalGame, turn: Turn, known: bool = True) -> None:
    """Turn the weapon, and note what its shot means for the later ones of this phase."""
    unit, weapon = turn.unit, turn.weapon
    swing(unit, weapon, turn.facing, turn.turret)
    fixed = ""
    if not bounding(game, unit) and facing_of(unit, weapon) is not None:
        if weapon.type.kind is WeaponKind.GUN and not weapon.type.mortar and hemmed_in(game, unit):
            fixed = "C5.11"
        elif weapon.type.mount and not known:
            fixed = "D3.51"
    for other in unit.weapons if weapon.type.mount else ():
        if other is weapon or other.type.mount in (None, Mount.AA):
            continue
        was, turreted = other.laying, other.type.mount in IN_TURRET
        other.laying = was._replace(
            hull=turn.hull_drm or was.hull,
            turret=turn.turret_drm or was.turret if turreted else 0,
            fixed=was.fixed or (fixed if turreted == (weapon.type.mount in IN_TURRET) else ""),
        )
    driving = driving_of(game.state, game.state.units.get(unit.aboard, unit))
    spent = driving.pace.spent if driving else 0
    weapon.laying = Laying(fixed=weapon.laying.fixed or fixed, origin=unit.location, target=turn.target, spent=spent)


def swing(unit: Unit, weapon: Weapon, facing: int | None, turret: int | None) -> None:
    if facing is not None and weapon.type.mount:
        pivot(unit, facing)
        unit.hull_down = ()  # D4.221
    elif facing is not None:
        weapon.facing = facing
    if turret is not None:
        unit.turret = turret

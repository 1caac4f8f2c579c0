"""Anti-aircraft fire (E7.5-.52)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from sangar.core.dice import DR, EVERY_DR, FACES, at_most
from sangar.core.explain import Figure, Odds, Preview, Refusal, Term, number, total
from sangar.core.hexes import PILLBOX, ROOF, SEWER, Hex, Location, distance, sides_facing
from sangar.core.procedure import Procedure, Roll
from sangar.tactical.action import Action
from sangar.tactical.arcs import bearing, facing_of, spines_between
from sangar.tactical.artillery import aircraft
from sangar.tactical.artillery.aircraft import Plane, airspace, planes_of
from sangar.tactical.artillery.sorties import blind, pace_of, smoke_terms
from sangar.tactical.elements.rubble import ruin_of
from sangar.tactical.guns.stations import check_hatches
from sangar.tactical.guns.turning import IN_TURRET, swing, turning_drm
from sangar.tactical.hardware import Mount, WeaponKind, WeaponType
from sangar.tactical.infantry import machine_guns
from sangar.tactical.infantry.concealment import reveal_if_seen
from sangar.tactical.infantry.fire import FinalFire, PrepFire
from sangar.tactical.infantry.fire_table import column_for, shifted
from sangar.tactical.infantry.firers import Piece, capacity
from sangar.tactical.infantry.weapons import held
from sangar.tactical.state import FIRE_MARKERS
from sangar.tactical.units import Fired, Unit, Weapon
from sangar.tactical.vehicles.fates import KILL_NUMBERS

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

DOWNED, DAMAGED, DRIVEN_OFF, MISSED = RESULTS = ("Shot down", "Damaged", "Driven off", "NE")
HOLD, HOLD_ALL = "Hold fire for now", "Hold fire for the rest of this run"


def _aa_gun(type: WeaponType) -> bool:
    return type.ordnance is not None and type.ordnance.role == "AA"


def light_aa(type: WeaponType) -> bool:
    """E7.51."""
    if type.mount or type.kind is WeaponKind.MG:
        return type.mount is Mount.AA or (not type.mount and type.name.endswith("HMG"))
    return type.ordnance is not None and _aa_gun(type) and type.ordnance.ife > 0


def _check_ready(game: TacticalGame, unit: Unit, weapon: Weapon) -> Location:
    """E7.5. Returns where it stands."""
    here, name = unit.location, weapon.type.name
    if here is None or not unit.fighting or unit.ti or unit.aboard or unit.mounted:
        raise Refusal(f"{unit.label} cannot fire now.", "E7.5")
    if weapon.fired or weapon.malfunctioned or weapon.dismantled or weapon.carried:
        raise Refusal(f"The {name} has no fire left in this Player Turn.", "E7.5")
    if (weapon.limbered and weapon.arm is weapon.type) or (unit.vehicle and not weapon.type.mount):
        raise Refusal(f"The {name} is limbered.", "C10.2")
    if here.level in (PILLBOX, SEWER) or (here.level != ROOF and ruin_of(game, here) and unit.skirting is None):
        raise Refusal("There is no AA fire from inside a building or a pillbox.", "E7.5")
    if unit.vehicle:
        check_hatches(unit, weapon)
    elif unit.single_man or (weapon.id not in unit.manned and len(unit.manned) + bool(unit.fired) >= capacity(unit)):
        raise Refusal(f"{unit.label} has no hands free for the {name}.", "A7.35")
    return here


def _expend(game: TacticalGame, piece: Piece, weapon: Weapon, roll: DR, marker: Fired) -> Procedure[None]:
    """E7.5-.51: a MG has no ROF against aircraft, and a Gun one less as it goes into AA mode."""
    unit, sky = piece.unit, airspace(game.state)
    rate = machine_guns.rate_of_fire(game, piece) - (weapon.id not in sky.skyward)
    weapon.used, unit.opportunity = True, False
    weapon.fired = marker if weapon.type.kind is WeaponKind.MG or roll.coloured > rate else None
    unit.manned += () if weapon.id in unit.manned else (weapon.id,)
    sky.skyward += () if weapon.id in sky.skyward else (weapon.id,)
    yield from machine_guns.malfunctions(game, [piece], roll)


class Burst(NamedTuple):
    """Light AA fire, ready to be rolled."""

    piece: Piece
    weapon: Weapon
    firepower: tuple[Term, ...]
    drm: tuple[Term, ...]
    facing: int | None
    cowers: bool

    def result(self, roll: DR, die: int = 6) -> str:
        """E7.511-.512. `die` follows an Original 2."""
        column = shifted(column_for(total(self.firepower)), self.cowers and roll.doubles)
        margin = roll.original + int(total(self.drm)) - KILL_NUMBERS[column] if column else len(RESULTS)
        rank = max(0, margin + 1)
        return RESULTS[min(rank, die - 1 if roll.original == 2 else rank, len(RESULTS) - 1)]

    def chance(self, *results: str) -> float:
        return sum(self.result(roll, die) in results for roll in EVERY_DR for die in FACES) / len(EVERY_DR) / len(FACES)

    @property
    def strength(self) -> str:
        return f"{number(total(self.firepower))} FP {total(self.drm):+g}"


def bursts(game: TacticalGame, plane: Plane, over: Hex) -> list[Burst]:
    """What the enemy could fire at it there, the best first."""
    found = []
    for unit in game.state.on_map(game.state.enemy(plane.side)):
        for weapon in [each for each in unit.weapons if light_aa(each.type)]:
            try:
                found += _burst(game, unit, weapon, _check_ready(game, unit, weapon), plane, over)
            except Refusal:
                continue
    return sorted(found, key=lambda burst: -burst.chance(DOWNED, DAMAGED, DRIVEN_OFF))


def _burst(game: TacticalGame, unit: Unit, weapon: Weapon, here: Location, plane: Plane, over: Hex) -> list[Burst]:
    piece, sides = Piece(unit, weapon, here, 2 * distance(here.hex, over)), sides_facing(here.hex, over)
    hidden = piece.range > 2 and all(blind(game, here, side) for side in sides)
    if hidden or piece.range > 2 * piece.normal_range or (unit.on_foot and pace_of(game, unit)):
        return []
    halvings = (
        (piece.range > piece.normal_range, "long range", "E.5"),
        (piece.pinned, "pinned", "A7.8"),
        (unit.vehicle and (unit.motion or unit.acted == "move"), "Bounding First Fire", "E7.51"),
        (unit.motion, "not Stopped", "D2.42"),
    )
    firepower = (
        Term(piece.firepower, weapon.type.name, "E7.51"),
        *(Term(0.5, why, rule, True) for holds, why, rule in halvings if holds),
    )
    drm = [Term(plane.flight.aa_drm, plane.label, "E7.511"), *smoke_terms(game, here.hex, sides[0] if sides else None)]
    facing = facing_of(unit, weapon)
    if facing is not None and piece.range and (ordnance := weapon.arm.ordnance):
        spines = spines_between(facing, facing := bearing(here.hex, facing, over))
        if spines and piece.pinned:
            return []
        drm += [Term(turning_drm(ordnance.traverse, spines), "Case A: the Gun turns", "C5.1")] * bool(spines)
    cowers = piece.plain and not unit.has("never-cowers") and not unit.fanatic
    return [Burst(piece, weapon, firepower, tuple(drm), facing, cowers)] if column_for(total(firepower)) else []


def _suspected(game: TacticalGame, side: str) -> bool:
    """For all that the pilot knows, a "?" could fire. Its player is then asked, so that a pause tells nothing."""
    counters = [counter for force in game.scenario.forces if force.side == side for counter in force.counters]
    armed = any(light_aa(type) for each in counters for type in (*each.weapons, *each.type.armament))
    return armed and any(unit.concealed for unit in game.state.on_map(side))


class Gauntlet:
    """The Light AA fire at one run."""

    def __init__(self, game: TacticalGame, plane: Plane, manned: bool) -> None:
        self._game, self._plane, self._holding = game, plane, not manned
        self.evading = False
        """It has been Damaged or driven off."""

    def run(self, over: Hex, news: str) -> Procedure[None]:
        """E7.51: each weapon may fire once at each hex of the run."""
        game, plane, fired = self._game, self._plane, list[str]()
        side = game.state.enemy(plane.side)
        while not self._holding and aircraft.aloft(game.state, plane):
            able = [burst for burst in bursts(game, plane, over) if burst.weapon.id not in fired]
            if not able and (fired or not _suspected(game, side)):
                return
            options = [*map(_offer, able), HOLD, HOLD_ALL]
            places = [*(burst.piece.origin for burst in able), None, None]
            chosen = yield from game.choose(side, f"{plane.label} {news}. Fire at it?", options, places)
            if chosen >= len(able):
                self._holding = options[chosen] == HOLD_ALL
                return
            fired.append(able[chosen].weapon.id)
            yield from self._fire(able[chosen])

    def _fire(self, burst: Burst) -> Procedure[None]:
        game, plane, unit, weapon = self._game, self._plane, burst.piece.unit, burst.weapon
        if burst.facing is not None:
            swing(unit, weapon, *((None, burst.facing) if weapon.type.mount in IN_TURRET else (burst.facing, None)))
        reveal_if_seen(game, [unit], "it fired at an aircraft")
        roll = yield from game.roll(unit.side, f"{burst.piece.subject} fires at {plane.label}", total(burst.drm), True)
        lucky = roll.original == 2 and burst.result(roll) != DOWNED
        die = (yield from game.roll_die(unit.side, "Unlikely Kill (E7.512)")) if lucky else len(FACES)
        result = burst.result(roll, die)
        figures = (Figure("Firepower", burst.firepower), Figure("DRM", burst.drm, signed=True))
        deed, dice = f"fires at {plane.label}: {burst.strength}", (*roll[:2], *[die] * lucky)
        game.tell("flak", [unit], deed, dice=dice, outcome=result, figures=figures, rule="E7.511")
        yield from _expend(game, burst.piece, weapon, roll, Fired.BOUNDING if pace_of(game, unit) else Fired.PREP)
        self.evading |= result != MISSED
        _suffer(game, plane, result)


def _offer(burst: Burst) -> str:
    harms, repels = burst.chance(DOWNED, DAMAGED), burst.chance(DOWNED, DAMAGED, DRIVEN_OFF)
    odds = f"{repels:.0%} to drive it off or worse ({harms:.0%} to harm it)"
    return f"Fire the {burst.piece.label}, {burst.strength}: {odds}"


def _suffer(game: TacticalGame, plane: Plane, result: str) -> None:
    plane.spent |= result != MISSED
    if result == DOWNED:
        aircraft.shoot_down(game, plane)
    elif result == DAMAGED:
        aircraft.damage(game, plane)


@dataclass(frozen=True, slots=True)
class FireHeavyAA(Action):
    """E7.52."""

    tag = "heavy-aa"
    steps = (PrepFire, FinalFire)
    needs = "weapons"
    weapon: str

    @classmethod
    def candidates(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> Iterator[FireHeavyAA]:
        return (cls(weapon.id) for unit in units for weapon in unit.weapons if _aa_gun(weapon.type))

    def check(self, game: TacticalGame, side: str) -> tuple[Piece, Weapon]:
        unit, weapon = held(game, side, self.weapon)
        if not _aa_gun(weapon.type) or light_aa(weapon.type):
            raise Refusal("Only an AA Gun without IFE can use Heavy AA fire.", "E7.52")
        if not planes_of(game.state, game.state.enemy(side)):
            raise Refusal("There is no enemy aircraft to fire at.", "E7.52")
        return Piece(unit, weapon, _check_ready(game, unit, weapon), 0, ordnance=True), weapon

    def preview(self, game: TacticalGame, plan: tuple[Piece, Weapon]) -> Preview:
        chances = [at_most(2), at_most(3) - at_most(2), at_most(4) - at_most(3), 1 - at_most(4)]
        notes = ["The Gun ends up facing wherever the white die sends it (E7.52)."]
        notes += ["It may hit your own aircraft instead."] * bool(planes_of(game.state, plan[0].unit.side))
        odds = Odds("Heavy AA", tuple(zip(RESULTS, chances, strict=True)))
        return Preview(f"Fire the {plan[1].type.name} at the aircraft", (), (odds,), tuple(notes))

    def run(self, game: TacticalGame, side: str, plan: tuple[Piece, Weapon]) -> Procedure[None]:
        piece, weapon = plan
        reveal_if_seen(game, [piece.unit], "it fired at an aircraft")
        roll = yield from game.roll(side, f"Heavy AA fire of the {weapon.type.name}", draws_sniper=True)
        result = RESULTS[min(roll.original - 2, len(RESULTS) - 1)]
        game.tell("flak", [piece.unit], "puts up Heavy AA fire", dice=roll[:2], outcome=result, rule="E7.52")
        weapon.facing = (weapon.facing + roll.white) % 6
        yield from _expend(game, piece, weapon, roll, FIRE_MARKERS[game.state.phase])
        for plane in (yield from _unlucky(game, side)) if result != MISSED else ():
            if result == DRIVEN_OFF:
                aircraft.announce(game, plane, "cannot attack in this Player Turn", "E7.52")
            _suffer(game, plane, result)


def _unlucky(game: TacticalGame, side: str) -> Procedure[list[Plane]]:
    """E7.52: Random Selection among all the aircraft, with -1 for the firer's own unless they are in a Dogfight."""
    if len(planes := planes_of(game.state)) == 1:
        return planes
    names = ", ".join(plane.label for plane in planes)
    faces: tuple[int, ...] = yield Roll(side, f"Random Selection, which aircraft: {names}", len(planes))
    scores = [face - (plane.side == side and not plane.melee) for face, plane in zip(faces, planes, strict=True)]
    chosen = [plane for score, plane in zip(scores, planes, strict=True) if score == max(scores)]
    outcome = ", ".join(plane.label for plane in chosen)
    game.log(
        "selection", f"Random Selection, which aircraft: {names}", side=side, dice=faces, outcome=outcome, rule="E7.52"
    )
    return chosen

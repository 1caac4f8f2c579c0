"""What a vehicle's crew does besides driving: hatches, the turret, fire on the move, smoke, Motion and repairs."""

from collections.abc import Iterator

from sangar.core.hexes import Location, distance, hexes_between, sides_facing
from sangar.core.procedure import Choice, Choose, Command
from sangar.players.greedy.stations import Stations, stations
from sangar.players.tactics.gunnery import ordnance_shots
from sangar.players.tactics.peril import menaces, peril_from
from sangar.players.tactics.shots import WORTH_A_ROLL, valued
from sangar.players.tactics.situation import Situation
from sangar.tactical.arcs import bearing
from sangar.tactical.hardware import Mount, Traverse
from sangar.tactical.infantry.movement import moving_stacks
from sangar.tactical.markers import SMOKE
from sangar.tactical.modules.night.dark import dark
from sangar.tactical.units import Unit, ids
from sangar.tactical.vehicles.bounding_fire import BoundingFire
from sangar.tactical.vehicles.crest_lines import GoHullDown, crest_sides
from sangar.tactical.vehicles.dispensers import MakeSmoke, devices
from sangar.tactical.vehicles.drive import Drive, TurnTurret
from sangar.tactical.vehicles.hatches import Hatches
from sangar.tactical.vehicles.motion_attempts import AttemptMotion
from sangar.tactical.vehicles.salvage import RepairArmament

_RIFLE_FIRE = 0.3
"""The harm to a squad in the open from which a crew would rather be Buttoned Up."""
_WITHERING_FIRE = 1.0
_NEAR_INFANTRY = 4
_OUT_OF_ACTION = 20
"""In hexes: so far from the enemy, even a crew that cannot fire CE looks out, for the speed on roads."""
_WORTH_SHOOTING_FIRST = 0.08
_OUTGUNNED = 0.1
"""The peril from which it hides, if its own fire would do less than half as much."""
_SMOKE_MORTAR_RANGE = 3


def wants_to_look_out(situation: Situation, vehicle: Unit) -> bool:
    """CE is worth 1 To Hit, and is the only way that an open-topped AFV fights."""
    here, land = vehicle.location, situation.land
    if _blind_when_buttoned_up(situation):
        return True
    if here is None:
        return vehicle.ce
    fire, ranges = float(situation.danger.standing[land.number[here]]), land.ranges(here)
    if vehicle.has("open-topped"):
        return fire < _WITHERING_FIRE
    cramped = vehicle.has("no-fire-ce") or vehicle.chassis.traverse in (Traverse.RESTRICTED, Traverse.ONE_MAN)
    if cramped:
        return bool(situation.enemies) and all(ranges[land.number[at]] > _OUT_OF_ACTION for at in situation.enemies)
    men = [at for at, stack in situation.enemies.items() if any(unit.on_foot and not unit.broken for unit in stack)]
    return fire < _RIFLE_FIRE and all(ranges[land.number[at]] > _NEAR_INFANTRY for at in men)


def _blind_when_buttoned_up(situation: Situation) -> bool:
    """E1.14, E1.52: it could then not even drive."""
    return situation.night and (dark(situation.state).nvr or 0) < 2


def hatches(situation: Situation, vehicle: Unit) -> Iterator[Hatches]:
    """In its move it only closes them, unless it is open-topped or blind: it may do only one thing in a phase."""
    may_change = vehicle.afv and (vehicle.ce or vehicle.has("open-topped") or _blind_when_buttoned_up(situation))
    if may_change and wants_to_look_out(situation, vehicle) != vehicle.ce:
        yield Hatches(vehicle.id, not vehicle.ce)


def settle_hatches(situation: Situation) -> Iterator[Command]:
    """In the Advance Phase, for the enemy's turn and its own next Prep Fire."""
    for vehicle in situation.vehicles:
        if vehicle.afv and (ce := wants_to_look_out(situation, vehicle)) != vehicle.ce:
            yield Hatches(vehicle.id, ce)


def chief_threat(situation: Situation, vehicle: Unit) -> Location | None:
    """Where the enemy is that would do most to its weakest side, or else the nearest."""
    here, land = vehicle.location, situation.land
    if here is None:
        return None
    perils = {at: -1e-3 * distance(at.hex, here.hex) for at in situation.enemies if at.hex != here.hex}
    for at in perils:
        perils[at] += 0.05 * bool(land.sights(at)[0][land.number[here]])
    for menace in menaces(situation):
        if menace.at in perils:
            perils[menace.at] += float(peril_from(land, menace, vehicle.chassis).stopped[:, land.number[here]].max())
    return max(perils, key=perils.__getitem__, default=None)


def train_turret(situation: Situation, vehicle: Unit) -> Iterator[Command]:
    """Not once it has fired, which has laid the turret on a target already."""
    turreted = any(weapon.type.mount is Mount.TURRET for weapon in vehicle.weapons)
    busy = any(weapon.used for weapon in vehicle.weapons) or any(u.rider for u in situation.state.carried_by(vehicle))
    here, threat = vehicle.location, chief_threat(situation, vehicle) if turreted and not busy else None
    if here and threat and (facing := bearing(here.hex, vehicle.turret, threat.hex)) != vehicle.turret:
        yield TurnTurret(vehicle.id, facing)


def crest(situation: Situation, vehicle: Unit) -> Iterator[Command]:
    """Where it would stop on a hill above a gun, it tries to stop Hull Down."""
    here, sides = vehicle.location, crest_sides(situation.game, vehicle) if vehicle.afv else []
    if here and sides and (threat := chief_threat(situation, vehicle)):
        lower = situation.seat.ground.height(threat) < situation.seat.ground.height(here)
        if lower and any(side in sides for side in sides_facing(here.hex, threat.hex)):
            yield GoHullDown(vehicle.id)


def bounding_fire(situation: Situation, vehicle: Unit) -> Iterator[Command]:
    """At a gun or a tank it shoots before that can shoot back. Other targets can wait for the Advancing Fire Phase.

    It spends spare MP first, if that gives it a longer look (C5.31). Once it has fired, its MG must follow.
    """
    opened = vehicle.has_fired or any(weapon.used for weapon in vehicle.weapons)
    for salvo in ordnance_shots(situation, [vehicle]):
        party = salvo.plan.marks[0].party
        if salvo.value > WORTH_A_ROLL if opened else (party.vehicle or party.gun) and salvo.effect > WORTH_A_ROLL:
            if {"C1", "C2"} & set(salvo.plan.marks[0].cases):
                yield Drive(vehicle.id, "delay")
            if opened or salvo.value > _WORTH_SHOOTING_FIRST:
                yield salvo.command
    if opened:
        bursts = situation.seat.candidates(BoundingFire, ids([vehicle]))
        shots = sorted((shot for each in bursts for shot in valued(situation, each)), key=lambda shot: -shot.value)
        yield from (shot.command for shot in shots if shot.value > WORTH_A_ROLL)


def _outgunned(situation: Situation, vehicle: Unit, prospects: Stations) -> bool:
    if vehicle.location is None:
        return False
    spot = vehicle.facing, situation.land.number[vehicle.location]
    return bool(prospects.standing[spot] > max(_OUTGUNNED, 2 * prospects.fear * prospects.firing[spot]))


def smoke_screen(situation: Situation, vehicle: Unit, prospects: Stations) -> Iterator[Command]:
    here = vehicle.location
    if here is None or not _outgunned(situation, vehicle, prospects):
        return
    if any(kind in SMOKE and at == here and "dust" not in kind for kind, at in situation.state.markers):
        return
    for device in [name for name, usage in devices(situation.game, vehicle).items() if usage > 1]:
        if device != "sM":
            yield MakeSmoke(vehicle.id, device)
        elif threat := chief_threat(situation, vehicle):
            way = hexes_between(here.hex, threat.hex)[0][:_SMOKE_MORTAR_RANGE]
            yield from (MakeSmoke(vehicle.id, device, Location(hex)) for hex in way)


def evasions(situation: Situation) -> Iterator[Command]:
    """A defender that an enemy AFV has caught at a disadvantage makes smoke, and tries to get under way."""
    movers = situation.state.living([id for moving in moving_stacks(situation.state) for id in moving.units])
    tanks = [unit.location for unit in movers if unit.afv and unit.location]
    for vehicle in situation.vehicles if tanks else ():
        here = vehicle.location
        if here is None or vehicle.has_fired or vehicle.inert:
            continue
        if not any(situation.land.sights(at)[0][situation.land.number[here]] for at in tanks):
            continue
        prospects = stations(situation, vehicle)
        if _outgunned(situation, vehicle, prospects):
            yield from smoke_screen(situation, vehicle, prospects)
            if not vehicle.motion:
                yield AttemptMotion(vehicle.id)


def answer(situation: Situation, question: Choice) -> Choose | None:
    """After a Motion attempt, the hull and the turret face the chief threat."""
    for vehicle in situation.vehicles:
        if f"of {vehicle.label} to face" in question.prompt and vehicle.location:
            threat = chief_threat(situation, vehicle)
            return Choose(bearing(vehicle.location.hex, vehicle.facing, threat.hex) if threat else vehicle.facing)
    return None


def repairs(situation: Situation) -> Iterator[Command]:
    """A 6 may Recall the vehicle, so one that must exit, or hold an objective at the end, leaves its MA alone."""
    objectives = {hex for each in situation.seat.scenario.objectives for hex in each.hexes}
    victory = situation.seat.scenario.victory
    for vehicle in situation.vehicles:
        needed = situation.turns_left <= 1 and vehicle.location is not None and vehicle.location.hex in objectives
        needed |= bool(victory and victory.exits(situation.side)) and not vehicle.immobilized
        jammed = [weapon for weapon in vehicle.weapons if weapon.malfunctioned and not (needed and weapon.type.main)]
        yield from (RepairArmament(weapon.id) for weapon in jammed)

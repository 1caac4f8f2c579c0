"""The orders that a vehicle's crew gets, each with its reason."""

from collections.abc import Iterator

from sangar.core.procedure import Command
from sangar.players.greedy import crewing, driving
from sangar.players.greedy.avenues import armor_to_come
from sangar.players.greedy.gun_sites import has_shells
from sangar.players.greedy.tasks import Duty
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.armor.posts import hex_goals, on_last_turn
from sangar.players.standard.armor.stations import task_for
from sangar.players.standard.wish import Advice
from sangar.players.tactics.gunnery import ordnance_shots
from sangar.tactical.units import Unit
from sangar.tactical.vehicles.drive import Drive
from sangar.tactical.vehicles.hatches import Hatches
from sangar.tactical.vehicles.salvage import RepairArmament

_DEEDS = {
    "hatches": "The crew should look out only where that is safe, or where it cannot fight otherwise.",
    "unload": "The men will do more on foot from here.",
    "vehicle-overrun": "The overrun should do more than the enemy's Reaction Fire.",
    "hull-down": "Hull Down, only its turret can be hit from below.",
    "make-smoke": "It is outgunned here, and smoke will spoil the enemy's aim.",
    "turn-turret": "The turret should face the chief threat.",
    "free-vehicle": "It is of more use if it can move.",
    "shoot": "It should fire before the enemy can.",
    "bounding-fire": "Its machine guns must fire now, or not at all in this turn.",
}
_DUTIES = {
    Duty.SUPPORT: "From there it should do most to the enemies who matter, for what they can do to it.",
    Duty.OCCUPY: "It will be needed on the objective at the end.",
    Duty.EXIT: "This is the safest way to be off the map in time.",
    Duty.DELIVER: "It brings the men as near as is safe.",
    Duty.TOW: "The Gun is needed at its post.",
}
_RIFLE_RANGE = 9
"""In hexes from where it starts."""
_NEEDED_SOON = 2
"""In turns."""


def first_steps(appraisal: Appraisal) -> Iterator[Advice]:
    for command in driving.first_steps(appraisal):
        if isinstance(command, Drive) and _buttons_up(appraisal, vehicle := appraisal.state.units[command.vehicle]):
            yield Advice(
                Hatches(vehicle.id, False), "It may drive into the sight of riflemen, so it closes its hatches."
            )
        yield from _with_reasons(appraisal, command)


def next_steps(appraisal: Appraisal) -> Iterator[Advice]:
    for command in driving.next_steps(appraisal):
        yield from _with_reasons(appraisal, command)


def _buttons_up(appraisal: Appraisal, vehicle: Unit) -> bool:
    """A Stun would end its move, and it can look out again in the Advance Phase."""
    here, land = vehicle.location, appraisal.land
    if here is None or appraisal.night or not (vehicle.afv and vehicle.ce) or vehicle.has("open-topped"):
        return False
    task = task_for(appraisal, vehicle)
    near = any(land.ranges(here)[land.number[place]] <= _RIFLE_RANGE for place, _ in appraisal.batteries)
    return near and appraisal.turns_left > 0 and bool(task and task.duty is Duty.SUPPORT)


def _with_reasons(appraisal: Appraisal, command: Command) -> Iterator[Advice]:
    """Before it drives in on an enemy AFV, a vehicle fires at it from outside the hex, without Case E (C5.5)."""
    if isinstance(command, Drive) and any(unit.location == command.to for unit in appraisal.enemy_vehicles):
        for salvo in ordnance_shots(appraisal, [appraisal.state.units[command.vehicle]]):
            if salvo.command.target == command.to and salvo.plan.range and salvo.effect:
                yield Advice(salvo.command, "The enemy's vehicle must be knocked out before its hex can be taken.")
    yield _explained(appraisal, command)


def _explained(appraisal: Appraisal, command: Command) -> Advice:
    if command.tag in _DEEDS:
        return Advice(command, _DEEDS[command.tag])
    vehicle = appraisal.state.units.get(getattr(command, "vehicle", ""))
    task = task_for(appraisal, vehicle) if vehicle else None
    if task and task.duty is Duty.OCCUPY and on_last_turn(appraisal):
        return Advice(command, "It is the last turn, and the enemy cannot have an objective that this vehicle is in.")
    return Advice(command, _DUTIES[task.duty] if task else "It has only to keep out of harm's way.")


def repairs(appraisal: Appraisal) -> Iterator[Advice]:
    """D3.7: a 6 Recalls the vehicle. That is too dear for a gun with nothing to pierce, or as the end draws near."""
    needed = appraisal.turns_left <= _NEEDED_SOON and bool(hex_goals(appraisal))
    spared = [
        RepairArmament(weapon.id)
        for vehicle in appraisal.vehicles
        for weapon in vehicle.weapons
        if weapon.type.main and weapon.malfunctioned and not vehicle.immobilized
        if any(not each.malfunctioned for each in vehicle.weapons)
        if needed or not (has_shells(appraisal, weapon.type) or armor_to_come(appraisal))
    ]
    for command in crewing.repairs(appraisal):
        if command not in spared:
            yield Advice(command, "The weapon is worth the risk of the repair.")

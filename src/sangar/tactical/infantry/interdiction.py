"""Open Ground under the enemy's guns, and what it costs to rout across it (A10.53)."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from sangar.core.explain import Figure, Term, total
from sangar.core.hexes import Location, distance
from sangar.core.procedure import Procedure
from sangar.tactical import sight
from sangar.tactical.arcs import facing_of, in_arc
from sangar.tactical.hardware import WeaponKind
from sangar.tactical.infantry import casualties, morale
from sangar.tactical.infantry.captivity import armed, overwhelmed
from sangar.tactical.infantry.cover import cover
from sangar.tactical.infantry.dust_die import faces_for, roll_dust
from sangar.tactical.infantry.heat_of_battle import heat_of_battle
from sangar.tactical.infantry.morale_level import morale_level
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.module import Module
from sangar.tactical.units import Unit, Weapon
from sangar.tactical.vehicles.armament import fights_from, manned_weapons
from sangar.tactical.vehicles.exposure import exposed

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

FARTHEST = 16


def normal_range(unit: Unit) -> int:
    """A10.532: with its working weapons, and 16 at most."""
    if unit.aboard and not (unit.ce or unit.rider):
        return 0
    if not unit.weapons:
        return min(FARTHEST, unit.range)
    return min(FARTHEST, max([unit.range, *(_reach(unit, each) for each in unit.weapons)]))


def _reach(unit: Unit, weapon: Weapon) -> int:
    type = weapon.type
    if weapon.malfunctioned:
        return 0
    if not (type.ordnance or unit.type.chassis):
        return type.range
    carried = weapon.limbered or weapon.dismantled or unit.aboard or (unit.vehicle and not type.mount)
    return 0 if carried or type.kind is WeaponKind.LATW else type.range or FARTHEST


def _bears_on(game: TacticalGame, unit: Unit, place: Location) -> bool:
    """A10.532: with nothing halved and no DRM against it, so neither BU nor in Motion, nor by turning a weapon."""
    if not unit.on_foot:
        vehicle = game.state.units.get(unit.aboard, unit)
        if vehicle.motion or unit.dazed or not exposed(unit) or (unit.aboard and not fights_from(vehicle, unit)):
            return False
    elif not any(weapon.type.ordnance for weapon in unit.weapons):
        return True
    assert unit.location is not None
    here = unit.location.hex
    span = distance(here, place.hex)
    for weapon in manned_weapons(unit) if unit.vehicle else unit.weapons:
        facing, least = facing_of(unit, weapon), weapon.type.ordnance.least_range if weapon.type.ordnance else 0
        if least <= span <= _reach(unit, weapon) and (facing is None or in_arc(here, facing, place.hex)):
            return True
    return span <= unit.range


def covering(
    game: TacticalGame, side: str, place: Location, came_from: Location | None = None, posture: tuple[str, ...] = ()
) -> Iterator[Unit]:
    """A10.531: the Known enemies to whom a unit in that `Unit.posture` is in Open Ground and normal range."""
    if not game.ground.at(place).open:
        return
    pace = Pace(place, came_from) if came_from else None
    for enemy in game.state.around(place.hex, FARTHEST, game.state.enemy(side)):
        if enemy.concealed or not enemy.fighting or (there := enemy.vantage) is None:
            continue
        if not 0 < normal_range(enemy) >= distance(there.hex, place.hex):
            continue
        if sight.sees(game, there, place) and cover(game, there, place, pace, posture=posture).open:
            yield enemy


def interdictor(
    game: TacticalGame, side: str, place: Location, came_from: Location | None = None, party: tuple[str, ...] = ()
) -> Unit | None:
    """Who would Interdict a step into a Location. `party` are the ids of those who take it."""
    if not game.ground.at(place).open:
        return None
    modules, runners = game.hooked[Module.rout_posture], game.state.living(party[:1])
    posture = tuple([word for unit in runners for module in modules for word in module.rout_posture(game, unit, place)])
    enemies = covering(game, side, place, came_from, posture)
    return next((each for each in enemies if _free_to_fire(game, each, party) and _bears_on(game, each, place)), None)


def _free_to_fire(game: TacticalGame, unit: Unit, party: tuple[str, ...]) -> bool:
    """A10.532: at full effect, so a leader needs a second man on his gun; and with no enemy left beside it (A7.212)."""
    known = [other for other in game.state.at(unit.location) if not other.concealed and other.id not in party]
    if unit.pinned or unit.cx or unit.ti or unit.encircled or unit.mounted or overwhelmed(unit):
        return False
    if any(other.side != unit.side and armed(other) for other in known):
        return False
    return (
        not unit.leader
        or unit.heroic
        or sum(other.single_man and other.good_order and not other.pinned for other in known) > 1
    )


def interdict(game: TacticalGame, unit: Unit, leader: Unit | None, enemy: Unit) -> Procedure[None]:
    """A10.53: failure Reduces, and an exact pass pins. A leader who came along shares a failure (A10.711)."""
    terms = morale.leadership(unit, [leader] if leader else [])
    if unit.location and enemy.location and (faces := faces_for(game, [enemy.location], unit.location)):
        dust = yield from roll_dust(game, unit.side, faces)
        terms.append(Term(-dust.value, dust.label, "F11.711"))
    roll = yield from game.roll(unit.side, f"Interdiction NMC for {unit.label}", total(terms))
    level = morale_level(game, unit)
    failed = roll.final > level or roll.original == 12
    unit.pinned = roll.final == level and not failed
    game.tell(
        "check",
        [unit],
        f"is Interdicted by {enemy.label}: NMC against morale {level}",
        origins=(enemy.location,),
        dice=roll[:2],
        outcome="Fail" if failed else "Pass, pinned" if unit.pinned else "Pass",
        rule="A10.53",
        figures=(Figure("DRM", tuple(terms), signed=True),) if terms else (),
    )
    if roll.original == 12:
        casualties.eliminate(game, unit, "is eliminated", "A10.31")
    elif failed:
        yield from casualties.reduce(game, unit)
    if failed and leader:
        casualties.eliminate(game, leader, "is lost with the men he led", "A10.711")
    if roll.original == 2 and game.state.alive(unit):
        yield from game.rule(heat_of_battle)(game, unit, was_broken=True)

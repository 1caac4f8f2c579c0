"""What a broken unit fears: DM, the duty to rout, Interdiction and surrender (A10.5, A10.62, A20.21)."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from sangar.core.hexes import Location, distance
from sangar.tactical import sight
from sangar.tactical.infantry.cover import in_the_open
from sangar.tactical.infantry.rout_paths import ROUT_MF, WOUNDED_ROUT_MF, RoutMap, rout_map
from sangar.tactical.units import Unit

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

FARTHEST = 16


def normal_range(unit: Unit, interdicting: bool = False) -> int:
    """A10.532: with its working weapons, and 16 at most. A leader alone on a machine gun cannot Interdict."""
    weapons = [] if interdicting and unit.leader else unit.weapons
    return min(FARTHEST, max([unit.range, *(each.type.range for each in weapons if not each.malfunctioned)]))


def _covering(game: TacticalGame, side: str, place: Location, interdicting: bool = False) -> Iterator[Unit]:
    """The Known enemies to whom a Location is Open Ground in normal range."""
    if not game.ground.at(place).open:
        return
    for enemy in game.state.known_enemies(side):
        there = enemy.location
        near = there and 0 < normal_range(enemy, interdicting) >= distance(there.hex, place.hex)
        if there and near and enemy.good_order and in_the_open(game, there, place):
            yield enemy


def interdictor(game: TacticalGame, side: str, place: Location) -> Unit | None:
    able = (enemy for enemy in _covering(game, side, place, interdicting=True) if not enemy.pinned and not enemy.cx)
    return next((enemy for enemy in able if not game.state.known_enemies_at(enemy.location, enemy.side)), None)


def exposed(game: TacticalGame, unit: Unit) -> bool:
    return unit.location is not None and any(_covering(game, unit.side, unit.location))


def cornered(game: TacticalGame, unit: Unit) -> bool:
    """It is with, or ADJACENT to, a Known unbroken enemy."""
    enemies = sight.adjacent_enemies(game, unit.location, unit.side) if unit.location else []
    return any(not enemy.broken for enemy in enemies)


def must_rout(game: TacticalGame, unit: Unit) -> bool:
    return unit.broken and not unit.melee and (cornered(game, unit) or exposed(game, unit))


def enemies_in_sight(game: TacticalGame, side: str, place: Location) -> tuple[Location, ...]:
    places = {enemy.location for enemy in game.state.known_enemies(side) if enemy.location}
    return tuple(sorted(there for there in places if sight.sees(game, place, there)))


def rout_allowance(unit: Unit) -> int:
    return WOUNDED_ROUT_MF if unit.wounded else ROUT_MF


def first_rout_map(game: TacticalGame, unit: Unit) -> RoutMap:
    assert unit.location is not None
    seen = enemies_in_sight(game, unit.side, unit.location)
    return rout_map(game.ground, unit.location, seen, rout_allowance(unit))


def captor(game: TacticalGame, unit: Unit) -> Unit | None:
    """A20.21: the ADJACENT enemy to whom it gives up, being Disrupted or having no way out but through fire."""
    if unit.location is None or not unit.broken or unit.melee:
        return None
    enemy = next((each for each in sight.adjacent_enemies(game, unit.location, unit.side) if each.good_order), None)
    if enemy is None or unit.disrupted:
        return enemy
    paths = first_rout_map(game, unit)
    safe = paths.ways(unit.location, rout_allowance(unit), lambda place: bool(interdictor(game, unit.side, place)))
    escapes = any(place in safe for place in (*paths.goals, *paths.options)) if paths.goals else bool(safe)
    return None if escapes else enemy


def doomed(game: TacticalGame, unit: Unit) -> bool:
    """It must rout, and will surrender or be eliminated whatever it does."""
    if unit.location is None or not must_rout(game, unit):
        return False
    return captor(game, unit) is not None or not first_rout_map(game, unit).steps[unit.location]

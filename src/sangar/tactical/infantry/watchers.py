"""Who could fire at a moving stack (A8.1), found without tracing every line."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from sangar.core.hexes import Hex, Location, distance, neighbours
from sangar.tactical import sight
from sangar.tactical.hooks.movement import MovementHooks
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.infantry.road_lines import road_point, sees_road
from sangar.tactical.units import Fired, Unit, rim

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame
    from sangar.tactical.infantry.movement import Moving


def may_be_fired_on(game: TacticalGame, moving: Moving, here: Location) -> bool:
    """From public facts alone, so that a window which stays shut gives no dummy away."""
    here = here if moving.pace.crest is None else rim(here)
    road = road_point(game.ground, moving.pace)
    watchers = []
    for unit in within_reach(game, game.state.enemy(moving.side), here if game.options.free_los else None):
        if there := unit.vantage:
            spent = unit.fired is Fired.FINAL and not unit.weapons and distance(there.hex, here.hex) > 1
            if unit.concealed or not (unit.broken or unit.melee or spent):
                watchers.append(there)
    if watchers and not game.options.free_los:
        return True
    corners = moving.pace.corners
    if game.map.large:
        watchers.sort(key=lambda there: distance(there.hex, here.hex))  # which spares most of the long lines
    for there in watchers:
        if sight.sees(game, there, here, corners, aiming=True) or (road and sees_road(game, there, here, road)):
            return True
    return any(module.watching(game, moving) for module in game.hooked[MovementHooks.watching])


def possible_firers(game: TacticalGame, side: str, paces: Sequence[Pace]) -> list[Unit]:
    """All who could fire at stacks that have got this far, and perhaps a few who could not."""
    everybody = within_reach(game, side, paces[0].at if len(paces) == 1 else None)
    units = [unit for unit in everybody if unit.fighting]
    if game.map.large and not game.scenario.mechanized:
        units = [unit for unit in units if any(_may_reach(unit, pace.at) for pace in paces)]
    if not all(_plainly_placed(game, pace) for pace in paces):
        return units
    near = [place for pace in paces if pace.at for place in _in_and_around(pace.at.hex)]
    vantages = [unit.vantage for unit in units]
    looking = game.ground.looking_on(set(filter(None, vantages)), near).union(near)
    mechanized = game.scenario.mechanized
    return [
        unit
        for unit, vantage in zip(units, vantages, strict=True)
        if vantage in looking or (mechanized and sight.cafp(game.state, unit))
    ]


def within_reach(game: TacticalGame, side: str, target: Location | None) -> list[Unit]:
    """The units on the map, but for those that are plainly too far off to fire at a Location or one beside it."""
    reach = game.scenario.longest_shot + 1
    if target is None or not game.map.large:
        return game.state.on_map(side)
    return game.state.around(target.hex, reach, side)


def _may_reach(unit: Unit, target: Location | None) -> bool:
    """A SMC may direct or help to man a weapon at any range."""
    if unit.single_man or not (target and unit.location):
        return True
    return distance(unit.location.hex, target.hex) <= unit.longest_range + 1


def _plainly_placed(game: TacticalGame, pace: Pace) -> bool:
    """Only those can fire at it who see its hex or, for a Snap Shot, one beside it."""
    on_the_ground = pace.at is not None and not pace.at.level and pace.crest is None
    return on_the_ground and not pace.corners and not road_point(game.ground, pace)


@lru_cache(maxsize=1 << 12)
def _in_and_around(hex: Hex) -> tuple[Location, ...]:
    return tuple(map(Location, (hex, *neighbours(hex))))

"""Who sees what. Every rule asks here, viewer first, so that sight need not be mutual."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING

from sangar.boards.facts import Line
from sangar.core.explain import Term
from sangar.core.hexes import SEWER, Location, distance
from sangar.tactical.fortifications.works import SLICE, works
from sangar.tactical.hooks.sight import SightHooks
from sangar.tactical.screens import BLOCKING, Screen, thickness
from sangar.tactical.units import Unit
from sangar.tactical.walls import behind_bocage

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame
    from sangar.tactical.state import State

_SIGHT, _INDISTINCT = SightHooks.sight, SightHooks.indistinct


def field_of_view(game: TacticalGame, viewer: Location) -> Mapping[Location, int]:
    """Every Location in LOS, with the Hindrance on the way."""
    seen = game.ground.seen_from(viewer)
    if game.screens:
        seen = game.screens.thinned(viewer, seen)
    if game.hooked[_SIGHT] and _dim(game):
        clear = ((to, Line(distance(viewer.hex, to.hex), False, hindrance)) for to, hindrance in seen.items())
        lines = ((to, _dimmed(game, viewer, to, each)) for to, each in clear)
        return {to: each.hindrance for to, each in lines if not each.blocked}
    return seen


def surveyed_field(game: TacticalGame, viewer: Location) -> list[Location]:
    """The `field_of_view` by `surveyed_line`."""
    if not any(module.dims_only_the_eye for module in game.hooked[_SIGHT]):
        return list(field_of_view(game, viewer))
    return [place for place in game.ground.seen_from(viewer) if not surveyed_line(game, viewer, place).blocked]


def _dim(game: TacticalGame) -> bool:
    return any(module.dims(game) for module in game.hooked[_SIGHT])


def _dimmed(game: TacticalGame, viewer: Location, target: Location, found: Line, surveyed: bool = False) -> Line:
    for module in game.hooked[_SIGHT]:
        if not found.blocked and module.dims(game) and not (surveyed and module.dims_only_the_eye):
            found = module.sight(game, viewer, target, found)
    return Line(found.range, True, 0) if found.blocked or found.hindrance >= BLOCKING else found


def _comrades(game: TacticalGame, viewer: Location) -> Collection[Location]:
    """The Locations that are likely to look at the same corner next, in no order."""
    for places in game.state.hostile.values():
        if viewer in places:
            return places
    return ()


def indistinct(game: TacticalGame, viewer: Location, target: Location) -> bool:
    return any(module.indistinct(game, viewer, target) for module in game.hooked[_INDISTINCT])


def sees(
    game: TacticalGame,
    viewer: Location,
    target: Location,
    corners: tuple[int, ...] = (),
    alone: bool = False,
    aiming: bool = False,
) -> bool:
    """Well enough to know who is there or, for one who is only `aiming`, to fire there.

    Lines to `corners` are traced for the viewer's whole side at once, unless he is likely to ask `alone`.
    """
    if game.hooked[_INDISTINCT] and not aiming and indistinct(game, viewer, target):
        return False
    ground = game.ground
    if target.level:
        return not line(game, viewer, target, corners).blocked
    if corners and viewer.hex != target.hex:
        comrades = () if alone else _comrades(game, viewer)
        for corner in corners:
            if not ground.line_into(viewer, target.hex, corner, comrades).blocked:
                break
        else:
            return False
    elif ground.hindrance(viewer, target, game.state.hostile.values()) is None:
        return False
    if game.screens or (game.hooked[_SIGHT] and _dim(game)):
        return not line(game, viewer, target, corners).blocked
    return not _behind_bocage(game, viewer, target, corners)


def line(game: TacticalGame, viewer: Location, target: Location, corners: tuple[int, ...] = ()) -> Line:
    """To a Location, or to the best of the `corners` that a unit has passed in bypassing it (A4.34).

    Either end may be the `vantage` of a unit in Crest status.
    """
    if _behind_bocage(game, viewer, target, corners):
        return Line(distance(viewer.hex, target.hex), True, 0)
    if game.screens or game.hooked[_SIGHT]:
        return screened_line(game, viewer, target, corners)[0]
    return _bare_line(game, viewer, target, corners)


def surveyed_line(game: TacticalGame, viewer: Location, target: Location, corners: tuple[int, ...] = ()) -> Line:
    """The `line` to the burst of a shell, or to ground that was surveyed beforehand."""
    if _behind_bocage(game, viewer, target, corners):
        return Line(distance(viewer.hex, target.hex), True, 0)
    return _dimmed(game, viewer, target, _smoked_line(game, viewer, target, corners)[0], surveyed=True)


def cafp(state: State, unit: Unit) -> tuple[int, ...]:
    """D2.32: the corner at which a vehicle in bypass sees and is seen, with those aboard. Empty for anybody else."""
    vehicle = state.units.get(unit.aboard, unit) if unit.aboard else unit
    if (side := vehicle.skirting) is None:
        return ()
    return ((side + 1) % 6 if (vehicle.facing - side) % 6 in (1, 2, 3) else side,)


def line_from(game: TacticalGame, unit: Unit, target: Location, corners: tuple[int, ...] = ()) -> Line:
    """The `line` from a unit on the map, which may be a vehicle in bypass or aboard one (D2.37)."""
    assert unit.vantage is not None
    return corner_line(game, unit.vantage, cafp(game.state, unit), target, corners)


def sees_past_bypass(game: TacticalGame, unit: Unit, target: Location, corners: tuple[int, ...] = ()) -> bool:
    """Whether it has a line from its own CAFP, or to that of a vehicle in `target`."""
    ends = [corners, *(end for other in game.state.vehicles_at(target) if (end := cafp(game.state, other)))]
    return any(not line_from(game, unit, target, end).blocked for end in ends)


def corner_line(
    game: TacticalGame, viewer: Location, own: tuple[int, ...], target: Location, corners: tuple[int, ...] = ()
) -> Line:
    """From the viewer's `own` corner, if he has one. Between two corners, it is open if either sees the other's hex."""
    if not own or viewer.hex == target.hex:
        return line(game, viewer, target, corners)
    back = Line(distance(viewer.hex, target.hex), True, 0)
    if not _behind_bocage(game, target, viewer, own):
        back = _dimmed(game, viewer, target, _smoked_line(game, target, viewer, own)[0])
    ways = [back, *([line(game, viewer, target, corners)] if corners else [])]
    return min(ways, key=lambda each: (each.blocked, each.hindrance))


def _bare_line(game: TacticalGame, viewer: Location, target: Location, corners: tuple[int, ...]) -> Line:
    if corners and viewer.hex != target.hex:
        lines = [game.ground.line_into(viewer, target.hex, corner) for corner in corners]
        return min(lines, key=lambda each: (each.blocked, each.hindrance))
    if target.level:
        return game.ground.line(viewer, target)
    hindrance = game.ground.hindrance(viewer, target)
    return Line(distance(viewer.hex, target.hex), hindrance is None, hindrance or 0)


def _behind_bocage(game: TacticalGame, viewer: Location, target: Location, corners: tuple[int, ...] = ()) -> bool:
    ground = game.ground
    if viewer not in ground.walls and target not in ground.walls:
        return False
    if not (ground.bocage or (SLICE in game.state.slices and works(game.state).dug)):
        return False
    return behind_bocage(game, viewer, target) or (not corners and behind_bocage(game, target, viewer))


def screened_line(
    game: TacticalGame, viewer: Location, target: Location, corners: tuple[int, ...] = ()
) -> tuple[Line, tuple[Screen, ...]]:
    """The `line`, with the smoke and wrecks that are part of its Hindrance."""
    found, screens = _smoked_line(game, viewer, target, corners)
    return _dimmed(game, viewer, target, found) if game.hooked[_SIGHT] else found, screens


def _smoked_line(
    game: TacticalGame, viewer: Location, target: Location, corners: tuple[int, ...] = ()
) -> tuple[Line, tuple[Screen, ...]]:
    if game.screens is None:
        return _bare_line(game, viewer, target, corners), ()
    found = []
    for corner in corners if corners and viewer.hex != target.hex else (None,):
        bare = _bare_line(game, viewer, target, () if corner is None else (corner,))
        screens = (
            ()
            if bare.blocked or SEWER in (viewer.level, target.level)
            else game.screens.between(viewer, target, corner)
        )
        hindrance = bare.hindrance + thickness(screens)
        blocked = bare.blocked or hindrance >= BLOCKING
        found.append((Line(bare.range, blocked, 0 if blocked else hindrance), screens))
    return min(found, key=lambda each: (each[0].blocked, each[0].hindrance))


def hindrance_within(game: TacticalGame, place: Location) -> list[Term]:
    """A8.2: the smoke and shellfire of a Location itself, which Residual FP and an OVR meet."""
    hooked = game.hooked[SightHooks.hindrance_within]
    smoke = game.screens.within(place) if game.screens else ()
    return [*smoke, *(term for module in hooked for term in module.hindrance_within(game, place))]


def obstruction(game: TacticalGame, viewer: Location, target: Location) -> str:
    """What blocks or hinders a line, such as "grain in C4; smoke in C5 (+3)". Empty if nothing does."""
    if _behind_bocage(game, viewer, target) and not game.map.line(viewer, target).blocked:
        hidden = viewer if behind_bocage(game, viewer, target) else target
        return f"the units in {game.map.name(hidden)} are behind bocage without Wall Advantage, or dug in behind a wall"
    if (pillbox := game.ground.pillboxes.get(viewer)) and viewer.hex != target.hex and not pillbox.covers(target.hex):
        return f"{game.map.name(target)} is outside the covered arc of the pillbox"
    if SEWER in (viewer.level, target.level) and not game.ground.line(viewer, target).blocked:
        return ""
    found, screens = _smoked_line(game, viewer, target)
    causes = [game.map.obstruction(viewer, target), *(f"{term.label} (+{term.value:g})" for _, term in screens)]
    if _dimmed(game, viewer, target, found) != found:
        murks = [module.murk(game, viewer, target) for module in game.hooked[SightHooks.murk]]
        causes += list(filter(None, murks)) or ["poor visibility"]
    return "; ".join(filter(None, causes))


def adjacent_enemies(game: TacticalGame, location: Location, side: str) -> list[Unit]:
    """The Known enemies of `side` in a Location or ADJACENT to it."""
    if game.state.hostile[side].isdisjoint(game.ground.vicinity(location)):
        return []
    stacks = filter(None, map(game.state.stacks.get, (location, *game.ground.adjacent(location))))
    near = [unit for stack in stacks for unit in stack if unit.side != side and not unit.concealed]
    if near and game.hooked[_INDISTINCT]:
        return [unit for unit in near if unit.location and not indistinct(game, location, unit.location)]
    return near

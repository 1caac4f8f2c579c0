"""Walls, hedges and bocage: who holds Wall Advantage (B9.32), and what bocage hides from those who do not."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sangar.boards.facts import Barrier
from sangar.core.hexes import Location, distance, sides_facing
from sangar.tactical.fortifications.works import roadblock_on
from sangar.tactical.places import WALL_TEM
from sangar.tactical.state import Phase, State
from sangar.tactical.units import Unit

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame


def has_wall_advantage(state: State, place: Location) -> bool:
    """The units of a Location hold it together or not at all."""
    stack = state.stacks.get(place)
    return stack is not None and stack[0].wall_advantage


def may_man_the_wall(game: TacticalGame, place: Location) -> bool:
    """B9.32: somebody there is unbroken, on his feet and on the ground, and has no enemy beside him.

    A vehicle cannot if its own hex gives it a TEM.
    """
    stack = game.state.at(place)
    alone = all(unit.side == stack[0].side for unit in stack)
    fit = [unit for unit in stack if not (unit.broken or unit.dug_in or unit.on_wire or _seen_empty(unit))]
    able = any(unit.on_foot or unit.skirting is not None or place in game.ground.bare_walls for unit in fit)
    return place in game.ground.walls and alone and able


def _seen_empty(unit: Unit) -> bool:
    """Any "?" may hold a wall, as a dummy does, or its Wall Advantage would tell what it is."""
    return unit.crewless and not unit.concealed


def rivals(game: TacticalGame, place: Location, side: str) -> list[Location]:
    """Where the enemies of `side` are who share a wall with a Location."""
    return [there for there in game.ground.walls.get(place, ()) if game.state.enemies_at(there, side)]


def rival_holder(game: TacticalGame, place: Location, side: str) -> Location | None:
    """B9.321: an enemy who has Wall Advantage over one wall of a hex denies it over them all."""
    return next((there for there in rivals(game, place, side) if has_wall_advantage(game.state, there)), None)


def set_wall_advantage(state: State, place: Location, held: bool) -> None:
    for unit in state.at(place):
        unit.wall_advantage = held


def settle_walls(game: TacticalGame) -> None:
    """B9.322-.323: it is lost at once, and claimed at once by those whose own hex gives no TEM."""
    state = game.state
    if not (units := _in_doubt(game)):
        return
    yet_to_set_up = [step.side for step in state.steps[:-1]] if state.phase is Phase.SET_UP else []
    units = [unit for unit in units if unit.side not in yet_to_set_up]
    places = sorted({(unit.since, unit.location): unit.side for unit in units if unit.location}.items())
    before = {unit.location for unit in units if unit.wall_advantage}
    for (_, place), _ in places:
        set_wall_advantage(state, place, False)
    for keeping in (True, False):
        for (since, place), side in places:
            wanted = place in before if keeping else _must_claim(game, place, side, since)
            if wanted and may_man_the_wall(game, place) and not rival_holder(game, place, side):
                set_wall_advantage(state, place, True)
    for place, side in sorted({place: side for (_, place), side in places}.items()):
        held = has_wall_advantage(state, place)
        if held != (place in before) and state.phase is not Phase.SET_UP and rivals(game, place, side):
            text = f"The {game.name(side)} side {'gains' if held else 'loses'} Wall Advantage in {game.map.name(place)}"
            game.log("note", text, side=side, place=place, rule="B9.323" if held else "B9.32")


def _in_doubt(game: TacticalGame) -> list[Unit]:
    """The stacks that might gain it or lose it. This runs after every command, and seldom finds any."""
    state, ground, stacks = game.state, game.ground, game.state.stacks
    holders = [unit for unit in state.units.values() if unit.wall_advantage]
    held = {unit.location for unit in holders}
    ones, others = state.hostile.values()
    unclaimed = ((ground.bare_walls & ones) | (ground.bare_walls & others)) - held
    doubtful = [place for place in unclaimed if _fit(stacks[place])]
    if holders:
        doubtful += _insecure(game, holders, held)
    return [unit for place in sorted(set(doubtful)) for unit in stacks[place]] if doubtful else []


def _insecure(game: TacticalGame, holders: list[Unit], held: set[Location | None]) -> list[Location]:
    """Where it is held, but perhaps no longer by right."""
    state, ground = game.state, game.ground
    ones, others = (each & held for each in state.hostile.values())
    places = ones | others
    found = [*(ones & others), *(places - ground.walled)]
    if sum(map(len, map(state.stacks.__getitem__, places))) != len(holders):
        found += [place for place in places if not all(unit.wall_advantage for unit in state.stacks[place])]
    for unit in holders:
        if (unit.broken or unit.dug_in or unit.on_wire or unit.type.chassis) and unit.location:
            found += [unit.location] if _shaky(state.stacks[unit.location]) else []
    for place in min(ones, others, key=len) & ground.walled:
        if across := (others if place in ones else ones).intersection(ground.walls[place]):
            found += (place, *across)
    return found


def _fit(stack: list[Unit]) -> bool:
    return bool([unit for unit in stack if not (unit.broken or unit.dug_in or unit.on_wire)])


def _shaky(stack: list[Unit]) -> bool:
    """It has nobody on foot who is fit to hold a wall, and somebody who is not."""
    unfit = [unit.broken or unit.dug_in or unit.on_wire for unit in stack]
    on_foot = any(not (each or unit.vehicle) for unit, each in zip(stack, unfit, strict=True))
    return not on_foot and (any(unfit) or any(map(_seen_empty, stack)))


def _must_claim(game: TacticalGame, place: Location, side: str, since: int) -> bool:
    """In a position that was laid out whole nobody came first, and a shared wall shelters both sides."""
    if place not in game.ground.bare_walls:
        return False
    others = [there for there in rivals(game, place, side) if may_man_the_wall(game, there)]
    return all(game.state.at(there)[0].since != since for there in others)


def wall_blinds_the_entrenched(game: TacticalGame, place: Location, other: Location) -> bool:
    """B9.21: a wall or hedge of its own hex lies between an entrenchment and a place no higher, beyond the next hex."""
    ground = game.ground
    if place not in ground.walls or distance(place.hex, other.hex) < 2 or ground.height(other) > ground.height(place):
        return False
    facts = game.map.hexes[place.hex]
    return any(
        facts.barriers[side] in WALL_TEM and (not facts.roads[side] or roadblock_on(game.state, place.hex, side))
        for side in sides_facing(place.hex, other.hex)
    )


def behind_bocage(game: TacticalGame, place: Location, other: Location) -> bool:
    """B9.521: units without Wall Advantage neither see nor are seen through their bocage, except from next door.

    B9.21: nor through any wall or hedge of their hex, if they are all entrenched.
    """
    if place not in game.ground.walls or place not in game.state.stacks or has_wall_advantage(game.state, place):
        return False
    if all(unit.dug_in for unit in game.state.stacks[place]) and wall_blinds_the_entrenched(game, place, other):
        return True
    facts = game.map.hexes[place.hex]
    sides = sides_facing(place.hex, other.hex) if distance(place.hex, other.hex) > 1 else ()
    return any(facts.barriers[side] is Barrier.BOCAGE and not facts.roads[side] for side in sides)

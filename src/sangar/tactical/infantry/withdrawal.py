"""Getting out of a Close Combat (A11.2, A11.22, A11.41)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sangar.core.explain import Refusal
from sangar.core.hexes import Location
from sangar.core.procedure import Procedure
from sangar.tactical.infantry.advance import effort
from sangar.tactical.infantry.concealment import reveal_movers
from sangar.tactical.units import Unit, labels

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame


def ways_out(game: TacticalGame, units: Sequence[Unit]) -> list[Location]:
    """A11.21: the Locations that they could advance into, with no enemy counter there."""
    here = units[0].location
    ways = []
    for to in game.ground.exits(here) if here else ():
        try:
            effort(game, list(units), to)
        except Refusal:
            continue
        if not game.state.enemies_at(to, units[0].side):
            ways.append(to)
    return ways


def withdraw(game: TacticalGame, units: Sequence[Unit], to: Location, rule: str) -> Procedure[None]:
    if not units or to not in ways_out(game, units):
        return
    origin = units[0].location
    for unit in effort(game, list(units), to).tired:
        unit.cx = not unit.broken
    for unit in units:
        game.state.put(unit, to)
    game.tell("move", units, f"withdraws to {game.map.name(to)}", origins=(origin,), rule=rule)
    yield from game.entered(units)
    reveal_movers(game, units, cautious=True)


def slip_away(game: TacticalGame, units: Sequence[Unit], why: str, rule: str) -> Procedure[None]:
    """Offer units the chance to leave at once."""
    free = [unit for unit in units if not unit.pinned and not unit.disrupted]
    if not free or not (ways := ways_out(game, free)):
        return
    options = ["Stay", *(f"Withdraw to {game.map.name(to)}" for to in ways)]
    prompt = f"{why}, {labels(free)} may withdraw at once ({rule})."
    if chosen := (yield from game.choose(free[0].side, prompt, options, [None, *ways])):
        yield from withdraw(game, free, ways[chosen - 1], rule)

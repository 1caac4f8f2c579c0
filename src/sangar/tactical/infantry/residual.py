"""Residual firepower (A8.2)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sangar.core.explain import Term
from sangar.core.hexes import Location
from sangar.core.procedure import Procedure
from sangar.tactical.infantry.aims import Aim, by_exposure, figures_of, movement_terms, outcome, strike, target_terms
from sangar.tactical.infantry.cover import terrain_used, wreck_tem
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.state import Residual
from sangar.tactical.units import Unit

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame


def leave_residual(game: TacticalGame, side: str, location: Location, firepower: int) -> None:
    """A8.21: only the largest counter stays."""
    state = game.state
    if firepower > state.residual(location):
        others = (each for each in state.residuals if each.location != location)
        state.residuals = (*others, Residual(location, firepower))
        text = f"{firepower} Residual FP stays in {game.map.name(location)}"
        game.log("residual", text, side=side, place=location, rule="A8.2")


def residual_attack(game: TacticalGame, movers: Sequence[Unit], pace: Pace, firepower: int) -> Procedure[None]:
    """A8.22: it is never halved, never cowers, and meets only the TEM inside the hex, even in bypass (A8.2)."""
    here, side = pace.at, game.state.enemy(movers[0].side)
    assert here is not None
    terrain = game.ground.at(here) if pace.corners else terrain_used(game, here, pace, None)
    tem = [Term(terrain.tem, terrain.name, terrain.rule)] if terrain.tem else []
    marked = game.screens.within(here) if game.screens else ()
    if not tem and (wreck := wreck_tem(game, here, pace)):
        marked = (wreck, *marked)
    targets = by_exposure(movers, side, pace)
    aims = [
        Aim(
            exposed,
            () if exposed.concealed else tuple(units),
            (Term(firepower, "Residual FP", "A8.22"),),
            firepower,
            (
                *tem,
                *marked,
                *movement_terms(exposed, terrain.open and not marked, terrain),
                *target_terms(game, here, movers[0].side, side),
            ),
        )
        for exposed, units in targets.items()
    ]
    text = f"Residual FP attacks in {game.map.name(here)}: {aims[0].strength}"
    roll = yield from game.roll(side, text, draws_sniper=True)
    result, facts = outcome(aims, roll, 0)
    figures = figures_of(aims)
    game.log(
        "fire", text, side=side, place=here, dice=roll[:2], outcome=result, rule="A8.22", figures=figures, facts=facts
    )
    yield from strike(game, aims, targets, roll, 0)

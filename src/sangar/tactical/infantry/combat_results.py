"""Rolling Close Combat attacks, taking the losses, and Melee (A11.11-.16)."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from sangar.core.dice import DR
from sangar.core.explain import total
from sangar.core.hexes import Location
from sangar.core.procedure import Procedure
from sangar.tactical.infantry import casualties
from sangar.tactical.infantry.combat_table import Blow
from sangar.tactical.infantry.concealment import reveal
from sangar.tactical.infantry.selection import random_selection
from sangar.tactical.infantry.withdrawal import slip_away
from sangar.tactical.units import Unit, labels

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame


class Hit(NamedTuple):
    unit: Unit
    outright: bool
    """Otherwise it is Casualty Reduction."""
    roll: DR
    kill: int

    @property
    def fatal(self) -> bool:
        return self.outright or (self.unit.multi_man and not self.unit.type.reduces_to)


def resolve(game: TacticalGame, blows: Iterable[Blow]) -> Procedure[list[Unit]]:
    """A11.12: every attack is rolled before any loss is taken. Returns the units that were hit.

    Each blow is to be worked out only when its turn comes, because Infiltration takes units out of the fight.
    """
    hits: list[Hit] = []
    for blow in blows:
        roll = yield from game.roll(blow.attackers[0].side, f"Close Combat by {labels(blow.attackers)} at {blow.odds}")
        hits += yield from _strike(game, blow, roll)
        if roll.original in (2, 12):
            fallen = [hit.unit.id for hit in hits if hit.fatal]
            lucky = [
                unit for unit in (blow.attackers if roll.original == 2 else blow.defenders) if unit.id not in fallen
            ]
            yield from slip_away(game, lucky, f"On that {roll.original}", "A11.22")
    for hit in hits:
        yield from _take(game, hit)
    return [hit.unit for hit in hits]


def _deed(blow: Blow) -> str:
    return f"attacks {labels(blow.defenders)} at {blow.odds} (kill number {blow.kill})"


def _strike(game: TacticalGame, blow: Blow, roll: DR) -> Procedure[list[Hit]]:
    """A11.11: below the kill number eliminates, and the kill number itself Reduces one defender."""
    finals = [(unit, roll.original + total(drm)) for unit, drm in zip(blow.defenders, blow.drm, strict=True)]
    dead = [unit for unit, final in finals if final < blow.kill]
    grazed = [unit for unit, final in finals if final == blow.kill]
    outcomes = ["Eliminated" if len(dead) == len(finals) else f"Eliminated: {labels(dead)}"] if dead else []
    outcomes += ["Casualty Reduction"] if grazed else []
    details = {"dice": roll[:2], "outcome": "; ".join(outcomes) or "NE", "figures": blow.figures}
    game.tell("strike", blow.attackers, _deed(blow), secret=False, rule="A11.11", **details)
    reduced = yield from random_selection(game, grazed, "who is hit")
    return [Hit(unit, unit in dead, roll, blow.kill) for unit in (*dead, *reduced)]


def _take(game: TacticalGame, hit: Hit) -> Procedure[None]:
    """A11.13: on a coloured 1, the weapons of the fallen may be wrecked with them."""
    unit, weapons, place = hit.unit, list(hit.unit.weapons), hit.unit.location
    if hit.outright:
        casualties.eliminate(game, unit, "is eliminated in Close Combat", "A11.11")
    else:
        yield from casualties.reduce(game, unit)
    if game.state.alive(unit) or hit.roll.coloured != 1:
        return
    side = game.state.enemy(unit.side)
    for weapon in weapons:
        die = yield from game.roll_die(side, f"Damage to the {weapon.type.name} of {unit.label}")
        text = f"The {weapon.type.name} of {unit.label} is wrecked on {hit.kill} or less"
        outcome = "Wrecked" if die <= hit.kill else "Intact"
        game.log("roll", text, side=side, place=place, dice=(die,), outcome=outcome, rule="A11.13")
        if die <= hit.kill:
            game.state.dropped = [each for each in game.state.dropped if each.weapon is not weapon]


def unmask_ambushers(game: TacticalGame, blow: Blow) -> None:
    """A11.4: they keep their "?" only by wiping out their target."""
    if any(game.state.alive(unit) for unit in blow.defenders):
        reveal(game, blow.attackers, "its ambush left survivors", "A11.4")


def lock_in_melee(game: TacticalGame, place: Location) -> None:
    """A11.15-.16: a concealed unit is not held and holds nobody. A broken one that could not get away is lost."""
    state = game.state
    trapped = [
        unit for unit in state.at(place) if unit.broken and unit.melee and state.known_enemies_at(place, unit.side)
    ]
    for unit in trapped:
        casualties.eliminate(game, unit, "cannot get out of the Melee and is eliminated", "A11.16")
    for unit in state.at(place):
        unit.engaged = True
        unit.melee = not unit.concealed and bool(state.known_enemies_at(place, unit.side))
    if any(unit.melee for unit in state.at(place)):
        game.log("combat", f"{game.map.name(place)} is locked in Melee", place=place, rule="A11.15")

"""What befalls a unit: pinning, breaking, Replacement, Reduction, wounds and elimination."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sangar.core.procedure import Procedure
from sangar.tactical.catalog import Kind
from sangar.tactical.infantry.concealment import reveal
from sangar.tactical.state import Dropped, Loss
from sangar.tactical.units import Unit, Weapon

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame


def pin(unit: Unit) -> bool:
    """A7.8: heroes and broken units are not pinned. True if the unit now is."""
    unit.pinned |= not unit.hero and not unit.broken
    return unit.pinned and not unit.broken


def break_unit(unit: Unit) -> None:
    unit.broken = unit.dm = True
    unit.pinned = unit.cx = unit.concealed = unit.disclosed = False


def break_or_reduce(game: TacticalGame, unit: Unit, rule: str) -> Procedure[None]:
    """A unit that cannot break, being broken already or a hero, suffers Casualty Reduction instead."""
    if unit.broken or unit.hero or not unit.real:
        yield from reduce(game, unit)
    else:
        break_unit(unit)
        game.tell("break", [unit], "breaks", rule=rule)


def replace(game: TacticalGame, unit: Unit) -> None:
    """A19.13: a unit that fails by more than its ELR drops in quality."""
    type = unit.type
    if type.kind is Kind.SQUAD and unit.has("underlined-morale"):
        game.tell("replace", [unit], "splits into two broken half-squads", rule="A19.13")
        _split(game, unit)
    elif type.replaced_by:
        game.tell("replace", [unit], f"is Replaced by a {type.replaced_by}", rule="A19.13")
        unit.type = type.relative(type.replaced_by)
    elif not fights_on(game, unit):
        game.tell("replace", [unit], "is Disrupted", rule="A19.12")
        unit.disrupted = True


def fights_on(game: TacticalGame, unit: Unit) -> bool:
    """A19.12, A25.11: Marines are never Disrupted, and nor are the SS when they face Russians."""
    enemy = game.scenario.sides[game.state.enemy(unit.side)].nationality.id
    return unit.has("never-disrupts") or unit.has(f"never-disrupts-against-{enemy}")


def _split(game: TacticalGame, squad: Unit) -> None:
    squad.type = squad.type.relative(squad.type.reduces_to)
    twin = game.state.create(squad.side, squad.type)
    twin.force, twin.fired, twin.acted, twin.traits = squad.force, squad.fired, squad.acted, squad.traits
    twin.weapons, squad.weapons = squad.weapons[1:], squad.weapons[:1]
    game.state.put(twin, squad.location)
    twin.melee, twin.crest = squad.melee, squad.crest
    break_unit(twin)
    for step in game.state.steps:
        step.adopt(squad, twin)


def reduce(game: TacticalGame, unit: Unit, severity: int = 0) -> Procedure[None]:
    """A7.302: Casualty Reduction. `severity` is added to a SMC's wound roll."""
    reveal(game, [unit], "it took casualties")
    if unit.single_man:
        yield from wound(game, unit, severity)
    elif unit.type.reduces_to:
        game.tell("casualty", [unit], f"is Reduced to a {unit.type.reduces_to}", rule="A7.302")
        _count_loss(game, unit, Loss(f"half of a {unit.type.strength}", 1))
        unit.type = unit.type.relative(unit.type.reduces_to)
    else:
        eliminate(game, unit, "is eliminated", "A7.302")


def wound(game: TacticalGame, unit: Unit, severity: int = 0) -> Procedure[None]:
    """A17.11."""
    drm = max(severity, unit.wounded)
    unit.wounded = True
    die = yield from game.roll_die(unit.side, f"Wound severity for {unit.label}")
    mortal = die + drm >= 5
    outcome = "Mortal wound" if mortal else "Light wound"
    game.tell("wound", [unit], "is wounded" + (" (+1)" if drm else ""), dice=(die,), outcome=outcome, rule="A17.11")
    if mortal:
        eliminate(game, unit, "dies", "A17.11")


def eliminate(game: TacticalGame, unit: Unit, deed: str, rule: str = "", captured: bool = False) -> None:
    reveal(game, [unit], "it was hit")
    if not game.state.alive(unit):
        return
    game.tell("casualty", [unit], deed, rule=rule)
    _count_loss(game, unit, Loss(unit.type.strength, unit.victory_points, captured))
    for weapon in list(unit.weapons):
        drop(game, unit, weapon)
    game.state.remove(unit)


def drop(game: TacticalGame, unit: Unit, weapon: Weapon) -> None:
    unit.weapons.remove(weapon)
    if unit.location:
        game.state.dropped.append(Dropped(unit.location, weapon))


def _count_loss(game: TacticalGame, unit: Unit, loss: Loss) -> None:
    game.state.sides[unit.side].losses += (loss,)

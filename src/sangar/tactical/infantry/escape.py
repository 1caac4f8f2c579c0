"""Prisoners who turn on their guard (A20.55)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sangar.core.procedure import Procedure
from sangar.tactical.infantry import captives
from sangar.tactical.infantry.captivity import Risen, captivity, names, risen_against, set_free
from sangar.tactical.units import Unit

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

RISE = "Turn on the guard"


def uprisings(game: TacticalGame) -> Procedure[None]:
    """As the Close Combat Phase begins. It takes a broken guard and a NTC, or else a Melee in the Location."""
    state, record = game.state, captivity(game.state)
    record.risen = tuple(each for each in record.risen if each.unit in state.units)
    record.risen = tuple(each for each in record.risen if risen_against(state, state.units[each.unit]))
    for guard in [unit for _, unit in sorted(state.units.items()) if unit.prisoners and not unit.concealed]:
        melee = any(unit.melee for unit in state.at(guard.location))
        if melee or guard.broken:
            yield from _rise(game, guard, tested=not melee)


def _rise(game: TacticalGame, guard: Unit, tested: bool) -> Procedure[None]:
    state, place, everyone = game.state, guard.location, guard.prisoners
    willing = [captive for captive in everyone if "never-escapes" not in captive.type.traits]
    if not willing or place is None:
        return
    prompt = f"The prisoners {names(willing)} in {game.map.name(place)} may try to escape from {guard.label} (A20.55)."
    if not tested:
        prompt += " They strike first, and nobody else may then attack the guard in this phase."
    if (yield from game.choose(willing[0].side, prompt, [RISE, "Stay quiet"], [place, place])):
        return
    for captive in willing:
        if not tested or (yield from captives.check(game, captive, everyone, place, "NTC", "A20.55")):
            unit = set_free(state, captive, place)
            unit.engaged, unit.melee = True, guard.melee
            captivity(state).risen += (Risen(unit.id, guard.id),)
            game.tell(
                "prisoner", [unit], f"turns on {guard.label}: it was the prisoner {names([captive])}", rule="A20.55"
            )

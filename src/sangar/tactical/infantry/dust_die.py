"""The further die that dust adds to a To Hit or IFT DR (F11.71)."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from sangar.core.explain import Term
from sangar.core.hexes import Location
from sangar.core.procedure import Procedure
from sangar.tactical.hooks.fire import FireHooks

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

Faces = tuple[Term, ...]
"""The DRM for each face of the die. Empty if none is rolled."""
Chances = tuple[tuple[str, float], ...]


def faces_for(game: TacticalGame, origins: Iterable[Location], target: Location) -> Faces:
    for module in game.hooked[FireHooks.drm_by_die]:
        for origin in origins:
            if faces := module.drm_by_die(game, origin, target):
                return faces
    return ()


def roll_dust(game: TacticalGame, side: str, faces: Faces) -> Procedure[Term]:
    die = yield from game.roll_die(side, f"The die for {faces[0].label}")
    term = faces[die - 1]
    game.log("dust", f"The die for {term.label}", side=side, dice=(die,), outcome=f"{term.value:+g}", rule=term.rule)
    return term


def dust_note(faces: Faces) -> str:
    least, most = faces[0], faces[-1]
    return (
        f"A further die adds {least.value:+g} to {most.value:+g} for {most.label}. The odds allow for it ({most.rule})."
    )


def averaged(faces: Sequence[Term], odds: Callable[[Term], Iterable[tuple[str, float]]]) -> Chances:
    """The `odds` over all faces. The first face has the best outcomes, so they stay in order."""
    summed: dict[str, float] = {}
    for face in faces:
        for name, chance in odds(face):
            summed[name] = summed.get(name, 0) + chance / len(faces)
    return tuple(summed.items())

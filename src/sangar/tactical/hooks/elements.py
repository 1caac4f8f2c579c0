"""Hooks into wind, fire and rubble, and into the rolls that weather or fortifications change."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from sangar.core.dice import DR
    from sangar.core.explain import Term
    from sangar.core.hexes import Location
    from sangar.tactical.game import TacticalGame
    from sangar.tactical.step import Consequences
    from sangar.tactical.units import Unit

Task = Literal[
    "entrench",
    "clear-mines",
    "mine-attack",
    "mine-firepower",
    "explosive",
    "splinters",
    "shell-firepower",
    "ignite",
    "climb",
    "recover",
]
"""`explosive` is the TEM against HE, `splinters` the same for unarmored targets alone, and `ignite` any roll to start
or spread a fire. The two of firepower are multipliers."""


class ElementHooks:
    heeds_the_wind = False
    """The module needs the Wind Change DR in every Rally Phase."""

    def wind_rolled(self, game: TacticalGame, roll: DR) -> Consequences:
        """B25.65: the Wind Change DR has been made, and the wind has changed or gusted as it says."""
        return None

    def task_terms(self, game: TacticalGame, task: Task, place: Location) -> Iterable[Term]:
        """What conditions in a Location add to a roll. Raise `Refusal` to forbid entrenching."""
        return ()

    def digging_drm(self, game: TacticalGame, diggers: Sequence[Unit]) -> Iterable[Term]:
        """What the diggers' own skill adds to a roll to entrench."""
        return ()

    def kindling(self, game: TacticalGame, units: Sequence[Unit], place: Location) -> None:
        """These units are about to try to start a fire."""

    def rubbled(self, game: TacticalGame, place: Location) -> None:
        """B24.121: a Location has collapsed or been buried, and whatever was built in it is gone."""


def task_terms(game: TacticalGame, task: Task, place: Location) -> list[Term]:
    return [term for module in game.hooked[ElementHooks.task_terms] for term in module.task_terms(game, task, place)]

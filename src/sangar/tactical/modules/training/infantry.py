"""What training does for Infantry in a fight (CY Appendix B)."""

from collections.abc import Iterator, Sequence

from sangar.core.explain import Term
from sangar.core.hexes import Location
from sangar.tactical.game import TacticalGame
from sangar.tactical.infantry.concealment import stealthy
from sangar.tactical.infantry.fire_groups import FireGroup
from sangar.tactical.modules.training.courses import RULES
from sangar.tactical.modules.training.module import Trained
from sangar.tactical.units import Unit

_RULE = RULES["infantry"]
NIGHT_RULE = "E1.7"


class TrainedInfantry(Trained):
    name = "trained-infantry"
    courses = ("close-combat", "desert", "enemy-language", "night", "recon", "urban")

    def ambush_drm(self, game: TacticalGame, units: Sequence[Unit], place: Location) -> Iterator[Term]:
        if any("ambushers" in unit.traits and unit.good_order for unit in units):
            yield Term(-1, "Close Combat training", _RULE)

    def combat_drm(self, game: TacticalGame, attackers: Sequence[Unit], defender: Unit) -> Iterator[Term]:
        if any("linguists" in unit.traits for unit in attackers):
            yield Term(-1, "they know the enemy's language", _RULE)

    def concealment_drm(self, game: TacticalGame, unit: Unit) -> Iterator[Term]:
        if "scouts" in unit.traits:
            yield Term(-2, "Reconnaissance training", _RULE)

    def search_drm(self, game: TacticalGame, units: Sequence[Unit]) -> Iterator[Term]:
        if adepts := sum("street-fighters" in unit.traits and not stealthy(unit, units) for unit in units):
            yield Term(-adepts, "Urban Operations training", _RULE)

    def digging_drm(self, game: TacticalGame, diggers: Sequence[Unit]) -> Iterator[Term]:
        if game.ground.desert and all("digs-desert" in unit.traits for unit in diggers):
            yield Term(-1, "Desert training", _RULE)

    def pierces(self, game: TacticalGame, group: FireGroup, veil: Term) -> Term | None:
        adept = veil.rule == NIGHT_RULE and all("night-fighters" in piece.unit.traits for piece in group.pieces)
        return Term(-veil.value, "Night training", _RULE) if adept else None


class Zealots(Trained):
    name = "zealots"
    courses = ("fanatic",)

    def settling(self, game: TacticalGame) -> None:
        for unit in game.state.units.values():
            if unit.broken and "zealous" in unit.traits:
                unit.fanatic, unit.traits = False, tuple(trait for trait in unit.traits if trait != "zealous")
                game.tell("note", [unit], "has broken, and is Fanatic no more", rule=_RULE)

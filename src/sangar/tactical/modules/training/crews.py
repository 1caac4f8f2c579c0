"""What training does for vehicles (CY Appendix C)."""

from collections.abc import Iterator, Sequence

from sangar.core.explain import Term
from sangar.core.hexes import Location, distance
from sangar.tactical.game import TacticalGame
from sangar.tactical.guns.cases import case, letter_of
from sangar.tactical.guns.gunners import Gunner
from sangar.tactical.guns.orders import Order
from sangar.tactical.hardware import WeaponKind
from sangar.tactical.infantry.fire_groups import FireGroup
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.modules.training.courses import COURSES, RULES
from sangar.tactical.modules.training.infantry import NIGHT_RULE
from sangar.tactical.modules.training.module import Trained
from sangar.tactical.units import Unit, Weapon

_RULE = RULES["afv"]
_CAMOUFLAGE_BEYOND = 16
_HASTE = ("C5.2", "C5.3")
"""Case B, and Case C, which holds it."""


class TrainedCrews(Trained):
    name = "trained-crews"
    courses = tuple(id for id, course in COURSES.items() if course.arm == "afv")

    def gunner(self, game: TacticalGame, gunner: Gunner, order: Order) -> Gunner:
        better = f"better-{order.ammo.lower()}" in gunner.unit.traits and gunner.weapon.type.ordnance is not None
        return gunner._replace(punch=(Term(1, f"improved {order.ammo}", _RULE),)) if better else gunner

    def hit_drm(
        self, game: TacticalGame, gunner: Gunner, order: Order, units: Sequence[Unit], terms: list[Term]
    ) -> list[Term]:
        far = distance(gunner.origin.hex, order.target.hex) > _CAMOUFLAGE_BEYOND
        if far and any("camouflaged" in unit.traits for unit in units):
            terms = [*terms, Term(1, "desert camouflage", _RULE)]
        turned = any(letter_of(term) == "A" and term.value > 0 for term in terms)
        hasty = next((letter_of(term) for term in terms if term.rule in _HASTE), "")
        gains = (
            ("sure-gunners", True, Term(-1, "Gunnery Aim training", _RULE)),
            ("quick-layers", turned, case("A", -1, "Turret training", _RULE)),
            ("mobile-gunners", hasty, case(hasty, -1, "Mobile Gunnery training", _RULE)),
            ("night-gunners", any(term.rule == NIGHT_RULE for term in terms), Term(-1, "Night training", _RULE)),
        )
        return [*terms, *(term for trait, applies, term in gains if applies and trait in gunner.unit.traits)]

    def firer_drm(self, game: TacticalGame, group: FireGroup) -> Iterator[Term]:
        adept = all("sure-machine-gunners" in piece.unit.traits for piece in group.pieces)
        if adept and all(piece.weapon and piece.weapon.type.kind is WeaponKind.MG for piece in group.pieces):
            yield Term(-1, "MG Gunnery training", _RULE)

    def pierces(self, game: TacticalGame, group: FireGroup, veil: Term) -> Term | None:
        adept = veil.rule == NIGHT_RULE and all("night-gunners" in piece.unit.traits for piece in group.pieces)
        return Term(-veil.value, "Night training", _RULE) if adept else None

    def combat_drm(self, game: TacticalGame, attackers: Sequence[Unit], defender: Unit) -> Iterator[Term]:
        if "wary-crew" in defender.traits and not defender.abandoned:
            yield Term(1, "the crew's Close Combat training", _RULE)

    def mp_changes(self, game: TacticalGame, vehicle: Unit, pace: Pace) -> Iterator[Term]:
        if "tuned" in vehicle.traits:
            yield Term(1, "improved motor", _RULE)

    def bog_drm(self, game: TacticalGame, vehicle: Unit, at: Location) -> Iterator[Term]:
        if "sure-drivers" in vehicle.traits:
            yield Term(-1, "Maneuver training", _RULE)

    def strain_drm(self, game: TacticalGame, vehicle: Unit) -> Iterator[Term]:
        if "mechanics" in vehicle.traits:
            yield Term(-1, "Motor Mechanics training", _RULE)

    def repair_drm(self, game: TacticalGame, vehicle: Unit, weapon: Weapon) -> Iterator[Term]:
        if ("mends-mg" if weapon.type.kind is WeaponKind.MG else "mends-gun") in vehicle.traits:
            yield Term(-1, "its training", _RULE)

    def morale_level(self, game: TacticalGame, unit: Unit) -> Iterator[Term]:
        if "devoted-crew" in unit.traits:
            yield Term(1, "Ideology", _RULE)

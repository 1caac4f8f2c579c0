"""Bore Sighting: a Location that the Scenario Defender has secretly ranged in for a weapon (C6.4)."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Self, cast

from sangar.core.explain import Preview, Refusal, Term
from sangar.core.game import Lazy
from sangar.core.hexes import Location, distance
from sangar.tactical import sight
from sangar.tactical.action import Action, Aimed
from sangar.tactical.hardware import WeaponKind
from sangar.tactical.infantry.setup import SettingUp
from sangar.tactical.infantry.targets import first_firing
from sangar.tactical.infantry.weapons import held
from sangar.tactical.module import Token
from sangar.tactical.sided_module import SidedModule
from sangar.tactical.state import Phase, State
from sangar.tactical.units import ANY_ROLE, Unit, Weapon

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame
    from sangar.tactical.infantry.fire_groups import FireGroup
    from sangar.tactical.scenario import Scenario

SLICE = "bore-sighting"
_FARTHEST = 16


class Stance(NamedTuple):
    """How a weapon stands. Any change spoils its Bore Sighting (C6.43)."""

    at: Location | None
    hull: int = 0
    crest: int | None = None
    packed: bool = False


class Sighted(NamedTuple):
    weapon: str
    unit: str
    side: str
    at: Location
    stance: Stance


@dataclass(slots=True)
class Sights:
    sighted: tuple[Sighted, ...] = ()

    def copy(self) -> Sights:
        return Sights(self.sighted)

    def veil(self, side: str | None) -> None:
        self.sighted = tuple(each for each in self.sighted if each.side == side)


def _sights(state: State) -> Sights:
    return cast(Sights, state.slices[SLICE])


def _stance(unit: Unit, weapon: Weapon) -> Stance:
    packed = weapon.limbered or weapon.dismantled or bool(unit.aboard)
    return Stance(unit.location or unit.hidden_at, unit.facing, unit.crest, packed)


def bore_sighted(state: State, unit: Unit, weapon: Weapon, places: Sequence[Location | None]) -> bool:
    """Whether that is any of the `places`, for the unit that set it up."""
    records = _sights(state).sighted if SLICE in state.slices else ()
    return any(each.weapon == weapon.id and each.unit == unit.id and each.at in places for each in records)


def sighted_on(state: State, unit: Unit, weapon: Weapon) -> Location | None:
    records = _sights(state).sighted if SLICE in state.slices else ()
    return next((each.at for each in records if (each.weapon, each.unit) == (weapon.id, unit.id)), None)


def _eligible(weapon: Weapon) -> bool:
    """C6.41."""
    arm = weapon.type
    return arm.kind in (WeaponKind.GUN, WeaponKind.MORTAR) or (arm.kind is WeaponKind.MG and arm.heavy)


def _in_range(weapon: Weapon, origin: Location, at: Location) -> bool:
    arm = weapon.type
    least = arm.ordnance.least_range if arm.ordnance else 0
    return max(1, least) <= distance(origin.hex, at.hex) <= min(arm.range or _FARTHEST, _FARTHEST)


@dataclass(frozen=True, slots=True)
class BoreSight(Action):
    tag = "bore-sight"
    steps = (SettingUp,)
    needs = "weapons"
    roles = ANY_ROLE
    minor = True
    weapon: str
    at: Location

    @classmethod
    def candidates(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> Iterable[BoreSight]:
        origin = units[0].location or units[0].hidden_at
        if len(units) > 1 or origin is None or not _entitled(game, side):
            return ()
        weapons = [weapon for weapon in units[0].weapons if _eligible(weapon)]
        seen = sorted(at for at in sight.surveyed_field(game, origin) if not at.level) if weapons else []
        pairs = [(weapon.id, at) for weapon in weapons for at in seen if _in_range(weapon, origin, at)]
        return Lazy(pairs, lambda pair: cls(*pair))

    def aimed(self) -> Aimed:
        return Aimed("Bore Sight", self.at)

    def check(self, game: TacticalGame, side: str) -> tuple[Unit, Weapon]:
        unit, weapon = held(game, side, self.weapon)
        stance = _stance(unit, weapon)
        if not _entitled(game, side):
            raise Refusal("Only the Scenario Defender can Bore Sight.", "C6.41")
        if not _eligible(weapon):
            raise Refusal("Only a Gun, a mortar, a MMG or a HMG can be Bore Sighted.", "C6.41")
        if stance.at is None or stance.packed or (unit.vehicle and weapon.type.carriage):
            raise Refusal(f"The {weapon.type.name} must first be set up, ready to fire.", "C6.42")
        if not game.ground.holds(self.at) or self.at.level or not _in_range(weapon, stance.at, self.at):
            raise Refusal("It must be at ground level in another hex, within Normal Range and 16 hexes.", "C6.42")
        if sight.surveyed_line(game, unit.vantage or stance.at, self.at).blocked:
            raise Refusal(f"The {weapon.type.name} has no line of sight to that Location.", "C6.42")
        if bore_sighted(game.state, unit, weapon, (self.at,)):
            raise Refusal(f"The {weapon.type.name} is already Bore Sighted there.", "C6.42")
        return unit, weapon

    def preview(self, game: TacticalGame, plan: tuple[Unit, Weapon]) -> Preview:
        unit, weapon = plan
        gain = "To Hit" if weapon.type.ordnance else "in Defensive First Fire, and To Hit an AFV"
        note = f"Its fire there is at −2 {gain}, until it is moved. The enemy is not told (C6.4)."
        return Preview(f"Bore Sight the {weapon.type.name} of {unit.label} on {game.map.name(self.at)}", notes=(note,))

    def run(self, game: TacticalGame, side: str, plan: tuple[Unit, Weapon]) -> None:
        unit, weapon = plan
        part = _sights(game.state)
        others = (each for each in part.sighted if each.weapon != weapon.id)
        part.sighted = (*others, Sighted(weapon.id, unit.id, side, self.at, _stance(unit, weapon)))


def _entitled(game: TacticalGame, side: str) -> bool:
    module = game.module(BoreSighting)
    return module is not None and module.holds_for(side)


@dataclass(frozen=True)
class BoreSighting(SidedModule):
    name = SLICE
    actions = (BoreSight,)
    slice_type = Sights
    barred: bool = False

    @classmethod
    def configure(cls, settings: Any) -> Self:
        """A scenario that says no must still be heard, or the module would be implied."""
        return super().configure(settings) or cls(barred=True)

    def holds_for(self, side: str) -> bool:
        return not self.barred and super().holds_for(side)

    @classmethod
    def implied(cls, scenario: Scenario) -> Self | None:
        """The Scenario Defender sets up on the map against an enemy who all enter from off it, unless he is named."""
        if named := next(filter(None, (module.scenario_defender() for module in scenario.modules)), None):
            return cls((named.lower(),))
        present = list(dict.fromkeys(force.side.lower() for force in scenario.forces if not force.entry))
        return cls((present[0],)) if scenario.mechanized and len(present) == 1 else None

    def describe(self) -> str:
        if self.barred:
            return "Nobody may Bore Sight."
        return f"{self.whom} may Bore Sight its Guns, mortars, MMG and HMG while it sets up."

    def settling(self, game: TacticalGame) -> None:
        state, part = game.state, _sights(game.state)
        if not part.sighted:
            return
        stances = {weapon.id: _stance(unit, weapon) for unit in state.units.values() for weapon in unit.weapons}
        lying = {weapon.id: at for at, weapon in state.dropped}
        kept = []
        for each in part.sighted:
            now = stances.get(each.weapon)
            if now and state.phase is Phase.SET_UP and now.at == each.stance.at and not now.packed:
                kept.append(each._replace(stance=now))
            elif now == each.stance or lying.get(each.weapon) == each.stance.at:
                kept.append(each)
        part.sighted = tuple(kept)

    def aiming_drm(self, game: TacticalGame, group: FireGroup, target: Location) -> Iterator[Term]:
        """C6.44: against Infantry it helps only in Defensive First Fire."""
        state, pieces = game.state, group.pieces
        if not all(each.weapon and bore_sighted(state, each.unit, each.weapon, (target,)) for each in pieces):
            return
        enemies = state.enemies_at(target, side := pieces[0].unit.side)
        if first_firing(game, side) or (enemies and not any(unit.concealed or unit.on_foot for unit in enemies)):
            yield Term(-2, "Bore Sighted", "C6.44")

    def damage(self, game: TacticalGame, state: State) -> Iterator[str]:
        if any(each.at.hex not in game.map.hexes for each in _sights(state).sighted):
            yield "a Bore Sighted Location is off the map"

    def tokens(self, state: State) -> Iterator[Token]:
        for each in _sights(state).sighted:
            if unit := state.units.get(each.unit):
                title = f"Bore Sighted by {unit.full_label}: −2 to its fire here (C6.4)."
                yield Token("bore-sighted", each.at, f"BS {unit.letter}", title, each.side, secret=True)

"""The Rally Phase (A10.6)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from sangar.core.dice import chance
from sangar.core.explain import Figure, Odds, Preview, Refusal, Term, total
from sangar.core.procedure import Procedure
from sangar.tactical.action import Action
from sangar.tactical.hooks.morale import MoraleHooks
from sangar.tactical.infantry import casualties, morale
from sangar.tactical.infantry.concealment import reveal_if_seen
from sangar.tactical.infantry.heat_of_battle import heat_of_battle, subject_to_heat
from sangar.tactical.infantry.morale_level import leadership_over, morale_terms
from sangar.tactical.infantry.promotion import create_leader
from sangar.tactical.infantry.stacking import overstacking
from sangar.tactical.module import Module
from sangar.tactical.step import Step
from sangar.tactical.units import ABOARD, ON_FOOT, Unit, labels

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

LEADING = "rallying others"


@dataclass(slots=True)
class Rallying(Step):
    tag = "rally"
    done = "End rallies"
    first_attempt_made: bool = False
    """A MMC has tried to rally, so the ATTACKER's free Self-Rally is gone (A18.11)."""

    def prompt(self, game: TacticalGame) -> str:
        return "Try to rally your broken units, and repair or pick up weapons."

    def actors(self, game: TacticalGame) -> list[Unit]:
        return [unit for unit in game.state.on_map(self.side) if unit.real]

    def warnings(self, game: TacticalGame) -> list[str]:
        broken = [unit for unit in game.state.on_map(self.side) if unit.broken]
        able = [unit for unit in broken if any(game.allows(self.side, each) for each in _attempts(game, unit))]
        driven = [unit for unit in broken if _driver(game, unit)]
        free = [unit for unit in able if unit not in driven]
        notes = [f"{labels(free)} could still try to rally."] if free else []
        return notes + ([f"{labels(driven)} must try to rally, and will now (A25.222)."] if driven else [])

    def finish(self, game: TacticalGame) -> Procedure[None]:
        """A25.221-.222, G1.41: the tries that are not a matter of choice. Leaders are first, as they may rally more."""
        broken = [unit for unit in game.state.on_map(self.side) if unit.broken]
        for unit in sorted(broken, key=lambda unit: (not unit.has("commissar"), not unit.leader)):
            if unit.broken and game.state.alive(unit) and (driver := _driver(game, unit)):
                yield from _try(game, _attempt(game, unit, None if driver is unit else driver))


def _rallies_itself(game: TacticalGame, unit: Unit) -> bool:
    return unit.has("self-rally") or any(each.self_rallies(game, unit) for each in game.hooked[Module.self_rallies])


class Attempt(NamedTuple):
    unit: Unit
    leader: Unit | None
    drm: tuple[Term, ...]
    level: tuple[Term, ...]
    field_promotion: bool
    """The ATTACKER's free Self-Rally, which an Original 2 always passes (A18.11)."""
    fate: int
    """The lowest Original DR that brings casualties (A10.64)."""

    def succeeds(self, original: int) -> bool:
        lucky = self.field_promotion and original == 2
        return original < self.fate and (lucky or original + total(self.drm) <= total(self.level))

    @property
    def purges(self) -> bool:
        """A25.222: failure costs the unit its quality, or its life."""
        return self.leader is not None and self.leader.has("purges")


def _leaders_with(game: TacticalGame, unit: Unit) -> list[Unit]:
    """Those who may rally it. A commissar lets no other leader try, and takes help from none (A25.221)."""
    if unit.has("commissar"):
        return []
    leaders = [other for other in game.state.friends_at(unit.location, unit.side) if other.leader and other.good_order]
    leaders = [leader for leader in leaders if leadership_over(leader, unit) is not None]
    company = game.state.at(unit.location)
    leaders = [each for each in leaders if each.aboard == unit.aboard or morale.within_call(each, unit, company)]
    return [leader for leader in leaders if leader.has("commissar")] or leaders


def _driver(game: TacticalGame, unit: Unit) -> Unit | None:
    """Who makes a broken unit try to rally: a commissar or Japanese leader with it, or a commissar himself."""
    if unit.acted or unit.melee:
        return None
    if unit.has("commissar"):
        return unit
    drivers = [leader for leader in _leaders_with(game, unit) if leader.has("inspires")]
    return min(drivers, key=lambda leader: leader.leadership, default=None)


def _attempts(game: TacticalGame, unit: Unit) -> list[Rally]:
    """With the best leader first."""
    leaders = sorted(_leaders_with(game, unit), key=lambda leader: leader.leadership)
    return [Rally(unit.id, leader.id) for leader in leaders] or [Rally(unit.id)]


def _is_first(game: TacticalGame, unit: Unit) -> bool:
    step = game.state.step(Rallying)
    return unit.multi_man and unit.side == game.state.attacker and step is not None and not step.first_attempt_made


def _attempt(game: TacticalGame, unit: Unit, leader: Unit | None) -> Attempt:
    assert unit.location is not None
    if leader is None:
        terms = [Term(1, "Self-Rally", "A10.63")]
    else:
        terms = [Term(leadership_over(leader, unit) or 0, leader.label, "A10.6")]
    if unit.dm and leader and leader.has("inspires"):
        terms.append(Term(0, "DM is ignored", "A25.222"))
    elif unit.dm:
        terms.append(Term(4, "Desperation Morale", "A10.62"))
    if "rally" in (terrain := game.ground.at(unit.location)).traits:
        terms.append(Term(-1, terrain.name, "A10.61"))
    for module in game.hooked[MoraleHooks.rally_drm]:
        terms += module.rally_drm(game, unit)
    level = morale_terms(game, unit, attacked=False, leader=leader)
    fate = min((module.fate(game, unit) for module in game.hooked[MoraleHooks.fate]), default=12)
    return Attempt(unit, leader, tuple(terms), level, leader is None and _is_first(game, unit), fate)


def _try(game: TacticalGame, plan: Attempt) -> Procedure[None]:
    unit, leader = plan.unit, plan.leader
    unit.acted = "rally"
    if leader:
        leader.acted = LEADING
        reveal_if_seen(game, [leader], "he rallied others")
    if unit.multi_man and (step := game.state.step(Rallying)):
        step.first_attempt_made = True
    roll = yield from game.roll(unit.side, f"Rally for {unit.label}", total(plan.drm))
    rallied, fated = plan.succeeds(roll.original), roll.original >= plan.fate
    heat = roll.original == 2 and leader is not None and subject_to_heat(game, unit)
    figures = [Figure("DRM", plan.drm, signed=True), *([Figure("Morale", plan.level)] if plan.level[1:] else [])]
    game.tell(
        "rally",
        [unit],
        f"tries to {'rally' if leader else 'Self-Rally'} against morale {total(plan.level):g}",
        dice=roll[:2],
        outcome="Rallies" if rallied else "Fate" if fated else "Stays broken",
        rule="A10.64" if fated else "A10.6",
        figures=tuple(_nameless(figure, leader) for figure in figures),
        facts={"unit": unit.id, "rallied": rallied, "heat_of_battle": heat},
    )
    for module in game.hooked[Module.rally_rolled]:
        module.rally_rolled(game, unit, roll)
    company, before = game.state.friends_at(unit.location, unit.side), morale.standings([unit])
    if rallied:
        casualties.rally_unit(unit)
        before = morale.standings([unit])
    if fated:
        yield from casualties.reduce(game, unit)
    if heat:
        yield from game.rule(heat_of_battle)(game, unit, True)
    elif plan.field_promotion and roll.original == 2:
        yield from game.rule(create_leader)(game, [unit], 0, int(total(plan.level)))
    if plan.purges and not rallied and unit.broken and game.state.alive(unit):
        yield from _purge(game, unit)
    if heat or fated or plan.purges:
        yield from morale.leader_loss(game, before, company)


def _nameless(figure: Figure, leader: Unit | None) -> Figure:
    if leader is None or not leader.veiled:
        return figure
    terms = (term._replace(label="a concealed leader") if term.label == leader.label else term for term in figure.terms)
    return figure._replace(terms=tuple(terms))


def _purge(game: TacticalGame, unit: Unit) -> Procedure[None]:
    """A25.222: the fate of those whom a commissar fails to rally."""
    if unit.type.replaced_by:
        casualties.replace(game, unit, "A25.222")
    elif unit.type.reduces_to:
        yield from casualties.reduce(game, unit)
    else:
        casualties.eliminate(game, unit, "is eliminated for failing to rally", "A25.222")


@dataclass(frozen=True, slots=True)
class Rally(Action):
    tag = "rally"
    steps = (Rallying,)
    roles = ON_FOOT | ABOARD
    unit: str
    leader: str | None = None
    """None for a Self-Rally."""

    @classmethod
    def candidates(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> Iterator[Rally]:
        return (attempt for unit in units if unit.broken for attempt in _attempts(game, unit))

    def check(self, game: TacticalGame, side: str) -> Attempt:
        (unit,) = game.own(side, [self.unit], roles=self.roles)
        if not unit.broken or unit.location is None:
            raise Refusal(f"{unit.label} is not broken.", "A10.6")
        if unit.acted == "rally":
            raise Refusal(f"{unit.label} has had its one try of this phase.", "A10.6")
        if unit.acted:
            raise Refusal(f"{unit.label} has done something else with this phase.", "A3.1")
        if unit.melee:
            raise Refusal(f"{unit.label} is locked in Melee.", "A11.15")
        leader = game.own(side, [self.leader], roles=self.roles)[0] if self.leader else None
        if leader is None:
            self._check_self_rally(game, unit)
        elif leader not in _leaders_with(game, unit):
            raise self._wrong_leader(unit, leader)
        elif leader.acted not in ("", "rally", LEADING) and not leader.has("inspires"):
            raise Refusal(f"{leader.label} has done something else with this phase.", "A3.1")
        return _attempt(game, unit, leader)

    @staticmethod
    def _wrong_leader(unit: Unit, leader: Unit) -> Refusal:
        if not (leader.leader and leader.good_order and leader.location == unit.location):
            return Refusal("It takes a Good Order leader in the same Location.", "A10.6")
        if leadership_over(leader, unit) is None:
            return Refusal("Partisans and regulars heed only their own leaders.", "A25.24")
        if leader.aboard != unit.aboard:
            return Refusal("A leader reaches into or out of a vehicle only while it is standing still.", "D6.651")
        return Refusal("A commissar rallies himself, and everybody in his Location.", "A25.221")

    def _check_self_rally(self, game: TacticalGame, unit: Unit) -> None:
        if unit.disrupted:
            raise Refusal("A Disrupted unit cannot Self-Rally.", "A19.12")
        if _leaders_with(game, unit):
            raise Refusal("A unit cannot Self-Rally while a Good Order leader is with it.", "A10.63")
        if not _rallies_itself(game, unit) and not _is_first(game, unit):
            raise Refusal(
                f"{unit.label} needs a leader: only the ATTACKER's first MMC to try may do without.", "A18.11"
            )

    def preview(self, game: TacticalGame, plan: Attempt) -> Preview:
        rallies = chance(lambda roll: plan.succeeds(roll.original))
        fate = chance(lambda roll: roll.original >= plan.fate)
        odds = (("rallies", rallies), ("stays broken", 1 - rallies - fate), ("casualties", fate))
        verb = f"Rally {plan.unit.label} with {plan.leader.label}" if plan.leader else f"Self-Rally {plan.unit.label}"
        title = f"Against morale {total(plan.level):g}"
        figures = (Figure("DRM", plan.drm, signed=True), *([Figure("Morale", plan.level)] if plan.level[1:] else []))
        notes = self._forfeit(game, plan.unit)
        if plan.purges:
            notes += ("If it stays broken, the commissar has it Replaced, Reduced or eliminated (A25.222).",)
        return Preview(f"{verb} ({rallies:.0%})", figures, (Odds(title, odds),), notes)

    def _forfeit(self, game: TacticalGame, unit: Unit) -> tuple[str, ...]:
        """A18.11: a warning, if this try would cost another unit its only one."""
        others = [other for other in game.state.on_map(unit.side) if other.broken and other is not unit]
        others = [other for other in others if not _rallies_itself(game, other)]
        needy = [other for other in others if game.allows(unit.side, Rally(other.id))]
        if not needy or not unit.multi_man:
            return ()
        return (f"After this, {labels(needy)} can no longer Self-Rally in this phase (A18.11).",)

    def run(self, game: TacticalGame, side: str, plan: Attempt) -> Procedure[None]:
        return _try(game, plan)


@dataclass(frozen=True, slots=True)
class KeepDM(Action):
    """A10.62: a unit outside rally terrain, or overstacked in it, may stay under DM, so as to rout again."""

    tag = "keep-dm"
    steps = (Rallying,)
    minor = True
    unit: str

    @classmethod
    def candidates(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> Iterator[KeepDM]:
        return (cls(unit.id) for unit in units if unit.dm)

    def check(self, game: TacticalGame, side: str) -> Unit:
        (unit,) = game.own(side, [self.unit])
        if not unit.dm or unit.keeps_dm or unit.location is None:
            raise Refusal(f"{unit.label} is not about to lose DM.", "A10.62")
        crowded = overstacking(game.state.friends_at(unit.location, side), game.ground.limit(unit.location))
        if "rally" in game.ground.at(unit.location).traits and not crowded:
            raise Refusal("In woods or a building, only an overstacked unit can choose to keep DM.", "A10.62")
        return unit

    def preview(self, game: TacticalGame, plan: Unit) -> Preview:
        return Preview(f"Keep {plan.label} under DM", notes=("It can then rout again in this turn (A10.62).",))

    def run(self, game: TacticalGame, side: str, plan: Unit) -> None:
        plan.keeps_dm = True
        game.tell("note", [plan], "keeps its DM", rule="A10.62")

"""Digging foxholes (B27.11)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from sangar.core.dice import at_most
from sangar.core.explain import Figure, Odds, Preview, Refusal, Term, total
from sangar.core.procedure import Procedure
from sangar.tactical.action import Action
from sangar.tactical.fortifications.discovery import reveal
from sangar.tactical.fortifications.labor import labor_terms, note_attempt
from sangar.tactical.fortifications.occupancy import entrenchment, fill, is_inside
from sangar.tactical.fortifications.siting import SIZES, check_site
from sangar.tactical.fortifications.works import MOST_WORKS, Chore, Fortification, Job, Work, add, change, works
from sangar.tactical.hooks.elements import ElementHooks, task_terms
from sangar.tactical.infantry.concealment import reveal_if_seen
from sangar.tactical.infantry.fire import PrepFire
from sangar.tactical.infantry.morale_level import leadership_over
from sangar.tactical.units import Unit, ids

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

DUG_ON = 5
_DIRECTING = "entrench"


class Spadework(NamedTuple):
    units: list[Unit]
    job: Job
    drm: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Dig(Action):
    """One attempt: by a squad, or one or two half-squads or crews, and perhaps a leader."""

    tag = "dig"
    steps = (PrepFire,)
    minor = True
    units: tuple[str, ...]

    @classmethod
    def candidates(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> Iterator[Dig]:
        if not units[0].dug_in and any(unit.multi_man for unit in units):
            yield cls(ids(units))

    def check(self, game: TacticalGame, side: str) -> Spadework:
        state, units = game.state, game.own(side, self.units)
        here, diggers = units[0].location, [unit for unit in units if unit.multi_man]
        if here is None or any(unit.location != here for unit in units):
            raise Refusal("Choose units in one Location on the map.", "B27.11")
        halves, leaders = sum(unit.type.size - 1 for unit in diggers), [unit for unit in units if unit.leader]
        if not 1 <= halves <= 2 or len(leaders) > 1 or len(diggers) + len(leaders) < len(units):
            raise Refusal("One squad, or up to two half-squads or crews, dig at a time, with one leader.", "B27.11")
        for unit in units:
            _check_digger(game, unit)
        if state.enemies_at(here, side):
            raise Refusal("Nobody digs with the enemy in his Location.", "B27.11")
        there = entrenchment(state, here, side)
        if there and there.kind is Work.FOXHOLE:
            if there.size == max(SIZES[Work.FOXHOLE]):
                raise Refusal("The foxhole there already holds three squads.", "B27.12")
        else:
            check_site(game.ground, Fortification(Work.FOXHOLE, side, here), [there] if there else [])
        job = Job(Chore.DIG, side, here)
        return Spadework(units, job, (*_terms(game, job, diggers, leaders), *task_terms(game, "entrench", here)))

    def preview(self, game: TacticalGame, plan: Spadework) -> Preview:
        chance = at_most(DUG_ON - total(plan.drm))
        return Preview(
            f"Dig a foxhole in {game.map.name(plan.job.at)}",
            (Figure("DRM", plan.drm, signed=True),),
            (Odds(f"Final DR of {DUG_ON} or less", (("Dug in", chance), ("Not yet", 1 - chance))),),
            ("Whatever the roll, the units are TI: they neither fire nor move in this Player Turn (B27.11).",),
        )

    def run(self, game: TacticalGame, side: str, plan: Spadework) -> Procedure[None]:
        state, (units, job, drm) = game.state, plan
        for unit in units:
            unit.ti, unit.acted = True, _DIRECTING
        reveal_if_seen(game, units, "it was seen digging")
        if there := entrenchment(state, job.at):
            there = reveal(game, there)
        roll = yield from game.roll(side, f"Entrenching in {game.map.name(job.at)}", total(drm), draws_sniper=True)
        dug = roll.final <= DUG_ON and len(works(state).placed) < MOST_WORKS
        figures, outcome = (Figure("DRM", drm, signed=True),), "Foxhole dug" if dug else "Fails"
        deed = f"digs in {game.map.name(job.at)}"
        game.tell("roll", units, deed, dice=roll[:2], outcome=outcome, figures=figures, rule="B27.11")
        note_attempt(state, job, dug)
        if dug and there is None:
            add(state, Fortification(Work.FOXHOLE, side, job.at))
        elif dug and there and there.kind is Work.FOXHOLE:
            change(state, there, there._replace(size=min(3, there.size + 1)))
        if dug:
            fill(state, units)


def _check_digger(game: TacticalGame, unit: Unit) -> None:
    """A leader who has directed one attempt may direct the others in his Location."""
    again = unit.leader and unit.acted == _DIRECTING
    if not unit.good_order or unit.pinned or unit.mounted or unit.has("unarmed"):
        raise Refusal(f"{unit.label} is not armed, unpinned, Good Order Infantry.", "B27.11")
    if not again and (unit.ti or unit.acted or unit.has_fired or unit.directed or unit.opportunity):
        raise Refusal(f"{unit.label} has already acted in this phase.", "B27.11")
    if unit.on_wire or unit.crest is not None or (is_inside(game.state, unit) and not again):
        raise Refusal(f"{unit.label} cannot dig in an entrenchment, on wire or in Crest status.", "B27.11")


def _terms(game: TacticalGame, job: Job, diggers: list[Unit], leaders: list[Unit]) -> list[Term]:
    terms = labor_terms(game.state, job)
    if len(diggers) == 1 and diggers[0].type.size == 2:
        terms.append(Term(1, "one half-squad or crew", "B27.11"))
    for leader in leaders:
        if modifier := leadership_over(leader, diggers[0]):
            terms.append(Term(modifier, leader.label, "B27.11"))
    if all(unit.has("digs-well") for unit in diggers):
        terms.append(Term(-1, "Russians", "A25.21"))
    terms += [term for module in game.hooked[ElementHooks.digging_drm] for term in module.digging_drm(game, diggers)]
    landform = game.map.hexes[job.at.hex].landform
    if game.ground.desert and not (landform and landform.sandy):
        terms.append(Term(2, "hard desert ground", "F.1B"))
    return terms

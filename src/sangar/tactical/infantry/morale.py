"""Fire results, morale checks and task checks (A7.3, A10)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from sangar.core.dice import DR
from sangar.core.explain import Figure, Term, total
from sangar.core.hexes import Location
from sangar.core.procedure import Procedure
from sangar.tactical.catalog import Kind
from sangar.tactical.infantry import casualties
from sangar.tactical.infantry.concealment import reveal
from sangar.tactical.infantry.fire_table import FireResult
from sangar.tactical.infantry.selection import random_selection
from sangar.tactical.state import Dropped
from sangar.tactical.units import Unit, best_leader

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

UNDERLINED_ELR = 5


class Standing(NamedTuple):
    """A leader as he was before an attack."""

    leader: Unit
    location: Location | None
    morale: int
    leadership: int
    broken: bool


def standings(units: Sequence[Unit]) -> list[Standing]:
    leaders = [unit for unit in _leaders_first(units) if unit.leader]
    return [Standing(unit, unit.location, unit.morale, unit.leadership, unit.broken) for unit in leaders]


def _leaders_first(units: Iterable[Unit]) -> list[Unit]:
    """A10.2: the order in which units check."""
    return sorted(units, key=lambda unit: -unit.morale if unit.leader else 0)


def suffer(
    game: TacticalGame, hits: Sequence[tuple[FireResult, Sequence[Unit]]], company: Sequence[Unit]
) -> Procedure[list[Dropped]]:
    """Apply one attack's results to its targets. Leaders in `company` may help, and their loss is felt there.

    Returns the weapons that a KIA has left on the ground.
    """
    before = standings(company)
    orphaned: list[Dropped] = []
    due: dict[str, FireResult] = {}
    for result, units in hits:
        if result.kills:
            orphaned += yield from _kill(game, units, result.kills)
            continue
        reduced = (yield from random_selection(game, units, "who is hit")) if result.reduces else []
        # A7.302: the half-squad that is left checks with the others, but a wounded man does not.
        due |= {unit.id: result for unit in units if not (unit.single_man and unit in reduced)}
        for unit in reduced:
            yield from casualties.reduce(game, unit)
    for unit in _leaders_first(game.state.living(list(due))):
        result = due[unit.id]
        if result.morale_check is not None:
            terms = [Term(result.morale_check, result.name, "A7.304")] if result.morale_check else []
            yield from morale_check(game, unit, f"{result.morale_check or 'N'}MC", terms + leadership(unit, company))
        elif result.name == "PTC":
            yield from task_check(game, unit, "PTC", leadership(unit, company), "A7.305")
    yield from leader_loss(game, before, company)
    return orphaned


def _kill(game: TacticalGame, units: Sequence[Unit], count: int) -> Procedure[list[Dropped]]:
    """A7.301: some die and the rest break. Returns the weapons of the dead."""
    lying = len(game.state.dropped)
    for unit in (yield from random_selection(game, units, "who is killed", count)):
        casualties.eliminate(game, unit, "is killed", "A7.301")
    for unit in filter(game.state.alive, units):
        yield from casualties.break_or_reduce(game, unit, "A7.301")
    return game.state.dropped[lying:]


def leadership(unit: Unit, company: Sequence[Unit]) -> list[Term]:
    """A10.21-.22: a leader helps, or hinders, anyone but himself and leaders of at least his morale.

    A concealed leader stays out of a Known unit's check, where his modifier would give him away.
    """
    others = [
        other
        for other in company
        if other is not unit
        and other.side == unit.side
        and other.location == unit.location
        and (unit.veiled or not other.veiled)
        and (not unit.leader or other.morale > unit.morale)
    ]
    leader = best_leader(others)
    return [Term(leader.leadership, leader.label, "A10.21")] if leader and leader.leadership else []


def morale_check(
    game: TacticalGame, unit: Unit, name: str, terms: Sequence[Term], rule: str = "A10.1"
) -> Procedure[bool]:
    roll = yield from game.roll(unit.side, f"{name} for {unit.label}", total(terms), draws_sniper=True)
    return (yield from apply_morale_roll(game, unit, name, roll, terms, rule, casualty=roll.original == 12))


def apply_morale_roll(
    game: TacticalGame, unit: Unit, name: str, roll: DR, terms: Sequence[Term], rule: str, casualty: bool
) -> Procedure[bool]:
    """A10.3. `casualty` makes it a Casualty MC (A10.31). True if the unit passes."""
    margin = roll.final - unit.morale
    passed = margin <= 0 and not casualty
    if not passed:
        reveal(game, [unit], "it failed a morale check")
        if not unit.real:
            return False
    if passed:
        outcome = "Pass, pinned" if margin == 0 and casualties.pin(unit) else "Pass"
    else:
        outcome = "Casualty MC" if casualty else "Fail" if unit.broken or unit.hero else "Break"
    heat_of_battle = roll.original == 2 and unit.real and unit.type.kind not in (Kind.CREW, Kind.HERO)
    _tell_check(game, unit, name, roll, terms, outcome, rule, passed=passed, heat_of_battle=heat_of_battle)
    if heat_of_battle:
        game.tell("note", [unit], "would roll for Heat of Battle, which Sangar does not enforce", rule="A15.1")
    if not passed:
        yield from _fail(game, unit, margin, casualty)
    return passed


def _fail(game: TacticalGame, unit: Unit, margin: int, casualty: bool) -> Procedure[None]:
    if (unit.broken and casualty) or (unit.hero and unit.wounded):
        casualties.eliminate(game, unit, "is eliminated", "A10.31" if unit.broken else "A15.2")
    elif unit.broken or unit.hero:
        yield from casualties.reduce(game, unit, severity=casualty)
    else:
        elr = UNDERLINED_ELR if unit.has("underlined-morale") else game.state.sides[unit.side].elr
        replaced = margin > elr and unit.type.kind is not Kind.CREW
        casualties.break_unit(unit)
        if casualty:
            yield from casualties.reduce(game, unit)
        if replaced and game.state.alive(unit):
            casualties.replace(game, unit)


def task_check(game: TacticalGame, unit: Unit, name: str, terms: Sequence[Term], rule: str) -> Procedure[None]:
    """A7.8: a unit that fails is pinned for the rest of the Player Turn."""
    if unit.broken or unit.pinned or unit.hero or not unit.real:
        return
    roll = yield from game.roll(unit.side, f"{name} for {unit.label}", total(terms), draws_sniper=True)
    passed = roll.final <= unit.morale
    if not passed:
        casualties.pin(unit)
    _tell_check(game, unit, name, roll, terms, "Pass" if passed else "Pinned", rule, passed=passed)


def _tell_check(
    game: TacticalGame, unit: Unit, name: str, roll: DR, terms: Sequence[Term], outcome: str, rule: str, **facts: bool
) -> None:
    game.tell(
        "check",
        [unit],
        f"takes {name} against morale {unit.morale}",
        dice=roll[:2],
        outcome=outcome,
        rule=rule,
        figures=(Figure("DRM", tuple(terms), signed=True),) if terms else (),
        facts={"unit": unit.id, **facts},
    )


def leader_loss(game: TacticalGame, before: Sequence[Standing], company: Sequence[Unit]) -> Procedure[None]:
    """A10.2: those of lower morale take a MC when a leader is lost, and a task check when he breaks.

    `before` has the best leaders first, so one who falls to his better's loss is then mourned in his turn.
    """
    for leader, location, morale, modifier, was_broken in before:
        lost = not game.state.alive(leader)
        if not lost and (was_broken or not leader.broken):
            continue
        shaken = [
            unit
            for unit in company
            if unit.real and unit.side == leader.side and unit.location == location and unit is not leader
            if unit.morale < morale
        ]
        terms = [Term(-modifier, f"loss of {leader.label}", "A10.2")] if modifier < 0 else []
        for unit in _leaders_first(shaken):
            if lost:
                yield from morale_check(game, unit, "LLMC", terms, "A10.2")
            else:
                yield from task_check(game, unit, "LLTC", terms, "A10.2")

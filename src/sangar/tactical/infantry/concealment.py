"""Concealment and dummies (A12)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf
from typing import TYPE_CHECKING

from sangar.core.explain import Figure, Preview, Refusal, Term, total
from sangar.core.hexes import ROOF, SEWER, Location, distance
from sangar.core.procedure import Procedure
from sangar.tactical import sight
from sangar.tactical.action import Action
from sangar.tactical.hooks.course import uncovered
from sangar.tactical.infantry.cover import cover, screened_by_bocage
from sangar.tactical.infantry.hiding import hidden_in, surface
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.infantry.selection import random_selection
from sangar.tactical.infantry.stacking import overstacking
from sangar.tactical.module import Module
from sangar.tactical.state import Phase
from sangar.tactical.step import Step
from sangar.tactical.units import ANY_ROLE, Unit, best_leader, inexperienced, labels

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

NEAR = 16
"""The range within which a unit can be made out."""
ANY_RANGE = 1000


def reveal(game: TacticalGame, units: Sequence[Unit], why: str, rule: str = "A12.14") -> None:
    """Real units lose their "?", and dummies vanish."""
    surface(game, units, why, "A12.31")
    concealed = [unit for unit in units if unit.concealed and game.state.alive(unit)]
    if not concealed:
        return
    game.irreversible = True
    real = [unit for unit in concealed if unit.real]
    for unit in real:
        unit.concealed = unit.disclosed = False
    if real:
        game.tell("reveal", real, f"loses concealment: {why}", rule=rule)
    dummies = [unit for unit in concealed if not unit.real]
    for module in game.hooked[Module.keeps_dummy] if dummies else ():
        dummies = [dummy for dummy in dummies if not module.keeps_dummy(game, dummy, why)]
    if dummies:
        side, place = dummies[0].side, dummies[0].location
        where = f" in {game.map.name(place)}" if place else ""
        game.log("reveal", f'The "?"{where} was a dummy: {why}', side=side, place=place, rule=rule)
        for dummy in dummies:
            game.state.remove(dummy)


def _spots(game: TacticalGame, there: Location, here: Location, corners: tuple[int, ...] = ()) -> bool:
    """B23.82: nobody on a roof is made out from below."""
    if here.level == ROOF and game.ground.height(there) < game.ground.height(here):
        return False
    return sight.sees(game, there, here, corners)


def _watchers(game: TacticalGame, unit: Unit, reach: int, pace: Pace | None = None) -> Iterator[Location]:
    """The Locations from which a Good Order enemy sees a unit."""
    here = unit.vantage
    if here is None or here.level == SEWER:
        return
    corners = pace.corners if pace else ()
    for enemy in game.state.around(here.hex, reach, game.state.enemy(unit.side)):
        if (there := enemy.vantage) is None or enemy.broken or enemy.melee or enemy.berserk:
            continue
        if enemy.type.chassis and not enemy.concealed and (enemy.crewless or enemy.inert):
            continue
        if distance(there.hex, here.hex) <= reach and _spots(game, there, here, corners):
            # Staying concealed in sight of a "?" can show it to be a dummy, so that cannot be undone either.
            game.irreversible |= enemy.concealed
            watchful = any(module.keeps_watch(game, enemy) for module in game.hooked[Module.keeps_watch])
            if watchful or (enemy.real and not (enemy.crewless or enemy.inert)):
                yield there


def reveal_if_seen(game: TacticalGame, units: Sequence[Unit], why: str, reach: int = NEAR) -> None:
    seen = [unit for unit in units if unit.concealed and any(_watchers(game, unit, reach))]
    for side in game.sides:
        reveal(game, [unit for unit in seen if unit.side == side], why)


def reveal_movers(game: TacticalGame, units: Sequence[Unit], cautious: bool, pace: Pace | None = None) -> None:
    """A12.14: an Assault Move or an advance is `cautious`, and keeps "?" anywhere but in Open Ground."""
    here = units[0].location
    friends = game.state.friends_at(here, units[0].side)
    if here is None or not any(unit.concealed for unit in friends):
        return
    if any(unit.concealed for unit in units):
        for there in _watchers(game, units[0], NEAR, pace):
            if screened_by_bocage(game, there, here):
                continue
            modules = game.hooked[Module.moves_unseen]
            seen = [
                unit for unit in units if not any(each.moves_unseen(game, unit, there, cautious) for each in modules)
            ]
            if not cautious or cover(game, there, here, pace, crest=units[0].crest, posture=units[0].posture).open:
                reveal(game, seen, "it was seen in Open Ground" if cautious else "it was seen moving")
                if len(seen) == len(units):
                    break
    if overstacking(friends, game.ground.limit(here)):
        reveal_if_seen(game, friends, "it was overstacked", ANY_RANGE)


def bump(game: TacticalGame, units: Sequence[Unit], location: Location) -> Procedure[bool]:
    """A12.15: a stack tries to move in under an enemy "?". True if it fails, which costs it its own concealment."""
    if not any(unit.real for unit in units):
        reveal(game, units, 'it tried to enter a "?"', "A12.15")
        return True
    if found := (yield from detect(game, units[0].side, location)):
        reveal(game, units, "it ran into the enemy", "A12.15")
    return found


def detect(game: TacticalGame, side: str, location: Location) -> Procedure[bool]:
    """A12.15: a unit tries to enter a Location under an enemy "?". True if somebody real is there."""
    surface(game, hidden_in(game.state, location, game.state.enemy(side)), "the enemy walked into it", "A12.15")
    concealed = [unit for unit in game.state.enemies_at(location, side) if unit.concealed]
    concealed = yield from uncovered(game, concealed, "the enemy walked into it")
    real = [unit for unit in concealed if unit.real]
    found = yield from random_selection(game, real, "who is found")
    reveal(game, found or concealed, "the enemy walked into it", "A12.15")
    return bool(real)


def _lookouts(game: TacticalGame, side: str) -> list[Location]:
    """A12.1: any unbroken enemy denies concealment, a dummy too."""
    enemies = game.state.on_map(game.state.enemy(side))
    enemies = [unit for unit in enemies if not (unit.broken or (unit.type.chassis and unit.crewless))]
    return list(dict.fromkeys(there for unit in enemies if (there := unit.vantage)))


def _nearest(game: TacticalGame, lookouts: list[Location], here: Location) -> float:
    """The range to the nearest lookout that has a LOS."""
    hex, seen_from = here.hex, inf
    for there in lookouts if here.level else game.ground.looking_on(lookouts, (here,)):
        reach = distance(there.hex, hex)
        if reach < seen_from and _spots(game, there, here) and not screened_by_bocage(game, there, here):
            seen_from = reach
    return seen_from


def _may_conceal(game: TacticalGame, unit: Unit) -> bool:
    return all(module.may_conceal(game, unit) for module in game.hooked[Module.may_conceal])


def conceal_at_start(game: TacticalGame, units: Sequence[Unit]) -> None:
    """A12.12: a unit starts concealed if no enemy sees it from near, or if its order of battle gives it a "?"."""
    lookouts = {side: _lookouts(game, side) for side in game.sides}
    for unit in units:
        if unit.location and unit.real:
            force = None if unit.force is None else game.scenario.forces[unit.force]
            granted = force is not None and force.concealed
            in_cover = "concealment" in game.ground.at(unit.location).traits
            in_cover |= unit.on_foot and game.scenario.sides[unit.side].hides_anywhere
            in_cover |= force is not None and force.concealed_anywhere
            near = [there for there in lookouts[unit.side] if distance(there.hex, unit.location.hex) <= NEAR]
            seen_from = _nearest(game, near, unit.vantage or unit.location)
            unit.concealed = (granted and in_cover) or (seen_from > NEAR and _may_conceal(game, unit))
    for unit in units:
        if unit.aboard and unit.location and unit.real:
            unit.concealed = game.state.units[unit.aboard].concealed  # A12.2


def gain_concealment(game: TacticalGame, units: Sequence[Unit]) -> Procedure[None]:
    """A12.121-.122: at the end of a side's own Player Turn."""
    lookouts = _lookouts(game, game.state.attacker)
    gaining: dict[Location, list[Unit]] = {}
    for unit in units:
        here = unit.location
        if here is None or unit.concealed or not unit.good_order or unit.aboard or not _may_conceal(game, unit):
            continue
        seen_from = _nearest(game, lookouts, unit.vantage or here)
        in_cover, unseen = "concealment" in game.ground.at(here).traits, seen_from == inf
        in_cover |= unseen and here in game.ground.bocage  # B9.55
        if seen_from <= NEAR or not (in_cover or unseen):
            continue
        aboard = game.state.carried_by(unit) if unit.vehicle else []
        bulky = unit.vehicle or any(weapon.type.carriage for weapon in unit.weapons)
        if (bulky and not unseen) or not all(each.good_order or not each.real for each in aboard):
            continue
        remote = unseen and (in_cover or all(distance(there.hex, here.hex) > NEAR for there in lookouts))
        if remote or (yield from _concealment_roll(game, unit, here)):
            gaining.setdefault(here, []).extend([unit, *aboard])
    for here, stack in gaining.items():
        game.tell("conceal", stack, f"gains concealment in {game.map.name(here)}", rule="A12.12")
        for unit in stack:
            unit.concealed = True


def _concealment_roll(game: TacticalGame, unit: Unit, here: Location) -> Procedure[bool]:
    if any(module.conceals_surely(game, unit) for module in game.hooked[Module.conceals_surely]):
        return True
    friends = game.state.friends_at(here, unit.side)
    terms = [Term(unit.type.size, "unit size", "A12.122")]
    known = [friend for friend in friends if not friend.concealed]
    leader = best_leader(known)
    if leader and leader is not unit and leader.leadership:
        terms.append(Term(leader.leadership, leader.label, "A12.122"))
    if tem := game.ground.at(here).tem:
        terms.append(Term(-tem, game.ground.at(here).name, "A12.122"))
    terms += stealth([unit], known, "A12.122")
    if unit.type.army.concealment:
        terms.append(Term(unit.type.army.concealment, unit.type.army.name, "G1.63"))
    for module in game.hooked[Module.concealment_drm]:
        terms += module.concealment_drm(game, unit)
    die = yield from game.roll_die(unit.side, f"Concealment for {unit.label}")
    gained = die + total(terms) <= 5
    outcome = "Succeeds" if gained else "Fails"
    figures = (Figure("drm", tuple(terms), signed=True),)
    game.tell("roll", [unit], "tries for concealment", dice=(die,), outcome=outcome, figures=figures, rule="A12.122")
    return gained


def lax(unit: Unit, company: Sequence[Unit]) -> bool:
    """A11.18, A15.42."""
    return unit.has("lax") or unit.berserk or inexperienced(unit, company)


def stealthy(unit: Unit, company: Sequence[Unit]) -> bool:
    """A11.17."""
    return (unit.has("stealthy") or unit.heroic) and unit.good_order and not lax(unit, company)


def stealth(units: Sequence[Unit], company: Sequence[Unit], rule: str) -> list[Term]:
    """One Lax unit spoils it for all, and it takes all to be Stealthy."""
    if any(lax(unit, company) for unit in units):
        return [Term(1, "Lax", rule)]
    return [Term(-1, "Stealthy", rule)] if all(stealthy(unit, company) for unit in units) else []


@dataclass(frozen=True, slots=True)
class DropConcealment(Action):
    """A12.14: a player may give up a "?" at any time, so that his units are Known and can force a rout."""

    tag = "drop-concealment"
    steps = (Step,)
    minor = True
    offered = False
    roles = ANY_ROLE
    units: tuple[str, ...]

    def check(self, game: TacticalGame, side: str) -> list[Unit]:
        units = game.own(side, self.units, roles=ANY_ROLE)
        if game.state.phase is Phase.SET_UP or not all(unit.concealed and unit.location for unit in units):
            raise Refusal('Only a concealed unit on the map can give up its "?", once play has begun.', "A12.14")
        if len({unit.location for unit in units}) > 1:
            raise Refusal("Choose units in one Location.", "A12.14")
        return units

    def preview(self, game: TacticalGame, plan: list[Unit]) -> Preview:
        notes = () if all(unit.real for unit in plan) else ("A dummy that is shown leaves the game.",)
        return Preview(f"Give up the concealment of {labels(plan)}", notes=notes)

    def run(self, game: TacticalGame, side: str, plan: list[Unit]) -> None:
        reveal(game, plan, "its owner showed it")

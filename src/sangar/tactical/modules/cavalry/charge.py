"""The Charge (A13.6-.61)."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from sangar.core.explain import Figure, Odds, Preview, Refusal, Term, number, total
from sangar.core.hexes import Location, distance
from sangar.core.procedure import Procedure
from sangar.tactical import sight
from sangar.tactical.action import Action, Aimed, Manner
from sangar.tactical.catalog import Kind
from sangar.tactical.infantry.allowance import allowance_at
from sangar.tactical.infantry.attack import Attack, build_attack
from sangar.tactical.infantry.fire_groups import FireGroup
from sangar.tactical.infantry.fire_table import result_odds
from sangar.tactical.infantry.firers import Piece
from sangar.tactical.infantry.firing import deliver
from sangar.tactical.infantry.molotov_checks import has_molotovs, molotov_chance
from sangar.tactical.infantry.move import Move
from sangar.tactical.infantry.movement import Movement, Moving, pace_of, take_pace
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.infantry.strides import Leg, check_together, legs, stride
from sangar.tactical.infantry.ways import Way
from sangar.tactical.modules.cavalry.gallop import at_a_gallop, spur
from sangar.tactical.modules.cavalry.going import mf_to_charge, open_to_a_charge
from sangar.tactical.modules.molotovs import ThrowMolotov
from sangar.tactical.step import Route, Step
from sangar.tactical.units import Fired, Unit, best_leader, ids

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

RUN_UP = 3
_MINED = 12
"""A known peril on the way weighs as much as this Residual FP."""


def way_home(game: TacticalGame, units: Sequence[Unit], start: Pace) -> Way | None:
    """The cheapest way by which a declared Charge can still reach its target, around any other enemy."""
    target, side, order = start.charge, units[0].side, count(1)
    if target is None or start.at in (None, target) or not game.state.known_enemies_at(target, side):
        return None
    most = total(allowance_at(game, units, start))
    frontier: list[tuple[float, float, float, int, Pace, tuple[Leg, ...]]] = [(0, 0, 0, 0, start, ())]
    visited = set()
    while frontier:
        _, risk, _, _, pace, way = heappop(frontier)
        if pace.at == target:
            return Way(pace, way)
        if pace.at in visited:
            continue
        visited.add(pace.at)
        for leg in legs(game, units, pace):
            if leg.bypass or leg.to in visited or (leg.to != target and game.state.enemies_at(leg.to, side)):
                continue
            try:
                taken = stride(game, units, pace, leg)
            except Refusal:
                continue
            after = taken.pace
            least = after.spent + (mf_to_charge(leg.to, target) if leg.to != target else 0)
            if least <= most:
                danger = (
                    risk + game.state.residual(leg.to) + _MINED * bool(taken.warning) + _swerve(game, start, leg.to)
                )
                heappush(frontier, (least, danger, -after.spent, next(order), after, (*way, leg)))
    return None


def _swerve(game: TacticalGame, start: Pace, to: Location) -> float:
    """Under 1, and the more the farther a hex lies off the straight way. It only breaks ties."""
    assert start.at is not None and start.charge is not None
    origin, goal, here = (complex(*game.map.centre(place.hex)) for place in (start.at, start.charge, to))
    return abs(((here - origin) / (goal - origin)).imag) / 10 if goal != origin else 0


def check_committed(game: TacticalGame, moving: Moving, action: Action) -> None:
    """Riders who have declared a Charge ride it home if they can."""
    riders = [unit for unit in moving.actors(game) if unit.mounted]
    if not riders or (target := moving.pace.charge) is None:
        return
    reason = f"The Charge at {game.map.name(target)} has been declared, and must be ridden home."
    if isinstance(action, Move):
        units, _, taken = action.check(game, moving.side)
        if taken.pace.at == target or way_home(game, units, taken.pace):
            return
        reason = f"From there the Charge could not reach {game.map.name(target)}."
    if way_home(game, riders, moving.pace):  # asked last, since it is a search
        raise Refusal(reason, "A13.6")


def charge_attack(
    game: TacticalGame, riders: Sequence[Unit], place: Location, thrower: Unit | None = None
) -> Attack | None:
    """At triple firepower, with nothing off for being mounted. Leaders alone have none. `thrower` adds a MOL."""
    armed = [unit for unit in riders if unit.real and (unit.heroic or not unit.leader) and not unit.has("unarmed")]
    if not armed:
        return None
    leader = best_leader([unit for unit in riders if unit not in armed])
    directors = (leader,) if leader and leader.leadership <= 0 else ()
    pieces = tuple(Piece(unit, None, place, 0, molotov=unit is thrower) for unit in armed)
    return build_attack(game, riders[0].side, FireGroup(pieces, directors, (*armed, *directors)), place)


def charge_home(game: TacticalGame, riders: Sequence[Unit], place: Location) -> Procedure[None]:
    if not (attack := charge_attack(game, riders, place)) or not game.state.enemies_at(place, attack.side):
        return
    thrower = yield from _thrower(game, attack)
    if thrower and (fiery := charge_attack(game, riders, place, thrower)):
        yield from ThrowMolotov(ids(riders), place, thrower.id).run(game, attack.side, fiery)
        mark_as_fired(riders)
    else:
        yield from deliver(game, attack, f"charges home in {game.map.name(place)}", "A13.6")


def _thrower(game: TacticalGame, attack: Attack) -> Procedure[Unit | None]:
    """A22.611: a squad may try for a Molotov cocktail, once in a Player Turn, without giving up its own firepower."""
    squads = [unit for unit in attack.group.members if unit.type.kind is Kind.SQUAD and not unit.manned]
    if not (has_molotovs(game, attack.side) and (able := [unit for unit in squads if molotov_chance(unit)])):
        return None
    options = ("No", f"Yes: {able[0].label} makes a MOL Check")
    return able[0] if (yield from game.choose(attack.side, "Add a Molotov cocktail to the Charge?", options)) else None


def sound_the_onslaught(game: TacticalGame, moving: Moving, units: Sequence[Unit], place: Location) -> None:
    """The riders have come into their target. Those of a wave who do so in one impulse attack together."""
    moving.pace = replace(moving.pace, charge=None if moving.pace.charge == place else moving.pace.charge, charged=True)
    mark_as_fired(units)
    waiting = (step for step in game.state.steps if isinstance(step, Onslaught) and step.place == place)
    if (onslaught := next(waiting, None)) is None:
        game.state.steps.append(onslaught := Onslaught(moving.side, (), place))
    onslaught.units += ids(units)


def mark_as_fired(units: Sequence[Unit]) -> None:
    """A13.61: no Advancing Fire follows a Charge."""
    for unit in units:
        unit.fired = Fired.PREP


@dataclass(slots=True)
class Onslaught(Step):
    """Riders have charged into a Location. They attack once the DEFENDER has fired."""

    tag = "onslaught"
    units: tuple[str, ...]
    place: Location

    def resume(self, game: TacticalGame) -> Procedure[None]:
        game.state.steps.pop()
        riders = [unit for unit in game.state.living(self.units) if unit.mounted and unit.location == self.place]
        yield from game.rule(charge_home)(game, riders, self.place)

    def adopt(self, parent: Unit, child: Unit) -> None:
        if parent.id in self.units:
            self.units += (child.id,)

    def veil(self, side: str | None, mask: Callable[[str], str]) -> None:
        self.units = tuple(sorted({mask(id) for id in self.units}))


class Declaration(NamedTuple):
    units: list[Unit]
    before: Pace
    pace: Pace
    way: Way


@dataclass(frozen=True, slots=True)
class Charge(Action):
    """The declaration, with that of a Gallop if need be. The riders then go by ordinary moves."""

    tag = "charge"
    steps = (Movement, Moving)
    units: tuple[str, ...]
    target: Location

    @classmethod
    def candidates(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> Iterator[Charge]:
        here = units[0].location
        if here is None or not units[0].mounted:
            return
        for place in sorted({unit.location for unit in game.state.known_enemies(side) if unit.location}):
            if open_to_a_charge(game.ground, place) and sight.sees(game, here, place):
                yield cls(ids(units), place)

    @classmethod
    def manners(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> list[Manner]:
        if units[0].mounted and cls.routes(game, side, units, "charge"):
            return [Manner("charge", "Charge", "Gallop by the cheapest way into an enemy, and attack at triple FP.")]
        return []

    @classmethod
    def routes(cls, game: TacticalGame, side: str, units: Sequence[Unit], mode: str) -> list[Route]:
        """A whole Charge at each enemy, or the rest of the one that has been declared."""
        if mode != "charge" or not units[0].mounted:
            return []
        pace = pace_of(game, units)
        if pace.charge and (way := way_home(game, units, pace)):
            ways: list[tuple[tuple[Charge, ...], Way]] = [((), way)]
        else:
            charges = [each for each in cls.candidates(game, side, units) if game.allows(side, each)]
            ways = [((each,), each.check(game, side).way) for each in charges]
        return [
            Route(
                way.legs[-1].to,
                way.end.spent - pace.spent,
                (*first, *(Move(ids(units), *leg) for leg in way.legs)),
                "Charge",
            )
            for first, way in ways
        ]

    def aimed(self) -> Aimed:
        return Aimed("Declare a Charge", self.target)

    def check(self, game: TacticalGame, side: str) -> Declaration:
        units = game.own(side, self.units)
        before = pace_of(game, units)
        if before.at is None or not game.ground.holds(self.target):
            raise Refusal("A Charge is from one Location on the map to another.", "A13.6")
        check_together(game, units)
        pace = replace(at_a_gallop(game, units, before), charge=self.target)
        where = game.map.name(self.target)
        if not game.state.known_enemies_at(self.target, side):
            raise Refusal(f"There is no Known enemy in {where} to Charge.", "A13.6")
        if distance(before.at.hex, self.target.hex) < (1 if before.charged else RUN_UP):
            raise Refusal(f"A Charge is declared at least {RUN_UP} hexes from its target.", "A13.6")
        if not (before.charged or sight.sees(game, self.target, before.at, before.corners)):
            raise Refusal(f"There is no line of sight to {where}.", "A13.6")
        if not open_to_a_charge(game.ground, self.target):
            raise Refusal(f"There is no Charge into {game.ground.at(self.target).name}.", "A13.36")
        if (way := way_home(game, units, pace)) is None:
            raise Refusal(f"The horses cannot Gallop into {where} with the MF that they have left.", "A13.6")
        return Declaration(units, before, pace, way)

    def preview(self, game: TacticalGame, plan: Declaration) -> Preview:
        cost = Term(plan.way.end.spent - plan.before.spent, "by the cheapest way, with 3 for the attack", "A13.6")
        figures: tuple[Figure, ...] = (Figure("MF to get there", (cost,)),)
        odds: tuple[Odds, ...] = ()
        if attack := charge_attack(game, plan.units, self.target):
            aim = attack.aims[0]
            chances = tuple(
                (each.name, chance) for each, chance in result_odds(aim.column, aim.modifier, attack.cowering)
            )
            figures, odds = (
                (*figures, *attack.figures),
                (Odds(f"If all get home, on the {aim.column} column", chances),),
            )
        notes = (
            "The riders must go on until they get there. Fire at them gets −2 all the way (A13.5).",
            "Infantry there must first use Final Protective Fire, which may break it (A13.351).",
            "The riders give up their Advancing Fire (A13.61).",
        )
        return Preview(f"Charge {game.map.name(self.target)}: {number(cost.value)} MF", figures, odds, notes)

    def run(self, game: TacticalGame, side: str, plan: Declaration) -> None:
        units, before, pace, _ = plan
        take_pace(game, units, pace)
        spur(game, units, pace.gallop - before.gallop)
        mark_as_fired(units)
        origins = (before.at,) if before.at else ()
        deed = f"declares a Charge at {game.map.name(self.target)}"
        game.tell("charge", units, deed, place=self.target, origins=origins, rule="A13.6")

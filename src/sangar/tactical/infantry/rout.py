"""The Rout Phase (A10.4-.53)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

from sangar.core.explain import Figure, Preview, Refusal, number, total
from sangar.core.hexes import Location, distance
from sangar.core.procedure import Procedure
from sangar.tactical import sight
from sangar.tactical.action import Action
from sangar.tactical.infantry import casualties, concealment, morale, threats
from sangar.tactical.infantry.allowance import portage_capacity
from sangar.tactical.infantry.rout_paths import RoutMap, is_shelter, objection, rout_entry, rout_map
from sangar.tactical.step import Route, Step
from sangar.tactical.units import Unit, labels

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame


def despair_beside_the_enemy(game: TacticalGame) -> None:
    """A10.62: at any time."""
    for unit in game.state.units.values():
        if unit.broken and not unit.dm and unit.location and sight.adjacent_enemies(game, unit.location, unit.side):
            unit.dm = True
            game.tell("note", [unit], "comes under DM: an enemy is ADJACENT", rule="A10.62")


def despair_in_the_open(game: TacticalGame) -> None:
    """A10.62: as the Rout Phase begins."""
    for unit in game.state.units.values():
        if unit.broken and not unit.dm and threats.exposed(game, unit):
            unit.dm = True
            game.tell("note", [unit], "comes under DM: it is in the open under the enemy's guns", rule="A10.62")


@dataclass(slots=True)
class Routs(Step):
    """One side's routs."""

    tag = "rout"
    done = "End routs"

    def _obliged(self, game: TacticalGame) -> list[Unit]:
        return [unit for unit in self.actors(game) if threats.must_rout(game, unit)]

    def prompt(self, game: TacticalGame) -> str:
        if bound := [unit for unit in self._obliged(game) if not threats.doomed(game, unit)]:
            return f"{labels(bound)} must rout: pick a unit, then where it runs."
        return "Broken units under DM may rout toward woods or buildings."

    def actors(self, game: TacticalGame) -> list[Unit]:
        return [unit for unit in game.state.on_map(self.side) if unit.real and not unit.melee and not unit.acted]

    def routes(self, game: TacticalGame, units: Sequence[Unit], mode: str) -> list[Route]:
        return _routes(game, units, mode)

    def check_finish(self, game: TacticalGame) -> None:
        for unit in self._obliged(game):
            if not threats.doomed(game, unit):
                raise Refusal(f"{unit.label} must rout.", "A10.5")

    def warnings(self, game: TacticalGame) -> list[str]:
        return [f"{unit.label} has no way out and will be lost." for unit in self._obliged(game)]

    def finish(self, game: TacticalGame) -> None:
        for unit in game.state.on_map(self.side):
            if not unit.broken or unit.melee:
                continue
            if not (threats.cornered(game, unit) if unit.acted else threats.must_rout(game, unit)):
                continue
            if not unit.acted and (enemy := threats.captor(game, unit)):
                casualties.eliminate(game, unit, f"surrenders to {enemy.label}", "A20.21", captured=True)
            else:
                casualties.eliminate(game, unit, "is eliminated for Failure to Rout", "A10.5")


@dataclass(slots=True)
class Routing(Step):
    tag = "routing"
    done = "Stop here"
    unit: str
    at: Location
    left: float
    """MF."""
    seen: tuple[Location, ...]
    """Where the enemies are that it has seen on the way."""
    planned_from: Location
    """Where it chose its goal: at the start, or on seeing a new enemy."""
    planned_with: float
    leader: str | None = None
    sheltered: bool = False
    """It has reached its goal, and may go on only through more woods or buildings."""

    def paths(self, game: TacticalGame) -> RoutMap:
        return rout_map(game.ground, self.planned_from, self.seen, self.planned_with)

    def prompt(self, game: TacticalGame) -> str:
        return f"{labels(self.actors(game))} is routing, with {number(self.left)} MF left."

    def actors(self, game: TacticalGame) -> list[Unit]:
        return [unit for unit in game.state.living([self.unit]) if unit.broken and unit.location == self.at]

    def routes(self, game: TacticalGame, units: Sequence[Unit], mode: str) -> list[Route]:
        return _routes(game, units, mode)

    def onward(self, game: TacticalGame) -> dict[Location, float]:
        """The next steps that it may take, with their MF."""
        paths = self.paths(game)
        at_shelter = self.sheltered or self.at in paths.options
        return {
            to: cost
            for to, cost in paths.steps.get(self.at, {}).items()
            if cost <= self.left
            and (
                (at_shelter and is_shelter(game.ground, to))
                or (not self.sheltered and (not paths.goals or cost + paths.to_goal.get(to, 99) <= self.left))
            )
        }

    def may_stop(self, game: TacticalGame) -> bool:
        paths = self.paths(game)
        arrived = self.sheltered or self.at in paths.options or not paths.goals
        return (arrived and not any(threats.cornered(game, unit) for unit in self.actors(game))) or not self.onward(
            game
        )

    def resume(self, game: TacticalGame) -> None:
        if not any(not unit.pinned for unit in self.actors(game)) or not self.onward(game):
            game.state.steps.pop()

    def check_finish(self, game: TacticalGame) -> None:
        if not self.may_stop(game):
            raise Refusal("It must go on to the nearest woods or building.", "A10.51")


class Flight(NamedTuple):
    unit: Unit
    leader: Unit | None
    routing: Routing
    cost: float


def _start(game: TacticalGame, unit: Unit, leader: str | None) -> Routing:
    """The rout that a unit is on, or would be on if it began now."""
    if isinstance(step := game.state.steps[-1], Routing):
        if unit.id != step.unit:
            raise Refusal("The unit that is routing must finish first.", "A10.5")
        return step
    if not unit.broken or unit.location is None or unit.melee or unit.acted:
        raise Refusal("A broken unit routs once in a phase, and not out of Melee.", "A10.5")
    if not threats.must_rout(game, unit) and (unit.disrupted or not unit.dm):
        raise Refusal(f"{unit.label} is {'Disrupted' if unit.disrupted else 'not under DM'} and stays put.", "A10.5")
    if enemy := threats.captor(game, unit):
        raise Refusal(f"{unit.label} has no safe way out, and will surrender to {enemy.label}.", "A20.21")
    here, allowance = unit.location, threats.rout_allowance(unit)
    return Routing(
        unit.side, unit.id, here, allowance, threats.enemies_in_sight(game, unit.side, here), here, allowance, leader
    )


@dataclass(frozen=True, slots=True)
class Rout(Action):
    """One step of a rout."""

    tag = "rout"
    steps = (Routs, Routing)
    unit: str
    to: Location
    low_crawl: bool = False
    leader: str | None = None
    """A Good Order leader who goes along (A10.711). Only the first step names him."""

    @classmethod
    def candidates(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> Iterator[Rout]:
        unit, leader = _party(units)
        if unit is None:
            return
        try:
            routing = _start(game, unit, leader)
        except Refusal:
            return
        for to in routing.onward(game):
            yield cls(unit.id, to, leader=leader)
            if routing is not game.state.steps[-1]:
                yield cls(unit.id, to, True, leader)

    def check(self, game: TacticalGame, side: str) -> Flight:
        (unit,) = game.own(side, [self.unit])
        routing = _start(game, unit, self.leader)
        begun = routing is game.state.steps[-1]
        entry = rout_entry(game.ground, routing.at, self.to)
        if (cost := routing.onward(game).get(self.to)) is None:
            raise objection(game.ground, routing.seen, routing.at, self.to) or Refusal(
                "A routing unit must make for the nearest woods or building that its 6 MF can reach.", "A10.51"
            )
        if self.low_crawl and (begun or unit.disrupted or entry.whole or routing.at in routing.seen):
            raise Refusal("Low Crawl is a whole rout: not if Disrupted, into marsh, or from an enemy's hex.", "A10.52")
        leader = next((each for each in game.state.friends_at(routing.at, side) if each.id == routing.leader), None)
        if not begun and self.leader and not (leader and _may_accompany(leader)):
            raise Refusal("Only an unpinned Good Order leader in its Location may rout along.", "A10.711")
        return Flight(unit, leader, routing, routing.left if self.low_crawl else cost)

    def preview(self, game: TacticalGame, plan: Flight) -> Preview:
        if self.low_crawl:
            return Preview(
                f"Low Crawl to {game.map.name(self.to)}", notes=("One hex, safe from Interdiction (A10.52).",)
            )
        enemy = threats.interdictor(game, plan.unit.side, self.to)
        notes = (f"{enemy.label} will Interdict there: a NMC (A10.53).",) if enemy else ()
        cost = Figure("MF cost", rout_entry(game.ground, plan.routing.at, self.to).terms)
        return Preview(f"Rout to {game.map.name(self.to)}: {number(plan.cost)} MF", (cost,), notes=notes)

    def run(self, game: TacticalGame, side: str, plan: Flight) -> Procedure[None]:
        unit, leader, routing, cost = plan
        party, origin = [unit, leader] if leader else [unit], routing.at
        if routing is not game.state.steps[-1]:
            game.state.steps.append(routing)
            for each in party:
                each.acted = "rout"
                _lighten(game, each)
        if game.state.enemies_at(self.to, side) and (yield from concealment.detect(game, side, self.to)):
            game.tell("bump", [unit], f"is turned back from {game.map.name(self.to)}", place=self.to, rule="A10.533")
            routing.left = 0
            return
        for each in party:
            game.state.put(each, self.to)
        deed = f"{'makes a Low Crawl' if self.low_crawl else 'routs'} to {game.map.name(self.to)}"
        game.tell("move", party, deed, origins=(origin,), outcome=f"{number(cost)} MF", rule="A10.5")
        yield from game.entered(party)
        concealment.reveal_movers(game, party, cautious=False)
        game.state.steps[-1] = _after(game, routing, self.to, cost)
        if not self.low_crawl and (enemy := threats.interdictor(game, side, self.to)):
            yield from _interdict(game, unit, leader, enemy)


def _party(units: Sequence[Unit]) -> tuple[Unit | None, str | None]:
    """One broken unit, with at most one leader to go along."""
    broken, others = [unit for unit in units if unit.broken], [unit for unit in units if not unit.broken]
    if len(broken) != 1 or len(others) > 1:
        return None, None
    return broken[0], others[0].id if others else None


def _may_accompany(leader: Unit) -> bool:
    return leader.leader and leader.good_order and not (leader.pinned or leader.acted)


def _after(game: TacticalGame, routing: Routing, to: Location, cost: float) -> Routing:
    """A10.51: on seeing a new enemy, it picks its goal afresh."""
    after = replace(routing, at=to, left=routing.left - cost)
    after.sheltered |= to in routing.paths(game).goals
    seen = tuple(sorted({*routing.seen, *threats.enemies_in_sight(game, routing.side, to)}))
    if seen != routing.seen:
        beside = any(not enemy.broken for enemy in sight.adjacent_enemies(game, to, routing.side))
        after.sheltered = not beside and (after.sheltered or to in routing.paths(game).options)
        after.seen, after.planned_from, after.planned_with = seen, to, after.left
    return after


def _lighten(game: TacticalGame, unit: Unit) -> None:
    """A10.4: it takes as much as its IPC allows, and leaves the rest."""
    loads = [load for size in range(len(unit.weapons) + 1) for load in combinations(unit.weapons, size)]
    bearable = [load for load in loads if sum(each.type.portage for each in load) <= portage_capacity(unit)]
    kept = max(bearable, key=lambda load: sum(each.type.portage for each in load))
    for weapon in [weapon for weapon in unit.weapons if weapon not in kept]:
        game.tell("drop", [unit], f"leaves the {weapon.type.name} behind", rule="A10.4")
        casualties.drop(game, unit, weapon)


def _interdict(game: TacticalGame, unit: Unit, leader: Unit | None, enemy: Unit) -> Procedure[None]:
    """A10.53: failure Reduces, and an exact pass pins. A leader who came along shares a failure (A10.711)."""
    terms = morale.leadership(unit, [leader] if leader else [])
    roll = yield from game.roll(unit.side, f"Interdiction NMC for {unit.label}", total(terms))
    failed = roll.final > unit.morale or roll.original == 12
    unit.pinned = roll.final == unit.morale and not failed
    game.tell(
        "check",
        [unit],
        f"is Interdicted by {enemy.label}: NMC against morale {unit.morale}",
        origins=(enemy.location,),
        dice=roll[:2],
        outcome="Fail" if failed else "Pass, pinned" if unit.pinned else "Pass",
        rule="A10.53",
        figures=(Figure("DRM", tuple(terms), signed=True),) if terms else (),
    )
    if roll.original == 12:
        casualties.eliminate(game, unit, "is eliminated", "A10.31")
    elif failed:
        yield from casualties.reduce(game, unit)
    if failed and leader:
        casualties.eliminate(game, leader, "is lost with the men he led", "A10.711")


def _routes(game: TacticalGame, units: Sequence[Unit], mode: str) -> list[Route]:
    """Every place where the rout may end, by a path free of Interdiction if there is one. `crawl` is the other mode."""
    unit, leader = _party(units)
    if unit is None:
        return []
    side, routing = unit.side, _start(game, unit, leader)
    if mode == "crawl":
        crawls = [Rout(unit.id, to, True, leader) for to in routing.onward(game)]
        return [Route(crawl.to, routing.left, (crawl,), "Low Crawl") for crawl in crawls if game.allows(side, crawl)]
    paths = routing.paths(game)

    def interdicted(place: Location) -> bool:
        return threats.interdictor(game, side, place) is not None

    if routing.sheltered:
        ways = paths.ways(routing.at, routing.left, lambda place: not is_shelter(game.ground, place))
    else:
        ways = paths.ways(routing.at, routing.left) | paths.ways(routing.at, routing.left, interdicted)
    routes = []
    for to, (cost, path) in ways.items():
        routs = tuple(Rout(unit.id, place, leader=leader if place is path[0] else None) for place in path)
        ends_well = routing.sheltered or not paths.goals or to in (*paths.goals, *paths.options)
        if ends_well and game.allows(side, routs[0]):
            risks = sum(map(interdicted, path))
            routes.append(Route(to, cost, routs, f"Interdicted ×{risks}" if risks else ""))
    return routes


@dataclass(frozen=True, slots=True)
class BreakVoluntarily(Action):
    """A10.41: so as to rout away."""

    tag = "break"
    steps = (Routs,)
    minor = True
    unit: str

    @classmethod
    def candidates(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> Iterator[BreakVoluntarily]:
        if len(units) == 1 and not units[0].broken:
            yield cls(units[0].id)

    def check(self, game: TacticalGame, side: str) -> Unit:
        (unit,) = game.own(side, [self.unit])
        here = unit.location
        if here is None or not unit.good_order or unit.hero or unit.acted:
            raise Refusal(f"{unit.label} cannot break.", "A10.41")
        for enemy in game.state.known_enemies(side):
            there = enemy.location
            near = there and distance(there.hex, here.hex) <= max(1, threats.normal_range(enemy))
            if there and near and not enemy.broken and sight.sees(game, there, here):
                return unit
        raise Refusal("A unit may break by choice only in a Known enemy's sight and normal range.", "A10.41")

    def preview(self, game: TacticalGame, plan: Unit) -> Preview:
        return Preview(f"Break {plan.label} voluntarily", notes=("It can then rout, but must be rallied (A10.41).",))

    def run(self, game: TacticalGame, side: str, plan: Unit) -> None:
        concealment.reveal(game, [plan], "it broke")
        casualties.break_unit(plan)
        game.tell("break", [plan], "breaks voluntarily", rule="A10.41")

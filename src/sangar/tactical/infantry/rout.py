"""The Rout Phase (A10.4-.53): its steps and commands."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from sangar.core.explain import Figure, Preview, Refusal, number
from sangar.core.hexes import Location
from sangar.core.procedure import Procedure
from sangar.tactical.action import Action
from sangar.tactical.fortifications.occupancy import fill
from sangar.tactical.infantry import casualties, concealment, threats
from sangar.tactical.infantry.blazes import ablaze, in_blazes
from sangar.tactical.infantry.captivity import armed
from sangar.tactical.infantry.climbing import HAZARD
from sangar.tactical.infantry.hiding import hidden_in, may_hide_in
from sangar.tactical.infantry.interdiction import interdict
from sangar.tactical.infantry.rout_course import Course, Ending, only_crawls, untenable
from sangar.tactical.infantry.rout_paths import objection
from sangar.tactical.infantry.surrender import give_up_by_stacks, no_quarter
from sangar.tactical.infantry.withdrawal import lighten
from sangar.tactical.step import Route, Step
from sangar.tactical.units import Unit, ids, labels

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

_LOST = "Ends ADJACENT to the enemy: lost"


@dataclass(slots=True)
class Routs(Step):
    """One side's routs."""

    tag = "rout"
    done = "End routs"
    stranded: tuple[str, ...] = ()
    """The ATTACKER's units that failed to rout. They are in the DEFENDER's way until the phase ends."""

    def _broken(self, game: TacticalGame) -> list[Unit]:
        return [unit for unit in game.state.units.values() if unit.broken and unit.side == self.side and unit.location]

    def _obliged(self, game: TacticalGame) -> list[Unit]:
        return [unit for unit in self._broken(game) if not unit.acted and threats.must_rout(game, unit)]

    def _failing(self, game: TacticalGame) -> list[Unit]:
        return [unit for unit in self._broken(game) if threats.fails_to_rout(game, unit)]

    def prompt(self, game: TacticalGame) -> str:
        if bound := [unit for unit in self._obliged(game) if not threats.doomed(game, unit)]:
            return f"{labels(bound)} must rout: pick a unit, then where it runs."
        if caught := [unit for unit in in_blazes(game, self.side) if unit.good_order and unit.on_foot]:
            return f"{labels(caught)} must leave the blaze: break voluntarily, then rout."
        if reason := only_crawls(game):
            return f"Broken units under DM may move one hex, or stay. {reason.reason}"
        return "Broken units under DM may rout toward woods or buildings."

    def actors(self, game: TacticalGame) -> list[Unit]:
        return [unit for unit in game.state.on_map(self.side) if unit.real and not unit.melee and not unit.acted]

    def check_finish(self, game: TacticalGame) -> None:
        for unit in self._obliged(game):
            if not threats.doomed(game, unit):
                if ablaze(game, unit.location):
                    raise Refusal(f"{unit.label} must rout out of the blaze.", "B25.4")
                beside = threats.cornered(game, unit)
                why = "an unbroken enemy is ADJACENT" if beside else "it is in the open under the enemy's guns"
                if not beside and not threats.exposed(game, unit):
                    raise Refusal(f"{unit.label} must rout out of the water.", "B21.43")
                raise Refusal(f"{unit.label} must rout: {why}.", "A10.5")

    def warnings(self, game: TacticalGame) -> list[str]:
        burning = [
            unit for unit in in_blazes(game, self.side) if unit.on_foot and not threats.fails_to_rout(game, unit)
        ]
        fates = [(unit, "surrender" if threats.captor(game, unit) else "be lost") for unit in self._failing(game)]
        return [f"{unit.label} has no way out and will {fate}." for unit, fate in fates] + [
            f"{unit.label} will be lost in the blaze unless it breaks and routs (B25.4)." for unit in burning
        ]

    def finish(self, game: TacticalGame) -> Procedure[None]:
        if beaten := [unit for unit in self._obliged(game) if threats.captor(game, unit)]:
            yield from give_up_by_stacks(game, beaten, "A20.21")
            if no_quarter(game, self.side) and not all(threats.doomed(game, unit) for unit in self._obliged(game)):
                game.state.steps.append(self)  # A20.3: the others have seen that, and run for it
                return
        for unit in self._obliged(game):
            if threats.spared(game, unit):
                game.tell("note", [unit], "is unable to rout, but safe: the enemy is beyond six hexes", rule="F.1C")
        stranded = (*self.stranded, *ids(self._failing(game)))
        if later := game.state.step(Routs):
            later.stranded = stranded
            return
        for unit in game.state.living(stranded):
            if threats.fails_to_rout(game, unit):
                casualties.eliminate(game, unit, "is eliminated for Failure to Rout", "A10.5")


@dataclass(slots=True)
class Routing(Course):
    tag = "routing"
    done = "Stop here"

    def prompt(self, game: TacticalGame) -> str:
        return f"{labels(self.actors(game))} is routing, with {number(self.left)} MF left."

    def actors(self, game: TacticalGame) -> list[Unit]:
        units = game.state.living([self.unit])
        return [unit for unit in units if unit.broken and not unit.pinned and unit.location == self.at]

    def resume(self, game: TacticalGame) -> Procedure[None]:
        """A20.21: a unit that has run into the enemy, and can get no farther, gives up."""
        units = self.actors(game)
        if not units or not self.onward(game):
            game.state.steps.pop()
            yield from give_up_by_stacks(game, [unit for unit in units if threats.must_rout(game, unit)], "A20.21")

    def check_finish(self, game: TacticalGame) -> None:
        if self.may_stop(game):
            return
        if untenable(game, self.side, self.at):
            raise Refusal("It cannot stop ADJACENT to an unbroken enemy.", "A10.5")
        raise Refusal(f"It must go on to {self.destination(game)}.", "A10.51")

    def veil(self, side: str | None, mask: Callable[[str], str]) -> None:
        if self.leader and mask(self.leader) != self.leader:
            self.leader = None


class Flight(NamedTuple):
    unit: Unit
    leader: Unit | None
    routing: Routing
    cost: float


def _routing(game: TacticalGame, unit: Unit, leader_id: str | None) -> Routing:
    """The rout that a unit is on, or would be on if it began now."""
    if isinstance(step := game.state.steps[-1], Routing):
        if unit.id != step.unit:
            raise Refusal("The unit that is routing must finish first.", "A10.5")
        return step
    if not unit.broken or unit.location is None:
        raise Refusal(f"{unit.label} is not broken.", "A10.5")
    if unit.melee:
        raise Refusal(f"{unit.label} is locked in Melee, and must withdraw in the Close Combat Phase.", "A11.16")
    if unit.acted:
        raise Refusal(f"{unit.label} has already routed.", "A10.53")
    if (not unit.dm or (unit.disrupted and not only_crawls(game))) and not threats.must_rout(game, unit):
        reason, rule = ("Disrupted", "A19.12") if unit.disrupted else ("not under DM", "A10.5")
        raise Refusal(f"{unit.label} is {reason}, and stays put unless it has to rout.", rule)
    leader = game.own(unit.side, [leader_id])[0] if leader_id else None
    if leader and not _may_accompany(leader, unit):
        raise Refusal("Only an unpinned Good Order leader in its Location may rout along, and only once.", "A10.711")
    if leader and (leader.mounted or leader.hazard == HAZARD):
        raise Refusal(f"{leader.label} can rout along only on foot, and not from a cliff.", "A10.711")
    if enemy := threats.captor(game, unit):
        plight = "is Disrupted" if unit.disrupted else "is Encircled" if unit.encircled else ""
        reason = plight or "has no way out that is free of Interdiction"
        raise Refusal(f"{unit.label} {reason}, and will surrender to {enemy.label}.", "A20.21")
    return Routing.of(game, unit, leader)


def _may_accompany(leader: Unit, unit: Unit) -> bool:
    fit = leader.leader and leader.good_order and not leader.pinned
    return fit and not leader.acted and leader.location == unit.location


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
            routing = _routing(game, unit, leader)
        except Refusal:
            return
        for to in routing.onward(game):
            yield cls(unit.id, to, leader=leader)
            if routing is not game.state.steps[-1]:
                yield cls(unit.id, to, True, leader)

    @classmethod
    def routes(cls, game: TacticalGame, side: str, units: Sequence[Unit], mode: str) -> list[Route]:
        return _routes(game, units, mode)

    def check(self, game: TacticalGame, side: str) -> Flight:
        (unit,) = game.own(side, [self.unit])
        routing = _routing(game, unit, self.leader)
        if (cost := routing.onward(game).get(self.to)) is None:
            raise self._off_course(game, routing)
        if not self.low_crawl and (refusal := only_crawls(game)):
            raise refusal
        if self.low_crawl and routing is game.state.steps[-1]:
            raise Refusal("A Low Crawl is a whole rout, and this one has already begun.", "A10.52")
        if self.low_crawl and (refusal := routing.crawl_refusal(game, self.to)):
            raise refusal
        escort = [each for each in game.state.friends_at(routing.at, side) if each.id == routing.leader]
        leader = escort[0] if escort and escort[0].good_order else None
        return Flight(unit, leader, routing, routing.left if self.low_crawl else cost)

    def _off_course(self, game: TacticalGame, routing: Routing) -> Refusal:
        routing.going(game).entry(routing.at, self.to)
        if refusal := objection(game.ground, routing.seen, routing.at, self.to):
            return refusal
        if any(map(armed, game.state.known_enemies_at(self.to, routing.side))):
            return Refusal("A routing unit cannot enter a Known enemy's Location.", "A10.51")
        left = number(routing.left)
        if (cost := routing.going(game).steps(routing.at, routing.seen)[self.to]) > routing.left:
            return Refusal(f"That costs {number(cost)} MF, and it has {left} left.", "A10.5")
        if routing.sheltered:
            return Refusal("It has reached cover, and may go on only into more woods or buildings.", "A10.51")
        return Refusal(f"From there its {left} MF would not take it to {routing.destination(game)}.", "A10.51")

    def preview(self, game: TacticalGame, plan: Flight) -> Preview:
        name, routing = game.map.name(self.to), plan.routing
        notes = [*filter(None, [routing.going(game).warning(routing.at, self.to)])]
        if self.low_crawl:
            notes.append("One hex, safe from Interdiction (A10.52).")
        elif enemy := routing.interdictor(game, self.to):
            notes.append(f"{enemy.label} will Interdict there: a NMC (A10.53).")
            if plan.leader:
                notes.append(f"If it fails, {plan.leader.label} is eliminated (A10.711).")
        if _fatal(game, routing.side, self.to):
            notes.append("An unbroken enemy is ADJACENT there: it is lost if it gets no farther (A10.5).")
        if self.low_crawl:
            return Preview(f"Low Crawl to {name}", notes=tuple(notes))
        cost = Figure("MF cost", routing.going(game).entry(routing.at, self.to).terms)
        return Preview(f"Rout to {name}: {number(plan.cost)} MF", (cost,), notes=tuple(notes))

    def run(self, game: TacticalGame, side: str, plan: Flight) -> Procedure[None]:
        unit, leader, routing, cost = plan
        party, origin, steps = [unit, leader] if leader else [unit], routing.at, game.state.steps
        was_wounded = unit.wounded
        if routing is not steps[-1]:
            steps.append(routing)
        for each in party:
            each.acted = "rout"
            lighten(game, each, "A10.4")
        yield from game.leaving(party, self.to)
        if not routing.actors(game) or (routing.left < cost and not self.low_crawl):
            if self.low_crawl:
                steps.pop()
            return
        steps.pop()
        party = [
            each for each in party if each is unit or (game.state.alive(each) and each.good_order and not each.pinned)
        ]
        game.irreversible |= may_hide_in(game, game.state.enemy(side), self.to)  # finding nobody there is news too
        unseen = [*game.state.enemies_at(self.to, side), *hidden_in(game.state, self.to, game.state.enemy(side))]
        if any(each.concealed for each in unseen) and (yield from concealment.detect(game, side, self.to)):
            game.tell("bump", [unit], f"is turned back from {game.map.name(self.to)}", place=self.to, rule="A10.533")
            return
        enemy = None if self.low_crawl else routing.interdictor(game, self.to)
        ends_inside = routing.going(game).entry(origin, self.to).dug_in
        if not self.low_crawl:
            routing.step_to(game, self.to, cost)  # first, while the steps are priced as they were when it chose
            steps.append(routing)
        for each in party:
            game.state.put(each, self.to)
        if ends_inside:
            fill(game.state, party)
        deed = f"{'makes a Low Crawl' if self.low_crawl else 'routs'} to {game.map.name(self.to)}"
        game.tell("move", party, deed, origins=(origin,), outcome=f"{number(cost)} MF", rule="A10.5")
        yield from game.entered(party)
        if party := game.state.living(ids(party)):
            concealment.reveal_movers(game, party, cautious=False)
        if enemy and game.state.alive(unit):
            yield from interdict(game, unit, leader if leader in party else None, enemy)
        if unit.wounded and not was_wounded and game.state.alive(unit):
            routing.slow_down(game)


def _fatal(game: TacticalGame, side: str, place: Location) -> bool:
    return untenable(game, side, place) and not only_crawls(game)


def _party(units: Sequence[Unit]) -> tuple[Unit | None, str | None]:
    """One broken unit, with at most one leader to go along."""
    broken, others = [unit for unit in units if unit.broken], [unit for unit in units if not unit.broken]
    if len(broken) != 1 or len(others) > 1:
        return None, None
    return broken[0], others[0].id if others else None


def _routes(game: TacticalGame, units: Sequence[Unit], mode: str) -> list[Route]:
    """Every place where the rout may end, by the safest way there. `crawl` is the other mode."""
    unit, leader = _party(units)
    if unit is None:
        return []
    side, routing = unit.side, _routing(game, unit, leader)
    if mode == "crawl" or only_crawls(game):
        crawls = [Rout(unit.id, to, True, leader) for to in routing.onward(game)]
        return [
            Route(crawl.to, routing.left, (crawl,), _LOST if _fatal(game, side, crawl.to) else "Low Crawl")
            for crawl in crawls
            if game.allows(side, crawl)
        ]
    best: dict[Location, Ending] = {}
    for ending in routing.endings(game):
        best.setdefault(ending.path[-1], ending)
    routes = []
    for path, cost, risks, lost, warnings in [ending for ending in best.values() if not ending.lost] or best.values():
        routs = (Rout(unit.id, path[0], leader=leader), *(Rout(unit.id, place) for place in path[1:]))
        note = _LOST if lost else f"Interdicted ×{risks}" if risks else " ".join(dict.fromkeys(warnings))
        routes.append(Route(path[-1], cost, routs, note, risks))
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
        if unit.location is None or not unit.good_order or not casualties.can_break(unit):
            raise Refusal("Only a Good Order unit that is able to break can do so by choice.", "A10.41")
        if unit.has("reduced") and not ablaze(game, unit.location):
            raise Refusal("A unit cannot break by choice if that would cost it men.", "A10.41")
        if ablaze(game, unit.location):
            if unit.pinned:
                raise Refusal(f"{unit.label} is pinned, and cannot leave the blaze.", "B25.4")
        elif [each for each in game.state.units.values() if each.acted and each.side == side and each.location]:
            raise Refusal("A unit may break by choice only before its side begins to rout.", "A10.41")
        elif not threats.menaced(game, side, unit.location):
            reason = "ADJACENT to an unbroken enemy, or in a Known one's sight and normal range"
            raise Refusal(f"A unit may break by choice only {reason}.", "A10.41")
        return unit

    def preview(self, game: TacticalGame, plan: Unit) -> Preview:
        broken = plan.copy()
        casualties.break_unit(broken)
        fate = "It would have no way out" if threats.doomed(game, broken) else "It can then rout"
        if threats.doomed(game, broken) and not threats.spared(game, broken):
            fate += ", and be lost"
        return Preview(f"Break {plan.label} voluntarily", notes=(f"{fate} (A10.41).",))

    def run(self, game: TacticalGame, side: str, plan: Unit) -> None:
        concealment.reveal(game, [plan], "it broke")
        game.tell("break", [plan], "breaks voluntarily", rule="A10.41")
        casualties.break_outright(game, plan)

"""One unit's rout: how far it has got, where it may go next, and every way in which it can end (A10.51)."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from heapq import heappop, heappush
from typing import TYPE_CHECKING, NamedTuple, Self

from sangar.boards.facts import Depth
from sangar.core.explain import Refusal
from sangar.core.hexes import PILLBOX, Location, distance
from sangar.tactical import sight
from sangar.tactical.fortifications.entrenchments import takes_refuge
from sangar.tactical.fortifications.occupancy import shown_entrenchment
from sangar.tactical.fortifications.works import works
from sangar.tactical.ground import Entry, Ground
from sangar.tactical.hooks.movement import Crossing
from sangar.tactical.infantry.captivity import armed
from sangar.tactical.infantry.interdiction import interdictor
from sangar.tactical.infantry.rout_paths import ROUT_MF, WOUNDED_ROUT_MF, Going, RoutMap, bare_going, is_shelter
from sangar.tactical.infantry.surrender import no_quarter
from sangar.tactical.module import Module
from sangar.tactical.places import stream_depth
from sangar.tactical.step import Step
from sangar.tactical.units import Unit

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame


def untenable(game: TacticalGame, side: str, place: Location) -> bool:
    """A10.5: a Known unbroken armed enemy is there or ADJACENT, so that no broken unit can stay."""
    return any(not enemy.broken and armed(enemy) for enemy in sight.adjacent_enemies(game, place, side))


def only_crawls(game: TacticalGame) -> Refusal | None:
    for module in game.hooked[Module.only_crawls]:
        if refusal := module.only_crawls(game):
            return refusal
    return None


def _enemies_in_sight(game: TacticalGame, side: str, place: Location) -> list[Location]:
    known = [(enemy, vantage) for enemy in game.state.known_enemies(side) if (vantage := enemy.vantage)]
    clear = game.ground.seen_among(place, {vantage for _, vantage in known})
    near = [(enemy.location, at) for enemy, at in known if (at.level or at in clear) and armed(enemy)]
    return [there for there, vantage in near if there and sight.sees(game, place, vantage)]


class _Stance(NamedTuple):
    """How a unit stands in a Location, where that makes the way out dearer or cheaper than for one passing through."""

    at: Location
    dug_in: bool
    encircled: bool


@lru_cache(maxsize=32)
def _priced_going(
    game: TacticalGame, ground: Ground, unit_id: str, prices: tuple[Hashable, ...], stance: _Stance | None
) -> Going:
    """Where the counter happens to be makes no difference, so that a rout goes just as it was thought through."""

    def leaving(unit: Unit, origin: Location) -> Unit:
        if stance and origin == stance.at:
            unit = replace(unit, location=origin, dug_in=stance.dug_in, encircled=stance.encircled)
        elif origin == unit.location:
            unit = replace(unit, dug_in=takes_refuge(game, unit, origin), encircled=False)
        # A rider who would break is priced as he will be then, on foot.
        return replace(unit, mounted=False) if unit.mounted else unit

    def reprice(origin: Location, to: Location, entry: Entry) -> Entry:
        units = [leaving(unit, origin) for unit in game.state.living([unit_id])]
        return game.priced(Crossing(units, origin, to, "rout"), entry)

    pricing = [module for module, price in zip(game.hooked[Module.entry], prices, strict=True) if price is not None]
    hexes = pricing[0].rout_hexes(game) if len(pricing) == 1 else None
    return Going(ground, reprice, hexes)


class Ending(NamedTuple):
    path: tuple[Location, ...]
    cost: float
    interdictions: int
    lost: bool
    """It ends beside an unbroken enemy."""
    warnings: tuple[str, ...] = ()
    """Of mines and wire on the way."""


@dataclass(slots=True)
class Course(Step):
    unit: str
    at: Location
    left: float
    """MF."""
    seen: tuple[Location, ...]
    """Where the enemies are that it has seen on the way."""
    planned_from: Location
    """Where it last took its bearings: at the start, or on seeing a new enemy."""
    planned_with: float
    leader: str | None = None
    sheltered: bool = False
    """It has reached its goal, and may go on only through more woods or buildings."""
    kept_goals: tuple[Location, ...] | None = None
    """The goals that it had until then. None if it chose afresh."""
    supposed_inside: bool | None = None
    """After steps that are only thought through, whether it is in an entrenchment. None while the counter tells."""

    @classmethod
    def of(cls, game: TacticalGame, unit: Unit, leader: Unit | None = None) -> Self:
        """A rout about to begin. A wounded leader who comes along slows it, but does not change its goal."""
        here, allowance = unit.location, WOUNDED_ROUT_MF if unit.wounded else ROUT_MF
        assert here is not None
        seen = tuple(sorted(set(_enemies_in_sight(game, unit.side, here))))
        left = WOUNDED_ROUT_MF if leader and leader.wounded else allowance
        return cls(unit.side, unit.id, here, left, seen, here, allowance, leader.id if leader else None)

    def going(self, game: TacticalGame) -> Going:
        if (modules := game.hooked[Module.entry]) and (unit := game.state.units.get(self.unit)):
            prices = tuple([module.rout_prices(game, unit) for module in modules])
            if prices.count(None) < len(prices):
                return _priced_going(game, game.ground, self.unit, prices, self._stance(game, unit))
        return bare_going(game.ground)

    def _encircled(self, game: TacticalGame) -> bool:
        return self.supposed_inside is None and any(unit.encircled for unit in game.state.living([self.unit]))

    def _stance(self, game: TacticalGame, unit: Unit) -> _Stance | None:
        inside = unit.dug_in if self.supposed_inside is None else self.supposed_inside
        encircled = unit.encircled and self._encircled(game)
        usual = works(game.state).dug and takes_refuge(game, unit, self.at)
        return _Stance(self.at, inside, encircled) if encircled or inside != usual else None

    def paths(self, game: TacticalGame, going: Going | None = None) -> RoutMap:
        goals = () if self.sheltered else self.kept_goals
        return (going or self.going(game)).map(self.planned_from, self.seen, self.planned_with, goals)

    def interdictor(self, game: TacticalGame, to: Location) -> Unit | None:
        if game.ground.pillboxes and self._at_the_door(game, to):
            return None
        return interdictor(game, self.side, to, self.at, (self.unit, self.leader) if self.leader else (self.unit,))

    def _at_the_door(self, game: TacticalGame, to: Location) -> bool:
        """B30.41: the hex outside a pillbox is paid for together with the step that must follow, in or onward."""
        goals = self.paths(game).goals
        leaving = self.at.level == PILLBOX and to.hex == self.at.hex
        return bool(goals) if leaving else Location(to.hex, PILLBOX) in goals

    def onward(self, game: TacticalGame) -> dict[Location, float]:
        """The next steps that it may take, with their MF."""
        going = self.going(game)
        paths = self.paths(game, going)
        in_shelter, anywhere = self.sheltered or self.at in paths.options, only_crawls(game) is not None

        def on_course(to: Location, cost: float) -> bool:
            if in_shelter and is_shelter(game.ground, to):
                return True
            if self.sheltered:
                return False
            if not paths.goals or cost + paths.to_goal.get(to, ROUT_MF) <= self.left:
                return True
            # B27.41: it may take to an entrenchment on the way, though that leaves it short of its goal.
            entry = going.notable.get((self.at, to)) if going.notable else None
            return entry is not None and entry.dug_in and self._nearer(to, paths.goals)

        return {
            to: cost
            for to, cost in going.steps(self.at, self.seen).items()
            if (anywhere or (cost <= self.left and on_course(to, cost)))
            and not any(map(armed, game.state.known_enemies_at(to, self.side)))
        }

    def _nearer(self, to: Location, goals: tuple[Location, ...]) -> bool:
        return any(distance(to.hex, goal.hex) < distance(self.at.hex, goal.hex) for goal in goals)

    def crawl_refusal(self, game: TacticalGame, to: Location) -> Refusal | None:
        """A10.52: why one of its first steps cannot be a Low Crawl."""
        if only_crawls(game):
            return None
        if game.state.units[self.unit].disrupted and not no_quarter(game, self.side):
            return Refusal("A Disrupted unit cannot Low Crawl.", "A19.12")
        if any(each.concealed or not each.crewless for each in game.state.enemies_at(self.at, self.side)):
            return Refusal("A unit cannot Low Crawl out of an enemy's Location.", "A10.52")
        wet = stream_depth(game.map.hexes[to.hex]) in (Depth.SHALLOW, Depth.DEEP)
        if wet or self.going(game).entry(self.at, to).whole == "all":
            return Refusal("A unit cannot Low Crawl into marsh or water.", "A10.52")
        if "fording" in game.ground.at(self.at).traits:
            return Refusal("A fording unit cannot Low Crawl.", "B21.43")
        goals, _, to_goal = self.paths(game)
        if goals and not self._nearer(to, goals) and to_goal[to] >= to_goal[self.at]:
            return Refusal(f"A Low Crawl must be toward {self.destination(game)}.", "A10.52")
        return None

    def destination(self, game: TacticalGame) -> str:
        names = " or ".join(game.map.name(goal) for goal in self.paths(game).goals)
        return f"the nearest woods or building, {names}"

    def may_stop(self, game: TacticalGame) -> bool:
        paths = self.paths(game)
        arrived = not paths.goals or self.at in paths.options
        return (arrived and not untenable(game, self.side, self.at)) or not self.onward(game)

    def step_to(self, game: TacticalGame, to: Location, cost: float) -> None:
        """A10.51: it picks a new goal only if an enemy that it now sees denies it the old one."""
        paths = self.paths(game)
        went_deeper = self.at in paths.options and to not in paths.options and is_shelter(game.ground, to)
        self.sheltered |= to in paths.goals or went_deeper
        origin, self.at, self.left = self.at, to, self.left - cost
        # The way out of an entrenchment or an Encirclement is priced truly only from there, and a way in may use up MF.
        entrenched = works(game.state).dug and any(shown_entrenchment(game.state, place) for place in (origin, to))
        if entrenched or self._encircled(game):
            self._take_bearings(paths.goals)
        if new := [there for there in _enemies_in_sight(game, self.side, to) if there not in self.seen]:
            self.seen = tuple(sorted({*self.seen, *new}))
            if untenable(game, self.side, to) and (self.sheltered or not paths.goals):
                self.sheltered = False
                self._take_bearings(None)
            else:
                self._take_bearings(paths.goals)

    def slow_down(self, game: TacticalGame) -> None:
        """A17.2: a SMC who is wounded on the way has three MF in all."""
        self.spend(game, ROUT_MF - WOUNDED_ROUT_MF)

    def spend(self, game: TacticalGame, cost: float) -> None:
        """Lose MF without getting anywhere."""
        self.left = max(0, self.left - cost)
        self._take_bearings(self.paths(game).goals)

    def _take_bearings(self, kept_goals: tuple[Location, ...] | None) -> None:
        self.planned_from, self.planned_with, self.kept_goals = self.at, self.left, kept_goals

    def endings(self, game: TacticalGame, risking_interdiction: bool = True) -> Iterator[Ending]:
        """The ways to finish, by the very steps that the rout would take: the safest first, and then the shortest."""
        most_left: dict[object, float] = {}
        frontier: list[tuple[int, float, tuple[Location, ...], tuple[str, ...], Course]] = [(0, 0, (), (), self)]
        while frontier:
            perils, spent, path, warnings, course = heappop(frontier)
            key = (course.at, course.seen, course.sheltered, bool(course.supposed_inside))
            if most_left.get(key, -1) >= course.left:
                continue
            most_left[key] = course.left
            if course.at != self.at and course.may_stop(game):
                yield Ending(path, spent, perils - len(warnings), untenable(game, self.side, course.at), warnings)
            going = course.going(game)
            for to, cost in course.onward(game).items():
                risky = course.interdictor(game, to) is not None
                if risking_interdiction or not risky:
                    after = course.copy()
                    after.step_to(game, to, cost)
                    after.supposed_inside = (entry := going.notable.get((course.at, to))) is not None and entry.dug_in
                    met = (warning,) if going.notable and (warning := going.warning(course.at, to)) else ()
                    heappush(frontier, (perils + risky + len(met), spent + cost, (*path, to), warnings + met, after))

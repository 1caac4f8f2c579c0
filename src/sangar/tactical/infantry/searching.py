"""Searching, and the casualties that it can bring (A12.152, A12.154)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from sangar.boards.facts import Terrain
from sangar.core.explain import Figure, Odds, Preview, Refusal, Term, total
from sangar.core.hexes import SEWER, Hex, Location, distance
from sangar.core.procedure import Procedure
from sangar.tactical.action import Action
from sangar.tactical.fortifications.discovery import reveal_hex
from sangar.tactical.fortifications.works import Work, in_hex
from sangar.tactical.hooks.course import uncovered
from sangar.tactical.hooks.fire import flash
from sangar.tactical.infantry import casualties, hiding
from sangar.tactical.infantry.captivity import armed
from sangar.tactical.infantry.concealment import lax, reveal, reveal_if_seen, stealthy
from sangar.tactical.infantry.movement import Movement, Moving, draw_fire, take_pace
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.infantry.selection import random_selection
from sangar.tactical.infantry.spending import spend
from sangar.tactical.module import Module
from sangar.tactical.units import Unit, best_leader, ids, labels

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

_RUBBLE = (Terrain.WOODEN_RUBBLE, Terrain.STONE_RUBBLE)


def _terms(units: Sequence[Unit], rule: str) -> list[Term]:
    """What numbers, craft and a leader add, on either side."""
    leader = best_leader(units) if len(units) > 1 else None
    return [
        Term(-max(0, 2 * hiding.squads(unit.type for unit in units) - 1), "half-squads beyond the first", rule),
        Term(-sum(stealthy(unit, units) for unit in units), "Stealthy", rule),
        Term(sum(lax(unit, units) for unit in units), "Lax", rule),
        Term(leader.leadership if leader else 0, leader.label if leader else "", rule),
    ]


def _whole(terms: Sequence[Term]) -> tuple[Term, ...]:
    return tuple(term._replace(value=int(term.value)) for term in terms if term.value)


def unknown_in(game: TacticalGame, side: str, hexes: Sequence[Hex]) -> list[Unit]:
    """The truth: that side's units in these hexes, above ground, hidden or not."""
    placed = [(unit, unit.location or unit.hidden_at) for _, unit in sorted(game.state.units.items())]
    return [unit for unit, at in placed if unit.side == side and at and at.hex in hexes and at.level != SEWER]


def casualty_drm(game: TacticalGame, side: str, hexes: Sequence[Hex]) -> tuple[Term, ...] | None:
    """A12.154: against a search of these hexes by that side, or None if nothing there can hurt it."""
    state = game.state
    defenders = [unit for unit in unknown_in(game, state.enemy(side), hexes) if unit.real]
    mined = any(
        work.kind is Work.MINES and work.size and work.side != side for hex in hexes for work in in_hex(state, hex)
    )
    swept = any(place.hex in hexes for place, _ in state.residuals)
    trapped = any(module.booby_trapped(game, side) for module in game.hooked[Module.booby_trapped])
    if not (mined or swept or trapped or any(unit.good_order and armed(unit) for unit in defenders)):
        return None
    return _whole(_terms([unit for unit in defenders if unit.concealed and unit.on_foot], "A12.154"))


def search_casualties(
    game: TacticalGame, units: Sequence[Unit], drm: tuple[Term, ...] | None, found: Sequence[Unit]
) -> Procedure[None]:
    """The searchers learn only the result, since the modifiers would tell them what is there."""
    if drm is None:
        return
    side, enemy = units[0].side, game.state.enemy(units[0].side)
    die = yield from game.roll_die(enemy, "Search casualties")
    hurt = die + total(drm) <= 1
    text = f"The {game.name(enemy)} side rolls for Search casualties"
    details = {"side": enemy, "place": units[0].location, "outcome": "Casualties" if hurt else "NE", "rule": "A12.154"}
    game.log("roll", text, only=enemy, dice=(die,), figures=(Figure("drm", drm, signed=True),), **details)
    game.log("roll", text, only=side, dice=(die,), **details)
    if hurt:
        flash(game, *sorted({unit.location for unit in found if unit.location}))
    for unit in (yield from random_selection(game, units, "who is hit")) if hurt else ():
        yield from casualties.reduce(game, unit)


def _built_up(game: TacticalGame, hex: Hex) -> bool:
    facts = game.map.hexes[hex]
    return facts.building is not None or facts.terrain in _RUBBLE


def _hard_to_find(game: TacticalGame, side: str) -> bool:
    return "hard-to-find" in game.scenario.sides[game.state.enemy(side)].nationality.traits


def promise(game: TacticalGame, side: str, hex: Hex) -> int:
    """How likely a hex is to repay a search, by what that side knows."""
    enemy, places = game.state.enemy(side), [Location(hex, level) for level in game.ground.levels(hex)]
    if any(unit.concealed for place in places for unit in game.state.enemies_at(place, side)):
        return 3
    if any(hiding.may_hide_in(game, enemy, place) and hiding.conceals(game, place, enemy) for place in places):
        return 2
    scenario = game.fitted_scenario
    allotted = any(each.side == enemy and Location(hex) in each.area for each in scenario.allotments)
    return int(allotted or any(work.side == enemy for work in scenario.works))


def _accessible(game: TacticalGame, side: str, here: Location) -> list[Hex]:
    """The hexes beside it that could be advanced into, the most promising first."""
    hexes = {place.hex for place in game.ground.exits(here) if place.hex != here.hex}
    return sorted(hexes, key=lambda hex: (-promise(game, side, hex), hex))


class Sweep(NamedTuple):
    units: list[Unit]
    pace: Pace
    hexes: list[Hex]
    """Accessible, other than their own."""
    drm: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Search(Action):
    """A12.152: one more MF as a move ends."""

    tag = "search"
    steps = (Movement, Moving)
    minor = True
    units: tuple[str, ...]
    indoors: bool = False
    """Look only in buildings and rubble, where the Japanese are no harder to find than others (G1.63)."""

    @classmethod
    def candidates(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> Sequence[Search]:
        here = units[0].location
        if here is None or not any(unit.multi_man for unit in units):
            return ()
        scenario, enemy = game.scenario, game.state.enemy(side)
        secrets = scenario.allotments or scenario.works or hiding.suspected(game.state, enemy)
        beside = [unit.location for unit in game.state.around(here.hex, 1, enemy) if unit.concealed]
        if not (secrets or any(place and distance(place.hex, here.hex) <= 1 for place in beside)):
            return ()
        hexes = [hex for hex in (here.hex, *_accessible(game, side, here)) if promise(game, side, hex)]
        indoors = _hard_to_find(game, side) and any(_built_up(game, hex) for hex in hexes)
        return [cls(ids(units), each) for each in (False, True)[: 1 + indoors]] if hexes else ()

    def check(self, game: TacticalGame, side: str) -> Sweep:
        units = game.own(side, self.units)
        if not all(unit.good_order for unit in units) or not any(unit.multi_man for unit in units):
            raise Refusal("A Search takes a Good Order squad, half-squad or crew.", "A12.152")
        if any(unit.on_wire for unit in units):
            raise Refusal("A unit must get beneath the wire before it can Search.", "B26.4")
        pace = spend(game, units, 1)
        if pace.assault or pace.corners or pace.at is None or pace.at.level == SEWER:
            raise Refusal("There is no Searching with Assault Movement, in bypass or underground.", "A12.152")
        terms = [*_terms(units, "A12.152"), Term(sum(unit.cx for unit in units), "CX", "A12.152")]
        terms += [term for module in game.hooked[Module.search_drm] for term in module.search_drm(game, units)]
        terms.append(Term(2 * (_hard_to_find(game, side) and not self.indoors), "against the Japanese", "G1.63"))
        return Sweep(units, pace, _accessible(game, side, pace.at), _whole(terms))

    def preview(self, game: TacticalGame, plan: Sweep) -> Preview:
        counts = [self._searched(plan, die) for die in range(1, 7)]
        chances = tuple((f"{count} more", counts.count(count) / 6) for count in sorted(set(counts), reverse=True))
        notes = ("The move ends, and the units are TI (A4.8).", "Whoever is found may cause casualties (A12.154).")
        figures = (Figure("drm", plan.drm, signed=True),)
        summary = "Search buildings and rubble: 1 MF" if self.indoors else "Search: 1 MF"
        return Preview(summary, figures, (Odds("Hexes searched besides its own", chances),), notes)

    def _searched(self, plan: Sweep, die: int) -> int:
        return max(0, len(plan.hexes) - max(0, die + int(total(plan.drm))))

    def run(self, game: TacticalGame, side: str, plan: Sweep) -> Procedure[None]:
        moving, here = take_pace(game, plan.units, plan.pace), plan.pace.at
        assert here is not None
        moving.halt()
        for unit in plan.units:
            unit.ti = True
        reveal_if_seen(game, plan.units, "it Searched")
        die = yield from game.roll_die(side, f"Search by {labels(plan.units)}")
        wanted = [hex for hex in plan.hexes if not self.indoors or _built_up(game, hex)]
        hexes = yield from _pick(game, side, wanted, self._searched(plan, die))
        hexes = [here.hex] * (not self.indoors or _built_up(game, here.hex)) + hexes
        outcome = ", ".join(map(game.map.name, hexes)) or "Nowhere"
        details = {"dice": (die,), "outcome": outcome, "figures": (Figure("drm", plan.drm, signed=True),)}
        game.tell("search", plan.units, "makes a Search", secret=False, rule="A12.152", **details)
        yield from uncovered(game, unknown_in(game, game.state.enemy(side), hexes), "a Search found it")
        risk, found = casualty_drm(game, side, hexes), unknown_in(game, game.state.enemy(side), hexes)
        for place in sorted({unit.location for unit in found if unit.location}):
            reveal(game, [unit for unit in found if unit.location == place], "a Search found it", "A12.152")
        for hex in hexes:
            reveal_hex(game, hex, side)
        hiding.surface(game, found, "a Search found it", "A12.152")
        hiding.note_search(game.state, game.state.enemy(side), hexes)
        yield from search_casualties(game, plan.units, risk, found)
        yield from draw_fire(game, moving)


def _pick(game: TacticalGame, side: str, hexes: list[Hex], count: int) -> Procedure[list[Hex]]:
    if count >= len(hexes):
        return hexes
    left, chosen = list(hexes), list[Hex]()
    while len(chosen) < count:
        prompt = f"Choose a hex to Search: {len(chosen) + 1} of {count}."
        places = [Location(hex) for hex in left]
        chosen.append(left.pop((yield from game.choose(side, prompt, [game.map.name(hex) for hex in left], places))))
    return chosen

"""Aerial Combat (E7.22-.226). All the aircraft that fight are in one Dogfight."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from sangar.core.dice import at_most
from sangar.core.explain import Figure, Odds, Preview, Refusal, Term, total
from sangar.core.procedure import Procedure
from sangar.tactical.action import Action
from sangar.tactical.artillery import aircraft
from sangar.tactical.artillery.aircraft import Plane, aloft, announce, planes_of
from sangar.tactical.artillery.guidance import Advice, Guided
from sangar.tactical.state import State

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

_KILLS, _DAMAGES, _LETS_GO, _REAR_GUNNER, _JAMS = 4, 5, 10, 11, 12
FIGHT_ON = "Fight on"


def hunters(planes: Sequence[Plane]) -> list[Plane]:
    """Those that can start a Dogfight, or hold the enemy in one."""
    return [plane for plane in planes if not (plane.flight.stuka or plane.damaged or plane.jammed or plane.recalled)]


def combat_terms(firer: Plane, target: Plane) -> tuple[Term, ...]:
    marks = (
        (firer.flight.stuka, 1, "a Stuka fires"),
        (firer.bombs, 1, "the firer has bombs"),
        (firer.damaged, 1, "the firer is Damaged"),
        (target.damaged, -1, "the target is Damaged"),
        (target.flight.stuka, -1, "the target is no fighter"),
        (target.bombs, -1, "the target has bombs"),
    )
    return tuple(Term(value, label, "E7.221") for holds, value, label in marks if holds)


@dataclass(slots=True)
class Dogfighting(Guided):
    tag = "dogfight"
    done: ClassVar[str] = "Keep away"

    def prompt(self, game: TacticalGame) -> str:
        return "Your fighters can engage the enemy's aircraft."

    def advice(self, game: TacticalGame) -> Advice:
        return Advice("Aerial Combat", "You fire first. Aircraft that are held in a Dogfight cannot attack the ground.")

    def resume(self, game: TacticalGame) -> Procedure[None]:
        if any(plane.melee for plane in planes_of(game.state)):
            yield from _fight(game, self.side, False)
        elif not (hunters(planes_of(game.state, self.side)) and _quarry(game.state, self.side)):
            game.state.steps.pop()


def _quarry(state: State, side: str) -> list[Plane]:
    return planes_of(state, state.enemy(side))


@dataclass(frozen=True, slots=True)
class Dogfight(Action):
    tag = "engage-aircraft"
    steps = (Dogfighting,)
    offered = False
    jettison: bool = False

    @classmethod
    def general(cls, game: TacticalGame, side: str) -> Sequence[Dogfight]:
        return cls(), cls(True)

    def check(self, game: TacticalGame, side: str) -> tuple[Plane, Plane]:
        fighters = hunters(planes_of(game.state, side))
        if self.jettison and not any(plane.bombs for plane in fighters):
            raise Refusal("Your fighters have no bombs to jettison.", "E7.225")
        return fighters[0], min(_quarry(game.state, side), key=lambda each: total(combat_terms(fighters[0], each)))

    def preview(self, game: TacticalGame, plan: tuple[Plane, Plane]) -> Preview:
        terms = combat_terms(Plane(plan[0].flight, 0, plan[0].bombs and not self.jettison), plan[1])
        kills, harms = _chances(terms)
        odds = Odds(
            f"{plan[0].label} at {plan[1].label}", (("Shot down", kills), ("Damaged", harms), ("NE", 1 - kills - harms))
        )
        summary = "Jettison the bombs and engage" if self.jettison else "Engage the enemy aircraft"
        return Preview(summary, (Figure("DRM", terms, signed=True),), (odds,))

    def run(self, game: TacticalGame, side: str, plan: tuple[Plane, Plane]) -> Procedure[None]:
        yield from _fight(game, side, self.jettison)


def _fight(game: TacticalGame, side: str, jettison: bool) -> Procedure[None]:
    state = game.state
    state.steps.pop()
    own = planes_of(state, side)
    own = [plane for plane in own if plane.melee or any(plane is each for each in hunters(own))]
    planes = [*own, *_quarry(state, side)]
    for plane in own if jettison else ():
        plane.bombs = False
    duels, escaping = list[tuple[Plane, Plane]](), list[Plane]()
    for plane in [each for each in planes if not each.jammed]:
        if target := (yield from _pick(game, plane, planes)):
            duels.append((plane, target))
    for firer, first in duels:
        target = first if aloft(state, first) else None
        while target and aloft(state, firer) and (yield from _attack(game, firer, target, escaping)):
            target = yield from _pick(game, firer, planes)
    for plane in escaping:
        if aloft(state, plane) and not plane.recalled:
            prompt = f"{plane.label} has a chance to escape, and leave the game (E7.224)."
            options = ("Escape", FIGHT_ON) if plane.damaged or plane.jammed else (FIGHT_ON, "Escape")
            plane.recalled = options[(yield from game.choose(plane.side, prompt, options))] != FIGHT_ON
    left, held = [plane for plane in planes if aloft(state, plane) and not plane.recalled], False
    for each in dict.fromkeys(plane.side for plane in hunters(left)) if len({plane.side for plane in left}) > 1 else ():
        held = held or not (
            yield from game.choose(each, "Hold the enemy in the Dogfight (E7.22)?", (FIGHT_ON, "Break off"))
        )
    for plane in planes:
        plane.melee = held and not plane.recalled


def _pick(game: TacticalGame, firer: Plane, planes: Sequence[Plane]) -> Procedure[Plane | None]:
    foes = [plane for plane in planes if plane.side != firer.side and aloft(game.state, plane)]
    foes.sort(key=lambda plane: total(combat_terms(firer, plane)))
    options = [f"{plane.label}: {_prospect(combat_terms(firer, plane))}" for plane in foes]
    return foes[(yield from game.choose(firer.side, f"Whom does {firer.label} attack?", options))] if foes else None


def _prospect(terms: Sequence[Term]) -> str:
    kills, harms = _chances(terms)
    return f"{kills:.0%} to shoot it down, and {harms:.0%} to damage it"


def _chances(terms: Sequence[Term]) -> tuple[float, float]:
    kills = at_most(_KILLS - total(terms))
    return kills, at_most(_DAMAGES - total(terms)) - kills


def _attack(game: TacticalGame, firer: Plane, target: Plane, escaping: list[Plane]) -> Procedure[bool]:
    """True if it keeps its ROF (E7.222)."""
    terms = combat_terms(firer, target)
    roll = yield from game.roll(firer.side, f"{firer.label} attacks {target.label}", total(terms))
    outcome = "Shot down" if roll.final <= _KILLS else "Damaged" if roll.final == _DAMAGES else "NE"
    figures = (Figure("DRM", terms, signed=True),)
    announce(game, firer, f"attacks {target.label}", "E7.221", dice=roll[:2], outcome=outcome, figures=figures)
    if roll.final <= _DAMAGES:
        (aircraft.shoot_down if roll.final <= _KILLS else aircraft.damage)(game, target)
    elif roll.final >= _LETS_GO and not any(each is target for each in escaping):
        escaping.append(target)
    if roll.original == _REAR_GUNNER and target.flight.stuka and not firer.flight.stuka:
        announce(game, firer, "is hit by the Stuka's rear gunner", "E7.221")
        (aircraft.shoot_down if roll.coloured == 6 else aircraft.damage)(game, firer)
    if roll.original == _JAMS:
        firer.jammed = True
        announce(game, firer, "jams its guns for good", "E7.223")
    return not firer.flight.stuka and roll.coloured <= 2 - firer.bombs

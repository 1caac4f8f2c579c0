"""Starshells (E1.92-.922)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from sangar.core.dice import FACES
from sangar.core.explain import Figure, Odds, Preview, Refusal, Term
from sangar.core.game import Lazy
from sangar.core.hexes import PILLBOX, ROOF, SEWER, Location
from sangar.core.procedure import Procedure
from sangar.tactical.action import Action, Aimed
from sangar.tactical.elements.smoke import interior
from sangar.tactical.infantry import hiding
from sangar.tactical.infantry.fire import FinalFire, PrepFire
from sangar.tactical.infantry.movement import FireWindow
from sangar.tactical.modules.night.cloaks import cloaked, uncloak
from sangar.tactical.modules.night.flare_forecast import forecast
from sangar.tactical.modules.night.flare_times import check_cause, check_starshell_time
from sangar.tactical.modules.night.lobbing import Launcher, Lob, Method, check_lob, placements, send_up
from sangar.tactical.modules.night.lookouts import eye_of
from sangar.tactical.modules.night.signals import Attempt, Lighting, signals
from sangar.tactical.units import ANY_ROLE, Unit
from sangar.tactical.vehicles.exposure import exposed

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

OCCASIONS = (Lighting, PrepFire, FireWindow, FinalFire)
_HEADINGS = {"along-los": "Starshell toward a target", "set-range": "Starshell three hexes away"}


def _led(unit: Unit) -> bool:
    return unit.leader or (unit.vehicle and unit.commander is not None)


def usage(unit: Unit) -> Term:
    """E1.921: the highest dr that fires it."""
    if _led(unit):
        return Term(4, "an armor leader" if unit.vehicle else "a leader", "E1.921")
    return Term(2, "a CE AFV" if unit.vehicle else "a MMC", "E1.921")


def check_firer(game: TacticalGame, unit: Unit) -> None:
    """All but the reason for the first one, and the one try for each hex."""
    place = unit.location or unit.hidden_at
    if not (unit.multi_man or unit.afv or _led(unit)):
        raise Refusal("Only a leader, a MMC or a CE AFV has starshells.", "E1.92")
    if place is None or not unit.good_order or unit.pinned or unit.ti:
        raise Refusal(f"{unit.label} must be on the map, in Good Order, and neither pinned nor TI.", "E1.921")
    if not unit.ce if unit.afv else unit.aboard and not exposed(unit):
        raise Refusal(f"{unit.label} is buttoned up.", "E1.92")
    if place.level in (SEWER, PILLBOX) or (place.level != ROOF and interior(game, place.hex)):
        raise Refusal("No starshell is fired from a pillbox, a sewer or an Interior Building Hex.", "E1.921")
    check_starshell_time(game.state, _led(unit))


def _launcher(game: TacticalGame, unit: Unit) -> Launcher:
    check_firer(game, unit)
    eye = eye_of(game.state, unit)
    if any(each[:3] == (unit.side, eye.at.hex, "") for each in signals(game.state).attempts):
        raise Refusal("A hex has one try at a starshell in each phase.", "E1.92")
    check_cause(game, eye)
    return Launcher(eye)


def may_fire_starshell(game: TacticalGame, unit: Unit) -> bool:
    try:
        _launcher(game, unit)
    except Refusal:
        return False
    return True


class Launch(NamedTuple):
    unit: Unit
    lob: Lob


@dataclass(frozen=True, slots=True)
class FireStarshell(Action):
    """It costs the firer nothing, and leaves no Gunflash."""

    tag = "starshell"
    steps = OCCASIONS
    roles = ANY_ROLE
    minor = True
    picks_its_unit = True
    unit: str
    method: Method
    at: Location

    @classmethod
    def candidates(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> Iterable[Action]:
        """For whichever of the units has the best chance."""
        for unit in sorted(units, key=lambda each: not _led(each)):
            if may_fire_starshell(game, unit):
                ways = [(unit.id, *each) for each in placements(game, _launcher(game, unit))]
                return Lazy(ways, lambda way: FireStarshell(*way))
        return ()

    def aimed(self) -> Aimed | None:
        return Aimed(_HEADINGS[self.method], self.at) if self.method in _HEADINGS else None

    def check(self, game: TacticalGame, side: str) -> Launch:
        (unit,) = game.own(side, [self.unit], hidden=True, roles=ANY_ROLE)
        return Launch(unit, check_lob(game, _launcher(game, unit), self.method, self.at.hex))

    def preview(self, game: TacticalGame, plan: Launch) -> Preview:
        unit, need = plan.unit, usage(plan.unit)
        chance = need.value / len(FACES)
        notes = [f"This is the hex's one try of the phase. {unit.label} can still fire and move (E1.921)."]
        if unit.hidden_at or cloaked(game.state, unit):
            lost = "hidden" if unit.hidden_at else "Cloaked"
            notes.append(f'If it goes up, {unit.label} is {lost} no longer, but keeps a "?" (E1.921).')
        figure = Figure("Fired on a dr of at most", (need,))
        odds = Odds("Usage", (("It goes up", chance), ("None is fired", 1 - chance)))
        return forecast(game, plan.lob, "Fire a starshell", [figure], [odds], notes)

    def run(self, game: TacticalGame, side: str, plan: Launch) -> Procedure[None]:
        unit, need, here = plan.unit, usage(plan.unit), plan.lob.launcher.eye.at
        die = yield from game.roll_die(side, f"Starshell: {unit.label} fires it on {need.value:g} or less")
        fired = die <= need.value
        signals(game.state).attempts += (Attempt(side, here.hex, secret=unit.veiled and not fired),)
        game.tell(
            "flare",
            [unit],
            f"tries for a starshell on {need.value:g} or less",
            secret=True,
            place=unit.location or unit.hidden_at,
            dice=(die,),
            outcome="Fired" if fired else "None",
            figures=(Figure("Fired on a dr of at most", (need,)),),
            rule="E1.921",
        )
        if not fired:
            return
        vehicle = game.state.units.get(unit.aboard, unit)
        hiding.surface(game, [vehicle, *game.state.carried_by(vehicle)], "it fired a starshell", "E1.921")
        uncloak(game, [unit], "it fired a starshell")
        if unit.veiled:
            text = f"? fires a starshell from {game.map.name(here.hex)}"
            enemy = game.state.enemy(side)
            game.log("flare", text, side=side, only=enemy, veiled=True, place=unit.location, rule="E1.921")
        yield from send_up(game, plan.lob)


@dataclass(frozen=True, slots=True)
class StarshellFromHiding(FireStarshell):
    """Offers the same command to hidden units, which stay hidden if they fail."""

    tag = "starshell-from-hiding"
    for_hidden = True

"""Asking more of a vehicle: Excessive Speed (D2.5), a wagon's Gallop (D12.4), and getting out of a bog (D8.3)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil, floor
from typing import TYPE_CHECKING

from sangar.core.dice import at_most
from sangar.core.explain import Figure, Odds, Preview, Refusal, Term, number, total
from sangar.core.procedure import Command, Procedure
from sangar.tactical.action import Action, Manner
from sangar.tactical.hooks.driving import DrivingHooks
from sangar.tactical.infantry.movement import Movement, draw_fire
from sangar.tactical.infantry.pace import Pace
from sangar.tactical.step import Route
from sangar.tactical.units import VEHICLES, Unit
from sangar.tactical.vehicles.armor_leaders import leadership_terms, show_leader
from sangar.tactical.vehicles.bog import break_down
from sangar.tactical.vehicles.drive import Drive
from sangar.tactical.vehicles.driving import (
    Driving,
    drive_pace,
    driving_of,
    fresh_vehicles,
    mp_left,
    spent_standing,
    take_wheel,
)
from sangar.tactical.vehicles.legs import Roadmap, stance_of
from sangar.tactical.vehicles.manoeuvres import barred_by, check_mobile
from sangar.tactical.vehicles.platoons import leads_a_platoon
from sangar.tactical.vehicles.progress import seen_moving
from sangar.tactical.vehicles.reliability import crank, stall_delay, unreliable
from sangar.tactical.vehicles.routes import best_ways, note_on
from sangar.tactical.vehicles.terrain_chart import HORSE_DRAWN, TRACKED, mp_unit

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

_MAKERS = {"american": 0, "russian": 1, "chinese": 1, "british": 2, "german": 2}
_EXCESSIVE = Manner("excessive", "Excessive Speed", "Up to a quarter more MP, at the risk of breaking down (D2.5).")


@dataclass(frozen=True, slots=True)
class ExcessiveSpeed(Action):
    tag = "excessive-speed"
    steps = (Movement, Driving)
    roles = VEHICLES
    minor = True
    vehicle: str
    mp: float

    @classmethod
    def candidates(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> Iterator[ExcessiveSpeed]:
        vehicle = units[0]
        driving = driving_of(game.state, vehicle) if len(units) == 1 and vehicle.motion else None
        if driving and mp_left(game, vehicle, driving.pace) < vehicle.chassis.mp / 2:
            yield from (cls(vehicle.id, mp) for mp in range(1, vehicle.chassis.mp // 4 + 1))

    @classmethod
    def manners(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> list[Manner]:
        alone = len(units) == 1 and not leads_a_platoon(game, units[0])
        return [_EXCESSIVE] if alone and game.allows(side, cls(units[0].id, 1)) else []

    @classmethod
    def routes(cls, game: TacticalGame, side: str, units: Sequence[Unit], mode: str) -> list[Route]:
        """The DR is put off until the MP are needed."""
        if mode != _EXCESSIVE.mode or not cls.manners(game, side, units):
            return []
        vehicle, routes = units[0], []
        pace = drive_pace(game, vehicle)
        left = mp_left(game, vehicle, pace)
        for at, way in best_ways(Roadmap(game, vehicle), pace, "normal", vehicle.chassis.mp // 4).items():
            if way.cost > left and not way.drained:
                commands, spent, strain = list[Command](), 0.0, cls(vehicle.id, way.cost - left)
                for leg in way.legs:
                    commands += [strain] if spent <= left < spent + leg.cost else []
                    commands.append(Drive(vehicle.id, *leg.act))
                    spent += leg.cost
                breaks = 1 - at_most(11 - total(strain.terms(game, vehicle)))
                note = f"{breaks:.0%} to break down. {note_on(game, vehicle, way)}".strip()
                routes.append(Route(at, way.cost, tuple(commands), note))
        return routes

    def terms(self, game: TacticalGame, vehicle: Unit) -> tuple[Term, ...]:
        rounded = ceil(self.mp) if unreliable(game, vehicle) else floor(self.mp)
        cheap = vehicle.has("us-built") or vehicle.has("czech-built")
        maker = 0 if cheap else _MAKERS.get(vehicle.type.nationality, 3)
        more = (term for module in game.hooked[DrivingHooks.strain_drm] for term in module.strain_drm(game, vehicle))
        return Term(rounded, "extra MP", "D2.5"), Term(maker, "its maker", "D2.5"), *more

    def check(self, game: TacticalGame, side: str) -> tuple[Unit, Pace]:
        (vehicle,) = game.own(side, [self.vehicle], roles=VEHICLES)
        pace, most = drive_pace(game, vehicle), vehicle.chassis.mp // 4
        check_mobile(vehicle)
        if vehicle.chassis.drive not in TRACKED or pace.gained is not None:
            raise Refusal("Only a tracked vehicle can try for Excessive Speed, once in a phase.", "D2.5")
        if not 0 < self.mp <= most or self.mp * 2 % 1:
            raise Refusal(f"It can try for up to {most} MP more, in halves.", "D2.5")
        if vehicle.location is None or pace.whole or pace.over:
            raise Refusal("More MP would take it no farther.", "D2.7")
        if vehicle.recalled:
            raise Refusal("A Recalled vehicle cannot try for Excessive Speed.", "D5.341")
        if (driving := driving_of(game.state, vehicle)) and driving.impulse:
            raise Refusal("A platoon cannot try for Excessive Speed.", "D14.21")
        if barred_by(game, vehicle, stance_of(vehicle)):
            raise Refusal("It cannot risk breaking down where it may not stop.", "D2.6")
        return vehicle, pace

    def preview(self, game: TacticalGame, plan: tuple[Unit, Pace]) -> Preview:
        terms = self.terms(game, plan[0])
        holds = at_most(11 - total(terms))
        odds = Odds("Excessive Speed DR", (("Gains the MP", holds), ("Immobilized", 1 - holds)))
        return Preview(f"Excessive Speed: {number(self.mp)} MP more", (Figure("DRM", terms, signed=True),), (odds,))

    def run(self, game: TacticalGame, side: str, plan: tuple[Unit, Pace]) -> Procedure[None]:
        vehicle, pace = plan
        terms = self.terms(game, vehicle)
        roll = yield from game.roll(side, f"Excessive Speed DR for {vehicle.label}", total(terms))
        holds = roll.final <= 11
        take_wheel(game, vehicle, replace(pace, gained=self.mp * holds))
        game.tell(
            "roll" if holds else "bog",
            [vehicle],
            f"tries for {number(self.mp)} MP more",
            dice=roll[:2],
            outcome="Pass" if holds else "Breakdown",
            figures=(Figure("DRM", terms, signed=True),),
            rule="D2.5",
        )
        if not holds:
            yield from break_down(game, vehicle, "D2.5")


@dataclass(frozen=True, slots=True)
class WhipUp(Action):
    """A wagon or sledge declares a Gallop."""

    tag = "whip-up"
    steps = (Movement, Driving)
    roles = VEHICLES
    vehicle: str

    @classmethod
    def candidates(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> Iterator[WhipUp]:
        if len(units) == 1 and units[0].chassis.drive in HORSE_DRAWN:
            yield cls(units[0].id)

    def check(self, game: TacticalGame, side: str) -> tuple[Unit, Pace]:
        (wagon,) = game.own(side, [self.vehicle], roles=VEHICLES)
        pace = drive_pace(game, wagon)
        check_mobile(wagon)
        if wagon.chassis.drive not in HORSE_DRAWN or pace.spent or wagon.cx or wagon.winded:
            raise Refusal("A Gallop is declared by a wagon or sledge that is not CX, before it spends any MF.", "D12.4")
        return wagon, replace(pace, gallop=wagon.chassis.mp // 2)

    def preview(self, game: TacticalGame, plan: tuple[Unit, Pace]) -> Preview:
        note = (
            "It and its Passengers become CX. It overturns on a 6 at each turn, and in each hex of over 1 MF (D12.4)."
        )
        return Preview(f"Gallop: {plan[1].gallop} MF more", notes=(note,))

    def run(self, game: TacticalGame, side: str, plan: tuple[Unit, Pace]) -> None:
        wagon = plan[0]
        take_wheel(game, *plan)
        for unit in (wagon, *game.state.carried_by(wagon)):
            unit.cx |= not (unit.broken or unit.berserk)
        game.tell("drive", [wagon], "breaks into a Gallop", rule="D12.4")


@dataclass(frozen=True, slots=True)
class FreeVehicle(Action):
    """Bog Removal, which takes the place of starting."""

    tag = "free-vehicle"
    steps = (Movement, Driving)
    roles = VEHICLES
    vehicle: str
    helper: str = ""
    """An AFV in its Location that spends the whole turn pulling."""
    reverse: bool = False

    @classmethod
    def candidates(cls, game: TacticalGame, side: str, units: Sequence[Unit]) -> Iterator[FreeVehicle]:
        if len(units) == 1 and (vehicle := units[0]).bogged:
            yield from (cls(vehicle.id), cls(vehicle.id, reverse=True))
            others = game.state.vehicles_at(vehicle.location)
            yield from (cls(vehicle.id, other.id) for other in others if other.side == side and other is not vehicle)

    def check(self, game: TacticalGame, side: str) -> tuple[list[Unit], Pace, tuple[Term, ...]]:
        units = game.own(side, [self.vehicle, *filter(None, [self.helper])], roles=VEHICLES)
        vehicle, pace = units[0], drive_pace(game, units[0])
        if not vehicle.bogged or vehicle.immobilized or pace.spent or vehicle.has_fired:
            raise Refusal("A bogged vehicle tries to get free as the first thing in its move.", "D8.3")
        if self.reverse and (self.helper or not vehicle.chassis.reverse):
            raise Refusal(f"{vehicle.label} cannot start in reverse now.", "D2.2")
        terms = [Term(1, "Mired", "D8.31")] if vehicle.mired else []
        for helper in units[1:]:
            ready = (
                fresh_vehicles(game, [helper]) and helper.afv and helper.ce and not (helper.motion or helper.recalled)
            )
            if not ready or helper.location != vehicle.location:
                raise Refusal("Help comes from a CE, Stopped AFV in its Location that has not moved or fired.", "D8.3")
            if helper.chassis.size_drm > vehicle.chassis.size_drm:
                raise Refusal(f"{helper.label} is too light to pull it out.", "D8.3")
            terms.append(Term(-1, f"pulled by {helper.label}", "D8.3"))
        return units, pace, (*terms, *min(map(leadership_terms, units), key=total))

    def preview(self, game: TacticalGame, plan: tuple[list[Unit], Pace, tuple[Term, ...]]) -> Preview:
        units, _, terms = plan
        finals = [die + total(terms) for die in range(1, 7)]
        free, mired = sum(final <= 4 for final in finals) / 6, finals.count(5) / 6
        odds = Odds("Coloured die", (("Free", free), ("Mired", mired), ("Immobilized", 1 - free - mired)))
        how = f", pulled by {units[1].label}" if self.helper else ", in reverse" if self.reverse else ""
        twice = "" if units[0].chassis.drive in TRACKED else ", doubled"
        cost = f"It costs the two dice multiplied together{twice}, in {mp_unit(units[0])} (D8.3)."
        notes = ("Both vehicles become TI (D8.3).",) if self.helper else (cost,)
        return Preview(f"Try to get free{how}", (Figure("drm", terms, signed=True),) if terms else (), (odds,), notes)

    def run(self, game: TacticalGame, side: str, plan: tuple[list[Unit], Pace, tuple[Term, ...]]) -> Procedure[None]:
        (vehicle, *helpers), pace, terms = plan
        roll = yield from game.roll(side, f"Bog Removal for {vehicle.label}")
        final = roll.coloured + total(terms)
        show_leader((vehicle, *helpers), terms)
        cost = roll.coloured * roll.white * (1 if vehicle.chassis.drive in TRACKED else 2)
        spent = min(cost, mp_left(game, vehicle, pace))
        driving = take_wheel(game, vehicle, replace(spent_standing(pace, spent), over=bool(helpers) or final > 4))
        driving.cleared = True
        for unit in (vehicle, *helpers):
            unit.acted, unit.ti = "move", bool(helpers)
            seen_moving(game, unit)
        outcome = f"Free, for {cost} {mp_unit(vehicle)}" if final <= 4 else "Mired" if final == 5 else "Stuck for good"
        figures = (Figure("drm", terms, signed=True),) if terms else ()
        game.tell("bog", [vehicle], "tries to get free", dice=roll[:2], outcome=outcome, figures=figures, rule="D8.3")
        if final > 5:
            yield from break_down(game, vehicle, "D8.3")
        else:
            vehicle.bogged = vehicle.mired = final == 5
        if final <= 4 and not helpers:
            if not (yield from crank(game, [vehicle])):
                take_wheel(game, vehicle, spent_standing(driving.pace, (yield from stall_delay(game, [vehicle]))))
            elif game.state.alive(vehicle) and not vehicle.immobile:
                vehicle.motion, vehicle.reversing, vehicle.hull_down = True, self.reverse, ()
        yield from draw_fire(game, driving)

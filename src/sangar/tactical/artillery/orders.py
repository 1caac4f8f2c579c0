"""The commands of a fire mission (C1.2-.4, C1.73, C1.9)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, cast

from sangar.core.dice import at_most
from sangar.core.explain import Figure, Odds, Preview, Refusal, total
from sangar.core.hexes import Hex, Location, distance
from sangar.core.procedure import Procedure
from sangar.tactical import sight
from sangar.tactical.action import Action, Aimed
from sangar.tactical.artillery import access, accuracy, mission, observers
from sangar.tactical.artillery.accuracy import Laying, hexes, place_name
from sangar.tactical.artillery.batteries import MISSIONS, Net, Stage
from sangar.tactical.artillery.forecast import forecast
from sangar.tactical.artillery.mission import BatteryStep, Calling, Directing, conclude, latitude
from sangar.tactical.units import Unit, Weapon

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame

_MOST_OFFERED = 12
"""For each kind of order, beyond the hexes that hold enemies. Any other hex in sight is legal too."""


def _step(game: TacticalGame) -> BatteryStep:
    return cast(BatteryStep, game.state.steps[-1])


def _net(game: TacticalGame) -> Net:
    return _step(game).net(game.state)


class Call(NamedTuple):
    net: Net
    caller: tuple[Unit, Weapon] | None
    """None for an Offboard Observer."""


@dataclass(frozen=True, slots=True)
class CallBattery(Action):
    """C1.2-.22: Radio Contact, and then Battery Access if that is needed."""

    tag = "call-battery"
    steps = (Calling,)
    offered = False

    @classmethod
    def general(cls, game: TacticalGame, side: str) -> Sequence[CallBattery]:
        return (cls(),)

    def check(self, game: TacticalGame, side: str) -> Call:
        net = _net(game)
        if not net.battery.missions:
            raise Refusal(f"The {net.battery.name} fires only IR.", "C1.7")
        return Call(net, None if net.battery.post else observers.ready_observer(game.state, net))

    def preview(self, game: TacticalGame, plan: Call) -> Preview:
        net, figures, odds, notes = plan.net, [], [], []
        if plan.caller:
            unit, radio = plan.caller
            terms = access.contact_terms(game, net, radio)
            works = at_most(radio.type.breakdown - 1)
            through = min(works, at_most(total(terms)))
            figures.append(Figure("Contact on a DR of at most", terms))
            chances = (
                ("Contact", through),
                ("No contact", works - through),
                (f"The {radio.type.name} fails", 1 - works),
            )
            odds.append(Odds("Radio Contact", chances))
            notes.append(f"{unit.label} can then neither move nor direct other fire in this Player Turn (C1.6).")
        if access.needs_access(net):
            black, last = access.black_chance(net), False in net.drawn
            refusal = "Red: lost for the game" if last else "Red: not this phase"
            odds.append(Odds("Battery Access", (("Black: the battery is yours", black), (refusal, 1 - black))))
        return Preview(f"Call the {net.battery.name}", tuple(figures), tuple(odds), tuple(notes))

    def run(self, game: TacticalGame, side: str, plan: Call) -> Procedure[None]:
        net = plan.net
        net.contact = (yield from access.roll_for_contact(game, net, *plan.caller)) if plan.caller else True
        if net.contact and (not access.needs_access(net) or (yield from access.draw_for_access(game, net))):
            game.state.steps[-1] = Directing(side, _step(game).battery)
        else:
            yield from conclude(game, net)


def _likeliest(game: TacticalGame, net: Net, reach: int = 0) -> list[Location]:
    enemies = [place.hex for place in game.state.enemy_locations(net.side)]
    marks = [*enemies, *net.registered] or [hex for each in game.scenario.objectives for hex in each.hexes]
    gaps = {hex: min((distance(hex, mark) for mark in marks), default=1) for hex in mission.reachable(game, net, reach)}
    ranked = sorted(gaps, key=gaps.__getitem__)
    return [Location(hex) for index, hex in enumerate(ranked) if index < _MOST_OFFERED or hex in enemies]


def _check_mission(net: Net, name: str) -> None:
    if name not in net.battery.missions:
        able = ", ".join(MISSIONS[each].label for each in net.battery.missions)
        raise Refusal(f"The {net.battery.name} fires only {able}.", "C1.7")


def _check_sight(game: TacticalGame, net: Net, hex: Hex) -> None:
    if hex not in game.map.hexes:
        raise Refusal("There is no such hex on this map.")
    if game.options.free_los and not observers.sees_hex(game, net, hex):
        eye = observers.viewpoint(game.state, net)
        cause = sight.obstruction(game, eye, Location(hex)) if eye else ""
        raise Refusal(f"The observer cannot see {game.map.name(hex)}{f': {cause}' if cause else ''}.", "C1.3")


def _place_request(game: TacticalGame, net: Net, hex: Hex, deed: str, rule: str) -> Procedure[bool]:
    """C1.3, C1.21: False if the observer's turn ends here."""
    access.report(game, net, f"{deed} {game.map.name(hex)} (AR)", rule, hex)
    if observers.sees_hex(game, net, hex):
        return (yield from access.extra_draw(game, net, hex))
    game.irreversible = True
    access.report(game, net, "the observer turns out to have no line of sight there", "C1.3", hex)
    prompt = f"The observer of the {net.battery.name} cannot see his target. Is his mission cancelled (C1.3)?"
    if not (yield from game.choose(game.state.enemy(net.side), prompt, ("Cancel it", "Let it stand"))):
        access.cancel(game, net, "C1.3")
    return False


def _spot(game: TacticalGame, net: Net, hex: Hex) -> None:
    net.lift()
    net.stage, net.at = Stage.SR, hex
    access.report(game, net, f"the Spotting Round is in {place_name(game, hex)}", "C1.3", hex)


def _open_fire(net: Net, hex: Hex, name: str, on_target: bool) -> None:
    net.lift()
    net.stage, net.at, net.mission, net.on_target = Stage.FIRST, hex, name, on_target


class Order(NamedTuple):
    net: Net
    aim: Laying
    """As far as the player knows it."""
    mission: str
    """That of the FFE which follows in this phase, if one does."""
    blind: bool = False


@dataclass(frozen=True, slots=True)
class _Direction(Action):
    """The one order of an observer who has contact and access."""

    steps = (Directing,)
    offered = False


@dataclass(frozen=True, slots=True)
class _AimedDirection(_Direction):
    at: Location
    mission: str = ""
    heading: str = ""
    """Only for the table."""

    def aimed(self) -> Aimed:
        return Aimed(self.heading, self.at)


@dataclass(frozen=True, slots=True)
class RequestFire(_AimedDirection):
    """C1.3: a new Spotting Round. With a `mission` it is a FFE at once, of rockets or on a Pre-Registered hex."""

    tag = "request-fire"

    @classmethod
    def general(cls, game: TacticalGame, side: str) -> Iterator[RequestFire]:
        net = _net(game)
        if not latitude(game, net).request:
            return
        likely = _likeliest(game, net)
        for name in (*net.battery.missions, ""):
            places = likely if bool(name) == net.battery.rockets else [Location(hex) for hex in net.registered if name]
            yield from (cls(at, name, mission.request_heading(net, name)) for at in places)

    def check(self, game: TacticalGame, side: str) -> Order:
        net, hex = _net(game), self.at.hex
        if net.stage is Stage.SECOND:
            raise Refusal("A FFE:2 can only be left, corrected or cancelled.", "C1.33")
        if self.mission or net.battery.rockets:
            _check_mission(net, self.mission)
            if hex not in net.registered and not net.battery.rockets:
                raise Refusal("Only a Pre-Registered hex can be fired on without a Spotting Round.", "C1.731")
        _check_sight(game, net, hex)
        return Order(net, accuracy.laying(game, net, hex, traced=game.options.free_los), self.mission)

    def preview(self, game: TacticalGame, plan: Order) -> Preview:
        what = f"Fire {MISSIONS[self.mission].label} on" if self.mission else "Ask for a Spotting Round on"
        return forecast(game, plan.net, f"{what} {game.map.name(self.at.hex)}", self.at.hex, plan.aim, self.mission)

    def run(self, game: TacticalGame, side: str, plan: Order) -> Procedure[None]:
        net, hex = plan.net, self.at.hex
        mission.call_off(game, net)
        what = f"{MISSIONS[self.mission].label} at once" if self.mission else "a Spotting Round"
        rule = "C1.9" if net.battery.rockets else "C1.731" if self.mission else "C1.3"
        if (yield from _place_request(game, net, hex, f"the observer asks for {what} on", rule)):
            lands = yield from accuracy.land(game, net, accuracy.laying(game, net, hex))
            if self.mission:
                _open_fire(net, lands, self.mission, lands == hex)
            else:
                _spot(game, net, lands)
        yield from conclude(game, net)


@dataclass(frozen=True, slots=True)
class CorrectFire(_AimedDirection):
    """C1.4: move the counter. A Spotting Round with a `mission` then becomes a FFE where it lands (C1.332)."""

    tag = "correct-fire"

    @classmethod
    def general(cls, game: TacticalGame, side: str) -> Iterator[CorrectFire]:
        net = _net(game)
        if (may := latitude(game, net)).reach:
            likely = _likeliest(game, net, may.reach)
            for name in (*(net.battery.missions if net.stage is Stage.SR and not may.blind else ()), ""):
                yield from (cls(at, name, mission.correction_heading(net, name)) for at in likely)

    def check(self, game: TacticalGame, side: str) -> Order:
        net, hex = _net(game), self.at.hex
        may = latitude(game, net)
        if net.at is None or not may.reach:
            rule = "C1.9" if net.battery.rockets else "C1.33"
            raise Refusal("The battery has no counter that the observer can correct.", rule)
        if not 0 < distance(net.at, hex) <= may.reach:
            raise Refusal(f"The {net.stage} can be corrected by 1 to {hexes(may.reach)}.", "C1.4")
        if self.mission:
            if net.stage is not Stage.SR or may.blind:
                raise Refusal("Only a Spotting Round that the observer can see is corrected into a FFE.", "C1.332")
            _check_mission(net, self.mission)
        _check_sight(game, net, hex)
        aim = accuracy.laying(game, net, hex, True, may.blind, bool(self.mission), game.options.free_los)
        return Order(net, aim, net.mission if net.stage is Stage.SECOND else self.mission, may.blind)

    def preview(self, game: TacticalGame, plan: Order) -> Preview:
        name = game.map.name(self.at.hex)
        summary = f"Correct to {name}" + (f" and fire {MISSIONS[plan.mission].label}" if plan.mission else "")
        return forecast(game, plan.net, summary, self.at.hex, plan.aim, plan.mission, correcting=True)

    def run(self, game: TacticalGame, side: str, plan: Order) -> Procedure[None]:
        net, hex = plan.net, self.at.hex
        if net.stage is Stage.CONTINUED and net.at:
            _spot(game, net, net.at)
        intent = f", to fire {MISSIONS[self.mission].label}," if self.mission else ""
        if (yield from _place_request(game, net, hex, f"the observer corrects the {net.stage}{intent} to", "C1.4")):
            aim = accuracy.laying(game, net, hex, True, plan.blind, bool(self.mission))
            lands = yield from accuracy.land(game, net, aim)
            if net.stage is Stage.SECOND:
                net.at, net.on_target = lands, lands == hex
            else:
                _spot(game, net, lands)
                if self.mission:
                    yield from self._convert(game, net, lands)
        yield from conclude(game, net)

    def _convert(self, game: TacticalGame, net: Net, hex: Hex) -> Procedure[None]:
        if not mission.converts_in(game, net, hex):
            text = "the observer sees neither that ground nor a Known enemy by it, so it stays a Spotting Round"
            access.report(game, net, text, "C1.333", hex)
        elif (yield from access.extra_draw(game, net, hex)):
            _open_fire(net, hex, self.mission, hex == self.at.hex)


@dataclass(frozen=True, slots=True)
class FireForEffect(_Direction):
    """C1.333-.334, C1.342: where the counter is."""

    tag = "fire-for-effect"
    mission: str = "he"

    @classmethod
    def general(cls, game: TacticalGame, side: str) -> Iterator[FireForEffect]:
        net = _net(game)
        return map(cls, (net.mission,) if net.stage is Stage.SECOND else net.battery.missions)

    def check(self, game: TacticalGame, side: str) -> tuple[Net, Hex]:
        net = _net(game)
        if net.at is None or not latitude(game, net).fire:
            reason = "The observer must see the ground under the counter, or its burst and a Known enemy by it."
            raise Refusal(reason, "C1.334" if net.stage is Stage.SECOND else "C1.333")
        if net.stage is Stage.SECOND and self.mission != net.mission:
            raise Refusal("A fire mission cannot change its type.", "C1.7")
        _check_mission(net, self.mission)
        return net, net.at

    def preview(self, game: TacticalGame, plan: tuple[Net, Hex]) -> Preview:
        net, hex = plan
        return forecast(game, net, mission.fire_heading(net, self.mission), hex, None, self.mission)

    def run(self, game: TacticalGame, side: str, plan: tuple[Net, Hex]) -> Procedure[None]:
        net, hex = plan
        if net.stage is not Stage.SECOND:
            text = f"the observer calls for {MISSIONS[self.mission].label} on the {net.stage}"
            access.report(game, net, text, "C1.333" if net.stage is Stage.SR else "C1.342", hex)
            if (yield from access.extra_draw(game, net, hex)):
                _open_fire(net, hex, self.mission, False)
        yield from conclude(game, net)


@dataclass(frozen=True, slots=True)
class KeepSpotting(_Direction):
    """C1.331, C1.341: a Spotting Round stays, or takes the place of a FFE:C."""

    tag = "keep-spotting"

    @classmethod
    def general(cls, game: TacticalGame, side: str) -> Sequence[KeepSpotting]:
        return (cls(),)

    def check(self, game: TacticalGame, side: str) -> tuple[Net, Hex]:
        net = _net(game)
        if net.at is None or not latitude(game, net).keep:
            raise Refusal("It takes a Spotting Round or a FFE:C whose burst the observer can see.", "C1.331")
        return net, net.at

    def preview(self, game: TacticalGame, plan: tuple[Net, Hex]) -> Preview:
        return Preview(mission.KEEP_SR if plan[0].stage is Stage.SR else mission.RESUME_SR)

    def run(self, game: TacticalGame, side: str, plan: tuple[Net, Hex]) -> Procedure[None]:
        _spot(game, *plan)
        yield from conclude(game, plan[0])


@dataclass(frozen=True, slots=True)
class CancelFire(_Direction):
    """C1.336-.337, C1.343."""

    tag = "cancel-fire"

    @classmethod
    def general(cls, game: TacticalGame, side: str) -> Sequence[CancelFire]:
        return (cls(),)

    def check(self, game: TacticalGame, side: str) -> Net:
        if (net := _net(game)).stage is None:
            raise Refusal("The battery has nothing on the map to cancel.", "C1.35")
        return net

    def preview(self, game: TacticalGame, plan: Net) -> Preview:
        return Preview(mission.CANCEL, notes=(f"The {plan.stage} is removed, and nothing falls (C1.35).",))

    def run(self, game: TacticalGame, side: str, plan: Net) -> Procedure[None]:
        mission.call_off(game, plan)
        yield from conclude(game, plan)

"""The order of play. A day is a Command Phase, and then a Morning, an Afternoon and a Night of four segments each."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sangar.core.explain import Preview, Refusal
from sangar.core.fire_orders import FireOrders
from sangar.core.procedure import Procedure
from sangar.gazala import arrivals, assault, bombardment, combat, logistics, mines, supply, victory, weather
from sangar.gazala.action import Action
from sangar.gazala.citations import AIRSTRIKES, HOUSE, PHASING, WEATHER
from sangar.gazala.dates import MALTA_CONVOY, date_of
from sangar.gazala.forces import AXIS, EMPIRE, ENEMY, SIDES
from sangar.gazala.movement import free_to_move
from sangar.gazala.presence import meet
from sangar.gazala.state import Phase, Segment, StandingOrder, Weather

if TYPE_CHECKING:
    from sangar.gazala.game import GazalaGame

_AIR_BONUS = {AXIS: 3, EMPIRE: 0}
_ENDINGS = {
    Segment.LOGISTICS: "End logistics",
    Segment.SPECIAL: "No more airstrikes or barrages",
    Segment.ORDERS: "No more orders in this phase",
    Segment.MOVING: "End this order",
    Segment.ENGAGEMENT: "No more assaults",
    Segment.COMBAT: "No more fire",
}
_STANDING_ORDERS: dict[StandingOrder, str] = {
    "fire": "Always use defensive fire, and take anti-tank fire on the best armour",
    "ask": "Ask me about defensive fire, and which AFVs take anti-tank fire",
    "hold": "Never use defensive fire into the next hex",
}


def settle(game: GazalaGame) -> Procedure[None]:
    """Run whatever needs no decision."""
    state = game.state
    while state.result is None:
        if len(state.passed) == len(SIDES):
            yield from _end_segment(game)
        elif state.side not in state.firing_all:
            return
        elif volleys := combat.volleys(game, state.side):
            yield from combat.volley(game, max(volleys, key=lambda volley: volley.mean_loss))
        else:
            _pass(game)


def _pass(game: GazalaGame) -> None:
    game.state.passed += (game.state.side,)
    game.hand_over()


def _open(game: GazalaGame, segment: Segment) -> None:
    state = game.state
    state.segment, state.side, state.passed, state.firing_all = segment, AXIS, (), ()
    for unit in state.units.values():
        if unit.pinned or unit.under_df:
            unit.end_segment()


def _end_segment(game: GazalaGame) -> Procedure[None]:
    match game.state.segment:
        case Segment.LOGISTICS:
            yield from _roll_weather(game)
            first = game.state.day == game.scenario.first_day
            _open_phase(game, game.scenario.first_phase if first else Phase.MORNING)
        case Segment.SPECIAL:
            yield from bombardment.bombard(game)
            _open(game, Segment.ORDERS)
        case Segment.ORDERS | Segment.MOVING:
            _open(game, Segment.ENGAGEMENT)
            assault.renew_assaults(game)
        case Segment.ENGAGEMENT:
            yield from assault.regular_exchanges(game, defensive=True)
            _open(game, Segment.COMBAT)
            yield from assault.regular_exchanges(game, defensive=False)
        case Segment.COMBAT:
            yield from _end_phase(game)


def _end_phase(game: GazalaGame) -> Procedure[None]:
    state = game.state
    yield from mines.open_gaps(game)
    state.tried = ()
    for unit in state.units.values():
        unit.end_phase()
    if state.phase is not Phase.NIGHT:
        _open_phase(game, Phase.AFTERNOON if state.phase is Phase.MORNING else Phase.NIGHT)
        return
    victory.judge(game)
    if state.result is None:
        state.day += 1
        yield from dawn(game)


def _open_phase(game: GazalaGame, phase: Phase) -> None:
    state = game.state
    state.phase = phase
    game.log("phase", f"{date_of(state.day)}, {phase}")
    _open(game, Segment.SPECIAL)
    for side in SIDES if game.scenario.supply else ():
        supply.check_supply(game, side)


def dawn(game: GazalaGame) -> Procedure[None]:
    """The Command Phase, up to the Logistics Segment. What was seen yesterday is forgotten, unless it is in contact."""
    state, scenario = game.state, game.scenario
    state.phase = Phase.COMMAND
    _open(game, Segment.LOGISTICS)
    game.log("turn", f"{date_of(state.day)} 1942")
    for unit in state.units.values():
        unit.barraged_today, unit.seen = False, not game.options.fog
    for hex, stack in game.positions.stacks[AXIS].items():
        meet(game, stack, hex)
    for side in SIDES:
        state.accounts[side].command_points = scenario.command_points[side]
        arrivals.arrive(game, side)
        yield from _take_air_points(game, side)
    for draft in scenario.replacements:
        if state.day in draft.days:
            logistics.credit(game, draft.side, draft.pool, draft.sp)
    yield from logistics.recover_wrecks(game)


def _take_air_points(game: GazalaGame, side: str) -> Procedure[None]:
    """They are plotted to the Afternoon until their owner says otherwise."""
    if not game.scenario.air:
        return
    dice = yield from game.roll(side, "Air points")
    convoy = game.state.day in MALTA_CONVOY
    points = (dice[0] + _AIR_BONUS[side]) // (2 if convoy else 1)
    account = game.state.accounts[side]
    account.morning_air, account.afternoon_air = 0, points
    text = f"Air points today: {points}{', halved for the Malta convoy' * convoy}."
    game.log("air", text, side, only=side, dice=dice, rule=AIRSTRIKES if convoy else HOUSE)


def _roll_weather(game: GazalaGame) -> Procedure[None]:
    state = game.state
    dice = (yield from game.roll(AXIS, "Weather")) if state.day > game.scenario.clear_until else ()
    state.weather = weather.TABLE[dice[0] - 1] if dice else Weather.CLEAR
    text = f"Weather: {state.weather}, with {weather.EFFECTS[state.weather]}."
    game.log("weather", text, dice=dice, outcome=state.weather.value, rule=WEATHER)


@dataclass(frozen=True, slots=True)
class Done(Action):
    """End the present order, or else do nothing more in this segment."""

    tag = "done"

    @classmethod
    def general(cls, game: GazalaGame, side: str) -> Iterator[Action]:
        yield DONE

    @classmethod
    def possible(cls, game: GazalaGame, side: str) -> bool:
        """It is no choice by itself."""
        return False

    def check(self, game: GazalaGame, side: str) -> str:
        return side

    def preview(self, game: GazalaGame, plan: str) -> Preview:
        state, account, notes = game.state, game.state.accounts[plan], []
        if state.segment is Segment.LOGISTICS and account.reserve:
            notes.append("What is left in the reserve goes to the weakest units that can take it.")
        if state.segment is Segment.ORDERS and account.command_points:
            fate = "are lost at dawn" if state.phase is Phase.NIGHT else "are kept for later today"
            notes.append(f"Your {account.command_points} command points {fate}.")
        if state.segment is Segment.MOVING and (waiting := sum(map(free_to_move, game.actors_now(plan)))):
            notes.append(f"{waiting} of its units have not moved. They can still assault and fire in this phase.")
        return Preview(_ENDINGS[state.segment], notes=tuple(notes))

    def run(self, game: GazalaGame, side: str, plan: str) -> None:
        if game.state.segment is Segment.MOVING:
            for unit in game.forces[side]:
                unit.ordered = False
            game.state.segment = Segment.ORDERS
            game.hand_over()
            return
        if game.state.segment is Segment.LOGISTICS:
            logistics.issue_the_rest(game, side)
        _pass(game)


DONE = Done()


@dataclass(frozen=True, slots=True)
class Stand(Action):
    """Set the standing order for defensive fire. It is never offered, but may be given whenever the game is at rest."""

    tag = "stand"
    any_time = True
    minor = True
    order: StandingOrder
    fire_orders: FireOrders | None = None
    """With None, they stay as they are."""

    def check(self, game: GazalaGame, side: str) -> None:
        if self.order not in _STANDING_ORDERS:
            raise Refusal("The standing orders are fire, ask and hold.", PHASING)

    def preview(self, game: GazalaGame, plan: None) -> Preview:
        return Preview(_STANDING_ORDERS[self.order])

    def run(self, game: GazalaGame, side: str, plan: None) -> None:
        account = game.state.accounts[side]
        account.standing_order = self.order
        if self.fire_orders is not None:
            account.fire_orders = self.fire_orders


@dataclass(frozen=True, slots=True)
class Concede(Action):
    """Give up the game. It is never offered."""

    tag = "concede"
    any_time = True
    minor = True

    def check(self, game: GazalaGame, side: str) -> None:
        return None

    def preview(self, game: GazalaGame, plan: None) -> Preview:
        return Preview("Concede the game")

    def run(self, game: GazalaGame, side: str, plan: None) -> None:
        victory.declare(game, ENEMY[side], f"The {game.name(side)} player conceded.")

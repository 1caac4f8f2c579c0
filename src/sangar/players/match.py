"""A recorded game of ASL with its players seated: everything that happens without a person's click."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from sangar.core.codec import Data, dump_tagged
from sangar.core.explain import Refusal
from sangar.core.fire_orders import FireOrder, FireOrders
from sangar.core.hexes import Location
from sangar.core.journal import readable
from sangar.core.match import HUMAN, BaseMatch, Petition
from sangar.core.procedure import Choice, Choose, Command, Roll
from sangar.core.record import Record
from sangar.players.bluffing import has_secrets, pass_would_tell
from sangar.players.fire_orders import at_good_odds, verdict
from sangar.players.greedy import Greedy
from sangar.players.passing import unasked
from sangar.players.simulation import TacticalPlayer
from sangar.players.standard import Standard
from sangar.tactical import sight
from sangar.tactical.action import DONE
from sangar.tactical.game import TacticalGame
from sangar.tactical.infantry.movement import FireWindow, Moving, moving_stacks
from sangar.tactical.infantry.rally import Rally
from sangar.tactical.infantry.rate_of_fire import KEEP
from sangar.tactical.infantry.wave import Wave
from sangar.tactical.module import Module
from sangar.tactical.seat import TacticalSeat
from sangar.tactical.state import Phase
from sangar.tactical.vehicles.driving import Driving
from sangar.tactical.vehicles.onrush import Onrush, Reaction

StandingOrder = Literal["ask", "ask-good-odds", "good-odds", "hold"]
CHORES = {Phase.SET_UP: "Set up for me", Phase.RALLY: "Rally all", Phase.ROUT: "Rout for me"}
STOPS = {
    Phase.RALLY: "Deploy, Recombine, or hand over weapons and prisoners",
    Phase.PREP_FIRE: "declare Opportunity Fire, dig, dismantle, kindle or Mop Up",
    Phase.DEFENSIVE_FIRE: "dismantle, clear wire, or fire where the enemy may be hidden",
    Phase.ROUT: "break voluntarily",
}
"""The phases that may pass by themselves though a person has a use for them, and what that is."""
_UNHURRIED = (Phase.RALLY, Phase.ROUT, Phase.ADVANCE, Phase.CLOSE_COMBAT)
"""A person who is away is not stopped in these just in case he has a hidden unit to bring out."""
_INTERRUPTIONS = ("fire", "shot", "strike", "sniper", "bump", "override", "activation", "board")
"""Events after which a player will want to think again about the rest of a path."""
_STUMBLES = ("bog", "check")
"""Likewise for Infantry. A vehicle that passes such a check drives on, and one that fails it cannot."""


@dataclass(slots=True)
class Chair:
    player: str = HUMAN
    standing_order: StandingOrder = "ask"
    """What to do when the enemy moves in sight."""
    fire_orders: FireOrders = ()
    """These come first."""
    away: bool = False
    """The enemy's turn is not held up for small questions."""
    every_phase: bool = False
    """Stop even in phases that offer nothing but minor commands."""
    stops: list[Phase] = field(default_factory=list)
    """Do so in just these phases, each until the side's own one has come."""
    stopped_in: Phase | None = None
    """The present phase, if it began as one of those."""
    path: list[Data] = field(default_factory=list)
    """The rest of a path, which is fed in until something interrupts."""
    chore: Phase | None = None
    """The phase that the computer is playing for this person."""
    holding_fire: bool = False
    """Until the stack that is moving has finished."""
    delegated: Phase | None = None
    """The computer makes all his decisions until this phase ends."""


@dataclass(slots=True)
class Seating:
    chairs: dict[str, Chair]
    online: bool = False
    petition: Petition | None = None


class Match(BaseMatch[TacticalGame]):
    quiet = ("phase", "turn", "conceal")
    seating: Seating

    def __init__(self, record: Record[TacticalGame], seating: Seating, find: Callable[[str], TacticalPlayer]) -> None:
        super().__init__(record, {side: chair.player for side, chair in seating.chairs.items()}, find)
        self.seating = seating

    def submit(self, side: str, commands: Sequence[Command]) -> None:
        """Apply the first command now, and keep the rest as a path."""
        self.record.apply(side, commands[0])
        if len(commands) > 1:
            self.seating.chairs[side].path = [dump_tagged(command) for command in commands[1:]]
        self._review_plans()

    def chore(self, side: str) -> str | None:
        """The name of what the computer could do for a person just now."""
        game = self.game
        if game.deciding != side or game.question or game.state.phase not in CHORES:
            return None
        if game.state.phase is Phase.SET_UP and game.allows(side, DONE):
            return None
        if game.state.phase is Phase.RALLY and self._chore_command(side) is None:
            return None
        return CHORES[game.state.phase]

    def start_chore(self, side: str) -> None:
        command = self._chore_command(side) if self.chore(side) else None
        if command is None:
            raise Refusal("There is nothing here for the computer to do for you.")
        self.seating.chairs[side].chore = self.game.state.phase
        self.submit(side, [command])

    def delegate(self, side: str) -> None:
        """Have the computer play the rest of this phase. His own dice are still his to roll."""
        self.check_advice()
        if self.game.deciding != side or isinstance(self.game.question, Roll):
            raise Refusal("You have nothing to decide just now.")
        self.seating.chairs[side].delegated = self.game.state.phase
        self.submit(side, [self._in_his_place(side)])

    def _in_his_place(self, side: str) -> Command:
        return self._unasked(side) or self._decision_of(Standard(), side)

    def fire_orders(self, side: str) -> tuple[FireOrder, ...]:
        return self.seating.chairs[side].fire_orders

    def give_fire_orders(self, side: str, orders: tuple[FireOrder, ...]) -> None:
        self.seating.chairs[side].fire_orders = orders
        self.record.revise(side)

    def lingers(self, side: str) -> bool:
        """Whether a person has asked to stop in this phase."""
        chair = self.seating.chairs[side]
        return chair.every_phase or chair.stopped_in is self.game.state.phase

    def let_pass(self, side: str) -> None:
        """Hold fire now, and at every later step of this stack's move."""
        game = self.game
        if game.deciding != side or game.question or not isinstance(game.state.steps[-1], FireWindow):
            raise Refusal("No enemy is moving in your sights.", "A8.1")
        self.seating.chairs[side].holding_fire = True
        self.submit(side, [DONE])

    def _seat(self, side: str) -> TacticalSeat:
        return TacticalSeat(self.game, side)

    def _unasked(self, side: str) -> Command | None:
        return unasked(self.game, side)

    def _play(self, side: str, command: Command) -> None:
        chair = self.seating.chairs[side]
        if chair.path and chair.path[0] == dump_tagged(command):
            del chair.path[0]
        self.record.apply(side, command, automatic=True)
        self._review_plans()

    def _on_behalf_of(self, side: str) -> Command | None:
        game, chair = self.game, self.seating.chairs[side]
        if chair.delegated:
            return None if isinstance(game.question, Roll) else self._in_his_place(side)
        if isinstance(game.question, Choice) and chair.standing_order == "good-odds" and KEEP in game.question.options:
            return Choose(game.question.options.index(KEEP))
        if isinstance(game.question, Choice) and chair.away and self._unprompted(side):
            return Choose(0)
        if game.question:
            return self._chore_command(side) if chair.chore and not isinstance(game.question, Roll) else None
        if chair.path and game.allows(side, command := game.commands.load(chair.path[0])):
            return command
        if chair.chore and (chore := self._chore_command(side)):
            return chore
        step = game.state.steps[-1]
        if isinstance(step, FireWindow) and (order := self._by_standing_order(side, chair)):
            return order
        defending = game.state.phase is Phase.MOVEMENT and side == game.state.defender
        if chair.away and defending and not isinstance(step, FireWindow) and game.allows(side, DONE):
            return DONE
        if self.lingers(side) and not isinstance(step, FireWindow | Moving):
            return None
        if self.online and pass_would_tell(game.state, side, chair.away):
            return None
        bluff = len(self.humans) > 1 or self._lies_in_wait(side)
        return game.forced(side, bluff and not (chair.away and game.state.phase in _UNHURRIED), self.lingers(side))

    def _unprompted(self, side: str) -> bool:
        """The question comes of the enemy's command, or of a shot that was taken under a standing order."""
        first, state = self.record.head.flight[0], self.game.state
        return first.side != side or (first.automatic and state.phase is Phase.MOVEMENT and side == state.defender)

    def _by_standing_order(self, side: str, chair: Chair) -> Command | None:
        """None if the person is to be asked. He is when overrun, unless he is away or his order is to hold fire."""
        game, order = self.game, chair.standing_order
        overrun = game.state.step(Onrush) or isinstance(game.state.steps[-1], Reaction)
        if overrun and not chair.away and order != "hold":
            return None
        if chair.holding_fire and not overrun:
            return DONE
        command, ask, spoken_for = verdict(game, side, chair.fire_orders)
        if command or ask:
            return command
        if order == "hold":
            return DONE
        if order == "ask" or (order != "good-odds" and game.invited(side, self.lingers(side))):
            return None
        if order != "good-odds" and self.online and has_secrets(game.state, side):
            return None  # or the pause itself would show that he has a good shot
        shot = at_good_odds(game, side, spoken_for)
        return shot if order == "good-odds" or shot == DONE else None

    def _lies_in_wait(self, side: str) -> bool:
        """Whether hidden units could act now. A computer draws no conclusions from a pause, so none is made for it."""
        game = self.game
        hidden = (unit for unit in game.state.units.values() if unit.side == side and unit.hidden_at)
        modules = game.hooked[Module.dormant]
        awake = (unit for unit in hidden if not any(module.dormant(game, unit) for module in modules))
        lairs = [unit.hidden_at for unit in awake if unit.hidden_at]
        if not (isinstance(game.state.steps[-1], FireWindow) and game.options.free_los):
            return bool(lairs) or game.state.phase is Phase.SET_UP
        paces = [moving.pace for moving in moving_stacks(game.state)]
        return any(
            sight.sees(game, Location(lair.hex, max(0, lair.level)), pace.at, pace.corners)
            for lair in lairs
            for pace in paces
            if pace.at
        )

    def _chore_command(self, side: str) -> Command | None:
        """A set-up is left open for the person to look over, and "rally all" does nothing but rally."""
        seat, phase = TacticalSeat(self.game, side), self.game.state.phase
        if phase is Phase.RALLY:
            offers = (command for selection in seat.selections() for command in seat.offers(selection))
            leaders_first = sorted(
                (command for command in offers if isinstance(command, Rally)),
                key=lambda rally: (not self.game.state.units[rally.unit].leader, rally.leader is not None),
            )
            return leaders_first[0] if leaders_first else None
        command = Greedy().decide(seat, self._chance())
        return None if phase is Phase.SET_UP and command == DONE else command

    def _review_plans(self) -> None:
        """Drop each path and chore that events have overtaken."""
        game = self.game
        latest = [] if game.question else self.record.entries[-1].events
        for side, chair in self.seating.chairs.items():
            deciding = game.deciding == side and not game.question
            if chair.path:
                blocked = deciding and not game.allows(side, game.commands.load(chair.path[0]))
                driving = game.state.step(Driving) is not None
                halts = _INTERRUPTIONS if driving else (*_INTERRUPTIONS, *_STUMBLES)
                asked = game.question and not (driving and isinstance(game.question, Roll))
                if blocked or asked or any(event.kind in halts for event in readable(latest, side)):
                    chair.path = []
            if chair.chore and (chair.chore is not game.state.phase or (deciding and not self._chore_command(side))):
                chair.chore = None
            if game.state.step(Moving) is None and game.state.step(Wave) is None:
                chair.holding_fire = False
            if any(event.kind == "phase" for event in latest):
                self._reach_stop(side, chair)
                chair.delegated = None
            if chair.delegated is not game.state.phase or game.state.result:
                chair.delegated = None

    def _reach_stop(self, side: str, chair: Chair) -> None:
        state = self.game.state
        chair.stopped_in = state.phase if state.phase in chair.stops else None
        if chair.stopped_in and side == (state.defender if state.phase is Phase.DEFENSIVE_FIRE else state.attacker):
            chair.stops.remove(state.phase)

    def _forget_plans(self) -> None:
        for chair in self.seating.chairs.values():
            chair.path, chair.chore, chair.holding_fire = [], None, False
            chair.delegated = None

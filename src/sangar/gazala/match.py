"""A recorded game of Gazala with its players seated."""

from collections.abc import Sequence
from dataclasses import dataclass

from sangar.core.explain import Refusal
from sangar.core.fire_orders import FireOrder
from sangar.core.match import HUMAN, BaseMatch, Petition
from sangar.core.procedure import Command, Roll
from sangar.core.record import Record
from sangar.gazala.game import GazalaGame
from sangar.gazala.opening import DEFAULT_OPPONENT, player
from sangar.gazala.seat import GazalaSeat
from sangar.gazala.sequence import Stand
from sangar.gazala.state import Segment


@dataclass(slots=True)
class Chair:
    player: str = HUMAN
    chore: tuple[Segment, ...] = ()
    """The computer plays for this person until the game leaves these segments."""


@dataclass(slots=True)
class Seating:
    chairs: dict[str, Chair]
    online: bool = False
    petition: Petition | None = None


class GazalaMatch(BaseMatch[GazalaGame]):
    quiet = ("turn", "phase", "weather", "air", "supply", "order", "declare", "replace", "recovery")
    seating: Seating

    def __init__(self, record: Record[GazalaGame], seating: Seating) -> None:
        super().__init__(record, {side: chair.player for side, chair in seating.chairs.items()}, player)
        self.seating = seating

    def submit(self, side: str, commands: Sequence[Command]) -> None:
        if len(commands) != 1:
            raise Refusal("Give one command at a time.")
        self.record.apply(side, commands[0], automatic=self.online and isinstance(commands[0], Stand))
        self._end_chores()

    def fire_orders(self, side: str) -> tuple[FireOrder, ...]:
        return self.game.state.accounts[side].fire_orders

    def give_fire_orders(self, side: str, orders: tuple[FireOrder, ...]) -> None:
        if self.game.question:
            raise Refusal("Orders can be changed once the question in hand has been answered.")
        self.submit(side, [Stand(self.game.state.accounts[side].standing_order, orders)])

    def rewind(self, side: str, number: int) -> None:
        """Standing orders are part of the state, but do not go back with it."""
        before = self._stands()
        super().rewind(side, number)
        for each, stand in self._stands().items():
            if stand != before[each]:
                self.record.apply(each, before[each], automatic=True)

    def _stands(self) -> dict[str, Stand]:
        return {side: Stand(each.standing_order, each.fire_orders) for side, each in self.game.state.accounts.items()}

    def advice(self, side: str) -> Command:
        """What the computer would do in a person's place."""
        return self._decision_of(player(DEFAULT_OPPONENT), side)

    def start_chore(self, side: str) -> None:
        """The rest of the present order, or else of the segment."""
        self.check_advice()
        game, segment = self.game, self.game.state.segment
        if game.deciding != side or game.question:
            raise Refusal("There is nothing here for your staff to do.")
        self.seating.chairs[side].chore = (segment, Segment.MOVING) if segment is Segment.ORDERS else (segment,)
        self.submit(side, [self.advice(side)])

    def _seat(self, side: str) -> GazalaSeat:
        return GazalaSeat(self.game, side)

    def _unasked(self, side: str) -> Command | None:
        return self.game.forced(side)

    def _on_behalf_of(self, side: str) -> Command | None:
        delegated = self.seating.chairs[side].chore and not isinstance(self.game.question, Roll)
        return self.game.forced(side) or (self.advice(side) if delegated else None)

    def _play(self, side: str, command: Command) -> None:
        self.record.apply(side, command, automatic=True)
        self._end_chores()

    def _end_chores(self) -> None:
        for chair in self.seating.chairs.values():
            if self.game.state.segment not in chair.chore:
                chair.chore = ()

    def _forget_plans(self) -> None:
        for chair in self.seating.chairs.values():
            chair.chore = ()

"""A game with its past: what is saved, undone and looked back on.

The past is recorded facts, never commands to run again, so a corrected rule cannot spoil an old game.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from sangar.core.codec import Data, dump, dump_tagged
from sangar.core.dice import Throw
from sangar.core.errors import InputError
from sangar.core.explain import Refusal
from sangar.core.game import Game
from sangar.core.journal import Event, readable
from sangar.core.patches import Patch, difference, patched
from sangar.core.procedure import Command, Roll, RollDice

SNAPSHOT_EVERY = 100
GameT = TypeVar("GameT", bound=Game)


@dataclass(slots=True)
class Entry:
    """One finished command. The first entry is the start of the game."""

    side: str | None = None
    command: Data | None = None
    events: list[Event] = field(default_factory=list)
    snapshot: Data | None = None
    patch: Patch = field(default_factory=dict)
    """From the entry before, where there is no snapshot."""
    automatic: bool = False
    """Nobody chose it just then: a forced pass, or a later step of a path."""
    irreversible: bool = False
    throws: list[Throw] = field(default_factory=list)


@dataclass(slots=True)
class Input:
    """The command in flight, or an answer to one of its questions."""

    side: str
    command: Data
    question: Data | None = None
    automatic: bool = False


@dataclass(slots=True)
class Head:
    """All that play needs in order to go on."""

    setting: Data
    rest: Data
    dice_position: int = 0
    flight: list[Input] = field(default_factory=list)
    revisions: dict[str, int] = field(default_factory=dict)
    """Per side, so that the count gives away nothing that the side did not see."""
    rewinds: int = 0
    """How often lines that both sides had read were struck from the log."""


class Record(Generic[GameT]):
    def __init__(self, game: GameT, head: Head, entries: list[Entry]) -> None:
        self.game = game
        self.head = head
        self.entries = entries
        self.stored = 0
        """How many entries are unchanged since a store last set this to their number."""
        self.notices: list[str] = []
        self._told = sum(len(entry.events) for entry in entries)

    @classmethod
    def begin(cls, game: GameT) -> "Record[GameT]":
        head = Head(game.setting(), game.snapshot(), game.dice.position, revisions=dict.fromkeys(game.sides, 0))
        throws, game.throws = game.throws, []
        return cls(game, head, [Entry(events=list(game.journal), snapshot=head.rest, irreversible=True, throws=throws)])

    @classmethod
    def resume(cls, start: Callable[[Data], GameT], head: Head, entries: list[Entry]) -> "Record[GameT]":
        """Open a stored game. `start` makes a new game from its setting."""
        record = cls(start(head.setting), head, entries)
        if not entries or set(head.revisions) != set(record.game.sides):
            raise InputError("the game's record is incomplete")
        record._return_to_rest()
        record._resume_flight()
        return record

    def apply(self, side: str, command: Command, automatic: bool = False) -> None:
        game = self.game
        question, told, waiting = game.question, len(game.journal), game.deciding
        game.apply(side, command)
        self.head.flight.append(Input(side, dump_tagged(command), dump(question) if question else None, automatic))
        turned = (waiting, game.deciding) if waiting != game.deciding else ()
        self._revise(game.journal[told:], side, *turned)
        if game.question is None:
            first = self.head.flight[0]
            self._close(Entry(first.side, first.command, automatic=first.automatic, irreversible=game.irreversible))

    def rehearse(self, side: str, command: Command) -> list[Event]:
        """What a command would write in the log. The game is left as it was."""
        if self.head.flight:
            raise Refusal("A question must be answered first.")
        self.game.apply(side, command)
        events = self.game.journal[self._told :]
        self._return_to_rest()
        return events

    def abandon(self) -> None:
        """Drop the command in flight, as a side concedes."""
        if self.head.flight:
            void = [throw._replace(void=True) for throw in self.game.throws]
            self._truncate(len(self.entries) - 1, *self.game.sides)
            self.game.throws = void
            self.head.rewinds += 1

    def revise(self, *sides: str) -> None:
        """These sides have something new to see that is not in the log."""
        for side in sides:
            self.head.revisions[side] += 1

    def can_undo(self, side: str) -> bool:
        return self._undo_point(side) is not None

    def undo(self, side: str) -> None:
        """Take back a side's last command, unless a roll, a reveal or the opponent has come between."""
        number = self._undo_point(side)
        if number is None:
            raise Refusal("Undo stops at a roll of the dice, a reveal, or a decision by the opponent.")
        self._truncate(number, side)

    def rewind(self, side: str, number: int) -> None:
        """Go back to the end of any entry, as an override. The dice do not go back."""
        if not 0 <= number < len(self.entries):
            raise Refusal("The game has no such moment.")
        struck = [*(throw for entry in self.entries[number + 1 :] for throw in entry.throws), *self.game.throws]
        self._truncate(number, side)
        self.game.throws = [throw._replace(void=True) for throw in struck]
        self.head.rewinds += 1
        self.game.note_override(side, "took the game back to this moment")
        self._revise(self.game.journal[self._told :], side)
        self._close(Entry(side, irreversible=True))

    def state_at(self, number: int) -> Data:
        """The snapshot at the end of an entry."""
        if not 0 <= number < len(self.entries):
            raise InputError("the game has no such moment")
        try:
            start = next(index for index in range(number, -1, -1) if self.entries[index].snapshot is not None)
            state = self.entries[start].snapshot or {}
            for entry in self.entries[start + 1 : number + 1]:
                state = patched(state, entry.patch)
        except (StopIteration, LookupError, TypeError, AttributeError, ValueError):
            raise InputError("the game's history is damaged") from None
        return state

    def _undo_point(self, side: str) -> int | None:
        if self.head.flight:
            return None
        for number in range(len(self.entries) - 1, 0, -1):
            entry = self.entries[number]
            if entry.side != side or entry.irreversible:
                break
            if not entry.automatic:
                return number - 1
        return None

    def _close(self, entry: Entry) -> None:
        state = self.game.snapshot()
        if len(self.entries) % SNAPSHOT_EVERY:
            entry.patch = difference(self.head.rest, state)
        else:
            entry.snapshot = state
        entry.events = self.game.journal[self._told :]
        entry.throws, self.game.throws = self.game.throws, []
        self.entries.append(entry)
        self._told = len(self.game.journal)
        self.head.rest, self.head.dice_position, self.head.flight = state, self.game.dice.position, []

    def _truncate(self, number: int, *sides: str) -> None:
        told, waiting, state = self.game.journal, self.game.deciding, self.state_at(number)
        self.game.restore(state)  # first, so that a damaged past costs nothing of the present
        self.head.rest, self.head.dice_position, self.head.flight = state, self.game.dice.position, []
        del self.entries[number + 1 :]
        self.stored = min(self.stored, len(self.entries))
        self._reread_journal()
        self._revise(told[self._told :], *sides, waiting, self.game.deciding)

    def _return_to_rest(self) -> None:
        self.game.restore(self.head.rest)
        self.game.dice.position, self.game.throws = self.head.dice_position, []
        self._reread_journal()

    def _reread_journal(self) -> None:
        self.game.journal = [event for entry in self.entries for event in entry.events]
        self._told = len(self.game.journal)

    def _revise(self, events: list[Event], *concerned: str | None) -> None:
        for side in self.game.sides:
            if side in concerned or readable(events, side):
                self.head.revisions[side] += 1

    def _resume_flight(self) -> None:
        inputs, self.head.flight = self.head.flight, []
        if not inputs or self._replay(inputs):
            self.head.flight = inputs
            return
        # The rules have changed under a command in flight: it starts again, on the same dice.
        self.notices.append("The rules were corrected while a command was under way, so it started again.")
        self._return_to_rest()
        self._revise([], *self.game.sides)
        try:
            first, *answers = (self.game.commands.load(given.command) for given in inputs)
            self.apply(inputs[0].side, first, inputs[0].automatic)
        except (Refusal, InputError) as error:
            self.notices.append(f"That command is no longer allowed: {error}")
            return
        self._retype([face for answer in answers if isinstance(answer, RollDice) for face in answer.faces])

    def _retype(self, faces: list[int]) -> None:
        """Answer with dice that were typed in before. They are recorded, so that the next reload keeps them too."""
        while isinstance(roll := self.game.question, Roll) and roll.count <= len(faces):
            answer, faces = RollDice(tuple(faces[: roll.count])), faces[roll.count :]
            if not self.game.allows(roll.side, answer):
                return
            self.apply(roll.side, answer)

    def _replay(self, inputs: list[Input]) -> bool:
        """Whether the command in flight still asks the questions that were answered, and then one more."""
        game = self.game
        try:
            for given in inputs:
                if given.question != (dump(game.question) if game.question else None):
                    return False
                game.apply(given.side, game.commands.load(given.command))
                if game.question is None:
                    return False
        except (Refusal, InputError):
            return False
        return True

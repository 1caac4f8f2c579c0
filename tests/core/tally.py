"""The smallest game that has every kind of command that a record must deal with."""

from dataclasses import dataclass

from sangar.core.codec import Family
from sangar.core.dice import Dice
from sangar.core.explain import Preview, Refusal
from sangar.core.game import Game
from sangar.core.journal import Event
from sangar.core.procedure import Choice, Choose, Command, Roll, RollDice


@dataclass(frozen=True)
class Do(Command):
    """`add` one in the open, add one in `secret`, `peek`, `pass`, or `gamble`: roll twice, and choose to keep it."""

    tag = "do"
    what: str


class Tally(Game):
    sides = ("red", "blue")
    commands = Family("command", [Do, Choose, RollDice])
    prompts = ("First die", "Second die")
    forbidden = ()

    def __init__(self, setting):
        super().__init__(Dice(setting["seed"]), setting["typed"])
        self._setting = setting
        self.score, self.turn = 0, "red"

    def setting(self):
        return self._setting

    def snapshot(self):
        return {"score": self.score, "turn": self.turn}

    def forced(self, side):
        return None

    def note_override(self, side, text):
        self.journal.append(Event("override", text))

    def _restore(self, snapshot):
        self.score, self.turn = snapshot["score"], snapshot["turn"]

    def _deciding(self):
        return self.turn

    def _selections(self, side):
        return []

    def _candidates(self, side, actors, shuffle):
        return iter([Do("pass")])

    def _check(self, side, command):
        if side != self.turn or not isinstance(command, Do) or command.what in self.forbidden:
            raise Refusal("Not now.")

    def _preview(self, command, plan):
        return Preview(command.what)

    def _run(self, side, command, plan):
        if command.what == "pass":
            self.turn = "blue" if side == "red" else "red"
        elif command.what == "peek":
            self.irreversible = True
        elif command.what == "gamble":
            faces = ()
            for prompt in self.prompts:
                faces += yield Roll(side, prompt, 1)
                self.journal.append(Event("roll", prompt, dice=faces[-1:]))
            if (yield Choice(side, "Keep it?", ("Yes", "No"))) == 0:
                self.score += sum(faces)
        else:
            self.score += 1
            self.journal.append(Event("add", "adds one", only=side if command.what == "secret" else None))

"""Which decision is due, who makes it, and for what reason."""

from collections.abc import Iterator
from random import Random

from sangar.core.procedure import Choice, Command, Roll, RollDice
from sangar.core.simple_players import Idle
from sangar.players.greedy import cloaked
from sangar.players.greedy import player as greedy
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.reasons import reason_for, reason_to_pass
from sangar.players.standard.style import Style
from sangar.players.standard.wish import Advice
from sangar.players.standard.wishes import WISHES
from sangar.tactical.action import DONE
from sangar.tactical.infantry.fire import FirePhase
from sangar.tactical.infantry.movement import FireWindow
from sangar.tactical.seat import TacticalSeat


class Standard:
    """Keeps nothing between decisions: its plan is made again from each view, so a reloaded game goes the same way."""

    def __init__(self, style: Style | None = None) -> None:
        self.style = style or Style()

    def decide(self, seat: TacticalSeat, chance: Random) -> Command:
        return self.advise(seat, chance).command

    def advise(self, seat: TacticalSeat, chance: Random) -> Advice:
        appraisal = Appraisal(seat, chance, self.style)
        if question := appraisal.view.question:
            return _answer(appraisal, question)
        step = appraisal.state.steps[-1]
        careless = self.style.oversight and isinstance(step, FireWindow | FirePhase)
        if not (careless and chance.random() < self.style.oversight and seat.allows(DONE)):
            for advice in _wishes(appraisal):
                if seat.allows(advice.command) and not cloaked.gives_away(appraisal, advice.command):
                    return advice
        if seat.allows(DONE):
            return Advice(DONE, reason_to_pass(step))
        return Advice(Idle().decide(seat, chance), "The rules leave nothing better.")


def _answer(appraisal: Appraisal, question: Roll | Choice) -> Advice:
    if isinstance(question, Roll):
        return Advice(RollDice(), "The dice are due.")
    return Advice(greedy.answer(appraisal, question), "This choice is expected to cost least.")


def _wishes(appraisal: Appraisal) -> Iterator[Advice]:
    """Its own, each in its place among greedy's."""
    step = type(appraisal.state.steps[-1])
    own = [wish for wish in WISHES if step in wish.steps and wish.file not in appraisal.style.without]
    for inherited in (None, *greedy.WISHES.get(step, ())):
        here = [wish for wish in own if (wish.before or wish.replaces) is inherited and wish.when(appraisal)]
        for wish in here:
            yield from wish.advice(appraisal)
        if inherited and not any(wish.replaces is inherited and wish.when(appraisal) for wish in own):
            yield from (Advice(command, reason_for(inherited)) for command in inherited(appraisal))

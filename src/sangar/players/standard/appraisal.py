"""A side's situation, with what the `standard` player makes of it."""

from functools import cached_property
from random import Random

from sangar.players.standard.armor.shellfire import with_acquisitions
from sangar.players.standard.style import Style
from sangar.players.tactics.danger import Batteries
from sangar.players.tactics.goals import Goal, Purpose, goals_of
from sangar.players.tactics.situation import Situation
from sangar.tactical.seat import TacticalSeat
from sangar.tactical.state import Phase


class Appraisal(Situation):
    def __init__(self, seat: TacticalSeat, chance: Random | None, style: Style) -> None:
        super().__init__(seat, chance)
        self.style = style

    @cached_property
    def goals(self) -> list[Goal]:
        return goals_of(self)

    @cached_property
    def batteries(self) -> Batteries:
        return with_acquisitions(self, super().batteries)

    @cached_property
    def attacking(self) -> bool:
        """It has ground to take or a map to leave. So an attacker who holds enough defends, and the other attacks."""
        return any(goal.purpose in (Purpose.TAKE, Purpose.EXIT) for goal in self.goals)

    @cached_property
    def enemy_turns(self) -> int:
        """The enemy's own Player Turns that have not begun."""
        scenario, state = self.seat.scenario, self.state
        played = 0 if state.phase is Phase.SET_UP else 2 * state.turn - (state.attacker == scenario.moves_first)
        return round(2 * scenario.turns) - played - self.turns_left


def always(_: Appraisal) -> bool:
    return True
